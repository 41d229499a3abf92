"""A vineyard's blocks, picks and tanks: snake_case, integer ids, `data` and `meta`, data in a file."""

import csv
import io
import json
import math
import os
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from web import App, Json, Request, Response, broken, is_text

ROLES = {
    "Bearer vine-office-38f2c9": "manager",
    "Bearer vine-rows-b7140a": "picker",
    "Bearer vine-cellar-5d9e63": "cellar_hand",
}
VARIETIES: dict[str, Json] = {
    code: {"code": code, "colour": colour, "litres_per_tonne": rate}
    for code, colour, rate in [
        ("chardonnay", "white", 650),
        ("gamay", "red", 720),
        ("merlot", "red", 710),
        ("riesling", "white", 620),
        ("syrah", "red", 700),
    ]
}
HERITAGE = {"id": 1, "name": "Old Terrace", "variety": "riesling", "hectares": 0.8, "organic": True}
FILE = Path(os.environ["DATA_DIR"], "vineyard.json") if "DATA_DIR" in os.environ else None
Rule = Callable[[Any], object]


def load() -> Json:
    if FILE and FILE.exists():
        return json.loads(FILE.read_text()) | ({"readings": {}} if broken("readings-lost-on-restart") else {})
    empty: Json = {name: {} for name in ("sprays", "picks", "tanks", "readings")}
    return {"serial": 1, "blocks": {"1": HERITAGE}, **empty}


db = load()
blocks, sprays, picks, tanks, readings = (db[n] for n in ("blocks", "sprays", "picks", "tanks", "readings"))


def refuse(status: int, message: str) -> Response:
    return Response(status, {"errors": [{"field": None, "message": message}]})


class Saved(App):
    def answer(self, request: Request) -> Response:
        with self.turn:
            response = super().answer(request)
            if FILE and request.method not in ("GET", "HEAD"):
                draft = FILE.with_suffix(".tmp")
                draft.write_text(json.dumps(db))
                draft.replace(FILE)
            return response


app = Saved(refuse)


def allow(request: Request, *roles: str) -> str:
    """The caller's role. The manager may do anything, and with no roles named so may everyone."""
    role = ROLES.get(request.headers.get("Authorization", ""))
    if not role:
        raise refuse(401, "sign in first")
    if roles and role not in ("manager", *roles):
        raise refuse(403, "your role may not do this")
    return role


def checked(values: Json | None, defaults: Json | None = None, /, **rules: Rule) -> Json:
    if values is None:
        raise refuse(400, "the body must be a JSON object")
    values = (defaults or {}) | values
    faults = [
        {"field": name, "message": f"{name} is missing or not valid"}
        for name, rule in rules.items()
        if not rule(values.get(name))
    ]
    if faults:
        raise Response(400, {"errors": faults[:1] if broken("only-first-error-reported") else faults})
    return {name: values.get(name) for name in rules}


def number(least: float, most: float) -> Rule:
    return lambda value: type(value) in (int, float) and least <= value <= most


def whole(least: int, most: int) -> Rule:
    return lambda value: type(value) is int and least <= value <= most


def digits(least: int, most: int) -> Rule:
    return lambda value: value and value.isdecimal() and least <= int(value) <= most


def one_of(*choices: str) -> Rule:
    return lambda value: value in choices


def id_in(table: Json) -> Rule:
    return lambda value: type(value) is int and str(value) in table


def optional(rule: Rule) -> Rule:
    return lambda value: value is None or rule(value)


def is_name(value: Any) -> bool:
    return is_text(value) and len(value) <= 50


def is_day(value: Any) -> bool:
    with suppress(TypeError, ValueError):
        return str(date.fromisoformat(value)) == value
    return False


def is_past(value: Any) -> bool:
    return is_day(value) and value <= str(date.today())


def get(table: Json, key: object) -> Json:
    if str(key) not in table:
        raise refuse(404, "not found")
    return table[str(key)]


def data(value: Json, status: int = 200) -> Response:
    return Response(status, {"data": value})


def create(table: Json, row: Json, path: str = "") -> Response:
    db["serial"] += 1
    key = db["serial"]
    table[str(key)] = {"id": key, **row}
    return Response(201, {"data": table[str(key)]}, {"Location": f"{path}/{key}"} if path else {})


def newest(table: Json, **wanted: object) -> list[Json]:
    """The rows that match every filter that is not None, newest first."""
    filters = {name: str(value) for name, value in wanted.items() if value is not None}
    return [row for row in reversed(table.values()) if all(str(row[n]) == v for n, v in filters.items())]


def paged(request: Request, rows: list[Json]) -> Response:
    query = checked(
        request.query, {"page": "1", "per_page": "50"}, page=digits(1, 10**6), per_page=digits(1, 200)
    )
    page, size = int(query["page"]), int(query["per_page"])
    pages = len(rows) // size if broken("page-count-rounds-down") else math.ceil(len(rows) / size)
    meta = {"page": page, "per_page": size, "total": len(rows), "pages": max(pages, 1)}
    return Response(200, {"data": rows[(page - 1) * size : page * size], "meta": meta})


@app.route("GET", "/status")
def status(request: Request) -> Response:
    return data({"service": "vineyard", "up": True})


@app.route("GET", "/whoami")
def whoami(request: Request) -> Response:
    return data({"role": allow(request)})


@app.route("GET", "/varieties")
def list_varieties(request: Request) -> Response:
    allow(request)
    colour = checked(request.query, colour=optional(one_of("red", "white")))["colour"]
    rows = [v for v in VARIETIES.values() if colour in (None, v["colour"]) or broken("colour-filter-ignored")]
    return paged(request, rows)


@app.route("GET", "/press_estimate")
def press_estimate(request: Request) -> Response:
    allow(request)
    query = checked(request.query, variety=one_of(*VARIETIES), weight_kg=digits(1, 20_000))
    rate = 650 if broken("estimate-ignores-variety") else VARIETIES[query["variety"]]["litres_per_tonne"]
    return data({"litres": int(query["weight_kg"]) * rate // 1000})


def block_fields(request: Request) -> Json:
    return checked(
        request.json(),
        {"organic": False},
        name=is_name,
        variety=one_of(*VARIETIES),
        hectares=number(0 if broken("zero-hectares-accepted") else 0.01, 100),
        organic=lambda value: isinstance(value, bool),
    )


def changeable(request: Request, key: str) -> Json:
    allow(request, "manager")
    if get(blocks, key)["id"] == HERITAGE["id"]:
        raise refuse(409, "the heritage block is left as it is")
    return blocks[key]


@app.route("POST", "/blocks")
def add_block(request: Request) -> Response:
    allow(request, "manager")
    return create(blocks, block_fields(request), "/block" if broken("block-location-wrong") else "/blocks")


@app.route("GET", "/blocks")
def list_blocks(request: Request) -> Response:
    allow(request)
    return paged(request, newest(blocks, **checked(request.query, variety=optional(one_of(*VARIETIES)))))


@app.route("GET", "/blocks/{}")
def show_block(request: Request, key: str) -> Response:
    allow(request)
    return data(get(blocks, key))


@app.route("PUT", "/blocks/{}")
def replace_block(request: Request, key: str) -> Response:
    block = changeable(request, key)
    replaced = block | block_fields(request)
    if not broken("block-edit-not-saved"):
        blocks[key] = replaced
    return data(replaced)


@app.route("DELETE", "/blocks/{}")
def delete_block(request: Request, key: str) -> Response:
    changeable(request, key)
    if newest(picks, block_id=key) and not broken("picked-block-deletable"):
        return refuse(409, "the block has picks")
    del blocks[key]
    return Response(204)


@app.route("POST", "/blocks/{}/sprays")
def add_spray(request: Request, key: str) -> Response:
    block = changeable(request, key)
    row = checked(request.json(), product=is_name, applied_on=is_past, withholding_days=whole(0, 90))
    safe = date.fromisoformat(row["applied_on"]) + timedelta(row["withholding_days"])
    return create(sprays, row | {"block_id": block["id"], "safe_from": str(safe)})


@app.route("GET", "/blocks/{}/sprays")
def list_sprays(request: Request, key: str) -> Response:
    allow(request)
    return paged(request, newest(sprays, block_id=get(blocks, key)["id"]))


@app.route("GET", "/blocks/{}/yield")
def block_yield(request: Request, key: str) -> Response:
    allow(request)
    block, vintage = get(blocks, key), int(checked(request.query, vintage=digits(1900, 2999))["vintage"])
    rows = newest(picks, block_id=key, vintage=None if broken("yield-mixes-vintages") else vintage)
    weight = sum(pick["weight_kg"] for pick in rows)
    rate = round(weight / 1000 / block["hectares"], 2)
    return data({"vintage": vintage, "total_kg": weight, "tonnes_per_hectare": rate})


def withheld(block_id: int, day: str) -> bool:
    rows = newest(sprays, block_id=block_id)[: 1 if broken("only-latest-spray-counts") else None]
    late = broken("withholding-ends-a-day-late")
    return any(s["applied_on"] <= day < s["safe_from"] or (late and day == s["safe_from"]) for s in rows)


@app.route("POST", "/picks")
def add_pick(request: Request) -> Response:
    allow(request, "picker")
    row = checked(
        request.json(),
        block_id=id_in(blocks),
        picked_on=is_day if broken("future-pick-accepted") else is_past,
        weight_kg=whole(1, 20_000),
        brix=optional(number(10, 40)),
        note=optional(is_text),
    )
    if withheld(row["block_id"], row["picked_on"]):
        return refuse(409, "the block is inside a withholding period")
    row.update(variety=get(blocks, row["block_id"])["variety"], vintage=int(row["picked_on"][:4]))
    return create(picks, row | {"status": "weighed", "tank_id": None}, "/picks")


def matching_picks(request: Request) -> list[Json]:
    allow(request)
    day = optional(is_day)
    query = checked(request.query, block_id=optional(digits(1, 10**12)), since=day, until=day)
    since, until = query["since"] or "0000", query["until"] or "9999-99"
    rows = [p for p in newest(picks, block_id=query["block_id"]) if since <= p["picked_on"] <= until]
    return [p for p in rows if p["picked_on"] != until or not broken("until-is-exclusive")]


@app.route("GET", "/picks")
def list_picks(request: Request) -> Response:
    return paged(request, matching_picks(request))


@app.route("GET", "/exports/picks")
def export_picks(request: Request) -> Response:
    columns = ["id", "block_id", "picked_on", "weight_kg", "note"]
    rows = [columns, *([str(pick[name] or "") for name in columns] for pick in matching_picks(request))]
    sheet = io.StringIO()
    if broken("csv-not-quoted"):
        sheet.writelines(",".join(row) + "\n" for row in rows)
    else:
        csv.writer(sheet, lineterminator="\n").writerows(rows)
    return Response(200, sheet.getvalue(), {"Content-Type": "text/csv"})


@app.route("GET", "/picks/{}")
def show_pick(request: Request, key: str) -> Response:
    allow(request)
    return data(get(picks, key))


@app.route("DELETE", "/picks/{}")
def delete_pick(request: Request, key: str) -> Response:
    allow(request, "manager")
    if get(picks, key)["status"] == "pressed":
        return refuse(409, "the pick has been pressed")
    del picks[key]
    return Response(204)


@app.route("POST", "/tanks")
def add_tank(request: Request) -> Response:
    allow(request, "picker" if broken("picker-adds-tanks") else "manager")
    row = checked(
        request.json(),
        {"material": "steel"},
        name=is_name,
        capacity_litres=whole(100, 50_000),
        material=one_of("steel", "oak", "concrete"),
    )
    return create(tanks, row | {"volume_litres": 0, "state": "clean"}, "/tanks")


@app.route("GET", "/tanks")
def list_tanks(request: Request) -> Response:
    allow(request)
    query = checked(request.query, state=optional(one_of("clean", "in_use", "dirty")))
    return paged(request, newest(tanks, **query))


@app.route("GET", "/tanks/{}")
def show_tank(request: Request, key: str) -> Response:
    allow(request)
    return data(get(tanks, key))


def pour(tank: Json, litres: int, held: int) -> None:
    """Add to a tank that holds `held` litres, if it can take them."""
    if tank["state"] == "dirty" and not broken("dirty-tank-fillable"):
        raise refuse(409, "the tank needs cleaning")
    if held + litres > tank["capacity_litres"]:
        raise refuse(409, "the tank would overflow")
    tank.update(volume_litres=tank["volume_litres"] + litres, state="in_use")


def drain(tank: Json, litres: int) -> None:
    tank["volume_litres"] -= litres
    tank["state"] = "in_use" if tank["volume_litres"] else "dirty"


@app.route("POST", "/tanks/{}/fills")
def fill(request: Request, key: str) -> Response:
    allow(request, "cellar_hand")
    tank, row = get(tanks, key), checked(request.json(), pick_id=id_in(picks), litres=whole(1, 50_000))
    pick = get(picks, row["pick_id"])
    if pick["status"] == "pressed" and not broken("pick-pressed-twice"):
        return refuse(409, "the pick has been pressed")
    pour(tank, row["litres"], 0 if broken("fill-ignores-contents") else tank["volume_litres"])
    pick.update(status="pressed", tank_id=tank["id"])
    return data(tank, 201)


@app.route("POST", "/transfers")
def transfer(request: Request) -> Response:
    allow(request, "cellar_hand")
    row = checked(request.json(), from_tank_id=id_in(tanks), to_tank_id=id_in(tanks), litres=whole(1, 50_000))
    checked(row, to_tank_id=lambda value: value != row["from_tank_id"])
    source, target, litres = get(tanks, row["from_tank_id"]), get(tanks, row["to_tank_id"]), row["litres"]
    if litres > source["volume_litres"]:
        return refuse(409, "the source tank does not hold that much")
    early = broken("refused-transfer-drains-source")
    if early:
        drain(source, litres)
    pour(target, litres, target["volume_litres"])
    if not early and not broken("transfer-leaves-source-full"):
        drain(source, litres)
    return data({"from_tank": source, "to_tank": target}, 201)


@app.route("POST", "/tanks/{}/clean")
def clean(request: Request, key: str) -> Response:
    allow(request, "cellar_hand")
    tank = get(tanks, key)
    if tank["volume_litres"]:
        return refuse(409, "the tank is not empty")
    tank["state"] = "clean"
    return data(tank)


@app.route("POST", "/tanks/{}/readings")
def add_reading(request: Request, key: str) -> Response:
    allow(request, "cellar_hand")
    tank, row = get(tanks, key), checked(request.json(), brix=number(-5, 40), temperature_c=number(-5, 45))
    warm = row["temperature_c"] >= 30 if broken("warm-at-thirty") else row["temperature_c"] > 30
    return create(readings, row | {"tank_id": tank["id"], "too_warm": warm})


@app.route("GET", "/tanks/{}/readings")
def list_readings(request: Request, key: str) -> Response:
    allow(request)
    return paged(request, newest(readings, tank_id=get(tanks, key)["id"]))


app.serve()
