"""When the loop stops, and what the builder gets next."""

from collections import Counter
from dataclasses import dataclass

from holdout.loop.builder import ENV, HOLDOUTS
from holdout.loop.state import State, Stop
from holdout.report.text import counted
from holdout.verdict.result import Result, Row


@dataclass(frozen=True)
class Caps:
    rounds: int
    stall_rounds: int
    seconds: float
    cost: float | None


class Stopped(Exception):
    def __init__(self, stop: Stop, why: str) -> None:
        self.stop, self.why = stop, why


def failures(result: Result, held: set[str]) -> list[str]:
    """What a builder can mend: what is unmet, what held before, and what the app left undecided."""
    if result.env_fault:
        return [ENV]
    return [
        row.criterion.ref
        for row in result.rows
        if row.verdict == "unmet"
        or (row.verdict != "met" and (row.criterion.ref in held or _is_the_apps_fault(row)))
    ]


def _is_the_apps_fault(row: Row) -> bool:
    """It was exercised, but set-up failed or no answer came."""
    return bool(row.evidence) and not row.waivable and row.reason_code != "credentials-unavailable"


def stop_if_due(state: State, result: Result, caps: Caps) -> None:
    if result.exit_code == 0:
        raise Stopped(Stop.SUCCESS, "Every criterion holds.")
    if state.seconds >= caps.seconds:
        raise Stopped(Stop.TIME_BUDGET, f"The {caps.seconds:g} s are spent.")
    if not state.failing:
        why = "The spec tree itself fails." if result.spec.defects else "What is left needs a person."
        raise Stopped(Stop.NEEDS_HUMAN, f"Nothing is unmet. {why}")
    if state.unchanged_rounds >= caps.stall_rounds:
        raise Stopped(
            Stop.STALLED, f"The failures have been the same for {counted(caps.stall_rounds, 'round')}."
        )
    if len(state.rounds) >= caps.rounds:
        raise Stopped(Stop.ROUND_CAP, f"Criteria still fail after {counted(caps.rounds, 'round')}.")
    if caps.cost is not None and state.cost >= caps.cost:
        raise Stopped(Stop.COST_BUDGET, f"The builder has spent {state.cost:g} of {caps.cost:g}.")
    if caps.cost is not None and any(
        each.cost is None and each.builder_exit is not None for each in state.rounds
    ):
        raise Stopped(
            Stop.COST_BUDGET, "The builder wrote no cost to $HOLDOUT_COST_FILE, so no budget can hold."
        )


def next_target(state: State, result: Result) -> str:
    """A regression first, then the least tried, so that one hard criterion does not block the rest."""
    if result.env_fault:
        return ENV
    failing, held = set(state.failing), set(state.held or ())
    tries = Counter(each.target for each in state.rounds)
    rows = [row for row in result.rows if row.criterion.ref in failing and not row.criterion.holdout]
    rows.sort(
        key=lambda row: (row.verdict != "unmet", row.criterion.ref not in held, tries[row.criterion.ref])
    )
    return rows[0].criterion.ref if rows else HOLDOUTS
