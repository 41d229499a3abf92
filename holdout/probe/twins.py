"""The valid twin of a bad request shows that the app refused it for the right reason."""

import re

from holdout.plan.types import Request, Twin
from holdout.probe.evidence import kept, of_exchange
from holdout.probe.messages import message_for, twin_of
from holdout.probe.outcome import Finding
from holdout.probe.trial import Trial
from holdout.probe.undecided import Undecided

_NOTE = " (the valid twin)"
_SPENT = (404, 409, 410)


def _shape_of(step: Request) -> str:
    """The same for two requests that differ only in their made-up names."""
    sent = (step.method, step.path, step.query, step.json_body, step.form, step.text, step.actor)
    return re.sub(r"\$\{unique:[^}]*\}", "", str(sent))


def _gets_further(valid: Request, twin: Twin, bad_status: int, status: int) -> bool:
    """A request that the words spell out may fail for anyone. A 403 for one role alone is then its doing."""
    only_the_sender_differs = twin == Twin(actor=valid.actor)
    is_spelled_out = not valid.assumed and "${" not in f"{valid.path} {valid.query} {valid.json_body}"
    return bad_status == 403 and status in (400, 404, 422) and only_the_sender_differs and is_spelled_out


def send_twin(
    step: Request, twin: Twin, n: int, bad_status: int, bad_redirect: str | None, trial: Trial
) -> None:
    valid, root = twin_of(step, twin), trial.run.endpoint.root
    caller = trial.callers.caller(valid.actor)
    message = message_for(valid, caller, trial, n)
    try:
        response = trial.run.send(message)
    except Undecided:
        trial.evidence.append(of_exchange(root, message, None, (), trial.redact, _NOTE))
        raise
    caller.jar.keep(response)
    # The query is left out: a bounce to /login?next=... is the same bounce whatever follows.
    bounced = bad_redirect and bad_redirect.partition("?")[0] == (response.redirect or "").partition("?")[0]
    held = 200 <= response.status < 400 and not bounced
    # Two bad requests may share a twin. What the first sending made or removed then stops the second.
    is_spent = response.status in _SPENT and response.status != bad_status
    held = held or (is_spent and _shape_of(valid) in trial.twins_that_held)
    held = held or _gets_further(valid, twin, bad_status, response.status)
    trial.twins_that_held.add(_shape_of(valid))
    observed = kept(
        f"{response.status} to {response.redirect}" if bounced else str(response.status), trial.redact
    )
    found = Finding("", "the valid twin succeeds", observed, held)
    trial.evidence.append(of_exchange(root, message, response, (found,), trial.redact, _NOTE))
    if response.status == 401 or bounced:
        trial.callers.doubt(caller)
    if not held:
        raise Undecided(
            f"the valid twin of the bad request gave {observed}, so the refusal may have another cause"
        )
