"""Running a command to its end under a lease and a deadline, and reading what it wrote."""

import os
import subprocess
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from env_slots.protocol import SlotError

if TYPE_CHECKING:
    from env_slots.leases import Lease

MAX_LOG_BYTES = 16 * 1024 * 1024
TAIL_LINES = 40
_TAIL_BYTES = 64 * 1024


@dataclass(frozen=True)
class Finished:
    failure: str
    """Such as "exited with 3"; empty on success."""
    stdout: Path
    stderr: Path


def through_shell(command: str) -> list[str]:
    return ["/bin/sh", "-c", command]


def run(
    lease: "Lease",
    command: Sequence[str],
    variables: Mapping[str, str],
    seconds: float,
    cwd: str | None = None,
) -> Finished:
    return begin(lease, command, variables, seconds, cwd)()


def begin(
    lease: "Lease",
    command: Sequence[str],
    variables: Mapping[str, str],
    seconds: float,
    cwd: str | None = None,
) -> Callable[[], Finished]:
    """Call the result to wait. Output goes to files, so a child in the background cannot hold us up."""
    number = len(lease.record["sessions"])
    stdout, stderr = lease.folder / f"{number}.out", lease.folder / f"{number}.err"
    process = lease.spawn(command, variables, stderr, stdout, cwd)

    def wait() -> Finished:
        try:
            code = process.wait(seconds)
        except subprocess.TimeoutExpired:
            return Finished(f"did not end within {seconds:g} s", stdout, stderr)
        return Finished(ending(code) if code else "", stdout, stderr)

    return wait


def ending(code: int) -> str:
    return f"was ended by signal {-code}" if code < 0 else f"exited with {code}"


def tail(*logs: Path) -> str:
    lines = []
    for log in logs:
        with log.open("rb") as file:
            file.seek(max(file.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
            lines += file.read(_TAIL_BYTES).decode(errors="replace").splitlines()
    return "\n".join(lines[-TAIL_LINES:])


def last_lines(log: str) -> str:
    return "\n".join(log[-_TAIL_BYTES:].splitlines()[-TAIL_LINES:])


def whole_log(data: bytes) -> str:
    """A part of a log could not show that a text is absent, so one that is too long is an error."""
    if len(data) > MAX_LOG_BYTES:
        raise SlotError(f"The log is over {MAX_LOG_BYTES} bytes, too long to check.")
    return data.decode(errors="replace")
