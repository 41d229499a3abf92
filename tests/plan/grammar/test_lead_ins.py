"""Words that only tell of a request which is then spelled out."""

import pytest

from tests.plan.grammar.test_checks import assert_tells_right_from_wrong
from tests.support.loopback import reply
from tests.support.wording import MET, UNMET, assert_verdict, by_words, judge, planned

SENT = 'POST /kilns with {"n": 1}'
TOLD = [
    f"When the search box calls {SENT}",
    f"When finance issues {SENT}",
    f"When an employee files {SENT}",
    f"When an impatient fan tries {SENT}",
    'When the star widget POSTs {"n": 1} to /kilns',
    'When a potter buys a gift card with POST /kilns and {"n": 1}',
    'When I kick off a firing by sending {"n": 1} to POST /kilns',
    'When we have created a kiln by POSTing {"n": 1} to /kilns',
    f"When a guest looks for a kiln in town ({SENT})",
    f"As a potter, When I {SENT}",
    f"When a potter does {SENT}",
    f"When a slot is held by means of {SENT}",
    f"When a potter has ordered a kiln ({SENT})",
]
NAMED = [
    'A kiln ordered via POST /kilns with {"n": 1}',
    f"The kiln endpoint ({SENT})",
    f"A kiln with no shelves, such as {SENT},",
]
PAGES = ["The firing rules (GET /kilns)", "The payroll download, GET /kilns,"]
CASES = [*(f"{words} Then the status is 201" for words in TOLD), *(f"{one} MUST return 201" for one in NAMED)]

MAY_SAY_MORE = [
    f"When a suspended user calls {SENT} Then the status is 201",
    f"As an admin, When I {SENT} Then the status is 201",
    f"As a potter, When I {SENT} Then the status is 403",
    f"When a potter looks for a cracked kiln in town ({SENT}) Then the status is 201",
    f"When a premium customer calls {SENT} Then the status is 201",
    f"When an administrator calls {SENT} Then the status is 201",
    f"When a potter with no licence calls {SENT} Then the status is 201",
    f"When a potter slowly sends {SENT} Then the status is 201",
    f"When a potter floods the shop with {SENT} Then the status is 201",
    f"When a potter orders during an outage with {SENT} Then the status is 201",
    f"Given the cache is warm with {SENT} When GET /kilns Then the status is 200",
    f"Given a fired kiln from {SENT} When GET /kilns/{{id}} Then the status is 200",
    "Given a cold kiln listed at GET /kilns When GET /a Then the status is 200",
    "When a potter uploads a huge file with POST /files Then the status is 413",
    f"When a camera calls {SENT} Then the status is 403",
    f"When {SENT} Then the status is 201 and the order is mailed via POST /mail",
    f"Given an order was placed yesterday via {SENT} When GET /kilns Then the status is 200",
    f"Given a couple of kilns were ordered via {SENT} When GET /kilns Then the status is 200",
    f"Given I forgot to pay via {SENT} When GET /kilns Then the status is 200",
    f"When I order an existing kiln via {SENT} Then the status is 409",
    f"When I hit the limit via {SENT} Then the status is 429",
    "When I add a trailing slash to GET /kilns Then the status is 200",
    "When a French reader requests GET /kilns Then the status is 200",
    f"Given a fan votes via {SENT} When a friend votes via {SENT} Then the status is 201",
    f"A kiln ordered via {SENT} MUST return 302",
    f"A request from a banned user, such as {SENT}, MUST return 403",
    f"A second order, such as {SENT}, MUST return 409",
    "A search with no matches, such as GET /kilns, MUST return 200",
    "Invalid input (POST /kilns) MUST NOT return 500",
    "Conditional requests (GET /kilns) MUST return 304",
    "An unauthenticated call, GET /a, MUST return 200",
]


@pytest.mark.parametrize("words", CASES, ids=by_words(CASES))
def test_only_the_spelled_out_request_is_sent(app, words):
    for status, verdict in ((201, MET), (500, UNMET)):
        app.routes, app.received = {"POST /kilns": reply({"id": 1}, status)}, []
        assert_verdict(judge(words, planned(words), app.target()), verdict)
        assert [one.json for one in app.received] == [{"n": 1}]


@pytest.mark.parametrize("name", PAGES)
def test_a_page_may_be_called_by_a_name(app, name):
    assert_tells_right_from_wrong(app, f"{name} MUST return 200", reply(), reply({}, 500))


@pytest.mark.parametrize("words", MAY_SAY_MORE, ids=by_words(MAY_SAY_MORE))
def test_words_that_may_say_more_go_to_a_human(words):
    assert planned(words).status != "planned"


def test_an_actor_in_a_lead_in_sends_the_request():
    words = f"When the rival potter orders a kiln with {SENT} Then the status is 201"
    assert planned(words, actors=["potter", "rival_potter"]).plan.steps[0].actor == "rival_potter"


def test_an_actor_who_is_only_mentioned_goes_to_a_human():
    words = f"When a friend orders for the potter with {SENT} Then the status is 201"
    assert planned(words, actors=["owner", "potter"]).status != "planned"


def test_a_member_of_the_response_is_no_lead_in():
    (step,) = planned(f"The **id** returned by {SENT} MUST be an integer").plan.steps
    assert [check.at for check in step.checks if check.quote] == ["$.id"]
