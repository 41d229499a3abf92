"""Telescope time and observing logs: camelCase, prefixed ids, cursor paging, error codes, bearer tokens."""

import math
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from web import App, Json, Request, Response, broken, is_text

USERS = {
    "Bearer dome-desk-4c81e0": {"handle": "time-desk", "role": "scheduler"},
    "Bearer dome-stellar-92ab37": {"handle": "stellar-group", "role": "astronomer"},
    "Bearer dome-planets-e6057d": {"handle": "planets-group", "role": "astronomer"},
}
KINDS = ("star", "cluster", "nebula", "galaxy")
FILTERS = {"U": 365, "B": 445, "V": 551, "R": 658, "I": 806}
STATUSES = ("draft", "submitted", "approved", "rejected")
CATALOGUE = [
    ("m13", "Hercules Cluster", 250.42, 36.46, "cluster"),
    ("m31", "Andromeda Galaxy", 10.68, 41.27, "galaxy"),
    ("m42", "Orion Nebula", 83.82, -5.39, "nebula"),
]
Rules = dict[str, Callable[[Any], object]]

targets: dict[str, Json] = {
    key: {"id": key, "name": name, "raDeg": ra, "decDeg": dec, "kind": kind, "notes": None, "builtIn": True}
    for key, name, ra, dec, kind in CATALOGUE
}
telescopes: dict[str, Json] = {}
proposals: dict[str, Json] = {}
sessions: dict[str, Json] = {}
logs: dict[str, list[Json]] = {}


def error(status: int, code: str, **extra: str) -> Response:
    code = code.replace(" ", "_")
    body = {"error": {"code": code, "message": code.replace("_", " ").capitalize() + ".", **extra}}
    challenge = status == 401 and not broken("challenge-header-missing")
    return Response(status, body, {"WWW-Authenticate": "Bearer"} if challenge else {})


class Traced(App):
    def answer(self, request: Request) -> Response:
        response = super().answer(request)
        given = None if broken("request-id-not-echoed") else request.headers.get("X-Request-Id")
        response.headers["X-Request-Id"] = given or secrets.token_hex(8)
        return response


app = Traced(error)


def caller(request: Request, scheduler: bool = False) -> Json:
    who = USERS.get(request.headers.get("Authorization", ""))
    if not who:
        raise error(401, "unauthenticated")
    if scheduler and who["role"] != "scheduler":
        raise error(403, "forbidden")
    return who


def owns(who: Json, row: Json) -> bool:
    return who["role"] == "scheduler" or who["handle"] == row["owner"]


def require(field: str, ok: object) -> None:
    if not ok:
        raise error(422, "validation_failed", field=field)


def fields(request: Request, rules: Rules, base: Json | None = None) -> Json:
    """The body laid over `base`, checked against the rules."""
    body = request.json()
    if body is None:
        raise error(400, "malformed_json")
    merged = (base or {}) | body
    for name, rule in rules.items():
        require(name, rule(merged.get(name)))
    return {name: merged.get(name) for name in rules}


def between(least: float, most: float, whole: bool = False) -> Callable[[Any], bool]:
    return lambda value: type(value) in ((int,) if whole else (int, float)) and least <= value <= most


def text(most: int, optional: bool = False) -> Callable[[Any], bool]:
    return lambda value: optional if value is None else is_text(value) and len(value) <= most


def instant(value: Any) -> datetime | None:
    with suppress(TypeError, ValueError, OverflowError):
        if (moment := datetime.fromisoformat(value)).tzinfo:
            return moment.astimezone(UTC)
    return None


def span(row: Json) -> tuple[datetime, datetime]:
    return datetime.fromisoformat(row["startsAt"]), datetime.fromisoformat(row["endsAt"])


def get(table: dict[str, Json], key: str) -> Json:
    if key not in table:
        raise error(404, "not_found")
    return table[key]


def create(table: dict[str, Json], prefix: str, path: str, row: Json) -> Response:
    key = f"{prefix}_{secrets.token_hex(5)}"
    table[key] = {"id": key, **row}
    return Response(201, table[key], {"Location": f"{path}/{key}"})


def page(request: Request, rows: list[Json]) -> Response:
    """Newest first. The cursor is the id of the last row of the page before."""
    limit, cursor = request.query.get("limit", "50"), request.query.get("cursor")
    require("limit", limit.isdecimal() and 1 <= int(limit) <= 100)
    rows = rows[::-1]
    if cursor:
        ids = [row["id"] for row in rows]
        require("cursor", cursor in ids)
        rows = rows[ids.index(cursor) + (not broken("cursor-repeats-last-item")) :]
    items = rows[: int(limit)]
    return Response(200, {"items": items, "nextCursor": items[-1]["id"] if len(rows) > len(items) else None})


@app.route("GET", "/healthz")
def health(request: Request) -> Response:
    return Response(200, {"status": "ok"})


@app.route("GET", "/v1/me")
def me(request: Request) -> Response:
    return Response(200, caller(request))


@app.route("GET", "/v1/filters")
def list_filters(request: Request) -> Response:
    caller(request)
    return Response(200, {"items": [{"name": name, "wavelengthNm": nm} for name, nm in FILTERS.items()]})


@app.route("GET", "/v1/airmass")
def airmass(request: Request) -> Response:
    altitude = 0.0
    with suppress(ValueError):
        altitude = float(request.query.get("altitude", ""))
    require("altitude", 1 <= altitude <= 90)
    angle = altitude if broken("airmass-takes-radians") else math.radians(altitude)
    return Response(200, {"airmass": round(1 / math.sin(angle), 2), "observable": altitude >= 20})


TARGET: Rules = {
    "name": text(80),
    "raDeg": lambda value: between(0, 360)(value) and (value < 360 or broken("ra-360-accepted")),
    "decDeg": between(-90, 90),
    "kind": lambda value: value in KINDS,
    "notes": text(500, optional=True),
}


def own_target(request: Request, key: str) -> Json:
    caller(request)
    if get(targets, key)["builtIn"]:
        raise error(409, "built_in_target")
    return targets[key]


@app.route("POST", "/v1/targets")
def add_target(request: Request) -> Response:
    caller(request)
    row = fields(request, TARGET, {"kind": "star"})
    if broken("declination-sign-dropped"):
        row["decDeg"] = abs(row["decDeg"])
    return create(targets, "tgt", "/v1/targets", row | {"builtIn": False})


@app.route("GET", "/v1/targets")
def list_targets(request: Request) -> Response:
    caller(request)
    kind, wanted = request.query.get("kind"), request.query.get("q", "")
    require("kind", kind in (None, *KINDS))
    fold = str if broken("search-is-case-sensitive") else str.casefold
    rows = [t for t in targets.values() if kind in (None, t["kind"]) and fold(wanted) in fold(t["name"])]
    return page(request, rows)


@app.route("GET", "/v1/targets/{}")
def show_target(request: Request, key: str) -> Response:
    caller(request)
    return Response(200, get(targets, key))


@app.route("PATCH", "/v1/targets/{}")
def edit_target(request: Request, key: str) -> Response:
    target = own_target(request, key)
    target.update(fields(request, TARGET, target | ({"notes": None} if broken("patch-clears-notes") else {})))
    return Response(200, target)


@app.route("DELETE", "/v1/targets/{}")
def delete_target(request: Request, key: str) -> Response:
    own_target(request, key)
    if any(entry["targetId"] == key for log in logs.values() for entry in log):
        return error(409, "target_in_use")
    if not broken("target-delete-does-nothing"):
        del targets[key]
    return Response(204)


TELESCOPE: Rules = {
    "name": text(60),
    "apertureCm": between(10, 1200, whole=True),
    "status": lambda value: value in ("online", "maintenance"),
}


@app.route("POST", "/v1/telescopes")
def add_telescope(request: Request) -> Response:
    caller(request, scheduler=not broken("astronomer-adds-telescopes"))
    return create(telescopes, "tel", "/v1/telescopes", fields(request, TELESCOPE, {"status": "online"}))


@app.route("GET", "/v1/telescopes")
def list_telescopes(request: Request) -> Response:
    caller(request)
    return page(request, list(telescopes.values()))


@app.route("GET", "/v1/telescopes/{}")
def show_telescope(request: Request, key: str) -> Response:
    caller(request)
    return Response(200, get(telescopes, key))


@app.route("PATCH", "/v1/telescopes/{}")
def edit_telescope(request: Request, key: str) -> Response:
    caller(request, scheduler=True)
    telescope = get(telescopes, key)
    telescope.update(fields(request, TELESCOPE, telescope))
    return Response(200, telescope)


PROPOSAL: Rules = {"title": text(120), "requestedHours": between(1, 200, whole=True)}


def visible(request: Request, key: str) -> Json:
    if not owns(caller(request), get(proposals, key)):
        raise error(404, "not_found")
    return proposals[key]


@app.route("POST", "/v1/proposals")
def add_proposal(request: Request) -> Response:
    start = {"owner": caller(request)["handle"], "status": "draft", "awardedHours": 0, "remainingHours": 0}
    return create(proposals, "prp", "/v1/proposals", fields(request, PROPOSAL) | start)


@app.route("GET", "/v1/proposals")
def list_proposals(request: Request) -> Response:
    who, status = caller(request), request.query.get("status")
    require("status", status in (None, *STATUSES))
    rows = [p for p in proposals.values() if owns(who, p) or broken("proposal-list-unscoped")]
    return page(request, [p for p in rows if status in (None, p["status"])])


@app.route("GET", "/v1/proposals/{}")
def show_proposal(request: Request, key: str) -> Response:
    return Response(200, visible(request, key))


@app.route("PATCH", "/v1/proposals/{}")
def edit_proposal(request: Request, key: str) -> Response:
    proposal = visible(request, key)
    if proposal["status"] not in ("draft", "submitted" if broken("submitted-proposal-editable") else "draft"):
        return error(409, "not_a_draft")
    proposal.update(fields(request, PROPOSAL, proposal))
    return Response(200, proposal)


@app.route("POST", "/v1/proposals/{}/submit")
def submit(request: Request, key: str) -> Response:
    proposal = visible(request, key)
    if proposal["status"] != "draft":
        return error(409, "not_a_draft")
    proposal["status"] = "submitted"
    return Response(200, proposal)


def under_review(request: Request, key: str) -> Json:
    caller(request, scheduler=True)
    if get(proposals, key)["status"] != "submitted":
        raise error(409, "not_under_review")
    return proposals[key]


@app.route("POST", "/v1/proposals/{}/approve")
def approve(request: Request, key: str) -> Response:
    proposal = under_review(request, key)
    most = 200 if broken("award-exceeds-request") else proposal["requestedHours"]
    hours = fields(request, {"awardedHours": between(1, most, whole=True)})["awardedHours"]
    proposal.update(status="approved", awardedHours=hours, remainingHours=hours)
    return Response(200, proposal)


@app.route("POST", "/v1/proposals/{}/reject")
def reject(request: Request, key: str) -> Response:
    proposal = under_review(request, key)
    if broken("rejection-crashes"):
        return error(500, "internal_error")
    proposal["status"] = "rejected"
    return Response(200, proposal)


def clashes(new: Json, old: Json) -> bool:
    if old["telescopeId"] != new["telescopeId"] or old["status"] != "booked":
        return False
    (start, end), (old_start, old_end) = span(new), span(old)
    if broken("back-to-back-refused"):
        return start <= old_end and old_start <= end
    if broken("enclosing-session-accepted"):
        return old_start <= start < old_end or old_start < end <= old_end
    return start < old_end and old_start < end


SESSION: Rules = {
    "proposalId": lambda value: is_text(value) and value in proposals,
    "telescopeId": lambda value: is_text(value) and value in telescopes,
    "startsAt": instant,
    "endsAt": instant,
}


@app.route("POST", "/v1/sessions")
def book(request: Request) -> Response:
    who, row = caller(request), fields(request, SESSION)
    proposal, (start, end) = proposals[row["proposalId"]], span(row)
    hours = round((end - start).total_seconds() / 3600, 2)
    require("proposalId", owns(who, proposal))
    require("endsAt", 0 < hours <= 12)
    if proposal["status"] != "approved":
        return error(409, "proposal_not_approved")
    if telescopes[row["telescopeId"]]["status"] != "online" and not broken("maintenance-ignored"):
        return error(409, "telescope_unavailable")
    if any(clashes(row, other) for other in sessions.values()):
        return error(409, "slot_taken")
    if hours > proposal["awardedHours" if broken("allocation-checked-per-session") else "remainingHours"]:
        return error(409, "allocation_exceeded")
    proposal["remainingHours"] = round(proposal["remainingHours"] - hours, 2)
    row.update(owner=proposal["owner"], hours=hours, status="booked")
    return create(sessions, "ses", "/v1/sessions", row)


@app.route("GET", "/v1/sessions")
def list_sessions(request: Request) -> Response:
    caller(request)
    telescope = request.query.get("telescopeId")
    return page(request, [s for s in sessions.values() if telescope in (None, s["telescopeId"])])


@app.route("GET", "/v1/sessions/{}")
def show_session(request: Request, key: str) -> Response:
    caller(request)
    return Response(200, get(sessions, key))


def live_session(request: Request, key: str, for_anyone: bool = False) -> Json:
    if not owns(caller(request), get(sessions, key)) and not for_anyone:
        raise error(403, "forbidden")
    if sessions[key]["status"] != "booked":
        raise error(409, "session_cancelled")
    return sessions[key]


@app.route("POST", "/v1/sessions/{}/cancel")
def cancel(request: Request, key: str) -> Response:
    session = live_session(request, key)
    session["status"] = "cancelled"
    if not broken("cancel-keeps-hours"):
        proposal = proposals[session["proposalId"]]
        proposal["remainingHours"] = round(proposal["remainingHours"] + session["hours"], 2)
    return Response(200, session)


ENTRY: Rules = {
    "targetId": lambda value: is_text(value) and value in targets,
    "filter": lambda value: is_text(value) and value in FILTERS,
    "exposureSeconds": between(1, 3600, whole=True),
    "frames": between(1, 999, whole=True),
    "observedAt": instant,
}


@app.route("POST", "/v1/sessions/{}/log")
def add_entry(request: Request, key: str) -> Response:
    session = live_session(request, key, broken("anyone-writes-log"))
    row = fields(request, ENTRY, {"frames": 1, "observedAt": session["startsAt"]})
    start, end = span(session)
    require("observedAt", start <= datetime.fromisoformat(row["observedAt"]) <= end)
    logs.setdefault(key, []).append({"id": f"log_{secrets.token_hex(5)}", **row})
    return Response(201, logs[key][-1])


@app.route("GET", "/v1/sessions/{}/log")
def show_log(request: Request, key: str) -> Response:
    caller(request)
    entries = logs.get(get(sessions, key)["id"], [])
    if not broken("log-in-arrival-order"):
        entries = sorted(entries, key=lambda entry: datetime.fromisoformat(entry["observedAt"]))
    times = [e["exposureSeconds"] * (1 if broken("total-ignores-frames") else e["frames"]) for e in entries]
    return Response(200, {"items": entries, "totalExposureSeconds": sum(times)})


app.serve()
