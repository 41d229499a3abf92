"""A process that outlives the owner of a lease, and removes what it left."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def watching(folder: Path) -> Iterator[None]:
    # A shell waits on a pipe that closes when we die, however we die; only then does Python start.
    # -P keeps the working directory, which is the builder's, off the import path.
    reaper = [sys.executable, "-P", "-m", "env_slots.watchdog", str(folder)]
    watchdog = subprocess.Popen(
        ["/bin/sh", "-c", 'read _; exec "$@"', "sh", *reaper],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    assert watchdog.stdin
    try:
        yield
        watchdog.kill()
        watchdog.wait()
    finally:
        # After a teardown that failed or was interrupted, this sets the watchdog to finish it.
        watchdog.stdin.close()


def reap(folder: Path) -> None:
    from env_slots.leases import Lease

    lease = Lease.read(folder)
    if lease is None:
        shutil.rmtree(folder, ignore_errors=True)
    elif not lease.record["kept"]:
        lease.release(cut_short=True)


if __name__ == "__main__":
    reap(Path(sys.argv[1]))
