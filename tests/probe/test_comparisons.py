from decimal import Decimal

import pytest

from tests.support.loopback import check, reply, request

HELD, FAILED, UNDECIDED = "held", "failed", "undecided"
UUID = "3f2b8c1e-7a4d-4e9b-9c55-0a1b2c3d4e5f"


def state(app, answer, one_check):
    app.routes["*"] = answer
    outcome = app.run(request("GET /kilns", {"of": "status", "op": "ge", "value": 200}, one_check))
    assert "the judge could not" not in outcome.reason
    return outcome.state


@pytest.mark.parametrize(
    ("op", "value", "good", "bad"),
    [
        ("equals", 1, "1", "true"),
        ("equals", 1, "1.0", '"1"'),
        ("equals", False, "false", "0"),
        ("equals", None, "null", '""'),
        ("equals", 69187.62, "69187.62", "69187.62000000001"),
        ("equals", Decimal("0.1"), "0.10", "0.10000000000000000001"),
        ("equals", 9007199254740993, "9007199254740993", "9007199254740992.0"),
        ("equals", {"a": [1, None]}, '{"a": [1, null]}', '{"a": [true, null]}'),
        ("equals", {"a": 1}, '{"a": 1}', '{"a": 1, "b": 2}'),
        ("not_equals", 1, "true", "1"),
        ("one_of", [1, "a"], '"a"', "true"),
        ("none_of", [1, "a"], '"1"', "1"),
        ("empty", None, "[]", "[null]"),
        ("empty", None, '""', "0"),
        ("not_empty", None, "0", "{}"),
        ("not_empty", None, '"a"', "null"),
        ("type", "string", '""', "1"),
        ("type", "number", "1.5", "true"),
        ("type", "integer", "1", "1.5"),
        ("type", "boolean", "false", "0"),
        ("type", "array", "[]", "{}"),
        ("type", "object", "{}", "null"),
        ("type", "null", "null", '"null"'),
        ("type", "uuid", f'"{UUID}"', f'"{UUID}0"'),
        ("type", "date", '"2024-02-29"', '"2023-02-29"'),
        ("type", "date-time", '"2024-02-29T10:00:00.5Z"', '"2024-02-29"'),
        ("type", "email", '"a@b.example"', '"a@b"'),
        ("type", "url", '"https://b.example/x"', '"b.example"'),
        ("matches", "^[a-f]{3}$", '"abc"', '"abc\\n"'),
        ("matches", "b", '"abc"', '["b"]'),
        ("contains", "b", '"abc"', '"ABC"'),
        ("contains", "ab", '["ab"]', '["abc"]'),
        ("contains", 1, "[1]", "[true]"),
        ("contains", [1, 2], "[3, 2, 1]", "[1, 3]"),
        ("contains", {"a": {"b": None}}, '{"a": {"b": null, "c": 1}}', '{"a": {"b": 1}}'),
        ("contains", {"a": None}, '[{"a": null, "b": 1}]', '[{"b": 1}]'),
        ("contains", {"a": []}, '{"a": []}', '{"a": [1]}'),
        ("not_contains", "b", '"a"', '"abc"'),
        ("not_contains", "b", '["abc"]', "null"),
        ("starts_with", "a", '"ab"', '"ba"'),
        ("ends_with", "a", '"ba"', '"ab"'),
        ("lt", 9, "8.99", "100000000000000000000"),
        ("lt", 9, "8", "9"),
        ("le", 9, "9", "true"),
        ("gt", 9, "10", '"10"'),
        ("ge", 9, "9", "8.999999999999999999999"),
        ("gt", "2024-01-01T12:00:00Z", '"2024-01-01T08:00:00-05:00"', '"2024-01-01T13:00:00+02:00"'),
        ("ascending", None, "[1, 1, 2, 10]", "[1, 10, 2]"),
        ("descending", None, '["b", "a"]', '["a", "b"]'),
        (
            "descending",
            None,
            '["2024-01-01T10:00:00.5Z", "2024-01-01T10:00:00Z"]',
            '["2024-01-01", "2024-01-02"]',
        ),
        ("distinct", None, '[1, true, "1"]', "[1, 2, 1.0]"),
        ("schema", {"type": "number", "multipleOf": 0.01}, "19.99", "19.999"),
        ("schema", {"required": ["a"]}, '{"a": null}', "{}"),
        ("schema", {"patternProperties": {"^a": {}}, "additionalProperties": False}, '{"ab": 1}', '{"b": 1}'),
        ("schema", {"patternProperties": {"^a": {"type": "null"}}}, '{"b": 1}', '{"ab": 1}'),
        ("schema", {"additionalProperties": {"type": "null"}}, '{"b": null}', '{"b": 1}'),
        ("schema", {"format": "date"}, '"2024-01-01"', '"soon"'),
        ("schema", {"uniqueItems": True}, "[1, true]", "[1, 1]"),
        ("schema", {"$ref": "#/$defs/a", "$defs": {"a": {"pattern": "^a$"}}}, '"a"', '"b"'),
    ],
)
def test_each_operator_holds_fails_and_fails_on_a_missing_field(app, op, value, good, bad):
    bodies = [f'{{"x": {good}}}', f'{{"x": {bad}}}', "{}", "<html>"]
    states = [state(app, reply(body), check("json", op, value, at="$.x")) for body in bodies]
    assert states == [HELD, FAILED, FAILED, FAILED]


@pytest.mark.parametrize(
    ("body", "one_check", "expected"),
    [
        ({"x": None}, check("json", "present", at="$.x"), HELD),
        ({}, check("json", "present", at="$.x"), FAILED),
        ({}, check("json", "absent", at="$.x"), HELD),
        ({"x": None}, check("json", "absent", at="$.x"), FAILED),
        ([{"x": 1}], check("json", "absent", at="$.x"), UNDECIDED),
        ({"y": {"x": 1}}, check("json", "absent", at="$.user.x"), UNDECIDED),
        (["a", "B"], check("list", "ascending"), HELD),
        ("plain", check("json", "absent", at="$.x"), FAILED),
        ({"a-b": [1, 2]}, check("json", "equals", 2, at="$['a-b'][-1]"), HELD),
        ({"x": "abc"}, check("json", "equals", 3, at="$.x", length=True), HELD),
        ({"x": 3}, check("json", "equals", 3, at="$.x", length=True), FAILED),
        ({"x": 0.3}, check("json", "equals", 0.1, at="$.x", plus=0.2), HELD),
        ({"x": 1}, check("json", "equals", 1, at="$.x", plus=1), FAILED),
        ({"x": 12}, check("json", "matches", r"^\d+$", at="$.x"), UNDECIDED),
        ({"x": "a"}, check("json", "matches", "(", at="$.x"), UNDECIDED),
        ({"x": [2, 1]}, check("json", "contains", {"x": [1, 2]}), UNDECIDED),
        ([{"name": "a"}], check("list", "not_contains", "a"), UNDECIDED),
        # Wildcards and filters.
        ([{"a": {"pin": 1}}], check("json", "absent", at="$..pin"), FAILED),
        ([{"a": 1}, {}], check("json", "present", at="$[*].a"), HELD),
        ([{"a": 1}, {"a": 2}], check("json", "equals", 1, at="$[*].a"), FAILED),
        ([{"a": 1}, {"a": 2}], check("json", "ascending", at="$[*].a"), HELD),
        ([], check("json", "equals", 1, at="$[*].a"), UNDECIDED),
        ([{"p": 1.5, "n": "a"}], check("json", "equals", "a", at="$[?@.p > 1].n"), HELD),
        ([{"n": "ab"}], check("json", "present", at="$[?match(@.n, 'a')]"), FAILED),
        ([{"id": 2**60 + 1}], check("json", "absent", at=f"$[?@.id == {2**60 + 1}]"), FAILED),
        ([{"id": True}], check("json", "present", at="$[?@.id == 1]"), FAILED),
        ({}, check("json", "absent", at="$[?"), UNDECIDED),
        # Elements.
        ([{"a": 1}, {"a": 1}], check("list", "equals", 1, items="each", item_at="$.a"), HELD),
        ([{"a": 1}, {}], check("list", "equals", 1, items="each", item_at="$.a"), FAILED),
        ([], check("list", "equals", 1, items="each"), UNDECIDED),
        ([2, 1], check("list", "equals", 1, items="some"), HELD),
        ([], check("list", "equals", 1, items="some"), FAILED),
        ([], check("list", "equals", 1, items="none"), HELD),
        ([2, 1], check("list", "equals", 1, items="none"), FAILED),
        ([{"b": 1}], check("list", "equals", 1, items="none", item_at="$.a"), UNDECIDED),
        ({}, check("json", "absent", at="$.rows", items="each", item_at="$.a"), FAILED),
        ({"x": 1}, check("json", "equals", 2, at="$.x", items="none"), FAILED),
        ([1], check("list", "ascending"), UNDECIDED),
        ([1], check("list", "distinct"), UNDECIDED),
        ([1, 1], check("list", "descending"), UNDECIDED),
        (["10", "9"], check("list", "ascending"), UNDECIDED),
        ([{"a": 1}, {}], check("list", "ascending", item_at="$.a"), FAILED),
        # The list inside a body.
        ({"data": {"rows": [{"tags": []}]}}, check("list", "equals", 1, length=True), HELD),
        ({"a": [], "b": []}, check("list", "empty"), UNDECIDED),
        ({"a": 1}, check("list", "empty"), FAILED),
        # Loose places.
        ({"data": {"x": 1}}, check("json", "equals", 1, at="$.x"), FAILED),
        ({"data": {"x": 1}}, check("json", "equals", 1, at="$.x", loose=True), UNDECIDED),
        ({"data": {"x": 1}}, check("json", "absent", at="$.x", loose=True), UNDECIDED),
        ({"data": {"y": 1}}, check("json", "equals", 1, at="$.x", loose=True), FAILED),
        ({"data": {"x": 1}}, check("json", "contains", {"x": 1}, loose=True), UNDECIDED),
        ({"data": {"x": 2}}, check("json", "contains", {"x": 1}, loose=True), FAILED),
        # Pages.
        ({"rows": [1], "next": "/2"}, check("list", "contains", 2), UNDECIDED),
        ({"rows": [1], "next": None, "total": 1}, check("list", "contains", 2), FAILED),
        ({"rows": [1], "meta": {"total": 2}}, check("list", "equals", 2, items="some"), UNDECIDED),
        ({"rows": [1], "nextCursor": "a"}, check("list", "equals", 2, items="none"), UNDECIDED),
        ({"rows": [1], "has_more": True}, check("list", "not_contains", 2), UNDECIDED),
        ({"rows": [1], "has_more": True}, check("list", "not_contains", 1), FAILED),
        ({"rows": [1], "has_more": True}, check("list", "contains", 1), HELD),
        # The body as text.
        ("ok\n", check("body", "equals", "ok"), HELD),
        ("ok\n\n", check("body", "equals", "ok"), FAILED),
        ("ok\n", check("body", "not_equals", "ok"), FAILED),
        ("", check("body", "empty"), HELD),
        (" ", check("body", "empty"), FAILED),
        (b"\x89PNG\xff", check("body", "not_empty"), HELD),
        ({"n": "Zoë"}, check("body", "contains", "Zoë"), HELD),
        ({"n": "Zoë"}, check("body", "not_contains", "Zoë"), FAILED),
        ({"a": 1}, check("body", "equals", {"a": 1}), HELD),
        ("a", check("latency_ms", "lt", 60_000), HELD),
        ("a", check("latency_ms", "lt", 0), FAILED),
        ("a", check("p95_ms", "lt", 0), FAILED),
        ("a", check("rows", "empty"), UNDECIDED),
    ],
)
def test_checks_of_a_body(app, body, one_check, expected):
    assert state(app, reply(body), one_check) == expected


@pytest.mark.parametrize(
    ("headers", "one_check", "expected"),
    [
        ({"X-Left": "10"}, check("header", "equals", 10, at="x-left"), HELD),
        ({"X-Left": "10"}, check("header", "one_of", [1, 100], at="x-left"), FAILED),
        ({"X-Left": "10"}, check("header", "gt", 9, at="X-Left"), HELD),
        ({"X-Left": "many"}, check("header", "gt", 9, at="X-Left"), FAILED),
        ({"X-Left": "10"}, check("header", "type", "integer", at="X-Left"), HELD),
        ({}, check("header", "not_equals", "a", at="X-Left"), FAILED),
        ({}, check("header", "absent", at="X-Left"), HELD),
        ({"X-Left": ""}, check("header", "absent", at="X-Left"), FAILED),
        ({"Content-Type": "Text/HTML; charset=utf-8"}, check("media_type", "equals", "text/html"), HELD),
        ({"Content-Type": "text/html5"}, check("media_type", "equals", "text/html"), FAILED),
        (
            {"Content-Type": "a/b;Charset=UTF-8"},
            check("header", "equals", "a/b; charset=utf-8", at="Content-Type"),
            HELD,
        ),
        ({"Content-Type": "a/b"}, check("header", "equals", "a/b; charset=utf-8", at="Content-Type"), FAILED),
        ({"Set-Cookie": "sid=1; httponly"}, check("cookie", "contains", "HttpOnly", at="sid"), HELD),
        (
            [("Set-Cookie", "sid=1"), ("Set-Cookie", "a=1; HttpOnly")],
            check("cookie", "contains", "HttpOnly", at="sid"),
            FAILED,
        ),
        ({"Set-Cookie": "a=1"}, check("cookie", "present"), HELD),
        ({}, check("cookie", "present"), FAILED),
        ({"Location": "/login"}, check("redirect", "equals", "/login"), FAILED),
        ({"Link": '</2>; rel="next"'}, check("list", "not_contains", 2), UNDECIDED),
        ({"X-Total-Count": "2"}, check("list", "not_contains", 2), UNDECIDED),
    ],
)
def test_checks_of_headers(app, headers, one_check, expected):
    assert state(app, reply("[1]", headers=headers), one_check) == expected


@pytest.mark.parametrize("subject", [{"of": "redirect"}, {"of": "header", "at": "Location"}])
@pytest.mark.parametrize(
    ("location", "wanted", "expected"),
    [
        ("{root}/login?next=/a", "/login", HELD),
        ("login", "/login", HELD),
        ("/login?next=%2Fa", "/login?next=/a", HELD),
        ("/login?next=/b", "/login?next=/a", FAILED),
        ("/login/x", "/login", FAILED),
        ("/login", "http://localhost:3000/login", HELD),
        ("https://other.example/login", "/login", FAILED),
        ("//other.example/login", "/login", FAILED),
        ("/login", "https://other.example/login", FAILED),
        ("https://other.example/login", "https://other.example/login", HELD),
        ("http://localhost:1/login", "/login", UNDECIDED),
    ],
)
def test_a_location_compares_by_path_only_on_the_envs_origin(app, subject, location, wanted, expected):
    answer = reply(status=302, headers={"Location": location.format(root=app.url)})
    assert state(app, answer, check("redirect", "equals", wanted) | subject) == expected


@pytest.mark.parametrize(
    ("op", "value", "expected"),
    [
        ("equals", 404, HELD),
        ("equals", "4xx", HELD),
        ("equals", "2xx", FAILED),
        ("one_of", [200, "4XX"], HELD),
        ("one_of", [400, 422], FAILED),
        ("not_equals", "4xx", FAILED),
        ("none_of", ["5xx"], HELD),
        ("lt", 400, FAILED),
    ],
)
def test_statuses(app, op, value, expected):
    assert state(app, reply(status=404), check("status", op, value)) == expected


@pytest.mark.parametrize(
    ("keeps", "expected"), [(str, HELD), (str.upper, UNDECIDED), (lambda code: "x", FAILED)]
)
def test_an_app_may_keep_a_made_up_code_in_capitals(app, keeps, expected):
    app.routes["*"] = lambda got: reply({"code": keeps(got.json["code"])})
    echoed = check("json", "equals", "${unique:code}", at="$.code")
    assert app.run(request("POST /a", echoed, json_body={"code": "${unique:code}"})).state == expected


def test_null_may_be_what_words_other_than_empty_mean(app):
    assert state(app, reply({"v": None}), check("json", "empty", at="$.v")) == UNDECIDED


@pytest.mark.parametrize(
    ("body", "one_check", "expected"),
    [
        ({"n": 1, "meta": 2}, check("json", "equals", {"n": 1, "meta": 1}, at="$"), UNDECIDED),
        ({"n": 2, "meta": 2}, check("json", "equals", {"n": 1, "meta": 1}, at="$"), FAILED),
        ({"items": None}, check("list", "equals", 1, items="none"), UNDECIDED),
        ([0] * 19, check("list", "equals", 1, items="none"), HELD),
        ([0] * 20, check("list", "equals", 1, items="none"), UNDECIDED),
        ({"items": [0] * 20, "total": 20}, check("list", "equals", 1, items="none"), HELD),
        ([{"a": 1}, {"a": 2}], check("list", "ascending", item_at="$.b"), UNDECIDED),
    ],
)
def test_a_body_that_may_not_show_it_all_decides_nothing(app, body, one_check, expected):
    assert state(app, reply(body), one_check) == expected
