"""OpenAPI 3.0 and 3.1 to operations."""

from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import urlsplit

from holdout import exact_json
from holdout.plan.context.schemas import Schemas, mapping
from holdout.plan.examples import from_example, type_of, valid_value
from holdout.plan.operation import Operation

_METHODS = ("get", "head", "post", "put", "patch", "delete", "options", "trace")
_FORM = "application/x-www-form-urlencoded"


def read_openapi(document: Mapping[str, Any], source: str) -> tuple[list[Operation], list[str]]:
    """The document's operations, and warnings about what could not be read."""
    schemas = Schemas(document)
    operations = list(_operations(schemas))
    if not schemas.unresolved:
        return operations, []
    refs = ", ".join(sorted(schemas.unresolved)[:3])
    return operations, [
        f"{source} refers to what is not in it ({refs}). Nothing is fetched: bundle it into one file."
    ]


def _operations(schemas: Schemas) -> Iterator[Operation]:
    for path, item in mapping(schemas.document.get("paths")).items():
        item = schemas.follow(item)
        for method in item if path.startswith("/") else ():
            if method in _METHODS:
                yield _operation(schemas, method, path, item)


def _operation(schemas: Schemas, method: str, path: str, item: Mapping[str, Any]) -> Operation:
    own = mapping(item[method])
    inherited = {**schemas.document, **item, **own}
    parameters = map(schemas.follow, [*_list(item.get("parameters")), *_list(own.get("parameters"))])
    query = {str(each.get("name")): each for each in parameters if each.get("in") == "query"}
    media_type, media = _content(schemas.follow(own.get("requestBody")))
    schema = _request_schema(schemas, media) if "schema" in media else None
    security = _list(inherited.get("security"))
    return Operation(
        method=method.upper(),
        path=_prefix(_list(inherited.get("servers"))) + path,
        summary="; ".join(str(own[key]) for key in ("summary", "description") if own.get(key)),
        body=_value(schemas, "", media, schema),
        form=media_type == _FORM,
        schema=schema,
        query={
            name: _query_value(schemas, name, each) for name, each in query.items() if each.get("required")
        },
        query_names=tuple(query),
        # An empty requirement among the alternatives lets anyone in.
        secured=bool(security) and all(security),
        responses={
            str(status): schemas.for_response(_content(schemas.follow(response))[1].get("schema"))
            for status, response in mapping(own.get("responses")).items()
            if not str(status).startswith("x-")
        },
    )


def _prefix(servers: list[Any]) -> str:
    """The first server's path. Its host is dropped: requests go only to the env."""
    server = mapping(servers[0] if servers else None)
    url = str(server.get("url", ""))
    for name, variable in mapping(server.get("variables")).items():
        url = url.replace(f"{{{name}}}", str(mapping(variable).get("default", "")))
    if "://" not in url and not url.startswith("/") and set(url.partition("/")[0]) & set(".:{"):
        url = f"//{url}"
    path = urlsplit(url[url.find("//") :] if "://" in url else url).path.strip("/")
    return f"/{path}" if path else ""


def _content(holder: Mapping[str, Any]) -> tuple[str, Mapping[str, Any]]:
    """The JSON variant of a body, else its form variant."""
    content = {
        name.partition(";")[0].strip(): media for name, media in mapping(holder.get("content")).items()
    }
    for name in (*(name for name in content if name.endswith("json") or name == "*/*"), _FORM):
        if name in content:
            return name, mapping(content[name])
    return "", {}


def _request_schema(schemas: Schemas, media: Mapping[str, Any]) -> dict[str, Any]:
    schema = schemas.for_request(media["schema"])
    if type_of(schema) != "object":
        return schema
    properties = schema.get("properties", {})
    read_only = {name for name, child in properties.items() if child.get("readOnly")}
    if isinstance(example := schema.get("example"), dict):
        schema["example"] = {name: value for name, value in example.items() if name not in read_only}
    return schema | {
        "properties": {name: child for name, child in properties.items() if name not in read_only},
        "required": [name for name in schema.get("required", ()) if name not in read_only],
    }


def _value(schemas: Schemas, name: str, holder: Mapping[str, Any], schema: Mapping[str, Any] | None) -> Any:
    """A valid value for a body or parameter, from its own example if it has one."""
    named = mapping(holder.get("examples"))
    valid = (
        each for label, each in named.items() if not label.lower().startswith(("invalid", "bad", "missing"))
    )
    example = holder.get("example", schemas.follow(next(valid, None)).get("value"))
    if isinstance(example, str) and type_of(schema or {}) in ("object", "array"):
        try:
            example = exact_json.loads(example)
        except ValueError:
            example = None
    if example is None:
        return None if schema is None else valid_value(name, schema)
    return from_example(name, example, schemas.for_request(holder.get("schema")))


def _query_value(schemas: Schemas, name: str, parameter: Mapping[str, Any]) -> str:
    value = _value(schemas, name, parameter, schemas.for_request(parameter.get("schema")))
    members = value if isinstance(value, list) else [value]
    return ",".join(each if isinstance(each, str) else exact_json.dumps(each) for each in members)


def _list(node: Any) -> list[Any]:
    return node if isinstance(node, list) else []
