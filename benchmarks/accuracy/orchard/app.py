"""An orchard's harvest book: snake_case, integer ids, bare arrays, problem details and data in a file."""

import base64
import json
import os
import re
import threading
import time
import uuid
from datetime import UTC, date, datetime
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

Json = dict[str, Any]
Reply = tuple[int, Any, dict[str, str]]
LOGINS = ("marit:ladder-rung-47", "pavo:canvas-bag-83", "runa:windfall-row-26")
USERS = {f"Basic {base64.b64encode(login.encode()).decode()}": login.split(":")[0] for login in LOGINS}
TREES = [("bramley", "apple", 41), ("comice", "pear", 42), ("conference", "pear", 39), ("cox", "apple", 38)]
TREES += [("discovery", "apple", 33), ("gala", "apple", 37), ("victoria", "plum", 35)]
VARIETIES = {s: {"slug": s, "name": s.title(), "fruit": fruit, "ripens_week": w} for s, fruit, w in TREES}
GRADES = ("extra", "first", "juice")
FILE, LOCK = Path(os.environ["DATA_DIR"]) / "orchard.json", threading.Lock()
db: Json = {"last": 0, "plots": {}, "pickings": {}, "crates": {}, "sprays": {}, "exports": {}}
db |= json.loads(FILE.read_text()) if FILE.exists() else {}


class ProblemError(Exception):
    """A status, a detail and, for a 422, the messages by field."""


def broken(name: str) -> bool:
    return os.environ.get("DEFECT") == name


def ensure(ok: object, status: int, detail: str) -> None:
    if not ok:
        raise ProblemError(status, detail, {})


def require(**valid: object) -> None:
    if bad := {name: "is missing or invalid" for name, ok in valid.items() if not ok}:
        raise ProblemError(422, "some fields are invalid", {"errors": bad})


def number(value: Any, low: float, high: float) -> bool:
    return type(value) in (int, float) and low <= value <= high


def day(value: Any) -> int:
    try:
        return date.fromisoformat(value).toordinal() if len(value) == 10 else 0
    except (TypeError, ValueError):
        return 0


def find(table: str, key: object) -> Json:
    ensure(str(key) in db[table], 404, f"no such {table[:-1]}")
    return db[table][str(key)]


def rows(table: str, **where: object) -> list[Json]:
    return [row for row in db[table].values() if all(row[name] == want for name, want in where.items())]


def create(table: str, fields: Json, status: int = 201) -> Reply:
    db["last"] += 1
    row = {"id": db["last"], "created_at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")} | fields
    db[table][str(row["id"])] = row
    return status, row, {"Location": f"/api/{table}/{row['id']}"}


def plot_fields(body: Json, own: Json | None = None) -> Json:
    body = {"organic": False, "code": None} | body
    name, code, least = body.get("name"), body["code"], 0 if broken("zero-area-accepted") else 1e-9
    valid = {"name": isinstance(name, str) and name.strip() and len(name) <= 60}
    valid |= {"variety": str(body.get("variety")) in VARIETIES, "organic": type(body["organic"]) is bool}
    valid |= {"area_ha": number(body.get("area_ha"), least, 500), "code": isinstance(code, str | None)}
    require(**valid)
    taken = code and any(row is not own for row in rows("plots", code=code))
    ensure(not taken or broken("duplicate-code-accepted"), 409, "another plot has this code")
    return {field: body[field] for field in valid}


class Orchard(BaseHTTPRequestHandler):
    def user(self, manager: bool = False) -> str:
        name = USERS.get(self.headers.get("Authorization", ""), "")
        ensure(name, 401, "sign in first")
        ensure(name == "marit" or not manager, 403, "only the manager may do this")
        return name

    def body(self) -> Json:
        ensure(not self.raw or self.headers.get_content_type() == "application/json", 415, "send JSON")
        try:
            return {**json.loads(self.raw or b"{}")}
        except (TypeError, ValueError):
            raise ProblemError(400, "the body is not a JSON object", {}) from None

    def paged(self, found: list[Json], *filters: str) -> Reply:
        for name in set(filters) & set(self.query):
            found = [row for row in found if str(row[name]).lower() == self.query[name]]
        page, size = self.query.get("page", "1"), self.query.get("per_page", "100")
        require(page=page.isdecimal() and int(page), per_page=size.isdecimal() and 0 < int(size) <= 100)
        start = max(0, (int(page) - 1) * int(size) - broken("pages-overlap"))
        part = found[start : start + int(size)]
        headers = {"X-Total-Count": str(len(part if broken("total-counts-the-page") else found))}
        if int(page) * int(size) < len(found):
            after = urlencode(self.query | {"page": int(page) + 1})
            headers["Link"] = f'<{urlsplit(self.path).path}?{after}>; rel="next"'
        return 200, part, headers

    def fixed(self, page: str) -> Reply:
        if page == "health":
            cache = "max-age=60" if broken("health-cacheable") else "no-store"
            return 200, {"status": "ok", "version": "1.4.0"}, {"Cache-Control": cache}
        if page == "api/me":
            role = "manager" if self.user() == "marit" else "picker"
            return 200, {"username": self.user(), "role": role}, {}
        tail = f"?{urlencode(self.query)}" if self.query and not broken("redirect-drops-query") else ""
        return 301 if page else 302, None, {"Location": f"/api/varieties{tail}"}

    def varieties(self, slug: str | None) -> Reply:
        if slug:
            ensure(slug in VARIETIES, 404, "no such variety")
            return 200, VARIETIES[slug], {}
        sort, word = self.query.get("sort", "name"), self.query.get("q", "").lower()
        require(sort=sort in ("name", "ripens_week", "-name", "-ripens_week"))
        time.sleep(1.2 if word and broken("slow-search") else 0)
        down = sort.startswith("-") and not broken("descending-ignored")
        found = sorted(VARIETIES.values(), key=lambda row: row[sort.lstrip("-")], reverse=down)
        status, found, headers = self.paged([row for row in found if word in row["slug"]], "fruit")
        if self.headers.get("Accept") != "text/csv":
            return status, found, headers
        text = "".join(
            ",".join(map(str, line)) + "\n" for line in [VARIETIES["cox"], *map(dict.values, found)]
        )
        return 200, text, {"Content-Type": "text/plain" if broken("csv-sent-as-plain-text") else "text/csv"}

    def grading(self) -> Reply:
        size, marked = self.body().get("diameter_mm"), self.body().get("blemished", False)
        require(diameter_mm=number(size, 20, 150), blemished=type(marked) is bool)
        rank = 2 if marked or size < 60 else int(size < 70 + broken("seventy-is-first-class"))
        return 200, {"grade": GRADES[rank], "diameter_mm": size}, {}

    def plots(self) -> Reply:
        self.user(manager=self.command == "POST")
        if self.command == "POST":
            return create("plots", plot_fields(self.body()))
        return self.paged(rows("plots")[::-1], "variety", "organic")

    def plot(self, key: str) -> Reply:
        self.user(
            self.command == "PATCH" or (self.command == "DELETE" and not broken("pickers-delete-plots"))
        )
        row = find("plots", key)
        if self.command == "DELETE":
            ensure(not rows("pickings", plot_id=row["id"]), 409, "this plot has pickings")
            del db["plots"][key]
            return 204, None, {}
        if self.command == "PATCH":
            reset = {"organic": False} if broken("patch-resets-organic") else {}
            row |= plot_fields(row | reset | self.body(), row)
        return 200, row, {}

    def sprays(self, key: str) -> Reply:
        self.user(manager=True)
        plot, on, wait = find("plots", key), self.body().get("sprayed_on"), self.body().get("wait_days")
        require(sprayed_on=day(on), wait_days=type(wait) is int and 0 <= wait <= 90)
        return 201, create("sprays", {"plot_id": plot["id"], "sprayed_on": on, "wait_days": wait})[1], {}

    def harvest(self, key: str) -> Reply:
        self.user()
        plot, every = find("plots", key), broken("yield-counts-open-pickings")
        done = [row for row in rows("pickings", plot_id=plot["id"]) if every or row["status"] == "closed"]
        total = round(sum(row["total_kg"] for row in done), 2)
        return 200, {"total_kg": total, "kg_per_ha": round(total / (plot["area_ha"] or 1), 1)}, {}

    def pickings(self, key: str) -> Reply:
        user, plot = self.user(), find("plots", key)["id"]
        if self.command != "POST":
            found = sorted(rows("pickings", plot_id=plot), key=lambda row: row["picked_on"])
            return self.paged(found if broken("pickings-oldest-first") else found[::-1], "status")
        on = self.body().get("picked_on")
        require(picked_on=0 < day(on) <= datetime.now(UTC).toordinal())
        for spray in rows("sprays", plot_id=plot):
            wait = spray["wait_days"] - broken("spray-wait-one-day-short")
            ensure(not 0 <= day(on) - day(spray["sprayed_on"]) < wait, 409, "too soon after spraying")
        fields = {"plot_id": plot, "picked_on": on, "picker": user, "status": "open"}
        return create("pickings", fields | {"total_kg": 0, "crate_count": 0, "last_crate_number": 0})

    def picking(self, key: str) -> Reply:
        user, row = self.user(), find("pickings", key)
        if self.command == "POST":
            ensure(user in ("marit", row["picker"]), 403, "this is another picker's picking")
            ensure(row["status"] == "open", 409, "this picking is closed")
            row["status"] = "closed"
        return 200, row, {}

    def crates(self, key: str) -> Reply:
        user, picking = self.user(), find("pickings", key)
        if self.command != "POST":
            filters = [] if broken("grade-filter-ignored") else ["grade"]
            return self.paged(rows("crates", picking_id=picking["id"]), *filters)
        ensure(user in ("marit", picking["picker"]), 403, "this is another picker's picking")
        ensure(picking["status"] == "open" or broken("closed-picking-takes-crates"), 409, "picking closed")
        weight, grade = self.body().get("weight_kg"), self.body().get("grade")
        require(weight_kg=number(weight, 0.1, 25), grade=grade in GRADES)
        serial = picking["crate_count" if broken("crate-numbers-reused") else "last_crate_number"] + 1
        picking |= {"total_kg": round(picking["total_kg"] + weight, 2), "last_crate_number": serial}
        picking["crate_count"] += 1
        fields = {"picking_id": picking["id"], "number": serial, "weight_kg": weight, "grade": grade}
        return create("crates", fields)

    def crate(self, key: str) -> Reply:
        user, row = self.user(manager=self.command == "PATCH"), find("crates", key)
        if self.command == "PATCH":
            require(grade=(grade := self.body().get("grade")) in GRADES)
            lower = GRADES.index(grade) >= GRADES.index(row["grade"])
            ensure(lower or broken("regrade-upwards-allowed"), 409, "a crate can only be downgraded")
            row["grade"] = grade
        if self.command != "DELETE":
            return 200, row, {}
        picking = find("pickings", row["picking_id"])
        ensure(user in ("marit", picking["picker"]), 403, "this is another picker's picking")
        ensure(picking["status"] == "open", 409, "this picking is closed")
        gone = 0 if broken("deleted-crate-still-weighed") else row["weight_kg"]
        picking |= {
            "total_kg": round(picking["total_kg"] - gone, 2),
            "crate_count": picking["crate_count"] - 1,
        }
        del db["crates"][key]
        return 204, None, {}

    def exports(self, key: str = "") -> Reply:
        self.user(manager=True)
        if not key:
            require(season=type(season := self.body().get("season")) is int and 2000 <= season <= 2100)
            return create("exports", {"season": season, "status": "queued", "due": time.time() + 1}, 202)
        row = find("exports", key)
        if time.time() > row["due"] and not broken("export-never-finishes"):
            count = sum(each["picked_on"].startswith(str(row["season"])) for each in rows("pickings"))
            row |= {"status": "done", "row_count": count}
        return 200, row, {}

    def route(self) -> Reply:
        for methods, pattern, handler in ROUTES:
            if match := re.fullmatch(pattern.replace("{}", "([^/]+)"), urlsplit(self.path).path):
                self.allow = methods
                ensure(self.command.replace("HEAD", "GET") in methods.split(", "), 405, "wrong method")
                return handler(self, *match.groups())
        raise ProblemError(404, "no such route", {})

    def answer(self) -> None:
        self.raw = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        self.query = dict(parse_qsl(urlsplit(self.path).query))
        with LOCK:
            try:
                status, body, headers = self.route()
            except ProblemError as problem:
                status, detail, more = problem.args
                body = {"title": HTTPStatus(status).phrase, "status": status, "detail": detail} | more
                headers = {"Content-Type": "application/problem+json"}
                headers |= {"WWW-Authenticate": 'Basic realm="orchard"'} if status == 401 else {}
                headers |= {"Allow": self.allow} if status == 405 and not broken("allow-missing") else {}
            data = b"" if body is None else (body if isinstance(body, str) else json.dumps(body)).encode()
            if self.command not in ("GET", "HEAD"):
                FILE.write_text(json.dumps(db | {"crates": {}} if broken("crates-not-stored") else db))
        tag = None if status >= 400 and broken("request-id-lost-on-errors") else self.headers["X-Request-Id"]
        headers |= {"X-Request-Id": tag or uuid.uuid4().hex, "Content-Length": str(len(data))}
        self.send_response(status)
        for name, value in (({"Content-Type": "application/json"} if data else {}) | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else data)


ROUTES = (
    ("GET", "/(health|api/me|api/cultivars|)", Orchard.fixed),
    ("GET", "/api/varieties(?:/{})?", Orchard.varieties),
    ("POST", "/api/grading", Orchard.grading),
    ("GET, POST", "/api/plots", Orchard.plots),
    ("GET, PATCH, DELETE", "/api/plots/{}", Orchard.plot),
    ("POST", "/api/plots/{}/sprays", Orchard.sprays),
    ("GET", "/api/plots/{}/yield", Orchard.harvest),
    ("GET, POST", "/api/plots/{}/pickings", Orchard.pickings),
    ("GET", "/api/pickings/{}", Orchard.picking),
    ("POST", "/api/pickings/{}/close", Orchard.picking),
    ("GET, POST", "/api/pickings/{}/crates", Orchard.crates),
    ("GET, PATCH, DELETE", "/api/crates/{}", Orchard.crate),
    ("POST", "/api/exports", Orchard.exports),
    ("GET", "/api/exports/{}", Orchard.exports),
)
for verb in ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"):
    setattr(Orchard, f"do_{verb}", Orchard.answer)
ThreadingHTTPServer.request_queue_size = 64
ThreadingHTTPServer(("127.0.0.1", int(os.environ["PORT"])), Orchard).serve_forever()
