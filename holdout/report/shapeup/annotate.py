"""Line edits to task files and run-state.md. Every other byte stays as it is."""

import re
import stat
from collections.abc import Iterable, Mapping
from pathlib import Path

from holdout.errors import StoreError
from holdout.files import write_atomically
from holdout.spec.page import Page, front_lines

_BOM = "\ufeff"
_TICK = re.compile(r"\[[xX]\]")


def annotate(page: Page, keys: Mapping[str, str], refuted: Iterable[tuple[int, str]] = ()) -> int:
    """Sets front matter keys, and un-ticks boxes, each given by its line's number and text as read.

    Returns by how many lines the body has moved since the page was read.
    """
    try:
        before = page.path.read_bytes().decode(errors="surrogateescape")
        bom, text = _BOM * before.startswith(_BOM), before.removeprefix(_BOM)
        text = _with_keys(text, keys)
        shift = front_lines(text) - page.front_lines
        lines = text.split("\n")
        for number, box in refuted:
            index = number - 1 + shift
            if index < len(lines) and lines[index].strip() == box.strip():
                marker, bracket, rest = lines[index].partition("]")
                lines[index] = _TICK.sub("[ ]", marker + bracket) + rest
        if (after := bom + "\n".join(lines)) != before:
            _replace(page.path.resolve(), after.encode(errors="surrogateescape"))
    except OSError as error:
        raise StoreError(f"Cannot annotate {page.path}: {error.strerror}.") from error
    return shift


def _with_keys(text: str, keys: Mapping[str, str]) -> str:
    lines = text.split("\n")
    end = "\r" * lines[0].endswith("\r")
    if not (count := front_lines(text)):
        lines[:0], count = [f"---{end}"] * 2, 2
    front, rest = lines[: count - 1], lines[count - 1 :]
    for key, value in keys.items():
        named = re.compile(rf"""["']?{re.escape(key)}["']? *:""")
        start = next((index for index, line in enumerate(front) if named.match(line)), len(front))
        stop = start + 1
        while stop < len(front) and front[stop].startswith((" ", "- ")):
            stop += 1
        front[start:stop] = [f"{key}: {value}{end}"]
    return "\n".join(front + rest)


def _replace(path: Path, data: bytes) -> None:
    mode = stat.S_IMODE(path.stat().st_mode)
    write_atomically(path, data)
    path.chmod(mode)
