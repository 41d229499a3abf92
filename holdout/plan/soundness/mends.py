"""Tells a planner all that is wrong with its plan at once, and how to mend it."""

from collections.abc import Iterator

from holdout.plan.guards import with_guards
from holdout.plan.soundness.claims import overlap, places_of
from holdout.plan.soundness.clauses import clauses_of
from holdout.plan.soundness.coverage import Gap
from holdout.plan.soundness.facts import Facts
from holdout.plan.soundness.flaws import flaws_in
from holdout.plan.soundness.pieces import pieces_of
from holdout.plan.soundness.vetting import gaps_left
from holdout.plan.types import Plan
from holdout.plan.world import World

_MOST_MENDS = 12
_FOR_FLAWS = {
    "is not stated": (
        "Expect a value that the words give. If they only imply it, remove the quote to make the check a"
        " guard, and list them under `explains`"
    ),
    "is not in the criterion": "Copy the clause's `text` exactly",
    "no valid twin": "Give that request a `twin`",
}


def mends_for(plan: Plan, body: str, world: World) -> list[str]:
    """Empty if all that the plan leaves over is what it lists under `unread` or `explains`."""
    facts, clauses = Facts(plan, world), clauses_of(body)
    guarded, doubts = with_guards(plan, body, world)
    faults = [*flaws_in(facts, clauses, body), *doubts]
    owned_up = [*plan.unread, *(one.quote for one in plan.explains)]
    places = [place for quote in owned_up for place in places_of(quote, body)]
    # A guard may confirm a state that the words name.
    found = gaps_left(facts, clauses, body) and gaps_left(Facts(guarded, world), clauses, body)
    gaps = (gap for gap in found if not any(overlap(gap.span, one) for one in places))
    mends = [
        *map(_with_its_mend, faults),
        *(f'"{gap.clause.text}": {" ".join(_why(gap, plan, body))}' for gap in gaps),
    ]
    return [*dict.fromkeys(mends)][:_MOST_MENDS]


def _with_its_mend(fault: str) -> str:
    return ". ".join([fault, *(mend for sign, mend in _FOR_FLAWS.items() if sign in fault)]) + "."


def _why(gap: Gap, plan: Plan, body: str) -> Iterator[str]:
    is_an_outcome = gap.clause.part == "then"
    kind = "check" if is_an_outcome else "step"
    claims = [one for one in gap.claims if one.check or not is_an_outcome]
    if not claims and _is_quoted(gap, plan, body):
        yield "the check that quotes it repeats another, or is of another request. Give it one of its own."
    elif not claims:
        yield f"no {kind} quotes it."
        if is_an_outcome:
            yield "An outcome needs a check, on the response to the request that it is about."
    elif not any(one.bearing.facets for one in claims) and not gap.clause.is_a_subject:
        yield f"the {kind} that quotes it uses nothing that it names."
        yield (
            "Check the field, value or status in its words, with the operator and sense that they give."
            if is_an_outcome
            else "Quote it on a request whose route, field, value, actor or guard is in its words."
        )
    elif not gap.strays:
        yield f"what bears on it is already counted for another clause. Give it a {kind} of its own."
    else:
        unused = ", ".join(f'"{words}"' for words in dict.fromkeys(_as_written(gap, body)))
        yield f"nothing that quotes it uses {unused}."
        if not any(one.dedicated for one in claims):
            yield f"Give it a {kind} that quotes this clause and no other."
        elif len(pieces_of(gap.clause.tokens)) > 1:
            yield f"Give each side of its colon, bracket or condition a {kind} that quotes that side alone."
        elif is_an_outcome:
            yield "Add a check of what those words say, with the same quote."
        else:
            yield "Send what those words say, or confirm it with a guard on a step that has the same quote."
    if gap.claims:
        yield "If the plan does this already, keep it and list those words under `explains`."
    else:
        yield "If it only explains, list it under `explains`."
    yield "If the plan cannot do it, list it under `unread`."


def _is_quoted(gap: Gap, plan: Plan, body: str) -> bool:
    quotes = (check.quote for step in plan.steps for check in getattr(step, "checks", ()))
    return any(overlap(place, gap.span) for quote in quotes for place in places_of(quote, body))


def _as_written(gap: Gap, body: str) -> Iterator[str]:
    """A token may stand for other words, as "before" does for "prior to"."""
    for token in gap.strays:
        yield token.text if token.text in body else body[token.start : token.end]
