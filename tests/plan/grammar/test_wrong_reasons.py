"""Plans that would hold, or fail, for another reason than the words give."""

from copy import deepcopy

import pytest

from tests.support.depot import SHAPES, Depot, assert_judged
from tests.support.loopback import reply
from tests.support.stateful import json_of
from tests.support.studio import OPENAPI, Studio
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, planned


class ResetsOptions(Studio):
    def on_patch(self, received, kiln):
        kiln["portable"] = received.json.get("portable", False)
        return super().on_patch(received, kiln)


class ForAuthors(Studio):
    openapi = deepcopy(OPENAPI)
    openapi["paths"]["/kilns/{id}"]["patch"]["summary"] = "Change a kiln (author or admin)"

    def on_patch(self, received, kiln):
        is_admin = received.headers["Authorization"].endswith(self.tokens["admin"])
        self.refuse("admins only" in self.defects and not is_admin, 403, "authors")
        return super().on_patch(received, kiln)


class RetiresFirst(Studio):
    def on_retire(self, received, kiln):
        kiln["state"] = "retired"
        return reply(kiln)


def test_the_other_fields_include_the_optional_ones(app):
    words = 'Given a kiln When PATCH /kilns/{id} with {"label": "Z"} Then the other fields are unchanged'
    assert_verdict(Studio().judge(app, words), MET)
    assert_verdict(ResetsOptions().judge(app, words), UNMET)


def test_a_route_for_the_author_or_an_admin_is_tried_by_the_author(app):
    words = 'Given a kiln When I PATCH /kilns/{id} with {"label": "Z"} Then I get a 200'
    assert_verdict(ForAuthors().judge(app, words), MET)
    assert_verdict(ForAuthors("admins only").judge(app, words), HUMAN)


def test_a_state_after_whose_is_set_up(app):
    words = 'POST /kilns/{id}/retire for a kiln whose `state` is "retired" MUST return 409'
    Studio.assert_tells_apart(app, words, "allows retiring twice")


def test_a_value_after_whose_is_not_sent_in_place_of_being_set_up():
    assert (
        "Set it up in a Given"
        in Studio.plan_for('PATCH on a kiln whose `fuel` is "gas" MUST return 200').reason
    )


def test_a_rejected_body_is_not_a_rejected_sender(app):
    class Forbids(Studio):
        def on_firings(self, received, kiln):
            return reply({}, int(*self.defects))

    words = 'Given a kiln When POST /kilns/{id}/firings with {"cone": 0} Then it is rejected'
    for status, verdict in (("422", MET), ("403", HUMAN), ("404", HUMAN), ("201", UNMET)):
        assert_verdict(Forbids(status).judge(app, words), verdict)


def test_an_action_that_someone_cannot_take_is_not_taken(app):
    words = "Another user MUST NOT be able to retire a kiln"
    assert_verdict(RetiresFirst().judge(app, words), MET)
    assert_verdict(RetiresFirst("acts before refusing").judge(app, words), HUMAN)


@pytest.mark.parametrize(("message", "verdict"), [("bad form", MET), ("bad format", HUMAN), ("bad", UNMET)])
def test_a_word_is_mentioned_whole(app, message, verdict):
    words = 'POST /crates with {"form": 1} MUST return 422 and `error.message` MUST mention `form`'
    assert_judged(app, verdict, words, reply({"error": {"message": message}}, 422))


def test_a_second_whose_is_not_said_of_every_entry():
    words = 'GET /a MUST return an `items` entry whose `code` is "a" and whose `kind` is not "b"'
    assert planned(words).reason == 'nothing checks "whose `kind` is not "b""'


def test_names_after_returns_may_be_those_of_the_things_listed(app):
    assert_verdict(Studio().judge(app, "GET /kilns?fuel=gas MUST return `raku-a` and `salt-b`"), HUMAN)


def test_a_status_that_is_still_so_after_a_refusal_is_the_things():
    words = 'Given a crate When DELETE /crates/{id} Then it returns 409 and `status` is still "packed"'
    last = planned(words, beside=SHAPES).plan.steps[-1]
    assert (last.method, last.checks[-1].value) == ("GET", "packed")


def test_a_guest_that_the_app_keeps_is_no_sender():
    words = (
        'Given I have registered a guest by sending POST /guests with {"n": 1} When GET /guests/{id} Then 200'
    )
    beside = ["GET /guests MUST return 200"]
    assert planned(words, beside=beside, actors=["clerk"]).plan.steps[0].actor == "signed-in"


@pytest.mark.parametrize(("searches", "verdict"), [(True, MET), (False, UNMET)])
def test_a_page_of_a_search_lies_among_things_that_it_leaves_out(app, searches, verdict):
    crates = []

    def route(received):
        if received.method == "POST":
            crates.insert(0, {"id": len(crates), **received.json})
            return reply(crates[0], 201)
        found = [one for one in crates if "Cedar" in one["label"] or not searches]
        return reply(found[1:2] if "skip" in received.path else found)

    words = (
        'Given POST /crates with {"label": "Cedar A"} and POST /crates with {"label": "Cedar B"}'
        ' When GET /crates?q=Cedar&skip=1&limit=1 Then it returns 1 item and each item has `label` "Cedar A"'
    )
    assert_judged(app, verdict, words, route, beside=['POST /crates with {"label": "Oak"} MUST return 201'])


@pytest.mark.parametrize(
    "outcome",
    [
        "GET /kilns/{id}/firings?limit=2 Then `items` has 2 items and `total` is 3",
        "GET /kilns/{id}/firings?limit=3 Then `items` has 3 items and `has_more` is false",
        "GET /kilns/{id}/firings Then `items` has 3 items and each item has `id`",
    ],
)
def test_nothing_is_added_to_the_children_that_a_parent_comes_with(outcome):
    planning = Studio.plan_for('Given POST /kilns with {"label": "A", "capacity": 1} When ' + outcome)
    assert [step.method for step in planning.plan.steps].count("POST") == 1


def test_a_request_in_brackets_does_not_share_the_outcome():
    words = 'A crate (POST /crates with {"n": 1}), POST /crates/{id}/pots with {"n": 0} MUST return 422'
    steps = planned(words).plan.steps if planned(words).runs else []
    assert not any(check.quote for step in steps if step.path == "/crates" for check in step.checks)


@pytest.mark.parametrize(("answer", "verdict"), [(409, MET), (422, HUMAN), (403, HUMAN), (201, UNMET)])
def test_a_made_up_body_may_be_what_is_refused_in_place_of_the_conflict(app, answer, verdict):
    class Answers(Studio):
        def on_firings(self, received, kiln):
            return reply({}, answer)

    words = "Given a retired kiln When POST /kilns/{id}/firings with a valid body Then it returns 409"
    assert_verdict(Answers().judge(app, words), verdict)


def test_a_field_that_is_named_after_a_thing_may_take_its_slug():
    kiln, text = {"id": {"type": "integer"}, "slug": {"type": "string"}}, {"type": "string"}

    class BySlug(Studio):
        openapi = OPENAPI | {
            "paths": {
                "/kilns": {
                    "post": {
                        "requestBody": json_of({"label": text}, "label"),
                        "responses": {"201": json_of(kiln)},
                    }
                },
                "/kilns/{slug}": {"get": {"responses": {"200": json_of(kiln)}}},
                "/pots": {"post": {"requestBody": json_of({"kiln": text}, "kiln"), "responses": {"201": {}}}},
            }
        }

    making, sending = BySlug.plan_for("Given a kiln When POST /pots with a valid body Then 201").plan.steps
    assert making.capture[sending.json_body["kiln"][2:-1]][0] == "$.slug"


@pytest.mark.parametrize(("slugs", "verdict"), [("ab", MET), ("aa", UNMET)])
def test_the_two_things_that_were_made_are_no_list(app, slugs, verdict):
    words = "POST /crates with {} twice MUST return 201, and the two crates MUST have different `slug` values"
    waiting = iter(slugs)
    assert_judged(app, verdict, words, lambda _: reply({"slug": next(waiting)}, 201))


@pytest.mark.parametrize(("answer", "verdict"), [({"id": 1}, MET), ({"id": None}, HUMAN), ({}, UNMET)])
def test_null_is_no_id(app, answer, verdict):
    assert_judged(
        app, verdict, 'POST /crates with {"label": "A"} MUST return 201 with an id', reply(answer, 201)
    )


@pytest.mark.parametrize(("answer", "verdict"), [({"size": ["bad"]}, MET), ({"detail": "bad size"}, UNMET)])
def test_a_message_under_a_field_has_that_key(app, answer, verdict):
    words = 'POST /crates with {"size": 0} MUST return 400 with a message under `size`'
    assert_judged(app, verdict, words, reply(answer, 400))


@pytest.mark.parametrize(("size", "verdict"), [(10, MET), (15, UNMET)])
def test_a_default_page_is_filled_first(app, size, verdict):
    assert_judged(app, verdict, "GET /crates MUST return 10 items by default", Depot(size=size))


def test_a_child_is_made_while_its_parent_still_takes_one(app):
    words = "Given a retired kiln that has a firing When DELETE /kilns/{id} Then it returns 409"
    Studio.assert_tells_apart(app, words, "allows deleting a used kiln")


@pytest.mark.parametrize(("more", "verdict"), [(False, MET), (True, UNMET)])
def test_a_last_page_that_is_just_full_has_nothing_beyond_it(app, more, verdict):
    words = "GET /shelves?limit=2 MUST return 2 items and `has_more` false"
    assert_judged(app, verdict, words, reply({"items": [1, 2], "has_more": more}))


def test_a_refusal_has_no_list_to_fill(app):
    words = "GET /kilns without a token MUST return 401 and MUST NOT contain `items`"
    assert_verdict(Studio().judge(app, words), MET)


def test_a_thing_with_no_known_body_is_not_ranked():
    words = "A newly created plot MUST be the first item in `GET /plots`"
    assert "no valid body is known" in planned(words, beside=["GET /plots MUST return 200"]).reason
