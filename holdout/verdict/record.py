"""What a run has learnt so far, and the rows that follow from it. It may be cut short at any point."""

from dataclasses import dataclass, field, replace
from typing import Any

from holdout.plan.types import Planned
from holdout.probe.outcome import Outcome
from holdout.spec.criterion import Criterion
from holdout.verdict.result import Row, Waiver
from holdout.verdict.rollup import exit_code_of
from holdout.verdict.rows import NOT_PLANNED, not_exercised, row_of
from holdout.verdict.scope import Scope


@dataclass
class Record:
    planned: dict[str, Planned] = field(default_factory=dict)
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    waivers: dict[str, Waiver] = field(default_factory=dict)
    halt: str = ""
    """Why the run stopped early."""
    env_not_ready: bool = False
    logs: str = ""
    attestation: dict[str, Any] | None = None
    model_usage: dict[str, int] = field(default_factory=dict)

    def rows(self, scope: Scope) -> list[Row]:
        """One for each criterion listed, whatever went wrong."""
        chosen = {criterion.ref for criterion in scope.chosen}
        return [
            self.row(criterion) if criterion.ref in chosen else _left_out(criterion, scope)
            for criterion in scope.listed
        ]

    def row(self, criterion: Criterion) -> Row:
        planned, outcome = self.planned.get(criterion.ref, NOT_PLANNED), self.outcomes.get(criterion.ref)
        if outcome is None and (self.halt or planned.runs):
            return not_exercised(criterion, planned, self.halt, self.env_not_ready)
        row = row_of(criterion, planned, outcome)
        return replace(row, waiver=self.waivers.get(criterion.ref)) if row.waivable else row


def exit_code(rows: list[Row], scope: Scope, *, strict: bool) -> int:
    ours = [row for row in rows if not row.elsewhere]
    waiting = any(row.verdict == "needs-human" and not row.waiver for row in ours)
    return exit_code_of(
        unmet=any(row.verdict == "unmet" for row in ours) or bool(scope.spec.defects),
        needs_human=waiting or not rows or bool(scope.unlistable),
        strict=strict,
    )


def _left_out(criterion: Criterion, scope: Scope) -> Row:
    if criterion.ref in scope.share:
        return not_exercised(criterion, NOT_PLANNED, "It is left out by --only.")
    return replace(not_exercised(criterion, NOT_PLANNED, "It belongs to another shard."), elsewhere=True)
