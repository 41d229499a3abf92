import select
import socket
import socketserver
import tempfile
import threading
from contextlib import suppress

import pytest

from env_slots import EnvNotReady
from env_slots.engine import engine_address, require_local
from tests.support.docker import app_service, compose_file, inspect, leftovers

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


def test_no_engine_is_one_clear_message(plugin, up, tmp_path, monkeypatch, state):
    file = compose_file(tmp_path, app=app_service())
    monkeypatch.setenv("DOCKER_HOST", f"unix://{tmp_path}/none.sock")
    with pytest.raises(EnvNotReady, match=r"No Docker engine answers at unix:.*--start"):
        up("compose", compose=(file,))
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
