"""What an app calls its things, and the codes that they go by where they have no id."""

import json
import re

import pytest

from holdout.plan.operation import Operation
from tests.support.loopback import reply
from tests.support.stateful import Service, json_of
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, by_words, judge, planned

DOCK = {"code": {"type": "string", "pattern": "^[A-Z][0-9]+$"}, "name": {"type": "string"}}
VISIT = {"dock_code": {"type": "string", "example": "D1"}, "boat": {"type": "string"}}


def _making(summary, takes, shows):
    return {"summary": summary, "requestBody": json_of(takes, *takes), "responses": {"201": json_of(shows)}}


class Harbour(Service):
    actors = tokens = {}  # noqa: RUF012
    openapi = {  # noqa: RUF012
        "openapi": "3.1.0",
        "paths": {
            "/docks": {"get": {}, "post": _making("Add a dock", DOCK, DOCK)},
            "/docks/{code}": {"get": {"responses": {"200": json_of(DOCK)}}, "delete": {}},
            "/docks/{code}/notes": {
                "get": {},
                "post": _making("Add a note", {"text": {"type": "string"}}, {}),
            },
            "/visits": {"post": _making("Book a visit slot (one boat)", VISIT, VISIT | {"id": {}})},
        },
    }

    def __init__(self, *defects):
        super().__init__(*defects)
        self.docks, self.visited = {}, set()

    def route(self, received):
        if received.path == "/visits":
            self.refuse(received.json["dock_code"] not in self.docks, 422, "any dock")
            self.visited.add(received.json["dock_code"])
            return reply(received.json | ({} if "shows no id" in self.defects else {"id": 1}), 201)
        if received.method == "POST":
            self.refuse(not re.match(DOCK["code"]["pattern"], received.json["code"]), 422, "any code")
            self.docks[received.json["code"]] = received.json
            return reply(received.json, 201)
        if received.path == "/docks":
            docks = [*self.docks.values()][:: 1 if "lists backwards" in self.defects else -1]
            return reply([{"code": "Z0"}] if "lists another" in self.defects else docks)
        code = received.path.rpartition("/")[2]
        self.refuse(code not in self.docks, 404, "an unknown dock")
        if received.method == "GET":
            return reply(self.docks[code])
        self.refuse(code in self.visited, 409, "deleting a used one")
        self.docks.pop(None if "keeps it" in self.defects else code, None)
        return reply(status=204)


CASES = [
    ("Given a dock When it is deleted Then it returns 204 and it is gone", "keeps it"),
    ("Given a dock When GET /docks Then the list includes it", "lists another"),
    ("Given two docks When GET /docks Then the newest comes first", "lists backwards"),
    ("Given a dock with a visit When the dock is deleted Then it returns 409", "allows deleting a used one"),
    ("Given a dock When a slot is booked for it Then the status is 201 and it has an `id`", "shows no id"),
]


@pytest.mark.parametrize(("words", "defect"), CASES, ids=by_words(CASES))
def test_a_code_stands_for_an_id(app, words, defect):
    Harbour.assert_tells_apart(app, words, defect)


@pytest.mark.parametrize(
    "words",
    [
        "GET /docks/D1/notes MUST return 200 and every item has a `text`",
        "GET /docks?limit=2 MUST return 2 items in `items` and `total` 3",
        'GET /docks?name=b MUST return 3 items in `items`, each with `text` "a"',
        "GET /docks MUST return a `total` of at least 3",
    ],
)
def test_nothing_is_added_to_data_that_the_app_ships(app, words):
    sent, notes = [], [{"text": "a"}] * 3

    def answer(received):
        sent.append(received.method)
        return reply({"items": notes[: 2 if "limit" in received.path else 3], "total": 3})

    app.routes = {"*": answer}
    assert_verdict(judge(words, Harbour.plan_for(words), app.target()), MET)
    assert set(sent) == {"GET"}


def test_a_parameter_that_is_named_after_the_thing_takes_its_code(app):
    class ByNoun(Harbour):
        openapi = json.loads(json.dumps(Harbour.openapi).replace("{code}", "{dock}"))

    ByNoun.assert_tells_apart(app, *CASES[0])


def test_a_list_of_ids_is_given_one_of_a_real_thing(app):
    convoy = {"visit_ids": {"type": "array", "items": {"type": "integer"}}}

    class Convoys(Harbour):
        paths = Harbour.openapi["paths"] | {"/convoys": {"post": _making("Form one", convoy, {})}}
        openapi = Harbour.openapi | {"paths": paths}

        def route(self, received):
            if received.path != "/convoys":
                return super().route(received)
            self.refuse(not self.visited or received.json != {"visit_ids": [1]}, 422, "any visit")
            return reply({}, 200 if "answers 200" in self.defects else 201)

    Convoys.assert_tells_apart(app, "POST /convoys with a valid body MUST return 201", "answers 200")


def test_a_route_that_the_judge_guessed_does_not_fail_the_app(app):
    words = 'Given a dock When its `name` is changed to "B" Then it returns 200'
    planning = Harbour.plan_for(words)
    app.routes = {"*": lambda got: reply(got.json, 201) if got.method == "POST" else reply({}, 405)}
    assert_verdict(judge(words, planning, app.target()), HUMAN)


def test_a_role_that_a_summary_turns_away_does_not_send():
    route = Operation("POST", "/permits/1/revoke", summary="Revoke a permit. Another driver's is a 404")
    planning = planned(
        "POST /permits/1/revoke MUST return 200", operations=[route], actors=["admin", "driver"]
    )
    assert planning.plan.steps[0].actor != "driver"


@pytest.mark.parametrize(
    ("words", "beside"),
    [
        ("GET /lots MUST include the lot `lot_a`", "GET /lots/1 MUST return an `id` that starts with `lot_`"),
        (
            'POST /lists with {"n": 1} sent twice MUST succeed, the second list getting `n` 1',
            "GET /lists MUST work",
        ),
    ],
)
def test_the_name_of_a_thing_is_no_field_and_no_array(app, words, beside):
    app.routes = {"*": lambda got: reply(got.json if got.method == "POST" else [{"id": "lot_a"}])}
    assert judge(words, planned(words, beside=[beside]), app.target()).verdict != UNMET


def test_where_the_app_keeps_polls_a_poll_is_no_wait():
    words = "Given a poll When GET /polls/{id} Then it returns 200 within 2 seconds"
    planning = planned(words, beside=['POST /polls with {"question": "A"} MUST return 201'])
    read = planning.plan.steps[-1]
    assert (planning.status, read.poll_seconds) == ("planned", None)
    assert "latency_ms" in [check.of for check in read.checks]


def test_a_thing_made_under_a_named_parent_is_the_one_that_is_meant():
    words = (
        'Given POST /lists/weekly/readers with {"name": "Kit"} When DELETE /readers/{id} Then it returns 204'
    )
    planning = planned(words, beside=['POST /readers with {"name": "Sam"} MUST return 201'])
    assert [step.path for step in planning.plan.steps if step.method == "POST"] == ["/lists/weekly/readers"]


def test_children_that_come_with_a_thing_upset_their_count():
    beside = [
        'POST /polls with {"options": ["A", "B"]} MUST return 201',
        'POST /polls/{id}/options with {"label": "C"} MUST return 201',
    ]
    words = (
        "Given a poll with three options When POST /polls/{id}/options with a valid body Then it returns 409"
    )
    assert "count too" in planned(words, beside=beside).reason
