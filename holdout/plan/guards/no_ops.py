"""A reset or a change shows nothing on a thing that had the value already, as a new one may by default."""

import re
from collections.abc import Iterator
from typing import Any

from holdout import exact_json
from holdout.plan.placeholders import literal, placeholders_in
from holdout.plan.statuses import all_in_class, statuses_asked
from holdout.plan.types import Check, Request, Step
from holdout.plan.world import World

_UNDOES = re.compile(
    r"(?i)/(reset|clear|empty|flush|zero|re-?(open|activate|instate)|restore|resume|release|enable|activate"
    r"|un-?(?!load|pack)[a-z]{2,}[^s/])/?$"
)
_MEANS_A_NO_OP = re.compile(r"(?i)\b(already|twice|idempotent|second time|never|no-op)\b")
_MAY_BE_MISSING = Check(of="status", op="one_of", value=["2xx", 404])
_ENDS = re.compile(r"no longer|any ?more")
_STAYS = re.compile(r"(?i)\b(still|remains?|stays?|keeps?|unchanged|leaves?)\b")


def with_changes_seen(steps: list[Step], body: str, world: World) -> tuple[list[Step], list[str]]:
    """The steps with guards that each thing was otherwise before, and the doubts that none could settle."""
    steps, doubts = [*steps], []
    for at, step in reversed([*enumerate(steps)]) if not _MEANS_A_NO_OP.search(body) else ():
        if not isinstance(step, Request) or not step.quote or all_in_class(statuses_asked(step), "4"):
            continue
        thing = step.path.rstrip("/").rpartition("/")[0] if step.method == "POST" else step.path
        writes = [place for place in range(at) if _is_a_write_to(thing, steps[place])]
        effects = dict(_effects(step, thing, steps[at + 1 :]))
        last = steps[writes[-1]] if writes else None
        if not isinstance(last, Request):
            is_first = all(getattr(one, "method", "") == "GET" for one in steps[:at])
            if effects and step.method == "POST" and is_first:
                doubts.append(f"nothing comes before POST {step.path}, so it would pass if it did nothing")
            elif effects and step.method == "PUT" and "${" in thing and world.operation("GET", thing):
                # A part that nothing has written may have its defaults, or not be there yet.
                guards = [_MAY_BE_MISSING, *(_was_not(name, value) for name, value in effects.items())]
                read = Request(method="GET", path=thing, actor=step.actor, checks=guards)
                steps[at:at] = [] if read in steps else [read]
            continue
        sent = last.json_body if isinstance(last.json_body, dict) else {}
        guards = [_was_not(name, value) for name, value in effects.items() if name not in sent]
        guards += [one for one in _ended(step, thing, steps[at + 1 :]) if one.value not in sent.values()]
        if guards and world.operation("GET", thing):
            read = Request(method="GET", path=thing, headers=step.headers, actor=step.actor, checks=guards)
            steps[at:at] = [] if read in steps else [read]
        elif guards := [one for one in guards if one not in last.checks]:
            steps[writes[-1]] = last.model_copy(update={"checks": [*last.checks, *guards]})
    return steps, doubts


def _is_a_write_to(thing: str, step: Step) -> bool:
    if not isinstance(step, Request) or step.method == "GET":
        return False
    return step.path.startswith(thing or "/") or any(thing.endswith(f"${{{name}}}") for name in step.capture)


def _effects(step: Request, thing: str, later: list[Step]) -> Iterator[tuple[str, Any]]:
    """The fields that it is said to set, each with a value that might have been there all along."""
    sent = step.json_body if step.method in ("PATCH", "PUT") and isinstance(step.json_body, dict) else {}
    undoes = step.method == "POST" and _UNDOES.search(step.path)
    for check in (one for one in _said_of(thing, step, later) if not _STAYS.search(one.quote)):
        whole = check.value if check.op == "contains" and isinstance(check.value, dict) else {}
        for name, value in (
            {check.at.rpartition(".")[2]: check.value} if check.op == "equals" else whole
        ).items():
            is_blank = isinstance(value, bool) or value in (0, None, "", [])
            is_a_state = name in ("status", "state") and isinstance(value, str)
            if (is_blank or is_a_state) and (undoes or (name in sent and sent[name] == value)):
                yield name, value


def _ended(step: Request, thing: str, later: list[Step]) -> Iterator[Check]:
    """For each value that a field is said to have no longer, the guard that it had it."""
    for check in _said_of(thing, step, later) if step.method != "GET" else ():
        is_stated = check.value is not None and not any(placeholders_in(check.value))
        if check.op == "not_equals" and _ENDS.search(check.quote) and is_stated:
            yield check.as_guard(op="equals")


def _said_of(thing: str, step: Request, later: list[Step]) -> list[Check]:
    """The checks of its fields, in the step's answer and in a read that comes next."""
    reads = [
        one for one in later[:1] if isinstance(one, Request) and (one.method, one.path) == ("GET", thing)
    ]
    checks = (one for request in (step, *reads) for one in request.checks)
    return [one for one in checks if one.quote and one.of == "json" and not one.length]


def _was_not(name: str, value: Any) -> Check:
    had_it = rf'"{re.escape(name)}"\s*:\s*{re.escape(exact_json.dumps(value))}(?![\w.])'
    return Check(of="body", op="matches", value=literal(f"(?s)^(?!.*{had_it})"))
