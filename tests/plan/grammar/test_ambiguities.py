"""Words with two readings, and answers that only seem to settle a criterion."""

import pytest

from tests.support.glazery import Glazery
from tests.support.loopback import reply
from tests.support.wording import HUMAN, MET, UNMET, assert_verdict, by_words, judge, planned

A_TASK = 'Given a task created via POST /tasks with {"title": "a"}'
SHAPES = ['POST /tasks with {"title": "a"} MUST return 201', "GET /tasks/{id} MUST return 200"]

IN_DOUBT = [
    "POST /counter/reset MUST set `value` to 0",
    "When POST /counter/reset is sent Then GET /counter returns `value` 0",
    "When POST /likes is sent twice Then `count` is unchanged",
    f"{A_TASK} When POST /tasks/{{id}}/like is sent twice Then the task is unchanged",
    f"{A_TASK} When POST /tasks/{{id}}/like is sent twice Then GET /tasks/{{id}} shows `likes` unchanged",
    'POST /tasks MUST return 422 with {"title": "is required"}',
    'POST /tasks MUST return 409 with {"title": "taken"}',
    "Given a task When POST /tasks Then it returns 422",
    'POST /tasks MUST return `error` "no title"',
    'When POST /tasks is sent Then it rejects {"title": ""} and {"title": 5} with 422',
]


def verdict_on(app, words, routes, beside=SHAPES):
    app.routes = routes
    return judge(words, planned(words, beside=beside), app.target())


@pytest.mark.parametrize("words", IN_DOUBT, ids=by_words(IN_DOUBT))
def test_two_readings_go_to_a_human(words):
    assert planned(words, beside=SHAPES).status != "planned"


def test_a_list_after_the_status_is_not_sent():
    words = 'A task missing `title` MUST get 422, with `["is required"]` under each name in `errors`'
    assert planned(words, beside=SHAPES).plan is None


@pytest.mark.parametrize(
    "words",
    [
        'return a list that starts with "a" and ends with "b"',
        'order `data` by age, beginning with "a"',
        'return 200 and be sorted ascending, starting with "a"',
    ],
)
def test_the_end_of_a_list_is_not_the_end_of_the_body(words):
    plan = planned(f"GET /tasks MUST {words}").plan
    assert not any("_with" in check.op for step in (plan.steps if plan else ()) for check in step.checks)


def test_a_thing_that_may_belong_to_a_later_one_goes_to_a_human():
    outcome = "When the manager deletes the glaze Then it returns 409"
    assert Glazery.plan_for(f"Given a pot and a glaze {outcome}").status != "planned"
    assert Glazery.plan_for(f"Given a glaze and a pot {outcome}").status == "planned"


def test_an_adjective_stays_with_its_own_noun():
    words = "Given a gloss glaze and a matte batch When GET /glazes Then it returns 200"
    assert Glazery.plan_for(words).status != "planned"


@pytest.mark.parametrize("change", ["POST /tasks/{id}/reopen", 'PATCH /tasks/{id} with {"done": false}'])
@pytest.mark.parametrize("beside", [SHAPES, []], ids=["with a read", "without"])
@pytest.mark.parametrize(("at_first", "after", "verdict"), [(0, 0, HUMAN), (1, 0, MET), (1, 1, UNMET)])
def test_a_change_counts_only_from_another_value(app, change, beside, at_first, after, verdict):
    def task(received):
        is_changed = received.method != "GET" and received.path != "/tasks"
        return reply({"id": 1, "done": bool(after if is_changed else at_first)})

    words = f"{A_TASK} When {change} Then `done` is false"
    assert_verdict(verdict_on(app, words, {"*": task}, beside), verdict)


@pytest.mark.parametrize(("title", "verdict"), [(" Raku ", MET), ("Raku", HUMAN), ("Rak", UNMET)])
def test_a_value_may_be_tidied_on_its_way_in(app, title, verdict):
    words = 'POST /tasks with {"title": " Raku "} MUST return 200 and the task is saved'
    assert_verdict(verdict_on(app, words, {"*": reply({"id": 1, "title": title})}), verdict)


@pytest.mark.parametrize(("name", "verdict"), [("Bo", MET), ("Alice", HUMAN), ("Al", UNMET)])
def test_a_part_of_a_value_is_not_listed(app, name, verdict):
    assert_verdict(verdict_on(app, 'GET /names MUST NOT list "Al"', {"*": reply([{"name": name}])}), verdict)


@pytest.mark.parametrize(("beside", "value", "verdict"), [(1, 1, MET), (1, 5, HUMAN), (0, 5, UNMET)])
def test_a_borrowed_body_may_be_why_a_number_differs(app, beside, value, verdict):
    shapes = ['POST /counter/add with {"by": 5} MUST return 200'] * beside
    words = "POST /counter/add MUST return `step` 1"
    assert_verdict(verdict_on(app, words, {"*": reply({"step": value})}, shapes), verdict)


@pytest.mark.parametrize(("status", "verdict"), [(403, MET), (404, HUMAN), (204, UNMET)])
def test_a_role_may_not_see_what_someone_else_was_made_to_set_up(app, status, verdict):
    class Hiding(Glazery):
        def on_glaze(self, received, glaze, role):
            return reply(status=204 if role == "manager" else status)

    assert_verdict(Hiding().judge(app, "Given a glaze When a potter deletes it Then it returns 403"), verdict)


def test_json_that_a_form_submits_is_json():
    plan = planned('When the form submits `{"title": "a"}` to `POST /tasks` Then it returns 201').plan
    assert plan.steps[0].json_body == {"title": "a"}
