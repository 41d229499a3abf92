"""One part of a response against another, sorts of value, and values carried to a later request."""

import pytest

from tests.plan.grammar.test_checks import assert_tells_right_from_wrong, field, verdict_on
from tests.support.loopback import reply
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, by_words, judge, planned


def bodies(words, *values):
    return f"GET /a MUST return 200 and {words}", *map(reply, values)


def pair(low, high):
    return {"min_cone": low, "max_cone": high}


def times(lit, cooled):
    return {"lit_at": lit, "cooled_at": cooled}


def ids(*values):
    return [{"id": value} for value in values]


FIELDS = [
    bodies("`lit_at` equals `cooled_at`", times(6, 6), times(6, 7), times("cooled_at", 6)),
    bodies("`min_cone` is less than `max_cone`", pair(9, 10), pair(6, 6), pair(7, 6)),
    bodies("`max_cone` is at least the `min_cone`", pair(6, 6), pair(7, 6)),
    bodies("`lit_at` differs from `cooled_at`", times(5, 6), times(6, 6)),
    bodies("`min_cone` and `max_cone` are equal", pair(6, 6), pair(6, "6")),
    bodies("`min_cone` and `max_cone` are both integers", pair(1, 2), pair("1", 2), pair(1, "2")),
    bodies("`max_cone` is 2 more than `min_cone`", pair(4, 6), pair(4, 7), pair(6, 4)),
    bodies(
        "`total` equals the length of `items`", {"total": 2, "items": [1, 2]}, {"total": 3, "items": [1, 2]}
    ),
    bodies(
        "`count` equals the number of items in `kilns`", {"count": 1, "kilns": [1]}, {"count": 1, "kilns": []}
    ),
    (
        "GET /a MUST return 200 and `request_id` equals the `X-Request-Id` header",
        reply({"request_id": "r1"}, headers={"X-Request-Id": "r1"}),
        reply({"request_id": "r1"}, headers={"X-Request-Id": "r2"}),
    ),
    (
        "GET /a MUST return 200 and the `X-Total-Count` header equals the length of `items`",
        reply({"items": [1, 2]}, headers={"X-Total-Count": "2"}),
        reply({"items": [1, 2]}, headers={"X-Total-Count": "3"}),
    ),
]
ELEMENTS = [
    bodies(
        "every item's `min_cone` is less than its `max_cone`",
        [pair(1, 2), pair(8, 9)],
        [pair(1, 9), pair(8, 7)],
        [pair(1, 2), pair(8, 8)],
    ),
    bodies(
        "`max_cone` is greater than `min_cone` for every item",
        [pair(1, 2), pair(8, 9)],
        [pair(1, 9), pair(8, 7)],
    ),
    bodies("every item's `id` is unique", ids(1, 2, 3), ids(1, 2, 1)),
    bodies("the list has no duplicate `id`", ids(1, 2, 3), ids(1, 2, 1)),
    bodies("no two items share the same `id`", ids(1, 2, 3), ids(1, 2, 2)),
    bodies("`tags` is an array with no duplicates", {"tags": ["a", "b"]}, {"tags": ["a", "b", "a"]}),
]
KINDS = [
    field("`v` is a string or null", "null", "1", None),
    field("`v` is a string or null", '"x"', "false"),
    field("`v` is a nullable integer", "3", "1.5", '"3"'),
    field("`v` is in ISO 8601 format", '"2031-02-03"', '"03/02/2031"'),
    field("`v` is a date in YYYY-MM-DD format", '"2031-02-03"', '"2031-2-3"'),
    field(
        "`v` is an ISO 8601 timestamp in UTC", '"2031-02-03T04:05:06Z"', '"2031-02-03T04:05:06+01:00"', '"Z"'
    ),
    field("`v` is a UTC timestamp", '"2031-02-03T04:05:06+00:00"', '"2031-02-03T04:05:06-05:00"'),
    field("`v` is a three-letter uppercase code", '"GAS"', '"gas"', '"WOOD"', '"G4S"'),
    field("`v` is 3 lowercase letters", '"gas"', '"Gas"', '"ga"'),
    field("`v` is a 6-digit string", '"012345"', '"01234"', '"0123456"', '"01234a"'),
]
CASES = [*FIELDS, *ELEMENTS, *KINDS]


@pytest.mark.parametrize("case", CASES, ids=by_words(CASES))
def test_a_comparison_tells_right_from_wrong(app, case):
    assert_tells_right_from_wrong(app, *case)


UNDECIDED = [
    bodies("`min_cone` is less than `max_cone`", {"min_cone": 1}),
    bodies("every item's `min_cone` is less than its `max_cone`", []),
    bodies("every item's `min_cone` is less than its `max_cone`", [{"min_cone": 1}]),
]


@pytest.mark.parametrize(("words", "answer"), UNDECIDED, ids=by_words(UNDECIDED))
def test_with_nothing_to_compare_with_a_human_decides(app, words, answer):
    assert_verdict(verdict_on(app, words, answer), HUMAN)


def moved(to):
    return reply(status=302, headers={"Location": to})


def cached(received):
    return reply({}, 304 if received.headers["If-None-Match"] == '"v1"' else 200, {"ETag": '"v1"'})


def paged(received):
    return reply({"next_cursor": "c2", "page": 2 if received.path.endswith("cursor=c2") else 1})


COLD, HOT = reply({"state": "cold"}), reply({"state": "hot"})
# The words, the right app's routes, and the routes in which a wrong app differs.
CARRIED = [
    (
        'GET /a with redirects followed MUST return 200 and `state` "cold"',
        {"/a": moved("/b"), "/b": COLD, "/c": HOT},
        {"/a": moved("/c")},
    ),
    (
        'When I GET /a and follow the redirect Then `state` is "cold"',
        {"/a": moved("/b"), "/b": COLD},
        {"/b": HOT},
    ),
    (
        'When I GET /a and follow the link in `links.next` Then `state` is "cold"',
        {"/a": reply({"links": {"self": "/c", "next": "/b"}}), "/b": COLD, "/c": COLD},
        {"/b": HOT},
    ),
    (
        "When I GET /a and pass its `next_cursor` as `cursor` Then `page` is 2",
        {"/a": paged},
        {"/a": reply({"next_cursor": "c2", "page": 1})},
    ),
    (
        "When I GET /a and note its `serial` and GET /b Then `kiln_serial` equals the noted `serial`",
        {"/a": reply({"serial": "s1"}), "/b": reply({"kiln_serial": "s1", "serial": "s2"})},
        {"/b": reply({"kiln_serial": "s2", "serial": "s2"})},
    ),
    (
        "When I GET /a and save the `ETag` header as `tag` and GET /a with `If-None-Match: {tag}`"
        " Then it returns 304",
        {"/a": cached},
        {"/a": reply({}, headers={"ETag": '"v1"'})},
    ),
    (
        "When I GET /a with `X-Request-Id: r1` Then the response echoes the same header",
        {"/a": reply({}, headers={"X-Request-Id": "r1"})},
        {"/a": reply({}, headers={"X-Request-Id": "r2"})},
    ),
]


@pytest.mark.parametrize(("words", "routes", "wrong"), CARRIED, ids=by_words(CARRIED))
def test_a_value_is_carried_to_where_it_is_needed(app, words, routes, wrong):
    app.routes = routes
    assert_verdict(judge(words, planned(words), app.target()), MET)
    app.routes = routes | wrong
    assert_verdict(judge(words, planned(words), app.target()), UNMET)


def test_a_second_redirect_is_not_taken_for_the_last_response(app):
    words = "GET /a with redirects followed MUST return 200"
    app.routes = {"/a": moved("/b"), "/b": moved("/c"), "/c": COLD}
    assert judge(words, planned(words), app.target()).verdict != UNMET
