"""A thing is taken to the state that a request needs, as the routes' summaries tell."""

import re

import pytest

from holdout.actors import Actor
from tests.support.loopback import reply
from tests.support.stateful import Service, json_of
from tests.support.wording import HUMAN, MET, assert_verdict, by_words

TEXT = {"type": "string"}
FAIR = {"name": TEXT, "status": {"type": "string", "enum": ["draft", "open", "postponed"]}}


def route_that(summary, takes=None, shows=FAIR):
    body = {"requestBody": json_of(takes, *takes)} if takes else {}
    return {"summary": summary, "responses": {"200": json_of(shows)}, **body}


class Fairs(Service):
    """A draft is only its maker's to see."""

    actors = {name: Actor(bearer_env=name) for name in ("organiser", "trader")}  # noqa: RUF012
    tokens = {name: name for name in actors}  # noqa: RUF012
    openapi = {  # noqa: RUF012
        "openapi": "3.1.0",
        "paths": {
            "/fairs": {"post": route_that("Start a draft", {"name": TEXT})},
            "/fairs/{id}": {"get": route_that("Read a fair"), "patch": route_that("Edit", {"name": TEXT})},
            "/fairs/{id}/stalls": {"post": route_that("Add a stall", {"name": TEXT}, {"name": TEXT})},
            "/fairs/{id}/announce": {
                "post": route_that("Announce a draft that has at least one stall, making it open")
            },
            "/fairs/{id}/tickets": {"post": route_that("Sell a ticket for an open fair", {"name": TEXT}, {})},
            "/fairs/{id}/transitions": {
                "post": route_that(
                    "Move it on", {"event": {"type": "string", "enum": ["resume", "postpone"]}}
                )
            },
        },
    }

    def __init__(self, *defects):
        super().__init__(*defects)
        self.fairs = {}

    def route(self, received):
        sender = received.headers["Authorization"]
        key, part = re.fullmatch(r"/fairs(?:/(\d+))?(?:/(\w+))?", received.path).groups()
        if not key:
            fair = {"id": next(self.serial), "status": "draft", "by": sender, "stalls": 0, **received.json}
            self.fairs[fair["id"]] = fair
            return reply(fair, 201)
        fair = self.fairs[int(key)]
        self.refuse(fair["status"] == "draft" and fair["by"] != sender, 404, "a peek")
        if part == "stalls":
            fair["stalls"] += 1
        elif part == "announce":
            self.refuse(not fair["stalls"] or fair["status"] != "draft", 409, "an announcement")
            fair["status"] = "open"
        elif part == "tickets":
            self.refuse(fair["status"] != "open", 409, "a sale")
            self.refuse(not received.json["name"], 422, "a blank")
            fair["status"] = "postponed" if "sells out" in self.defects else fair["status"]
            return reply({"id": 1}, 200 if "answers 200" in self.defects else 201)
        elif part == "transitions" and "never moves" not in self.defects:
            fair["status"] = {"postpone": "postponed", "resume": "open"}[received.json["event"]]
        elif received.method == "PATCH":
            self.refuse("If-Match" in received.headers, 412, "a stale edit")
        return reply(fair)


SELL = "When POST /fairs/{id}/tickets is sent with a valid body"
CASES = [
    ('Given an open fair When it is fetched Then `status` is "open" and `stalls` is 1', None),
    ("Given an open fair When it is announced Then it returns 409", "allows an announcement"),
    (f"Given a fair {SELL} Then it returns 201", "answers 200"),
    (f"Given a draft {SELL} Then it returns 409", "allows a sale"),
    ("Given a draft of mine with no stalls When I announce it Then it returns 409", "allows an announcement"),
    (f"Given a postponed fair {SELL} Then it returns 409", "allows a sale"),
    ('Given a fair When I postpone it Then `status` is "postponed"', "never moves"),
    ('When POST /fairs/{id}/tickets is sent with {"name": ""} Then it returns 422', "allows a blank"),
    ("Given a draft When the trader fetches it Then it is refused", "allows a peek"),
    ("Given a draft When the trader fetches it Then it returns 404", "allows a peek"),
    ('A PATCH to your own fair with `If-Match: "old"` MUST return 412', "allows a stale edit"),
]


@pytest.mark.parametrize(("words", "defect"), CASES, ids=by_words(CASES))
def test_it_tells_a_right_app_from_a_broken_one(app, words, defect):
    Fairs.assert_tells_apart(app, words, *filter(None, [defect]))


@pytest.mark.parametrize(
    ("words", "defect"),
    [
        ("Given a postponed fair When it is fetched Then it returns 200", "never moves"),
        ("Given an open fair with a ticket When it is announced Then it returns 409", "sells out"),
        ('A PATCH to a fair with `If-Match: "old"` MUST return 412', "forbids a stale edit"),
    ],
)
def test_a_pass_for_another_reason_goes_to_a_human(app, words, defect):
    assert_verdict(Fairs().judge(app, words), MET)
    assert_verdict(Fairs(defect).judge(app, words), HUMAN)


def test_a_fair_that_is_said_to_be_new_is_left_so():
    planning = Fairs.plan_for(f"Given a new fair {SELL} Then it returns 201")
    assert [step.path.rpartition("/")[2] for step in planning.plan.steps] == ["fairs", "tickets"]


@pytest.mark.parametrize(
    "words",
    [
        'POST /fairs/{id}/tickets with {"name": ""} MUST be rejected',
        "Announcing a draft fair MUST return 200",
        "Given an open fair with two stalls When it is fetched Then `stalls` is 2",
        "Given a fair with a 30-minute stall When it is fetched Then `stalls` is 1",
    ],
)
def test_a_state_or_a_count_of_our_own_making_decides_nothing(app, words):
    assert_verdict(Fairs().judge(app, words), HUMAN)
