"""The same claim in other words, or in another order: a reply on which it is met, and some on which not."""

import pytest

from tests.support.loopback import reply
from tests.support.wording import MET, UNMET, assert_verdict, by_words, judge, planned


def state(value):
    return reply({"state": value})


def header(name, value):
    return reply({}, headers={name: value})


COLD, HOT = state("cold"), state("hot")
SYNONYMS = [
    ('When GET /a Then `state` comes back as "cold"', COLD, HOT),
    ('When GET /a Then `state` is reported as "cold"', COLD, HOT),
    ('When GET /a Then `state` falls back to "cold"', COLD, HOT),
    ('When GET /a Then `state` is prefixed with "co"', COLD, state("scold")),
    ("When GET /a?limit=500 Then `limit` is capped at 100", reply({"limit": 100}), reply({"limit": 500})),
    ("GET /a MUST be acknowledged with 202", reply(status=202), reply()),
    ("GET /a MUST be met with a 410", reply(status=410), reply()),
    ("GET /a?cone=x MUST be declined with 400", reply(status=400), reply(status=422), reply()),
    ("GET /a?cone=x MUST error out with 400", reply(status=400), reply(status=500)),
    ("When GET /a Then it simply returns 204", reply(status=204), reply()),
    ("GET /a MUST return 200 rather than raising 500", reply(), reply(status=500)),
    ("Upon receiving GET /a, the API MUST return 202", reply(status=202), reply()),
    ("When the front end calls GET /a Then it ends up with 202", reply(status=202), reply()),
    ("Given the studio is running When GET /a Then it returns 202", reply(status=202), reply()),
    ("GET /a MUST return Cache-Control: no-store", header("Cache-Control", "no-store"), COLD),
]
REQUEST_IN_THE_MIDDLE = [
    ('The `state` of GET /a MUST be "cold"', COLD, HOT),
    ('The `state` returned by GET /a MUST be "cold"', COLD, HOT),
    ('The `state` in the response to GET /a MUST be "cold"', COLD, HOT),
    ('The `state` field in the GET /a response MUST be "cold"', COLD, HOT),
    ("The `Vary` header on GET /a MUST contain `Origin`", header("Vary", "Origin"), header("Vary", "Accept")),
    ("The API MUST answer GET /a with 202", reply(status=202), reply()),
    ("The API MUST reject GET /a?cone=x with 400", reply(status=400), reply(), reply(status=422)),
    ("The body of GET /a MUST NOT include `secret`", COLD, reply({"kiln": {"secret": 1}})),
]
REQUEST_AT_THE_END = [
    ("The API MUST return 202 for GET /a", reply(status=202), reply()),
    ("The API MUST return 202 when a client calls GET /a", reply(status=202), reply()),
    ("The API MUST return 405 if a client sends PUT /a", reply(status=405), reply()),
    ('`state` MUST be "cold" in the response to GET /a', COLD, HOT),
    ("The service MUST NOT expose `secret` in GET /a", COLD, reply({"secret": 1})),
]
CASES = [*SYNONYMS, *REQUEST_IN_THE_MIDDLE, *REQUEST_AT_THE_END]


@pytest.mark.parametrize("case", CASES, ids=by_words(CASES))
def test_a_wording_tells_right_from_wrong(app, case):
    words, good, *bad = case
    for answer, verdict in [(good, MET), *((one, UNMET) for one in bad)]:
        app.routes = {"/a": answer}
        assert_verdict(judge(words, planned(words), app.target()), verdict, on=answer)


def test_a_moved_request_keeps_its_query_and_its_body(app):
    words = 'The `state` returned by POST /a?dry=1 with {"cone": 6} MUST be "cold"'
    app.routes = {"POST /a": COLD}
    assert_verdict(judge(words, planned(words), app.target()), MET)
    assert (app.lines, app.received[0].json) == (["POST /a?dry=1"], {"cone": 6})


@pytest.mark.parametrize(
    ("deleted", "read", "verdict"), [(204, 404, MET), (200, 404, UNMET), (404, 204, UNMET)]
)
def test_a_method_points_back_to_its_own_request(app, deleted, read, verdict):
    words = "When I send DELETE /a and then GET /b Then the delete returns 204 and the read returns 404"
    app.routes = {"DELETE /a": reply(status=deleted), "GET /b": reply(status=read)}
    assert_verdict(judge(words, planned(words), app.target()), verdict)


def test_what_is_said_to_come_after_is_sent_second(app):
    words = "GET /a MUST return 200 after POST /b"
    app.routes = {"GET /a": COLD, "POST /b": COLD}
    assert_verdict(judge(words, planned(words), app.target()), MET)
    assert app.lines == ["POST /b", "GET /a"]
