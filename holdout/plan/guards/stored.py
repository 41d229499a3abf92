"""The answer to a write may be only an echo. A read of the thing shows that the change was stored."""

import re
from functools import partial
from itertools import dropwhile
from typing import Any

from holdout.plan.guards.looks import (
    documented_fields,
    is_a_collection,
    is_read_later,
    maker_of,
    read_of,
    signs_of,
    state_reached,
    without_its_action,
)
from holdout.plan.routes import noun_of
from holdout.plan.statuses import all_in_class, statuses_asked
from holdout.plan.types import Check, Request, Step
from holdout.plan.world import World

_CHANGES = re.compile(r"(?i)\b(sets?|chang|updat|becom|mark|mov|flip|reset|renam)(e|s|es|ed)?\b")
_OF_THE_ANSWER = re.compile(r"(?i)\b(return|respon|answer|repl[yi]|body|echo|with\b)")


def with_changes_read_back(steps: list[Step], body: str, world: World) -> list[Step]:
    steps = [*steps]
    for at, step in reversed([*enumerate(steps)]):
        if not isinstance(step, Request) or not (read := _read_of_its_thing(step, steps[:at], world)):
            continue
        later = steps[at + 1 :]
        if any(check.quote for check in step.checks):
            checks, place = _said_of_the_thing(step, read, world), at + 1
        else:
            # "An open bill with a payment" must be open once it has that.
            later = [*dropwhile(partial(_gives_it_a_child, read, body), later)]
            checks = _signs_of_set_up(step, read, later, world)
            place = len(steps) - len(later) + _while_it_lasts(later)
        if checks and not _is_shown(read, checks, steps[at + 1 : place + 1]):
            # Only set-up may fall back on other actors.
            others = [] if any(check.quote for check in checks) else read.fallback_actors
            steps.insert(place, read.model_copy(update={"checks": checks, "fallback_actors": others}))
    return steps


def _read_of_its_thing(step: Request, earlier: list[Step], world: World) -> Request | None:
    about = without_its_action(step)
    asked = statuses_asked(step)
    # A 202 promises the effect only for later.
    is_done = not asked or (all_in_class(asked, "2") and "202" not in asked)
    if not (about is not step or step.method in ("PUT", "PATCH")) or step.repeat > 1 or not is_done:
        return None
    maker = maker_of(about, earlier)
    read = read_of(step, maker, about.path, world) if maker else None
    return read and maker and read.model_copy(update={"fallback_actors": maker.fallback_actors})


def _said_of_the_thing(step: Request, read: Request, world: World) -> list[Check]:
    """ "Sets `state` to ..." is refuted by the read. "The kiln's `state` is ..." may mean only the answer."""
    noun = noun_of(read.path.rstrip("/").rpartition("/")[0])
    shown = documented_fields(world.operation("GET", read.path))
    return [
        check if _CHANGES.search(words) else check.as_guard()
        for check in step.checks
        if (check.of, check.op, check.items) == ("json", "equals", None)
        and (not shown or check.at.rpartition(".")[2] in shown)
        and not _OF_THE_ANSWER.search(words := re.sub(r'`[^`]*`|"[^"]*"', "", check.quote))
        and (_CHANGES.search(words) or re.search(rf"(?i)\b({re.escape(noun)}|now)\b", words))
    ]


def _signs_of_set_up(step: Request, read: Request, later: list[Step], world: World) -> list[Check]:
    """That "a cancelled firing" is one, unless a later write to it has its own say."""
    upcoming = (one for one in later if isinstance(one, Request) and one.method != "GET")
    is_a_stage = any(
        one.path.startswith(read.path) and not any(check.quote for check in one.checks) for one in upcoming
    )
    route = world.operation("GET", read.path)
    if is_a_stage or not later or not route:
        return []
    states = state_reached(step, route, world) if step.method == "POST" else _states_sent(step)
    reads = (one for one in later if isinstance(one, Request) and one.path == read.path)
    checked = {check.at.rpartition(".")[2] for one in reads if one.method == "GET" for check in one.checks}
    return [*signs_of({name: state for name, state in states.items() if name not in checked}, route)]


def _gives_it_a_child(read: Request, body: str, step: Step) -> bool:
    """In the Given."""
    if not (isinstance(step, Request) and step.method == "POST" and step.quote and "When" in body):
        return False
    is_a_child = step.path.startswith(f"{read.path}/") and is_a_collection(step.path)
    return is_a_child and step.quote in body.partition("When")[0]


def _states_sent(update: Request) -> dict[str, Any]:
    sent = update.json_body if isinstance(update.json_body, dict) else {}
    return {name: one for name, one in sent.items() if isinstance(one, bool) or name in ("status", "state")}


def _while_it_lasts(later: list[Step]) -> int:
    """How many steps leave the thing alone. Read after them, it keeps no check from showing `unmet`."""
    for at, step in enumerate(later):
        is_a_write = isinstance(step, Request) and step.method != "GET"
        if not isinstance(step, Request) or (is_a_write and not all_in_class(statuses_asked(step), "4")):
            return at
    return len(later)


def _is_shown(read: Request, checks: list[Check], later: list[Step]) -> bool:
    is_guarded = any(check in getattr(one, "checks", ()) for one in later for check in checks)
    return is_guarded or (checks[0].of == "json" and is_read_later(read.path, later))
