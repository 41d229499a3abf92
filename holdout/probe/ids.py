"""The judge finds its own things by their ids, and 8 and "8" name the same thing."""

import re
from collections.abc import Callable
from typing import Any

from holdout.plan.types import Check
from holdout.probe.operators import NEGATIVE
from holdout.probe.undecided import Undecided
from holdout.probe.wording import Seen

_ENDS_IN_AN_ID = re.compile(r"(?:(?<![A-Za-z])id|Id|ID)(?:['\"]\])?(?:$| ==)")
_SAYS_ID = re.compile(r"(?:(?<![A-Za-z])id|Id|ID)s?\b(?!\})|\bidentifier")
_WHOLE_NUMBER = re.compile(r"0|[1-9][0-9]{0,99}")


def is_an_id(path: str) -> bool:
    return _ENDS_IN_AN_ID.search(path) is not None


def speaks_of_ids(check: Check) -> bool:
    """Then it is the criterion that compares them, and not the judge. A route's `{id}` does not count."""
    return _SAYS_ID.search(check.quote) is not None


def retyped(value: Any) -> Any:
    if type(value) is int:
        return str(value)
    return int(value) if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value) else value


def in_either_type(check: Check, seen: Seen, look_again: Callable[[], Seen]) -> Seen:
    """What was not found by its id is looked for again, with the id as the other type."""
    denies = (check.items == "none") != (check.op in NEGATIVE) or (check.length and check.value == 0)
    if seen.held is (not denies):
        return seen
    other = look_again()
    if other.held is not (not denies):
        return seen
    if not speaks_of_ids(check):
        return other
    doubt = Undecided("the id is there, as a number in one answer and a string in another")
    return Seen(None, seen.observed, doubt) if denies else seen
