"""Runs whole processes against the clock, and prints the medians."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import astuple, dataclass
from itertools import pairwise
from pathlib import Path

import click

# The last progress line of each stage of a run.
STAGE_ENDS = {
    "Planning": "start and read",
    "Starting the env": "begin planning",
    "Finishing the plans": "bring the env up",
    "Exercising": "finish planning",
    "[": "exercise",
}


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu: float
    mebibytes: float
    """Of its largest process."""
    app_cpu: float = 0


Work = Callable[[], Timing]


class Stopwatch:
    def __init__(self, folder: Path, rounds: int) -> None:
        self._rounds = rounds
        # Every Python tool runs from bytecode, as it would once installed by pip.
        variables = {**os.environ, "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
        variables.pop("PYTHONDONTWRITEBYTECODE", None)
        variables.pop("PYTHONUNBUFFERED", None)
        self._setting = {"cwd": folder, "env": variables, "text": True}

    def time(self, *command: str | Path) -> tuple[Timing, str]:
        """With all that the command printed."""
        with tempfile.TemporaryFile("w+") as output:
            started = time.perf_counter()
            process = subprocess.Popen(command, stdout=output, stderr=output, **self._setting)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            output.seek(0)
            said = output.read()
        if status:
            raise click.ClickException(f"{' '.join(map(str, command))} failed:\n{said[-2000:]}")
        return Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024), said

    def in_turn(self, title: str, works: dict[str, Work]) -> dict[str, Timing]:
        """Each round runs every tool once, so that a change in the machine's load falls on all alike."""
        click.echo(f"\n{title}; load average {os.getloadavg()[0]:.1f}")
        _warm_up, *rounds = ({name: work() for name, work in works.items()} for _ in range(self._rounds + 1))
        medians = {}
        for name in works:
            seconds, *rest = zip(*(astuple(one[name]) for one in rounds), strict=True)
            medians[name] = median = Timing(*map(statistics.median, (seconds, *rest)))
            app = f", the app's {median.app_cpu:.2f} s" if median.app_cpu else ""
            click.echo(
                f"  {name:26} {median.seconds:6.3f} s ({min(seconds):.3f} to {max(seconds):.3f})"
                f"  {median.mebibytes:3.0f} MiB  CPU {median.cpu:.2f} s{app}"
            )
        return medians

    def profile(self, *command: str | Path) -> None:
        """Where a run of ours spends its time, by when its progress lines come."""
        rounds = [self._stages(command) for _ in range(self._rounds)]
        medians = (f"{name} {statistics.median(one[name] for one in rounds):.2f} s" for name in rounds[0])
        click.echo(f"  ours, by stage: {', '.join(medians)}")

    def _stages(self, command: tuple[str | Path, ...]) -> dict[str, float]:
        ends = {"": time.perf_counter()}
        with subprocess.Popen(
            command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, **self._setting
        ) as run:
            for line in run.stderr:
                ends |= {
                    name: time.perf_counter() for mark, name in STAGE_ENDS.items() if line.startswith(mark)
                }
        ends["store, tear down and report"] = time.perf_counter()
        return {name: ends[name] - ends[before] for before, name in pairwise(ends)}
