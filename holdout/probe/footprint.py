"""What a plan does to the app's shared state, and so which plans may run beside it."""

from dataclasses import dataclass

from holdout.plan.types import Browse, Control, Logs, Plan, Query, Request
from holdout.probe.excuses import names_status

_READS = ("GET", "HEAD", "OPTIONS", "TRACE")


@dataclass(frozen=True, slots=True)
class Footprint:
    turn: int
    """0 for most plans, 1 for those that control a service, 2 for those that may get the judge locked out."""
    alone: bool
    writes: bool
    watches: bool
    """It counts or lists, or reads something that it did not make, so another plan's write could change it."""


def footprint(plan: Plan) -> Footprint:
    requests = [step for step in plan.steps if isinstance(step, Request)]
    if plan.window_seconds or any(map(_locks_out, requests)):
        turn = 2
    else:
        turn = 1 if any(isinstance(step, Control) for step in plan.steps) else 0
    alone = any(isinstance(step, Browse | Logs) for step in plan.steps) or any(map(_needs_quiet, requests))
    return Footprint(
        turn=turn,
        alone=alone or turn > 0,
        writes=any(step.method not in _READS for step in requests),
        watches=any(isinstance(step, Query) for step in plan.steps) or any(map(_watches, requests)),
    )


def _locks_out(step: Request) -> bool:
    return names_status(step, 429, 423) or (step.repeat > 1 and names_status(step, 401, 403))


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
