"""The item store that every tool is timed against. It does next to nothing, so as not to be the bottleneck.

python app.py SECONDS prints its URL, then answers each request to /items after that long.
"""

import asyncio
import json
import re
import sys
import time
from http import HTTPStatus

LENGTH = re.compile(rb"(?i)\r\ncontent-length: *(\d+)")


class Items:
    def __init__(self) -> None:
        self._items: dict[str, dict[str, object]] = {}
        self._fetched: set[str] = set()
        self._cpu = time.process_time()

    def answer(self, method: str, path: str, body: bytes) -> tuple[HTTPStatus, object]:
        if (method, path) == ("POST", "/items"):
            number = len(self._items) + 1
            item = self._items[f"/items/{number}"] = {"id": number, **json.loads(body)}
            return HTTPStatus.CREATED, item
        if method == "GET" and path in self._items:
            self._fetched.add(path)
            return HTTPStatus.OK, self._items[path]
        if path == "/tally":
            tally = {"fetched": len(self._fetched), "cpu": time.process_time() - self._cpu}
            self.__init__()
            return HTTPStatus.OK, tally
        return HTTPStatus.NOT_FOUND, {}


class Connection(asyncio.Protocol):
    def __init__(self, items: Items, delay: float) -> None:
        self._items, self._delay, self._unread = items, delay, b""

    def connection_made(self, transport: asyncio.Transport) -> None:
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        self._unread += data
        head, gap, body = self._unread.partition(b"\r\n\r\n")
        length = LENGTH.search(head)
        if not gap or (length and len(body) < int(length[1])):
            return
        self._unread = b""
        method, path, _ = head.decode().split(" ", 2)
        status, value = self._items.answer(method, path, body)
        text = json.dumps(value)
        answer = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(text)}\r\n\r\n{text}"
        ).encode()
        if self._delay and path.startswith("/items"):
            asyncio.get_running_loop().call_later(self._delay, self._transport.write, answer)
        else:
            self._transport.write(answer)


async def serve(delay: float) -> None:
    items, loop = Items(), asyncio.get_running_loop()
    server = await loop.create_server(lambda: Connection(items, delay), "127.0.0.1", 0, backlog=1024)
    print(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(serve(float(sys.argv[1])))
