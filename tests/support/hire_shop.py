"""A service with two customers of one role, a route for a state, searches and an export, and its defects."""

import re
from urllib.parse import parse_qsl, urlsplit

from holdout.actors import Actor
from tests.support.loopback import reply
from tests.support.stateful import Service, json_of

ACTORS = {name: Actor(bearer_env=name) for name in ("manager", "potter", "other_potter")}
TOKENS = {name: f"token-of-{name}" for name in ACTORS}

DATE, INTEGER, TEXT = {"type": "string", "format": "date"}, {"type": "integer"}, {"type": "string"}
WHEEL = {
    "name": {"type": "string", "maxLength": 40},
    "drive": {"type": "string", "enum": ["kick", "electric"]},
    "price_cents": {"type": "integer", "minimum": 1, "example": 500},
    "email": {"type": "string", "format": "email"},
    "oiled": {"type": "boolean"},
}
HIRE = {"wheel_id": INTEGER, "starts_on": DATE, "ends_on": DATE, "note": TEXT}
STATUS = {"status": {"type": "string", "enum": ["placed", "confirmed", "cancelled"]}}


def _operation(summary, shows=None, takes=None, needs=()):
    query = [{"name": name, "in": "query", "required": True, "schema": INTEGER} for name in needs]
    answer = {"responses": {"200": json_of(shows | {"id": INTEGER}) if shows else {}}}
    return {"summary": summary, "parameters": query, **answer, **({"requestBody": takes} if takes else {})}


OPENAPI = {
    "openapi": "3.1.0",
    "security": [{"bearer": []}],
    "components": {"securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}}},
    "paths": {
        "/quote": {"get": _operation("Price a hire", needs=("wheels", "days"))},
        "/export.csv": {"get": _operation("Export the wheels")},
        "/wheels": {
            "get": _operation("List wheels"),
            "post": _operation("Add a wheel", WHEEL, json_of(WHEEL, "name", "price_cents")),
        },
        "/wheels/{id}": {
            "get": _operation("Read a wheel", WHEEL),
            "patch": _operation("Change a wheel", WHEEL, json_of(WHEEL)),
            "delete": _operation("Delete a wheel"),
        },
        "/hires": {
            "get": _operation("List hires"),
            "post": _operation("Place a hire", HIRE | STATUS, json_of(HIRE, "wheel_id")),
        },
        "/hires/{id}": {"get": _operation("Read a hire", HIRE | STATUS)},
        "/hires/{id}/status": {"put": _operation("Move a hire on", HIRE | STATUS, json_of(STATUS, "status"))},
    },
}


class HireShop(Service):
    """A hire is for its maker and the manager alone. Lists are newest first."""

    openapi, actors, tokens = OPENAPI, ACTORS, TOKENS

    def __init__(self, *defects):
        super().__init__(*defects)
        self.wheels, self.hires, self.keys = {}, {}, {}

    def restart(self, service):
        if "forgets on restart" in self.defects:
            self.wheels.clear()

    def route(self, received):
        url = urlsplit(received.path)
        user, query = (
            received.headers.get("Authorization", "").removeprefix("Bearer token-of-"),
            dict(parse_qsl(url.query)),
        )
        self.refuse(user not in ACTORS, 401, "no token")
        if url.path == "/quote":
            self.refuse(not {"wheels", "days"} <= query.keys(), 422, "half a quote")
            return reply({})
        if url.path == "/export.csv":
            wheels = [] if "exports nothing" in self.defects else self.wheels.values()
            return reply("\n".join(["name", *(one["name"] for one in wheels)]))
        kind, key = re.match(r"/(\w+)(?:/(\d+))?", url.path).groups()
        things = getattr(self, kind)
        if not key:
            return (
                self.listed(things, query, user)
                if received.method == "GET"
                else self.create(kind, received, user)
            )
        self.refuse(int(key) not in things, 404, "an unknown id")
        return self.on_one(things, things.get(int(key), {}), received, user)

    def may_see(self, user, thing):
        is_theirs = thing.get("by", user) == user and "locks makers out" not in self.defects
        return is_theirs or user == "manager" or "allows strangers" in self.defects

    def listed(self, things, query, user):
        query = {} if "ignores filters" in self.defects else query
        search, sort = query.pop("q", ""), query.pop("sort", None)
        shown = [
            one
            for one in things.values()
            if self.may_see(user, one) and search in one.get("name", "").lower()
        ]
        shown = [one for one in shown if all(str(one[name]) == value for name, value in query.items())]
        shown = shown[:: 1 if "lists oldest first" in self.defects else -1]
        shown = [] if "lists nothing" in self.defects else shown
        shown.sort(key=lambda one: one.get(sort, 0))
        return reply(shown, headers={"X-Total-Count": str(len(shown))})

    def create(self, kind, received, user):
        body, key = received.json, received.headers.get("Idempotency-Key")
        if key in self.keys and "ignores keys" not in self.defects:
            return reply(self.keys[key])
        self.refuse("@" not in body.get("email", "@"), 422, "a bad email")
        self.refuse(len(body.get("name", "")) > 40 - ("one too short" in self.defects), 422, "a long name")
        usual = {"drive": "electric" if "has another default" in self.defects else "kick", "oiled": True}
        status = "confirmed" if "starts confirmed" in self.defects else "placed"
        thing = (usual if kind == "wheels" else {"status": status, "by": user}) | body
        thing |= {"id": next(self.serial)} | ({"ends_on": None} if "loses the end" in self.defects else {})
        thing |= (
            {"email": body["email"].lower()}
            if "email" in body and "keeps capitals" not in self.defects
            else {}
        )
        getattr(self, kind)[thing["id"]] = thing
        self.keys |= {key: thing} if key else {}
        place = f"/{kind}/{thing['id'] + ('misplaces' in self.defects)}"
        return reply(
            thing | ({"name": "?"} if "answers with no name" in self.defects else {}),
            201,
            {"Location": place},
        )

    def on_one(self, things, thing, received, user):
        self.refuse(not self.may_see(user, thing), 403, "strangers")
        if received.method == "DELETE":
            things.pop(None if "deletes nothing" in self.defects else thing["id"], None)
            return reply(status=204)
        if received.method == "GET":
            return reply(thing | ({"name": "?"} if "garbles" in self.defects else {}))
        self.refuse(thing.get("status") == "cancelled", 409, "reviving")
        thing |= {"drive": "kick"} if "resets the drive" in self.defects else {}
        thing |= {} if "saves no change" in self.defects else received.json
        return reply(thing | received.json)
