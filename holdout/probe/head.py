"""The head of an HTTP answer. http.client reads it with an e-mail parser, which is slow and forgiving."""

import re
from http.client import HTTPException, HTTPResponse, UnknownProtocol
from io import BufferedReader

_MOST_HEADERS = 100
_LONGEST_LINE = 64 * 1024
# With no name, the line carries on the one before it.
_LINE = re.compile(r"(?:([!-9;-~]++):|(?=[ \t]))([^\r\n]*+)\r?\n")


class Answer(HTTPResponse):
    """The library still reads the status line and the body."""

    def begin(self) -> None:
        self.status = 100
        # Interim answers, such as 103 Early Hints, precede the real one.
        while self.status < 200 and self.status != 101:
            version, self.status, _ = self._read_status()  # type: ignore[attr-defined]
            self.fields = _read_fields(self.fp)
        if not version.startswith(("HTTP/1.", "HTTP/0.9")):
            raise UnknownProtocol(version)
        length, *others = set(self.values_of("content-length")) or {""}
        if others:
            raise HTTPException("it has two different lengths")
        self.chunked, self.chunk_left, self.length = False, None, None
        if self.status == 101:
            self.length = 0
        elif "".join(self.values_of("transfer-encoding")[:1]).lower() == "chunked":
            self.chunked = True
        elif length.isdecimal():
            self.length = int(length)

    def values_of(self, name: str) -> list[str]:
        return [value for key, value in self.fields if key.lower() == name]

    def _close_conn(self) -> None:
        """The library would close the stream at the declared end, and hide what comes after it."""
        if self.length != 0 or self.closed:
            super()._close_conn()  # type: ignore[misc]

    def _read_next_chunk_size(self) -> int:
        size: int = super()._read_next_chunk_size()  # type: ignore[misc]
        if size < 0:  # The library would read until the connection closes, past any limit on size.
            raise HTTPException("a chunk has a negative size")
        return size


def _read_fields(stream: BufferedReader) -> list[tuple[str, str]]:
    fields: list[tuple[str, str]] = []
    for _ in range(_MOST_HEADERS + 1):
        line = stream.readline(_LONGEST_LINE)
        if line in (b"\r\n", b"\n"):
            return fields
        if not line.endswith(b"\n"):
            raise HTTPException("a header line is too long, or the connection closed inside the headers")
        found = _LINE.fullmatch(line.decode(errors="replace"))
        if not found or not (found[1] or fields):
            raise HTTPException("a header line is malformed")
        name, start = (found[1], "") if found[1] else fields.pop()
        fields.append((name, f"{start} {found[2].strip()}".strip()))
    raise HTTPException(f"it has more than {_MOST_HEADERS} headers")
