"""No stack is started here. Each config is only read, and names stand-in paths where it can."""

import socket

import pytest

from env_slots import EnvRequest
from env_slots.compose.cli import ComposeCli
from env_slots.compose.mounts import Host
from env_slots.compose.refusals import exposures, refusals
from env_slots.leases import Lease
from tests.support.docker import compose_file


@pytest.fixture
def host(tmp_path, monkeypatch):
    for folder in ("project", "run", "state/leases", "home/.ssh"):
        (tmp_path / folder).mkdir(parents=True)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    (tmp_path / "project/link").symlink_to(tmp_path / "run")
    return Host(tmp_path / "project", [tmp_path / "run/engine.sock"], tmp_path / "state/leases")


def refused(host, top=None, **service):
    return refusals({"services": {"web": service}, **(top or {})}, host)


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("privileged", True),
        ("cap_add", ["NET_ADMIN"]),
        ("devices", ["/stand-in:/stand-in"]),
        ("device_cgroup_rules", ["c 1:3 r"]),
        ("security_opt", ["seccomp=unconfined"]),
        ("use_api_socket", True),
        ("provider", {"type": "program"}),
        ("volumes_from", ["container:other"]),
        ("pid", "container:other"),
        ("post_start", [{"command": "true", "privileged": True}]),
        ("build", {"network": "host"}),
        ("build", {"entitlements": ["security.insecure"]}),
        ("deploy", {"resources": {"reservations": {"devices": [{}]}}}),
        *[(key, "host") for key in ("network_mode", "pid", "ipc", "uts", "userns_mode", "cgroup")],
    ],
)
def test_a_power_is_refused_by_name(host, key, value):
    [refusal] = refused(host, **{key: value})
    assert "the service web" in refusal
    assert key in refusal


@pytest.mark.parametrize(
    ("source", "power"),
    [
        ("run/engine.sock", "the Docker socket"),
        ("run", "the Docker socket"),
        ("project/link", "the Docker socket"),
        ("project/../run", "the Docker socket"),
        ("/", "the Docker socket"),
        ("/var/run", "/run"),
        ("/proc/1", "/proc"),
        ("/etc", "/etc"),
        ("state", "leases"),
        ("home", ".ssh"),
    ],
)
def test_each_way_to_mount_it_is_refused(host, tmp_path, source, power):
    path = str(tmp_path / source)
    backed = {"volumes": {"v": {"driver_opts": {"type": "none", "o": "rw,bind", "device": path}}}}
    for found in (
        refused(host, volumes=[f"{path}:/x"]),
        refused(host, volumes=[{"type": "bind", "source": path, "target": "/x"}]),
        refused(host, backed, volumes=["v:/x"]),
    ):
        assert power in found[0]


def test_a_socket_is_refused_even_read_only_or_as_a_secret(host, monkeypatch):
    monkeypatch.chdir(host.project)
    with socket.socket(socket.AF_UNIX) as stand_in:
        stand_in.bind("agent.sock")
    path = str(host.project / "agent.sock")
    assert refused(host, volumes=[f"{path}:/x:ro"])
    assert refused(host, {"secrets": {"s": {"file": path}}}, secrets=[{"source": "s"}])


def test_volumes_and_networks_of_the_host_are_refused(host):
    disk = {"volumes": {"v": {"driver_opts": {"type": "ext4", "device": "/stand-in"}}}}
    assert refused(host, disk, volumes=["v:/x"])
    assert refused(host, {"networks": {"default": {"external": True, "name": "host"}}})
    assert refused(host, {"networks": {"n": {"driver": "macvlan"}}}, networks={"n": None})


def test_an_ordinary_stack_is_accepted(host):
    top = {"volumes": {"data": None, "fast": {"driver_opts": {"type": "tmpfs", "device": "tmpfs"}}}}
    volumes = [f"{host.project}:/app:rw", "/app/cache", "data:/data", "fast:/fast", "/etc/localtime:/t:ro"]
    tight = {"privileged": False, "cap_drop": ["ALL"], "security_opt": ["no-new-privileges:true"]}
    build = {"context": str(host.project)}
    assert refused(host, top, volumes=volumes, network_mode="service:db", build=build, **tight) == []


def test_a_mount_that_shows_the_spec_gives_a_warning(host, tmp_path):
    spec, plans = host.project / "spec.md", tmp_path / "plans.yaml"
    spec.touch()
    plans.touch()
    [warning] = exposures({"services": {"web": {"volumes": [f"{host.project}:/app:ro"]}}}, [spec, plans])
    assert f"web mounts {host.project}, which shows the app {spec}" in warning


def test_what_is_checked_is_the_resolved_config(each_compose, host):
    folder = host.project
    (folder / ".env").write_text("POWER=true\n")
    compose_file(folder, name="base.yaml", base={"image": "none", "privileged": "${POWER}"})
    main = compose_file(folder, web={"extends": {"file": "base.yaml", "service": "base"}})
    override = compose_file(folder, name="more.yaml", web={"volumes": ["./link:/x"]})
    lease = Lease.open("compose")
    config = ComposeCli(EnvRequest(compose=(main, override)), f"unix://{host.sockets[0]}").resolving(lease)()
    lease.release()
    privileged, mount = refusals(config, host)
    assert "privileged mode" in privileged
    assert "the Docker socket" in mount
