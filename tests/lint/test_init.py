import re

import pytest

from holdout.cli.options import settings_from
from tests.support.cli import run_cli
from tests.support.loopback import App, reply


def test_the_starter_passes_lint(tmp_path):
    assert run_cli("init", cwd=tmp_path).code == 0
    ran = run_cli("lint", "--spec", "spec.md", "--config", "holdout.yaml", cwd=tmp_path)
    assert ran.code == 0
    assert ran.stdout.endswith("6 of 6 criteria (100%) need no human.\n")


def test_the_settings_find_the_spec_from_anywhere(tmp_path):
    run_cli("init", "new", "--spec", "docs/a: b.md", "--config", "ci/judge.yaml", cwd=tmp_path)
    with App() as app:
        app.routes["GET /health"] = reply("ok")
        ran = run_cli("--config", "new/ci/judge.yaml", "--url", app.url, cwd=tmp_path)
    assert (ran.verdicts["done:1"], ran.verdicts["done:2"]) == ("met", "unmet")


@pytest.mark.parametrize("name", ["start", "compose", "url", "context", "actors"])
def test_each_suggested_setting_loads(name, tmp_path):
    run_cli("init", cwd=tmp_path)
    config = tmp_path / "holdout.yaml"
    config.write_text(re.sub(f"# (?={name}:)", "", config.read_text()))
    assert getattr(settings_from(str(config)), name)


@pytest.mark.parametrize("name", ["spec.md", "holdout.yaml"])
def test_it_never_overwrites(name, tmp_path):
    (tmp_path / name).write_text("mine")
    ran = run_cli("init", cwd=tmp_path)
    assert (ran.code, f"{name}: it already exists" in ran.stderr) == (2, True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "mine"}


@pytest.mark.parametrize("command", ["lint", "plan", "classify", "split"])
def test_a_subcommand_reads_the_spec_that_the_settings_name(tmp_path, command):
    run_cli("init", cwd=tmp_path)
    (tmp_path / "other.md").write_text("## Done\n- [ ] GET /other MUST return 200\n")
    assert "GET /health" in run_cli(command, "--config", "holdout.yaml", cwd=tmp_path).stdout
    assert (
        "GET /other"
        in run_cli(command, "--config", "holdout.yaml", "--spec", "other.md", cwd=tmp_path).stdout
    )
