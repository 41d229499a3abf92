"""Criteria that describe things, tell them apart and say what became of each."""

from pathlib import Path

import pytest

from tests.support.packhouse import Packhouse
from tests.support.wording import HUMAN, assert_verdict, by_words


def paragraphs(name):
    """Each indented line, with the line that heads its paragraph."""
    texts = Path(__file__).with_name(name).read_text().split("\n\n")
    return [(words.strip(), head) for head, *lines in map(str.splitlines, texts) for words in lines]


CASES = paragraphs("certain_things.txt")
DOUBTFUL = [
    "Given a shed with a crate holding 300 g, When its stock is requested, Then `total_g` is 300",
    "Given a shed with a crate of 3 kg, When its stock is requested, Then `total_g` is 3000",
    "Given a shed with crates of 3 and 4, When its stock is requested, Then `total_g` is 7",
    "Given a shed with a crate dropped on 2024-03-01, When its crates are listed, Then it returns 200",
    "Given one shed, When the second shed is deleted, Then it returns 204",
    "Given two sheds and a crate in the first, When the crate is moved from the second, Then it returns 200",
    "Given two sheds with a crate each, When a crate is sealed, Then the pile is empty",
    "Given a shed, When two crates of 100 g and 200 g are added, Then it returns 201",
    'Adding a crate to a shed whose `colour` is "red" MUST return 409',
    "Given a crate, When it is sealed, Then the crate is not loose",
]


@pytest.mark.parametrize("case", CASES, ids=by_words(CASES))
def test_it_tells_a_right_app_from_a_broken_one(app, case):
    Packhouse.assert_tells_apart(app, *case)


@pytest.mark.parametrize("words", DOUBTFUL, ids=by_words(DOUBTFUL))
def test_a_doubtful_reading_goes_to_a_human(words):
    assert Packhouse.plan_for(words).status != "planned"


def test_values_in_another_order_than_they_are_listed_in_go_to_a_human(app):
    words = (
        "Given a shed with crates in slots 7 and 2, When its crates are listed, Then the slots are 7 and 2"
    )
    assert_verdict(Packhouse("lists backwards").judge(app, words), HUMAN)


def test_a_bare_word_that_the_thing_has_no_field_for_refutes_nothing(app):
    assert_verdict(Packhouse().judge(app, 'Given a shed, When it is fetched, Then its label is "A"'), HUMAN)
