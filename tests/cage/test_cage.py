import json
import time
from dataclasses import replace
from decimal import Decimal
from types import SimpleNamespace

import psutil
import pytest

from env_slots import EnvRequest
from env_slots.conformance.suite import ask
from env_slots.lifecycle import bring_up
from env_slots.url import BorrowedEnv
from holdout.cage import CageError, check_cage, exercise_caged
from holdout.cage.container import gaps_in
from holdout.plan.types import Plan
from holdout.probe.schedule import exercise
from holdout.probe.target import Target
from holdout.redact import Redactor
from tests.support.docker import (
    app_service,
    base_image,
    compose_file,
    image_from,
    inspect,
    judge_image,
    leftovers,
    run,
)
from tests.support.envs import START

pytestmark = pytest.mark.docker


def get(path, *checks, **more):
    return {
        "do": "request",
        "method": "GET",
        "path": path,
        "checks": [{"quote": "q", **each} for each in checks],
        **more,
    }


def plan(*steps):
    return Plan.model_validate({"steps": steps})


OK = {"of": "status", "op": "equals", "value": 200}
RESTART = {"do": "control", "action": "restart"}


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    judge_image()  # Building it can take minutes, which must not come out of a test's deadline.
    app = app_service(environment={"HOST": "0.0.0.0", "CONFORMANCE_TOKEN": "s3cret"})
    env = bring_up("compose", EnvRequest(compose=(compose_file(tmp_path_factory.mktemp("stack"), app=app),)))
    yield env
    env.teardown()


def target_of(env, controls=None):
    return Target(env.handle, controls or env, Redactor(["s3cret"]), time.monotonic() + 200)


def caged(plans, target, image=None):
    return exercise_caged(plans, target, image=image or judge_image(), on_done=lambda *_: None)


def cage_beside(env):
    networks = inspect(env.handle["teardown_ref"], "app")["NetworkSettings"]["Networks"]
    return next((name for name in networks if name.startswith("faff-cage-")), None)


def test_a_caged_run_finds_what_an_uncaged_one_does(env):
    boot = {"of": "json", "at": "$.boot"}
    logs = {"do": "logs", "checks": [{"quote": "q", "of": "logs", "op": "contains", "value": "/logged"}]}
    plans = {
        "held": plan(get("/", OK, {"of": "status", "op": "lt", "value": Decimal("200.000000000000000001")})),
        "failed": plan(get("/broken", OK)),
        "restart": plan(
            get("/", OK, capture={"boot": "$.boot"}),
            RESTART,
            get("/", {**boot, "op": "not_equals", "value": "${boot}"}),
        ),
        "logs": plan(get("/logged", OK), logs),
        "no such service": plan({**RESTART, "service": "queue"}, get("/", OK)),
    }
    outcomes, attestation = caged(plans, target_of(env))
    states = {ref: outcome.state for ref, outcome in outcomes.items()}
    assert states == dict(zip(plans, ["held", "failed", "held", "held", "undecided"], strict=True))
    assert "no service 'queue'" in outcomes["no such service"].reason
    uncaged = exercise({"failed": plans["failed"]}, target_of(env), on_done=lambda *_: None)
    assert outcomes["failed"].evidence[0].repro == uncaged["failed"].evidence[0].repro
    assert ("s3cret" in repr(outcomes), "[REDACTED]" in repr(outcomes)) == (False, True)
    assert (attestation["preflight"], attestation["withheld"]["repo"]) == ("pass", True)
    assert cage_beside(env) is None
    assert ask(env.handle["endpoint"])


def test_the_container_is_a_cage_and_the_inspection_can_tell(env):
    seen = {}

    def look(_service):
        seen["ref"] = ref = cage_beside(env)
        seen["container"] = json.loads(run("docker", "container", "inspect", ref))[0]
        seen["network"] = json.loads(run("docker", "network", "inspect", ref))[0]
        gateway = seen["network"]["IPAM"]["Config"][0].get("Gateway")
        seen["host has an address"] = any(
            a.address == gateway for each in psutil.net_if_addrs().values() for a in each
        )

    caged({"a": plan(RESTART, get("/", OK))}, target_of(env, SimpleNamespace(restart=look)))
    container, network = seen["container"], seen["network"]
    assert (container["Mounts"], container["Config"]["User"]) == ([], "65534:65534")
    assert (len(network["Containers"]), seen["host has an address"]) == (2, False)
    assert "s3cret" not in json.dumps(container)
    assert leftovers(seen["ref"]) == []
    for change in ({"ReadonlyRootfs": False}, {"CapAdd": ["CHOWN"]}, {"Memory": 0}, {"PidsLimit": None}):
        assert gaps_in({**container, "HostConfig": container["HostConfig"] | change}, network)
    assert gaps_in(container, {**network, "Internal": False})


def test_a_cage_that_dies_costs_only_what_was_left(env):
    controls = SimpleNamespace(restart=lambda _: run("docker", "kill", cage_beside(env)))
    plans = {"first": plan(get("/", OK)), "last": plan(RESTART, get("/", OK))}
    outcomes, _ = caged(plans, target_of(env, controls))
    assert (outcomes["first"].state, outcomes["last"].state) == ("held", "undecided")
    assert "The cage ended" in outcomes["last"].reason


@pytest.mark.parametrize(
    ("line", "message"),
    [("VOLUME /data", "mounts at /data"), ("COPY . /checkout", "can see a repository at /checkout")],
)
def test_an_image_that_could_hold_code_is_refused(env, tmp_path, monkeypatch, line, message):
    monkeypatch.setattr("holdout.cage.host.repository_root", lambda: "/checkout")
    dockerfile = f"FROM {judge_image()}\n{line}\n"
    with (
        image_from(dockerfile, tmp_path) as image,
        pytest.raises(CageError, match=message),
    ):
        caged({"a": plan(get("/unsent", OK))}, target_of(env), image)
    assert "/unsent" not in env.logs(None)
    assert cage_beside(env) is None


def test_an_image_that_is_missing_or_not_ours_is_refused(env):
    with pytest.raises(CageError, match="not on this engine"):
        check_cage("faff-evaluate-test:missing")
    with pytest.raises(CageError, match="does not run faff-evaluate"):
        caged({}, target_of(env), base_image())


def test_a_deadline_that_passes_as_the_cage_starts_is_not_blamed_on_the_image(env):
    late = replace(target_of(env), deadline=time.monotonic() - 60)
    with pytest.raises(CageError, match="deadline passed"):
        caged({}, late)
    assert cage_beside(env) is None


def test_an_app_outside_docker_cannot_be_judged_from_a_cage():
    process = bring_up("process", EnvRequest(start=START))
    try:
        with pytest.raises(CageError, match="No container on this engine publishes"):
            caged({}, target_of(BorrowedEnv(process.handle)))
    finally:
        process.teardown()
