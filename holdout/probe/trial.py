"""The state of one run of one plan, and the rule that turns its findings into an outcome."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

from holdout.plan.types import Browse, Check, Control, Plan, Request
from holdout.probe.cookie_scope import Scope
from holdout.probe.credentials import Callers, Cast
from holdout.probe.evidence import finding, kept
from holdout.probe.ids import in_either_type
from holdout.probe.outcome import Evidence, Finding
from holdout.probe.response import Response
from holdout.probe.undecided import Undecided
from holdout.probe.values import Values
from holdout.probe.wording import Seen, quoted_by


class Failed(Exception):
    """The app contradicted the criterion's own words."""


@dataclass(frozen=True, slots=True)
class Result:
    finding: Finding
    doubt: Undecided | None = None


class Trial:
    def __init__(self, plan: Plan, cast: Cast) -> None:
        self.plan, self.run = plan, cast.run
        self.limits, self.redact = cast.run.target.limits, cast.run.target.redact
        usernames = {name: one.basic.username for name, one in self.run.target.actors.items() if one.basic}
        self.values = Values(self.limits, usernames)
        self.callers = Callers(cast, actors_in(plan), _quoted_around_a_restart(plan))
        self.evidence: list[Evidence] = []
        self.cleanup = ExitStack()
        self.twins: list[Callable[[], None]] = []
        self.twins_that_held: set[str] = set()
        self.last_guards: list[Callable[[], None]] = []
        """For after the twins, and only if every check held."""
        self.written: list[Response] = []
        """The answers to the writes that succeeded."""
        self.cookie_scopes: dict[str, list[Scope]] = {}
        """By the name of the capture that holds the cookies."""
        self.of_whole_lists: set[str] = set()
        """The names of the captures that hold a list or its length, taken over all its pages."""
        self.last_url = ""
        """Of the latest request: a captured link may be relative to it."""

    def look(self, check: Check, observe: Callable[[Check], Seen], n: int = 1) -> Result:
        try:
            planned, check = check, self.values.check(check, n)
            seen = observe(check)
            if other := self.values.with_ids_retyped(planned):
                seen = in_either_type(check, seen, lambda: observe(other.check(planned, n)))
            is_made_up = "${unique" in str(planned.value)
            if is_made_up and seen.held is False and check.op in ("equals", "contains"):
                _doubt_another_case(check, seen)
        except Undecided as doubt:
            seen = Seen(None, "", doubt)
        # The doubt is copied, as its traceback would keep the whole response alive.
        why = seen.doubt and Undecided(kept(str(seen.doubt), self.redact), seen.doubt.code)
        return Result(finding(check, seen, self.redact), why)

    def note(self, action: str) -> None:
        self.evidence.append(Evidence(kept(action, self.redact)))


def _doubt_another_case(check: Check, seen: Seen) -> None:
    """An app may keep a code in capitals. The words did not choose the small letters; we did."""
    codes = re.findall(r"\b[a-z][a-z0-9]{7}\b", str(check.value))
    if any(code in seen.observed.lower() and code not in seen.observed for code in codes):
        raise Undecided("the app keeps a made-up value in capitals")


def actors_in(plan: Plan) -> set[str | None]:
    named = {step.actor for step in plan.steps if isinstance(step, Request | Browse)}
    twins = (step.twin for step in plan.steps if isinstance(step, Request) and step.twin)
    named |= {rival for step in plan.steps if isinstance(step, Request) for rival in step.rivals}
    return named | {twin.actor for twin in twins if twin.actor}


def _quoted_around_a_restart(plan: Plan) -> str:
    return quoted_by(plan) if any(isinstance(step, Control) for step in plan.steps) else ""


def until_false(results: Iterable[Result]) -> list[Result]:
    taken = []
    for result in results:
        taken.append(result)
        if result.finding.held is False:
            break
    return taken


def all_held(results: Sequence[Result]) -> bool:
    return all(result.finding.held for result in results)


def findings(results: Sequence[Result]) -> tuple[Finding, ...]:
    return tuple(result.finding for result in results)


def conclude(results: Sequence[Result]) -> None:
    """The first false check decides. One that cannot decide counts only if none is false."""
    for found in findings(results):
        if found.held is False and found.quote:
            raise Failed
        if found.held is False:
            raise Undecided(f"a guard did not hold: expected {found.expected}, observed {found.observed}")
    for result in results:
        if result.doubt:
            raise Undecided(
                f"cannot tell whether {result.finding.expected}: {result.doubt}", result.doubt.code
            )
