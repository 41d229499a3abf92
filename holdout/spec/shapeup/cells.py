"""A contract table's Type, Validation and Invariant cells, as JSON Schema."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from holdout.spec.page import TableRow

_TYPES: dict[str, dict[str, Any]] = {
    **{
        name: {"type": name} for name in ("string", "number", "integer", "boolean", "object", "array", "null")
    },
    "int": {"type": "integer"},
    "float": {"type": "number"},
    "bool": {"type": "boolean"},
    "uuid": {"type": "string", "format": "uuid"},
    "date": {"type": "string"},
    "datetime": {"type": "string", "format": "date-time"},
}
_RULES: dict[str, dict[str, Any]] = {
    r"required|optional|nullable|(?:always )?present|(?:non|not|never)[- ]?null|defaults?\b.*|⏳.*|tbd": {},
    r"(?:non|not|never)[- ]?empty": {"minLength": 1, "minItems": 1},
    r"int(?:eger)?": {"type": "integer"},
    r"positive": {"exclusiveMinimum": 0},
    r"(?:valid )?uuid": {"format": "uuid"},
    r"(?:valid )?email": {"format": "email"},
}
_NUMBER = r"(-?\d{1,18}(?:\.\d{1,18})?)"
_UNIT = r"(?: ?char(?:acter)?s?| items?)?"
_BOUND = re.compile(rf"(min|max|>=|≥|<=|≤)(?:imum)?(?: ?length)?:? ?{_NUMBER}{_UNIT}")
_RANGE = re.compile(rf"{_NUMBER} ?(?:-|–|\.\.|to) ?{_NUMBER}{_UNIT}")
_LITERAL = re.compile(r"""(["'])(.*)\1""")


@dataclass(frozen=True)
class Cell:
    name: str
    schema: dict[str, Any]
    required: bool
    unread: str
    """The words that the schema does not state."""


def read_field(row: TableRow, column: str) -> Cell:
    """`column` is `validation` in a request's table, and `invariant` in a response's."""
    name, written = row.cell("field").strip("`* "), row.cell("type").replace("`", "").strip()
    rules = [rule.strip() for rule in re.split(r"[,;] ", row.cell(column)) if rule.strip()]
    plain = [rule.strip("`.").lower() for rule in rules]
    schema = _type(written.rstrip("?"))
    unread = [] if schema or not written else [f"is of the type {written}"]
    for rule, words in zip(rules, plain, strict=True):
        if (stated := _rule(words, schema.get("type"))) is None:
            unread.append(rule)
        else:
            schema |= stated
    optional = name.endswith("?") or written.endswith("?") or "optional" in plain
    if column == "invariant" and (optional or "nullable" in plain):
        schema = {"anyOf": [schema, {"type": "null"}]}
    required = (
        column == "invariant" or "required" in plain or row.cell("required").lower() in ("✓", "✅", "yes")
    )
    return Cell(name.rstrip("?"), schema, required and not optional, ", ".join(unread))


def object_schema(cells: Sequence[Cell]) -> dict[str, Any]:
    """Names such as `owner.id`, `items[].id` and `[].id` nest."""
    root: dict[str, Any] = {}
    for cell in cells:
        node = root
        steps = re.findall(r"\[\]|[^.\[\]]+", cell.name)
        for number, step in enumerate(steps, 1):
            node = node["anyOf"][0] if "anyOf" in node else node
            if step == "[]":
                node["type"] = "array"
                node = node.setdefault("items", {})
                continue
            node["type"] = "object"
            is_new = step not in node.setdefault("properties", {})
            if cell.required and (is_new or number == len(steps)):
                node["required"] = list(dict.fromkeys([*node.get("required", []), step]))
            node = node["properties"].setdefault(step, {})
        node |= cell.schema
    return root


def _type(written: str) -> dict[str, Any]:
    """Empty for a type that only the code defines."""
    options = [option.strip() for option in written.split("|")]
    if all(literals := [_LITERAL.fullmatch(option) for option in options]):
        return {"type": "string", "enum": [literal[2] for literal in literals if literal]}
    if len(options) > 1:
        schemas = [_type(option) for option in options]
        return {"anyOf": schemas} if all(schemas) else {}
    if written.endswith("[]"):
        inner = _type(written.rstrip("[]")) if not written.endswith("[][]") else {}
        return {"type": "array", "items": inner} if inner else {}
    if noted := re.fullmatch(r"string \((uuid|iso[ -]?8601)\)", written.lower()):
        written = "uuid" if noted[1] == "uuid" else "datetime"
    return dict(_TYPES.get(written.lower(), {}))


def _rule(words: str, kind: str | None) -> dict[str, Any] | None:
    names = {"string": ("minLength", "maxLength"), "array": ("minItems", "maxItems")}
    low, high = names.get(kind or "", ("minimum", "maximum"))
    if bound := _BOUND.fullmatch(words):
        return {low if bound[1] in ("min", ">=", "≥") else high: _number(bound[2])}
    if span := _RANGE.fullmatch(words):
        return {low: _number(span[1]), high: _number(span[2])}
    stated = next((schema for pattern, schema in _RULES.items() if re.fullmatch(pattern, words)), None)
    return {low: 1} if stated and low in stated else stated


def _number(text: str) -> int | Decimal:
    return Decimal(text) if "." in text else int(text)
