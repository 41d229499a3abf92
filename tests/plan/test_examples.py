from decimal import Decimal

import jsonschema
import pytest

from holdout.plan.examples import from_example, valid_value
from holdout.plan.placeholders import PLACEHOLDER
from holdout.probe import fresh

FILLS = {"unique": fresh.unique(), "number": str(fresh.number()), "date": "2031-01-01"}
FILLS["uuid"] = "0b9e7a52-6f0e-4c57-9d0c-2f4f4f9d1c11"


def filled(value):
    if isinstance(value, str):
        return PLACEHOLDER.sub(lambda found: FILLS.get(found["name"], "${"), value)
    if isinstance(value, dict):
        return {key: filled(item) for key, item in value.items()}
    return [filled(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize(
    "schema",
    [
        {"type": "string", "maxLength": 3},
        {"type": "string", "minLength": 30, "maxLength": 30},
        {"type": "string", "minLength": 30},
        {"type": "string", "example": "Big kiln", "maxLength": 14},
        {"type": "string", "pattern": "^[A-Z]{3}-[0-9]{2}$", "example": "ABC-12"},
        {"type": "string", "pattern": "^[0-9]+$"},
        {"type": "string", "pattern": "^[A-Z]{2}$", "minLength": 2},
        {"type": "string", "pattern": "^[A-Z]{3}$"},
        {"type": "string", "pattern": "^[A-Z]-[0-9]+$"},
        {"type": "string", "pattern": "^[a-z0-9-]+(\\.[a-z]+)+$"},
        {"type": "string", "format": "email"},
        {"type": "string", "format": "uuid"},
        {"type": "string", "format": "date"},
        {"type": ["null", "integer"], "exclusiveMinimum": 5, "multipleOf": 5},
        {"type": "integer", "maximum": -3},
        {"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": Decimal("0.1")},
        {"enum": [None, "cold"]},
        {"const": False},
        {"type": "array", "items": {"type": "integer"}, "minItems": 3, "uniqueItems": True},
        {"type": "array", "items": {"enum": ["a", "b"]}, "minItems": 2, "uniqueItems": True},
        {"type": "array", "maxItems": 0},
        {"properties": {"on": {"type": "boolean"}}, "required": ["on", "other"]},
    ],
    ids=str,
)
def test_the_value_is_valid(schema):
    jsonschema.validate(
        filled(valid_value("label", schema)), schema, format_checker=jsonschema.FormatChecker()
    )


@pytest.mark.parametrize(
    ("name", "example", "expected"),
    [
        ("label", "Big kiln", "Big kiln ${unique:label}"),
        ("userName", "ann", "ann${unique:userName}"),
        ("contact", "ann@example.org", "ann.${unique:contact}@example.org"),
        ("sku", "KL-7", "KL-7${number:sku}"),
        ("token", FILLS["uuid"], "${uuid:token}"),
        ("kilnId", FILLS["uuid"], FILLS["uuid"]),
        ("kiln_id", 7, 7),
        ("status", "in progress", "in progress"),
        ("currency_code", "EUR", "EUR"),
        ("template", "${HOME}", "$${HOME}"),
    ],
)
def test_only_free_text_is_made_unique(name, example, expected):
    assert from_example(name, example, {}) == expected


def test_optional_and_read_only_fields_are_left_out():
    properties = {
        "id": {"readOnly": True},
        "label": {},
        "note": {"example": "x"},
        "kiln_id": {"type": "integer"},
    }
    schema = {"properties": properties, "required": ["id", "label", "kiln_id"]}
    assert valid_value("", schema) == {"label": "${unique:label}", "kiln_id": 1}
