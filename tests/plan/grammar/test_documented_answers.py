"""Words that are read by what the context says an answer holds."""

import pytest

from holdout.actors import Actor
from holdout.plan.operation import Operation
from tests.support.loopback import reply
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, by_words, judge, planned


def object_of(**members):
    return {"type": "object", "properties": members}


ACTORS = {name: Actor(bearer_env=name) for name in ("admin", "potter")}
TEXT = {"type": "string"}
TEXTS = {"type": "array", "items": TEXT}
POT = object_of(
    id=TEXT, more={"type": "boolean"}, tags=TEXTS, size={"type": "string", "enum": ["small", "large"]}
)
ERROR = object_of(error=object_of(field=TEXT, fields=object_of()), faults={"type": "array"})
POTS = [Operation("POST", "/pots", body={"size": "small"}, responses={"201": POT, "422": ERROR})]

BLAMES_SIZE, BLAMES_TAGS = ({"error": {"field": one, "fields": {one: "bad"}}} for one in ("size", "tags"))
CASES = [
    ("422 and blame size in error.field", BLAMES_SIZE, BLAMES_TAGS),
    ('422 with "size" as error.field', BLAMES_SIZE, BLAMES_TAGS),
    ("422 and error.field is size", BLAMES_SIZE, BLAMES_TAGS),
    ("422 with size named in error.fields", BLAMES_SIZE, BLAMES_TAGS),
    ('422 and field "size"', {"field": "size"}, {"field": "tags"}),
    ('422 with field equal to "size"', {"field": "size"}, {"field": "tags"}),
    ('422 and name "size" in faults', {"faults": [{"name": "size"}]}, {"faults": [{"name": "tags"}]}),
    ("201 with only the keys `id` and `more`", {"id": "", "more": False}, {"id": "1", "more": True, "n": 0}),
    ("201 and more is false", {"more": False}, {"more": True}),
    ("201 and no `tags`", {"tags": []}, {"tags": ["a"]}),
    ("201 with an empty tags list", {"tags": []}, {"tags": ["a"]}),
    ("201 and size is large", {"size": "large"}, {"size": "small"}),
    (
        '201 and `tags` has 2 entries, the first "a" and the last "b"',
        {"tags": ["a", "b"]},
        {"tags": ["a", "c"]},
    ),
    ('201 and the id is "P-" followed by digits', {"id": "P-12"}, {"id": "P-1a"}),
    ('201 and the id is "p_" followed by 4 hex characters', {"id": "p_12af"}, {"id": "p_12a"}),
]


def verdict_on(app, outcome, body):
    words = f'POST /pots with {{"size": "large"}} MUST return {outcome}'
    app.routes = {"*": reply(body, int(outcome[:3]))}
    return judge(words, planned(words, operations=POTS), app.target())


@pytest.mark.parametrize(("outcome", "right", "wrong"), CASES, ids=by_words(CASES))
def test_it_tells_a_right_answer_from_a_wrong_one(app, outcome, right, wrong):
    assert_verdict(verdict_on(app, outcome, right), MET)
    assert_verdict(verdict_on(app, outcome, wrong), UNMET)


@pytest.mark.parametrize(("name", "verdict"), [("colour", HUMAN), ("`colour`", UNMET), ("size", UNMET)])
def test_a_missing_field_refutes_only_if_it_is_marked_or_documented(app, name, verdict):
    assert_verdict(verdict_on(app, f'201 and the field {name} is "large"', {"id": "1"}), verdict)


@pytest.mark.parametrize(("for_the_admin", "verdict"), [(404, MET), (403, HUMAN), (500, HUMAN)])
def test_a_403_on_a_spelled_out_request_counts_if_another_role_gets_further(app, for_the_admin, verdict):
    words = "POST /pots/9/fire MUST return 403 to the potter"
    app.routes = {
        "*": lambda got: reply({}, for_the_admin if "admin" in got.headers["Authorization"] else 403)
    }
    target = app.target(actors=ACTORS, secrets={name: f"token-of-{name}" for name in ACTORS})
    assert_verdict(judge(words, planned(words, actors=list(ACTORS)), target), verdict)


@pytest.mark.parametrize(
    "sent",
    ["the potter and the admin each send GET /pots", "GET /pots is sent by the potter and by the admin"],
)
@pytest.mark.parametrize(("refused", "verdict"), [("potter", MET), ("admin", UNMET)])
def test_each_of_two_senders_gets_its_own_status(app, sent, refused, verdict):
    words = f"When {sent} Then the potter gets 403 and the admin gets 200"
    app.routes = {"*": lambda got: reply({}, 403 if refused in got.headers["Authorization"] else 200)}
    target = app.target(actors=ACTORS, secrets={name: f"token-of-{name}" for name in ACTORS})
    assert_verdict(judge(words, planned(words, actors=list(ACTORS)), target), verdict)


def test_an_outcome_that_names_neither_sender_is_of_both():
    words = "When the potter and the admin each send GET /pots Then `n` is 1"
    steps = planned(words, actors=list(ACTORS)).plan.steps
    assert [(step.actor, step.checks[-1].value) for step in steps] == [("potter", 1), ("admin", 1)]


@pytest.mark.parametrize(
    "blames", ["with an error naming `size`", "and the error points at `size`", "naming `size`"]
)
@pytest.mark.parametrize(("field", "verdict"), [("size", MET), ("tags", HUMAN)])
def test_a_mention_does_not_count_where_another_field_is_blamed(app, blames, field, verdict):
    body = {"error": {"field": field, "message": "tags must suit the size"}}
    assert_verdict(verdict_on(app, f"422 {blames}", body), verdict)


def test_an_array_that_only_an_error_has_need_not_be_there(app):
    assert_verdict(verdict_on(app, "201 with no `faults`", {"id": "1"}), MET)


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ({"data": {"role": "a"}}, MET),
        ({"data": {"role": "a", "token": "b"}}, UNMET),
        ([{"role": "a"}], HUMAN),
    ],
)
def test_members_are_counted_inside_their_envelope(app, body, verdict):
    words = "GET /me MUST return only the key `role`"
    me = Operation("GET", "/me", responses={"200": object_of(data=object_of(role=TEXT))})
    app.routes = {"*": reply(body)}
    assert_verdict(judge(words, planned(words, operations=[me]), app.target()), verdict)
