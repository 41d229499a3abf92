"""What is denied must have had a chance to be there."""

import pytest

from tests.support.loopback import reply
from tests.support.packhouse import Packhouse
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, judge, planned


@pytest.mark.parametrize("denial", ["no item is ARD", 'the first item is not "ARD"'])
@pytest.mark.parametrize(("ports", "verdict"), [(["HOL"], MET), (["ARD"], UNMET), ([{"code": "ARD"}], HUMAN)])
def test_a_name_is_not_held_against_a_whole_object(app, denial, ports, verdict):
    words = f"GET /ports MUST return 200 and {denial}"
    app.routes = {"*": reply(ports)}
    assert_verdict(judge(words, planned(words), app.target()), verdict)


@pytest.mark.parametrize("denial", ['is no longer "{}"', 'is not "{}" any more'])
@pytest.mark.parametrize(("state", "verdict"), [("loose", MET), ("shipped", HUMAN)])
def test_a_value_that_ends_is_first_seen(app, denial, state, verdict):
    words = "Given a crate When POST /crates/{id}/seal Then its `status` " + denial.format(state)
    assert_verdict(Packhouse().judge(app, words), verdict)


@pytest.mark.parametrize(
    ("name", "defects", "verdict"), [("pin", [], MET), ("by", [], UNMET), ("by", ["lists nothing"], HUMAN)]
)
def test_a_list_that_hides_a_field_has_items(app, name, defects, verdict):
    assert_verdict(Packhouse(*defects).judge(app, f"GET /sheds MUST return 200 with no `{name}`"), verdict)


def test_a_text_that_goes_is_first_seen(app):
    words = (
        'Given POST /notes with {"text": "Wet clay"} When DELETE /notes/{id}'
        ' Then GET /notes does not contain "Wet clay" any more'
    )
    app.routes = {"*": lambda got: reply([] if got.method == "GET" else {"id": 1})}
    assert_verdict(judge(words, planned(words), app.target()), HUMAN)


@pytest.mark.parametrize(
    ("words", "doubt"),
    [
        (
            'Given a shed named "Top" When PATCH /sheds/{id} with {"name": "Low"}'
            " Then GET /sheds does not list Top",
            "its old `name`",
        ),
        (
            'Given a shed When PATCH /sheds/{id} with {"name": ""}'
            " Then it returns 400 and its ETag is unchanged",
            'what "it" is',
        ),
        (
            'Given a crate When POST /loans with {"crate_id": <deleted crate id>} Then it returns 404',
            "does not say which crate",
        ),
    ],
)
def test_another_thing_may_be_meant(words, doubt):
    assert doubt in Packhouse.plan_for(words).reason


def test_an_unknown_id_in_a_body_has_a_real_one_for_its_twin():
    words = 'Given a crate When POST /loans with {"crate_id": <nonexistent id>} Then it returns 404'
    step = Packhouse.plan_for(words).plan.steps[-1]
    assert step.json_body["crate_id"] == step.twin.json_body["crate_id"].replace("${", "${unknown:")


def test_a_gloss_on_a_field_is_not_held_against_the_body(app):
    words = "GET /a MUST return 200 with `tags` empty (an empty array)"
    app.routes = {"*": reply({"tags": []})}
    assert judge(words, planned(words), app.target()).verdict != UNMET


def test_words_left_over_that_may_say_who_is_refused_keep_a_403_from_running():
    words = (
        "Given a swap When GET /swaps/{id} Then it MUST return 403 to a packer other than the one who made it"
    )
    assert not Packhouse.plan_for(words).runs


def test_words_left_over_that_name_the_sender_keep_a_denial_from_running():
    words = "GET /sheds MUST show a packer their own shed and MUST NOT include one made by another packer"
    assert not Packhouse.plan_for(words).runs


@pytest.mark.parametrize(("said", "verdict"), [("is taken", MET), (["is taken"], HUMAN), (["is odd"], UNMET)])
def test_a_list_of_messages_may_say_what_is_asked(app, said, verdict):
    words = 'GET /a MUST return 409 and `errors.slug` says "is taken"'
    app.routes = {"*": reply({"errors": {"slug": said}}, 409)}
    assert_verdict(judge(words, planned(words), app.target()), verdict)


@pytest.mark.parametrize(("shown", "verdict"), [({}, MET), ({"note": None}, HUMAN), ({"note": "a"}, UNMET)])
def test_a_field_that_was_cleared_may_come_back_as_null(app, shown, verdict):
    words = 'When PATCH /a/1 with {"note": null} Then the response does not have a `note`'
    app.routes = {"*": reply({"id": 1} | shown)}
    assert_verdict(judge(words, planned(words), app.target()), verdict)


@pytest.mark.parametrize("target", ["/a.csv", "/a with `Accept: text/csv`"])
def test_a_column_of_a_csv_file_is_no_json_member(app, target):
    words = f"GET {target} MUST return 200 and `name` is present"
    app.routes = {"*": lambda got: (200, [("Content-Type", "text/csv")], b"name\r\nA\r\n")}
    assert_verdict(judge(words, planned(words), app.target()), HUMAN)


@pytest.mark.parametrize(
    ("error", "verdict"),
    [
        ({"code": "locked"}, MET),
        ({"code": "busy", "message": "It is locked now"}, HUMAN),
        ({"code": "busy"}, UNMET),
    ],
)
def test_a_code_after_a_status_is_not_a_word_of_the_message(app, error, verdict):
    words = "GET /a MUST return 409 `locked`"
    app.routes = {"*": reply(error, 409)}
    assert_verdict(judge(words, planned(words), app.target()), verdict)


def test_a_search_that_finds_no_items_has_some_to_leave_out(app):
    words = "GET /sheds?q=zzqx MUST give 200 and no items"
    Packhouse.assert_tells_apart(app, words, "ignores filters")
    assert_verdict(Packhouse("lists nothing").judge(app, words), HUMAN)
