"""Which steps and checks quote each clause, and how they bear on it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, starmap

from holdout.plan.english import folded, roots
from holdout.plan.routes import is_path
from holdout.plan.soundness.bearing import Bearing
from holdout.plan.soundness.checks import check_bearing
from holdout.plan.soundness.clauses import Clause
from holdout.plan.soundness.facts import Facts
from holdout.plan.soundness.spelling import sent_by, spells_route
from holdout.plan.soundness.steps import step_bearing
from holdout.plan.types import Check, Request, Step

Span = tuple[int, int]
_WORD = re.compile(r"[^\s*`\"'“”‘’]+")


@dataclass(slots=True)
class Claim:
    number: int
    """The same in each clause that this step or check quotes."""
    step: Step
    check: Check | None
    bearing: Bearing
    dedicated: bool
    """It quotes only this clause and its subject, and is no copy of another step or check."""
    alone: bool
    """It does not even quote the subject."""


@lru_cache(maxsize=64)
def _without_markup(text: str) -> tuple[str, list[int]]:
    spans = (word.span() for word in _WORD.finditer(text))
    return _letters_of(text), [*chain.from_iterable(starmap(range, spans))]


@lru_cache(maxsize=1024)
def _letters_of(text: str) -> str:
    return folded("".join(_WORD.findall(text)))


@lru_cache(maxsize=64)
def places_of(quote: str, body: str) -> Sequence[Span]:
    """Wherever the quote stands in the body, whatever its markup, spacing and letter case."""
    (text, positions), wanted = _without_markup(body), _letters_of(quote)
    places, at = [], text.find(wanted) if wanted else -1
    while at >= 0:
        places.append((positions[at], positions[at + len(wanted) - 1] + 1))
        at = text.find(wanted, at + len(wanted))
    return places


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def claims_on(clauses: Sequence[Clause], facts: Facts, body: str) -> dict[Clause, list[Claim]]:
    claims: dict[Clause, list[Claim]] = {clause: [] for clause in clauses}
    copies = {id(step) for step in facts.plan.steps if _is_a_copy(step, facts)}
    spans = {clause: clause.span for clause in clauses}
    for number, (step, check) in enumerate(_parts(facts)):
        # A guard on a set-up step confirms the Given that the step quotes.
        is_a_guard = check is not None and not check.quote
        places = places_of(check.quote if check and check.quote else step.quote, body)
        if not places:
            continue
        quoted = [*{clause: None for clause, span in spans.items() for one in places if overlap(span, one)}]
        leads = [clause for clause in quoted if clause.is_a_subject]
        dedicated = len([one for one in quoted if one not in leads]) <= len(places) and id(step) not in copies
        for clause in quoted:
            if (not is_a_guard or _is_set_up(step, clause)) and not (
                check and _is_of_another_request(step, clause)
            ):
                bearing = (
                    check_bearing(check, step, clause, facts) if check else step_bearing(step, clause, facts)
                )
                claims[clause].append(
                    Claim(number, step, check, bearing, dedicated, dedicated and len(quoted) <= len(places))
                )
    return claims


def _is_set_up(step: Step, clause: Clause) -> bool:
    """A When may hold a precondition too: "when a registration is turned down", "before it is sent"."""
    proves_nothing = not any(check.quote for check in getattr(step, "checks", ()))
    return clause.part == "given" or (clause.part == "when" and proves_nothing and not clause.names_a_request)


def _is_of_another_request(step: Step, clause: Clause) -> bool:
    """In "GET /a returns 200 and GET /b returns 404", each status is about the request just before it."""
    lead = clause.previous
    if not isinstance(step, Request) or not step.quote or clause.joint != "must" or not lead:
        return False
    stands_alone = lead.previous is None or lead.previous.part == "then"
    paths = [token for token in lead.tokens if is_path(token)]
    if not stands_alone or not paths or lead.words & roots("all any every each"):
        return False
    return not any(spells_route(token, step.path, step.query) for token in (*paths, *clause.tokens))


def _is_a_copy(step: Step, facts: Facts) -> bool:
    """Whether another step, quoting other words, does the same and checks the same."""
    path = getattr(step, "path", None)
    alike = (one for one in facts.plan.steps if one is not step and getattr(one, "path", None) == path)
    checks = len(getattr(step, "checks", ()))
    alike = (one for one in alike if len(getattr(one, "checks", ())) == checks)
    others = (one for one in alike if sent_by(one) == sent_by(step))
    return any(
        _without_quotes(one) == _without_quotes(step) and _quotes(one) != _quotes(step) for one in others
    )


def _quotes(step: Step) -> list[str]:
    return [step.quote, *(check.quote for check in getattr(step, "checks", ()))]


def _without_quotes(step: Step) -> dict[str, object]:
    return step.model_dump(exclude={"quote": True, "checks": {"__all__": {"quote"}}})


def _parts(facts: Facts) -> Iterator[tuple[Step, Check | None]]:
    """The same check made twice on one response counts once, whatever its quotes."""
    for step in facts.plan.steps:
        yield step, None
        seen = []
        for check in getattr(step, "checks", ()):
            comparison = {**vars(check), "quote": bool(check.quote)}
            if comparison not in seen:
                seen.append(comparison)
                yield step, check
