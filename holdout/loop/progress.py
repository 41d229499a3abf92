"""PROGRESS.md. The builder reads it, so holdout scenarios stand in it only as a count."""

from collections.abc import Collection, Mapping
from pathlib import Path

from holdout.files import write_atomically
from holdout.loop.state import State
from holdout.report.digest import TITLES, grouped, holdout_count
from holdout.report.markup import code, words
from holdout.report.text import counted
from holdout.verdict.result import Result

_START, _END = b"<!-- faff-evaluate loop -->", b"<!-- end of faff-evaluate loop -->"


def write_progress(path: Path, state: State, result: Result | None, status: str) -> None:
    """Only what lies between our two markers is replaced; the rest is the builder's to keep notes in."""
    blocks = ["# Progress", f"Status: {words(status)}"]
    blocks.append(f"{counted(len(state.rounds), 'round')}, {state.seconds:.0f} s, cost {state.cost:g}.")
    if result:
        for name, rows in grouped([row for row in result.rows if not row.criterion.holdout]).items():
            blocks.append(f"## {TITLES[name]} ({len(rows)})")
            blocks.append("\n".join(f"- {code(r.criterion.ref)}: {words(r.criterion.text)}" for r in rows))
        if withheld := holdout_count(result.rows):
            blocks.append(f"Withheld: {withheld}.")
    if state.rounds:
        lines = ["| Round | Handed to the builder | Outcome |", "|---|---|---|"]
        for number, each in enumerate(state.rounds, 1):
            lines.append(f"| {number} | {words(each.target)} | {words(each.outcome or 'not judged')} |")
        blocks += ["## Rounds", "\n".join(lines)]
    before, _, rest = (path.read_bytes() if path.is_file() else b"").partition(_START)
    after = rest.partition(_END)[2] or b"\n"
    gap = b"\n" if before and not before.endswith(b"\n") else b""
    ours = b"\n\n".join([_START, *(block.encode() for block in blocks), _END])
    write_atomically(path, before + gap + ours + after)


def named(refs: Collection[str], result: Result, aliases: Mapping[str, str]) -> str:
    """Visible criteria by name, and holdout scenarios as a count."""
    rows = [row.criterion for row in result.rows if row.criterion.ref in refs]
    names = [aliases.get(each.ref, each.ref) for each in rows if not each.holdout]
    hidden = len(rows) - len(names)
    return ", ".join(names + [counted(hidden, "holdout scenario")] * bool(hidden))
