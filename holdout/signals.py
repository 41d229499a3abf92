"""Signals and the deadline. They may cut work short, but never the storing or the teardown."""

import signal
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

ENDING = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Interrupted(KeyboardInterrupt):
    def __init__(self, signum: int, result: Any = None) -> None:
        super().__init__(f"The run was ended by {signal.Signals(signum).name}.")
        self.signum = signum
        self.result = result
        """The Result that was stored, if the run got that far."""


class DeadlinePassed(BaseException):
    """Not an Exception, so that no handler of ordinary faults swallows it."""


class Stops:
    """Holds signals back, except inside `allowed`."""

    def __init__(self, deadline: float) -> None:
        self.deadline = deadline
        self.signum: int | None = None
        self._open = False

    @contextmanager
    def watching(self) -> Iterator[None]:
        with _handling([*_not_ignored(), signal.SIGALRM], self._receive):
            try:
                yield
            finally:
                _set_alarm(0)

    @contextmanager
    def allowed(self, grace: float = 0) -> Iterator[None]:
        """`grace` gives work that minds the deadline itself the time to say so."""
        try:
            self._open = True
            if self.signum:
                raise Interrupted(self.signum)
            if (left := self.deadline + grace - time.monotonic()) <= 0:
                raise DeadlinePassed
            _set_alarm(left)
            yield
        finally:
            self._open = False
            _set_alarm(0)

    def _receive(self, signum: int, _frame: object) -> None:
        if signum != signal.SIGALRM:
            self.signum = self.signum or signum
        if self._open:
            # Only once: what is unwinding has its own cleaning up to do.
            self._open = False
            raise Interrupted(self.signum) if self.signum else DeadlinePassed


@contextmanager
def interruptible() -> Iterator[None]:
    """The first signal raises Interrupted. Later ones are dropped, so that cleaning up can finish."""
    received: list[int] = []

    def receive(signum: int, _frame: object) -> None:
        received.append(signum)
        if len(received) == 1:
            raise Interrupted(signum)

    try:
        with _handling(_not_ignored(), receive):
            yield
    except Exception as error:
        # Python wraps what is raised while a class is being made, and drops what is raised in a finaliser.
        if received:
            raise Interrupted(received[0]) from error
        raise
    if received:
        raise Interrupted(received[0])


@contextmanager
def held_back() -> Iterator[None]:
    """For imports, whose finalisers would drop a signal. It arrives once they are done."""
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, ENDING)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


@contextmanager
def deferred() -> Iterator[None]:
    """For starting a process, until its ending is provided for. A mask would pass on to the process."""
    received: list[int] = []
    try:
        with _handling([*_not_ignored(), signal.SIGALRM], lambda signum, _frame: received.append(signum)):
            yield
    finally:
        for signum in received:
            signal.raise_signal(signum)


def _not_ignored() -> list[signal.Signals]:
    """`nohup` must keep its meaning. SIGINT is taken even where a shell's `&` has set it aside."""
    return [one for one in ENDING if one != signal.SIGHUP or signal.getsignal(one) != signal.SIG_IGN]


@contextmanager
def _handling(signals: Iterable[signal.Signals], handler: Callable[[int, object], None]) -> Iterator[None]:
    before = {one: signal.signal(one, handler) for one in signals} if _gets_signals() else {}
    try:
        yield
    finally:
        for one, previous in before.items():
            signal.signal(one, signal.SIG_DFL if previous is None else previous)


def _set_alarm(seconds: float) -> None:
    if _gets_signals():
        signal.setitimer(signal.ITIMER_REAL, seconds)


def _gets_signals() -> bool:
    return threading.current_thread() is threading.main_thread()
