import itertools
import os
import sys
import threading
import time

import pytest

from env_slots.protocol import EnvNotReady
from holdout.probe import services
from holdout.probe.schedule import exercise
from tests.support.loopback import check, guard, plan, reply, request, status


class Slot:
    """Controls that note what is asked of them, in one list with the requests that the app gets."""

    def __init__(self, app):
        self.asked, self.log, self.comes_back = [], "booted\n", True
        app.routes["*"] = self.answer

    def answer(self, got):
        self.asked.append(got.path)
        self.log += f"{got.method} {got.path}\n"
        return reply([])

    def restart(self, service):
        self.asked.append(f"restart {service}")

    def stop(self, service):
        self.asked.append(f"stop {service}")

    def start(self, service):
        self.asked.append(f"start {service}")
        if not self.comes_back:
            raise EnvNotReady("it exited with 1")

    def logs(self, service):
        return self.log


@pytest.fixture
def slot(app, monkeypatch):
    monkeypatch.setattr(services, "_LOG_LAG", 0.01)
    monkeypatch.setattr(services, "_LOG_PATIENCE", 0.05)
    return Slot(app)


def control(action, service=None):
    return {"do": "control", "action": action, "service": service}


def fine(line):
    return request(line, status(200))


@pytest.mark.parametrize("jobs", [1, 4])
def test_an_empty_store_comes_first_and_disturbers_last(app, slot, jobs):
    plans = {
        "limit": plan(request("GET /limit", status(429))),
        "restart": plan(control("restart"), fine("GET /after")),
        "write": plan(fine("POST /write")),
        "empty": plan(request("GET /empty", guard(check("list", "empty")), status(200))),
    }
    told = []
    outcomes = exercise(plans, app.target(controls=slot), jobs=jobs, on_done=lambda ref, _: told.append(ref))
    assert slot.asked == ["/empty", "/write", "restart None", "/after", "/limit"]
    assert (list(outcomes), told) == (list(plans), ["empty", "write", "restart", "limit"])


def test_a_rate_limit_gets_a_fresh_window(app):
    times = []
    app.routes["*"] = lambda _: times.append(time.monotonic()) or reply()
    app.run_all([plan(fine("GET /limit"), window_seconds=0.2), plan(fine("GET /a"))])
    assert times[1] - times[0] >= 0.2


@pytest.mark.parametrize("step", [fine("GET /a"), request("GET /a", status(503)), fine("GET /${missing}")])
def test_a_stopped_service_is_started_again(app, slot, step):
    app.run(control("stop", "db"), step, controls=slot)
    assert (slot.asked[0], slot.asked[-1]) == ("stop db", "start db")


def test_a_stopped_service_is_started_again_on_an_interrupt(app, slot):
    def interrupt(service):
        raise KeyboardInterrupt

    slot.restart = interrupt
    with pytest.raises(KeyboardInterrupt):
        app.run(control("stop", "db"), control("restart"), controls=slot)
    assert slot.asked == ["stop db", "start db"]


def test_nothing_is_judged_once_a_service_has_not_come_back(app, slot):
    slot.comes_back = False
    outcomes = app.run_all([plan(control("stop", "db"), fine("GET /a"))] * 2, controls=slot)
    assert [(one.state, one.code) for one in outcomes] == [("held", None), ("undecided", "env-not-ready")]


def test_a_slot_with_no_controls_costs_only_those_criteria(app, slot):
    plans = [
        plan(control("stop"), fine("GET /a")),
        plan({"do": "logs"}),
        plan(fine("GET /a"), window_seconds=0.01),
    ]
    assert [outcome.code or outcome.state for outcome in app.run_all(plans)] == [
        "no-surface",
        "no-surface",
        "held",
    ]


@pytest.mark.parametrize(
    ("one_check", "since_start", "expected"),
    [
        (check("logs", "contains", "GET /a"), False, "held"),
        (check("logs", "matches", "^GET /.$"), True, "held"),
        (check("logs", "not_contains", "GET /a"), False, "failed"),
        (check("logs", "contains", "booted"), False, "failed"),
        (check("logs", "contains", "booted"), True, "held"),
    ],
)
def test_logs_are_read_from_the_start_of_the_plan(app, slot, one_check, since_start, expected):
    logs = {"do": "logs", "checks": [one_check], "since_start": since_start}
    assert app.run(request("GET /a"), logs, controls=slot).state == expected


@pytest.mark.parametrize("line", ["\x1b[36muser\x1b[0m=Zoë", '{"message": "user=Zo\\u00eb"}'])
def test_a_log_is_read_through_colours_and_escapes(app, slot, line):
    slot.log = line
    logs = {"do": "logs", "checks": [check("logs", "not_contains", "user=Zoë")], "since_start": True}
    assert app.run(logs, controls=slot).state == "failed"


def test_a_denial_waits_for_a_line_that_comes_late(app, slot, monkeypatch):
    monkeypatch.setattr("holdout.probe.services._LOG_LAG", 0)
    reads = iter(["booted"] * 2)
    slot.logs = lambda service: next(reads, "booted\npassword")
    logs = {"do": "logs", "checks": [check("logs", "not_contains", "password")], "since_start": True}
    assert app.run(logs, controls=slot).state == "failed"


def test_a_service_that_never_logs_proves_no_absence(app, slot):
    slot.log = ""
    logs = {"do": "logs", "checks": [check("logs", "not_contains", "password")]}
    assert app.run(logs, controls=slot).state == "undecided"


def test_the_deadline_leaves_every_plan_an_outcome(app):
    app.routes["*"] = lambda got: got.socket.recv(1) and None
    waits = plan({"do": "wait", "seconds": 60}, fine("GET /a"))
    outcomes = app.run_all([waits, *[plan(fine("GET /a"))] * 3], deadline=time.monotonic() + 0.3)
    assert all(outcome.state == "undecided" and "deadline" in outcome.reason for outcome in outcomes)
    assert len(app.received) <= 1


def test_jobs_run_at_once_and_report_on_the_callers_thread(app):
    together, threads = threading.Barrier(4, timeout=10), set()
    app.routes["*"] = lambda _: (together.wait(), reply())[1]
    plans = {str(n): plan(fine("POST /a")) for n in range(8)}
    outcomes = exercise(
        plans, app.target(), jobs=4, on_done=lambda *_: threads.add(threading.current_thread())
    )
    assert ({one.state for one in outcomes.values()}, threads) == ({"held"}, {threading.current_thread()})


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
def test_jobs_share_one_core_and_give_the_others_back_however_they_end(app):
    app.routes["*"] = reply()
    before, during = os.sched_getaffinity(0), []

    def faulty(*_):
        during.extend(os.sched_getaffinity(0))
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        exercise({str(n): plan(fine("POST /a")) for n in range(4)}, app.target(), jobs=4, on_done=faulty)
    assert (len(during), os.sched_getaffinity(0)) == (1, before)


def test_a_count_never_overlaps_a_writer(app):
    rows = []
    app.routes["POST /rows"] = lambda _: time.sleep(0.02) or rows.append(1) or reply()
    app.routes["GET /rows"] = lambda _: reply(rows)
    write = plan(fine("POST /rows"))
    one_more = check("list", "equals", "${before}", plus=1, length=True)
    count = plan(
        request("GET /rows", capture={"before": "count"}), fine("POST /rows"), request("GET /rows", one_more)
    )
    four = plan(fine("GET /rows"), request("GET /rows", check("list", "equals", 4, length=True)))
    outcomes = app.run_all([write, write, count, count, four, write], jobs=8)
    assert ({outcome.state for outcome in outcomes}, len(rows)) == ({"held"}, 5)


@pytest.mark.parametrize(("alone", "expected"), [(500, "failed"), (200, "undecided")])
def test_a_failure_in_parallel_is_tried_again_alone(app, alone, expected):
    statuses = itertools.chain([500], itertools.repeat(alone))
    app.routes = {"/a": lambda _: reply(status=next(statuses)), "/b": reply()}
    outcome, _ = app.run_all([plan(fine("GET /a")), plan(fine("GET /b"))], jobs=2)
    assert (outcome.state, app.lines.count("GET /a")) == (expected, 2)
    if expected == "undecided":
        assert [step.action for step in outcome.evidence] == ["GET /a (in parallel)", "GET /a (alone)"]
