"""Answers that are wrong in a way that is easy to miss, or right in an unusual form."""

import pytest

from tests.plan.grammar.test_checks import verdict_on
from tests.support.loopback import reply
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict


def headers(*lines, status=200):
    return reply(status=status, headers=[line.split(": ", 1) for line in lines])


def cookies(*lines):
    return headers(*(f"Set-Cookie: {line}" for line in lines))


def moved(to):
    return headers(f"Location: {to}", status=301)


def page(text, media_type="text/html"):
    return reply(text, headers={"Content-Type": media_type})


def listing(*values):
    return reply([{"v": value} for value in values])


BLAME = "return 422 with an error on `label`"
ECHO = {"detail": [{"loc": ["body", "size"], "input": {"label": "A"}}]}
SORTED = "be sorted by `v` ascending"
CASES = [
    ("return `X-Frame-Options: DENY`", headers("X-Frame-Options: deny"), MET),
    (
        "return `X-Frame-Options: DENY`",
        headers("X-Frame-Options: DENY", "X-Frame-Options: SAMEORIGIN"),
        HUMAN,
    ),
    ("return `Access-Control-Allow-Origin: *`", headers(*["Access-Control-Allow-Origin: *"] * 2), HUMAN),
    ("return `Allow: GET, POST`", headers("Allow: POST,GET"), MET),
    ("return `Allow: GET, POST`", headers("Allow: GET, POST, PUT"), UNMET),
    ("return `Cache-Control: no-store`", headers("Cache-Control: no-store, max-age=0"), HUMAN),
    (
        "return a `Cache-Control` header that includes `max-age=60`",
        headers("Cache-Control: max-age=600"),
        UNMET,
    ),
    ("return a `Cache-Control` header that includes `max-age`", headers("Cache-Control: max-age=600"), MET),
    ("return an `Allow` header that includes `PATCH`", headers("Allow: GET, PROPPATCH"), UNMET),
    ("return `Age: 0`", headers("Age: 0"), MET),
    ("return `Age: 0`", headers("Age: 1"), UNMET),
    ('return an `ETag` of `"1"`', headers('ETag: "1"'), MET),
    ('return an `ETag` of `"1"`', headers('ETag: "11"'), UNMET),
    ("return an `ETag` header", headers("ETag: "), HUMAN),
    ("return 301 to /a?x=1&y=2", moved("/a?y=2&x=1"), MET),
    ("return 301 to /a?x=1&y=2", moved("/a?x=1%26y%3D2"), UNMET),
    ("return 301 to /a/b", moved("/a%2Fb"), UNMET),
    ("return 301 to /login?next=%2Fme", moved("/login?next=/me"), MET),
    ("redirect to /a", headers("Location: /a", status=304), UNMET),
    ('return a `Location` header that starts with "http://"', headers("Location: /a"), UNMET),
    ("set a `sid` cookie", cookies("sid=a; Max-Age=0"), HUMAN),
    ("set a `sid` cookie", cookies("sid=a; Expires=Thu, 01 Jan 1970 00:00:00 GMT"), HUMAN),
    ("set a `sid` cookie with `Path=/`", cookies("sid=a; Path=/; Path=/admin"), UNMET),
    ("set a `sid` cookie with `Path=/`", cookies("sid=a; Path=/", "sid=; Path=/old; Max-Age=0"), MET),
    ("set an HttpOnly session cookie", cookies("sid=a", "lb=1; HttpOnly"), HUMAN),
    ("clear the `sid` cookie", cookies("sid=a; Max-Age=9; Expires=Thu, 01 Jan 1970 00:00:00 GMT"), HUMAN),
    ("return 200 and `v` has 2 items", reply({"v": "[]"}), UNMET),
    ("return 200 and `v` is empty", reply({"v": None}), UNMET),
    ("return 200 and `v` is an RFC 3339 timestamp", reply({"v": "2024-01-01T10:00:00"}), UNMET),
    ("return 200 and `v` is an RFC 3339 timestamp", reply({"v": "2024-01-01T10:00:00Z"}), MET),
    ("return 200 and `v` is an ISO 8601 timestamp", reply({"v": "2024-01-01 10:00:00"}), HUMAN),
    (SORTED, listing("Sat, 06 Jan 2024 10:00:00 GMT", "Mon, 08 Jan 2024 10:00:00 GMT"), MET),
    (SORTED, listing("Mon, 08 Jan 2024 10:00:00 GMT", "Sat, 06 Jan 2024 10:00:00 GMT"), UNMET),
    (SORTED, listing("apple", "Émile", "zebra"), HUMAN),
    (SORTED, listing("$10.00", "$9.00"), HUMAN),
    (SORTED, listing("01/02/2025", "05/01/2024"), HUMAN),
    ('NOT contain "<script>"', page("&lt;script&gt;"), MET),
    ('NOT contain "<script>"', page("<script>"), UNMET),
    ('return a body that contains "<b>"', page("&lt;b&gt;"), HUMAN),
    ('return a body that contains "A & B"', page("A &amp; B", "application/xml"), MET),
    (BLAME, reply({"errors": {"label": ["blank"]}}, 422), MET),
    (BLAME, reply({"detail": [{"loc": ["body", "label"], "input": {"label": ""}}]}, 422), MET),
    (BLAME, reply(ECHO, 422), HUMAN),
    (BLAME, reply({"errors": {"label": [], "size": ["bad"]}}, 422), HUMAN),
    (BLAME, reply({"error": "label_id is bad"}, 422), HUMAN),
    (BLAME, reply({"error": "Label is required"}, 422), HUMAN),
    ("return 422 with an error message", reply({"error": {"code": 422, "message": None}}, 422), HUMAN),
    ("return 422 with an error message", reply(["label is required"], 422), HUMAN),
]


@pytest.mark.parametrize(("words", "answer", "verdict"), CASES)
def test_the_answer_is_read_as_a_client_would(app, words, answer, verdict):
    assert_verdict(verdict_on(app, f"GET /x MUST {words}", answer), verdict, on=answer)
