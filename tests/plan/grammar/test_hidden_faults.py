"""Faults that a first look misses, and right apps that it would take for faulty."""

import itertools
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, urlsplit

import pytest

from holdout.probe.run import Run
from tests.support import studio
from tests.support.loopback import reply
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, judge, planned, vetted

SHAPES = (
    'POST /jars with {"label": "A", "year": 2020, "rating": 3, "glazed": true} MUST return 201',
    'PATCH /jars/{id} with {"label": "B"} MUST return 200',
    "GET /jars MUST return 200",
    "GET /jars/{id} MUST return 200",
    "DELETE /jars/{id} MUST return 204",
)


@dataclass
class Shelf:
    quirks: str = ""
    page: int = 1000
    stock: int = 0
    arrange: object = list
    shown: object = dict
    takes: object = lambda jar: True
    jars: dict = field(default_factory=dict)

    def __post_init__(self):
        self.serial, self.ghosts = itertools.count(1), []
        for _ in range(self.stock):
            self.store({"label": "old", "year": 2000, "rating": 1, "glazed": False})

    def store(self, fields):
        jar = {"id": next(self.serial), **fields}
        self.jars[str(jar["id"])] = jar
        return jar

    def __call__(self, received):
        url = urlsplit(received.path)
        if key := url.path.removeprefix("/jars").strip("/"):
            return self.one(received, key)
        return self.create(received.json) if received.method == "POST" else self.listed(url.query)

    def create(self, fields):
        if fields.get("label") and self.takes(fields):
            return reply(self.store(fields), 201)
        if "stores refused" in self.quirks:
            self.store(fields)
        if "overwrites" in self.quirks:
            self.jars["1"].update(label="")
        return reply({"error": "no"}, 422)

    def listed(self, query):
        query = dict(parse_qsl(query))
        limit, jars = int(query.get("limit", self.page)), self.arrange([*self.jars.values(), *self.ghosts])
        jars = jars[:limit] if "pages first" in self.quirks else jars
        if "glazed" in query:
            jars = [jar for jar in jars if jar["glazed"] == (query["glazed"] == "true")]
        return reply([self.shown(jar) for jar in jars[:limit]])

    def one(self, received, key):
        if key not in self.jars:
            return reply({"error": "no"}, 404)
        if received.method == "GET":
            stamp = {"request_id": next(self.serial)} if "stamps" in self.quirks else {}
            return reply(self.jars[key] | stamp)
        if "does nothing" in self.quirks:
            return reply(status=204)
        if received.method == "PATCH":
            self.jars[key].update(received.json)
        elif "marks" in self.quirks:
            self.jars[key]["deleted"] = True
        else:
            self.ghosts += [self.jars.pop(key)][: "still lists" in self.quirks]
        return reply(status=204)


@pytest.fixture
def verdict_is(app, monkeypatch):
    monkeypatch.setattr(Run, "sleep", lambda *_: None)  # These apps keep no times.

    def assert_it(wanted, words, route, beside=SHAPES):
        planning, app.routes = planned(words, beside=beside), {"*": route}
        assert_verdict(judge(words, planning, app.target()), wanted)
        stored = vetted(words, planning.plan, beside=beside)
        assert (stored.status, stored.plan) == (planning.status, planning.plan)

    return assert_it


def by(name, key=lambda value: value, *, reverse=False):
    return lambda jars: sorted(jars, key=lambda jar: key(jar[name]), reverse=reverse)


def with_a_text_id(jar):
    return jar | {"id": str(jar["id"])}


def in_a_node(jar):
    return {"cursor": "c", "node": jar}


@pytest.mark.parametrize("shown", [dict, with_a_text_id, in_a_node])
def test_what_is_gone_is_not_listed(verdict_is, shown):
    words = "DELETE /jars/{id} MUST return 204 and it is gone"
    verdict_is(UNMET, words, Shelf("still lists", shown=shown))
    verdict_is(MET, words, Shelf(shown=shown))
    verdict_is(MET, words, Shelf(shown=shown, stock=30, page=20))


def test_what_cannot_be_fetched_may_be_listed(verdict_is):
    words = "DELETE /jars/{id} MUST return 204 and it can no longer be fetched"
    verdict_is(MET, words, Shelf("still lists"))


@pytest.mark.parametrize("verb", ["delete", "update"])
def test_being_able_takes_an_effect(verdict_is, verb):
    words = f"A client MUST be able to {verb} a jar"
    verdict_is(HUMAN, words, Shelf("does nothing"))
    verdict_is(HUMAN, words, Shelf("does nothing, stamps"))
    verdict_is(MET, words, Shelf())
    verdict_is(MET, words, Shelf("marks"))


def test_a_list_shows_the_effect_where_no_route_reads_one_thing(verdict_is):
    words, beside = "A client MUST be able to delete a jar", [*SHAPES[:3], SHAPES[4]]
    verdict_is(HUMAN, words, Shelf("does nothing"), beside)
    verdict_is(MET, words, Shelf(), beside)


@pytest.mark.parametrize("fault", ["without `label`", 'with {"label": ""}'])
def test_a_full_page_does_not_show_that_nothing_is_stored(verdict_is, fault):
    words = f"POST /jars {fault} MUST return 422 and nothing is stored"
    verdict_is(UNMET, words, Shelf("stores refused", stock=15, page=15))
    verdict_is(HUMAN, words, Shelf("overwrites", stock=3))
    verdict_is(UNMET, words, Shelf("stores refused", stock=15))
    verdict_is(MET, words, Shelf(stock=15))
    verdict_is(MET, words, Shelf(stock=19, page=20))


@pytest.mark.parametrize(
    ("removal", "read", "outcome"),
    [
        ("DELETE /jars/a", "GET /jars/a/lids", "returns 404"),
        ("DELETE /jars?label=a", "GET /jars/a", "returns 404"),
        ("POST /jars/a/discard", "GET /jars/a", "returns 404"),
        ("DELETE /jars/a", "HEAD /jars/a", "returns 404"),
        ("DELETE /jars/{id}", "GET /jars/{id}", "is rejected"),
    ],
)
def test_a_404_after_a_removal_needs_a_route_that_worked(verdict_is, removal, read, outcome):
    words = f'Given POST /jars with {{"label": "a"}} And {removal} When {read} Then it {outcome}'

    def jars(*, has_the_route):
        writes = []

        def route(received):
            if received.method in ("GET", "HEAD"):
                return reply({}, 200 if has_the_route and len(writes) == 1 else 404)
            writes.append(received)
            return reply({"id": "a"})

        return route

    verdict_is(HUMAN, words, jars(has_the_route=False), ())
    verdict_is(MET, words, jars(has_the_route=True), ())


@pytest.mark.parametrize("arrange", [list, by("id", reverse=True)])
@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("GET /jars?glazed=false&limit=2 MUST return 2 items", UNMET),
        (
            "Given two jars with `glazed` true When GET /jars?glazed=true&limit=2 Then it returns 2 items",
            UNMET,
        ),
        ("GET /jars?glazed=true&limit=2 MUST return 200 and each item has `glazed` true", HUMAN),
    ],
)
def test_a_filter_comes_before_the_page_is_cut(verdict_is, words, verdict, arrange):
    verdict_is(verdict, words, Shelf("pages first", arrange=arrange))
    verdict_is(MET, words, Shelf(arrange=arrange))


def test_a_filtered_page_is_filled_with_what_the_filter_lets_through(app):
    studio.assert_tells_apart(app, "GET /kilns?fuel=gas&limit=2 MUST return 2 items", "ignores limit")


@pytest.mark.parametrize(
    ("given", "name"), [("", "year"), ("", "rating"), ("Given jars with `year` 2001, 1999 and 2010 ", "year")]
)
def test_numbers_of_one_length_are_not_sorted_as_text(verdict_is, given, name):
    words = f"{given}When GET /jars?sort={name} Then they are sorted by `{name}` ascending"
    verdict_is(UNMET, words, Shelf(arrange=by(name, str)))
    verdict_is(MET, words, Shelf(arrange=by(name)))
    verdict_is(
        MET, words, Shelf(arrange=by(name), takes=lambda jar: jar["year"] > 1900 and jar["rating"] < 6)
    )


def test_two_things_may_be_in_order_by_luck(verdict_is):
    words = "Given two jars When GET /jars Then the newer one comes before the older one"
    verdict_is(HUMAN, words, Shelf(arrange=by("id", [2, 1, 4, 3, 5].index)))
    verdict_is(UNMET, words, Shelf())
    verdict_is(MET, words, Shelf(arrange=by("id", reverse=True)))
    verdict_is(MET, "Given two jars When GET /jars Then the older one comes before the newer one", Shelf())


@pytest.mark.parametrize("reverse", [False, True])
def test_an_order_by_name_never_passes_for_one_by_age(verdict_is, reverse):
    for _ in range(10):
        shelf = Shelf(arrange=by("label", reverse=reverse))
        verdict_is(UNMET, "GET /jars MUST return the jars newest first", shelf)


@pytest.mark.parametrize("shown", [with_a_text_id, in_a_node])
@pytest.mark.parametrize(
    ("words", "faulty"),
    [
        ("Given a jar When GET /jars Then it is listed", {"arrange": lambda jars: jars[:-1], "stock": 2}),
        ("Given a deleted jar When GET /jars Then it is not listed", {"quirks": "still lists"}),
        ("GET /jars MUST return the jars newest first", {}),
        ("Given two jars When GET /jars Then the newer one comes before the older one", {}),
    ],
)
def test_the_judge_finds_its_things_however_the_list_shows_them(verdict_is, words, faulty, shown):
    verdict_is(MET, words, Shelf(shown=shown, arrange=by("id", reverse=True)))
    verdict_is(UNMET, words, Shelf(shown=shown, **faulty))


@pytest.mark.parametrize(
    "words",
    [
        "GET /jars MUST return 200 and each item has `label`",
        "GET /jars MUST return 200 and no item has `year`",
    ],
)
def test_the_words_do_not_say_whether_items_may_be_wrapped(verdict_is, words):
    verdict_is(HUMAN, words, Shelf(shown=in_a_node))


@pytest.mark.parametrize(
    ("login", "cookies", "verdict"),
    [
        ("/login", ["sid=1; Path=/admin"], HUMAN),
        ("/login", ["sid=1; Path=/m"], HUMAN),
        ("/login", ["sid=1; Path=/admin", "theme=dark"], HUMAN),
        ("/auth/login", ["sid=1"], HUMAN),
        ("/login", ["sid=1"], MET),
        ("/auth/login", ["sid=1; Path=/me; Max-Age=60", "refresh_token=2; Path=/auth"], MET),
    ],
)
def test_a_cookie_that_is_sent_on_must_be_for_that_path(verdict_is, login, cookies, verdict):
    def route(received):
        if received.method == "POST":
            return reply({}, headers=[("Set-Cookie", one) for one in cookies])
        return reply({}, 200 if "sid=1" in received.headers.get("Cookie", "") else 401)

    words = f"Given POST {login} When GET /me is sent with only the session cookie Then it returns 200"
    verdict_is(verdict, words, route, ())
