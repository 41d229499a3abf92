"""The evidence folder: one page of every step, with screenshots beside it.

One page, because a file for each of 5,000 criteria would cost more than exercising them.
"""

import base64
import io
import re
from collections.abc import Iterator
from pathlib import Path

from holdout.errors import StoreError
from holdout.files import write_atomically
from holdout.probe.outcome import Evidence
from holdout.report.digest import place
from holdout.report.markup import code, code_block
from holdout.report.text import shell_line
from holdout.verdict.result import Result, Row

PAGE = "evidence.md"
OUTCOMES = {True: "held", False: "failed", None: "undecided"}


def evidence_ref(key: str, row: Row) -> str | None:
    """Where the row's evidence is, from the store's top folder."""
    return f"{key}/{PAGE}#{_anchor(row)}" if row.evidence else None


def clear_evidence(folder: Path) -> None:
    """Removes only files of ours: the key may happen to name a folder of the user's."""
    try:
        if folder.is_symlink():
            folder.unlink()
        elif folder.is_dir():
            for path in (folder / PAGE, *folder.glob("screenshot-*.png")):
                path.unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"Cannot clear the old evidence in {folder}: {error.strerror}.") from error


def write_evidence(result: Result, folder: Path) -> None:
    clear_evidence(folder)
    # Block by block, as several whole copies of a large page would set the run's peak of memory.
    page = io.BytesIO()
    page.write(f"# Evidence for {code(result.key)}\n".encode())
    page.writelines(f"\n{block}\n".encode() for block in _blocks(result, folder))
    write_atomically(folder / PAGE, page.getvalue())


def _blocks(result: Result, folder: Path) -> Iterator[str]:
    """Also writes each screenshot that it links to."""
    if not any(row.evidence for row in result.rows):
        yield "Nothing was exercised."
    for position, row in enumerate(result.rows, 1):
        if not row.evidence:
            continue
        yield f"## {_anchor(row)}"
        yield f"**{row.verdict}**: {code(row.criterion.ref)} at {code(place(row))}"
        yield code_block(row.criterion.body)
        for number, step in enumerate(row.evidence, 1):
            yield from _step(number, step)
            if step.screenshot:
                name = f"screenshot-{position}-{number}.png"
                write_atomically(folder / name, base64.b64decode(step.screenshot))
                yield f"![The page after step {number}]({name})"


def _anchor(row: Row) -> str:
    return re.sub(r"[\W_]+", "-", row.criterion.ref).lower()


def _step(number: int, step: Evidence) -> Iterator[str]:
    yield f"### Step {number}: {code(step.action)}"
    if step.findings:
        yield "\n".join(
            f"- **{OUTCOMES[finding.held]}** {code(finding.quote) if finding.quote else '(guard)'}: "
            f"expected {code(finding.expected)}, observed {code(finding.observed)}"
            for finding in step.findings
        )
    if step.repro:
        yield code_block(shell_line(step.repro), "sh")
    yield from (code_block(text) for text in (step.request, step.response) if text)
