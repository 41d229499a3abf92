"""A choir's library and register: camelCase, UUIDs, a `data` envelope, cursors, ETags and data in a file."""

import base64
import json
import os
import re
import threading
import time
import uuid
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

Json = dict[str, Any]
Reply = tuple[int, Any, dict[str, str]]
LOGINS = ("dorte:tuning-fork-58", "alma:second-verse-19", "teo:high-descant-73")
USERS = {f"Basic {base64.b64encode(login.encode()).decode()}": login.split(":")[0] for login in LOGINS}
SINGERS = {"alma": "alto", "teo": "tenor"}
CHOIR = {"name": "Harbour Voices", "founded": 1987, "patron": None, "rehearsalNight": {"day": "Tuesday"}}
RANGES = [("soprano", "C4", "A5"), ("alto", "F3", "D5"), ("tenor", "C3", "A4"), ("bass", "E2", "E4")]
SECTIONS = {code: {"code": code, "range": {"low": low, "high": high}} for code, low, high in RANGES}
HALLS = [("annex", 40, True), ("chapel", 120, False), ("crypt", 25, False), ("guildhall", 300, True)]
VENUES = {code: {"code": code, "capacity": seats, "stepFree": flat} for code, seats, flat in HALLS}
KEYS = ("C", "Db", "D", "Eb", "E", "F", "Gb", "G", "Ab", "A", "Bb", "B")
MARKS = ("present", "late", "absent", "excused")
FILE, LOCK = Path(os.environ["DATA_DIR"]) / "choir.json", threading.Lock()
db: Json = {"pieces": {}, "rehearsals": {}, "marks": {}, "loans": {}, "tracks": {}}
db |= json.loads(FILE.read_text()) if FILE.exists() else {}


class RefusalError(Exception):
    """A status and the list of errors to send."""


def broken(name: str) -> bool:
    return os.environ.get("DEFECT") == name


def ensure(ok: object, status: int, code: str) -> None:
    if not ok:
        raise RefusalError(status, [{"code": code, "message": code.replace("_", " ").capitalize()}])


def require(**valid: object) -> None:
    bad = [name for name, ok in valid.items() if not ok][: 1 if broken("only-first-error") else None]
    if bad:
        raise RefusalError(400, [{"code": "INVALID", "field": n, "message": f"Check {n}"} for n in bad])


def text(value: Any, longest: int = 120) -> bool:
    return isinstance(value, str) and bool(value.strip()) and len(value) <= longest


def moment(value: Any) -> float:
    try:
        parsed = datetime.fromisoformat(value)
    except (TypeError, ValueError):
        return 0
    return parsed.replace(tzinfo=parsed.tzinfo or UTC).timestamp()


def stamp(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def find(table: Json, key: str) -> Json:
    ensure(key in table, 404, "NOT_FOUND")
    return table[key]


def create(table: str, fields: Json) -> Reply:
    key = str(uuid.uuid4())
    db[table][key] = {"id": key, "createdAt": datetime.now(UTC).isoformat(timespec="milliseconds")} | fields
    place = "piece" if table == "pieces" and broken("location-misspelt") else table
    return 201, {"data": db[table][key]}, {"Location": f"/v2/{place}/{key}"}


def piece_fields(body: Json) -> Json:
    body = {"voicing": "SATB", "durationSeconds": 180, "copies": 10, "tags": []} | body
    valid = {"title": text(body.get("title"), 120 + broken("title-limit-121"))}
    valid |= {"composer": text(body.get("composer")), "voicing": body["voicing"] in ("SATB", "SSA", "TTBB")}
    valid |= {name: type(body[name]) is int and body[name] > 0 for name in ("durationSeconds", "copies")}
    require(**valid, tags=isinstance(body["tags"], list) and all(map(text, body["tags"])))
    title = body["title"] if broken("title-not-trimmed") else body["title"].strip()
    return {name: body[name] for name in (*valid, "tags")} | {"title": title}


class Choir(BaseHTTPRequestHandler):
    def user(self, director: bool = False) -> str:
        name = USERS.get(self.headers.get("Authorization", ""), "")
        ensure(name, 401, "UNAUTHENTICATED")
        ensure(name == "dorte" or not director, 403, "FORBIDDEN")
        return name

    def body(self) -> Json:
        try:
            return {**json.loads(self.raw or b"{}")}
        except (TypeError, ValueError):
            raise RefusalError(400, [{"code": "BAD_JSON", "message": "Send a JSON object"}]) from None

    def listing(self, found: list[Json], *filters: str) -> Reply:
        for name in set(filters) & set(self.query):
            found = [row for row in found if str(row[name]).lower() == self.query[name].lower()]
        limit, cursor = self.query.get("limit"), re.fullmatch(r"c(\d+)", self.query.get("cursor", "c0"))
        require(limit=limit is None or (limit.isdecimal() and 0 < int(limit) <= 50), cursor=cursor)
        end = int(cursor[1]) + int(limit or len(found) + 1)
        after = f"c{end}" if end < len(found) + broken("cursor-on-the-last-page") else None
        return 200, {"data": found[int(cursor[1]) : end], "meta": {"total": len(found), "next": after}}, {}

    def fixed(self, page: str) -> Reply:
        if page == "ping":
            return 200, "pong", {"Content-Type": "text/plain; charset=utf-8"}
        if page == "v2/voices":
            return 302 if broken("redirect-is-302") else 308, None, {"Location": "/v2/sections"}
        if page == "v2/session":
            who = {"username": self.user(), "role": "singer" if self.user() in SINGERS else "director"}
            return 200, {"data": who | {"section": SINGERS.get(self.user())}}, {"Cache-Control": "private"}
        fresh = self.headers.get("If-None-Match") == '"choir-7"' and not broken("etag-never-matches")
        return 304 if fresh else 200, None if fresh else {"data": CHOIR}, {"ETag": '"choir-7"'}

    def calendar(self) -> Reply:
        lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Harbour Voices//Rehearsals//EN"]
        for row in db["rehearsals"].values():
            if row["status"] == "scheduled" or broken("calendar-keeps-cancelled"):
                start = re.sub("[-:]", "", row["startsAt"])
                lines += ["BEGIN:VEVENT", f"UID:{row['id']}", f"DTSTART:{start}", "END:VEVENT"]
        kind = "text/plain" if broken("calendar-sent-as-plain-text") else "text/calendar"
        return 200, "\r\n".join([*lines, "END:VCALENDAR", ""]), {"Content-Type": kind}

    def sections(self, code: str | None) -> Reply:
        return (200, {"data": find(SECTIONS, code)}, {}) if code else self.listing([*SECTIONS.values()])

    def venues(self) -> Reply:
        least, sort = self.query.get("minCapacity", "0"), self.query.get("sort", "code")
        require(minCapacity=least.isdecimal(), sort=sort in ("code", "capacity"))
        found = [row for row in VENUES.values() if row["capacity"] - broken("minimum-excluded") >= int(least)]
        found.sort(key=lambda row: row[sort])
        return self.listing(found, "stepFree")

    def transpose(self) -> Reply:
        key, steps = self.query.get("key"), self.query.get("semitones", "")
        require(key=key in KEYS, semitones=re.fullmatch(r"-?(\d|1[0-2])", steps))
        shift = abs(int(steps)) if broken("transposes-only-upwards") else int(steps)
        return 200, {"data": {"from": key, "to": KEYS[(KEYS.index(key) + shift) % 12]}}, {}

    def pieces(self) -> Reply:
        self.user(director=self.command == "POST")
        if self.command == "POST":
            return create("pieces", piece_fields(self.body()) | {"version": 1})
        word, names = self.query.get("q", "").casefold(), ("title", "composer")
        names = names[:1] if broken("search-skips-composer") else names
        found = [row for row in db["pieces"].values() if any(word in row[n].casefold() for n in names)]
        return self.listing(sorted(found, key=lambda row: row["title"].casefold()), "voicing")

    def piece(self, key: str) -> Reply:
        self.user(director=self.command in ("PUT", "DELETE"))
        row = find(db["pieces"], key)
        if self.command == "DELETE":
            planned = [each for each in db["rehearsals"].values() if each["status"] == "scheduled"]
            ensure(not any(key in each["pieceIds"] for each in planned), 409, "PIECE_IN_USE")
            del db["pieces"][key]
            return 204, None, {}
        if self.command == "PUT":
            current = self.headers.get("If-Match") in (None, "*", f'"{row["version"]}"')
            ensure(current or broken("if-match-ignored"), 412, "STALE_VERSION")
            row |= piece_fields(self.body()) | {"version": row["version"] + 1}
        return 200, {"data": row}, {"ETag": f'"{row["version"]}"'}

    def track(self, key: str) -> Reply:
        self.user()
        find(db["pieces"], key)
        if self.command == "POST":
            db["tracks"][key] = {"due": time.time() + (600 if broken("track-stuck") else 1)}
            return 202, {"data": {"state": "rendering"}}, {"Retry-After": "1"}
        ready = time.time() > find(db["tracks"], key)["due"]
        return 200, {"data": {"state": "ready" if ready else "rendering"}}, {}

    def borrow(self, key: str) -> Reply:
        user, piece = self.user(), find(db["pieces"], key)
        out = [row["borrower"] for row in db["loans"].values() if row["pieceId"] == key]
        ensure(user not in out, 409, "ALREADY_BORROWED")
        ensure(len(out) < piece["copies"] + broken("one-copy-too-many"), 409, "NO_COPIES_LEFT")
        return create("loans", {"pieceId": key, "borrower": user})

    def loan(self, key: str) -> Reply:
        user, row = self.user(), find(db["loans"], key)
        ensure(user in ("dorte", row["borrower"]), 403, "FORBIDDEN")
        if self.command != "DELETE":
            return 200, {"data": row}, {}
        del db["loans"][key]
        return 204, None, {}

    def rehearsals(self) -> Reply:
        self.user(director=self.command == "POST" and not broken("singers-schedule-rehearsals"))
        if self.command != "POST":
            found = sorted(db["rehearsals"].values(), key=lambda row: moment(row["startsAt"]))
            return self.listing(found, "status", *([] if broken("venue-filter-ignored") else ["venue"]))
        body = {"pieceIds": []} | self.body()
        start, end, keys = moment(body.get("startsAt")), moment(body.get("endsAt")), body["pieceIds"]
        valid = {"startsAt": start, "endsAt": end > start, "venue": str(body.get("venue")) in VENUES}
        require(**valid, pieceIds=isinstance(keys, list) and all(str(key) in db["pieces"] for key in keys))
        lengths = [db["pieces"][key]["durationSeconds"] for key in keys]
        needed = max(lengths, default=0) if broken("only-longest-piece-checked") else sum(lengths)
        ensure(needed <= end - start, 409, "PROGRAMME_TOO_LONG")
        fields = {"startsAt": stamp(start), "endsAt": stamp(end), "venue": body["venue"], "pieceIds": keys}
        return create("rehearsals", fields | {"status": "scheduled", "programmeSeconds": sum(lengths)})

    def rehearsal(self, key: str) -> Reply:
        self.user(director=self.command == "POST")
        row = find(db["rehearsals"], key)
        if self.command == "POST":
            ensure(row["status"] == "scheduled" or broken("cancelled-twice"), 409, "REHEARSAL_CANCELLED")
            row["status"] = "cancelled"
        return 200, {"data": row}, {}

    def register(self, key: str) -> Reply:
        user, found = self.user(), db["marks"].get(find(db["rehearsals"], key)["id"], {}).values()
        nosy = user == "dorte" or broken("reasons-shown-to-all")
        return self.listing([m if nosy or m["singer"] == user else m | {"reason": None} for m in found])

    def mark(self, key: str, singer: str) -> Reply:
        user, row = self.user(), find(db["rehearsals"], key)
        ensure(singer in SINGERS, 404, "NOT_FOUND")
        ensure(user in ("dorte", singer) or broken("singers-mark-each-other"), 403, "FORBIDDEN")
        ensure(row["status"] == "scheduled", 409, "REHEARSAL_CANCELLED")
        status, reason = self.body().get("status"), self.body().get("reason")
        require(status=status in MARKS, reason=text(reason) or (reason is None and status != "excused"))
        marks = db["marks"].setdefault(key, {})
        new, marks[singer] = singer not in marks, {"singer": singer, "status": status, "reason": reason}
        return 201 if new else 200, {"data": marks[singer]}, {}

    def turnout(self, key: str) -> Reply:
        self.user(director=True)
        marks = [m["status"] for m in db["marks"].get(find(db["rehearsals"], key)["id"], {}).values()]
        came = marks.count("present") + (0 if broken("late-counts-as-absent") else marks.count("late"))
        expected = len(SINGERS) - marks.count("excused")
        return 200, {"data": {"attended": came, "expected": expected}}, {}

    def route(self) -> Reply:
        for methods, pattern, handler in ROUTES:
            if match := re.fullmatch(pattern.replace("{}", "([^/]+)"), urlsplit(self.path).path):
                if self.command == "OPTIONS":
                    return 204, None, {"Access-Control-Allow-Methods": methods}
                ensure(self.command.replace("HEAD", "GET") in methods.split(", "), 405, "METHOD_NOT_ALLOWED")
                return handler(self, *match.groups())
        raise RefusalError(404, [{"code": "NO_ROUTE", "message": "No such route"}])

    def answer(self) -> None:
        self.raw = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        self.query = dict(parse_qsl(urlsplit(self.path).query))
        with LOCK:
            try:
                status, body, headers = self.route()
            except RefusalError as refusal:
                status, body = refusal.args[0], {"errors": refusal.args[1]}
                headers = {"WWW-Authenticate": 'Basic realm="choir"'} if status == 401 else {}
            data = b"" if body is None else (body if isinstance(body, str) else json.dumps(body)).encode()
            if self.command not in ("GET", "HEAD"):
                FILE.write_text(json.dumps(db | {"marks": {}} if broken("attendance-not-stored") else db))
        headers |= {"Access-Control-Allow-Origin": "*", "Content-Length": str(len(data))}
        headers |= {} if status >= 400 and broken("errors-lack-api-version") else {"Api-Version": "2"}
        self.send_response(status)
        for name, value in (({"Content-Type": "application/json"} if data else {}) | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else data)


ROUTES = (
    ("GET", "/(ping|v2/choir|v2/voices|v2/session)", Choir.fixed),
    ("GET", r"/v2/calendar\.ics", Choir.calendar),
    ("GET", "/v2/sections(?:/{})?", Choir.sections),
    ("GET", "/v2/venues", Choir.venues),
    ("GET", "/v2/transpose", Choir.transpose),
    ("GET, POST", "/v2/pieces", Choir.pieces),
    ("GET, PUT, DELETE", "/v2/pieces/{}", Choir.piece),
    ("GET, POST", "/v2/pieces/{}/practice-track", Choir.track),
    ("POST", "/v2/pieces/{}/loans", Choir.borrow),
    ("GET, DELETE", "/v2/loans/{}", Choir.loan),
    ("GET, POST", "/v2/rehearsals", Choir.rehearsals),
    ("GET", "/v2/rehearsals/{}", Choir.rehearsal),
    ("POST", "/v2/rehearsals/{}/cancel", Choir.rehearsal),
    ("GET", "/v2/rehearsals/{}/attendance", Choir.register),
    ("PUT", "/v2/rehearsals/{}/attendance/{}", Choir.mark),
    ("GET", "/v2/rehearsals/{}/turnout", Choir.turnout),
)
for verb in ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"):
    setattr(Choir, f"do_{verb}", Choir.answer)
ThreadingHTTPServer.request_queue_size = 64
ThreadingHTTPServer(("127.0.0.1", int(os.environ["PORT"])), Choir).serve_forever()
