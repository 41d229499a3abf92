"""Gives checks of a list something to fail on, and makes counts hold on a store that others have used."""

import re

from holdout.plan.examples import valid_value
from holdout.plan.grammar.draft import Call, Draft, Fields
from holdout.plan.grammar.phrase import guard
from holdout.plan.grammar.sealing import can_make, id_of, made, make

_MOST_SEEDS = 101
_SMALLEST_PAGE = 5
# A list of one of these lengths may be only the first page, so its length counts nothing.
NOT_A_FULL_PAGE = guard(of="list", length=True, op="none_of", value=[10, 20, 25, 30, 50, 100])


def seed_lists(draft: Draft) -> None:
    for call in draft.calls:
        of_lists = [one for one in call.checks if one["quote"] and _speaks_of_a_list(one)]
        if draft.starts_fresh and call.method == "GET" and of_lists and not call.query:
            draft.faults.append(
                "it speaks of what a fresh app lists, and other criteria may have added to that"
            )
        if call.method != "GET" or not call.span or not of_lists or not can_make(draft, call.route):
            continue
        for check in of_lists:
            things = [thing for thing in made(draft, call.route, call) if thing.span]
            if check["op"] == "distinct":
                for _ in range(2 - len(made(draft, call.route, call))):
                    make(draft, call.route, call)
            elif check.get("items") in ("each", "none") and "${" not in str(check.get("value")):
                _seed_elements(draft, call, check)
            elif _asks_for_some(check) and not things:
                _seed_some(draft, call, check)
            elif check["op"] == "empty" and call.query and not made(draft, call.route, call):
                make(draft, call.route, call)
            elif things and _is_a_total(check) and check["value"] == len(things):
                _count_from_before(draft, call, check, things, check["at"])
            elif check.get("length") and not check.get("items") and _is_the_list(check):
                _seed_length(draft, call, check, things)


def _speaks_of_a_list(check: Fields) -> bool:
    is_empty = check["op"] == "empty" and (check["of"] == "list" or check.get("at") == "$")
    return bool(
        check.get("items")
        or check.get("length")
        or is_empty
        or _is_a_total(check)
        or _asks_for_some(check)
        or check["op"] == "distinct"
    )


def _asks_for_some(check: Fields) -> bool:
    is_the_list = (check["of"] == "list" and not check.get("at")) or check.get("at") in (
        "$.items",
        "$.data",
        "$.results",
    )
    counts = (is_the_list and check.get("length")) or str(check.get("at")).endswith((".total", ".count"))
    has_a_floor = counts and check["op"] in ("ge", "gt") and type(check["value"]) is int
    return not check.get("items") and bool(has_a_floor or (is_the_list and check["op"] == "not_empty"))


def _seed_some(draft: Draft, call: Call, check: Fields) -> None:
    """An app with nothing to list is not at fault."""
    count = check.get("value", 1) + (check["op"] == "gt")
    if call.query or count > _SMALLEST_PAGE:
        call.checks.insert(call.checks.index(check), guard(**check))
        return
    for _ in range(count - len(made(draft, call.route, call))):
        make(draft, call.route, call)


def _is_a_total(check: Fields) -> bool:
    return bool(check["op"] == "equals") and str(check.get("at")).endswith((".total", ".count"))


def _is_the_list(check: Fields) -> bool:
    return check["of"] == "list" or bool(re.fullmatch(r"\$(\.\w+)?", check["at"]))


def _seed_elements(draft: Draft, call: Call, check: Fields) -> None:
    """One thing that the filter should let through, and one that it should not."""
    name = check["item_at"].removeprefix("$.")
    if (
        call.actor
        and name not in call.query
        and (peer := _peer_of(draft, call.actor))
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


def _seed_length(draft: Draft, call: Call, check: Fields, things: list[Call]) -> None:
    count = check["value"]
    if not isinstance(count, int):
        return
    limited = str(count) in call.query.values()
    if limited or check["op"] in ("le", "lt"):
        enough = count + 1 + _passed_over(call, count)
        for _ in range(enough - len(made(draft, call.route, call)) if enough <= _MOST_SEEDS else 0):
            make(draft, call.route, call)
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
                "item_at": "$.id",
                "op": "equals",
                "value": id_of(draft, thing),
            }
            call.checks.append(guard(**own))


def _peer_of(draft: Draft, actor: str) -> str | None:
    return next((one for one in draft.world.actors if one != actor and (one in actor or actor in one)), None)
