"""Shares planning among the machine's cores, which threads cannot do in Python."""

import gc
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from typing import BinaryIO, Generic, NoReturn, TypeVar

T = TypeVar("T")
R = TypeVar("R")

LEAST_SHARE = 100
"""Fewer items than this do not repay a process that the caller would only wait for."""
_MOST_PROCESSES = 8
_TICKETS = 256


def across_cores(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """The result for each item, in order. `work` may run in another process, so it must change nothing."""
    if len(items) < 2 * LEAST_SHARE:
        return [work(item) for item in items]
    with ExitStack() as cleanup:
        return Background(work, items, cleanup).results()


class Background(Generic[T, R]):
    """`across_cores` for a caller with other things to do first. `cleanup` ends the processes.

    Each process draws tickets from one pipe, a byte for a few items, so a slow or late one takes fewer.
    """

    def __init__(self, work: Callable[[T], R], items: Sequence[T], cleanup: ExitStack) -> None:
        self._work, self._items = work, items
        self._done: dict[int, R] = {}
        self._pipes: list[BinaryIO] = []
        self._takes_a_share = len(items) >= 2 * LEAST_SHARE
        processes = min(_usable_cores(), max(len(items) // LEAST_SHARE, 2), _MOST_PROCESSES)
        if self._takes_a_share and processes > 1:
            # What the first item imports and builds is then inherited, and not made in each process.
            self._done[0] = work(items[0])
        _age_the_heap()
        if processes == 1 or not items:
            return
        with suppress(OSError):
            self._tickets, output = _pipe(cleanup)
            with output:
                output.write(bytes(range(_TICKETS)))
            for _ in range(processes - 1):
                self._start(cleanup)

    def results(self) -> list[R]:
        """The caller does whatever no other process did, as when one could not start, or died."""
        if self._pipes and self._takes_a_share:
            self._done |= self._share(lambda: True)
        for pipe in self._pipes:
            with suppress(EOFError, pickle.UnpicklingError):
                self._done |= pickle.load(pipe)
        return [self._done[n] if n in self._done else self._work(item) for n, item in enumerate(self._items)]

    def _share(self, wanted: Callable[[], bool]) -> dict[int, R]:
        return {
            n: self._work(self._items[n])
            for (ticket,) in iter(lambda: os.read(self._tickets.fileno(), 1), b"")
            for n in range(ticket, len(self._items), _TICKETS)
            if n not in self._done and wanted()
        }

    def _start(self, cleanup: ExitStack) -> None:
        parent = os.getpid()
        # The child keeps signals blocked: one of our handlers would unwind it into the parent's teardown.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
        try:
            pipe, output = _pipe(cleanup)
            self._pipes.append(pipe)
            with output:
                if not (child := os.fork()):
                    self._serve(parent, output)
                cleanup.callback(_end, child)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def _serve(self, parent: int, output: BinaryIO) -> NoReturn:
        try:
            for pipe in self._pipes:
                pipe.close()
            # Pickled whole before the write, which waits until the parent is ready to read.
            output.write(pickle.dumps(self._share(lambda: os.getppid() == parent)))
            output.flush()
        finally:
            os._exit(0)


def _age_the_heap() -> None:
    """Moves all objects to the oldest generation. A search of them after a fork would copy every page."""
    if not gc.get_freeze_count():
        gc.freeze()
        gc.unfreeze()


def _usable_cores() -> int:
    """A fork is safe only on Linux, and only while no other thread can hold a lock."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" and threading.active_count() == 1 else 1


def _pipe(cleanup: ExitStack) -> tuple[BinaryIO, BinaryIO]:
    reading, writing = os.pipe()
    return cleanup.enter_context(os.fdopen(reading, "rb")), os.fdopen(writing, "wb")


def _end(child: int) -> None:
    with suppress(ProcessLookupError, ChildProcessError):
        # If something else has reaped it, its number may be a stranger's by now.
        if os.waitpid(child, os.WNOHANG) == (0, 0):
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
