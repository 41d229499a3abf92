"""Words that can be read two ways. No verdict may rest on the wrong one."""

import pytest

from holdout.plan.operation import Operation
from tests.plan.grammar.test_checks import verdict_on
from tests.support.loopback import reply
from tests.support.studio import Studio, assert_tells_apart, plan_for
from tests.support.wording import HUMAN, MET, UNMET, by_words, judge, planned

TWO = [{"name": "A", "size": 1}, {"name": "B", "size": 2}]
# The words, and an answer that breaks them.
NEVER_MET = [
    (
        'POST /a with {"a": 1, "b": 2} MUST return 200, echoing `a` and `b` alongside an integer `id`',
        reply({"a": 1, "b": 3, "id": 1}),
    ),
    ("GET /a MUST NOT return the API key", reply({"apiKey": "k"})),
    ("GET /a MUST return numeric X-Total and X-Page headers", reply(headers={"X-Total": "1", "X-Page": "x"})),
    ("GET /a MUST return `adult` and `child`, which are positive", reply({"adult": 0, "child": 1})),
    ("GET /a?limit=500 MUST return 200 and `items` has no more than 200 items", reply({"items": [1]})),
    (
        'POST /a with {"n": 0} MUST return 422 with a non-empty error message',
        reply({"error": {"message": ""}}, 422),
    ),
    ('GET /a MUST return 200 and one of the items has `name` "A" with `size` 2', reply(TWO)),
    ("GET /a MUST return the items in strictly increasing order of `size`", reply([TWO[0], TWO[0]])),
    ("GET /a MUST return 200 and contain the line `up 9`", reply("up 90\n")),
    ("GET /a MUST return 200 with string fields `id` and `secret`", reply({"id": 1, "secret": "s"})),
    ("GET /a MUST return the items sorted by `size`", reply([TWO[0], TWO[0]])),
]
# The words, and an answer that obeys them.
NEVER_UNMET = [
    ('GET /a MUST return 200 and `items[*].name` contains "A" and "B"', reply({"items": TWO})),
    ('GET /a MUST return 200 and no item has `name` "A" and `size` over 1', reply(TWO)),
    ('GET /a MUST return 200 and every item with `name` "A" has `size` 1', reply(TWO)),
    ('POST /a with {"n": 0} MUST return 422 and the error lists `n`', reply({"errors": ["n"]}, 422)),
    ('GET /a MUST return 200 and exactly one item whose `name` is "A"', reply(TWO)),
    ('GET /a MUST return 200 and exactly one item with `name` "A"', reply(TWO)),
    ('GET /a MUST return 200 and `name` equals "a", ignoring case', reply(TWO[0])),
    ("When GET /a Then the status is 200 and results should be empty", reply({"results": []})),
    ("The server MUST answer `PUT /a` (body `abc`) with `size` 3", reply({"size": 3})),
    ("GET /a MUST return 200 with string fields `id` and `secret`", reply({"id": "i", "secret": "s"})),
    ("GET /a MUST return 200 with an empty keys array", reply({"keys": []})),
    ('When GET /a Then it returns 200 and result is "ABC"', reply({"result": "ABC"})),
    ('When GET /a Then it returns 200 and the page reads "No items"', reply("<p>No items</p>")),
    (
        'GET /a MUST return Content-Disposition: attachment; filename="a.csv"',
        reply(headers={"Content-Disposition": 'attachment; filename="a.csv"'}),
    ),
    ('GET /a MUST eventually return `state` "done"', reply({"state": "queued"})),
    (
        "GET /a MUST return 200, each item with a `name`, and `nextOffset` null",
        reply({"items": TWO, "nextOffset": None}),
    ),
]
TOLD_APART = [
    (
        "Given a firing has been added to a kiln When GET /kilns/{id}/firings Then it lists the firing",
        "drops one",
    ),
    ("Given alice's kiln When bob deletes it Then the request is forbidden (403)", "allows strangers"),
    (
        "Given a kiln When I PATCH its `capacity` Then it returns 200 and the change is saved",
        "saves no change",
    ),
    ('When I create a kiln named "" Then validation fails (422)', "allows a blank label"),
    ("Retiring a kiln MUST return 200, and retiring it again MUST return 409", "allows retiring twice"),
    (
        'Given two kilns and a kiln named "Ada" When I delete it Then GET /kilns no longer contains an'
        ' item whose `label` is "Ada"',
        "lists deleted",
    ),
    ("POST /kilns MUST return 422 with a negative `capacity`", "allows a tiny capacity"),
    ('Given a kiln When I retire it Then GET /kilns lists it with `state` "retired"', "retires nothing"),
    ("Given two retired kilns When GET /kilns?state=active Then neither is listed", "ignores state"),
    (
        "Given an active kiln and a retired kiln When GET /kilns?state=active Then only the active kiln is"
        " returned",
        "drops one",
    ),
    ("Given a retired kiln When the app restarts Then the kiln is unchanged", "forgets a retirement"),
    (
        'Given alice has a kiln When bob sends PATCH /kilns/{id} with {"capacity": 1} Then it returns 403 and'
        " the kiln is unchanged",
        "acts before refusing",
    ),
    ('PATCH /kilns/{id} with {"label": "B"} MUST NOT change `capacity`', "echoes more than it keeps"),
    ("GET /kilns?limit=2&offset=2 MUST return 2 items", "ignores limit"),
    ("Given a kiln When I add a firing Then `firing_count` increases by 1", "counts twice"),
]


@pytest.mark.parametrize(("words", "answer"), NEVER_MET, ids=by_words(NEVER_MET))
def test_an_app_that_breaks_them_does_not_pass(app, words, answer):
    assert verdict_on(app, words, answer).verdict != MET


@pytest.mark.parametrize(("words", "answer"), NEVER_UNMET, ids=by_words(NEVER_UNMET))
def test_an_app_that_obeys_them_does_not_fail(app, words, answer):
    assert verdict_on(app, words, answer).verdict != UNMET


@pytest.mark.parametrize("case", TOLD_APART, ids=by_words(TOLD_APART))
def test_the_right_reading_tells_the_apps_apart(app, case):
    assert_tells_apart(app, *case)


@pytest.mark.parametrize(
    ("words", "defect"),
    [
        ("POST /kilns MUST return 201 without a `label`", ""),
        ("POST /kilns MUST return 201 even without a `label`", ""),
        (
            'PATCH /kilns/{id} with {"label": "B"} returns 200 and GET /kilns/{id} returns the same `label`',
            "saves no change",
        ),
        ("GET /kilns?sort=capacity MUST return the kilns oldest first", ""),
        ("Two kilns MUST NOT share a `label`", ""),
        ("Given a kiln When I PATCH its `label` Then it keeps its original `capacity`", "resets capacity"),
        ("Given two kilns When GET /kilns?sort=capacity Then the older one comes before the newer one", ""),
        ("Given a kiln When the admin sends GET /kilns/{id} Then it returns 200", "has no admin"),
    ],
)
def test_a_studio_that_breaks_them_does_not_pass(app, words, defect):
    assert Studio(defect).judge(app, words).verdict != MET


@pytest.mark.parametrize(
    "words",
    [
        'POST /kilns with `fuel` "gas" or "wood" MUST return 201 and echo the `fuel`',
        'POST /kilns with `fuel` "gas" or "wood" MUST return 201 with the same `fuel`',
        "GET /kilns?fuel=wood MUST return at least one kiln",
        "GET /kilns MUST return at least one kiln",
        "Given a kiln When GET /kilns/{id} Then `capacity` is 55",
        "Given a kiln When I add two firings Then 2 firings are listed",
    ],
)
def test_a_studio_that_obeys_them_does_not_fail(app, words):
    assert Studio().judge(app, words).verdict != UNMET


def test_an_update_to_what_may_be_the_default_starts_from_another_value():
    plan = plan_for('PATCH /kilns/{id} with {"fuel": "electric"} MUST return `fuel` "electric"').plan
    assert plan.steps[0].json_body["fuel"] != "electric"


def test_a_field_that_must_stay_starts_from_other_than_its_default():
    plan = plan_for("Given a kiln When I PATCH its `label` Then `portable` is unchanged").plan
    assert plan.steps[0].json_body["portable"] is True


LIBRARY = [
    Operation("POST", "/books", body={"title": "T"}),
    Operation("POST", "/shelves", body={"name": "${unique:name}", "width": 3}),
    Operation("PUT", "/shelves/{id}", body={"name": "${unique:name}", "width": 3}),
    Operation("POST", "/stays", body={"start_date": "2090-01-01", "end_date": "2090-01-05"}),
    Operation("POST", "/members", body={"name": "N"}),
    Operation("POST", "/loans", body={"book_id": 1, "member_id": 1}),
    Operation("GET", "/loans/{id}"),
    Operation("POST", "/loans/{id}/renew"),
    Operation("POST", "/loans/{id}/cancel"),
]
STAFF = ["manager", "clerk", "other_clerk", "guard"]


def steps_for(words):
    planning = planned(words, operations=LIBRARY, actors=STAFF)
    assert planning.status == "planned", planning.reason
    return planning.plan.steps


def test_another_of_a_role_does_not_act_on_a_thing_of_their_own():
    *_, loan, read = steps_for("Given a loan When another clerk reads it Then it returns 404")
    assert (loan.actor, read.actor) == ("clerk", "other_clerk")


def test_those_without_a_role_are_tried_in_every_other_role():
    steps = steps_for("POST /books MUST return 403 for non-managers")
    assert [step.actor for step in steps] == ["clerk", "guard"]


def test_another_loan_is_of_another_book_to_the_member_who_was_set_up():
    steps = steps_for("Given a member with two loans When I create another loan Then it returns 409")
    loans = [step.json_body for step in steps if step.path == "/loans"]
    assert (len({one["book_id"] for one in loans}), len({one["member_id"] for one in loans})) == (3, 1)


@pytest.mark.parametrize(
    ("change", "changed", "kept"), [("a new name", "name", "width"), ("`width` 9", "width", "name")]
)
def test_a_replacement_resends_the_field_that_must_stay(change, changed, kept):
    words = f"Given a shelf When I PUT /shelves/{{id}} with {change} Then `{kept}` is unchanged"
    made, replaced = (step.json_body for step in steps_for(words) if step.json_body)
    assert (made[kept] == replaced[kept], made[changed] == replaced[changed]) == (True, False)


@pytest.mark.parametrize(("noun", "path"), [("person", "/people"), ("bus", "/buses"), ("quiz", "/quizzes")])
def test_a_thing_is_found_under_an_irregular_plural(noun, path):
    words = f"Given a {noun} When I delete the {noun} Then it returns 204"
    operations = [Operation("POST", path, body={"name": "N"}), Operation("DELETE", f"{path}/{{id}}")]
    planning = planned(words, operations=operations)
    assert (planning.status, planning.plan.steps[0].path) == ("planned", path)


def test_a_start_in_the_past_takes_its_end_along():
    (step,) = steps_for("POST /stays with a `start_date` in the past MUST return 422")
    assert step.json_body == {"start_date": "${date:-30}", "end_date": "${date:-29}"}


@pytest.mark.parametrize("asked", ["GET /books/<id>/raw", 'POST /notes with {"book_id": "{id}"}'])
def test_a_thing_that_is_set_up_is_not_one_of_the_alternatives(asked):
    words = f'For a book created with POST /books and {{"title": "A"}}, {asked} MUST return 202'
    assert [bool(step.checks) for step in steps_for(words)] == [False, True]


def test_two_reads_after_a_change_are_both_checked():
    steps = steps_for("After DELETE /a, GET /a and GET /b MUST return 404")
    assert [step.path for step in steps if any(check.quote for check in step.checks)] == ["/a", "/b"]


@pytest.mark.parametrize(
    "words",
    [
        'Given a hive from POST /hives {"name": "A"} and two harvests recorded with'
        ' POST /hives/{id}/harvests, {"kg": 4} and then {"kg": 7}, When GET /hives/{id} Then `total` is 11',
        "Fetching harvests for an unknown hive (GET /hives/0/harvests) MUST give 404",
    ],
)
def test_a_request_that_is_told_of_twice_is_not_sent_twice(words):
    beside = [
        'POST /hives with {"name": "A"} MUST return 201',
        'POST /hives/{id}/harvests with {"kg": 1} MUST return 201',
        "GET /hives/{id}/harvests MUST return 200",
    ]
    assert not planned(words, beside=beside).runs


def test_again_after_another_action_is_once():
    steps = steps_for("Given a cancelled loan When I renew it again Then it returns 409")
    assert [step.path.rpartition("/")[2] for step in steps[-2:]] == ["cancel", "renew"]


def test_an_action_that_may_need_an_earlier_one_is_not_refuted_by_a_conflict(app):
    app.routes = {"*": lambda received: reply({}, 409) if "renew" in received.path else reply({"id": 1}, 201)}
    words = "Renewing a loan MUST return 200"
    assert judge(words, planned(words, operations=LIBRARY), app.target()).verdict == HUMAN


def test_an_actor_called_owner_is_a_role():
    planning = planned(
        "Given I am signed in as an owner, When GET /me Then it returns 200", actors=["staff", "owner"]
    )
    assert planning.plan.steps[0].actor == "owner"


def test_a_field_is_looked_for_in_an_envelope_that_is_documented_through_all_of(app):
    thing = {"allOf": [{"$ref": "#/$defs/Fields"}, {"properties": {"id": {}}}]}
    defined = {"Thing": thing, "Fields": {"properties": {"heated": {}}}}
    answer = {"properties": {"data": {"$ref": "#/$defs/Thing"}}, "$defs": defined}
    words = "GET /pen MUST return `heated` true"
    planning = planned(words, operations=[Operation("GET", "/pen", responses={"200": answer})])
    for heated, verdict in ((True, MET), (False, UNMET)):
        app.routes = {"*": reply({"data": {"heated": heated}})}
        assert judge(words, planning, app.target()).verdict == verdict
