import json

import pytest

from holdout.errors import SpecError
from holdout.spec.read import read_spec

API = """openapi: 3.0.3
servers: [{url: "https://{host}/api/{v}/", variables: {v: {default: v1}}}]
security: [{Bearer: []}]
paths:
  /health:
    get: {security: [], responses: {200: {description: up}}}
  /bookings:
    post:
      requestBody:
        content:
          application/json:
            schema:
              allOf:
                - $ref: "parts.yaml#/Booking"
                - required: [id, slot]
      responses:
        "201": {description: made, content: {application/json: {schema: {$ref: "parts.yaml#/Booking"}}}}
        "400": {description: Insufficient credit}
        "401": {description: Unauthorized}
        "409": {description: The slot is already taken}
        "422": {description: Validation error}
        "500": {description: Oops}
  /bookings/{id}:
    get:
      responses:
        "200": {description: it, content: {application/json: {schema: {$ref: "REMOTE"}}}}
"""
PARTS = """Booking:
  properties:
    id: {type: string, readOnly: true}
    slot: {$ref: "#/Slot"}
Slot: {type: integer, minimum: 1, maximum: 12, exclusiveMaximum: true}
"""
RULES = """# Contract
## Conventions
- IDs MUST be opaque
## Domain rules (binding)
1. **A fired booking is final.** Cancelling it
   answers 409.
2. **Slots are cached for a minute** inside the scheduler.
3. **Health.** GET /health returns 200.
"""


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "contracts"
    folder.mkdir()
    for name, text in {"openapi.yaml": API, "parts.yaml": PARTS, "README.md": RULES}.items():
        (folder / name).write_text(text)
    return folder


def test_one_criterion_for_each_fact(folder):
    spec = read_spec(folder)
    assert spec.dialect == "contract"
    assert [each.body.replace("/api/v1", "") for each in spec.criteria if "post-" in each.ref] == [
        "POST /bookings with a valid body MUST return 201",
        "POST /bookings with a valid body MUST return 201 and the body matches the documented schema",
        "POST /bookings without `slot` MUST return 422",
        "POST /bookings with `slot` of the wrong type MUST return 422",
        "POST /bookings with `slot` set to 0 MUST return 422",
        "POST /bookings with `slot` set to 12 MUST return 422",
        "Given the documented condition holds: Insufficient credit. "
        "When the client sends POST /bookings Then it returns 400",
        "POST /bookings without credentials MUST return 401",
        "POST /bookings with invalid credentials MUST return 401",
        "POST /bookings with a duplicate `slot` MUST return 409",
    ]
    criteria = {each.ref: each for each in spec.criteria}
    assert criteria["post-api-v1-bookings:201"].line == 17
    assert (
        criteria["get-api-v1-health:public"].body == "GET /api/v1/health without credentials MUST return 200"
    )
    assert criteria["get-api-v1-bookings-id:no-credentials"].body.endswith("401 or 403")
    assert "POST /api/v1/bookings 500" in spec.warnings[0]


def test_domain_rules_stand_beside_the_facts(folder):
    rules = [(each.kind, each.body) for each in read_spec(folder).criteria if each.ref.startswith("rule")]
    assert rules == [
        ("assertion", "**A fired booking is final.** Cancelling it\nanswers 409."),
        ("prose", "**Slots are cached for a minute** inside the scheduler."),
        ("assertion", "GET /health returns 200."),
    ]


@pytest.mark.parametrize("ref", ["http://127.0.0.1:9/schema.json", "../outside.yaml#/Slot", "#/nowhere"])
def test_a_ref_outside_the_contract_is_a_gap_and_is_not_followed(folder, ref):
    (folder.parent / "outside.yaml").write_text(PARTS)
    (folder / "openapi.yaml").write_text(API.replace("REMOTE", ref))
    spec = read_spec(folder)
    blocked = {each.ref: each.blocker for each in spec.criteria if each.blocker}
    assert list(blocked) == ["get-api-v1-bookings-id:200-body"]
    assert blocked["get-api-v1-bookings-id:200-body"].startswith(f"CONTRACT GAP: `$ref: {ref}`")
    assert [file.name for file in spec.files] == ["openapi.yaml", "parts.yaml", "README.md"]


@pytest.mark.parametrize("junk", [None, 7, "text", [1], {"$ref": "#/paths/~1a/post"}, {"allOf": 3}])
def test_an_operation_of_the_wrong_shape_needs_a_human(tmp_path, junk):
    operation = {"parameters": junk, "requestBody": junk, "security": junk, "responses": junk}
    document = {"openapi": "3.1.0", "servers": junk, "paths": {"/a": {"post": operation, "get": junk}}}
    (tmp_path / "openapi.json").write_text(json.dumps(document, indent="\t"))
    blocked = [each.ref for each in read_spec(tmp_path).criteria if each.blocker]
    assert blocked == ["post-a:status", "get-a:status"]


def test_a_file_that_is_not_openapi_3_is_refused(tmp_path):
    (tmp_path / "openapi.yaml").write_text("swagger: '2.0'")
    with pytest.raises(SpecError, match="not an OpenAPI 3 document"):
        read_spec(tmp_path)
