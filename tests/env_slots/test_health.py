import socket
import threading
import time
from contextlib import suppress

import pytest

from env_slots import EnvNotReady, SlotUsageError


@pytest.fixture
def serve():
    """A server on loopback, which hands each connection and its request to a function."""
    with socket.create_server(("127.0.0.1", 0)) as listener:

        def loop(answer):
            while listener.fileno() >= 0:
                with suppress(OSError), listener.accept()[0] as connection:
                    answer(connection, connection.recv(65536))

        def serve(answer):
            threading.Thread(target=loop, args=[answer], daemon=True).start()
            return f"http://127.0.0.1:{listener.getsockname()[1]}"

        yield serve


def reply(status):
    return lambda connection, _: connection.sendall(
        f"HTTP/1.1 {status} X\r\nContent-Length: 0\r\n\r\n".encode()
    )


def test_any_answer_below_500_is_ready(up, serve):
    assert up("url", url=serve(reply(404))).handle["health_checks"][0]["expected_status"] == 404


@pytest.mark.parametrize(("status", "health"), [(500, None), (404, "/health"), (302, "health")])
def test_other_answers_are_not(up, serve, status, health):
    with pytest.raises(EnvNotReady, match=f"answered {status}"):
        up("url", url=serve(reply(status)), health=health, ready_timeout=0.1)


def test_the_check_has_the_base_path_and_headers_and_uses_no_proxy(up, serve, monkeypatch):
    requests = []
    url = serve(lambda connection, request: (requests.append(request), reply(204)(connection, request)))
    monkeypatch.setenv("http_proxy", url)
    up("url", url=f"{url}/api/", health="/santé", headers=(("X-Key", "k"),))
    assert requests[0].startswith(b"GET /api/sant%C3%A9 ")
    assert b"X-Key: k" in requests[0]


def test_trickling_headers_do_not_outlast_the_deadline(up, serve):
    def trickle(connection, _):
        connection.sendall(b"HTTP/1.1 200 OK\r\nX: ")
        while True:
            connection.sendall(b"x")
            time.sleep(0.05)

    with pytest.raises(EnvNotReady, match="no HTTP answer"):
        up("url", url=serve(trickle), ready_timeout=0.1)


@pytest.mark.parametrize(
    "url", ["", "127.0.0.1:1", "ftp://127.0.0.1:1", "http://127.0.0.1:x", "http://a:b@127.0.0.1:1"]
)
def test_a_bad_url_is_a_usage_error(up, url):
    with pytest.raises(SlotUsageError, match="--url"):
        up("url", url=url)


def test_an_unknown_slot_lists_the_known_ones(up):
    with pytest.raises(SlotUsageError, match=r"compose.*process"):
        up("kubernetes")
