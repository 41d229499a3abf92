"""Valid values for JSON Schemas, in plan notation."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import Any

from holdout.plan.placeholders import PLACEHOLDER, literal

Schema = Mapping[str, Any]

_UUID = "00000000-0000-4000-8000-000000000001"
# What each placeholder could become, for testing a candidate against a schema.
_SAMPLES = {"unique": "k3x9q2m7", "number": "482915736", "uuid": _UUID}
_MOST_ITEMS = 50
_MOST_PADDING = 10_000
_PATTERN_SECONDS = 0.2
_FAR = Decimal("1e20")
_BOUNDS = {"minimum": -_FAR, "exclusiveMinimum": -_FAR, "maximum": _FAR, "exclusiveMaximum": _FAR}

_FREE_TEXT = re.compile(
    r"(?<!time_)(?<!zone_)(?<![a-z])(name|username|nickname|title|label|slug|handle|login|sku|reference"
    r"|description|summary|subject|text|body|content|message|comment|notes?)$|^(id|code|key|alias)$"
)
_FORMATS = {
    "date": "${date:30}",
    "date-time": "${datetime:30}",
    "time": "12:00:00Z",
    "duration": "PT1H",
    "ipv4": "192.0.2.1",
    "ipv6": "2001:db8::1",
    "byte": "ZXhhbXBsZQ==",
    "decimal": "1.50",
}
_FORMAT_BY_NAME = {
    "email": re.compile(r"email(_address)?$"),
    "uri": re.compile(r"(^|_)(url|uri|link|website)$"),
    "password": re.compile(r"password"),
    "date-time": re.compile(r"_at$"),
    "date": re.compile(r"(^|_)date$|^date_|_on$"),
}


def valid_value(name: str, schema: Schema) -> Any:
    """A value that the property should accept: its example or default, else one made from its schema."""
    examples = schema.get("examples")
    given = [schema.get("const"), schema.get("example"), *(examples if isinstance(examples, list) else [])]
    for example in (*given, schema.get("default"), *schema.get("enum", ())):
        if example is not None:
            return from_example(name, example, schema)
    kind = type_of(schema)
    if kind == "object":
        return _object(schema)
    if kind == "array":
        return _array(name, schema)
    if kind in ("integer", "number"):
        return _number(name, schema, whole=kind == "integer")
    if kind == "string":
        return _text(name, schema)
    return True if kind == "boolean" else None


def from_example(name: str, example: Any, schema: Schema) -> Any:
    """The example, with its free text made unique and any required field that it lacks filled in."""
    if "const" in schema or "enum" in schema:
        return literal(example)
    if isinstance(example, dict):
        properties = schema.get("properties", {})
        members = {
            key: from_example(key, value, properties.get(key, {}))
            for key, value in example.items()
            if not properties.get(key, {}).get("readOnly")
        }
        return members | {key: value for key, value in _object(schema).items() if key not in members}
    if isinstance(example, list):
        return [from_example(name, item, schema.get("items", {})) for item in example]
    if isinstance(example, str):
        return _first_fit(_unique_forms(name, example, schema), schema) or literal(example)
    if type(example) is int and name == "id" and "maximum" not in schema:
        return "${number:id}"
    return example


def type_of(schema: Schema) -> str:
    """The type to make a value of, where the schema allows several or names none."""
    declared = schema.get("type")
    if isinstance(declared, list):
        declared = next((kind for kind in declared if kind != "null"), "null")
    if declared in ("object", "array", "integer", "number", "boolean", "null", "string"):
        return str(declared)
    hints = {"properties": "object", "items": "array", "minimum": "number", "maximum": "number"}
    return next((kind for keyword, kind in hints.items() if keyword in schema), "string")


def _object(schema: Schema) -> dict[str, Any]:
    properties = schema.get("properties", {})
    return {
        name: valid_value(name, properties.get(name, {}))
        for name in schema.get("required", ())
        if not properties.get(name, {}).get("readOnly")
    }


def _array(name: str, schema: Schema) -> list[Any]:
    items = schema.get("items", {})
    count = int(min(max(schema.get("minItems", 1), 1), schema.get("maxItems", _MOST_ITEMS), _MOST_ITEMS))
    if count > 1 and len(items.get("enum", ())) >= count:
        return [literal(member) for member in items["enum"][:count]]
    first = valid_value(name, items)
    if isinstance(first, list | dict):
        # Copies of copies would grow as a power of the schema's depth.
        return [first] * (count if len(str(first)) < _MOST_PADDING else 1)
    if type(first) is int:
        return [first + index for index in range(count)]
    return [valid_value(f"{name}{index or ''}", items) for index in range(count)]


def _number(name: str, schema: Schema, *, whole: bool) -> Any:
    """The allowed value nearest to one step, where a step is as coarse as the bounds permit."""
    if name == "id" and not {"maximum", "exclusiveMaximum", "multipleOf"} & schema.keys():
        return "${number:id}"
    sizes = [schema["multipleOf"]] if schema.get("multipleOf") else [1] if whole else [1, "0.1", "0.001"]
    for step in (max(_clamped(size), 1 / _FAR) for size in sizes):
        low, above, high, below = (_clamped(schema.get(key, far)) / step for key, far in _BOUNDS.items())
        fewest = max(math.ceil(low), math.floor(above) + 1)
        most = min(math.floor(high), math.ceil(below) - 1)
        if fewest <= most:
            break
    value = min(max(1, fewest), most) * step
    return int(value) if value == int(value) else value


def _clamped(number: Any) -> Decimal:
    """Rounding a bound such as 1e999999 to a whole number would take minutes."""
    return max(-_FAR, min(Decimal(str(number)), _FAR))


def _text(name: str, schema: Schema) -> str:
    words, key = _snake_case(name), _key(name)
    kind = schema.get("format") or next(
        (kind for kind, pattern in _FORMAT_BY_NAME.items() if pattern.search(words)), ""
    )
    if _refers_to_a_resource(words):
        return _UUID if kind == "uuid" else "1"
    if kind.startswith("date") and re.search(r"birth|born|dob", words):
        return "1990-01-01" if kind == "date" else "1990-01-01T12:00:00Z"
    if kind in _FORMATS:
        ends = re.search(r"(^|_)(ends?|until|to|out|checkout|expires|closes)(_|$)", words)
        return _FORMATS[kind].replace(":30}", ":31}") if ends else _FORMATS[kind]
    unique = f"${{unique:{key}}}"
    stem = {
        "email": f"{unique}@example.com",
        "uuid": f"${{uuid:{key}}}",
        "uri": f"https://example.com/{unique}",
        "url": f"https://example.com/{unique}",
        "hostname": f"{unique}.example.com",
        "password": f"Pw9!{unique}",
    }.get(kind, unique)
    shortest = int(min(max(schema.get("minLength", 1), 1), _MOST_PADDING))
    padded = stem.replace("${", "a" * (shortest - len(_sample(stem))) + "${", 1)
    plain = [letter * length for length in (shortest, 2, 3, 4, 6) for letter in "aA1"]
    digits = f"${{number:{key}}}"
    others = [digits, f"A{digits}", f"a{digits}", f"A-{digits}", f"{unique}.example.com"]
    return _first_fit([padded, *others, *plain], schema) or padded


def _unique_forms(name: str, example: str, schema: Schema) -> Iterator[str]:
    """Unique look-alikes of the example, best first; none if changing it could make it invalid."""
    words, key = _snake_case(name), _key(name)
    if _refers_to_a_resource(words) or not example:
        return
    unique, digits = f"${{unique:{key}}}", f"${{number:{key}}}"
    if re.fullmatch(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", example, re.IGNORECASE):
        yield f"${{uuid:{key}}}"
    elif address := re.fullmatch(r"([^@\s]+)@([\w-]+\.[\w.-]+)", example):
        yield f"{literal(address[1])}.{unique}@{address[2]}"
        yield f"{unique}@{address[2]}"
    elif (
        _FREE_TEXT.search(words) or "unique" in str(schema.get("description")).lower()
    ) and "format" not in schema:
        text = literal(example) + (" " if " " in example else "")
        if not example.isupper() and not example.isdigit():
            yield text + unique
        yield text + digits
        yield unique


def _first_fit(candidates: Iterable[str], schema: Schema) -> str | None:
    for candidate in candidates:
        sample = _sample(candidate)
        fits = schema.get("minLength", 0) <= len(sample) <= schema.get("maxLength", len(sample))
        if fits and _matches(schema.get("pattern", ""), sample):
            return candidate
    return None


def _matches(pattern: str, text: str) -> bool:
    import regex

    try:
        return bool(regex.search(pattern, text, timeout=_PATTERN_SECONDS))
    except (regex.error, TimeoutError):
        return False


def _sample(text: str) -> str:
    return PLACEHOLDER.sub(lambda found: _SAMPLES.get(found["name"], "${"), text)


def _refers_to_a_resource(words: str) -> bool:
    return bool(re.search(r"_(id|uuid)s?\d*$", words))


def _snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[-\s]", "_", name).lower()


def _key(name: str) -> str:
    return re.sub(r"[^\w.+-]", "_", name) or "value"
