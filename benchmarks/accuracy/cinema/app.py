"""A cinema's box office: camelCase, offset paging, coded errors, Basic auth with roles, data in a file."""

import base64
import json
import os
import re
import secrets
from datetime import UTC, datetime, timedelta
from pathlib import Path

from web import App, Json, Request, Response, broken, is_text

USERS = {
    "marta": ("velvet-curtain-35", "manager"),
    "ugo": ("little-torch-12", "usher"),
    "cleo": ("salted-popcorn-64", "customer"),
    "otis": ("back-row-aisle-9", "customer"),
}
PRICES = {"adult": 1200, "child": 700, "senior": 900}
ROOMS = [("The Grand", 10, 12), ("The Snug", 4, 6), ("The Balcony", 6, 8), ("The Vault", 5, 8)]
SCREENS: dict[str, Json] = {
    str(n): {"id": n, "name": name, "rows": r, "seatsPerRow": s, "capacity": r * s, "stepFree": n < 3}
    for n, (name, r, s) in enumerate(ROOMS, 1)
}
FIELDS = ("title", "year", "runtimeMinutes", "genre", "certificate")
REPERTORY: dict[str, Json] = {
    key: {"id": key, **dict(zip(FIELDS, values, strict=True)), "synopsis": "", "repertory": True}
    for key, *values in [
        ("metropolis", "Metropolis", 1927, 153, "sci-fi", "PG"),
        ("living-dead", "Night of the Living Dead", 1968, 96, "horror", "15"),
        ("the-general", "The General", 1926, 78, "comedy", "U"),
        ("charade", "Charade", 1963, 113, "thriller", "PG"),
        ("nosferatu", "Nosferatu", 1922, 94, "horror", "PG"),
    ]
}
FILE = Path(os.environ["DATA_DIR"]) / "cinema.json"
db: Json = json.loads(FILE.read_text()) if FILE.exists() else {"films": REPERTORY}
films, screenings, bookings = (db.setdefault(name, {}) for name in ("films", "screenings", "bookings"))


def fail(status: int, code: str, field: str | None = None) -> Response:
    error = {"code": code.replace(" ", "_"), "message": f"{code.capitalize()}."}
    return Response(status, {"error": error | ({"field": field} if field else {})})


class Cinema(App):
    def answer(self, request: Request) -> Response:
        response = Response(204) if request.method == "OPTIONS" else super().answer(request)
        response.headers["Access-Control-Allow-Origin"] = "*"
        if tag := request.headers.get("X-Correlation-Id"):
            response.headers["X-Correlation-Id"] = tag.lower() if broken("correlation-id-lowercased") else tag
        if broken("allow-header-missing"):
            response.headers.pop("Allow", None)
        if request.method in ("POST", "PATCH", "DELETE"):
            with self.turn:
                FILE.write_text(json.dumps(db | ({"bookings": {}} if broken("bookings-not-kept") else {})))
        return response


app = Cinema(fail)


def refuse(when: object, status: int, code: str, field: str | None = None) -> None:
    if when:
        raise fail(status, code, field)


def require(**valid: object) -> None:
    for name, ok in valid.items():
        refuse(not ok, 422, "validation failed", name)


def within(value: object, low: int, high: int) -> bool:
    return type(value) is int and low <= value <= high


def body_of(request: Request) -> Json:
    refuse(request.headers.get_content_type() != "application/json", 415, "unsupported media type")
    refuse(request.json() is None, 400, "malformed json")
    return request.json() or {}


def user_of(request: Request, *roles: str) -> Json:
    for name, (password, role) in USERS.items():
        secret = base64.b64encode(f"{name}:{password}".encode()).decode()
        if request.headers.get("Authorization") == f"Basic {secret}":
            refuse(roles and role not in roles, 403, "forbidden")
            return {"username": name, "role": role}
    raise Response(401, fail(401, "unauthenticated").body, {"WWW-Authenticate": 'Basic realm="cinema"'})


def find(table: dict[str, Json], key: str) -> Json:
    refuse(key not in table, 404, "not found")
    return table[key]


def store(table: dict[str, Json], path: str, fields: Json, key: str = "id") -> Response:
    name = secrets.token_hex(5).upper() if key == "reference" else secrets.token_hex(6)
    table[name] = {key: name} | fields
    return Response(201, dict(table[name]), {"Location": f"{path}/{name}"})


def paged(request: Request, rows: list[Json], *filters: str) -> Response:
    for name in (n for n in filters if n in request.query and not broken(f"{n.lower()}-filter-ignored")):
        rows = [row for row in rows if str(row[name]).lower() == request.query[name].lower()]
    limit, offset = request.query.get("limit", "100"), request.query.get("offset", "0")
    refuse(not (limit.isdecimal() and 1 <= int(limit) <= 200), 400, "bad query", "limit")
    refuse(not offset.isdecimal(), 400, "bad query", "offset")
    items = rows[int(offset) + (int(offset) > 0 and broken("offset-skips-a-row")) :][: int(limit)]
    return Response(200, {"items": items, "total": len(items if broken("total-is-page-length") else rows)})


def price(counts: dict[str, int]) -> Json:
    tickets, full = sum(counts.values()), sum(PRICES[kind] * n for kind, n in counts.items())
    discount = full // 10 if tickets >= 6 + broken("discount-starts-at-seven") else 0
    return {"tickets": tickets, "discountPence": discount, "totalPence": full - discount}


def live(key: str, states: tuple[str, ...] = ("confirmed", "admitted")) -> list[Json]:
    return [row for row in bookings.values() if row["screeningId"] == key and row["status"] in states]


def shown(row: Json) -> Json:
    sold = sum(1 if broken("availability-counts-bookings") else len(b["seats"]) for b in live(row["id"]))
    return row | {"seatsAvailable": SCREENS[str(row["screenId"])]["capacity"] - sold}


CACHING = {"Cache-Control": "max-age=60" if broken("health-is-cacheable") else "no-store"}
app.route("GET", "/healthz")(lambda _: Response(200, {"status": "up"}, dict(CACHING)))
app.route("GET", "/whats-on")(lambda _: Response(308, None, {"Location": "/v1/screenings"}))
app.route("GET", "/v1/prices")(lambda _: Response(200, {"currency": "GBP", **PRICES}))
app.route("GET", "/v1/account")(lambda request: Response(200, user_of(request)))
app.route("GET", "/v1/screens")(lambda request: paged(request, list(SCREENS.values()), "stepFree"))
app.route("GET", "/v1/screens/{}")(lambda _, key: Response(200, find(SCREENS, key), {"ETag": f'"s{key}"'}))
app.route("GET", "/v1/films/{}")(lambda _, key: Response(200, find(films, key)))
app.route("GET", "/v1/screenings")(lambda r: paged(r, list(map(shown, screenings.values()))[::-1], "filmId"))
app.route("GET", "/v1/screenings/{}")(lambda _, key: Response(200, shown(find(screenings, key))))
app.route("GET", "/v1/bookings/{}")(lambda request, key: Response(200, booking_for(request, key)))


@app.route("GET", "/v1/programme.ics")
def calendar(request: Request) -> Response:
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0"]
    for row in (row for row in screenings.values() if row["status"] == "scheduled"):
        start = datetime.fromisoformat(row["startsAt"]).astimezone(UTC)
        lines += ["BEGIN:VEVENT", f"UID:{row['id']}", f"DTSTART:{start:%Y%m%dT%H%M%SZ}", "END:VEVENT"]
    return Response(200, "\r\n".join([*lines, "END:VCALENDAR", ""]), {"Content-Type": "text/calendar"})


@app.route("POST", "/v1/quotes")
def quote(request: Request) -> Response:
    counts = {kind: body_of(request).get(kind, 0) for kind in PRICES}
    require(**{k: within(n, -10 if broken("negative-count-accepted") else 0, 10) for k, n in counts.items()})
    require(tickets=1 <= sum(counts.values()) <= 10 - broken("ten-tickets-refused"))
    return Response(200, price(counts))


@app.route("POST", "/v1/suggestions")
def suggest(request: Request) -> Response:
    title, email = body_of(request).get("title"), body_of(request).get("email")
    require(title=is_text(title), email=email is None or re.fullmatch(r"[^@\s]+@[^@\s]+", str(email)))
    receipt = {"id": secrets.token_hex(6), "title": str(title).strip(), "status": "received"}
    return Response(202, receipt | ({"note": f"We will write to {email}."} if broken("email-echoed") else {}))


@app.route("GET", "/v1/films")
def list_films(request: Request) -> Response:
    fold = str if broken("search-is-case-sensitive") else str.lower
    rows = [row for row in reversed(films.values()) if fold(request.query.get("q", "")) in fold(row["title"])]
    if sort := request.query.get("sort"):
        refuse((name := sort.removeprefix("-")) not in FIELDS[:3], 400, "bad query", "sort")
        as_text = name == "runtimeMinutes" and broken("runtime-sorted-as-text")
        rows.sort(key=lambda row: str(row[name]) if as_text else row[name], reverse=sort != name)
    return paged(request, rows, "genre", "repertory")


def film_fields(body: Json, own: Json | None = None) -> Json:
    require(
        title=is_text(body.get("title")) and len(body["title"]) <= 120 + broken("title-limit-off-by-one"),
        year=within(body.get("year"), 1888, 2100),
        runtimeMinutes=within(body.get("runtimeMinutes"), 1, 999 if broken("no-runtime-ceiling") else 360),
        genre=body.get("genre") in ("comedy", "drama", "horror", "musical", "sci-fi", "thriller"),
        certificate=body.get("certificate") in ("U", "PG", "12A", "15", "18"),
        synopsis=isinstance(body.get("synopsis", ""), str),
    )
    others = [(row["title"], row["year"]) for row in films.values() if row is not own]
    refuse((body["title"], body["year"]) in others, 409, "duplicate film")
    return {name: body.get(name, "") for name in (*FIELDS, "synopsis")} | {"repertory": False}


@app.route("POST", "/v1/films")
def add_film(request: Request) -> Response:
    user_of(request, "manager", "customer" if broken("customers-may-add-films") else "manager")
    return store(films, "/v1/films", film_fields(body_of(request)))


@app.route("PATCH", "/v1/films/{}")
def change_film(request: Request, key: str) -> Response:
    user_of(request, "manager")
    refuse((row := find(films, key))["repertory"], 409, "repertory film")
    lost = {"synopsis": ""} if broken("patch-clears-synopsis") else {}
    changed = row | film_fields(row | lost | body_of(request), row)
    films[key] = row if broken("patch-not-saved") else changed
    return Response(200, changed)


@app.route("DELETE", "/v1/films/{}")
def remove_film(request: Request, key: str) -> Response:
    user_of(request, "manager")
    refuse(find(films, key)["repertory"], 409, "repertory film")
    refuse(any(row["filmId"] == key for row in screenings.values()), 409, "film has screenings")
    del films[key]
    return Response(204)


@app.route("POST", "/v1/screenings")
def schedule(request: Request) -> Response:
    _, body = user_of(request, "manager"), body_of(request)
    require(filmId=str(body.get("filmId")) in films, screenId=within(body.get("screenId"), 1, len(SCREENS)))
    try:
        start = datetime.fromisoformat(str(body.get("startsAt")))
    except ValueError:
        raise fail(422, "validation failed", "startsAt") from None
    require(startsAt=start.tzinfo and (start > datetime.now(UTC) or broken("past-screening-accepted")))
    length = timedelta(minutes=films[body["filmId"]]["runtimeMinutes"], seconds=broken("no-back-to-back"))
    rivals = [r for r in screenings.values() if (r["filmId"], r["status"]) == (body["filmId"], "scheduled")]
    refuse(any(abs(datetime.fromisoformat(r["startsAt"]) - start) < length for r in rivals), 409, "clash")
    fields = {name: body[name] for name in ("filmId", "screenId", "startsAt")} | {"status": "scheduled"}
    created = store(screenings, "/v1/screenings", fields)
    return Response(201, shown(created.body), created.headers)


@app.route("POST", "/v1/screenings/{}/cancel")
def call_off(request: Request, key: str) -> Response:
    user_of(request, "manager")
    refuse((row := find(screenings, key))["status"] != "scheduled", 409, "screening cancelled")
    row["status"] = "cancelled"
    for booking in live(key)[: 1 if broken("only-first-booking-refunded") else None]:
        booking["status"] = "refunded"
    return Response(200, shown(row))


@app.route("POST", "/v1/screenings/{}/bookings")
def book(request: Request, key: str) -> Response:
    name, row, body = user_of(request)["username"], find(screenings, key), body_of(request)
    token = None if broken("idempotency-key-ignored") else request.headers.get("Idempotency-Key")
    if token and (same := [b for b in live(key) if (b["customer"], b["idempotencyKey"]) == (name, token)]):
        return Response(200, same[0])
    room, seats, kind = SCREENS[str(row["screenId"])], body.get("seats", []), body.get("ticketType", "adult")
    plan = [f"{r}{n + 1}" for r in "ABCDEFGHIJ"[: room["rows"]] for n in range(room["seatsPerRow"])]
    require(seats=isinstance(seats, list) and all(s in plan for s in seats), ticketType=str(kind) in PRICES)
    require(seats=1 <= len(seats) == len(set(seats)) <= 8)
    barred = ("18",) if broken("children-admitted-to-15") else ("15", "18")
    refuse(kind == "child" and films[row["filmId"]]["certificate"] in barred, 422, "too young", "ticketType")
    refuse(row["status"] != "scheduled", 409, "screening cancelled")
    held = live(key) + (live(key, ("cancelled",)) if broken("cancelled-seats-stay-taken") else [])
    free = [seat for seat in seats if not any(seat in other["seats"] for other in held)]
    refuse(not free or (free != seats and not broken("refused-booking-holds-seats")), 409, "seat taken")
    refuse(broken("booking-crashes"), 500, "internal error")
    if broken("booking-race"):
        app.turn.wait(0.3)
    total = PRICES[kind] * len(free) if broken("no-group-rate") else price({kind: len(free)})["totalPence"]
    fields = {"screeningId": key, "customer": name, "seats": free, "ticketType": kind, "totalPence": total}
    fields |= {"status": "confirmed", "idempotencyKey": token}
    created = store(bookings, "/v1/bookings", fields, "reference")
    return created if free == seats else fail(409, "seat taken")


def booking_for(request: Request, key: str) -> Json:
    user, row = user_of(request), find(bookings, key)
    status, code = (403, "forbidden") if broken("foreign-booking-is-403") else (404, "not found")
    refuse(user["role"] == "customer" and row["customer"] != user["username"], status, code)
    return row


@app.route("GET", "/v1/bookings")
def list_bookings(request: Request) -> Response:
    every = (user := user_of(request))["role"] != "customer" or broken("customers-list-every-booking")
    return paged(request, [b for b in bookings.values() if every or b["customer"] == user["username"]][::-1])


@app.route("POST", "/v1/bookings/{}/(cancel|check-in)")
def settle(request: Request, key: str, action: str) -> Response:
    if action == "check-in":
        refuse(broken("check-in-crashes"), 500, "internal error")
        user_of(request, "usher", "manager")
    refuse((row := booking_for(request, key))["status"] != "confirmed", 409, "booking not confirmed")
    changed = row | {"status": "cancelled" if action == "cancel" else "admitted"}
    bookings[key] = row if action == "cancel" and broken("cancellation-not-saved") else changed
    return Response(200, changed)


@app.route("GET", "/v1/reports/takings")
def takings(request: Request) -> Response:
    user_of(request, "manager", "usher" if broken("usher-sees-takings") else "manager")
    return Response(200, {"totalPence": sum(row["totalPence"] for key in screenings for row in live(key))})


app.serve()
