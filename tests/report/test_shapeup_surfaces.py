"""A task's `ui` and `data` boxes, judged through a real browser and a real database."""

import json
import shutil

import psycopg
import pytest

from tests.support.cli import run_cli
from tests.support.contracts import example
from tests.support.loopback import App, reply
from tests.support.postgres import PASSWORD, postgres
from tests.support.tools import require
from tests.support.trees import ExampleTree

SENT, STORED = '`POST /kilns` with body `{"label": "Salt"}`', 'the `kilns` table has a row with label "Salt"'
TASK = f"""---
id: TASK-003
---
## Acceptance Criteria
- [x] Given the user is on `/`, when they click "Fire", then the page shows "Hot"
- [x] After {SENT}, {STORED}
"""
HAS_ROW = {"quote": STORED, "of": "rows", "op": "contains", "value": {"label": "Salt"}}
STEPS = [
    {
        "do": "request",
        "quote": f"After {SENT}",
        "method": "POST",
        "path": "/kilns",
        "json_body": {"label": "Salt"},
    },
    {"do": "query", "sql": "SELECT label FROM kilns", "checks": [HAS_ROW]},
]


@pytest.mark.parametrize(("works", "verdict"), [(True, "met"), (False, "unmet")])
def test_ui_and_data_boxes(tmp_path, works, verdict):
    require("chromium", "chromium-browser", "google-chrome")
    tree = ExampleTree(tmp_path)
    (task := tree.spec / "tasks/TASK-003-surfaces.md").write_text(TASK)
    (tree.spec / "scope-summary.md").unlink()
    shutil.rmtree(tree.spec / "usecases")
    job = "--spec", tree.spec, "--task", "TASK-003"
    listed = {each["id"]: each for each in run_cli("plan", *job, "--json", cwd=tmp_path).json["plans"]}
    entry = {"id": "TASK-003:AC2", "hash": listed["TASK-003:AC2"]["hash"], "plan": {"steps": STEPS}}
    (tmp_path / "plans.json").write_text(json.dumps({"version": 1, "plans": [entry]}))
    with postgres() as port, App() as app:
        url = f"postgresql://kilns:{PASSWORD}@127.0.0.1:{port}/postgres"

        def execute(sql, *values):
            with psycopg.connect(url) as database:
                database.execute(sql, values)

        execute("CREATE TABLE kilns (label text)")
        shown = "Hot" if works else "Cold"
        page = f"<p id=state>Idle</p><button onclick=\"state.textContent='{shown}'\">Fire</button>"

        def create(received):
            execute("INSERT INTO kilns VALUES (%s)", received.json["label"] if works else "")
            return reply(status=201)

        app.routes = {"POST /kilns": create, "*": reply(page, headers={"Content-Type": "text/html"})}
        handle = example("env-handle.ready") | {
            "endpoint": app.url,
            "endpoints": {"db": url},
            "health_checks": [{"name": "app", "path": "/", "expected_status": 200}],
            "teardown_cmd": "true",
        }
        (tmp_path / "handle.json").write_text(json.dumps(handle))
        ran = run_cli(*job, "--env-handle", "handle.json", "--plans", "plans.json", cwd=tmp_path)
    assert [ran.verdicts[f"TASK-003:AC{number}"] for number in (1, 2)] == [verdict] * 2, ran.stderr
    report = tree.report("TASK-003")
    assert "| AC1 | [ui] " in report
    assert "| AC2 | [data] " in report
    assert task.read_text().count("- [x]") == (2 if works else 0)
    assert PASSWORD not in report + ran.stdout + ran.stderr
