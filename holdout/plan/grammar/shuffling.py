"""Sets things up so that a list in the wrong order cannot pass by luck."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta
from decimal import Decimal
from typing import Any

from holdout.plan.examples import valid_value
from holdout.plan.grammar.draft import Act, Call, Draft, Fields
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.routing import settable
from holdout.plan.grammar.sealing import can_make, freshened, id_of, made, make
from holdout.plan.keys import key_of

# Without a documented range, a number of another length would most likely be refused.
_ON_A_SCALE = re.compile(r"(?i)year|rating|stars|priority|severity|level|difficulty")
_BY_AGE = re.compile(r"(?i)\b((new|old)e(r|st)|recent|earlier|later|second)\b")
A_DATE = re.compile(r"'(\d{4}-\d\d-\d\d|\$\{date)")


def seed_out_of_order(phrase: Phrase, call: Call, name: str) -> None:
    """Things whose order of making is neither their order nor its reverse."""
    if not can_make(phrase.draft, call.route):
        return
    things = things_to_order(phrase.draft, call)
    if len({str((thing.body or {}).get(name)) for thing in things if thing.labels}) > 1:
        return  # The words give their values.
    for step, thing in zip((1, 2, 0), things, strict=False):
        if not thing.span and isinstance(thing.body, dict):  # A filter must let it through.
            texts = {key: one for key, one in call.query.items() if isinstance(thing.body.get(key), str)}
            thing.body = thing.body | texts
        schema = settable(phrase.draft, "POST", thing.route).get(name)
        if schema and isinstance(thing.body, dict) and name not in thing.body:
            value = freshened(phrase.draft, name, valid_value(name, schema), phrase.draft.next_serial())
            thing.body = {**thing.body, name: value} if _shifted(value, 1) != value else thing.body
        if name in (thing.body or {}):
            moved = _moving_with(thing, name)
            thing.body = thing.body | {key: _shifted(thing.body[key], step) for key in moved}
        elif thing is not things[0]:
            a_second_before(phrase.draft, thing)
    if not any(name in key for key in call.query):  # A filter on the field might leave one out.
        _vary_the_digits(phrase.draft, things, name)


def _moving_with(thing: Call, name: str) -> list[str]:
    """Its dates move together, so that it does not end before it starts."""
    dates = [key for key, value in thing.body.items() if A_DATE.match(repr(value))]
    return dates if name in dates and not thing.labels else [name]


def _vary_the_digits(draft: Draft, things: list[Call], name: str) -> None:
    """Numbers of one length are in the same order as text, so an app that sorts them as text would pass."""
    values = [thing.body.get(name) if isinstance(thing.body, dict) else None for thing in things]
    numbers: list[Any] = [*filter(_is_a_number, values)]
    lengths = {len(str(int(one))) for one in numbers}
    if len(numbers) < len(values) or len(lengths) != 1 or min(numbers) < 0:
        return
    schema = settable(draft, "POST", things[0].route).get(name, {})
    if {"enum", "multipleOf"} & set(schema) or (_ON_A_SCALE.search(name) and "maximum" not in schema):
        return
    longer = 10 ** lengths.pop()
    shorter = longer // 10 - 1
    floors = [0, *_bounds(schema, "minimum", "exclusiveMinimum")]
    ceilings = _bounds(schema, "maximum", "exclusiveMaximum")
    if all(shorter > one for one in floors):
        old, new = min(numbers), shorter
    elif all(longer < one for one in ceilings) or longer == schema.get("maximum"):
        old, new = max(numbers), longer
    else:
        return
    thing = things[numbers.index(old)]
    thing.body = {**thing.body, name: new}


def _bounds(schema: Mapping[str, Any], *keys: str) -> list[Any]:
    return [schema[key] for key in keys if type(schema.get(key)) in (int, float, Decimal)]


def _is_a_number(value: Any) -> bool:
    return type(value) is int or isinstance(value, Decimal)


def things_to_order(draft: Draft, call: Call) -> list[Call]:
    """The last three, the oldest first. Where the words set up several, a count may rest on that."""
    for _ in range(0 if len(things := made(draft, call.route, call)) > 1 else 3 - len(things)):
        make(draft, call.route, call)
    return made(draft, call.route, call)[2::-1]


def a_second_before(draft: Draft, thing: Call) -> None:
    draft.before(thing, Act({"do": "wait", "seconds": 1.1}))  # Timestamps may count whole seconds.


def _shifted(value: Any, step: int) -> Any:
    if isinstance(value, str) and "${unique" in value:
        return "abc"[step] + value if value[0] == "$" or value[0].islower() else "ABC"[step] + value
    if isinstance(value, str) and value.startswith("${date"):
        return value.replace("30", str(30 + step))
    if isinstance(value, str) and re.match(r"2\d{3}-\d\d-\d\d", value):
        with suppress(ValueError):  # By whole weeks, to keep its weekday, and away from today.
            day = date.fromisoformat(value[:10])
            return f"{day + timedelta(weeks=step if day > date.today() else -step)}{value[10:]}"
    return value + step if _is_a_number(value) else value


def in_this_order(draft: Draft, things: list[Call]) -> Fields:
    name = key_of(draft.world, things[0].route)
    key, ids = Field(name, sure=True).path[1:], [id_of(draft, thing, name) for thing in things]
    any_of_them = " || ".join(f"@{key} == {one}" for one in ids)
    return {"of": "list", "at": f"$[?{any_of_them}]{key}", "op": "equals", "value": ids}


def name_out_of_order(things: list[Call]) -> None:
    """Random names would put a list that is sorted by name in order of age one time in six."""
    for step, thing in zip((1, 2, 0), things, strict=False):
        if not thing.span and isinstance(thing.body, dict):
            names = {"name", "title", "label"} & set(thing.body)
            thing.body = thing.body | {name: _shifted(thing.body[name], step) for name in names}


def try_the_order_again(draft: Draft) -> None:
    """Where the things so far may be in order by luck, more are made and the list is read once more.

    That comes after all that the words ask for, so that no count of theirs is upset.
    """
    call = draft.steps[-1] if draft.steps else None
    if not (isinstance(call, Call) and call.method == "GET" and call.span and can_make(draft, call.route)):
        return
    things = [one for one in made(draft, call.route, call) if isinstance(one.body, dict)]
    for check in (one for one in call.checks if one["quote"] and things):
        if check["op"] in ("ascending", "descending"):
            _try_a_number_of_another_length(draft, call, check, things)
        elif " || " in check.get("at", "") and _BY_AGE.search(check["quote"]):
            _try_more_ages(draft, call, check, things)


def _try_a_number_of_another_length(draft: Draft, call: Call, check: Fields, things: list[Call]) -> None:
    name = check.get("item_at", "").removeprefix("$.")
    numbers = sorted(filter(_is_a_number, (thing.body.get(name) for thing in things)))
    schema = settable(draft, "POST", things[0].route).get(name, {})
    if not numbers or numbers != sorted(numbers, key=str) or {"enum", "multipleOf"} & set(schema):
        return
    floor = max([1, *_bounds(schema, "minimum"), *(one + 1 for one in _bounds(schema, "exclusiveMinimum"))])
    ceilings = [*_bounds(schema, "maximum"), *(one - 1 for one in _bounds(schema, "exclusiveMaximum"))]
    shorter, longer = 10 ** (len(str(int(numbers[0]))) - 1) - 1, 10 ** len(str(int(numbers[-1])))
    allowed = [one for one in (shorter, longer) if floor <= one <= min([one, *ceilings])]
    if allowed and not any(name in key for key in call.query):
        extra = _one_more(draft, call, things[0])
        extra.body = {**extra.body, name: allowed[0]}
        # The year 999 or a rating of 10 may well be refused, and then no such list can be out of order.
        extra.checks.append(guard(of="status", op="one_of", value=["2xx", "4xx", "5xx"]))
        _read_again(draft, call, check)


def _try_more_ages(draft: Draft, call: Call, check: Fields, things: list[Call]) -> None:
    """Any order has two things the right way round half of the time, and five of them once in 120."""
    pair = [one for one in things[::-1] if any(f"${{{name}}}" in check["value"] for name in one.capture)]
    if (
        len(pair) != 2
        or any(one.labels for one in pair if A_DATE.search(str(one.body)))
        or set(call.query) - {"sort", "order"}
    ):
        return
    more = [_one_more(draft, call, pair[-1]) for _ in range(3)]
    name_out_of_order(more)
    for thing in more:
        a_second_before(draft, thing)
    newest_first = in_this_order(draft, pair)["value"] != check["value"]
    _read_again(draft, call, guard(**in_this_order(draft, [*pair, *more][:: -1 if newest_first else 1])))


def _one_more(draft: Draft, call: Call, like: Call) -> Call:
    """It is made last, in the same place and by the same sender, and the call's filter lets it through."""
    extra = make(draft, like.route, None, sent_like=like, headers=like.headers)
    extra.path = like.path
    extra.body = {**extra.body, **{name: like.body[name] for name in call.query if name in like.body}}
    return extra


def _read_again(draft: Draft, call: Call, check: Fields) -> None:
    draft.steps.append(
        replace(call, span=None, capture={}, checks=[check], twin=None, traits=set(), sent_like=call)
    )
