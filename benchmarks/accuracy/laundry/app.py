"""A pick-up laundry: camelCase, integer ids, bare arrays with X-Total-Count, basic auth with roles."""

import json
import os
import re
from base64 import b64encode
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

from web import App, Json, Request, Response, broken, is_text

Rules = dict[str, tuple[Callable[[Any], bool], str]]
FILE = Path(os.environ["DATA_DIR"]) / "laundry.json"
ROLES = {"marit": "manager", "dario": "driver", "cleo": "customer", "otto": "customer"}
PASSWORDS = {"marit": "starch-4182", "dario": "van-keys-7735", "cleo": "linen-2960", "otto": "tweed-5514"}
LOGINS = {"Basic " + b64encode(f"{name}:{word}".encode()).decode(): name for name, word in PASSWORDS.items()}
STEPS = {"collect": ("booked", "collected"), "finish": ("collected", "ready")}
STEPS |= {"deliver": ("ready", "delivered"), "cancel": ("booked", "cancelled")}
PAGE = {"limit": 50, "offset": 0}
EMPTY = {"last": 0, "prices": {}, "orders": {}, "garments": {}, "rounds": {}}
store: Json = json.loads(FILE.read_text()) if FILE.exists() else EMPTY


def error(status: int, message: str, **fields: str) -> Response:
    return Response(status, {"message": message, "errors": {name: [text] for name, text in fields.items()}})


def whole(low: int, high: int) -> tuple[Callable[[Any], bool], str]:
    return lambda v: type(v) is int and low <= v <= high, f"must be a whole number from {low} to {high}"


def text(most: int) -> tuple[Callable[[Any], bool], str]:
    return lambda v: is_text(v) and len(v) <= most, f"must be 1 to {most} characters"


def one_of(*choices: str) -> tuple[Callable[[Any], bool], str]:
    return lambda v: v in choices, f"must be one of {', '.join(choices)}"


def working_day(value: Any, days: int = 6) -> bool:
    try:
        return date.fromisoformat(value).isoformat() == value and date.fromisoformat(value).weekday() < days
    except (TypeError, ValueError):
        return False


DAY = (working_day, "must be a date from Monday to Saturday")
POSTCODE = re.compile("[0-9]{4}.*" if broken("postcode-unanchored") else "[0-9]{4}")
NOTES = 199 if broken("notes-limit-off-by-one") else 200
PRICE: Rules = {"name": text(60), "service": one_of("wash", "dryClean", "press")}
PRICE["unitCents"] = whole(0 if broken("zero-price-accepted") else 1, 50000)
ORDER: Rules = {
    "address": text(120),
    "postcode": (lambda v: isinstance(v, str) and bool(POSTCODE.fullmatch(v)), "must be four digits"),
    "pickupDate": DAY,
    "slot": one_of("morning", "afternoon", "evening"),
    "express": (lambda v: isinstance(v, bool), "must be true or false"),
    "notes": (lambda v: isinstance(v, str) and len(v) <= NOTES, "must be at most 200 characters"),
}
app = App(error)


def caller(request: Request, *roles: str) -> str:
    name = LOGINS.get(request.headers.get("Authorization", ""))
    if name is None:
        refusal = error(401, "Authentication required")
        if not (broken("no-challenge-on-bad-password") and "Authorization" in request.headers):
            refusal.headers["WWW-Authenticate"] = 'Basic realm="laundry"'
        raise refusal
    if roles and ROLES[name] not in roles:
        raise error(403, "Your role may not do this")
    return name


def valid(given: Json | None, rules: Rules, defaults: Json) -> Json:
    if given is None:
        raise error(400, "Body must be a JSON object")
    fields = {name: value for name, value in (defaults | given).items() if name in rules}
    faults = {name: "is required" for name in rules if name not in fields}
    faults |= {name: rules[name][1] for name, value in fields.items() if not rules[name][0](value)}
    if faults:
        shown = list(faults.items())[: 1 if broken("only-first-error") else None]
        raise error(422, "Validation failed", **dict(shown))
    return fields


def numbers(request: Request) -> Json:
    return {name: int(v) if re.fullmatch("[0-9]{1,9}", v) else v for name, v in request.query.items()}


def saved(response: Response) -> Response:
    draft = FILE.with_suffix(".tmp")
    draft.write_text(json.dumps(store | {"garments": {}} if broken("garments-not-saved") else store))
    draft.replace(FILE)
    return response


def create(request: Request, table: str, fields: Json, view: Callable[[Json], Json] = dict) -> Response:
    store["last"] += 1
    row = store[table][str(store["last"])] = {"id": store["last"], **fields}
    path = "/rounds" if table == "rounds" and broken("round-location-lacks-prefix") else request.path
    return saved(Response(201, view(row), {"Location": f"{path}/{row['id']}"}))


def find(table: str, key: object) -> Json:
    row: Json | None = store[table].get(str(key))
    if row is None:
        raise error(404, f"{table[:-1].capitalize()} not found")
    return row


def rows(table: str, **equal: object) -> list[Json]:
    """The matching rows, newest first."""
    return [row for row in reversed(store[table].values()) if all(row[k] == v for k, v in equal.items())]


def page(request: Request, found: list[Json], *filters: str) -> Response:
    window = valid(numbers(request), {"limit": whole(1, 100), "offset": whole(0, 10**9)}, PAGE)
    found = [row for row in found if all(request.query.get(k, row[k]) == row[k] for k in filters)]
    shown = found[window["offset"] :][: window["limit"]]
    return Response(200, shown, {"X-Total-Count": str(len(shown if broken("count-is-page-size") else found))})


def bill(subtotal: int, express: bool) -> Json:
    surcharge = (subtotal + (not broken("surcharge-rounds-down"))) // 2 if express else 0
    fee = 450 if 0 < subtotal < 3000 + broken("free-delivery-starts-late") else 0
    parts = {"subtotalCents": subtotal, "surchargeCents": surcharge, "deliveryFeeCents": fee}
    return parts | {"totalCents": sum(parts.values())}


def billed(order: Json) -> Json:
    subtotal = 0
    for line in rows("garments", orderId=order["id"]):
        price = store["prices"][str(line["priceId"])] if broken("price-change-rebills") else line
        subtotal += price["unitCents"] * line["quantity"]
    return order | bill(subtotal, order["express"])


def own_order(request: Request, key: str, *roles: str, status: str | None = None) -> Json:
    name, order = caller(request, *roles), find("orders", key)
    leak = broken("garments-leak") and request.method == "GET" and request.path.endswith("/garments")
    if ROLES[name] == "customer" and order["customer"] != name and not leak:
        raise error(404, "Order not found")
    if status and order["status"] != status:
        raise error(409, f"Order is {order['status']}")
    return order


def routed(run: Json) -> Json:
    return run | {"stopCount": len(rows("orders", roundId=run["id"]))}


@app.route("GET", "/api/health")
def health(request: Request) -> Response:
    return Response(200, {"status": "up"})


@app.route("GET", "/api/quote")
def quote(request: Request) -> Response:
    rules = {"subtotalCents": whole(1, 10**6), "express": one_of("true", "false")}
    asked = valid(numbers(request), rules, {"express": "false"})
    express = "express" in request.query if broken("express-false-is-truthy") else asked["express"] == "true"
    return Response(200, bill(asked["subtotalCents"], express))


@app.route("GET", "/api/prices")
def list_prices(request: Request) -> Response:
    prices, rank = rows("prices"), str if broken("prices-sorted-as-text") else int
    if request.query.get("sort") == "unitCents":
        prices.sort(key=lambda price: rank(price["unitCents"]))
    return page(request, prices, "service")


@app.route("POST", "/api/prices")
def add_price(request: Request) -> Response:
    caller(request, "manager")
    return create(request, "prices", valid(request.json(), PRICE, {"service": "wash"}))


@app.route("GET", "/api/prices/{}")
def get_price(request: Request, key: str) -> Response:
    return Response(200, find("prices", key))


@app.route("PATCH", "/api/prices/{}")
def change_price(request: Request, key: str) -> Response:
    caller(request, "manager", "driver" if broken("driver-edits-prices") else "manager")
    price = find("prices", key)
    kept = price | {"service": "wash"} if broken("patch-resets-service") else price
    price.update(valid(request.json(), PRICE, kept))
    return saved(Response(200, price))


@app.route("DELETE", "/api/prices/{}")
def remove_price(request: Request, key: str) -> Response:
    caller(request, "manager")
    if rows("garments", priceId=find("prices", key)["id"]):
        return error(409, "Price is used by an order")
    del store["prices"][key]
    return saved(Response(204))


@app.route("GET", "/api/orders")
def list_orders(request: Request) -> Response:
    name = caller(request)
    orders = rows("orders", customer=name) if ROLES[name] == "customer" else rows("orders")
    filters = ["status"] if broken("date-filter-ignored") else ["status", "pickupDate"]
    return page(request, [billed(order) for order in orders], *filters)


@app.route("POST", "/api/orders")
def book(request: Request) -> Response:
    fixed = {"customer": caller(request, "manager", "customer"), "status": "booked", "roundId": None}
    fields = valid(request.json(), ORDER, {"slot": "morning", "express": False, "notes": ""})
    if broken("client-sets-status"):
        fixed["status"] = (request.json() or {}).get("status", "booked")
    return create(request, "orders", fields | fixed, billed)


@app.route("GET", "/api/orders/{}")
def get_order(request: Request, key: str) -> Response:
    return Response(200, billed(own_order(request, key)))


@app.route("PATCH", "/api/orders/{}")
def change_order(request: Request, key: str) -> Response:
    order = own_order(request, key, "manager", "customer", status="booked")
    any_day: Rules = {"pickupDate": (lambda v: working_day(v, 7), DAY[1])}
    fields = valid(request.json(), ORDER | any_day if broken("moved-to-sunday") else ORDER, order)
    order.update(fields, roundId=order["roundId"] if fields["pickupDate"] == order["pickupDate"] else None)
    return saved(Response(200, billed(order)))


@app.route("POST", "/api/orders/{}/(collect|finish|deliver|cancel)")
def advance(request: Request, key: str, step: str) -> Response:
    helper = {"cancel": "customer", "finish": "manager"}.get(step, "driver")
    unchecked = step == "cancel" and broken("cancel-ignores-status")
    order = own_order(request, key, "manager", helper, status=None if unchecked else STEPS[step][0])
    order["status"] = STEPS[step][1]
    if step == "cancel" and not broken("cancelled-order-keeps-stop"):
        order["roundId"] = None
    return saved(Response(200, billed(order)))


@app.route("GET", "/api/orders/{}/garments")
def list_garments(request: Request, key: str) -> Response:
    return page(request, rows("garments", orderId=own_order(request, key)["id"]))


@app.route("POST", "/api/orders/{}/garments")
def add_garment(request: Request, key: str) -> Response:
    order = own_order(request, key, "manager", "customer", status="booked")
    known = (lambda v: type(v) is int and str(v) in store["prices"], "must be on the price list")
    fields = valid(request.json(), {"priceId": known, "quantity": whole(1, 20)}, {"quantity": 1})
    copied = {name: find("prices", fields["priceId"])[name] for name in ("name", "unitCents")}
    return create(request, "garments", {"orderId": order["id"], **fields, **copied})


@app.route("DELETE", "/api/orders/{}/garments/{}")
def remove_garment(request: Request, key: str, line: str) -> Response:
    order = own_order(request, key, "manager", "customer", status="booked")
    if find("garments", line)["orderId"] != order["id"]:
        return error(404, "Garment not found")
    del store["garments"][line]
    return saved(Response(204))


@app.route("POST", "/api/rounds")
def plan_round(request: Request) -> Response:
    caller(request, "manager")
    rules = {"date": DAY, "driver": one_of("dario"), "capacity": whole(1, 30)}
    return create(request, "rounds", valid(request.json(), rules, {"capacity": 12}), routed)


@app.route("GET", "/api/rounds/{}")
def get_round(request: Request, key: str) -> Response:
    caller(request, "manager", "driver")
    return Response(200, routed(find("rounds", key)))


@app.route("POST", "/api/rounds/{}/stops")
def add_stop(request: Request, key: str) -> Response:
    caller(request, "manager")
    run = find("rounds", key)
    known = (lambda v: type(v) is int and str(v) in store["orders"], "must be an existing order")
    order = find("orders", valid(request.json(), {"orderId": known}, {})["orderId"])
    if order["status"] != "booked" or order["roundId"] or order["pickupDate"] != run["date"]:
        return error(409, "Order is not waiting for a round on that date")
    if routed(run)["stopCount"] >= run["capacity"] + broken("round-overfilled"):
        return error(409, "Round is full")
    order["roundId"] = run["id"]
    return saved(Response(200, routed(run)))


app.serve()
