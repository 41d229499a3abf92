"""A service with parents, children, states, roles and pages, its OpenAPI document, and defects."""

import re
from urllib.parse import parse_qsl, urlsplit

from tests.support.loopback import reply
from tests.support.pottery import ACTORS, TOKENS
from tests.support.stateful import Service, json_of

KILN = {
    "label": {"type": "string", "maxLength": 80},
    "capacity": {"type": "integer", "minimum": 1, "maximum": 100},
    "fuel": {"type": "string", "enum": ["electric", "gas", "wood"]},
    "portable": {"type": "boolean"},
    "tags": {"type": "array", "items": {"type": "string"}},
}
SHOWN = KILN | {
    "id": {"type": "integer"},
    "state": {"type": "string", "enum": ["active", "retired"]},
    "firing_count": {"type": "integer"},
}
FIRING = {"cone": {"type": "integer", "minimum": 1}}


def _operation(summary, status=200, shows=None, takes=None, query=()):
    return {
        "summary": summary,
        "parameters": [{"name": name, "in": "query", "schema": {"type": "string"}} for name in query],
        "responses": {str(status): json_of(shows) if shows else {}},
        **({"requestBody": takes} if takes else {}),
    }


PAGE = {"items": {"type": "array", "items": {"properties": SHOWN}}, "total": {"type": "integer"}}
OPENAPI = {
    "openapi": "3.1.0",
    "security": [{"bearer": []}],
    "components": {"securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}}},
    "paths": {
        "/kilns": {
            "get": _operation("List kilns", shows=PAGE, query=("fuel", "state", "limit", "offset")),
            "post": _operation("Install a kiln", 201, SHOWN, json_of(KILN, "label", "capacity")),
        },
        "/kilns/{id}": {
            "get": _operation("Read a kiln", shows=SHOWN),
            "patch": _operation("Change a kiln", shows=SHOWN, takes=json_of(KILN)),
            "delete": _operation("Delete a kiln", 204),
        },
        "/kilns/{id}/retire": {"post": _operation("Retire a kiln", shows=SHOWN)},
        "/kilns/{id}/firings": {
            "get": _operation("List firings"),
            "post": _operation("Schedule a firing", 201, FIRING, json_of(FIRING, "cone")),
        },
    },
}


class Studio(Service):
    """A kiln is for its maker and the admin alone."""

    openapi, actors, tokens = OPENAPI, ACTORS, TOKENS

    def __init__(self, *defects):
        super().__init__(*defects)
        self.kilns, self.deleted, self.owners, self.firings = {}, {}, {}, {}

    def restart(self, service):
        if "forgets on restart" in self.defects:
            self.kilns.clear()
        if "undeletes on restart" in self.defects:
            self.kilns |= self.deleted
        for kiln in self.kilns.values() if "forgets a retirement" in self.defects else ():
            kiln["state"] = "active"

    def route(self, received):
        url, user = urlsplit(received.path), received.headers.get("Authorization", "").removeprefix("Bearer ")
        found = re.fullmatch(r"/kilns(?:/(\d+)(?:/(firings|retire))?)?", url.path)
        self.refuse(not found, 404, "route")
        self.refuse(user not in TOKENS.values(), 401, "no token")
        if not found[1]:
            return self.create(received, user) if received.method == "POST" else self.listed(url.query, user)
        kiln = self.kilns.get(int(found[1]))
        self.refuse(not kiln, 404, "an unknown id")
        action = getattr(self, f"on_{found[2] or received.method.lower()}")
        if "acts before refusing" in self.defects and not self.may_see(user, kiln):
            action(received, kiln)
        self.refuse(not self.may_see(user, kiln), 403, "strangers")
        return action(received, kiln)

    def may_see(self, user, kiln):
        is_admin = user == TOKENS["admin"] and "has no admin" not in self.defects
        return user == self.owners[kiln["id"]] or is_admin or "allows strangers" in self.defects

    def checked(self, kiln):
        label, capacity = kiln.get("label", "?"), kiln.get("capacity", 1)
        self.refuse("label" not in kiln, 422, "no label")
        self.refuse("capacity" not in kiln, 422, "no capacity")
        self.refuse(not label, 422, "a blank label")
        longest = 80 + ("one too long" in self.defects) - ("one too short" in self.defects)
        self.refuse(len(label) > longest, 422, "a long label")
        self.refuse(capacity > 100 + ("one too large" in self.defects), 422, "a huge capacity")
        self.refuse(capacity < 1 - ("one too small" in self.defects), 422, "a tiny capacity")
        self.refuse(kiln["fuel"] not in KILN["fuel"]["enum"], 422, "any fuel")
        self.refuse(len(kiln["tags"]) > 10 + ("one tag too many" in self.defects), 422, "many tags")
        return kiln

    def create(self, received, user):
        kiln = self.checked({"fuel": "electric", "portable": False, "tags": [], **received.json})
        kiln |= {"id": next(self.serial), "state": "active", "firing_count": 0}
        self.kilns[kiln["id"]], self.owners[kiln["id"]], self.firings[kiln["id"]] = kiln, user, []
        return reply(kiln, 201, {"Location": f"/kilns/{kiln['id'] + ('misplaces' in self.defects)}"})

    def listed(self, query, user):
        query = {name: value for name, value in parse_qsl(query) if f"ignores {name}" not in self.defects}
        kilns = [*self.kilns.values(), *(self.deleted.values() if "lists deleted" in self.defects else ())]
        kilns = [kiln for kiln in kilns if self.may_see(user, kiln)]
        kilns = [
            one for one in kilns if all(one[key] == query.get(key, one[key]) for key in ("fuel", "state"))
        ]
        kilns = kilns["drops one" in self.defects :][:: -1 if "lists backwards" in self.defects else 1]
        start = max(int(query.get("offset", 0)) - ("pages overlap" in self.defects), 0)
        page = kilns[start:][: int(query.get("limit", 1000))]
        return reply({"items": page, "total": len(kilns)})

    def on_get(self, received, kiln):
        return reply(kiln)

    def on_patch(self, received, kiln):
        kiln.update(received.json if "stores before checking" in self.defects else {})
        changed = self.checked(kiln | received.json)
        changed |= {"capacity": 99} if "resets capacity" in self.defects else {}
        kiln.update({} if "saves no change" in self.defects else changed)
        kiln |= {"capacity": 99} if "echoes more than it keeps" in self.defects else {}
        return reply(changed)

    def on_delete(self, received, kiln):
        self.refuse(self.firings[kiln["id"]], 409, "deleting a used kiln")
        if "deletes nothing" not in self.defects:
            self.deleted[kiln["id"]] = self.kilns.pop(kiln["id"])
        return reply(status=200 if "deletes with 200" in self.defects else 204)

    def on_retire(self, received, kiln):
        self.refuse(kiln["state"] == "retired", 409, "retiring twice")
        kiln["state"] = "active" if "retires nothing" in self.defects else "retired"
        return reply(kiln)

    def on_firings(self, received, kiln):
        firings = self.firings[kiln["id"]]
        if received.method == "GET":
            return reply(firings["drops one" in self.defects :])
        firing = {"id": next(self.serial), **received.json}
        if kiln["state"] == "retired" and "stores before checking" in self.defects:
            firings.append(firing)
        self.refuse(kiln["state"] == "retired", 409, "firing a retired kiln")
        firings.append(firing)
        kiln["firing_count"] += 1 + ("counts twice" in self.defects)
        return reply(firing, 201)


plan_for, assert_tells_apart = Studio.plan_for, Studio.assert_tells_apart
