"""A neighbourhood tool shed: snake_case, ids like T-101, cursor pages, coded errors, bearer tokens."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from itertools import count
from typing import Any

from web import App, Json, Request, Response, broken, is_text

PEOPLE = {
    "Bearer shed-ruth-6f02c9": {"handle": "ruth", "role": "keeper"},
    "Bearer shed-nadia-b817e4": {"handle": "nadia", "role": "member"},
    "Bearer shed-theo-39ad50": {"handle": "theo", "role": "member"},
}
MAX_DAYS = {"cleaning": 3, "decorating": 21, "garden": 14, "woodwork": 7}
CONDITIONS = ("good", "worn", "broken")
serial = count(101)
tools: dict[str, Json] = {}
removed: dict[str, Json] = {}
loans: dict[str, Json] = {}
holds: dict[str, list[str]] = {}
reviews: dict[str, list[Json]] = {}


def refuse(status: int, code: str, field: str | None = None) -> Response:
    return Response(status, {"error": {"code": code.replace(" ", "_"), "field": field}})


app = App(refuse)


def whoami(request: Request, keeper_only: bool = False) -> Json:
    header = request.headers.get("Authorization")
    if header not in PEOPLE:
        if header and broken("bad-token-gets-403"):
            raise refuse(403, "forbidden")
        challenge = refuse(401, "unauthenticated")
        challenge.headers["WWW-Authenticate"] = "Bearer"
        raise challenge
    if keeper_only and PEOPLE[header]["role"] != "keeper":
        raise refuse(403, "forbidden")
    return PEOPLE[header]


def payload(request: Request, *known: str) -> Json:
    body = request.json() if request.raw else {}
    if body is None:
        raise refuse(400, "malformed_json")
    for key in body:
        if key not in known:
            raise refuse(400, "unknown_field", key)
    return body


def need(field: str, ok: object) -> None:
    if not ok:
        raise refuse(400, "invalid_field", field)


def between(value: Any, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


def day_in(body: Json, field: str) -> date:
    """The date that a field holds, or today if it is left out."""
    written = body.get(field, str(date.today()))
    with suppress(TypeError, ValueError):
        day = date.fromisoformat(written)
        if str(day) == written and 2000 <= day.year < 2100:
            return day
    raise refuse(400, "invalid_field", field)


def lookup(table: dict[str, Any], key: str) -> Any:
    if key not in table:
        raise refuse(404, "not_found")
    return table[key]


def number(record: Json) -> int:
    return int(record["id"][2:])


def listing(request: Request, records: list[Json], show: Callable[[Json], Json] = dict) -> Response:
    size, cursor = request.query.get("page_size", "25"), request.query.get("cursor")
    need("page_size", size.isdecimal() and 1 <= int(size) <= 100)
    records = sorted(records, key=number, reverse=True)
    if cursor is not None:
        need("cursor", cursor.isdecimal())
        records = [each for each in records if number(each) < int(cursor) + broken("cursor-repeats-item")]
    items = records[: int(size)]
    following = str(number(items[-1])) if len(records) > len(items) else None
    return Response(200, {"items": [show(each) for each in items], "next_cursor": following})


@app.route("GET", "/healthz")
def healthz(request: Request) -> Response:
    return Response(200, {"ok": True})


@app.route("GET", "/me")
def me(request: Request) -> Response:
    return Response(200, whoami(request))


@app.route("GET", "/categories")
def categories(request: Request) -> Response:
    return Response(200, {"items": [{"slug": slug, "max_days": days} for slug, days in MAX_DAYS.items()]})


@app.route("GET", "/categories/{}")
def category(request: Request, slug: str) -> Response:
    return Response(200, {"slug": slug, "max_days": lookup(MAX_DAYS, slug)})


def card(tool: Json) -> Json:
    stars = [review["stars"] for review in reviews[tool["id"]]]
    rating = round(sum(stars) / len(stars), 1) if stars else None
    if stars and broken("rating-truncated"):
        rating = sum(stars) // len(stars)
    return tool | {"rating": rating, "review_count": len(stars)}


def tagged(status: int, tool: Json, **headers: str) -> Response:
    return Response(status, card(tool), {"ETag": f'"{tool["revision"]}"', **headers})


def tool_fields(request: Request, current: Json) -> Json:
    tool = current | payload(request, "name", "category", "deposit_pence", "condition", "tags")
    need("name", is_text(tool.get("name")) and len(tool["name"]) <= 80 + broken("long-name-accepted"))
    need("category", tool.get("category") in list(MAX_DAYS))
    least = -20000 if broken("negative-deposit-accepted") else 0
    need("deposit_pence", between(tool["deposit_pence"], least, 20000))
    need("condition", tool["condition"] in CONDITIONS)
    need("tags", isinstance(tool["tags"], list) and len(tool["tags"]) <= 5)
    need("tags", all(map(is_text, tool["tags"])))
    return tool if broken("name-not-trimmed") else tool | {"name": tool["name"].strip()}


@app.route("POST", "/tools")
def register(request: Request) -> Response:
    whoami(request, keeper_only=True)
    fields = tool_fields(request, {"deposit_pence": 0, "condition": "good", "tags": []})
    key = f"T-{next(serial)}"
    tools[key], holds[key], reviews[key] = {"id": key, **fields, "on_shelf": True, "revision": 1}, [], []
    return tagged(201, tools[key], Location=f"/tools/{key}")


@app.route("GET", "/tools")
def catalogue(request: Request) -> Response:
    whoami(request)
    found = list((tools | removed if broken("deleted-tool-still-listed") else tools).values())
    if "category" in request.query:
        need("category", request.query["category"] in MAX_DAYS)
        found = [tool for tool in found if tool["category"] == request.query["category"]]
    fold = str if broken("search-case-sensitive") else str.casefold
    return listing(request, [t for t in found if fold(request.query.get("q", "")) in fold(t["name"])], card)


@app.route("GET", "/tools/{}")
def show_tool(request: Request, key: str) -> Response:
    whoami(request)
    return tagged(200, lookup(tools, key))


@app.route("PATCH", "/tools/{}")
def edit_tool(request: Request, key: str) -> Response:
    whoami(request, keeper_only=True)
    tool = lookup(tools, key)
    fresh = request.headers.get("If-Match") in (None, "*", f'"{tool["revision"]}"')
    if not fresh and not broken("stale-etag-accepted"):
        return refuse(412, "stale_revision")
    fields = tool_fields(request, tool | {"tags": []} if broken("patch-clears-tags") else tool)
    tool.update(fields, revision=tool["revision"] + 1)
    return tagged(200, tool)


@app.route("DELETE", "/tools/{}")
def delete_tool(request: Request, key: str) -> Response:
    whoami(request, keeper_only=not broken("member-deletes-tools"))
    if not lookup(tools, key)["on_shelf"]:
        return refuse(409, "tool_on_loan")
    removed[key] = tools.pop(key)
    return Response(204)


@app.route("GET", "/tools/{}/holds")
def queue(request: Request, key: str) -> Response:
    whoami(request)
    waiting = holds[lookup(tools, key)["id"]]
    return Response(200, {"items": [{"handle": who, "position": n} for n, who in enumerate(waiting, 1)]})


@app.route("PUT", "/tools/{}/holds/mine")
def join_queue(request: Request, key: str) -> Response:
    who = whoami(request)["handle"]
    waiting = holds[lookup(tools, key)["id"]]
    new = who not in waiting
    if new or broken("hold-duplicated"):
        waiting.append(who)
    return Response(201 if new else 200, {"handle": who, "position": waiting.index(who) + 1})


@app.route("DELETE", "/tools/{}/holds/mine")
def leave_queue(request: Request, key: str) -> Response:
    who = whoami(request)["handle"]
    waiting = holds[lookup(tools, key)["id"]]
    if who not in waiting:
        return refuse(404, "not_found")
    waiting.remove(who)
    return Response(204)


@app.route("GET", "/tools/{}/reviews")
def read_reviews(request: Request, key: str) -> Response:
    whoami(request)
    return listing(request, reviews[lookup(tools, key)["id"]])


@app.route("POST", "/tools/{}/reviews")
def write_review(request: Request, key: str) -> Response:
    who = whoami(request)["handle"]
    written = reviews[lookup(tools, key)["id"]]
    body = {"comment": ""} | payload(request, "stars", "comment")
    need("stars", between(body.get("stars"), 1, 5 - broken("five-stars-refused")))
    need("comment", isinstance(body["comment"], str) and len(body["comment"]) <= 280)
    if any(review["author"] == who for review in written):
        return refuse(409, "already_reviewed")
    written.append({"id": f"R-{next(serial)}", "author": who, **body})
    return Response(201, written[-1])


def may_see(person: Json, loan: Json) -> bool:
    return person["role"] == "keeper" or person["handle"] == loan["borrower"]


@app.route("POST", "/loans")
def borrow(request: Request) -> Response:
    who, body = whoami(request)["handle"], payload(request, "tool_id", "days", "starts_on")
    need("tool_id", is_text(body.get("tool_id")) and body["tool_id"] in tools)
    tool = tools[body["tool_id"]]
    longest, waiting = MAX_DAYS[tool["category"]], holds[tool["id"]]
    days, start = body.get("days", longest), day_in(body, "starts_on")
    need("days", between(days, 1, longest))
    if not tool["on_shelf"] and not broken("lent-twice"):
        return refuse(409, "tool_on_loan")
    if tool["condition"] == "broken":
        return refuse(409, "tool_broken")
    if waiting and who not in (waiting if broken("queue-order-ignored") else waiting[:1]):
        return refuse(409, "tool_held")
    waiting[:] = [other for other in waiting if other != who]
    tool.update(on_shelf=False, revision=tool["revision"] + 1)
    key = f"L-{next(serial)}"
    loans[key] = {
        "id": key,
        "tool_id": tool["id"],
        "borrower": who,
        "state": "out",
        "days": days,
        "starts_on": str(start),
        "due_on": str(start + timedelta(days - broken("due-a-day-early"))),
        "renewals": 0,
        "deposit_pence": tool["deposit_pence"],
        "returned_on": None,
        "late_fee_pence": 0,
    }
    return Response(201, loans[key], {"Location": f"/loans/{key}"})


@app.route("GET", "/loans")
def ledger(request: Request) -> Response:
    person, state = whoami(request), request.query.get("state")
    need("state", state in (None, "out", "returned"))
    mine = [loan for loan in loans.values() if may_see(person, loan) or broken("loan-list-unscoped")]
    return listing(request, [loan for loan in mine if state in (None, loan["state"])])


@app.route("GET", "/loans/{}")
def show_loan(request: Request, key: str) -> Response:
    person, loan = whoami(request), lookup(loans, key)
    if may_see(person, loan) or broken("loan-readable-by-anyone"):
        return Response(200, loan)
    return refuse(403, "forbidden")


@app.route("POST", "/loans/{}/renew")
def renew(request: Request, key: str) -> Response:
    person, loan = whoami(request), lookup(loans, key)
    if not may_see(person, loan):
        return refuse(403, "forbidden")
    if loan["state"] != "out":
        return refuse(409, "loan_closed")
    if holds[loan["tool_id"]]:
        return refuse(409, "tool_held")
    if loan["renewals"] >= 2 + broken("third-renewal-allowed"):
        return refuse(409, "renewal_limit")
    loan["due_on"] = str(date.fromisoformat(loan["due_on"]) + timedelta(7))
    loan["renewals"] += 1
    return Response(200, loan)


@app.route("POST", "/loans/{}/return")
def check_in(request: Request, key: str) -> Response:
    whoami(request, keeper_only=True)
    loan, body = lookup(loans, key), payload(request, "returned_on", "condition")
    if loan["state"] != "out":
        return refuse(409, "loan_closed")
    tool, day = lookup(tools, loan["tool_id"]), day_in(body, "returned_on")
    condition = body.get("condition", tool["condition"])
    need("returned_on", str(day) >= loan["starts_on"])
    need("condition", condition in CONDITIONS)
    fee = 50 * max(0, (day - date.fromisoformat(loan["due_on"])).days)
    loan.update(state="returned", returned_on=str(day))
    loan["late_fee_pence"] = fee if broken("late-fee-uncapped") else min(fee, 1000)
    tool.update(on_shelf=not broken("return-leaves-tool-out"), revision=tool["revision"] + 1)
    if not broken("return-drops-condition"):
        tool["condition"] = condition
    return Response(200, loan)


app.serve()
