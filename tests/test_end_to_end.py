"""The real command on real apps: the example through each slot, and httpbin, which is not ours."""

import json
import shlex
import sys

import pytest

from tests.support.cli import COMMAND, ROOT, run_cli
from tests.support.docker import base_image

KILNS = ROOT / "examples" / "kilns"
START = shlex.join([sys.executable, str(KILNS / "app.py")])
HTTPBIN = f"{shlex.quote(sys.executable)} -m flask --app httpbin:app run --host 127.0.0.1 --port $PORT"

TRUE_OF_HTTPBIN = [
    "`GET /status/418` MUST return 418.",
    '`GET /get?colour=teal` MUST return 200 with `args.colour` equal to "teal".',
    '`POST /post` with body `{"n": 9007199254740993}` MUST return 200 and `json.n` equals 9007199254740993.',
    '`PUT /put` with body `{"ok": true}` MUST return 200 with `json.ok` equal to true.',
    "`GET /json` MUST return 200 with `Content-Type: application/json`.",
    '`GET /html` MUST return 200 with a body containing "Moby-Dick".',
    "`GET /redirect/1` MUST return 302 with `Location: /get`.",
    "`GET /gzip` MUST return 200 and `gzipped` equals true.",
    "`GET /uuid` MUST return 200 and `uuid` matches ^[0-9a-f-]{36}$",
    "`GET /status/204` MUST return 204 with an empty body.",
    "`DELETE /get` MUST return 405.",
]
FALSE_OF_HTTPBIN = [
    "`GET /status/500` MUST return 200.",
    '`GET /get?n=1` MUST return 200 with `args.n` equal to "2".',
    '`POST /post` with body `{"n": 9007199254740993}` MUST return 200 and `json.n` equals 9007199254740992.',
    '`PUT /put` with body `{"ok": true}` MUST return 200 with `json.ok` equal to 1.',
    "`GET /html` MUST return 200 with `Content-Type: application/json`.",
    "`GET /redirect/1` MUST return 200.",
    "`GET /json` MUST return 200 with an empty body.",
]


def judge_kilns(folder, *args, env=None):
    ran = run_cli("--spec", KILNS / "spec.md", "--health", "/health", *args, cwd=folder, env=env)
    assert (ran.code, set(ran.verdicts.values())) == (0, {"met"}), ran.stderr
    assert len(ran.rows) >= 15
    return ran


@pytest.fixture
def handle(tmp_path):
    """The example, already up."""
    ran = run_cli("env", "up", "--start", START, "--json", cwd=tmp_path)
    (tmp_path / "handle.json").write_text(ran.stdout)
    yield json.loads(ran.stdout)
    run_cli("env", "down", "--env-handle", "handle.json", cwd=tmp_path)


def test_the_process_slot(tmp_path):
    judge_kilns(tmp_path, "--start", START, "--jobs", "4")


def test_the_url_slot_leaves_the_app_up_and_the_handed_slot_does_not(tmp_path, handle):
    judge_kilns(tmp_path, "--url", handle["endpoint"])
    judge_kilns(tmp_path, "--env-handle", "handle.json")
    gone = run_cli(
        "--spec", KILNS / "spec.md", "--url", handle["endpoint"], "--ready-timeout", "1", cwd=tmp_path
    )
    assert (gone.code, gone.json["criteria"]) == (3, [])


def test_the_command_slot(tmp_path):
    judge_kilns(tmp_path, "--env-command", shlex.join([*COMMAND, "env", "up", "--start", START]))


@pytest.mark.docker
def test_the_compose_slot(tmp_path):
    judge_kilns(tmp_path, "--compose", ROOT / "compose" / "compose.yaml", env={"BASE": base_image()})


def test_httpbin(tmp_path):
    expected = dict.fromkeys(TRUE_OF_HTTPBIN, "met") | dict.fromkeys(FALSE_OF_HTTPBIN, "unmet")
    spec = "## DONE\n" + "".join(f"- [ ] {item}\n" for item in expected)
    ran = run_cli("--spec", "-", "--start", HTTPBIN, "--health", "/get", cwd=tmp_path, stdin=spec)
    assert {row["text"]: row["verdict"] for row in ran.json["criteria"]} == expected, ran.stderr
    assert (ran.code, ran.json["aggregate"]) == (1, "gaps")
