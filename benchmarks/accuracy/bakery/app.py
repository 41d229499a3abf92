"""A bakery's wholesale orders: snake_case, integer ids, bare JSON, problem details, data in a file."""

import csv
import io
import json
import os
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from http import HTTPStatus
from pathlib import Path
from typing import Any

from web import App, Json, Request, Response, Route, broken, is_text

ACCOUNTS = {
    "Bearer oven-baker-71d3f8": {"account": "bakehouse", "role": "baker"},
    "Bearer oven-cafe-0a94c6": {"account": "corner-cafe", "role": "customer"},
    "Bearer oven-deli-5be217": {"account": "market-deli", "role": "customer"},
}
CATEGORIES = ("bread", "pastry", "cake")
ALLERGENS = ("gluten", "milk", "egg", "nuts", "sesame")
CORE_RANGE = [
    (1, "Country sourdough", "bread", 250, ["gluten"]),
    (2, "Butter croissant", "pastry", 90, ["gluten", "milk", "egg"]),
    (3, "Almond polenta cake", "cake", 1400, ["egg", "nuts"]),
]
NEXT = {"placed": ("confirmed", "cancelled"), "confirmed": ("dispatched", "cancelled")}
STATUSES = ("placed", "confirmed", "dispatched", "cancelled")
FILE = Path(os.environ["DATA_DIR"], "bakery.json") if "DATA_DIR" in os.environ else None


def load() -> Json:
    if FILE and FILE.exists():
        saved = json.loads(FILE.read_text())
        if broken("payments-lost-on-restart"):
            for order in saved["orders"].values():
                order["payments"] = []
        return saved
    columns = ("id", "name", "category", "unit_price", "allergens")
    core = {str(row[0]): dict(zip(columns, row, strict=True), core=True) for row in CORE_RANGE}
    return {"serial": 100, "products": core, "orders": {}, "closures": {}, "keys": {}}


db = load()
products, orders, closures = db["products"], db["orders"], db["closures"]


def problem(status: int, detail: str, **extra: str) -> Response:
    body = {"title": HTTPStatus(status).phrase, "status": status, "detail": detail, **extra}
    plain = status == 404 and broken("not-found-is-plain-json")
    return Response(
        status, body, {"Content-Type": "application/json" if plain else "application/problem+json"}
    )


app = App(problem)


def writes(method: str, path: str) -> Callable[[Route], Route]:
    """A route whose changes are saved before it answers."""

    def add(handler: Route) -> Route:
        def saving(request: Request, *keys: str) -> Response:
            response = handler(request, *keys)
            if FILE:
                draft = FILE.with_suffix(".tmp")
                draft.write_text(json.dumps(db))
                draft.replace(FILE)
            return response

        return app.route(method, path)(saving)

    return add


def caller(request: Request, baker_only: bool = False) -> Json:
    who = ACCOUNTS.get(request.headers.get("Authorization", ""))
    if not who:
        raise problem(401, "a valid token is required")
    if baker_only and who["role"] != "baker":
        raise problem(403, "only the bakery may do this")
    return who


def body_of(request: Request) -> Json:
    body = request.json()
    if body is None:
        raise problem(400, "the body must be a JSON object")
    return body


def require(field: str, ok: object, detail: str = "") -> None:
    if not ok:
        raise problem(400, detail or f"{field} is missing or not valid", field=field)


def whole(value: Any, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


def day_of(value: Any, field: str) -> date:
    with suppress(TypeError, ValueError):
        if str(day := date.fromisoformat(value)) == value:
            return day
    raise problem(400, f"{field} must be a date, YYYY-MM-DD", field=field)


def get(table: Json, key: str) -> Json:
    if key not in table:
        raise problem(404, "not found")
    return table[key]


def next_id() -> int:
    db["serial"] += 1
    return db["serial"]


def window(request: Request, rows: list[Json]) -> Response:
    limit, offset = request.query.get("limit", "100"), request.query.get("offset", "0")
    require("limit", limit.isdecimal() and 1 <= int(limit) <= 200)
    require("offset", offset.isdecimal())
    shown = rows[0 if broken("offset-ignored") else int(offset) :][: int(limit)]
    return Response(200, shown, {"X-Total-Count": str(len(shown if broken("total-counts-page") else rows))})


@app.route("GET", "/ping")
def ping(request: Request) -> Response:
    return Response(200, "pong", {"Content-Type": "text/plain"})


@app.route("GET", "/account")
def account(request: Request) -> Response:
    return Response(200, caller(request))


def product_fields(request: Request, allergens: list[str]) -> Json:
    body = {"allergens": allergens} | body_of(request)
    require("name", is_text(body.get("name")) and len(body["name"]) <= 60)
    require("category", body.get("category") in CATEGORIES)
    require("unit_price", whole(body.get("unit_price"), 1 - broken("zero-price-accepted"), 100_000))
    require(
        "allergens", isinstance(body["allergens"], list) and all(a in ALLERGENS for a in body["allergens"])
    )
    return {name: body[name] for name in ("name", "category", "unit_price", "allergens")}


def changeable(key: str) -> Json:
    if get(products, key)["core"]:
        raise problem(409, "the core range cannot be changed")
    return products[key]


@writes("POST", "/products")
def add_product(request: Request) -> Response:
    caller(request, baker_only=True)
    fields, key = product_fields(request, []), next_id()
    products[str(key)] = {"id": key, **fields, "core": False}
    return Response(201, products[str(key)], {"Location": f"/products/{key}"})


@app.route("GET", "/products")
def list_products(request: Request) -> Response:
    caller(request)
    category, avoid = request.query.get("category"), request.query.get("free_from")
    require("category", category in (None, *CATEGORIES))
    require("free_from", avoid in (None, *ALLERGENS))
    rows = [p for p in products.values() if category in (None, p["category"])]
    return window(request, [p for p in rows if avoid not in p["allergens"] or broken("free-from-ignored")])


@app.route("GET", "/products/{}")
def show_product(request: Request, key: str) -> Response:
    caller(request)
    return Response(200, get(products, key))


@writes("PUT", "/products/{}")
def replace_product(request: Request, key: str) -> Response:
    caller(request, baker_only=not broken("customer-edits-products"))
    product = changeable(key)
    product.update(product_fields(request, product["allergens"] if broken("put-keeps-allergens") else []))
    if broken("repricing-changes-old-orders"):
        for order in orders.values():
            for line in order["lines"]:
                if line["product_id"] == product["id"]:
                    line["unit_price"] = product["unit_price"]
            order.update(totals(order["lines"]))
    return Response(200, product)


@writes("DELETE", "/products/{}")
def delete_product(request: Request, key: str) -> Response:
    caller(request, baker_only=True)
    product = changeable(key)
    open_lines = [line for order in orders.values() if order["status"] in NEXT for line in order["lines"]]
    if any(line["product_id"] == product["id"] for line in open_lines):
        return problem(409, "the product is on an open order")
    del products[key]
    return Response(204)


def with_lines(current: list[Json], wanted: Any) -> list[Json]:
    """The current lines and the wanted ones, with one line for each product."""
    require("lines", isinstance(wanted, list) and wanted and all(isinstance(w, dict) for w in wanted))
    lines = {line["product_id"]: dict(line) for line in current}
    for each in wanted:
        key = each.get("product_id")
        require("product_id", type(key) is int and str(key) in products)
        require("quantity", whole(each.get("quantity"), 1, 500))
        product = products[str(key)]
        fresh = {
            "product_id": key,
            "name": product["name"],
            "unit_price": product["unit_price"],
            "quantity": 0,
        }
        line = lines.setdefault(key, fresh)
        line["quantity"] = each["quantity"] + (0 if broken("repeated-line-overwrites") else line["quantity"])
    return list(lines.values())


def totals(lines: list[Json]) -> Json:
    subtotal = sum(line["unit_price"] * line["quantity"] for line in lines)
    charge = 0 if subtotal >= 5000 + broken("free-delivery-starts-late") else 450
    return {"subtotal": subtotal, "delivery_charge": charge, "total": subtotal + charge}


@app.route("POST", "/quotes")
def quote(request: Request) -> Response:
    caller(request)
    lines = with_lines([], body_of(request).get("lines"))
    return Response(200, {"lines": lines, **totals(lines)})


def shown(order: Json) -> Json:
    return order | {"balance_due": order["total"] - sum(p["amount"] for p in order["payments"])}


def visible(request: Request, key: str, to_anyone: bool = False) -> Json:
    who, order = caller(request), get(orders, key)
    if who["role"] != "baker" and who["account"] != order["account"] and not to_anyone:
        raise problem(404, "not found")
    return order


@writes("POST", "/orders")
def place_order(request: Request) -> Response:
    who, body = caller(request)["account"], body_of(request)
    retry = request.headers.get("Idempotency-Key")
    if retry and f"{who} {retry}" in db["keys"] and not broken("idempotency-key-ignored"):
        first = orders[db["keys"][f"{who} {retry}"]]
        return Response(201, shown(first), {"Location": f"/orders/{first['id']}"})
    day, reference = day_of(body.get("delivery_date"), "delivery_date"), body.get("reference")
    require("delivery_date", day > date.today(), "delivery_date must be after today")
    require("delivery_date", day.weekday() != 6 or broken("sunday-accepted"), "no deliveries on Sundays")
    require("reference", reference is None or (is_text(reference) and len(reference) <= 40))
    lines = with_lines([], body.get("lines"))
    sums = totals(lines)
    counted = sums["total" if broken("minimum-counts-delivery") else "subtotal"]
    require("lines", counted >= 1000, "the minimum order is 1000 pence before delivery")
    if str(day) in closures and not broken("closure-ignored"):
        return problem(409, "the bakery is closed that day")
    key = next_id()
    orders[str(key)] = {
        "id": key,
        "account": who,
        "status": "placed",
        "delivery_date": str(day),
        "reference": reference,
        "lines": lines,
        **sums,
        "payments": [],
    }
    if retry:
        db["keys"][f"{who} {retry}"] = str(key)
    return Response(201, shown(orders[str(key)]), {"Location": f"/orders/{key}"})


@app.route("GET", "/orders")
def list_orders(request: Request) -> Response:
    who, status = caller(request), request.query.get("status")
    require("status", status in (None, *STATUSES))
    rows = [shown(o) for o in reversed(orders.values()) if status in (None, o["status"])]
    everyone = who["role"] == "baker" or broken("order-list-unscoped")
    return window(request, [o for o in rows if everyone or o["account"] == who["account"]])


@app.route("GET", "/orders/{}")
def show_order(request: Request, key: str) -> Response:
    return Response(200, shown(visible(request, key, broken("order-readable-by-anyone"))))


@writes("POST", "/orders/{}/lines")
def add_line(request: Request, key: str) -> Response:
    order = visible(request, key)
    if order["status"] not in ("placed", "confirmed" if broken("confirmed-order-editable") else "placed"):
        return problem(409, f"the order is {order['status']}")
    order["lines"] = with_lines(order["lines"], [body_of(request)])
    if not broken("added-line-not-totalled"):
        order.update(totals(order["lines"]))
    return Response(200, shown(order))


@writes("PUT", "/orders/{}/status")
def set_status(request: Request, key: str) -> Response:
    order, status = visible(request, key), body_of(request).get("status")
    require("status", status in STATUSES)
    caller(request, baker_only=status != "cancelled")
    late = (
        ("cancelled",) if order["status"] == "dispatched" and broken("dispatched-order-cancellable") else ()
    )
    if status not in NEXT.get(order["status"], late):
        return problem(409, f"a {order['status']} order cannot become {status}")
    if status == "dispatched" and broken("dispatch-crashes"):
        return problem(500, "internal error")
    order["status"] = status
    return Response(200, shown(order))


@writes("POST", "/orders/{}/payments")
def pay(request: Request, key: str) -> Response:
    caller(request, baker_only=True)
    order, body = get(orders, key), {"method": "transfer"} | body_of(request)
    require("amount", whole(body.get("amount"), 1, 10**9))
    require("method", body["method"] in ("transfer", "card", "cash"))
    if order["status"] == "cancelled":
        return problem(409, "the order is cancelled")
    if body["amount"] > shown(order)["balance_due"]:
        return problem(409, "the amount is more than the balance due")
    order["payments"].append({"id": next_id(), "amount": body["amount"], "method": body["method"]})
    return Response(201, order["payments"][-1])


@app.route("GET", "/closures")
def list_closures(request: Request) -> Response:
    caller(request)
    return window(request, [closures[day] for day in sorted(closures)])


@app.route("GET", "/closures/{}")
def show_closure(request: Request, day: str) -> Response:
    caller(request)
    return Response(200, get(closures, day))


@writes("PUT", "/closures/{}")
def close_day(request: Request, day: str) -> Response:
    caller(request, baker_only=True)
    day_of(day, "date")
    reason = body_of(request).get("reason")
    require("reason", is_text(reason))
    closures[day] = {"date": day, "reason": reason}
    return Response(200, closures[day])


@writes("DELETE", "/closures/{}")
def reopen_day(request: Request, day: str) -> Response:
    caller(request, baker_only=True)
    del closures[get(closures, day)["date"]]
    return Response(204)


@app.route("GET", "/bake-sheet")
def bake_sheet(request: Request) -> Response:
    caller(request, baker_only=True)
    day = str(day_of(request.query.get("date"), "date"))
    quantities: Counter[int] = Counter()
    names = {}
    for order in orders.values():
        wanted = order["status"] != "cancelled" or broken("bake-sheet-counts-cancelled")
        if wanted and order["delivery_date"] == day:
            for line in order["lines"]:
                quantities[line["product_id"]] += line["quantity"]
                names[line["product_id"]] = line["name"]
    rows = [{"product_id": key, "name": names[key], "quantity": quantities[key]} for key in sorted(names)]
    if "text/csv" not in request.headers.get("Accept", ""):
        return Response(200, rows)
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, ["product_id", "name", "quantity"], lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return Response(200, sheet.getvalue(), {"Content-Type": "text/csv"})


app.serve()
