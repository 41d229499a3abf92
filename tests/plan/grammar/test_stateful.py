"""Criteria that need set-up or a request's shape. Each is met on the pottery, and never on a defect."""

import json

import pytest

from holdout.limits import Limits
from holdout.plan.context import read_context
from tests.support.pottery import Pottery
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, by_words, planned


def unmet(*defects):
    return dict.fromkeys(defects, UNMET)


def human(*defects):
    """Defects that make the checks hold, or fail, for the wrong reason."""
    return dict.fromkeys(defects, HUMAN)


def refused(flaw, *defects, status=422):
    return f"POST /kilns {flaw} MUST return {status}", unmet(*defects)


SHAPES = [
    ("POST /kilns with a valid body MUST return 201", unmet("no POST list") | human("wants a colour")),
    ("POST /kilns without `label` MUST return 422", unmet("allows no label") | human("wants a colour")),
    refused("with a blank label", "allows a blank label", "crashes on bad input"),
    refused("with a label over 80 characters", "one too long"),
    ("POST /kilns with a label of 80 characters MUST return 201", unmet("one too short")),
    refused("with a capacity below zero", "allows a negative capacity"),
    refused("with a capacity over 100", "allows a huge capacity"),
    refused("with a non-integer capacity", "allows a wrong type"),
    refused("with a duplicate label", "allows duplicates", status=409),
    refused("with a body over 8 KiB", "allows a large body", status=413),
    refused("with a body that is not valid JSON", "allows bad JSON", status=400),
    refused("without `label` or `capacity`", "allows no label", "allows no capacity"),
    refused("with a blank or missing label", "allows no label", "allows a blank label"),
    refused("with a capacity over 100 or below 0", "allows a huge capacity", "allows a negative capacity"),
    refused("with a valid label but a negative capacity", "allows a negative capacity"),
    (
        "POST /kilns with a label over 500 characters MUST be rejected",
        unmet("allows a long label", "crashes on bad input") | human("no POST list", "locks everyone out"),
    ),
    (
        "POST /kilns with a blank label MUST NOT return 201",
        unmet("allows a blank label") | human("no POST list"),
    ),
    ("POST /kilns MUST return 422 with a blank label", unmet("allows a blank label")),
    ("POST /kilns MUST return 422 when `label` is missing", unmet("allows no label")),
    ('POST /kilns without `state` MUST return 201 with `state` "cold"', unmet("starts hot")),
    (
        "WHEN a potter creates a kiln with a blank label, THE Kiln_Service SHALL return 422",
        unmet("allows a blank label"),
    ),
]
SET_UP = [
    (
        "Given an existing kiln When GET /kilns/{id} Then it returns 200",
        unmet("no GET item") | human("no POST list", "wants a colour"),
    ),
    (
        "GET /kilns/{id} with an unknown id MUST return 404",
        unmet("allows an unknown id") | human("no GET item"),
    ),
    (
        "When a DELETE is sent with an unknown kiln id Then it returns 404",
        unmet("allows an unknown id") | human("no DELETE item"),
    ),
    (
        "PATCH or DELETE /kilns/{id} with an unknown id MUST return 404",
        unmet("allows an unknown id") | human("no PATCH item", "no DELETE item"),
    ),
    (
        "GET /kilns/7f1f3c0e-8a52-4b6d-9c1e-2d3f4a5b6c7d MUST return 404",
        unmet("allows an unknown id") | human("no GET item"),
    ),
    ("POST /kilns/{id}/firings for an unknown kiln MUST return 404", unmet("allows an unknown id")),
    (
        "Given a kiln with two firings When GET /kilns/{id}/firings Then it returns 2 firings",
        unmet("drops one"),
    ),
    (
        'Given a kiln with state "hot" When DELETE /kilns/{id} Then it returns 409 and the kiln still exists',
        unmet("allows deleting a hot kiln"),
    ),
    (
        '- **WHEN** a client sends `DELETE /kilns/{id}`\n- **AND** the kiln has state "hot"\n'
        "- **THEN** it returns 409",
        unmet("allows deleting a hot kiln"),
    ),
]
READ_BACKS = [
    (
        "DELETE /kilns/{id} MUST return 204 and it is gone",
        unmet("deletes nothing") | human("no GET item"),
    ),
    ("DELETE /kilns/{id} MUST return 204 and a second DELETE returns 404", unmet("deletes nothing")),
    ("GET /kilns/{id} MUST return 404 after DELETE /kilns/{id}", unmet("deletes nothing")),
    (
        "Given a deleted kiln When GET /kilns Then it is not listed",
        unmet("deletes nothing") | human("lists nothing"),
    ),
    (
        'PATCH /kilns/{id} with {"label": "Z"} MUST return 200 and the change is saved',
        unmet("saves no change"),
    ),
    (
        'PATCH /kilns/{id} with {"capacity": 3} MUST return 200 and the change is saved',
        unmet("saves no change"),
    ),
    ("POST /kilns with a valid body MUST return 201 with the created kiln", unmet("garbles")),
    ("POST /kilns with a valid body MUST create a kiln", unmet("stores nothing")),
    ("POST /kilns without `label` MUST return 422 and nothing is stored", unmet("stores before checking")),
    (
        "PATCH /kilns/{id} with a blank label MUST return 422 and the kiln is unchanged",
        unmet("stores before checking"),
    ),
    ("GET /kilns/{id} MUST NOT include `secret`", unmet("leaks") | human("no GET item")),
]
LISTS = [
    ("Given three kilns exist When GET /kilns Then it returns 3 kilns", unmet("drops one", "lists nothing")),
    ("Given three kilns exist When GET /kilns Then it returns all of them", unmet("drops one")),
    ("Given three kilns exist When GET /kilns?limit=2 Then it returns 2 kilns", unmet("ignores limit")),
    ("GET /kilns?limit=12 MUST return at most 12 items", unmet("ignores limit") | human("lists nothing")),
    ("GET /kilns?sort=label MUST be sorted by `label`", unmet("ignores sort") | human("lists nothing")),
    ("GET /kilns?sort=-capacity MUST be sorted by `capacity` descending", unmet("ignores sort")),
    ("GET /kilns?sort=newest MUST return the kilns newest first", unmet("ignores sort")),
    ("GET /kilns?state=hot MUST return only hot kilns", unmet("ignores state") | human("lists nothing")),
    ("GET /kilns MUST return 200 and no item has `secret`", unmet("leaks") | human("lists nothing")),
    ("GET /kilns MUST return 200 and each item has `label`", human("lists nothing")),
    ("GET /kilns MUST return a list of kilns with `id` and `label`", human("no GET list")),
]
REPEATS = [
    ("The 4th GET /ping in a second MUST return 429", unmet("allows floods") | human("limits early")),
    ("GET /ping 3 times MUST return 200 and the 4th MUST return 429", unmet("allows floods")),
    (
        'When 5 POST /kilns with {"label": "A", "capacity": 1} are sent at the same time '
        "Then exactly one returns 201 and the rest return 409",
        unmet("allows duplicates"),
    ),
    ("GET /ping sent 3 times MUST return 200 each time", human("limits early")),
]
CONTROLS = [
    ("Given a kiln exists When the app restarts Then the kiln is still there", unmet("forgets on restart")),
    (
        "POST /kilns with a valid body MUST return 201 and it is still there after a restart",
        unmet("forgets on restart"),
    ),
    ('When the "db" service is stopped Then GET /health MUST return 503', unmet("ignores the database")),
    (
        'When the "db" service is stopped and then started again Then GET /health MUST return 200',
        unmet("never reconnects"),
    ),
    (
        'When POST /kilns is sent with {"label": "hush", "capacity": 1} Then the logs do not contain "hush"',
        unmet("logs bodies"),
    ),
    (
        'When POST /kilns is sent with a valid body Then the logs contain "kiln created"',
        unmet("logs nothing"),
    ),
]
OPEN = [*SHAPES, *SET_UP, *READ_BACKS, *LISTS, *REPEATS, *CONTROLS]

ALICES = "Given alice has a kiln When bob sends"
SECURED = [
    ("GET /kilns without a token MUST return 401", unmet("allows no token") | human("locks everyone out")),
    ("GET /kilns MUST return 401 without a token", unmet("allows no token")),
    ("GET /kilns with an invalid token MUST return 401", unmet("allows a bad token")),
    (
        "GET /kilns with a missing or invalid token MUST return 401",
        unmet("allows no token", "allows a bad token"),
    ),
    ("GET /kilns MUST require authentication", unmet("allows no token") | human("locks everyone out")),
    ("GET /kilns MUST return 200 with a valid token and 401 without a token", unmet("allows no token")),
    ("When a signed-in user sends GET /kilns Then it returns 200", unmet("no GET list")),
    ("When another user sends GET /kilns/{id} Then it returns 403", unmet("allows strangers")),
    (
        "Given a kiln owned by another user When I GET /kilns/{id} Then it returns 403",
        unmet("allows strangers"),
    ),
    (
        f"{ALICES} DELETE /kilns/{{id}} Then it returns 403 and the kiln still exists",
        unmet("allows strangers"),
    ),
    (f"{ALICES} GET /kilns Then the kiln is not listed", unmet("allows strangers") | human("lists nothing")),
    (
        f"{ALICES} GET /kilns Then it returns an empty list",
        unmet("allows strangers") | human("lists nothing"),
    ),
    (
        "Given alice has a kiln When admin sends DELETE /kilns/{id} Then it returns 204",
        unmet("no DELETE item"),
    ),
]
CASES = [*((*case, False) for case in OPEN), *((*case, True) for case in SECURED)]


@pytest.mark.parametrize(("words", "verdicts", "secured"), CASES, ids=by_words(CASES))
def test_it_is_met_on_the_right_app_alone(app, words, verdicts, secured):
    assert_verdict(Pottery(secured=secured).judge(app, words), MET)
    for defect, verdict in verdicts.items():
        assert_verdict(Pottery(defect, secured=secured).judge(app, words), verdict, on=defect)


@pytest.mark.parametrize("words", [words for words, _ in (*SHAPES[:3], *READ_BACKS[:2], *LISTS[:2])])
def test_what_earlier_criteria_stored_changes_nothing(app, words):
    pottery = Pottery()
    assert [pottery.judge(app, words).verdict for _ in range(2)] == [MET, MET]


KILN = {
    "type": "object",
    "required": ["label", "capacity"],
    "properties": {
        "label": {"type": "string", "maxLength": 80},
        "capacity": {"type": "integer", "minimum": 1},
    },
}
CREATE = {"requestBody": {"content": {"application/json": {"schema": KILN}}}, "responses": {"201": {}}}
CONTEXTS = {
    **{
        f"openapi-{version}.json": json.dumps({"openapi": version, "paths": {"/kilns": {"post": CREATE}}})
        for version in ("3.0.3", "3.1.0")
    },
    "api.md": '## POST /kilns\n\nRequest:\n\n```json\n{"label": "A", "capacity": 3}\n```\n',
}


@pytest.mark.parametrize("name", CONTEXTS)
def test_a_shape_comes_from_the_context(app, tmp_path, name):
    words = "POST /kilns without `label` MUST return 422"
    assert planned(words).status != "planned"
    (tmp_path / name).write_text(CONTEXTS[name])
    planning = planned(words, operations=read_context([tmp_path / name], [], Limits()).operations)
    assert_verdict(Pottery().judge(app, words, planning), MET)
    assert_verdict(Pottery("allows no label").judge(app, words, planning), UNMET)
