"""The grammar plans while the env starts. Everything else about planning still comes first."""

import pytest

from tests.support.judging import MET, UNPLANNED, Folder


@pytest.mark.parametrize("option", ["--context", "--plans"])
def test_input_that_planning_refuses_starts_nothing(tmp_path, option):
    folder = Folder(tmp_path, MET)
    (tmp_path / "bad.yaml").write_text("[")
    assert (folder.judge(option, "bad.yaml").code, folder.started) == (2, False)


def test_a_planner_command_ends_before_the_env_starts(tmp_path):
    planner = f"sh -c 'sleep 0.5; ls {tmp_path} >{tmp_path}/seen'"
    Folder(tmp_path, MET, UNPLANNED).judge("--planner-command", planner, start="touch started")
    assert (tmp_path / "started").exists()
    assert "started" not in (tmp_path / "seen").read_text()


def test_an_env_that_is_not_ready_still_gets_its_plans_reported(tmp_path):
    folder = Folder(tmp_path, MET)
    ran = folder.judge(start="exit 7")
    assert "exited with 7" in ran.json["violations"][0]
    assert "grammar (1)" in folder.verdict.with_suffix(".md").read_text()
