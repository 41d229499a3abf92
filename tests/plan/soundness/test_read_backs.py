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


def rows(*labels):
    return reply([{"id": 7, "label": label} for label in labels])


@pytest.mark.parametrize(
    ("how", "listed", "wanted"),
    [
        ("lists", rows("A", "B"), MET),
        ("lists", rows("B", "A"), UNMET),
        ("lists", rows("B", "C"), HUMAN),
        ("searches", rows("B", "C"), UNMET),
    ],
)
def test_a_filter_that_the_words_do_not_name_may_be_why_a_row_is_missing(app, how, listed, wanted):
    outcome = '"A" is listed and they are sorted by `label` ascending'
    make = request("POST /kilns", quote="a kiln", json_body={"maker": "${unique:maker}"})
    read = request(
        "GET /kilns",
        check("list", "equals", "A", items="some", item_at="$.label", quote='"A" is listed'),
        check("list", "ascending", item_at="$.label", quote="they are sorted by `label` ascending"),
        quote=f"a client {how} the kilns",
        query={"q": "${unique:maker}"},
    )
    words = f"Given a kiln When a client {how} the kilns Then {outcome}"
    verdict_on(app, words, (make, read), {"GET /kilns": listed}, wanted)


@pytest.mark.parametrize(
    ("outcome", "is_a_claim"),
    [("it has the same `id`", False), ("it has the same `id` and is not listed", True)],
)
def test_what_a_bystander_sees_is_a_guard_unless_the_words_need_it(outcome, is_a_claim):
    same = check("json", "equals", "${id}", at="$.id", quote="it has the same `id`")
    last = outcome.rpartition(" and ")[2]
    unseen = check("list", "equals", "${id}", items="none", item_at="$.id", quote=last)
    steps = MAKE, request("GET /kilns/${id}", same, quote="GET /kilns/{id}")
    words = f"Given a kiln When GET /kilns/{{id}} Then {outcome}"
    planning = vetted(words, plan(*steps, request("GET /kilns", unseen, actor="guest")))
    [read] = [one for one in planning.plan.steps if one.actor == "guest"]
    assert (planning.status, bool(read.checks[0].quote)) == ("planned", is_a_claim)


@pytest.mark.parametrize(
    ("between", "query", "code", "wanted"),
    [
        ((), {}, "b", MET),
        ((), {}, "a", UNMET),
        ((), {"fuel": "gas"}, "b", HUMAN),
        ((request("POST /kilns"),), {}, "b", HUMAN),
    ],
)
def test_one_page_will_do_only_where_pages_of_one_unchanged_list_are_compared(
    app, between, query, code, wanted
):
    words = "When GET /kilns?offset=1 Then the first kiln is not listed"
    first = request("GET /kilns", query=query, capture={"first": "$.items[0].code"})
    unseen = check(
        "list", "equals", "${first}", items="none", item_at="$.code", quote="the first kiln is not listed"
    )
    second = request("GET /kilns", unseen, quote="GET /kilns?offset=1", query={"offset": "1"})
    pages = in_turn(*(reply({"items": [{"code": one}], "has_more": True}) for one in ("a", code)))
    verdict_on(app, words, (first, *between, second), {"GET /kilns": pages}, wanted)
