"""What a slot must do. Slots are found by name in the `faff_evaluate.env_slots` entry-point group."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol


class SlotError(Exception):
    """A slot could not do what was asked. The message says why, and what to do."""


class SlotUsageError(SlotError):
    """The request is wrong, and nothing was started."""


class EnvNotReady(SlotError):
    def __init__(self, cause: str, logs: str = "") -> None:
        super().__init__(cause)
        self.logs = logs


@dataclass(frozen=True)
class EnvRequest:
    compose: tuple[Path, ...] = ()
    service: str | None = None
    start: str | None = None
    url: str | None = None
    handle_file: Path | None = None
    command: str | None = None
    env_file: Path | None = None
    seed: str | None = None
    health: str | None = None
    headers: tuple[tuple[str, str], ...] = ()
    ready_timeout: float = 120
    build_timeout: float = 1800
    allow_privileged: bool = False
    keep: bool = False
    """The env is to outlive this process."""
    keep_unready: bool = True
    """With `keep`, an env that never gets ready stays too, to be looked at."""
    private_files: tuple[Path, ...] = ()
    """The spec, the settings, the plans and the waivers: a slot warns if the app can see them."""
    private_variables: tuple[str, ...] = ()
    """The judge's own secrets, which the app must not inherit."""
    warn: Callable[[str], None] = lambda message: None


class Controls(Protocol):
    """`service=None` is the app itself. Each raises SlotError where the slot cannot do it.

    `restart` and `start` return once the service is ready again, at the same endpoint.
    """

    def restart(self, service: str | None) -> None: ...
    def stop(self, service: str | None) -> None: ...
    def start(self, service: str | None) -> None: ...
    def logs(self, service: str | None) -> str: ...


class Env(Controls, Protocol):
    @property
    def handle(self) -> Mapping[str, Any]: ...

    def teardown(self) -> None: ...


class Slot(Protocol):
    def up(self, request: EnvRequest) -> Env:
        """Leaves nothing running when it raises, unless the request says to keep it."""

    def down(self, teardown_ref: str) -> None:
        """Remove an env that another process brought up. One that is already gone is no error."""
