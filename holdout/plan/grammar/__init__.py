"""Compiles a criterion's words into a plan, with no model."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from holdout.plan.captions import captions_in
from holdout.plan.grammar import rules  # noqa: F401
from holdout.plan.grammar.cut_short import with_doubtful_checks_guarded
from holdout.plan.grammar.explanations import may_need_set_up, possible_explanations
from holdout.plan.grammar.finishing import finish
from holdout.plan.grammar.reading import Reading
from holdout.plan.grammar.reordering import other_orders, set_up_first
from holdout.plan.lead_ins import lead_ins
from holdout.plan.soundness import too_long, vet
from holdout.plan.soundness.captioned import captions_borne_out
from holdout.plan.soundness.claims import overlap
from holdout.plan.soundness.explanations import blanked
from holdout.plan.tokens import tokenize
from holdout.plan.types import Explanation, Plan, Planned, Request
from holdout.plan.world import World
from holdout.spec.criterion import Criterion

_MOST_ORDERS = 40
# Each try reads the whole criterion again.
_MOST_EXPLANATIONS, _MOST_TOKENS_TO_EXPLAIN = 6, 100


def plan_criterion(criterion: Criterion, world: World) -> Planned:
    if refusal := too_long(criterion.body):
        return refusal
    planned = _best_reading(criterion, world)
    if planned.status != "planned":
        planned = min([planned, *_captioned(criterion, world, planned)], key=_shortfall)
    if planned.status == "planned":
        return planned
    return _explained(criterion, world, planned) or with_doubtful_checks_guarded(planned, criterion.body)


def _best_reading(criterion: Criterion, world: World) -> Planned:
    plans = []
    for reading in _readings(criterion, world):
        plans.append(_planned(criterion, world, reading))
        if not any(_shortfall(plans[-1])):
            break
    return min(plans, key=_shortfall)


def _captioned(criterion: Criterion, world: World, as_written: Planned) -> Iterator[Planned]:
    """Plans for the words around a caption. Vetting says whether the request bears it out."""
    body = criterion.body
    for caption in captions_in(body) if len(tokenize(body)) <= _MOST_TOKENS_TO_EXPLAIN else ():
        if not any(overlap(caption.span, span) for span in as_written.unchecked):
            continue
        rest = _best_reading(replace(criterion, body=blanked(body, [caption.span])), world)
        if rest.plan and rest.runs and caption in captions_borne_out(body, rest.plan, world)[0]:
            yield (planned := vet(criterion, rest.plan, world, "grammar"))
            if planned.status == "planned":
                return


def _explained(criterion: Criterion, world: World, as_written: Planned) -> Planned | None:
    """A plan for all but some words, with the proposal that those only explain."""
    body = criterion.body
    if len(tokenize(body)) > _MOST_TOKENS_TO_EXPLAIN:
        return None
    for spans in islice(possible_explanations(body, as_written.unchecked, world), _MOST_EXPLANATIONS):
        rest = _best_reading(replace(criterion, body=blanked(body, spans)), world)
        quotes = [" ".join(body[start:end].split()) for start, end in spans]
        if not (plan := rest.plan) or rest.status != "planned":
            continue
        if any(may_need_set_up(quote, plan, world) for quote in quotes):
            continue
        explains = [Explanation(quote=quote) for quote in quotes]
        planned = vet(criterion, plan.model_copy(update={"explains": explains}), world, "grammar")
        # The proposal must not cost an `unmet`, nor allow one that the words as written do not.
        if planned.awaits_approval and planned.runs == as_written.runs:
            return planned
    return None


def _readings(criterion: Criterion, world: World) -> Iterator[Reading]:
    """The words as they stand, with and without their lead-ins, and only then in another order."""
    tokens = tokenize(criterion.body)
    yield from (one for order in set_up_first(tokens) if (one := Reading(criterion, world, order)).is_whole)
    yield (plain := Reading(criterion, world, tokens))
    unfinished = [] if plain.is_whole else [False]
    if lead_ins(tokens):
        yield (told := Reading(criterion, world, tokens, past_lead_ins=True))
        unfinished = [] if told.is_whole else [*unfinished, True]
    for past_lead_ins in unfinished:
        orders = islice(other_orders(tokens), _MOST_ORDERS)
        others = (Reading(criterion, world, order, past_lead_ins=past_lead_ins) for order in orders)
        yield from islice((one for one in others if one.is_whole and one.is_plausible), 1)


def _shortfall(planned: Planned) -> tuple[bool, bool, int, int]:
    """A lead-in that is taken for a request of its own gives one that is made up."""
    steps = planned.plan.steps if planned.plan else []
    made_up = sum(isinstance(step, Request) and step.assumed and bool(step.quote) for step in steps)
    left_over = sum(end - start for start, end in planned.unchecked)
    return planned.status != "planned", not planned.runs, left_over, made_up


def _planned(criterion: Criterion, world: World, reading: Reading) -> Planned:
    whole = ((0, len(criterion.body)),)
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
