import itertools
import re
import subprocess
import sys
import threading
import time
from datetime import UTC, date, datetime

import pytest

from holdout.limits import Limits
from tests.support.loopback import check, guard, plan, reply, request, status
from tests.support.tools import require

OK = check("json", "equals", True, at="$.ok")
UNSURE = check("list", "equals", 1, items="each")


def in_turn(*replies):
    waiting = itertools.chain(replies, itertools.repeat(replies[-1]))
    return lambda _: next(waiting)


@pytest.mark.parametrize(
    ("checks", "expected"),
    [
        ([status(200)], "held"),
        ([OK], "failed"),
        ([guard(status(200))], "undecided"),
        ([guard(OK), OK], "undecided"),
        ([OK, guard(OK)], "failed"),
        ([OK, guard(status(201))], "undecided"),
        ([status(200), UNSURE], "undecided"),
        ([UNSURE, OK], "failed"),
    ],
)
def test_how_checks_make_an_outcome(app, checks, expected):
    app.routes["*"] = reply({"ok": False, "rows": []})
    assert app.run(request("GET /a", *checks)).state == expected


def test_a_failure_stops_the_plan_and_says_what_was_seen(app):
    outcome = app.run(request("GET /a", status(200)), request("GET /b"))
    found = outcome.evidence[-1].findings[-1]
    assert (outcome.state, found.expected, found.observed) == ("failed", "status is 200", "404")
    assert app.lines == ["GET /a"]


def test_a_later_step_with_no_status_check_must_succeed(app):
    app.routes["/a"] = reply()
    outcome = app.run(request("GET /a", status(200)), request("GET /b", check("body", "empty")))
    assert outcome.state == "undecided"


def test_requests_are_sent_as_planned(app):
    app.routes["*"] = reply()
    app.run(
        request("POST /a b/é?x=%20", query={"q": ["1 &", "2"]}, json_body={"p": 0.1, "t": "$${x}"}),
        request("PUT /form", form={"a": "b c&"}, headers={"accept": "text/csv"}),
        request("PATCH /text", text="{oops", headers={"Content-Type": "application/json"}),
        handle={"endpoint": f"{app.url}/api/"},
    )
    assert app.lines == ["POST /api/a%20b/%C3%A9?x=%20&q=1%20%26&q=2", "PUT /api/form", "PATCH /api/text"]
    assert [got.body for got in app.received] == [b'{"p": 0.1, "t": "${x}"}', b"a=b+c%26", b"{oops"]
    assert app.received[1].headers.get_all("Accept") == ["text/csv"]


def test_the_curl_line_sends_the_same_request(app):
    require("curl")
    body = {"label": 'it\'s "$(A)" `b` \\ é\n'}
    outcome = app.run(request("POST /a[1]?b=c", status(200), json_body=body, headers={"X-Empty": ""}))
    subprocess.run(
        f"{outcome.evidence[0].repro} -s --noproxy '*'", shell=True, check=True, capture_output=True
    )
    ours, curls = app.received
    assert (curls.method, curls.path, curls.json, curls.headers["X-Empty"]) == ("POST", ours.path, body, "")


def test_captures_keep_their_type_and_value(app):
    body = '{"rows": [{"id": 9007199254740993, "p": 0.10000000000000000001}]}'
    app.routes["*"] = reply(body, headers={"ETag": '"v1"'})
    sources = {
        "id": ["$.id", "list:$[0].id"],
        "p": "$.rows[0].p",
        "tag": "header:etag",
        "c": "count",
        "s": "status",
    }
    outcome = app.run(
        request("GET /a", capture=sources),
        request(
            "PUT /a/${id}",
            check("json", "equals", "${p}", at="$.rows[?@.id == ${id}].p"),
            json_body=["${id}", "${p}", "${c} ${s}"],
            headers={"If-Match": "${tag}"},
        ),
    )
    assert outcome.state == "held"
    assert app.received[1].body == b'[9007199254740993, 0.10000000000000000001, "1 200"]'
    assert app.received[1].headers["If-Match"] == '"v1"'


@pytest.mark.parametrize("body", [{}, {"id": None}, "text"])
def test_a_failed_capture_is_undecided(app, body):
    app.routes["*"] = reply(body)
    outcome = app.run(request("GET /a", status(200), capture={"id": "$.id"}), request("GET /a/${id}"))
    assert (outcome.state, app.lines) == ("undecided", ["GET /a"])


def test_a_captured_value_is_escaped_for_its_place(app):
    odd = "a?b#'\"${n} .*%2e"
    app.routes["*"] = reply({"v": odd, "rows": [{"v": odd}], "w": "a"})
    outcome = app.run(
        request("GET /a", capture={"v": "$.v"}),
        request(
            "POST /a/${v}?q=${v}",
            check("json", "present", at="$.rows[?@.v == '${v}']"),
            check("json", "present", at="$.rows[?@.v == ${v}]"),
            check("json", "matches", "^${v}$", at="$.v"),
            text='{"v": "${v}"}',
            headers={"Content-Type": "application/json"},
        ),
    )
    escaped = "a%3Fb%23%27%22%24%7Bn%7D%20.%2A%252e"
    assert (outcome.state, app.lines[1], app.received[1].json) == (
        "held",
        f"POST /a/{escaped}?q={escaped}",
        {"v": odd},
    )


@pytest.mark.parametrize("value", ["..", ".", "", "../admin", "a/b", "a\\b", ["a"]])
def test_a_captured_value_cannot_change_the_route(app, value):
    app.routes["*"] = reply({"id": value})
    outcome = app.run(request("GET /a", capture={"id": "$.id"}), request("DELETE /a/${id}", status(200)))
    assert (outcome.state, app.lines) == ("undecided", ["GET /a"])


@pytest.mark.parametrize("link", ["{root}/a/b?page=2", "/a/b?page=2", "?page=2"])
def test_a_captured_link_is_followed(app, link):
    app.routes["*"] = reply({"next": link.format(root=app.url)})
    app.run(request("GET /a/b", capture={"next": "$.next"}), request("GET ${next}"))
    assert app.lines[1] == "GET /a/b?page=2"


def test_fresh_values(app):
    app.routes["*"] = reply()
    body = ["${unique:a}", "${unique:a}", "${unique:b}", "${number:a}", "${uuid:a}", "${n}", "${chars:81}"]
    twice = plan(request("POST /a", json_body=[*body, "${date:-1}", "${datetime:1}"], repeat=2))
    app.run_all([twice, twice])
    first, second, other, _ = (got.json for got in app.received)
    assert re.fullmatch("[a-z][a-z0-9]{7}", first[0])
    assert first[0] == first[1] == second[0]
    assert len({first[0], first[2], other[0]}) == 3
    assert 0 < first[3] < 2**31
    assert (len(first[4]), first[5], second[5], len(first[6])) == (36, 1, 2, 81)
    assert date.fromisoformat(first[7]) < datetime.now(UTC).date()
    assert datetime.fromisoformat(first[8]) > datetime.now(UTC)


@pytest.mark.parametrize(
    ("known", "form"),
    [
        (7, r"\d{10}"),
        ("7", r'"\d{9}"'),
        ("0a1b2c3d", '"[0-9a-f]{8}"'),
        ("12345678", r'"\d{8}"'),
        ("kiln_9f8e7d", '"kiln_[0-9a-f]{6}"'),
        ("ORD-0007", r'"ORD-\d{4}"'),
        ("c" + "k9" * 12, '"c[a-z0-9]{24}"'),
        ("K12", r'"K\d{9}"'),
        ("3f2b8c1e-7a4d-7e9b-9c55-0a1b2c3d4e5f", '"[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f-]{21}"'),
    ],
)
def test_an_unknown_id_has_the_form_of_a_real_one(app, known, form):
    app.routes["*"] = reply({"id": known})
    app.run(request("GET /a", capture={"id": "$.id"}), request("POST /a", json_body="${unknown:id}"))
    assert re.fullmatch(form, app.received[1].body.decode())
    assert app.received[1].json != known


@pytest.mark.parametrize(("times", "expected"), [(None, "failed"), (1, "held"), (2, "failed"), (0, "failed")])
def test_concurrent_repeats_are_counted(app, times, expected):
    together, answers = threading.Barrier(4, timeout=10), in_turn(reply(status=201), reply(status=409))
    app.routes["*"] = lambda got: (together.wait(), answers(got))[1]
    step = request("POST /a", status(201, times=times), repeat=4, concurrent=True)
    assert app.run(step).state == expected


def test_the_evidence_of_a_repeat_shows_the_answer_that_failed(app):
    app.routes["*"] = in_turn(reply(), reply(status=500), reply())
    last = app.run(request("GET /a/${n}", status(200), repeat=50)).evidence[-1]
    assert (last.action, last.findings[0].observed) == ("GET /a/2 (2 of 50)", "held in 49 of 50: 500, 200")


def test_p95_leaves_out_only_the_slowest_twentieth(app):
    app.routes["*"] = lambda got: time.sleep(0.3 * (got.path in ("/1", "/b1", "/b2"))) or reply()
    slow = check("p95_ms", "ge", 300)
    assert app.run(request("GET /b${n}", slow, repeat=20)).state == "held"
    assert app.run(request("GET /${n}", slow, repeat=20)).state == "failed"


def test_polling_ends_when_the_checks_hold_or_the_time_is_up(app):
    app.routes["/soon"] = in_turn(reply(status=404), None, reply({"ok": False}), reply({"ok": True}))
    app.routes["/never"] = reply({"ok": False})
    assert app.run(request("GET /soon", OK, poll_seconds=30)).state == "held"
    assert len(app.received) == 4
    assert app.run(request("GET /never", OK, poll_seconds=0.1)).state == "failed"


def test_a_poll_does_not_count_an_answer_that_came_late(app):
    app.routes["*"] = lambda _: time.sleep(0.5) or reply({"ok": True})
    assert app.run(request("GET /a", OK, poll_seconds=0.05)).state == "undecided"


@pytest.mark.parametrize(
    ("bad", "twin", "expected", "sent"),
    [
        (422, 201, "held", 3),
        (422, 422, "undecided", 3),
        (400, 201, "failed", 2),
        (400, 500, "undecided", 2),
        (201, 201, "failed", 1),
        (500, 201, "failed", 1),
    ],
)
def test_the_twin_is_sent_last_and_must_succeed(app, bad, twin, expected, sent):
    app.routes = {"/a": lambda got: reply(status=twin if got.json else bad), "/b": reply()}
    step = request("POST /a", status(422), json_body={}, twin={"json_body": {"label": "A"}})
    assert app.run(step, request("GET /b")).state == expected
    assert app.lines == {1: ["POST /a"], 2: ["POST /a"] * 2, 3: ["POST /a", "GET /b", "POST /a"]}[sent]


@pytest.mark.parametrize(("location", "expected"), [("/home", "held"), ("/login?next=/b", "undecided")])
def test_a_twin_must_not_be_bounced_too(app, location, expected):
    app.routes["/a"] = reply(status=302, headers={"Location": "/login?next=/a"})
    app.routes["/b"] = reply(status=302, headers={"Location": location})
    assert app.run(request("GET /a", status(302), twin={"path": "/b"})).state == expected


def test_a_twins_body_replaces_a_raw_body_and_its_type(app):
    raw = {"text": "<a/>", "headers": {"content-type": "text/xml", "X-A": "1"}}
    app.run(request("POST /a", status("4xx"), **raw, twin={"json_body": {}}))
    twin = app.received[1]
    assert (twin.body, twin.headers["Content-Type"], twin.headers["X-A"]) == (b"{}", "application/json", "1")


@pytest.mark.parametrize(
    ("wanted", "got", "expected"),
    [
        (201, 422, "undecided"),
        ("2xx", 409, "undecided"),
        (201, 500, "failed"),
        (201, 404, "failed"),
        (422, 400, "failed"),
    ],
)
def test_a_refusal_of_a_made_up_request_may_be_our_fault(app, wanted, got, expected):
    app.routes["*"] = reply(status=got)
    assert app.run(request("POST /a", status(wanted), assumed=True)).state == expected
    assert app.run(request("POST /a", status(wanted))).state == "failed"


@pytest.mark.parametrize(
    ("wanted", "window", "expected"),
    [
        (status(200), None, "undecided"),
        (status("4xx"), None, "undecided"),
        (status(429), None, "held"),
        (check("status", "not_equals", 429), None, "failed"),
        (status(200), 0.01, "failed"),
        (status(429, times=0), None, "undecided"),
        (status(429, times=0), 0.01, "failed"),
    ],
)
def test_a_429_counts_only_if_asked_for(app, wanted, window, expected):
    app.routes["*"] = reply(status=429)
    assert app.run(request("GET /a", wanted), window_seconds=window).state == expected


@pytest.mark.parametrize(
    ("step", "limit"),
    [
        (request("GET /a", status(200), repeat=1001), "plan_requests"),
        ({"do": "wait", "seconds": 301}, "plan_wait_seconds"),
        (request("POST /a", status(200), text="${chars:99999999999}"), "generated_bytes"),
        (request("POST /a", status(200), json_body=["${chars:600}"] * 2), "generated_bytes"),
    ],
)
def test_a_plan_past_a_limit_sends_nothing(app, step, limit):
    outcome = app.run(step, limits=Limits(generated_bytes=1000))
    assert (outcome.state, app.received) == ("undecided", [])
    assert limit in outcome.reason


def test_heavy_libraries_are_loaded_only_when_used():
    heavy = {"playwright", "psycopg", "jsonschema", "jsonpath_rfc9535", "regex"}
    code = f"import sys, holdout.probe.schedule; print(*{heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_a_capture_may_be_called_n(app):
    app.routes["*"] = reply({"count": 7})
    app.run(request("GET /a", capture={"n": "$.count"}), request("POST /a", json_body="${n}"))
    assert app.received[1].json == 7


def ids(*values):
    return reply({"items": [{"id": one} for one in values]})


@pytest.mark.parametrize(
    ("compared", "second", "expected"),
    [
        ({"op": "equals", "at": "$.items[*].id"}, ids(1, 2), "held"),
        ({"op": "equals", "at": "$.items[*].id"}, ids(2, 1), "failed"),
        ({"op": "not_equals", "at": "$.items[*].id"}, ids(1, 2), "failed"),
        ({"op": "none_of", "at": "$.items", "items": "each", "item_at": "$.id"}, ids(3, 4), "held"),
        ({"op": "none_of", "at": "$.items", "items": "each", "item_at": "$.id"}, ids(2, 3), "failed"),
        ({"op": "equals", "at": "$.items", "items": "none", "item_at": "$.id"}, ids(2, 3), "undecided"),
    ],
)
def test_a_capture_with_a_wildcard_is_all_of_its_values(app, compared, second, expected):
    app.routes = {"/a": ids(1, 2), "/b": second}
    first = request("GET /a", capture={"ids": "$.items[*].id"})
    assert app.run(first, request("GET /b", check("json", value="${ids}", **compared))).state == expected
