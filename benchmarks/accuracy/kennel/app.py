"""A boarding kennel: camelCase, UUIDs, a `data` envelope, and basic auth for staff and two owners."""

import json
import os
import re
from base64 import b64encode
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any
from uuid import uuid4

from web import App, Json, Request, Response, broken, is_text

API = "/api/v1"
FILE = Path(os.environ["DATA_DIR"]) / "kennel.json"
RATES = {"small": 2400, "medium": 3000, "large": 3800}
SIZES = list(RATES)
USERS = {
    "marit:biscuit-tin-41": {"username": "marit", "role": "staff"},
    "ines:long-lead-77": {"username": "ines", "role": "owner"},
    "tobias:muddy-paws-23": {"username": "tobias", "role": "owner"},
}
store = json.loads(FILE.read_text()) if FILE.exists() else {"dogs": {}, "pens": {}, "stays": {}, "shots": {}}
deleted: Json = {}


def error(status: int, code: str, fields: Json | None = None) -> Response:
    message = code.replace("_", " ").capitalize() + "."
    return Response(status, {"error": {"code": code, "message": message, "fields": fields or {}}})


app = App(lambda status, words: error(status, words.upper().replace(" ", "_")))


def is_date(value: Any) -> bool:
    try:
        return bool(date.fromisoformat(value).isoformat() == value)
    except (TypeError, ValueError):
        return False


def is_name(value: Any) -> bool:
    return isinstance(value, str) and 0 < len(value) <= 40 and (is_text(value) or broken("spaces-are-a-name"))


def is_weight(value: Any) -> bool:
    return type(value) in (int, float) and (0 < value <= 100 or (value == 0 and broken("zero-weight-passes")))


Rules = dict[str, Callable[[Any], object]]
DOG: Rules = {
    "name": is_name,
    "breed": is_text,
    "weightKg": is_weight,
    "notes": lambda value: value is None or isinstance(value, str),
    "microchip": lambda value: value is None or (isinstance(value, str) and re.fullmatch("[0-9]{15}", value)),
}
PEN: Rules = {"name": is_name, "size": SIZES.__contains__, "heated": lambda value: type(value) is bool}
SHOT: Rules = {"vaccine": ["rabies", "dhpp", "lepto"].__contains__, "givenOn": is_date, "expiresOn": is_date}
STAY: Rules = {"dogId": is_text, "penId": is_text, "startDate": is_date, "endDate": is_date}


def require(**checks: object) -> None:
    if failed := [name for name, passed in checks.items() if not passed]:
        failed = failed[:1] if broken("first-error-only") else failed
        raise error(422, "VALIDATION_FAILED", dict.fromkeys(failed, "is missing or not valid"))


def fields_of(request: Request, rules: Rules, base: Json) -> Json:
    if request.headers.get_content_type() != "application/json":
        raise error(415, "UNSUPPORTED_MEDIA_TYPE")
    if (body := request.json()) is None:
        raise error(400, "MALFORMED_JSON")
    fields = {name: body.get(name, base.get(name)) for name in rules}
    require(**{name: rule(fields[name]) for name, rule in rules.items()})
    return fields


def caller(request: Request, staff: bool = False) -> Json:
    for login, user in USERS.items():
        logins = [login, f"{user['username']}:"] if broken("empty-password-works") else [login]
        if request.headers["Authorization"] in [
            f"Basic {b64encode(one.encode()).decode()}" for one in logins
        ]:
            if staff and user["role"] != "staff":
                raise error(403, "FORBIDDEN")
            return user
    refusal = error(401, "UNAUTHENTICATED")
    if "Authorization" in request.headers or not broken("no-challenge-for-anonymous"):
        refusal.headers["WWW-Authenticate"] = 'Basic realm="kennel"'
    raise refusal


def visible(user: Json, table: str) -> list[Json]:
    everything = user["role"] == "staff" or table == "pens"
    return [row for row in reversed(store[table].values()) if everything or row["owner"] == user["username"]]


def find(user: Json, table: str, key: str) -> Json:
    for row in visible(user, table):
        if row["id"] == key:
            return row
    raise error(404, "NOT_FOUND")


def save(table: str, row: Json, remove: bool = False) -> Response:
    store[table][row["id"]] = row
    if remove:
        del store[table][row["id"]]
    draft = FILE.with_suffix(".tmp")
    draft.write_text(json.dumps(store | {"shots": {}} if broken("vaccinations-in-memory") else store))
    draft.replace(FILE)
    return Response(204) if remove else Response(200, {"data": row})


def create(table: str, fields: Json) -> Response:
    key, prefix = str(uuid4()), "" if broken("location-lacks-prefix") else API
    headers = {} if table == "shots" else {"Location": f"{prefix}/{table}/{key}"}
    return Response(201, save(table, {"id": key, **fields}).body, headers)


def number(text: str) -> int:
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else -1


def page(request: Request, rows: list[Json], *filters: str) -> Response:
    limit, offset = number(request.query.get("limit", "50")), number(request.query.get("offset", "0"))
    require(limit=1 <= limit <= 100, offset=offset >= 0)
    rows = [row for row in rows if all(request.query.get(name, row[name]) == row[name] for name in filters)]
    shown = rows[offset : offset + limit]
    total = len(shown if broken("total-counts-the-page") else rows)
    return Response(200, {"data": shown, "meta": {"total": total, "limit": limit, "offset": offset}})


def price(size: str, nights: int) -> int:
    return RATES[size] * nights * (90 if nights >= 7 + broken("discount-starts-late") else 100) // 100


def open_stays(**match: str) -> list[Json]:
    stays = [stay for stay in store["stays"].values() if match.items() <= stay.items()]
    return [stay for stay in stays if stay["status"] in ("booked", "checkedIn")]


def dog_fields(request: Request, base: Json) -> Json:
    dog = fields_of(request, DOG, base)
    taken = [other["microchip"] for other in store["dogs"].values() if other["id"] != base.get("id")]
    if dog["microchip"] and dog["microchip"] in taken and not (base and broken("patch-skips-chip-check")):
        raise error(409, "MICROCHIP_TAKEN")
    return dog | {"size": SIZES[(dog["weightKg"] >= 10) + (dog["weightKg"] >= 25)]}


@app.route("GET", API + "/health")
def health(request: Request) -> Response:
    return Response(200, {"data": {"status": "ok"}}, {"Cache-Control": "no-store"})


@app.route("GET", API + "/rates")
def rates(request: Request) -> Response:
    rows = [{"size": size, "nightlyCents": cents, "currency": "EUR"} for size, cents in RATES.items()]
    return Response(200, {"data": rows})


@app.route("GET", API + "/quote")
def quote(request: Request) -> Response:
    size, nights = request.query.get("size", ""), number(request.query.get("nights", ""))
    require(size=size in SIZES, nights=1 <= nights <= 28)
    return Response(200, {"data": {"size": size, "nights": nights, "totalCents": price(size, nights)}})


@app.route("GET", API + "/me")
def me(request: Request) -> Response:
    return Response(200, {"data": caller(request)})


@app.route("GET", API + "/(dogs|pens|stays)")
def list_rows(request: Request, table: str) -> Response:
    filters = ["status", "dogId"] if table == "stays" else ["size"]
    if table == "pens" and broken("pen-filter-ignored"):
        filters = []
    return page(request, visible(caller(request), table), *filters)


@app.route("GET", API + "/(dogs|pens|stays)/{}")
def get_row(request: Request, table: str, key: str) -> Response:
    user = caller(request)
    if table == "dogs" and broken("owner-reads-any-dog"):
        user = user | {"role": "staff"}
    if table == "dogs" and key in deleted and broken("deleted-dog-still-readable"):
        return Response(200, {"data": deleted[key]})
    return Response(200, {"data": find(user, table, key)})


@app.route("POST", API + "/dogs")
def add_dog(request: Request) -> Response:
    user = caller(request)
    owner = user["username"] if user["role"] == "owner" else None
    return create("dogs", dog_fields(request, {}) | {"owner": owner})


@app.route("PATCH", API + "/dogs/{}")
def change_dog(request: Request, key: str) -> Response:
    dog = find(caller(request), "dogs", key)
    changes = dog_fields(request, dog | {"notes": None} if broken("patch-clears-notes") else dog)
    return save("dogs", dog | changes | ({"size": dog["size"]} if broken("size-not-recomputed") else {}))


@app.route("DELETE", API + "/dogs/{}")
def remove_dog(request: Request, key: str) -> Response:
    dog = find(caller(request), "dogs", key)
    if open_stays(dogId=key):
        return error(409, "HAS_OPEN_STAYS")
    deleted[key] = dog
    return save("dogs", dog, remove=True)


@app.route("GET", API + "/dogs/{}/vaccinations")
def list_shots(request: Request, key: str) -> Response:
    find(caller(request), "dogs", key)
    return page(request, [shot for shot in reversed(store["shots"].values()) if shot["dogId"] == key])


@app.route("POST", API + "/dogs/{}/vaccinations")
def add_shot(request: Request, key: str) -> Response:
    find(caller(request, staff=True), "dogs", key)
    shot = fields_of(request, SHOT, {})
    require(expiresOn=shot["expiresOn"] > shot["givenOn"])
    return create("shots", shot | {"dogId": key})


@app.route("POST", API + "/pens")
def add_pen(request: Request) -> Response:
    caller(request, staff=True)
    return create("pens", fields_of(request, PEN, {"heated": False}))


@app.route("PATCH", API + "/pens/{}")
def change_pen(request: Request, key: str) -> Response:
    pen = find(caller(request, staff=not broken("owner-edits-pens")), "pens", key)
    return save("pens", pen | fields_of(request, PEN, pen))


@app.route("DELETE", API + "/pens/{}")
def remove_pen(request: Request, key: str) -> Response:
    pen = find(caller(request, staff=True), "pens", key)
    return error(409, "HAS_OPEN_STAYS") if open_stays(penId=key) else save("pens", pen, remove=True)


@app.route("POST", API + "/stays")
def book(request: Request) -> Response:
    user, stay = caller(request), fields_of(request, STAY, {})
    start, end = stay["startDate"], stay["endDate"]
    nights = (date.fromisoformat(end) - date.fromisoformat(start)).days
    require(endDate=1 <= nights <= 28)
    dog, pen = find(user, "dogs", stay["dogId"]), find(user, "pens", stay["penId"])
    if SIZES.index(pen["size"]) < SIZES.index(dog["size"]):
        return error(409, "PEN_TOO_SMALL")
    in_pen = open_stays(penId=pen["id"])
    if broken("cancelled-stay-holds-pen"):
        in_pen = [
            s for s in store["stays"].values() if s["penId"] == pen["id"] and s["status"] != "checkedOut"
        ]
    before = str.__le__ if broken("changeover-day-clashes") else str.__lt__
    for code, others in (("PEN_OCCUPIED", in_pen), ("DOG_ALREADY_BOOKED", open_stays(dogId=dog["id"]))):
        if any(before(start, other["endDate"]) and before(other["startDate"], end) for other in others):
            return error(409, code)
    total = price(dog["size"], nights + broken("departure-day-charged"))
    stay |= {"owner": dog["owner"], "status": "booked", "nights": nights, "totalCents": total}
    return create("stays", stay)


@app.route("POST", API + "/stays/{}/check-in")
def check_in(request: Request, key: str) -> Response:
    stay = find(caller(request, staff=True), "stays", key)
    if stay["status"] != "booked":
        return error(409, "INVALID_STATUS")
    until = stay["startDate" if broken("rabies-checked-on-arrival-only") else "endDate"]
    shots = [s for s in store["shots"].values() if s["dogId"] == stay["dogId"] and s["vaccine"] == "rabies"]
    if not any(shot["givenOn"] <= stay["startDate"] and shot["expiresOn"] >= until for shot in shots):
        return error(409, "VACCINATION_REQUIRED")
    stay = stay | {"status": "checkedIn"}
    return Response(200, {"data": stay}) if broken("check-in-not-saved") else save("stays", stay)


@app.route("POST", API + "/stays/{}/(check-out|cancel)")
def close(request: Request, key: str, action: str) -> Response:
    stay = find(caller(request, staff=action == "check-out"), "stays", key)
    needed, after = ("booked", "cancelled") if action == "cancel" else ("checkedIn", "checkedOut")
    if stay["status"] != needed and not (stay["status"] == "booked" and broken("check-out-skips-check-in")):
        return error(409, "INVALID_STATUS")
    return save("stays", stay | {"status": after})


app.serve()
