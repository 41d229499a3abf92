"""Words that a planner says ask for nothing more. They hold a plan back until a person approves."""

import re
from collections.abc import Iterable

from holdout.plan.soundness.claims import Span, places_of
from holdout.plan.types import Plan

HOW_TO_APPROVE = (
    "If those words ask for nothing more than the plan does,"
    " add `approved_by` to its `explains` in the plan file (--plans)"
)


def explained(plan: Plan, body: str, *, approved: bool) -> list[Span]:
    quotes = (one.quote for one in plan.explains if bool(one.approved_by.strip()) == approved)
    return [place for quote in quotes for place in places_of(quote, body)]


def blanked(body: str, spans: Iterable[Span]) -> str:
    """Every other word keeps its place."""
    for start, end in spans:
        body = body[:start] + re.sub(r"\S", " ", body[start:end]) + body[end:]
    return body


def as_if_approved(plan: Plan) -> Plan:
    explains = [one.model_copy(update={"approved_by": "anyone"}) for one in plan.explains]
    return plan.model_copy(update={"explains": explains})
