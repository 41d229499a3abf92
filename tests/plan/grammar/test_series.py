"""Values that are one for each element of a list, and elements picked out by their place."""

import pytest

from tests.plan.grammar.test_checks import assert_tells_right_from_wrong, verdict_on
from tests.support.loopback import reply
from tests.support.wording import HUMAN, UNMET, assert_verdict, by_words


def codes(*values):
    return reply({"data": [{"code": value, "id": len(value)} for value in values]})


A_B, B_A, ONLY_A, A_B_C = codes("a", "bb"), codes("bb", "a"), codes("a"), codes("a", "bb", "ccc")
CASES = [
    ("`data` has two entries whose `code` values are `a` and `bb`", B_A, ONLY_A, codes("a", "x")),
    ("the `code` values in `data` are `a` and `bb`, in that order", A_B, B_A, A_B_C),
    ("the ids in `data` are 1 and 2", B_A, ONLY_A, A_B_C),
    ("it returns just the ids 1 and 2", A_B, ONLY_A, A_B_C),
    ('there are two entries in `data` and the first has `code` "a"', A_B, B_A, A_B_C),
    ('`data` has two entries, one with `code` "a" and one with `code` "bb"', B_A, codes("a", "x")),
    ('the first item\'s `code` is "a" and the last one\'s is "ccc"', A_B_C, A_B, codes("x", "ccc")),
    ('the items are sorted by `id`, starting with the one whose `code` is "a"', A_B, B_A, codes("x", "bb")),
    (
        "the `code` values in `data` are w, bb, ccc and dddd",
        codes("w", "bb", "ccc", "dddd"),
        codes("w", "bb", "ccc"),
    ),
    ('`data` has two entries, starting with `code` "a"', A_B, B_A),
    ('the only entry in `data` has `code` "a"', ONLY_A, A_B, codes("bb")),
    ('no item has a `code` other than "a"', ONLY_A, A_B),
    ('`data` is not empty and contains no item with `code` "bb"', ONLY_A, A_B),
]


@pytest.mark.parametrize("case", CASES, ids=by_words(CASES))
def test_each_value_is_held_against_its_element(app, case):
    outcome, *answers = case
    assert_tells_right_from_wrong(app, f"When GET /a Then {outcome}", *answers)


def test_a_list_does_not_start_with_a_text(app):
    words = 'GET /a MUST list the items in ascending order of `id`, starting with "a"'
    assert_verdict(verdict_on(app, words, A_B), HUMAN)


def test_a_value_that_comes_twice_is_for_a_human(app):
    assert_verdict(
        verdict_on(app, "When GET /a Then the ids in `data` are 1 and 2", codes("a", "a", "bb")), HUMAN
    )


def test_a_count_may_be_a_number_or_a_length(app):
    words = "GET /a MUST return 200 and 2 `bays`"
    assert_tells_right_from_wrong(app, words, reply({"bays": [1, 2]}), reply({"bays": [1]}))
    assert_verdict(verdict_on(app, words, reply({"bays": 2})), HUMAN)


def test_a_list_that_goes_on_in_unknown_words_refutes_only_a_status(app):
    words = "GET /a MUST return 200 and report `width` and `height` beneath `size`"
    assert_verdict(verdict_on(app, words, reply({"size": {"width": 1, "height": 1}})), HUMAN)
    assert_verdict(verdict_on(app, words, reply({}, 500)), UNMET)
