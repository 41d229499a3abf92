"""Feedback that is safe to hand to the builder: visible criteria in full, holdout scenarios as a count."""

from collections.abc import Iterable

from holdout.report.digest import TITLES, grouped, holdout_count
from holdout.report.markdown import in_full
from holdout.report.markup import code, words
from holdout.verdict.result import Row


def feedback(rows: Iterable[Row]) -> str:
    """Markdown. It names no file or line, which would point the builder at the full spec."""
    rows = [row for row in rows if not row.elsewhere]
    blocks = ["# Feedback for the builder"]
    if withheld := holdout_count(rows):
        blocks.append(f"Withheld: {withheld}.")
    for status, members in grouped([row for row in rows if not row.criterion.holdout]).items():
        blocks.append(f"## {TITLES[status]} ({len(members):,})")
        if status == "met":
            blocks.append("\n".join(f"- {code(m.criterion.ref)}: {words(m.criterion.body)}" for m in members))
        else:
            blocks.extend(map(in_full, members))
    if not rows:
        blocks.append("No criteria were judged.")
    return "\n\n".join(blocks) + "\n"
