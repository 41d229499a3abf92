"""Expense reports: camelCase, offset paging, coded errors, an approval workflow and data in a file."""

import base64
import json
import os
from contextlib import suppress
from datetime import UTC, date, datetime
from pathlib import Path

from web import App, Json, Request, Response, broken, is_text

CAPS = {"airfare": 150000, "lodging": 25000, "meals": 7500, "supplies": 20000, "taxi": 9000}
PROOF, COLUMNS = ("airfare", "lodging", "supplies"), ("spentOn", "category", "merchant", "amountCents")
KINDS = {c: {"code": c, "name": c.title(), "capCents": CAPS[c], "receiptRequired": c in PROOF} for c in CAPS}
PER_DIEM, RATES = {"DE": 2800, "FR": 5300, "PT": 3200}, {"CHF": 1.04, "GBP": 1.17, "USD": 0.92}
PASSWORDS = {"erin": "window-seat-14", "omar": "late-train-62", "alice": "red-pen-308", "farid": "ledger-95"}
LOGINS = {"Basic " + base64.b64encode(f"{u}:{p}".encode()).decode(): u for u, p in PASSWORDS.items()}
PEOPLE = """E-101,erin,Erin Walsh,sales,employee;E-102,omar,Omar Haddad,engineering,employee;\
E-103,mei,Mei Tanaka,engineering,employee;E-104,jonas,Jonas Berg,sales,employee;\
E-201,alice,Alice Brandt,sales,approver;E-301,farid,Farid Noor,finance,finance"""
PROFILE, OPEN = ("id", "username", "name", "department", "role"), ("draft", "rejected")
STAFF = {row[:5]: dict(zip(PROFILE, row.split(","), strict=True)) for row in PEOPLE.split(";")}
FILE = Path(os.environ["DATA_DIR"]) / "expenses.json"
db: Json = json.loads(FILE.read_text() if FILE.exists() else '{"n": 0, "reports": {}, "log": {}, "keys": {}}')
reports: dict[str, Json] = db["reports"]


def fail(status: int, code: str, field: str | None = None) -> Response:
    error = {"code": code.replace(" ", "_"), "message": f"{code.capitalize()}.", "field": field}
    challenge = status == 401 and not broken("challenge-missing")
    return Response(status, {"error": error}, {"WWW-Authenticate": 'Basic realm="pay"'} if challenge else {})


class Saving(App):
    def answer(self, request: Request) -> Response:
        with self.turn:
            response = super().answer(request)
            if request.method != "GET":
                FILE.with_suffix(".new").write_text(json.dumps(db))
                FILE.with_suffix(".new").replace(FILE)
            if tag := request.headers.get("X-Correlation-Id"):
                response.headers["X-Correlation-Id"] = tag.lower() if broken("echo-lowercased") else tag
            return response


def ensure(ok: object, status: int, code: str, field: str | None = None) -> None:
    if not ok:
        raise fail(status, code, field)


def require(**valid: bool) -> None:
    for name, ok in valid.items():
        ensure(ok, 422, "invalid value", name)


def body_of(request: Request) -> Json:
    ensure(not request.raw or request.json() is not None, 400, "malformed json")
    return request.json() or {}


def find(table: Json, key: str) -> Json:
    ensure(key in table, 404, "not found")
    return table[key]


def user_of(request: Request) -> Json:
    ensure(name := LOGINS.get(request.headers.get("Authorization", "")), 401, "unauthenticated")
    return next(row for row in STAFF.values() if row["username"] == name)


def paged(request: Request, rows: list[Json], flip: bool = False) -> Response:
    limit, offset = request.query.get("limit", "100"), request.query.get("offset", "0")
    require(limit=limit.isdecimal() and 1 <= int(limit) <= 100, offset=offset.isdecimal())
    items = rows[int(offset) :][: int(limit)][:: -1 if flip else 1]
    return Response(200, {"items": items, "total": len(items if broken("total-is-page-length") else rows)})


def visible(request: Request, key: str, change: bool = False, states: tuple[str, ...] = OPEN) -> Json:
    user, row = user_of(request), find(reports, key)
    own = row["owner"] == user["username"]
    ensure(own or user["role"] != "employee", 403 if broken("foreign-report-is-403") else 404, "not found")
    ensure(own or not change, 403, "forbidden")
    ensure(row["status"] in states or not change, 409, "report locked")
    return row


def touch(row: Json, retotal: bool = True) -> None:
    row["version"] += 1
    row["totalCents"] = sum(line["amountCents"] for line in row["lines"]) if retotal else row["totalCents"]


def record(row: Json, action: str, actor: str) -> None:
    event = {"action": action, "by": actor, "at": datetime.now(UTC).isoformat(timespec="microseconds")}
    db["log"].setdefault(row["id"], []).append(event)
    row |= {f"{action}At": event["at"]} if action in ("created", "submitted") else {}


def create(owner: str, fields: Json) -> Json:
    db["n"] += 1
    row = {"id": f"ER-{db['n']}", "owner": owner, "status": "draft", "totalCents": 0, "lines": []} | fields
    row |= dict.fromkeys(("submittedAt", "decidedBy", "rejectionReason", "paymentRef")) | {"version": 1}
    record(row, "created", owner)
    return reports.setdefault(row["id"], row)


def report_fields(body: Json) -> Json:
    title, centre = body.get("title"), body.get("costCenter")
    filled = is_text(title) or (broken("blank-title-accepted") and isinstance(title, str))
    fits = len(str(title)) <= 80 + broken("title-limit-off-by-one")
    require(title=filled and fits, costCenter=centre is None or is_text(centre))
    return {"title": title, "costCenter": centre}


def line_fields(body: Json, any_date: bool = False) -> Json:
    kind, amount, link = str(body.get("category")), body.get("amountCents"), body.get("receiptUrl")
    dated, size = False, abs if broken("negative-amount-accepted") else int
    with suppress(ValueError, TypeError):
        dated = date.fromisoformat(body.get("spentOn", "")) <= datetime.now(UTC).date() or any_date
    require(category=kind in CAPS, merchant=is_text(body.get("merchant")), spentOn=dated)
    require(amountCents=type(amount) is int and size(amount) > 0, receiptUrl=link is None or is_text(link))
    cap = CAPS[kind] - (kind == "taxi" and broken("taxi-cap-is-exclusive"))
    ensure(body["amountCents"] <= cap, 422, "over cap", "amountCents")
    return {name: body.get(name) for name in (*COLUMNS, "receiptUrl")}


app = Saving(fail)
app.route("GET", "/healthz")(lambda _: Response(200, {"status": "ok"}))
app.route("GET", "/v1/claims")(lambda _: Response(308, None, {"Location": "/v1/reports"}))
app.route("GET", "/v1/me")(lambda request: Response(200, user_of(request)))
app.route("GET", "/v1/categories/{}")(lambda _, code: Response(200, find(KINDS, code)))
QUOTED = {code: {"currency": code, "eurPerUnit": rate} for code, rate in RATES.items()}
app.route("GET", "/v1/rates/{}")(lambda _, code: Response(200, find(QUOTED, code.upper())))
app.route("GET", "/v1/reports/{}")(lambda request, key: Response(200, visible(request, key)))
app.route("GET", "/v1/reports/{}/lines")(lambda r, key: paged(r, visible(r, key)["lines"]))
app.route("GET", "/v1/reports/{}/history")(lambda r, key: paged(r, db["log"][visible(r, key)["id"]]))


@app.route("GET", "/v1/policy")
def policy(request: Request) -> Response:
    age = 360 if broken("cache-age-too-short") else 3600
    headers = {"ETag": '"policy-7"', "Cache-Control": f"public, max-age={age}"}
    same = request.headers.get("If-None-Match") == headers["ETag"]
    return Response(*((304, None) if same else (200, {"currency": "EUR", "mileageRateCents": 30})), headers)


@app.route("GET", "/v1/categories")
def categories(request: Request) -> Response:
    wanted = None if broken("receipt-filter-ignored") else request.query.get("receiptRequired")
    rows = [row for row in KINDS.values() if wanted in (None, json.dumps(row["receiptRequired"]))]
    if (order := request.query.get("sort")) in ("capCents", "-capCents"):
        kind = str if broken("caps-sorted-as-text") else int
        rows.sort(key=lambda row: kind(row["capCents"]), reverse=order == "-capCents")
    return paged(request, rows)


@app.route("POST", "/v1/quotes/(mileage|per-diem)")
def quote(request: Request, kind: str) -> Response:
    body = body_of(request)
    if kind == "mileage":
        require(km=type(km := body.get("km", "")) in (int, float) and 0 < km <= 10000)
        cents = round(30 * (int(km) if broken("fraction-of-km-dropped") else km))
        return Response(200, {"amountCents": cents, "currency": "EUR"})
    require(days=type(days := body.get("days")) is int and 1 <= days <= 30 - broken("thirty-days-refused"))
    ensure(str(body.get("country")) in PER_DIEM, 422, "unknown country", "country")
    return Response(200, {"amountCents": PER_DIEM[body["country"]] * days, "currency": "EUR"})


@app.route("GET", "/v1/employees(?:/{})?")
def employees(request: Request, key: str | None) -> Response:
    user_of(request)
    if key:
        return Response(200, find(STAFF, key) | ({"iban": "DE00 0000"} if broken("iban-leaks") else {}))
    fold, query = str if broken("search-is-case-sensitive") else str.lower, request.query
    rows = [row for row in STAFF.values() if query.get("department") in (None, row["department"])]
    return paged(request, [row for row in rows if fold(query.get("q", "")) in fold(row["name"])])


@app.route("GET", "/v1/(reports|approvals)")
def list_reports(request: Request, kind: str) -> Response:
    user, status, rows = user_of(request), request.query.get("status"), list(reversed(reports.values()))
    if kind == "approvals":
        ensure(user["role"] == "approver", 403, "forbidden")
        return paged(request, [row for row in rows if row["status"] == "submitted"])
    require(status=status in (None, *OPEN, "submitted", "approved", "paid"))
    rows = [row for row in rows if row["owner"] == user["username"] or broken("list-shows-everyone")]
    return paged(request, [row for row in rows if status in (None, row["status"])], broken("oldest-first"))


@app.route("POST", "/v1/reports")
def add_report(request: Request) -> Response:
    owner, body, key = user_of(request)["username"], body_of(request), request.headers.get("Idempotency-Key")
    fields, slot = report_fields(body), key and f"{'' if broken('idempotency-key-shared') else owner}:{key}"
    fields |= {"status": body["status"]} if "status" in body and broken("client-sets-status") else {}
    row = reports.get(db["keys"].get(slot)) or create(owner, fields)
    db["keys"] |= {slot: row["id"]} if slot else {}
    prefix = "" if broken("location-lacks-version") else "/v1"
    return Response(201, row, {"Location": f"{prefix}/reports/{row['id']}"})


@app.route("PATCH", "/v1/reports/{}")
@app.route("DELETE", "/v1/reports/{}")
def change_report(request: Request, key: str) -> Response:
    row = visible(request, key, change=True)
    if request.method == "DELETE":
        reports.pop("" if broken("delete-does-nothing") else key, None)
        return Response(204)
    fresh = request.headers.get("If-Match") in (None, "*", f'"{row["version"]}"')
    fields = report_fields(row | body_of(request))
    row |= fields if fresh or broken("stale-patch-applied") else {}
    ensure(fresh, 412, "stale version")
    touch(row)
    return Response(200, row)


@app.route("POST", "/v1/reports/{}/lines")
def add_line(request: Request, key: str) -> Response:
    row = visible(request, key, True, (*OPEN, "submitted") if broken("submitted-takes-lines") else OPEN)
    line = line_fields(body_of(request), any_date=broken("future-line-saved-anyway"))
    fold = str if broken("duplicates-need-same-case") else str.casefold
    seen = [old for other in reports.values() if other["owner"] == row["owner"] for old in other["lines"]]
    marks = [(fold(each["merchant"]), each["spentOn"], each["amountCents"]) for each in (line, *seen)]
    db["n"] += 1
    row["lines"].append(line := {"id": f"L-{db['n']}"} | line | {"possibleDuplicate": marks[0] in marks[1:]})
    touch(row)
    return Response(201, line | line_fields(line))


@app.route("PATCH", "/v1/reports/{}/lines/{}")
@app.route("DELETE", "/v1/reports/{}/lines/{}")
def change_line(request: Request, key: str, line_id: str) -> Response:
    row = visible(request, key, change=True)
    line = find({each["id"]: each for each in row["lines"]}, line_id)
    if request.method == "DELETE":
        row["lines"].remove(line)
        touch(row, retotal=not broken("total-stale-after-removal"))
        return Response(204)
    reset = {"merchant": "Unknown"} if broken("line-patch-resets-merchant") else {}
    line |= line_fields(line | reset | body_of(request))
    touch(row, retotal=not broken("total-stale-after-edit"))
    return Response(200, line)


@app.route("POST", "/v1/reports/{}/(submit|withdraw|approve|reject|pay)")
def move(request: Request, key: str, verb: str) -> Response:
    user, row = user_of(request), visible(request, key)
    name, role, own = user["username"], user["role"], row["owner"] == user["username"]
    decides = role == "approver" and (not own or broken("self-approval-allowed"))
    pays = role == "finance" or (role == "approver" and broken("approver-may-pay"))
    allowed, before, after = {
        "submit": (own, OPEN, "submitted"),
        "withdraw": (own, ("submitted",), "draft"),
        "approve": (decides, ("submitted",), "approved"),
        "reject": (decides, ("submitted",), "rejected"),
        "pay": (pays, ("approved",), "paid"),
    }[verb]
    if broken("refused-approval-sticks") and (verb, role, row["status"]) == ("approve", "employee", *before):
        row["status"] = after
    ensure(allowed, 403, "forbidden")
    ensure(row["status"] in before, 409, "invalid transition")
    if verb == "submit":
        ensure(row["lines"], 409, "empty report")
        ensure(all(x["receiptUrl"] for x in row["lines"] if x["category"] in PROOF), 409, "receipt missing")
        row |= {"decidedBy": None} | ({} if broken("old-reason-kept") else {"rejectionReason": None})
    if verb == "reject":
        reason = body_of(request).get("comment" if broken("reason-read-from-wrong-key") else "reason")
        require(reason=is_text(reason))
        row["rejectionReason"] = reason
    if verb == "pay" and broken("payment-race"):
        app.turn.wait(0.3)
    row["paymentRef"] = f"PAY-{key[3:]}" if verb == "pay" else None
    row |= {"status": after} | ({"decidedBy": name} if verb in ("approve", "reject") else {})
    actor = row["decidedBy"] if verb == "pay" and broken("payment-credited-to-approver") else name
    record(row, "withdrawn" if verb == "withdraw" else after, actor)
    touch(row)
    return Response(200, row)


@app.route("GET", r"/v1/reports/{}/export\.csv")
def export(request: Request, key: str) -> Response:
    public = broken("export-is-public") and "Authorization" not in request.headers
    text = "date,category,merchant,amountCents\n"
    for line in (find(reports, key) if public else visible(request, key))["lines"]:
        name = line["merchant"] if broken("csv-quotes-unescaped") else line["merchant"].replace('"', '""')
        text += f'{line["spentOn"]},{line["category"]},"{name}",{line["amountCents"]}\n'
    return Response(200, text, {"Content-Type": "text/csv"})


for saved in list(reports.values())[1:] if broken("lines-lost-on-restart") else ():
    saved["lines"] = []
if not reports:
    first = create("erin", {"title": "Hamburg customer visit", "costCenter": "CC-100", "status": "paid"})
    for n, spent in enumerate((("lodging", "Hotel Alster", 18400), ("taxi", "Hansa Cabs", 3450))):
        extra = {"id": f"L-{n}", "receiptUrl": f"https://receipts.example/{n}", "possibleDuplicate": False}
        first["lines"].append(dict(zip(COLUMNS, ("2024-02-12", *spent), strict=True)) | extra)
    for step in (("submitted", "erin"), ("approved", "alice"), ("paid", "farid")):
        record(first, *step)
    first |= {"decidedBy": "alice", "paymentRef": "PAY-1", "totalCents": 21850}
app.serve()
