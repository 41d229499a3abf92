"""A document as faff's rule sees it: lines, fences and headings."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

# faff's whitespace, word characters and case folding all differ from Python's defaults.
SPACES = "\t\n\v\f\r \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(
    map(chr, range(0x2000, 0x200B))
)
S = f"[{SPACES}]"
ONE_LINE = "[^\r\u2028\u2029]"
ANY_CASE = re.ASCII | re.IGNORECASE

LIST_ITEM = re.compile(rf"{S}*+(?:[-*+]|[0-9]++[.)]){S}++({ONE_LINE}*+)\Z")
_FENCE = re.compile(rf"{S}*+(`{{3,}}+|~{{3,}}+)(.*)", re.DOTALL)
_HEADING = re.compile(rf"{S}*+(#{{1,6}}+){S}++(.+)", re.DOTALL)


@dataclass(slots=True)
class Line:
    number: int
    text: str
    fence: "Line | None" = None
    """The line that opened the fence which this line is in, or closes."""
    is_fence: bool = False
    level: int = 0
    heading: str = ""

    @property
    def trimmed(self) -> str:
        return self.text.strip(SPACES)

    @property
    def indent(self) -> int:
        return len(self.text[: len(self.text) - len(self.text.lstrip(SPACES))].expandtabs(4))

    @property
    def opens_fence(self) -> bool:
        return self.is_fence and self.fence is None

    @property
    def info(self) -> str:
        """What follows a fence line's first three marks."""
        return self.trimmed[3:].lstrip(SPACES)


def scan(text: str) -> list[Line]:
    """Every fence line flips one flag, whatever its style or length."""
    texts = _split(text)
    return _lines(texts, {index for index, line in enumerate(texts) if _FENCE.match(line)})


def scan_as_meant(text: str) -> list[Line]:
    """Only fences that pair up count, so that a stray one hides nothing."""
    texts = _split(text)
    return _lines(texts, set(_paired_fences(texts)))


def section(lines: Sequence[Line], heading: Line) -> list[Line]:
    """The lines under a heading, sub-sections included."""
    end = heading.number
    while end < len(lines) and not 0 < lines[end].level <= heading.level:
        end += 1
    return list(lines[heading.number : end])


def commented_out(lines: Sequence[Line]) -> set[int]:
    """Lines that lie wholly inside an HTML comment."""
    numbers: set[int] = set()
    start = 0
    for line in lines:
        if not start and not line.fence and line.trimmed.startswith("<!--"):
            start = line.number
        if start and "-->" in line.text:
            is_last = not line.text.partition("-->")[2].strip()
            numbers.update(range(start, line.number + is_last))
            start = 0
    return numbers


def without_stray_fences(text: str) -> str:
    """The text with each fence line that has no partner left blank."""
    return "\n".join("" if _is_stray(line) else line.text for line in scan_as_meant(text))


def _is_stray(line: Line) -> bool:
    match = None if line.is_fence or line.fence else _FENCE.match(line.text)
    return match is not None and "```" not in match[2]


def _split(text: str) -> list[str]:
    return text.replace("\r\n", "\n").split("\n")


def _paired_fences(texts: Sequence[str]) -> Iterator[int]:
    start, marks = 0, ""
    for index, text in enumerate(texts):
        if not (match := _FENCE.match(text)) or "```" in match[2]:
            continue
        info = match[2].strip(SPACES)
        if marks and not info and match[1].startswith(marks):
            yield from (start, index)
            marks = ""
        elif not marks or match[1] == marks:
            start, marks = index, match[1]


def _lines(texts: Sequence[str], fences: set[int]) -> list[Line]:
    lines = []
    fence = None
    for index, text in enumerate(texts):
        line = Line(index + 1, text, fence, index in fences)
        if line.is_fence:
            fence = None if fence else line
        elif not fence and "#" in text and (match := _HEADING.match(text)):
            line.level, line.heading = len(match[1]), match[2].rstrip(SPACES)
        lines.append(line)
    return lines
