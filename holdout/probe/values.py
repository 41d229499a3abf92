"""Fills a plan's placeholders. A value is escaped for its place, and never expanded again."""

import re
import uuid
from collections.abc import Callable, Mapping
from copy import copy
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Any
from urllib.parse import quote

from holdout import exact_json
from holdout.limits import Limits
from holdout.plan.placeholders import PLACEHOLDER, placeholders_in
from holdout.plan.types import Check
from holdout.probe import fresh
from holdout.probe.address import escape_target
from holdout.probe.exact import add, as_text
from holdout.probe.ids import retyped
from holdout.probe.kinds import number_in
from holdout.probe.paths import has_a_wildcard
from holdout.probe.undecided import Undecided

Escape = Callable[[Any, str], str]
"""From a value and the template's text before it, to the value's text."""

_OUTSIDE_QUOTES = re.compile(r"""(?:[^'"]|'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+")*+""")


class Values:
    """The captured and generated values of one run of one plan."""

    def __init__(self, limits: Limits, usernames: Mapping[str, str] | None = None) -> None:
        self._usernames = usernames or {}
        self.captured: dict[str, Any] = {}
        self.gathered: dict[str, list[Any]] = {}
        """All that each capture with a wildcard found. `captured` has only the first."""
        self.ids: set[str] = set()
        """The names of the captures that are ids."""
        self._made: dict[tuple[str, str], Any] = {}
        self._limits = limits
        self._now = datetime.now(UTC)

    def data(self, value: Any, n: int = 1) -> Any:
        if isinstance(value, str):
            alone = PLACEHOLDER.fullmatch(value)
            return self._value_of(alone, n) if alone and alone["name"] else self.text(value, n)
        if isinstance(value, dict):
            return {key: self.data(item, n) for key, item in value.items()}
        if isinstance(value, list):
            return [self.data(item, n) for item in value]
        return Decimal(repr(value)) if isinstance(value, float) else value

    def text(self, template: str, n: int = 1, escape: Escape = lambda value, _: as_text(value)) -> str:
        def fill(found: re.Match[str]) -> str:
            return escape(self._value_of(found, n), template[: found.start()]) if found["name"] else "${"

        return PLACEHOLDER.sub(fill, template) if "${" in template else template

    def target(self, template: str, n: int = 1) -> str:
        return escape_target(self.text(template, n, _in_target))

    def json_path(self, template: str, n: int = 1) -> str:
        return self.text(template, n, _in_json_path)

    def check(self, check: Check, n: int = 1) -> Check:
        """The check with nothing left to fill in or add."""
        if check.op == "matches" and isinstance(check.value, str):
            value: Any = self.text(check.value, n, lambda value, _: re.escape(as_text(value)))
        else:
            value = self._all_gathered(check) or self.data(check.value, n)
        if check.plus is not None:
            counted = number_in(value) if check.of == "header" and isinstance(value, str) else None
            value = add(value if counted is None else counted, self.data(check.plus, n))
        at = self.json_path(check.at, n) if check.of in ("json", "list", "rows") else self.text(check.at, n)
        item_at = self.json_path(check.item_at, n)
        if value is check.value and at is check.at and item_at is check.item_at:
            return check
        return check.model_copy(update={"value": value, "at": at, "item_at": item_at})

    def _all_gathered(self, check: Check) -> list[Any]:
        """For a check that takes a list. In any other, the first of several would be a guess."""
        is_a_capture = isinstance(check.value, str) and PLACEHOLDER.fullmatch(check.value)
        name = check.value[2:-1] if is_a_capture else ""
        gathered = self.gathered.get(name, [])
        is_of_several = check.op in ("equals", "not_equals") and has_a_wildcard(check.at) and not check.items
        if is_of_several or check.op in ("one_of", "none_of"):
            return gathered
        if len(gathered) > 1:
            raise Undecided(
                f"{check.value} has {len(gathered)} values. Capture one by its index", "no-surface"
            )
        return []

    def with_ids_retyped(self, check: Check) -> "Values | None":
        """With "8" for the id 8, or 8 for "8". None if the check uses no such id."""
        if not self.ids or check.of not in ("json", "list"):
            return None
        used = self.ids.intersection(name for name, _ in placeholders_in([check.at, check.value]))
        other = copy(self)
        other.captured = self.captured | {name: retyped(self.captured[name]) for name in used}
        return other if any(other.captured[name] != self.captured[name] for name in used) else None

    def _value_of(self, found: re.Match[str], n: int) -> Any:
        name, argument = found["name"], found["argument"]
        if argument is None:
            return n if name == "n" and name not in self.captured else self._captured(name)
        if (name, argument) not in self._made:
            try:
                # Concurrent repeats may both get here; the first value stands.
                self._made.setdefault((name, argument), self._make(name, argument))
            except (ValueError, OverflowError) as error:
                raise Undecided(f"the plan's {found[0]} is not valid", "no-surface") from error
        return self._made[name, argument]

    def _captured(self, name: str) -> Any:
        if name not in self.captured:
            raise Undecided(f"no earlier step captured ${{{name}}}", "no-surface")
        return self.captured[name]

    def _make(self, name: str, argument: str) -> Any:
        match name:
            case "unique":
                return fresh.unique()
            case "number":
                return fresh.number()
            case "uuid":
                return str(uuid.uuid4())
            case "unknown":
                return fresh.unknown_like(self._captured(argument))
            case "date" | "datetime":
                moment = self._now + timedelta(days=float(argument))
                return moment.strftime("%Y-%m-%d" if name == "date" else "%Y-%m-%dT%H:%M:%SZ")
            case "username":
                if argument not in self._usernames:
                    raise Undecided(f"the settings give {argument} no user name", "credentials-unavailable")
                return self._usernames[argument]
            case "chars":
                if int(argument) > self._limits.generated_bytes:
                    raise Undecided(f"{argument} letters are more than limits.generated_bytes", "no-surface")
                return (fresh.scrambled("a" * 8) * (int(argument) // 8 + 1))[: int(argument)]
        raise ValueError(name)


def in_json_text(value: Any, before: str) -> str:
    inside_string = len(re.findall(r'(?<!\\)"', before)) % 2
    return exact_json.dumps(as_text(value))[1:-1] if inside_string else exact_json.dumps(value)


def in_query(value: Any, _: str) -> str:
    return quote(as_text(value), safe="", errors="replace")


def _in_target(value: Any, before: str) -> str:
    # Many servers decode %2F and %2E before they route, so escaping these would not be enough.
    text = as_text(value)
    unfit = value is None or isinstance(value, dict | list) or text in ("", ".", "..")
    if "?" not in before and (unfit or "/" in text or "\\" in text):
        raise Undecided(f"the captured value {exact_json.dumps(value)} cannot stand in a path")
    return in_query(value, before)


def _in_json_path(value: Any, before: str) -> str:
    outside = _OUTSIDE_QUOTES.match(before)
    open_quote = before[outside.end() :][:1] if outside else ""
    if not open_quote:
        return exact_json.dumps(value)
    inner = exact_json.dumps(as_text(value))[1:-1]
    return inner if open_quote == '"' else inner.replace('\\"', '"').replace("'", "\\'")
