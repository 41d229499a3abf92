"""A `be-service` contract's tables, as endpoints and as the OpenAPI that says how to call them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from holdout.spec.contract.endpoint import Endpoint, Field, Response, slug
from holdout.spec.contract.facts import Fact
from holdout.spec.faff.lines import Line
from holdout.spec.page import Page, TableRow, sections, table_rows, text_of, under
from holdout.spec.shapeup.cells import Cell, object_schema, read_field

CALL = re.compile(r"\b(GET|HEAD|POST|PUT|PATCH|DELETE)[ `]+(/[\w/:{}.~-]*[\w/}]|/)")
_STATUS = re.compile(r"\b[1-5](?:\d\d|xx)\b", re.IGNORECASE)
_NO_AUTH = re.compile(r"\W*(?:none|no\b|public|n/a|anonymous|not required|$)", re.IGNORECASE)
_CREDENTIAL = re.compile(r"^\s*(?:authorization|x-api-key):", re.IGNORECASE | re.MULTILINE)
_UNCONFIRMED = "the cell is marked TBD. Confirm it in the contract."

Cells = list[tuple[TableRow, Cell]]


@dataclass(frozen=True)
class Method:
    endpoint: Endpoint
    operation: dict[str, Any]
    """In OpenAPI."""
    worded: tuple[Fact, ...]
    """The rules in its cells that a schema cannot state."""
    lines: Sequence[Line]


def methods_in(page: Page) -> Iterator[Method]:
    base = re.search(r"(?<![/:\w])/[\w/.-]*|//[^/\s]+(/[\w/.-]*)", _setting(page, "endpoint base"))
    prefix = ((base[1] or base[0]) if base else "").rstrip("/")
    secured = not _NO_AUTH.match(_setting(page, "auth"))
    for section in sections(page.lines, "method"):
        for block in _split(section) if re.match(r"\W*methods", section[0].heading, re.I) else [section]:
            if call := CALL.search(text_of(under(block, "http request") or block)):
                path = re.sub(r"/:(\w+)", r"/{\1}", call[2])
                # The request line may give the whole path, or only what follows the base.
                shared = next(n for n in range(len(prefix) + 1) if f"{path}/".startswith(f"{prefix[n:]}/"))
                path = (prefix[:shared] + path) if path != "/" else prefix or path
                yield _method(page, block, call[1], path, secured)


def openapi_of(methods: Sequence[Method]) -> dict[str, Any]:
    paths: dict[str, dict[str, Any]] = {}
    for method in methods:
        paths.setdefault(method.endpoint.path, {})[method.endpoint.method.lower()] = method.operation
    return {
        "openapi": "3.1.0",
        "info": {"title": "Contract tables", "version": "1"},
        "paths": paths,
        "components": {"securitySchemes": {"contract": {"type": "http", "scheme": "bearer"}}},
    }


def _setting(page: Page, name: str) -> str:
    """What follows the colon in a heading such as `## Auth: Bearer`, or else the line beneath it."""
    lines = next(sections(page.lines, name), [])
    texts = [lines[0].heading.partition(":")[2], *(line.text for line in lines[1:])] if lines else []
    return next((text for text in texts if text.strip()), "")


def _split(section: list[Line]) -> list[list[Line]]:
    blocks: list[list[Line]] = [[]]
    for line in section:
        if line.level == section[0].level + 1:
            blocks.append([])
        blocks[-1].append(line)
    return blocks[1:]


def _method(page: Page, block: list[Line], verb: str, path: str, secured: bool) -> Method:
    sent = [(row, read_field(row, "validation")) for row in _field_rows(under(block, "request body"))]
    answers = {
        (found[0].lower() if (found := _STATUS.search(section[0].heading)) else "2xx"): section
        for section in sections(block, "response", "success response")
    }
    got = {s: [(row, read_field(row, "invariant")) for row in _field_rows(at)] for s, at in answers.items()}
    endpoint = Endpoint(
        verb,
        path,
        str(page.path),
        block[0].number,
        (
            *(_success(status, section[0], _field_rows(section)) for status, section in answers.items()),
            *map(_error, table_rows(under(block, "error"))),
        ),
        body="application/json" if sent else "",
        fields=tuple(
            Field(cell.name, cell.schema, cell.required, row.line.number, _gap([row]))
            for row, cell in sent
            if cell.name.isidentifier()
        ),
        validates=True,
        secured=secured or bool(_CREDENTIAL.search(text_of(block))),
    )
    operation: dict[str, Any] = {
        "parameters": [{"name": n, "in": "path", "required": True} for n in re.findall(r"{(\w+)}", path)],
        "responses": {r.status.upper(): {"description": r.description} for r in endpoint.responses},
        "security": [{"contract": []}] if endpoint.secured else [],
    }
    if sent:
        operation["requestBody"] = {"required": True, **_content(object_schema([cell for _, cell in sent]))}
    for status, cells in got.items():
        if cells:
            operation["responses"][status.upper()] |= _content(object_schema([cell for _, cell in cells]))
    return Method(endpoint, operation, tuple(_worded(endpoint, sent, got)), block)


def _worded(endpoint: Endpoint, sent: Cells, got: dict[str, Cells]) -> Iterator[Fact]:
    for row, cell in sent:
        # A nested field is not among the endpoint's own, so all its rules are left in words.
        if rule := cell.unread if cell.name.isidentifier() else row.cell("validation"):
            words = (
                f"Given a `{cell.name}` that breaks the rule: {rule}. "
                f"When the client sends {endpoint.call} Then it returns 4xx"
            )
            yield Fact(endpoint, f"{slug(cell.name)}-rule", words, "request", row.line.number, _gap([row]))
    for status, cells in got.items():
        for row, cell in cells:
            if cell.unread:
                name = f"{status}-{slug(cell.name)}"
                words = f"{endpoint.valid_call} MUST return {status} and `{cell.name}` {cell.unread}"
                yield Fact(endpoint, name, words, "response", row.line.number, _gap([row]))


def _field_rows(lines: Sequence[Line]) -> list[TableRow]:
    return [row for row in table_rows(lines) if row.cell("field") and not row.cell("field").startswith("(")]


def _success(status: str, heading: Line, rows: list[TableRow]) -> Response:
    return Response(status, heading.heading, heading.number, has_schema=bool(rows), gap=_gap(rows))


def _error(row: TableRow) -> Response:
    code, meaning = row.cell("code", "error code").strip('`*" '), row.cell("meaning", "condition")
    status = _STATUS.search(row.cell("http", "status"))
    gap = _gap([row]) or ("" if status else "the row gives no HTTP status. Add one.")
    return Response(status[0].lower() if status else "4xx", meaning, row.line.number, code=code, gap=gap)


def _gap(rows: Sequence[TableRow]) -> str:
    return _UNCONFIRMED if any(re.search(r"⏳|\bTBD\b", row.line.text) for row in rows) else ""


def _content(schema: dict[str, Any]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": schema}}}
