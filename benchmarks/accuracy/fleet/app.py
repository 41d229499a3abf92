"""A pool of company vehicles: trailing slashes, paged results, errors keyed by field and Basic auth."""

import base64
import itertools
from datetime import UTC, datetime
from urllib.parse import urlencode

from web import App, Json, Request, Response, broken, is_text

PENCE_PER_KM = {"diesel": 18, "petrol": 20, "electric": 7}
USERS = [
    {"username": "morgan", "password": "yard-keys-2041", "role": "manager"},
    {"username": "dana", "password": "green-van-77", "role": "driver"},
    {"username": "ravi", "password": "ring-road-58", "role": "driver"},
]
DEPOTS: list[Json] = [
    {"code": "BRS", "name": "Bristol Harbour", "region": "south", "bays": 12},
    {"code": "LDS", "name": "Leeds Central", "region": "north", "bays": 40},
    {"code": "NCL", "name": "Newcastle Quay", "region": "north", "bays": 8},
    {"code": "RDG", "name": "Reading West", "region": "south", "bays": 25},
    {"code": "YRK", "name": "York Sidings", "region": "north", "bays": 6},
]
ids = itertools.count(1)
vehicles: dict[str, Json] = {}
trips: dict[str, Json] = {}
incidents: dict[str, Json] = {}


def fail(status: int, message: str) -> Response:
    return Response(status, {"detail": f"{message.capitalize()}."})


app = App(fail)


def require(**valid: bool) -> None:
    if errors := {name: ["This value is missing or invalid."] for name, ok in valid.items() if not ok}:
        raise Response(400, errors)


def user_of(request: Request) -> Json:
    for user in USERS:
        secret = base64.b64encode(f"{user['username']}:{user['password']}".encode()).decode()
        if request.headers.get("Authorization") == f"Basic {secret}":
            return user
    refusal = fail(401, "valid credentials were not provided")
    scheme = "Bearer" if broken("challenge-names-bearer") else "Basic"
    refusal.headers["WWW-Authenticate"] = f'{scheme} realm="fleet"'
    raise refusal


def manager_only(request: Request) -> None:
    if user_of(request)["role"] != "manager":
        raise fail(403, "only managers may do this")


def find(table: dict[str, Json], key: str) -> Json:
    if key not in table:
        raise fail(404, "not found")
    return table[key]


def store(table: dict[str, Json], fields: Json) -> Json:
    row = {"id": next(ids)} | fields
    table[str(row["id"])] = row
    return row


def paged(request: Request, rows: list[Json]) -> Response:
    asked = {name: request.query.get(name, usual) for name, usual in (("page", "1"), ("page_size", "100"))}
    require(**{name: value.isdecimal() and int(value) > 0 for name, value in asked.items()})
    page, size = int(asked["page"]), int(asked["page_size"])
    start = (page - 1) * size + (page > 1 and broken("later-pages-skip-a-row"))
    results = rows[start : start + size]
    following = f"{request.path}?{urlencode(request.query | {'page': page + 1})}"
    count = len(results if broken("count-is-page-length") else rows)
    return Response(
        200, {"count": count, "next": following if page * size < len(rows) else None, "results": results}
    )


@app.route("GET", "/api/health/")
def health(request: Request) -> Response:
    request_id = request.headers.get("X-Request-ID", "none")
    if broken("request-id-cut-short"):
        request_id = request_id[:8]
    return Response(200, {"status": "ok", "version": "2.4.1"}, {"X-Request-ID": request_id})


@app.route("GET", "/depots")
def old_depots(request: Request) -> Response:
    return Response(302 if broken("redirect-is-temporary") else 301, None, {"Location": "/api/depots/"})


@app.route("GET", "/api/depots/")
def list_depots(request: Request) -> Response:
    rows = [dict(row) for row in DEPOTS if request.query.get("region") in (None, row["region"])]
    if "region" in request.query and broken("region-filter-finds-nothing"):
        rows = []
    if (ordering := request.query.get("ordering")) in ("bays", "-bays"):
        kind = str if broken("bays-sorted-as-text") else int
        rows.sort(key=lambda row: kind(row["bays"]), reverse=ordering == "-bays")
    if broken("last-depot-has-no-name") and rows:
        del rows[-1]["name"]
    return paged(request, rows)


@app.route("GET", "/api/depots/{}/")
def get_depot(request: Request, code: str) -> Response:
    return Response(200, find({row["code"]: row for row in DEPOTS}, code))


@app.route("GET", "/api/exports/depots.csv")
def export_depots(request: Request) -> Response:
    lines = [",".join(map(str, row.values())) for row in DEPOTS]
    lines.insert(len(lines) if broken("csv-header-comes-last") else 0, ",".join(DEPOTS[0]))
    return Response(200, "\n".join(lines) + "\n", {"Content-Type": "text/csv; charset=utf-8"})


@app.route("POST", "/api/estimates/")
def estimate(request: Request) -> Response:
    body = request.json() or {}
    distance, fuel = body.get("distance_km"), str(body.get("fuel"))
    positive = type(distance) in (int, float) and body["distance_km"] > 0
    if broken("error-blames-the-wrong-field"):
        require(fuel=positive)
    require(distance_km=positive, fuel=fuel in PENCE_PER_KM)
    cost = round(body["distance_km"] * PENCE_PER_KM[fuel])
    return Response(200, {"cost_pence": cost, "currency": "GBP"})


@app.route("GET", "/api/me/")
def me(request: Request) -> Response:
    user = user_of(request)
    leak = {"password": None} if broken("password-key-in-profile") else {}
    return Response(200, {"username": user["username"], "role": user["role"]} | leak)


@app.route("POST", "/api/incidents/")
def report_incident(request: Request) -> Response:
    user, body = user_of(request), request.json() or {}
    summary, severity = body.get("summary"), body.get("severity")
    longest = 201 if broken("summary-limit-off-by-one") else 200
    require(
        summary=is_text(summary) and len(str(summary)) <= longest, severity=severity in ("minor", "major")
    )
    fields = {"summary": summary, "severity": severity, "status": "open", "reported_by": user["username"]}
    row = store(incidents, fields)
    return Response(201, row, {"Location": f"/api/incidents/{row['id']}/"})


@app.route("GET", "/api/incidents/{}/")
def get_incident(request: Request, key: str) -> Response:
    user_of(request)
    return Response(200, find(incidents, key))


def plate_key(plate: str) -> str:
    return plate.upper() if broken("spaces-make-a-new-plate") else plate.upper().replace(" ", "")


def vehicle_fields(body: Json) -> Json:
    """The writable fields of a new or changed vehicle, once they are valid."""
    seats, odometer = body.get("seats"), body.get("odometer_km", 0)
    require(
        plate=is_text(body.get("plate")),
        model=is_text(body.get("model")),
        fuel=str(body.get("fuel")) in PENCE_PER_KM,
        seats=type(seats) is int and seats >= 1 and (seats <= 9 or broken("no-upper-seat-limit")),
        odometer_km=type(odometer) is int and odometer >= 0,
    )
    return {name: body[name] for name in ("plate", "model", "fuel", "seats")} | {"odometer_km": odometer}


def refuse_duplicate(plate: str, own: Json | None = None) -> None:
    if any(plate_key(row["plate"]) == plate_key(plate) for row in vehicles.values() if row is not own):
        raise fail(409, "this plate is already registered")


@app.route("GET", "/api/vehicles/")
def list_vehicles(request: Request) -> Response:
    user_of(request)
    fuel = None if broken("fuel-filter-ignored") else request.query.get("fuel")
    rows = [row for row in reversed(vehicles.values()) if fuel in (None, row["fuel"])]
    return paged(
        request, [row for row in rows if row["status"] != "retired" or broken("retired-still-listed")]
    )


@app.route("POST", "/api/vehicles/")
def add_vehicle(request: Request) -> Response:
    user_of(request)
    if not broken("role-checked-after-saving"):
        manager_only(request)
    fields = vehicle_fields(request.json() or {})
    refuse_duplicate(fields["plate"])
    row = store(vehicles, fields | {"status": "available"})
    manager_only(request)
    return Response(201, row)


@app.route("GET", "/api/vehicles/{}/")
def get_vehicle(request: Request, key: str) -> Response:
    user_of(request)
    return Response(200, find(vehicles, key))


@app.route("PATCH", "/api/vehicles/{}/")
def change_vehicle(request: Request, key: str) -> Response:
    manager_only(request)
    row = find(vehicles, key)
    fields = vehicle_fields(row | (request.json() or {}))
    refuse_duplicate(fields["plate"], row)
    if not broken("patch-not-saved"):
        row.update(fields)
    return Response(200, row | fields)


@app.route("DELETE", "/api/vehicles/{}/")
def remove_vehicle(request: Request, key: str) -> Response:
    manager_only(request)
    if key not in vehicles and broken("deleting-unknown-succeeds"):
        return Response(204)
    row = find(vehicles, key)
    history = [trip for trip in trips.values() if trip["vehicle"] == row["id"]]
    if any(trip["status"] == "open" or not broken("finished-trips-forgotten") for trip in history):
        return fail(409, "this vehicle has trips")
    if not broken("delete-does-nothing"):
        del vehicles[key]
    return Response(204)


@app.route("POST", "/api/vehicles/{}/retire/")
def retire_vehicle(request: Request, key: str) -> Response:
    manager_only(request)
    row = find(vehicles, key)
    if row["status"] == "in_use":
        return fail(409, "this vehicle is out on a trip")
    row["status"] = "retired"
    return Response(200, row)


def may_see(user: Json, trip: Json) -> bool:
    return user["role"] == "manager" or trip["driver"] == user["username"]


@app.route("GET", "/api/trips/")
def list_trips(request: Request) -> Response:
    user = user_of(request)
    rows = [row for row in trips.values() if may_see(user, row) or broken("drivers-list-every-trip")]
    return paged(request, rows if broken("trips-oldest-first") else rows[::-1])


@app.route("POST", "/api/trips/")
def start_trip(request: Request) -> Response:
    user, body = user_of(request), request.json() or {}
    require(vehicle=str(body.get("vehicle")) in vehicles, purpose=is_text(body.get("purpose")))
    vehicle = vehicles[str(body["vehicle"])]
    if vehicle["status"] != "available":
        return fail(409, "this vehicle is not available")
    if broken("checkout-race"):
        app.turn.wait(0.3)
    vehicle["status"] = "in_use"
    fields = {"vehicle": vehicle["id"], "driver": user["username"], "purpose": body["purpose"]}
    fields |= {"status": "open", "started_at": datetime.now(UTC).isoformat(timespec="microseconds")}
    return Response(201, store(trips, fields | {"distance_km": None}))


@app.route("GET", "/api/trips/{}/")
def get_trip(request: Request, key: str) -> Response:
    if "Authorization" not in request.headers and broken("one-trip-route-is-public"):
        return Response(200, find(trips, key))
    if not may_see(user_of(request), find(trips, key)):
        return fail(403, "not your trip") if broken("foreign-trip-is-403") else fail(404, "not found")
    return Response(200, trips[key])


@app.route("POST", "/api/trips/{}/finish/")
def finish_trip(request: Request, key: str) -> Response:
    if not may_see(user_of(request), find(trips, key)):
        return fail(404, "not found")
    trip, reading = trips[key], (request.json() or {}).get("odometer_km")
    if trip["status"] != "open":
        return fail(409, "this trip is finished")
    vehicle = vehicles[str(trip["vehicle"])]
    if broken("refused-reading-closes-trip"):
        trip["status"] = "finished"
    require(odometer_km=type(reading) is int and reading >= vehicle["odometer_km"])
    trip |= {"status": "finished", "distance_km": reading - vehicle["odometer_km"]}
    vehicle["status"] = "available"
    if not broken("odometer-not-advanced"):
        vehicle["odometer_km"] = reading
    return Response(200, trip)


app.serve()
