import socket
import struct
from contextlib import ExitStack

import pytest

from env_slots.ports import claim_port
from holdout.cage.relay import start_relay
from holdout.cage.wire import Route


@pytest.fixture
def ends():
    with ExitStack() as stack:
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        port = claim_port(stack)
        start_relay([Route(port, *listener.getsockname())])
        probe = stack.enter_context(socket.create_connection(("127.0.0.1", port), 10))
        app = stack.enter_context(listener.accept()[0])
        app.sendall(b"half a body")
        assert probe.recv(100) == b"half a body"
        yield probe, app


def test_a_close_arrives_as_a_close(ends):
    probe, app = ends
    app.close()
    assert probe.recv(100) == b""


def test_a_reset_arrives_as_a_reset(ends):
    probe, app = ends
    app.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    app.close()
    with pytest.raises(ConnectionResetError):
        probe.recv(100)
