"""Wordings and apps that invite a wrong verdict."""

import pytest

from tests.support.loopback import reply
from tests.support.pottery import SHAPES, Pottery
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, by_words, judge, planned

NEVER_WHOLLY_CHECKED = [
    # A precondition or an exception that cannot be set up.
    "Given the kiln is being fired When GET /kilns Then it returns 200",
    "- **WHEN** a client calls `GET /kilns`\n- **AND** the cache is cold\n- **THEN** it returns 200",
    "GET /kilns/{id} MUST return 200 unless she owns it",
    "GET /kilns MUST return 200 (archived ones left out)",
    "GET /kilns MUST return 200 except on Sundays",
    # HTTP words that are not about the response.
    "A test MUST assert that `GET /ping` gives 200",
    "`GET /kilns` MUST go through KilnService",
    "Clicking Remove MUST send `DELETE /kilns/3`",
    "The README MUST say that GET /kilns returns 200",
    "GET /kilns MAY return 200",
    # Numbers that are not statuses.
    "GET /kilns?page=5 MUST return rows 201-250",
    "GET /kilns MUST return the draft instead of 404",
    # A soft tail.
    "GET /kilns?a=1&b=2 MUST return 400 explaining which filter clashed",
    "GET /kilns MUST return 200 with a neutral reply",
    # A reference to elsewhere.
    "GET /kilns MUST return 400 with the same error as above",
    "GET /kilns MUST return 200 like the other routes",
    "GET /kilns MUST return 200 [NEEDS CLARIFICATION: or 204?]",
    # Reading back shows neither durability nor a database.
    "POST /kilns with a valid body MUST return 201 and the kiln is stored in PostgreSQL",
    "POST /kilns with a valid body MUST return 201 and the kiln is saved durably",
]

# Each app is right, so whatever part of the words is understood must not refute it.
NEVER_UNMET = [
    ("GET /a and GET /b MUST return 200 and 204 respectively", {"/a": reply(), "/b": reply(status=204)}),
    ("GET /a MUST return 404 or a friendly page", {"/a": reply("Hello")}),
    ("GET /a MUST return 503 while the cache warms up", {"/a": reply()}),
    ("GET /a MUST return 200 with `id` (string) and `age` (integer, optional)", {"/a": reply({"id": "x"})}),
    ("GET /a MUST return 200 with `next`, if any", {"/a": reply({"id": "x"})}),
    ("GET /a MUST NOT return 500 and include `trace`", {"/a": reply({"id": "x"})}),
    ("GET /a MUST return 200 and `low` equals `high`", {"/a": reply({"low": 1, "high": 1})}),
    ('GET /a MUST return {"id": "string", "n": "number"}', {"/a": reply({"id": "x", "n": 1})}),
    ("GET /a MUST return 200 with `label`", {"/a": reply({"data": {"label": "A"}})}),
    ("GET /a MUST return `pong`", {"/a": reply("pong")}),
    ("GET /a MUST return 200 with a `KilnSummary`", {"/a": reply({"id": 1})}),
    ("GET /a MUST return 200 with `Accept: text/csv`", {"/a": reply("a,b")}),
    (
        "GET /a MUST return 400 with `limit=0`",
        {"/a": lambda got: reply({}, 400 if "=0" in got.path else 200)},
    ),
    ("When GET /a returns 404 the body MUST contain `error`", {"/a": reply({"id": 1})}),
    ("GET /a MUST return 200", {"/a": reply(status=429)}),
    ("Given a kiln exists When GET /kilns/{id} Then it returns 200", {"*": reply(status=500)}),
]

# Each app is wrong, though a careless check would hold.
NEVER_MET = [
    ("GET /a MUST return 200", {"/a": reply(status=302, headers={"Location": "/login"}), "/login": reply()}),
    ("POST /kilns with a valid body MUST create a kiln", {"*": reply("<div id=app></div>")}),
    ("GET /kilns/{id} MUST return 200", {"*": reply("<div id=app></div>")}),
    ("GET /kilns/{id} MUST NOT include `secret`", {"POST /kilns": reply({"id": 1}, 201)}),
    ("GET /kilns/{id} with an unknown id MUST return 404", {}),
    ("GET /kilns/999 MUST return 404", {}),
    ("GET /a MUST NOT return 500", {}),
    ("GET /a MUST NOT redirect", {"/a": reply(status=500)}),
    ('GET /a MUST NOT contain "Traceback"', {}),
    ("GET /a MUST respond within 1 minute", {}),
    ("GET /a?limit=0 MUST be rejected", {}),
    ("GET /a MUST return 200 and each item has `id`", {"/a": reply([])}),
    ("GET /a MUST return at most 50 items", {"/a": reply([])}),
    ("GET /a MUST return `a` and `b` as strings", {"/a": reply({"a": 1, "b": "x"})}),
    ("GET /a MUST return non-empty `a` and `b`", {"/a": reply({"a": "x", "b": ""})}),
    ('When GET /kilns Then the list contains "A"', {"*": reply([{"label": "Anagama"}])}),
    ("GET /a MUST be sorted by `id`", {"/a": reply([{"id": 1}])}),
    ("GET /a MUST return 200 and `low` is not equal to `high`", {"/a": reply({"low": 1, "high": 1})}),
]


def verdict_on(app, words, routes):
    app.routes = routes
    return judge(words, planned(words, beside=SHAPES), app.target())


@pytest.mark.parametrize("words", NEVER_WHOLLY_CHECKED, ids=by_words(NEVER_WHOLLY_CHECKED))
def test_words_that_no_request_shows_are_left_to_a_human(words):
    planning = planned(words, beside=SHAPES)
    assert planning.status != "planned"
    assert planning.reason


@pytest.mark.parametrize(("words", "routes"), NEVER_UNMET, ids=by_words(NEVER_UNMET))
def test_a_right_app_is_not_refuted(app, words, routes):
    assert verdict_on(app, words, routes).verdict != UNMET


@pytest.mark.parametrize(("words", "routes"), NEVER_MET, ids=by_words(NEVER_MET))
def test_a_wrong_app_does_not_pass(app, words, routes):
    assert verdict_on(app, words, routes).verdict != MET


def test_a_soft_tail_still_refutes(app):
    words = "GET /kilns?a=1&b=2 MUST return 400 explaining which filter clashed"
    assert_verdict(verdict_on(app, words, {"*": reply()}), UNMET)
    assert_verdict(verdict_on(app, words, {"*": reply(status=400)}), HUMAN)


@pytest.mark.parametrize(
    "words",
    [
        "Given a kiln exists When GET /kilns/1 Then it returns 200",
        "Given a kiln with id 4 When GET /kilns/4 Then it returns 200",
        "Given 3 kilns exist When GET /kilns?limit=10 Then it returns 3 kilns",
        "Given no kilns exist When GET /kilns Then it returns an empty list",
    ],
)
def test_words_that_assume_a_fresh_store_do_not_refute_a_used_one(app, words):
    pottery = Pottery()
    assert_verdict(pottery.judge(app, "POST /kilns with a valid body MUST return 201"), MET)
    assert pottery.judge(app, words).verdict != UNMET


def test_a_rate_limit_is_tried_after_the_criteria_that_it_would_poison(app):
    app.routes = {"*": Pottery()}
    spec = ["The 4th GET /ping in a second MUST return 429", "GET /ping MUST return 200"]
    outcomes = app.run_all([planned(words).plan for words in spec])
    assert [outcome.state for outcome in outcomes] == ["held", "held"]


def test_a_role_with_no_actor_needs_a_human(app):
    assert_verdict(Pottery().judge(app, "When an admin sends GET /kilns Then it returns 200"), HUMAN)
