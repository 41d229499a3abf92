import subprocess
import sys

import pytest

from tests.support.cli import ROOT, run_cli

SPEC = "## DONE\n- [ ] [ac-7] a MUST hold\n- b MUST hold\n"


def test_stdin_gives_faffs_rows_and_advice_on_what_they_lose(tmp_path):
    ran = run_cli("classify", "--json", "--issue", "SHOP-12", cwd=tmp_path, stdin=SPEC)
    assert (ran.code, ran.stdout.count("\n"), ran.json["dialect"]) == (0, 1, "faff")
    assert [row["ac_id"] for row in ran.json["criteria"]] == ["shop-12#ac-7"]
    assert "line 3 is skipped" in ran.stderr


def test_a_dialect_can_be_chosen(tmp_path):
    ran = run_cli("classify", "--dialect", "checklist", cwd=tmp_path, stdin=SPEC)
    assert ran.json["counts"] == {"scenario": 0, "assertion": 2, "prose": 0}


@pytest.mark.parametrize("args", [("--issue", "shop-12"), ("--spec", "missing.md"), ("--dialect", "none")])
def test_bad_usage_exits_2(args, tmp_path):
    ran = run_cli("classify", *args, cwd=tmp_path, stdin=SPEC)
    assert (ran.code, ran.stdout) == (2, "")
    assert args[1] in ran.stderr


def test_no_heavy_library_is_loaded():
    command = [sys.executable, "-X", "importtime", "-m", "holdout", "classify"]
    ran = subprocess.run(command, input=SPEC, capture_output=True, text=True, cwd=ROOT, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"pydantic", "httpx", "rich", "docker", "jinja2", "markdown_it", "gherkin", "yaml"}
