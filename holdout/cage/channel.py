"""The host's end of a container's stdin and stdout."""

from collections.abc import Iterator
from typing import Any

from docker import APIClient
from docker.utils.socket import STDOUT, frames_iter

from holdout.cage.wire import Message, decode, encode

_MAX_LINE_BYTES = 256 * 1024 * 1024
_KEPT_ERROR_BYTES = 2_000


class Channel:
    def __init__(self, engine: APIClient, container: str) -> None:
        self._stream: Any = engine.attach_socket(
            container, {"stdin": 1, "stdout": 1, "stderr": 1, "stream": 1}
        )
        # Over a plain socket the SDK gives a read-only wrapper of it.
        self._socket = getattr(self._stream, "_sock", self._stream)
        self._errors = b""
        self.messages = self._read()

    def send(self, message: Message) -> None:
        self._socket.sendall(encode(message))

    @property
    def last_error(self) -> str:
        """The last line of its stderr."""
        return self._errors.decode(errors="replace").strip().rpartition("\n")[2]

    def close(self) -> None:
        # The SDK ties the HTTP response to the stream, and it must close first.
        self._stream._response.close()
        self._socket.close()

    def _read(self) -> Iterator[Message]:
        line = bytearray()
        for stream, data in frames_iter(self._stream, tty=False):  # type: ignore[no-untyped-call]
            if stream != STDOUT:
                self._errors = (self._errors + data)[-_KEPT_ERROR_BYTES:]
                continue
            *ends, rest = data.split(b"\n")
            for end in ends:
                yield decode(bytes(line + end))
                line.clear()
            line += rest
            if len(line) > _MAX_LINE_BYTES:
                raise ValueError("a message is too long")
