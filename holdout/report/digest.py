"""What every report says, in the order that a reader needs it. The writers add only the markup."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from holdout.report.text import counted, shell_line
from holdout.verdict.result import Result, Row

TITLES = {"unmet": "Unmet", "needs-human": "Needs a human", "waived": "Waived", "met": "Met"}
REPRODUCE = "Reproduce"


@dataclass(frozen=True)
class Digest:
    result: Result
    """Without the rows of other shards."""
    headline: str
    counts: dict[str, int]
    """Of each status that occurs, hidden rows included."""
    groups: dict[str, list[Row]]
    """The rows that may be shown, by status, worst first."""
    warnings: tuple[str, ...]
    facts: list[tuple[str, str]]

    @property
    def tally(self) -> str:
        return ", ".join(f"{count:,} {status}" for status, count in self.counts.items())


def digest_of(result: Result, *, hide_holdouts: bool = False) -> Digest:
    elsewhere = sum(row.elsewhere for row in result.rows)
    result = replace(result, rows=tuple(row for row in result.rows if not row.elsewhere))
    found = Counter(map(status_of, result.rows))
    counts = {status: found[status] for status in TITLES if found[status]}
    shown = [row for row in result.rows if not (hide_holdouts and row.criterion.holdout)]
    facts, warnings = _facts(result), result.warnings
    if len(shown) < len(result.rows):
        facts.insert(0, ("Not shown", holdout_count(result.rows)))
        # A warning may quote any criterion.
        warnings = (f"{counted(len(warnings), 'warning')} in the full report.",) if warnings else ()
    headline = _headline(result, counts)
    if elsewhere:
        headline += f" in this shard, with {elsewhere:,} left to the others"
    return Digest(result, headline, counts, grouped(shown), warnings, facts)


def status_of(row: Row) -> str:
    return "waived" if row.waiver and row.verdict == "needs-human" else row.verdict


def grouped(rows: Sequence[Row]) -> dict[str, list[Row]]:
    groups = {status: [row for row in rows if status_of(row) == status] for status in TITLES}
    return {status: members for status, members in groups.items() if members}


def holdout_count(rows: Sequence[Row]) -> str:
    """All that a builder may learn of the holdout scenarios."""
    groups = grouped([row for row in rows if row.criterion.holdout])
    parts = ", ".join(f"{len(members):,} {status}" for status, members in groups.items())
    return f"{counted(sum(map(len, groups.values())), 'holdout scenario')} ({parts})" if groups else ""


def place(row: Row) -> str:
    return f"{row.criterion.file}:{row.criterion.line}"


def details(row: Row) -> list[tuple[str, str]]:
    """Why the row has its verdict, as labelled lines."""
    waiver = row.waiver
    lines = [
        ("Reason", row.reason),
        ("Exercised", row.exercised),
        ("Expected", row.expected),
        ("Observed", row.observed),
        (REPRODUCE, shell_line(row.repro)),
        ("Waived", waiver and f"by {waiver.by} at {waiver.at}: {waiver.reason}"),
    ]
    return [(label, text) for label, text in lines if text]


def _headline(result: Result, counts: dict[str, int]) -> str:
    total = counted(len(result.rows), "criterion", "criteria")
    if result.env_fault:
        return "The env was not ready, so nothing was exercised"
    if not result.rows:
        return "There are no criteria to judge"
    if unmet := counts.get("unmet"):
        return f"{unmet:,} of {total} {'is' if unmet == 1 else 'are'} unmet"
    if open_rows := counts.get("needs-human"):
        return f"{open_rows:,} of {total} {'needs' if open_rows == 1 else 'need'} a human"
    if waived := counts.get("waived"):
        return f"Nothing is unmet, and {waived:,} of {total} {'is' if waived == 1 else 'are'} waived"
    met = "The one criterion is met" if len(result.rows) == 1 else f"All {total} are met"
    return f"{met}, but the run did not pass" if result.exit_code else met


def _facts(result: Result) -> list[tuple[str, str]]:
    planners = Counter(row.planned.planner for row in result.rows if row.planned.plan)
    usage = result.model_usage
    facts = [
        ("Spec", f"{result.spec.path} (dialect: {result.spec.dialect})"),
        ("Planned by", ", ".join(f"{name} ({count:,})" for name, count in planners.most_common())),
    ]
    if calls := usage.get("calls"):
        tokens = f"{usage.get('input_tokens', 0):,} tokens in, {usage.get('output_tokens', 0):,} out"
        facts.append(("Model", f"{counted(calls, 'call')}, {tokens}"))
    if result.left_to_others:
        left = counted(result.left_to_others, "criterion", "criteria")
        facts.append(("Not judged", f"{left} left to other verifiers"))
    facts.append(("Verdict", str(result.verdict_path)))
    return [(label, text) for label, text in facts if text]
