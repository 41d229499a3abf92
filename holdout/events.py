"""What a run tells its caller while it works."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Stage:
    """The run has moved on, such as to "Starting the env"."""

    message: str


@dataclass(frozen=True)
class Notice:
    """A warning that the person must see."""

    message: str
    may_quote_holdouts: bool = False


@dataclass(frozen=True)
class Judged:
    ref: str
    verdict: str
    done: int
    total: int


Event = Stage | Notice | Judged
Listener = Callable[[Event], None]
