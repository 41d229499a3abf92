"""The `handed` slot: an env that someone else made, described by a handle."""

import os
from functools import cached_property
from pathlib import Path

from env_slots.handle import MAX_HANDLE_BYTES, Handle, gate_handle, masked, parse_handle
from env_slots.leases import Lease
from env_slots.protocol import Controls, EnvRequest, SlotError, SlotUsageError
from env_slots.registry import find_slot
from env_slots.shell import run, tail, through_shell
from env_slots.url import BorrowedEnv

_TEARDOWN_SECONDS = 120
_COMPOSE_NAMES = ("compose", "faffter-noon-env-compose")


class HandedSlot:
    def up(self, request: EnvRequest) -> "HandedEnv":
        if request.handle_file is None:
            raise SlotUsageError("The handed slot needs a handle. Give it with --env-handle.")
        handle = read_handle(request.handle_file)
        lease = Lease.open("handed")
        with lease.starting(request):
            return HandedEnv(handle, request, lease)

    def down(self, teardown_ref: str) -> None:
        if lease := Lease.find(teardown_ref):
            lease.release()


class HandedEnv:
    def __init__(self, handle: Handle, request: EnvRequest, lease: Lease) -> None:
        self.handle, self._request, self._lease = handle, request, lease
        way_down = {key: handle.get(key) for key in ("teardown_cmd", "teardown_ref", "provisioner")}
        lease.note(handle={**way_down, "credentials": handle.get("credentials")}, cwd=str(Path.cwd()))

    def restart(self, service: str | None) -> None:
        self._controls.restart(service)

    def stop(self, service: str | None) -> None:
        self._controls.stop(service)

    def start(self, service: str | None) -> None:
        self._controls.start(service)

    def logs(self, service: str | None) -> str:
        return self._controls.logs(service)

    def teardown(self) -> None:
        self._lease.release()

    @cached_property
    def _controls(self) -> Controls:
        """A compose stack can be controlled whoever started it."""
        handle = gate_handle(self.handle)
        if handle["provisioner"].rpartition(":")[2] not in _COMPOSE_NAMES or handle["violations"]:
            return BorrowedEnv(handle)
        from env_slots.address import engine_address
        from env_slots.compose.controls import StackControls

        return StackControls(engine_address(), handle, self._request)


def read_handle(path: Path) -> Handle:
    try:
        with open(0 if str(path) == "-" else path, "rb", closefd=str(path) != "-") as file:
            data = file.read(MAX_HANDLE_BYTES + 1)
        if len(data) > MAX_HANDLE_BYTES:
            raise ValueError(f"it is over {MAX_HANDLE_BYTES} bytes")
        return parse_handle(data.decode("utf-8-sig"))
    except OSError as error:
        raise SlotUsageError(f"Cannot read the env handle {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise SlotUsageError(f"The env handle {path} is not UTF-8 text. Save it as UTF-8.") from error
    except ValueError as error:
        raise SlotUsageError(f"{path} is not an env handle: {error}.") from error


def tear_down(given: Handle, cwd: str) -> None:
    """By the handle's `teardown_cmd`, else by the slot that made it."""
    handle = gate_handle(given)
    ref, provisioner = handle["teardown_ref"], handle["provisioner"]
    if handle.get("teardown_cmd", "").strip():
        with Lease.open("teardown") as lease:
            command = through_shell(handle["teardown_cmd"])
            done = run(lease, command, os.environ, _TEARDOWN_SECONDS, cwd if Path(cwd).is_dir() else None)
            said = masked(tail(done.stdout, done.stderr), given)
        if done.failure:
            raise SlotError(f"The env may still be up: its teardown_cmd {done.failure}.\n{said}".strip())
        return
    if not (ref and provisioner):
        raise SlotError("The env was not torn down: its handle does not say how. Remove it yourself.")
    try:
        slot = find_slot(provisioner)
    except SlotUsageError as error:
        raise SlotError(
            f"The env {ref!r} was not torn down: its handle has no teardown_cmd, and no slot is named "
            f"{provisioner!r}. Remove it yourself."
        ) from error
    slot.down(ref)
