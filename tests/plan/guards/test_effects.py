"""A status alone does not show that something was made or changed."""

import pytest

from holdout.actors import Actor
from tests.support.depot import SHAPES, Depot, assert_judged
from tests.support.loopback import plan, reply, request, status
from tests.support.wording import HUMAN, MET, UNMET

ABLE = "A client MUST be able to create a crate"


@pytest.mark.parametrize("beside", [SHAPES, SHAPES[:-1]], ids=["by its id", "by its list"])
@pytest.mark.parametrize("stock", [0, 33])
@pytest.mark.parametrize(
    ("words", "verdict"), [(ABLE, HUMAN), ("POST /crates creates a crate and MUST return 201", UNMET)]
)
def test_what_can_be_created_is_then_there(app, words, verdict, stock, beside):
    assert_judged(app, verdict, words, Depot("stores nothing", stock=stock), beside=beside)
    assert_judged(app, MET, words, Depot(stock=stock), beside=beside)


def test_another_planners_claim_is_guarded_too(app):
    made = status(201, quote="MUST create a crate (201)")
    its = plan(request("POST /crates", made, quote="POST /crates", json_body={"label": "${unique:a}"}))
    words = "POST /crates MUST create a crate (201)"
    assert_judged(app, HUMAN, words, Depot("stores nothing"), its)
    assert_judged(app, MET, words, Depot(), its)


def test_the_status_is_all_that_shows_where_no_route_reads(app):
    assert_judged(app, MET, ABLE, Depot("stores nothing"), beside=SHAPES[:1])


@pytest.mark.parametrize("answer", ["201", "201 Created"])
def test_words_about_a_status_claim_no_effect(app, answer):
    words = f"When a client creates a crate Then it returns {answer}"
    assert_judged(app, MET, words, Depot("stores nothing"))


@pytest.mark.parametrize("deed", ["update a crate", 'PATCH /crates/{id} with {"size": 9}', "delete a crate"])
@pytest.mark.parametrize("quirk", ["", "counts views"])
def test_a_stamp_or_a_counter_does_not_pass_for_the_effect(app, deed, quirk):
    words = f"A client MUST be able to {deed}"
    assert_judged(app, HUMAN, words, Depot(f"changes nothing, {quirk}"))
    assert_judged(app, MET, words, Depot())


@pytest.mark.parametrize("deed", ["update alice's crate", "delete alice's crate", "create a crate"])
def test_what_someone_cannot_do_is_not_done(app, deed):
    def barring_bob(*, too_late):
        depot = Depot()

        def route(received):
            if received.headers["Authorization"] != "Bearer bob":
                answer = depot(received)
                return reply(status=204) if received.method == "DELETE" else answer
            if too_late:
                depot(received)
            return reply({}, 403)

        return route

    words = f"Bob MUST NOT be able to {deed}"
    actors = {name: Actor(bearer_env=name) for name in ("alice", "bob")}
    assert_judged(app, HUMAN, words, barring_bob(too_late=True), actors=actors)
    assert_judged(app, MET, words, barring_bob(too_late=False), actors=actors)


def test_a_thing_that_never_reads_the_same_is_not_shown_to_have_changed(app):
    words = "PATCH /crates/{id} with a blank label MUST return 422 and the crate is unchanged"
    assert_judged(app, HUMAN, words, Depot("counts views"))
    assert_judged(app, MET, words, Depot())


@pytest.mark.parametrize(("answer", "verdict"), [(202, HUMAN), (201, UNMET)])
def test_what_is_accepted_for_later_may_not_be_there_yet(app, answer, verdict):
    def route(received):
        return reply({"id": 1}, answer if received.method == "POST" else 404)

    assert_judged(app, verdict, "POST /crates with a valid body MUST create a crate", route)


@pytest.mark.parametrize(
    ("manner", "answer", "verdict"),
    [("", 401, HUMAN), ("", 422, MET), (" with `Authorization: Bearer x`", 401, MET)],
)
def test_a_request_that_is_turned_away_had_no_chance_to_crash(app, manner, answer, verdict):
    assert_judged(app, verdict, f"GET /crates?size=x{manner} MUST NOT return 500", reply({}, answer))


@pytest.mark.parametrize(("too_late", "verdict"), [(True, HUMAN), (False, MET)])
def test_what_someone_cannot_create_is_counted_where_nothing_names_it(app, too_late, verdict):
    depot = Depot(stock=33)

    def route(received):
        if received.method != "POST":
            return depot(received)
        is_allowed = received.headers["Authorization"] == "Bearer alice"
        made = depot.store(received.json) if is_allowed or too_late else {}
        return reply(made, 201) if is_allowed else reply({}, 403)

    beside = ('POST /crates with {"size": 3} MUST return 201', *SHAPES[2:])
    actors = {name: Actor(bearer_env=name) for name in ("alice", "bob")}
    assert_judged(app, verdict, "Bob MUST NOT be able to create a crate", route, beside=beside, actors=actors)


@pytest.mark.parametrize(
    ("manner", "verdict"), [("credits the editor", HUMAN), ("lets anyone edit", MET), ("bars others", MET)]
)
def test_an_author_stays_whoever_edits(app, manner, verdict):
    depot = Depot()

    def route(received):
        sender = received.headers["Authorization"]
        if received.method == "POST":
            return depot.create({**received.json, "author": sender})
        if received.method == "PATCH" and manner == "bars others" and sender != "Bearer alice":
            return reply({}, 403)
        if received.method == "PATCH" and manner == "credits the editor":
            depot.crates["1"]["author"] = sender
        return depot(received)

    actors = {name: Actor(bearer_env=name, default=name == "alice") for name in ("alice", "bob")}
    assert_judged(app, verdict, "Editing a crate MUST NOT change `author`", route, actors=actors)


@pytest.mark.parametrize(("answer", "verdict"), [(201, MET), (403, HUMAN), (500, UNMET)])
def test_an_app_may_bar_the_rating_of_ones_own_thing(app, answer, verdict):
    def route(received):
        return reply({}, answer) if received.path.endswith("/ratings") else Depot()(received)

    words = 'Given a crate When bob sends POST /crates/{id}/ratings with {"stars": 5} Then it returns 201'
    assert_judged(
        app, verdict, words, route, actors={name: Actor(bearer_env=name) for name in ("alice", "bob")}
    )
