"""Input past a limit is refused by the real command, within a cap on memory and CPU time."""

import json
import resource

import pytest

from holdout.limits import MIB, Limits
from holdout.spec import read as reading
from tests.support.cli import run_cli
from tests.support.loopback import App, reply
from tests.support.specs import read
from tests.support.trees import ExampleTree, edit

GOOD = "## DONE\n- [ ] GET /a MUST return 200\n"
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(30))
# Each dialect's file name, opening and one criterion.
DIALECTS = {
    "faff": ("a.md", "## Scenarios\n", "- When GET /a Then 200\n"),
    "checklist": ("a.md", "## Acceptance Criteria\n", "- GET /a MUST return 200\n"),
    "speckit": (
        "a.md",
        "# Feature Specification: a\n## Functional Requirements\n",
        "- **FR-1**: It MUST go\n",
    ),
    "ears": ("a.md", "### Requirement 1\n#### Acceptance Criteria\n", "1. THE app SHALL go\n"),
    "openspec": ("a.md", "### Requirement: a\nIt SHALL go.\n", "#### Scenario: a\n- WHEN a THEN b\n"),
    "gherkin": ("a.feature", "Feature: a\n", "Scenario: a\n When b\n"),
}


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (256 * MIB, 256 * MIB))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def assert_refused(cause, *args, cwd):
    ran = run_cli("--start", "touch started", *args, cwd=cwd, preexec_fn=cap)
    assert (ran.code, ran.stdout) == (2, ""), ran.stderr
    assert cause in ran.stderr
    assert not (cwd / "started").exists()


@pytest.mark.parametrize("name", ["a.md", "a.feature", "openapi.yaml"])
@pytest.mark.parametrize("size", [5 * MIB + 1, 1024 * MIB])
def test_a_spec_past_the_size(name, size, tmp_path):
    with (tmp_path / name).open("wb") as file:
        file.truncate(size)
    assert_refused("limits.spec_bytes", "--spec", name, cwd=tmp_path)


def test_a_tree_whose_files_add_up_past_the_size(tmp_path):
    tree = ExampleTree(tmp_path)
    for number in range(3):
        tree.use_case.with_name(f"UC-{number}.md").write_text("x" * 2 * MIB)
    assert_refused("limits.spec_bytes", "--spec", tree.spec, cwd=tmp_path)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_far_too_many_criteria(dialect, tmp_path):
    name, opening, item = DIALECTS[dialect]
    (tmp_path / name).write_text(opening + item * (200_000 // item.count("\n")))
    assert_refused("over 10000 criteria", "--spec", name, cwd=tmp_path)


def test_one_criterion_too_many(tmp_path):
    (tmp_path / "a.md").write_text("## DONE\n" + "- [ ] a\n" * 10_001)
    assert_refused("over 10000 criteria", "--spec", "a.md", cwd=tmp_path)


def test_a_contract_with_too_many_criteria(tmp_path):
    paths = {f"/a{n}": {"get": {"responses": {"200": {}}}} for n in range(40_000)}
    (tmp_path / "openapi.json").write_text(json.dumps({"openapi": "3.0.0", "paths": paths}))
    assert_refused("over 10000 criteria", "--spec", "openapi.json", cwd=tmp_path)


@pytest.mark.parametrize("count", [10_001, 150_000])
def test_a_tree_with_too_many_criteria(count, tmp_path):
    tree = ExampleTree(tmp_path)
    edit(tree.task, "## Acceptance Criteria\n", "## Acceptance Criteria\n" + "- [ ] It MUST go\n" * count)
    assert_refused("limits.criteria", "--spec", tree.spec, cwd=tmp_path)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_refusal_reads_only_the_head_of_the_file(dialect, tmp_path, monkeypatch):
    name, opening, item = DIALECTS[dialect]
    sizes, reader = [], reading._reader
    monkeypatch.setattr(
        reading, "_reader", lambda text, *rest: sizes.append(len(text)) or reader(text, *rest)
    )
    with pytest.raises(reading.SpecError, match="over 10 criteria"):
        read(tmp_path, opening + item * 20_000, name, limits=Limits(criteria=10))
    assert sum(sizes) < len(item) * 1000


@pytest.mark.parametrize(("before", "after"), [("<!--", "-->"), ("```json", "```")])
def test_hidden_items_do_not_count_towards_the_limit(before, after, tmp_path):
    text = f"## Acceptance Criteria\n- It MUST go\n{before}\n" + "- It MUST stop\n" * 1000 + after
    assert len(read(tmp_path, text, limits=Limits(criteria=10)).criteria) == 1


@pytest.mark.parametrize("option", ["--config", "--plans", "--context", "--waivers", "--spec"])
def test_an_alias_bomb(option, tmp_path):
    (tmp_path / "a.md").write_text(GOOD)
    (tmp_path / "bomb.yaml").write_text("openapi: 3.0.0\n" + BOMB)
    assert_refused("limits.yaml_aliases", "--spec", "a.md", option, "bomb.yaml", cwd=tmp_path)


@pytest.mark.parametrize(
    ("words", "limit"),
    [
        ("When I send GET /a 50000 times Then the status is 200", "plan_requests"),
        ("When I wait 9999 seconds and send GET /a Then the status is 200", "plan_wait_seconds"),
        ("When I POST /a with a `name` of 9999999999 characters Then the status is 201", "generated_bytes"),
    ],
)
def test_a_plan_past_a_bound_costs_only_its_criterion(words, limit, tmp_path):
    other = 'POST /a with {"name": "b"} MUST return 200'
    (tmp_path / "a.md").write_text(f"## Scenarios\n- {words}\n## DONE\n- [ ] {other}\n")
    with App() as app:
        app.routes["*"] = reply("ok")
        ran = run_cli("--spec", "a.md", "--url", app.url, cwd=tmp_path, preexec_fn=cap)
    assert (ran.code, ran.verdicts) == (3, {"scenarios:1": "needs-human", "done:1": "met"})
    assert f"limits.{limit}" in json.dumps(ran.rows["scenarios:1"])
    assert [one.json for one in app.received if one.path == "/a"] == [{"name": "b"}]


def test_a_task_full_of_open_brackets_is_read(tmp_path):
    tree = ExampleTree(tmp_path)
    edit(tree.task, "## Acceptance Criteria\n", f"## Acceptance Criteria\n- [ ] a {'[' * 300_000}\n")
    assert run_cli("classify", "--spec", tree.spec, cwd=tmp_path, preexec_fn=cap).code == 0
