"""The third answer: neither held nor failed."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from holdout.probe.outcome import FaultCode

T = TypeVar("T")


class Undecided(Exception):
    """A check or a step cannot say whether the criterion holds. The message says why."""

    def __init__(self, reason: str, code: FaultCode | None = None) -> None:
        super().__init__(reason)
        self.code = code


def some(test: Callable[[T], bool], items: Iterable[T]) -> bool:
    """Like `any`, but an item that cannot decide counts only if no other item settles it."""
    doubt = None
    for item in items:
        try:
            if test(item):
                return True
        except Undecided as error:
            if error.code:
                raise
            doubt = doubt or error
    if doubt:
        raise doubt
    return False


def every(test: Callable[[T], bool], items: Iterable[T]) -> bool:
    return not some(lambda item: not test(item), items)
