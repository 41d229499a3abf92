"""A planner's reply to entries. Models wrap their answers in talk and fences."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from holdout import exact_json, safe_yaml
from holdout.errors import SpecError
from holdout.limits import Limits
from holdout.plan.entry import Entry

_MOST_FENCES = 5


def entries_in(reply: str, limits: Limits) -> list[Entry]:
    """Raises ValueError, with words for the planner, if the reply holds no list of entries."""
    if len(reply) > limits.spec_bytes:
        raise ValueError(f"The reply is over {limits.spec_bytes} bytes.")
    problem = ""
    for text in _candidates(reply.rpartition("</think>")[2].strip()):
        data = None
        try:
            data = exact_json.loads(text)
        except ValueError as error:
            problem = f" As JSON: {error}." if text.startswith("{") else problem
            with suppress(SpecError):
                data = safe_yaml.load(text, "reply", limits)
        items = data.get("plans", [data]) if isinstance(data, dict) else data
        if isinstance(items, list) and (named := [item for item in items if _names_a_criterion(item)]):
            return [Entry(item) for item in named]
    raise ValueError(f'The reply is not one object {{"version": 1, "plans": [...]}} with entries.{problem}')


def _candidates(reply: str) -> Iterator[str]:
    yield reply
    yield from reversed(re.split(r"(?m)^ {0,3}```\w*\s*$", reply)[1::2][-_MOST_FENCES:])
    yield reply[reply.find("{") : reply.rfind("}") + 1]


def _names_a_criterion(item: Any) -> bool:
    return isinstance(item, dict) and bool(item.keys() & {"id", "hash"})
