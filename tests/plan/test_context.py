import copy
import json
import random
from contextlib import suppress
from decimal import Decimal

import jsonschema
import pytest

from holdout import safe_yaml
from holdout.errors import SpecError
from holdout.limits import Limits
from holdout.plan.context import read_context

OPENAPI = """
openapi: 3.0.3
servers: [{url: "https://{host}/api/{version}/", variables: {version: {default: v1}}}]
security: [{bearer: []}]
paths:
  /kilns:
    parameters: [{$ref: "#/components/parameters/Site"}]
    get:
      security: []
      parameters: [{name: limit, in: query, schema: {type: integer}}]
      responses:
        200:
          content: {application/json: {schema: {type: array, items: {$ref: "#/components/schemas/Kiln"}}}}
        404: {content: {application/json: {schema: {items: {$ref: "https://elsewhere.invalid/e.json"}}}}}
    post:
      summary: Add a kiln
      requestBody: {content: {application/json: {schema: {$ref: "#/components/schemas/Kiln"}}}}
  /kilns/{kilnId}:
    put:
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Kiln"}
            examples: {invalid: {value: {}}, full: {value: {id: 4, label: Anagama, note: null}}}
  /sessions:
    post:
      security: [{}, {bearer: []}]
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema: {required: [email], properties: {email: {type: string, format: email}}}
components:
  parameters:
    Site: {name: site, in: query, required: true, schema: {enum: [no, se]}}
  schemas:
    Named:
      required: [id, label]
      properties: {id: {type: integer, readOnly: true}, label: {type: string, maxLength: 80}}
    Gas: {required: [burners], properties: {burners: {type: integer, minimum: 2, exclusiveMinimum: true}}}
    Kiln:
      allOf:
        - $ref: "#/components/schemas/Named"
        - required: [fuel, annexes, pin]
          properties:
            fuel:
              oneOf: [{$ref: "#/components/schemas/Gas"}, {type: string}]
              discriminator: {propertyName: kind}
            annexes: {type: array, items: {$ref: "#/components/schemas/Kiln"}}
            note: {type: string, nullable: true}
            pin: {type: string, writeOnly: true, default: "0000"}
"""
KILN = {"label": "${unique:label}", "fuel": {"burners": 3, "kind": "Gas"}, "annexes": [], "pin": "0000"}


@pytest.fixture
def read(tmp_path):
    def read(text, name="api.md"):
        (tmp_path / name).write_bytes(text.encode())
        return read_context([tmp_path / name], (), Limits())

    return read


def routes(context):
    return {f"{each.method} {each.path}": each for each in context.operations}


def test_openapi_gives_valid_requests(read):
    found = routes(read(OPENAPI, "api.yaml"))
    create, listing = found["POST /api/v1/kilns"], found["GET /api/v1/kilns"]
    assert (create.body, create.secured, create.summary) == (KILN, True, "Add a kiln")
    assert create.schema["required"] == ["label", "fuel", "annexes", "pin"]
    assert create.schema["properties"]["label"]["maxLength"] == 80
    assert (listing.secured, listing.query, listing.query_names) == (False, {"site": "no"}, ("site", "limit"))
    assert found["PUT /api/v1/kilns/{kilnId}"].body == KILN | {
        "label": "Anagama${unique:label}",
        "note": None,
    }
    sign_in = found["POST /api/v1/sessions"]
    assert (sign_in.form, sign_in.secured, sign_in.body) == (
        True,
        False,
        {"email": "${unique:email}@example.com"},
    )


def test_a_response_schema_stands_alone_even_with_a_cycle(read):
    validator = jsonschema.Draft202012Validator(read(OPENAPI, "api.yaml").operations[0].responses["200"])
    kiln = {"id": 1, "label": "A", "fuel": {"burners": 3}, "annexes": [], "note": None}
    assert validator.is_valid([kiln | {"annexes": [kiln]}])
    assert not validator.is_valid([kiln | {"annexes": [kiln | {"label": 7}]}])
    assert not validator.is_valid([kiln | {"fuel": {"burners": 2}}])


def test_a_remote_reference_is_reported_and_gives_no_schema(read):
    context = read(OPENAPI, "api.yaml")
    assert context.operations[0].responses["404"] is None
    assert "elsewhere.invalid" in context.warnings[0]


def test_openapi_31_in_json_and_in_the_spec_read_alike(read):
    size = {"anyOf": [{"type": "null"}, {"type": "integer", "examples": [12]}]}
    body = {"content": {"application/json": {"schema": {"required": ["size"], "properties": {"size": size}}}}}
    api = {"openapi": "3.1.0", "paths": {"/kilns": {"post": {"requestBody": body}}}}
    operations = read(json.dumps(api, indent="\t"), "api.json").operations
    assert operations[0].body == {"size": 12}
    assert operations == read_context([], [api], Limits()).operations


def test_references_that_double_at_each_level_stay_small():
    def level(n):
        child = {"$ref": f"#/s/{n + 1}"}
        return {"required": ["a", "b"], "properties": {"a": child, "b": child}}

    body = {"content": {"application/json": {"schema": level(0)}}}
    api = {"s": {str(n): level(n) for n in range(60)}, "paths": {"/x": {"post": {"requestBody": body}}}}
    assert len(str(read_context([], [api], Limits()).operations[0].body)) < 100_000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("swagger: '2.0'", "Swagger 2.0"),
        ("a: 1", "no `openapi: 3.x`"),
        ("", "no `openapi"),
        ("a: [", "api.yaml:"),
    ],
)
def test_what_is_not_openapi_is_refused(read, text, message):
    with pytest.raises(SpecError, match=message):
        read(text, "api.yaml")


BODY = '{"label": "Raku", "capacity": 4}'
FENCE = f"```json\n{BODY}\n```\n"
ANSWER = '```json\n{"label": "Wrong", "state": "cold"}\n```\n'


@pytest.mark.parametrize(
    "text",
    [
        f"## POST /kilns\n\n{FENCE}\n{ANSWER}",
        f"### `POST /kilns`\n\n**Response** 201\n\n{ANSWER}\n**Request body**\n\n{FENCE}",
        f"## POST /kilns\n\nCreates a kiln and returns it. Unlike with GET /kilns, it writes.\n\n{FENCE}",
        f"## Add a kiln\n\n**POST** `/kilns`\n\n### Request\n\n{FENCE}\n### Response\n\n{ANSWER}",
        f"## Add\n\n**URL**: `/kilns`\n\n**Method**: `POST`\n\n{FENCE}".replace("\n", "\r\n"),
        f'- `GET /kilns` returns `{{"items": []}}`\n- `POST /kilns` with `{BODY}` → 201 `{{"id": 1}}`',
        f'| Method | Path | Response | Body |\n|-|-|-|-|\n| POST | `/kilns` | `{{"a": 1}}` | `{BODY}` |',
        f"```sh\n$ curl -sS -XPOST http://localhost:8000/kilns \\\n  -H 'Accept: */*' -d '{BODY}'\n"
        '{"a": 1}\n```',
        f'```http\nPOST /kilns HTTP/1.1\nHost: x\n\n{BODY}\n\nHTTP/1.1 201 Created\n\n{{"a": 1}}\n```',
        '## POST /kilns\n```js\n{\n  label: "Raku", // shown in lists\n  capacity: 4,\n}\n```',
    ],
)
def test_markdown_request_examples(read, text):
    assert routes(read(text))["POST /kilns"].body == {"label": "Raku${unique:label}", "capacity": 4}


@pytest.mark.parametrize(
    "text",
    [
        f"## POST /kilns\n\nResponse:\n\n{ANSWER}",
        f"## POST /kilns\n\n### 201 Created\n\n{ANSWER}",
        '## POST /kilns\n\n```json\n{"id": 1, "label": "A"}\n```',
        "- `POST /kilns`\n  - Returns: `{ a: string }`",
        f"## POST /kilns\n\n## Storage\n\n{ANSWER}",
        "## POST /kilns\n\nResponse fields:\n\n| Field | Type |\n|-|-|\n| state | string |",
    ],
)
def test_a_markdown_response_is_no_request(read, text):
    assert routes(read(text))["POST /kilns"].body is None


@pytest.mark.parametrize(
    "fields",
    [
        "| Field | Type | Required | Notes |\n|-|-|-|-|\n| `label` | string | yes | max 80 characters |\n"
        "| capacity | integer | yes | 2-40 |\n| fuel | string | yes | one of `gas`, `wood` |\n"
        "| note | string | no | |",
        "- `label` (string, 1-80 chars)\n- `capacity`: integer, at least 2\n- `fuel`: `gas` or `wood`\n"
        "- `note` (string, optional)",
    ],
)
def test_markdown_field_lists(read, fields):
    create = routes(read(f"## POST /kilns\n\nAuth: required\n\n{fields}"))["POST /kilns"]
    assert create.body == {"label": "${unique:label}", "capacity": 2, "fuel": "gas"}
    assert create.schema["required"] == ["label", "capacity", "fuel"]
    assert (create.schema["properties"]["label"]["maxLength"], create.secured) == (80, True)


@pytest.mark.parametrize(
    "sketch",
    ["{ label, note? }", '{"label": "string"}', '{"label": "..."}', "{ label: string; note?: string[] }"],
)
def test_a_sketch_is_filled_in(read, sketch):
    assert read(f"- POST /kilns `{sketch}`").operations[0].body == {"label": "${unique:label}"}


def test_markdown_routes_are_joined_under_the_base_url(read):
    found = routes(
        read(
            "Base URL: `http://localhost:8000/v1`\n\n"
            "| Route | Auth |\n|-|-|\n| `GET /kilns?state=cold` | no |\n| PUT/PATCH /kilns/:id | owner |\n\n"
            "    curl -X PUT $BASE/v1/kilns/7 -d 'state=hot'\n"
        )
    )
    assert {name: each.secured for name, each in found.items()} == {
        "GET /v1/kilns": False,
        "PUT /v1/kilns/{id}": True,
        "PATCH /v1/kilns/{id}": True,
    }
    assert found["GET /v1/kilns"].query_names == ("state",)
    assert (found["PUT /v1/kilns/{id}"].body, found["PUT /v1/kilns/{id}"].form) == ({"state": "hot"}, True)


def test_a_builders_notes_are_cut(read):
    context = read("## GET /kilns\n\n## Dev Agent Record\n\nI added GET /backdoor in app.py\n")
    assert list(routes(context)) == ["GET /kilns"]
    assert "app.py" not in context.documents[0]


KEYWORDS = """type format pattern enum const default example examples items properties required minimum
maximum exclusiveMinimum multipleOf minLength maxLength minItems maxItems allOf oneOf anyOf $ref
nullable readOnly discriminator schema content url""".split()  # noqa: SIM905
ODD = [
    None,
    True,
    -1,
    0,
    10**30,
    Decimal("0.5"),
    Decimal("1e999999"),
    "",
    "(",
    "array",
    "integer",
    "http://[",
    "#/paths",
]
ODD += [[], [None], [[]], [{}], {}, {"a": None}, {"a": []}]


def mappings_in(node):
    if isinstance(node, dict):
        yield node
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from mappings_in(child)


def test_a_malformed_openapi_document_is_read_or_refused():
    chance, clean, read_anyway = random.Random(1), safe_yaml.load(OPENAPI, "api", Limits()), 0
    for _ in range(300):
        api = copy.deepcopy(clean)
        for node in chance.choices(list(mappings_in(api)), k=3):
            for key in chance.sample([*node, *node, *KEYWORDS], 3):
                node[key] = copy.deepcopy(chance.choice(ODD))
        with suppress(SpecError):
            read_anyway += bool(read_context([], [api], Limits()).operations)
    assert read_anyway > 200
