"""One run's result: what the block, the exit code and every report are made from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from holdout.plan.types import Planned
from holdout.probe.outcome import Evidence
from holdout.spec.criterion import Criterion, Spec
from holdout.verdict.rollup import Aggregate, RowVerdict


@dataclass(frozen=True)
class Waiver:
    by: str
    reason: str
    at: str


@dataclass(frozen=True)
class Row:
    criterion: Criterion
    planned: Planned
    verdict: RowVerdict
    evidence: tuple[Evidence, ...] = ()
    exercised: str | None = None
    expected: str | None = None
    observed: str | None = None
    repro: str = ""
    """The shell line of the step that failed."""
    reason: str | None = None
    reason_code: str | None = None
    waivable: bool = False
    """Only what no machine can judge is; a fault at run time never is."""
    waiver: Waiver | None = None
    elsewhere: bool = False
    """It belongs to another shard."""


@dataclass(frozen=True)
class Result:
    key: str
    spec: Spec
    rows: tuple[Row, ...]
    """In spec order. When the env was not ready they are all here, though the block lists none."""
    aggregate: Aggregate
    exit_code: int
    block: Mapping[str, Any]
    """The gated `holdout-verdict`."""
    verdict_path: Path
    env_fault: str = ""
    """Why the env was not ready."""
    logs: str = ""
    """The app's last log lines, when the env was not ready or a request got no proper answer."""
    warnings: tuple[str, ...] = ()
    left_to_others: int = 0
    """With `tiered`, how many criteria belong to other verifiers."""
    model_usage: Mapping[str, int] = field(default_factory=dict)
    """`calls`, `input_tokens` and `output_tokens`."""
    seconds: float = 0.0
