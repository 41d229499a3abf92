"""What a plan does to the app's shared state, and so which plans may run beside it."""

import re
from dataclasses import dataclass
from enum import IntEnum

from holdout.plan.types import Browse, Control, Logs, Plan, Query, Request, Step
from holdout.probe.excuses import names_status

_UNDER_AN_ID = re.compile(r"/(?!v\d+/)[^/]*\d[^/]*/\w")
_READS = ("GET", "HEAD", "OPTIONS", "TRACE")


class Turn(IntEnum):
    """When in the run a plan is exercised."""

    NEEDS_EMPTY_STORE = 0
    FILLS_EMPTY_STORE = 1
    ORDINARY = 2
    CONTROLS_A_SERVICE = 3
    SPOILS_THE_APPS_OWN_DATA = 4
    MAY_BE_LOCKED_OUT = 5


@dataclass(frozen=True, slots=True)
class Footprint:
    turn: Turn
    alone: bool
    writes: bool
    watches: bool
    """It counts, lists or reads what it did not make, so another plan's write could change what it sees."""


def footprint(plan: Plan) -> Footprint:
    requests = [step for step in plan.steps if isinstance(step, Request)]
    browses = any(isinstance(step, Browse) for step in plan.steps)
    writes = browses or any(step.method not in _READS for step in requests)
    if plan.window_seconds or any(map(_locks_out, requests)):
        turn = Turn.MAY_BE_LOCKED_OUT
    elif any(map(_has_a_spoiling_twin, requests)):
        turn = Turn.SPOILS_THE_APPS_OWN_DATA
    elif any(isinstance(step, Control) for step in plan.steps):
        turn = Turn.CONTROLS_A_SERVICE
    elif _expects_empty_list(plan.steps[0]):
        turn = Turn.FILLS_EMPTY_STORE if writes else Turn.NEEDS_EMPTY_STORE
    else:
        turn = Turn.ORDINARY
    alone = browses or any(isinstance(step, Logs) for step in plan.steps) or any(map(_needs_quiet, requests))
    return Footprint(
        turn=turn,
        alone=alone or turn > Turn.ORDINARY,
        writes=writes,
        watches=any(isinstance(step, Query) for step in plan.steps) or any(map(_watches, requests)),
    )


def _expects_empty_list(step: Step) -> bool:
    """Or one of a known length: either holds only of the store as it started."""
    checks = step.checks if isinstance(step, Request) else []
    whole_list = [check for check in checks if check.of == "list" or check.at == "$"]
    return any(
        check.op == "empty" or (check.length and check.op == "equals") or check.value == []
        for check in whole_list
    )


def _locks_out(step: Request) -> bool:
    return names_status(step, 429, 423) or (step.repeat > 1 and names_status(step, 401, 403))


def _has_a_spoiling_twin(step: Request) -> bool:
    """The words ask for a refusal, but its twin does change a thing that other criteria may read."""
    is_a_change = step.method in ("PUT", "PATCH", "DELETE") or (
        step.method == "POST" and _UNDER_AN_ID.search(step.path)
    )
    return bool(step.twin and not step.twin.path and is_a_change and "${" not in step.path)


def _needs_quiet(step: Request) -> bool:
    timed = any(check.of in ("latency_ms", "p95_ms") for check in step.checks)
    changes_a_fixed_thing = step.method in ("PUT", "PATCH", "DELETE") and "${" not in step.path
    return timed or step.concurrent or changes_a_fixed_thing


def _watches(step: Request) -> bool:
    sources = [
        one for given in step.capture.values() for one in ([given] if isinstance(given, str) else given)
    ]
    if any(source == "count" or source.startswith("list:") for source in sources):
        return True
    if any(check.of == "list" or check.items or check.plus is not None for check in step.checks):
        return True
    reads_content = bool(sources) or any(check.of in ("json", "body", "header") for check in step.checks)
    return step.method in _READS and reads_content and "${" not in step.path.partition("?")[0]
