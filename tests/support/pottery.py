"""A small stateful service, the criteria that show how to call it, and defects to switch on."""

import itertools
import json
import re
import threading
import time
import uuid
from urllib.parse import parse_qsl, urlsplit

from holdout.actors import Actor
from tests.support.loopback import reply
from tests.support.wording import judge, planned

SHAPES = (
    'POST /kilns with {"label": "A", "capacity": 3, "state": "cold"} MUST return 201',
    "GET /kilns MUST return 200",
    "GET /kilns/{id} MUST return 200",
    'PATCH /kilns/{id} with {"label": "B"} MUST return 200',
    'POST /kilns/{id}/firings with {"cone": 6} MUST return 201',
)
ACTORS = {name: Actor(bearer_env=name) for name in ("alice", "bob", "admin")}
TOKENS = {name: f"token-of-{name}" for name in ACTORS}
PINGS_A_SECOND = 3


class Refusal(Exception):
    pass


class Pottery:
    """Both the app's one route and its slot's controls. When `secured`, a kiln is its maker's alone."""

    def __init__(self, *defects, secured=False):
        self.defects, self.secured = set(defects), secured
        self.kilns, self.owners, self.firings, self.pings, self.log = {}, {}, {}, [], ["listening"]
        self.stopped, self.lock, self.serial = set(), threading.Lock(), itertools.count(1)

    def known(self):
        return {"beside": SHAPES, "actors": list(ACTORS) if self.secured else []}

    def judge(self, app, words, planning=None):
        app.routes = {"*": self}
        signing_in = {"actors": ACTORS, "secrets": TOKENS} if self.secured else {}
        planning = planning or planned(words, **self.known())
        return judge(words, planning, app.target(controls=self, **signing_in))

    def restart(self, service):
        if "forgets on restart" in self.defects:
            self.kilns.clear()

    def stop(self, service):
        self.stopped.add(service)

    def start(self, service):
        if "never reconnects" not in self.defects:
            self.stopped.discard(service)

    def logs(self, service):
        return "\n".join(self.log) + "\n"

    def __call__(self, received):
        with self.lock:
            self.log.append(received.body.decode() if "logs bodies" in self.defects else received.method)
            try:
                return self.route(received)
            except Refusal as refusal:
                status, why = refusal.args
                return reply({"error": why}, 500 if "crashes on bad input" in self.defects else status)

    def refuse(self, wrong, status, why):
        """The defect "allows <why>" turns the rule off."""
        if wrong and f"allows {why}" not in self.defects:
            raise Refusal(status, why)

    def route(self, received):
        url, method = urlsplit(received.path), received.method
        if url.path == "/health":
            return reply({}, 503 if self.stopped and "ignores the database" not in self.defects else 200)
        if url.path == "/ping":
            return self.ping()
        found = re.fullmatch(r"/kilns(?:/([^/]+)(/firings)?)?", url.path)
        self.refuse(
            not found or f"no {method} {'item' if found[1] else 'list'}" in self.defects, 404, "route"
        )
        user = self.user(received)
        if not found[1]:
            return self.create(received, user) if method == "POST" else self.listed(url.query, user)
        kiln = self.find(found[1], user)
        if found[2]:
            return self.fire(received, kiln)
        return self.one(received, kiln)

    def ping(self):
        now = time.monotonic()
        self.pings = [*(then for then in self.pings if now - then < 1), now]
        self.refuse(len(self.pings) > PINGS_A_SECOND - ("limits early" in self.defects), 429, "floods")
        return reply({})

    def user(self, received):
        token = received.headers.get("Authorization", "").removeprefix("Bearer ")
        self.refuse(self.secured and not token, 401, "no token")
        self.refuse(self.secured and token and token not in TOKENS.values(), 401, "a bad token")
        self.refuse("locks everyone out" in self.defects, 401, "anyone")
        return token

    def may_see(self, user, kiln):
        return user in (self.owners[kiln["id"]], TOKENS["admin"]) or "allows strangers" in self.defects

    def find(self, key, user):
        self.refuse(not re.fullmatch(r"[0-9a-f-]{36}", key), 422, "a malformed id")
        self.refuse(key not in self.kilns, 404, "an unknown id")
        self.refuse(key in self.kilns and not self.may_see(user, self.kilns[key]), 403, "strangers")
        return self.kilns.get(key, {"id": key})

    def fields(self, received, kiln):
        self.refuse(len(received.body) > 8192, 413, "a large body")
        try:
            fields = kiln | received.json
        except json.JSONDecodeError:
            self.refuse(True, 400, "bad JSON")
            return {"label": "?", "capacity": 1}
        label, capacity = fields.get("label", "?"), fields.get("capacity", 1)
        self.refuse("wants a colour" in self.defects, 422, "no colour")
        self.refuse("label" not in fields, 422, "no label")
        self.refuse("capacity" not in fields, 422, "no capacity")
        self.refuse(not label.strip(), 422, "a blank label")
        self.refuse(len(label) > 80 + ("one too long" in self.defects), 422, "a long label")
        self.refuse(len(label) == 80 and "one too short" in self.defects, 422, "a long label")
        self.refuse(type(capacity) is not int, 422, "a wrong type")
        self.refuse(type(capacity) is int and capacity < 0, 422, "a negative capacity")
        self.refuse(type(capacity) is int and capacity > 100, 422, "a huge capacity")
        others = [one.get("label") for one in self.kilns.values() if one is not kiln]
        self.refuse(label in others, 409, "duplicates")
        return fields

    def create(self, received, user):
        kiln = {"id": str(uuid.uuid4()), "state": "hot" if "starts hot" in self.defects else "cold"}
        if "stores before checking" in self.defects:
            self.kilns[kiln["id"]], self.owners[kiln["id"]] = kiln, user
        kiln |= self.fields(received, kiln)
        if "stores nothing" not in self.defects:
            self.kilns[kiln["id"]], self.owners[kiln["id"]] = kiln, user
        self.log += [] if "logs nothing" in self.defects else ["kiln created"]
        return reply(self.shown(kiln), 201)

    def shown(self, kiln):
        return kiln | {
            **({"label": "other"} if "garbles" in self.defects else {}),
            **({"secret": "s"} if "leaks" in self.defects else {}),
        }

    def listed(self, query, user):
        query = dict(parse_qsl(query))
        query = {name: value for name, value in query.items() if f"ignores {name}" not in self.defects}
        kilns = [self.shown(kiln) for kiln in self.kilns.values() if self.may_see(user, kiln)]
        kilns = [kiln for kiln in kilns if kiln["state"] == query.get("state", kiln["state"])]
        if order := query.get("sort"):
            kilns.sort(key=lambda kiln: kiln.get(order.lstrip("-"), 0), reverse=order.startswith("-"))
        kilns = kilns[::-1] if order == "newest" else kilns
        kilns = kilns[: int(query.get("limit", 1000))]
        return reply([] if "lists nothing" in self.defects else kilns["drops one" in self.defects :])

    def one(self, received, kiln):
        if received.method == "DELETE":
            self.refuse(kiln.get("state") == "hot", 409, "deleting a hot kiln")
            if "deletes nothing" not in self.defects:
                self.kilns.pop(kiln["id"], None)
            return reply(status=204)
        if received.method == "GET":
            return reply(self.shown(kiln))
        if "stores before checking" in self.defects:
            kiln.update(received.json)
        changed = self.fields(received, kiln) if kiln["id"] in self.kilns else kiln
        kiln.update({} if "saves no change" in self.defects else changed)
        return reply(self.shown(changed))

    def fire(self, received, kiln):
        firings = self.firings.setdefault(kiln["id"], [])
        if received.method == "GET":
            return reply(firings["drops one" in self.defects :])
        firings.append({"id": next(self.serial), **received.json})
        return reply(firings[-1], 201)
