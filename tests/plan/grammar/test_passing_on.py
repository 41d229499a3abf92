"""What one response gave, sent on in a later request."""

import pytest

from tests.support.loopback import reply
from tests.support.wording import MET, UNMET, assert_verdict, by_words, judge, planned

BODY = '{"user": "a", "password": "b"}'
SIGNED_IN = [
    f"Given I got a token from POST /login with {BODY} When I GET /me with that token as a Bearer token",
    f"Given I logged in via POST /login with {BODY} When I GET /me with `Authorization: Bearer <token>`",
    f"Given {BODY} was posted to /users and then to /login When she calls GET /me with the returned `token`"
    " as a bearer token",
    f"Given POST /login with {BODY} When I GET /a with `Authorization: Bearer <token>` and then GET /me"
    " with the same token",
    f"Given POST /login with {BODY} When I GET /me with the returned `token` in the `X-Pass` header",
]


def me(received):
    passed = received.headers["Authorization"] == "Bearer t0k" or received.headers["X-Pass"] == "t0k"
    return reply({"user": "a" if passed else None})


@pytest.mark.parametrize("words", SIGNED_IN, ids=by_words(SIGNED_IN))
def test_a_token_goes_from_the_sign_in_to_the_request(app, words):
    words += ' Then `user` is "a"'
    for token, verdict in (("t0k", MET), ("other", UNMET)):
        app.routes = {"/login": reply({"token": token}), "/me": me, "*": reply({})}
        assert_verdict(judge(words, planned(words), app.target()), verdict)


def test_an_entity_tag_keeps_its_quotes():
    (step,) = planned('PUT /a with If-Match: "old" and body {"n": 1} MUST return 412').plan.steps
    assert step.headers == {"If-Match": '"old"'}


def test_a_thing_that_must_go_within_a_time_is_polled_for():
    words = 'After PUT /a?ttl=1 with body "x", GET /a MUST return 404 within 3 seconds'
    assert planned(words).plan.steps[-1].poll_seconds == 3


def test_that_etag_is_the_one_that_was_noted():
    words = (
        'Given the `ETag` from GET /a When PUT /a/1 with {"n": 1} and then GET /a with that ETag in'
        " `If-None-Match` Then the status is 200"
    )
    noted, _, asked = planned(words).plan.steps
    assert asked.headers["If-None-Match"] == f"${{{next(iter(noted.capture))}}}"


def test_the_same_key_is_sent_again():
    words = "Given POST /a with `X-Api-Key: k` When GET /b is sent with the same key Then the status is 200"
    assert planned(words).plan.steps[1].headers == {"X-Api-Key": "k"}
