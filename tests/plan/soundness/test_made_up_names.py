"""What a planner is free to call anything shows nothing."""

import pytest

from holdout.plan.operation import Operation
from tests.support.loopback import check, plan, request, status
from tests.support.wording import vetted

OK = status(200, quote="it returns 200")
READ = request("GET /kilns/${id}", OK, quote="GET /kilns/{id}")
KILNS = Operation("POST", "/kilns", schema={"properties": {"label": {}, "state": {}}})
COLD = "Given a cold kiln When GET /kilns/{id} Then it returns 200"


def make(quote="a cold kiln", body=None, **captures):
    body = body or {"label": "${unique:label}"}
    return request("POST /kilns", quote=quote, json_body=body, capture={"id": "$.id", **captures})


def test_a_state_that_is_really_sent_counts():
    assert vetted(COLD, plan(make(body={"state": "cold"}), READ), operations=[KILNS]).status == "planned"


@pytest.mark.parametrize(
    "set_up",
    [
        make(cold="$.id"),
        make(body={"label": "${unique:cold}"}),
        make(body={"label": "cold"}),
        make(body={"label": "a", "cold": True}),
    ],
    ids=["capture", "key", "free text", "undocumented field"],
)
def test_a_state_is_not_reached_by_naming_something_after_it(set_up):
    assert '"cold"' in vetted(COLD, plan(set_up, READ), operations=[KILNS]).reason


def test_a_thing_is_not_put_in_a_state_by_the_name_of_its_id():
    words = "Given a kiln is never fired When GET /kilns/{id} Then it returns 200"
    steps = [
        make("", never_fired="$.id"),
        request("GET /kilns/${never_fired}", quote="a kiln is never fired"),
        READ,
    ]
    assert vetted(words, plan(*steps)).status == "partial"


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("$.warranty", "planned"),
        ("$.label", "partial"),
        (["$.label", "$.warranty"], "partial"),
        ('$.parts[?@.label != "warranty"].label', "partial"),
    ],
)
def test_a_captured_value_stands_for_the_field_that_it_came_from(source, wanted):
    words = "Given a kiln When GET /kilns/{id} Then `cover` is the same as its warranty"
    same = check("json", "equals", "${warranty}", at="$.cover", quote="`cover` is the same as its warranty")
    steps = make("a kiln", warranty=source), {**READ, "checks": [same]}
    assert vetted(words, plan(*steps)).status == wanted
