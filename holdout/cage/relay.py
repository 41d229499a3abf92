"""Makes the handle's loopback URLs work in the cage.

The app then sees the same Host header as in an uncaged run, and the reports' curl lines work on the host.
"""

import asyncio
import socket
import struct
import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from holdout.cage.wire import Route


def start_relay(routes: Iterable[Route]) -> None:
    loop = asyncio.new_event_loop()
    for route in routes:
        server = asyncio.start_server(partial(_relay, route), "127.0.0.1", route.port, backlog=1024)
        loop.run_until_complete(server)
    threading.Thread(target=loop.run_forever, daemon=True).start()


async def _relay(route: Route, from_probe: asyncio.StreamReader, to_probe: asyncio.StreamWriter) -> None:
    try:
        from_app, to_app = await asyncio.open_connection(route.host, route.host_port)
    except OSError:
        _reset(to_probe)
        return
    await asyncio.gather(_copy(from_probe, to_app), _copy(from_app, to_probe))
    to_app.close()
    to_probe.close()


async def _copy(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    try:
        while data := await source.read(65536):
            sink.write(data)
            await sink.drain()
        sink.write_eof()
    except (OSError, RuntimeError):
        _reset(sink)


def _reset(sink: asyncio.StreamWriter) -> None:
    """A plain close would make a body that was cut short look complete."""
    with suppress(OSError):
        sink.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    sink.transport.abort()
