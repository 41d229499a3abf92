"""Waiting for an app to answer. It uses http.client, which knows no proxies and follows no redirects."""

import http.client
import socket
import threading
import time
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import quote, urlsplit

from env_slots.handle import Handle
from env_slots.protocol import EnvNotReady, EnvRequest

_ATTEMPT_SECONDS = 10
_BELOW_500 = "below-500"


class Clock:
    """The time that an env has to get ready."""

    def __init__(self, seconds: float) -> None:
        self.limit = f"{seconds:g} s (--ready-timeout)"
        self._end = time.monotonic() + seconds

    @property
    def left(self) -> float:
        return self._end - time.monotonic()

    def ticks(self) -> Iterator[None]:
        """At least one; close together at first, since most apps start quickly."""
        pause = 0.01
        yield
        while self.left > 0:
            time.sleep(min(pause, max(self.left, 0)))
            pause = min(pause * 1.15, 0.1)
            yield


def url_fault(url: str) -> str:
    """Why requests cannot be sent to this URL, or nothing."""
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or any(character.isspace() for character in url):
        return "is not an http:// or https:// URL, such as http://127.0.0.1:8000"
    return ""


def await_app(
    name: str, endpoints: Sequence[str], request: EnvRequest, clock: Clock, watch: Callable[[], object]
) -> dict[str, Any]:
    """The handle's `endpoint`, `health_checks` and `readiness`, from the first endpoint to answer well.

    `watch` runs between attempts, and raises if the app has died.
    """
    path = "/" + (request.health or "").lstrip("/")
    accepted, wanted = (range(200, 300), "2xx") if request.health else (range(100, 500), _BELOW_500)
    urls = {endpoint.rstrip("/") + path: endpoint for endpoint in endpoints}
    url, status = _await_status(list(urls), accepted, wanted, dict(request.headers), clock, watch)
    return {
        "endpoint": urls[url],
        "health_checks": [{"name": name, "path": path, "expected_status": status}],
        "readiness": {"accepts": wanted},
    }


def run_health_checks(
    handle: Handle, request: EnvRequest, clock: Clock, watch: Callable[[], object] = lambda: None
) -> None:
    """Wait until each check of a gated handle holds, and `--health` too."""
    headers = dict(request.headers)
    credentials = handle.get("credentials", {})
    if str(credentials.get("scheme")).lower() == "bearer" and isinstance(credentials.get("token"), str):
        headers.setdefault("Authorization", f"Bearer {credentials['token']}")
    checks = list(handle["health_checks"])
    if request.health and all(check["path"].lstrip("/") != request.health.lstrip("/") for check in checks):
        url = f"{handle['endpoint'].rstrip('/')}/{request.health.lstrip('/')}"
        _await_status([url], range(200, 300), "2xx", headers, clock, watch)
    for check in checks:
        base = str(handle.get("endpoints", {}).get(check["name"], handle["endpoint"])).rstrip("/")
        if url_fault(base):
            _await_port(check["name"], base, clock)
            continue
        url = f"{base}/{check['path'].removeprefix(base).lstrip('/')}"
        # What an app with no health route says at `/` may change once it holds data.
        loose = handle.get("readiness", {}).get("accepts") == _BELOW_500
        accepted = range(100, 500) if loose else [check["expected_status"]]
        _await_status(
            [url], accepted, _BELOW_500 if loose else check["expected_status"], headers, clock, watch
        )


def await_any_answer(endpoint: str, clock: Clock) -> None:
    _await_status([f"{endpoint.rstrip('/')}/"], range(1000), "any answer", {}, clock, lambda: None)


def _await_status(
    urls: Sequence[str],
    accepted: Container[int],
    wanted: str,
    headers: Mapping[str, str],
    clock: Clock,
    watch: Callable[[], object],
) -> tuple[str, int]:
    seen = ""
    for _ in clock.ticks():
        for url in urls:
            try:
                status = _status(url, headers, min(max(clock.left, 1), _ATTEMPT_SECONDS))
            except (OSError, http.client.HTTPException) as error:
                if url == urls[0]:
                    seen = f"gave no HTTP answer ({getattr(error, 'strerror', '') or type(error).__name__})"
                continue
            except ValueError as error:
                raise EnvNotReady("A header, the token or the endpoint cannot be sent over HTTP.") from error
            if status in accepted:
                return url, status
            urls, seen = [url], f"answered {status}, where ready is {str(wanted).replace('-', ' ')}"
            break
        watch()
    raise EnvNotReady(f"The app was not ready within {clock.limit}: GET {urls[0]} {seen}.")


def _status(url: str, headers: Mapping[str, str], seconds: float) -> int:
    parts = urlsplit(url)
    kind = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
    connection = kind(parts.netloc.rpartition("@")[2], timeout=seconds)
    # The socket's timeout is for each read, so an app that trickles its headers needs a timer too.
    timer = threading.Timer(seconds, _cut, [connection])
    timer.daemon = True
    end = time.monotonic() + seconds
    timer.start()
    try:
        target = quote(parts._replace(scheme="", netloc="", fragment="").geturl(), safe="/?&=%:+,;@")
        connection.request("GET", target, headers={name: text.encode() for name, text in headers.items()})
        with connection.getresponse() as response:
            if time.monotonic() >= end:
                raise TimeoutError
            return response.status
    finally:
        timer.cancel()
        connection.close()


def _cut(connection: http.client.HTTPConnection) -> None:
    with suppress(OSError, AttributeError):
        connection.sock.shutdown(socket.SHUT_RDWR)


def _await_port(name: str, url: str, clock: Clock) -> None:
    """A service that does not speak HTTP is healthy once it takes connections."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname, parts.port or (5432 if parts.scheme.startswith("postgres") else None)
    except ValueError:
        host = port = None
    if not host or not port:
        raise EnvNotReady(f"The health check of {name} cannot be run: its endpoint has no host and port.")
    for _ in clock.ticks():
        with suppress(OSError), socket.create_connection((host, port), min(max(clock.left, 1), 5)):
            return
    raise EnvNotReady(f"{name} took no connection at {host}:{port} within {clock.limit}.")
