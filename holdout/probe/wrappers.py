"""A list may wrap each of its items in a member, as in `[{"node": {...}, "cursor": "a"}]`."""

import re
from collections.abc import Callable
from typing import Any

from holdout.plan.types import Check
from holdout.probe.ids import is_an_id, speaks_of_ids
from holdout.probe.undecided import Undecided
from holdout.probe.wording import Seen

_BESIDE_AN_ITEM = re.compile(r"_*(cursor|score|links|meta|typename)")


def through_wrappers(check: Check, document: Any, observe: Callable[[Any], Seen]) -> Seen:
    seen = observe(document)
    names: set[str] = set()
    inner = _unwrapped(document, names)
    paths = f"{check.at} {check.item_at}"
    if not names or names & set(re.findall(r"\w+", f"{paths} {check.value}")):
        return seen
    other = observe(inner)
    if other.held in (seen.held, None):
        return seen
    if (is_an_id(check.at) or is_an_id(check.item_at)) and not speaks_of_ids(check):
        return other  # The judge only looks for its own thing, wherever the list keeps it.
    doubt = Undecided("each item is wrapped in a member, and the words do not say whether it may be")
    return Seen(None, seen.observed, doubt)


def _unwrapped(value: Any, names: set[str]) -> Any:
    """Adds to `names` the members that were taken away."""
    if isinstance(value, dict):
        return {key: _unwrapped(item, names) for key, item in value.items()}
    if not (isinstance(value, list) and value and (name := _wrapper_of(value[0]))):
        return value
    if any(_wrapper_of(element) != name for element in value):
        return value
    names.update(*value)
    return [element[name] for element in value]


def _wrapper_of(element: Any) -> str | None:
    own = [key for key in element if not _BESIDE_AN_ITEM.fullmatch(key)] if isinstance(element, dict) else []
    return own[0] if len(own) == 1 and isinstance(element[own[0]], dict) else None
