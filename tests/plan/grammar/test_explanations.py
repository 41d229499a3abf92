"""The grammar proposes that words only explain, and a person's approval makes the plan whole."""

import pytest

from holdout.plan.types import Explanation
from holdout.plan.view import as_text
from tests.support.loopback import check, plan, reply, request
from tests.support.studio import plan_for
from tests.support.wording import (
    HUMAN,
    MET,
    UNMET,
    assert_verdict,
    by_words,
    criterion,
    judge,
    planned,
    vetted,
)

PROPOSED = [
    ("Sizes are fixed: GET /a MUST return `n` 1", ["Sizes are fixed:"]),
    ("We count in crates, so GET /a MUST return `n` 1", ["We count in crates, so"]),
    ("Half crates MUST NOT be counted: GET /a returns `n` 1", ["Half crates MUST NOT be counted:"]),
    ("Paging past the end, as in GET /a?page=9, MUST return `n` 1", ["Paging past the end, as in"]),
    ("Given a horror fan When GET /a Then `n` is 1", ["Given a horror fan"]),
    ("**Given** a party of six, **When** GET /a, **Then** `n` is 1", ["Given** a party of six,"]),
    ("GET /a MUST return `n` 1 (a started crate counts)", ["(a started crate counts)"]),
    ("GET /a MUST return `n` 1, because a started crate counts.", ["because a started crate counts."]),
    ("GET /a MUST return `n` 1; the odd bottle is dropped", ["; the odd bottle is dropped"]),
    ("Sizes are fixed → GET /a MUST return `n` 1", ["Sizes are fixed →"]),
    ("Sizes never vary! GET /a MUST return `n` 1", ["Sizes never vary!"]),
    ("We count in crates, and GET /a MUST return `n` 1", ["We count in crates, and"]),
    ("GET /a MUST return `n` 1, there being no half crates", [", there being no half crates"]),
    ("GET /a MUST return `n` 1. Half crates round up.", ["Half crates round up."]),
    ("GET /a MUST return `n` 1, even though crates vary", ["even though crates vary"]),
    ("Sizes are fixed: GET /a MUST return `n` 1 (a crate)", ["Sizes are fixed:", "(a crate)"]),
]
# A further demand, or a state that the plan does not bring about.
NOT_PROPOSED = [
    "The API MUST delete a kiln via DELETE /kilns/{id} and return 204",
    "GET /kilns MUST return 200 and feel snappy",
    "GET /kilns MUST return 200; it MUST be logged",
    "Given the cache is cold When GET /kilns Then it returns 200",
    "Given a suspended potter When GET /kilns Then it returns 403",
    "Given an odd `Authorization` header When GET /kilns Then it returns 401",
    "Given the demo token When GET /kilns Then it returns 403",
    "Given a wobbly kiln When GET /kilns Then it returns 200",
    "Given everything is booked When DELETE /kilns/{id} Then it returns 409",
    "In a kiln with two firings, GET /kilns/{id} MUST return 200",
    "When a member of staff calls GET /kilns Then it returns 200",
    "When a bidder fetches GET /kilns Then it returns 200",
    "In maintenance mode: GET /kilns MUST return 503",
]


def approved(words, planning, by="QA"):
    explains = [Explanation(quote=one.quote, approved_by=by) for one in planning.plan.explains]
    return vetted(words, planning.plan.model_copy(update={"explains": explains}))


@pytest.mark.parametrize(("words", "quotes"), PROPOSED, ids=by_words(PROPOSED))
def test_a_proposal_counts_only_once_it_is_approved(app, words, quotes):
    planning = planned(words)
    assert [one.quote for one in planning.plan.explains] == quotes
    assert (planning.status, planning.awaits_approval) == ("partial", True)
    assert "approved_by" in planning.reason
    app.routes = {"*": reply({"n": 1})}
    assert_verdict(judge(words, planning, app.target()), HUMAN)
    assert_verdict(judge(words, approved(words, planning, by=" "), app.target()), HUMAN)
    assert_verdict(judge(words, approved(words, planning), app.target()), MET)
    app.routes = {"*": reply({"n": 2})}
    assert_verdict(judge(words, approved(words, planning), app.target()), UNMET)


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        ("GET /a MUST return `n` 1 (a started crate counts)", UNMET),
        ("Given a horror fan When GET /a Then `n` is 1", HUMAN),
        ("Sizes are fixed: GET /a MUST return `n` 1", HUMAN),
    ],
)
def test_until_then_words_that_may_be_a_condition_keep_it_from_running(app, words, verdict):
    app.routes = {"*": reply({"n": 2})}
    assert_verdict(judge(words, planned(words), app.target()), verdict)


@pytest.mark.parametrize("words", NOT_PROPOSED, ids=by_words(NOT_PROPOSED))
def test_words_that_ask_for_something_are_not_offered_for_approval(words):
    planning = plan_for(words)
    assert (planning.status != "planned", planning.awaits_approval) == (True, False)


def test_one_approval_of_two_is_not_enough():
    words = PROPOSED[-1][0]
    plan = planned(words).plan
    explains = [Explanation(quote=plan.explains[0].quote, approved_by="QA"), plan.explains[1]]
    planning = vetted(words, plan.model_copy(update={"explains": explains}))
    assert [words[start:end] for start, end in planning.unchecked] == ["(a crate)"]


def test_an_approval_covers_no_other_words():
    plan = approved(PROPOSED[0][0], planned(PROPOSED[0][0])).plan
    assert vetted(f"{PROPOSED[0][0]} and feel snappy", plan).status == "partial"


def test_a_paraphrase_that_the_plan_carries_out_counts_once_it_is_approved(app):
    words = "When the owner takes stock with GET /a Then the shelf count is down to 1"
    counted = check("json", "equals", 1, at="$.n", quote="the shelf count is down to 1")
    steps = [request("GET /a", counted, quote="the owner takes stock with GET /a")]
    assert not vetted(words, plan(*steps)).awaits_approval
    planning = vetted(
        words, plan(*steps, explains=[{"quote": "owner takes stock"}, {"quote": "shelf count is down"}])
    )
    assert planning.awaits_approval
    assert not any(one.approved_by for one in planning.plan.explains)
    assert 'paraphrases step 1: "shelf count is down", awaits' in as_text(criterion(words), planning)
    for n, verdict in ((1, MET), (2, UNMET)):
        app.routes = {"*": reply({"n": n})}
        assert_verdict(judge(words, planning, app.target()), HUMAN)
        assert_verdict(judge(words, approved(words, planning), app.target()), verdict)


def test_an_approved_paraphrase_still_expects_only_what_is_stated():
    words = "When GET /a Then the shelf is bare"
    its = plan(
        request("GET /a", check("json", "equals", 7, at="$.n", quote="the shelf is bare"), quote="GET /a"),
        explains=[{"quote": "the shelf is bare", "approved_by": "QA"}],
    )
    assert "is not stated" in vetted(words, its).reason


def test_a_scene_about_a_thing_that_the_request_names_by_its_id_is_proposed():
    assert plan_for("Given kiln 7 is wobbly When GET /kilns/7 Then it returns 200").awaits_approval
