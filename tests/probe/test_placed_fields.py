"""Fields that may lie elsewhere, fields held against their neighbours, lengths and lists of types."""

import pytest

from tests.probe.test_comparisons import FAILED, HELD, UNDECIDED, state
from tests.support.loopback import check, reply, request, status


@pytest.mark.parametrize(
    ("at", "body", "strictly", "loosely"),
    [
        ("$.cone", {"cone": 6}, HELD, HELD),
        ("$.cone", {"cone": 7, "firing": {"cone": 6}}, FAILED, FAILED),
        ("$.cone", {"label": "cone"}, FAILED, FAILED),
        ("$.cone", {"firing": {"cone": 6}}, FAILED, UNDECIDED),
        ("$.firing.cone", {"firing": {}, "cone": 6}, FAILED, UNDECIDED),
    ],
)
def test_a_loose_field_that_lies_elsewhere_is_left_to_a_human(app, at, body, strictly, loosely):
    assert state(app, reply(body), check("json", "equals", 6, at=at)) == strictly
    assert state(app, reply(body), check("json", "equals", 6, at=at, loose=True)) == loosely


@pytest.mark.parametrize(
    ("items", "body", "wanted"),
    [
        ("each", {"firings": [{"cone": 6}], "cone": 7}, HELD),
        ("each", {"firings": [{"id": 1}], "cone": 6}, UNDECIDED),
        ("each", {"firings": [{"cone": 6}, {"id": 1}], "cone": 6}, FAILED),
        ("each", {"firings": [{"id": 1}]}, FAILED),
        ("some", {"firings": [{"id": 1}, {"cone": 6}]}, HELD),
        ("some", {"firings": [{"id": 1}]}, UNDECIDED),
        ("some", {"firings": [{"cone": 7}]}, FAILED),
        ("some", {"firings": []}, FAILED),
        ("none", {"firings": [{"id": 1}], "cone": 6}, UNDECIDED),
    ],
)
def test_a_loose_field_of_the_elements(app, items, body, wanted):
    one = check("json", "equals", 6, at="$.firings", items=items, item_at="$.cone", loose=True)
    assert state(app, reply(body), one) == wanted


RISING, FALLING = {"low": 1, "high": 2}, {"low": 9, "high": 8}


@pytest.mark.parametrize(
    ("items", "elements", "wanted"),
    [
        ("each", [RISING, {"low": 8, "high": 9}], HELD),
        ("each", [{"low": 1, "high": 20}, FALLING], FAILED),
        ("each", [RISING, {"low": 1}], UNDECIDED),
        ("each", [{"low": 1}, FALLING], FAILED),
        ("each", [{"high": 2}], FAILED),
        ("each", [], UNDECIDED),
        ("some", [FALLING, RISING], HELD),
        ("some", [FALLING, {"low": 1, "high": 0}], FAILED),
        ("none", [FALLING], HELD),
        ("none", [FALLING, RISING], FAILED),
        ("none", [FALLING, {"low": 1}], UNDECIDED),
    ],
)
def test_against_takes_its_value_from_the_same_element(app, items, elements, wanted):
    one = check("list", "lt", items=items, item_at="$.low", against="$.high")
    assert state(app, reply(elements), one) == wanted


def test_against_several_values_decides_nothing(app):
    one = check("list", "lt", items="each", item_at="$.low", against="$.highs[*]")
    assert state(app, reply([{"low": 1, "highs": [2, 0]}]), one) == UNDECIDED


@pytest.mark.parametrize(
    ("items", "wanted"),
    [
        ([1, 2], HELD),
        ("ab", HELD),
        ([1], FAILED),
        ([], FAILED),
        (2, UNDECIDED),
        ({"a": 1, "b": 2}, UNDECIDED),
    ],
)
def test_a_length_is_captured_of_an_array_or_a_string(app, items, wanted):
    app.routes["*"] = reply({"total": 2, "items": items})
    total = check("json", "equals", "${size}", at="$.total")
    assert (
        app.run(request("GET /kilns", status(200), total, capture={"size": "length:$.items"})).state == wanted
    )


@pytest.mark.parametrize(
    ("body", "wanted"),
    [({"v": 1}, HELD), ({"v": None}, HELD), ({"v": "1"}, FAILED), ({"v": True}, FAILED), ({"w": 1}, FAILED)],
)
def test_a_list_of_types_takes_any_of_them(app, body, wanted):
    assert state(app, reply(body), check("json", "type", ["integer", "null"], at="$.v")) == wanted


@pytest.mark.parametrize(("later", "wanted"), [("9", HELD), ("10", FAILED), ("8", FAILED)])
def test_a_number_in_a_header_can_be_counted_from(app, later, wanted):
    app.routes = {"/a": reply(headers={"X-Left": "10"}), "/b": reply(headers={"X-Left": later})}
    first = request("GET /a", status(200), capture={"left": "header:X-Left"})
    second = request("GET /b", status(200), check("header", "equals", "${left}", at="X-Left", plus=-1))
    assert app.run(first, second).state == wanted


@pytest.mark.parametrize(
    ("quote", "value", "wanted"),
    [
        ("the reason has been cleared", "", HELD),
        ("the reason has been cleared", None, UNDECIDED),
        ("the reason has been cleared", "late", FAILED),
        ("the reason is empty", None, FAILED),
    ],
)
def test_null_may_be_what_cleared_means(app, quote, value, wanted):
    assert (
        state(app, reply({"reason": value}), {**check("json", "empty", at="$.reason"), "quote": quote})
        == wanted
    )
