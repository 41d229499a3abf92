"""A small app to judge. It notes its pid and each request in the working directory."""

import json
import os
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        with Path("requests.log").open("a") as log:
            print(self.path, file=log)
        if self.path == "/hang":
            time.sleep(60)
        if self.path == "/crash":
            print("giving up on", self.headers.get("Authorization"), flush=True)
            os._exit(1)
        if self.path == "/slow":
            time.sleep(0.1)
        body = json.dumps({"sent": self.headers.get("Authorization")}).encode()
        self.send_response(500 if self.path == "/broken" else 200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    Path(f"{os.getpid()}.pid").touch()
    ThreadingHTTPServer(("127.0.0.1", int(os.environ["PORT"])), Handler).serve_forever()
