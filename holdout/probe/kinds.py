"""The types that a `type` check can name."""

import re
from collections.abc import Callable
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any

from holdout.probe.exact import is_number
from holdout.probe.undecided import Undecided

UUID = re.compile(r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")
_DATE = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)
_DATE_TIME = re.compile(r"\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d(:\d\d(\.\d+)?)?([Zz]|[+-]\d\d(:?\d\d)?)?", re.ASCII)
_COMPACT = re.compile(r"\d{8}T\d{6}(Z|[+-]\d{4})", re.ASCII)
_RFC_3339 = re.compile(r"(?i).{10}T\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)")
_EMAIL = re.compile(r"[^@\s]+@[^@\s.]+(\.[^@\s.]+)+")
_URL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*://[^\s/?#]++\S*")
_NUMBER = re.compile(r"-?\d{1,1000}(\.\d{1,1000})?", re.ASCII)


def number_in(text: str) -> int | Decimal | None:
    if not _NUMBER.fullmatch(text):
        return None
    return Decimal(text) if "." in text else int(text)


def moment_in(value: Any) -> date | None:
    """The date or datetime that an ISO 8601 string names."""
    try:
        if isinstance(value, str) and _DATE.fullmatch(value):
            return date.fromisoformat(value)
        if isinstance(value, str) and (_DATE_TIME.fullmatch(value) or _COMPACT.fullmatch(value)):
            return datetime.fromisoformat(value.upper())
    except ValueError:
        pass
    return None


def http_date_in(text: str) -> datetime | None:
    """Such as "Sat, 06 Jan 2024 10:00:00 GMT"."""
    if not text.lower().endswith(" gmt"):
        return None
    from email.utils import parsedate_to_datetime

    try:
        return parsedate_to_datetime(text).replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def is_in_the_named_format(value: str, words: str) -> bool:
    """Whether a date-time is written as the standard that the words name has it."""
    if re.search("3339|8601", words) and " " in value:
        raise Undecided("a space stands where the standard has a T")
    return "3339" not in words or _RFC_3339.fullmatch(value) is not None


def _is_integer(value: Any) -> bool:
    if isinstance(value, Decimal) and value == value.to_integral_value():
        raise Undecided("it is a whole number, but is written as a decimal")
    return type(value) is int


def _is_date(value: Any) -> bool:
    moment = moment_in(value)
    if isinstance(moment, datetime):
        raise Undecided("it is a date with a time of day")
    return moment is not None


def _shaped(pattern: re.Pattern[str]) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, str) and pattern.fullmatch(value) is not None


KINDS: dict[str, Callable[[Any], bool]] = {
    "string": lambda value: isinstance(value, str),
    "number": is_number,
    "integer": _is_integer,
    "boolean": lambda value: isinstance(value, bool),
    "array": lambda value: isinstance(value, list),
    "object": lambda value: isinstance(value, dict),
    "null": lambda value: value is None,
    "uuid": _shaped(UUID),
    "date": _is_date,
    "date-time": lambda value: isinstance(moment_in(value), datetime),
    "email": _shaped(_EMAIL),
    "url": _shaped(_URL),
}


def is_kind(value: Any, kind: Any) -> bool:
    if not isinstance(kind, str) or kind not in KINDS:
        raise Undecided(f"the plan names an unknown type, {kind}", "no-surface")
    return KINDS[kind](value)
