"""Stand-ins for a model service on loopback, and criteria that only a planner can plan."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from holdout.plan.planner import plan_spec
from holdout.settings import Settings
from holdout.spec.criterion import Criterion, Spec

EXPLICIT = "GET /health MUST return 200"


def worded(number=1):
    """Beyond the grammar: it names neither a method nor a path."""
    return f"When a potter polishes the shelf {number}, then the status is 200"


def plan_for(body, status=200, path=None):
    action, _, outcome = body.removeprefix("When ").partition(", then ")
    path = path or f"/shelf/{action.split()[-1]}"
    check = {"quote": outcome, "of": "status", "op": "equals", "value": status}
    return {"steps": [{"do": "request", "quote": action, "method": "GET", "path": path, "checks": [check]}]}


def spec_of(*bodies, **more):
    criteria = [
        Criterion(f"c:{n}", f"c:{n}", body, body, "scenario", "spec.md", n, **more)
        for n, body in enumerate(bodies, 1)
    ]
    return Spec("spec.md", "faff", tuple(criteria))


def planning(*bodies, **settings):
    spec = spec_of(*bodies)
    return plan_spec(spec, spec.criteria, Settings(**settings))


def asked_in(request):
    """The criteria that a request asks plans for."""
    lines = request.rpartition("# Criteria to plan\n")[2].splitlines()
    return [json.loads(line) for line in lines if line.startswith("{")]


def reply_to(request, make=plan_for):
    plans = [
        {"id": each["id"], "hash": each["hash"], "planner": "model:agent", "plan": make(each["criterion"])}
        for each in asked_in(request)
    ]
    return json.dumps({"version": 1, "plans": plans})


@contextmanager
def model_server(answer=reply_to):
    """Speaks OpenAI's and Anthropic's protocols. `answer(request)` gives text, or a raw (status, body)."""
    seen = SimpleNamespace(bodies=[], requests=[], headers=[], closing=threading.Event())

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            content = body["messages"][-1]["content"]
            seen.bodies.append(body)
            seen.headers.append(self.headers)
            seen.requests.append(content if isinstance(content, str) else content[0]["text"])
            reply = answer(seen.requests[-1])
            if reply is None:
                seen.closing.wait()
                return
            path = self.path.partition("?")[0]
            status, data = reply if isinstance(reply, tuple) else (200, json.dumps(ENVELOPES[path](reply)))
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(data.encode())

        def log_message(self, *args):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        seen.url = f"http://127.0.0.1:{server.server_port}/v1"
        try:
            yield seen
        finally:
            seen.closing.set()
            server.shutdown()


ENVELOPES = {
    "/v1/chat/completions": lambda text: {
        "id": "1",
        "object": "chat.completion",
        "created": 1,
        "model": "mock",
        "choices": [{"index": 0, "finish_reason": "stop", "message": {"role": "assistant", "content": text}}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 7, "total_tokens": 107},
    },
    "/v1/messages": lambda text: {
        "id": "1",
        "type": "message",
        "role": "assistant",
        "model": "mock",
        "content": [{"type": "text", "text": text}],
        "stop_reason": "end_turn",
        "usage": {"input_tokens": 100, "output_tokens": 7},
    },
}
