"""Sorts of value and shapes of body, each on an app that has it and on one that has not."""

import pytest

from tests.plan.grammar.test_checks import assert_tells_right_from_wrong, verdict_on
from tests.support.loopback import reply
from tests.support.wording import HUMAN, assert_verdict, by_words


def typed(media_type):
    return reply("x", 200, {"Content-Type": media_type})


CASES = [
    ("`pin` is digits only", reply({"pin": "042"}), reply({"pin": "04a"})),
    ("`slug` is lowercase", reply({"slug": "é-1"}), reply({"slug": "É-1"})),
    ("`code` is uppercase", reply({"code": "AB-1"}), reply({"code": "Ab-1"})),
    ("`sizes` is sorted ascending", reply({"sizes": [2, 10]}), reply({"sizes": [10, 2]})),
    (
        "the content type is `text/csv` or `text/plain`",
        typed("text/plain; charset=utf-8"),
        typed("text/html"),
    ),
    ("`note` is not set", reply({"id": 1}), reply({"note": "x"})),
    ("the skus array has 2 items", reply({"skus": [1, 2]}), reply({"skus": [1]})),
    (
        "`errors` has exactly the keys `a` and `b`",
        reply({"errors": {"a": 1, "b": 1}, "c": 1}),
        reply({"errors": {"a": 1, "b": 1, "c": 1}}),
        reply({"errors": {"a": 1, "c": 1}}),
    ),
    ("`data` has no `pin` key", reply({"data": {"n": 1}, "pin": 1}), reply({"data": {"pin": 1}})),
    ("it has a `n` of at least 2 and less than 4", reply({"n": 2}), reply({"n": 1}), reply({"n": 4})),
    ('there is a single result, with `name` "A"', reply([{"name": "A"}]), reply([{"name": "B"}])),
]
IN_DOUBT = [
    ("`data` has no `pin` key", reply({"data": [{"pin": 1}]})),
    ("`note` is not set", reply({"note": None})),
    ("the skus array has 2 items", reply({"codes": [1, 2]})),
]


@pytest.mark.parametrize("case", CASES, ids=by_words(CASES))
def test_it_is_told_from_what_it_is_not(app, case):
    outcome, *answers = case
    assert_tells_right_from_wrong(app, f"When GET /a Then {outcome}", *answers)


@pytest.mark.parametrize(("outcome", "answer"), IN_DOUBT, ids=by_words(IN_DOUBT))
def test_an_answer_that_the_words_leave_open_goes_to_a_human(app, outcome, answer):
    assert_verdict(verdict_on(app, f"When GET /a Then {outcome}", answer), HUMAN)


def test_the_media_type_is_held_against_the_one_asked_for(app):
    words = "GET /a with `Accept: text/csv` MUST return the same media type"
    assert_tells_right_from_wrong(app, words, typed("text/csv"), typed("text/html"))
