"""Answers that contradict a check, but may be the judge's own doing and not the app's fault."""

from collections.abc import Sequence
from itertools import takewhile

from holdout.plan.routes import pattern_of
from holdout.plan.types import Check, Request
from holdout.probe.credentials import is_credential
from holdout.probe.http_checks import accepts
from holdout.probe.trial import Trial
from holdout.probe.undecided import Undecided
from holdout.probe.wire import Message

_REFUSALS = frozenset({400, 401, 403, 409, 415, 422})
_SUCCESSES = (200, 201, 202, 204, 206, 301, 302, 303, 304, 307, 308)


def names_status(step: Request, *statuses: int) -> bool:
    given = (check.value for check in step.checks if check.of == "status")
    named = {str(one) for value in given for one in (value if isinstance(value, list) else [value])}
    return not named.isdisjoint(map(str, statuses))


def excuse(
    step: Request, checks: Sequence[Check], statuses: set[int], sent: Message, trial: Trial, *, held: bool
) -> Undecided | None:
    """`held` says whether the step's checks of the status held."""
    if 429 in statuses and not names_status(step, 429):
        # On a fresh window, a limit that bites within the very first step is the app's own doing.
        first = not trial.last_url
        if not (trial.plan.window_seconds and (held or first)):
            return Undecided("the app answered 429, which the criterion does not ask for")
    if held:
        return None
    wanted = [trial.values.check(check) for check in checks if check.of == "status"]
    counted = any(check.times is not None for check in wanted)
    if 429 in statuses and counted and (trial.last_url or not trial.plan.window_seconds):
        return Undecided("earlier requests may have used up some of the rate limit")

    def asked(status: int) -> bool:
        return (any if counted else all)(accepts(check, status, trial.limits) for check in wanted)

    bare = step.actor is None and not any(map(is_credential, sent.headers))
    if 401 in statuses and not asked(401) and bare and trial.run.target.actors:
        reason = "the app answered 401, and the criterion names no actor. Mark one actor `default: true`"
        return Undecided(reason, "credentials-unavailable")
    refused = [status for status in statuses & _REFUSALS if not asked(status) or min(statuses) >= 400]
    twin_will_tell = step.twin and set(refused) <= {400, 422}
    # An app looks at the sender, then the body, then the state. Ours may have been stopped early.
    is_early = set(refused) <= {400, 422} and asked(409)
    is_early |= refused == [403] and any(map(asked, (400, 409, 422)))
    is_untried = is_early and not _has_worked(step, trial)
    if step.assumed and refused and not twin_will_tell and (is_untried or any(map(asked, _SUCCESSES))):
        return Undecided(f"the app answered {min(refused)} to a request that was partly made up")
    return None


def _has_worked(step: Request, trial: Trial) -> bool:
    """An earlier request to its route shows that the app takes a body such as ours."""
    earlier = takewhile(lambda one: one is not step, trial.plan.steps)
    routes = ((one.method, pattern_of(one.path)) for one in earlier if isinstance(one, Request))
    return (step.method, pattern_of(step.path)) in routes
