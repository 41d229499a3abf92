"""A beekeepers' association: prefixed ids, results and count, problem details, bearer tokens, a file."""

import json
import os
import re
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, date, datetime
from http import HTTPStatus
from pathlib import Path
from typing import Any

from web import App, Json, Request, Response, broken, is_text

Rule = Callable[[Any], bool]
FILE = Path(os.environ["DATA_DIR"]) / "apiary.json"
PREFIXES = {"yard": "yrd", "hive": "hiv", "inspection": "ins", "harvest": "hrv"}
DISEASES = ("none", "chalkbrood", "european_foulbrood", "american_foulbrood")
KEEPERS = {
    "Bearer bee-4c1d9e70a2": {"id": "kpr_maren", "name": "Maren Holt", "role": "keeper"},
    "Bearer bee-83f5b26d1c": {"id": "kpr_tobias", "name": "Tobias Wren", "role": "keeper"},
    "Bearer bee-e97a04c3f8": {"id": "kpr_odile", "name": "Odile Marsh", "role": "admin"},
}
BLOOM = {
    "Willow": (3, 4),
    "Dandelion": (4, 5),
    "Clover": (5, 8),
    "Lime": (6, 7),
    "Heather": (8, 9),
    "Ivy": (9, 11),
}
PLANTS: list[Json] = [
    {"id": f"plt_{name.lower()}", "name": name, "first_month": first, "last_month": last}
    for name, (first, last) in BLOOM.items()
]
store: dict[str, Json] = json.loads(FILE.read_text()) if FILE.exists() else {kind: {} for kind in PREFIXES}


def problem(status: int, detail: str, **more: object) -> Response:
    body = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status, "detail": detail}
    media = "json" if status == 404 and broken("not-found-is-plain-json") else "problem+json"
    challenge = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    return Response(status, body | more, {"Content-Type": f"application/{media}"} | challenge)


app = App(problem)


def save(row: Json, **changes: object) -> Response:
    row.update(changes)
    draft = FILE.with_suffix(".tmp")
    draft.write_text(json.dumps(store | {"harvest": {}} if broken("harvests-in-memory") else store))
    draft.replace(FILE)
    return Response(200, dict(row))


def create(kind: str, fields: Json) -> Response:
    key = f"{PREFIXES[kind]}_{secrets.token_hex(6)}"
    row = store[kind][key] = {"id": key, **fields, "created_at": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"}
    root = "" if broken("location-lacks-version") else "/v1"
    headers = {"Location": f"{root}/{kind}s/{key}"} if kind in ("yard", "hive") else {}
    return Response(201, save(row).body, headers)


def rows(kind: str, **wanted: object) -> list[Json]:
    return [row for row in store[kind].values() if wanted.items() <= row.items()]


def caller(request: Request, admin: bool = False) -> Json:
    if (keeper := KEEPERS.get(request.headers.get("Authorization", ""))) is None:
        raise problem(401, "Send a valid bearer token.")
    if admin and keeper["role"] != "admin":
        raise problem(403, "Only an admin may do this.")
    return keeper


def find(request: Request, kind: str, key: str, own: bool = False) -> Json:
    keeper = caller(request)
    if key not in store[kind]:
        raise problem(404, f"There is no such {kind}.")
    row: Json = store[kind][key]
    if own and row["keeper_id"] != keeper["id"] and keeper["role"] != "admin":
        raise problem(403, f"This {kind} belongs to another keeper.")
    return row


def whole(low: int, high: int) -> Rule:
    return lambda value: type(value) is int and low <= value <= high


def text(longest: int) -> Rule:
    return lambda value: is_text(value) and len(value) <= longest


def is_past_day(value: Any) -> bool:
    with suppress(TypeError, ValueError):
        return date.fromisoformat(value).isoformat() == value and value <= str(datetime.now(UTC).date())
    return False


def read(request: Request, defaults: Json, **rules: Rule) -> Json:
    if request.headers.get_content_type() != "application/json":
        raise problem(415, "Send application/json.")
    if (body := request.json()) is None:
        raise problem(400, "The body must be a JSON object.")
    body = defaults | body
    if wrong := [name for name, rule in rules.items() if not rule(body.get(name))]:
        errors = [{"field": name, "code": "invalid" if name in body else "required"} for name in wrong]
        raise problem(422, f"Check these fields: {', '.join(wrong)}.", errors=errors)
    return {name: body[name] for name in rules}


def number(request: Request, name: str, low: int, high: int, default: str = "") -> int:
    value = request.query.get(name, default)
    if not re.fullmatch(r"[0-9]{1,9}", value) or not low <= int(value) <= high:
        raise problem(400, f"{name} must be a whole number from {low} to {high}.")
    return int(value)


def page(request: Request, found: list[Json]) -> Response:
    limit, offset = number(request, "limit", 1, 100, "50"), number(request, "offset", 0, 10**6, "0")
    results = found[offset * limit if broken("offset-counts-pages") else offset :][:limit]
    return Response(200, {"results": results, "count": len(results if broken("count-of-page") else found)})


def yard_fields(request: Request, defaults: Json) -> Json:
    name = text(60)
    if broken("blank-name-accepted"):
        name = lambda value: isinstance(value, str) and 0 < len(value) <= 60  # noqa: E731
    return read(request, defaults, name=name, capacity=whole(1, 40 + broken("capacity-limit-off-by-one")))


def standing(yard: Json) -> list[Json]:
    return [hive for hive in rows("hive", yard_id=yard["id"]) if hive["status"] != "retired"]


def require_stand(yard: Json, label: str, count: bool = True) -> None:
    taken = rows("hive", yard_id=yard["id"]) if broken("retired-hive-keeps-stand") else standing(yard)
    if count and len(taken) >= yard["capacity"]:
        raise problem(409, "The yard is full.")
    fold = str if broken("label-check-minds-case") else str.casefold
    if any(fold(hive["label"]) == fold(label) for hive in standing(yard)):
        raise problem(409, "That label is in use in this yard.")


def require_status(hive: Json, *allowed: str) -> Json:
    if hive["status"] not in allowed:
        raise problem(409, f"The hive is {hive['status']}.")
    return hive


app.route("GET", "/v1/health")(lambda request: Response(200, {"status": "ok"}))
app.route("GET", "/v1/me")(lambda request: Response(200, caller(request)))
app.route("GET", "/v1/yards/{}")(lambda request, key: Response(200, find(request, "yard", key)))
app.route("GET", "/v1/hives/{}")(lambda request, key: Response(200, find(request, "hive", key)))


@app.route("GET", "/v1/keepers")
def list_keepers(request: Request) -> Response:
    caller(request, admin=True)
    return page(request, list(KEEPERS.values()))


@app.route("GET", "/v1/forage-plants")
def list_plants(request: Request) -> Response:
    if "month" not in request.query:
        return page(request, PLANTS)
    month, end = number(request, "month", 1, 12), 0 if broken("last-month-left-out") else 1
    return page(request, [row for row in PLANTS if row["first_month"] <= month < row["last_month"] + end])


@app.route("GET", "/v1/syrup")
def syrup(request: Request) -> Response:
    season, water = request.query.get("season", ""), number(request, "water_ml", 1, 50000)
    if (parts := {"spring": 1, "autumn": 2}.get(season)) is None:
        return problem(400, "season must be spring or autumn.")
    sugar = water // parts if broken("syrup-ratio-inverted") else water * parts
    return Response(200, {"season": season, "ratio": f"{parts}:1", "water_ml": water, "sugar_g": sugar})


@app.route("GET", "/v1/yards")
def list_yards(request: Request) -> Response:
    caller(request)
    wanted = {name: value for name, value in request.query.items() if name == "keeper_id"}
    return page(request, rows("yard", **wanted)[::-1])


@app.route("POST", "/v1/yards")
def add_yard(request: Request) -> Response:
    owner, fields = caller(request)["id"], yard_fields(request, {"capacity": 10})
    if broken("client-sets-owner"):
        owner = (request.json() or {}).get("keeper_id", owner)
    return create("yard", fields | {"keeper_id": owner})


@app.route("PATCH", "/v1/yards/{}")
def change_yard(request: Request, key: str) -> Response:
    yard = find(request, "yard", key, own=True)
    fields = yard_fields(request, yard | {"capacity": 10} if broken("patch-resets-capacity") else yard)
    if fields["capacity"] < len(standing(yard)):
        return problem(409, "The yard holds more hives than that.")
    return save(yard, **fields)


@app.route("DELETE", "/v1/yards/{}")
def remove_yard(request: Request, key: str) -> Response:
    if standing(find(request, "yard", key, own=not broken("any-keeper-deletes-yard"))):
        return problem(409, "The yard still has hives.")
    save(store["yard"].pop(key))
    return Response(204)


@app.route("GET", "/v1/yards/{}/hives")
def list_hives(request: Request, key: str) -> Response:
    wanted = {name: value for name, value in request.query.items() if name == "status"}
    return page(request, rows("hive", yard_id=find(request, "yard", key)["id"], **wanted))


@app.route("POST", "/v1/yards/{}/hives")
def add_hive(request: Request, key: str) -> Response:
    yard, types = find(request, "yard", key, own=True), ("national", "langstroth", "top_bar")
    fields = read(request, {"hive_type": "national"}, label=text(30), hive_type=types.__contains__)
    require_stand(yard, fields["label"])
    return create("hive", fields | {"yard_id": key, "keeper_id": yard["keeper_id"], "status": "active"})


@app.route("GET", "/v1/yards/{}/yield")
def yard_yield(request: Request, key: str) -> Response:
    taken = rows("harvest", yard_id=find(request, "yard", key)["id"])
    if broken("yield-follows-hive"):
        taken = [row for row in rows("harvest") if store["hive"][row["hive_id"]]["yard_id"] == key]
    if "year" in request.query:
        year = number(request, "year", 1900, 2100)
        taken = [row for row in taken if int(row["harvested_on"][:4]) == year]
    total = sum(row["weight_g"] for row in taken)
    return Response(200, {"yard_id": key, "harvest_count": len(taken), "total_g": total})


@app.route("POST", "/v1/hives/{}/move")
def move_hive(request: Request, key: str) -> Response:
    hive = require_status(find(request, "hive", key, own=True), "active")
    yard = find(request, "yard", read(request, {}, yard_id=is_text)["yard_id"], own=True)
    require_stand(yard, hive["label"], count=not broken("move-skips-capacity"))
    return save(hive, yard_id=yard["id"], keeper_id=yard["keeper_id"])


@app.route("POST", "/v1/hives/{}/retire")
def retire_hive(request: Request, key: str) -> Response:
    return save(require_status(find(request, "hive", key, own=True), "active"), status="retired")


@app.route("POST", "/v1/hives/{}/release")
def release_hive(request: Request, key: str) -> Response:
    caller(request, admin=not broken("owner-lifts-quarantine"))
    return save(require_status(find(request, "hive", key, own=True), "quarantined"), status="active")


@app.route("GET", "/v1/hives/{}/inspections")
def list_inspections(request: Request, key: str) -> Response:
    found = rows("inspection", hive_id=find(request, "hive", key)["id"])
    if not broken("inspections-in-entry-order"):
        found.sort(key=lambda row: row["inspected_on"])
    return page(request, found[::-1])


@app.route("POST", "/v1/hives/{}/inspections")
def add_inspection(request: Request, key: str) -> Response:
    hive = require_status(find(request, "hive", key, own=True), "active", "quarantined")
    rules = {"queen_seen": lambda value: type(value) is bool, "disease": DISEASES.__contains__}
    defaults = {"mite_count": 0, "disease": "none"}
    fields = read(request, defaults, inspected_on=is_past_day, mite_count=whole(0, 300), **rules)
    if fields["disease"] in DISEASES[2 + broken("european-foulbrood-overlooked") :]:
        hive["status"] = "quarantined"
    due = fields["mite_count"] >= 9 + broken("mite-threshold-exclusive")
    derived = {"mite_rate": round(fields["mite_count"] / 3, 1), "treatment_due": due}
    return create("inspection", fields | derived | {"hive_id": key, "inspector_id": caller(request)["id"]})


@app.route("GET", "/v1/hives/{}/harvests")
def list_harvests(request: Request, key: str) -> Response:
    return page(request, rows("harvest", hive_id=find(request, "hive", key)["id"]))


@app.route("POST", "/v1/hives/{}/harvests")
def add_harvest(request: Request, key: str) -> Response:
    hive = find(request, "hive", key, own=True)
    rules = {"moisture_pct": lambda value: type(value) in (int, float) and 13 <= value <= 25}
    fields = read(request, {}, harvested_on=is_past_day, weight_g=whole(1, 100000), **rules)
    moisture = int(fields["moisture_pct"]) if broken("moisture-truncated") else fields["moisture_pct"]
    fields |= {"grade": "table" if moisture <= 20 else "bakers", "hive_id": key, "yard_id": hive["yard_id"]}
    if hive["status"] == "quarantined" and broken("refused-harvest-is-stored"):
        create("harvest", fields)
    require_status(hive, "active")
    return create("harvest", fields)


app.serve()
