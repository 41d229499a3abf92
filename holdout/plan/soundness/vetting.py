"""Holds one plan against one text: its flaws, the words that it leaves over, and its guards."""

import re
from collections.abc import Iterable, Sequence

from holdout.plan.english import name_parts, roots, singular
from holdout.plan.guards import with_guards
from holdout.plan.soundness.additions import additions_in
from holdout.plan.soundness.claims import Span, overlap
from holdout.plan.soundness.clauses import Clause, clauses_of, words_of
from holdout.plan.soundness.coverage import Gap, gaps_in
from holdout.plan.soundness.facts import Facts
from holdout.plan.soundness.flaws import flaws_in
from holdout.plan.soundness.read_backs import with_tested_reads, without_needless_claims
from holdout.plan.soundness.spans import joined, without
from holdout.plan.soundness.vocabulary import CONDITIONS, CREDENTIALS
from holdout.plan.statuses import statuses_asked
from holdout.plan.titles import title_end
from holdout.plan.types import Plan, Planned, Request
from holdout.plan.world import World

_PICKS_A_SENDER = re.compile(r"\b(who|whom|other than|else|own\w*)\b")
_A_BODY_OR_A_HEADER = re.compile(r'\{\s*"|[A-Z][\w-]+: ')


def vetted(body: str, plan: Plan, world: World, planner: str) -> Planned:
    whole = ((0, len(body)),)
    clauses = clauses_of(body)
    facts = Facts(plan, world)
    if flaw := next(flaws_in(facts, clauses, body), None):
        return Planned("unplanned", planner=planner, unchecked=whole, reason=f"the plan was rejected: {flaw}")

    def left_over_by(facts: Facts) -> list[Gap]:
        # The grammar stretches no quote: it quotes a word only where one of its rules has read it.
        return (gaps_in if planner == "grammar" else gaps_left)(facts, clauses, body)

    gaps = left_over_by(facts)

    def proves_as_much(other: Plan) -> bool:
        return left_over_by(Facts(other, world)) == gaps

    guarded, doubts = with_guards(without_needless_claims(plan, body, proves_as_much), body, world)
    # A guard may confirm a state that the words name. A plan file keeps the guards, and must agree.
    gaps = left_over_by(Facts(guarded, world)) if gaps and guarded != plan else gaps
    unchecked = joined(gap.span for gap in gaps)
    outcome = next((one.span[0] for one in clauses if one.joint == "then" and one.part == "then"), 0)
    runs = not any(_changes_the_request(gap) or gap.span[0] < outcome for gap in gaps)
    runs &= not any(_may_say_who_sends(body, span, plan, world) for span in unchecked)
    if actor := _idle_actor_in_its_title(body, plan, world):
        runs, doubts = False, [*doubts, f"its title names {actor}, who sends nothing. Say so in its steps"]
    return Planned(
        "partial" if gaps or doubts else "planned",
        with_tested_reads(guarded, body, world),
        runs=runs,
        planner=planner,
        checked=without([clause.span for clause in clauses], unchecked),
        unchecked=unchecked,
        reason="; ".join([left_over(body, unchecked, runs=runs)] * bool(gaps) + doubts),
    )


def gaps_left(facts: Facts, clauses: Sequence[Clause], body: str) -> list[Gap]:
    """Those of a plan whose quotes may be stretched."""
    gaps = gaps_in(facts, clauses, body)
    return [*gaps, *additions_in(facts, clauses, body, gaps)]


def left_over(body: str, spans: Iterable[Span], *, runs: bool) -> str:
    quoted = ", ".join(f'"{" ".join(body[start:end].split())}"' for start, end in spans)
    return f"nothing checks {quoted}" if runs else f"not understood, so nothing can be shown: {quoted}"


def _changes_the_request(gap: Gap) -> bool:
    """Words left over in a precondition, a request or an exception may be why the app answers otherwise."""
    left = words_of(token for token in gap.clause.tokens if gap.span[0] <= token.start < gap.span[1])
    says_who_sends = left & roots("without as") and left & CREDENTIALS
    is_to_be_sent = bool(gap.clause.words & roots("with using take")) and any(
        _A_BODY_OR_A_HEADER.match(token.text)
        for token in gap.clause.tokens
        if overlap((token.start, token.end), gap.span)
    )
    is_a_condition = (
        gap.clause.part != "then" or is_to_be_sent or left & CONDITIONS - {"only"} or says_who_sends
    )
    return bool(is_a_condition) or _follows_or(gap) or _narrows_a_denial(gap.clause)


def _may_say_who_sends(body: str, span: Span, plan: Plan, world: World) -> bool:
    """Words left over do if they pick who gets a 403, or name an actor who sends nothing before a check."""
    left, rest = body[slice(*span)], body[span[1] :]
    requests = [step for step in plan.steps if isinstance(step, Request)]
    if _PICKS_A_SENDER.search(left) and any("403" in statuses_asked(step) for step in requests):
        return True
    idle = {*world.actors[1:]} - {step.actor for step in requests}
    is_named = any(singular(word) in idle for word in re.findall(r"[\w-]+", left))
    return is_named and any(one.quote and one.quote in rest for step in requests for one in step.checks)


def _idle_actor_in_its_title(body: str, plan: Plan, world: World) -> str | None:
    """The title is not read, but "**Auditor:** GET ..." says who sends."""
    said = set(map(singular, name_parts(body[: title_end(body)])))
    senders = {getattr(step, "actor", None) for step in plan.steps}
    idle = (one for one in world.actors[1:] if one not in senders and not world.collection(one))
    return next((one for one in idle if said and said >= set(name_parts(one))), None)


def _narrows_a_denial(clause: Clause) -> bool:
    """ "Not 200 with an empty body" allows a 200."""
    before = clause.previous.words if clause.previous and clause.previous.part == "then" else frozenset()
    is_denied = "not" in before and not before & roots("found allowed modified acceptable")
    goes_on = clause.joint in ("with", "without") or (clause.joint == "and" and before & roots("whose where"))
    return bool(is_denied and goes_on)


def _follows_or(gap: Gap) -> bool:
    """ "Returns 404 or an empty list": the part that was understood need not hold."""
    before = [token for token in gap.clause.tokens if token.end <= gap.span[0]]
    return "or" in words_of(before) or "either" in gap.clause.words
