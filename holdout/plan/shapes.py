"""The names of the fields in an example or a JSON Schema."""

from collections.abc import Iterator, Mapping
from typing import Any

from holdout.plan.operation import Operation


def members_of(schema: Any, defined: Mapping[str, Any]) -> dict[str, Any]:
    """An object's own properties, with those that it takes through `$ref` and `allOf`."""
    members: dict[str, Any] = {}
    waiting, unseen = [schema], dict(defined)
    while waiting:
        if isinstance(part := waiting.pop(), Mapping):
            waiting += [unseen.pop(str(part.get("$ref")).rpartition("/")[2], None)]
            waiting += part["allOf"] if isinstance(part.get("allOf"), list) else []
            members |= part["properties"] if isinstance(part.get("properties"), Mapping) else {}
    return members


def keys_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from keys_in(item)


def properties_in(schema: Any, defined: Mapping[str, Any] | None = None) -> Iterator[tuple[str, Any]]:
    """At every depth. One that is a `$ref` comes as what it refers to."""
    if isinstance(schema, Mapping):
        defined = defined or schema.get("$defs", {})
        for name, one in (
            schema["properties"].items() if isinstance(schema.get("properties"), Mapping) else ()
        ):
            ref = one.get("$ref") if isinstance(one, Mapping) else None
            yield name, defined.get(str(ref).rpartition("/")[2], one)
    if isinstance(schema, Mapping | list):
        for part in schema.values() if isinstance(schema, Mapping) else schema:
            yield from properties_in(part, defined)


def fields_answered(operation: Operation | None) -> Iterator[tuple[str, Any]]:
    """The documented members of a success, at any depth."""
    responses = operation.responses if operation else {}
    return properties_in([one for status, one in responses.items() if status[0] == "2"])
