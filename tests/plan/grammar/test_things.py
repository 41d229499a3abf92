"""Things with states, owners and children. Each criterion is met on the studio, and unmet on a defect."""

import threading

import pytest

from holdout.plan.operation import Operation
from tests.support.loopback import reply
from tests.support.pottery import ACTORS, TOKENS
from tests.support.studio import assert_tells_apart
from tests.support.wording import MET, UNMET, by_words, judge, planned

SORTS = [
    ("Given two kilns When GET /kilns Then the older one comes before the newer one", "lists backwards"),
    (
        "A retired kiln MUST appear in GET /kilns?state=retired and MUST NOT appear in GET"
        " /kilns?state=active",
        "ignores state",
    ),
    (
        'Given a kiln When I retire it Then it returns 200 and reading it back shows `state` "retired"',
        "retires nothing",
    ),
    (
        "Given a retired kiln When POST /kilns/{id}/retire is called on it again Then it returns 409",
        "allows retiring twice",
    ),
    ("Given a kiln and a firing on it When I GET /kilns/{id} Then `firing_count` is 1", "counts twice"),
    ("Scheduling a firing MUST set the kiln's `firing_count` to 1", "counts twice"),
    ("Retiring an already retired kiln MUST return 409", "allows retiring twice"),
    (
        "Given alice has already retired a kiln When she retires it a second time Then it returns 409",
        "allows retiring twice",
    ),
    ("Given a kiln that was just added When I retire it twice Then it returns 409", "allows retiring twice"),
    ("Given a kiln in the catalogue with no firings When I delete it Then it is gone", "deletes nothing"),
    ("Given a kiln with a single firing When I delete it Then it returns 409", "allows deleting a used kiln"),
    ("Scheduling a firing against a retired kiln MUST fail with 409", "allows firing a retired kiln"),
    (
        "Given two kilns, one of which has been retired, When I list /kilns?state=retired Then the retired"
        " one is in `items` and the other is absent",
        "ignores state",
    ),
    (
        "Given a gas-fuel kiln and a wood kiln When GET /kilns?fuel=wood Then the wood one is returned and"
        " the gas one isn't",
        "ignores fuel",
    ),
    ("A deleted kiln MUST no longer appear in GET /kilns", "lists deleted"),
    ("Given a kiln retired by the admin When alice retires it Then it returns 409", "allows retiring twice"),
    (
        "Given a retired kiln When POST /kilns/{id}/firings Then it returns 409",
        "allows firing a retired kiln",
    ),
    ('Given an active kiln When I retire it Then it returns 200 with `state` "retired"', "retires nothing"),
    ("Retiring a retired kiln MUST return 409", "allows retiring twice"),
    ("Deleting a kiln that has already been deleted MUST return 404", "deletes nothing"),
    ("Given a kiln When I retire it again Then it returns 409", "allows retiring twice"),
    ("Given two gas kilns and a wood kiln When GET /kilns?fuel=gas Then `total` is 2", "ignores fuel"),
]
VALUES = [
    ("POST /kilns MUST return 422 for an otherwise valid body that omits `label`", "allows no label"),
    ("POST /kilns MUST return 422 if `label` is missing from the body", "allows no label"),
    ("When I submit a kiln that is valid except for a `capacity` of 0 Then it returns 422", "one too small"),
    (
        'A kiln whose `fuel` is neither "electric", "gas" nor "wood" MUST be rejected with 422',
        "allows any fuel",
    ),
    (
        "A PATCH that sets a kiln's `capacity` to 0 MUST get 422, and the stored capacity MUST NOT change",
        "one too small",
    ),
    (
        'Given a kiln When its `label` is patched to "B" Then the kiln reads back with `label` "B"',
        "saves no change",
    ),
    (
        "Given a kiln When I add a firing Then it returns 201 and the kiln shows `firing_count` 1",
        "counts twice",
    ),
    (
        "Given three firings were added to a kiln When its firings are listed Then all three come back",
        "drops one",
    ),
    (
        "Given a kiln with a firing When the app restarts Then the firing is still in that kiln's list of"
        " firings",
        "drops one",
    ),
    (
        'Given a kiln with `capacity` 7 When PATCH /kilns/{id} with {"label": "B"} Then `capacity` is 7',
        "resets capacity",
    ),
    (
        'Given a kiln named "Ada" When I rename it to "Bea" and GET /kilns/{id} Then `label` is "Bea"',
        "saves no change",
    ),
    (
        'Given kilns named "Ada" and "Bea" When GET /kilns Then it contains a kiln whose `label` is "Ada"',
        "drops one",
    ),
]
OWNERS = [
    ("Given a kiln owned by alice When bob sends GET /kilns/{id} Then it returns 403", "allows strangers"),
    ("Given bob has a kiln When the admin fetches it Then it returns 200", "has no admin"),
    ("Given alice's kiln When bob deletes it Then it returns 403", "allows strangers"),
    ("Given bob has a kiln When he deletes it Then it returns 204", "deletes with 200"),
    (
        "Bob MUST NOT be able to delete alice's kiln, and the admin can still read it",
        "allows strangers",
    ),
    ("The admin MUST be able to read a kiln created by bob", "has no admin"),
    (
        "Given alice has a kiln When bob PATCHes it Then it returns 403 and the kiln is unchanged",
        "acts before refusing",
    ),
]
LATER = [
    ("A deleted kiln MUST NOT appear in GET /kilns, even after a restart", "undeletes on restart"),
    (
        'Given alice has a kiln When bob retires it Then it returns 403 and its `state` stays "active"',
        "allows strangers",
    ),
    (
        "Given bob has a kiln When the admin sends DELETE /kilns/{id} Then it returns 204 and GET"
        " /kilns/{id} returns 404",
        "deletes nothing",
    ),
    (
        "A new kiln MUST still be there, after the app restarts",
        "forgets on restart",
    ),
    ("A deleted kiln MUST NOT come back after a restart", "undeletes on restart"),
    ("A retired kiln MUST still be retired after a restart", "forgets a retirement"),
    ("A `label` of exactly 80 characters MUST be accepted", "one too short"),
    ("A `label` over 80 characters MUST be rejected", "one too long"),
    ("POST /kilns with a valid body MUST return a `Location` header pointing at the new kiln", "misplaces"),
    (
        'Given a kiln has been retired When the app restarts Then the kiln is still "retired"',
        "forgets a retirement",
    ),
    (
        "Given a retired kiln When the app restarts Then GET /kilns/{id} returns the same body as before",
        "forgets a retirement",
    ),
    ("A deleted kiln MUST NOT be listed any more", "lists deleted"),
    ("Given a kiln When GET /kilns Then that kiln is in `items`", "drops one"),
    ("Editing a kiln MUST keep its `capacity`", "resets capacity"),
    ("Given bob has a kiln When that user deletes it Then it returns 204", "deletes with 200"),
    ("Bob MUST NOT see alice's kiln in GET /kilns", "allows strangers"),
    ("A deleted kiln MUST stay 404 after a restart", "undeletes on restart"),
    (
        "Given a kiln When the app restarts Then the kiln is still there with the same `label`",
        "forgets on restart",
    ),
    ('Given a retired kiln When the app restarts Then the kiln is still "retired"', "forgets a retirement"),
    ("Editing a kiln's label MUST NOT change its `capacity`", "resets capacity"),
    (
        "Given a kiln When its label is updated via PATCH /kilns/{id} Then a later GET shows the new label",
        "saves no change",
    ),
    ("Given a kiln with a firing in it When I delete it Then it returns 409", "allows deleting a used kiln"),
]
CHILDREN = [
    ("Given a kiln with 3 firings When GET /kilns/{id}/firings Then it returns 3 firings", "drops one"),
    ("Given a kiln with two firings When GET /kilns/{id} Then `firing_count` is 2", "counts twice"),
    ("Given a kiln with a firing When I delete it Then it returns 409", "allows deleting a used kiln"),
    ("Given a kiln with no firings When I delete it Then it returns 204", "deletes with 200"),
    (
        "Given two kilns with 2 firings each When GET /kilns Then every item has `firing_count` 2",
        "counts twice",
    ),
]
ABILITIES = [
    ("An anonymous user MUST NOT be able to create a kiln", "allows no token"),
    ("An anonymous user is not allowed to create a kiln", "allows no token"),
    ("Given a kiln owned by alice, bob MUST NOT be able to delete it", "allows strangers"),
    ("Given a kiln owned by bob, the admin MUST be able to delete it", "has no admin"),
    ("Given a kiln owned by bob, the admin is permitted to fetch it", "has no admin"),
]
BOTH_FUELS = "Given a gas kiln and a wood kiln When GET /kilns?fuel=gas Then"
BOTH_OWNERS = "Given alice has a kiln and bob has a kiln When alice sends GET /kilns Then"
LISTINGS = [
    (f"{BOTH_FUELS} it lists the gas kiln but not the wood one", "ignores fuel", "drops one"),
    (f"{BOTH_FUELS} only the gas kiln is listed", "ignores fuel"),
    (f"{BOTH_FUELS} the first is listed and the second is not", "ignores fuel", "drops one"),
    (f"{BOTH_FUELS} it includes the gas kiln and omits the other", "ignores fuel", "drops one"),
    (f"{BOTH_OWNERS} it lists only her own kilns", "allows strangers"),
    (f"{BOTH_OWNERS} it lists alice's kiln but not bob's kiln", "allows strangers"),
    (
        "Given a retired kiln When GET /kilns?state=active Then the retired kiln is not listed",
        "ignores state",
    ),
    ("Given a kiln and a deleted kiln When GET /kilns Then the deleted kiln is not listed", "lists deleted"),
]
TWO_PAGES = "Given 4 kilns When GET /kilns?limit=2&offset=0 and GET /kilns?limit=2&offset=2 Then"
PAGES = [
    (f"{TWO_PAGES} the pages do not overlap", "pages overlap", "ignores offset"),
    (f"{TWO_PAGES} no `id` appears on both pages", "pages overlap"),
]
COUNTS = [
    (
        "Given a kiln When POST /kilns/{id}/firings Then the kiln's `firing_count` increases by 1",
        "counts twice",
    ),
    ("Given a kiln When I add 2 firings Then the kiln's `firing_count` increases by 2", "counts twice"),
    ("Deleting a kiln MUST reduce the `total` of GET /kilns by 1", "deletes nothing"),
    (
        "Given a kiln When I DELETE /kilns/{id} and GET /kilns Then `total` has gone down by 1",
        "lists deleted",
    ),
]
AFTER_A_REFUSAL = [
    (
        'Given a kiln owned by alice When bob sends PATCH /kilns/{id} with {"label": "B"} Then it'
        " returns 403 and the kiln is unchanged",
        "acts before refusing",
    ),
    (
        'PATCH /kilns/{id} with {"capacity": 0} MUST return 422 and the kiln keeps its `capacity`',
        "stores before checking",
    ),
    (
        "Given a retired kiln When POST /kilns/{id}/firings Then it returns 409 and the kiln has no firings",
        "stores before checking",
    ),
]
RESTARTS = [
    ("After a restart, GET /kilns/{id} MUST return 200", "forgets on restart"),
    (
        "Given a kiln When the app is stopped and started again Then the kiln still exists",
        "forgets on restart",
    ),
    ("A created kiln MUST persist across a restart", "forgets on restart"),
]
DOCUMENTED = [
    ("POST /kilns with a `label` longer than the maximum length MUST return 422", "one too long"),
    ("POST /kilns with a `capacity` above the documented maximum MUST return 422", "one too large"),
    ("POST /kilns with a `capacity` below the minimum MUST return 422", "one too small"),
    ("POST /kilns omitting any required field MUST return 422", "allows no label", "allows no capacity"),
    (
        "POST /kilns without any one of the mandatory fields MUST return 422",
        "allows no label",
        "allows no capacity",
    ),
    ("POST /kilns with a `fuel` outside the allowed values MUST return 422", "allows any fuel"),
]
SECOND_CASES = [
    (
        "POST /kilns with a label of 80 characters MUST return 201, and one of 81 MUST return 422",
        "one too long",
        "one too short",
    ),
    (
        "POST /kilns with `capacity` 101 MUST return 422, and with `capacity` 100 it MUST return 201",
        "one too large",
    ),
]
FOLLOW_UPS = [
    (
        "Given a kiln When I delete it and fetch it Then the delete returns 204 and the fetch returns 404",
        "deletes with 200",
        "deletes nothing",
    ),
    (
        "POST /kilns with a valid body MUST return 201 and the kiln can be fetched at its Location",
        "misplaces",
    ),
]
REORDERED = [
    ("The API MUST reject a kiln whose `capacity` is over 100 with a 422", "one too large"),
    ("The API MUST return 422 when a kiln is created with a blank label", "allows a blank label"),
    ("GET /kilns/{id} MUST return 404 right after DELETE /kilns/{id}", "deletes nothing"),
]
CASES = [
    *LATER,
    *(*SORTS, *VALUES, *OWNERS, *CHILDREN, *ABILITIES, *LISTINGS, *PAGES, *COUNTS, *AFTER_A_REFUSAL),
    *(*RESTARTS, *DOCUMENTED, *SECOND_CASES, *FOLLOW_UPS, *REORDERED),
]


@pytest.mark.parametrize("case", CASES, ids=by_words(CASES))
def test_it_is_met_on_the_right_studio_alone(app, case):
    assert_tells_apart(app, *case)


def test_a_state_is_reached_through_those_that_the_summaries_ask_for():
    routes = [
        Operation("POST", "/bills", body={"sum": 1}),
        Operation("GET", "/bills/{id}"),
        Operation("POST", "/bills/{id}/submit", "Submit a bill"),
        Operation("POST", "/bills/{id}/approve", "Approve a submitted bill"),
        Operation("POST", "/bills/{id}/pay", "Pay an approved bill"),
    ]
    planning = planned("Given a paid bill When GET /bills/{id} Then it returns 200", operations=routes)
    assert planning.status == "planned"
    assert [step.path.rpartition("/")[2] for step in planning.plan.steps[1:-1]] == [
        "submit",
        "approve",
        "pay",
    ]


def test_two_users_race_each_other(app):
    words = "When two users send POST /seat at the same moment Then one returns 201 and the other 409"
    planning = planned(words, actors=list(ACTORS))

    def sold_once(key):
        sold, turn = set(), threading.Lock()

        def route(received):
            with turn:
                is_sold = key(received) in sold
                sold.add(key(received))
            return reply({}, 409 if is_sold else 201)

        app.routes = {"*": route}
        return judge(words, planning, app.target(actors=ACTORS, secrets=TOKENS)).verdict

    assert sold_once(lambda received: "the seat") == MET
    assert sold_once(lambda received: received.headers["Authorization"]) == UNMET
    assert not planned(words.replace(" at the same moment", ""), actors=list(ACTORS)).runs
