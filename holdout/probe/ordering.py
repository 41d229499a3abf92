"""Which of two values comes first, and whether a list is in order."""

import re
import unicodedata
from datetime import date, datetime
from decimal import Decimal
from itertools import pairwise
from typing import Any

from holdout.probe.exact import is_number
from holdout.probe.kinds import http_date_in, moment_in, number_in
from holdout.probe.scales import may_follow_an_enum, ranks_of
from holdout.probe.undecided import Undecided

_BY_LETTERS = re.compile(r"(?i)alphabet|lexic|\b(a-z|z-a)\b")
_NAMES_A_DIRECTION = re.compile(r"(?i)\b(asc|desc|increas|decreas|first|\w+est to)")


def sign(actual: Any, expected: Any) -> int | None:
    """-1, 0 or 1 as `actual` is below, at or above `expected`; None if it is not that kind of value."""
    if is_number(expected):
        return _sign(actual, expected) if is_number(actual) else None
    limit, moment = moment_in(expected), moment_in(actual)
    if limit is None:
        raise Undecided("only numbers and ISO 8601 dates can be compared for size")
    if moment is None:
        raise Undecided("it is not an ISO 8601 date")
    return _sign_of_moments(moment, limit) or _sign(
        _below_a_microsecond(actual), _below_a_microsecond(expected)
    )


def in_order(values: list[Any], direction: int, field: str, words: str) -> bool:
    """Ties are in order, but a list of nothing but ties shows no order at all."""
    readings = [set(signs) for signs in _readings(values)]
    if {0} in readings:
        raise Undecided("all the values are equal, so they show no order")
    verdicts = {-direction not in signs for signs in readings}
    if len(verdicts) > 1 and all(number_in(value) is not None for value in values):
        raise Undecided("the strings are in order as text or as numbers, but not as both")
    if isinstance(values[0], str) and not (moment_in(values[0]) or http_date_in(values[0])):
        if not _BY_LETTERS.search(words):
            if ranks := ranks_of(values, field):
                return _in_order_on_a_scale(ranks, direction, words, as_text=True in verdicts)
            if True not in verdicts and may_follow_an_enum(values, field):
                raise Undecided("the strings are not in order as text, but may be in an order of their own")
        _doubt_the_collation(values, direction, True in verdicts)
    return True in verdicts


def _in_order_on_a_scale(ranks: list[int], direction: int, words: str, *, as_text: bool) -> bool:
    steps = _steps(ranks)
    if -direction not in steps:
        return True
    if as_text:
        raise Undecided("the words of a scale are in order as text, but not by their meaning")
    if direction not in steps and not _NAMES_A_DIRECTION.search(words):
        raise Undecided("the scale runs from its high end, and the words give no direction")
    return False


def _doubt_the_collation(texts: list[str], direction: int, held: bool) -> None:
    """A database may pass over accents and spaces, and a person puts "item 2" before "item 10"."""
    if all(re.match(r"\d\d?[/.]\d\d?[/.]\d{4}", text) for text in texts):
        raise Undecided("they are dates, in a form whose order is not known")
    letters = [re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", text).casefold()) for text in texts]
    padded = [re.sub(r"\d+", lambda digits: digits[0].zfill(40), text.casefold()) for text in texts]
    by_letters, by_numbers = (-direction not in _steps(keys) for keys in (letters, padded))
    are_amounts = all(re.fullmatch(r"\D?\d[\d.]*", text) for text in texts)
    if (are_amounts and by_numbers != held) or (not held and (by_letters or by_numbers)):
        raise Undecided("the strings are in order by one way of sorting, but not by another")


def _readings(values: list[Any]) -> list[list[int]]:
    """The sign of each step from one value to the next, under each fair way to sort them."""
    if all(map(is_number, values)):
        return [_steps(values)]
    if not all(isinstance(value, str) for value in values):
        raise Undecided("the values are not all numbers or all strings")
    moments = [moment for value in values if (moment := moment_in(value) or http_date_in(value))]
    if len(moments) == len(values):
        steps = [_sign_of_moments(later, earlier) for earlier, later in pairwise(moments)]
        finer = _steps([*map(_below_a_microsecond, values)])
        return [[step or fine for step, fine in zip(steps, finer, strict=True)]]
    numbers = [number_in(value) for value in values]
    return [_steps(values), _steps([value.casefold() for value in values] if None in numbers else numbers)]


def _steps(values: list[Any]) -> list[int]:
    return [_sign(later, earlier) for earlier, later in pairwise(values)]


def _sign(left: Any, right: Any) -> int:
    return int(left > right) - int(left < right)


def _sign_of_moments(left: date, right: date) -> int:
    if type(left) is type(right) and _has_zone(left) == _has_zone(right):
        return _sign(left, right)
    days = left.toordinal() - right.toordinal()
    if abs(days) < 2:
        raise Undecided("the dates are too close to compare, as one lacks a time or a time zone")
    return _sign(days, 0)


def _below_a_microsecond(text: str) -> Decimal:
    """The digits that a `datetime` drops."""
    digits = re.search(r"\.[0-9]{6}([0-9]+)", text)
    return Decimal(f"0.{digits[1]}" if digits else 0)


def _has_zone(moment: date) -> bool:
    return isinstance(moment, datetime) and moment.tzinfo is not None
