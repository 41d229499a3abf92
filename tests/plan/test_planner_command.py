import json
import os
import shlex
import sys

import pytest

from holdout.limits import Limits
from tests.support.planners import asked_in, plan_for, planning, worded

REPORTER = """
import json, os, sys
seen = {"request": sys.stdin.read(), "files": os.listdir(), "folder": os.getcwd(), "env": dict(os.environ)}
json.dump(seen, open(sys.argv[1], "w"))
print(sys.argv[2])
"""
REPLY = json.dumps({"plans": [{"id": "c:1", "plan": plan_for(worded())}]})


def test_it_runs_in_an_empty_folder_without_the_actors_secrets(tmp_path, monkeypatch):
    secrets = {
        "TOKEN": "abc",
        "PASSWORD": "sign-in-secret",
        "COPY": "x sign-in-secret",
        "KEY": "header-secret",
    }
    for name, value in (secrets | {"PLANNER_KEY": "its-own"}).items():
        monkeypatch.setenv(name, value)
    sign_in = {"requests": [{"path": "/login", "body": {"password": "${env:PASSWORD}"}}]}
    result = planning(
        worded(),
        planner_command=shlex.join([sys.executable, "-c", REPORTER, str(tmp_path / "seen"), REPLY]),
        actors={"ann": {"bearer_env": "TOKEN"}, "bob": {"sign_in": sign_in}},
        header=["X-Key: header-secret"],
    )
    seen = json.loads((tmp_path / "seen").read_text())
    assert (result.planned["c:1"].status, result.planned["c:1"].planner) == ("planned", "command")
    assert asked_in(seen["request"])[0]["criterion"] == worded()
    assert seen["files"] == []
    assert not os.access(seen["folder"], os.F_OK)
    assert not secrets.keys() & seen["env"].keys()
    assert seen["env"]["PLANNER_KEY"] == "its-own"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("echo out of credit >&2; exit 3", "exited with 3: out of credit"),
        ("cat reply.json", "give absolute paths"),
        ("yes", "printed over 100000 bytes"),
        ("printf '\\377\\376'", "The reply is not one object"),
    ],
)
def test_a_broken_command_costs_only_its_criteria(command, cause):
    planned = planning(worded(), planner_command=command, limits=Limits(spec_bytes=100_000)).planned["c:1"]
    assert planned.status == "unplanned"
    assert cause in planned.reason


@pytest.mark.parametrize(
    ("then", "seconds", "status"), [("wait", 1, "unplanned"), (f"echo {shlex.quote(REPLY)}", 60, "planned")]
)
def test_no_child_outlives_the_command(tmp_path, then, seconds, status):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    command = f"exec 3>{pipe}; echo started >&3; (sleep 30; echo survived >&3) & {then}"
    assert (
        planning(worded(), planner_command=command, planner_timeout=seconds).planned["c:1"].status == status
    )
    os.set_blocking(reader, True)
    with os.fdopen(reader) as heard:
        assert heard.read() == "started\n"
