"""A complete answer from the app, and the ways to read it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from holdout import exact_json
from holdout.limits import Limits
from holdout.probe.kinds import number_in
from holdout.probe.undecided import Undecided

_CHARSET = re.compile(r"""charset=["']?([\w-]+)""", re.IGNORECASE)
_NEXT_LINK = re.compile(r"""rel=["']?next""", re.IGNORECASE)
_NEXT = re.compile(
    r"next(page|cursor|url|link|token|pagetoken|pageurl|offset)?|cursor|after|hasmore|hasnext(page)?"
)
_TOTAL = re.compile(r"(x|hydra)?(total(count|items|elements|results|records)?|count)")
_PAGES = re.compile(r"x?(totalpages|pagecount|pages|lastpage)")
_PAGE_SIZES = (20, 25, 30, 50, 100)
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
        arrays = [(key, value) for key, value in _members(document) if isinstance(value, list)]
        if not arrays and any(value is None and key in _LISTS for key, value in _members(document)):
            raise Undecided("the list is null, which may stand for an empty one")
        if not arrays:
            raise Lacking("the body has no array")
        if len(arrays) > 1:
            raise Undecided(f"the body has several arrays: {', '.join(key for key, _ in arrays)}")
        return arrays[0][1]

    def has_more_pages(self) -> bool:
        if _NEXT_LINK.search(self.header("link") or ""):
            return True
        document = self.json()
        members = [*_members(document), *((name, number_in(text) or text) for name, text in self.headers)]
        arrays = [value for _, value in [("", document), *members] if isinstance(value, list)]
        length = max(map(len, arrays), default=None)
        if length in _PAGE_SIZES and not any(_TOTAL.fullmatch(_letters(key)) for key, _ in members):
            return True
        return length is not None and any(_points_further(key, value, length) for key, value in members)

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


def _members(document: Any) -> Iterator[tuple[str, Any]]:
    """The members of an object and of the objects around its arrays, but not of those inside them."""
    if isinstance(document, dict):
        for key, value in document.items():
            yield key, value
            if isinstance(value, dict):
                yield from _members(value)


def _letters(key: str) -> str:
    return re.sub(r"[^a-z]", "", key.lower())


def _points_further(key: str, value: Any, length: int) -> bool:
    name = _letters(key)
    if type(value) is int and (_TOTAL.fullmatch(name) or _PAGES.fullmatch(name)):
        return value > (1 if _PAGES.fullmatch(name) else length)
    return bool(value) and _NEXT.fullmatch(name.removeprefix("x").removeprefix("hydra")) is not None


def _deeper_than(document: Any, most: int) -> bool:
    level = [document] if isinstance(document, dict | list) else []
    for _ in range(most):
        inside = (parent.values() if isinstance(parent, dict) else parent for parent in level)
        level = [child for children in inside for child in children if isinstance(child, dict | list)]
        if not level:
            return False
    return True
