"""A marina: camelCase fields, hex ids, offset paging, coded errors, Basic auth and data in a file."""

import base64
import json
import math
import os
import secrets
from collections.abc import Iterator
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from web import App, Json, Request, Response, broken, is_text

PASSWORDS = {"hilary": "spring-tide-614", "sanna": "reef-knot-27", "oisin": "port-tack-93"}
HARBOURMASTER = "hilary"
PONTOONS: dict[str, Json] = {
    "A": {"code": "A", "name": "Town Quay", "depthM": 2.5, "shorePower": True},
    "B": {"code": "B", "name": "Breakwater", "depthM": 3, "shorePower": True},
    "C": {"code": "C", "name": "Creek", "depthM": 1.2, "shorePower": False},
    "D": {"code": "D", "name": "Visitors", "depthM": 4.5, "shorePower": True},
    "E": {"code": "E", "name": "Outer Arm", "depthM": 11, "shorePower": False},
}
TARIFF = "item,unit,cents\nberth,metre-night,300\npower,night,500\n"
WANTED = {None: (True, False), "true": (True,), "false": (False,)}
LIVE = ("booked", "arrived")
STEPS = {"check-in": ("booked", "arrived"), "check-out": ("arrived", "departed")}
STEPS["cancel"] = ("booked", "cancelled")
FILE = Path(os.environ["DATA_DIR"]) / "marina.json"
db: dict[str, dict[str, Json]] = json.loads(FILE.read_text()) if FILE.exists() else {}
boats, berths, moorings, notices = (db.setdefault(n, {}) for n in ("boats", "berths", "moorings", "notices"))
if broken("restart-loses-moorings"):
    moorings.clear()
if broken("restart-undoes-renames"):
    boats.update({key: row | {"name": row["_firstName"]} for key, row in boats.items()})


def fail(status: int, code: str, **more: list[str]) -> Response:
    return Response(status, {"error": {"code": code, "message": code.replace("_", " ")} | more})


class Marina(App):
    def answer(self, request: Request) -> Response:
        with self.turn:
            response = super().answer(request)
            if request.method not in ("GET", "HEAD"):
                FILE.with_suffix(".new").write_text(json.dumps(db))
                FILE.with_suffix(".new").replace(FILE)
        if mark := request.headers.get("X-Correlation-Id"):
            response.headers["X-Correlation-Id"] = mark[:12] if broken("correlation-id-cut-short") else mark
        return response


app = Marina(lambda status, message: fail(status, message.replace(" ", "_")))


def require(**valid: bool) -> None:
    if fields := [name for name, ok in valid.items() if not ok]:
        raise fail(422, "invalid", fields=fields[:1] if broken("only-first-bad-field-named") else fields)


def body_of(request: Request) -> Json:
    if (body := request.json()) is None:
        raise fail(400, "invalid" if broken("bad-json-has-wrong-code") else "malformed_json")
    return body


def is_length(value: Any) -> bool:
    return type(value) in (int, float) and 0 < value <= 60


def is_short(value: Any, longest: int) -> bool:
    return is_text(value) and len(value) <= longest


def day(value: Any) -> int:
    try:
        return date.fromisoformat(value).toordinal()
    except (TypeError, ValueError):
        return 0


def caller(request: Request, staff: bool = False) -> str:
    sent = request.headers.get("Authorization", "")
    for name, password in PASSWORDS.items():
        right = "Basic " + base64.b64encode(f"{name}:{password}".encode()).decode()
        if sent == right or (broken("password-not-checked") and sent[:14] == right[:14]):
            if staff and name != HARBOURMASTER:
                raise fail(403, "forbidden")
            return name
    raise Response(401, fail(401, "unauthenticated").body, {"WWW-Authenticate": 'Basic realm="marina"'})


def find(table: dict[str, Json], key: str) -> Json:
    if key not in table:
        raise fail(404, "not_found")
    return table[key]


def shown(row: Json) -> Json:
    return {name: value for name, value in row.items() if not name.startswith("_")}


def created(kind: str, fields: Json) -> Response:
    key = secrets.token_hex(6)
    db[kind][key] = {"id": key} | fields
    prefix = "" if broken("location-lacks-version") else "/v1"
    return Response(201, shown(db[kind][key]), {"Location": f"{prefix}/{kind}/{key}"})


def paged(request: Request, rows: list[Json]) -> Response:
    limit, offset = request.query.get("limit", str(len(rows) + 1)), request.query.get("offset", "0")
    require(limit=limit.isdecimal() and int(limit) > 0 - broken("limit-zero-ok"), offset=offset.isdecimal())
    start = max(int(offset) - broken("offset-counts-from-one"), 0)
    items = [shown(row) for row in rows[start : start + int(limit)]]
    return Response(200, {"items": items, "total": len(items if broken("total-is-page-size") else rows)})


def price(length: float, nights: int, power: bool = False) -> Json:
    metres = round(length) if broken("part-metres-rounded-to-nearest") else math.ceil(length)
    berth, extra = metres * nights * 300, nights * 500 * power
    off = berth // 10 if nights >= 7 + broken("discount-starts-a-night-late") else 0
    sums = {"powerCents": extra, "discountCents": off, "totalCents": berth + extra - off}
    return {"chargedMetres": metres, "currency": "EUR"} | sums


@app.route("GET", "/(healthz|prices|v1/tariff|v1/marina)")
def fixed_page(request: Request, page: str) -> Response:
    if page == "healthz":
        return Response(200, {"status": "ok"}, {"Cache-Control": "no-store"})
    if page == "prices":
        return Response(308, None, {"Location": "/v1/tariff"})
    if page == "v1/tariff":
        return Response(200, TARIFF, {"Content-Type": "text/csv"})
    tag = {"ETag": '"marina-7"'}
    if request.headers.get("If-None-Match") == tag["ETag"] and not broken("etag-ignored"):
        return Response(304, None, tag)
    about: Json = {"name": "Gull Haven", "vhfChannel": "80" if broken("channel-is-text") else 80}
    about |= {"position": {"lat": 50.15, "lon": -5.06}, "facilities": ["fuel", "laundry", "showers"]}
    return Response(200, about, tag)


@app.route("GET", "/v1/pontoons")
def list_pontoons(request: Request) -> Response:
    power, depth = request.query.get("shorePower"), request.query.get("minDepthM", "0")
    order, numeric = request.query.get("sort", "code"), depth.replace(".", "", 1).isdecimal()
    field = order.removeprefix("-")
    require(shorePower=power in WANTED, minDepthM=numeric, sort=field in ("code", "depthM"))
    wanted = (True, False) if power == "false" and broken("false-filter-ignored") else WANTED[power]
    least = float(depth) + 0.01 * broken("minimum-depth-is-exclusive")
    rows = [p for p in PONTOONS.values() if p["depthM"] >= least and p["shorePower"] in wanted]
    rows.sort(key=lambda p: str(p[field]) if broken("depths-sorted-as-text") else p[field])
    return paged(request, rows if order == field else rows[::-1])


@app.route("POST", "/v1/quotes")
def quote(request: Request) -> Response:
    body: Any = body_of(request)
    length, nights, power = body.get("lengthM"), body.get("nights"), body.get("shorePower", False)
    stay = type(nights) is int and 1 <= nights <= 90
    require(lengthM=is_length(length), nights=stay, shorePower=type(power) is bool)
    return Response(200, price(length, nights, power))


@app.route("GET", "/v1/me")
def me(request: Request) -> Response:
    user = caller(request)
    return Response(200, {"username": user, "role": "harbourmaster" if user == HARBOURMASTER else "skipper"})


def readable(request: Request, kind: str) -> dict[str, Json]:
    if kind in ("pontoons", "notices"):
        return db.get(kind, PONTOONS)
    user = caller(request)
    return {key: row for key, row in db[kind].items() if user in (HARBOURMASTER, row.get("owner", user))}


@app.route("GET", "/v1/(boats|berths|moorings|notices)")
def list_rows(request: Request, kind: str) -> Response:
    table = readable(request, kind)
    rows = list((boats if kind == "boats" and broken("skippers-list-every-boat") else table).values())
    if kind == "berths":
        rows = [row for row in rows if request.query.get("pontoon") in (None, row["pontoon"])]
    return paged(request, rows if kind == "notices" and broken("notices-oldest-first") else rows[::-1])


@app.route("GET", "/v1/(pontoons|boats|berths|moorings|notices)/{}")
def get_row(request: Request, kind: str, key: str) -> Response:
    return Response(200, shown(find(readable(request, kind), key)))


@app.route("DELETE", "/v1/(boats|berths|notices)/{}")
def delete_row(request: Request, kind: str, key: str) -> Response:
    caller(request, staff=kind == "notices" or (kind == "berths" and not broken("skippers-delete-berths")))
    if key not in readable(request, kind):
        if kind == "boats" and broken("refused-delete-still-deletes"):
            boats.pop(key, None)
        return fail(404, "not_found")
    if any(key in (m["boatId"], m["berthId"]) and m["status"] in LIVE for m in moorings.values()):
        return fail(409, "in_use")
    del db[kind][key]
    return Response(204)


@app.route("POST", "/v1/notices")
def post_notice(request: Request) -> Response:
    caller(request, staff=True)
    title, level = body_of(request).get("title"), body_of(request).get("level", "info")
    require(title=is_short(title, 120), level=level in ("info", "warning"))
    return created("notices", {"title": title, "level": level, "postedAt": f"{datetime.now(UTC):%FT%T.%fZ}"})


def boat_fields(body: Json) -> Json:
    name, kind, length, port = (body.get(field) for field in ("name", "kind", "lengthM", "homePort"))
    named = is_short(name, 40 + broken("name-limit-off-by-one"))
    known, homed = kind in ("sail", "motor"), port is None or is_short(port, 60)
    require(name=named, kind=known, lengthM=is_length(length), homePort=homed)
    return {"name": name, "kind": kind, "lengthM": length, "homePort": port}


@app.route("POST", "/v1/boats")
def add_boat(request: Request) -> Response:
    user, fields = caller(request), boat_fields(body_of(request))
    return created("boats", fields | {"owner": user, "_firstName": fields["name"]})


@app.route("PATCH", "/v1/boats/{}")
def change_boat(request: Request, key: str) -> Response:
    row, body = find(readable(request, "boats"), key), body_of(request)
    if body.get("lengthM") == 0 and broken("refused-length-is-stored"):
        row["lengthM"] = 0
    fields = boat_fields(row | ({"homePort": None} if broken("patch-clears-home-port") else {}) | body)
    row |= fields | ({"name": row["name"]} if broken("rename-ignored") else {})
    for stay in moorings.values():
        if stay["boatId"] == key and broken("fee-follows-the-boat"):
            stay["feeCents"] = price(row["lengthM"], stay["nights"])["totalCents"]
    return Response(200, shown(row))


@app.route("POST", "/v1/berths")
@app.route("PUT", "/v1/berths/{}")
def save_berth(request: Request, key: str = "") -> Response:
    caller(request, staff=True)
    row, body = find(berths, key) if key else {}, body_of(request)
    label, pontoon, length = (body.get(field) for field in ("label", "pontoon", "maxLengthM"))
    require(label=is_short(label, 60), pontoon=str(pontoon) in PONTOONS, maxLengthM=is_length(length))
    fold = str if key and broken("relabelling-minds-case") else str.lower
    if any(fold(other["label"]) == fold(str(label)) for other in berths.values() if other is not row):
        return fail(409, "label_taken")
    fields = {"label": label, "pontoon": pontoon, "maxLengthM": length}
    row |= {"label": label, "pontoon": pontoon} if broken("put-does-not-save-length") else fields
    return Response(200, row | fields) if key else created("berths", fields | {"status": "free"})


def overlapping(start: int, end: int, skip_inner: bool = False) -> Iterator[Json]:
    for stay in moorings.values():
        first, last = day(stay["arrival"]), day(stay["departure"]) + broken("departure-day-is-held")
        held = stay["status"] in LIVE or broken("cancelled-stay-holds-berth")
        if held and start < last and first < end and not (skip_inner and start < first and last < end):
            yield stay


@app.route("POST", "/v1/moorings")
def book(request: Request) -> Response:
    mine, body = readable(request, "boats"), body_of(request)
    boat, berth = mine.get(str(body.get("boatId")), {}), berths.get(str(body.get("berthId")), {})
    start, end = day(body.get("arrival")), day(body.get("departure"))
    require(boatId=bool(boat), berthId=bool(berth), arrival=start > 0, departure=0 < end - start <= 90)
    if boat["lengthM"] - 0.5 * broken("small-overhang-allowed") > berth["maxLengthM"]:
        return fail(409, "boat_too_long")
    if any(m["berthId"] == berth["id"] for m in overlapping(start, end, broken("surrounding-stay-missed"))):
        return fail(409, "berth_taken")
    if broken("booking-race"):
        app.turn.wait(0.3)
    if any(m["boatId"] == boat["id"] for m in overlapping(start, end)) and not broken("boat-in-two-places"):
        return fail(409, "boat_elsewhere")
    cost = price(boat["lengthM"], end - start)
    fee = cost["totalCents"] + cost["discountCents"] * broken("mooring-fee-misses-discount")
    fields = {name: body[name] for name in ("boatId", "berthId", "arrival", "departure")}
    fields |= {"nights": end - start, "feeCents": fee, "status": "booked", "owner": boat["owner"]}
    return created("moorings", fields)


@app.route("POST", "/v1/moorings/{}/(check-in|check-out|cancel)")
def move(request: Request, key: str, step: str) -> Response:
    caller(request, staff=step != "cancel")
    row, (before, after) = find(readable(request, "moorings"), key), STEPS[step]
    if row["status"] != before:
        return fail(409, "wrong_state")
    row["status"] = after
    present = ("arrived", "departed") if broken("check-out-leaves-berth-occupied") else ("arrived",)
    taken = any(m["berthId"] == row["berthId"] and m["status"] in present for m in moorings.values())
    berths[row["berthId"]]["status"] = "occupied" if taken else "free"
    return Response(200, row)


app.serve()
