"""A dance studio: prefixed ids, camelCase, named envelopes, error codes, cookie sessions and a few pages."""

import hashlib
import re
import secrets
from datetime import UTC, datetime
from http.cookies import SimpleCookie
from urllib.parse import parse_qsl

from web import App, Json, Request, Response, broken, is_text

EMAIL = re.compile(r"\S+@\S+\.\S+")
PRICES = {"single": 1500, "ten": 12000, "monthly": 8900}
members: dict[str, Json] = {}
passwords: dict[str, str] = {}
sessions: dict[str, Json] = {}
classes: dict[str, Json] = {}
bookings: dict[str, Json] = {}


def fail(status: int, message: str) -> Response:
    code = message.upper().replace(" ", "_")
    return Response(status, {"ok": False, "error": {"code": code, "message": message.capitalize()}})


app = App(fail)


def new_id(prefix: str) -> str:
    return f"{prefix}_{secrets.token_hex(6)}"


def digest(password: object) -> str:
    return hashlib.sha256(str(password).encode()).hexdigest()


def enrol(email: str, password: str, name: str, role: str) -> Json:
    passwords[email] = digest(password)
    members[email] = {"id": new_id("mem"), "email": email, "displayName": name, "role": role}
    return members[email]


def session_of(request: Request) -> str:
    cookie = SimpleCookie(request.headers.get("Cookie", "")).get("sid")
    return cookie.value if cookie else ""


def member_of(request: Request) -> Json:
    if session_of(request) not in sessions:
        raise fail(401, "not signed in")
    return sessions[session_of(request)]


def find(table: dict[str, Json], key: str) -> Json:
    if key not in table:
        raise fail(404, "not found")
    return table[key]


def moment(value: object) -> datetime:
    try:
        parsed = datetime.fromisoformat(str(value))
    except ValueError:
        raise fail(400, "validation failed") from None
    return parsed if parsed.tzinfo else parsed.replace(tzinfo=UTC)


def page(title: str, content: str) -> Response:
    text = f"<!doctype html><title>{title}</title><h1>{title}</h1>{content}"
    return Response(200, text, {"Content-Type": "text/html; charset=utf-8"})


@app.route("GET", "/")
def home(request: Request) -> Response:
    return page("Northlight Dance", '<a href="/login">Sign in</a>')


@app.route("GET", "/login")
def login_page(request: Request) -> Response:
    return page("Sign in", '<form><input name="email"><input name="password" type="password"></form>')


@app.route("GET", "/account")
def account(request: Request) -> Response:
    if session_of(request) in sessions:
        return page("Your account", "")
    return Response(302, None, {"Location": "/" if broken("bounce-goes-home") else "/login"})


@app.route("POST", "/newsletter")
def newsletter(request: Request) -> Response:
    if not EMAIL.fullmatch(dict(parse_qsl(request.raw.decode())).get("email", "")):
        return fail(400, "validation failed")
    return Response(303, None, {"Location": "/?subscribed=1"})


@app.route("GET", "/api/ping")
def ping(request: Request) -> Response:
    if broken("ping-is-the-home-page"):
        return home(request)
    return Response(200, "pong", {"Content-Type": "text/plain"})


@app.route("GET", "/api/passes")
def passes(request: Request) -> Response:
    prices = PRICES | {"monthly": 0} if broken("one-pass-is-free") else PRICES
    return Response(200, {"passes": [{"code": code, "priceCents": price} for code, price in prices.items()]})


@app.route("POST", "/api/quotes")
def quote(request: Request) -> Response:
    body = request.json() or {}
    if str(body.get("pass")) not in PRICES:
        return fail(400, "validation failed")
    price, promo = PRICES[body["pass"]], body.get("promo")
    if promo not in (None, "SPRING"):
        return fail(400, "validation failed" if broken("wrong-promo-code") else "unknown promo")
    total = price * 9 // 10 if promo else price
    result = {"totalCents": total, "promo": promo, "listCents": price}
    if promo and broken("total-and-list-swapped"):
        result |= {"totalCents": price, "listCents": total}
    if not promo and broken("null-promo-left-out"):
        del result["promo"]
    return Response(200, {"quote": result})


@app.route("POST", "/api/signup")
def sign_up(request: Request) -> Response:
    body = request.json() or {}
    email, password, name = str(body.get("email")), body.get("password"), body.get("displayName")
    if broken("display-name-optional"):
        name = body.get("displayName", "Guest")
    if not (EMAIL.fullmatch(email) and is_text(password) and is_text(name)):
        return fail(400, "validation failed")
    if len(str(password)) < 10 and not broken("short-password-accepted"):
        return fail(400, "weak password")
    if email in members:
        return fail(409, "email taken")
    member = enrol(email, str(password), str(name), "member")
    leak = {"passwordHash": passwords[email]} if broken("hash-in-signup-reply") else {}
    return Response(201, {"member": member | leak})


@app.route("POST", "/api/login")
def sign_in(request: Request) -> Response:
    body = request.json() or {}
    email = str(body.get("email"))
    if passwords.get(email) != digest(body.get("password")):
        refusal = fail(401, "bad credentials")
        if email in members and broken("login-reveals-accounts"):
            refusal.body["error"]["message"] = "Wrong password"
        return refusal
    sid = secrets.token_hex(16)
    sessions[sid] = members[email]
    flags = "Path=/; SameSite=Lax" + ("" if broken("cookie-not-http-only") else "; HttpOnly")
    return Response(200, {"member": members[email]}, {"Set-Cookie": f"sid={sid}; {flags}"})


@app.route("POST", "/api/logout")
def sign_out(request: Request) -> Response:
    if not broken("logout-keeps-session"):
        sessions.pop(session_of(request), None)
    return Response(204, None, {"Set-Cookie": "sid=; Path=/; Max-Age=0"})


@app.route("GET", "/api/me")
def me(request: Request) -> Response:
    return Response(200, {"member": member_of(request)})


@app.route("GET", "/api/classes")
def list_classes(request: Request) -> Response:
    rows = [row for row in classes.values() if not row["cancelled"] or broken("cancelled-class-listed")]
    if not broken("timetable-unsorted"):
        rows.sort(key=lambda row: moment(row["startsAt"]))
    return Response(200, {"classes": rows})


@app.route("POST", "/api/classes")
def add_class(request: Request) -> Response:
    if member_of(request)["role"] != "instructor" and not broken("members-add-classes"):
        return fail(403, "instructors only")
    body = request.json() or {}
    starts, ends, capacity = moment(body.get("startsAt")), moment(body.get("endsAt")), body.get("capacity")
    fits = type(capacity) is int and (0 if broken("zero-capacity-accepted") else 1) <= capacity <= 40
    in_order = starts < ends or broken("ends-before-it-starts")
    if not (is_text(body.get("title")) and fits and in_order and starts > datetime.now(UTC)):
        return fail(400, "validation failed")
    row = {name: body[name] for name in ("title", "startsAt", "endsAt", "capacity")}
    row |= {"id": new_id("cls"), "spotsLeft": capacity, "cancelled": False}
    classes[row["id"]] = row
    return Response(201, {"class": row})


@app.route("GET", "/api/classes/{}")
def get_class(request: Request, key: str) -> Response:
    return Response(200, {"class": find(classes, key)})


@app.route("POST", "/api/classes/{}/cancel")
def cancel_class(request: Request, key: str) -> Response:
    if member_of(request)["role"] != "instructor":
        return fail(403, "instructors only")
    find(classes, key)["cancelled"] = True
    return Response(200, {"class": classes[key]})


@app.route("POST", "/api/classes/{}/bookings")
def book(request: Request, key: str) -> Response:
    member, row = member_of(request), find(classes, key)
    booking = {"classId": key, "memberId": member["id"]}
    if row["cancelled"]:
        return fail(409, "class cancelled")
    if any(booking.items() <= other.items() for other in bookings.values()) and not broken("booked-twice"):
        return fail(409, "already booked")
    if row["spotsLeft"] < 1:
        return fail(409, "class full")
    if broken("last-spot-race"):
        app.turn.wait(0.3)
    row["spotsLeft"] -= 1
    booking["id"] = new_id("bkg")
    bookings[booking["id"]] = booking
    return Response(201, {"booking": booking})


@app.route("GET", "/api/bookings")
def list_bookings(request: Request) -> Response:
    member = member_of(request)
    rows = [row for row in bookings.values() if row["memberId"] == member["id"]]
    return Response(200, {"bookings": [] if broken("bookings-list-empty") else rows})


@app.route("DELETE", "/api/bookings/{}")
def drop_booking(request: Request, key: str) -> Response:
    member, booking = member_of(request), find(bookings, key)
    if booking["memberId"] != member["id"] and not broken("anyone-drops-a-booking"):
        return fail(403, "not yours")
    del bookings[key]
    classes[booking["classId"]]["spotsLeft"] += not broken("spot-not-given-back")
    return Response(200, {"ok": True})


enrol("instructor@example.test", "barre-and-mirror-42", "Instructor", "instructor")
app.serve()
