"""Where a loop stands and how it can end. The state is saved at each step, so that a loop can resume."""

from enum import IntEnum
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from holdout.errors import SettingsError
from holdout.files import VERSION, check_version, read_text, write_atomically
from holdout.limits import MIB

Phase = Literal["judging", "building"]


class Stop(IntEnum):
    """Each is the exit code."""

    SUCCESS = 0
    NEEDS_HUMAN = 3
    ROUND_CAP = 4
    STALLED = 5
    TIME_BUDGET = 6
    COST_BUDGET = 7
    TAMPERED = 8
    DECLINED = 9

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", "-")


class Round(BaseModel):
    target: str
    """The ref that the builder was handed."""
    builder_exit: int | None = None
    cost: float | None = None
    outcome: str = ""
    """Empty until the round is judged."""


class State(BaseModel):
    version: int = VERSION
    spec: str
    rounds: list[Round] = []
    seconds: float = 0
    phase: Phase = "judging"
    fingerprints: dict[str, str] = {}
    criteria_digest: str = ""
    held: list[str] | None = None
    """The refs that were met at the last checkpoint, or at the start."""
    failing: list[str] = []
    unchanged_rounds: int = 0

    @property
    def cost(self) -> float:
        return round(sum(each.cost or 0 for each in self.rounds), 9)

    def save(self, path: Path) -> None:
        write_atomically(path, self.model_dump_json(indent=2).encode())


class _Versioned(BaseModel):
    version: int


def load_state(path: Path, spec: str) -> State:
    if not path.exists():
        return State(spec=spec)
    text = read_text(path, 64 * MIB)
    try:
        check_version(_Versioned.model_validate_json(text).version, path)
        state = State.model_validate_json(text)
    except ValidationError as error:
        raise SettingsError(f"{path} is not a loop's state. Start anew with --fresh.") from error
    if state.spec != spec:
        raise SettingsError(f"{path} is an unfinished loop on {state.spec}. Give another --run, or --fresh.")
    return state
