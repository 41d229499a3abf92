"""A bicycle repair shop: camelCase, offset paging, an `error` envelope, Basic auth and data in a file."""

import base64
import json
import os
from datetime import UTC, datetime
from pathlib import Path

from web import App, Json, Request, Response, broken, is_text

ROLES = {"frans": "foreman", "mika": "mechanic", "otto": "mechanic", "carla": "clerk"}
LOGINS = ("frans:truing-stand-31", "mika:chain-whip-64", "otto:cone-spanner-15", "carla:front-bell-92")
USERS = {f"Basic {base64.b64encode(login.encode()).decode()}": login.split(":")[0] for login in LOGINS}
MENU = [
    ("brake-bleed", "Brake bleed", "brakes", 45, 4000),
    ("chain-fit", "Chain fitting", "drivetrain", 20, 1500),
    ("flat-fix", "Puncture repair", "wheels", 15, 1200),
    ("full-service", "Full service", "general", 120, 11000),
    ("pad-swap", "Brake pad swap", "brakes", 20, 900),
    ("wheel-true", "Wheel truing", "wheels", 30, 2500),
]
COLUMNS = ("code", "name", "category", "minutes", "priceCents")
SERVICES: Json = {row[0]: dict(zip(COLUMNS, row, strict=True)) for row in MENU}
SHOP = {"name": "Spokeworks", "currency": "EUR", "labourRateCents": 6000, "address": {"city": "Utrecht"}}
OPEN = ("received", "in_progress", "ready")
MOVES = {"start": "in_progress", "finish": "ready", "collect": "collected", "cancel": "cancelled"}
CODES = {400: "malformed_json", 401: "unauthenticated", 403: "forbidden", 404: "not_found"}
FILE = Path(os.environ["DATA_DIR"]) / "repairs.json"
db: Json = {"last": 1000, "parts": {}, "added": {}, "orders": {}, "notes": {}, "keys": {}}
db |= json.loads(FILE.read_text()) if FILE.exists() else {}
db["parts"] = (db["added"] if broken("deleted-parts-come-back") else {}) | db["parts"]
parts, orders, notes = db["parts"], db["orders"], db["notes"]


def fail(status: int, message: str, code: str = "", **more: object) -> Response:
    error = {"code": code or CODES.get(status, "not_allowed"), "message": message} | more
    challenge = {"WWW-Authenticate": 'Basic realm="spokeworks"'} if status == 401 else {}
    return Response(status, {"error": error}, challenge)


class Shop(App):
    def answer(self, request: Request) -> Response:
        response = super().answer(request)
        if tag := request.headers.get("X-Correlation-Id"):
            response.headers["X-Correlation-Id"] = tag.lower() if broken("correlation-lowercased") else tag
        if request.method not in ("GET", "HEAD"):
            with self.turn:
                FILE.write_text(json.dumps(db | {"notes": {}} if broken("notes-not-stored") else db))
        return response


app = Shop(fail)


def ensure(ok: object, status: int, message: str, code: str = "") -> None:
    if not ok:
        raise fail(status, message, code)


def require(**valid: bool) -> None:
    if bad := [name for name, ok in valid.items() if not ok]:
        raise fail(422, "invalid fields", "invalid_fields", fields=bad[:1] if broken("one-error") else bad)


def whole(value: object, least: int = 0) -> bool:
    return type(value) is int and value >= least


def body_of(request: Request) -> Json:
    ensure(not request.raw or request.json() is not None, 400, "the body is not a JSON object")
    return request.json() or {}


def staff(request: Request, *roles: str) -> str:
    user = USERS.get(request.headers.get("Authorization", ""), "")
    ensure(user, 401, "sign in first")
    ensure(not roles or ROLES[user] in roles, 403, "your role may not do this")
    return user


def find(table: Json, key: str) -> Json:
    ensure(key in table, 404, "not found")
    return table[key]


def store(table: Json, fields: Json, prefix: str = "") -> Json:
    db["last"] += 1
    key, now = f"{prefix}{db['last']}", datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
    table[key] = {"id": key if prefix else db["last"], "createdAt": now} | fields
    return table[key]


def paged(request: Request, rows: list[Json], *filters: str, unseen: int = 0) -> Response:
    rows = [row for row in rows if all(request.query.get(name) in (None, row[name]) for name in filters)]
    size, skip = request.query.get("limit", "100"), request.query.get("offset", "0")
    require(limit=size.isdecimal() and 0 < int(size) <= 100 + broken("limit-101"), offset=skip.isdecimal())
    end = int(skip) + int(size)
    after = end if end < len(rows) + broken("next-offset-past-the-end") else None
    return Response(200, {"items": rows[int(skip) : end], "total": len(rows) + unseen, "nextOffset": after})


@app.route("GET", "/(healthz|v1/shop|v1/menu|v1/price-list)")
def fixed_page(request: Request, path: str) -> Response:
    if path == "healthz":
        return Response(200, {"status": "ok", "service": "spokeworks"}, {"Cache-Control": "no-store"})
    if path == "v1/menu":
        return Response(307 if broken("redirect-is-temporary") else 308, None, {"Location": "/v1/services"})
    if path == "v1/price-list":
        text = "".join(f"{name}: {cents / 100:.2f}\n" for _, name, _, _, cents in MENU)
        return Response(200, text, {"Content-Type": "text/plain; charset=utf-8"})
    fresh = request.headers.get("If-None-Match") == '"shop-3"' and not broken("etag-never-matches")
    return Response(304 if fresh else 200, None if fresh else SHOP, {"ETag": '"shop-3"'})


@app.route("GET", "/v1/services(?:/{})?")
def services(request: Request, code: str | None) -> Response:
    if code:
        return Response(200, find(SERVICES, code))
    longest, sort = request.query.get("maxMinutes", "999"), request.query.get("sort", "code")
    require(maxMinutes=longest.isdecimal(), sort=sort in ("code", "priceCents"))
    rows = [row for row in SERVICES.values() if row["minutes"] + broken("max-is-exclusive") <= int(longest)]
    rows.sort(key=lambda row: str(row[sort]) if broken("prices-sorted-as-text") else row[sort])
    return paged(request, rows, "category")


@app.route("POST", "/v1/quotes")
def quote(request: Request) -> Response:
    body = body_of(request)
    codes, rush = body["services"] if isinstance(body.get("services"), list) else [], body.get("rush", False)
    known = [code for code in codes if str(code) in SERVICES]
    require(services=bool(known) and (known == codes or broken("unknown-skipped")), rush=type(rush) is bool)
    cost = sum(SERVICES[c]["priceCents"] for c in (set(known) if broken("repeats-quoted-once") else known))
    extra = cost // 4 if rush else 0
    total = cost if broken("surcharge-left-out-of-total") else cost + extra
    return Response(200, {"subtotalCents": cost, "surchargeCents": extra, "totalCents": total})


@app.route("GET", "/v1/(whoami|reports/stock)")
def about(request: Request, page: str) -> Response:
    if page == "whoami":
        leak = {"password": "********"} if broken("password-key-in-profile") else {}
        return Response(200, {"username": staff(request), "role": ROLES[staff(request)]} | leak)
    staff(request, "foreman", "mechanic" if broken("mechanics-read-the-report") else "")
    return Response(200, {"valueCents": sum(row["stock"] * row["priceCents"] for row in parts.values())})


def part_fields(body: Json, own: Json | None = None) -> Json:
    body = {"stock": 0, "reorderLevel": 0, "sku": None} | body
    valid = {"name": is_text(body.get("name")) and len(body["name"]) <= 80 - broken("name-limit-is-79")}
    valid["category"] = body.get("category") in ("brakes", "wheels", "drivetrain", "general")
    valid["priceCents"] = whole(body.get("priceCents"), -1 if broken("price-of-minus-one-allowed") else 0)
    valid |= {name: whole(body[name]) for name in ("stock", "reorderLevel")}
    require(**valid, sku=body["sku"] is None or is_text(body["sku"]))
    taken = body["sku"] and any(row["sku"] == body["sku"] for row in parts.values() if row is not own)
    ensure(not taken, 409, "this sku is taken", "conflict" if broken("sku-clash-code") else "duplicate_sku")
    return {name: body[name] for name in (*valid, "sku")}


def part_shelf(request: Request) -> Response:
    if request.method == "POST":
        staff(request, "foreman")
        row = store(parts, part_fields(body_of(request)))
        db["added"][str(row["id"])] = dict(row)
        return Response(201, row, {"Location": f"/v1/parts/{row['id']}"})
    staff(request)
    low = [row for row in parts.values() if row["stock"] + broken("at-level-not-low") <= row["reorderLevel"]]
    rows = low if request.query.get("lowStock") == "true" else list(parts.values())
    return paged(request, rows[::-1], "category")


def one_part(request: Request, key: str) -> Response:
    if request.method != "PATCH" or "Authorization" in request.headers or not broken("anonymous-patch"):
        staff(request, *(["foreman"] if request.method in ("PATCH", "DELETE") else []))
    row = find(parts, key)
    if request.method != "DELETE":
        row |= part_fields(row | body_of(request), row) if request.method == "PATCH" else {}
        return Response(200, row)
    jobs = [job for job in orders.values() if job["status"] in OPEN or not broken("old-jobs-forgotten")]
    used = any(line["partId"] == row["id"] for job in jobs for line in job["lines"])
    ensure(not used, 409, "a work order uses this part", "part_in_use")
    del parts[key]
    return Response(204)


def order_fields(body: Json) -> Json:
    body = {"priority": "normal"} | body
    valid = {name: is_text(body.get(name)) for name in ("customerName", "problem")}
    valid["bike"] = isinstance(body.get("bike"), dict) and is_text(body["bike"].get("make"))
    require(**valid, priority=body["priority"] in ("normal", "rush"))
    return {name: body[name] for name in (*valid, "priority")}


def order_book(request: Request) -> Response:
    staff(request)
    if request.method == "POST":
        fields, key = order_fields(body_of(request)), request.headers.get("Idempotency-Key")
        if not key or key not in db["keys"] or broken("idempotency-key-ignored"):
            fields |= {"status": "received", "mechanic": None, "labourMinutes": 0, "lines": []}
            db["keys"][key or ""] = store(orders, fields, "WO-")["id"]
        return Response(201, orders[db["keys"][key or ""]])
    require(status=request.query.get("status") in (None, "received", *MOVES.values()))
    fold = str if broken("search-is-case-sensitive") else str.casefold
    rows = [row for row in orders.values() if fold(request.query.get("q", "")) in fold(row["customerName"])]
    return paged(request, rows[::-1], "status")


def one_order(request: Request, key: str) -> Response:
    staff(request)
    row = find(orders, key)
    if request.method == "PATCH":
        ensure(row["status"] in OPEN or broken("closed-jobs-editable"), 409, "closed", "wrong_status")
        row |= order_fields(row | ({"priority": "normal"} if broken("rush-lost") else {}) | body_of(request))
    return Response(200, row)


@app.route("POST", "/v1/work-orders/{}/(start|finish|collect|cancel)")
def move(request: Request, key: str, action: str) -> Response:
    on_stand = action == "finish" or (action == "start" and not broken("clerk-starts-jobs"))
    user, row = staff(request, *(("foreman", "mechanic") if on_stand else ())), find(orders, key)
    allowed = row["status"] in (OPEN if action == "cancel" else [OPEN[list(MOVES).index(action)]])
    if action == "collect" and broken("refused-collect-still-closes"):
        row["status"] = "collected"
    ensure(allowed, 409, f"cannot {action} this work order now", "wrong_status")
    if action == "finish":
        ensure(user in ("frans", row["mechanic"]) or broken("anyone-signs-off"), 403, "not your job")
        require(labourMinutes=whole(body_of(request).get("labourMinutes")))
        row["labourMinutes"] = body_of(request)["labourMinutes"]
    if action == "cancel":
        for line in row["lines"][: 1 if broken("cancel-restocks-first-line") else None]:
            parts[str(line["partId"])]["stock"] += line["quantity"]
        row["lines"] = []
    row |= {"status": MOVES[action], "mechanic": user if action == "start" else row["mechanic"]}
    return Response(200, row)


@app.route("POST", "/v1/work-orders/{}/lines")
def add_line(request: Request, key: str) -> Response:
    staff(request, "foreman", "mechanic")
    row, body = find(orders, key), body_of(request)
    part, quantity = parts.get(str(body.get("partId"))), body.get("quantity", "")
    require(partId=bool(part), quantity=whole(quantity, 0 if broken("quantity-zero-allowed") else 1))
    ensure(row["status"] in OPEN, 409, "closed", "wrong_status")
    ensure(quantity <= part["stock"], 409, "not enough in stock", "out_of_stock")
    if broken("last-unit-race"):
        app.turn.wait(0.3)
    part["stock"] -= 0 if broken("stock-not-taken") else quantity
    row["lines"].append({"partId": part["id"], "quantity": quantity, "unitPriceCents": part["priceCents"]})
    return Response(201, row["lines"][-1])


@app.route("GET", "/v1/work-orders/{}/invoice")
def invoice(request: Request, key: str) -> Response:
    staff(request)
    row = find(orders, key)
    today = {part["id"]: part["priceCents"] for part in parts.values() if broken("invoice-at-todays-price")}
    cost = sum(line["quantity"] * today.get(line["partId"], line["unitPriceCents"]) for line in row["lines"])
    labour = (row["labourMinutes"] + (7 if broken("labour-rounded-to-nearest") else 14)) // 15 * 1500
    return Response(200, {"partsCents": cost, "labourCents": labour, "totalCents": cost + labour})


def notebook(request: Request, key: str) -> Response:
    user, job, body = staff(request), find(orders, key), {"internal": False} | body_of(request)
    if request.method == "POST":
        require(text=is_text(body.get("text")), internal=type(body["internal"]) is bool)
        fields = {"orderId": job["id"], "author": user, "text": body["text"], "internal": body["internal"]}
        return Response(201, store(notes, fields))
    rows = [row for row in notes.values() if row["orderId"] == key]
    seen = [row for row in rows if ROLES[user] != "clerk" or not row["internal"]]
    return paged(request, seen, unseen=len(rows) - len(seen) if broken("hidden-notes-counted") else 0)


def one_note(request: Request, key: str) -> Response:
    user, row, text = staff(request), find(notes, key), body_of(request).get("text")
    row |= {"text": text} if is_text(text) and broken("refused-edit-is-saved") else {}
    ensure(user == row["author"], 403, "only its author may change a note")
    if request.method == "DELETE":
        del notes[key]
        return Response(204)
    require(text=is_text(text))
    row["text"] = text
    return Response(200, row)


for methods, route, handler in (
    ("GET POST", "/v1/parts", part_shelf),
    ("GET PATCH DELETE", "/v1/parts/{}", one_part),
    ("GET POST", "/v1/work-orders", order_book),
    ("GET PATCH", "/v1/work-orders/{}", one_order),
    ("GET POST", "/v1/work-orders/{}/notes", notebook),
    ("PATCH DELETE", "/v1/notes/{}", one_note),
):
    for method in methods.split():
        app.route(method, route)(handler)

app.serve()
