import json
import os
import subprocess
import time
import uuid

import pytest

from env_slots import engine, prune
from env_slots.conformance.suite import ask
from env_slots.sessions import Session, process_space
from tests.support.cli import run_cli
from tests.support.docker import app_service, compose_file, job, leftovers, run
from tests.support.envs import START, eventually, handle_for, is_gone, kill, start_owner


@pytest.fixture
def run_prune(tmp_path):
    """With no engine to sweep by label, it can touch only what this test's leases name."""
    return lambda: run_cli("env", "prune", cwd=tmp_path, env={"DOCKER_HOST": f"unix://{tmp_path}/none.sock"})


def test_a_process_is_gone_soon_after_its_owner_is_killed(state):
    owner = start_owner("process", start=START)
    handle = json.loads(owner.stdout.readline())
    kill(owner)
    assert eventually(lambda: not list(state.iterdir()))
    assert ask(handle["endpoint"]) is None


def test_so_is_a_seed_that_was_running(state, tmp_path):
    pid = tmp_path / "pid"
    owner = start_owner("process", start=START, seed=f"echo $$ > {pid}; sleep 300")
    assert eventually(lambda: pid.exists() and pid.read_text())
    kill(owner)
    assert eventually(lambda: not list(state.iterdir()))
    assert is_gone(pid.read_text())


def test_a_provisioners_env_is_torn_down_after_its_owner_is_killed(endpoint, tmp_path):
    handle = json.dumps(handle_for(endpoint, teardown_cmd=f"touch {tmp_path}/down"))
    owner = start_owner("command", command=f"echo '{handle}'")
    owner.stdout.readline()
    kill(owner)
    assert eventually((tmp_path / "down").exists)


def test_prune_removes_dead_runs_but_not_live_or_kept_ones(up, run_prune, tmp_path):
    live = up("process", start=START).handle
    kept = run_cli("env", "up", "--start", START, "--json", cwd=tmp_path).json
    owner = start_owner("process", start=START)
    dead = json.loads(owner.stdout.readline())
    kill(owner, watchdog_too=True)
    assert ask(dead["endpoint"])
    pruned = run_prune()
    alive = [bool(ask(handle["endpoint"])) for handle in (live, kept, dead)]
    assert run_cli("env", "down", kept["teardown_ref"], cwd=tmp_path).code == 0
    assert (pruned.code, pruned.stdout.split(), alive) == (0, [dead["teardown_ref"]], [True, True, False])


def test_a_newer_lease_is_left_alone(run_prune, state):
    folder = state / "faff-process-0123456789ab"
    folder.mkdir()
    (folder / "lease.json").write_text('{"version": 2}')
    pruned = run_prune()
    assert (pruned.code, folder.exists()) == (1, True)
    assert "newer faff-evaluate" in pruned.stderr


def test_a_reused_process_id_is_not_ended():
    with subprocess.Popen(["sleep", "300"], start_new_session=True) as stranger:
        session = Session.led_by(stranger.pid)
        session._replace(started=session.started - 3600).end(0)
        session._replace(space="an earlier boot").end(0)
        survived = stranger.poll() is None
        session.end(0)
    assert survived


@pytest.mark.docker
@pytest.mark.parametrize("moment", ["starting", "ready"])
def test_a_stack_is_gone_soon_after_its_owner_is_killed(each_compose, state, tmp_path, moment):
    waits = {"migrate": {"condition": "service_completed_successfully"}}
    migrate = job("sleep 300" if moment == "starting" else "true", volumes=["data:/data"])
    file = compose_file(
        tmp_path, {"volumes": {"data": {}}}, app=app_service(depends_on=waits), migrate=migrate
    )
    owner = start_owner("compose", compose=[str(file)])
    assert eventually(lambda: list(state.iterdir()))
    [lease] = state.iterdir()
    assert eventually(lambda: leftovers(lease.name), 60) if moment == "starting" else owner.stdout.readline()
    kill(owner)
    assert eventually(lambda: not lease.exists())
    assert leftovers(lease.name) == []


@pytest.mark.docker
def test_prune_removes_a_dead_machines_stack(plugin, run_prune, tmp_path):
    owner = start_owner("compose", compose=[str(compose_file(tmp_path, app=app_service()))])
    ref = json.loads(owner.stdout.readline())["teardown_ref"]
    kill(owner, watchdog_too=True)
    assert leftovers(ref)
    assert run_prune().stdout.split() == [ref]
    assert leftovers(ref) == []


@pytest.mark.docker
def test_prune_goes_by_labels_when_the_lease_is_lost(monkeypatch):
    # A label of its own keeps this sweep away from every other stack on the engine.
    label = f"faff-evaluate-test.{uuid.uuid4().hex}"
    monkeypatch.setattr(prune, "OWNER", label)
    with subprocess.Popen(["true"]) as ended:
        pass
    here, now = process_space(), int(time.time())
    owners = {
        "dead": (f"{here}/{ended.pid}", now, 0),
        "live": (f"{here}/{os.getpid()}", 0, 0),
        "kept": (f"{here}/{ended.pid}", 0, 1),
        "far and old": ("elsewhere/1", now - 7200, 0),
        "far and young": ("elsewhere/1", now, 0),
    }
    refs = {name: f"faff-compose-{uuid.uuid4().hex[:12]}" for name in owners}
    for name, values in owners.items():
        keys = (engine.PROJECT, label, engine.STARTED, engine.KEPT)
        labels = [f"--label={key}={value}" for key, value in zip(keys, (refs[name], *values), strict=True)]
        run("docker", "volume", "create", *labels, refs[name])
    list(prune.prune_engine(older_than=3600))
    left = [name for name, ref in refs.items() if leftovers(ref)]
    run("docker", "volume", "rm", "--force", *refs.values())
    assert left == ["live", "kept", "far and young"]
