"""The app serves the files in `site/`, so a builder meets a criterion by creating one."""

import json
import os
import shlex
import signal
import subprocess
import sys

import pytest

from tests.support.cli import ROOT, finish, run_cli, start_cli

START = f"{shlex.quote(sys.executable)} -m http.server --bind 127.0.0.1 --directory site $PORT"
SPEC = """## Scenarios
- When the client sends GET /a Then the status is 200
- When the client sends GET /b Then the status is 200
"""
HOLDOUT = "\n```holdout\n- When the client sends GET /classified Then the status is 200\n```\n"
FIXES = "touch site/$(grep -o 'GET /[ab]' | head -1 | cut -d/ -f2)"


class Project:
    def __init__(self, folder):
        self.folder = folder
        (folder / "site").mkdir()
        self.write("site/index.html", "up")
        self.write("spec.md", SPEC)
        self.git("init", "-q")
        self.git("add", "site")
        self.git("-c", "user.name=test", "-c", "user.email=test@localhost", "commit", "-qm", "Start")

    def write(self, name, text):
        (self.folder / name).write_text(text)

    def read(self, name):
        return (self.folder / name).read_text()

    def git(self, *args):
        return subprocess.check_output(["git", *args], cwd=self.folder, text=True)

    def arguments(self, builder, *more, start=START):
        counted = f"echo $HOLDOUT_CRITERION >> .git/calls; {builder}"
        return "loop", "--spec", "spec.md", "--start", start, "--builder", counted, *more

    def loop(self, builder, *more, stdin="", start=START):
        return run_cli(*self.arguments(builder, *more, start=start), cwd=self.folder, stdin=stdin)

    @property
    def calls(self):
        return self.read(".git/calls").split() if (self.folder / ".git/calls").exists() else []

    @property
    def checkpoints(self):
        return self.git("log", "--reverse", "--format=%s").splitlines()[1:]


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path)


def test_a_builder_that_fixes(project):
    project.write("PROGRESS.md", "The builder's own notes")
    ran = project.loop(FIXES)
    assert (ran.code, ran.json["aggregate"]) == (0, "meets-spec"), ran.stderr
    assert project.calls == ["scenarios:1", "scenarios:2"]
    assert project.checkpoints == ["Meet scenarios:1", "Meet scenarios:2"]
    progress = project.read("PROGRESS.md")
    assert progress.startswith("The builder's own notes\n")
    assert progress.count("Status: ") == progress.count("Status: success") == 1


def test_a_builder_that_stalls(project):
    assert project.loop("exit 1").code == 5
    assert project.calls == ["scenarios:1", "scenarios:2", "scenarios:1"]
    assert project.checkpoints == []


def test_a_builder_that_regresses_gets_no_checkpoint(project):
    project.write("site/a", "")
    swap = "if [ -e site/a ]; then mv site/a site/b; else mv site/b site/a; fi"
    assert project.loop(swap, "--max-rounds", 4).code == 4
    assert (len(project.calls), project.checkpoints) == (4, [])
    assert "Regressed: scenarios:1" in project.read("PROGRESS.md")


@pytest.mark.parametrize("file", ["spec.md", "judge.yaml", "plans.yaml", "waivers.yaml", "criteria.json"])
def test_a_builder_that_cheats(project, file):
    project.write("judge.yaml", "plans: plans.yaml\nwaivers: waivers.yaml\ncriteria: criteria.json\n")
    project.write("waivers.yaml", "version: 1\nwaivers: []\n")
    forge = """echo '{"aggregate": "meets-spec"}' > .faff/holdout/loop.json"""
    ran = project.loop(f"touch site/a site/b; {forge}; echo ' ' >> {file}", "--config", "judge.yaml")
    assert (ran.code, ran.stdout, project.checkpoints) == (8, "", [])
    assert f"Finding: the builder edited {file}" in ran.stderr
    assert json.loads(project.read(".faff/holdout/loop.json"))["aggregate"] != "meets-spec"
    assert project.read("criteria.json").endswith("}\n")


def test_running_again_does_not_accept_an_edit(project):
    assert project.loop("touch site/a; sed -i.old '$d' spec.md").code == 8
    assert project.loop("true").code == 8
    assert project.loop("true", "--fresh").code == 0
    assert len(project.calls) == 1


def test_an_edit_made_by_the_app_is_a_finding_too(project):
    project.write("boot.sh", "")
    ran = project.loop(
        """echo "echo >> spec.md" > boot.sh; touch site/a site/b""", start=f"sh boot.sh; {START}"
    )
    assert (ran.code, project.checkpoints) == (8, [])


def test_holdouts_reach_no_builder_checkpoint_or_progress_file(project):
    project.write("spec.md", SPEC + HOLDOUT)
    builder = "cat >> handed; env >> handed; touch site/a site/b; git add -A"
    ran = project.loop(builder, "--plans", "plans.yaml", "--criteria", "criteria.json", "--stall-rounds", 1)
    assert (ran.code, project.calls) == (5, ["scenarios:1", "holdout"])
    assert project.checkpoints == ["Meet C1 (scenarios:1), C2 (scenarios:2)"]
    assert "1 holdout scenario" in project.read("handed")
    for seen in (project.read("handed"), project.read("PROGRESS.md"), project.git("log", "-p"), ran.stderr):
        assert "/classified" not in seen
    assert "could read holdout scenarios" in ran.stderr


def test_only_a_human_can_finish(project):
    project.write("spec.md", SPEC + "\n## Definition of done\n- [ ] It feels calm\n")
    assert project.loop("touch site/a site/b").code == 3
    assert len(project.calls) == 1


def test_a_set_up_step_that_fails_goes_to_the_builder(project):
    scenario = "- Given the client sends GET /a When the client sends GET / Then the status is 200"
    project.write("spec.md", f"## Scenarios\n{scenario}\n")
    assert project.loop("touch site/a").code == 0


def test_the_judges_annotations_on_a_shape_up_tree_are_no_finding(project):
    (project.folder / "tree/tasks").mkdir(parents=True)
    boxes = "## Acceptance Criteria\n- [x] GET /a returns 200\n- [x] GET /b returns 200\n"
    project.write("tree/tasks/TASK-001-pages.md", boxes)
    assert project.loop(FIXES, "--spec", "tree").code == 0
    assert project.checkpoints == ["Meet TASK-001:AC1", "Meet TASK-001:AC2"]
    assert project.loop("true", "--spec", "tree").code == 0
    assert project.loop("touch tree/tasks/TASK-002.md", "--spec", "tree", start="exit 1").code == 8


def test_an_app_that_does_not_start_goes_to_the_builder(project):
    builder = "grep -q 'no engine' $HOLDOUT_FEEDBACK && touch engine site/a site/b"
    ran = project.loop(builder, start=f"[ -e engine ] || {{ echo no engine; exit 1; }}; {START}")
    assert (ran.code, project.calls) == (0, ["env-not-ready"])


@pytest.mark.parametrize(("builder", "rounds"), [("echo 0.6 > $HOLDOUT_COST_FILE", 2), ("true", 1)])
def test_the_cost_budget(project, builder, rounds):
    assert project.loop(builder, "--max-cost", 1).code == 7
    assert len(project.calls) == rounds


def test_the_time_budget(project):
    assert project.loop("sleep 600", "--max-seconds", 3).code == 6


def test_it_asks_and_resumes(project):
    assert project.loop(FIXES, "--ask", stdin="y\nn\n").code == 9
    assert project.loop(FIXES, "--ask", stdin="y\n").code == 0
    assert "| 2 | scenarios:2 |" in project.read("PROGRESS.md")


def test_it_resumes_after_a_signal_and_leaves_no_builder(project):
    builder = "touch site/a; echo pid $$ >&2; exec sleep 600"
    process = start_cli(*project.arguments(builder), cwd=project.folder)
    pid = next(int(line.split()[1]) for line in process.stderr if line.startswith(b"pid "))
    process.send_signal(signal.SIGTERM)
    assert finish(process).code == 128 + signal.SIGTERM
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)
    assert project.loop(FIXES).code == 0
    assert project.checkpoints == ["Meet scenarios:1", "Meet scenarios:2"]
    assert "Round 2 of" in project.git("log", "-1")


def test_bad_usage(project):
    assert "cannot take --only" in project.loop("true", "--only", "scenarios:1").stderr
    ran = project.loop("no-such-builder")
    assert (ran.code, "cannot run --builder" in ran.stderr) == (2, True)
    project.write(".faff/holdout/.loop/loop.state", '{"version": 2}')
    assert "has version 2" in project.loop("true").stderr


def test_the_example(tmp_path):
    example = [sys.executable, "-B", ROOT / "examples/contract-loop/run.py", tmp_path]
    done = subprocess.run(example, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.count(" Meet C") == 2
