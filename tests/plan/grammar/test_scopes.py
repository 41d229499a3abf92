"""Which responses, which elements and what span of time a check is about."""

import pytest

from tests.plan.grammar.test_checks import assert_tells_right_from_wrong, verdict_on
from tests.support.loopback import reply
from tests.support.wording import MET, UNMET, assert_verdict, by_words, judge, planned

MADE = 'Given POST /a with {"n": 1} When'
LEFT_OPEN = [
    f"{MADE} POST /a/{{id}}/pay is sent twice Then `balance` decreases by 5",
    f'{MADE} PATCH /a/{{id}} with {{"n": -1}} or {{"n": "x"}} Then it returns 422 and `n` is unchanged',
    f'{MADE} PATCH /a/{{id}} with {{"n": -1}} twice Then both return 422 and `n` is unchanged',
    f'{MADE} the client polls GET /a/{{id}} Then `state` is "done"',
    'When a client sends POST /a with {"n": 1} Then POST /a returns 201',
    'When a client sends POST /a with {"n": -1} and POST /a with {"n": "x"} Then the response is 400',
    'When POST /a with {"n": 1} and POST /a with {"n": 2} Then GET /a lists both with `state` "new"',
    'When POST /a with {"pin": "p"} and then GET /a/{id} Then `pin` is never returned',
    'When a client sends POST /a with {"n": 1} three times Then the response is 200 and `qty` is 3',
    'When POST /a with {"n": 1} Then it returns 202 and `state` becomes "done" within 5 seconds',
    'When POST /a with {"n": 1} Then GET /a/{id} does not return `state` "failed" within 5 seconds',
    'When POST /a with {"pin": "p"} Then the response does not echo the `pin` value anywhere',
    'Given POST /login with {"u": "a"} When GET /me with only the `csrf` cookie Then it returns 401',
    "100 sequential GET /a requests MUST complete within 2 seconds",
    "POST /login MUST set a session cookie and a CSRF cookie",
    "GET /a MUST return `from` and `to` objects with `lat` and `lng`",
    "GET /a MUST return an HTML page that contains a `form`",
]


def html(text):
    return reply(text, 200, {"Content-Type": "text/html"})


BROKEN = [
    ("GET /a MUST return 200 with no `error` and a `token`", reply({"n": 1})),
    ("GET /a MUST return `a` and `b` in ISO 8601 format", reply({"a": "soon", "b": "2020-01-01"})),
    ('GET /a MUST return HTML containing "3 items"', html("13 items")),
]
SOUND = [
    ("GET /a MUST return 200 with no `error` and a `token`", reply({"token": "t"})),
    ("GET /a MUST return HTML containing a `<form>` element", html('<form method="post">')),
    ("GET /a MUST return XML with a `name` element", reply("<name/>", 200, {"Content-Type": "text/xml"})),
    ("GET /a MUST return an `owner` object without `id`", reply({"id": 1, "owner": {"name": "A"}})),
    ("GET /a MUST set a CSRF cookie", reply({}, 200, {"Set-Cookie": "xsrf=1"})),
]  # fmt: skip


@pytest.mark.parametrize("words", LEFT_OPEN, ids=by_words(LEFT_OPEN))
def test_words_with_two_readings_go_to_a_human(words):
    assert planned(words).status != "planned"


@pytest.mark.parametrize(("words", "answer"), BROKEN, ids=by_words(BROKEN))
def test_an_app_that_breaks_the_words_does_not_pass(app, words, answer):
    assert verdict_on(app, words, answer).verdict != MET


@pytest.mark.parametrize(("words", "answer"), SOUND, ids=by_words(SOUND))
def test_an_app_that_keeps_to_the_words_does_not_fail(app, words, answer):
    assert verdict_on(app, words, answer).verdict != UNMET


def test_what_a_filter_returns_is_held_of_each(app):
    words, both = (
        "GET /orders?min=5 MUST return orders whose `price` is at least 5",
        [{"price": 9}, {"price": 1}],
    )
    for filtered, verdict in ((both[:1], MET), (both, UNMET)):
        app.routes = {"*": lambda received, own=filtered: reply(own if "min" in received.path else both)}
        assert_verdict(judge(words, planned(words), app.target()), verdict)


def test_that_is_adds_a_check(app):
    words = "GET /a MUST return 200, i.e. `ok` is true"
    assert_tells_right_from_wrong(app, words, reply({"ok": True}), reply({"ok": False}))


def test_alternatives_share_their_sender_and_not_their_body():
    words = 'When an anonymous client sends PUT /a/1 with {"n": 1} or DELETE /a/1 Then it returns 401'
    steps = planned(words).plan.steps
    assert [(step.actor, step.json_body) for step in steps] == [("anonymous", {"n": 1}), ("anonymous", None)]


def test_the_first_time_is_not_the_set_up():
    words = (
        'After POST /a with {"n": 1}, DELETE /a/{id} MUST return 204 the first time and 404 the second time'
    )
    asked = [[one.value for one in step.checks if one.quote] for step in planned(words).plan.steps]
    assert asked == [[], [204], [404]]
