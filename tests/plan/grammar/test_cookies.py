"""What is said of a cookie that is set, and of one that is sent back."""

import pytest

from tests.plan.grammar.test_checks import assert_tells_right_from_wrong, status, verdict_on
from tests.support.loopback import reply
from tests.support.pottery import ACTORS, TOKENS
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, by_words, judge, planned


def cookies(words, *lines):
    return words, *(status(200, Set_Cookie=line) for line in lines)


CASES = [
    cookies(
        "POST /a MUST set a `sid` cookie with `Path=/`", "sid=1; path=/", "sid=1; Path=/admin", "x=1; Path=/"
    ),
    cookies("POST /a MUST set a `sid` cookie with `Max-Age=60`", "sid=1; Max-Age=60", "sid=1; Max-Age=600"),
    cookies(
        "When POST /a Then it sets cookie `sid`, HttpOnly, SameSite=Lax",
        "sid=1; SameSite=Lax; HttpOnly",
        "sid=1; HttpOnly",
        "sid=HttpOnly; SameSite=Lax",
    ),
    cookies("POST /a MUST set a cookie named `lang` with the value `fr`", "lang=fr; Path=/", "lang=fr-CA"),
    cookies('When POST /a Then the cookie "lang" is set to "fr"', 'lang="fr"', "lang=de", "other=fr"),
    cookies("The `sid` cookie set by POST /a MUST be HttpOnly", "sid=1; HttpOnly", "sid=1"),
    cookies("POST /a MUST set a `sid` cookie and MUST NOT be `HttpOnly`", "sid=1", "sid=1; HttpOnly"),
    cookies("POST /a MUST expire the `sid` cookie with `Max-Age=0`", "sid=; Max-Age=0", "sid=1; Max-Age=05"),
    cookies("POST /a MUST clear the `sid` cookie", "sid=; Expires=Thu, 01 Jan 1970 00:00:00 GMT", "x=1"),
    cookies(
        "POST /a MUST set a `sid` cookie with a `Max-Age` of 60", "sid=1; Max-Age=60", "sid=1; Max-Age=6"
    ),
    cookies("POST /a MUST NOT create a JSESSIONID cookie", "x=1", "JSESSIONID=1"),
]


@pytest.mark.parametrize("case", CASES, ids=by_words(CASES))
def test_a_cookie_check_tells_right_from_wrong(app, case):
    assert_tells_right_from_wrong(app, *case)


def test_flags_spread_over_two_cookies_are_not_met(app):
    spread = reply(headers=[("Set-Cookie", "a=1; HttpOnly"), ("Set-Cookie", "b=1; Secure")])
    assert_verdict(verdict_on(app, "POST /a MUST set an HttpOnly, Secure cookie", spread), HUMAN)


def test_a_cookie_that_is_still_alive_is_not_cleared(app):
    answer = status(200, Set_Cookie="sid=1; Max-Age=60")
    assert_verdict(verdict_on(app, "POST /a MUST clear the `sid` cookie", answer), HUMAN)


def judged(app, words, routes):
    app.routes = routes
    return judge(words, planned(words, actors=list(ACTORS)), app.target(actors=ACTORS, secrets=TOKENS))


def lets_in(header):
    return lambda received: reply(status=200 if received.headers.get(header) else 401)


def test_a_session_cookie_must_sign_the_caller_in_by_itself(app):
    words = "Given POST /login When GET /me is sent with that cookie Then it returns 200"
    login = {"/login": status(204, Set_Cookie="sid=1")}
    assert_verdict(judged(app, words, login | {"/me": lets_in("Cookie")}), MET)
    assert_verdict(judged(app, words, login | {"/me": lets_in("Authorization")}), UNMET)


def test_the_old_cookie_is_sent_although_the_app_has_cleared_it(app):
    words = "Given POST /login When POST /logout And I GET /me with the old cookie Then it returns 401"
    routes = {"/login": status(204, Set_Cookie="sid=1"), "/logout": status(204, Set_Cookie="sid=; Max-Age=0")}
    assert_verdict(judged(app, words, routes | {"/me": lets_in("Authorization")}), MET)
    assert_verdict(judged(app, words, routes | {"/me": lets_in("Cookie")}), UNMET)


def test_a_cookie_that_was_never_set_cannot_be_sent_back(app):
    words = 'Given PUT /prefs with {"a": 1} When I GET /prefs with the cookie it gave me Then `a` is 1'
    assert_verdict(judged(app, words, {"*": reply({"a": 1}, headers={"Set-Cookie": "a=1"})}), MET)
    assert_verdict(judged(app, words, {"*": reply({"a": 1})}), HUMAN)
