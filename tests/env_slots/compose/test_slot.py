import json
import shutil
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from env_slots import EnvNotReady, SlotError, SlotUsageError
from env_slots.compose.startup import Startup
from env_slots.conformance import APP
from env_slots.conformance.suite import ask
from env_slots.leases import Lease
from tests.support.docker import (
    app_service,
    base_image,
    compose_file,
    inspect,
    job,
    leftovers,
    modern_compose,
    run,
)
from tests.support.envs import eventually

pytestmark = pytest.mark.docker


@pytest.fixture(autouse=True)
def nothing_is_left(monkeypatch):
    refs, release = [], Lease.release
    monkeypatch.setattr(
        Lease, "release", lambda lease, **how: (refs.append(lease.ref), release(lease, **how))
    )
    yield
    assert [name for ref in set(refs) for name in leftovers(ref)] == []


@pytest.fixture
def stack(nothing_is_left, up, tmp_path):
    return lambda services, top=None, **request: up(
        "compose", compose=(compose_file(tmp_path, top, **services),), **request
    )


def test_two_runs_at_once_share_no_port_name_volume_or_image(each_compose, nothing_is_left, up, tmp_path):
    name = f"fixed-{uuid.uuid4().hex[:8]}"
    shutil.copy(APP, tmp_path)
    (tmp_path / "Dockerfile").write_text(f"FROM {base_image()}\nCOPY app.py /\n")
    app = app_service(build=".", image=name, container_name=name, volumes=["data:/data", "/anonymous"])
    app["healthcheck"] = {
        "test": "python -c \"import socket; socket.create_connection(('127.0.0.1', 8000))\"",
        "interval": "1s",
        "retries": 60,
    }
    # It uses the app's image, calls the app by its container name, and fails on a volume that is not fresh.
    script = f"python -c \"import urllib.request as u; u.urlopen('http://{name}:8000')\" && mkdir /data/once"
    seed = job(
        script,
        image=name,
        restart="no",
        volumes=["data:/data"],
        depends_on={"app": {"condition": "service_healthy"}},
    )
    file = compose_file(tmp_path, {"volumes": {"data": {"name": name}}}, app=app, seed=seed)
    with ThreadPoolExecutor() as pool:
        envs = list(pool.map(lambda _: up("faffter-noon-env-compose", compose=(file,)), range(2)))
    assert len({ask(env.handle["endpoint"])["boot"] for env in envs}) == 2
    container = inspect(envs[0].handle["teardown_ref"], "app")
    assert [each["HostIp"] for each in container["NetworkSettings"]["Ports"]["8000/tcp"]] == ["127.0.0.1"]
    envs[0].teardown()
    assert not {mount["Name"] for mount in container["Mounts"]} & {
        *run("docker", "volume", "ls", "-q").split()
    }
    assert run("docker", "images", "--quiet", name) == ""


def test_the_folders_own_files_are_used_as_written(each_compose, nothing_is_left, up, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUDGES_KEY", "s3cret")
    (tmp_path / "$HOME").mkdir()
    (tmp_path / "spec.md").touch()
    (tmp_path / ".env").write_text("FROM_DOTENV=é\n")
    given = {
        "A": "$${HOME}",
        "B": "${FROM_DOTENV}",
        "C": "=",
        "D": "1e3",
        "E": "${JUDGES_KEY}",
        "F": "2020-01-01",
    }
    variables = {"HOST": "0.0.0.0", **{f"CONFORMANCE_{key}": value for key, value in given.items()}}
    debug = job("exit 1", profiles=["debug"])
    compose_file(
        tmp_path,
        name="docker-compose.yml",
        app=app_service(environment=variables),
        debug=debug,
        done=job("true"),
    )
    more = {"ports": ["8001:8000"], "volumes": [".:/source:ro", "./$$HOME:/literal"]}
    compose_file(tmp_path, name="docker-compose.override.yml", app=more)
    warnings = []
    env = up(
        "compose",
        private_files=(tmp_path / "spec.md",),
        private_variables=("JUDGES_KEY",),
        warn=warnings.append,
    )
    seen = {name[-1]: value for name, value in ask(env.handle["endpoint"])["variables"].items()}
    assert seen == {**given, "A": "${HOME}", "B": "é", "E": ""}
    container = inspect(env.handle["teardown_ref"], "app")
    assert len(container["NetworkSettings"]["Ports"]["8000/tcp"]) == 1
    assert str(tmp_path / "$HOME") in [mount["Source"] for mount in container["Mounts"]]
    assert ["JUDGES_KEY" in warnings[0], "spec.md" in warnings[1], len(warnings)] == [True, True, 2]


def test_a_failed_migration_is_named_with_its_log(each_compose, stack):
    app = app_service(depends_on={"migrate": {"condition": "service_completed_successfully"}})
    with pytest.raises(EnvNotReady, match="migrate exited with 3") as raised:
        stack({"app": app, "migrate": job("echo no such table; exit 3")})
    assert "migrate | no such table" in raised.value.logs


def test_a_service_that_fails_while_compose_waits_for_another_ends_the_wait(plugin, stack):
    app = app_service(depends_on={"slow": {"condition": "service_completed_successfully"}})
    with pytest.raises(EnvNotReady, match="worker exited with 3"):
        stack({"app": app, "slow": job("sleep 300"), "worker": job("sleep 1; exit 3")})


def test_a_failed_build_shows_its_output_and_leaves_no_container(each_compose, stack, tmp_path):
    mark = uuid.uuid4().hex
    (tmp_path / "Dockerfile").write_text(f"FROM {base_image()}\nRUN echo {mark} | tr a-f A-F; exit 1\n")
    with pytest.raises(EnvNotReady, match="compose up") as raised:
        stack({"app": {"build": ".", "ports": ["80"]}})
    assert mark.upper() in raised.value.logs
    assert mark not in run("docker", "ps", "--all", "--no-trunc")


@pytest.mark.parametrize(
    "complaint",
    [
        "all predefined address pools have been fully subnetted",
        "No such image: sha256:0",
        "failed to get digest sha256:0",
    ],
)
def test_a_fault_that_other_runs_cause_is_waited_out(stack, tmp_path, monkeypatch, complaint):
    wrapper = tmp_path / "compose-that-fails-once"
    fail = f"mkdir {tmp_path}/failed 2>/dev/null && echo {complaint} && exit 1"
    wrapper.write_text(f'#!/bin/sh\ncase "$*" in *" up "*) {fail};; esac\nexec {modern_compose()} "$@"\n')
    wrapper.chmod(0o755)
    monkeypatch.setenv("FAFF_EVALUATE_COMPOSE", str(wrapper))
    assert ask(stack({"app": app_service()}).handle["endpoint"])
    assert (tmp_path / "failed").exists()


def test_what_people_put_in_a_compose_file_survives_the_rewrite(each_compose, stack, tmp_path):
    (tmp_path / "secret.txt").write_text("s")
    (tmp_path / "app.env").write_text("HOST=0.0.0.0\n")
    app = app_service(
        environment=[],
        env_file="app.env",
        ports=["8000", "127.0.0.1:9000-9001:9000-9001", "5353:53/udp"],
        restart="on-failure:3",
        labels=["team=kilns"],
        networks=["front", "back"],
        links=["worker"],
        depends_on=["worker"],
        volumes_from=["worker"],
        secrets=["key"],
        tmpfs="/scratch",
        extra_hosts=["mail:127.0.0.1"],
        ulimits={"nofile": {"soft": 1000, "hard": 2000}},
        deploy={"resources": {"limits": {"cpus": "0.9", "memory": "200M"}}},
        stop_grace_period="1m30s",
        logging={"driver": "json-file", "options": {"max-size": "1m"}},
    )
    worker = job(
        "sleep 300", networks={"back": {"aliases": ["queue"]}}, volumes=["/shared"], container_name="worker-1"
    )
    top = {"version": "3.8", "networks": {"front": None, "back": {"internal": True}}}
    env = stack({"app": app, "worker": worker}, {**top, "secrets": {"key": {"file": "./secret.txt"}}})
    container = inspect(env.handle["teardown_ref"], "app")
    assert {"/shared", "/run/secrets/key"} <= {mount["Destination"] for mount in container["Mounts"]}
    assert (container["Config"]["Labels"]["team"], container["HostConfig"]["Memory"]) == (
        "kilns",
        200 * 2**20,
    )
    assert [*env.handle["endpoints"]] == ["app", "app:9000", "app:9001"]


def test_a_bad_compose_file_is_one_message(each_compose, stack):
    with pytest.raises(EnvNotReady, match=r"cannot read the compose file.*prots"):
        stack({"app": {"image": base_image(), "prots": []}})


@pytest.mark.parametrize(
    ("services", "seconds", "message"),
    [
        (lambda: {"app": job("exit 0", ports=["80"])}, 120, "app exited with 0"),
        (
            lambda: {"app": app_service(), "seed": job("sleep 300", restart="no")},
            15,
            "--ready-timeout.*seed is a one-shot",
        ),
        (lambda: {"app": app_service(environment={})}, 15, "must listen on 0.0.0.0"),
    ],
    ids=["dies", "one-shot runs on", "listens on loopback"],
)
def test_a_stack_that_is_not_ready_says_why(plugin, stack, services, seconds, message):
    with pytest.raises(EnvNotReady, match=message):
        stack(services(), ready_timeout=seconds)


def test_an_app_that_exits_just_after_it_was_seen_running_is_said_to_have_exited(plugin, stack, monkeypatch):
    await_containers = Startup._await_containers

    def then_the_app_dies(startup, cli):
        clock = await_containers(startup, cli)
        startup.engine.kill(inspect(startup.lease.ref, "app")["Id"])
        return clock

    monkeypatch.setattr(Startup, "_await_containers", then_the_app_dies)
    with pytest.raises(EnvNotReady, match="app exited with 137"):
        stack({"app": app_service()})


def test_an_app_on_an_internal_network_alone_is_told_to_leave_it(plugin, stack):
    with pytest.raises(EnvNotReady, match="not internal"):
        stack({"app": app_service(networks=["back"])}, {"networks": {"back": {"internal": True}}})


def test_an_unhealthy_service_shows_its_health_log(plugin, stack):
    check = {"test": "echo disk full; exit 1", "interval": "200ms", "retries": 2}
    with pytest.raises(EnvNotReady, match="ran out of retries") as raised:
        stack({"app": app_service(healthcheck=check)})
    assert "health check exited with 1: disk full" in raised.value.logs


def test_the_apps_health_check_is_run_without_waiting_for_its_interval(plugin, stack):
    # It fails at first, and Docker itself would never run it in the time allowed.
    check = {"test": "test -e /tmp/again || ! touch /tmp/again", "interval": "1h"}
    env = stack({"app": app_service(healthcheck=check)}, ready_timeout=60)
    env.restart(None)
    assert ask(env.handle["endpoint"])
    with pytest.raises(EnvNotReady, match="app has not passed its health check"):
        stack({"app": app_service(healthcheck={**check, "test": ["CMD", "false"]})}, ready_timeout=10)


def test_a_database_is_in_the_handle_and_can_be_stopped(plugin, stack):
    variables = {
        "HOST": "0.0.0.0",
        "PORT": "5432",
        "POSTGRES_USER": "kiln",
        "POSTGRES_PASSWORD": "pw",
        "POSTGRES_DB": "shop",
    }
    env = stack({"web": app_service(), "store": app_service(ports=["5432:5432"], environment=variables)})
    assert env.handle["credentials"] == {"db_user": "kiln", "db_password": "pw"}
    url = env.handle["endpoints"]["store"]
    assert url.startswith("postgresql://127.0.0.1:")
    assert url.endswith("/shop")
    # The stand-in speaks HTTP on PostgreSQL's port.
    stand_in = url.replace("postgresql", "http")
    assert eventually(lambda: ask(stand_in))
    env.stop("database")
    env.restart("web")
    assert (ask(stand_in), bool(ask(env.handle["endpoint"]))) == (None, True)
    env.start("store")
    assert ask(stand_in)


def test_a_handed_stack_has_controls_and_goes_down_by_its_ref(plugin, stack, up, tmp_path):
    handle = {**stack({"app": app_service()}, keep=True).handle, "teardown_cmd": None}
    (tmp_path / "handle.json").write_text(json.dumps(handle))
    handed = up("handed", handle_file=tmp_path / "handle.json")
    boot = ask(handle["endpoint"])["boot"]
    handed.restart(None)
    assert ask(handle["endpoint"])["boot"] != boot
    handed.teardown()
    assert leftovers(handle["teardown_ref"]) == []


def test_replicas_run_but_cannot_be_restarted(plugin, stack):
    env = stack({"app": app_service(ports=["8000"], deploy={"replicas": 2})})
    with pytest.raises(SlotError, match="another port"):
        env.restart(None)
    assert ask(env.handle["endpoint"])


def test_a_refused_stack_starts_only_with_the_flag(plugin, stack):
    # Every container has this capability anyway, so the stack gains nothing by it.
    services = {"app": app_service(cap_add=["CHOWN"])}
    with pytest.raises(
        EnvNotReady, match=r"service app asks for added capabilities.*CHOWN.*--allow-privileged"
    ):
        stack(services)
    assert ask(stack(services, allow_privileged=True).handle["endpoint"])


def test_an_external_volume_is_checked_too(plugin, stack, state):
    name = f"faff-evaluate-test-{uuid.uuid4().hex[:8]}"
    run("docker", "volume", "create", "--opt=type=none", "--opt=o=bind", f"--opt=device={state}", name)
    try:
        with pytest.raises(EnvNotReady, match="the judge's leases"):
            stack(
                {"app": job("true", ports=["80"], volumes=[f"{name}:/x"])},
                {"volumes": {name: {"external": True}}},
            )
    finally:
        run("docker", "volume", "rm", name)


def test_a_missing_compose_file_is_a_usage_error(up, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for files in ((), (tmp_path / "gone.yaml",)):
        with pytest.raises(SlotUsageError, match="no compose file"):
            up("compose", compose=files)
