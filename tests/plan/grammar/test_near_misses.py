"""Plans that would send or check something just beside what the words ask for."""

import pytest

from holdout.actors import Actor
from holdout.plan.operation import Operation
from holdout.probe.schedule import exercise
from holdout.verdict.rows import row_of
from tests.support.loopback import reply
from tests.support.packhouse import Packhouse
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, by_words, criterion, judge, planned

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
    ("it does not leak `X-Api-Key`", {"headers": {"host": "a"}}, {"headers": {"x-api-key": "a"}}),
    ("`n` is up to 200", {"n": 180}, {"n": 201}),
    (
        'it returns `s` "x" and `a` and `b` null',
        {"s": "x", "a": None, "b": None},
        {"s": "x", "a": 1, "b": None},
    ),
    ("it returns `a` and `b` as an array", {"a": 1, "b": []}, {"a": 1, "b": 1}),
    ("it has `a` and `b` is null", {"a": 1, "b": None}, {"a": 1, "b": 1}),
    ("it has `a` and `b` is absent", {"a": 1}, {"a": 1, "b": 1}),
    ("it returns non-null `a` and `b`", {"a": 1, "b": 1}, {"a": 1, "b": None}),
    ("it returns 200 with `a` and `b` not null", {"a": 1, "b": 1}, {"a": None, "b": 1}),
    ("it returns non-negative `a` and `b`", {"a": 1, "b": 0}, {"a": 1, "b": -1}),
    ("it returns 200 with `a` set", {"a": 1}, {"a": None}),
    ("every item has `a` but not `b`", [{"a": 1}], [{"a": 1, "b": 1}]),
    ("`to` is different from `from`", {"to": "a"}, {"to": "a", "data": {"from": "a"}}),
    ('`reasons` is not "HIGH"', {"reasons": "LOW"}, {"reasons": ["HIGH"]}),
    ('`tags` is neither "x" nor "y"', {"tags": "z"}, {"tags": ["x"]}),
    ('it does not contain {"access": "staff"}', {"a": [{"access": "all"}]}, {"a": [{"access": "staff"}]}),
    (
        '`notes` does not contain "cheap watches"',
        {"notes": [{"a": "b"}]},
        {"notes": [{"a": "my cheap watches"}]},
    ),
    (
        "it returns `a`, `b` (integers) and `c` (string)",
        {"a": 1, "b": 1, "c": ""},
        {"a": "1", "b": 1, "c": ""},
    ),
]
HEADERS = [
    ("`Set-Cookie` contains `Max-Age=60`", "Set-Cookie", "a=b; Max-Age=60; Secure", "a=b; Max-Age=6000"),
    ("`Cache-Control` is not `public` or `no-cache`", "Cache-Control", "private", "public, max-age=6"),
    ("it does not return `Cache-Control: max-age`", "Cache-Control", "no-store", "max-age=6"),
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
    "GET /a MUST return `due` equal to `total` - `paid`",
    "GET /a MUST return `paid` + `due` equal to `total`",
    "GET /a MUST return 200 with `books` and `key` omitted",
    "GET /a MUST return 200 and `fields` includes `name` and `city` but not `size`",
    "GET /a?n=1 and GET /a?n=2 MUST return the same `fee` of 500",
    'GET /a MUST return `tags` containing "x" and nothing else',
    'When 5 POST /a with {"n": 1} are sent at the same time Then `n` is 5',
    "When GET /a Then the `X-Left` header differs from `X-Limit`",
    "GET /a MUST serve 100 requests within 5 seconds",
    'When GET /a Then `reasons` does not contain both "x" and "y"',
]
IN_DOUBT_WITH_SET_UP = [
    'Given the seed data, When GET /sheds, Then every item has `kind` "barn"',
    "Given a loan for crate 1 When GET /crates/{id} Then `slot` is 4",
    "Adding a crate with a `slot` in the future MUST return 422",
    'PATCH /sheds/{id} with {"name": "B"} MUST return 200, increment `doors` by 1 and return an `ETag`',
    'GET /sheds MUST include the shed with `name` "Hilltop"',
    "GET /crates/1 and GET /crates/2 MUST return the same status",
    '**Duplicate name:** POST /sheds with {"name": "A", "kind": "barn"} MUST return 409',
]


@pytest.mark.parametrize(("outcome", "obeys", "violates"), BODIES, ids=by_words(BODIES))
def test_a_body_that_only_comes_close_is_not_met(app, outcome, obeys, violates):
    words = f"When GET /a?order=up Then {outcome}"
    app.routes = {"*": reply(obeys)}
    assert_verdict(judge(words, planned(words), app.target()), MET)
    app.routes = {"*": reply(violates)}
    assert judge(words, planned(words), app.target()).verdict in (UNMET, HUMAN)


@pytest.mark.parametrize(("outcome", "name", "obeys", "violates"), HEADERS, ids=by_words(HEADERS))
def test_nor_is_a_header(app, outcome, name, obeys, violates):
    words = f"When GET /a Then {outcome}"
    for value, verdict in ((obeys, MET), (violates, HUMAN)):
        app.routes = {"*": reply({}, 200, {name: value})}
        assert_verdict(judge(words, planned(words), app.target()), verdict)


@pytest.mark.parametrize(
    ("words", "doubt"),
    [
        ("GET /a?page=2 MUST return different items than GET /a?page=1", "share any item"),
        ("GET /a?sort=n MUST return the same items as GET /a", "same order"),
    ],
)
def test_two_lists_are_not_compared_whole_where_their_items_are_meant(words, doubt):
    assert doubt in planned(words, beside=["GET /a MUST return `items`"]).reason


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


def _making(path, **fields):
    example = {name: one.get("example", "a") for name, one in fields.items()}
    return Operation("POST", path, body=example, schema={"properties": fields})


ROLES = {"200": {"properties": {"role": {"enum": ["clerk", "customer"]}}}}
DESK = [
    Operation("GET", "/me", responses=ROLES),
    _making(
        "/rooms", size={"type": "integer", "example": 4}, code={"type": "string", "pattern": "^[A-Z]{2}$"}
    ),
    Operation("GET", "/rooms"),
    Operation("GET", "/rooms/{id}"),
    Operation("DELETE", "/rooms/{id}", summary="Delete a closed room"),
    Operation("GET", "/rooms/{id}/heating"),
    Operation("PUT", "/rooms/{id}/heating", body={"on": True}),
    _making("/rooms/{id}/beds", label={"type": "string"}),
    _making("/rooms/{id}/pay", amount={"type": "integer", "example": 1}),
    Operation("POST", "/loans", summary="Record a loan request", body={"lines": [{"quantity": 1}]}),
    Operation("GET", "/loans/{id}"),
]


def at_the_desk(words):
    return planned(words, operations=DESK, actors=list(ACTORS))


@pytest.mark.parametrize(
    ("words", "doubt"),
    [
        ("A customer MUST be able to add a room", "the role customer"),
        ("When the clerk requests a loan Then it succeeds", "made or read"),
        ("POST /loans with a `quantity` of 0 MUST return 422", "deeper in the body"),
        ("POST /rooms with a code over 2 characters MUST return 422", "bad `code`"),
        ("POST /rooms with `code` equal to `size` MUST return 422", "a text or that field"),
        ("Given a paid room When GET /rooms/{id} Then `due` is 0", "how much is paid"),
        (
            "Given a room When the auditor sends PUT /rooms/{id}/heating Then 403 and the room is unchanged",
            "unchanged too",
        ),
    ],
)
def test_what_the_context_puts_in_doubt_is_named(words, doubt):
    assert doubt in at_the_desk(words).reason


@pytest.mark.parametrize(
    ("words", "sent"),
    [
        ("POST /rooms with `size` as a string MUST return 422", {"size": "4"}),
        ("POST /rooms with a code containing spaces MUST return 422", {"code": "a a"}),
    ],
)
def test_a_bad_value_has_only_the_fault_that_is_named(words, sent):
    assert sent.items() <= at_the_desk(words).plan.steps[0].json_body.items()


def test_a_count_of_children_is_no_second_value():
    steps = at_the_desk("Given a room with `size` 6 and three beds When GET /rooms/{id} Then 200").plan.steps
    assert [step.path.rpartition("/")[2] for step in steps[:-1]] == ["rooms", "beds", "beds", "beds"]


@pytest.mark.parametrize(
    ("words", "shown", "verdict"),
    [
        ("GET /rooms MUST return 200 and every `size` is at least 9", [{"size": 9}], MET),
        ("GET /rooms MUST return 200 and every `size` is at least 9", [{"size": 8}], UNMET),
        ("Deleting a room MUST return 204", {}, HUMAN),
        (
            'Given a room When PUT /rooms/{id}/heating with {"on": false} Then it is saved',
            {"on": False},
            HUMAN,
        ),
    ],
)
def test_what_we_make_or_leave_as_it_is_decides_nothing(app, words, shown, verdict):
    made = []

    def route(received):
        made.extend([received.json] if received.method == "POST" else [])
        if received.method == "GET":
            return reply([*shown, *made] if isinstance(shown, list) else shown)
        return reply({"id": 1}, 409 if received.method == "DELETE" else 200)

    app.routes = {"*": route}
    target = app.target(actors=ACTORS, secrets={name: name for name in ACTORS})
    assert_verdict(judge(words, at_the_desk(words), target), verdict)


def test_a_twin_that_deletes_the_apps_own_thing_goes_last(app):
    rooms = {"/rooms/7"}

    def route(received):
        if received.headers["Authorization"] == "Bearer auditor":
            return reply({}, 403)
        status = 200 if received.path in rooms else 404
        rooms.difference_update([received.path] * (received.method == "DELETE"))
        return reply({}, status)

    app.routes = {"*": route}
    criteria = "DELETE /rooms/7 as the auditor MUST return 403", "GET /rooms/7 MUST return 200"
    target = app.target(actors=ACTORS, secrets={name: name for name in ACTORS})
    outcomes = exercise({words: at_the_desk(words).plan for words in criteria}, target)
    assert [row_of(criterion(one), at_the_desk(one), outcomes[one]).verdict for one in criteria] == [MET, MET]
