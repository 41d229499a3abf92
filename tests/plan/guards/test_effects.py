"""A status alone does not show that something was made or changed."""

import pytest

from tests.support.depot import SHAPES, Depot, assert_judged
from tests.support.loopback import plan, request, status
from tests.support.wording import HUMAN, MET

ABLE = "A client MUST be able to create a crate"


@pytest.mark.parametrize("beside", [SHAPES, SHAPES[:-1]], ids=["by its id", "by its list"])
@pytest.mark.parametrize("stock", [0, 33])
@pytest.mark.parametrize("words", [ABLE, "POST /crates creates a crate and MUST return 201"])
def test_what_can_be_created_is_then_there(app, words, stock, beside):
    assert_judged(app, HUMAN, words, Depot("stores nothing", stock=stock), beside=beside)
    assert_judged(app, MET, words, Depot(stock=stock), beside=beside)


def test_another_planners_claim_is_guarded_too(app):
    made = status(201, quote="MUST create a crate (201)")
    its = plan(request("POST /crates", made, quote="POST /crates", json_body={"label": "${unique:a}"}))
    words = "POST /crates MUST create a crate (201)"
    assert_judged(app, HUMAN, words, Depot("stores nothing"), its)
    assert_judged(app, MET, words, Depot(), its)


def test_the_status_is_all_that_shows_where_no_route_reads(app):
    assert_judged(app, MET, ABLE, Depot("stores nothing"), beside=SHAPES[:1])


@pytest.mark.parametrize("answer", ["201", "201 Created"])
def test_words_about_a_status_claim_no_effect(app, answer):
    words = f"When a client creates a crate Then it returns {answer}"
    assert_judged(app, MET, words, Depot("stores nothing"))
