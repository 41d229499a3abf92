"""Made-up numbers must be those on which a common slip shows."""

import pytest

from tests.support.loopback import reply
from tests.support.wording import MET, UNMET, assert_verdict, judge, planned

SORTED = "GET /jars?sort={0} MUST return the jars sorted by `{0}` ascending"


def jars(takes=lambda number: True, sort_key=lambda number: number, field="grams"):
    kept = []

    def route(received):
        if received.method == "GET":
            return reply(sorted(kept, key=lambda jar: sort_key(jar[field])))
        if not takes(received.json[field]):
            return reply({"error": field}, 422)
        kept.append({"id": len(kept) + 1, **received.json})
        return reply(kept[-1], 201)

    return route


def row_on(app, route, words, example='"grams": 12'):
    app.routes = {"*": route}
    planning = planned(words, beside=[f"POST /jars with {{{example}}} MUST return 201"])
    return judge(words, planning, app.target())


@pytest.mark.parametrize(
    ("bad", "right", "wrong"),
    [
        ("of zero or less", lambda grams: grams > 0, bool),
        ("<= 0", lambda grams: grams > 0, bool),
        ("below 1", lambda grams: grams > 0, bool),
        ("outside 1 to 50", lambda grams: 1 <= grams <= 50, lambda grams: grams and grams <= 50),
        ("of 100 or more", lambda grams: grams < 100, lambda grams: grams != 100),
        (">= 100", lambda grams: grams < 100, lambda grams: grams != 100),
    ],
)
def test_a_range_is_tried_beyond_its_bound(app, bad, right, wrong):
    words = f"POST /jars with `grams` {bad} MUST return 422"
    assert_verdict(row_on(app, jars(right), words), MET)
    assert_verdict(row_on(app, jars(wrong), words), UNMET)


@pytest.mark.parametrize("example", ["3", "12", "250", "19.99"])
def test_numbers_sorted_as_text_are_unmet(app, example):
    words, example = SORTED.format("grams"), f'"grams": {example}'
    assert_verdict(row_on(app, jars(lambda grams: grams > 0), words, example), MET)
    assert_verdict(row_on(app, jars(sort_key=str), words, example), UNMET)


def test_a_rating_stays_on_its_scale(app):
    route = jars(lambda rating: 1 <= rating <= 5, field="rating")
    assert_verdict(row_on(app, route, SORTED.format("rating"), '"rating": 3'), MET)
