"""Checks and their results in words."""

from dataclasses import dataclass
from typing import Any

from holdout import exact_json
from holdout.plan.types import Check, Plan
from holdout.probe.undecided import Undecided

_SUBJECTS = {
    "media_type": "media type",
    "json": "JSON",
    "latency_ms": "latency in ms",
    "p95_ms": "95th percentile latency in ms",
    "page_text": "page text",
    "url": "URL",
    "field_value": "field",
    "console_errors": "console errors",
}
_VERBS = {
    "equals": "is", "not_equals": "is not", "one_of": "is one of", "none_of": "is none of",
    "type": "is of type", "matches": "matches", "contains": "contains", "not_contains": "does not contain",
    "starts_with": "starts with", "ends_with": "ends with", "schema": "fits the schema",
    "lt": "is below", "le": "is at most", "gt": "is above", "ge": "is at least",
}  # fmt: skip
_QUANTIFIERS = {"each": "each element", "some": "some element", "none": "no element"}


@dataclass(frozen=True, slots=True)
class Seen:
    """What one check made of one observation, before redaction."""

    held: bool | None
    observed: str
    doubt: Undecided | None = None


def shown(value: Any) -> str:
    return exact_json.dumps(value)


def quoted_by(plan: Plan) -> str:
    checks = (check for step in plan.steps for check in getattr(step, "checks", ()))
    return "\n".join([*(step.quote for step in plan.steps), *(check.quote for check in checks)])


def expectation(check: Check) -> str:
    words = [_SUBJECTS.get(check.of, check.of), check.role, "" if check.at == "$" else check.at]
    if check.items:
        words = [_QUANTIFIERS[check.items], "of", *words]
    if check.item_at != "$":
        words.append(f"at {check.item_at}")
    if check.length:
        words.append("has a length that")
    if check.op not in _VERBS:
        words.append(f"is {check.op.replace('_', ' ')}")
    elif check.against:
        words += [_VERBS[check.op], f"its own {check.against}"]
    elif isinstance(check.value, str) and (check.op in ("type", "matches") or check.of == "status"):
        words += [_VERBS[check.op], check.value]
    else:
        words += [_VERBS[check.op], shown(check.value)]
    if check.times is not None:
        words.append(f"in exactly {check.times} of the responses")
    return " ".join(filter(None, words))
