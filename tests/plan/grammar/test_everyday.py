"""Everyday set-up, lists and read-backs. Each criterion is met on the hire shop, and unmet on its defects."""

import pytest

from tests.support.hire_shop import HireShop
from tests.support.wording import MET, UNMET, by_words

ONLY_KICK = 'When GET /wheels?drive=kick Then every wheel has `drive` "kick"'
SORTED = "When GET /wheels?sort=price_cents Then they are sorted by `price_cents` ascending"

LISTS = [
    (f"Given the catalogue holds both kick and electric wheels {ONLY_KICK}", "ignores filters"),
    (f"Given a mix of kick and electric wheels {ONLY_KICK}", "ignores filters"),
    (f"Given wheels exist in both the `kick` and `electric` drives {ONLY_KICK}", "ignores filters"),
    (
        "With one placed and one cancelled hire in place, GET /hires?status=cancelled MUST show only"
        " cancelled hires",
        "ignores filters",
    ),
    (f"Given three wheels created in no particular order {SORTED}", "ignores filters"),
    (f"Given several wheels with different prices {SORTED}", "ignores filters"),
    (
        'Given wheels named "Al" and "Bo" When GET /wheels Then "Bo" is listed before "Al"',
        "lists oldest first",
    ),
    ("Given two wheels When GET /wheels Then the more recent one comes first", "lists oldest first"),
    (
        'Given wheels "Old Blue" and "Big Red" When GET /wheels?q=blue Then "Old Blue" is in the results'
        ' and "Big Red" is not',
        "ignores filters",
        "lists nothing",
    ),
    (
        "GET /hires?wheel_id={id} MUST list that wheel's hires and no others",
        "ignores filters",
        "lists nothing",
    ),
    ("Adding a wheel MUST raise the `X-Total-Count` on GET /wheels by one", "lists nothing"),
    ("Adding a wheel MUST increase the number of wheels in GET /wheels by one", "lists nothing"),
    ("After a wheel is created, GET /export.csv MUST contain its name", "exports nothing"),
    ("When I add a wheel with `price_cents` 7 Then GET /wheels includes it", "lists nothing"),
    ("When the manager deletes a wheel, the API MUST remove it from GET /wheels", "deletes nothing"),
]
OWNERS = [
    ("A potter's GET /hires MUST NOT include hires placed by another potter", "allows strangers"),
    ("A potter's GET /hires MUST NOT show anyone else's hires", "allows strangers"),
    ("Potters MUST NOT see each other's hires in GET /hires", "allows strangers"),
    ("A potter MUST only see their own hires in GET /hires", "allows strangers"),
    (
        "Given a potter has a hire When another potter calls GET /hires Then they don't see it",
        "allows strangers",
    ),
    (
        "Given both potters have placed hires When one of them calls GET /hires Then the list contains"
        " their own hire and none of the other potter's",
        "allows strangers",
    ),
    (
        "When the manager calls GET /hires, the list MUST include a hire that a potter has just placed",
        "lists nothing",
    ),
    (
        "Given an existing hire When its requester sends GET /hires/{id} Then it returns 200",
        "locks makers out",
    ),
    ("GET /hires/{id} MUST answer 200 to the potter who placed the hire", "locks makers out"),
    ("GET /wheels MUST NOT work without a token (401)", "allows no token"),
]
REQUESTS = [
    ('A wheel added with only the required fields MUST come back with `drive` "kick"', "has another default"),
    ('POST /wheels with just a `name` and a `price_cents` MUST return `drive` "kick"', "has another default"),
    ('Adding a wheel with a bad email ("nope") MUST return 422', "allows a bad email"),
    ("The API MUST accept a wheel whose name is exactly 40 characters long", "one too short"),
    (
        'Given a wheel When a potter calls POST /hires with its `wheel_id` Then `status` is "placed"',
        "starts confirmed",
    ),
    (
        'Given a wheel When POST /hires is sent for that wheel from "2031-06-02" to "2031-06-06"'
        ' Then `ends_on` is "2031-06-06"',
        "loses the end",
    ),
    ("GET /wheels/{id} with a random UUID MUST return 404", "allows an unknown id"),
    ("GET /quote MUST return 422", "allows half a quote"),
    (
        'Given a cancelled hire When the manager sets its status to "confirmed" Then it returns 409',
        "allows reviving",
    ),
    (
        "Given I've placed a hire with an `Idempotency-Key` header When I send the same request again Then"
        " I get back the same hire `id`",
        "ignores keys",
    ),
]
READ_BACKS = [
    (
        "Given a wheel When the manager PATCHes `price_cents` to 425 Then reading the wheel back shows 425",
        "saves no change",
    ),
    (
        "Given a wheel When the manager changes its price to 7 Then a later GET shows the new price",
        "saves no change",
    ),
    ('A wheel created with email "A@B.example" MUST read back as "a@b.example"', "keeps capitals"),
    (
        'Given an unoiled wheel, PATCH /wheels/{id} with {"oiled": true} MUST change `oiled`',
        "saves no change",
    ),
    (
        "When only the `name` of an existing wheel is updated, the API MUST NOT alter its `drive`",
        "resets the drive",
    ),
    ("When I add a wheel Then the response includes the wheel's `id` and `name`", "answers with no name"),
    ("When I add a valid wheel Then I get a 201 and can read it back from GET /wheels/{id}", "garbles"),
    (
        "POST /wheels with a valid body MUST return 201 and a `Location` header that leads to the new wheel",
        "garbles",
    ),
    ("The `Location` returned for a new wheel MUST resolve to that wheel", "garbles"),
    (
        "Following the `Location` header from a successful POST /wheels MUST return the wheel that was"
        " just created",
        "garbles",
    ),
    ("Wheels the manager adds MUST still be there after a restart", "forgets on restart"),
]
CASES = [*LISTS, *OWNERS, *REQUESTS, *READ_BACKS]
DOUBTFUL = [
    f"Given two wheels created in no particular order {SORTED}",
    f"Given wheels for both `kick` and `steam` {ONLY_KICK}",
    "GET /hires MUST return only the caller's own hires",
    "A potter's GET /hires MUST NOT include hires disputed by another potter",
    "GET /hires/{id} MUST answer 200 to the potter who disputed the hire",
    'Given hires on "2031-06-09" and "2031-06-02" When GET /hires Then the earlier one comes first',
    "Given a random wheel When GET /wheels/{id} Then it returns 404",
    "POST /wheels with a `name` MUST return 422",
    "Given a wheel When the manager changes its price to 7 Then a later GET shows the new colour",
    "The `Location` returned for a new wheel MUST be absolute",
]


@pytest.mark.parametrize("case", CASES, ids=by_words(CASES))
def test_it_tells_a_right_app_from_a_broken_one(app, case):
    HireShop.assert_tells_apart(app, *case)


@pytest.mark.parametrize("words", DOUBTFUL, ids=by_words(DOUBTFUL))
def test_a_doubtful_reading_goes_to_a_human(words):
    assert HireShop.plan_for(words).status != "planned"


@pytest.mark.parametrize(
    "words",
    [
        "GET /quote?wheels=2 MUST return 422",
        "GET /quote?wheels=2 MUST return 422 and grumble about `days`",
        "Given an anonymous caller When GET /quote Then it returns 422",
    ],
)
def test_a_required_parameter_that_we_add_never_gives_unmet(app, words):
    assert HireShop().judge(app, words).verdict != UNMET


def test_a_location_that_leads_nowhere_is_not_met(app):
    words = "The `Location` returned for a new wheel MUST resolve to that wheel"
    assert HireShop("misplaces").judge(app, words).verdict != MET
