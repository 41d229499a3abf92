"""A lease says what a run has started. It is written first, so that another process can clean up.

It is a folder that holds `lease.json`, logs, and a `lock` that its owner holds for as long as it lives.
"""

import fcntl
import json
import os
import re
import secrets
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from env_slots.handle import down_command
from env_slots.protocol import EnvNotReady, EnvRequest, SlotError
from env_slots.sessions import Session
from env_slots.watchdog import watching

VERSION = 1
REF = re.compile(r"faff-[a-z]+-[0-9a-f]{12}")
_GRACE_SECONDS = 2
_SETTLE_SECONDS = 1.5


def state_folder() -> Path:
    if named := os.environ.get("FAFF_EVALUATE_STATE"):
        return Path(named).absolute()
    base = os.environ.get("XDG_STATE_HOME") or os.path.expanduser("~/.local/state")  # noqa: PTH111
    return Path(base, "faff-evaluate").absolute()


class Lease:
    """Its `record` may hold `sessions` to end, an `engine` to sweep and a `handle` to tear down."""

    def __init__(self, folder: Path, record: dict[str, Any]) -> None:
        self.folder, self.record = folder, record
        self.ref = folder.name
        self.compose_log = folder / "compose.log"
        self.held = ExitStack()
        """What this process holds for the env: the lock, the watchdog and claims on ports."""

    @classmethod
    def open(cls, kind: str, **record: Any) -> Self:
        try:
            lease = cls(_new_folder(f"faff-{kind}-{secrets.token_hex(6)}"), {"version": VERSION})
            lease.lock()
            lease.held.enter_context(watching(lease.folder))
        except OSError as error:
            advice = "Set FAFF_EVALUATE_STATE to a folder that you can write to."
            raise EnvNotReady(f"Cannot write a lease: {error.strerror}. {advice}") from error
        lease.note(kept=False, sessions=[], **record)
        return lease

    @classmethod
    def read(cls, folder: Path) -> Self | None:
        try:
            record = json.loads((folder / "lease.json").read_bytes())
            version = int(record["version"])
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise SlotError(f"The lease in {folder} cannot be read. Remove that folder.") from error
        if version > VERSION:
            raise SlotError(f"The lease in {folder} is from a newer faff-evaluate. Upgrade to remove it.")
        return cls(folder, record)

    @classmethod
    def find(cls, ref: str) -> Self | None:
        return cls.read(state_folder() / ref) if REF.fullmatch(ref) else None

    def lock(self) -> bool:
        """False if its owner still lives."""
        try:
            file = self.held.enter_context((self.folder / "lock").open("w"))
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, FileNotFoundError):
            self.held.close()
            return False
        return True

    def note(self, **changes: Any) -> None:
        self.record.update(changes)
        self.write("lease.json", json.dumps(self.record))

    def write(self, name: str, text: str) -> Path:
        draft = self.folder / "draft"
        try:
            draft.write_text(text, encoding="utf-8")
            return draft.replace(self.folder / name)
        except OSError as error:
            raise EnvNotReady(f"Cannot write in {self.folder}: {error.strerror}.") from error

    def spawn(
        self,
        command: Sequence[str],
        variables: Mapping[str, str],
        log: Path,
        stdout: Path | None = None,
        cwd: str | None = None,
    ) -> "subprocess.Popen[bytes]":
        """Start a command, which waits at a gate until the lease names it."""
        with log.open("ab") as errors, (stdout or log).open("ab") as output:
            process = subprocess.Popen(
                ["/bin/sh", "-c", 'read _ && exec "$@" </dev/null', "sh", *command],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=errors,
                env=variables,
                cwd=cwd,
                start_new_session=True,
            )
        assert process.stdin
        self.held.callback(process.poll)
        with process.stdin:
            self.note(sessions=[*self.record["sessions"], Session.led_by(process.pid)])
            process.stdin.write(b"\n")
        return process

    @contextmanager
    def starting(self, request: EnvRequest) -> Iterator[None]:
        """Around a slot's start: a failure leaves nothing, and `keep` calls off the watchdog."""
        try:
            yield
        except BaseException as error:
            started = self.record["sessions"] or "handle" in self.record
            if isinstance(error, EnvNotReady) and request.keep and request.keep_unready and started:
                self.keep()
                request.warn(f"The env was left as it is. Remove it with: {down_command(self.ref)}")
            else:
                try:
                    self.release()
                except SlotError as failure:
                    request.warn(str(failure))
            raise
        if request.keep:
            self.keep()

    def keep(self) -> None:
        self.note(kept=True)
        if "handle" in self.record and not self._is_busy():
            # Its own handle says how to remove such an env, so nobody would ever remove the lease.
            shutil.rmtree(self.folder, ignore_errors=True)
        self.held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        self.release(cut_short=not isinstance(error, Exception | None))

    def release(self, cut_short: bool = False) -> None:
        """Remove all that the lease names, then the lease. If the engine fails, it stays for `env prune`."""
        with self.held:
            try:
                if handle := self.record.pop("handle", None):
                    from env_slots.handed import tear_down

                    tear_down(handle, self.record["cwd"])
            finally:
                self._sweep(cut_short)
                shutil.rmtree(self.folder, ignore_errors=True)

    def _is_busy(self) -> bool:
        return any(Session(*session).members() for session in self.record["sessions"])

    def _sweep(self, cut_short: bool) -> None:
        on_engine = "engine" in self.record
        cut_short = on_engine and (cut_short or self._is_busy())
        for session in self.record["sessions"]:
            Session(*session).end(0 if on_engine else _GRACE_SECONDS)
        if on_engine:
            from env_slots.engine import connect, remove_build_steps, remove_project

            # The engine may still be making the last thing that it was asked for, so look twice.
            for pause in (0, _SETTLE_SECONDS) if cut_short else (0,):
                time.sleep(pause)
                with connect(self.record["engine"]) as engine:
                    if self.compose_log.exists():
                        remove_build_steps(engine, self.compose_log)
                    remove_project(engine, self.ref)


def _new_folder(ref: str) -> Path:
    with suppress(OSError):
        state_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        (state_folder() / ref).mkdir(mode=0o700)
        return state_folder() / ref
    # With no home to write to, the watchdog still works; only other processes cannot find the lease.
    folder = Path(tempfile.gettempdir(), ref)
    folder.mkdir(mode=0o700)
    return folder
