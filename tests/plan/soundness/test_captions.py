"""Words that only describe a spelled-out request need no approval, if the request bears them out."""

import pytest

from holdout.plan.types import Explanation
from tests.support.loopback import reply
from tests.support.studio import plan_for
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, by_words, judge, planned, vetted

FAILS = "Then it returns 422"
KILN = '{"label": "A", "capacity": 4}'
# Each with the status that makes it hold.
BORNE_OUT = [
    (f'Given a mistyped address When POST /a with {{"email": "x"}} {FAILS}', 422),
    (f'Given a negative amount When POST /a with {{"amount": -5}} {FAILS}', 422),
    (f'Given a blank label When POST /a with {{"label": " "}} {FAILS}', 422),
    (f"Given a page size of zero When GET /a?limit=0 {FAILS}", 422),
    (f"Given a day count written as a word When GET /a?days=three {FAILS}", 422),
    (f'Given a van with too many seats When POST /vans with {{"seats": 99}} {FAILS}', 422),
    (f'Given a start time in the past When POST /a with {{"startsAt": "2001-01-01"}} {FAILS}', 422),
    (f'Given a genre that we do not stock When POST /a with {{"genre": "x"}} {FAILS}', 422),
    (f'Given a year before 1450 When POST /a with {{"year": 1449}} {FAILS}', 422),
    (f'Given more than two tags When POST /a with {{"tags": [1, 2, 3]}} {FAILS}', 422),
    (f"Given a body that is a JSON array When POST /a with [1] {FAILS}", 422),
    ('Given a course of six sessions When POST /a with {"sessions": 6} Then it returns 200', 200),
    (f"Given nothing to preview When POST /a with {{}} {FAILS}", 422),
    (f'Given the API is up And an invalid colour When POST /a with {{"colour": "x"}} {FAILS}', 422),
    ("Given no depot has the code XXX When GET /depots/XXX Then it returns 404", 404),
    ("Given a token we never issued When GET /a with `Authorization: Bearer x` Then it returns 401", 401),
    ('Negative amounts MUST be rejected: POST /a with {"amount": -5} returns 422', 422),
    ('A fractional distance MUST be accepted: POST /a with {"distance_km": 1.5} returns 200', 200),
    ('POST /a with {"year": "1999"} MUST return 422, since the year is a string', 422),
    ('POST /a with the future date {"picked_on": "2999-01-01"} MUST return 422', 422),
    ('A class MUST NOT end before it starts: POST /classes with {"start": 9, "end": 8} returns 422', 422),
    ('Given a party of four When POST /a with {"adult": 2, "child": 2} Then it returns 200', 200),
    ('Given a 9 km trip When POST /a with {"km": 9} Then it returns 200', 200),
    ('Given a title with stray spaces When POST /a with {"title": " A "} Then it returns 200', 200),
    ('Given a new dancer When they POST {"name": "A"} to /signup Then it returns 201', 201),
    ("Given a horror fan When she sends GET /a?genre=horror Then it returns 200", 200),
    ("Given a grower planning a harvest When they send GET /a?week=9 Then it returns 200", 200),
    ("Given a caller that tags its calls When GET /a with `X-Request-Id: 1` Then it gets 200", 200),
    ('Given a cached copy of the menu When GET /menu with `If-None-Match: "1"` Then it gets 304', 304),
    ("Given an old bookmark When GET /a Then it returns 410", 410),
    ("Given a browser making a preflight When it sends OPTIONS /a Then it gets 204", 204),
    ("Given the standard price list When GET /prices Then it returns 200", 200),
    (f'Given a mistyped year When POST /a with {{"born": "2094-05-17"}} {FAILS}', 422),
    (f'Given a slip of the finger When POST /a with {{"price": -1}} {FAILS}', 422),
    ("An unknown filter value, as in GET /a?state=lost, MUST return 422", 422),
    ("Given a slug nobody has When GET /shows/zz9 Then it returns 404", 404),
    ("Given I only care about history When I call GET /a?genre=history Then it returns 200", 200),
    ('Given I\'ve got an idea for a show When I POST {"title": "A"} to /shows Then it returns 201', 201),
]  # fmt: skip
# The request does not show them, or they may be a state of the app.
NOT_BORNE_OUT = [
    f'Given a negative amount When POST /a with {{"amount": 5}} {FAILS}',
    f'Given a negative balance When POST /a with {{"amount": -5}} {FAILS}',
    f'Given an empty cart When POST /checkout with {{"cart": "c1"}} {FAILS}',
    f'Given an expired coupon When POST /a with {{"coupon": "X"}} {FAILS}',
    f'Given an invalid expired coupon When POST /a with {{"coupon": "X"}} {FAILS}',
    f'Given a user with too many loans When POST /loans with {{"user_id": 1}} {FAILS}',
    f'Given a broken upstream When POST /a with {{"n": 1}} {FAILS}',
    f'Given an invalid config When POST /a with {{"n": 1}} {FAILS}',
    'Given a mistyped address When POST /a with {"email": "x"} Then it returns 409',
    'Given a stock of 3 When POST /orders with {"quantity": 3} Then it returns 201',
    'Given a party of four When POST /a with {"adult": 2} Then it returns 200',
    'Given a new customer When they POST {"sku": "A"} to /orders Then it returns 201',
    "Given no depot has the code XXX When GET /depots/YYY Then it returns 404",
    f'Given a typo in the config When POST /a with {{"n": 1}} {FAILS}',
    'Given a slip of the finger When POST /a with {"n": 1} Then it returns 201',
    "Given the seed data When GET /a?q=x Then `total` is 0",
    "Given the opening hours When GET /a Then `n` is 5",
    "Given there is no network When GET /depots/9 Then it returns 404",
    "Given no activity When GET /stats Then `activity` is 0",
    "Given the outage When GET /a Then it returns 200",
    "Given the archived prices When GET /prices Then it returns 200",
    "Given the five depots When GET /depots Then it returns 200",
    "Given a premium customer When she sends GET /a Then it returns 200",
    "Given a contractor planning a visit When she sends GET /a Then it returns 403",
    "Given a client that retries When it sends GET /a Then it gets 200",
    "Given a client that has the menu cached When it sends GET /menu Then it gets 200",
    "Given an old bookmark When GET /a Then it returns 200",
    'Every negative amount MUST be rejected: POST /a with {"amount": -5} returns 422',
    'Negative amounts MUST be rejected and logged: POST /a with {"amount": -5} returns 422',
    'Negative amounts MUST be rejected: POST /a with {"amount": -5} returns 200',
    f'Given a negative amount and a cold cache When POST /a with {{"amount": -5}} {FAILS}',
    "GET /a MUST return 200 even when the database is missing",
    "Given the server has a problem When GET /a?x=1 Then it returns 200",
    "Given the app needs an upgrade When GET /a?x=1 Then it returns 200",
    "Given a visitor who wants French When she sends GET /a Then it returns 200",
    'POST /a with {"name": "A"} MUST return 422 if the name is invalid',
    f'Given a weight over 100 When POST /a with {{"weight": -1}} {FAILS}',
    f'Given a name that is too long When POST /a with {{"name": "A"}} {FAILS}',
    f'Given a truncated body When POST /a with {{"name": "A"}} {FAILS}',
    f'Given a start date in the past When POST /a with {{"start_date": "2999-01-01"}} {FAILS}',
    'Given a name with emoji When POST /a with {"name": "A"} Then it returns 201',
]


@pytest.mark.parametrize(("words", "status"), BORNE_OUT, ids=by_words(BORNE_OUT))
def test_a_caption_that_the_request_bears_out_is_decided(app, words, status):
    planning = planned(words)
    app.routes = {"*": reply(b"" if status in (204, 304) else {}, status)}
    assert_verdict(judge(words, planning, app.target()), MET)
    assert vetted(words, planning.plan).status == "planned"
    app.routes = {"*": reply({}, 500)}
    assert_verdict(judge(words, planning, app.target()), UNMET)


@pytest.mark.parametrize("words", NOT_BORNE_OUT, ids=by_words(NOT_BORNE_OUT))
def test_any_other_scene_is_left_over(words):
    assert planned(words).status != "planned"


@pytest.mark.parametrize(
    ("words", "is_planned"),
    [
        (f'Given a kiln with no label When POST /kilns with {{"capacity": 4}} {FAILS}', True),
        (f"Given a kiln with no label When POST /kilns with {KILN} {FAILS}", False),
        (f'Given I forgot the label When I POST /kilns with {{"capacity": 4}} {FAILS}', True),
        (f"Given I forgot the label When I POST /kilns with {KILN} {FAILS}", False),
        ('A label is mandatory: POST /kilns with {"capacity": 4} MUST return 422', True),
        ('A label is mandatory: POST /kilns with {"capacity": 4} MUST return 201', False),
        (f"Given no fuel is chosen When POST /kilns with {KILN} Then it returns 201", True),
        (f"Given I only fill in the required fields When POST /kilns with {KILN} Then it returns 201", True),
        (f"Given the admin has news When she sends POST /kilns with {KILN} Then it returns 201", True),
        (f"Given a glazer with a question When they send POST /kilns with {KILN} Then it returns 201", False),
        ("Given the kiln list When GET /kilns Then `total` is 2", False),
    ],
)
def test_the_context_says_what_could_be_sent_or_set_up(words, is_planned):
    assert (plan_for(words).status == "planned") == is_planned


@pytest.mark.parametrize(
    ("words", "good", "bad"),
    [
        ("Given the five seeded depots When GET /depots Then `n` is 5", {"n": 5}, {"n": 4}),
        ("Given the seed data When GET /depots Then `n` is 5", {"n": 5}, {"n": 4}),
        ("The last page, GET /a?page=3, MUST have `next` null", {"next": None}, {"next": "/a?page=4"}),
        ("Paging past the end with GET /a?page=9 MUST return an empty array", [], [1]),
        ("Given nothing matches When GET /a?q=zzz Then `total` is 0", {"total": 0}, {"total": 1}),
        ('Codes are case-insensitive: GET /a/usd MUST return `code` "USD"', {"code": "USD"}, {"code": "usd"}),
    ],
)
def test_the_checks_may_bear_it_out(app, words, good, bad):
    for body, verdict in ((good, MET), (bad, UNMET)):
        app.routes = {"*": lambda received, body=body: reply(body if received.path != "/a" else [1])}
        assert_verdict(judge(words, planned(words), app.target()), verdict)


def test_an_env_without_the_shipped_data_has_not_failed(app):
    words = 'Given the Leeds depot When GET /depots/LDS Then `name` is "Leeds"'
    app.routes = {"*": reply({}, 404)}
    assert_verdict(judge(words, planned(words), app.target()), HUMAN)


def test_another_planner_may_call_a_caption_an_explanation():
    words = BORNE_OUT[0][0]
    explains = [Explanation(quote="Given a mistyped address")]
    assert vetted(words, planned(words).plan.model_copy(update={"explains": explains})).status == "planned"
