"""Rows to the `holdout-verdict` block, which must pass the gate before anyone sees it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from holdout.errors import HoldoutError
from holdout.verdict.gate import gate_verdict
from holdout.verdict.result import Row
from holdout.verdict.rollup import aggregate_of


def block_of(
    rows: Sequence[Row], evidence_ref: Callable[[Row], str | None], more: Mapping[str, Any]
) -> dict[str, Any]:
    block = {
        "aggregate": aggregate_of(row.verdict for row in rows),
        "code_blind": True,
        "criteria": [_entry(row, evidence_ref(row)) for row in rows],
        "violations": [],
        **more,
    }
    if violations := gate_verdict(block)["violations"]:
        raise HoldoutError(
            f"The verdict fails its own gate, which is a bug in faff-evaluate: {violations[0]}."
        )
    return block


def not_ready_block(cause: str, more: Mapping[str, Any]) -> dict[str, Any]:
    """The note is the one violation that a block of ours may carry."""
    return block_of((), lambda row: None, more) | {"violations": [f"env not ready: {cause}"]}


def _entry(row: Row, evidence_ref: str | None) -> dict[str, Any]:
    criterion = row.criterion
    return {
        "ref": criterion.ref,
        **({"id": criterion.id} if criterion.id else {}),
        "text": criterion.text,
        "holdout": criterion.holdout,
        "class": criterion.kind,
        "verdict": row.verdict,
        "evidence_present": bool(row.evidence),
        "exercised": row.exercised,
        "expected": row.expected,
        "observed": row.observed,
        "evidence_ref": evidence_ref,
        "reason": row.reason,
        "reason_code": row.reason_code,
        "planner": row.planned.planner if row.planned.runs and row.planned.planner else None,
    }
