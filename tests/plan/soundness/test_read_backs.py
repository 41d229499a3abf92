"""A broken route that the criterion never speaks of does not refute it."""

import pytest

from tests.support.loopback import check, plan, reply, request, status
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, judge, vetted

MAKE = request("POST /kilns", quote="a kiln", capture={"id": "$.id"})
FIRINGS = "/kilns/7/firings"


def in_turn(*replies):
    left = list(replies)
    return lambda received: left.pop(0) if left[1:] else left[0]


def verdict_on(app, words, steps, routes, wanted):
    app.routes = {"POST /kilns": reply({"id": 7}, status=201), **routes}
    planning = vetted(words, plan(*steps))
    assert vetted(words, planning.plan).plan == planning.plan
    assert_verdict(judge(words, planning, app.target()), wanted)


def fire(outcome):
    return request("POST /kilns/${id}/firings", outcome, quote="POST /kilns/{id}/firings")


@pytest.mark.parametrize(
    ("answer", "listed", "wanted"), [(201, [{"kiln": 7}], MET), (201, [], HUMAN), (409, [], UNMET)]
)
def test_a_read_back_that_the_words_do_not_need_is_a_guard(app, answer, listed, wanted):
    words = "Given a kiln When POST /kilns/{id}/firings Then it is accepted"
    there = check("list", "equals", "${id}", items="some", item_at="$.kiln", quote="it is accepted")
    steps = MAKE, fire(status("2xx", quote="it is accepted")), request("GET /firings", there)
    routes = {f"POST {FIRINGS}": reply({}, status=answer), "GET /firings": reply(listed)}
    verdict_on(app, words, steps, routes, wanted)


@pytest.mark.parametrize(("before", "after", "wanted"), [([], [], MET), ([], [1], UNMET), ([1], [1], HUMAN)])
def test_a_list_that_a_refusal_must_leave_empty_is_first_seen_empty(app, before, after, wanted):
    words = "Given a kiln When POST /kilns/{id}/firings Then it returns 409 and nothing is listed"
    read = request("GET /kilns/${id}/firings", check("list", "empty", quote="nothing is listed"))
    steps = MAKE, fire(status(409, quote="it returns 409")), read
    routes = {f"POST {FIRINGS}": reply(status=409), f"GET {FIRINGS}": in_turn(reply(before), reply(after))}
    verdict_on(app, words, steps, routes, wanted)


@pytest.mark.parametrize(
    ("before", "after", "wanted"), [(200, 200, MET), (200, 404, UNMET), (404, 404, HUMAN), (200, 500, HUMAN)]
)
def test_only_a_read_that_works_can_show_that_a_thing_has_gone(app, before, after, wanted):
    words = "Given a kiln When POST /kilns/{id}/firings Then it returns 409 and the kiln is still there"
    read = request("GET /kilns/${id}", status("2xx", quote="the kiln is still there"))
    steps = MAKE, fire(status(409, quote="it returns 409")), read
    reads = in_turn(reply({}, status=before), reply({}, status=after))
    verdict_on(app, words, steps, {f"POST {FIRINGS}": reply(status=409), "GET /kilns/7": reads}, wanted)
