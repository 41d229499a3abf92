"""Things that may belong to another, or come with children of their own."""

import pytest

from tests.support.stateful import json_of
from tests.support.studio import OPENAPI, Studio

TEXT, NUMBER = {"type": "string"}, {"type": "integer"}
LINES = {"type": "array", "items": {"type": "object", "properties": {"note": TEXT}, "required": ["note"]}}
SITE = {"id": NUMBER, "slug": TEXT, "meter_count": NUMBER, "locked": {"type": "boolean"}}
METER = {"name": TEXT, "site_id": NUMBER, "body": TEXT, "lines": LINES}
NEW_METER = json_of(METER, "name")
NEW_METER["content"]["application/json"]["example"] = {"name": "North", "lines": [{"note": "A"}]}


def route(takes=None, shows=None):
    answers = {"responses": {"200": json_of(shows)} if shows else {"204": {}}}
    return answers | ({"requestBody": takes} if takes else {})


class Grid(Studio):
    """Only planned for. A meter may belong to a site."""

    openapi = OPENAPI | {
        "paths": {
            "/sites": {"post": route(json_of({"name": TEXT}, "name"), SITE)},
            "/sites/{id}": {"get": route(shows=SITE), "delete": route()},
            "/sites/{id}/lock": {"post": route(shows=SITE)},
            "/meters": {
                "get": route(shows={"items": LINES}),
                "post": route(NEW_METER, METER | {"id": NUMBER}),
            },
            "/meters/{id}": {
                "get": route(shows=METER),
                "patch": route(json_of(METER), METER),
                "delete": route(),
            },
            "/meters/{id}/lines": {"post": route(json_of({"note": TEXT}, "note"), {"note": TEXT})},
        }
    }


def steps_for(words):
    planning = Grid.plan_for(words)
    assert planning.status == "planned", planning.reason
    return planning.plan.steps


def test_a_child_is_given_its_parent_where_that_is_optional():
    site, meter, _ = steps_for("Given a site with a meter When DELETE /sites/{id} Then it returns 409")
    assert meter.json_body["site_id"][2:-1] in site.capture


@pytest.mark.parametrize(("given", "has_lines"), [("an empty meter", False), ("a meter", True)])
def test_an_empty_thing_has_none_of_the_children_in_its_example(given, has_lines):
    meter, _ = steps_for(f"Given {given} When DELETE /meters/{{id}} Then it returns 204")
    assert ("lines" in meter.json_body) == has_lines


def test_a_thing_that_outlives_another_need_not_refer_to_it_still():
    read = steps_for("Given a site with a meter When the site is deleted Then the meter still exists")[-1]
    assert "site_id" not in read.checks[-1].value


def test_a_field_of_another_thing_is_not_missed_in_this_answer():
    deleting = steps_for("Given a site with a meter When the meter is deleted Then `meter_count` is 0")[-1]
    first = next(check for check in deleting.checks if check.of == "json")
    assert (first.quote, first.op) == ("", "present")


def test_a_flag_that_a_refused_action_would_set_is_read():
    read = steps_for("Another user MUST NOT be able to lock a site")[-1]
    assert read.checks[-1].value == {"locked": True}


@pytest.mark.parametrize(
    ("words", "doubt"),
    [
        ("POST /meters with an empty body MUST return 422", "or the field `body`"),
        ("PATCH /meters/{id} MUST NOT change `name`", "tries to change `name`"),
        (
            "Given a meter When GET /meters?site_id={site_id} Then the meter is listed",
            "which site the filter",
        ),
    ],
)
def test_words_with_two_readings_are_not_planned(words, doubt):
    assert doubt in Grid.plan_for(words).reason
