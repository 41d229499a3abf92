"""Words about several things, or several senders, are not shown by one."""

import pytest

from tests.support.studio import Studio, plan_for
from tests.support.wording import MET, UNMET, assert_verdict, by_words

NOT_WHOLE = [
    "Given three kilns When the app restarts Then the kilns are still there",
    "When POST /kilns is sent twice with a valid body Then both are listed",
    "When POST /kilns is sent twice with a valid body Then the kiln is saved",
    "The admin MUST be able to list all kilns",
    "DELETE /kilns/{id} MUST return 204 for alice and for the admin",
    "POST /kilns with the same `label` and `fuel` MUST return 422",
    "PATCH /kilns/{id} with the same `label` MUST return 200",
]


@pytest.mark.parametrize("words", NOT_WHOLE, ids=by_words(NOT_WHOLE))
def test_it_is_left_to_a_human(words):
    assert plan_for(words).status != "planned"


@pytest.mark.parametrize(("made", "verdict"), [("two kilns are", MET), ("only one kiln is", UNMET)])
def test_what_is_created_is_counted(app, made, verdict):
    words = f"When POST /kilns is sent twice with a valid body Then {made} created"
    assert_verdict(Studio().judge(app, words), verdict)


def test_a_stored_value_is_read_back(app):
    words = 'PATCH /kilns/{id} with {"label": "B"} MUST return 200 and the stored `capacity` is unchanged'
    assert_verdict(Studio().judge(app, words), MET)
    assert_verdict(Studio("echoes more than it keeps").judge(app, words), UNMET)


def test_a_count_after_a_repeated_action_is_the_last_one():
    steps = plan_for("When POST /kilns/{id}/retire is sent twice Then `firing_count` is 2").plan.steps
    assert [[check.value for check in step.checks if check.quote] for step in steps[-2:]] == [[], [2]]


def test_all_that_the_admin_is_to_see_are_someone_elses():
    steps = plan_for("GET /kilns as the admin MUST return all kilns").plan.steps
    assert [step.actor for step in steps] == ["alice", "alice", "admin"]
