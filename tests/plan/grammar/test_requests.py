"""What the words put on the wire, and what one response passes on to the next request."""

import itertools
import json

import pytest

from tests.support.loopback import App, reply
from tests.support.wording import MET, UNMET, assert_verdict, by_words, judge, planned

JSON, FORM = "application/json", "application/x-www-form-urlencoded"
THEN = "\nThen the response status should be 200"

# The words, the request lines, and what the last request carries.
FORMS = [
    ("GET /a MUST return 200", ["GET /a"], {}),
    ("When the potter POSTs to `/a` Then it returns 200", ["POST /a"], {}),
    ("When a PUT request is sent to /a Then it returns 200", ["PUT /a"], {}),
    ("HEAD /a MUST return 200", ["HEAD /a"], {}),
    ("OPTIONS /a MUST return 200", ["OPTIONS /a"], {}),
    ("`GET /a?q=wet+clay&n=2` MUST return 200", ["GET /a?q=wet%20clay&n=2"], {}),
    ('GET /a with query parameter `q` set to "clay" MUST return 200', ["GET /a?q=clay"], {}),
    ("GET /a with `Accept: text/csv` MUST return 200", ["GET /a"], {"Accept": "text/csv"}),
    ('GET /a with header `X-Id` set to "7" MUST return 200', ["GET /a"], {"X-Id": "7"}),
    (
        'POST /a with {"n": 9007199254740993, "on": true} MUST return 200',
        ["POST /a"],
        {"Content-Type": JSON, "json": {"n": 9007199254740993, "on": True}},
    ),
    ('POST /a with body `{"a":\n  [1, null]}` MUST return 200', ["POST /a"], {"json": {"a": [1, None]}}),
    ('POST /a with {"a": "${n}"} MUST return 200', ["POST /a"], {"json": {"a": "${n}"}}),
    ('POST /a with `label` "A" and `n` 2 MUST return 200', ["POST /a"], {"json": {"label": "A", "n": 2}}),
    (
        "POST /a with form data `a=1&b=x` MUST return 200",
        ["POST /a"],
        {"Content-Type": FORM, "text": "a=1&b=x"},
    ),
    ('POST /a with the text body "wet clay" MUST return 200', ["POST /a"], {"text": "wet clay"}),
    ("GET /a sent 3 times MUST return 200 each time", ["GET /a"] * 3, {}),
    ("When 3 GET /a are sent at the same time Then each returns 200", ["GET /a"] * 3, {}),
    ("GET /a and GET /b MUST return 200", ["GET /a", "GET /b"], {}),
    ("PUT or DELETE /a MUST return 200", ["PUT /a", "DELETE /a"], {}),
    ("GET|PUT /a MUST return 200", ["GET /a", "PUT /a"], {}),
    ("GET on each of /a, /b and /c MUST return 200", ["GET /a", "GET /b", "GET /c"], {}),
    ("GET /a MUST return 200, and then GET /b MUST return 200", ["GET /a", "GET /b"], {}),
    ("""`curl -X POST localhost/a -d '{"a": 1}'` MUST return 200""", ["POST /a"], {"json": {"a": 1}}),
    (f'When I send a "POST" request to "/a"{THEN}', ["POST /a"], {}),
    (f'When I send "DELETE" request to "/a"{THEN}', ["DELETE /a"], {}),
    (f'Given I add "Accept" header equal to "a/b"\nWhen I GET "/a"{THEN}', ["GET /a"], {"Accept": "a/b"}),
    (f'Given I set header "X-Id" to "7"\nWhen I GET "/a"{THEN}', ["GET /a"], {"X-Id": "7"}),
    (
        f'When I send a POST request to "/a" with body:\n"""\n{{"a": 1}}\n"""{THEN}',
        ["POST /a"],
        {"json": {"a": 1}},
    ),
    (
        f'Given the request body is:\n"""\n{{"a": 1}}\n"""\nWhen I PUT "/a"{THEN}',
        ["PUT /a"],
        {"json": {"a": 1}},
    ),
    (
        f'Given I set header "Content-Type" to "text/xml"\nWhen I POST "/a" with body:\n"""\n<a/>\n"""{THEN}',
        ["POST /a"],
        {"Content-Type": "text/xml", "text": "<a/>"},
    ),
    (f'When I POST "/a" with form data:\n| a | 1 |\n| b | x |{THEN}', ["POST /a"], {"text": "a=1&b=x"}),
    (
        "- **WHEN** a client calls `GET /a`\n- **AND** the `X-Id` header is `7`\n- **THEN** it returns 200",
        ["GET /a"],
        {"X-Id": "7"},
    ),
]


def made(**fields):
    return reply({"id": "0123abcd", "label": "A", **fields}, 201)


def in_turn(*answers):
    turns = itertools.cycle(answers)
    return lambda received: next(turns)


def echo(header):
    return lambda received: reply(headers={header: received.headers[header]})


BIG = 9007199254740993
CREATED = 'Given a kiln created via POST /kilns with {"label": "A"}'
# The words, the routes on which they are met, and changes to those on which they are unmet.
STORIES = [
    (
        'Given the stack is up When the client sends POST /kilns with body {"label": "A"} '
        "Then the status is 201 and the body field `id` matches ^[0-9a-f]{8}$",
        {"POST /kilns": made()},
        {"POST /kilns": made(id="7")},
        {"POST /kilns": reply({"id": "0123abcd"})},
    ),
    (
        f'{CREATED} When the client sends GET /kilns/{{id}} Then it returns 200 OK and `label` equals "A"',
        {"POST /kilns": made(), "/kilns/0123abcd": reply({"label": "A"})},
        {"/kilns/0123abcd": reply({"label": "B"})},
        {"/kilns/0123abcd": reply(status=404)},
    ),
    (
        f"{CREATED} When GET /kilns/:id is sent Then the response has the same `id`",
        {"POST /kilns": made(id=BIG), f"/kilns/{BIG}": reply({"id": BIG})},
        {f"/kilns/{BIG}": reply({"id": BIG - 1})},
        {f"/kilns/{BIG}": reply({"id": str(BIG)})},
    ),
    (
        'POST /kilns with {"label": "A"} MUST return 201 and `label` equals the one sent',
        {"POST /kilns": made()},
        {"POST /kilns": made(label="B")},
    ),
    (
        'POST /kilns with {"label": "A"} MUST return 201 and a Location header pointing to /kilns/{id}',
        {"POST /kilns": reply({"id": 7}, 201, {"Location": "/kilns/7"})},
        {"POST /kilns": reply({"id": 7}, 201, {"Location": "/kilns/8"})},
    ),
    (
        "GET /a with `X-Request-Id: abc` MUST return the same `X-Request-Id` header",
        {"/a": echo("X-Request-Id")},
        {"/a": reply(headers={"X-Request-Id": "other"})},
    ),
    (
        "When POST /login is sent and then GET /me is sent Then it returns 200",
        {
            "/login": reply(headers={"Set-Cookie": "s=1"}),
            "/me": lambda received: reply(status=200 if received.headers["Cookie"] == "s=1" else 401),
        },
        {"/login": reply(headers={"Set-Cookie": "s=2"})},
    ),
    (
        "When POST /a is sent twice Then the first returns 201 and the second returns 409",
        {"/a": in_turn(reply(status=201), reply(status=409))},
        {"/a": reply(status=201)},
        {"/a": reply(status=409)},
    ),
    (
        "GET /a sent 3 times MUST return 200 each time",
        {"/a": reply()},
        {"/a": in_turn(reply(), reply(status=500), reply())},
    ),
    (
        "GET /a and GET /b MUST return 200",
        {"/a": reply(), "/b": reply()},
        {"/a": reply(status=500)},
        {"/b": reply(status=500)},
    ),
    (
        'Given a job created via POST /jobs When GET /jobs/{id} Then `state` becomes "done" within 2 seconds',
        {"/jobs": made(id=1), "/jobs/1": in_turn(reply({"state": "queued"}), reply({"state": "done"}))},
        {"/jobs/1": reply({"state": "queued"})},
    ),
    (
        "Given a link created via POST /links When 0.1 seconds pass and GET /links/{id} is sent "
        "Then it returns 410",
        {"/links": made(id=1), "/links/1": in_turn(reply(), reply(status=410))},
        {"/links/1": reply()},
    ),
]


def verdict_on(app, words, routes):
    app.routes = routes
    return judge(words, planned(words), app.target())


@pytest.mark.parametrize(("words", "lines", "carried"), FORMS, ids=by_words(FORMS))
def test_the_request_is_sent_as_worded(app, words, lines, carried):
    assert_verdict(verdict_on(app, words, {"*": reply()}), MET)
    assert app.lines == lines
    last = app.received[-1]
    bodies = {"json": lambda: json.loads(last.body), "text": lambda: last.body.decode().strip()}
    assert {name: bodies[name]() if name in bodies else last.headers[name] for name in carried} == carried
    assert_verdict(verdict_on(app, words, {"*": reply(status=500)}), UNMET)


@pytest.mark.parametrize("case", STORIES, ids=by_words(STORIES))
def test_several_requests_make_one_criterion(app, case):
    words, routes, *defects = case
    assert_verdict(verdict_on(app, words, routes), MET)
    for defect in defects:
        assert_verdict(verdict_on(app, words, routes | defect), UNMET, on=defect)


def test_a_host_in_the_spec_is_rebased_on_to_the_endpoint(app):
    with App() as named:
        assert_verdict(verdict_on(app, f"GET {named.url}/a?b=1 MUST return 200", {"/a": reply()}), MET)
    assert (app.lines, named.lines) == (["GET /a?b=1"], [])


def test_a_wait_goes_between_the_requests_that_it_parts():
    plan = planned("When POST /a is sent Then after 2 seconds GET /b MUST return 200").plan
    assert [getattr(step, "path", None) or step.seconds for step in plan.steps] == ["/a", 2, "/b"]


def test_cookies_do_not_pass_between_criteria(app):
    app.routes = {"*": reply(headers={"Set-Cookie": "s=1"})}
    app.run_all([planned(f"GET /a and GET /{path} MUST return 200").plan for path in "bc"])
    assert [received.headers["Cookie"] for received in app.received] == [None, "s=1", None, "s=1"]
