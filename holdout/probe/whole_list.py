"""Reads a list's later pages, and joins them to the first."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from holdout import exact_json
from holdout.probe.evidence import of_exchange
from holdout.probe.exact import identity
from holdout.probe.outcome import Evidence
from holdout.probe.paging import (
    Query,
    Way,
    is_a_full_page,
    may_go_on,
    points_on,
    says_there_is_more,
    total_of,
    ways_on,
)
from holdout.probe.response import Lacking, Response
from holdout.probe.trial import Trial
from holdout.probe.undecided import Undecided
from holdout.probe.wire import Message

_MOST_PAGES = 50
_MOST_SHOWN = 3
_USUAL_CAPS = (50, 100)


@dataclass(frozen=True)
class Joined:
    response: Response
    """The first page's, with every item that was read."""
    is_cut: bool
    """There are items that were not read."""
    is_in_doubt: bool = False
    """There may be, by the length alone."""
    evidence: tuple[Evidence, ...] = ()


def whole_list(sent: Message, first: Response, trial: Trial) -> Joined:
    try:
        if sent.method == "GET" and first.status < 300 and may_go_on(first) and first.the_list():
            walks = (_Walk(sent, first, trial).along(way) for way in ways_on(first))
            if joined := next(filter(None, walks), None) or _Walk(sent, first, trial).at_once():
                return joined
    except (Lacking, Undecided) as fault:
        if getattr(fault, "code", None):  # We could not ask, so an answer of "no more" is missing.
            return Joined(first, is_cut=True)
    return one_page(first)


def one_page(page: Response) -> Joined:
    try:
        return Joined(page, says_there_is_more(page), is_a_full_page(page))
    except (Lacking, Undecided):
        return Joined(page, is_cut=False)


class _Walk:
    def __init__(self, sent: Message, first: Response, trial: Trial) -> None:
        self.sent, self.first, self.trial = sent, first, trial
        self.items = [*first.the_list()]
        self.evidence: list[Evidence] = []

    def along(self, way: Way) -> Joined | None:
        """None if this way leads to nothing new."""
        page, size, ended = self.first, len(self.items), False
        seen, room = set(map(_key, self.items)), self.trial.limits.body_bytes
        for pages in range(1, _MOST_PAGES):
            query = way(page, pages, len(self.items))
            if ended := query is None:
                break
            page = self._get(query or {})
            more, room = _items_of(page), room - len(page.body)
            # An item that comes twice shows a parameter ignored, or an order that shifts and may lose others.
            if more is None or room < 0 or not seen.isdisjoint(map(_key, more)):
                ended = page.status == 404 and len(self.items) == total_of(self.first)
                break
            self.items += more
            seen.update(map(_key, more))
            has_all = len(self.items) >= total_of(page) and not points_on(page)
            if ended := not more or (len(more) < size and has_all):
                break
        is_cut = not ended or len(self.items) < total_of(self.first)
        return self._joined(is_cut) if len(self.items) > size else None

    def at_once(self) -> Joined | None:
        """For a list that has a `limit` and no further pages."""
        page = self._get({"limit": str(max(_USUAL_CAPS))})
        more = _items_of(page) or []
        if len(more) <= len(self.items) or not {*map(_key, self.items)} <= {*map(_key, more)}:
            return None
        self.items = more
        is_cut = says_there_is_more(page) or len(more) in _USUAL_CAPS
        return replace(self._joined(is_cut), is_in_doubt=is_a_full_page(page))

    def _get(self, query: Query) -> Response:
        path, _, own = self.sent.target.partition("?")
        kept = [pair for pair in parse_qsl(own, keep_blank_values=True) if pair[0] not in query]
        target = f"{path}?{urlencode([*kept, *query.items()], errors='replace', quote_via=quote)}"
        message, run = replace(self.sent, target=target), self.trial.run
        page = run.send(message)
        if page.status == 429:
            raise Undecided("the app answered 429", "wire-error")
        self.evidence.append(of_exchange(run.endpoint.root, message, page, (), self.trial.redact, " (more)"))
        del self.evidence[_MOST_SHOWN - 1 : -1]
        return page

    def _joined(self, is_cut: bool) -> Joined:
        document = _with_items(self.first.json(), self.first.the_list(), self.items)
        body = exact_json.dumps(document).encode(errors="backslashreplace")
        headers = [("Content-Type", "application/json")]
        response = replace(self.first, headers=headers, body=body, _parsed=[document])
        return Joined(response, is_cut, evidence=tuple(self.evidence))


def _key(item: Any) -> Hashable:
    """The rest of an item may change with every request."""
    return identity(item.get("id", item) if isinstance(item, dict) else item)


def _items_of(page: Response) -> list[Any] | None:
    try:
        return page.the_list() if page.status < 300 else None
    except (Lacking, Undecided):
        return None


def _with_items(document: Any, page: list[Any], items: list[Any]) -> Any:
    if isinstance(document, dict):
        return {key: _with_items(value, page, items) for key, value in document.items()}
    return items if document is page else document
