"""Freer wordings of what one response holds, and words that could be taken for the wrong part of it."""

from datetime import UTC, datetime, timedelta

import pytest

from holdout.actors import Actor
from tests.plan.grammar.test_checks import assert_tells_right_from_wrong, field, raw, status, verdict_on
from tests.support.loopback import reply
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, by_words, judge, planned


def bodies(words, *values):
    return words, *map(reply, values)


def errors(words, *values):
    return f'POST /a with {{"n": 1}} MUST return 422 and {words}', *(reply(one, 422) for one in values)


def seconds_from_now(seconds):
    return lambda received: reply({"at": (datetime.now(UTC) + timedelta(seconds=seconds)).isoformat()})


HTML = raw("<p>Kilns</p>", "text/html")
CASES = [
    ("GET /a MUST return 200 HTML", HTML, reply({})),
    ('When GET /a Then the response should be HTML and contain the text "Kilns"', HTML, raw("Kilns")),
    ('GET /a MUST return "text/plain"', raw("x", "text/plain"), raw("text/plain")),
    ("GET /a MUST return 200, not an HTML error page", reply({}), HTML),
    (
        "GET /a MUST return an empty `items` array rather than an error",
        reply({"items": []}),
        reply({"items": []}, 500),
    ),
    (
        "GET /a MUST answer with a 308 redirect whose `Location` header points to /b",
        status(308, Location="/b"),
        status(308, Location="/c"),
    ),
    (
        "GET /a MUST echo `X-Request-Id: r1`",
        lambda received: status(200, X_Request_Id=received.headers["X-Request-Id"]),
        status(200),
    ),
    (
        "GET /a MUST NOT expose `Sunset` or `X-Powered-By` headers",
        status(200),
        status(200, Sunset="1"),
        status(200, X_Powered_By="x"),
    ),
    (
        "GET /a MUST carry `X-Min` and `X-Max` headers, both numeric",
        status(200, X_Min=1, X_Max=2),
        status(200, X_Min="a", X_Max=2),
    ),
    (
        "GET /a MUST have a `Sunset` header holding an HTTP date",
        status(200, Sunset="Thu, 01 Jan 2099 00:00:00 GMT"),
        status(200, Sunset="2099"),
    ),
    (
        "GET /a MUST return `Content-Disposition: attachment`",
        status(200, Content_Disposition="attachment; filename=a"),
        status(200, Content_Disposition="inline"),
    ),
    field("`v` is a semver string", '"1.2.3-rc1"', '"1.2"'),
    field(
        "`v` is an RFC 3339 timestamp ending in `Z`",
        '"2030-01-01T00:00:00Z"',
        '"2030-01-01T00:00:00+00:00"',
        '"Z"',
    ),
    field("the returned `v` starts with `ab` and matches ^[a-z]+$", '"abc"', '"ab1"', '"cab"'),
    field('`v` is now "a"', '"a"', '"b"'),
    bodies('GET /a MUST list "a" and "b" among its `tags`', {"tags": ["b", "a"]}, {"tags": ["a"]}),
    bodies(
        "GET /a MUST return 200 and every item's `tags` contains `red`",
        [{"tags": ["red"]}],
        [{"tags": ["red"]}, {"tags": []}],
    ),
    bodies(
        'When GET /a Then "S" is among the `items[].sku`',
        {"items": [{"sku": "R"}, {"sku": "S"}]},
        {"items": [{"sku": "SS"}]},
    ),
    bodies(
        'When GET /a Then the response contains the fields "key" and "name"',
        {"key": 1, "name": 2},
        {"key": "name"},
    ),
    bodies(
        "When GET /a Then `data` has exactly one element, with `kind` = 3",
        {"data": [{"kind": 3}]},
        {"data": [{"kind": 4}], "kind": 3},
    ),
    bodies(
        "When GET /a Then the number of items in `data` is 2", {"data": [1, 2]}, {"data": [{"number": 2}]}
    ),
    bodies("GET /a MUST return a JSON array of two strings", ["a", "b"], ["a", 1], ["a"]),
    bodies(
        "GET /a MUST return an array in which every element has a `name`", [{"name": 1}], [{"name": 1}, {}]
    ),
    bodies(
        'POST /a with {"name": "A", "email": "B"} MUST return the same name and email, and a string id',
        {"name": "A", "email": "B", "id": "1"},
        {"name": "A", "email": "C", "id": "1"},
    ),
    bodies(
        'When POST /a with {"pay": {"low": 1}} Then `pay.low` comes back as sent',
        {"pay": {"low": 1}},
        {"pay": {"low": 2}},
    ),
    (
        "Auth: GET /a MUST return 401 and `WWW-Authenticate: Basic realm=a`",
        status(401, WWW_Authenticate="Basic realm=a"),
        status(401),
    ),
    bodies(
        "GET /a MUST return exactly the fields `a` and `b`",
        {"a": 1, "b": None},
        {"a": 1, "b": 2, "c": None},
        {"a": 1},
    ),
    bodies('GET /a MUST contain "a" and "b" and nothing else', {"a": 1, "b": 2}, {"a": 1, "b": 2, "c": 3}),
    bodies(
        "GET /a MUST return 200 and `items` holds 2 entries at most", {"items": [1, 2]}, {"items": [1, 2, 3]}
    ),
    bodies("When GET /a Then it returns 200 and none has `n` above 10", [{"n": 10}], [{"n": 1}, {"n": 11}]),
    bodies('For POST /a with {"n": 1} the `code` MUST match ^[A-Z]+$', {"code": "AB"}, {"code": "ab"}),
    (
        "GET /a MUST return an `at` within 60 seconds of the current time",
        seconds_from_now(0),
        seconds_from_now(-120),
        seconds_from_now(120),
    ),
    bodies('When GET /a Then each `name` is one of "a" or "b"', [{"name": "a"}], [{"name": "c"}]),
    ("GET /a MUST return CSV with the header row `a,b`", raw("a,b\n1,2", "text/csv"), raw("b,a", "text/csv")),
    (
        "When POST /a Then the `Location` header is `/a/` followed by the returned `id`",
        reply({"id": 1}, 201, {"Location": "/a/1"}),
        reply({"id": 1}, 201, {"Location": "/a/"}),
    ),
    bodies(
        "GET /a MUST NOT include any item whose `year` is below 1950",
        [{"year": 1950}],
        [{"year": 1950}, {"year": 1949}],
    ),
    bodies(
        'POST /a with {"tags": [1, 2]} MUST echo `tags` in the same order', {"tags": [1, 2]}, {"tags": [2, 1]}
    ),
    (
        "When GET /a Then I get a non-empty `image/png` body",
        raw("x", "image/png"),
        raw("", "image/png"),
        raw("x"),
    ),
    bodies(
        'When GET /a Then `data` includes `"state": "cold"`',
        {"data": {"state": "cold"}},
        {"data": {"state": "hot"}},
    ),
    errors("`errors` has an entry for `n`", {"errors": {"n": ["bad"]}}, {"detail": "bad"}),
    errors('the message mentions "day"', {"error": {"message": 'The "day" is wrong'}}, {"message": "no"}),
]


@pytest.mark.parametrize("case", CASES, ids=by_words(CASES))
def test_a_check_tells_right_from_wrong(app, case):
    assert_tells_right_from_wrong(app, *case)


BY_CHANCE = [
    field("`v` matches `INV-\\d{2}`", '"INV-123x"'),
    ("GET /a MUST return 405 and the `Allow` header MUST NOT list `PUT`", status(405)),
    errors("`errors` has an entry for `n`", {"errors": {}, "n": 1}),
    errors('the message mentions "day"', {"message": "sunday is wrong"}),
    errors('the message mentions "day"', {"message": "wrong", "url": "/a?day=1"}),
    errors('the error names the "type" field', {"type": "about:blank"}),
    errors('the code is "taken"', {"code": "other", "hint": "taken"}),
    field("`v` is set", "null"),
    ("GET /a MUST NOT contain `panic`", reply({"log": "panic at line 3"})),
    ("GET /a MUST return a 400 problem document", reply({}, 400)),
    ("GET /a MUST return the plain-text body `ok`", raw("ok", "text/html")),
    ("GET /a?most=5 MUST return 200 and each item has `n` at most 5", reply([{"n": 1}])),
]


@pytest.mark.parametrize("case", BY_CHANCE, ids=by_words(BY_CHANCE))
def test_what_holds_only_by_chance_is_not_met(app, case):
    assert verdict_on(app, *case).verdict in (HUMAN, UNMET)


@pytest.mark.parametrize(
    "words",
    [
        "GET /a MUST return `total` equal to `net_amount` plus `fee`",
        "GET /a MUST set `Strict-Transport-Security` with a `max-age` of at least 60",
        "HEAD /a MUST return the same `ETag` as `GET`",
        "GET /a MUST return 200 with their `username`",
        'When POST /a Then it returns 403 and it stays "pending"',
        "Offline: GET /a MUST return 200",
        "When GET /a Then the statuses are 200, 201",
        'GET /a with the username "ad" and the password "x" MUST return 401',
        'When POST /pets with {"owner_id": "<an unknown id>"} Then it returns 404',
    ],
)
def test_words_that_no_check_fits_are_left_to_a_human(words):
    assert planned(words).status != "planned"


def test_a_plain_text_body_is_met_as_plain_text(app):
    assert_verdict(
        verdict_on(app, "GET /a MUST return the plain-text body `ok`", raw("ok", "text/plain")), MET
    )


def test_a_username_is_that_of_the_actor_who_sent_the_request(app):
    words = 'When a cook sends POST /a with {"n": 1} Then `author` is their username'
    actors = {name: Actor(basic={"username": name[:2], "password_env": "PW"}) for name in ("admin", "cook")}
    for author, verdict in (("co", MET), ("ad", UNMET)):
        app.routes = {"*": reply({"author": author})}
        target = app.target(actors=actors, secrets={"PW": "a-password"})
        assert_verdict(judge(words, planned(words, actors=list(actors)), target), verdict)


def test_basic_credentials_in_words_are_sent_as_such(app):
    words = 'GET /a using Basic authentication with username "u" and password "p" MUST return 401'
    assert_verdict(verdict_on(app, words, status(401)), MET)
    assert app.received[0].headers["Authorization"] == "Basic dTpw"


@pytest.mark.parametrize(
    "words",
    [
        "Given a customer is signed in When they call GET /a Then it returns 200",
        "When a customer sends GET /a Then it returns 200",
        "Given one customer When that customer sends GET /a Then it returns 200",
    ],
)
def test_a_role_that_has_an_actor_is_not_the_default_one(words):
    assert planned(words, actors=["admin", "customer"]).plan.steps[-1].actor == "customer"


FURTHER_CHECKS = [
    (
        'When POST /a with {"n": 1, "m": 2} Then the body echoes those two fields',
        reply({"n": 1, "m": 2}),
        reply({"n": 1, "m": 3}),
    ),
    ('GET /a MUST return a body that does not contain "x y"', reply("y x"), reply("x y")),
    ("When GET /a Then alarms is an empty list", reply({"alarms": []}), reply({"alarms": [1]})),
    ("GET /a MUST return `v` as a number from -9 to 9", reply({"v": 9}), reply({"v": 10}), reply({"v": -10})),
    ("When GET /a Then the status is in the 4xx range", reply(status=418), reply()),
    (
        "When GET /a Then its Vary header includes Accept-Encoding",
        reply(headers={"Vary": "Origin, Accept-Encoding"}),
        reply(headers={"Vary": "Origin"}),
    ),
    ("GET /a MUST return `v` within 0.01 of 1.6", reply({"v": 1.61}), reply({"v": 1.62}), reply({"v": 1.58})),
    ("GET /a MUST return `v` made up of exactly four digits", reply({"v": "0123"}), reply({"v": "012"})),
    ("When GET /a Then the HTML contains <b>A &amp; B</b>", reply("<b>A &amp; B</b>"), reply("<b>A & B</b>")),
    (
        'GET /a MUST return 200, and the text "pin" MUST NOT appear in the response',
        reply("ok"),
        reply("a pin"),
    ),
    ('After PUT /a with body "x", GET /a MUST return the bytes that were sent', reply("x"), reply("y")),
    ("GET /a MUST return 200 and MUST NOT return a body", reply(), reply("x")),
    ("GET /a MUST return 416 Range Not Satisfiable", reply(status=416), reply(status=400)),
    (
        "GET /a MUST return a Content-Disposition header containing a.csv",
        reply(headers={"Content-Disposition": "attachment; filename=a.csv"}),
        reply(headers={"Content-Disposition": "inline"}),
    ),
    (
        'When POST /a with {"n": 1} Then `Location` is `/a/` followed by the `code` in the response body',
        reply({"code": "k"}, 201, {"Location": "/a/k"}),
        reply({"code": "k"}, 201, {"Location": "/a/j"}),
    ),
]


@pytest.mark.parametrize("case", FURTHER_CHECKS, ids=by_words(FURTHER_CHECKS))
def test_margins_texts_and_links_tell_right_from_wrong(app, case):
    assert_tells_right_from_wrong(app, *case)


@pytest.mark.parametrize(("step", "verdict"), [(1, MET), (2, UNMET)])
def test_a_header_may_move_by_a_count(app, step, verdict):
    words = "When GET /a is sent twice Then `X-Left` is lower by 1"
    answer = lambda received: reply(headers={"X-Left": 9 - step * len(app.received)})  # noqa: E731
    assert_verdict(verdict_on(app, words, answer), verdict)
