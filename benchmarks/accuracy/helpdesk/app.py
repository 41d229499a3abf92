"""A help desk: UUIDs, a `data` envelope, problem details, bearer tokens and a rate limit."""

import html
import math
import re
import time
import uuid
from datetime import UTC, datetime
from http import HTTPStatus

from web import App, Json, Request, Response, broken, is_text

USERS = {
    "tok-c1-5be0d4a7": {"name": "customer-1", "role": "customer"},
    "tok-c2-91fa63c8": {"name": "customer-2", "role": "customer"},
    "tok-ad-2c77e1b9": {"name": "admin-1", "role": "admin"},
}
HOURS = {"urgent": 1, "high": 4, "normal": 24, "low": 72}
WINDOW_SECONDS = 3
tickets: dict[str, Json] = {}
comments: dict[str, list[Json]] = {}
replays: dict[tuple[str, str], Json] = {}
feedback_times: list[float] = []


def problem(status: int, detail: str, **more: object) -> Response:
    kind = "application/json" if broken("problem-as-plain-json") else "application/problem+json"
    body = {"title": HTTPStatus(status).phrase, "status": status, "detail": detail, **more}
    return Response(status, body, {"Content-Type": kind})


def invalid(field: str, detail: str) -> Response:
    return problem(422, detail, errors=[{"field": "request" if broken("wrong-field-blamed") else field}])


app = App(problem)


def user_of(request: Request) -> Json:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme != "Bearer" or token not in USERS:
        refusal = problem(401, "a valid bearer token is required")
        refusal.headers["WWW-Authenticate"] = "Bearer"
        raise refusal
    return USERS[token]


def body_of(request: Request) -> Json:
    if (body := request.json()) is None:
        raise problem(400, "the body must be a JSON object")
    return body


def may_see(user: Json, ticket: Json) -> bool:
    return bool(user["role"] == "admin" or ticket["requester"] == user["name"])


def ticket_of(request: Request, key: str) -> Json:
    user = user_of(request)
    if not re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", key):
        raise invalid("id", "the id must be a UUID")
    leaks = broken("anyone-reads-a-ticket") and request.method == "GET"
    if key not in tickets or not (may_see(user, tickets[key]) or leaks):
        raise problem(404, "no such ticket")
    return tickets[key]


def ticket_fields(body: Json) -> Json:
    subject, priority = body.get("subject"), body.get("priority", "normal")
    blank_passes = broken("spaces-pass-as-subject") and isinstance(subject, str) and subject != ""
    if not (is_text(subject) or blank_passes) or len(str(subject)) > 80 - broken("subject-limit-too-low"):
        raise invalid("subject", "subject must be 1 to 80 characters")
    if not is_text(body.get("description")):
        raise invalid("description", "description is required")
    if str(priority) not in HOURS:
        raise invalid("priority", "priority is not known")
    return {"subject": subject, "description": body["description"], "priority": priority}


@app.route("GET", "/v1/status")
def status(request: Request) -> Response:
    sent = None if broken("request-id-replaced") else request.headers.get("X-Request-Id")
    data = {"service": "helpdesk", "healthy": "true" if broken("healthy-is-a-string") else True}
    return Response(200, {"data": data}, {"X-Request-Id": sent or uuid.uuid4().hex})


@app.route("GET", "/status")
def old_status(request: Request) -> Response:
    if broken("old-path-not-redirected"):
        return status(request)
    return Response(308, None, {"Location": "/v1/status"})


@app.route("GET", "/v1/priorities")
def priorities(request: Request) -> Response:
    headers = {"ETag": '"p1"'}
    if request.headers.get("If-None-Match") == headers["ETag"]:
        return Response(304, None, headers)
    rows = [{"key": key, "hours": hours} for key, hours in HOURS.items()]
    if broken("priorities-out-of-order"):
        rows[2:] = rows[3], rows[2]
    return Response(200, {"data": rows}, headers)


@app.route("GET", "/v1/priorities/{}")
def priority(request: Request, key: str) -> Response:
    if key not in HOURS:
        return problem(404, "no such priority")
    return Response(200, {"data": {"key": key, "hours": HOURS[key]}})


@app.route("POST", "/v1/previews")
def preview(request: Request) -> Response:
    text = body_of(request).get("text")
    if not is_text(text):
        return invalid("text", "text is required")
    safe = str(text) if broken("preview-not-escaped") else html.escape(str(text))
    return Response(200, {"data": {"html": re.sub(r"\*\*(.+?)\*\*", r"<strong>\1</strong>", safe)}})


@app.route("POST", "/v1/feedback")
def feedback(request: Request) -> Response:
    if body_of(request).get("score") not in (1, 2, 3, 4, 5):
        return invalid("score", "score must be 1 to 5")
    now = time.monotonic()
    recent = [at for at in feedback_times if now - at < WINDOW_SECONDS]
    if len(recent) >= (3 if broken("limit-too-early") else 5) and not broken("no-rate-limit"):
        refusal = problem(429, "too much feedback")
        refusal.headers["Retry-After"] = str(math.ceil(recent[-1] + WINDOW_SECONDS - now))
        return refusal
    feedback_times[:] = [*recent, now]
    return Response(202, {"data": {"received": True}})


@app.route("GET", "/v1/me")
def me(request: Request) -> Response:
    return Response(200, {"data": user_of(request)})


@app.route("OPTIONS", "/v1/tickets")
def preflight(request: Request) -> Response:
    headers = {"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Methods": "GET, POST"}
    return Response(204, None, headers)


@app.route("GET", "/v1/tickets")
def list_tickets(request: Request) -> Response:
    user, query = user_of(request), request.query
    rows = [row for row in tickets.values() if may_see(user, row) or broken("list-shows-everyone")]
    rows = [
        row for row in rows if all(row[key] == query.get(key, row[key]) for key in ("status", "priority"))
    ]
    if not broken("oldest-first"):
        rows.reverse()
    page, size = query.get("page", "1"), query.get("per_page", "1000")
    if not (page.isdecimal() and size.isdecimal() and int(page) >= 1 and 1 <= int(size) <= 1000):
        return invalid("per_page", "page starts at 1, and per_page is 1 to 1000")
    start = max(0, (int(page) - 1) * int(size) - broken("pages-overlap"))
    return Response(200, {"data": rows[start : start + int(size)], "meta": {"total": len(rows)}})


@app.route("POST", "/v1/tickets")
def open_ticket(request: Request) -> Response:
    user, body = user_of(request), body_of(request)
    replay = (user["name"], request.headers.get("Idempotency-Key") or uuid.uuid4().hex)
    if replay in replays and not broken("idempotency-key-ignored"):
        return Response(201, {"data": replays[replay]})
    key = str(uuid.uuid4())
    tickets[key] = replays[replay] = ticket_fields(body) | {
        "id": key,
        "status": "open",
        "requester": body.get("requester", user["name"]) if broken("requester-from-body") else user["name"],
        "created_at": datetime.now(UTC).isoformat(timespec="microseconds"),
        "closed_at": None,
    }
    comments[key] = []
    return Response(201, {"data": tickets[key]})


@app.route("GET", "/v1/tickets/{}")
def get_ticket(request: Request, key: str) -> Response:
    return Response(200, {"data": ticket_of(request, key)})


@app.route("PATCH", "/v1/tickets/{}")
def change_ticket(request: Request, key: str) -> Response:
    ticket, body = ticket_of(request, key), body_of(request)
    if broken("patch-rewrites-description"):
        body = {"description": "(edited)"} | body
    ticket.update(ticket_fields(ticket | body))
    return Response(200, {"data": ticket})


@app.route("DELETE", "/v1/tickets/{}")
def delete_ticket(request: Request, key: str) -> Response:
    ticket_of(request, key)
    allowed = user_of(request)["role"] == "admin"
    if allowed or broken("forbidden-delete-happens"):
        del tickets[key]
    return Response(204) if allowed else problem(403, "only an admin may delete a ticket")


@app.route("POST", "/v1/tickets/{}/close")
def close_ticket(request: Request, key: str) -> Response:
    ticket = ticket_of(request, key)
    if ticket["status"] == "closed":
        return problem(409, "the ticket is already closed")
    ticket["status"] = "closed"
    ticket["closed_at"] = None if broken("closed-at-not-set") else datetime.now(UTC).isoformat()
    return Response(200, {"data": ticket})


@app.route("GET", "/v1/tickets/{}/comments")
def list_comments(request: Request, key: str) -> Response:
    if broken("comments-need-no-token") and "Authorization" not in request.headers:
        return Response(200, {"data": comments.get(key, [])})
    ticket_of(request, key)
    sees_all = user_of(request)["role"] == "admin" or broken("internal-notes-leak")
    return Response(200, {"data": [row for row in comments[key] if sees_all or not row["internal"]]})


@app.route("POST", "/v1/tickets/{}/comments")
def add_comment(request: Request, key: str) -> Response:
    ticket, user, body = ticket_of(request, key), user_of(request), body_of(request)
    if not is_text(body.get("text")):
        return invalid("text", "text is required")
    if ticket["status"] == "closed" and not broken("closed-ticket-takes-comments"):
        return problem(409, "the ticket is closed")
    internal = user["role"] == "admin" and body.get("internal") is True
    comment = {"id": str(uuid.uuid4()), "text": body["text"], "author": user["name"], "internal": internal}
    comments[key].append(comment)
    return Response(201, {"data": comment})


app.serve()
