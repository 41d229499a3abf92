"""A phrase that is right alone can be wrong where it stands. Then no verdict may rest on it."""

import pytest

from tests.plan.grammar.test_checks import assert_tells_right_from_wrong, verdict_on
from tests.support.loopback import reply
from tests.support.studio import assert_tells_apart, plan_for
from tests.support.wording import MET, UNMET, by_words


def with_header(name, value, body=None):
    return reply(body or {}, headers={name: value})


# The words, an answer that keeps them, and one that breaks them.
IN_DOUBT = [
    ("GET /a MUST NOT be a redirect (3xx)", reply({}), reply(status=302, headers={"Location": "/b"})),
    (
        "When GET /a Then 'total' equals 'netCents'",
        reply({"total": 1, "netCents": 1}),
        reply({"total": "netCents", "netCents": 1}),
    ),
    ("GET /a MUST set `done_at`", reply({"done_at": "x"}), reply({"done_at": None})),
    (
        'GET /a MUST return `url` "/p/{id}"',
        reply({"url": "/p/1", "id": 1}),
        reply({"url": "/p/{id}", "id": 1}),
    ),
    (
        "GET /a MUST return a `url` containing the `id`",
        reply({"url": "/7", "id": 7}),
        reply({"url": "/id", "id": 7}),
    ),
    ('GET /a MUST return the text "OK"', reply("OK"), reply("NOT OK")),
    (
        "When GET /a Then `users` does not contain `password`",
        reply({"users": [{"id": 1}]}),
        reply({"users": [{"password": "x"}]}),
    ),
    ('When GET /a Then `tags` contains exactly "a"', reply({"tags": ["a"]}), reply({"tags": ["a", "b"]})),
    ("When GET /a Then `n` is strictly between 0 and 2", reply({"n": 1}), reply({"n": 2})),
    ("When GET /a Then `X-Cache` is MISS", with_header("X-Cache", "MISS"), reply({})),
    ("When GET /a Then `state` is PRESENT", reply({"state": "PRESENT"}), reply({"state": "ABSENT"})),
    ("When GET /a Then body.id == 1", reply({"id": 1}), reply({"id": 2})),
    ("When GET /a Then the response status should be OK", reply({}), reply({"status": "OK"}, 202)),
    ("When GET /a Then `price` is a numeric string", reply({"price": "1.5"}), reply({"price": "x"})),
    ("When GET /a Then `ip` is 127.0.0.1", reply({"ip": "127.0.0.1"}), reply({"ip": "127.0.0"})),
    ("When GET /a Then `opens` is 09:00", reply({"opens": "09:00"}), reply({"opens": "09"})),
    ('When GET /a Then `id` matches "ord_*"', reply({"id": "ord_1"}), reply({"id": "x"})),
    ("GET /a MUST return a single object", reply({"id": 1}), reply([{"id": 1}])),
    (
        "GET /a MUST set cookies `sid` and `csrf`",
        reply({}, headers=[("Set-Cookie", "sid=1"), ("Set-Cookie", "csrf=2")]),
        with_header("Set-Cookie", "sid=2", {"csrf": 1}),
    ),
    (
        "GET /a MUST return a `Vary` header listing Origin and Accept",
        with_header("Vary", "Origin, Accept"),
        reply({}, headers={"Vary": "Origin", "Accept": "x"}),
    ),
    (
        "When GET /orders Then each order has a `customer` with an `id`",
        reply([{"customer": {"id": 1}}]),
        reply([{"id": 1, "customer": {}}]),
    ),
    ("GET /a MUST NOT return sensitive fields", reply({}), reply({"password": "x"})),
    ("GET /a MUST NOT return CORS headers", reply({}), with_header("Access-Control-Allow-Origin", "*")),
    ("GET /a MUST return an HSTS header", with_header("Strict-Transport-Security", "max-age=1"), reply({})),
    ("GET /a MUST NOT return `X-RateLimit` headers", reply({}), with_header("X-RateLimit-Limit", "1")),
    ("GET /a MUST NOT return `X-Api-Key` in the body", reply({}), reply({"X-Api-Key": "k"})),
    (
        "GET /a MUST set a `sid` cookie without `Domain`",
        with_header("Set-Cookie", "sid=1"),
        with_header("Set-Cookie", "sid=1; Domain=127.0.0.1"),
    ),
    (
        "GET /a MUST set a `sid` cookie with `HttpOnly` and no `Max-Age`",
        with_header("Set-Cookie", "sid=1; HttpOnly"),
        with_header("Set-Cookie", "sid=1; HttpOnly; Max-Age=9"),
    ),
    (
        "GET /a MUST set `sid` and `csrf` cookies",
        reply({}, headers=[("Set-Cookie", "sid=1"), ("Set-Cookie", "csrf=2")]),
        with_header("Set-Cookie", "csrf=2", {"sid": 1}),
    ),
    (
        "GET /a MUST return a `Location` header with the `id`",
        with_header("Location", "/a/7"),
        with_header("Location", "/a", {"id": 7}),
    ),
    ("GET /a MUST return `user` (`id`)", reply({"user": {"id": 1}}), reply({"user": {}, "id": 1})),
    (
        'GET /a MUST return an `author` whose `name` is "A" and `id` is 1',
        reply({"author": {"name": "A", "id": 1}, "id": 2}),
        reply({"author": {"name": "A", "id": 2}, "id": 1}),
    ),
    (
        'GET /a MUST NOT return items whose `state` is "draft" and `owner` is "bob"',
        reply([{"state": "draft", "owner": "ann"}]),
        reply([{"state": "draft", "owner": "bob"}]),
    ),
    (
        "When GET /orders Then each order has an `id` and at least 1 item",
        reply([{"id": 1, "items": [1]}]),
        reply([{"id": 1, "items": []}]),
    ),
    ("When GET /orders Then each order has 2 items", reply([{"items": [1, 2]}]), reply([{"a": 1, "b": 2}])),
    (
        "GET /a MUST return `email` and an `author` without `email`",
        reply({"email": "x", "author": {}}),
        reply({"email": "x", "author": {"email": "y"}}),
    ),
    (
        "GET /a MUST return HTML without `password`",
        reply("<p>hi</p>", headers={"Content-Type": "text/html"}),
        reply("<p>password</p>", headers={"Content-Type": "text/html"}),
    ),
    ("GET /count MUST return 250", reply("250"), reply("9", status=250)),
    (
        "GET /a MUST return items sorted by `a`, then `b`",
        reply([{"a": 1, "b": 1}, {"a": 1, "b": 2}, {"a": 2, "b": 0}]),
        reply([{"a": 1, "b": 2}, {"a": 1, "b": 1}, {"a": 2, "b": 0}]),
    ),
]
DECIDED = [
    ("When GET /a Then `n` is `> 0`", reply({"n": 1}), reply({"n": 0})),
    ("GET /todos MUST be empty", reply([]), reply([1])),
    (
        "When GET /orders Then each order has a `customer` with an `id`",
        reply([{"customer": {"id": 1}}]),
        reply([{"customer": {"id": 1}}, {"customer": {"name": "A"}}]),
    ),
    (
        "GET /a MUST return `name` and `email` as non-empty strings",
        reply({"name": "A", "email": "B"}),
        reply({"name": "", "email": "B"}),
        reply({"name": 1, "email": "B"}),
    ),
    (
        "GET /a MUST return `lat` and `lng` (numbers)",
        reply({"lat": 1, "lng": 2}),
        reply({"lat": "1", "lng": 2}),
    ),
    (
        "GET /a MUST return non-empty `roles` and `groups` arrays",
        reply({"roles": [1], "groups": [1]}),
        reply({"roles": "x", "groups": [1]}),
        reply({"roles": [1], "groups": []}),
    ),
    (
        "When GET /a?q=i Then `rows` holds a single entry, whose `name` is `Ivy`",
        reply({"rows": [{"name": "Ivy"}]}),
        reply({"rows": [{"name": "Ash"}]}),
    ),
    ("GET /a MUST return a `tags` array of strings", reply({"tags": ["x"]}), reply({"tags": ["x", 1]})),
    (
        "GET /a MUST return a `data` array of objects with `id`",
        reply({"data": [{"id": 1}]}),
        reply({"data": [{"id": 1}, {}]}),
    ),
    (
        "GET /a MUST return a `Cache-Control` header with `no-store`",
        with_header("Cache-Control", "private, no-store"),
        with_header("Cache-Control", "private", {"no-store": 1}),
    ),
    (
        "GET /a MUST return a `Cache-Control` header without `public`",
        with_header("Cache-Control", "private"),
        with_header("Cache-Control", "public"),
    ),
    (
        'GET /a MUST return an `error` object where `code` is "x"',
        reply({"error": {"code": "x"}}),
        reply({"error": {"code": "y"}}),
    ),
    (
        "When GET /a Then `owner_id` is `user_id`",
        reply({"owner_id": 1, "user_id": 1}),
        reply({"owner_id": "user_id", "user_id": 1}),
    ),
]
# Some of the words may belong to the request, or to a second one.
NOT_WHOLE = [
    "The API MUST delete a kiln via DELETE /kilns/{id} and return 204",
    'Given POST /keys with {"token": "t"} When POST /keys/{id}/rotate Then it returns a new `token`',
    'Given POST /login with {"pin": "1"} When GET /kilns with the token Then it returns 200',
    "POST /kilns/{id}/retire MUST set `state` to `retired` and return 204",
    'POST /kilns with a valid body MUST redirect to / and show "Thanks"',
    'PUT /a with {"v": 5} twice MUST return `version` 1, then `version` 3',
    'PATCH /kilns/{id} with {"label": "b"} MUST update `label` and `fired_at`',
    'DELETE /kilns/cold MUST return 204 and GET /kilns MUST contain no kiln with `fuel` "gas"',
    "GET /kilns MUST return an `expires_at` within 60 seconds",
    "GET /kilns MUST return 504 after 2 seconds",
    "GET /kilns MUST return the same status as GET /health",
    'PUT /config with {"t": "b"} MUST return 200 and GET /config MUST return the same body',
    'Given POST /notes with {"t": "a"} When DELETE /notes/{id} Then GET /notes does not contain the `id`',
    "POST /kilns and PATCH /kilns/{id} MUST reject a blank `label`",
    "POST /kilns MUST reject a blank `label` and `fuel`",
    "POST /kilns MUST reject a blank `label` and a negative `capacity`",
    "POST /kilns MUST return 422 when `label` is blank and `capacity` is missing",
    'The API MUST reject GET /kilns?limit=0 with `error` "bad_limit"',
    "The API MUST reject GET /kilns without a token with `WWW-Authenticate: Bearer`",
    "**Public access:** GET /kilns MUST return 200",
    "**Rate limit:** GET /kilns MUST return 429",
]


@pytest.mark.parametrize(("words", "good", "bad"), IN_DOUBT, ids=by_words(IN_DOUBT))
def test_no_verdict_is_false(app, words, good, bad):
    assert verdict_on(app, words, good).verdict != UNMET
    assert verdict_on(app, words, bad).verdict != MET


@pytest.mark.parametrize("case", DECIDED, ids=by_words(DECIDED))
def test_what_is_plain_is_decided(app, case):
    assert_tells_right_from_wrong(app, *case)


@pytest.mark.parametrize("words", NOT_WHOLE, ids=by_words(NOT_WHOLE))
def test_words_that_may_be_of_a_request_are_not_checked_of_the_response(words):
    assert plan_for(words).status != "planned"


def test_a_parameter_after_the_status_is_sent():
    step = plan_for("GET /kilns MUST return 422 with `limit` 0").plan.steps[-1]
    assert (step.query, [check.of for check in step.checks]) == ({"limit": "0"}, ["status"])


@pytest.mark.parametrize(
    ("words", "defect"),
    [
        ("When DELETE /kilns/{id} Then it deletes the kiln and returns 204", "deletes nothing"),
        ("DELETE /kilns/{id} removes the kiln and MUST return 204", "deletes nothing"),
        ('When PATCH /kilns/{id} with {"label": "B"} Then it updates the kiln', "saves no change"),
    ],
)
def test_what_a_request_is_said_to_do_is_read_back_and_not_sent_again(app, words, defect):
    assert_tells_apart(app, words, defect)


@pytest.mark.parametrize(
    ("words", "sent"),
    [
        ("GET /a MUST return 401 with `X-Token: wrong`", "wrong"),
        ('GET /a MUST return 304 with `If-None-Match: "abc"`', "abc"),
        ('POST /a MUST return 201 using {"n": "abc"}', "abc"),
        ('POST /a MUST return 201 given {"n": "abc"}', "abc"),
        ('The API MUST respond to POST /a with {"n": "abc"} with 201', "abc"),
    ],
)
def test_a_request_is_never_sent_without_what_the_words_give_it_after_the_result(words, sent):
    planning = plan_for(words)
    step = planning.plan.steps[-1] if planning.runs else None
    assert step is None or sent in str([step.headers, step.json_body])


def test_both_of_two_reads_in_a_then_are_checked():
    words = "When DELETE /kilns/{id} Then GET /kilns/{id} and GET /kilns/{id}/firings return 404"
    reads = [step for step in plan_for(words).plan.steps if step.method == "GET" and step.quote]
    assert [step.checks[0].value for step in reads] == [404, 404]


def test_the_value_that_was_sent_is_the_one_sent_to_that_path():
    words = 'Given PUT /kv/a with {"v": 1} And PUT /kv/b with {"v": 2}'
    words += " When GET /kv/a Then `v` equals the one sent"
    assert plan_for(words).plan.steps[-1].checks[-1].value == 1


def test_a_status_after_a_read_back_is_that_of_the_request():
    steps = plan_for('PATCH /kilns/{id} with {"label": "b"} MUST update the label and return 200').plan.steps
    assert [step.method for step in steps for check in step.checks if check.value == 200] == ["PATCH"]
