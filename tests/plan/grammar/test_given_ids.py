"""Ids that are sent on: each must be of the thing that the words pick."""

import pytest

from tests.support.packhouse import Packhouse

TWO_SHEDS = (
    'Given POST /sheds with {"name": "Top Barn", "kind": "barn"}'
    ' and POST /sheds with {"name": "Low", "kind": "barn"}'
)
DAYS = '`starts_on` "2041-03-05" and `ends_on` "2041-03-09"'


def planned_after_two_sheds(request):
    return Packhouse.plan_for(f"{TWO_SHEDS} When {request} Then it returns 200")


def sheds_in(planning, *values):
    """Each value as the name of the shed that it is captured from."""
    steps = planning.plan.steps
    names = {f"${{{name}}}": step.json_body["name"] for step in steps[:2] for name in step.capture}
    return [names[value] for value in values]


@pytest.mark.parametrize(
    ("placeholder", "shed"),
    [
        ("{Top Barn id}", "Top Barn"),
        ("<Low's id>", "Low"),
        ("{first shed id}", "Top Barn"),
        ("{second_id}", "Low"),
        ("{A's id}", "Top Barn"),
    ],
)
def test_a_placeholder_picks_its_thing(placeholder, shed):
    planning = planned_after_two_sheds(f"GET /sheds/{placeholder}")
    assert planning.status == "planned"
    assert sheds_in(planning, planning.plan.steps[-1].path.removeprefix("/sheds/")) == [shed]


@pytest.mark.parametrize("placeholder", ["{Far Barn id}", "{third shed id}"])
def test_a_placeholder_that_fits_no_thing_goes_to_a_human(placeholder):
    assert "does not say which shed" in planned_after_two_sheds(f"GET /sheds/{placeholder}").reason


@pytest.mark.parametrize(
    ("sent", "origin_and_target"),
    [
        (f"their ids as `from_shed_id` and `to_shed_id`, {DAYS}", ["Top Barn", "Low"]),
        (f"their ids as `to_shed_id` and `from_shed_id`, {DAYS}", ["Low", "Top Barn"]),
        (f"the second as `from_shed_id`, the first as `to_shed_id`, {DAYS}", ["Low", "Top Barn"]),
        ('{"from_shed_id": <Low id>, "to_shed_id": "{Top Barn id}"}', ["Low", "Top Barn"]),
    ],
)
def test_two_ids_go_where_the_words_put_them(sent, origin_and_target):
    planning = planned_after_two_sheds(f"POST /swaps with {sent}")
    assert planning.status == "planned"
    body = planning.plan.steps[-1].json_body
    assert sheds_in(planning, body["from_shed_id"], body["to_shed_id"]) == origin_and_target


def test_a_first_request_that_gave_a_header_is_not_sent_again():
    words = "Repeating GET /sheds with If-None-Match set to the ETag of the first GET MUST return 304"
    assert [bool(step.headers) for step in Packhouse.plan_for(words).plan.steps] == [False, True]


def test_an_article_after_of_gives_a_field_no_value():
    planning = Packhouse.plan_for("The `id` of a newly added shed MUST match `^[0-9]+$`")
    steps = planning.plan.steps if planning.runs else []
    assert not any(check.of == "body" for step in steps for check in step.checks)


def test_a_thing_that_the_manager_is_to_see_listed_is_someone_elses():
    steps = Packhouse.plan_for("Given a shed When the manager sends GET /sheds Then it is listed").plan.steps
    assert [step.actor for step in steps] == ["packer", "manager"]
