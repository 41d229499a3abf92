"""A requirement's words as the planners get them, however the file was typed or saved."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from holdout.spec.criterion import Kind

_METHOD = "(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)"
REQUEST = re.compile(rf"""\b{_METHOD}(?:e?s)?\b[^/\n]{{0,40}}?(?:[ `"'*]/|https?://)""")
_RESULT = re.compile(
    r"(?<![\w/.-])[1-5](?:\d\d|xx)\b|→|->|=>"
    r"|\b(?:return|respond|answer|repl[iy]|give|yield|redirect|reject|fail|succeed)(?:s|es|ed)?\b",
    re.IGNORECASE,
)
_WHEN = re.compile(r"(?<![a-z])(?:given|when)(?![a-z])", re.IGNORECASE)
THEN = re.compile(r"(?<![a-z])then(?![a-z])", re.IGNORECASE)
MODAL = re.compile(r"(?<![a-z])(?:shall|must)(?![a-z])", re.IGNORECASE)

_SPACE = re.compile("[\t\v\f\r\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\xad]")
_FENCE = re.compile(r"(`{3,}+|~{3,}+)([^`]*)")
_BULLET = re.compile(r"(?:[-*+]|\d{1,9}[.)])(?: +|$)")
# The end of a wrapped sentence: a status, or any number with nothing after it.
_WRAPPED_NUMBER = re.compile(r"[1-5]\d\d[.)]|\d+[.)]$")
_BOX = re.compile(r"\[[ xX~-]?\](?: +|$)")
_NAME = r"(?:N?FR|SC|AC|REQ|DOD)[- ]?#?\d+(?:[.-]\d+)*+[a-z]?"
_LABEL = re.compile(
    rf"(?:(\*\*|__)(?P<bold>{_NAME})[:.]?\1|\[(?P<square>{_NAME})\]|\((?P<round>{_NAME})\)"
    rf"|(?P<bare>{_NAME}|#\d+))(?: ?[:.)—–-])?(?:\s+|$)",
    re.IGNORECASE,
)
_LITERAL = r'`[^`\n]*`|"[^"\n]*"'
# An unclosed comment matches to the end and is kept, so that many of them cost one pass.
_COMMENT = re.compile(rf"{_LITERAL}|<!--.*?(?:(-->)|\Z)", re.DOTALL)
_CURLY = re.compile(rf"""(`[{{\[][^`"\n]*`)|{_LITERAL}|[“„]([^“”„"\n]*)[”“]|(?<!\w)‘([^‘’'\n]*)’(?!\w)""")
_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t\r]*+\n(?:#.*+\n|\r?\n)*+[\w-]++ ?[:=].*+\n(?:(?!\1).*+\n)*+\1")


def kind_of(body: str) -> Kind:
    """The class rule of every dialect but `faff`."""
    if (when := _WHEN.search(body)) and THEN.search(body, when.end()):
        return "scenario"
    if MODAL.search(body) or (REQUEST.search(body) and _RESULT.search(body)):
        return "assertion"
    return "prose"


def plain_spaces(text: str) -> str:
    return text if text.isprintable() else _SPACE.sub(" ", _INVISIBLE.sub("", text))


def label_of(item: str) -> str:
    """The id that the author gave an item, such as `FR-001`."""
    label = _LABEL.match(_unmarked(plain_spaces(item).strip()))
    return label[label.lastgroup or 0].replace(" ", "-") if label else ""


def body_of(lines: Iterable[str]) -> str:
    """Source lines as one requirement: markers, ids and comments off, fenced blocks as they are."""
    out: list[str] = []
    for fenced, block in _blocks(lines):
        if fenced:
            out += block
            continue
        for line in straight_quotes(_uncommented(plain_spaces("\n".join(block)))).split("\n"):
            line = line.strip()
            bullet = _BULLET.match(line) and not (out and _WRAPPED_NUMBER.match(line))
            if bullet or not out:
                line = _unmarked(line)
                line = line[label.end() :] if (label := _LABEL.match(line)) else line
            if line:
                out.append(f"- {line}" if bullet and out else line)
    return unicodedata.normalize("NFC", "\n".join(out))


def straight_quotes(text: str) -> str:
    """Curly quotes around a value become straight. Those inside a value are part of it."""

    def straighten(match: re.Match[str]) -> str:
        json, double, single = match.groups()
        if json is not None:
            return re.sub("[“”]", '"', json)
        if double is not None:
            return f'"{double}"'
        return match[0] if single is None else f"'{single}'"

    return text if text.isascii() else _CURLY.sub(straighten, text)


def _unmarked(line: str) -> str:
    for marker in (_BULLET, _BOX):
        if match := marker.match(line):
            line = line[match.end() :]
    return line


def _uncommented(text: str) -> str:
    return _COMMENT.sub(lambda match: "" if match[1] else match[0], text) if "<!--" in text else text


def _blocks(lines: Iterable[str]) -> Iterator[tuple[bool, list[str]]]:
    """Runs of lines, each with whether it is a fenced block."""
    block: list[str] = []
    marks, indent = "", 0
    for line in lines:
        words = plain_spaces(line).strip()
        fence = _FENCE.fullmatch(words)
        if not marks and fence:
            yield False, block
            marks, indent = fence[1], len(line) - len(line.lstrip())
            block = [f"```{fence[2].strip()}"]
        elif marks and fence and fence[1].startswith(marks) and not fence[2]:
            yield True, [*block, "```"]
            marks, block = "", []
        elif marks:
            margin = len(line) - len(line.lstrip())
            block.append(" " * (margin - indent) + line[margin:].replace("\r", ""))
        else:
            block.append(line)
    yield bool(marks), [*block, "```"] if marks else block


def without_front_matter(text: str) -> str:
    """Its lines are left blank, so that line numbers hold."""
    front = _FRONT_MATTER.match(text)
    return "\n" * front[0].count("\n") + text[front.end() :] if front else text
