"""Compiles a criterion's words into a plan, with no model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from holdout.plan.english import stems
from holdout.plan.grammar import rules  # noqa: F401
from holdout.plan.grammar.finishing import finish
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.reading import Reading
from holdout.plan.routes import is_path, method_of
from holdout.plan.soundness import too_long, vet
from holdout.plan.tokens import MODALS, Token, tokenize
from holdout.plan.types import Plan, Planned
from holdout.plan.world import World
from holdout.spec.criterion import Criterion

_BEFORE_A_REQUEST = stems("of to from by in for on at when whenever if")
_AFTER_A_REQUEST = stems("; . , ( then is has match contain include equal return respond response")


def plan_criterion(criterion: Criterion, world: World) -> Planned:
    tokens = tokenize(criterion.body)
    whole = ((0, len(criterion.body)),)
    if refusal := too_long(criterion.body):
        return refusal
    reading = _best_reading(criterion, world, tokens)
    draft, steps = reading.draft, finish(reading.draft)
    unread = [criterion.body[start:end] for start, end in reading.unread]
    if draft.faults or not any(check["quote"] for step in steps for check in step.get("checks", ())):
        not_understood = "not understood: " + ", ".join(f'"{" ".join(words.split())}"' for words in unread)
        reason = (
            not_understood if unread else draft.faults[0] if draft.faults else "it states no result to check"
        )
        return Planned("unplanned", unchecked=tuple(reading.unread) or whole, reason=reason)
    plan = Plan.model_validate({"steps": steps, "unread": unread, "window_seconds": draft.window_seconds})
    return vet(criterion, plan, world, "grammar")


def _best_reading(criterion: Criterion, world: World, tokens: Sequence[Token]) -> Reading:
    reading = Reading(criterion, world, tokens)
    for order in _with_the_request_first(tokens) if not reading.is_whole else ():
        if (other := Reading(criterion, world, order)).is_whole:
            return other
    return reading


def _with_the_request_first(tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """ "The `id` of GET /kilns/1 MUST be 1" reads as "GET /kilns/1: the `id` MUST be 1"."""
    after = next((at for at, token in enumerate(tokens) if at and token.key == "after"), 0)
    if after:  # "GET /kilns/{id} returns 404 after DELETE /kilns/{id}".
        yield [*tokens[after:], replace(tokens[after], kind="mark", key=","), *tokens[:after]]
    start = next((at for at, token in enumerate(tokens) if method_of(token) or is_path(token)), 0)
    joint = next(
        (at for at in range(start - 1, max(start - 6, 0), -1) if tokens[at].key in _BEFORE_A_REQUEST), 0
    )
    if not joint or not start:
        return
    stops = [at for at in range(start + 1, len(tokens)) if _ends_a_request(tokens, at)]
    then = replace(tokens[joint], key="then")
    head = list(tokens[:joint])
    for tail in (["returned"], ["in", "response"]):
        head = head[: -len(tail)] if [token.text.lower() for token in head[-len(tail) :]] == tail else head
    for end in [*stops[:3], len(tokens)]:
        yield [*tokens[joint + 1 : end], then, *head, *tokens[end:]]


def _ends_a_request(tokens: Sequence[Token], at: int) -> bool:
    before_a_status = tokens[at].key == "with" and any(
        "STATUS" in terminals(one) for one in tokens[at + 1 : at + 3]
    )
    return before_a_status or tokens[at].key in _AFTER_A_REQUEST or bool(MODALS & set(tokens[at].after))
