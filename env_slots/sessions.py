"""Ending a command and all that it started. Each command leads a process session of its own."""

import os
import signal
import socket
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil


def process_space() -> str:
    """Names the place in which our process ids mean something: this boot, and this container."""
    try:
        boot = Path("/proc/sys/kernel/random/boot_id").read_text().strip()
        return f"{boot}:{Path('/proc/self/ns/pid').stat().st_ino}"
    except OSError:
        return f"{socket.gethostname()}:{psutil.boot_time():.0f}"


class Session(NamedTuple):
    pid: int
    started: float
    space: str

    @classmethod
    def led_by(cls, pid: int) -> "Session":
        # Linux counts from its boot, so its absolute start times move whenever the clock is set.
        origin = psutil.boot_time() if psutil.LINUX else 0
        return cls(pid, psutil.Process(pid).create_time() - origin, process_space())

    def members(self) -> list[psutil.Process]:
        """The session's live processes, and their descendants that have left it."""
        if self._is_stale():
            return []
        found: set[psutil.Process] = set()
        for pid in psutil.pids():
            with suppress(OSError, psutil.Error):
                if os.getsid(pid) == self.pid and (member := psutil.Process(pid)) not in found:
                    found.update([member, *member.children(recursive=True)])
        return [member for member in found if _is_alive(member)]

    def end(self, grace: float) -> None:
        members = self.members()
        if not members:
            return
        _signal_and_wait(members, signal.SIGTERM, grace)
        # Look again each time: a process may fork as it dies.
        for _ in range(10):
            members = [*filter(_is_alive, members), *self.members()]
            if not members:
                return
            _signal_and_wait(members, signal.SIGKILL, 0.5)

    def _is_stale(self) -> bool:
        """Whether the number has gone to a stranger, as after a reboot."""
        with suppress(psutil.Error):
            if abs(self.led_by(self.pid).started - self.started) > 1:
                return True
        return self.space != process_space()


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.Error:
        return False


def _signal_and_wait(members: list[psutil.Process], number: int, seconds: float) -> None:
    for member in members:
        with suppress(psutil.Error):
            member.send_signal(number)
    end = time.monotonic() + seconds
    while any(map(_is_alive, members)) and time.monotonic() < end:
        time.sleep(0.005)
