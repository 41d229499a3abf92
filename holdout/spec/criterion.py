"""What every reader produces."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

Kind = Literal["scenario", "assertion", "prose"]
Tier = Literal["running-stack", "integration", "delegated"]


@dataclass(frozen=True)
class Criterion:
    ref: str
    """Our name for it, unique in the spec; `--only` and `waive` take it."""
    id: str | None
    """The same as `ref`, except where faff's gate forbids an id."""
    text: str
    """What the verdict row shows."""
    body: str
    """The whole requirement, with wrapped lines, nested bullets and Background. Plans answer to this."""
    kind: Kind
    file: str
    line: int
    holdout: bool = False
    tier: Tier = "running-stack"
    skipped: bool = False
    """A requirement that faff's rule loses; it is listed only so that it is not dropped."""
    blocker: str = ""
    """Why it needs a human whatever a planner could do, and the mend. It is then never planned."""
    hint: str = ""
    """A mend to add to the reason if it ends up with a human."""
    title: str = ""
    """The scenario's own title, where the dialect has one."""
    background: str = ""
    """The requirement it sits under. It may say how to call the app, never what to expect."""
    tags: tuple[str, ...] = ()
    label: str = ""
    """The `[ac-N]` that the author gave a DONE item."""


@dataclass(frozen=True)
class Spec:
    path: str
    dialect: str
    criteria: tuple[Criterion, ...]
    files: tuple[Path, ...] = ()
    """Every file that was read."""
    warnings: tuple[str, ...] = ()
    apis: tuple[Mapping[str, Any], ...] = ()
    """OpenAPI documents that are part of the spec, or were derived from its contract tables."""
    defects: tuple[str, ...] = ()
    """What fails on the spec itself, whatever the app does. The run exits 1."""
