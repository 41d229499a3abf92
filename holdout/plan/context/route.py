"""What a Markdown document has said so far about one route."""

import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl

from holdout.plan.examples import from_example, valid_value
from holdout.plan.operation import Operation

_TYPE_WORDS: dict[str, dict[str, Any]] = {
    r".*\[\]|array.*|list.*": {"type": "array"},
    r"uuid|guid": {"type": "string", "format": "uuid"},
    r"e-?mail": {"type": "string", "format": "email"},
    r"ur[li]": {"type": "string", "format": "uri"},
    r"date-?time|timestamp|iso[ -]?8601": {"type": "string", "format": "date-time"},
    r"date|yyyy-mm-dd": {"type": "string", "format": "date"},
    r"int(eger|32|64)?|long": {"type": "integer"},
    r"number|float|double|decimal": {"type": "number"},
    r"bool(ean)?": {"type": "boolean"},
    r"object": {"type": "object"},
    r"string|str": {"type": "string"},
}
_N = r"(-?\d{1,9})(?!\.?\d)"
_RANGE = re.compile(rf"(?<![\w.-]){_N} ?(?:-|–|\.\.|to|and) ?{_N}(?!-)")
_LOWER = re.compile(rf"(?:\bmin(?:imum)?(?: ?length)?:?|at least|>=|≥) ?{_N}", re.I)
_UPPER = re.compile(rf"(?:\bmax(?:imum)?(?: ?length)?:?|at most|up to|<=|≤) ?{_N}", re.I)
_CHOICES = re.compile(
    r"(?:one of|enum)\b[:( ]*([^.;)]+)|((?:[`\"'][\w-]+[`\"'](?: ?[|/] ?|,? or |, )?){2,})", re.I
)
_SKETCH = re.compile(r"\.\.\.|…|<[^<>]*>|(?P<word>[\w\[\]-]+)(?: ?\(.*\))?")
_OPTIONAL = re.compile(r"\w+(\?| ?\(.*optional.*\))")
_REQUIRED = re.compile(r"(?<!not )\brequired\b", re.I)


@dataclass
class Route:
    method: str
    path: str
    summary: str = ""
    example: Any = None
    form: bool = False
    secured: bool = False
    fields: dict[str, dict[str, Any]] = field(default_factory=dict)
    required: list[str] = field(default_factory=list)
    optional: list[str] = field(default_factory=list)
    query_names: list[str] = field(default_factory=list)
    query: dict[str, str] = field(default_factory=dict)

    @classmethod
    def at(cls, method: str, target: str) -> "Route":
        path, _, query = re.sub(r"^(https?://)?[^/]*", "", target).partition("?")
        path = re.sub(
            r"(?<=/)(?::(\w+)|<(?:\w+:)?([\w-]+)>|\[(\w+)\]|\$\{?(\w+)\}?|\{\{(\w+)\}\})", _braced, path
        )
        names = [name for name, _ in parse_qsl(query, keep_blank_values=True)]
        return cls(method.upper(), path.rstrip(".,:;[") or "/", query_names=names)

    @property
    def takes_a_body(self) -> bool:
        return self.method in ("POST", "PUT", "PATCH")

    def add_field(self, name: str, words: str, *, required: bool | None, in_query: bool) -> None:
        """A row of a field table or an item of a field list. `words` is all that it says of the field."""
        if f"{{{name}}}" in self.path:
            return
        schema = described(words)
        says_optional = required is False or "optional" in words.lower()
        required = bool(_REQUIRED.search(words)) if required is None else required
        if in_query or not self.takes_a_body:
            self.query_names.append(name)
            if required:
                value = valid_value(name, schema)
                self.query[name] = str(value).lower() if isinstance(value, bool) else str(value)
        else:
            self.fields[name] = schema
            if required:
                self.required.append(name)
            elif says_optional:
                self.optional.append(name)

    def operation(self) -> Operation:
        # A list that marks only the optional fields means that the others are required.
        unmarked = [name for name in self.fields if name not in self.optional]
        required = list(dict.fromkeys(self.required)) or (unmarked if self.optional else [])
        schema = {"type": "object", "properties": self.fields, "required": required}
        if self.example is not None:
            body = _body("", self.example, schema)
        else:
            body = valid_value("", schema | {"required": required or unmarked}) if self.fields else None
        return Operation(
            self.method,
            self.path,
            summary=self.summary,
            body=body,
            form=self.form,
            schema=schema if self.fields else None,
            query=self.query,
            query_names=tuple(dict.fromkeys(self.query_names)),
            secured=self.secured,
        )


def described(words: str) -> dict[str, Any]:
    """The schema that words such as "integer, 1-40, e.g. `12`" describe."""
    named = (_type_named(word) for word in re.findall(r"[\w\[\]-]+", words)[:3])
    schema = dict(next(filter(None, named), {"type": "string"}))
    numeric = schema["type"] in ("integer", "number")
    if numeric or (schema["type"] == "string" and "format" not in schema):
        names = ("minimum", "maximum") if numeric else ("minLength", "maxLength")
        span = _RANGE.search(words)
        for index, pattern in enumerate((_LOWER, _UPPER)):
            if bound := pattern.search(words):
                schema[names[index]] = int(bound[1])
            elif span and (numeric or "char" in words):
                schema[names[index]] = int(span[index + 1])
    example = re.search(r"(?:e\.g\.|example|default)[:,s]?(?: to| is)? *[`\"]+([^`\"]+)", words, re.I)
    choices = _CHOICES.search(words[: example.start()] if example else words)
    if choices and schema["type"] == "string":
        members = re.split(r"[,|/]| or ", choices[1] or choices[2])
        schema["enum"] = [name for member in members if (name := member.strip(" `\"'[]"))]
    if example and (schema["type"] == "string" or (numeric and re.fullmatch(_N, example[1]))):
        schema["example"] = int(example[1]) if numeric else example[1]
    return schema


def _body(name: str, example: Any, schema: dict[str, Any]) -> Any:
    """The example as a valid body. What it only sketches (`"string"`, `"..."`, `capacity?`) is made up."""
    if isinstance(example, list):
        return [_body(name, item, {}) for item in example if item != "..." or len(example) == 1]
    if isinstance(example, dict):
        fields = schema.get("properties", {})
        members = {
            key: _body(key, value, fields.get(key, {}))
            for key, value in example.items()
            if not key.endswith("?") and key != "..." and not _OPTIONAL.fullmatch(str(value)[:100])
        }
        return from_example(name, {}, schema) | members
    sketch = _SKETCH.fullmatch(example) if isinstance(example, str) else None
    if sketch and (not sketch["word"] or _type_named(sketch["word"])):
        return valid_value(name, schema or described(example))
    if isinstance(example, str) and (choices := re.fullmatch(r"([\w-]+) ?\|[\w |-]+", example)):
        return valid_value(name, described(example)) if _type_named(choices[1]) else choices[1]
    return from_example(name, example, schema)


def _type_named(word: str) -> dict[str, Any] | None:
    return next(
        (schema for pattern, schema in _TYPE_WORDS.items() if re.fullmatch(pattern, word, re.I)), None
    )


def _braced(found: re.Match[str]) -> str:
    return f"{{{found[found.lastindex or 0]}}}"
