"""No plan is trusted, whoever made it. `vet` says what a plan may show."""

from collections.abc import Iterable
from dataclasses import replace

from holdout.plan.english import roots
from holdout.plan.guards import with_guards
from holdout.plan.soundness.additions import additions_in
from holdout.plan.soundness.claims import Span
from holdout.plan.soundness.clauses import Clause, clauses_of, words_of
from holdout.plan.soundness.coverage import Gap, gaps_in
from holdout.plan.soundness.explanations import HOW_TO_APPROVE, blanked, explained
from holdout.plan.soundness.facts import Facts
from holdout.plan.soundness.flaws import flaws_in
from holdout.plan.soundness.mends import mends_for
from holdout.plan.soundness.read_backs import with_tested_reads, without_needless_claims
from holdout.plan.soundness.rules import RULES
from holdout.plan.soundness.scenes import asks_nothing
from holdout.plan.soundness.vocabulary import CONDITIONS, CREDENTIALS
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
    as_written = _vetted(body, plan, world, planner)
    if as_written.status == "planned" or not plan.explains:
        return as_written
    # Words that only explain can change how the others are split, so the plan is also vetted without them.
    waiting = _joined(explained(plan, body, approved=False))
    rest = blanked(body, [*waiting, *explained(plan, body, approved=True)])
    best = _vetted(rest, plan, world, planner)
    if best.status != "planned" and waiting:
        best = _vetted(body, _as_if_approved(plan), world, planner)
    if best.status != "planned":
        return as_written
    if not waiting:
        return best
    return replace(
        best,
        status="partial",
        runs=as_written.runs,
        checked=_without(list(best.checked), waiting),
        unchecked=waiting,
        reason=f"{_left_over(body, waiting, runs=as_written.runs)}. {HOW_TO_APPROVE}",
        awaits_approval=True,
    )


def _as_if_approved(plan: Plan) -> Plan:
    explains = [one.model_copy(update={"approved_by": "anyone"}) for one in plan.explains]
    return plan.model_copy(update={"explains": explains})


def _left_over(body: str, spans: Iterable[Span], *, runs: bool) -> str:
    quoted = ", ".join(f'"{" ".join(body[start:end].split())}"' for start, end in spans)
    return f"nothing checks {quoted}" if runs else f"not understood, so nothing can be shown: {quoted}"


def _vetted(body: str, plan: Plan, world: World, planner: str) -> Planned:
    whole = ((0, len(body)),)
    clauses = clauses_of(body)
    facts = Facts(plan, world)
    if flaw := next(flaws_in(facts, clauses, body), None):
        return Planned("unplanned", planner=planner, unchecked=whole, reason=f"the plan was rejected: {flaw}")

    def left_over_by(facts: Facts) -> list[Gap]:
        gaps = gaps_in(facts, clauses, body)
        # The grammar stretches no quote: it quotes a word only where one of its rules has read it.
        return gaps if planner == "grammar" else [*gaps, *additions_in(facts, clauses, body, gaps)]

    gaps = left_over_by(facts)

    def proves_as_much(other: Plan) -> bool:
        return left_over_by(Facts(other, world)) == gaps

    guarded, doubts = with_guards(without_needless_claims(plan, body, proves_as_much), body, world)
    unchecked = _joined(gap.span for gap in gaps)
    outcome = next((one.span[0] for one in clauses if one.joint == "then" and one.part == "then"), 0)
    runs = not any(_changes_the_request(gap) or gap.span[0] < outcome for gap in gaps)
    return Planned(
        "partial" if gaps or doubts else "planned",
        with_tested_reads(guarded, body, world),
        runs=runs,
        planner=planner,
        checked=_without([clause.span for clause in clauses], unchecked),
        unchecked=unchecked,
        reason="; ".join([_left_over(body, unchecked, runs=runs)] * bool(gaps) + doubts),
    )


def _changes_the_request(gap: Gap) -> bool:
    """Words left over in a precondition, a request or an exception may be why the app answers otherwise."""
    left = words_of(token for token in gap.clause.tokens if gap.span[0] <= token.start < gap.span[1])
    says_who_sends = left & roots("without as") and left & CREDENTIALS
    return (
        gap.clause.part != "then" or bool(left & CONDITIONS - {"only"} or says_who_sends) or _follows_or(gap)
    )


def _follows_or(gap: Gap) -> bool:
    """ "Returns 404 or an empty list": the part that was understood need not hold."""
    before = [token for token in gap.clause.tokens if token.end <= gap.span[0]]
    return "or" in words_of(before) or "either" in gap.clause.words


def _joined(spans: Iterable[Span]) -> tuple[Span, ...]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1] + 1:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return tuple(joined)


def _without(spans: list[Span], holes: tuple[Span, ...]) -> tuple[Span, ...]:
    for hole_start, hole_end in holes:
        halves = [
            half
            for start, end in spans
            for half in ((start, min(end, hole_start)), (max(start, hole_end), end))
        ]
        spans = [(start, end) for start, end in halves if start < end]
    return tuple(spans)
