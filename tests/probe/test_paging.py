"""What is not on a list's first page may be on a later one."""

import pytest

from tests.support.depot import STYLES, Depot, assert_judged, by_offset, by_skip
from tests.support.loopback import check, guard, reply, request, status
from tests.support.wording import HUMAN, MET, UNMET

GONE = "DELETE /crates/{id} MUST return 204 and it is gone"
UNLISTED = "Given a deleted crate When GET /crates Then it is not listed"
UNSTORED = "POST /crates without `label` MUST return 422 and nothing is stored"
MAKE = request("POST /crates", json_body={"label": "${unique:a}"}, capture={"id": "$.id"})


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("words", "fault"), [(GONE, "still lists"), (UNLISTED, "still lists"), (UNSTORED, "stores refused")]
)
def test_later_pages_are_read(app, style, words, fault):
    assert_judged(app, UNMET, words, Depot(fault, style, stock=33))
    assert_judged(app, MET, words, Depot("", style, stock=33))


@pytest.mark.parametrize("stock", [14, 15, 16, 29, 30])
def test_a_list_may_end_at_the_edge_of_a_page(app, stock):
    assert_judged(app, UNMET, UNLISTED, Depot("still lists", stock=stock))
    assert_judged(app, MET, UNLISTED, Depot(stock=stock))


def test_what_is_on_a_later_page_is_listed(app):
    words = "Given a crate When GET /crates Then it is listed"
    assert_judged(app, MET, words, Depot(stock=33))
    assert_judged(app, UNMET, words, Depot("", lambda query, rows, size: by_skip(query, rows[:33], size), 33))


def unreachable(query, rows, size):
    return by_skip({}, rows, size)


def losing_one(query, rows, size):
    return reply({"items": rows[:-1][int(query.get("skip", 0)) :][:size], "total": len(rows)})


def failing_later(query, rows, size):
    return reply({}, 500) if query.get("offset") == "30" else by_offset(query, rows, size)


def limiting(query, rows, size):
    return reply({}, 429) if query else by_offset(query, rows, size)


def endless(query, rows, size):
    start = int(query.get("offset", 0))
    return reply([{"id": -number} for number in range(start, start + size)])


@pytest.mark.parametrize("style", [unreachable, losing_one, failing_later, limiting, endless])
def test_a_list_that_cannot_be_read_to_its_end_proves_no_absence(app, style):
    assert_judged(app, HUMAN, GONE, Depot("still lists", style, stock=33))
    assert len(app.received) < 60


def test_a_round_number_of_items_does_not_unsettle_a_404(app):
    assert_judged(app, MET, GONE, Depot("", lambda query, rows, size: reply(rows), stock=20))


@pytest.mark.parametrize(
    "denial",
    [
        check("body", "not_contains", "${unique:a}"),
        check("list", "equals", 0, at="$[?@.id == ${id}]", length=True),
        check("list", "absent", at="$[?@.id == ${id}]"),
        check("json", "not_equals", "${id}", at="$.items[*].id"),
    ],
)
def test_any_way_to_deny_a_thing_reads_on(app, denial):
    def state(depot):
        app.routes = {"*": depot}
        return app.run(MAKE, request("DELETE /crates/${id}"), request("GET /crates", denial)).state

    assert state(Depot("still lists", by_skip, 33)) == "failed"
    assert state(Depot("still lists", unreachable, 33)) == "undecided"
    assert state(Depot("", by_skip, 33)) == "held"


@pytest.mark.parametrize(("source", "length"), [("length:$", True), ("list:$", False)])
def test_a_list_is_held_against_its_earlier_self_as_a_whole(app, source, length):
    def state(depot):
        app.routes = {"*": depot}
        before = request("GET /crates", capture={"before": source})
        after = request("GET /crates", check("list", "equals", "${before}", length=length))
        return app.run(before, request("POST /crates", guard(status(422)), json_body={}), after).state

    assert state(Depot("stores refused", stock=33)) == "failed"
    assert state(Depot(stock=33)) == "held"


@pytest.mark.parametrize(
    "quote", ["it is on the first page", "the response has it", "it returns all of them"]
)
def test_a_later_page_does_not_answer_for_this_one(app, quote):
    app.routes = {"*": Depot("", by_skip, 33)}
    listed = check("list", "equals", "${id}", items="some", item_at="$.id", quote=quote)
    assert app.run(MAKE, request("GET /crates", listed)).state == "undecided"


def test_a_page_is_held_against_a_page(app):
    app.routes = {"*": Depot(stock=33)}
    first = request("GET /crates", check("list", "equals", "${plain}"), query={"offset": "0"})
    assert app.run(request("GET /crates", capture={"plain": "list:$"}), first).state == "held"


def test_a_next_link_keeps_the_route_and_the_filter(app):
    app.routes = {
        "/crates": lambda got: reply({"rows": [2]} if "at=" in got.path else {"rows": [1], "next": "/x?at=1"})
    }
    assert app.run(request("GET /crates", check("list", "contains", 2), query={"q": "a"})).state == "held"
    assert app.lines == ["GET /crates?q=a", "GET /crates?q=a&at=1"]


def test_an_item_that_reads_anew_each_time_is_no_new_item(app):
    def stamped(query, rows, size):
        return reply([row | {"link": len(app.received)} for row in rows])

    assert_judged(app, MET, UNLISTED, Depot("", stamped, stock=15))


def test_the_total_of_one_thing_is_no_sign_of_pages(app):
    app.routes = {"*": reply({"id": 1, "lines": [1], "total": 500})}
    assert app.run(request("GET /orders/1", check("json", "not_contains", 2, at="$.lines"))).state == "held"
