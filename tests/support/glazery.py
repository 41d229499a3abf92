"""A service whose things refer to one another and move through states, its OpenAPI document, and defects."""

import copy
import re
from urllib.parse import parse_qsl, urlsplit

from holdout.actors import Actor
from tests.support.loopback import reply
from tests.support.stateful import Service, json_of

ACTORS = {name: Actor(bearer_env=name) for name in ("manager", "potter")}
TOKENS = {name: f"token-of-{name}" for name in ACTORS}

GLAZE = {
    "name": {"type": "string", "maxLength": 40},
    "finish": {"type": "string", "enum": ["gloss", "matte", "satin"]},
    "price_cents": {"type": "integer", "minimum": 1, "maximum": 5000},
    "code": {"type": "string"},
}
POT = {"glaze_id": {"type": "integer"}, "weight_g": {"type": "integer", "minimum": 1}}
BATCH = {
    "id": {"type": "integer"},
    "status": {"type": "string", "enum": ["loading", "fired", "cool", "shipped"]},
    "total_g": {"type": "integer"},
}


def _operation(summary, shows=None, takes=None):
    answer = {"responses": {"200": json_of(shows) if shows else {}}}
    return {"summary": summary, **answer, **({"requestBody": takes} if takes else {})}


OPENAPI = {
    "openapi": "3.1.0",
    "security": [{"bearer": []}],
    "components": {"securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}}},
    "paths": {
        "/me": {"get": _operation("Who is signed in", {"role": {"type": "string"}})},
        "/glazes": {
            "get": _operation("List glazes"),
            "post": _operation("Add a glaze", GLAZE, json_of(GLAZE, "name", "finish", "price_cents")),
        },
        "/glazes/{id}": {
            "get": _operation("Read a glaze", GLAZE),
            "patch": _operation("Change a glaze", GLAZE, json_of(GLAZE)),
            "delete": _operation("Discontinue a glaze"),
        },
        "/batches": {
            "get": _operation("List batches"),
            "post": _operation("Open a batch", BATCH, json_of({"name": {"type": "string"}}, "name")),
        },
        "/batches/{id}": {"get": _operation("Read a batch", BATCH)},
        "/batches/{id}/weight": {"get": _operation("Weigh a batch", {"total_g": {"type": "integer"}})},
        "/batches/{id}/fire": {"post": _operation("Fire a batch", BATCH)},
        "/batches/{id}/unload": {"post": _operation("Mark a fired batch as cool", BATCH)},
        "/batches/{id}/ship": {"post": _operation("Ship it; Moves a `cool` batch to `shipped`.", BATCH)},
        "/batches/{id}/pots": {
            "get": _operation("List pots"),
            "post": _operation("Load a pot", POT, json_of(POT, "glaze_id", "weight_g")),
        },
        "/batches/{id}/pots/{pot_id}": {"delete": _operation("Take a pot out")},
    },
}
_MOVES = {"fire": ("loading", "fired"), "unload": ("fired", "cool"), "ship": ("cool", "shipped")}


class Glazery(Service):
    """Only the manager deletes or weighs."""

    openapi, actors, tokens = OPENAPI, ACTORS, TOKENS

    def __init__(self, *defects):
        super().__init__(*defects)
        self.glazes, self.as_made, self.batches, self.pots = {}, {}, {}, {}

    def restart(self, service):
        if "forgets changes" in self.defects:
            self.glazes = copy.deepcopy(self.as_made)
        if "forgets glazes" in self.defects:
            self.glazes.clear()
        if "forgets pots" in self.defects:
            self.pots.clear()
        for thing in (*self.glazes.values(), *self.batches.values(), *self.pots.values()):
            thing |= {name: None for name in thing if f"loses {name}" in self.defects}

    def route(self, received):
        url = urlsplit(received.path)
        role = received.headers.get("Authorization", "").removeprefix("Bearer token-of-")
        self.refuse(role not in ACTORS, 401, "no token")
        if url.path == "/me":
            return reply({"role": "potter" if "has one role" in self.defects else role})
        kind, key, part, pot = re.fullmatch(r"/(\w+)(?:/(\d+))?(?:/(\w+))?(?:/(\d+))?", url.path).groups()
        things = getattr(self, kind)
        if not key and received.method == "GET":
            return self.listed(things.values(), "" if "ignores filters" in self.defects else url.query)
        if not key:
            return self.add_glaze(received.json) if kind == "glazes" else self.add_batch()
        self.refuse(int(key) not in things, 404, "an unknown id")
        if kind == "glazes":
            return self.on_glaze(received, things[int(key)], role)
        if part == "pots":
            return self.on_pots(received, things[int(key)], pot)
        return self.on_batch(things[int(key)], part, role)

    def listed(self, things, query):
        asked = parse_qsl(query)
        shown = [
            one for one in things if not ("hides fired" in self.defects and one.get("status") == "fired")
        ]
        return reply([one for one in shown if all(one[name] == value for name, value in asked)])

    def add_glaze(self, glaze):
        longest = 40 + ("one too long" in self.defects) - ("one too short" in self.defects)
        self.refuse(len(glaze["name"]) > longest, 422, "a long name")
        self.refuse(not 1 <= glaze["price_cents"] <= 5000 + ("one too dear" in self.defects), 422, "a price")
        twins = [one for one in self.glazes.values() if one["name"] == glaze["name"]]
        self.refuse(any(one["finish"] == glaze["finish"] for one in twins), 409, "a second alike")
        codes = [one["code"] for one in self.glazes.values() if one["code"]]
        self.refuse(glaze.get("code") in codes, 409, "a taken code")
        glaze = {"code": None, **glaze, "id": (key := next(self.serial)), "serial": f"s{key}"}
        self.glazes[key], self.as_made[key] = glaze, dict(glaze)
        return reply(glaze, 201)

    def on_glaze(self, received, glaze, role):
        if received.method != "DELETE":
            glaze |= received.json if received.method == "PATCH" else {}
            return reply(glaze)
        self.refuse(role != "manager", 403, "potters")
        self.refuse(
            any(pot["glaze_id"] == glaze["id"] for pot in self.pots.values()), 409, "deleting a used one"
        )
        if "deletes nothing" not in self.defects:
            del self.glazes[glaze["id"]]
        return reply(status=204)

    def add_batch(self):
        batch = {"id": next(self.serial), "status": "loading", "total_g": int("starts heavy" in self.defects)}
        self.batches[batch["id"]] = batch
        return reply(batch, 201)

    def on_batch(self, batch, part, role):
        if part == "weight":
            self.refuse(role != "manager", 403, "potters")
        elif part:
            self.refuse(batch["status"] != _MOVES[part][0], 409, "any move")
            batch["status"] = "cool" if part == "ship" and "never ships" in self.defects else _MOVES[part][1]
        return reply(batch)

    def on_pots(self, received, batch, key):
        if received.method == "GET":
            pots = [] if "lists no pots" in self.defects else self.pots.values()
            return reply([pot for pot in pots if pot["batch_id"] == batch["id"]])
        self.refuse(batch["status"] != "loading", 409, "changing a fired batch")
        if key:
            self.pots.pop(None if "deletes nothing" in self.defects else int(key), None)
            return reply(status=204)
        pot = {**received.json, "id": next(self.serial), "batch_id": batch["id"]}
        self.pots[pot["id"]] = pot
        batch["total_g"] = pot["weight_g"] + batch["total_g"] * ("weighs the last" not in self.defects)
        return reply(pot, 201)
