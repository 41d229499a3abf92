"""A Markdown file with front matter, read as sections, list items and tables."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from holdout.files import read_text
from holdout.limits import Limits
from holdout.spec.commonmark import parse
from holdout.spec.faff.lines import Line
from holdout.spec.wording import body_of, plain_spaces

FRONT_MATTER = re.compile(r"---[ \t]*\r?\n(.*?)^---[ \t]*\r?$", re.DOTALL | re.MULTILINE)
_ITEM = re.compile(r"( *)(?:[-*+]|\d{1,9}[.)]) +(\[[ xX~-]?\](?!\())?")
_CELL_END = re.compile(r"(?<!\\)\|")
_RULED = re.compile(r":?-+:?")


@dataclass(frozen=True)
class Item:
    line: Line
    body: str
    """With its wrapped lines and nested bullets. A nested checkbox is an item of its own."""
    is_box: bool


@dataclass(frozen=True)
class TableRow:
    line: Line
    cells: dict[str, str]
    """By the column's heading, in lower case."""

    def cell(self, *columns: str) -> str:
        """From the first column that starts with one of the names. A dash is an empty cell."""
        found = (text for name in columns for column, text in self.cells.items() if column.startswith(name))
        text = next(found, "")
        return text if text.strip("—–- ") else ""


@dataclass(frozen=True)
class Page:
    path: Path
    front: dict[str, Any]
    lines: list[Line]
    front_lines: int

    def value(self, key: str) -> str:
        return "" if self.front.get(key) is None else str(self.front[key]).strip()

    def values(self, key: str) -> list[str]:
        found = self.front.get(key) or []
        return [str(each) for each in (found if isinstance(found, list) else [found])]


def read_page(path: Path, limits: Limits) -> Page:
    from holdout import safe_yaml

    text = read_text(path, limits.spec_bytes)
    found = FRONT_MATTER.match(text)
    front = safe_yaml.load("\n" + found[1], str(path), limits) if found else None
    return Page(path, front if isinstance(front, dict) else {}, parse(text), front_lines(text))


def front_lines(text: str) -> int:
    found = FRONT_MATTER.match(text)
    return found[0].count("\n") + 1 if found else 0


def is_headed(line: Line, *names: str) -> bool:
    """Headings match by prefix, whatever their case, number, emoji or hyphens."""
    title = " ".join(re.findall(r"[^\W\d_]+", line.heading.lower())) if line.level else ""
    return title.startswith(names)


def sections(lines: Sequence[Line], *names: str) -> Iterator[list[Line]]:
    """Each section with one of the names, from its heading through its subsections."""
    section: list[Line] = []
    for line in lines:
        if section and 0 < line.level <= section[0].level:
            yield section
            section = []
        if section or is_headed(line, *names):
            section.append(line)
    if section:
        yield section


def under(lines: Sequence[Line], *names: str) -> list[Line]:
    return [line for section in sections(lines, *names) for line in section]


def text_of(lines: Sequence[Line]) -> str:
    return plain_spaces("\n".join(line.text for line in lines))


def items(lines: Sequence[Line]) -> list[Item]:
    found: list[tuple[list[Line], bool, str]] = []
    around: list[tuple[int, list[Line]]] = []
    after_blank = False
    for line in lines:
        text = plain_spaces(line.text.expandtabs(4))
        indent = len(text) - len(text.lstrip())
        marker = None if line.fence else _ITEM.match(text)
        if line.level or (not line.fence and text.startswith(("---", "**", "|", ">"))):
            around = []
        elif text.strip() and not line.fence and (marker or (after_blank and not line.is_fence)):
            around = [(depth, block) for depth, block in around if depth < indent]
        if marker and (marker[2] or not around):
            lead = around[-1][1][0].text.rstrip() if around else ""
            around.append((indent, [line]))
            # "When the slot is taken:" is part of each box beneath it.
            found.append((around[-1][1], bool(marker[2]), lead if lead.endswith(":") else ""))
        elif around:
            around[-1][1].append(line)
        after_blank = not text.strip()
    return [
        Item(block[0], f"{body_of([lead])} {body_of(line.text for line in block)}".strip(), is_box)
        for block, is_box, lead in found
    ]


def table_rows(lines: Sequence[Line]) -> list[TableRow]:
    rows: list[TableRow] = []
    columns: list[str] = []
    previous: list[str] = []
    for line in lines:
        cells = [] if line.fence else _cells(plain_spaces(line.text))
        if not cells:
            columns = []
        elif all(map(_RULED.fullmatch, cells)):
            columns = [cell.strip("*` ").lower() for cell in previous]
        elif columns:
            # An unescaped pipe makes extra cells; their words stay with the last column.
            cells[len(columns) - 1 :] = [" | ".join(cells[len(columns) - 1 :])]
            rows.append(TableRow(line, dict(zip(columns, cells, strict=False))))
        previous = cells
    return rows


def _cells(text: str) -> list[str]:
    if "|" not in text:
        return []
    inner = text.strip().removeprefix("|").removesuffix("|")
    return [cell.replace("\\|", "|").strip() for cell in _CELL_END.split(inner)]
