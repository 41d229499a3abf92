"""The fixed table between words and HTTP statuses."""

from collections.abc import Iterable
from http import HTTPStatus
from typing import Any

STATUS_NAMES: dict[str, int] = {status.phrase.lower(): status.value for status in HTTPStatus} | {
    "unauthorised": 401,
    "payload too large": 413,
    "content too large": 413,
    "request entity too large": 413,
    "unprocessable entity": 422,
    "unprocessable content": 422,
    "not-found": 404,
}


def statuses_of(value: Any) -> list[str]:
    return [str(status).lower() for status in (value if isinstance(value, list) else [value])]


def all_in_class(statuses: Iterable[str], *classes: str) -> bool:
    """Whether there are any, and each begins with one of these, such as "4" or "404"."""
    statuses = list(statuses)
    return bool(statuses) and all(status.startswith(classes) for status in statuses)
