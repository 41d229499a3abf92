"""Two requests in one When: what is said of both is checked on both."""

import pytest

from tests.support.loopback import reply
from tests.support.packhouse import Packhouse
from tests.support.wording import MET, UNMET, assert_verdict, judge, planned

RENAME_AND_DELETE = 'PATCH /sheds/{id} with {"name": "B"} and then DELETE /sheds/{id}'


@pytest.mark.parametrize("subject", ["both", "each", "all"])
def test_one_status_for_both_is_asked_of_the_first_too(subject):
    words = f"Given a shed When the packer sends {RENAME_AND_DELETE} Then {subject} return 403"
    planning = Packhouse.plan_for(words)
    asked = [step.method for step in planning.plan.steps if any(check.quote for check in step.checks)]
    assert (planning.status, asked) == ("planned", ["PATCH", "DELETE"])


def test_an_app_that_refuses_only_the_last_is_unmet(app):
    words = f"Given a shed When the packer sends {RENAME_AND_DELETE} Then both return 403"
    assert_verdict(Packhouse().judge(app, words), UNMET)


def test_a_sender_who_is_refused_still_sends_the_next(app):
    sent = "the packer sends DELETE /sheds/{id} and then GET /sheds/{id}/stock"
    assert_verdict(
        Packhouse().judge(app, f"Given a shed When {sent} Then the statuses are 403 and 200"), UNMET
    )
    words = f"Given a shed When {sent.removesuffix('/stock')} Then the statuses are 403 and 200"
    assert_verdict(Packhouse().judge(app, words), MET)


def test_a_sender_after_both_goes_to_a_human():
    words = "When GET /sheds and then GET /loans are sent by the packer Then the statuses are 200 and 200"
    assert "who sends the first" in Packhouse.plan_for(words).reason


def test_its_state_after_a_refusal_is_the_things(app):
    sent = "POST /crates/{id}/seal and then POST /crates/{id}/seal"
    words = f"Given a crate When {sent} Then the statuses are 200 and 409 and its `status` is "
    assert_verdict(Packhouse().judge(app, words + '"sealed"'), MET)
    assert_verdict(Packhouse().judge(app, words + '"loose"'), UNMET)


@pytest.mark.parametrize(
    "words",
    [
        "When I create a shed Then its `by` matches the `name` I get from GET /me",
        "When the manager deletes a shed, DELETE /sheds/{id} MUST return 204",
    ],
)
def test_nothing_is_sent_where_it_may_be_one_request_or_two(words):
    assert not Packhouse.plan_for(words).runs


@pytest.mark.parametrize("verb", ["`a=1` is sent", "is `a=1`"])
def test_a_header_at_the_end_of_a_late_when_is_sent(app, verb):
    words = f"POST /a MUST return 415 when the body {verb} with `Content-Type: text/plain`"
    for refused, verdict in [("text/plain", MET), ("text/csv", UNMET)]:
        app.routes = {
            "*": lambda got, bad=refused: reply({}, 415 if got.headers["Content-Type"] == bad else 201)
        }
        assert_verdict(judge(words, planned(words), app.target()), verdict)


def test_the_first_of_two_repeats_is_not_the_set_up(app):
    words = (
        'Create {"name": "A", "kind": "barn"} with POST /sheds, then call DELETE /sheds/{id} twice:'
        " the first call MUST return 204 and the second 404"
    )
    Packhouse.assert_tells_apart(app, words, "forbids packers")


def test_a_body_at_the_end_of_a_late_when_is_not_expected_back(app):
    words = "POST /a MUST return 415 when the request has `Content-Type: text/plain` and the body `n=1`"
    app.routes = {"*": reply({}, 415)}
    assert judge(words, planned(words), app.target()).verdict != UNMET


@pytest.mark.parametrize(("stored", "verdict"), [("café", MET), ("caf?", UNMET)])
def test_what_reads_back_identical_is_not_held_against_another_read(app, stored, verdict):
    words = (
        'A task created with POST /tasks and {"title": "café"}'
        " MUST read back from GET /tasks/{id} with the identical title"
    )
    app.routes = {"*": lambda got: reply({"id": 1, "title": "café" if got.method == "POST" else stored})}
    assert_verdict(judge(words, planned(words), app.target()), verdict)
