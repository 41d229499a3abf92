"""Criteria about several requests. Each case gives the replies in turn: the right ones, then wrong ones."""

import pytest

from tests.plan.grammar.test_checks import status, verdict_on
from tests.support.loopback import reply
from tests.support.wording import MET, UNMET, assert_verdict, by_words


def statuses(*codes):
    return [status(code) for code in codes]


def headers(name, *values):
    return [status(200, **{name: value}) for value in values]


def bodies(name, *values):
    return [reply({name: value}) for value in values]


def in_turn(replies):
    waiting = list(replies)
    return lambda received: waiting.pop(0)


CASES = [
    (
        "Both GET /a (200) and GET /b (404) MUST carry the header `X-V: 2`",
        [status(200, X_V=2), status(404, X_V=2)],
        [status(200), status(404, X_V=2)],
        [status(200, X_V=2), status(404)],
    ),
    ("GET /a?q=X MUST return the same body as GET /a?q=x", bodies("v", 1, 1), bodies("v", 1, 2)),
    (
        "When POST /a is sent twice Then `on` is true in the first response and false in the second",
        bodies("on", True, False),
        bodies("on", False, False),
        bodies("on", True, True),
    ),
    (
        'When GET /a is polled until `state` is "done" (at most 2 s) Then it returns 200',
        bodies("state", "new", "done"),
        [reply({"state": "done"}, 202)] * 99,
    ),
    (
        "When GET /a is sent 3 times Then `v` is the same every time",
        bodies("v", 1, 1, 1),
        bodies("v", 1, 2, 1),
        bodies("v", 1, 1, 2),
    ),
    (
        "When I PUT /a, then GET /b, then PUT /a again Then the statuses are 201, 200 and 204, in that order",
        statuses(201, 200, 204),
        statuses(200, 200, 204),
        statuses(201, 204, 204),
    ),
    ("PUT /a sent twice MUST return 201 and 200 respectively", statuses(201, 200), statuses(200, 200)),
    ("GET /a and GET /b MUST all come back 400", statuses(400, 400), statuses(200, 400)),
    (
        'POST /a with {"n": 41} MUST return 400; retrying with {"n": 40} MUST return 201',
        statuses(400, 201),
        statuses(400, 400),
    ),
    (
        'When POST /a/freeze is followed by POST /a/deposits with {"n": 1} Then the freeze returns 200'
        " and the deposit returns 423",
        statuses(200, 423),
        statuses(202, 423),
        statuses(200, 201),
    ),
    (
        "GET /a MUST return the same `ETag` on two consecutive calls",
        headers("ETag", 1, 1),
        headers("ETag", 1, 2),
    ),
    ("HEAD /a MUST return the same `ETag` as GET /a", headers("ETag", 1, 1), headers("ETag", 1, 2)),
    (
        "Two GET /a calls in a row MUST NOT return the same `X-Id` header",
        headers("X_Id", 1, 2),
        headers("X_Id", 1, 1),
    ),
    (
        "Across two back-to-back calls to GET /a, `X-Calls-Left` MUST decrease",
        headers("X_Calls_Left", 10, 9),
        headers("X_Calls_Left", 9, 10),
    ),
    (
        "`open` in GET /a MUST match `open_count` from GET /b",
        [reply({"open_count": 2}), reply({"open": 2})],
        [reply({"open_count": 2}), reply({"open": 3})],
    ),
    (
        'Given POST /a with {"n": 1} When PUT /a with {"n": 2} Then `version` is higher',
        bodies("version", 1, 2),
        bodies("version", 1, 1),
    ),
    (
        'When POST /a with {"slug": "s"} twice Then slugs differ',
        bodies("slug", "a", "b"),
        bodies("slug", "a", "a"),
    ),
    (
        'The `count` from GET /a MUST increase by 1 after POST /a with {"n": 1}',
        bodies("count", 4, 0, 5),
        bodies("count", 4, 0, 4),
    ),
]


@pytest.mark.parametrize("case", CASES, ids=by_words(CASES))
def test_each_check_is_of_the_response_that_is_meant(app, case):
    words, good, *bad = case
    assert_verdict(verdict_on(app, words, in_turn(good)), MET)
    for replies in bad:
        assert_verdict(verdict_on(app, words, in_turn(replies)), UNMET, on=replies)


CONDITIONAL = [
    "Repeating GET /a with the `ETag` it returned in `If-None-Match` MUST produce a 304",
    "A second GET /a with `If-None-Match` set to the `ETag` of the first MUST return 304",
    "Given I GET /a and keep the `ETag` When I GET /a with that value in `If-None-Match` Then it returns 304",
    "GET /a MUST include an ETag header, and sending that value back as If-None-Match MUST get a 304",
]


@pytest.mark.parametrize("words", CONDITIONAL)
def test_a_conditional_read_sends_what_the_first_one_gave(app, words):
    def cached(received):
        return status(304 if received.headers["If-None-Match"] == "v1" else 200, ETag="v1")

    assert_verdict(verdict_on(app, words, cached), MET)
    assert_verdict(verdict_on(app, words, status(200, ETag="v1")), UNMET)


@pytest.mark.parametrize("stand_in", ['"<the id returned>"', "<the owner's id>", '"<owner_id>"'])
def test_a_stand_in_for_an_id_is_filled(app, stand_in):
    words = f'Given POST /owners When POST /pets with {{"owner_id": {stand_in}}} Then it returns 201'
    assert_verdict(verdict_on(app, words, reply({"id": 7}, 201)), MET)
    assert app.received[-1].json == {"owner_id": 7}


@pytest.mark.parametrize("more", ['and {"n": 2}', 'and again with {"n": 2}'])
def test_each_of_two_bodies_is_sent(app, more):
    verdict_on(app, f'Given POST /a with {{"n": 1}} {more} When GET /b Then it returns 200', reply())
    assert [one.json for one in app.received[:-1]] == [{"n": 1}, {"n": 2}]


def test_it_is_the_location_after_words_about_that(app):
    words = 'When POST /a with {"n": 1} Then `Location` starts with "/a/" and a GET on it returns 200'
    made = reply({"id": 1}, 201, {"Location": "/a/2"})
    assert_verdict(verdict_on(app, words, in_turn([made, status(404)])), UNMET)
    assert app.lines == ["POST /a", "GET /a/2"]


def test_a_location_can_be_deleted_and_then_read(app):
    words = (
        "After POST /a, a DELETE of the returned `Location` MUST yield 204, and a GET of it MUST yield 404"
    )
    replies = [status(201, Location="/a/2"), *statuses(200, 204, 404)]
    assert_verdict(verdict_on(app, words, in_turn(replies)), MET)
    assert app.lines[-2:] == ["DELETE /a/2", "GET /a/2"]
