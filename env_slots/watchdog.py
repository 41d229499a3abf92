"""Runs when the owner of a lease has died, and removes what it left."""

import shutil
import sys
import time
from pathlib import Path

from env_slots.leases import Lease


def reap(folder: Path) -> None:
    lease = Lease.read(folder)
    if lease is None:
        shutil.rmtree(folder, ignore_errors=True)
    elif not lease.record["kept"]:
        if "engine" in lease.record:
            # The engine may still be making what the dead run last asked for, so it is swept twice.
            lease.stop_and_sweep()
            time.sleep(2)
        lease.release()


if __name__ == "__main__":
    reap(Path(sys.argv[1]))
