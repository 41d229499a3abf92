import json
import shlex

import pytest

from holdout import safe_yaml
from holdout.errors import SpecError
from holdout.limits import Limits
from holdout.plan.planner import Planner, plan_spec
from holdout.settings import Settings
from tests.support.planners import EXPLICIT, plan_for, planning, reply_to, spec_of, worded

EXPLAINED = f"{worded()} and the shelf is public"
EXPLAINING = plan_for(worded()) | {"explains": [{"quote": "the shelf is public"}]}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "plans.yaml"


def replying(ref, plan):
    return "printf %s " + shlex.quote(json.dumps({"plans": [{"id": ref, "plan": plan}]}))


def entries(file):
    return safe_yaml.load(file.read_text(), "plans", Limits())["plans"]


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def summary(result):
    return [(each.status, each.planner) for each in result.planned.values()]


def test_a_frozen_rerun_has_the_same_plans_and_neither_asks_nor_writes(file, tmp_path):
    bodies = (
        'Given a kiln created via POST /kilns with {"label": "no", "size": 0.10} '
        "When the client sends GET /kilns/{id} Then the status is 200",
        worded(),
    )
    first = planning(*bodies, plans=file, planner_command=replying("c:2", plan_for(worded())))
    written = file.stat().st_ino
    again = planning(*bodies, plans=file, frozen=True, planner_command=f"touch {tmp_path}/asked")
    assert summary(again) == [("planned", "grammar"), ("planned", "command")]
    assert again.planned == first.planned
    assert not (tmp_path / "asked").exists()
    assert planning(*bodies, plans=file, planner_command="false").model_usage == {"calls": 0}
    assert file.stat().st_ino == written
    assert "version: 1\n" in file.read_text()
    assert "repeat" not in file.read_text()


def test_plans_follow_their_criteria_when_reordered(file):
    planning(EXPLICIT, worded(), plans=file, planner_command=replying("c:2", plan_for(worded())))
    for frozen in (True, False):
        result = planning(worded(), EXPLICIT, plans=file, frozen=frozen)
        assert (summary(result), result.warnings) == ([("planned", "command"), ("planned", "grammar")], ())
    assert [(each["id"], each["planner"]) for each in entries(file)] == [
        ("c:1", "command"),
        ("c:2", "grammar"),
    ]


def test_an_edited_criterion_makes_its_plan_stale(file):
    planning(EXPLICIT, plans=file)
    before, edited = file.read_bytes(), EXPLICIT.replace("200", "204")
    result = planning(edited, plans=file, frozen=True)
    assert (result.planned["c:1"].status, file.read_bytes()) == ("unplanned", before)
    assert "stale" in result.planned["c:1"].reason
    assert "stale plans, which are not used: c:1" in planning(edited, plans=file).warnings[0]
    assert [each["criterion"] for each in entries(file)] == [edited]


def test_a_changed_context_makes_plans_stale_but_its_line_ends_do_not(file, tmp_path):
    context = tmp_path / "api.md"
    statuses = []
    for text, frozen in [
        (b"# A\n- GET /a\n", False),
        (b"# A\r\n- GET /a\r\n", True),
        (b"# A\n- GET /b\n", True),
    ]:
        context.write_bytes(text)
        statuses.append(
            planning(EXPLICIT, plans=file, context=[context], frozen=frozen).planned["c:1"].status
        )
    assert statuses == ["planned", "planned", "unplanned"]


def test_frozen_plans_nothing_anew(file):
    with pytest.raises(SpecError, match="does not exist"):
        planning(EXPLICIT, plans=file, frozen=True)
    file.write_text("version: 1\nplans: []\n")
    assert "plans nothing anew" in planning(EXPLICIT, plans=file, frozen=True).planned["c:1"].reason


def test_a_persons_edit_and_comments_survive_an_update(file):
    planning(EXPLICIT, plans=file)
    edit(file, "method: GET", "method: GET  # checked\n          headers: {Accept: text/plain}")
    edit(file, "  - id:", "  # Ours needs Accept.\n  - id:")
    result = planning("GET /kilns MUST return 200", EXPLICIT, plans=file)
    assert summary(result) == [("planned", "grammar"), ("planned", "person")]
    assert result.planned["c:2"].plan.steps[0].headers == {"Accept": "text/plain"}
    assert "  # Ours needs Accept.\n  - id: c:2" in file.read_text()
    planning("GET /other MUST return 200", plans=file)
    assert "method: GET  # checked" in file.read_text()


def test_a_person_can_fill_in_a_blank_entry(file):
    planning(worded(), plans=file)
    file.write_text(file.read_text() + f"    plan: {json.dumps(plan_for(worded()))}\n")
    assert summary(planning(worded(), plans=file, planner_command="false")) == [("planned", "person")]


def test_an_explanation_counts_once_a_person_has_approved_it(file):
    command = replying("c:1", EXPLAINING)
    assert summary(planning(EXPLAINED, plans=file, planner_command=command)) == [("partial", "command")]
    edit(file, "- quote: the shelf is public", "- {quote: the shelf is public, approved_by: Ann}")
    for _ in range(2):
        assert summary(planning(EXPLICIT, EXPLAINED, plans=file, planner_command=command))[1] == (
            "planned",
            "command",
        )


@pytest.mark.parametrize(
    ("action", "planner"), [("GET /shelf/1 is sent", "grammar"), ("a potter polishes the shelf 1", "command")]
)
def test_a_plan_that_cannot_run_until_its_scene_is_approved_is_stored(file, action, planner):
    body = f"Given a rainy day, When {action}, then the status is 200"
    command = replying("c:1", plan_for(worded()) | {"explains": [{"quote": "Given a rainy day,"}]})
    assert not planning(body, plans=file, planner_command=command).planned["c:1"].runs
    edit(file, "- quote: Given a rainy day,", "- {quote: 'Given a rainy day,', approved_by: Ann}")
    for frozen in (False, True):
        assert summary(planning(body, plans=file, frozen=frozen)) == [("planned", planner)]


@pytest.mark.parametrize(
    ("old", "new"), [("value: 200", "value: 500"), ("method: GET", "method: FETCH"), ("plan:", "plann:")]
)
@pytest.mark.parametrize("frozen", [True, False])
def test_one_bad_entry_costs_only_its_criterion_and_is_kept(file, old, new, frozen):
    bodies = (EXPLICIT, "GET /kilns MUST return 200")
    planning(*bodies, plans=file)
    file.write_text(text := file.read_text().replace(old, new, 1) + "  - stray words\n")
    result = planning(*bodies, plans=file, frozen=frozen)
    assert [each.runs for each in result.planned.values()] == [False, True]
    assert "no `hash`" in result.warnings[0]
    assert file.read_text() == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version: 2\nplans: []", "version 2"),
        ("# Notes\nhello", "not a plan file"),
        ("a: 1\na: 2", "plans.yaml:2"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_and_untouched(file, text, message):
    file.write_text(text)
    with pytest.raises(SpecError, match=message):
        planning(EXPLICIT, plans=file)
    assert file.read_text() == text


def test_planning_some_criteria_keeps_the_entries_of_the_rest(file):
    planning(EXPLICIT, worded(), plans=file, planner_command=replying("c:2", plan_for(worded())))
    spec, before = spec_of(EXPLICIT, worded()), file.read_text()
    plan_spec(spec, spec.criteria[:1], Settings(plans=file))
    assert planning(EXPLICIT, plans=file, task="T1").warnings == ()
    assert file.read_text() == before


def agents_reply(*bodies, make=plan_for):
    spec = spec_of(*bodies)
    return reply_to(Planner(spec, spec.criteria, Settings()).brief(), make)


def test_an_agent_with_only_the_brief_can_write_the_file_or_hand_in_its_reply(file):
    file.write_text(agents_reply(EXPLICIT, worded()))
    assert summary(planning(EXPLICIT, worded(), planner_command=f"cat {file}"))[1] == ("planned", "command")
    for frozen in (False, True):
        result = planning(EXPLICIT, worded(), plans=file, frozen=frozen)
        assert summary(result) == [("planned", "grammar"), ("planned", "model:agent")]


def test_an_agent_cannot_approve_in_the_file_that_it_writes(file):
    approved = EXPLAINING | {"explains": [{"quote": "the shelf is public", "approved_by": "Ann"}]}
    file.write_text(agents_reply(EXPLAINED, make=lambda body: approved))
    assert "discarded" in planning(EXPLAINED, plans=file, frozen=True).warnings[0]
    for _ in range(2):
        assert summary(planning(EXPLAINED, plans=file)) == [("partial", "model:agent")]
    assert "Ann" not in file.read_text()


def test_a_frozen_run_still_names_the_words_that_nobody_could_plan(file):
    first = planning(worded(), plans=file).planned["c:1"]
    assert first.status == "unplanned"
    assert planning(worded(), plans=file, frozen=True).planned["c:1"].reason == first.reason
