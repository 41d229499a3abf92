"""Words that were once hung on the wrong thing. On an app that does as they say, none may fail."""

from dataclasses import replace

import pytest

from holdout.plan.grammar import plan_criterion
from tests.support.loopback import reply
from tests.support.studio import plan_for
from tests.support.wording import MET, UNMET, by_words, criterion, judge, planned, world_of

BLANK = 'POST /kilns with {"label": "", "capacity": -1}'
ERROR = reply({"errors": [{"field": "label", "message": '"label" must not be empty'}]}, 422)
KILNS = reply([{"label": "A", "fuel": "gas", "capacity": 4}, {"label": "B", "fuel": "wood", "capacity": 9}])
HOLD = [
    (f"{BLANK} MUST return 422, code `bad`, field `label`", reply({"code": "bad", "field": "label"}, 422)),
    ("GET /kilns/7 MUST return 404 for `alice`", reply({"error": "not found"}, 404)),
    ("GET /kilns/7 MUST return 200 with no `tags`", reply({"id": 7, "tags": []})),
    ("GET /kilns/7 MUST have no `owner`", reply({"id": 7, "owner": None})),
    (f"{BLANK} MUST return 422 (capacity must be positive)", ERROR),
    (f"{BLANK} MUST return 422 (label is empty)", ERROR),
    (f"{BLANK} MUST return 422 (field: label)", ERROR),
    (f"{BLANK} MUST return 422 naming the offending field", ERROR),
    (f'When {BLANK} Then the status is 422 and there is no error for "fuel"', ERROR),
    (f'When {BLANK} Then the status is 422 and the error says "label" must not be empty', ERROR),
    (f"{BLANK} MUST return 415 without a Content-Type header", reply({}, 415)),
    ('When GET /kilns Then the list contains "A" with capacity 4', KILNS),
    ('When GET /kilns Then the list contains "A" and its capacity is 4', KILNS),
    ('GET /kilns MUST include an item with fuel "gas" whose capacity is 4', KILNS),
    ('When GET /kilns Then every item with fuel "gas" has capacity 4', KILNS),
    ('When GET /kilns Then the list contains items with label "A" and label "B"', KILNS),
    (
        'When GET /a Then the page contains `name="email"` and `type="text"`',
        reply('<a name="email" type="text">'),
    ),
    ("GET /a MUST return text that includes `pear,42` and does not include `apple`", reply("pear,42")),
    (
        "When GET /a Then `passes` has 1 entry and every `cents` is an integer",
        reply({"passes": [{"cents": 1}]}),
    ),
    ("When GET /kilns twice Then both responses have the same status and body", KILNS),
]
KILN = '{"label": "A", "capacity": 4}'
NEVER_TRIED = [
    f"Given POST /kilns with {KILN} When GET /kilns with the `id` I got Then it returns 200",
    "GET /kilns/7 MUST return 200, and `from` and `to` each have `lat`",
    "Given a retired kiln When POST /kilns/42/retire Then it returns 409",
    "Given another user's kiln When I send GET /kilns/42 Then it returns 404",
    f"Given a label that is already taken When POST /kilns with {KILN} Then it returns 409",
    'When POST /a is sent by alice with {"n": 4} and by bob with {"n": 5} Then GET /a has `n` 4.5',
    f"When alice sends POST /kilns with {KILN} for bob Then it returns 201",
    "Given alice wants to browse without logging in When she sends GET /kilns?limit=1 Then it returns 200",
    f"Given the admin wants a fifth kiln When she sends POST /kilns with {KILN} Then it returns 201",
    'Negative capacities MUST be rejected: POST /kilns with {"capacity": -1} returns 422',
]


@pytest.mark.parametrize(("words", "answer"), HOLD, ids=by_words(HOLD))
def test_an_app_that_does_as_the_words_say_does_not_fail(app, words, answer):
    app.routes = {"*": answer}
    assert judge(words, planned(words), app.target()).verdict != UNMET


@pytest.mark.parametrize("words", NEVER_TRIED, ids=by_words(NEVER_TRIED))
def test_a_plan_that_would_not_try_the_words_is_not_whole(words):
    assert plan_for(words).status != "planned"


def test_another_of_a_role_is_not_the_one_who_was_named():
    words = (
        'Given teo has sent POST /a with {"n": 1} When another singer sends GET /a/{id} Then it returns 200'
    )
    world = replace(world_of(words, actors=["singer", "other_singer"]), usernames={"other_singer": "teo"})
    planning = plan_criterion(criterion(words), world)
    assert [step.actor for step in planning.plan.steps] == ["other_singer", "singer"]


def test_a_directive_that_is_denied_does_not_pass_among_others(app):
    words = "GET /a MUST NOT return `Cache-Control: public`"
    app.routes = {"*": reply({}, 200, {"Cache-Control": "public, max-age=60"})}
    assert judge(words, planned(words), app.target()).verdict != MET


@pytest.mark.parametrize(
    "words",
    [
        'After POST /a with {"n": 1}, the admin MUST get 200 and the name "A" from GET /a/{id}',
        'With a yard from POST /y {"n": 1} and a hive from POST /h {"n": 2}, POST /b MUST return 200',
    ],
)
def test_set_up_is_not_held_to_the_outcome(words):
    plan = planned(words, actors=["admin"]).plan
    assert not any(check.quote for step in (plan.steps[:-1] if plan else ()) for check in step.checks)
