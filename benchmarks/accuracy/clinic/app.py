"""A physiotherapy clinic's bookings: camelCase, UUIDs, a data envelope, numbered pages, action routes."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from uuid import uuid4

from web import App, Json, Request, Response, broken, is_text

STAFF = {
    "Bearer clinic-manager-4c81d7": "manager",
    "Bearer clinic-desk-92be05": "receptionist",
    "Bearer clinic-physio-e3706a": "physio",
}
TREATMENTS = {
    code: {"code": code, "name": name, "durationMinutes": minutes, "pricePence": price}
    for code, name, minutes, price in [
        ("assessment", "Initial assessment", 60, 6500),
        ("follow-up", "Follow-up session", 30, 4200),
        ("massage", "Sports massage", 45, 5000),
    ]
}
STATUSES = ("booked", "arrived", "completed", "cancelled")
patients: dict[str, Json] = {}
deleted_patients: dict[str, Json] = {}
practitioners: dict[str, Json] = {}
appointments: dict[str, Json] = {}
notes: dict[str, list[Json]] = {}


def fail(status: int, message: str) -> Response:
    return Response(status, {"errors": [{"code": message.upper().replace(" ", "_"), "message": message}]})


app = App(fail)


def validate(**checks: object) -> None:
    errors = [
        {"code": "INVALID", "field": name, "message": f"{name} is missing or not valid"}
        for name, ok in checks.items()
        if not ok
    ]
    if errors:
        raise Response(422, {"errors": errors})


def signed_in(request: Request, *roles: str) -> str:
    header = request.headers.get("Authorization")
    role = STAFF.get(header or "")
    if header and not role and broken("unknown-token-accepted"):
        role = "receptionist"
    if not role:
        challenge = fail(401, "unauthenticated")
        challenge.headers["WWW-Authenticate"] = 'Bearer realm="clinic"'
        raise challenge
    if roles and role not in roles:
        raise fail(403, "forbidden")
    return role


def fields(request: Request, *known: str) -> Json:
    """The known fields of the body. Any others are ignored."""
    body = request.json() if request.raw else {}
    if body is None:
        raise fail(400, "malformed json")
    return {name: body[name] for name in known if name in body}


def find(table: dict[str, Json], key: str) -> Json:
    if key not in table:
        raise fail(404, "not found")
    return table[key]


def one_of(value: object, table: dict[str, Json]) -> bool:
    return isinstance(value, str) and value in table


def as_date(value: Any) -> date | None:
    with suppress(TypeError, ValueError):
        if str(day := date.fromisoformat(value)) == value:
            return day
    return None


def as_moment(value: Any) -> datetime | None:
    with suppress(TypeError, ValueError, OverflowError):
        if (moment := datetime.fromisoformat(value)).tzinfo and moment.year < 2200:
            return moment.astimezone(UTC)
    return None


def stamp(moment: datetime) -> str:
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")


def ok(data: object) -> Response:
    return Response(200, {"data": data})


def store(table: dict[str, Json], collection: str, values: Json) -> Response:
    key = str(uuid4())
    table[key] = {"id": key, **values, "createdAt": stamp(datetime.now(UTC))}
    return Response(201, {"data": table[key]}, {"Location": f"/v1/{collection}/{key}"})


def paged(request: Request, rows: list[Json]) -> Response:
    page, size = request.query.get("page", "1"), request.query.get("perPage", "20")
    validate(page=page.isdecimal() and int(page) > 0, perPage=size.isdecimal() and int(size) > 0)
    per_page = int(size) if broken("page-size-uncapped") else min(int(size), 50)
    first = (int(page) - 1) * per_page
    meta = {"page": int(page), "perPage": per_page, "total": len(rows)}
    return Response(200, {"data": rows[first : first + per_page], "meta": meta})


@app.route("GET", "/health")
def health(request: Request) -> Response:
    return Response(200, {"status": "ok"})


@app.route("GET", "/v1/me")
def me(request: Request) -> Response:
    return ok({"role": signed_in(request)})


@app.route("GET", "/v1/treatments")
def list_treatments(request: Request) -> Response:
    return ok(list(TREATMENTS.values()))


@app.route("GET", "/v1/treatments/{}")
def show_treatment(request: Request, code: str) -> Response:
    return ok(find(TREATMENTS, code))


@app.route("POST", "/v1/estimates")
def estimate(request: Request) -> Response:
    body = fields(request, "treatment", "sessions")
    sessions, fewest = body.get("sessions"), 0 if broken("zero-sessions-accepted") else 1
    validate(
        treatment=one_of(body.get("treatment"), TREATMENTS),
        sessions=type(sessions) is int and fewest <= sessions <= 12,
    )
    full = TREATMENTS[body["treatment"]]["pricePence"] * body["sessions"]
    discount = full // 10 if body["sessions"] >= 6 + broken("discount-starts-late") else 0
    return ok(body | {"discountPence": discount, "totalPence": full - discount})


def patient_fields(request: Request, current: Json) -> Json:
    new = current | fields(request, "fullName", "dateOfBirth", "email", "phone", "referral", "smsReminders")
    born, email = as_date(new.get("dateOfBirth")), new["email"]
    validate(
        fullName=is_text(new.get("fullName")) and len(new["fullName"]) <= 100,
        dateOfBirth=born and (born <= date.today() or broken("future-birth-date-accepted")),
        email=email is None or (is_text(email) and re.fullmatch(r"[^@\s]+@[^@\s]+\.[^@\s]+", email)),
        phone=new["phone"] is None or is_text(new["phone"]),
        referral=new["referral"] in ("self", "gp", "insurer"),
        smsReminders=isinstance(new["smsReminders"], bool),
    )
    return new | {"email": email.lower()} if email and not broken("email-not-lowercased") else new


@app.route("POST", "/v1/patients")
def register_patient(request: Request) -> Response:
    signed_in(request)
    reminders = not broken("reminders-default-off")
    defaults = {"email": None, "phone": None, "referral": "self", "smsReminders": reminders}
    return store(patients, "patients", patient_fields(request, defaults))


@app.route("GET", "/v1/patients")
def list_patients(request: Request) -> Response:
    signed_in(request)
    wanted = request.query.get("search", "").casefold()
    matches = str.startswith if broken("search-matches-prefix-only") else str.__contains__
    return paged(
        request, [p for p in reversed(patients.values()) if matches(p["fullName"].casefold(), wanted)]
    )


@app.route("GET", "/v1/patients/{}")
def show_patient(request: Request, key: str) -> Response:
    signed_in(request)
    return ok(find(patients | deleted_patients if broken("deleted-patient-readable") else patients, key))


@app.route("PATCH", "/v1/patients/{}")
def edit_patient(request: Request, key: str) -> Response:
    signed_in(request)
    patient = find(patients, key)
    patient.update(
        patient_fields(request, patient | {"phone": None} if broken("patch-drops-phone") else patient)
    )
    return ok(patient)


@app.route("DELETE", "/v1/patients/{}")
def delete_patient(request: Request, key: str) -> Response:
    signed_in(request, "manager")
    find(patients, key)
    due = any(a["patientId"] == key and a["status"] in ("booked", "arrived") for a in appointments.values())
    if due and not broken("booked-patient-deletable"):
        return fail(409, "has appointments")
    deleted_patients[key] = patients.pop(key)
    return Response(204)


def practitioner_fields(request: Request, current: Json) -> Json:
    new = current | fields(request, "displayName", "specialty", "active")
    validate(
        displayName=is_text(new.get("displayName")) and len(new["displayName"]) <= 60,
        specialty=new["specialty"] in ("general", "sports", "neuro", "paediatric"),
        active=isinstance(new["active"], bool),
    )
    return new


@app.route("POST", "/v1/practitioners")
def add_practitioner(request: Request) -> Response:
    signed_in(request, "manager", "physio" if broken("physio-adds-practitioners") else "manager")
    values = practitioner_fields(request, {"specialty": "general", "active": True})
    return store(practitioners, "practitioners", values)


@app.route("GET", "/v1/practitioners")
def list_practitioners(request: Request) -> Response:
    signed_in(request)
    wanted = request.query.get("specialty")
    return paged(request, [p for p in reversed(practitioners.values()) if wanted in (None, p["specialty"])])


@app.route("GET", "/v1/practitioners/{}")
def show_practitioner(request: Request, key: str) -> Response:
    signed_in(request)
    return ok(find(practitioners, key))


@app.route("PATCH", "/v1/practitioners/{}")
def edit_practitioner(request: Request, key: str) -> Response:
    signed_in(request, "manager")
    practitioner = find(practitioners, key)
    practitioner.update(practitioner_fields(request, practitioner))
    return ok(practitioner)


def diary(practitioner: str) -> list[Json]:
    """The appointments that take up a practitioner's time."""
    theirs = [a for a in appointments.values() if a["practitionerId"] == practitioner]
    return [a for a in theirs if a["status"] != "cancelled" or broken("cancelled-slot-stays-taken")]


def overlaps(booked: Json, start: str, end: str) -> bool:
    return start < booked["endsAt"] and booked["startsAt"] < end


@app.route("GET", "/v1/practitioners/{}/availability")
def availability(request: Request, key: str) -> Response:
    signed_in(request)
    practitioner, day = find(practitioners, key), as_date(request.query.get("date"))
    validate(date=day)
    free = []
    if day and day.weekday() < 5 and practitioner["active"]:
        for slot in range(20):
            start = datetime.combine(day, time(8)) + timedelta(minutes=30 * slot)
            if not any(overlaps(a, stamp(start), stamp(start + timedelta(minutes=30))) for a in diary(key)):
                free.append(start.strftime("%H:%M"))
    return ok({"date": str(day), "slots": free})


def clashes(booked: Json, start: str, end: str) -> bool:
    if broken("partial-overlap-allowed"):
        return start == booked["startsAt"]
    return overlaps(booked, start, end) or (start == booked["endsAt"] and broken("back-to-back-refused"))


def claim_time(wanted: Json) -> Json:
    """The start and end of an appointment, if the clinic is open and the practitioner is free."""
    start = as_moment(wanted.get("startsAt"))
    validate(startsAt=start and start > datetime.now(UTC))
    assert start
    end = start + timedelta(minutes=TREATMENTS[wanted["treatment"]]["durationMinutes"])
    closing = datetime.combine(start.date(), time(18), UTC)
    in_hours = start.hour >= 8 and (start < closing if broken("runs-past-closing") else end <= closing)
    validate(startsAt=in_hours and start.weekday() < 5 + broken("saturday-bookable"))
    others = [a for a in diary(wanted["practitionerId"]) if a["id"] != wanted.get("id")]
    if any(clashes(a, stamp(start), stamp(end)) for a in others):
        raise fail(409, "slot taken")
    return {"startsAt": stamp(start), "endsAt": stamp(end)}


@app.route("POST", "/v1/appointments")
def book(request: Request) -> Response:
    signed_in(request)
    body = fields(request, "patientId", "practitionerId", "treatment", "startsAt")
    validate(
        patientId=one_of(body.get("patientId"), patients),
        practitionerId=one_of(body.get("practitionerId"), practitioners),
        treatment=one_of(body.get("treatment"), TREATMENTS),
        startsAt=as_moment(body.get("startsAt")),
    )
    if not practitioners[body["practitionerId"]]["active"]:
        return fail(409, "practitioner inactive")
    extras = {
        "status": "booked",
        "pricePence": TREATMENTS[body["treatment"]]["pricePence"],
        "cancelReason": None,
    }
    return store(appointments, "appointments", body | claim_time(body) | extras)


@app.route("GET", "/v1/appointments")
def list_appointments(request: Request) -> Response:
    signed_in(request)
    validate(status=request.query.get("status", "booked") in STATUSES)
    rows = list(appointments.values())
    for name in ("patientId", "practitionerId", "status"):
        rows = [a for a in rows if request.query.get(name) in (None, a[name])]
    return paged(request, rows if broken("diary-unsorted") else sorted(rows, key=lambda a: a["startsAt"]))


@app.route("GET", "/v1/appointments/{}")
def show_appointment(request: Request, key: str) -> Response:
    signed_in(request)
    return ok(find(appointments, key))


def in_status(key: str, *allowed: str) -> Json:
    appointment = find(appointments, key)
    if appointment["status"] not in allowed:
        raise fail(409, "wrong status")
    return appointment


@app.route("PATCH", "/v1/appointments/{}")
def reschedule(request: Request, key: str) -> Response:
    signed_in(request)
    appointment = in_status(key, "booked")
    times = claim_time(appointment | fields(request, "startsAt"))
    if broken("reschedule-keeps-end"):
        del times["endsAt"]
    appointment.update(times)
    return ok(appointment)


@app.route("POST", "/v1/appointments/{}/cancel")
def cancel(request: Request, key: str) -> Response:
    signed_in(request)
    appointment, reason = in_status(key, "booked"), fields(request, "reason").get("reason")
    validate(reason=reason is None or is_text(reason))
    appointment.update(status="cancelled", cancelReason=reason)
    return ok(appointment)


@app.route("POST", "/v1/appointments/{}/check-in")
def check_in(request: Request, key: str) -> Response:
    signed_in(request)
    appointment = in_status(key, "booked")
    if not broken("check-in-not-saved"):
        appointment["status"] = "arrived"
    return ok(appointment | {"status": "arrived"})


@app.route("POST", "/v1/appointments/{}/complete")
def complete(request: Request, key: str) -> Response:
    signed_in(request, "manager", "physio")
    appointment = in_status(key, "arrived", "booked" if broken("complete-skips-check-in") else "arrived")
    appointment["status"] = "completed"
    return ok(appointment)


@app.route("POST", "/v1/appointments/{}/notes")
def write_note(request: Request, key: str) -> Response:
    role = signed_in(request, "manager", "physio")
    find(appointments, key)
    body = {"painScore": None} | fields(request, "text", "painScore")
    score = body["painScore"]
    validate(
        text=is_text(body.get("text")), painScore=score is None or (type(score) is int and 0 <= score <= 10)
    )
    note = {"id": str(uuid4()), **body, "authorRole": role}
    notes.setdefault(key, []).append(note)
    return Response(201, {"data": note})


@app.route("GET", "/v1/appointments/{}/notes")
def read_notes(request: Request, key: str) -> Response:
    signed_in(
        request, "manager", "physio", "receptionist" if broken("receptionist-reads-notes") else "physio"
    )
    find(appointments, key)
    return ok(notes.get(key, []))


app.serve()
