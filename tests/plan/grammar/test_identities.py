"""Elements that go by their name alone, and senders who go by their user name."""

from dataclasses import replace

import pytest

from holdout.plan.grammar import plan_criterion
from holdout.plan.operation import Operation
from holdout.plan.types import BAD_CREDENTIALS
from tests.support.loopback import reply
from tests.support.wording import (
    HUMAN,
    MET,
    UNMET,
    assert_verdict,
    by_words,
    criterion,
    judge,
    planned,
    world_of,
)

CROP = {"type": "object", "properties": {"slug": {"type": "string"}, "name": {"type": "string"}}}
CROPS = [Operation("GET", "/crops", responses={"200": {"type": "array", "items": CROP}})]


def crops(*slugs):
    return [{"slug": slug, "name": slug.title()} for slug in slugs]


CASES = [
    ("the first item is `kale` and the last is `pea`", crops("kale", "oat", "pea"), crops("kale", "oat")),
    ('the last entry is "Pea"', crops("kale", "pea"), crops("pea", "kale")),
    ("it returns 2 items, starting with `kale`", crops("kale", "pea"), crops("pea", "kale")),
    ("the list holds `kale` and `pea`", crops("pea", "kale"), crops("kale", "oat")),
    ("only crops `kale` and `pea` are returned", crops("pea", "kale"), crops("kale", "oat", "pea")),
    ("it lists the crops `kale` and `pea`, in that order", crops("kale", "pea"), crops("pea", "kale")),
    ("it returns 2 items, with `kale` first and `pea` last", crops("kale", "pea"), crops("kale", "oat")),
    ('it returns 2 items, the first of them named "Kale"', crops("kale", "pea"), crops("pea", "kale")),
    ("it returns 200 with `kale` as its only result", crops("kale"), crops("kale", "pea")),
    ('the only crop returned is named "Kale"', crops("kale"), crops("pea")),
    ('the item named "Kale" has `slug` "kale"', crops("pea", "kale"), [{"slug": "pea", "name": "Kale"}]),
    (
        "it returns just the crops with slugs `kale` and `pea`",
        crops("pea", "kale"),
        crops("kale", "pea", "oat"),
    ),
    ("the slugs are `kale` and `pea` and nothing else", crops("pea", "kale"), crops("kale", "pea", "oat")),
    ("the slugs run `kale`, `oat` and `pea`", crops("kale", "oat", "pea"), crops("oat", "kale", "pea")),
    ('"Pea" is not among the names', crops("kale"), crops("kale", "pea")),
    (
        "it returns 2 items, starting with Kale and ending with Pea",
        crops("kale", "pea"),
        crops("kale", "oat"),
    ),
    ("`kale` is the only crop returned", crops("kale"), crops("kale", "pea")),
    ("it returns exactly 2 items, `kale` and `pea`", crops("pea", "kale"), crops("kale", "oat")),
    ('"Pea" is among the names', crops("kale", "pea"), crops("kale")),
    ('the list contains an item named "Pea"', crops("kale", "pea"), crops("kale")),
]


def verdict_on(app, outcome, body, **known):
    words = f"When GET /crops?hardy=true Then {outcome}"
    app.routes = {"*": reply(body)}
    return judge(words, planned(words, **known), app.target())


@pytest.mark.parametrize(("outcome", "right", "wrong"), CASES, ids=by_words(CASES))
def test_a_name_is_looked_for_in_the_documented_field(app, outcome, right, wrong):
    assert_verdict(verdict_on(app, outcome, right, operations=CROPS), MET)
    assert_verdict(verdict_on(app, outcome, wrong, operations=CROPS), UNMET)


@pytest.mark.parametrize("known", [{}, {"operations": CROPS}])
def test_a_name_in_some_other_field_is_no_failure(app, known):
    body = [{"slug": "k1", "name": "kale"}]
    assert_verdict(verdict_on(app, "the first item is `kale`", body, **known), HUMAN)


def test_a_list_may_hold_more_than_is_named(app):
    row = verdict_on(app, "the list holds `kale` and `pea`", crops("kale", "pea", "oat"), operations=CROPS)
    assert_verdict(row, HUMAN)


@pytest.mark.parametrize(
    ("words", "actor"),
    [
        ("When teo sends GET /me Then it returns 200", "other_singer"),
        ("Given Alma is signed in When she sends GET /me Then it returns 200", "singer"),
        ("When the singer `teo` sends GET /me Then it returns 200", "other_singer"),
        ("When other_singer sends GET /me Then it returns 200", "other_singer"),
    ],
)
def test_an_actor_goes_by_its_user_name(words, actor):
    world = world_of(words, actors=["director", "singer", "other_singer"])
    world = replace(world, usernames={"singer": "alma", "other_singer": "teo"})
    planning = plan_criterion(criterion(words), world)
    assert (planning.status, [step.actor for step in planning.plan.steps]) == ("planned", [actor])


def test_a_plain_word_that_is_not_in_its_place_goes_to_a_human(app):
    outcome = "it returns 2 items, with kale first"
    assert_verdict(verdict_on(app, outcome, crops("kale", "pea"), operations=CROPS), MET)
    assert_verdict(verdict_on(app, outcome, crops("pea", "kale"), operations=CROPS), HUMAN)


@pytest.mark.parametrize(("usernames", "is_whole"), [({"singer": "alma"}, True), ({}, False)])
def test_a_wrong_password_on_a_read_is_that_of_basic_auth(usernames, is_whole):
    words = "GET /me with a wrong password MUST return 401"
    planning = plan_criterion(
        criterion(words), replace(world_of(words, actors=["singer"]), usernames=usernames)
    )
    assert (planning.status == "planned") == is_whole
    assert not is_whole or planning.plan.steps[0].actor == BAD_CREDENTIALS


def test_a_name_in_a_field_that_the_context_leaves_out_is_for_a_human(app):
    body = [{"slug": "k1", "name": "K", "alias": "kale"}]
    assert_verdict(verdict_on(app, "the first item is `kale`", body, operations=CROPS), HUMAN)
