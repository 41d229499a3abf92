"""Scenarios that Markdown lays out as bullets or as table rows."""

import re
from collections.abc import Sequence

from holdout.spec.faff.lines import Line
from holdout.spec.items import payloads
from holdout.spec.wording import body_of, label_of

_KEYWORD = "given|when|then|and|but"
_STEP = re.compile(rf"(?:- )?([*_]{{0,2}})({_KEYWORD}):?\1:?(?: +|$)", re.IGNORECASE)
_DIVIDER = re.compile(r"\|[-:| ]+")
_BOOKKEEPING = re.compile(r"#|id|no\.?|status|done|priority|owner|", re.IGNORECASE)


def steps_of(lines: Sequence[Line]) -> str:
    """One step a line, each opening with its plain keyword."""
    data = payloads(lines)
    source = (
        line.text
        for line in lines
        if line.trimmed != "---" and (not line.is_fence or (line.fence or line).number in data)
    )
    steps: list[list[str]] = []
    fenced = False
    for line in body_of(source).split("\n"):
        wraps = steps and not fenced and not steps[-1][0].startswith(("```", "|"))
        step = None if fenced else _STEP.match(line)
        fenced ^= line.startswith("```")
        if step and (not steps or step[1] or line.startswith("- ") or not step[2].islower()):
            steps.append([step[2].capitalize(), line[step.end() :]])
        elif wraps and not line.startswith(("```", "|", "- ")):
            steps[-1].append(line)
        else:
            steps.append([line])
    return "\n".join(" ".join(words) for words in steps)


def table_rows(lines: Sequence[Line]) -> list[tuple[int, str, str]]:
    """The line, id and words of each row, if the lines are a table."""
    if len(lines) < 3 or not _DIVIDER.fullmatch(lines[1].trimmed):
        return []
    header = [name.strip("*_") for name in _cells(lines[0])]
    rows = []
    for line in lines[2:]:
        cells = _cells(line)
        names = header[: len(cells)] + ["-"] * (len(cells) - len(header))
        words = [
            f"{name.capitalize()} {cell}" if re.fullmatch(_KEYWORD, name, re.IGNORECASE) else cell
            for name, cell in zip(names, cells, strict=True)
            if cell and (not _BOOKKEEPING.fullmatch(name) or _is_result(cell))
        ]
        rows.append((line.number, label_of(cells[0]), body_of(words)))
    return rows


def _is_result(cell: str) -> bool:
    """A "Status" column may hold an HTTP status as well as a state of work."""
    return bool(re.match(r"\W*+[1-5](?:\d\d|xx)\b", cell))


def _cells(line: Line) -> list[str]:
    row = line.trimmed.removeprefix("|").removesuffix("|")
    return [cell.strip().replace("\\|", "|") for cell in re.split(r"(?<!\\)\|", row)]
