"""All that a probe knows of the env and the run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from env_slots.protocol import Controls
from holdout.actors import Actor
from holdout.limits import Limits
from holdout.redact import Redactor


@dataclass(frozen=True)
class Target:
    handle: Mapping[str, Any]
    """A gated env handle."""
    controls: Controls
    redact: Redactor
    deadline: float
    """On the `time.monotonic` clock."""
    timeout: float = 10
    headers: Mapping[str, str] = field(default_factory=dict)
    actors: Mapping[str, Actor] = field(default_factory=dict)
    secrets: Mapping[str, str] = field(default_factory=dict)
    """The environment variables that the actors name."""
    browser: bool = True
    chromium: Path | None = None
    limits: Limits = field(default_factory=Limits)
