"""The signs that a list goes on, and the ways to ask for the rest of it."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from holdout.probe.kinds import number_in
from holdout.probe.response import Response, members_of

Query = dict[str, str]
Way = Callable[[Response, int, int], Query | None]
"""From the latest page and how many pages and items were read, to what asks for more. None at the end."""

_NEXT_LINK = re.compile(r"""(?:<([^>]*)>[^,<]*)?rel=["']?next""", re.IGNORECASE)
_NEXT = re.compile(r"next(page|cursor|url|link|token|pagetoken|pageurl|offset)?|hasmore|hasnext(page)?")
_CURSOR = re.compile(r"(end)?cursor|after")
_TOTAL = re.compile(r"total(count|items|elements|results|records)?|count")
_PAGES = re.compile(r"totalpages|pagecount|pages|lastpage")
_USUAL_SIZES = (20, 25, 30, 50, 100)
_OTHER_SIZES = (5, 10, 12, 15, 16, 24, 40, 200, 250, 500, 1000)


def says_there_is_more(page: Response) -> bool:
    """By a next link or cursor, or a larger total."""
    length, pages = _length(page), max(_numbers(page, _PAGES), default=0)
    return length is not None and (points_on(page) or total_of(page) > length or pages > 1)


def points_on(page: Response) -> bool:
    signs = (value for _, value in (*_named(page, _NEXT), *_named(page, _CURSOR)))
    return bool(_NEXT_LINK.search(page.header("link") or "")) or (
        any(signs) and not _says_it_is_the_last(page)
    )


def is_a_full_page(page: Response) -> bool:
    """It has a usual page's length, and does not say that it is all."""
    return _length(page) in _USUAL_SIZES and not (_numbers(page, _TOTAL) or _says_it_is_the_last(page))


def may_go_on(page: Response) -> bool:
    """Whether more is worth asking for. A `count` may be that of the page alone."""
    is_all = _says_it_is_the_last(page) or any(_letters(key) != "count" for key, _ in _named(page, _TOTAL))
    return says_there_is_more(page) or (_length(page) in _USUAL_SIZES + _OTHER_SIZES and not is_all)


def total_of(page: Response) -> int:
    return max(_numbers(page, _TOTAL), default=0)


def ways_on(first: Response) -> Iterator[Way]:
    """What the page itself offers, then the usual parameters. A wrong guess shows nothing new."""
    if _link(first):
        yield lambda page, pages, items: _link(page)
    if cursor := _cursor(first):
        own = re.sub(r"(?i)^(x-)?(next|end)[_-]?", "", cursor[0])
        for name in filter(None, dict.fromkeys([own[:1].lower() + own[1:], "cursor", "after"])):
            yield partial(_by_cursor, name)
    yield lambda page, pages, items: {"offset": str(items)}
    yield lambda page, pages, items: {"skip": str(items)}
    # Pages that count from 0 come first, as the other way would pass over one of them.
    yield lambda page, pages, items: {"page": str(pages)}
    yield lambda page, pages, items: {"page": str(pages + 1)}


def _link(page: Response) -> Query | None:
    """Only its query is taken, so the app cannot lead the judge to another host or route."""
    given = [one.get("href") if isinstance(one, dict) else one for _, one in _named(page, _NEXT)]
    links = [*_NEXT_LINK.findall(page.header("link") or ""), *given]
    queries = (one.partition("?")[2] for one in links if isinstance(one, str) and "?" in one)
    return next((dict(parse_qsl(query)) for query in queries), None)


def _cursor(page: Response) -> tuple[str, str] | None:
    found = () if _says_it_is_the_last(page) else (*_named(page, _NEXT), *_named(page, _CURSOR))
    return next(((key, str(value)) for key, value in found if value and type(value) in (str, int)), None)


def _by_cursor(name: str, page: Response, pages: int, items: int) -> Query | None:
    cursor = _cursor(page)
    return {name: cursor[1]} if cursor else None


def _says_it_is_the_last(page: Response) -> bool:
    signs = [value for _, value in _named(page, _NEXT)]
    return bool(signs) and (not any(signs) or any(sign is False for sign in signs))


def _length(page: Response) -> int | None:
    values = [page.json(), *(value for _, value in members_of(page.json()))]
    return max((len(value) for value in values if isinstance(value, list)), default=None)


def _numbers(page: Response, names: re.Pattern[str]) -> list[int]:
    values = (number_in(one) if isinstance(one, str) else one for _, one in _named(page, names))
    return [value for value in values if type(value) is int]


def _named(page: Response, names: re.Pattern[str]) -> list[tuple[str, Any]]:
    members = [*members_of(page.json()), *page.headers]
    if any(key == "id" for key, _ in members):  # The total of one thing, such as an order, is its price.
        members = [(key, value) for key, value in members if key != "total"]
    return [(key, value) for key, value in members if names.fullmatch(_letters(key))]


def _letters(key: str) -> str:
    return re.sub(r"[^a-z]", "", key.lower()).removeprefix("x").removeprefix("hydra")
