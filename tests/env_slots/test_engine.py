import select
import socket
import socketserver
import sys
import tempfile
import threading
from contextlib import suppress

import pytest

from env_slots import EnvNotReady
from env_slots.address import DEFAULT_ADDRESS, engine_address, require_local
from tests.support.docker import app_service, compose_file, inspect, leftovers, run

pytestmark = pytest.mark.docker


@pytest.fixture
def relay():
    """A second address for the engine, which notes all that is sent through it."""
    path, heard = engine_address().removeprefix("unix://"), bytearray()

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.socket(socket.AF_UNIX) as engine, suppress(OSError):
                engine.connect(path)
                other = {engine: self.request, self.request: engine}
                while data := (source := select.select(list(other), [], [])[0][0]).recv(65536):
                    heard.extend(data)
                    other[source].sendall(data)

    with tempfile.TemporaryDirectory() as folder:
        server = socketserver.ThreadingUnixStreamServer(f"{folder}/engine.sock", Relay)
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"unix://{folder}/engine.sock", heard
        server.shutdown()
        server.server_close()


def test_both_compose_and_the_sdk_use_docker_host(each_compose, relay, up, tmp_path, monkeypatch):
    address, heard = relay
    monkeypatch.setenv("DOCKER_HOST", address)
    env = up("compose", compose=(compose_file(tmp_path, app=app_service()),))
    env.teardown()
    assert b"/containers/create" in heard
    assert b"DELETE /v" in heard
    assert leftovers(env.handle["teardown_ref"]) == []


def test_the_current_context_names_the_engine(tmp_path, monkeypatch):
    for name in ("DOCKER_HOST", "DOCKER_CONTEXT"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("DOCKER_CONFIG", str(tmp_path / "config"))
    assert engine_address() == DEFAULT_ADDRESS
    run("docker", "context", "create", "other", f"--docker=host=unix://{tmp_path}/other.sock")
    run("docker", "context", "use", "other")
    assert engine_address() == f"unix://{tmp_path}/other.sock"


def test_compose_need_not_wait_for_the_sdk_to_be_imported(tmp_path):
    code = "import sys, env_slots.compose.slot as slot; slot.engine_address(); print('docker' in sys.modules)"
    assert run(sys.executable, "-c", code, env={"HOME": str(tmp_path)}) == "False\n"


def test_docker_without_compose_is_one_clear_message(up, tmp_path, monkeypatch, state):
    file = compose_file(tmp_path, app=app_service())
    docker = tmp_path / "docker"
    docker.write_text("#!/bin/sh\necho \"'compose' is not a docker command\" >&2; exit 1\n")
    docker.chmod(0o755)
    monkeypatch.delenv("FAFF_EVALUATE_COMPOSE", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(EnvNotReady, match="Install Docker Compose"):
        up("compose", compose=(file,))
    assert not list(state.iterdir())


@pytest.mark.parametrize("keep", [False, True])
def test_no_engine_is_one_clear_message(plugin, up, tmp_path, monkeypatch, state, keep):
    file = compose_file(tmp_path, app=app_service())
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none.sock")
    with pytest.raises(EnvNotReady, match=r"No Docker engine answers at unix:.*--start"):
        up("compose", compose=(file,), keep=keep)
    assert not list(state.iterdir())


def test_a_remote_engines_ports_are_said_to_be_out_of_reach(plugin, up, tmp_path, monkeypatch):
    file = compose_file(tmp_path, app=app_service())
    # A container of ours stands in for the other machine.
    container = inspect(up("compose", compose=(file,)).handle["teardown_ref"], "app")
    [network] = container["NetworkSettings"]["Networks"].values()
    monkeypatch.setenv("DOCKER_HOST", f"tcp://{network['IPAddress']}:8000")
    with pytest.raises(EnvNotReady, match=r"another machine.*cannot be reached"):
        up("compose", compose=(file,))
    require_local("tcp://127.0.0.1:1")
