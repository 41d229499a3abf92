"""What a spelled-out request, and the answer that is asked of it, show by themselves."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from holdout.plan.english import NUMBERS, name_parts, root, roots, singular
from holdout.plan.routes import is_paging, noun_of, sizes_a_page
from holdout.plan.shapes import properties_in
from holdout.plan.statuses import all_in_class, statuses_asked
from holdout.plan.types import Request
from holdout.plan.world import World, credentials_in

_ALSO_CALLED = {"email": "address", "at": "time", "on": "date", "q": "search query"}
_AN_ID = re.compile(r"(^|_)id$|[a-z]Id$")


def words_in(texts: Iterable[Any]) -> set[str]:
    return {root(part) for text in texts for part in name_parts(str(text))}


def as_number(value: Any, *, in_words: bool = False) -> Decimal | None:
    value = NUMBERS.get(value, value) if in_words else value
    is_one = not isinstance(value, bool) and re.fullmatch(r"-?\d{1,30}(\.\d+)?", str(value))
    return Decimal(str(value)) if is_one else None


@dataclass(frozen=True)
class Shown:
    request: Request
    """The first one whose answer is judged."""
    world: World
    is_sent_again: bool = False
    is_alone: bool = True
    """The words ask for nothing before it."""
    adds_nothing: bool = True
    """Nor does the plan make anything before it."""
    is_called_a_person: bool = False
    """Its sender is "he", "she" or "they"."""

    @cached_property
    def sent(self) -> list[tuple[str, Any]]:
        """The members of the body and the query, at any depth."""
        return [*_members([self.request.json_body, self.request.form, self.request.query])]

    def values_called(self, word: str) -> list[Any]:
        """An id stands for a thing in the app, which the request does not show."""
        return [
            value for name, value in self.sent if root(word) in _names_for(name) and not _AN_ID.search(name)
        ]

    def spells_an_id_of(self, noun: str) -> bool:
        """With no noun, of anything."""
        keys = [name for name, value in self.sent if _AN_ID.search(name) and "${" not in str(value)]
        segments = self.request.path.strip("/").split("/")
        template = self.world.template(self.request.method, self.request.path).strip("/").split("/")
        places = zip(segments, segments[1:], template[1:], strict=False)
        keys += [of for of, one, part in places if "${" not in one and re.search(r"[\d{]", one + part)]
        keys = [key for key in keys if key != "api"]
        return any(not noun or root(noun) in words_in([key]) for key in keys)

    def header(self, pattern: str) -> str | None:
        found = (value for name, value in self.request.headers.items() if re.search(pattern, name.lower()))
        return next(found, None)

    @cached_property
    def has_its_own_credentials(self) -> bool:
        spelled = [*credentials_in(self.request.headers).values(), self.header("^cookie$")]
        return any(one and "${" not in one for one in spelled)

    @cached_property
    def could_send(self) -> set[str]:
        """The documented fields and parameters, and those that the checks expect back."""
        operation = self.world.operation(self.request.method, self.request.path)
        checks = (one for one in self.request.checks if one.of == "header" or self.request.json_body)
        names = [check.at for check in checks if check.quote]
        if operation:
            names += [*operation.query_names, *(name for name, _ in properties_in(operation.schema))]
        return {word for name in names for word in _names_for(name)}

    @cached_property
    def expected(self) -> list[Any]:
        values = [{"": check.value} for check in self.request.checks if check.quote and check.of != "status"]
        return [value for _, value in _members(values) if not isinstance(value, dict | list)]

    @cached_property
    def words(self) -> set[str]:
        """Every word that is sent or expected."""
        sent = (part for member in self.sent for part in member if not isinstance(part, dict | list))
        places = (check.at for check in self.request.checks if check.quote)
        return words_in([self.request.path, *sent, *self.expected, *places])

    def asks_for(self, *statuses: str) -> bool:
        return all_in_class(statuses_asked(self.request), *statuses)

    @cached_property
    def is_refused(self) -> bool:
        """For what it sends. Other statuses are about the sender or the app's state."""
        return self.asks_for("400", "404", "405", "406", "413", "414", "415", "422", "4xx")

    @cached_property
    def succeeds(self) -> bool:
        return self.asks_for("2") or not statuses_asked(self.request)

    @cached_property
    def finds_nothing(self) -> bool:
        checks = (check for check in self.request.checks if check.quote and not check.items)
        return any(one.op == "empty" or (one.op == "equals" and one.value in (0, [])) for one in checks)

    @cached_property
    def asks_for_a_page(self) -> bool:
        return any(map(is_paging, self.request.query))

    def makes(self, noun: str) -> bool:
        made = noun_of(self.request.path) if self.request.method == "POST" else ""
        return singular(noun) in made.split()[-1:]

    def can_be_set_up(self, noun: str) -> bool:
        """Without a context that says otherwise, any of the app's things can."""
        collection = self.world.collection(self.world.noun_ending_in(singular(noun)) or noun)
        return bool(collection and (self.world.operation("POST", collection) or not self.world.documented))

    def is_no_set_up(self, noun: str) -> bool:
        return self.makes(noun) or not self.can_be_set_up(noun)

    @cached_property
    def has_other_faults(self) -> bool:
        """It lacks a required field, and nothing but its status is checked."""
        operation = self.world.operation(self.request.method, self.request.path)
        required = operation.schema.get("required", ()) if operation and operation.schema else ()
        body = self.request.json_body
        return isinstance(body, dict) and not self.expected and not body.keys() >= set(required)

    def names_an_actor(self, word: str) -> bool:
        return root(word) in words_in(self.world.actors)

    @cached_property
    def is_the_same_for_anyone(self) -> bool:
        method, path = self.request.method, self.request.path
        is_open = self.world.is_public(method, path) or not self.world.actors
        return is_open and not (self.world.is_secured(method, path) or self.asks_for("401", "403"))


def _members(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    if name or not isinstance(value, dict | list | None):
        yield name, value
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _members(item, key)
    elif isinstance(value, list):
        for item in value:
            yield from _members(item, name)


def _names_for(field: str) -> set[str]:
    parts = name_parts(field)
    others = " ".join([_ALSO_CALLED.get(part, "") for part in parts] + ["page size"] * sizes_a_page(field))
    return (words_in(parts) | roots(others)) - {"at", "on", "per"}
