"""A service of crates whose list pages in one of many styles, with faults to switch on."""

import itertools
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

from tests.support.loopback import reply
from tests.support.wording import assert_verdict, judge, planned, vetted

SHAPES = (
    'POST /crates with {"label": "A", "size": 3} MUST return 201',
    'PATCH /crates/{id} with {"label": "B"} MUST return 200',
    "GET /crates MUST return 200",
    "DELETE /crates/{id} MUST return 204",
    "GET /crates/{id} MUST return 200",
)


def assert_judged(app, wanted, words, route, plan=None, beside=SHAPES, actors=()):
    """By the grammar's plan or the one given. Vetting a guarded plan again must add nothing."""
    known = {"beside": beside, "actors": list(actors)}
    planning = vetted(words, plan, **known) if plan else planned(words, **known)
    app.routes = {"*": route}
    signing_in = {"actors": actors, "secrets": {name: name for name in actors}} if actors else {}
    assert_verdict(judge(words, planning, app.target(**signing_in)), wanted)
    assert vetted(words, planning.plan, **known).plan == planning.plan


def _from(query, name, rows, size, first=0, step=1):
    start = (int(query.get(name, first)) - first) * step
    return rows[start : start + size], start + size if start + size < len(rows) else None


def by_offset(query, rows, size):
    return reply(_from(query, "offset", rows, size)[0])


def by_skip(query, rows, size):
    return reply({"items": _from(query, "skip", rows, size)[0], "total": len(rows)})


def by_page(query, rows, size):
    return reply(_from(query, "page", rows, size, 1, size)[0], headers={"X-Total-Count": len(rows)})


def by_page_from_0(query, rows, size):
    page = _from(query, "page", rows, size, 0, size)[0]
    return reply({"content": page, "count": len(page)})


def by_link(query, rows, size):
    page, more = _from(query, "at", rows, size)
    return reply({"results": page, "next": more and f"http://public.invalid/crates?at={more}"})


def by_link_header(query, rows, size):
    page, more = _from(query, "at", rows, size)
    links = ['</crates?at=0>; rel="first"', *[f'</crates?at={more}>; rel="next"'] * bool(more)]
    return reply(page, headers={"Link": ", ".join(links)})


def by_token(query, rows, size):
    page, more = _from(query, "pageToken", rows, size)
    return reply({"crates": page, **({"nextPageToken": str(more)} if more else {})})


def by_cursor(query, rows, size):
    page, more = _from(query, "after", rows, size)
    return reply({"data": page, "pageInfo": {"endCursor": str(more or 9), "hasNextPage": bool(more)}})


def by_limit(query, rows, size):
    return reply(rows[: int(query.get("limit", size))])


STYLES = (
    *(by_offset, by_skip, by_page, by_page_from_0, by_link),
    *(by_link_header, by_token, by_cursor, by_limit),
)


@dataclass
class Depot:
    """The oldest crate is listed first."""

    faults: str = ""
    style: object = by_offset
    stock: int = 0
    size: int = 15
    crates: dict = field(default_factory=dict)

    def __post_init__(self):
        self.serial, self.ghosts = itertools.count(1), []
        for _ in range(self.stock):
            self.store({"label": "old", "size": 1})

    def store(self, fields):
        crate = {"id": next(self.serial), **fields}
        self.crates[str(crate["id"])] = crate
        return crate

    def __call__(self, received):
        url = urlsplit(received.path)
        if key := url.path.removeprefix("/crates").strip("/"):
            return self.one(received, key)
        if received.method == "POST":
            return self.create(received.json)
        return self.style(dict(parse_qsl(url.query)), [*self.crates.values(), *self.ghosts], self.size)

    def create(self, fields):
        if not fields.get("label"):
            if "stores refused" in self.faults:
                self.store(fields)
            return reply({"error": "no"}, 422)
        if "stores nothing" in self.faults:
            return reply({"id": 1, **fields}, 201)
        return reply(self.store(fields), 201)

    def one(self, received, key):
        if key not in self.crates:
            return reply({"error": "no"}, 404)
        crate = self.crates[key]
        if received.method == "GET":
            return reply(crate | ({"views": next(self.serial)} if "counts views" in self.faults else {}))
        if received.method == "PATCH":
            if received.json.get("label") == "":
                return reply({"error": "no"}, 422)
            crate.update({} if "changes nothing" in self.faults else received.json, edit=next(self.serial))
            return reply(crate)
        if "changes nothing" not in self.faults:
            self.ghosts += [self.crates.pop(key)][: "still lists" in self.faults]
        return reply(status=204)
