"""The HTTP plumbing that the benchmark's apps share."""

import json
import os
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, urlsplit

Json = dict[str, Any]


def broken(defect: str) -> bool:
    return os.environ.get("DEFECT") == defect


def is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


@dataclass
class Request:
    method: str
    path: str
    query: dict[str, str]
    headers: Message
    raw: bytes

    def json(self) -> Json | None:
        """The body, or None when it is not a JSON object."""
        try:
            body = json.loads(self.raw)
        except ValueError:
            return None
        return body if isinstance(body, dict) else None


@dataclass
class Response(Exception):
    """A handler returns one, or raises it to stop early. A body that is not text is sent as JSON."""

    status: int
    body: Any = None
    headers: dict[str, str] = field(default_factory=dict)


Route = Callable[..., Response]


class App:
    def __init__(self, error: Callable[[int, str], Response]) -> None:
        self.error = error
        self.routes: list[tuple[str, re.Pattern[str], Route]] = []
        # Handlers run one at a time. Waiting on this lets the others in, which is how a race is seeded.
        self.turn = threading.Condition()

    def route(self, method: str, path: str) -> Callable[[Route], Route]:
        def add(handler: Route) -> Route:
            self.routes.append((method, re.compile(path.replace("{}", "([^/]+)")), handler))
            return handler

        return add

    def answer(self, request: Request) -> Response:
        allowed = []
        for method, pattern, handler in self.routes:
            if match := pattern.fullmatch(request.path):
                if method == request.method.replace("HEAD", "GET"):
                    try:
                        with self.turn:
                            return handler(request, *match.groups())
                    except Response as early:
                        return early
                allowed.append(method)
        if not allowed:
            return self.error(404, "not found")
        refusal = self.error(405, "method not allowed")
        refusal.headers["Allow"] = ", ".join(allowed)
        return refusal

    def serve(self) -> None:
        app = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"
            disable_nagle_algorithm = True

            def reply(self) -> None:
                url = urlsplit(self.path)
                raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                response = app.answer(
                    Request(self.command, url.path, dict(parse_qsl(url.query)), self.headers, raw)
                )
                body, headers = response.body, dict(response.headers)
                if body is not None and not isinstance(body, str):
                    body = json.dumps(body)
                    headers.setdefault("Content-Type", "application/json")
                content = (body or "").encode()
                if response.status not in (204, 304):
                    headers["Content-Length"] = str(len(content))
                self.send_response(response.status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                if self.command != "HEAD":
                    self.wfile.write(content)

            do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = reply

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

        Server(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
