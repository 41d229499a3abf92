"""A refusal of a time that is taken is tried inside that time too."""

import pytest

from tests.support.loopback import reply, request, status

HOURS = ("2031-03-03T09:00:00Z", "2031-03-03T09:30:00Z", "2031-03-03T09:15:00Z")
ZONED = ("2031-03-03T23:30:00.000+02:00", "2031-03-04T01:00:00.000+02:00", "2031-03-04T00:15:00.000+02:00")
DAYS = ("2031-03-03", "2031-03-06", "2031-03-04")


def diary(end, *, clashes):
    starts = []

    def route(received):
        start = received.json["startsAt"]
        if any(clashes(start, taken) for taken in starts):
            return reply({}, 409)
        starts.append(start)
        return reply({"data": {"startsAt": start, "endsAt": end}}, 201)

    return route


def state(app, route, start, quote="a time that is taken"):
    app.routes, book = {"*": route}, {"json_body": {"startsAt": start}}
    return app.run(
        request("POST /slots", **book), request("POST /slots", status(409), **book, quote=quote)
    ).state


@pytest.mark.parametrize(("start", "end", "middle"), [HOURS, ZONED, DAYS])
def test_the_whole_span_must_be_refused(app, start, end, middle):
    assert state(app, diary(end, clashes=str.__eq__), start) == "undecided"
    assert app.received[-1].json == {"startsAt": middle}
    assert state(app, diary(end, clashes=lambda new, taken: taken <= new < end), start) == "held"


def test_words_about_the_same_start_claim_no_more(app):
    assert state(app, diary(HOURS[1], clashes=str.__eq__), HOURS[0], "with the same start") == "held"


@pytest.mark.parametrize("end", [None, "2031-03-04", "2031-03-02", "2031-03-09T10:00:00Z"])
def test_nothing_is_tried_where_no_time_is_known_to_lie_inside(app, end):
    assert state(app, diary(end, clashes=str.__eq__), "2031-03-03") == "held"
