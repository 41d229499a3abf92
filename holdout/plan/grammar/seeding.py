"""Gives checks of a list something to fail on, and makes counts hold on a store that others have used."""

import re
from decimal import Decimal
from operator import ge, gt, le, lt
from typing import Any

from holdout.plan.examples import valid_value
from holdout.plan.grammar.draft import Call, Draft, Fields
from holdout.plan.grammar.phrase import guard
from holdout.plan.grammar.routing import settable
from holdout.plan.grammar.sealing import can_make, id_of, made, make
from holdout.plan.grammar.shuffling import try_the_order_again
from holdout.plan.grammar.tallies import NOT_A_FULL_PAGE
from holdout.plan.keys import key_of
from holdout.plan.routes import says_no_more_follow

_BOUNDS = {"lt": lt, "le": le, "gt": gt, "ge": ge}
_A_TOTAL = re.compile(r"(?i)\.(total_?(count|items|results|elements)?|count)$")
_MOST_SEEDS = 101
_SMALLEST_PAGE = 5
_MOST_DECOYS = 10
_SHORTEST_SEARCH = 4
_BESIDE_THE_LIST = re.compile(r"(?i)next|prev|cursor|page|more|total|error")
_PAGE_SIZE = re.compile(r"(?i)limit|(page|per)_?(size|page)")


def seed_lists(draft: Draft) -> None:
    for call in draft.calls:
        of_lists = [one for one in call.checks if one["quote"] and _speaks_of_a_list(one)]
        if draft.starts_fresh and call.method == "GET" and of_lists and not call.query:
            draft.faults.append(
                "it speaks of what a fresh app lists, and other criteria may have added to that"
            )
        if call.method != "GET" or not call.span or not of_lists or not can_make(draft, call.route):
            continue
        if call.refused or _reads_what_the_app_ships(draft, call):
            continue
        _seed_a_filtered_page(draft, call, of_lists)
        for check in of_lists:
            _seed_for(draft, call, check)
        _surround_a_filtered_page(draft, call, of_lists)
    try_the_order_again(draft)


def _reads_what_the_app_ships(draft: Draft, call: Call) -> bool:
    """With no set-up, a named parent, a total or an id is of the app's own data, which seeds would change."""
    states_its_end = any(
        (_is_a_total(one) and one["value"]) or says_no_more_follow(one) for one in call.checks
    )
    if any(one.span and one.method != "GET" for one in draft.earlier(call)):
        # A new parent may come with children, by default or in its body.
        is_counted = states_its_end or (not call.query and any(map(_is_an_exact_length, call.checks)))
        return is_counted and "${" in call.path and not made(draft, call.route, call)
    operation = draft.world.operation("POST", call.route)
    names_its_parent = operation and "{" in operation.path and "{" not in call.route
    ids = (one for one in call.checks if one["op"] == "equals" and one.get("at", "").endswith("].id"))
    names_an_id = any("${" not in str(one["value"]) for one in ids)
    counts = {str(one["value"]) for one in call.checks if _is_an_exact_length(one)}
    is_a_page = counts & {*map(str, call.query.values())} and _page_end(call)
    has_its_length = counts and not is_a_page and "by default" not in draft.text
    return bool(
        names_its_parent or names_an_id or states_its_end or has_its_length or _a_seed_would_fail(draft, call)
    )


def _a_seed_would_fail(draft: Draft, call: Call) -> bool:
    """What every item is said to have, a thing of ours may not be given."""
    fields, operation = settable(draft, "POST", call.route), draft.world.operation("POST", call.route)
    sent = operation.body if operation and isinstance(operation.body, dict) else {}
    for check in (one for one in call.checks if one["quote"] and one.get("items") == "each"):
        name = check.get("item_at", "").removeprefix("$.")
        wanted: Any = check.get("value")
        if name not in fields or call.query or check.get("length") or "${" in str(wanted):
            continue
        ours = sent.get(name, fields[name].get("default"))
        are_numbers = all(isinstance(one, int | Decimal) for one in (ours, wanted))
        if check["op"] in _BOUNDS and not (are_numbers and _BOUNDS[check["op"]](ours, wanted)):
            return True
        if check["op"] in ("equals", "not_equals") and (ours == wanted) != (check["op"] == "equals"):
            return True
    return False


def _is_an_exact_length(check: Fields) -> bool:
    is_of_the_list = check.get("length") and not check.get("items") and _is_the_list(check)
    return bool(is_of_the_list and check["op"] == "equals" and check["value"])


def _seed_for(draft: Draft, call: Call, check: Fields) -> None:
    things = [thing for thing in made(draft, call.route, call) if thing.span]
    if check["op"] == "distinct":
        for _ in range(2 - len(made(draft, call.route, call))):
            make(draft, call.route, call)
    elif check.get("items") in ("each", "none") and "${" not in str(check.get("value")):
        _seed_elements(draft, call, check)
    elif _hides_a_field(check):
        _seed_elements(draft, call, check | {"item_at": check["at"].replace("..", ".")})
        call.checks.append(guard(of="list", op="not_empty"))
    elif _asks_for_some(check) and not things:
        _seed_some(draft, call, check)
    elif _asks_for_none(check) and call.query and not made(draft, call.route, call):
        make(draft, call.route, call)
    elif things and _is_a_total(check) and check["value"] == len(things):
        _count_from_before(draft, call, check, things, check["at"])
    elif check.get("length") and not check.get("items") and _is_the_list(check):
        _seed_length(draft, call, check, things)


def _page_end(call: Call) -> int:
    """How many things it takes to fill the page that is asked for; 0 if none is, or it is a long way off."""
    sizes = [str(value) for name, value in call.query.items() if _PAGE_SIZE.fullmatch(name)]
    size = int(sizes[0]) if sizes and re.fullmatch(r"[0-9]{1,3}", sizes[0]) else 0
    end = size and size + _passed_over(call, size)
    return end if end <= _MOST_DECOYS else 0


def _filters_of(draft: Draft, call: Call) -> dict[str, tuple[Any, Any]]:
    """For each field that the query filters by, the value that it lets through and one that it does not."""
    fields, operation = settable(draft, "POST", call.route), draft.world.operation("POST", call.route)
    example = operation.body if operation and isinstance(operation.body, dict) else {}
    filters: dict[str, tuple[Any, Any]] = {}
    for name, value in ((name, value) for name, value in call.query.items() if name in fields):
        known = [*fields[name].get("enum", ()), example.get(name)]
        others = [one for one in known if isinstance(one, str) and one != value and "${" not in one]
        if value in ("true", "false") and (fields[name].get("type") == "boolean" or type(known[-1]) is bool):
            filters[name] = (value == "true", value != "true")
        elif (
            others
            and isinstance(value, str)
            and value in fields[name].get("enum", [value])
            and "{" not in value
        ):
            filters[name] = (value, others[0])
    return filters


def _seed_a_filtered_page(draft: Draft, call: Call, checks: list[Fields]) -> None:
    """Only things that the filter lets through can fill its page."""
    is_counted = any(
        check.get("length") and check.get("value") and not check.get("items") for check in checks
    )
    wanted = {name: value for name, (value, _) in _filters_of(draft, call).items()}
    if wanted and is_counted and _page_end(call) and not made(draft, call.route, call):
        for _ in range(_page_end(call) + 1):
            thing = make(draft, call.route, call)
            thing.body = {**thing.body, **wanted}


def _surround_a_filtered_page(draft: Draft, call: Call, checks: list[Fields]) -> None:
    """An app that cuts the page before it filters finds only these on it, from whichever end it lists."""
    filters, things = _filters_of(draft, call), made(draft, call.route, call)
    is_counted_elsewhere = any(map(_is_a_total, checks)) or any(
        one.method == "GET" and one is not call for one in draft.worded_calls
    )
    is_narrowed = filters or _finds_no_usual_thing(draft, call)
    if not (is_narrowed and things) or is_counted_elsewhere or {one.path for one in things} != {call.path}:
        return
    for place in [things[-1], call] * _page_end(call):
        decoy = make(draft, call.route, place, sent_like=things[-1])
        decoy.body |= {name: other for name, (_, other) in [*filters.items()][:1]}


def _finds_no_usual_thing(draft: Draft, call: Call) -> bool:
    """It searches for a text that what we make will not have, even by chance."""
    usual = str(getattr(draft.world.operation("POST", call.route), "body", "")).lower()
    texts = (str(value).lower() for name, value in call.query.items() if name in ("q", "query", "search"))
    return any(len(text) >= _SHORTEST_SEARCH and text not in usual for text in texts)


def _speaks_of_a_list(check: Fields) -> bool:
    is_empty = check["op"] == "empty" and (check["of"] == "list" or check.get("at") == "$")
    return bool(
        check.get("items")
        or check.get("length")
        or is_empty
        or _is_a_total(check)
        or _asks_for_some(check)
        or check["op"] == "distinct"
        or _hides_a_field(check)
    )


def _asks_for_none(check: Fields) -> bool:
    is_zero = check.get("length") and (check["op"], check["value"]) == ("equals", 0) and _is_the_list(check)
    return bool(check["op"] == "empty" or is_zero)


def _hides_a_field(check: Fields) -> bool:
    """An empty list would pass. What a page lacks, it may well lack when it is empty."""
    at = str(check.get("at"))
    return check["op"] == "absent" and at.startswith("$..") and not _BESIDE_THE_LIST.search(at)


def _asks_for_some(check: Fields) -> bool:
    is_the_list = (check["of"] == "list" and not check.get("at")) or check.get("at") in (
        "$.items",
        "$.data",
        "$.results",
    )
    counts = (is_the_list and check.get("length")) or _A_TOTAL.search(str(check.get("at")))
    has_a_floor = counts and check["op"] in ("ge", "gt") and type(check["value"]) is int
    return not check.get("items") and bool(has_a_floor or (is_the_list and check["op"] == "not_empty"))


def _seed_some(draft: Draft, call: Call, check: Fields) -> None:
    """An app with nothing to list is not at fault. A higher count may be of the data that it ships."""
    count = check.get("value", 1) + (check["op"] == "gt")
    if call.query or count > 1:
        call.checks.insert(call.checks.index(check), guard(**check))
    elif count == 1 and not made(draft, call.route, call):
        make(draft, call.route, call)


def _is_a_total(check: Fields) -> bool:
    return bool(check["op"] == "equals" and _A_TOTAL.search(str(check.get("at"))))


def _is_the_list(check: Fields) -> bool:
    return check["of"] == "list" or bool(re.fullmatch(r"\$(\.\w+)?", check["at"]))


def _seed_elements(draft: Draft, call: Call, check: Fields) -> None:
    """One thing that the filter should let through, and one that it should not."""
    name = check["item_at"].removeprefix("$.")
    if check["op"] == "one_of" and any(one.span for one in made(draft, call.route, call)):
        return  # They may be the values of just those things.
    if (
        call.actor
        and name not in call.query
        and (peer := draft.world.peer_of(call.actor))
        and not any(one.actor == peer for one in draft.calls)
    ):
        make(draft, call.route, call, actor=call.actor)
        make(draft, call.route, call, actor=peer)  # So that there is someone else's to leak.
    operation = draft.world.operation("POST", call.route)
    assert operation
    schema = (operation.schema or {}).get("properties", {}).get(name, {})
    settable = isinstance(operation.body, dict) and (name in operation.body or schema)
    if schema and check["op"] == "absent":  # It is sent, so that there is something to leak.
        thing = make(draft, call.route, call)
        thing.body = {name: valid_value(name, schema), **thing.body}
        return
    if not (settable and check["op"] == "equals" and name in call.query):
        if not made(draft, call.route, call) and not call.query:
            make(draft, call.route, call)
        return
    wanted = check["value"]
    others = [not wanted] if isinstance(wanted, bool) else [*schema.get("enum", ()), operation.body.get(name)]
    others = [one for one in others if one != wanted and one is not None]
    there = [thing.body.get(name) for thing in made(draft, call.route, call) if isinstance(thing.body, dict)]
    missing = [] if wanted in there else [wanted]
    for value in missing + (others[:1] if all(one == wanted for one in there) else []):
        thing = make(draft, call.route, call)
        thing.body = {**thing.body, name: value}
        # An example's own name may be taken. The guards then show whether the list has enough as it is.
        thing.checks += (
            [] if "${" in str(thing.body) else [guard(of="status", op="one_of", value=["2xx", 409])]
        )


def _seed_length(draft: Draft, call: Call, check: Fields, things: list[Call]) -> None:
    count = check["value"]
    if not isinstance(count, int):
        return
    limited = str(count) in call.query.values() or ("by default" in draft.text and not things)
    if limited or check["op"] in ("le", "lt"):
        enough = count + 1 + _passed_over(call, count)
        for _ in range(enough - len(made(draft, call.route, call)) if enough <= _MOST_SEEDS else 0):
            # What the words spell out stays the newest.
            make(draft, call.route, things[-1] if things and "POST" in draft.quote(things[-1]) else call)
    elif things and check["op"] == "equals" and not _is_a_page_of(draft, call, count, things):
        _count_from_before(draft, call, check, things, "count")


def _passed_over(call: Call, size: int) -> int:
    """How many things come before the page that is asked for."""
    asked = {
        name.lower(): int(value)
        for name, value in call.query.items()
        if re.fullmatch(r"[0-9]{1,6}", str(value))
    }
    return asked.get("offset", asked.get("skip", 0)) + max(asked.get("page", 1) - 1, 0) * size


def _is_a_page_of(draft: Draft, call: Call, count: int, things: list[Call]) -> bool:
    """As in "given 12 kilns, 10 are listed", where nothing else takes any out."""
    filters = [name for name in call.query if not re.search(r"limit|page|offset|size|sort|order", name)]
    removes = any(one.span and one.method != "GET" and one not in things for one in draft.earlier(call))
    return (
        count < len(things)
        and not filters
        and not removes
        and len({thing.actor for thing in things}) == 1
        and count >= _SMALLEST_PAGE
    )


def _starts_empty(draft: Draft) -> bool:
    return any(check["op"] == "empty" and not check["quote"] for call in draft.calls for check in call.checks)


def _count_from_before(draft: Draft, call: Call, check: Fields, things: list[Call], source: str) -> None:
    """Other criteria may have made things too, so "three kilns" is three more than before."""
    if "{" in f"{call.route}{[*call.query.values()]}" or _starts_empty(draft):
        return
    if source == "count" and any(re.search(r"limit|page|offset|size", name) for name in call.query):
        # What a page holds depends on all that is there, so nothing else may be.
        empty = Call(
            "GET", call.route, path=call.path, actor=call.actor, checks=[guard(of="list", op="empty")]
        )
        draft.before(draft.steps[0], empty)
        return
    before = Call("GET", call.route, path=call.path, query=call.query, headers=call.headers, actor=call.actor)
    draft.before(things[-1], before)
    count, check["value"] = check["value"], draft.capture(before, "count", source)
    check["plus"] = count
    if {"q", "query", "search", "prefix", "name", "title", "email"} & set(call.query):
        make(draft, call.route, call)  # One that the search must leave out.
    if source == "count":
        call.checks.insert(call.checks.index(check), NOT_A_FULL_PAGE)
    if count == len(things) and source == "count":
        for thing in things:
            own = {
                "of": "list",
                "items": "some",
                "item_at": f"$.{key_of(draft.world, thing.route)}",
                "op": "equals",
                "value": id_of(draft, thing),
            }
            call.checks.append(guard(**own))
