"""The endpoints that an OpenAPI document describes."""

import re
from collections.abc import Iterator
from typing import Any

from holdout.spec.contract.document import METHODS, Document
from holdout.spec.contract.endpoint import Endpoint, Field, Response


def endpoints_in(document: Document) -> Iterator[Endpoint]:
    prefix, file = _prefix(document), str(document.path)
    for path, written in document.resolved(document.data.get("paths")).items():
        if not path.startswith("/"):
            continue
        item = document.resolved(written)
        if not item and (gap := document.gap(written)):
            yield Endpoint("GET", prefix + path, file, document.line("paths", path), (), gap=gap)
        for method in (key for key in item if key in METHODS):
            yield _endpoint(document, prefix, path, method, item)


def _endpoint(document: Document, prefix: str, path: str, method: str, item: dict[str, Any]) -> Endpoint:
    operation, place = document.resolved(item[method]), ("paths", path, method)
    written = [*_listed(item.get("parameters")), *_listed(operation.get("parameters"))]
    query = {str(p.get("name")): p for p in map(document.resolved, written) if p.get("in") == "query"}
    content = document.resolved(document.resolved(operation.get("requestBody")).get("content"))
    media_type = next((name for name in content if "json" in name), next(iter(content), ""))
    schema = document.resolved(content.get(media_type)).get("schema")
    security = _listed(operation.get("security", document.data.get("security")))
    responses = document.resolved(operation.get("responses"))
    return Endpoint(
        method.upper(),
        prefix + path,
        str(document.path),
        document.line(*place),
        tuple(
            _response(document, status, response, document.line(*place, "responses", status))
            for status, response in responses.items()
            if not status.startswith("x-") and status
        ),
        body=media_type,
        fields=_fields(document, schema, document.line(*place, "requestBody")),
        required_query=tuple(name for name, parameter in query.items() if parameter.get("required") is True),
        # An empty requirement among the alternatives makes credentials optional.
        secured=bool(security) and all(security),
        opts_out=not security and bool(document.data.get("security")),
        pointer=f"/paths/{path.replace('~', '~0').replace('/', '~1')}/{method}",
        gap=document.gap([operation.get("requestBody"), written]),
    )


def _response(document: Document, status: str, written: Any, line: int) -> Response:
    response, gap = document.resolved(written), document.gap(written)
    content = document.resolved(response.get("content"))
    in_json = [document.resolved(media) for name, media in content.items() if "json" in name]
    only = next(iter(content)) if len(content) == 1 and not in_json else ""
    return Response(
        status.lower(),
        str(response.get("description") or ""),
        line,
        has_schema=bool(gap) or any(media.get("schema") for media in in_json),
        media_type="" if "*" in only else only,
        gap=gap,
    )


def _fields(document: Document, schema: Any, line: int) -> tuple[Field, ...]:
    properties: dict[str, dict[str, Any]] = {}
    required: list[str] = []
    parts, seen = [schema], set()
    for part in parts:
        if id(part) in seen:
            continue
        seen.add(id(part))
        found = document.resolved(part)
        parts += _listed(found.get("allOf"))
        required += map(str, _listed(found.get("required")))
        for name, rules in document.resolved(found.get("properties")).items():
            properties[name] = properties.get(name, {}) | document.resolved(rules)
    return tuple(
        Field(name, properties.get(name, {}), name in required, line)
        for name in dict.fromkeys([*properties, *required])
        if not properties.get(name, {}).get("readOnly")
    )


def _prefix(document: Document) -> str:
    server = document.resolved(next(iter(_listed(document.data.get("servers"))), None))
    url = str(server.get("url") or "")
    for name, variable in document.resolved(server.get("variables")).items():
        url = url.replace(f"{{{name}}}", str(document.resolved(variable).get("default", "")))
    path = re.sub(r"^(?:[^/]*//)?[^/]*", "", url)
    return path.rstrip("/")


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []
