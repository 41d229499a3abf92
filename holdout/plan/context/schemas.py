"""The schemas of one OpenAPI document, as plain JSON Schema."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any
from urllib.parse import unquote

_ONE_SCHEMA = ("items", "additionalProperties", "not", "contains", "propertyNames", "if", "then", "else")
_SCHEMA_LISTS = ("allOf", "anyOf", "oneOf", "prefixItems")
_SCHEMA_MAPS = ("properties", "patternProperties", "dependentSchemas")
_NUMBERS = (
    "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf",
    "minLength", "maxLength", "minItems", "maxItems",
)  # fmt: skip
_KEYWORD_TYPES: dict[str, Any] = {
    **dict.fromkeys(_NUMBERS, (int, float, Decimal)),
    **dict.fromkeys((*_SCHEMA_LISTS, "required", "enum"), list),
    **dict.fromkeys(_SCHEMA_MAPS, dict),
    **dict.fromkeys(("pattern", "format", "$ref"), str),
}
_MOST_REQUEST_NODES = 2_000
_DEEPEST_REQUEST = 30


def mapping(node: Any) -> Mapping[str, Any]:
    return node if isinstance(node, Mapping) else {}


class Schemas:
    def __init__(self, document: Mapping[str, Any]) -> None:
        self.document = document
        self.unresolved: set[str] = set()
        """References to another file or host, which are never fetched, or to nothing."""
        self._definitions: dict[str, tuple[Any, set[str]]] = {}
        self._nodes_left = 0

    def follow(self, node: Any) -> Mapping[str, Any]:
        """The object that a chain of `$ref`s ends in."""
        node, seen = mapping(node), set()
        while isinstance(ref := node.get("$ref"), str) and ref not in seen:
            seen.add(ref)
            node = {**self._target(ref), **{key: value for key, value in node.items() if key != "$ref"}}
        return mapping(node)

    def for_request(self, node: Any) -> dict[str, Any]:
        """One shape that is valid to send: no `$ref`, `allOf` merged, and one alternative of a choice."""
        self._nodes_left = _MOST_REQUEST_NODES
        return self._flat(node, ())

    def for_response(self, node: Any) -> dict[str, Any] | None:
        """The exact schema with all that it refers to under `$defs`; None if a part cannot be had."""
        pending: set[str] = set()
        schema = self._exact(self.follow(node), pending)
        definitions: dict[str, Any] = {}
        while pending:
            ref = pending.pop()
            if ref not in self._definitions:
                refs: set[str] = set()
                self._definitions[ref] = (self._exact(self._target(ref), refs), refs)
            if ref in self.unresolved:
                return None
            definitions[ref], refs = self._definitions[ref]
            pending |= refs - definitions.keys()
        if definitions:
            schema["$defs"] = {_name(ref): definitions[ref] for ref in sorted(definitions)}
        return schema or None

    def _target(self, ref: str) -> Mapping[str, Any]:
        node: Any = self.document if ref.startswith("#/") else None
        for part in ref.split("/")[1:]:
            members = (
                {str(n): item for n, item in enumerate(node)} if isinstance(node, list) else mapping(node)
            )
            node = members.get(unquote(part).replace("~1", "/").replace("~0", "~"))
        if node is None:
            self.unresolved.add(ref)
        return mapping(node)

    def _exact(self, node: Any, refs: set[str]) -> Any:
        if isinstance(node, bool):
            return node
        schema = _with_children(_modern(node), lambda child: self._exact(child, refs))
        if "$ref" in schema:
            refs.add(schema["$ref"])
            schema["$ref"] = f"#/$defs/{_name(schema['$ref'])}"
        properties = mapping(mapping(node).get("properties"))
        if "required" in schema:
            schema["required"] = [
                name for name in schema["required"] if not self.follow(properties.get(name)).get("writeOnly")
            ]
        if schema.pop("nullable", False) and schema.keys() & {"$ref", *_SCHEMA_LISTS}:
            return {"anyOf": [schema, {"type": "null"}]}
        return schema

    def _flat(self, node: Any, trail: tuple[str, ...]) -> dict[str, Any]:
        own = _modern(node)
        ref = own.pop("$ref", "")
        self._nodes_left -= 1
        if (ref and ref in trail) or len(trail) > _DEEPEST_REQUEST or self._nodes_left < 0:
            return {"type": "object", "x-cut": True}
        trail = (*trail, ref)
        parts = [self._flat(self._target(ref), trail)] if ref else []
        parts += [self._flat(part, trail) for part in own.pop("allOf", ())]
        if choices := own.pop("oneOf", None) or own.pop("anyOf", None):
            parts.append(self._choose(choices, mapping(own.pop("discriminator", None)), trail))
        if "items" in own:
            own["items"] = self._flat(own["items"], trail)
            if own["items"].get("x-cut"):
                own["default"] = []
        if "properties" in own:
            own["properties"] = {name: self._flat(child, trail) for name, child in own["properties"].items()}
        schema: dict[str, Any] = {}
        for part in (*parts, own):
            schema = _merge(schema, part)
        return schema

    def _choose(self, choices: list[Any], discriminator: Mapping[str, Any], trail: tuple[str, ...]) -> Any:
        real = [choice for choice in choices if mapping(choice).get("type") != "null"] or choices
        schema = self._flat(real[0], trail)
        if len(real) < len(choices):
            schema["nullable"] = True
            if isinstance(schema.get("type"), str):
                schema["type"] = [schema["type"], "null"]
        field, ref = discriminator.get("propertyName"), str(mapping(real[0]).get("$ref", ""))
        if isinstance(field, str) and ref:
            tags = (tag for tag, target in mapping(discriminator.get("mapping")).items() if target == ref)
            tag = {"default": next(tags, ref.rpartition("/")[2])}
            declared = schema.get("properties", {}).get(field, {})
            if not declared.keys() & {"const", "enum"}:
                schema = _merge(schema, {"properties": {field: tag}, "required": [field]})
        return schema


def _modern(node: Any) -> dict[str, Any]:
    """OpenAPI 3.0's own keywords in JSON Schema's terms, and without keywords of the wrong type."""
    schema = {
        key: value
        for key, value in mapping(node).items()
        if isinstance(value, _KEYWORD_TYPES.get(key, object))
    }
    for exclusive, inclusive in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if isinstance(schema.get(exclusive), bool) and schema.pop(exclusive) and inclusive in schema:
            schema[exclusive] = schema.pop(inclusive)
    if schema.get("nullable") is True and isinstance(schema.get("type"), str):
        schema["type"] = [schema["type"], "null"]
        if "enum" in schema:
            schema["enum"] = [*schema["enum"], None]
    if "required" in schema:
        schema["required"] = [str(name) for name in schema["required"]]
    return schema


def _with_children(schema: dict[str, Any], convert: Callable[[Any], Any]) -> dict[str, Any]:
    for key, value in schema.items():
        if key in _ONE_SCHEMA:
            schema[key] = convert(value)
        elif key in _SCHEMA_LISTS:
            schema[key] = [convert(child) for child in value]
        elif key in _SCHEMA_MAPS:
            schema[key] = {name: convert(child) for name, child in value.items()}
    return schema


def _merge(base: dict[str, Any], extra: dict[str, Any]) -> dict[str, Any]:
    merged = base | extra
    if "properties" in base and "properties" in extra:
        merged["properties"] = base["properties"] | {
            name: _merge(base["properties"].get(name, {}), child)
            for name, child in extra["properties"].items()
        }
    if "required" in base and "required" in extra:
        merged["required"] = list(dict.fromkeys(base["required"] + extra["required"]))
    return merged


def _name(ref: str) -> str:
    """A `$defs` key that needs no escaping, and differs for each reference."""
    name = ref.removeprefix("#/components/schemas/")
    return "".join(
        char if char.isascii() and (char.isalnum() or char in "._") else f"-{ord(char):x}-" for char in name
    )
