"""Apps differ in their habits: envelopes, trailing slashes, roles and accounts."""

import json

import pytest

from holdout.actors import Actor
from holdout.limits import Limits
from holdout.plan.context import read_context
from holdout.plan.types import Plan, Planned
from holdout.probe.schedule import exercise
from tests.plan.grammar.test_checks import raw, verdict_on
from tests.support.loopback import reply
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, by_words, judge, planned

MAKE = 'POST /kilns with {"label": "A"} MUST return 201'
WORDINGS = [
    ('GET /a MUST return 200 and the list contains "g"', raw('["g", "kg"]'), raw('["kg"]')),
    ("GET /a MUST return 200 and a body of `ok`", raw("ok", "text/plain"), raw('{"ok": true}')),
    ("GET /a MUST return a `Content-Type` of `text/csv`", raw("a", "text/csv"), raw("a", "text/plain")),
    (
        "GET /a MUST return 200 and every `v[].n` is over 0",
        raw('{"v": [{"n": 1}]}'),
        raw('{"v": [{"n": 0}]}'),
    ),
    ("GET /a MUST return 200 and `v` is an integer greater than 0", raw('{"v": 1}'), raw('{"v": 0}')),
    ("GET /a MUST return 200 and `v` is a list of strings", raw('{"v": ["a"]}'), raw('{"v": ["a", 1]}')),
    ("GET /a MUST return a status in the 2xx range", reply(status=202), reply(status=500)),
    ('When GET /a Then the JSON should be equal to:\n```\n{"v": 1}\n```', raw('{"v": 1}'), raw('{"v": 2}')),
]


@pytest.mark.parametrize(("words", "good", "bad"), WORDINGS, ids=by_words(WORDINGS))
def test_a_wording_tells_right_from_wrong(app, words, good, bad):
    assert_verdict(verdict_on(app, words, good), MET)
    assert_verdict(verdict_on(app, words, bad), UNMET)


def test_a_short_word_inside_a_longer_one_proves_nothing(app):
    assert_verdict(verdict_on(app, 'GET /a MUST include "g"', raw('["kg"]')), HUMAN)


def test_an_error_that_is_keyed_by_field_is_not_called_missing(app):
    words = "GET /a MUST return 400 with an error message"
    assert_verdict(verdict_on(app, words, raw('{"label": ["Required."]}', code=400)), HUMAN)
    assert_verdict(verdict_on(app, words, raw("{}", code=400)), UNMET)


@pytest.mark.parametrize(("label", "verdict"), [("A", MET), ("B", UNMET)])
def test_a_thing_is_found_inside_its_envelope(app, label, verdict):
    words = 'POST /kilns with {"label": "A"} MUST return 201 with the created kiln'
    assert_verdict(verdict_on(app, words, reply({"data": {"label": label}}, 201)), verdict)


@pytest.mark.parametrize(("location", "verdict"), [("/kilns/7", MET), ("/kilns/8", UNMET)])
def test_a_location_is_held_against_the_id_in_the_same_response(app, location, verdict):
    words = 'When POST /kilns with {"label": "A"} Then the `Location` header is /kilns/{id}'
    assert_verdict(verdict_on(app, words, reply({"id": 7}, 201, {"Location": location})), verdict)


def test_set_up_keeps_the_trailing_slash_of_the_apps_routes(app):
    app.routes = {"POST /kilns/": reply({"id": 7}, 201), "GET /kilns/7/": reply({"id": 7})}
    words = "Given a kiln exists When GET /kilns/{id}/ Then it returns 200"
    assert_verdict(
        judge(words, planned(words, beside=[MAKE.replace("/kilns", "/kilns/")]), app.target()), MET
    )


@pytest.mark.parametrize(("status", "verdict"), [(200, MET), (500, UNMET)])
def test_set_up_falls_back_on_an_actor_who_is_allowed(app, status, verdict):
    def only_the_admin(received):
        return reply({"id": 7}, 201 if "admin" in str(received.headers) else 403)

    app.routes = {"POST /kilns": only_the_admin, "GET /kilns/7": reply(status=status)}
    words, names = "Given a kiln exists When bob sends GET /kilns/{id} Then it returns 200", ["bob", "admin"]
    actors = {name: Actor(bearer_env=name) for name in names}
    target = app.target(actors=actors, secrets={name: f"token-of-{name}" for name in names})
    assert_verdict(judge(words, planned(words, beside=[MAKE], actors=names), target), verdict)


@pytest.mark.parametrize(("checks_passwords", "verdict"), [(True, MET), (False, UNMET)])
def test_whoever_signs_in_is_whoever_signed_up(app, checks_passwords, verdict):
    accounts = []

    def register(received):
        accounts.append(json.loads(received.body))
        return reply(status=201)

    def log_in(received):
        return reply(status=200 if json.loads(received.body) in accounts or not checks_passwords else 401)

    app.routes = {"POST /register": register, "POST /login": log_in}
    body = '{"email": "a@example.test", "password": "long-enough"}'
    beside = [f"POST /register with {body} MUST return 201", f"POST /login with {body} MUST return 200"]
    words = "Given a registered user When they log in with the wrong password Then it returns 401"
    assert_verdict(judge(words, planned(words, beside=beside), app.target()), verdict)


@pytest.mark.parametrize(("kilns", "state"), [("AB", "held"), ("AA", "failed"), ("B", "failed")])
def test_the_length_of_a_filter_is_how_many_match(app, kilns, state):
    app.routes = {"GET /kilns": reply([{"label": label} for label in kilns])}
    check = {
        "quote": "once",
        "of": "list",
        "at": '$[?@.label == "A"]',
        "length": True,
        "op": "equals",
        "value": 1,
    }
    plan = Plan.model_validate(
        {"steps": [{"do": "request", "method": "GET", "path": "/kilns", "checks": [check]}]}
    )
    assert exercise({"c": plan}, app.target())["c"].state == state


def a_store(app, listing):
    """A collection that another criterion has already put a kiln in."""
    kilns = [{"id": 1}]

    def create(received):
        kilns.append({"id": len(kilns) + 1})
        return reply(kilns[-1], 201)

    app.routes = {"POST /kilns": create, "*": lambda received: reply(listing(kilns))}


@pytest.mark.parametrize(("miscount", "verdict"), [(lambda count: count, MET), (lambda count: 2, UNMET)])
def test_a_total_is_counted_from_what_was_there_before(app, miscount, verdict):
    a_store(app, lambda kilns: {"total": miscount(len(kilns))})
    words = "Given 3 kilns exist When GET /kilns Then `total` is 3"
    assert_verdict(judge(words, planned(words, beside=[MAKE]), app.target()), verdict)


def test_a_search_that_finds_nothing_proves_nothing_where_nothing_is_ever_listed(app):
    a_store(app, lambda kilns: [])
    words = "GET /kilns?q=zzz MUST return an empty list"
    assert_verdict(judge(words, planned(words, beside=[MAKE]), app.target()), HUMAN)


@pytest.mark.parametrize(("label", "verdict"), [("A", MET), ("B", UNMET)])
def test_an_envelope_may_be_documented_by_reference(app, label, verdict):
    wrapped = {"type": "object", "properties": {"data": {"$ref": "#/components/schemas/Kiln"}}}
    document = {
        "openapi": "3.1.0",
        "paths": {
            "/a": {"get": {"responses": {"200": {"content": {"application/json": {"schema": wrapped}}}}}}
        },
        "components": {"schemas": {"Kiln": {"type": "object", "properties": {"label": {"type": "string"}}}}},
    }
    words, app.routes = 'GET /a MUST show `label` "A"', {"*": reply({"data": {"label": label}})}
    planning = planned(words, operations=read_context([], [document], Limits()).operations)
    assert_verdict(judge(words, planning, app.target()), verdict)


@pytest.mark.parametrize(
    ("op", "value", "verdict"),
    [("equals", [2, 1], "met"), ("equals", [1, 2], "unmet"), ("contains", 2, "needs-human")],
)
def test_values_that_a_wildcard_gathers_compare_as_a_list(app, op, value, verdict):
    app.routes = {"*": reply([{"id": 2}, {"id": 1}])}
    check = {"quote": "q", "of": "json", "at": "$[*].id", "op": op, "value": value}
    plan = Plan.model_validate(
        {"steps": [{"do": "request", "method": "GET", "path": "/a", "checks": [check]}]}
    )
    assert_verdict(judge("q", Planned("planned", plan, runs=True), app.target()), verdict)
