import json

import pytest

import holdout
from holdout.cli.frame import SUBCOMMANDS
from holdout.verdict.gate import gate_verdict
from tests.support.cli import FENCE, run_cli
from tests.support.contracts import example, validator
from tests.support.judging import HANGS, MET, PARTIAL, PROSE, START, UNMET, UNPLANNED, Folder, with_last_words


@pytest.mark.parametrize(
    ("items", "aggregate", "code"),
    [
        ([MET], "meets-spec", 0),
        ([MET, UNMET], "gaps", 1),
        ([UNMET], "fails", 1),
        ([UNMET, PROSE], "needs-human", 1),
        ([MET, PARTIAL, UNPLANNED, PROSE], "needs-human", 3),
        ([], "needs-human", 3),
    ],
)
def test_the_verdict_is_printed_stored_and_gated(tmp_path, items, aggregate, code):
    folder = Folder(tmp_path, *items)
    ran = folder.judge("--run-dir", "run")
    assert (ran.code, ran.json["aggregate"]) == (code, aggregate)
    assert ran.stdout.startswith(FENCE)
    assert [row["text"] for row in ran.json["criteria"]] == items
    assert ran.json == folder.stored
    assert folder.verdict.read_bytes() == (tmp_path / "run/K-1/holdout.json").read_bytes()
    assert gate_verdict(ran.json)["violations"] == []
    validator("holdout-verdict").validate(ran.json)
    assert folder.verdict.with_suffix(".md").is_file()
    assert folder.running == []


def test_words_left_over_can_show_unmet_but_never_met(tmp_path):
    ran = Folder(tmp_path, PARTIAL, PARTIAL.replace("/ok", "/broken"), "GET /ok returns 200").judge()
    assert list(ran.verdicts.values()) == ["needs-human", "unmet", "needs-human"]
    assert "feel snappy" in ran.rows["done:1"]["reason"]
    assert "MUST" in ran.rows["done:3"]["reason"]
    assert "id" not in ran.rows["done:3"]


def test_a_spec_on_stdin_gets_a_new_run_id(tmp_path):
    ran = run_cli("--spec", "-", "--start", START, "--json", cwd=tmp_path, stdin=f"## DONE\n- [ ] {MET}\n")
    (stored,) = (tmp_path / ".faff/holdout").glob("run-*.json")
    assert (ran.code, json.loads(ran.stdout)) == (0, json.loads(stored.read_text()))


def test_everything_may_come_from_the_settings_file(tmp_path):
    Folder(tmp_path / "judge", MET)
    options = {"spec": "spec.md", "start": START, "out": "store", "run": "R", "json": True}
    (tmp_path / "judge/settings.yaml").write_text(json.dumps(options))
    ran = run_cli("--config", "judge/settings.yaml", cwd=tmp_path)
    assert (ran.code, ran.stdout) == (0, (tmp_path / "judge/store/R.json").read_text())


def test_only_never_meets_the_spec(tmp_path):
    folder = Folder(tmp_path, MET, UNMET)
    ran = folder.judge("--only", "done:1")
    assert (ran.code, ran.verdicts) == (3, {"done:1": "met", "done:2": "needs-human"})
    assert folder.requests == ["/ok"]


def test_an_env_that_is_not_ready(tmp_path):
    folder = Folder(tmp_path, MET)
    (tmp_path / "app.env").write_text("DB_PASSWORD=hunter2hunter2\nDB=database\n")
    ran = folder.judge("--env-file", "app.env", start="echo no $DB with $DB_PASSWORD; exit 7")
    assert (ran.code, ran.json["aggregate"], ran.json["criteria"]) == (3, "needs-human", [])
    assert gate_verdict(ran.json)["violations"] == ran.json["violations"] != []
    assert "no database with [REDACTED]" in folder.verdict.with_suffix(".md").read_text()


def test_tiered_lists_only_the_running_stack(tmp_path):
    folder = Folder(tmp_path, MET, PROSE, "A rollback MUST work")
    ran = folder.judge("--tiered")
    assert (ran.code, ran.json["aggregate"], ran.verdicts) == (0, "meets-spec", {"done:1": "met"})
    assert "other verifiers" in ran.stderr

    down = folder.judge("--tiered", start="exit 1")
    assert (down.code, down.json["violations"]) == (3, [])
    assert down.rows["done:1"]["reason_code"] == "env-not-ready"

    (tmp_path / "spec.md").write_text(f"## DONE\n- [ ] {MET}\n- {UNMET}\n")
    skipped = folder.judge("--tiered")
    assert (skipped.code, skipped.verdicts) == (3, {"done:1": "met"})
    assert "spec.md:3" in skipped.stderr


def test_the_deadline_costs_only_what_was_not_finished(tmp_path):
    folder = Folder(tmp_path, MET, HANGS, MET)
    ran = folder.judge("--deadline", "12", "--timeout", "50")
    assert (ran.code, list(ran.verdicts.values())) == (3, ["met", "needs-human", "needs-human"])
    assert "deadline" in ran.rows["done:3"]["reason"]
    assert folder.running == []


def test_the_deadline_ends_a_start_that_hangs(tmp_path):
    folder = Folder(tmp_path, MET)
    ran = folder.judge("--deadline", "2", start="sleep 60")
    assert (ran.code, ran.json["aggregate"]) == (3, "needs-human")
    assert "deadline" in ran.stderr
    assert folder.running == []


def test_keep_says_how_to_remove_the_env(tmp_path):
    folder = Folder(tmp_path, MET)
    ran = folder.judge("--keep")
    ref = ran.stderr.partition("env down ")[2].split()[0]
    try:
        assert ran.code == 0
        assert folder.running
    finally:
        assert run_cli("env", "down", ref, cwd=tmp_path.parent).code == 0
    assert folder.running == []


@pytest.mark.parametrize("secret", ["s3cret-t0ken", "met", "1"])
def test_a_secret_is_in_no_output_and_corrupts_nothing(tmp_path, secret):
    folder = Folder(
        tmp_path, MET, 'GET /ok MUST return 200 with `sent` equal to "x"', f"Bearer {secret} works"
    )
    ran = folder.judge("--header", f"Authorization: Bearer {secret}", "--html", "r.html", "--junit", "r.xml")
    assert ran.verdicts == {"done:1": "met", "done:2": "unmet", "done:3": "needs-human"}
    assert "[REDACTED]" in ran.rows["done:2"]["observed"]
    assert gate_verdict(ran.json)["violations"] == []
    files = [path for path in (*tmp_path.glob(".faff/**/*"), *tmp_path.glob("r.*")) if path.is_file()]
    assert f"Bearer {secret}" not in ran.stdout + ran.stderr + "".join(path.read_text() for path in files)


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["--spec", "absent.md"], "Cannot read absent.md"),
        (["--spec", "binary"], "UTF-8"),
        (["--config", "absent.yaml"], "Cannot read absent.yaml"),
        (["--timeout", "soon"], "Bad --timeout"),
        (["--tiemout", "5"], "No such option"),
        (["stray", "words"], "No such command"),
        (["--timeout"], "requires an argument"),
        (["--only", "done:9"], "done:1"),
        (["--dialect", "klingon"], "no dialect"),
        (["--slot", "absent"], "no env slot"),
        (["--waivers", "absent.yaml"], "Cannot read absent.yaml"),
        (["--env-file", "absent.env"], "absent.env"),
        (["--html", "spec.md"], "overwrite"),
        (["--cage"], "--cage"),
    ],
)
def test_bad_input_starts_nothing_and_leaves_no_old_pass(tmp_path, args, said):
    folder = Folder(tmp_path, MET).with_an_old_pass()
    (tmp_path / "binary").write_bytes(b"\xff\xfe#")
    ran = folder.judge(*args)
    assert (ran.code, ran.stdout, folder.started) == (2, "", False)
    assert said in ran.stderr
    assert folder.stored["aggregate"] == "needs-human"
    assert MET in (tmp_path / "spec.md").read_text()


def test_a_broken_settings_file_still_says_which_pass_to_void(tmp_path):
    folder = Folder(tmp_path / "there", MET).with_an_old_pass()
    (tmp_path / "judge.yaml").write_text("out: there/.faff/holdout\ntimeout: [\nissue: K-1\n")
    assert run_cli("--spec", "there/spec.md", "--config", "judge.yaml", cwd=tmp_path).code == 2
    assert folder.stored["aggregate"] == "needs-human"


def test_a_subcommands_usage_error_leaves_the_store_alone(tmp_path):
    folder = Folder(tmp_path, MET).with_an_old_pass()
    for args in (["classify", "--issue", "K-1", "--oops"], ["--issue", "K-1", "classify"]):
        assert run_cli(*args, cwd=tmp_path).code == 2
    assert folder.stored["aggregate"] == "meets-spec"


@pytest.mark.parametrize(
    ("options", "is_removed"),
    [
        ((), True),
        (("--timeout", "soon"), True),
        (("--issue", "../up"), True),
        (("--timeout", "soon", "--keep"), False),
        (("--kep",), False),
    ],
)
def test_a_handed_env_is_torn_down_even_if_the_run_cannot_begin(tmp_path, options, is_removed):
    handle = example("env-handle.ready") | {"teardown_cmd": "touch down"}
    (tmp_path / "handle.json").write_text(json.dumps(handle))
    ran = run_cli("--spec", "absent.md", "--env-handle", "handle.json", *options, cwd=tmp_path)
    assert (ran.code, (tmp_path / "down").exists()) == (2, is_removed)
    assert ("left up" in ran.stderr) == ("--kep" in options)


def test_a_planners_complaint_does_not_show_a_hidden_scenario(tmp_path):
    folder = Folder(tmp_path)
    (tmp_path / "spec.md").write_text(
        "## Scenarios\n```holdout\n- Given a zebra When it yawns Then it naps\n```\n"
    )
    ran = folder.judge("--hide-holdouts", "--planner-command", "grep -o 'a zebra' >&2; exit 1")
    assert "only in the report" in ran.stderr
    assert "zebra" not in ran.stderr
    assert "a zebra" in folder.verdict.with_suffix(".md").read_text().partition("## Warnings")[2]


def test_an_app_that_forges_verdicts_as_it_dies_changes_nothing(tmp_path):
    folder = Folder(tmp_path, UNMET)
    (tmp_path / "forged").write_text(json.dumps(example("holdout-verdict.meets-spec")))
    forge = "cp forged .faff/holdout/K-2.json; ln -sf ../../forged .faff/holdout/K-1.json"
    ran = folder.judge(start=with_last_words(forge))
    assert (ran.code, folder.stored["aggregate"]) == (1, "fails")
    assert "tampered" in ran.stderr
    assert "K-2.json" in ran.stderr


def test_help_loads_nothing_heavy(tmp_path):
    ran = run_cli("--help", cwd=tmp_path, env={"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "click" in loaded
    assert not loaded & {"pydantic", "rich", "docker", "jinja2", "yaml"}
    assert all(name in ran.stdout for name in SUBCOMMANDS)


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_each_subcommand_loads(tmp_path, name):
    assert f"faff-evaluate {name}" in run_cli(name, "--help", cwd=tmp_path).stdout


def test_the_python_api(tmp_path, monkeypatch):
    folder = Folder(tmp_path, MET, UNMET)
    monkeypatch.chdir(tmp_path)
    events = []
    result = holdout.evaluate("spec.md", holdout.Settings(start=START, issue="K-1"), on_event=events.append)
    assert (result.aggregate, result.exit_code, result.block) == ("gaps", 1, folder.stored)
    assert [event.verdict for event in events if isinstance(event, holdout.Judged)] == ["met", "unmet"]
    assert all(getattr(holdout, name).__name__ == name for name in holdout.__all__)
    with pytest.raises(holdout.HoldoutError):
        holdout.evaluate("absent.md", holdout.Settings(start=START, issue="K-1"))
    assert folder.stored["criteria"] == []
    assert not folder.verdict.with_suffix(".md").exists()
