"""What is sent is what the words spell out: no more requests, no fewer, and each with its own body."""

from itertools import count

import pytest

from holdout.plan.operation import Operation
from tests.support.loopback import reply
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, by_words, judge, planned

MAKE = 'POST /kilns with {"n": 1}'
ANOTHER = 'POST /kilns with {"n": 7} MUST return 201'
SENT = [
    (
        f"If {MAKE}, and DELETE /kilns/{{id}} is then sent twice, the second deletion MUST return 200",
        ['POST /kilns {"n":1}', "DELETE /kilns/1", "DELETE /kilns/1"],
    ),
    (
        'Given we have created a kiln by POSTing {"n": 1} to /kilns When GET /kilns/{id} Then 200',
        ['POST /kilns {"n":1}', "GET /kilns/1"],
    ),
    (
        'A kiln created with POST /kilns and {"n": 1} MUST show `id` as 1 in GET /kilns/{id}',
        ['POST /kilns {"n":1}', "GET /kilns/1"],
    ),
    (
        f'Step 1: {MAKE}; step 2: PATCH /kilns/{{id}} with {{"n": 2}}; step 3: GET /kilns/{{id}}, where `id`'
        " MUST be 1",
        ['POST /kilns {"n":1}', 'PATCH /kilns/1 {"n":2}', "GET /kilns/1"],
    ),
    (
        f'PATCH /kilns/{{id}} with {{"n": 2}}, on a kiln made by {MAKE}, MUST return 200',
        ['POST /kilns {"n":1}', 'PATCH /kilns/1 {"n":2}'],
    ),
    (
        f'PUT /kilns/{{id}} with {{"n": 2}} MUST return 200 and `"id": 1` for a kiln just created by {MAKE}',
        ['POST /kilns {"n":1}', 'PUT /kilns/1 {"n":2}'],
    ),
    ("A form post to POST /a with `m=1&n=2` MUST return 200", ["POST /a m=1&n=2"]),
    ("POST /a with the form data m=1&n= MUST return 200", ["POST /a m=1&n="]),
    ("When I submit `m=1` and `n=2` as a form to POST /a Then 200", ["POST /a m=1&n=2"]),
    ("When I send the body `x` to POST /a with content type `text/plain` Then 200", ["POST /a x"]),
    ("GET /a x3 MUST all be 200", ["GET /a"] * 3),
]
UNCLEAR = [
    f'When PATCH /kilns/{{id}} with {{"n": 2}} is sent for a kiln made by {MAKE} Then it returns 409',
    "When GET /a is called repeatedly Then it MUST NOT return 429",
    f"After {MAKE}, GET /kilns/{{id}} MUST NOT return 410 before 5 seconds have passed",
    'When I again POST /kilns with {"n": 1} Then the status is 409',
    "When I submit an incomplete form to POST /kilns Then the status is 201",
]


def in_turn(*bodies):
    turns = count()
    return lambda received: reply(bodies[min(next(turns), len(bodies) - 1)])


@pytest.mark.parametrize(("words", "requests"), SENT, ids=by_words(SENT))
def test_the_requests_are_those_of_the_words(app, words, requests):
    app.routes = {"*": reply({"id": 1})}
    assert_verdict(judge(words, planned(words, beside=[ANOTHER]), app.target()), MET)
    bodies = (one.body.decode().replace(" ", "") for one in app.received)
    assert [f"{line} {body}".strip() for line, body in zip(app.lines, bodies, strict=True)] == requests


@pytest.mark.parametrize("words", UNCLEAR, ids=by_words(UNCLEAR))
def test_a_reading_that_would_make_up_a_spelled_out_request_goes_to_a_human(words):
    assert not planned(words, beside=[ANOTHER]).runs


def test_bold_marks_are_no_part_of_a_header_or_a_path():
    (step,) = planned("**GET /a** with **X-Tag: b** MUST redirect to **/c**").plan.steps
    assert (step.headers, step.checks[0].value) == ({"X-Tag": "b"}, "/c")


TWO_ANSWERS = [
    ("When GET /a is sent twice Then the two response bodies are identical", (1, 1), (1, 2)),
    ("When GET /a is sent twice Then the two responses have different `n` values", (1, 2), (1, 1)),
    ("When GET /a is sent twice Then `n` in the second response is 2", (1, 2), (2, 1)),
    ("Two GET /a calls 1 second apart MUST report the same `n`", (1, 1), (1, 2)),
    ("The `n` from GET /a MUST be larger when the request is repeated", (1, 2), (1, 1)),
    ("GET /a MUST give the same `n` when it is sent twice", (1, 1), (1, 2)),
    ("When GET /a is repeated, the `n` field MUST have changed", (1, 2), (1, 1)),
    ("GET /a?x=2 MUST return a higher `n` than GET /a?x=1", (1, 2), (2, 1)),
    ('Send POST /a with {"m": 1}, and GET /b. `n` MUST be 2', (1, 2), (2, 1)),
]


@pytest.mark.parametrize(("words", "good", "bad"), TWO_ANSWERS, ids=by_words(TWO_ANSWERS))
def test_a_check_is_on_the_response_that_the_words_mean(app, words, good, bad):
    for numbers, verdict in ((good, MET), (bad, UNMET)):
        app.routes = {"*": in_turn(*({"n": n} for n in numbers))}
        assert_verdict(judge(words, planned(words), app.target()), verdict)


def test_a_wait_lies_between_requests_that_are_some_time_apart():
    steps = planned("When GET /a is sent 3 times, 2 seconds apart Then all return 200").plan.steps
    assert [getattr(step, "seconds", None) for step in steps] == [None, 2, None, 2, None]


def test_a_time_after_a_request_is_waited_for():
    steps = planned(f"Two seconds after {MAKE}, GET /kilns/{{id}} MUST return 200").plan.steps
    assert [step.do for step in steps] == ["request", "wait", "request"]


def test_a_value_that_is_spoilt_on_its_way_in_is_not_the_same(app):
    words = f"After {MAKE}, GET /kilns/{{id}} MUST return the same `n`"
    for n, verdict in ((1, MET), (0, HUMAN)):
        app.routes = {"*": reply({"id": 1, "n": n})}
        assert_verdict(judge(words, planned(words), app.target()), verdict)


def test_what_is_awaited_is_not_there_while_it_is_null(app):
    words = f"After {MAKE}, GET /kilns/{{id}} MUST have a `url` within 1 second"
    for url, verdict in (("/x", MET), (None, HUMAN)):
        app.routes = {"*": reply({"id": 1, "url": url})}
        assert_verdict(judge(words, planned(words), app.target()), verdict)


def test_a_cap_is_not_shown_by_a_short_list(app):
    words = "GET /a?limit=100 MUST return no more than 2 entries in `jobs`"
    for jobs, verdict in (([1, 2], MET), ([1], HUMAN), ([1, 2, 3], UNMET)):
        app.routes = {"*": reply({"jobs": jobs})}
        assert_verdict(judge(words, planned(words), app.target()), verdict)


def test_what_was_sent_originally_is_the_first_value():
    words = (
        f'After {MAKE} and PUT /kilns/{{id}} with {{"n": 2}}, GET /kilns/{{id}} MUST return 200 and `n` MUST'
        " equal what I sent originally"
    )
    assert planned(words).plan.steps[-1].checks[-1].value == 1


@pytest.mark.parametrize(
    "words",
    [
        "GET /a MUST return 200 with just the `status` and `version` fields",
        "When GET /a is sent 3 times Then the retries MUST return 409",
        'GET /a MUST NOT have `state` "failed" and `n` 0',
        "When GET /a with `Origin: https://a.example` Then the request MUST be allowed",
        "An error from GET /a MUST be JSON",
        "It MUST",
        "MUST",
        "GET /a MUST return 200 and MUST NOT set `sid`",
        "GET /a with `If-None-Match` set to the `ETag` from a first GET /b MUST return 304",
        f"When {MAKE} Then the kiln is created (201)",
    ],
)
def test_words_that_ask_for_more_than_a_plain_reading_shows_go_to_a_human(words):
    assert planned(words).status != "planned"


def test_a_control_keeps_the_parameters_that_the_route_may_need():
    control, _ = planned("GET /slots?date=2031-01-01&count=3 MUST return 3 items").plan.steps
    assert control.query == {"date": "2031-01-01"}


def test_a_deleted_thing_may_refuse_with_404(app):
    words = f"After {MAKE} and DELETE /kilns/{{id}}, GET /kilns/{{id}} MUST NOT return 200"
    for status, verdict in ((404, MET), (200, UNMET), (500, HUMAN)):
        app.received = []
        app.routes = {
            "GET /kilns/1": lambda _, status=status: reply(
                {}, status if "DELETE /kilns/1" in app.lines else 200
            ),
            "*": reply({"id": 1}),
        }
        assert_verdict(judge(words, planned(words), app.target()), verdict)


def test_what_i_make_is_not_made_by_whoever_is_named_next():
    words = f"Given I send {MAKE} When bob sends GET /kilns/{{id}} Then the status is 200"
    steps = planned(words, actors=["alice", "bob"]).plan.steps
    assert [step.actor for step in steps] == ["signed-in", "bob"]


def test_a_field_that_is_said_to_change_is_not_read_back_as_it_was_sent(app):
    words = 'When POST /kilns with {"n": 1, "label": "A"} Then the kiln is created and `label` is "a"'
    for n, verdict in ((1, MET), (2, UNMET)):
        app.routes = {"*": reply({"id": 1, "n": n, "label": "a"})}
        assert_verdict(
            judge(words, planned(words, operations=[Operation("GET", "/kilns/{id}")]), app.target()), verdict
        )


def test_the_request_that_gave_a_header_is_sent_first_and_once():
    words = "GET /a with `If-None-Match` set to the `ETag` from a first GET /a MUST return 304"
    assert [list(step.headers) for step in planned(words).plan.steps] == [[], ["If-None-Match"]]


def test_a_preflight_names_a_method():
    (step,) = planned("A preflight OPTIONS /a from `Origin: https://a.example` MUST return 204").plan.steps
    assert step.headers["Access-Control-Request-Method"] == "GET"
