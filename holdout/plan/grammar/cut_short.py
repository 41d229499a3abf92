"""Words left over may have changed what a check beside them means. Then it must not show `unmet`."""

import re
from dataclasses import replace

from holdout.plan.soundness.claims import Span, overlap, places_of
from holdout.plan.types import Check, Planned, Request, Step

_A_STATUS = re.compile(r"(?<![\w./=-])[1-5](\d\d|xx)(?![\w.-])")


def with_doubtful_checks_guarded(planned: Planned, body: str) -> Planned:
    """Each gets a guard before it that says the same, as the first false check decides."""
    if not (planned.plan and planned.runs and planned.unchecked):
        return planned
    steps = [_guarded(step, planned.unchecked, body) for step in planned.plan.steps]
    return replace(planned, plan=planned.plan.model_copy(update={"steps": steps}))


def _guarded(step: Step, left_over: tuple[Span, ...], body: str) -> Step:
    if not isinstance(step, Request):
        return step
    checks: list[Check] = []
    for check in step.checks:
        places = places_of(check.quote, body)
        if any(_is_in_doubt(check, place, gap, body) for place in places for gap in left_over):
            checks.append(check.as_guard())
        checks.append(check)
    return step.model_copy(update={"checks": checks})


def _is_in_doubt(check: Check, place: Span, gap: Span, body: str) -> bool:
    follows_another_case = gap[1] <= place[0] and _A_STATUS.search(body[slice(*gap)])
    is_cut_off = place[1] <= gap[0] and not body[place[1] : gap[0]].strip(" \n`*\"'")
    is_cut_off &= not body[slice(*gap)].startswith((",", ";", "(", "."))
    names_a_field = check.of in ("json", "list") and (overlap(place, gap) or is_cut_off)
    return bool(follows_another_case or names_a_field)
