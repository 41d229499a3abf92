"""Reads that show that a check had something to fail on: what must vanish is first seen to be there."""

import re
from collections.abc import Iterator
from typing import Any

from holdout.plan.english import same_name
from holdout.plan.guards.second_looks import repeats_a_404
from holdout.plan.placeholders import GENERATORS, placeholders_in
from holdout.plan.routes import is_paging, noun_of, says_no_more_follow, sizes_a_page
from holdout.plan.statuses import all_in_class, rules_out_success, statuses_asked
from holdout.plan.types import Check, Request, Step, Wait

# Above this a `limit` may pass the app's own page size, so an unlimited read shows nothing.
_SMALL_LIMIT = 10
_OPPOSITES = {
    "equals": "not_equals",
    "contains": "not_contains",
    "le": "gt",
    "lt": "ge",
    "ge": "lt",
    "gt": "le",
}
_GOES = re.compile(
    r"no longer|disappear|vanish|gone|drop|out of|remov|any ?more|leave|\bfrees?\b|releas"
    r"|(?i:not) (appear|show)"
)


def refers_back(value: Any) -> bool:
    return any(name not in GENERATORS or name == "unique" for name, _ in placeholders_in(value))


def earlier_reads(step: Request, earlier: list[Step]) -> Iterator[tuple[int, Request]]:
    """Each read, with its place in the plan."""
    for check in (one for one in step.checks if one.quote and step.method in ("GET", "HEAD")):
        is_a_plain_value = check.op == "equals" and not (check.items or check.length or check.of == "status")
        made = None if is_a_plain_value else _maker(step, check, earlier)
        if made is None:
            continue
        cause = _cause(step, check, earlier, made)
        if check.of == "status":
            if cause is not None and not step.twin and _is_refused_because_of(step, earlier[cause]):
                yield cause, _read(step)
        elif repeats_a_404(step, check, earlier):
            continue
        elif there := _the_opposite(check):
            if cause is not None:
                yield cause, _read(step, there)
            elif was_seen(step, check, earlier):
                continue
            elif read := _where_it_shows(step, check, there, earlier[max(made, 0) :]):
                yield len(earlier), read
        elif beyond := _beyond_the_query(check, step):
            yield len(earlier), _read(step, beyond, query=_without_what_narrows(step, check))


def _is_refused_because_of(step: Request, cause: Step) -> bool:
    """A bare "is rejected" may be the request's own fault, unless its thing was deleted."""
    was_deleted = isinstance(cause, Request) and cause.method == "DELETE"
    if was_deleted and any(map(rules_out_success, map(vars, step.checks))):
        return True
    return all_in_class(statuses_asked(step), "401", "404", "410", *["4xx"] * was_deleted)


def was_seen(step: Request, check: Check, earlier: list[Step]) -> bool:
    there = _the_opposite(check)
    return there is not None and _read(step, there) in earlier


def _where_it_shows(step: Request, check: Check, there: Check, since: list[Step]) -> Request | None:
    """What nothing removed is hidden by the reader or by a filter. So its owner reads, or the filter goes."""
    posts = [one for one in since if isinstance(one, Request) and one.method == "POST"]
    tried = [one for one in posts if noun_of(one.path) == noun_of(step.path)]
    filled = [one for one in tried if not _is_refused(one)]
    if tried and not filled:
        return None  # What was refused was never there to be seen.
    owner = next(iter(filled or posts), None)
    if owner and owner.actor != step.actor and (check.items or filled):
        query = {name: value for name, value in step.query.items() if not _leaves_out(name, value, owner)}
        return _read(
            step, there, actor=owner.actor, query={} if _asks_for_none(check) and not step.actor else query
        )
    return _read(step, there, query={}) if _asks_for_none(check) and step.query and since else None


def _is_refused(step: Request) -> bool:
    return all_in_class(statuses_asked(step), "4") or any(map(rules_out_success, map(vars, step.checks)))


def _leaves_out(name: str, value: Any, maker: Request) -> bool:
    """Whether the filter asks for another value than the thing was made with. A search may give a part."""
    sent = maker.json_body if isinstance(maker.json_body, dict) else {}
    asked = {str(one).lower() for one in (value if isinstance(value, list) else [value])}
    own = (str(one).lower() for field, one in sent.items() if same_name(field, name))
    return any(not any(part in one or one in part for part in asked) for one in own)


def _read(step: Request, *checks: Check, **changes: Any) -> Request:
    same = {"path": step.path, "query": step.query, "headers": step.headers, "actor": step.actor}
    return Request(method=step.method, checks=list(checks), **{**same, **changes})


def _asks_for_none(check: Check) -> bool:
    return check.op == "empty" or (
        check.length and not check.items and (check.op, check.value) == ("equals", 0)
    )


def _is_a_lack(check: Check) -> bool:
    return check.items == "none" or (check.of, check.op) == ("body", "not_contains")


def _the_opposite(check: Check) -> Check | None:
    """For a check that something of ours is not in a list, the guard that it is."""
    if _asks_for_none(check) and (check.of == "list" or check.at == "$"):
        return check.as_guard(op="not_empty", length=False, value=None)
    if not (refers_back(check.value) or (_is_a_lack(check) and _GOES.search(check.quote))):
        return None
    if check.items == "none":
        return check.as_guard(items="some")
    return check.as_guard(op="contains") if check.op == "not_contains" else None


def _beyond_the_query(check: Check, step: Request) -> Check | None:
    """A filter or a limit proves nothing unless there is more without it."""
    if str(check.value).lower() not in (str(value).lower() for value in step.query.values()):
        return None
    if check.items == "each" and check.op in _OPPOSITES and not check.length:
        return check.as_guard(items="some", op=_OPPOSITES[check.op])
    if check.items == "none":
        return check.as_guard(items="some")
    is_a_limit = check.length and type(check.value) is int and 0 < check.value < _SMALL_LIMIT
    is_a_limit &= not any(says_no_more_follow(vars(one)) for one in step.checks if one.quote)
    return check.as_guard(op="gt") if is_a_limit and any(map(sizes_a_page, step.query)) else None


def _without_what_narrows(step: Request, check: Check) -> dict[str, str | list[str]]:
    """Any other parameter may be one that the route needs, such as a date."""
    return {
        name: value
        for name, value in step.query.items()
        if str(value).lower() != str(check.value).lower() and not is_paging(name)
    }


def _maker(step: Request, check: Check, earlier: list[Step]) -> int | None:
    """The place of the step that made what the check looks for; -1 if the check names nothing of ours."""
    used = set(placeholders_in([step.path, check.value] if check.of == "status" else check.value))
    was_refused = False
    for at, one in reversed(list(enumerate(earlier))):
        body = getattr(one, "json_body", None)
        sent = set(placeholders_in(body)) & {pair for pair in used if pair[1]}
        is_spelled_out = _is_a_lack(check) and isinstance(body, dict) and check.value in body.values()
        if isinstance(one, Request) and (
            sent or is_spelled_out or {name for name, _ in used} & set(one.capture)
        ):
            if not all_in_class(statuses_asked(one), "4"):
                return at
            was_refused = True
    # What was refused was never there to be seen.
    return None if was_refused else -1


def _cause(step: Request, check: Check, earlier: list[Step], made: int) -> int | None:
    """The place of the last step that could have made the thing go."""
    signs_out = "401" in statuses_asked(step)
    goes = check.of == "status" or _GOES.search(check.quote)
    for at in range(len(earlier) - 1, made, -1):
        one = earlier[at]
        if isinstance(one, Request) and one.quote and not all_in_class(statuses_asked(one), "4"):
            acts_on_it = one.method == "DELETE" or (goes and one.method != "GET" and "${" in one.path)
            acts_on_it = acts_on_it and not (made >= 0 and _is_of_a_sibling(one, earlier[made], earlier))
            if (acts_on_it and (made >= 0 or one.path == step.path)) or (signs_out and "out" in one.path):
                return at
        elif isinstance(one, Wait) and one.quote and at > 0:
            return at
    removals = (at for at in range(made + 1, len(earlier)) if _removes(earlier[at], step, earlier[:at]))
    return next(removals, None) if check.of == "status" else None


def _is_of_a_sibling(act: Request, maker: Step, earlier: list[Step]) -> bool:
    """What is done to another thing of its kind does not make it go."""
    used = {name for name, _ in placeholders_in([act.path, act.json_body])}
    alike = [one for one in earlier if isinstance(one, Request) and one.path == getattr(maker, "path", "")]
    acted_on = [one for one in alike if used & set(one.capture)]
    return bool(acted_on) and maker not in acted_on


def _removes(act: Step, read: Request, earlier: list[Step]) -> bool:
    """With ids spelled out, no capture ties the read to what was made. Its place after the removal does."""
    is_made = any(isinstance(one, Request) and one.method in ("POST", "PUT") for one in earlier)
    if not isinstance(act, Request) or all_in_class(statuses_asked(act), "4") or "${unknown:" in read.path:
        return False
    if act.method == "DELETE":
        return is_made or read.path.startswith(f"{act.path}/")
    is_gone = all_in_class(statuses_asked(read), "404", "410")
    return is_made and is_gone and act.method == "POST" and act.path.rpartition("/")[0] == read.path
