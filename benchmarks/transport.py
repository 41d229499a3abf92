"""Times 1,000 requests through each way of sending them: python benchmarks/transport.py"""

import asyncio
import http.client
import multiprocessing
import socket
import statistics
import threading
import time

import httpx

from holdout.limits import Limits
from holdout.probe import wire
from holdout.probe.address import Endpoint
from holdout.probe.threads import in_parallel

ANSWER = b'HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 10\r\n\r\n{"id": 12}'
REQUESTS, ROUNDS = 1000, 5


def serve(listener, delay):
    class App(asyncio.Protocol):
        def connection_made(self, transport):
            self.transport = transport

        def data_received(self, _):
            loop.call_later(delay, self.transport.write, ANSWER)

    loop = asyncio.new_event_loop()
    loop.run_until_complete(loop.create_server(App, sock=listener, backlog=1024))
    loop.run_forever()


def ways_to_send(port):
    url, mine = f"http://127.0.0.1:{port}", threading.local()
    client = httpx.Client(trust_env=False, limits=httpx.Limits(max_keepalive_connections=64))
    endpoint, message, limits = Endpoint.of(url), wire.Message("GET", "/", {}), Limits()

    def kept_alive(_):
        if not hasattr(mine, "connection"):
            mine.connection = http.client.HTTPConnection("127.0.0.1", port)
        mine.connection.request("GET", "/")
        mine.connection.getresponse().read()

    return {
        "httpx, one shared pool": lambda _: client.get(url),
        "http.client, kept alive": kept_alive,
        "ours": lambda _: wire.exchange(endpoint, message, 10, limits),
    }


def measure(delay, jobs):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        app = multiprocessing.Process(target=serve, args=(listener, delay), daemon=True)
        app.start()
        ways = ways_to_send(listener.getsockname()[1])
    times = {name: [] for name in ways}
    for _ in range(ROUNDS):
        for name, send in ways.items():
            wall, cpu = time.perf_counter(), time.process_time()
            list(in_parallel(send, range(REQUESTS), jobs))
            times[name].append((time.perf_counter() - wall, time.process_time() - cpu))
    app.kill()
    for name, rounds in times.items():
        wall, cpu = map(statistics.median, zip(*rounds, strict=True))
        print(f"{delay * 1000:2.0f} ms, {jobs:2} at once  {name:24} {wall:.2f} s, {cpu:.2f} s of CPU")


if __name__ == "__main__":
    measure(0, 1)
    measure(0.02, 32)
