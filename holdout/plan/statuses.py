"""The fixed table between words and HTTP statuses."""

from collections.abc import Iterable, Mapping
from http import HTTPStatus
from typing import Any

from holdout.plan.types import Request

STATUS_NAMES: dict[str, int] = {status.phrase.lower(): status.value for status in HTTPStatus} | {
    "unauthorised": 401,
    "payload too large": 413,
    "content too large": 413,
    "request entity too large": 413,
    "uri too long": 414,
    "range not satisfiable": 416,
    "unprocessable entity": 422,
    "unprocessable content": 422,
    "not-found": 404,
}


def statuses_of(value: Any) -> list[str]:
    return [str(status).lower() for status in value] if isinstance(value, list) else [str(value).lower()]


def all_in_class(statuses: Iterable[str], *classes: str) -> bool:
    """Whether there are any, and each begins with one of these, such as "4" or "404"."""
    fit = [status.startswith(classes) for status in statuses]
    return bool(fit) and all(fit)


def statuses_asked(step: Request) -> list[str]:
    """The statuses that every response to the step should have one of."""
    asked = [one for one in step.checks if one.of == "status" and one.op in ("equals", "one_of")]
    return [status for check in asked if check.times is None for status in statuses_of(check.value)]


def rules_out_success(check: Mapping[str, Any]) -> bool:
    """Such as "must not return 201"."""
    denies = check["of"] == "status" and check["op"] in ("none_of", "not_equals")
    return denies and any(status.startswith("2") for status in statuses_of(check["value"]))
