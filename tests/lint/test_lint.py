import json
import sys

import pytest

from holdout.lint.review import review
from holdout.lint.view import as_data, as_text
from holdout.settings import Settings
from tests.support.cli import run_cli
from tests.support.trees import ExampleTree, edit

DONE, SCENARIOS, CHECKLIST = "## DONE\n- [ ] ", "## Scenarios\n- ", "## Acceptance Criteria\n- "
PLANNED, VAGUE = "GET /ok MUST return 200", "GET /ok MUST return 200 and feel snappy"


def rows(folder, text, **settings):
    (folder / "spec.md").write_text(text, encoding="utf-8")
    return as_data(review(folder / "spec.md", Settings(**settings)))["criteria"]


def lint(folder, text, *args):
    (folder / "spec.md").write_text(text, encoding="utf-8")
    return run_cli("lint", "--spec", "spec.md", *args, cwd=folder)


@pytest.mark.parametrize(
    ("start", "words", "problem", "rewording"),
    [
        (DONE, "GET /ok returns 200", "missing-must", PLANNED),
        (DONE, "GET /ok → 200", "missing-must", PLANNED),
        (DONE, "GET /ok\n  returns 200", "missing-must", PLANNED),
        (DONE, "GET /ok\n  MUST return 200", "missing-must", PLANNED),
        (DONE, 'GET /a should return `b` as "should"', "missing-must", 'GET /a MUST return `b` as "should"'),
        (
            SCENARIOS,
            "when I GET /a, then it returns 200",
            "missing-then",
            "when I GET /a, Then it returns 200",
        ),
        (DONE, VAGUE, "vague-outcome", f"{PLANNED} and it responds within 500 ms"),
        (
            CHECKLIST,
            "GET /a MUST be fast",
            "vague-outcome",
            "When the client sends GET /a Then it responds within 500 ms",
        ),
        (
            CHECKLIST,
            "Users can create a glaze",
            "no-request",
            'When the client sends POST /glazes with body {"name": "example"} Then the status is 2xx',
        ),
    ],
)
def test_a_rewording_put_in_the_spec_needs_no_human(start, words, problem, rewording, tmp_path):
    [row] = rows(tmp_path, start + words)
    assert (row["problem"], row["rewording"]) == (problem, rewording)
    assert bool(row["made_up_for"]) != problem.startswith("missing")
    assert [row["status"] for row in rows(tmp_path, start + rewording)] == ["planned"]


@pytest.mark.parametrize(
    "intro", ["Each one is written as Given/When/Then.", "The following must hold:", "### Errors", "---"]
)
def test_an_intro_sentence_is_spotted_and_quoting_takes_it_out(intro, tmp_path):
    spec = "## Scenarios\n\n{}\n\n- When I GET /a Then the status is 200\n"
    first, _ = rows(tmp_path, spec.format(intro))
    assert first["problem"] == "intro-sentence"
    assert [row["status"] for row in rows(tmp_path, spec.format(first["rewording"]))] == ["planned"]


def test_a_condition_over_scenarios_is_no_intro(tmp_path):
    found = rows(tmp_path, "## Scenarios\n\nAs an admin:\n\n- When I GET /a Then the status is 200\n")
    assert "intro-sentence" not in [row["problem"] for row in found]


@pytest.mark.parametrize(
    ("text", "problem", "in_the_mend"),
    [
        (DONE + "The app MUST spark joy", "no-request", "spark joy"),
        (DONE + "The API works correctly", "vague-outcome", "works"),
        (DONE + "Unit tests pass", "not-observable", "waive"),
        (DONE + f"{PLANNED} [NEEDS CLARIFICATION: which?]", "blocked", "Settle"),
        (DONE + "POST /orders without a `name` MUST return 422", "unplannable", "--context"),
        (DONE + "GET /a MUST not dither about `b`", "unchecked-outcome", "dither"),
        (
            SCENARIOS + "Given the moon is full When I GET /a Then it returns 200",
            "unread-precondition",
            "moon",
        ),
        (
            CHECKLIST + "When a user deletes a glaze on a whim, then it SHALL be refused with 409",
            "no-request",
            "whim",
        ),
    ],
)
def test_no_sentence_is_offered_that_would_not_help_or_would_say_the_opposite(
    text, problem, in_the_mend, tmp_path
):
    [row] = rows(tmp_path, text)
    assert (row["problem"], row["rewording"]) == (problem, None)
    assert in_the_mend in row["mend"]


def test_it_shows_the_class_and_the_blocking_words_and_ends_with_the_share(tmp_path):
    ran = lint(tmp_path, f"{DONE}{PLANNED}\n- [ ] {VAGUE}\n- [ ] GET /b MUST return 204\n")
    assert ran.code == 3
    assert "spec.md:3  done:2  assertion, partial" in ran.stdout
    assert 'blocked by "feel snappy"' in ran.stdout
    assert ran.stdout.endswith("2 of 3 criteria (66%) need no human.\n")


@pytest.mark.parametrize(
    ("text", "args", "code"),
    [(DONE + PLANNED, (), 0), ("# Empty", (), 3), (DONE + PLANNED, ("--dialect", "gherkin"), 2)],
)
def test_exit_codes(text, args, code, tmp_path):
    assert lint(tmp_path, text, *args).code == code


def test_a_defect_of_a_shape_up_tree_exits_1(tmp_path):
    tree = ExampleTree(tmp_path)
    edit(tree.task, "INV-01", "")
    ran = run_cli("lint", "--spec", tree.spec, cwd=tmp_path)
    assert (ran.code, "Defect: " in ran.stdout) == (1, True)


def test_context_makes_a_criterion_plannable(tmp_path):
    (tmp_path / "api.md").write_text('## POST /orders\n\n```json\n{"name": "Ada"}\n```\n')
    ran = lint(
        tmp_path, DONE + "POST /orders without a `name` MUST return 422", "--context", "api.md", "--json"
    )
    assert (ran.code, ran.json["share"]) == (0, 1)


def test_it_asks_no_model_and_writes_nothing(tmp_path):
    planner = f"{sys.executable} -c \"open('asked', 'w')\""
    (tmp_path / "c.yaml").write_text(json.dumps({"planner_command": planner, "plans": "plans.yaml"}))
    assert lint(tmp_path, DONE + VAGUE, "--config", "c.yaml").code == 3
    assert sorted(path.name for path in tmp_path.iterdir()) == ["c.yaml", "spec.md"]


def test_a_stored_plan_counts(tmp_path):
    (tmp_path / "spec.md").write_text(DONE + VAGUE)
    run_cli("plan", "--spec", "spec.md", "--plans", "plans.yaml", cwd=tmp_path)
    plans = tmp_path / "plans.yaml"
    approved = "      explains: [{quote: feel snappy, approved_by: a reviewer}]\n"
    plans.write_text(text := plans.read_text().partition("      unread:")[0] + approved)
    assert lint(tmp_path, DONE + VAGUE, "--plans", "plans.yaml").code == 0
    assert plans.read_text() == text


def test_text_from_the_spec_stays_text(tmp_path):
    rows(tmp_path, DONE + 'GET /a returns `b` as "\x1b[2J\u202e"\n- [ ] ::error::x\n')
    shown = as_text(review(tmp_path / "spec.md", Settings()))
    assert "\\x1b[2J\\u202e" in shown
    assert not {"\x1b", "\u202e"} & set(shown)
    assert not any(line.lstrip().startswith("::") for line in shown.split("\n"))
