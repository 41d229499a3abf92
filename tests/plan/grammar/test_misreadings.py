"""Words with a tempting wrong reading. A human may be asked, but the verdict is never the wrong one."""

import pytest

from tests.plan.grammar.test_checks import verdict_on
from tests.support.loopback import reply
from tests.support.studio import Studio, plan_for
from tests.support.wording import MET, UNMET, by_words


def in_turn(*answers):
    """Makes a route that gives these replies one after another, and then the last for ever."""

    def route():
        left = list(answers)
        return lambda received: left.pop(0) if len(left) > 1 else left[0]

    return route


def kiln(label="A", capacity=3, **more):
    return reply({"label": label, "capacity": capacity, **more})


def nested(code, field):
    return in_turn(reply({"error": {"code": code, "field": field}}, 400))


SEND = 'When POST /a with {"label": "A", "capacity": 3} Then'
AS_SENT = in_turn(kiln()), in_turn(kiln(label="B")), in_turn(kiln(capacity=4))
FINE, BROKEN = reply({}), reply({}, 500)
# The words, an app that obeys them, and apps that do not.
SCRIPTED = [
    (f"{SEND} it returns the same `label` and `capacity`", *AS_SENT),
    (f"{SEND} `label` and `capacity` match the values sent", *AS_SENT),
    (f"{SEND} it returns 200 and `label` and `capacity` match the values sent", *AS_SENT),
    (f"{SEND} it returns 200 with the `label` and `capacity` that were sent", *AS_SENT),
    (
        "When GET /a is sent twice Then the second response has the same `label` and `capacity`",
        in_turn(kiln()),
        in_turn(kiln(), kiln(label="B")),
        in_turn(kiln(), kiln(capacity=4)),
    ),
    (
        "When GET /a Then the response includes `label`, but neither `secret` nor `owner`",
        in_turn(kiln()),
        in_turn(kiln(secret=1)),
        in_turn(kiln(owner=1)),
        in_turn(reply({"capacity": 3})),
    ),
    (
        "When GET /a is sent 3 times Then every response is a 200",
        in_turn(FINE),
        in_turn(BROKEN, FINE),
        in_turn(FINE, BROKEN, FINE),
        in_turn(FINE, FINE, BROKEN),
    ),
    (
        "When I GET /a and GET /b Then every response is a 200",
        in_turn(FINE),
        in_turn(reply({}, 201), FINE),
        in_turn(FINE, reply({}, 201)),
    ),
    (
        'GET /a MUST return a body whose `label` is "A" and whose `capacity` is 3',
        in_turn(kiln()),
        in_turn(kiln(label="B")),
        in_turn(kiln(capacity=4)),
    ),
    (
        'GET /a?cone=x MUST return 400 with an `error` whose `code` is "bad" and whose `field` is "cone"',
        nested("bad", "cone"),
        nested("odd", "cone"),
        nested("bad", "label"),
    ),
    (
        'GET /kilns MUST return a list that contains an item whose `label` is "A" and whose `capacity` is 3',
        in_turn(reply([{"label": "B", "capacity": 4}, {"label": "A", "capacity": 3}])),
        in_turn(reply([{"label": "A", "capacity": 4}, {"label": "B", "capacity": 3}])),
    ),
]


@pytest.mark.parametrize("case", SCRIPTED, ids=by_words(SCRIPTED))
def test_a_claim_about_several_holds_of_each(app, case):
    words, obeys, *violate = case
    assert verdict_on(app, words, obeys()).verdict != UNMET
    assert MET not in [verdict_on(app, words, one()).verdict for one in violate]


LOW, NOW = {"low": 1}, "2026-01-02T03:04:05"
# What follows a status, a body that obeys it, and bodies that do not.
BODIES = [
    ("and `low` differs from `high`", {**LOW, "high": 2}, {**LOW, "high": 1}),
    ("and `low` is the same as `high`", {**LOW, "high": 1}, {**LOW, "high": 2}),
    ("with `a` and `b` in UTC", {"a": f"{NOW}Z", "b": f"{NOW}Z"}, {"a": f"{NOW}+01:00", "b": f"{NOW}Z"}),
    ("with `width` and `height` equal to 0", {"width": 0, "height": 0}, {"width": 1, "height": 0}),
    ("with null `start` and `end`", {"start": None, "end": None}, {"start": None, "end": 1}),
    ("with empty `tags` and `notes`", {"tags": [], "notes": []}, {"tags": [], "notes": [1]}),
    ("and `width` and `height` are 3 and 4", {"width": 3, "height": 4}, {"width": 3, "height": 3}),
    ("and includes `a` but not `b` and `c`", {"a": 1}, {"a": 1, "c": 1}),
    ("and every item's `tags` are unique", [{"tags": [1]}, {"tags": [1]}], [{"tags": [1, 1]}, {"tags": [2]}]),
    ("and `label` is a non-empty string or null", {"label": None}, {"label": ""}),
    ("and `count` is capped at 100", {"count": 7}, {"count": 101}),
    ("and `url` is of the form /kilns/123", {"url": "/kilns/4"}, {"url": "/a"}),
    (
        "and every item's `kiln_id` equals the `id`",
        {"id": 1, "items": [{"id": 2, "kiln_id": 1}]},
        {"id": 1, "items": [{"id": 2, "kiln_id": 2}]},
    ),
]


@pytest.mark.parametrize(("words", "obeys", "violates"), BODIES, ids=by_words(BODIES))
def test_a_loose_claim_about_fields_is_never_judged_wrongly(app, words, obeys, violates):
    words = f"GET /a MUST return 200 {words}"
    assert verdict_on(app, words, reply(obeys)).verdict != UNMET
    assert verdict_on(app, words, reply(violates)).verdict != MET


@pytest.mark.parametrize(
    "words",
    [
        'PATCH /kilns/{id} with {"capacity": 0} MUST return 422 and MUST NOT change `capacity`',
        'Given a kiln with a firing When I delete it Then it returns 409 and its `state` remains "active"',
        "Given an active kiln and a retired kiln When GET /kilns?state=active Then the active kiln is listed",
        "Given alice has a kiln and bob has a kiln When alice deletes her kiln Then it returns 204",
        "Given a kiln owned by bob When the owner fetches it Then it returns 200",
    ],
)
def test_the_thing_and_the_sender_that_the_words_mean_are_used(app, words):
    assert Studio().judge(app, words).verdict == MET


@pytest.mark.parametrize(
    "words",
    [
        "Given alice has a kiln and bob has a kiln When she sends GET /kilns Then it lists only her own"
        " kilns",
        "A user MUST NOT be able to delete a kiln with a firing",
        "Given a kiln When I add a firing and add another firing Then the kiln's `firing_count` increases by"
        " 2",
    ],
)
def test_nothing_is_sent_where_the_sender_or_the_starting_point_is_in_doubt(words):
    assert not plan_for(words).runs


STATEFUL = [
    (
        'When I PATCH /kilns/{id} with {"label": "B"} Then it returns 200 and fetching it again shows'
        ' `label` "B"',
        "saves no change",
    ),
    (
        'After PATCH /kilns/{id} with {"label": "B"}, fetching it again MUST return `label` "B"',
        "saves no change",
    ),
    (
        "Given alice's kiln When bob sends POST /kilns/{id}/retire Then it returns 403 and the kiln's"
        ' `state` remains "active"',
        "acts before refusing",
    ),
    ("POST /kilns with more than 10 tags MUST return 422", "one tag too many"),
    ("POST /kilns with `tags` over 10 MUST return 422", "one tag too many"),
    ("A retired kiln MUST survive a restart", "forgets a retirement"),
    ("When I retire a kiln Then the change survives a restart", "forgets a retirement"),
    ("A deleted kiln MUST NOT reappear after a restart", "undeletes on restart"),
    ("A deleted kiln MUST NOT reappear in GET /kilns after a restart", "undeletes on restart"),
    ("After a restart, GET /kilns/{id} for a deleted kiln MUST return 404", "undeletes on restart"),
]


@pytest.mark.parametrize(("words", "defect"), STATEFUL, ids=by_words(STATEFUL))
def test_a_claim_about_what_is_stored_is_held_against_it(app, words, defect):
    assert Studio().judge(app, words).verdict != UNMET
    assert Studio(defect).judge(app, words).verdict != MET


def test_a_criterion_may_end_where_more_words_could_follow():
    assert plan_for("A kiln created").status == "unplanned"


def test_a_filter_that_is_not_spelled_out_is_not_sent():
    assert not plan_for("Given a kiln When the kilns are filtered Then it returns 200").runs
