"""An island ferry company: integer ids, items and total, bearer tokens with roles, and data in a file."""

import json
import os
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

from web import App, Json, Request, Response, broken, is_text

FILE = Path(os.environ["DATA_DIR"]) / "ferry.json"
PORTS = {"ARD": "Ardmore Quay", "HOL": "Holm Pier", "SKE": "Skerry Sound", "TOR": "Torvaig"}
USERS = {
    "Bearer dsp-5c1e8a40f7": {"id": 1, "role": "dispatcher"},
    "Bearer pax-92b7d03e6a": {"id": 2, "role": "passenger"},
    "Bearer pax-4f60ac19d8": {"id": 3, "role": "passenger"},
}
TABLES = ("routes", "sailings", "vehicles", "bookings")
store: dict[str, list[Json]] = json.loads(FILE.read_text()) if FILE.exists() else {t: [] for t in TABLES}


def error(status: int, message: str, field: str | None = None) -> Response:
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 and not broken("no-challenge") else {}
    return Response(status, {"error": message} | ({"field": field} if field else {}), headers)


app = App(error)


def save() -> None:
    lossy = {"bookings": [b | {"status": "confirmed"} for b in store["bookings"]]}
    draft = FILE.with_suffix(".tmp")
    draft.write_text(json.dumps(store | lossy if broken("cancellation-lost-on-restart") else store))
    draft.replace(FILE)


def rows(table: str, **wanted: object) -> list[Json]:
    return [r for r in store[table] if "deleted" not in r and all(r[k] == v for k, v in wanted.items())]


def find(table: str, key: str, user: Json | None = None) -> Json:
    for row in rows(table):
        if str(row["id"]) == key and (user is None or owns(user, row)):
            return row
    raise error(404, f"{table[:-1]} not found")


def show(table: str, row: Json) -> Json:
    if table != "sailings":
        return {name: value for name, value in row.items() if name != "deleted"}
    live = rows("bookings", sailing_id=row["id"], status="confirmed")
    parked = rows("bookings", sailing_id=row["id"]) if broken("cancel-keeps-deck-space") else live
    seats = row["seats"] - sum(party(b) for b in live)
    return row | {"seats_left": seats, "deck_left_cm": row["deck_cm"] - sum(b["deck_cm"] for b in parked)}


def insert(table: str, fields: Json) -> Response:
    store[table].append(row := {"id": len(store[table]) + 1, **fields})
    save()
    return Response(201, show(table, row), {"Location": f"/{table}/{row['id']}"})


def change(table: str, row: Json, **fields: object) -> Response:
    row.update(fields)
    save()
    return Response(204) if "deleted" in row else Response(200, show(table, row))


def page(request: Request, table: str, found: list[Json], *filters: str) -> Response:
    for name in request.query.keys() & filters:
        found = [row for row in found if str(row[name]) == request.query[name]]
    start = asked(request, "offset", 0, 10**9) if "offset" in request.query else 0
    end = start + asked(request, "limit", 1, 100) if "limit" in request.query else None
    items = [show(table, row) for row in found[start:end]]
    return Response(200, {"items": items, "total": len(items if broken("total-counts-page") else found)})


def caller(request: Request, role: str | None = None) -> Json:
    if (user := USERS.get(request.headers.get("Authorization", ""))) is None:
        raise error(401, "a valid bearer token is required")
    if role and user["role"] != role:
        raise error(403, f"only a {role} may do this")
    return user


def owns(user: Json, row: Json) -> bool:
    return bool(user["role"] == "dispatcher" or row["owner_id"] == user["id"])


def body_of(request: Request) -> Json:
    if request.headers.get_content_type() != "application/json":
        raise error(415, "send application/json")
    if (body := request.json()) is None:
        raise error(400, "body must be a JSON object")
    return body


def need(holds: object, field: str, rule: str) -> None:
    if not holds:
        raise error(422, f"{field} {rule}", field)


def whole(body: Json, name: str, low: int, high: int = 10**9) -> int:
    value = body.get(name)
    need(type(value) is int and low <= value <= high, name, f"must be a whole number from {low} to {high}")
    return int(body[name])


def asked(request: Request, name: str, low: int, high: int) -> int:
    value = request.query.get(name, "")
    return whole({name: int(value) if re.fullmatch(r"[0-9]{1,10}", value) else None}, name, low, high)


def text(body: Json, name: str) -> str:
    need(is_text(body.get(name)) and len(body[name]) <= 80, name, "must be 1 to 80 characters")
    return str(body[name])


def party(booking: Json) -> int:
    return int(booking["adults"] + (0 if broken("children-take-no-seat") else booking["children"]))


def deck_fare(length_cm: int) -> int:
    return 600 * ((length_cm + (0 if broken("tariff-rounds-down") else 99)) // 100)


def route_fields(body: Json) -> Json:
    fields: Json = {"name": text(body, "name")}
    for end in ("origin", "destination"):
        need(body.get(end) in list(PORTS), end, "must be a port code")
        fields[end] = body[end]
    need(body["origin"] != body["destination"] or broken("same-port-accepted"), "destination", "must differ")
    fields["duration_minutes"] = whole(body, "duration_minutes", 1 - broken("zero-duration-accepted"), 600)
    return fields | {"fare_cents": whole(body, "fare_cents", 1 if broken("zero-fare-refused") else 0, 100000)}


def departure(body: Json) -> datetime:
    try:
        moment = datetime.fromisoformat(body["departs_at"])
        need(moment.tzinfo and moment.year < 9999, "departs_at", "must be a date and time with an offset")
        need(moment > datetime.now(UTC), "departs_at", "must be in the future")
    except (KeyError, TypeError, ValueError):
        raise error(422, "departs_at must be a date and time", "departs_at") from None
    return moment.astimezone(UTC)


@app.route("GET", "/health")
def health(request: Request) -> Response:
    return Response(200, {"status": "ok"})


@app.route("GET", "/ports")
def ports(request: Request) -> Response:
    return page(request, "ports", [{"code": code, "name": name} for code, name in PORTS.items()])


@app.route("GET", "/tariff")
def tariff(request: Request) -> Response:
    length = asked(request, "length_cm", 100, 1200)
    return Response(200, {"length_cm": length, "price_cents": deck_fare(length), "currency": "EUR"})


@app.route("GET", "/(routes|sailings)/{}")
def get_public(request: Request, table: str, key: str) -> Response:
    return Response(200, show(table, find(table, key)))


@app.route("GET", "/(vehicles|bookings)/{}")
def get_private(request: Request, table: str, key: str) -> Response:
    user, unguarded = caller(request), table == "bookings" and broken("any-booking-readable")
    return Response(200, find(table, key, None if unguarded else user))


@app.route("GET", "/routes")
def list_routes(request: Request) -> Response:
    return page(request, "routes", rows("routes"), "origin")


@app.route("POST", "/routes")
def add_route(request: Request) -> Response:
    caller(request, "dispatcher")
    return insert("routes", route_fields(body_of(request)))


@app.route("PATCH", "/routes/{}")
def change_route(request: Request, key: str) -> Response:
    caller(request, "dispatcher")
    route = find("routes", key)
    fields = route_fields(route | body_of(request))
    return change("routes", dict(route) if broken("route-patch-not-saved") else route, **fields)


@app.route("DELETE", "/routes/{}")
def remove_route(request: Request, key: str) -> Response:
    caller(request, "dispatcher")
    route = find("routes", key)
    if rows("sailings", route_id=route["id"]):
        return error(409, "route has sailings")
    return change("routes", route, deleted=True)


@app.route("GET", "/sailings")
def list_sailings(request: Request) -> Response:
    order = "id" if broken("sailings-in-id-order") else "departs_at"
    return page(request, "sailings", sorted(rows("sailings"), key=lambda s: s[order]), "route_id", "status")


@app.route("POST", "/sailings")
def add_sailing(request: Request) -> Response:
    caller(request, "dispatcher")
    body = body_of(request)
    need(routes := rows("routes", id=whole(body, "route_id", 1)), "route_id", "must name a route")
    departs = departure(body)
    arrives = departs + timedelta(minutes=routes[0]["duration_minutes"])
    if broken("arrival-keeps-departure-date"):
        arrives = datetime.combine(departs.date(), arrives.time())
    times = {"departs_at": f"{departs:%Y-%m-%dT%H:%M:%SZ}", "arrives_at": f"{arrives:%Y-%m-%dT%H:%M:%SZ}"}
    room = {"seats": whole(body, "seats", 1, 500), "deck_cm": whole(body, "deck_cm", 0, 50000)}
    return insert("sailings", {"route_id": body["route_id"], **times, **room, "status": "scheduled"})


@app.route("POST", "/sailings/{}/cancel")
def cancel_sailing(request: Request, key: str) -> Response:
    caller(request, None if broken("passenger-cancels-sailing") else "dispatcher")
    sailing = find("sailings", key)
    if sailing["status"] == "cancelled":
        return error(409, "sailing is already cancelled")
    live = rows("bookings", sailing_id=sailing["id"], status="confirmed")
    for booking in live[:1] if broken("only-first-booking-cancelled") else live:
        booking["status"] = "cancelled"
    return change("sailings", sailing, status="cancelled")


@app.route("GET", "/sailings/{}/manifest")
def manifest(request: Request, key: str) -> Response:
    caller(request, "dispatcher")
    wanted = {} if broken("manifest-lists-cancelled") else {"status": "confirmed"}
    return page(request, "bookings", rows("bookings", sailing_id=find("sailings", key)["id"], **wanted))


@app.route("GET", "/(vehicles|bookings)")
def list_private(request: Request, table: str) -> Response:
    user, garage = caller(request), table == "vehicles"
    found = store[table] if garage and broken("deleted-vehicle-listed") else rows(table)
    found = [row for row in found if owns(user, row) or (garage and broken("vehicle-list-leaks"))]
    return page(request, table, found, "kind" if garage else "status")


@app.route("POST", "/vehicles")
def add_vehicle(request: Request) -> Response:
    user, body = caller(request), body_of(request)
    need(re.fullmatch(r"[A-Za-z0-9-]{2,16}", text(body, "plate")), "plate", "is not a number plate")
    need(body.get("kind") in ("car", "van", "motorcycle", "camper"), "kind", "is not known")
    new = {"plate": body["plate"].upper(), "length_cm": whole(body, "length_cm", 100, 1200)}
    if rows("vehicles", plate=(body if broken("lower-case-duplicate-accepted") else new)["plate"]):
        return error(409, "plate is already registered")
    return insert("vehicles", new | {"kind": body["kind"], "owner_id": user["id"]})


@app.route("DELETE", "/vehicles/{}")
def remove_vehicle(request: Request, key: str) -> Response:
    vehicle = find("vehicles", key, caller(request))
    if rows("bookings", vehicle_id=vehicle["id"], status="confirmed"):
        return error(409, "vehicle is on a booking")
    return change("vehicles", vehicle, deleted=True)


@app.route("POST", "/bookings")
def book(request: Request) -> Response:
    user, body = caller(request), {"children": 0, "vehicle_id": None} | body_of(request)
    need(found := rows("sailings", id=whole(body, "sailing_id", 1)), "sailing_id", "must name a sailing")
    sailing, deck = show("sailings", found[0]), 0
    adults, children = whole(body, "adults", 1, 9), whole(body, "children", 0, 9)
    text(body, "lead_name")
    if body["vehicle_id"] is not None:
        found = rows("vehicles", id=whole(body, "vehicle_id", 1))
        mine = found and (owns(user, found[0]) or broken("foreign-vehicle-accepted"))
        need(mine, "vehicle_id", "must name one of your vehicles")
        deck = found[0]["length_cm"]
    if sailing["status"] == "cancelled":
        return error(409, "sailing is cancelled")
    if party(body) + broken("last-seat-refused") > sailing["seats_left"] or deck > sailing["deck_left_cm"]:
        return error(409, "not enough room on this sailing")
    fare = find("routes", str(sailing["route_id"]))["fare_cents"]
    price = adults * fare + children * (fare if broken("child-pays-full") else fare // 2) + deck_fare(deck)
    fields = {name: body[name] for name in ("sailing_id", "lead_name", "adults", "children", "vehicle_id")}
    fields |= {"deck_cm": deck, "price_cents": price, "status": "confirmed", "owner_id": user["id"]}
    return insert("bookings", fields)


@app.route("POST", "/bookings/{}/cancel")
def cancel_booking(request: Request, key: str) -> Response:
    booking = find("bookings", key, caller(request))
    if booking["status"] == "cancelled":
        return error(409, "booking is already cancelled")
    return change("bookings", booking, status="cancelled")


app.serve()
