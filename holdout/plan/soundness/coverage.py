"""Finds the words of a criterion that a plan leaves over."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from holdout.plan.english import roots
from holdout.plan.routes import is_path, method_of
from holdout.plan.soundness import vocabulary as words
from holdout.plan.soundness.bearing import Bearing, name_roots
from holdout.plan.soundness.checks import check_bearing
from holdout.plan.soundness.clauses import Clause, word_of
from holdout.plan.soundness.steps import step_bearing
from holdout.plan.tokens import METHODS, Token
from holdout.plan.types import Check, Plan, Request, Step

Span = tuple[int, int]
_MARKUP = re.compile(r"""[\s*`"'“”‘’]""")
_MOST_FORGIVEN = 3
_METHODS = roots(METHODS.replace("|", " "))
_NAMES_THE_WAY = roots("via with by through using at from")


@dataclass(frozen=True)
class Gap:
    """Words that no step or check answers for."""

    span: Span
    clause: Clause


@dataclass(frozen=True)
class _Claim:
    """A step or check whose quote reaches a clause."""

    number: int
    step: Step
    check: Check | None
    bearing: Bearing


@lru_cache(maxsize=8)
def _bare(text: str) -> tuple[str, list[int]]:
    kept = [at for at, letter in enumerate(text) if not _MARKUP.match(letter)]
    return "".join(text[at].lower()[0] for at in kept), kept


def places_of(quote: str, body: str) -> list[Span]:
    """Wherever the quote stands in the body, whatever its markup, spacing and letter case."""
    bare, positions = _bare(body)
    wanted = "".join(letter.lower()[0] for letter in _MARKUP.sub("", quote))
    places, at = [], bare.find(wanted) if wanted else -1
    while at >= 0:
        places.append((positions[at], positions[at + len(wanted) - 1] + 1))
        at = bare.find(wanted, at + len(wanted))
    return places


def gaps_in(plan: Plan, clauses: Sequence[Clause], body: str) -> list[Gap]:
    claims = _claims(plan, clauses, body)
    owned = _owned(clauses, claims)
    excused = [place for one in plan.explains if one.approved_by.strip() for place in places_of(one.quote, body)]
    nouns = _nouns(plan, clauses)
    gaps = []
    for clause in clauses:
        if clause in owned or clause.is_a_subject or _asks_nothing(clause):
            left = _left_over(clause, claims[clause], nouns)
        else:
            left = clause.tokens
        left = [token for token in left if not any(_overlap((token.start, token.end), place) for place in excused)]
        if left:
            gaps.append(Gap((left[0].start, left[-1].end), clause))
    for place in (place for quote in plan.unread for place in places_of(quote, body)[-1:]):
        if not any(start <= place[0] + 1 and place[1] - 1 <= end for start, end in excused):
            gaps += [Gap(place, clause) for clause in clauses if _overlap(_span_of(clause), place)]
    return gaps


def _span_of(clause: Clause) -> Span:
    return clause.tokens[0].start, clause.tokens[-1].end


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _parts(plan: Plan) -> Iterator[tuple[Step, Check | None, str]]:
    for step in plan.steps:
        yield step, None, step.quote
        seen: list[Check] = []
        for check in getattr(step, "checks", ()):
            # A guard of a step that sets up a Given speaks for that step's words.
            unquoted = check.model_copy(update={"quote": ""})
            if not check.quote or unquoted not in seen:
                seen += [unquoted] if check.quote else []
                yield step, check, check.quote or step.quote


def _claims(plan: Plan, clauses: Sequence[Clause], body: str) -> dict[Clause, list[_Claim]]:
    claims: dict[Clause, list[_Claim]] = {clause: [] for clause in clauses}
    for number, (step, check, quote) in enumerate(_parts(plan)):
        places = places_of(quote, body)
        for clause in clauses:
            if check and not check.quote and clause.part != "given":
                continue
            if any(_overlap(_span_of(clause), place) for place in places):
                bearing = check_bearing(check, step, clause, plan) if check else step_bearing(step, clause, plan)
                claims[clause].append(_Claim(number, step, check, bearing))
    return claims


def _owned(clauses: Sequence[Clause], claims: dict[Clause, list[_Claim]]) -> set[Clause]:
    """The clauses that can each be given a facet of their own: a bipartite matching."""
    holders: dict[tuple[int, str], Clause] = {}
    alternatives = {one for clause in clauses if clause.joint == "or" for one in (clause, clause.previous)}
    options = {clause: list(_facets(clause, claims[clause], clause in alternatives)) for clause in clauses}

    def place(clause: Clause, tried: set[tuple[int, str]]) -> bool:
        for facet in options[clause]:
            if facet not in tried:
                tried.add(facet)
                if facet not in holders or place(holders[facet], tried):
                    holders[facet] = clause
                    return True
        return False

    needy = [clause for clause in clauses if not (_asks_nothing(clause) or clause.is_a_subject)]
    return {clause for clause in needy if place(clause, set())}


def _facets(clause: Clause, claims: list[_Claim], is_an_alternative: bool) -> Iterator[tuple[int, str]]:
    for claim in claims:
        facets = claim.bearing.facets
        if claim.check is None and clause.part == "then":
            # An outcome needs a check. Only its timing can rest on a step.
            facets = facets & {"time", "wait", "control", "repeat"} if not clause.words & words.FINITE_VERBS else set()
            facets |= claim.bearing.facets & {"route"} if clause.names_a_request and clause.words - _METHODS <= words.GLUE else set()
        if is_an_alternative and claim.check is None:
            is_checked = any(check.quote for check in getattr(claim.step, "checks", ()))
            facets = {"alternative"} if is_checked and (facets or claim.bearing.covers) else set()
        yield from ((claim.number, facet) for facet in sorted(facets))


def _asks_nothing(clause: Clause) -> bool:
    """ "The stack is up" is what the env slot saw to, and "the API" is only a subject."""
    if clause.part == "then" or clause.names_a_request or any(token.kind not in ("word", "mark") for token in clause.tokens):
        return False
    about_the_app = clause.words & roots("api app application service server system backend stack")
    unknown = clause.words - words.GLUE - words.APP_IS_UP
    return clause.words <= words.GLUE or bool(about_the_app and clause.words & words.APP_IS_UP and len(unknown) <= 1 and not unknown & words.LOADED and word_of(clause.tokens[0]) in unknown | clause.words - unknown and not unknown - {word_of(clause.tokens[0])})


def _nouns(plan: Plan, clauses: Sequence[Clause]) -> set[str]:
    """What the plan's requests name. A clause may mention these without claiming anything."""
    requests = [step for step in plan.steps if isinstance(step, Request)]
    names = " ".join(f"{step.path} {step.actor or ''}" for step in requests)
    return name_roots(names) - words.LOADED


def _left_over(clause: Clause, claims: list[_Claim], nouns: set[str]) -> list[Token]:
    if _asks_nothing(clause):
        return []
    bearing = [claim for claim in claims if claim.bearing.facets or clause.is_a_subject or clause.names_a_request]
    covered = {token for claim in bearing for token in claim.bearing.covers}
    anchors = [at for at, token in enumerate(clause.tokens) if token in covered and word_of(token) not in words.GLUE]
    only_status = all(claim.check and claim.check.of == "status" for claim in bearing)
    left = [
        (at, token)
        for at, token in enumerate(clause.tokens)
        if token not in covered
        and (word_of(token) not in words.GLUE or method_of(token))
        and not (word_of(token) in nouns and not (only_status and anchors and at > anchors[-1] and "gone" not in str([one.bearing.facets for one in bearing])))
    ]
    if len(left) <= _MOST_FORGIVEN and all(_is_forgiven(clause, at, bearing, anchors) for at, _ in left):
        return []
    return [token for _, token in left]


def _is_forgiven(clause: Clause, at: int, claims: list[_Claim], anchors: list[int]) -> bool:
    """No table has every verb and role. Such a word may pass where it cannot be a further requirement."""
    token, rest = clause.tokens[at], clause.tokens[at + 1 :]
    if token.kind != "word" or not token.text.replace("-", "").isalpha() or token.number is not None or token.ordinal:
        return False
    if word_of(token) in words.LOADED or token.text.endswith("ly") or method_of(token):
        return False
    before_the_point = bool(anchors) and at < anchors[-1]
    if any(claim.bearing.specific for claim in claims) and (before_the_point or clause.part != "then"):
        return True
    if clause.part == "then" or clause.late:
        return False
    if any(word_of(one) in _NAMES_THE_WAY and (method_of(after) or is_path(after)) for one, after in pairwise(rest)):
        return True  # "A page renamed with PATCH /pages/{id}": the words only describe the request that is spelled out.
    steps = {id(claim.step) for claim in claims if claim.bearing.facets}
    if len({(getattr(claim.step, "method", ""), getattr(claim.step, "path", "")) for claim in claims}) > 1 and steps or any(claim.check for claim in claims):
        return True  # A state that takes several steps to reach, or that a guard confirms.
    is_a_verb = bool(rest) and (word_of(rest[0]) in roots("path route endpoint url") and clause.names_a_request or bool({"a", "an", "the"} & set(rest[0].after)) or is_path(rest[0]) or bool(method_of(rest[0])) or word_of(rest[0]) in roots("it them their its"))
    is_a_role = at == 0 and bool(token.after) and bool(rest) and rest[0].text.endswith("s")
    return is_a_verb or is_a_role
