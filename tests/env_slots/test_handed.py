import json
import socket

import pytest

from env_slots import EnvNotReady, SlotError, SlotUsageError
from tests.support.envs import handle_for


@pytest.fixture
def hand(up, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def hand(handle, **request):
        (tmp_path / "handle").write_text(
            json.dumps({"teardown_cmd": "echo x >> down", **handle}), "utf-8-sig"
        )
        return up("handed", handle_file=tmp_path / "handle", **request)

    return hand


def test_the_teardown_command_runs_once(hand, endpoint, tmp_path):
    env = hand(handle_for(endpoint))
    env.teardown()
    env.teardown()
    assert (tmp_path / "down").read_text() == "x\n"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"status": "failed"}, "status is failed"),
        ({"endpoint": "somewhere"}, "not an http"),
        ({"health_checks": [{"name": "app", "path": "/broken", "expected_status": 200}]}, "answered 503"),
        ({"health_checks": [{"name": "app", "path": "/", "expected_status": 204}]}, "answered 200"),
    ],
)
def test_an_env_that_is_not_ready_is_still_torn_down(hand, endpoint, tmp_path, change, message):
    with pytest.raises(EnvNotReady, match=message):
        hand({**handle_for(endpoint), **change}, ready_timeout=0.1)
    assert (tmp_path / "down").exists()


def test_a_service_that_is_not_http_must_take_connections(hand, endpoint):
    with socket.socket() as database:
        database.bind(("127.0.0.1", 0))
        handle = handle_for(
            endpoint, endpoints={"db": f"postgresql://u:pw@127.0.0.1:{database.getsockname()[1]}/d"}
        )
        handle["health_checks"].append({"name": "db", "path": "/", "expected_status": 0})
        with pytest.raises(EnvNotReady, match="db took no connection"):
            hand(handle, ready_timeout=0.1)
        database.listen()
        hand(handle)


def test_a_failed_teardown_is_loud_and_shows_no_secret(hand, endpoint):
    credentials = {"scheme": "bearer", "token": "s3cret"}
    env = hand(handle_for(endpoint, teardown_cmd="echo bad s3cret; exit 4", credentials=credentials))
    with pytest.raises(SlotError, match=r"exited with 4.\nbad \[REDACTED\]"):
        env.teardown()


def test_a_handle_with_no_way_down_is_loud(hand, endpoint):
    with pytest.raises(SlotError, match="'env-1' was not torn down"):
        hand(handle_for(endpoint, teardown_cmd=None)).teardown()
    warnings = []
    with pytest.raises(EnvNotReady):
        hand({"teardown_cmd": None}, warn=warnings.append)
    assert "does not say how" in warnings[0]


@pytest.mark.parametrize(
    "content", [None, b"{", b"[]", "{}".encode("utf-16"), b" " * 2_000_000], ids=range(5)
)
def test_a_file_that_is_no_handle_is_a_usage_error(up, tmp_path, content):
    if content:
        (tmp_path / "handle").write_bytes(content)
    with pytest.raises(SlotUsageError, match="env handle"):
        up("handed", handle_file=tmp_path / "handle")


@pytest.mark.parametrize(
    ("command", "message"), [("exit 2", "exited with 2"), ("echo hi", "printed no env handle")]
)
def test_a_provisioner_that_gives_no_handle_is_not_ready(up, command, message):
    with pytest.raises(EnvNotReady, match=message) as raised:
        up("command", command=f"echo no quota >&2; {command}")
    assert raised.value.logs == "no quota"


def test_a_provisioner_that_fails_after_its_handle_is_torn_down(up, endpoint, tmp_path):
    handle = json.dumps(handle_for(endpoint, teardown_cmd=f"touch {tmp_path}/down"))
    with pytest.raises(EnvNotReady, match="exited with 1"):
        up("command", command=f"echo '{handle}'; exit 1")
    assert (tmp_path / "down").exists()
