"""Plans that would send or check something just beside what the words ask for."""

import pytest

from holdout.actors import Actor
from holdout.plan.operation import Operation
from tests.support.loopback import reply
from tests.support.packhouse import Packhouse
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, by_words, judge, planned

ACTORS = {name: Actor(bearer_env=name, default=name == "clerk") for name in ("clerk", "auditor")}
PUBLIC = [Operation("GET", "/a"), Operation("GET", "/b", secured=True)]
MOVES = {"properties": {"event": {"enum": ["submit", "withdraw"]}}}
STATE = {"properties": {"state": {"enum": ["open", "closed"]}}}
BIDS = [
    Operation("POST", "/bids", body={"title": "A"}),
    Operation("GET", "/bids/{id}"),
    Operation("POST", "/bids/{id}/transitions", body={"event": "submit"}, schema=MOVES),
    Operation(
        "PUT", "/bids/{id}/state", summary="Close or reopen a bid", body={"state": "open"}, schema=STATE
    ),
]
# The outcome of GET /a?order=up, a body that obeys it, and one that does not.
BODIES = [
    ('`notes` does not mention "watches"', {"notes": [{"text": "a"}]}, {"notes": [{"text": "my watches"}]}),
    ("it returns `rows` at the top level", {"rows": [1]}, {"data": {"rows": [1]}}),
    ("it returns `role` at the top level", {"role": "a"}, {"data": {"role": "a"}}),
    ("the ids come back as 1, 2, 3", [{"id": n} for n in (1, 2, 3)], [{"id": n} for n in (3, 2, 1)]),
    ("it returns a `nextCursor`", {"nextCursor": "a"}, {"nextCursor": None}),
    ("`n` is up to 200", {"n": 180}, {"n": 201}),
]
IN_DOUBT = [
    "When I omit the key from GET /b, Then 401",
    "GET /a and GET /b MUST return 200 for the auditor and 403 for the clerk",
    "When an anonymous visitor calls GET /b, Then 401, and GET /a returns 200",
    "Given I forgot the title, When POST /a, Then 400",
    "GET /a?board=x&size=50 MUST return 200 and with `size=51` MUST return 400",
    "**Auditor:** GET /b MUST return 200",
    "**Keyless access:** GET /a MUST return 200",
    "When a stranger calls GET /a Then it returns 200",
    'When GET /a Then the body contains "x" and then "y"',
    'When GET /a Then `tags` is "x" and "y"',
    "When GET /a Then `Cache-Control` is set, without `public`",
    "When GET /a Then each item has an `id` and there is a `meta`",
    'When GET /a Then each item has an `id` and is "published"',
    'When POST /a with {"n": 1} Then `n` is up to 3',
]
IN_DOUBT_WITH_SET_UP = [
    "Given the seed data, When GET /sheds, Then every item has `doors` 2",
    "Given a loan for crate 1 When GET /crates/{id} Then `slot` is 4",
    '**Duplicate name:** POST /sheds with {"name": "A", "kind": "barn"} MUST return 409',
]


@pytest.mark.parametrize(("outcome", "obeys", "violates"), BODIES, ids=by_words(BODIES))
def test_a_body_that_only_comes_close_is_not_met(app, outcome, obeys, violates):
    words = f"When GET /a?order=up Then {outcome}"
    app.routes = {"*": reply(obeys)}
    assert_verdict(judge(words, planned(words), app.target()), MET)
    app.routes = {"*": reply(violates)}
    assert judge(words, planned(words), app.target()).verdict in (UNMET, HUMAN)


@pytest.mark.parametrize(
    "words",
    [
        "GET /a MUST return 200 without a key",
        "Given a visitor who wants maps When they GET /a?x=maps Then 200",
    ],
)
def test_an_outsider_is_sent_without_the_default_credentials(app, words):
    planning = planned(words, operations=PUBLIC, actors=list(ACTORS))
    target = app.target(actors=ACTORS, secrets={name: name for name in ACTORS})
    app.routes = {"*": reply({})}
    assert_verdict(judge(words, planning, target), MET)
    app.routes = {"*": lambda received: reply({}, 200 if "Authorization" in received.headers else 401)}
    assert_verdict(judge(words, planning, target), UNMET)


@pytest.mark.parametrize("words", IN_DOUBT, ids=by_words(IN_DOUBT))
def test_a_doubtful_reading_is_never_whole(words):
    assert planned(words, operations=PUBLIC, actors=list(ACTORS)).status != "planned"


@pytest.mark.parametrize("words", IN_DOUBT_WITH_SET_UP, ids=by_words(IN_DOUBT_WITH_SET_UP))
def test_nor_is_one_that_our_own_set_up_would_decide(words):
    assert Packhouse.plan_for(words).status != "planned"


@pytest.mark.parametrize(
    ("words", "body"),
    [
        ("Submitting a bid MUST return 200", {"event": "submit"}),
        ("Closing a bid MUST return 200", {"state": "closed"}),
    ],
)
def test_a_deed_that_a_route_takes_by_name_is_sent_by_that_name(words, body):
    assert planned(words, operations=BIDS).plan.steps[1].json_body == body


def test_a_deed_that_is_done_again_is_not_the_one_before():
    words = "Given a bid When I withdraw it and submit it again Then it returns 409"
    assert "submit it again" in planned(words, operations=BIDS).reason


def test_one_more_at_a_limit_must_not_be_a_duplicate():
    routes = [
        Operation("POST", "/sites", body={"capacity": 5}),
        Operation("POST", "/sites/{id}/stays", body={"plate": "A"}),
    ]
    words = "Given a site with `capacity` 1 and a stay When another stay is created Then it returns 409"
    assert "differs from the one before" in planned(words, operations=routes).reason


@pytest.mark.parametrize(("too_late", "verdict"), [(True, HUMAN), (False, MET)])
def test_what_someone_cannot_delete_keeps_its_state(app, too_late, verdict):
    shown = {"200": {"properties": {"status": {"type": "string"}}}}
    routes = [BIDS[0], Operation("GET", "/bids/{id}", responses=shown), Operation("DELETE", "/bids/{id}")]
    bid = {"id": 1, "status": "live"}

    def route(received):
        is_barred = received.headers["Authorization"] == "Bearer auditor"
        if received.method == "DELETE" and (too_late or not is_barred):
            bid["status"] = "withdrawn"
        return reply(bid, 403 if is_barred else 200)

    words = "The auditor MUST NOT be able to delete the clerk's bid"
    app.routes = {"*": route}
    target = app.target(actors=ACTORS, secrets={name: name for name in ACTORS})
    assert_verdict(judge(words, planned(words, operations=routes, actors=list(ACTORS)), target), verdict)
