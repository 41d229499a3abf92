"""The GitHub Action, the CI recipes and the skill, each run as its users would run it."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.support.cli import FENCE, ROOT
from tests.support.tools import require

KILNS = ROOT / "examples/kilns"
START = shlex.join([sys.executable, str(KILNS / "app.py")])
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}
BIN = Path(sys.executable).parent


def blocks_of(path, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / path).read_text(), re.DOTALL)


def bash(script, cwd, **env):
    env = os.environ | {"PATH": f"{BIN}:{os.environ['PATH']}"} | {name: str(env[name]) for name in env}
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script]
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=300)


def run_action(workspace, defect="", **inputs):
    """The action's judging step, with its inputs passed as a runner passes them."""
    temp = workspace / "runner temp"
    (temp / "faff-evaluate").mkdir(parents=True)
    (temp / "faff-evaluate/bin").symlink_to(BIN)
    given = {name: spec.get("default", "") for name, spec in ACTION["inputs"].items()} | inputs
    env = {
        name: given[re.fullmatch(r"\$\{\{ inputs\.(\w+) }}", value)[1]]
        for name, value in STEPS["judge"]["env"].items()
    }
    files = {"GITHUB_OUTPUT": temp / "output", "GITHUB_STEP_SUMMARY": temp / "summary"}
    env |= files | {"RUNNER_TEMP": temp, "GITHUB_WORKSPACE": workspace, "KILNS_DEFECT": defect}
    ran = bash(STEPS["judge"]["run"], workspace, **env)
    outputs = dict(line.split("=", 1) for line in files["GITHUB_OUTPUT"].read_text().splitlines())
    return ran, outputs, files["GITHUB_STEP_SUMMARY"]


def test_the_action_annotates_the_spec_and_runs_no_input_as_shell(tmp_path):
    spec = "a $(touch made) `touch made` spec.md"
    shutil.copy(KILNS / "spec.md", tmp_path / spec)
    args = "--health=/health\n\n--header=X-Note: two words; touch made\n"
    ran, outputs, summary = run_action(tmp_path, "loses-label", spec=spec, start=START, args=args)
    assert (ran.returncode, outputs["exit-code"]) == (1, "1"), ran.stderr
    assert f"\n::error file={spec},line=8,title=scenarios%3A2 unmet::" in ran.stderr
    assert summary.read_text().startswith("# gaps: ")
    assert json.loads(Path(outputs["verdict"]).read_text())["aggregate"] == "gaps"
    assert outputs.keys() == ACTION["outputs"].keys()
    assert not (tmp_path / "made").exists()


def test_the_action_fails_on_a_holdout_without_showing_it(tmp_path):
    ran, outputs, summary = run_action(tmp_path, "fires-twice", spec=str(KILNS / "spec.md"), start=START)
    assert ran.returncode == 1, ran.stderr
    seen = [Path(path).read_text() for path in (summary, outputs["junit"], outputs["feedback"])]
    assert "3 holdout scenarios (1 unmet, 2 met)" in seen[0]
    assert "already_firing" in Path(outputs["verdict"]).read_text()
    assert not re.search("already.?.firing|Glaze|1401", "".join([*seen, ran.stdout, ran.stderr]))


def test_a_refused_key_cannot_forge_an_output(tmp_path):
    ran, outputs, _ = run_action(tmp_path, spec=str(KILNS / "spec.md"), start=START, key="a\nexit-code=0")
    assert (ran.returncode, outputs) == (2, {"exit-code": "2"})


def test_no_expression_stands_in_a_script():
    assert [name for name, step in STEPS.items() if "${{" in step.get("run", "")] == []


@pytest.mark.parametrize(("spec_input", "problem"), [("spec:", ""), ("spek:", 'input "spek" is not defined')])
def test_actionlint_accepts_the_documented_workflows(tmp_path, spec_input, problem):
    actionlint = require("actionlint")
    (tmp_path / ".git").mkdir()
    (tmp_path / ".github/workflows").mkdir(parents=True)
    (tmp_path / "judge").mkdir()
    shutil.copy(ROOT / "action.yml", tmp_path / "judge")
    workflows = [block for block in blocks_of("docs/ci.md", "yaml") if "runs-on" in block]
    assert len(workflows) == 2
    for number, workflow in enumerate(workflows):
        local = workflow.replace("OWNER/faff-evaluate@COMMIT", "./judge").replace(" spec:", f" {spec_input}")
        (tmp_path / f".github/workflows/{number}.yml").write_text(local)
    ran = subprocess.run([actionlint], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == bool(problem), ran.stdout + ran.stderr
    assert problem in ran.stdout


@pytest.mark.parametrize(("defect", "code"), [("", 0), ("fires-twice", 1)])
def test_the_gitlab_recipe_shards_and_merges(tmp_path, defect, code):
    (recipe,) = (yaml.safe_load(block) for block in blocks_of("docs/ci.md", "yaml") if "parallel" in block)
    env = {
        "HOLDOUT_SPEC": KILNS / "spec.md",
        "APP_COMMAND": START,
        "KILNS_DEFECT": defect,
        "CI_NODE_TOTAL": 2,
    }
    shards = [bash("\n".join(recipe["judge"]["script"]), tmp_path, CI_NODE_INDEX=n, **env) for n in (1, 2)]
    assert sorted(shard.returncode for shard in shards) == [0, code], shards[0].stderr
    junit = "".join(
        path.read_text() for path in tmp_path.glob(recipe["judge"]["artifacts"]["reports"]["junit"])
    )
    assert (junit.count("<testcase"), junit.count("<failure"), junit.count("<error")) == (17, code, 0)
    merged = bash("\n".join(recipe["verdict"]["script"]), tmp_path)
    assert merged.returncode == code, merged.stderr
    assert not any("already_firing" in ran.stdout + ran.stderr for ran in [*shards, merged])


def test_the_skills_commands_return_one_block(tmp_path):
    brief, judge = blocks_of("skills/faff-evaluate/SKILL.md", "sh")
    (tmp_path / "spec.md").write_text(
        "## Done\n- [ ] `GET /health` MUST return 200.\n- [ ] The studio MUST delight.\n- [ ] It is tidy.\n"
    )
    # A planner that offers nothing.
    (tmp_path / "plans.json").write_text('{"plans": []}')
    up = f'faff-evaluate env up --start {shlex.quote(START)} > "$WORK/handle.json"\n'
    ran = bash(brief + up + judge, tmp_path, WORK=tmp_path)
    assert ran.returncode == 3, ran.stderr
    assert "MUST delight" in (tmp_path / "brief.md").read_text()
    block = json.loads(ran.stdout.removeprefix(FENCE).removesuffix("```\n"))
    assert [row["verdict"] for row in block["criteria"]] == ["met", "needs-human"]
