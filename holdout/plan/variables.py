"""Writes the variables that a criterion declares, such as `$ORDER` or <team>, as `{name}`."""

import re
from functools import lru_cache

_DECLARED = re.compile(
    r"(?:\bas|\bwhere) `?(?:\$([A-Z][A-Z_]*)\b|<(\w+)>)|(?:\$([A-Z][A-Z_]*)|<(\w+)>)`? is the\b"
)


@lru_cache(maxsize=64)
def variables_in(text: str) -> re.Pattern[str] | None:
    names = {"".join(found) for found in _DECLARED.findall(text)} if "$" in text or "<" in text else ()
    either = "|".join(sorted(names))
    return re.compile(rf"\$({either})\b|<({either})>") if names else None


def in_braces(content: str, variables: re.Pattern[str]) -> str:
    return variables.sub(lambda found: f"{{{found[1] or found[2]}}}", content)
