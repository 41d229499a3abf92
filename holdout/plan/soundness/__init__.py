"""No plan is trusted, whoever made it. `vet` says what a plan may show."""

from dataclasses import replace

from holdout.plan.soundness.captioned import captions_borne_out
from holdout.plan.soundness.claims import places_of
from holdout.plan.soundness.clauses import Clause, clauses_of
from holdout.plan.soundness.explanations import HOW_TO_APPROVE, as_if_approved, blanked, explained
from holdout.plan.soundness.mends import mends_for
from holdout.plan.soundness.rules import RULES
from holdout.plan.soundness.scenes import asks_nothing
from holdout.plan.soundness.spans import joined, without
from holdout.plan.soundness.vetting import left_over, vetted
from holdout.plan.tokens import tokenize
from holdout.plan.types import Plan, Planned
from holdout.plan.world import World
from holdout.spec.criterion import Criterion

__all__ = ["RULES", "Clause", "asks_nothing", "clauses_of", "mends_for", "too_long", "vet"]

# Far above any real criterion; it keeps the time spent on a spec linear in its size.
MAX_TOKENS = 400


def too_long(body: str) -> Planned | None:
    if len(tokenize(body)) <= MAX_TOKENS:
        return None
    reason = f"it is over {MAX_TOKENS} words long. Split it"
    return Planned("unplanned", unchecked=((0, len(body)),), reason=reason)


def vet(criterion: Criterion, plan: Plan, world: World, planner: str) -> Planned:
    body = criterion.body
    if refusal := too_long(body):
        return refusal
    as_written = _with_explanations(body, plan, world, planner)
    captions, plan = captions_borne_out(body, plan, world) if as_written.status != "planned" else ([], plan)
    if not (spans := [caption.span for caption in captions]):
        return as_written
    rest = blanked(body, spans)
    explains = [one for one in plan.explains if places_of(one.quote, rest)]
    captioned = _with_explanations(rest, plan.model_copy(update={"explains": explains}), world, planner)
    if captioned.status == "unplanned":
        return as_written
    return replace(captioned, checked=joined([*captioned.checked, *spans]))


def _with_explanations(body: str, plan: Plan, world: World, planner: str) -> Planned:
    as_written = vetted(body, plan, world, planner)
    if as_written.status == "planned" or not plan.explains:
        return as_written
    waiting = joined(explained(plan, body, approved=False))
    # Words that only explain can change how the others are split, so the plan is tried without them too.
    whole = vetted(blanked(body, [*waiting, *explained(plan, body, approved=True)]), plan, world, planner)
    if whole.status != "planned" and waiting:
        whole = vetted(body, as_if_approved(plan), world, planner)
    if whole.status != "planned":
        return as_written
    if not waiting:
        return whole
    return replace(
        whole,
        status="partial",
        plan=whole.plan and whole.plan.model_copy(update={"explains": plan.explains}),
        runs=as_written.runs,
        checked=without(list(whole.checked), waiting),
        unchecked=waiting,
        reason=f"{left_over(body, waiting, runs=as_written.runs)}. {HOW_TO_APPROVE}",
        awaits_approval=True,
    )
