"""Finds the words of a criterion that a plan leaves over."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from holdout.plan.routes import is_path, method_of
from holdout.plan.soundness import vocabulary as words
from holdout.plan.soundness.asides import aside_in
from holdout.plan.soundness.claims import Claim, Span, claims_on, overlap, places_of
from holdout.plan.soundness.clauses import Clause, word_of, words_of
from holdout.plan.soundness.deeds import words_that_only_tell
from holdout.plan.soundness.explanations import explained
from holdout.plan.soundness.facts import Facts
from holdout.plan.soundness.forgiveness import are_forgiven
from holdout.plan.soundness.scenes import asks_nothing, wish_in
from holdout.plan.statuses import all_in_class, statuses_asked
from holdout.plan.tokens import Token
from holdout.plan.types import Request

Facet = tuple[int, str]


@dataclass(frozen=True)
class Gap:
    """Words that no step or check answers for."""

    span: Span
    clause: Clause
    claims: Sequence[Claim] = field(default=(), compare=False)
    strays: Sequence[Token] = field(default=(), compare=False)
    """The unused words, if the clause has a step or check of its own."""


def gaps_in(facts: Facts, clauses: Sequence[Clause], body: str) -> list[Gap]:
    gaps = _gaps_beyond((), facts, clauses, body)
    told = words_that_only_tell(facts, body) if gaps else ()
    return _gaps_beyond(told, facts, clauses, body) if told else gaps


def _gaps_beyond(told: Collection[Token], facts: Facts, clauses: Sequence[Clause], body: str) -> list[Gap]:
    wish = wish_in(clauses, facts)
    asking = [clause for clause in clauses if not (asks_nothing(clause, facts.world) or clause in wish)]
    asking = [clause for clause in asking if not all(token in told for token in clause.tokens)]
    claims = claims_on(asking, facts, body)
    owned = _owned([clause for clause in asking if not clause.is_a_subject], claims)
    excused = explained(facts.plan, body, approved=True)
    gaps = []
    for clause in asking:
        borne = clause in owned or clause.is_a_subject
        left = _left_over(clause, claims[clause], facts, told) if borne else clause.tokens
        left = [token for token in left if not any(overlap((token.start, token.end), one) for one in excused)]
        if left:
            gaps.append(Gap((left[0].start, left[-1].end), clause, claims[clause], left if borne else ()))
    unread = (place for quote in facts.plan.unread for place in places_of(quote, body)[-1:])
    for place in (*unread, *explained(facts.plan, body, approved=False)):
        if not any(start <= place[0] and place[1] <= end for start, end in excused):
            gaps += [Gap(place, clause) for clause in clauses if overlap(clause.span, place)]
    return gaps


def _owned(clauses: Sequence[Clause], claims: dict[Clause, list[Claim]]) -> set[Clause]:
    """The clauses that can each be given a facet of their own: a bipartite matching."""
    holders: dict[Facet, Clause] = {}
    alternatives = {one for clause in clauses if clause.joint == "or" for one in (clause, clause.previous)}
    options = {clause: list(_facets(clause, claims[clause], clause in alternatives)) for clause in clauses}

    def place(clause: Clause, tried: set[Facet]) -> bool:
        for facet in options[clause]:
            if facet not in tried:
                tried.add(facet)
                if facet not in holders or place(holders[facet], tried):
                    holders[facet] = clause
                    return True
        return False

    return {clause for clause in clauses if place(clause, set())}


def _facets(clause: Clause, claims: list[Claim], is_an_alternative: bool) -> Iterator[Facet]:
    for claim in claims:
        facets = claim.bearing.facets
        if claim.check is None and is_an_alternative:
            is_checked = any(check.quote for check in getattr(claim.step, "checks", ()))
            facets = {"alternative"} if is_checked and claim.bearing.covered else set()
        elif claim.check is None and clause.part == "then":
            facets = facets & _facets_in_an_outcome(clause, claim)
        yield from ((claim.number, facet) for facet in sorted(facets))


def _facets_in_an_outcome(clause: Clause, claim: Claim) -> set[str]:
    """An outcome needs a check. A step can bear only "answers GET /kilns", a timing, or "without a token"."""
    if "without" in (clause.joint, clause.tokens[0].text) and "sender" in claim.bearing.facets:
        return {"sender"}
    if clause.joint in ("with", "without") and isinstance(claim.step, Request):
        if clause.text.startswith("even without"):
            return claim.bearing.facets - {"route", "thing"}
        if clause.previous and ("abl" in clause.previous.words or is_path(clause.previous.tokens[-1])):
            return claim.bearing.facets - {"route", "thing"}  # It goes on from the request.
        is_spoiled = (
            claim.step.twin or claim.step.text is not None or all_in_class(statuses_asked(claim.step), "4")
        )
        return (
            claim.bearing.facets - {"route", "thing"}
            if is_spoiled and clause.previous and clause.previous.tokens[-1].number
            else {"sender", "time"}
        )
    if _is_one_more_case(clause, claim):
        return {facet for facet in claim.bearing.facets if facet.startswith(("literal", "sender"))}
    if clause.names_a_request and words_of(one for one in clause.tokens if not method_of(one)) <= words.GLUE:
        return {"route"}
    return set() if clause.words & words.FINITE_VERBS else {"time", "wait", "control", "repeat"}


def _is_one_more_case(clause: Clause, claim: Claim) -> bool:
    """The last part of "answers 422 to both {...} and {...}" is a request that must get that status."""
    lead = clause.previous
    if clause.joint != "and" or not lead or not isinstance(claim.step, Request):
        return False
    said = [one.text for one, then in pairwise(lead.tokens) if one.number and then.key in ("to", "for")]
    is_asked = any(
        check.quote and check.of == "status" and [str(check.value)] == said for check in claim.step.checks
    )
    return is_asked and claim.bearing.covers_it_all()


def _left_over(clause: Clause, claims: list[Claim], facts: Facts, told: Collection[Token]) -> list[Token]:
    claims = [one for one in claims if one.bearing.facets or clause.is_a_subject or clause.names_a_request]
    covered = {token for claim in claims for token in claim.bearing.covered}.union(told)
    content = [
        (at, token)
        for at, token in enumerate(clause.tokens)
        if (word_of(token) not in words.GLUE and token.text != "respectively") or method_of(token)
    ]
    aside = aside_in(clause, covered, facts, is_alone=any(claim.alone for claim in claims))
    if any(token not in told for token in aside[:-1]):
        return aside
    if all(token in covered for _, token in content):
        return []
    # A clause may mention what the plan's requests name without claiming anything.
    nouns = (facts.things | facts.verbs) - words.LOADED
    last_anchor = max((at for at, token in content if token in covered), default=-1)
    # In "returns 200 listing the kilns" a check of the status says nothing of kilns.
    status_only = all(
        claim.check and claim.check.of == "status" and "read back" not in claim.bearing.facets
        for claim in claims
    )
    strays = [
        at
        for at, token in content
        if token not in covered and (word_of(token) not in nouns or (status_only and at > last_anchor >= 0))
    ]
    if not strays or are_forgiven(strays, clause, claims, last_anchor):
        return []
    return [clause.tokens[at] for at in strays]
