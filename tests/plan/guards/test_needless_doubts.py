"""Guards that must hold on a sound app, and still stop a broken one."""

import itertools
from urllib.parse import parse_qsl, urlsplit

import pytest

from holdout.actors import Actor
from holdout.plan.guards import with_guards
from holdout.plan.operation import Operation
from tests.support.loopback import check, guard, plan, reply, request, status
from tests.support.wording import world_of

ACTORS = {name: Actor(bearer_env=name) for name in ("clerk", "guest", "cashier")}
PAY = Operation("POST", "/rooms/{id}/pay", "Pay for a room (cashier only)")
ROOM = request(
    "POST /rooms", actor="clerk", json_body={"name": "a"}, capture={"room": "$.id"}, quote="a room"
)


class Inn:
    """Rooms, and bookings of them. A guest sees only their own."""

    def __init__(self, fault=""):
        self.fault, self.bookings, self.serial = fault, [], itertools.count(1)

    def __call__(self, received):
        url, who = urlsplit(received.path), received.headers.get("Authorization", "")[7:]
        match received.method, url.path.split("/")[1:]:
            case "POST", ["rooms"]:
                return reply({"id": next(self.serial)}, 201)
            case "POST", ["rooms", _, "pay"]:
                return reply({}, 200 if who == "cashier" and self.fault != "bars all" else 403)
            case "DELETE", ["rooms", _]:
                return reply({}, 403 if who != "clerk" or self.fault == "bars all" else 409)
            case "POST", ["bookings"]:
                return self.book(received.json | {"id": next(self.serial), "by": who})
            case "POST", ["bookings", key, "cancel"]:
                self.bookings = [one for one in self.bookings if str(one["id"]) != key]
                return reply({})
        asked = parse_qsl(url.query)
        shown = [one for one in self.bookings if who != "guest" or one["by"] == who]
        shown = [] if self.fault == "lists nothing" else shown
        return reply([one for one in shown if all(str(one[name]) == value for name, value in asked)])

    def book(self, booking):
        if self.fault == "bars all" or not 1 <= booking.get("bed", 1) <= 4:
            self.bookings += [booking] * (self.fault == "stores refused")
            return reply({}, 422)
        if any(
            (one["room"], one.get("bed")) == (booking["room"], booking.get("bed")) for one in self.bookings
        ):
            return reply({}, 409)
        self.bookings.append(booking)
        return reply(booking, 201)


@pytest.fixture
def tells_apart(app):
    def assert_it(fault, *steps):
        guarded, doubts = with_guards(plan(*steps), "", world_of("", operations=[PAY], actors=ACTORS))
        assert not doubts
        for inn, holds in ((Inn(), True), (Inn(fault), False)):
            app.routes = {"*": inn}
            (outcome,) = app.run_all([guarded], actors=ACTORS, secrets={name: name for name in ACTORS})
            assert (outcome.state == "held") is holds, outcome.reason

    return assert_it


def book(*checks, actor="clerk", fields=(), **more):
    body = {"room": "${room}", **dict(fields)}
    return request("POST /bookings", *checks, actor=actor, json_body=body, **{"quote": "books"} | more)


def none_with(field, value, **more):
    return check("list", "equals", value, items="none", item_at=f"$.{field}", **more)


def test_what_a_filter_leaves_out_is_looked_for_without_it(tells_apart):
    other = ROOM | {"capture": {"other": "$.id"}}
    read = request("GET /bookings", none_with("id", "${it}"), actor="cashier", query={"room": "${other}"})
    tells_apart("lists nothing", ROOM, other, book(capture={"it": "$.id"}), read)


def test_what_was_refused_is_not_looked_for(tells_apart):
    refused = book(status(422), actor="guest", fields={"bed": 9}, twin={"json_body": {"room": "${room}"}})
    read = request("GET /bookings", none_with("room", "${room}"), actor="guest")
    tells_apart("stores refused", ROOM, refused, read)


def test_a_list_that_had_the_thing_may_be_left_empty(tells_apart):
    made = book(fields={"bed": 2}, capture={"it": "$.id"})
    cancel = request("POST /bookings/${it}/cancel", actor="clerk", quote="cancelling")
    read = request("GET /bookings", none_with("bed", 2, quote="frees its bed"), actor="clerk")
    tells_apart("lists nothing", ROOM, made, book(guard(status(409)), fields={"bed": 2}), cancel, read)


def test_two_bad_requests_may_share_a_twin(tells_apart):
    twin = {"json_body": {"room": "${room}", "bed": 1}}
    tells_apart("bars all", ROOM, *(book(status(422), fields={"bed": bed}, twin=twin) for bed in (0, 5)))


def test_the_twin_of_a_route_for_one_role_is_sent_by_that_role(tells_apart):
    pay = request("POST /rooms/${room}/pay", status(403), actor="guest", quote="pays")
    tells_apart("bars all", ROOM | {"actor": "signed-in"}, pay)


def test_a_state_that_bars_the_owner_needs_nobody_else(tells_apart):
    refused = status("4xx", quote="MUST NOT be able to remove it")
    busy = book(guard(status(201)), quote="while it is booked")
    tells_apart("bars all", ROOM, busy, request("DELETE /rooms/${room}", refused, actor="clerk"))
