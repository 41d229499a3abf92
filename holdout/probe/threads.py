"""Work on several threads, with the results handed back on the caller's."""

import os
import queue
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")


def in_parallel(work: Callable[[T], R], items: Sequence[T], threads: int) -> Iterator[R]:
    """Yields results as they come. The first error is raised once all the work has ended.

    The threads are daemons, unlike an executor's, so a signal ends the run without waiting for a slow app.
    """
    waiting = deque(items)
    done: queue.SimpleQueue[tuple[R] | Exception] = queue.SimpleQueue()

    def drain() -> None:
        while True:
            try:
                item = waiting.popleft()
            except IndexError:
                return
            try:
                done.put((work(item),))
            except Exception as error:
                done.put(error)

    errors = []
    try:
        for _ in range(min(threads, len(items))):
            threading.Thread(target=drain, daemon=True).start()
        for _ in items:
            result = done.get()
            if isinstance(result, Exception):
                errors.append(result)
            else:
                yield result[0]
    finally:
        waiting.clear()
    if errors:
        raise errors[0]


@contextmanager
def on_one_core() -> Iterator[None]:
    """Keeps this thread, and those that it starts, on its present core, where the system allows that.

    Only one of them runs Python at a time. Across cores they hand the GIL over at every system call, which
    costs nearly as much as the requests themselves.
    """
    with ExitStack() as undo:
        if sys.platform == "linux":
            with suppress(OSError, IndexError):
                core = int(Path("/proc/thread-self/stat").read_bytes().rpartition(b")")[2].split()[36])
                allowed = os.sched_getaffinity(0)
                os.sched_setaffinity(0, [core])
                undo.callback(os.sched_setaffinity, 0, allowed)
        yield


class Worker:
    """One daemon thread for a library whose calls could block for ever, so that the caller can give up."""

    def __init__(self) -> None:
        self._calls: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = queue.SimpleQueue()
        threading.Thread(target=self._serve, daemon=True).start()

    def call(self, work: Callable[[], R], seconds: float) -> R:
        """Raises TimeoutError after `seconds`, with the work still running."""
        future: Future[R] = Future()
        self._calls.put((work, future))
        return future.result(seconds)

    def close(self) -> None:
        self._calls.put(None)

    def _serve(self) -> None:
        for work, future in iter(self._calls.get, None):
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)
