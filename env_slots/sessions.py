"""Ending a command and all that it started. Each command leads a process session of its own."""

import os
import signal
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

# Start times are worked out from the clock, which may be adjusted while a process lives.
_CLOCK_SLACK = 5


class Session(NamedTuple):
    pid: int
    started: float

    @classmethod
    def led_by(cls, pid: int) -> "Session":
        return cls(pid, psutil.Process(pid).create_time())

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
        try:
            return abs(psutil.Process(self.pid).create_time() - self.started) > _CLOCK_SLACK
        except psutil.Error:
            return psutil.boot_time() > self.started + _CLOCK_SLACK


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
