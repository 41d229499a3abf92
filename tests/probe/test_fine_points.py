"""Answers that differ from a right one, or from a wrong one, only in a fine point."""

import pytest

from tests.support.loopback import check, reply, request, status


def state_of(app, body, *checks):
    app.routes["/"] = reply(body)
    return app.run(request("GET /", *checks)).state


@pytest.mark.parametrize(
    ("values", "words", "state"),
    [
        ("low medium high", "sorted ascending", "held"),
        ("Low Low High Critical", "sorted", "held"),
        ("medium high low", "sorted ascending", "failed"),
        ("high medium low", "sorted ascending", "failed"),
        ("high medium low", "sorted", "undecided"),
        ("high low medium", "sorted ascending", "undecided"),
        ("high low medium", "sorted alphabetically", "held"),
        ("low medium high", "sorted alphabetically", "failed"),
        ("todo todo doing done", "sorted", "undecided"),
        ("todo doing todo done", "sorted", "failed"),
        ("pear apple quince", "sorted", "failed"),
    ],
)
def test_an_enum_may_have_an_order_of_its_own(app, values, words, state):
    assert state_of(app, values.split(), check("list", "ascending", quote=words)) == state


def test_names_are_sorted_as_text_whatever_they_say(app):
    plans = [{"name": name} for name in ("Bronze", "Silver", "Gold")]
    assert state_of(app, plans, check("list", "ascending", item_at="$.name")) == "failed"


def test_times_are_compared_below_a_microsecond(app):
    early, late = "2030-01-01T00:00:00.1234561Z", "2030-01-01T01:00:00.123456200+01:00"
    assert state_of(app, {"at": late}, check("json", "gt", early, at="$.at")) == "held"
    assert state_of(app, {"at": early}, check("json", "ge", late, at="$.at")) == "failed"
    assert state_of(app, [early, late], check("list", "ascending")) == "held"
    assert state_of(app, [late, early, "2031-01-01T00:00:00Z"], check("list", "ascending")) == "failed"


@pytest.mark.parametrize(
    ("words", "op", "state"),
    [
        ("returns the jar", "equals", "held"),
        ("`id` equals the one returned", "equals", "failed"),
        ("returns another jar", "not_equals", "failed"),
        ("has another `id`", "not_equals", "undecided"),
    ],
)
def test_an_ids_type_counts_only_where_the_words_compare_ids(app, words, op, state):
    app.routes = {"POST /": reply({"id": 8}), "GET /": reply({"id": "8"})}
    read = request("GET /", check("json", op, "${id}", at="$.id", quote=words))
    assert app.run(request("POST /", capture={"id": "$.id"}), read).state == state


@pytest.mark.parametrize(
    ("rest", "state"),
    [
        (b"2\r\n\r\nok", "held"),
        (b"2\r\n\r\nok\r\n", "held"),
        (b"2\r\n\r\nokHTTP/1.1 400 Bad Request\r\n\r\n", "held"),
        (b"2\r\n\r\nok, and a stack trace", "undecided"),
        (b"0\r\n\r\n", "held"),
        (b"0\r\n\r\na stack trace", "undecided"),
    ],
)
def test_bytes_past_the_declared_length_break_the_answer(app, rest, state):
    app.routes["/"] = lambda received: received.socket.sendall(b"HTTP/1.1 200 OK\r\nContent-Length: " + rest)
    assert app.run(request("GET /", status(200))).state == state


@pytest.mark.parametrize(("answer", "state"), [(200, "undecided"), (401, "held")])
def test_an_expired_cookie_is_sent_on_but_proves_no_success(app, answer, state):
    app.routes = {"/in": reply({}, headers={"Set-Cookie": "sid=1; Max-Age=1"}), "/me": reply({}, answer)}
    outcome = app.run(
        request("POST /in", capture={"cookie": "cookies"}),
        {"do": "wait", "seconds": 1.1},
        request("GET /me", status(answer), headers={"Cookie": "${cookie}"}),
    )
    assert (outcome.state, app.received[-1].headers["Cookie"]) == (state, "sid=1")
