"""A lending library: integer ids, bare JSON, an API key, and a file that survives a restart."""

import csv
import io
import json
import os
import re
from pathlib import Path

from web import App, Json, Request, Response, broken, is_text

FILE = Path(os.environ["DATA_DIR"]) / "library.json"
GENRES = ("fiction", "history", "poetry", "science")
BRANCHES = [
    {"id": 1, "name": "Central", "city": "Ghent"},
    {"id": 2, "name": "Harbourside", "city": "Ostend"},
    {"id": 3, "name": "Old Mill", "city": "Bruges"},
]
store = (
    json.loads(FILE.read_text()) if FILE.exists() else {"last": 0, "books": {}, "members": {}, "loans": {}}
)


def error(status: int, message: str) -> Response:
    return Response(status, {"error": message})


app = App(error)


def save() -> None:
    draft = FILE.with_suffix(".tmp")
    draft.write_text(json.dumps(store | {"books": {}} if broken("books-in-memory") else store))
    draft.replace(FILE)


def insert(table: str, fields: Json) -> Json:
    store["last"] += 1
    row = store[table][str(store["last"])] = {"id": store["last"], **fields}
    save()
    return row


def find(table: str, key: object) -> Json:
    if not str(key).isdecimal():
        raise error(500 if broken("word-id-crashes") else 400, "id must be a number")
    if str(key) not in store[table]:
        raise error(404, f"{table[:-1]} not found")
    row: Json = store[table][str(key)]
    return row


def body_of(request: Request) -> Json:
    if request.headers.get_content_type() != "application/json":
        raise error(415, "send application/json")
    if len(request.raw) > (65536 if broken("size-limit-too-high") else 8192):
        raise error(413, "body too large")
    if (body := request.json()) is None:
        raise error(500 if broken("bad-json-crashes") else 400, "body must be a JSON object")
    return body


def require_key(request: Request) -> None:
    key = request.headers.get("X-API-Key")
    if key is None:
        raise error(401, "API key required")
    if key != "desk-7f3a91c2" and not broken("any-key-works"):
        raise error(403, "API key not recognised")


def book_fields(body: Json) -> Json:
    for name in ("title", "author", "year"):
        if name not in body:
            raise error(400, f"{name} is required")
    title, year, genre = body["title"], body["year"], body.get("genre", "fiction")
    if not is_text(title) or len(title) > (1000 if broken("long-title-accepted") else 120):
        raise error(400, "title must be 1 to 120 characters")
    if not is_text(body["author"]):
        raise error(400, "author must not be blank")
    if type(year) is not int or year < 1450:
        raise error(400, "year must be a whole number, 1450 or later")
    if genre not in GENRES:
        raise error(400, "genre is not known")
    return {"title": title, "author": body["author"], "year": year, "genre": genre}


@app.route("GET", "/health")
def health(request: Request) -> Response:
    headers = {"Cache-Control": "no-store"} | ({"X-Powered-By": "Python"} if broken("powered-by") else {})
    return Response(200, {"status": "not ok" if broken("health-not-ok") else "ok"}, headers)


@app.route("GET", "/branches")
def branches(request: Request) -> Response:
    last = {"id": 3, "name": "Old Mill"} if broken("last-branch-lacks-city") else BRANCHES[2]
    return Response(200, [*BRANCHES[:2], last])


@app.route("GET", "/branches/{}")
def branch(request: Request, key: str) -> Response:
    found = [row for row in BRANCHES if str(row["id"]) == key]
    return Response(200, found[0]) if found else error(404, "branch not found")


@app.route("GET", "/fines")
def fines(request: Request) -> Response:
    days = request.query.get("days", "")
    if broken("word-days-are-zero") and days.isalpha():
        days = "0"
    if not days.isdecimal():
        return error(400, "days must be a whole number, 0 or more")
    amount = min(25 * int(days), 10000 if broken("fine-cap-too-high") else 1000)
    return Response(200, {"days": int(days), "amount_cents": amount, "currency": "EUR"})


@app.route("GET", "/catalogue.csv")
def catalogue(request: Request) -> Response:
    text = io.StringIO()
    writer = csv.DictWriter(text, ["id", "title", "author", "year"], extrasaction="ignore")
    writer.writeheader()
    writer.writerows(store["books"].values())
    return Response(200, text.getvalue(), {"Content-Type": "text/csv"})


@app.route("GET", "/books")
def list_books(request: Request) -> Response:
    books, query = list(store["books"].values()), request.query
    if "genre" in query and not broken("genre-filter-ignored"):
        books = [book for book in books if book["genre"] == query["genre"]]
    if "genre" in query and broken("genre-filter-finds-nothing"):
        books = []
    if "q" in query:
        fold = str if broken("search-minds-case") else str.lower
        books = [book for book in books if fold(query["q"]) in fold(book["title"])]
    if query.get("sort") == "year" and not broken("sort-ignored"):
        books.sort(key=lambda book: book["year"])
    if query.get("limit", "").isdecimal():
        books = books[: int(query["limit"]) + broken("limit-off-by-one")]
    return Response(200, books)


@app.route("POST", "/books")
def add_book(request: Request) -> Response:
    book = insert("books", book_fields(body_of(request)) | {"available": True})
    return Response(201, book, {} if broken("no-location") else {"Location": f"/books/{book['id']}"})


@app.route("GET", "/books/{}")
def get_book(request: Request, key: str) -> Response:
    return Response(200, find("books", key))


@app.route("PUT", "/books/{}")
def replace_book(request: Request, key: str) -> Response:
    if broken("put-route-missing"):
        return error(404, "book not found")
    book = find("books", key)
    book.update(book_fields(body_of(request)))
    save()
    return Response(200, book)


@app.route("PATCH", "/books/{}")
def change_book(request: Request, key: str) -> Response:
    book = find("books", key)
    changed = book | book_fields(book | body_of(request))
    if not broken("patch-not-saved"):
        book.update(changed)
        save()
    return Response(200, changed)


@app.route("DELETE", "/books/{}")
def remove_book(request: Request, key: str) -> Response:
    if not find("books", key)["available"]:
        return error(409, "book is on loan")
    if not broken("delete-does-nothing"):
        del store["books"][key]
        save()
    return Response(204)


@app.route("GET", "/members")
def list_members(request: Request) -> Response:
    require_key(request)
    return Response(200, list(store["members"].values()))


@app.route("POST", "/members")
def add_member(request: Request) -> Response:
    require_key(request)
    body = body_of(request)
    if not is_text(body.get("name")) or not re.fullmatch(r"\S+@\S+\.\S+", str(body.get("email"))):
        return error(400, "name and a valid email are required")
    fields = {"name": body["name"], "email": body["email"]}
    if any(member["email"] == body["email"] for member in store["members"].values()):
        if broken("refused-duplicate-is-stored"):
            insert("members", fields)
        return error(409, "email already registered")
    return Response(201, insert("members", fields))


@app.route("POST", "/loans")
def lend(request: Request) -> Response:
    require_key(request)
    body = body_of(request)
    book, member = find("books", body.get("book_id")), find("members", body.get("member_id"))
    if not book["available"] and not broken("lent-twice"):
        return error(409, "book is on loan")
    held = [loan for loan in store["loans"].values() if loan["member_id"] == member["id"] and loan["open"]]
    if len(held) >= 3 + broken("loan-limit-off-by-one"):
        return error(409, "loan limit reached")
    book["available"] = False
    return Response(201, insert("loans", {"book_id": book["id"], "member_id": member["id"], "open": True}))


@app.route("POST", "/loans/{}/return")
def take_back(request: Request, key: str) -> Response:
    require_key(request)
    loan = find("loans", key)
    if not loan["open"]:
        return error(409, "already returned")
    loan["open"] = False
    find("books", loan["book_id"])["available"] = not broken("return-keeps-book-out")
    save()
    return Response(200, loan)


app.serve()
