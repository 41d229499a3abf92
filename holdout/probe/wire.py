"""One HTTP exchange, under one time limit and one size limit.

Each request has a connection of its own. So none is lost to a connection that the app closed while it
was idle, and none ever has to be sent again.
"""

import http.client
import io
import re
import socket
import ssl
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from holdout.limits import Limits
from holdout.probe.address import Endpoint
from holdout.probe.head import Answer
from holdout.probe.response import Response
from holdout.probe.undecided import Undecided

_CHUNK = 64 * 1024
_SLACK_SECONDS = 0.05
_STRAY_SECONDS = 0.2


@dataclass(frozen=True, slots=True)
class Message:
    method: str
    target: str
    """The escaped path and query."""
    headers: dict[str, str]
    body: bytes | None = None


def exchange(endpoint: Endpoint, message: Message, seconds: float, limits: Limits) -> Response:
    scheme, host, port = endpoint.origin
    until = time.monotonic() + seconds
    connection = http.client.HTTPConnection(host, port)
    connection.default_port = 443 if scheme == "https" else 80
    try:
        with _connect(endpoint, seconds) as connected:
            connection.sock = timed = _TimedSocket(connected, until)
            _write(connection, message)
            started = time.monotonic()
            timed.send_written()
            answer = Answer(timed, method=message.method)  # type: ignore[arg-type]
            answer.begin()
            has_no_body = answer.status in (204, 304) or message.method == "HEAD"
            body = b"" if has_no_body else _read_body(answer, limits.body_bytes)
            latency = time.monotonic() - started
            if has_no_body:  # An app may send one all the same, and "no body" must be able to fail.
                timed.listen_out(_STRAY_SECONDS)
                body = _stray_bytes(answer)
            elif answer.length == 0 and answer.status != 101:
                # After a length of 0 the bytes come in a write of their own, so they are waited for. But an
                # app that left our request's body unread would answer that too, once we hang up.
                timed.listen_out(0 if body or message.body else _SLACK_SECONDS)
                if _stray_bytes(answer).strip():
                    raise http.client.HTTPException("it goes on past its Content-Length")
    except TimeoutError as error:
        raise Undecided(f"no complete answer came within {seconds:.3g} s", "wire-error") from error
    except ConnectionRefusedError as error:
        raise Undecided("the app refused the connection; it may have stopped", "env-not-ready") from error
    except (OSError, ValueError, http.client.HTTPException, zlib.error) as error:
        cause = f"{type(error).__name__}: {error}"
        raise Undecided(f"the answer was broken or cut short ({cause})", "wire-error") from error
    return Response(endpoint.root + message.target, answer.status, answer.fields, body, latency, limits)


def _connect(endpoint: Endpoint, seconds: float) -> socket.socket:
    scheme, host, port = endpoint.origin
    connected = socket.create_connection((host, port), seconds)
    return _tls().wrap_socket(connected, server_hostname=host) if scheme == "https" else connected


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


def _write(connection: http.client.HTTPConnection, message: Message) -> None:
    headers = {name: value.encode(errors="replace") for name, value in message.headers.items()}
    try:
        if any(b"\r" in value or b"\n" in value or b"\0" in value for value in headers.values()):
            raise ValueError("a header's value holds a line break or a NUL")
        connection.request(message.method, message.target, message.body, headers)
    except (ValueError, http.client.InvalidURL) as error:
        raise Undecided(f"the request cannot be sent: {error}") from error


def _read_body(answer: Answer, most: int) -> bytes:
    body = bytearray()
    while len(body) + (answer.length or 0) <= most and (chunk := answer.read(_CHUNK)):
        body += chunk
    if len(body) + (answer.length or 0) > most:
        raise _too_large(most)
    if answer.length:
        raise http.client.IncompleteRead(bytes(body), answer.length)
    coding = ", ".join(answer.values_of("content-encoding")).lower()
    return _inflate(bytes(body), most) if body and coding in ("gzip", "x-gzip", "deflate") else bytes(body)


def _stray_bytes(answer: Answer) -> bytes:
    """What comes after the place at which HTTP says that the answer ends."""
    with suppress(OSError):
        stray = answer.fp.read1(_CHUNK)
        # Neither the end of a chunked body nor a further answer, to our hanging up, is content.
        return b"" if stray == b"0\r\n\r\n" or re.match(rb"HTTP/1\.\d \d{3}", stray) else stray
    return b""


def _inflate(packed: bytes, most: int) -> bytes:
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)
    body = inflater.decompress(packed, most + 1)
    if len(body) > most:
        raise _too_large(most)
    if not inflater.eof or inflater.unused_data:
        raise zlib.error("the compressed body is not one whole stream")
    return body


def _too_large(most: int) -> Undecided:
    return Undecided(f"the body is over {most} bytes (limits.body_bytes)", "wire-error")


class _TimedSocket(io.RawIOBase):
    """Gives every read and write only the time that is left, so that a trickle cannot outlast the limit."""

    def __init__(self, connected: socket.socket, until: float) -> None:
        self._socket, self._until = connected, until
        self._written: list[bytes] = []

    def makefile(self, _mode: str) -> io.BufferedReader:
        return io.BufferedReader(self)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._wind()
        return self._socket.recv_into(buffer)

    def sendall(self, data: bytes) -> None:
        self._written.append(data)

    def send_written(self) -> None:
        """Head and body go in one write, which is one packet and one wake-up for the app."""
        self._wind()
        # An app may refuse a large body before it has read it all. Its answer is still there to read.
        with suppress(BrokenPipeError, ConnectionResetError):
            self._socket.sendall(b"".join(self._written))

    def listen_out(self, seconds: float) -> None:
        """Most apps hang up when we do, which ends the wait at once. TLS cannot be half closed."""
        if not seconds:
            self._socket.setblocking(False)  # What has already come can still be read.
            return
        self._until = min(self._until, time.monotonic() + seconds)
        if not isinstance(self._socket, ssl.SSLSocket):
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_WR)

    def _wind(self) -> None:
        left = self._until - time.monotonic()
        if left <= 0:
            raise TimeoutError
        # Setting it is a system call, and with many jobs each of those hands the GIL to another thread.
        if (self._socket.gettimeout() or 0) - left > _SLACK_SECONDS:
            self._socket.settimeout(left)
