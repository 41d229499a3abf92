"""Wording that one writer keeps through a whole spec, and the misreadings that it has led to."""

import pytest

from tests.plan.grammar.test_checks import assert_tells_right_from_wrong
from tests.support.loopback import reply
from tests.support.wording import UNMET, by_words, judge, planned

CASES = [
    ('GET /a MUST NOT return a body that contains "secret"', reply("all clear"), reply("a secret")),
    (
        "POST /a with body {} MUST return status 422 and 2 elements in `errors`",
        reply({"errors": [1, 2]}, status=422),
        reply({"errors": [1, 2], "status": 422}, status=400),
    ),
    (
        'When GET /a Then `rows` includes an entry with `id: "x"`',
        reply({"rows": [{"id": "y"}, {"id": "x"}]}),
        reply({"rows": [{"id": "y"}]}),
    ),
    (
        "When GET /a Then the body mentions `Ash pot` but not `Oak pot`",
        reply("Ash pot"),
        reply("Ash pot, Oak pot"),
    ),
    (
        "When GET /a Then HTTP 201 shall be returned, and `n` shall be 1",
        reply({"n": 1}, 201),
        reply({"n": 1}),
    ),
    (
        "When GET /a Then the first entry in data has `n` 1",
        reply({"data": [{"n": 1}]}),
        reply({"data": [{"n": 2}]}),
    ),
    ("GET /a MUST return a non-negative integer `n`", reply({"n": 0}), reply({"n": -1}), reply({"n": "0"})),
    ("When GET /a Then 200; next == null", reply({"next": None}), reply({"next": "/a?page=2"})),
    (
        'When GET /a Then every item in `rows` has "TOR" as its "origin"',
        reply({"rows": [{"origin": "TOR"}]}),
        reply({"rows": [{"origin": "TOR"}, {"origin": "ARD"}]}),
    ),
    ("GET /a MUST give three `tags`, all strings", reply({"tags": [*"abc"]}), reply({"tags": ["a", "b", 3]})),
    (
        "GET /a MUST return a non-empty `rows` array in which the `n` of each entry equals 1",
        reply({"rows": [{"n": 1}]}),
        reply({"rows": [{"n": 1}, {"n": 2}]}),
    ),
    (
        "GET /a MUST return a permanent redirect",
        reply(status=308, headers={"Location": "/b"}),
        reply(status=302, headers={"Location": "/b"}),
    ),
    (
        'POST /a with {"n": 0} MUST return 422 and an entry for `n` in `error.fields`',
        reply({"error": {"fields": {"n": "too small"}}}, status=422),
        reply({"error": {"fields": {"m": "too small"}}}, status=422),
    ),
]


@pytest.mark.parametrize("case", CASES, ids=by_words(CASES))
def test_it_tells_right_from_wrong(app, case):
    assert_tells_right_from_wrong(app, *case)


def test_a_title_is_not_read_as_a_field():
    words = '**Cached key:** After POST /a with {"n": 1}, GET /a/{id} MUST return `n` 1'
    assert planned(words).status != "planned"


def test_a_status_is_not_held_against_a_request_whose_sender_was_not_understood():
    assert not planned("GET /a MUST NOT bother without a token (401)").runs


def test_what_a_request_gets_in_the_when_is_no_outcome():
    assert not planned("When POST /a gets the text `x` as `text/csv`, Then 400").runs


def test_statuses_in_brackets_after_an_unread_denial_are_not_demanded():
    assert not planned("GET /a MUST NOT dabble in temporary redirects (302 or 307)").runs


@pytest.mark.parametrize(
    "what",
    [
        "a body that mentions kilns",
        "an `ETag` header that is stale",
        "200 containing `n`",
        "200 with an empty body",
        'an `ETag` header with "y"',
    ],
)
def test_a_denial_of_some_sort_of_thing_does_not_deny_them_all(app, what):
    app.routes = {"*": reply({"m": 1}, headers={"ETag": "x"})}
    words = f"GET /a MUST NOT return {what}"
    assert judge(words, planned(words), app.target()).verdict != UNMET
