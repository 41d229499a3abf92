"""Holds a criterion's captions against the request of a plan."""

import re
from itertools import takewhile

from holdout.plan.captions import Caption, Shown, captions_in, is_borne_out, is_shipped_data
from holdout.plan.soundness.claims import overlap
from holdout.plan.soundness.spelling import spells, spells_route
from holdout.plan.tokens import tokenize
from holdout.plan.types import Check, Plan, Request
from holdout.plan.world import World

# An env that lacks the data has not failed the criterion.
_IS_THERE = Check(of="status", op="none_of", value=[404])
_A_PERSON_SENDS = re.compile(r"\b(?:When|WHEN)\W+(?:he|she|they)\b")


def captions_borne_out(body: str, plan: Plan, world: World) -> tuple[list[Caption], Plan]:
    """With the plan, guarded as they need."""
    worded = [step for step in plan.steps if step.quote]
    requests = [step for step in worded if isinstance(step, Request)]
    judged = next((step for step in requests if any(check.quote for check in step.checks)), None)
    if not (captions_in(body) and judged and _is_spelled_out(judged, body)):
        return [], plan
    alike = [step for step in requests if (step.method, step.path) == (judged.method, judged.path)]
    shown = Shown(
        judged,
        world,
        is_sent_again=sum(step.repeat for step in alike) > 1,
        is_alone=not [*takewhile(lambda step: step is not judged, worded)],
        adds_nothing=all(
            getattr(one, "method", "GET") == "GET" for one in plan.steps[: plan.steps.index(judged)]
        ),
        is_called_a_person=bool(_A_PERSON_SENDS.search(body)),
    )
    borne: list[Caption] = []
    for caption in captions_in(body):
        if any(overlap(caption.span, one.span) for one in borne):
            continue
        if is_borne_out(caption, shown):
            borne.append(caption)
        elif is_shipped_data(caption, shown):
            borne.append(caption)
            plan = _guarded(plan, judged)
    return borne, plan


def _is_spelled_out(step: Request, body: str) -> bool:
    tokens = tokenize(body)
    has_its_body = step.json_body is None or any(spells(token, step.json_body) for token in tokens)
    written = " ".join(token.text for token in tokens if token.kind != "word")
    has_its_route = any(spells_route(token, step.path, step.query) for token in tokens)
    return has_its_body and has_its_route and not step.assumed and all(name in written for name in step.query)


def _guarded(plan: Plan, judged: Request) -> Plan:
    if _IS_THERE in judged.checks:
        return plan
    guarded = judged.model_copy(update={"checks": [_IS_THERE, *judged.checks]})
    return plan.model_copy(update={"steps": [guarded if step is judged else step for step in plan.steps]})
