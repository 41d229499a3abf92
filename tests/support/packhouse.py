"""A service whose things hold others, pass between them and have measures, with its document and defects."""

import re
from urllib.parse import parse_qsl, urlsplit

from holdout.actors import Actor
from tests.support.loopback import reply
from tests.support.stateful import Service, json_of

ACTORS = {name: Actor(bearer_env=name) for name in ("manager", "packer", "other_packer")}
TOKENS = {name: f"token-of-{name}" for name in ACTORS}

TEXT, WHOLE, DAY = {"type": "string"}, {"type": "integer"}, {"type": "string", "format": "date"}
SHED = {
    "name": TEXT,
    "kind": {"type": "string", "enum": ["barn", "cellar"]},
    "heated": {"type": "boolean"},
    "active": {"type": "boolean"},
    "doors": {"type": "integer", "example": 2},
}
CRATE = {
    "label": TEXT,
    "weight_g": {"type": "integer", "example": 500},
    "packed_on": DAY | {"example": "2024-03-05"},
    "grade": {"type": "string", "enum": ["dessert", "juice"]},
    "slot": WHOLE,
}
SWAP = {
    "from_shed_id": WHOLE,
    "to_shed_id": WHOLE,
    "starts_on": DAY | {"example": "2041-03-05"},
    "ends_on": DAY | {"example": "2041-03-09"},
}
STAGE = {"status": {"type": "string", "enum": ["asked", "confirmed"]}}
SHOWN_CRATE = CRATE | {
    "shed_id": WHOLE,
    "on_loan": {"type": "boolean"},
    "status": {"type": "string", "enum": ["loose", "sealed", "shipped"]},
}


def _operation(summary, shows=None, takes=None, *required):
    answer = {"responses": {"200": json_of(shows) if shows else {}}}
    return {"summary": summary, **answer, **({"requestBody": json_of(takes, *required)} if takes else {})}


def _list(summary, *filters):
    return _operation(summary) | {"parameters": [{"name": name, "in": "query"} for name in filters]}


OPENAPI = {
    "openapi": "3.1.0",
    "security": [{"bearer": []}],
    "components": {"securitySchemes": {"bearer": {"type": "http", "scheme": "bearer"}}},
    "paths": {
        "/sheds": {
            "get": _list("Read the site plan", "kind", "q"),
            "post": _operation("Add a shed", SHED, SHED, "name", "kind"),
        },
        "/sheds/{id}": {
            "get": _operation("Read a shed", SHED),
            "patch": _operation("Change a shed", SHED, SHED),
            "delete": _operation("Delete a shed"),
        },
        "/sheds/{id}/stock": {"get": _operation("Sum up a shed", {"total_g": WHOLE, "sealed": WHOLE})},
        "/sheds/{id}/motto": {"put": _operation("Set a motto", {"text": TEXT}, {"text": TEXT}, "text")},
        "/sheds/{id}/crates": {
            "get": _list("List a pile", "status", "grade"),
            "post": _operation("Add a crate. Its slot is unique in the shed", SHOWN_CRATE, CRATE, *CRATE),
        },
        "/crates/{id}": {
            "get": _operation("Read a crate", SHOWN_CRATE),
            "patch": _operation("Change a crate", SHOWN_CRATE, CRATE),
            "delete": _operation("Delete a crate"),
        },
        "/crates/{id}/move": {"post": _operation("Move a crate", SHOWN_CRATE, {"shed_id": WHOLE}, "shed_id")},
        "/crates/{id}/seal": {"post": _operation("Seal a crate", SHOWN_CRATE)},
        "/crates/{id}/ship": {"post": _operation("Ship a sealed crate", SHOWN_CRATE)},
        "/loans": {
            "get": _list("List loans", "crate_id"),
            "post": _operation("Lend a crate", None, {"crate_id": WHOLE, "quantity": WHOLE}, "crate_id"),
        },
        "/swaps": {
            "get": _list("List swaps"),
            "post": _operation("Arrange a swap", SWAP | STAGE, SWAP, *SWAP),
        },
        "/swaps/{id}": {"get": _operation("Read a swap", SWAP | STAGE)},
        "/swaps/{id}/status": {"put": _operation("Set a stage", STAGE, STAGE, "status")},
    },
}
_MOVES = {"seal": ("loose", "sealed"), "ship": ("sealed", "shipped")}


class Packhouse(Service):
    """Only the manager deletes a shed or sums it up. A packer's swaps and list of sheds are their own."""

    openapi, actors, tokens = OPENAPI, ACTORS, TOKENS

    def __init__(self, *defects):
        super().__init__(*defects)
        self.sheds, self.crates, self.loans, self.swaps = {}, {}, {}, {}

    def restart(self, service):
        if "forgets crates" in self.defects:
            self.crates.clear()

    def route(self, received):
        url, self.role = urlsplit(received.path), received.headers.get("Authorization", "").split("of-")[-1]
        self.refuse(self.role not in ACTORS, 401, "no token")
        kind, key, part = re.fullmatch(r"/(\w+)(?:/(\d+))?(?:/(\w+))?", url.path).groups()
        things, query = getattr(self, kind), dict(parse_qsl(url.query))
        if not key:
            if received.method == "POST":
                return getattr(self, f"add_to_{kind}")(received.json)
            is_all = self.role == "manager" or "shows all" in self.defects
            return self.listed(
                [one for one in things.values() if is_all or one["by"] == self.role][::-1], query
            )
        self.refuse(int(key) not in things, 404, "an unknown id")
        thing = things[int(key)]
        if part:
            return getattr(self, f"on_{part}", self.on_move_to)(thing, received, query or part)
        if received.method == "DELETE":
            return self.delete(things, thing)
        return self.change(thing, received.json) if received.method == "PATCH" else reply(thing)

    def listed(self, things, query):
        asked = {} if "ignores filters" in self.defects else query
        text = asked.pop("q", "")
        shown = [one for one in things if all(str(one[name]) == value for name, value in asked.items())]
        shown = [one for one in shown if text in one.get("name", "") and "lists nothing" not in self.defects]
        return reply(shown[::-1] if "lists backwards" in self.defects else shown)

    def add(self, things, thing):
        thing |= {"id": (key := next(self.serial)), "by": self.role}
        things[key] = thing
        return reply(thing, 201, {"Location": f"/sheds/{key + ('points elsewhere' in self.defects)}"})

    def add_to_sheds(self, shed):
        self.refuse(not isinstance(shed, dict) or not {"name", "kind"} & set(shed), 422, "a gap")
        self.refuse(shed.get("kind", "barn") not in SHED["kind"]["enum"], 422, "any kind")
        usual = {"heated": False, "active": True, "doors": 1 + ("has two doors" in self.defects)}
        return self.add(self.sheds, usual | shed)

    def add_to_loans(self, loan):
        crate = self.crates[loan["crate_id"]]
        self.refuse(crate["on_loan"], 409, "a second loan")
        crate["on_loan"] = "changes nothing" not in self.defects
        return self.add(self.loans, {"quantity": 1} | ({} if "changes nothing" in self.defects else loan))

    def add_to_swaps(self, swap):
        self.refuse(swap["from_shed_id"] == swap["to_shed_id"], 422, "one shed twice")
        self.refuse(swap["ends_on"] <= swap["starts_on"], 422, "any dates")
        kinds = {self.sheds[swap[end]]["kind"] for end in ("from_shed_id", "to_shed_id")}
        self.refuse(len(kinds) > 1, 409, "mixed kinds")
        self.refuse(any(swap.items() <= one.items() for one in self.swaps.values()), 409, "a clash")
        return self.add(
            self.swaps, swap | {"status": "confirmed" if "starts confirmed" in self.defects else "asked"}
        )

    def change(self, thing, values):
        thing |= {"grade": "juice", "kind": "cellar"} if "changes the rest" in self.defects else {}
        thing |= {} if "changes nothing" in self.defects else values
        return reply(thing)

    def delete(self, things, thing):
        if things is self.sheds:
            self.refuse(self.role != "manager", 403, "packers")
        if "deletes first" in self.defects:
            del things[thing["id"]]
        is_used = thing.get("on_loan")
        self.refuse(is_used or (things is self.sheds and self.crates_in(thing)), 409, "deleting a used one")
        things.pop(None if "changes nothing" in self.defects else thing["id"], None)
        return reply(status=204)

    def crates_in(self, shed):
        return sorted(
            (one for one in self.crates.values() if one["shed_id"] == shed["id"]),
            key=lambda one: one["packed_on"],
        )

    def on_crates(self, shed, received, query):
        if received.method == "GET":
            return self.listed(self.crates_in(shed), query if isinstance(query, dict) else {})
        crate = received.json | {"shed_id": shed["id"], "status": "loose", "on_loan": False}
        taken = [
            one
            for one in self.crates_in(shed)
            if one["label"] == crate["label"] or one["slot"] == crate["slot"]
        ]
        if "stores first" in self.defects:
            self.add(self.crates, crate | {"label": "", "slot": 0})
        self.refuse(taken, 409, "a second alike")
        self.refuse(crate["weight_g"] > 900 or crate["packed_on"] > "2025", 422, "any crate")
        return self.add(self.crates, crate)

    def on_stock(self, shed, received, part):
        self.refuse(self.role != "manager", 403, "packers")
        total = sum(one["weight_g"] for one in self.crates_in(shed)) + ("sums wrongly" in self.defects)
        return reply({"total_g": total, "sealed": int("counts one more" in self.defects)})

    def on_motto(self, shed, received, part):
        return reply({"text": "" if "changes nothing" in self.defects else received.json["text"]})

    def on_status(self, thing, received, part):
        return self.change(thing, received.json)

    on_move = on_status

    def on_move_to(self, crate, received, part):
        self.refuse(part == "ship" and self.role != "manager", 403, "packers")
        self.refuse(crate["status"] != _MOVES[part][0], 409, "any move")
        return self.change(crate, {"status": _MOVES[part][1]})
