"""Words whose plan would make, pick or look at the wrong thing, each beside words that are plain."""

import re

import pytest

from holdout.plan.tokens import tokenize
from tests.support.glazery import Glazery
from tests.support.packhouse import Packhouse
from tests.support.wording import HUMAN, MET, assert_verdict, by_words, planned

RENAMED = 'Given a glaze When the manager renames it to "Ash" Then'
DELETED = "When the manager deletes the glaze Then it returns 204"
PAIRS = [
    (f'{RENAMED} the name is still "Ash" after a restart', f'{RENAMED} after a restart the name is "Ash"'),
    (
        "Given a glaze When the potter deletes it Then the response is 403 and it is unchanged",
        "Given a glaze When the potter deletes it Then the response is 403 and the glaze is unchanged",
    ),
    (
        "Given two glazes When the manager updates the first Then the second is unchanged",
        "Given two glazes When the manager deletes the first glaze Then the second glaze still exists",
    ),
    (f"Given a glaze and a pot for another glaze {DELETED}", f"Given a glaze {DELETED}"),
    (
        "Given two pots for the same glaze When the manager deletes the glaze Then it returns 409",
        "Given a glaze and two pots When the manager deletes the glaze Then it returns 409",
    ),
    (
        "Given a glaze When the potter gets the glaze Then code is absent",
        "Given a glaze with a code When the potter gets the glaze Then code is absent",
    ),
    (
        'Given a batch and a glaze When the manager updates the glaze Then the batch status is "loading"',
        'Given a batch When the manager fires it Then the batch status is "fired"',
    ),
]


@pytest.mark.parametrize(("doubtful", "plain"), PAIRS, ids=by_words(PAIRS))
def test_only_the_plain_words_are_planned(doubtful, plain):
    assert re.search("does not say|to hide", Glazery.plan_for(doubtful).reason)
    assert Glazery.plan_for(plain).status == "planned"


@pytest.mark.parametrize(
    ("words", "doubt"),
    [
        ("Given a shed When a motto is added Then it returns 200", "what to send to /sheds/{id}/motto"),
        ("Creating a shed with no doors MUST return 422", '"no doors" is 0'),
        ('Adding a crate to a shed whose `colour` is "red" MUST return 409', "or is that of the shed"),
    ],
)
def test_the_reason_names_the_doubt(words, doubt):
    assert doubt in Packhouse.plan_for(words).reason


def test_an_action_that_needs_an_earlier_one_refutes_nothing(app):
    words = 'Given a batch When POST /batches/{id}/%s Then `status` is "%s"'
    assert_verdict(Glazery().judge(app, words % ("fire", "fired")), MET)
    assert_verdict(Glazery().judge(app, words % ("unload", "cool")), HUMAN)


def test_a_sender_who_is_an_actor_is_not_the_default_one():
    planning = planned(
        "Given I am the developer When I GET /a Then it returns 200", actors=["admin", "developer"]
    )
    assert [step.actor for step in planning.plan.steps] == ["developer"]


def test_an_apostrophe_after_a_backtick_opens_no_string():
    tokens = tokenize("the `admin`'s kiln and the `potter`'s' kiln")
    assert [token.text for token in tokens][:5] == ["admin", "'s", "kiln", "and", "potter"]
