"""Compiles a criterion's words into a plan, with no model."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

from holdout.plan.grammar import rules  # noqa: F401
from holdout.plan.grammar.finishing import finish
from holdout.plan.grammar.reading import Reading
from holdout.plan.grammar.reordering import other_orders
from holdout.plan.lead_ins import lead_ins
from holdout.plan.soundness import too_long, vet
from holdout.plan.tokens import Token, tokenize
from holdout.plan.types import Plan, Planned
from holdout.plan.world import World
from holdout.spec.criterion import Criterion

_MOST_ORDERS = 40


def plan_criterion(criterion: Criterion, world: World) -> Planned:
    if refusal := too_long(criterion.body):
        return refusal
    planned = _planned(criterion, world, past_lead_ins=False)
    if planned.status == "planned" or not lead_ins(tokenize(criterion.body)):
        return planned
    return min(planned, _planned(criterion, world, past_lead_ins=True), key=_shortfall)


def _shortfall(planned: Planned) -> tuple[bool, bool, int]:
    return planned.status != "planned", not planned.runs, sum(end - start for start, end in planned.unchecked)


def _planned(criterion: Criterion, world: World, *, past_lead_ins: bool) -> Planned:
    whole = ((0, len(criterion.body)),)
    read = partial(Reading, criterion, world, past_lead_ins=past_lead_ins)
    reading = _best_reading(read, tokenize(criterion.body))
    draft, steps = reading.draft, finish(reading.draft)
    unread = [criterion.body[start:end] for start, end in reading.unread]
    checks_something = any(check["quote"] for step in steps for check in step.get("checks", ()))
    if draft.faults or reading.lacks_a_condition or not checks_something:
        not_understood = "not understood: " + ", ".join(f'"{" ".join(words.split())}"' for words in unread)
        reason = (
            not_understood if unread else draft.faults[0] if draft.faults else "it states no result to check"
        )
        return Planned("unplanned", unchecked=tuple(reading.unread) or whole, reason=reason)
    plan = Plan.model_validate({"steps": steps, "unread": unread, "window_seconds": draft.window_seconds})
    return vet(criterion, plan, world, "grammar")


def _best_reading(read: Callable[[Sequence[Token]], Reading], tokens: Sequence[Token]) -> Reading:
    reading = read(tokens)
    for order in islice(other_orders(tokens), _MOST_ORDERS) if not reading.is_whole else ():
        if (other := read(order)).is_whole and other.is_plausible:
            return other
    return reading
