"""A kitchen inventory: bare arrays, 422 with a list of details, tokens from a login, private rows."""

import hashlib
import re
import secrets
import uuid
from datetime import UTC, date, datetime, timedelta
from typing import Any

from web import App, Json, Request, Response, broken, is_text

UNITS = {
    "g": ("mass", 1),
    "kg": ("mass", 1000),
    "ml": ("volume", 1),
    "l": ("volume", 1000),
    "pcs": ("count", 1),
}
LOCATIONS = ("cupboard", "fridge", "freezer")
PRODUCTS: list[Json] = [
    {"barcode": "2000000000015", "name": "Rolled oats", "allergens": ["gluten"], "nutrition": {"kcal": 372}},
    {"barcode": "2000000000022", "name": "Oat milk", "allergens": ["gluten"], "nutrition": {"kcal": 46}},
    {"barcode": "2000000000039", "name": "Basmati rice", "allergens": [], "nutrition": {"kcal": 351}},
    {"barcode": "2000000000046", "name": "Tahini", "allergens": ["sesame"], "nutrition": {"kcal": 595}},
]
passwords: dict[str, str] = {}
tokens = {"demo-kitchen-token": "demo@example.test"}
items: dict[str, Json] = {}
entries: dict[str, Json] = {}
owners: dict[str, str] = {}


def fail(status: int, message: str) -> Response:
    return Response(status, {"detail": message.capitalize()})


app = App(fail)


def require(place: str, **valid: bool) -> None:
    if detail := [{"loc": [place, name], "msg": "Invalid value"} for name, ok in valid.items() if not ok]:
        raise Response(422, {"detail": detail})


def is_amount(value: Any) -> bool:
    return type(value) in (int, float) and value >= 0


def is_date(value: Any) -> bool:
    try:
        return date.fromisoformat(value).isoformat() == value
    except (TypeError, ValueError):
        return False


def digest(password: object) -> str:
    return hashlib.sha256(str(password).encode()).hexdigest()


def token_of(request: Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def user_of(request: Request) -> str:
    if token_of(request) not in tokens:
        raise fail(401, "not authenticated")
    return tokens[token_of(request)]


def rows_of(request: Request, table: dict[str, Json]) -> list[Json]:
    user = user_of(request)
    return [row for key, row in table.items() if owners[key] == user]


def find(request: Request, table: dict[str, Json], key: str) -> Json:
    user = user_of(request)
    require("path", id=bool(re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", key)))
    if key not in table or owners[key] != user:
        raise fail(404, "not found")
    return table[key]


def store(request: Request, table: dict[str, Json], fields: Json) -> Json:
    key = str(uuid.uuid4())
    owners[key] = user_of(request)
    table[key] = {"id": key, **fields, "created_at": datetime.now(UTC).isoformat()}
    return table[key]


@app.route("GET", "/healthz")
def health(request: Request) -> Response:
    return Response(200, {"ok": 1 if broken("ok-is-a-number") else True}, {"Cache-Control": "no-store"})


@app.route("GET", "/units")
def list_units(request: Request) -> Response:
    symbols = [symbol for symbol in UNITS if not (symbol == "g" and broken("grams-not-listed"))]
    age = 36000 if broken("units-cached-too-long") else 3600
    return Response(200, symbols, {"Cache-Control": f"public, max-age={age}"})


@app.route("POST", "/convert")
def convert(request: Request) -> Response:
    body = request.json()
    if body is None:
        return fail(500 if broken("bad-json-crashes") else 400, "the body is not a JSON object")
    source, target = str(body.get("from")), str(body.get("to"))
    require("body", amount=is_amount(body.get("amount")), **{"from": source in UNITS, "to": target in UNITS})
    if UNITS[source][0] != UNITS[target][0]:
        return fail(400, "bad request" if broken("vague-conversion-error") else "incompatible units")
    amount = body["amount"] * UNITS[source][1] / UNITS[target][1]
    return Response(200, {"amount": amount, "unit": source if broken("source-unit-echoed") else target})


@app.route("GET", "/products")
def search_products(request: Request) -> Response:
    limit, text = request.query.get("limit", "20"), request.query.get("q", "").lower()
    lowest = 0 if broken("zero-limit-accepted") else 1
    require("query", limit=limit.isdecimal() and lowest <= int(limit) <= 50)
    rows = [row for row in PRODUCTS if text in row["name"].lower()]
    if rows and text and broken("search-pads-results"):
        rows.append(PRODUCTS[-1])
    body = None if not rows and broken("no-match-has-no-body") else rows[: int(limit)]
    return Response(200, body, {"X-Total-Count": str(len(rows))})


@app.route("GET", "/products/{}")
def get_product(request: Request, barcode: str) -> Response:
    for row in PRODUCTS:
        if row["barcode"] == barcode:
            flattened = {"nutrition": {}, **row["nutrition"]} if broken("kcal-at-top-level") else {}
            return Response(200, row | flattened)
    return fail(404, "product not found")


@app.route("POST", "/auth/register")
def register(request: Request) -> Response:
    body = request.json() or {}
    email, password = str(body.get("email")), body.get("password")
    long_enough = is_text(password) and len(str(password)) >= 8
    require("body", email=bool(re.fullmatch(r"\S+@\S+\.\S+", email)), password=long_enough)
    if email in passwords:
        return fail(409, "email already registered")
    passwords[email] = digest(password)
    leak = {"auth": {"hashed_password": passwords[email]}} if broken("hash-nested-in-reply") else {}
    return Response(201, {"id": str(uuid.uuid4()), "email": email} | leak)


@app.route("POST", "/auth/login")
def log_in(request: Request) -> Response:
    body = request.json() or {}
    email = str(body.get("email"))
    if passwords.get(email) != digest(body.get("password")):
        return fail(401, "incorrect email or password")
    token = secrets.token_urlsafe(24)
    tokens[token] = email
    return Response(200, {"access_token": token, "token_type": "bearer"})


@app.route("GET", "/users/me")
def me(request: Request) -> Response:
    return Response(200, {"email": user_of(request)})


def item_fields(request: Request) -> Json:
    body = {"location": "cupboard", "expires_on": None, "min_quantity": 0} | (request.json() or {})
    spaces = broken("spaces-pass-as-a-name") and str(body.get("name")).isspace()
    valid = {
        "name": is_text(body.get("name")) or spaces,
        "quantity": is_amount(body.get("quantity")),
        "unit": str(body.get("unit")) in UNITS,
        "location": body["location"] in LOCATIONS,
        "expires_on": body["expires_on"] is None or is_date(body["expires_on"]),
        "min_quantity": is_amount(body["min_quantity"]),
    }
    require("body", **valid)
    return {name: body[name] for name in valid}


@app.route("POST", "/items")
def add_item(request: Request) -> Response:
    user_of(request)
    if broken("negative-saved-then-refused") and (body := request.json() or {}):
        quantity = body.get("quantity")
        if isinstance(quantity, int | float) and quantity < 0:
            store(request, items, {"name": "", "location": "cupboard", "expires_on": None} | body)
    row = store(request, items, item_fields(request))
    if broken("null-expiry-left-out"):
        return Response(201, {name: value for name, value in row.items() if value is not None})
    return Response(201, row)


@app.route("GET", "/items")
def list_items(request: Request) -> Response:
    rows = rows_of(request, items)
    if location := request.query.get("location"):
        rows = [row for row in rows if row["location"] == location and not broken("location-finds-nothing")]
    if not broken("items-in-insertion-order"):
        rows.sort(key=lambda row: str(row["name"]).lower())
    return Response(200, rows)


@app.route("GET", "/items/expiring")
def expiring(request: Request) -> Response:
    rows, days = rows_of(request, items), request.query.get("days", "7")
    require("query", days=days.isdecimal() and int(days) <= 365)
    first = date.today() if broken("expired-items-left-out") else date.min
    last = date.today() + timedelta(int(days))
    return Response(200, [row for row in rows if str(first) <= (row["expires_on"] or "never") <= str(last)])


@app.route("GET", "/items/{}")
def get_item(request: Request, key: str) -> Response:
    if broken("item-route-missing"):
        return fail(404, "not found")
    return Response(200, find(request, items, key))


@app.route("PUT", "/items/{}")
def replace_item(request: Request, key: str) -> Response:
    row = find(request, items, key)
    row.update(item_fields(request))
    if broken("put-resets-created-at"):
        row["created_at"] = datetime.now(UTC).isoformat()
    return Response(200, row)


@app.route("DELETE", "/items/{}")
def remove_item(request: Request, key: str) -> Response:
    if broken("stranger-deletes-then-404") and owners.get(key) != user_of(request):
        items.pop(key, None)
    find(request, items, key)
    if not broken("deleted-item-stays"):
        del items[key]
    return Response(204)


@app.route("POST", "/items/{}/consume")
def consume(request: Request, key: str) -> Response:
    row, amount = find(request, items, key), (request.json() or {}).get("amount", 0)
    require("body", amount=is_amount(amount) and amount > 0)
    if amount > row["quantity"]:
        if broken("overdraw-empties-the-item"):
            row["quantity"] = 0
        return fail(409, "not enough in stock")
    row["quantity"] -= amount
    listed = any(entry["item_id"] == key for entry in entries.values()) and not broken("low-item-added-twice")
    if row["quantity"] < row["min_quantity"] and not listed:
        store(request, entries, {"name": row["name"], "checked": False, "item_id": key})
    return Response(200, row)


@app.route("GET", "/shopping-list")
def shopping_list(request: Request) -> Response:
    own = rows_of(request, entries)
    return Response(200, list(entries.values()) if broken("shopping-list-is-shared") else own)


@app.route("POST", "/shopping-list")
def add_entry(request: Request) -> Response:
    user_of(request)
    name = (request.json() or {}).get("name")
    require("body", name=is_text(name))
    return Response(201, store(request, entries, {"name": name, "checked": False, "item_id": None}))


@app.route("PATCH", "/shopping-list/{}")
def tick_entry(request: Request, key: str) -> Response:
    row, checked = find(request, entries, key), (request.json() or {}).get("checked")
    require("body", checked=isinstance(checked, bool))
    row["checked"] = checked
    return Response(200, row)


@app.route("POST", "/shopping-list/clear")
def clear_entries(request: Request) -> Response:
    done = [row for row in rows_of(request, entries) if row["checked"] or broken("clear-takes-everything")]
    for row in done:
        del entries[row["id"]]
    return Response(200, {"removed": len(done)})


app.serve()
