"""What a refusal says, and whose refusal it is."""

import pytest

from holdout.plan.operation import Operation
from tests.plan.grammar.test_checks import assert_tells_right_from_wrong, verdict_on
from tests.support.loopback import reply
from tests.support.wording import UNMET, by_words, planned


def error(status=422, **body):
    return reply(body, status)


def refuses(text):
    return lambda received: error() if text in received.path + received.body.decode() else reply()


POST = 'POST /a with {"size": 0} MUST'
ON_SIZE, ON_LABEL = error(errors={"size": "bad"}), error(errors={"label": "bad"})
CASES = [
    (f"{POST} return 422 and blame `size`", ON_SIZE, ON_LABEL),
    (f"{POST} be refused with 422, naming `size` as the field", ON_SIZE, ON_LABEL),
    (f"{POST} return 422 with `size` among the keys of `errors`", ON_SIZE, ON_LABEL),
    (f"{POST} fail with 422 and point at `size` in `field`", error(field="size"), error(field="label")),
    (f"{POST} return 422 with an error keyed by `size`", ON_SIZE, ON_LABEL),
    (f"{POST} return 422 and `errors` mentions `size`", ON_SIZE, ON_LABEL),
    (
        'POST /a with {"size": 0, "label": ""} MUST produce a 422 listing both `size` and `label`',
        error(errors=[{"field": "size"}, {"field": "label"}]),
        ON_SIZE,
        ON_LABEL,
    ),
    (
        f"{POST} return 422 and the code TOO_SMALL",
        error(error={"code": "TOO_SMALL"}),
        error(error={"code": "BAD"}),
    ),
    ("An unsupported `sort`, e.g. GET /a?sort=x, MUST produce a 422", refuses("sort=x"), reply()),
    (f"{POST} return 422 with an `errors` object containing `size`", ON_SIZE, ON_LABEL),
    (f"{POST} return 422, with `field` set to `size`", error(field="size"), error(field="label")),
    (f"{POST} return 409 `wrong_status`", error(409, code="wrong_status"), error(409, code="other")),
    (f'{POST} be refused with 403 and "no entry"', error(403, error="no entry"), error(403, error="no")),
    ('POST /a MUST answer 422 to both {"n": 1} and {"n": 2}', error(), refuses("1"), refuses("2")),
    ('POST /a with {"n": 1} MUST return 200, while {"n": 2} MUST return 422', refuses("2"), reply(), error()),
    ("When POST /a gets the JSON array `[65]` as its body Then it returns 422", refuses("[65]"), reply()),
    ("Posting the non-JSON body `not json` to /a MUST produce a 422", refuses("not json"), reply()),
    ("Given there is no rack 99 When GET /racks/99 Then it returns 404", error(404), reply()),
]


@pytest.mark.parametrize("case", CASES, ids=by_words(CASES))
def test_a_refusal_is_told_from_another(app, case):
    assert_tells_right_from_wrong(app, *case)


def test_an_error_that_has_a_field_is_not_refuted_for_lacking_a_member_of_that_name(app):
    words = f'{POST} return 422 and the first entry in `errors` has field "size"'
    assert verdict_on(app, words, error(errors=[{"field": "size"}])).verdict != UNMET


def test_nothing_is_sent_when_words_before_the_then_are_left_over():
    assert not planned("When POST /a gives a weird payload Then it returns 400").runs


ROUTES = [Operation("GET", "/prices"), Operation("GET", "/takings", secured=True)]


@pytest.mark.parametrize("sender", ["the accompanist", "a calendar app"])
def test_a_sender_with_no_actor_may_call_a_public_route_alone(sender):
    def plan_for(path):
        return planned(
            f"When {sender} calls GET {path} Then it returns 200", operations=ROUTES, actors=["bob"]
        )

    assert plan_for("/prices").status == "planned"
    assert not plan_for("/takings").runs


def test_a_word_that_describes_the_request_is_no_sender():
    assert not planned("A chunked POST /a MUST return 200").runs
    assert not planned("An internal GET /a MUST return 200").runs


def test_an_example_of_something_that_is_not_understood_is_not_sent():
    assert not planned("A replayed token, e.g. GET /a?token=x, MUST produce a 422").runs
