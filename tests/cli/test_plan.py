from tests.support.cli import run_cli
from tests.support.planners import asked_in, reply_to

SPEC = """# Kilns

## Scenarios

- Given a studio When a potter peeks at shelf \x1b[2J1 Then the status is 200

## Definition of done

- [ ] `GET /health` MUST return 200
- [ ] `GET /kilns` MUST return 200 and feel snappy
- [ ] The code is tidy
"""


def plan(tmp_path, *options, spec=SPEC):
    return run_cli("plan", "--spec", "-", *options, cwd=tmp_path, stdin=spec)


def test_json_gives_each_criterions_status_and_updates_the_file(tmp_path):
    ran = plan(tmp_path, "--json", "--plans", "plans.yaml")
    plans = ran.json["plans"]
    assert ran.code == 0
    assert [(each["id"], each["status"]) for each in plans] == [
        ("scenarios:1", "unplanned"),
        ("done:1", "planned"),
        ("done:2", "partial"),
        ("done:3", "unplanned"),
    ]
    assert plans[1]["plan"]["steps"][0]["path"] == "/health"
    assert "feel snappy" in plans[2]["unchecked"][0]
    assert plans[0]["hash"] in (tmp_path / "plans.yaml").read_text()


def test_the_view_shows_steps_checks_and_reasons_as_plain_text(tmp_path):
    ran = plan(tmp_path)
    assert "done:1  planned by grammar" in ran.stdout
    assert "1. GET /health\n       check status equals 200" in ran.stdout
    assert "\x1b" not in ran.stdout
    assert "4 criteria: 1 planned, 1 partial, 2 unplanned." in ran.stderr
    assert list(tmp_path.iterdir()) == []


def test_the_brief_is_what_a_planner_gets(tmp_path):
    brief = plan(tmp_path, "--brief", "--planner-command", "false").stdout
    assert [each["id"] for each in asked_in(brief)] == ["scenarios:1", "done:2"]
    (tmp_path / "reply").write_text(
        reply_to(brief, lambda body: None).replace('"plan": null', '"declined": "No"')
    )
    ran = plan(tmp_path, "--planner-command", f"cat > {tmp_path}/request; cat {tmp_path}/reply")
    assert (tmp_path / "request").read_text() == brief
    assert "Planner: calls 1." in ran.stderr


def test_a_missing_context_file_is_one_message(tmp_path):
    ran = plan(tmp_path, "--context", "api.yaml")
    assert (ran.code, ran.stdout) == (2, "")
    assert "Cannot read api.yaml" in ran.stderr
