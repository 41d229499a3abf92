"""The app that the conformance suite runs. It needs only Python, and listens on $HOST and $PORT."""

import json
import os
import signal
import sys
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

BOOT = uuid.uuid4().hex


class Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        variables = {name: value for name, value in os.environ.items() if name.startswith("CONFORMANCE_")}
        body = json.dumps({"boot": BOOT, "variables": variables}).encode()
        self.send_response(503 if self.path == "/broken" else 200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    address = os.environ.get("HOST", "127.0.0.1"), int(os.environ.get("PORT", "8000"))
    ThreadingHTTPServer(address, Handler).serve_forever()
