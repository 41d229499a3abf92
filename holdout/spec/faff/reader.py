"""faff's criteria, each with its whole requirement, and a row for every one that the rule loses."""

import re
from collections.abc import Iterator, Sequence

from holdout.spec.criterion import Criterion
from holdout.spec.faff.lines import Line, commented_out, scan, scan_as_meant, section
from holdout.spec.faff.lost import find_lost
from holdout.spec.faff.rules import kind_of
from holdout.spec.faff.units import Unit, done_heading, find_units, scenarios_section
from holdout.spec.items import whole_items
from holdout.spec.requirements import ABOUT_SCENARIOS, Requirement, gather
from holdout.spec.wording import THEN, body_of

_NEAR = 40
_QUOTE_IT = "A leading `>` takes it out."


def read_faff(text: str, file: str) -> Iterator[Criterion]:
    lines = scan(text)
    units = find_units(lines)
    scenarios = [unit for unit in units if unit.source == "scenarios"]
    done = {unit.line: unit for unit in units if unit.source == "done"}
    under_done = section(lines, heading) if (heading := done_heading(lines)) else []
    commented = commented_out(lines)
    covered: set[int] = set()
    for wholes, rows in (
        (gather(scenarios, scenarios_section(lines), kind_of), {unit.line: unit for unit in scenarios}),
        (gather(whole_items(under_done), under_done, kind_of), done),
    ):
        for whole in wholes:
            if own := [rows[unit.line] for unit in whole.units if unit.line in rows]:
                covered.update(line.number for unit in whole.units for line in unit.lines)
                yield from _criteria(whole, own, file, commented, _given_above(whole, lines))
    meant = scan_as_meant(text)
    # An item that only a stray fence joins on to the one before it is still a requirement of its own.
    covered -= {line.number for line in under_done if line.fence and not meant[line.number - 1].fence}
    covered.update(unit.line for unit in units)
    for whole, mend in find_lost(lines, meant, covered | commented):
        yield _skipped(whole, file, mend)


def _criteria(
    whole: Requirement, rows: Sequence[Unit], file: str, commented: set[int], lost_given: int
) -> Iterator[Criterion]:
    """One row answers for the whole requirement, so that its requests are sent once."""
    body = whole.body()
    judged = min(rows, key=lambda row: ("scenario", "assertion", "prose").index(row.kind))
    for row in rows:
        blocker = ""
        if row.line in commented or not body:
            blocker = f"faff's rule counts the comment or empty item on line {row.line}. Delete it."
        elif row.source == "scenarios" and ABOUT_SCENARIOS.search(row.text):
            blocker = f"Line {row.line} is a sentence about scenarios, which counts as one. {_QUOTE_IT}"
        elif lost_given:
            blocker = (
                f"faff's rule cuts line {row.line} off from the Given on line {lost_given}. "
                "Write it as one item, with `And` for further steps and no blank line or list inside."
            )
        elif row is not judged:
            blocker = (
                f"faff's rule cuts line {row.line} off from the requirement on line {whole.head.line}; "
                f"{judged.id} stands for all of it. Write it as one item, with `And` for further steps "
                "and no blank line or bullet inside."
            )
        yield Criterion(
            ref=row.id,
            id=None if row.source == "done" and row.kind == "prose" else row.id,
            text=row.text,
            body=body if row is judged else body_of(row.parts),
            kind=row.kind,
            file=file,
            line=row.line,
            holdout="holdout" in row.markers,
            tier=row.tier,
            blocker=blocker,
            hint=_prose_hint(row, body) if row.kind == "prose" and not blocker else "",
            title=whole.title,
            label=row.ac_id,
        )


def _given_above(whole: Requirement, lines: Sequence[Line]) -> int:
    """The line of a Given in the same list item, where the requirement has gone on without it."""
    if whole.head.listed or whole.step != "when" or not whole.head.indent or "Given" in whole.body():
        return 0
    for line in reversed(lines[max(whole.head.line - _NEAR, 0) : whole.head.line - 1]):
        if THEN.search(line.text) or line.level:
            break
        if re.search(r"\bGiven\b", line.text):
            return line.number
        if line.trimmed and not line.indent:
            break
    return 0


def _prose_hint(row: Unit, body: str) -> str:
    if row.source == "scenarios" and (row.lines[0].level or re.fullmatch(r"[-*=]{3,}|[^\n]*:\**", row.text)):
        return f"Every line under Scenarios counts as a criterion. {_QUOTE_IT}"
    if row.source == "scenarios" and re.fullmatch(r"\*\*[^*\n]+\*\*[.:]?", row.text):
        return "A title counts as a criterion if its Given starts a new line. Put them on one line."
    if row.source == "done" and kind_of(body) != "prose":
        return "faff's rule classes an item by its first line. Adding MUST to that line makes it checkable."
    if THEN.search(body):
        return "Writing `Then` with exactly those capitals, or adding MUST, makes it checkable."
    return "If it names a request and its result, adding MUST makes it checkable."


def _skipped(whole: Requirement, file: str, mend: str) -> Criterion:
    line = whole.head.line
    text = body_of(whole.source())
    return Criterion(
        ref=f"line:{line}",
        id=None,
        text=text,
        body=whole.body(),
        kind=kind_of(text),
        file=file,
        line=line,
        holdout=any("holdout" in unit.markers for unit in whole.units),
        skipped=True,
        blocker=f"The requirement on line {line} is skipped. {mend}",
    )
