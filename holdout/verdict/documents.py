"""Reads JSON that another program wrote: a verdict, a handle or an association."""

import json
import re
from pathlib import Path
from typing import Any, NoReturn

from holdout.errors import SpecError
from holdout.files import read_text
from holdout.limits import MIB

MOST_BYTES = 256 * MIB
_FENCED = re.compile(r"^```faff-contract:holdout-verdict[ \t]*\r?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def read_object(path: str | Path, *, fenced_too: bool = False) -> dict[str, Any]:
    text = read_text(path, MOST_BYTES)
    if fenced_too and text.count("\n```faff-contract:") <= 1 and len(blocks := _FENCED.findall(text)) == 1:
        text = blocks[0]
    return parse_object(text, "The input" if str(path) == "-" else str(path))


def parse_object(text: str, source: str) -> dict[str, Any]:
    try:
        data = json.loads(text, parse_constant=_refuse)
    except (ValueError, RecursionError) as error:
        hint = " Give the bare JSON, without its fence, as --json prints it." if "```" in text[:200] else ""
        raise SpecError(f"{source} is not valid JSON: {error}.{hint}") from error
    if not isinstance(data, dict):
        raise SpecError(f"{source} must be a JSON object.")
    return data


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a JSON value")
