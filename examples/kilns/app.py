"""A pottery studio's kilns, as a JSON API and one page. README.md lists its variables."""

import html
import json
import os
import re
import secrets
import signal
import sqlite3
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

from migrate import migrate

DEFECTS = ("accepts-blank", "fires-twice", "keeps-deleted", "loses-label")
DEFECT = os.environ.get("KILNS_DEFECT", "")
MAX_BODY_BYTES = 8 * 1024
PAGE = Template(Path(__file__).with_name("page.html").read_text(encoding="utf-8"))

Kiln = dict[str, Any]


class Reply(NamedTuple):
    status: int
    body: Any = None
    """A string is sent as HTML, anything else as JSON."""
    headers: tuple[tuple[str, str], ...] = ()


class Refusal(Exception):
    def __init__(self, status: int, error: str, *headers: tuple[str, str]) -> None:
        self.reply = Reply(status, {"error": error}, headers)


class Studio:
    def __init__(self, path: str) -> None:
        self._database = sqlite3.connect(path, check_same_thread=False, isolation_level=None)
        self._database.row_factory = sqlite3.Row
        self._database.execute("PRAGMA synchronous = OFF")
        self.lock = threading.Lock()

    def kilns(self) -> list[Kiln]:
        return [dict(row) for row in self._database.execute("SELECT * FROM kilns ORDER BY rowid")]

    def find(self, kiln_id: str) -> Kiln:
        row = self._database.execute("SELECT * FROM kilns WHERE id = ?", (kiln_id,)).fetchone()
        if row is None:
            raise Refusal(404, "not_found")
        return dict(row)

    def add(self, fields: Kiln) -> Kiln:
        kiln = checked({"max_celsius": 1200, **fields, "id": secrets.token_hex(4), "state": "cold"})
        stored = {**kiln, "label": ""} if DEFECT == "loses-label" else kiln
        self._database.execute("INSERT INTO kilns VALUES (:id, :label, :max_celsius, :state)", stored)
        return kiln

    def change(self, kiln_id: str, fields: Kiln) -> Kiln:
        old = self.find(kiln_id)
        kiln = checked({**old, **fields, "id": kiln_id, "state": old["state"]})
        self._database.execute(
            "UPDATE kilns SET label = :label, max_celsius = :max_celsius WHERE id = :id", kiln
        )
        return kiln

    def fire(self, kiln_id: str) -> Kiln:
        if self.find(kiln_id)["state"] == "firing" and DEFECT != "fires-twice":
            raise Refusal(409, "already_firing")
        self._database.execute("UPDATE kilns SET state = 'firing' WHERE id = ?", (kiln_id,))
        return self.find(kiln_id)

    def remove(self, kiln_id: str) -> None:
        self.find(kiln_id)
        if DEFECT != "keeps-deleted":
            self._database.execute("DELETE FROM kilns WHERE id = ?", (kiln_id,))


def checked(fields: Kiln) -> Kiln:
    label, max_celsius = fields.get("label"), fields["max_celsius"]
    if not isinstance(label, str) or len(label) > 80 or not label.isprintable():
        raise Refusal(422, "invalid_label")
    if not label.strip() and DEFECT != "accepts-blank":
        raise Refusal(422, "invalid_label")
    if type(max_celsius) is not int or not 600 <= max_celsius <= 1400:
        raise Refusal(422, "invalid_max_celsius")
    return {name: fields[name] for name in ("id", "label", "max_celsius", "state")}


def json_object(body: bytes) -> Kiln:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        raise Refusal(400, "invalid_json") from None
    if not isinstance(fields, dict):
        raise Refusal(400, "invalid_json")
    return fields


def page(studio: Studio, status: int = 200, problem: str = "") -> Reply:
    items = "".join(f"<li>{html.escape(kiln['label'])}</li>" for kiln in studio.kilns())
    return Reply(status, PAGE.substitute(items=items, problem=problem))


def add_from_form(studio: Studio, body: bytes) -> Reply:
    try:
        studio.add({"label": dict(parse_qsl(body.decode(errors="replace"))).get("label", "")})
    except Refusal:
        return page(studio, 422, "Give a label of 1 to 80 characters.")
    return Reply(303, None, (("Location", "/"),))


def create(studio: Studio, body: bytes) -> Reply:
    kiln = studio.add(json_object(body))
    return Reply(201, kiln, (("Location", f"/kilns/{kiln['id']}"),))


def answer(studio: Studio, method: str, path: str, body: bytes) -> Reply:
    routes: dict[str, dict[str, Any]] = {
        "/": {"GET": lambda: page(studio), "POST": lambda: add_from_form(studio, body)},
        "/health": {"GET": lambda: Reply(200, {"status": "ok"})},
        "/kilns": {"GET": lambda: Reply(200, studio.kilns()), "POST": lambda: create(studio, body)},
        "/kilns/([^/]+)": {
            "GET": lambda kiln_id: Reply(200, studio.find(kiln_id)),
            "PATCH": lambda kiln_id: Reply(200, studio.change(kiln_id, json_object(body))),
            "DELETE": lambda kiln_id: Reply(204, studio.remove(kiln_id)),
        },
        "/kilns/([^/]+)/fire": {"POST": lambda kiln_id: Reply(200, studio.fire(kiln_id))},
    }
    for pattern, methods in routes.items():
        if match := re.fullmatch(pattern, path):
            if method not in methods:
                raise Refusal(405, "not_allowed", ("Allow", ", ".join(methods)))
            with studio.lock:
                return methods[method](*match.groups())
    raise Refusal(404, "not_found")


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    studio: Studio

    def respond(self) -> None:
        try:
            reply = answer(self.studio, self.command, urlsplit(self.path).path, self.read_body())
        except Refusal as refusal:
            reply = refusal.reply
        self.send_response(reply.status)
        for header in reply.headers:
            self.send_header(*header)
        payload = b""
        if reply.body is not None:
            is_page = isinstance(reply.body, str)
            payload = (reply.body if is_page else json.dumps(reply.body)).encode()
            self.send_header("Content-Type", "text/html; charset=utf-8" if is_page else "application/json")
        if reply.status != 204:
            self.send_header("Content-Length", str(len(payload)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(payload)

    def read_body(self) -> bytes:
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal():
            raise Refusal(400, "invalid_length", ("Connection", "close"))
        body = self.rfile.read(int(length))
        if len(body) > MAX_BODY_BYTES:
            raise Refusal(413, "too_large")
        return body

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = respond


class Server(ThreadingHTTPServer):
    request_queue_size = 128


def serve(database: str) -> None:
    Handler.studio = Studio(database)
    try:
        Handler.studio.kilns()
    except sqlite3.OperationalError:
        sys.exit(f"{database} has no tables. Run migrate.py first.")
    address = os.environ.get("HOST", "127.0.0.1"), int(os.environ.get("PORT", "8000"))
    with Server(address, Handler) as server:
        print(f"listening on http://{address[0]}:{server.server_port}", flush=True)
        server.serve_forever()


def main() -> None:
    if DEFECT and DEFECT not in DEFECTS:
        sys.exit(f"KILNS_DEFECT must be one of: {', '.join(DEFECTS)}.")
    # As process 1 of a container we would otherwise ignore SIGTERM.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    if database := os.environ.get("KILNS_DB"):
        serve(database)
    else:
        with tempfile.TemporaryDirectory(prefix="kilns-") as folder:
            migrate(f"{folder}/kilns.db")
            serve(f"{folder}/kilns.db")


if __name__ == "__main__":
    main()
