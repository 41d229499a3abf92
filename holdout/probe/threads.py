"""Work on several threads, with the results handed back on the caller's."""

import queue
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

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
