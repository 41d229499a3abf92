"""Shares the planning of a large spec among the machine's cores, which threads cannot do in Python."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from typing import Any, BinaryIO, NoReturn, TypeVar

T = TypeVar("T")
R = TypeVar("R")

LEAST_SHARE = 100
"""Fewer items than this do not repay a fork."""
_MOST_PROCESSES = 8


def across_cores(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """The result for each item, in order. `work` may run in another process, so it must change nothing."""
    count = min(_usable_cores(), len(items) // LEAST_SHARE, _MOST_PROCESSES) or 1
    own, *others = (items[len(items) * n // count : len(items) * (n + 1) // count] for n in range(count))
    with ExitStack() as cleanup:
        pipes = [_start(work, share, cleanup) for share in others]
        results = [work(item) for item in own]
        for share, pipe in zip(others, pipes, strict=True):
            results += _collected(pipe) or [work(item) for item in share]
    return results


def _usable_cores() -> int:
    """A fork is safe only on Linux, and only while no other thread can hold a lock."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" and threading.active_count() == 1 else 1


def _start(work: Callable[[T], R], share: Sequence[T], cleanup: ExitStack) -> BinaryIO | None:
    """The pipe that a new process writes its results to, if one can be started."""
    parent = os.getpid()
    # The child keeps signals blocked: one of our handlers would unwind it into the parent's teardown.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    try:
        reading, writing = os.pipe()
        pipe = cleanup.enter_context(os.fdopen(reading, "rb"))
        with os.fdopen(writing, "wb") as output:
            if not (child := os.fork()):
                _serve(work, share, parent, pipe, output)
            cleanup.callback(_end, child)
    except OSError:
        return None
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return pipe


def _serve(
    work: Callable[[T], R], share: Sequence[T], parent: int, pipe: BinaryIO, output: BinaryIO
) -> NoReturn:
    try:
        pipe.close()
        pickle.dump([work(item) for item in share if os.getppid() == parent], output)
        output.flush()
    finally:
        os._exit(0)


def _collected(pipe: BinaryIO | None) -> Any:
    """None if the process did not start, or died."""
    try:
        return pipe and pickle.load(pipe)
    except (EOFError, pickle.UnpicklingError):
        return None


def _end(child: int) -> None:
    with suppress(ProcessLookupError, ChildProcessError):
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
