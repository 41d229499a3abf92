"""`--planner-command`: any program, with the request on stdin and plans on stdout."""

import os
import selectors
import signal
import subprocess
import tempfile
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from typing import IO, cast

from holdout.plan.model import NoReply
from holdout.signals import deferred

_POLL_SECONDS = 0.05
_STDERR_BYTES = 64 * 1024


class PlannerCommand:
    name = "command"

    def __init__(self, command: str, environment: Mapping[str, str], max_bytes: int) -> None:
        self.command, self.environment, self.max_bytes = command, environment, max_bytes
        self.usage = {"calls": 0}

    def ask(self, request: str, seconds: float) -> str:
        self.usage["calls"] += 1
        try:
            code, stdout, stderr = self._run(request, seconds)
        except OSError as error:
            raise NoReply(f"could not be run: {error.strerror}") from error
        if code:
            last_line = stderr.strip().rpartition("\n")[2]
            missing = "no such file" in stderr.lower() or code == 127
            hint = " (it runs in an empty folder, so give absolute paths)" if missing else ""
            raise NoReply(f"exited with {code}{hint}{last_line and ': '}{last_line}")
        return stdout

    def _run(self, request: str, seconds: float) -> tuple[int, str, str]:
        # Stdin is a file with no name, so a program that never reads it blocks nothing.
        with (
            tempfile.TemporaryDirectory(prefix="faff-planner-", ignore_cleanup_errors=True) as folder,
            tempfile.TemporaryFile() as stdin,
            ExitStack() as afterwards,
        ):
            stdin.write(request.encode())
            stdin.seek(0)
            with deferred():
                process = subprocess.Popen(
                    self.command,
                    shell=True,
                    cwd=folder,
                    env={**self.environment, "PWD": folder},
                    stdin=stdin,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    start_new_session=True,
                )
                afterwards.callback(_end, afterwards.enter_context(process))
            stdout, stderr = self._output(process, seconds)
        return process.returncode, stdout.decode("utf-8-sig", "replace"), stderr.decode(errors="replace")

    def _output(self, process: "subprocess.Popen[bytes]", seconds: float) -> tuple[bytearray, bytearray]:
        """Reads until the program ends, not until its pipes close: a child of its own may hold them."""
        stdout, stderr = bytearray(), bytearray()
        deadline = time.monotonic() + seconds
        with selectors.DefaultSelector() as pipes:
            pipes.register(cast(IO[bytes], process.stdout), selectors.EVENT_READ, stdout)
            pipes.register(cast(IO[bytes], process.stderr), selectors.EVENT_READ, stderr)
            while time.monotonic() < deadline:
                ended = process.poll() is not None
                ready = pipes.select(0 if ended else _POLL_SECONDS)
                if ended and not ready:
                    return stdout, stderr
                for key, _ in ready:
                    if chunk := os.read(key.fd, 65536):
                        key.data.extend(chunk)
                    else:
                        pipes.unregister(key.fileobj)
                del stderr[:-_STDERR_BYTES]
                if len(stdout) > self.max_bytes:
                    raise NoReply(f"printed over {self.max_bytes} bytes (limits.spec_bytes)")
        raise NoReply(f"did not finish within {seconds:g} s (--planner-timeout)")


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
