"""Times the compose example from start to teardown, against Compose alone, with the images already built.

python benchmarks/compose_stack.py [ROUNDS]

It needs Compose 2 or later. FAFF_EVALUATE_COMPOSE names a standalone one, and BASE another base image.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

from env_slots import EnvRequest
from env_slots.lifecycle import bring_up

ROOT = Path(__file__).parents[1]
FILE = ROOT / "compose/compose.yaml"
PROGRAM = [named] if (named := os.environ.get("FAFF_EVALUATE_COMPOSE")) else ["docker", "compose"]
COMPOSE = [*PROGRAM, "-p", f"benchmark-{uuid.uuid4().hex[:8]}", "-f", str(FILE)]


def run(*command: str) -> None:
    subprocess.run(command, check=True, capture_output=True)


def compose_alone() -> None:
    run(*COMPOSE, "up", "--wait")
    run(*COMPOSE, "down", "--volumes")


def slot_alone() -> None:
    bring_up("compose", EnvRequest(compose=(FILE,), health="/health")).teardown()


def whole_run() -> None:
    with tempfile.TemporaryDirectory() as out:
        options = f"--spec={ROOT / 'examples/kilns/spec.md'}", f"--compose={FILE}", f"--out={out}"
        run(sys.executable, "-m", "holdout", *options, "--health=/health")


def main(rounds: int) -> None:
    seconds: dict[str, list[float]] = {}
    run(*COMPOSE, "build")
    try:
        for work in [compose_alone, slot_alone, whole_run] * rounds:
            start = time.perf_counter()
            work()
            seconds.setdefault(work.__name__, []).append(time.perf_counter() - start)
    finally:
        # Compose may trip over itself as it removes two tags of one image.
        subprocess.run([*COMPOSE, "down", "--volumes", "--rmi=local"], check=False, capture_output=True)
    baseline = statistics.median(seconds["compose_alone"])
    for name, times in seconds.items():
        median = statistics.median(times)
        print(f"{name:14} {median:5.2f} s ({min(times):.2f} to {max(times):.2f})  {median / baseline:.2f}x")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 7)
