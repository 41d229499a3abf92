"""An allotment site: nested resources, UUIDs, `data` and `meta` lists, coded errors and bearer tokens."""

import re
import uuid
from datetime import UTC, date, datetime, timedelta

from web import App, Json, Request, Response, broken, is_text

SOILS = ("clay", "loam", "sand")
USERS = {
    "tok-ivy-5d1c90": {"username": "ivy", "role": "gardener"},
    "tok-noor-77ab42": {"username": "noor", "role": "gardener"},
    "tok-warden-e3f608": {"username": "warden", "role": "warden"},
    "open-day-demo": {"username": "demo", "role": "visitor"},
}
COLUMNS = ("slug", "name", "family", "days_to_harvest", "spacing_cm", "hardy")
CROPS: dict[str, Json] = {
    row[0]: dict(zip(COLUMNS, row, strict=True))
    for row in (
        ("beetroot", "Beetroot", "amaranth", 60, 10, True),
        ("broad-bean", "Broad bean", "legume", 110, 20, True),
        ("courgette", "Courgette", "cucurbit", 55, 90, False),
        ("kale", "Kale", "brassica", 70, 45, True),
        ("pea", "Pea", "legume", 80, 5, True),
        ("radish", "Radish", "brassica", 28, 3, True),
        ("runner-bean", "Runner bean", "legume", 90, 15, False),
        ("tomato", "Tomato", "nightshade", 120, 50, False),
    )
}
plots: dict[str, Json] = {}
plantings: dict[str, Json] = {}
harvests: dict[str, Json] = {}
notices: dict[str, Json] = {}
enquiries: dict[str, Json] = {}


def fail(status: int, code: str, **more: str) -> Response:
    code = code.replace(" ", "_")
    return Response(status, {"error": {"code": code, "message": code.replace("_", " ").capitalize(), **more}})


app = App(fail)


def require(**valid: bool) -> None:
    for name, ok in valid.items():
        if not ok:
            raise fail(422, "validation_failed", field=name)


def body_of(request: Request) -> Json:
    if request.headers.get_content_type() != "application/json" and not broken("any-media-type-accepted"):
        raise fail(415, "unsupported_media_type")
    if (body := request.json()) is None:
        raise fail(500 if broken("bad-json-crashes") else 400, "invalid_json")
    return body


def is_number(value: object, above: float, most: float) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and above < value <= most


def day_of(value: object) -> date | None:
    try:
        return date.fromisoformat(value) if isinstance(value, str) else None
    except ValueError:
        return None


def user_of(request: Request) -> Json:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme == "Bearer" and token in USERS:
        return USERS[token]
    if token and broken("unknown-token-is-a-visitor"):
        return USERS["open-day-demo"]
    refusal = fail(401, "unauthorized")
    if not broken("no-challenge-header"):
        refusal.headers["WWW-Authenticate"] = "Bearer"
    raise refusal


def find(table: dict[str, Json], key: str) -> Json:
    if key not in table:
        raise fail(404, "not_found")
    return table[key]


def own_plot(request: Request, key: str, *, anyone: bool = False) -> Json:
    user, plot = user_of(request), find(plots, key)
    if plot["owner"] != user["username"] and user["role"] != "warden" and not anyone:
        raise fail(403, "forbidden")
    return plot


def own_planting(request: Request, key: str) -> Json:
    user_of(request)
    planting = find(plantings, key)
    if planting["plot_id"] in plots:
        own_plot(request, planting["plot_id"])
    return planting


def store(table: dict[str, Json], fields: Json) -> Json:
    row = {"id": str(uuid.uuid4()), **fields, "created_at": datetime.now(UTC).isoformat()}
    table[row["id"]] = row
    return row


def children(table: dict[str, Json], field: str, key: str) -> list[Json]:
    return [row for row in table.values() if row[field] == key]


def listing(request: Request, rows: list[Json]) -> Response:
    limit, offset = request.query.get("limit"), request.query.get("offset", "0")
    most = 101 if broken("limit-ceiling-off-by-one") else 100
    if not offset.isdecimal() or not (limit is None or (limit.isdecimal() and 1 <= int(limit) <= most)):
        return fail(400, "invalid_query")
    start = int(offset) + (int(offset) > 0 and broken("offset-skips-a-row"))
    page = rows[start:][: int(limit) if limit else None]
    total = len(page if limit and broken("total-is-page-length") else rows)
    return Response(200, {"data": page, "meta": {"total": total, "offset": int(offset)}})


@app.route("GET", "/healthz")
def health(request: Request) -> Response:
    request_id = request.headers.get("X-Request-Id")
    if not request_id or broken("request-id-replaced"):
        request_id = uuid.uuid4().hex
    caching = "no-cache" if broken("health-may-be-stored") else "no-store"
    return Response(200, {"status": "ok"}, {"X-Request-Id": request_id, "Cache-Control": caching})


@app.route("GET", "/v1/site")
def site(request: Request) -> Response:
    hours = {"opens": "07:00", "closes": "21:00"}
    about = {"name": "Mill Lane Allotments", "hours": hours, "water_points": 6}
    if broken("water-points-is-text"):
        about["water_points"] = "6"
    if broken("gate-code-published"):
        about["gate_code"] = "4471"
    return Response(200, about)


@app.route("GET", "/crops")
def old_crops(request: Request) -> Response:
    return Response(308, None, {"Location": "/v1/site" if broken("redirect-goes-astray") else "/v1/crops"})


def matching_crops(query: dict[str, str]) -> list[Json]:
    rows = [dict(row) for row in CROPS.values()]
    if family := query.get("family"):
        kept = [row for row in rows if row["family"] == family]
        if kept and broken("family-filter-keeps-last-row"):
            kept.append(rows[-1])
        rows = rows if not kept and broken("no-match-lists-everything") else kept
    if hardy := query.get("hardy"):
        rows = [row for row in rows if row["hardy"] == (hardy == "true" or broken("false-read-as-true"))]
    if text := query.get("q"):
        text = text if broken("search-minds-case") else text.lower()
        rows = [row for row in rows if text in row["name"].lower()]
    return rows


@app.route("GET", "/v1/crops")
def list_crops(request: Request) -> Response:
    rows = matching_crops(request.query)
    if request.query.get("sort") == "days_to_harvest":
        kind = str if broken("days-sorted-as-text") else int
        rows.sort(key=lambda row: kind(row["days_to_harvest"]))
    if not request.query and broken("one-crop-lacks-family"):
        del rows[5]["family"]
    response = listing(request, rows)
    response.headers["Access-Control-Allow-Origin"] = "*"
    return response


@app.route("GET", "/v1/crops/{}")
def get_crop(request: Request, slug: str) -> Response:
    if slug not in CROPS and broken("unknown-crop-has-wrong-code"):
        return fail(404, "validation_failed")
    crop = find(CROPS, slug)
    return Response(200, crop | {"hardy": int(crop["hardy"])} if broken("hardy-is-a-number") else crop)


@app.route("GET", "/v1/exports/crops.csv")
def export_crops(request: Request) -> Response:
    lines = [",".join(COLUMNS), *(",".join(map(str, row.values())) for row in CROPS.values())]
    headers = {"Content-Type": "text/csv", "Content-Disposition": 'attachment; filename="crops.csv"'}
    if broken("export-drops-last-crop"):
        lines.pop()
    if broken("export-is-inline"):
        headers["Content-Disposition"] = 'inline; filename="crops.csv"'
    return Response(200, "\n".join(lines) + "\n", headers)


@app.route("POST", "/v1/spacing")
def spacing(request: Request) -> Response:
    body = body_of(request)
    length = body.get("row_length_cm", 0)
    floor = -1000 if length and broken("negative-row-accepted") else 0
    require(crop=str(body.get("crop")) in CROPS, row_length_cm=is_number(length, floor, 10_000))
    gap = CROPS[body["crop"]]["spacing_cm"]
    return Response(200, {"plants": int(length // gap) + broken("one-plant-too-many"), "spacing_cm": gap})


@app.route("POST", "/v1/enquiries")
def enquire(request: Request) -> Response:
    body = body_of(request)
    name, email = body.get("name"), body.get("email")
    is_email = bool(re.fullmatch(r"[^@\s]+@[^@\s]+\.\w+", str(email)))
    if is_text(email) and not is_email and broken("bad-email-blames-name"):
        require(name=False)
    require(name=is_text(name), email=is_email)
    status = "new" if broken("enquiry-has-wrong-status") else "received"
    return Response(201, store(enquiries, {"name": name, "email": email, "status": status}))


@app.route("GET", "/v1/enquiries")
def list_enquiries(request: Request) -> Response:
    role = user_of(request)["role"]
    if role != "warden" and not (role == "gardener" and broken("gardeners-read-enquiries")):
        return fail(403, "forbidden")
    return listing(request, list(reversed(enquiries.values())))


@app.route("GET", "/v1/me")
def me(request: Request) -> Response:
    user = user_of(request)
    if broken("profile-leaks-token"):
        user = user | {"token": request.headers["Authorization"].split()[-1]}
    return Response(200, user)


def checked_plot(fields: Json, owner: str) -> Json:
    name, area = fields.get("name", ""), fields.get("area_m2")
    soil, notes = fields.get("soil", "loam"), fields.get("notes", "")
    named = is_text(name) or (broken("blank-name-accepted") and isinstance(name, str) and name != "")
    require(
        name=named and len(name) <= (61 if broken("name-limit-off-by-one") else 60),
        area_m2=is_number(area, 0, 500) or (area == 0 and broken("zero-area-accepted")),
        soil=soil in SOILS or broken("any-soil-accepted"),
        notes=isinstance(notes, str),
    )
    return {"name": name, "area_m2": area, "soil": soil, "notes": notes, "owner": owner}


@app.route("POST", "/v1/plots")
def create_plot(request: Request) -> Response:
    user = user_of(request)
    if user["role"] == "visitor" and not broken("visitor-may-write"):
        return fail(403, "forbidden")
    body = body_of(request)
    if "name" not in body and broken("missing-name-is-400"):
        return fail(400, "validation_failed", field="name")
    if "soil" not in body and broken("default-soil-is-clay"):
        body["soil"] = "clay"
    plot = store(plots, checked_plot(body, user["username"]) | {"archived": False})
    key = uuid.uuid4() if broken("location-points-nowhere") else plot["id"]
    return Response(201, plot, {"Location": f"/v1/plots/{key}"})


@app.route("GET", "/v1/plots")
def list_plots(request: Request) -> Response:
    user, soil = user_of(request), request.query.get("soil")
    everyone = user["role"] == "warden" or broken("list-shows-all-owners")
    rows = [row for row in reversed(plots.values()) if everyone or row["owner"] == user["username"]]
    if request.query.get("include_archived") != "true" or broken("include-archived-ignored"):
        rows = [row for row in rows if not row["archived"] or broken("archived-still-listed")]
    if soil:
        rows = [row for row in rows if row["soil"] == soil or broken("soil-filter-ignored")]
    return listing(request, rows[::-1] if broken("plots-oldest-first") else rows)


@app.route("GET", "/v1/plots/{}")
def get_plot(request: Request, key: str) -> Response:
    return Response(200, own_plot(request, key))


@app.route("PATCH", "/v1/plots/{}")
def update_plot(request: Request, key: str) -> Response:
    plot = own_plot(request, key, anyone=broken("anyone-may-edit-a-plot"))
    body = body_of(request)
    if broken("refused-patch-is-saved") and not is_number(body.get("area_m2", 1), 0, 500):
        plot["area_m2"] = body["area_m2"]
    changed = plot | checked_plot(plot | body, plot["owner"])
    if "notes" not in body and broken("patch-clears-notes"):
        changed["notes"] = ""
    if not broken("patch-not-saved"):
        plot |= changed
    return Response(200, changed)


@app.route("DELETE", "/v1/plots/{}")
def delete_plot(request: Request, key: str) -> Response:
    if "Authorization" not in request.headers and broken("anonymous-delete-goes-through"):
        plots.pop(key, None)
        return Response(204)
    if key not in plots and broken("deleting-a-missing-plot-succeeds"):
        user_of(request)
        return Response(204)
    own_plot(request, key)
    if any(row["status"] == "growing" for row in children(plantings, "plot_id", key)):
        if broken("refused-delete-goes-through"):
            del plots[key]
        return fail(409, "plot_in_use")
    if not broken("plot-delete-does-nothing"):
        del plots[key]
    for row in [] if broken("plantings-outlive-their-plot") else children(plantings, "plot_id", key):
        del plantings[row["id"]]
    return Response(204)


@app.route("POST", "/v1/plots/{}/archive")
def archive_plot(request: Request, key: str) -> Response:
    plot = own_plot(request, key)
    plot["archived"] = True
    return Response(200, plot)


@app.route("POST", "/v1/plots/{}/plantings")
def create_planting(request: Request, key: str) -> Response:
    user_of(request)
    plot = {} if key not in plots and broken("planting-needs-no-plot") else own_plot(request, key)
    body = body_of(request)
    crop, quantity, sown = body.get("crop"), body.get("quantity"), day_of(body.get("sown_on"))
    latest = date.max if broken("future-sowing-accepted") else datetime.now(UTC).date()
    require(
        crop=str(crop) in CROPS,
        quantity=type(quantity) is int and quantity >= 1,
        sown_on=sown is not None and sown <= latest,
    )
    if plot.get("archived") and not broken("archived-plot-takes-plantings"):
        return fail(409, "plot_archived")
    days = CROPS[body["crop"]]["days_to_harvest"] - broken("ready-a-day-early")
    ready = date.fromisoformat(body["sown_on"]) + timedelta(days=days)
    fields = {"plot_id": key, "crop": crop, "quantity": quantity, "sown_on": str(sown)}
    planting = store(plantings, fields | {"ready_on": str(ready), "status": "growing", "harvested_g": 0})
    return Response(201, planting)


@app.route("GET", "/v1/plots/{}/plantings")
def list_plantings(request: Request, key: str) -> Response:
    own_plot(request, key)
    rows = children(plantings, "plot_id", key)
    return listing(request, list(plantings.values()) if broken("plantings-of-every-plot") else rows)


@app.route("GET", "/v1/plantings/{}")
def get_planting(request: Request, key: str) -> Response:
    return Response(200, own_planting(request, key))


@app.route("POST", "/v1/plantings/{}/clear")
def clear_planting(request: Request, key: str) -> Response:
    planting = own_planting(request, key)
    if planting["status"] == "cleared" and not broken("cleared-twice"):
        return fail(409, "already_cleared")
    planting["status"] = "cleared"
    return Response(200, planting)


@app.route("POST", "/v1/plantings/{}/harvests")
def log_harvest(request: Request, key: str) -> Response:
    planting, weight = own_planting(request, key), body_of(request).get("weight_g", 0)
    require(weight_g=type(weight) is int and weight >= 1)
    if planting["status"] == "cleared":
        if broken("refused-harvest-is-stored"):
            store(harvests, {"planting_id": key, "weight_g": weight})
        return fail(409, "already_cleared")
    retry_key = request.headers.get("Idempotency-Key")
    for earlier in children(harvests, "planting_id", key) if retry_key else []:
        if earlier.get("idempotency_key") == retry_key:
            planting["harvested_g"] += weight * broken("retry-counts-twice")
            return Response(201, earlier)
    planting["harvested_g"] = weight + (0 if broken("total-is-last-harvest") else planting["harvested_g"])
    harvest = store(harvests, {"planting_id": key, "weight_g": weight, "idempotency_key": retry_key})
    return Response(201, harvest)


@app.route("GET", "/v1/plantings/{}/harvests")
def list_harvests(request: Request, key: str) -> Response:
    own_planting(request, key)
    rows = children(harvests, "planting_id", key)
    return listing(request, rows[:-1] if broken("harvest-list-drops-newest") else rows)


@app.route("POST", "/v1/notices")
def post_notice(request: Request) -> Response:
    user, body = user_of(request), body_of(request)
    title, text, pinned = body.get("title"), body.get("text"), body.get("pinned", False)
    fields = {"title": title, "text": text, "pinned": pinned is True}
    if user["role"] != "warden":
        if broken("refused-notice-is-posted"):
            store(notices, fields)
        return fail(403, "forbidden")
    require(title=is_text(title), text=is_text(text), pinned=isinstance(pinned, bool))
    return Response(201, store(notices, fields))


@app.route("GET", "/v1/notices")
def list_notices(request: Request) -> Response:
    rows = list(reversed(notices.values()))
    if not broken("pins-ignored"):
        rows.sort(key=lambda row: not row["pinned"])
    return listing(request, rows)


@app.route("DELETE", "/v1/notices/{}")
def delete_notice(request: Request, key: str) -> Response:
    if user_of(request)["role"] != "warden":
        return fail(403, "forbidden")
    find(notices, key)
    if not broken("notice-delete-does-nothing"):
        del notices[key]
    return Response(204)


app.serve()
