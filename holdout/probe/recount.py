"""A list that a refusal left as long as it was shows that nothing was stored only if it can grow."""

from holdout.plan.placeholders import placeholders_in
from holdout.plan.types import Plan, Request
from holdout.probe.evidence import of_exchange
from holdout.probe.listing import Listing
from holdout.probe.messages import message_for
from holdout.probe.outcome import Finding
from holdout.probe.response import Lacking
from holdout.probe.trial import Trial
from holdout.probe.undecided import Undecided


def is_a_count_past_a_refusal(step: Request, plan: Plan) -> bool:
    """Of a refusal whose valid twin will add to this very list."""
    counts = (one for one in step.checks if one.quote and one.of == "list" and one.at in ("", "$"))
    as_before = (one for one in counts if one.length and one.op == "equals" and one.plus is None)
    if step.method != "GET" or step.query or not any(any(placeholders_in(one.value)) for one in as_before):
        return False
    earlier = (one for one in plan.steps[: plan.steps.index(step)] if isinstance(one, Request))
    posts = (one for one in earlier if one.method == "POST" and one.path == step.path)
    return any(one.twin and not one.twin.path for one in posts)


def count_again(step: Request, before: int, trial: Trial) -> None:
    """After the twin. A full page, or a list that leaves new things out, is no longer than it was."""
    message = message_for(step, trial.callers.caller(step.actor), trial, 1)
    response = trial.run.send(message)
    try:
        now = Listing(step, message, response, trial).count()
    except Lacking:
        now = 0
    found = Finding("", f"the list is longer than {before}", f"length {now}", now > before)
    root, note = trial.run.endpoint.root, " (after the valid twin)"
    trial.evidence.append(of_exchange(root, message, response, (found,), trial.redact, note))
    if not found.held:
        raise Undecided("the list does not grow with a valid request either, so it may hide what was stored")
