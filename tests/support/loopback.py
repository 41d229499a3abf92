"""A scripted HTTP app on loopback, and a short way to run plans against it."""

import json
import threading
import time
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from env_slots.protocol import SlotError
from holdout.plan.types import Plan
from holdout.probe.schedule import exercise
from holdout.probe.target import Target
from holdout.redact import Redactor


@dataclass
class Received:
    method: str
    path: str
    headers: Message
    body: bytes
    socket: object

    @property
    def json(self):
        return json.loads(self.body)


def reply(body=b"", status=200, headers=()):
    """Bytes and text go as they are, anything else as JSON."""
    headers = list(headers.items() if isinstance(headers, dict) else headers)
    if not isinstance(body, bytes | str):
        body, headers = json.dumps(body), [*headers, ("Content-Type", "application/json")]
    return status, headers, body.encode() if isinstance(body, str) else body


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        received = Received(self.command, self.path, self.headers, body, self.connection)
        self.server.received.append(received)
        routes, path = self.server.routes, self.path.partition("?")[0]
        route = routes.get(f"{self.command} {path}") or routes.get(path) or routes.get("*", reply(status=404))
        answer = route(received) if callable(route) else route
        if answer is None:
            self.close_connection = True
            return
        status, headers, body = answer
        self.send_response(status)
        for name, value in [*headers, ("Content-Length", len(body))]:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else body)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = answer

    def log_message(self, *_):
        pass


class App(ThreadingHTTPServer):
    """`routes` maps "METHOD /path", "/path" or "*" to a reply, or to a function of what was received.

    A function that returns None has written to the socket itself.
    """

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.routes, self.received = {}, []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        pass

    @property
    def lines(self):
        return [f"{received.method} {received.path}" for received in self.received]

    def target(self, handle=(), **settings):
        given = {"controls": NoControls(), "redact": Redactor(), "deadline": time.monotonic() + 120}
        return Target(handle={"endpoint": self.url, **dict(handle)}, **given | settings)

    def run(self, *steps, window_seconds=None, **settings):
        return self.run_all([plan(*steps, window_seconds=window_seconds)], **settings)[0]

    def run_all(self, plans, jobs=1, **settings):
        named = {str(index): one for index, one in enumerate(plans)}
        return list(exercise(named, self.target(**settings), jobs=jobs).values())


class NoControls:
    def restart(self, service):
        raise SlotError("this slot has no controls")

    stop = start = logs = restart


def plan(*steps, **fields):
    return Plan.model_validate({"steps": steps, **fields})


def request(line, *checks, **fields):
    method, path = line.split(" ", 1)
    return {"do": "request", "method": method, "path": path, "checks": checks, **fields}


def check(of, op, value=None, **fields):
    return {"quote": "the words", "of": of, "op": op, "value": value, **fields}


def status(value, **fields):
    return check("status", "equals", value, **fields)


def guard(quoted):
    return {**quoted, "quote": ""}
