"""Each case is a criterion, a reply on which it is met, and replies on which it is unmet."""

import time

import pytest

from tests.support.loopback import reply
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, by_words, judge, planned


def status(code, **headers):
    return reply(status=code, headers={name.replace("_", "-"): value for name, value in headers.items()})


def raw(text, media_type="application/json", code=200):
    return reply(text, code, {"Content-Type": media_type})


def field(words, good, *bad, name="v"):
    """The values are JSON text, so that they reach the wire as written. None leaves the field out."""
    bodies = ('{"other": 0}' if one is None else f'{{"{name}": {one}}}' for one in (good, *bad))
    return f"GET /a MUST return 200 and {words}", *map(raw, bodies)


def slow(received):
    time.sleep(1.05)
    return reply()


NOT_ALLOWED = '{"error": "not_allowed"}'
STATUSES = [
    ("GET /a MUST return 200", status(200), status(201), status(404), status(500)),
    ("`GET /a` MUST respond with **HTTP 200 OK**.", status(200), status(204)),
    ("When `GET /a` is requested\n  Then the response status\n  is 202", status(202), status(200)),
    ("GET /a MUST return 200 or 204", status(204), status(201)),
    ("GET /a MUST return a 2xx status", status(204), status(302), status(400)),
    ("GET /a MUST succeed", status(200), status(500)),
    ("GET /a MUST NOT return 500", status(200), status(500)),
    ("GET /a MUST NOT return 401 or 403", status(200), status(401), status(403)),
    ("GET /a MUST return neither 401 nor 403", status(200), status(401), status(403)),
    ("GET /a MUST return 200 instead of 404", status(200), status(404)),
    ("GET /a MUST return 405 Method Not Allowed", status(405), status(404)),
    ("WHEN a client calls GET /a, THE Kiln_Service SHALL return 200", status(200), status(500)),
    ("WHEN GET /a is called THEN the system SHALL respond with status 200", status(200), status(500)),
    ("IF a client sends PUT /a, THEN THE API SHALL return 405", status(405), status(200)),
    ("WHEN a request is made to GET /a THEN a 202 response SHALL be returned", status(202), status(200)),
    ("THE API SHALL respond to GET /a with 200", status(200), status(500)),
    ("- **WHEN** a client calls `GET /a`\n- **THEN** the status is 200", status(200), status(500)),
    ('When I send a "GET" request to "/a"\nThen the response code should be 200', status(200), status(500)),
    ('When I GET "/a"\nThen the response status should be "204"', status(204), status(200)),
]
HEADERS = [
    (
        "GET /a MUST be sent with `Cache-Control: no-store`",
        status(200, Cache_Control="no-store"),
        status(200),
    ),
    (
        "POST /a MUST return a `Location` header under /a/",
        status(201, Location="/a/1"),
        status(201, Location="/b/1"),
    ),
    (
        "GET /a MUST NOT set a cookie or send an `X-Powered-By` header",
        status(200),
        status(200, Set_Cookie="a=1"),
        status(200, X_Powered_By="steam"),
    ),
    (
        "`DELETE /kilns` MUST return 405 with `Content-Type: application/json` and `error` equal to "
        "`not_allowed`.",
        raw(NOT_ALLOWED, "application/json; charset=utf-8", 405),
        raw(NOT_ALLOWED, code=404),
        raw(NOT_ALLOWED, "text/plain", 405),
        raw('{"error": "nope"}', code=405),
    ),
    ("GET /a MUST return `Cache-Control: no-store`", status(200, cache_control="no-store"), status(200)),
    ("GET /a MUST return an `ETag` header", status(200, ETag='"1"'), status(200)),
    ("GET /a MUST NOT have an `X-Powered-By` header", status(200), status(200, X_Powered_By="clay")),
    (
        'When I GET "/a"\nThen the header "Vary" should contain "Origin"',
        status(200, Vary="Accept, Origin"),
        status(200, Vary="Accept"),
    ),
    ("GET /a MUST return JSON", raw("{}"), raw("<p>", "text/html")),
    ("GET /a MUST return content type text/csv", raw("a,b", "text/csv"), raw("a,b", "text/csv-schema")),
    (
        "GET /a MUST redirect to /b",
        status(302, Location="/b"),
        status(302, Location="/b/c"),
        status(200, Location="/b"),
    ),
    ("GET /a MUST return 301 to /b", status(301, Location="/b"), status(302, Location="/b")),
    ("GET /a MUST NOT redirect", status(200), status(302, Location="/b")),
    (
        "POST /a MUST set an HttpOnly, Secure cookie",
        status(200, Set_Cookie="s=1; Secure; HttpOnly"),
        status(200, Set_Cookie="s=HttpOnly; Secure"),
        status(200),
    ),
    ("POST /a MUST NOT set a cookie", status(200), status(200, Set_Cookie="s=1")),
]
BODIES = [
    ("GET /a is an empty array", raw("[]"), raw("[1]"), raw("{}")),
    ("GET /a MUST return a bare JSON array", raw("[]"), raw('{"items": []}')),
    (
        'GET /a MUST return 200 and contain `type="password"`',
        raw('<input type="password">', "text/html"),
        raw('<input type="text">', "text/html"),
    ),
    ('GET /a MUST return the body "ok"', reply("ok"), reply("not ok")),
    ('GET /a MUST return a body that contains "ok"', reply("all ok"), reply("fine")),
    ('GET /a MUST NOT contain "Traceback" nor "Error"', reply("ok"), reply("Traceback"), reply("Error")),
    ("GET /a MUST return 200 with no body", reply(), reply("x")),
    ("GET /a MUST return 200 with an empty body", reply(), reply({})),
    ('GET /a MUST return {"ok": true}', reply({"ok": True}), reply({"ok": 1}), reply({})),
    ('GET /a MUST return exactly {"a": 1}', reply({"a": 1}), reply({"a": 1, "b": 2})),
    ("GET /a MUST return `[]`", reply([]), reply({}), reply([1])),
    ("GET /a MUST return `{}`", reply({}), reply([]), reply({"a": 1})),
    ("GET /a MUST return a JSON array", reply([1]), reply({"a": 1})),
    ("GET /a MUST return 400 with an error message", reply({"error": "no"}, 400), reply({"error": ""}, 400)),
    (
        'When I send a GET request to "/a"\nThen the response should match json:\n"""\n{"a": [1, 2]}\n"""',
        reply({"a": [1, 2]}),
        reply({"a": [1, 3]}),
    ),
    ('When I GET "/a"\nThen the JSON node "a.b" should be equal to "c"', reply({"a": {"b": "c"}}), reply({})),
    (
        'When I GET "/a"\nThen the JSON node "a" should have 2 elements',
        reply({"a": [1, 2]}),
        reply({"a": []}),
    ),
    ('When I GET "/a"\nThen the JSON node "a" should not exist', reply({"b": 1}), reply({"a": None})),
    ('When I GET "/a"\nThen the response should contain "clay"', reply("wet clay"), reply("sand")),
    (
        "GET /a MUST return 200 and the body includes `id`, `label` and `fired_at`",
        reply({"id": 1, "label": "A", "fired_at": None}),
        reply({"id": 1, "label": "A"}),
        reply({"id": 1, "fired_at": None}),
    ),
    (
        "GET /a MUST return 200 with `data.kiln` whose state is `cold`",
        reply({"data": {"kiln": {"state": "cold"}}}),
        reply({"data": {"kiln": {"state": "hot"}}, "state": "cold"}),
    ),
    (
        "GET /a MUST return `user` with `id` and `email`",
        reply({"user": {"id": 1, "email": "a@example.com"}}),
        reply({"user": {"id": 1}}),
    ),
    (
        "GET /a MUST return 200 and each item has `id`",
        reply([{"id": 1}, {"id": 2}]),
        reply([{"id": 1}, {}]),
    ),
    ("GET /a MUST return a JSON array of objects with `id`", reply([{"id": 1}]), reply([{"id": 1}, {}])),
    ("GET /a MUST NOT include `password` or `hash`", reply({"a": 1}), reply({"user": {"hash": "x"}})),
    ("GET /a MUST return 200 with `a` but not `b`", reply({"a": 1}), reply({"a": 1, "b": 1})),
    (
        "GET /a MUST return 200 and at least one item has `a` 1 and `b` 2",
        reply([{"a": 0}, {"a": 1, "b": 2}]),
        reply([{"a": 1, "b": 0}, {"a": 0, "b": 2}]),
    ),
    (
        "GET /a MUST return `items` (each has `id`) and `total`",
        reply({"items": [{"id": 1}], "total": 1}),
        reply({"items": [{"id": 1}]}),
    ),
    ("GET /a MUST return 500 rows", reply([0] * 500), reply([0] * 499)),
    ('GET /a MUST return {"id": "...", "n": 1}', reply({"id": "x", "n": 1}), reply({"id": "x", "n": 2})),
    ("GET /a MUST return `{ id, label, note? }`", reply({"id": 1, "label": "A"}), reply({"id": 1})),
]
FIELDS = [
    field("a UUID in `v`", '"0b8f0e52-6f0c-4f0e-9d53-0c1f2a3b4c5d"', '"1"', None),
    field("`other` is 0 while `v` stays at 4", '4, "other": 0', '5, "other": 0'),
    field('`v` equals "A"', '"A"', '"a"', '"AA"', None),
    field("`v` is true", "true", "1", '"true"', "false"),
    field("`v` is 1", "1", "true", '"1"', "1.5"),
    field('`v` is "1"', '"1"', "1"),
    field("`v` is -1", "-1", "1"),
    field("`v` is 9007199254740993", "9007199254740993", "9007199254740992"),
    field("`v` is 0.1", "0.10", "0.10000000000000001"),
    field("`v` is null", "null", None, '""', "0"),
    field("`v` is not null", "0", "null", None),
    field('`v` is not "A"', '"B"', '"A"'),
    field('`v` is not "A" or "B"', '"C"', '"A"', '"B"'),
    field('`v` is "A" or "B"', '"B"', '"C"'),
    field('`v` is one of "A", "B" or "C"', '"C"', '"D"'),
    field("`v` is present", "null", None),
    field("`v` is absent", None, "null"),
    field("`v` is a string", '"1"', "1", "null"),
    field("`v` is an integer", "1", "1.5", "true"),
    field("`v` is a boolean", "false", "0"),
    field("`v` is a non-empty string", '"a"', '""', "[1]"),
    field("`v` is a UUID", '"7f1f3c0e-8a52-4b6d-9c1e-2d3f4a5b6c7d"', '"7f1f3c0e"'),
    field("`v` is an ISO 8601 timestamp", '"2030-01-02T03:04:05Z"', '"tomorrow"'),
    field("`v` matches ^[0-9a-f]{8}$", '"0123abcd"', '"0123abcde"', '"0123abcg"'),
    field('`v` starts with "k_"', '"k_1"', '"ak_1"'),
    field("`v` is greater than 5", "6", "5", '"6"'),
    field("`v` is at least 5", "5", "4.9"),
    field("`v` is less than 5", "4", "5"),
    field("`v` is no more than 5", "5", "6"),
    field("`v` is not greater than 5", "5", "6"),
    field("`v` is between 1 and 5", "5", "0", "6"),
    field("`v` is positive", "1", "0"),
    field("`v` has 2 items", "[1, 2]", "[1]", "[1, 2, 3]"),
    field("`v` has more than 1 element", "[1, 2]", "[1]"),
    field("`v` has 3 characters", '"abc"', '"abcd"'),
    field("`v` is empty", "[]", "[0]"),
    field('`v` contains "a" and "b"', '["b", "a"]', '["a"]', '["ab"]'),
    field('`v` does not contain "a"', '["b"]', '["a"]'),
    field('`v` does not contain "a" or "b"', '["c"]', '["a"]', '["b"]'),
    field("`v.w[1].x` is 2", '{"w": [{}, {"x": 2}]}', '{"w": [{"x": 2}, {"x": 1}]}'),
    field("`v` has `id` but no `password`", '{"id": 1}', '{"id": 1, "password": ""}', "{}"),
    field("every element of `v` is a number", "[1, 2]", '[1, "2"]'),
    field("every item in `v` has `n` greater than 0", '[{"n": 1}]', '[{"n": 1}, {"n": 0}]', '[{"n": 1}, {}]'),
    field("the `status` is 1", "1", "200", name="status"),
]
HTML = "text/html"
FREELY_WORDED = [
    (
        "When GET /a Then each item in `rows` has `m` equal to its `n`",
        raw('{"rows": [{"m": 1, "n": 1}]}'),
        raw('{"rows": [{"m": 1, "n": 2}]}'),
    ),
    ('GET /a MUST show "state" as "shut"', raw('{"state": "shut"}'), raw('{"shut": "state"}')),
    ('GET /a MUST return "Cache-Control: no-store"', status(200, Cache_Control="no-store"), status(200)),
    (
        "GET /a MUST set a cookie `fy` whose value is `2030`",
        status(200, Set_Cookie="fy=2030"),
        status(200, Set_Cookie="fy=1"),
    ),
    ("GET /a MUST get you a 201", status(201), status(200)),
    ("Sensors: GET /sensors MUST return 200", status(200), status(500)),
    (
        "When GET /a Then `$.s.min` is less than `$.s.max`",
        raw('{"s": {"min": 1, "max": 2}}'),
        raw('{"s": {"min": 2, "max": 1}}'),
    ),
    field('`v` MUST end with "47"', '"x47"', '"47x"'),
    ('POST /kilns with {"m": 1} MUST return 200 and a kiln whose `n` is 1', raw('{"n": 1}'), raw('{"n": 2}')),
    (
        "GET /a MUST return an array in which every item's `n` is 1",
        raw('[{"n": 1}]'),
        raw('[{"n": 1}, {"n": 2}]'),
    ),
    (
        'When GET /a Then a 404 with the words "Lost"',
        raw("<p>Lost</p>", HTML, 404),
        raw("<p>Hi</p>", HTML, 404),
    ),
    (
        "GET /metrics MUST contain `a_total` and `depth`",
        raw("a_total 1\ndepth 2", "text/plain"),
        raw("depth 2", "text/plain"),
    ),
    ("Hitting GET /a MUST give a 200 within 1000 ms", status(200), slow),
    ("GET /a MUST return `429 Too Many Requests`", status(429), status(200)),
    ('When GET /a Then the response should be "201 Created"', status(201), raw("201 Created")),
    ("When GET /a Then the server answers with code 201", status(201), raw('{"code": 201}')),
    ("When GET /a Then a client error (4xx) status is returned", status(400), status(200)),
    ("GET /a MUST return 200, and the response MUST include an `ETag`", status(200, ETag="1"), raw("ETag")),
    ("GET /a MUST return 200 and have no `options` key", raw('{"n": 1}'), raw('{"options": []}')),
    ('GET /a MUST NOT return `state` "open"', raw('{"state": "shut"}'), raw('{"state": "open"}')),
    (
        "GET /a MUST NOT return `Cache-Control: public`",
        status(200, Cache_Control="private"),
        status(200, Cache_Control="public"),
    ),
    ("GET /a MUST NOT return a `null` value for `n`", raw('{"n": 1}'), raw('{"n": null}')),
    ("GET /a MUST NOT return an empty list", raw("[1]"), raw("[]")),
    ("GET /a MUST NOT include `x` in its `tags` array", raw('{"tags": ["y"]}'), raw('{"tags": ["x"]}')),
    (
        'POST /a with {"pin": "hunter2"} MUST NOT contain `hunter2`',
        raw('{"n": 1}'),
        raw('{"n": "hunter2_x"}'),
    ),
    ("When GET /a Then `m` is present and `n` is not", raw('{"m": 1}'), raw('{"m": 1, "n": 1}')),
    ("When GET /a Then `n` 7, `s` not null", raw('{"n": 7, "s": 1}'), raw('{"n": 7, "s": null}')),
    (
        'When GET /a Then I should see "sage" as the `handle`',
        raw('{"handle": "sage"}'),
        raw('{"handle": "x"}'),
    ),
    ("When GET /a?kind=gas Then kind is gas", raw('{"kind": "gas"}'), raw('{"kind": "wood"}')),
    ("When GET /a Then all of `jobs` have `n` 1", raw('{"jobs": [{"n": 1}]}'), raw('{"jobs": [{"n": 2}]}')),
    (
        "When GET /a Then, for each item in `jobs`, `n` is 1",
        raw('{"jobs": [{"n": 1}]}'),
        raw('{"jobs": [{"n": 2}]}'),
    ),
    (
        "GET /a MUST return `jobs` whose first element has `n` 1",
        raw('{"jobs": [{"n": 1}]}'),
        raw('{"jobs": [{"n": 2}, {"n": 1}]}'),
    ),
    field("`v` is an array of 2 strings", '["a", "b"]', '["a", 1]', '["a"]'),
    field("`v` is a string longer than 2 characters", '"abc"', '"ab"'),
    field("`v` starts with `3.1`", '"3.1.0"', '"3.0.1"'),
    field("`v === 1`", "1", "2"),
    (
        'GET /a?page=1 MUST return 200 and the page contains "Hi"',
        raw("<p>Hi</p>", HTML),
        raw("<p>Ho</p>", HTML),
    ),
    ('When GET /a Then I should not see "Hi"', raw("<p>Ho</p>", HTML), raw("<p>Hi</p>", HTML)),
    (
        "GET /a MUST set the cookie `units=metric`",
        status(200, Set_Cookie="units=metric"),
        status(200, Set_Cookie="units=x"),
    ),
    (
        "GET /a MUST return a `Set-Cookie` with `Max-Age=0`",
        status(200, Set_Cookie="a=; Max-Age=0"),
        status(200, Set_Cookie="a=1"),
    ),
    ("When GET /a Then it 302s to /b", status(302, Location="/b"), status(301, Location="/b")),
    (
        "GET /a MUST redirect to a path beginning with /b/",
        status(302, Location="/b/1"),
        status(302, Location="/c/1"),
    ),
]
CASES = [*FREELY_WORDED, *STATUSES, *HEADERS, *BODIES, *FIELDS]


def verdict_on(app, words, answer):
    app.routes = {"*": answer}
    return judge(words, planned(words), app.target())


def assert_tells_right_from_wrong(app, words, good, *bad):
    assert_verdict(verdict_on(app, words, good), MET)
    for answer in bad:
        assert_verdict(verdict_on(app, words, answer), UNMET, on=answer)


@pytest.mark.parametrize("case", CASES, ids=by_words(CASES))
def test_a_check_tells_right_from_wrong(app, case):
    assert_tells_right_from_wrong(app, *case)


@pytest.mark.parametrize("words", ["MUST respond within {}", "MUST NOT take more than {}"])
def test_latency_is_held_against_the_stated_time(app, words):
    assert_verdict(verdict_on(app, f"GET /a {words.format('1 minute')}", reply()), MET)
    assert_verdict(verdict_on(app, f"GET /a {words.format('1000 ms')}", slow), UNMET)


def test_words_left_over_can_refute_but_never_confirm(app):
    words = "GET /kilns MUST return 200 and feel snappy"
    assert_verdict(verdict_on(app, words, status(500)), UNMET)
    row = verdict_on(app, words, status(200))
    assert (row.verdict, row.reason_code) == (HUMAN, "no-surface")
    assert '"feel snappy"' in row.reason
