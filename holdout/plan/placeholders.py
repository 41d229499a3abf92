"""The `${...}` notation in a plan's strings."""

import re
from collections.abc import Iterator
from typing import Any

PLACEHOLDER = re.compile(r"\$\$\{|\$\{(?P<name>\w+)(?::(?P<argument>[\w.+-]+))?\}")
GENERATORS = frozenset({"unique", "number", "uuid", "n", "unknown", "chars", "date", "datetime", "username"})


def literal(value: Any) -> Any:
    """The value with every string escaped, so that a spec's own `${` stays text."""
    if isinstance(value, str):
        return value.replace("${", "$${")
    if isinstance(value, list):
        return [literal(item) for item in value]
    if isinstance(value, dict):
        return {key: literal(item) for key, item in value.items()}
    return value


def placeholders_in(value: Any) -> Iterator[tuple[str, str | None]]:
    """Each placeholder's name and argument, at any depth."""
    if isinstance(value, str):
        if "${" in value:
            yield from [(one["name"], one["argument"]) for one in PLACEHOLDER.finditer(value) if one["name"]]
    elif isinstance(value, (list, dict)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from placeholders_in(item)
