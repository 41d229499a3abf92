"""A complete answer from the app, and the ways to read it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from holdout import exact_json
from holdout.limits import Limits
from holdout.probe.undecided import Undecided

_CHARSET = re.compile(r"""charset=["']?([\w-]+)""", re.IGNORECASE)
_LISTS = ("items", "data", "results")


class Lacking(Exception):
    """The body plainly lacks what a check is about."""


@dataclass(slots=True)
class Response:
    url: str
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    seconds: float
    limits: Limits
    _parsed: list[Any] = field(default_factory=list)

    def header_lines(self, name: str) -> list[str]:
        name = name.lower()
        return [value for key, value in self.headers if key.lower() == name]

    def header(self, name: str) -> str | None:
        lines = self.header_lines(name)
        return ", ".join(lines) if lines else None

    @property
    def redirect(self) -> str | None:
        return self.header("location") if 300 <= self.status < 400 and self.status != 304 else None

    def text(self) -> str:
        coding = (self.header("content-encoding") or "identity").lower()
        if self.body and coding not in ("identity", "gzip", "x-gzip", "deflate"):
            raise Undecided(f"the body is encoded as {coding}, which cannot be read")
        named = _CHARSET.search(self.header("content-type") or "")
        charset = named[1] if named else "UTF-8"
        try:
            return self.body.decode(charset)
        except (ValueError, LookupError) as error:
            raise Undecided(f"the body is not valid {charset} text") from error

    def json(self) -> Any:
        if not self._parsed:
            self._parsed.append(self._parse())
        return self._parsed[0]

    def the_list(self) -> list[Any]:
        """The body if it is an array, else the one array inside it."""
        document = self.json()
        if isinstance(document, list):
            return document
        arrays = [(key, value) for key, value in members_of(document) if isinstance(value, list)]
        if not arrays and any(value is None and key in _LISTS for key, value in members_of(document)):
            raise Undecided("the list is null, which may stand for an empty one")
        if not arrays:
            raise Lacking("the body has no array")
        if len(arrays) > 1:
            raise Undecided(f"the body has several arrays: {', '.join(key for key, _ in arrays)}")
        return arrays[0][1]

    def _parse(self) -> Any:
        text, most = self.text(), self.limits.json_depth
        try:
            document = exact_json.loads(text)
        except exact_json.NotJson as error:
            raise Lacking("the body is not JSON" if text else "the body is empty") from error
        except ValueError as error:
            raise Undecided(f"the JSON has no one meaning ({error})") from error
        if text.count("[") + text.count("{") > most and _deeper_than(document, most):
            raise Undecided(f"the JSON is nested more than {most} deep (limits.json_depth)")
        return document


def members_of(document: Any) -> Iterator[tuple[str, Any]]:
    """The members of an object and of the objects around its arrays, but not of those inside them."""
    if isinstance(document, dict):
        for key, value in document.items():
            yield key, value
            if isinstance(value, dict):
                yield from members_of(value)


def _deeper_than(document: Any, most: int) -> bool:
    level = [document] if isinstance(document, dict | list) else []
    for _ in range(most):
        inside = (parent.values() if isinstance(parent, dict) else parent for parent in level)
        level = [child for children in inside for child in children if isinstance(child, dict | list)]
        if not level:
            return False
    return True
