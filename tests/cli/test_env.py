import pytest

from env_slots.conformance.suite import ask
from env_slots.handle import parse_handle
from tests.support.cli import run_cli
from tests.support.envs import START, is_gone


@pytest.fixture
def env(tmp_path):
    state = {"FAFF_EVALUATE_STATE": str(tmp_path / "leases")}
    return lambda *args, **more: run_cli("env", *args, cwd=tmp_path, env=state, **more)


@pytest.mark.parametrize("way", ["ref", "file", "stdin"])
def test_up_prints_a_handle_that_down_takes(env, tmp_path, way):
    block = env("up", "--start", START).stdout
    handle = parse_handle(block)
    alive = ask(handle["endpoint"])
    (tmp_path / "handle.md").write_text(block)
    args = {"ref": [handle["teardown_ref"]], "file": ["--env-handle", "handle.md"], "stdin": []}[way]
    assert env("down", *args, stdin=block).code == 0
    assert block.startswith("```faff-contract:env-handle\n")
    assert (bool(alive), handle["violations"], ask(handle["endpoint"])) == (True, [], None)
    assert env("down", handle["teardown_ref"]).code == 0


def test_up_leaves_nothing_when_the_env_is_not_ready(env, tmp_path):
    ran = env(
        "up", "--start", r"echo $$ > pid; printf '\033[2Jstuck\n'; exec sleep 300", "--ready-timeout", "1"
    )
    assert (ran.code, ran.stdout) == (3, "")
    assert "\ufffd[2Jstuck" in ran.stderr
    assert is_gone((tmp_path / "pid").read_text())


@pytest.mark.parametrize("args", [["down", "../x"], ["down", "a", "--env-handle", "b"], ["down"], ["up"]])
def test_bad_usage_exits_2(env, args):
    assert env(*args).code == 2
