"""Markdown that shows any text as it is."""

import re

from holdout.report.text import one_line, visible

# Inline syntax, and what GitHub would turn into a link, a mention or mathematics.
_ACTIVE = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=//)|(?<=www)\.", re.IGNORECASE)
_BACKTICKS = re.compile("`+")


def words(text: str) -> str:
    """For the middle of a line: at its start, the text could still open a list."""
    return _ACTIVE.sub(lambda found: f"\\{found[0]}", one_line(text))


def code(text: str) -> str:
    text = visible(text).replace("\n", "\\n")
    ticks = _longer_than_any_in(text, 1)
    pad = " " if "`" in text or text != text.strip() else ""
    return f"{ticks}{pad}{text}{pad}{ticks}"


def code_block(text: str, language: str = "text") -> str:
    fence = _longer_than_any_in(text, 3)
    block = "\n".join([f"{fence}{language}", visible(text).rstrip("\n"), fence])
    # Indented with its fence, no line of the text can pass for a fence at column 0.
    return " " + block.replace("\n", "\n ") if "```" in text else block


def _longer_than_any_in(text: str, least: int) -> str:
    if "`" not in text:
        return "`" * least
    return "`" * max(least, *(len(run) + 1 for run in _BACKTICKS.findall(text)))
