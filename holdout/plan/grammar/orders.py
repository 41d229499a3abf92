"""Phrases about the order of a list."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any

from holdout.plan.examples import valid_value
from holdout.plan.grammar.draft import Act, Call, Draft, Fields, Unclear
from holdout.plan.grammar.elements import of_one_element
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.lists import listed
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import OUTCOME
from holdout.plan.grammar.routing import settable
from holdout.plan.grammar.sealing import can_make, freshened, id_of, made, make
from holdout.plan.grammar.showings import id_name
from holdout.plan.grammar.subjects import LIST, Subject

# Without a documented range, a number of another length would most likely be refused.
_ON_A_SCALE = re.compile(r"(?i)year|rating|stars|priority|severity|level|difficulty")
_BY_AGE = re.compile(r"(?i)\b(new|old)e(r|st)\b")
_A_DATE = re.compile(r"'(\d{4}-\d\d-\d\d|\$\{date)")

DIRECTION = Category("direction")
DIRECTION.means(
    "[from] (lowest to highest | smallest to largest) | from a-z | a-z | ascending | asc | increasing"
    " | alphabetical | alphabetically"
    " | (lowest | smallest | oldest | earliest | soonest | cheapest | shortest) first",
    "ascending",
)
DIRECTION.means(
    "[from] (highest to lowest | largest to smallest) | descending | desc | decreasing | (highest"
    " | largest | longest | newest | latest"
    " | most recent) first",
    "descending",
)
Category(
    "ordered",
    "[[whose] (<array> | [those] <item> [(in | of) <array>] | they) [be | come back] | be"
    " | <is_a> [<listword> | <noun>"
    " | <item>]]"
    " (sorted | ordered | listed | returned)",
)
Category("way", "[',' | in | '('] <direction> [order] [')']")


@OUTCOME.rule(
    "<ordered> [<way>] by <field> [<way>]",
    "<ordered> [by] from_to:<direction> <field>",
    "((list | <gives>) <item> | they come back) by <field> <way>",
    "((list | <gives>) (<item> | them | <array>) | (they | <item>) (be"
    " | come back)) <way> ['('] by <field> [')']",
    "(sort | order) (<item> | them | <array>) by <field> [<way>]",
    "(list | <gives>) (<item> | them) (sorted | ordered) [<way>] by <field> [<way>]",
    "<field> be in <direction> order",
    "[<ordered> | (list | <gives>) (<item> | them)] <direction> ',' by <field>",
    "(they | <item>) come back in <direction> (order (of | by) <field> | <field> order)",
    "[<ordered> | (<is_a> | list | put) ([their] <item> | them) | they appear | [<array> | <item> [(in"
    " | of) <array>]] be] in <direction>"
    " (order (of | by) <field> | <field> order)",
    "(<ordered> | (<is_a> | list | put) (<item> | them) | [<array> | <item>] be) in order of <field> <way>",
)
def _is_sorted(phrase: Phrase) -> None:
    array, field = phrase.get("array", LIST), of_one_element(phrase, phrase["field"])
    if "direction" not in phrase and not phrase.says("sorted ordered sort order"):
        raise Unclear
    if phrase.own[-1].key == "order" and phrase.own[0].text == phrase["field"].name == field.name:
        raise Unclear  # "`tags` is in alphabetical order" speaks of an array.
    call = phrase.answered()[-1]
    _seed_out_of_order(phrase, call, field.name)
    each = Subject(array.of, array.at, items="each").member(field)
    order = {
        "of": array.of,
        "at": array.at,
        "item_at": field.path,
        "op": phrase.get("direction", "ascending"),
    }
    if "direction" not in phrase and any(
        "desc" in str(value) or str(value)[:1] == "-" for value in call.query.values()
    ):
        raise Unclear
    phrase.expect(*each.guards(), order)
    phrase.draft.subject = array


def _seed_out_of_order(phrase: Phrase, call: Call, name: str) -> None:
    """Things whose order of making is neither their order nor its reverse."""
    if not can_make(phrase.draft, call.route):
        return
    things = _things_to_order(phrase.draft, call)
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
            thing.body = {**thing.body, name: _shifted(thing.body[name], step)}
        elif thing is not things[0]:
            _a_second_before(phrase.draft, thing)
    if not any(name in key for key in call.query):  # A filter on the field might leave one out.
        _vary_the_digits(phrase.draft, things, name)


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


def _things_to_order(draft: Draft, call: Call) -> list[Call]:
    """The last three, the oldest first. Where the words set up several, a count may rest on that."""
    for _ in range(0 if len(things := made(draft, call.route, call)) > 1 else 3 - len(things)):
        make(draft, call.route, call)
    return made(draft, call.route, call)[2::-1]


def _a_second_before(draft: Draft, thing: Call) -> None:
    draft.before(thing, Act({"do": "wait", "seconds": 1.1}))  # Timestamps may count whole seconds.


def _shifted(value: Any, step: int) -> Any:
    if isinstance(value, str) and "${unique" in value:
        return "abc"[step] + value if value[0] == "$" or value[0].islower() else "ABC"[step] + value
    if isinstance(value, str) and value.startswith("${date"):
        return value.replace("30", str(30 + step))
    if isinstance(value, str) and re.match(r"2\d{3}-\d\d-\d\d", value):
        year = int(value[:4])  # One that is near may have to stay in the future.
        return f"{year - step}{value[4:]}" if not 0 <= year - date.today().year <= 2 else value
    return value + step if _is_a_number(value) else value


@OUTCOME.rule(
    "[<ordered> | (<is_a> | [<owner>] list) [<item> | them]] in"
    " (order (they be | of) (created | added | creation) | (creation | insertion) order)",
    "[<ordered> | (<is_a> | [<owner>] list) [[their] <item> | them]] [',']"
    " (oldest | new:(newest | latest | most recent | most recently created)) [<noun>] [come | be] first",
)
def _by_age(phrase: Phrase) -> None:
    draft, call = phrase.draft, phrase.answered()[-1]
    if (
        not can_make(draft, call.route)
        or set(call.query) - {"sort", "order"}
        or not all(
            re.search(r"(?i)creat|^(asc|desc|newest|oldest)$", str(one)) for one in call.query.values()
        )
        or phrase.get("array", LIST) != LIST
    ):
        raise Unclear
    things = _things_to_order(draft, call)[::-1]
    if phrase.says("recent latest") and _A_DATE.search(str(things[0].body)):
        raise Unclear  # It may be by a date of their own.
    for thing in things:
        _a_second_before(draft, thing)
    _name_out_of_order(things)
    places = [place if "new" in phrase else -1 - place for place in range(len(things))]
    phrase.expect(
        *(guard(**listed(phrase, thing)) for thing in things if "new" not in phrase),
        *(
            {"of": "list", "at": f"$[{place}].id", "op": "equals", "value": id_of(draft, thing)}
            for place, thing in zip(places, things, strict=True)
        ),
    )


@OUTCOME.rule(
    "<those> (come | appear | be listed) (before | ahead of | late:after) <those>",
    "[<owner> | <array>] (list | put | show) <those> (before | ahead of | late:after) <those>",
)
def _one_before_another(phrase: Phrase) -> None:
    """Other things may lie between and around them."""
    groups = phrase.all("those")[:: -1 if "late" in phrase else 1]
    if [len(things) for things in groups] != [1, 1] or groups[0] == groups[1]:
        raise Unclear
    draft, things = phrase.draft, [things[0] for things in groups]
    _a_second_before(draft, max(things, key=draft.steps.index))
    name = id_name(draft, things[0])
    phrase.expect(
        *(guard(**listed(phrase, thing, name=name)) for thing in things), _in_this_order(draft, things)
    )


def _in_this_order(draft: Draft, things: list[Call]) -> Fields:
    name = id_name(draft, things[0])
    key, ids = Field(name, sure=True).path[1:], [id_of(draft, thing, name) for thing in things]
    any_of_them = " || ".join(f"@{key} == {one}" for one in ids)
    return {"of": "list", "at": f"$[?{any_of_them}]{key}", "op": "equals", "value": ids}


def _name_out_of_order(things: list[Call]) -> None:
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
    if len(pair) != 2 or _A_DATE.search(str(pair[0].body)) or set(call.query) - {"sort", "order"}:
        return
    more = [_one_more(draft, call, pair[-1]) for _ in range(3)]
    _name_out_of_order(more)
    for thing in more:
        _a_second_before(draft, thing)
    newest_first = _in_this_order(draft, pair)["value"] != check["value"]
    _read_again(draft, call, guard(**_in_this_order(draft, [*pair, *more][:: -1 if newest_first else 1])))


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
