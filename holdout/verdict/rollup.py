"""Rows to an aggregate and an exit code."""

from collections.abc import Iterable
from typing import Literal

RowVerdict = Literal["met", "unmet", "needs-human"]
Aggregate = Literal["meets-spec", "gaps", "fails", "needs-human"]

PASSED, UNMET, REFUSED, NEEDS_HUMAN = 0, 1, 2, 3


def aggregate_of(verdicts: Iterable[str]) -> Aggregate:
    seen = set(verdicts)
    if seen == {"met"}:
        return "meets-spec"
    if seen == {"unmet"}:
        return "fails"
    return "gaps" if seen == {"met", "unmet"} else "needs-human"


def exit_code_of(*, unmet: bool, needs_human: bool, strict: bool) -> int:
    if unmet or (needs_human and strict):
        return UNMET
    return NEEDS_HUMAN if needs_human else PASSED
