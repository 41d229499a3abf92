"""Making the cage's container and network, and checking that they are what we asked for."""

from typing import Any
from urllib.parse import urlsplit

from docker import APIClient
from docker.errors import NotFound
from docker.types import LogConfig

from env_slots.engine import PROJECT, owner_labels
from env_slots.handle import Handle, urls_of
from holdout.cage.wire import Route

DEFAULT_IMAGE = "faff-evaluate"
_MEMORY = "1g"
_PROCESSES = 1024
# An internal network still reaches the host at the bridge's own address, unless the bridge has none.
_NO_HOST_ADDRESS = {"com.docker.network.bridge.inhibit_ipv4": "true"}


class CageError(Exception):
    """No cage can be made, so nothing may be exercised."""


def find_image(engine: APIClient, name: str | None) -> str:
    """It is never pulled: whoever owns that name in a registry would get the run's credentials."""
    name = name or DEFAULT_IMAGE
    try:
        return str(engine.inspect_image(name)["Id"])  # type: ignore[no-untyped-call]
    except NotFound as error:
        raise CageError(
            f"The cage's image {name} is not on this engine. Build it from faff-evaluate's Dockerfile "
            f"(docker build --target judge --tag {DEFAULT_IMAGE} .), or name one with --image."
        ) from error


def join_stack(engine: APIClient, ref: str, handle: Handle) -> list[Route]:
    """Make the network `ref`, and attach each container that stands behind one of the handle's URLs."""
    running = engine.containers()
    found = {url: place for url in urls_of(handle) if (place := _behind(url, running))}
    if handle["endpoint"] not in found:
        raise CageError(
            f"No container on this engine publishes {handle['endpoint']}, and a cage reaches only "
            "containers. Run the app with --compose."
        )
    engine.create_network(ref, internal=True, options=_NO_HOST_ADDRESS, labels=_labels(ref))
    for container in {container for _, container, _ in found.values()}:
        engine.connect_container_to_network(container, ref, aliases=[_alias(container)])
    return list({Route(outer, _alias(container), inner) for outer, container, inner in found.values()})


def _behind(url: str, running: list[dict[str, Any]]) -> tuple[int, str, int] | None:
    """The URL's port, the container that publishes it, and the port inside."""
    try:
        parts = urlsplit(url)
        outer = parts.port or {"http": 80, "https": 443}.get(parts.scheme)
    except ValueError:
        return None
    if outer and parts.hostname in ("127.0.0.1", "localhost"):
        for container in running:
            for port in container["Ports"] or ():
                here = port.get("IP") in ("127.0.0.1", "0.0.0.0")
                if here and port["Type"] == "tcp" and port["PublicPort"] == outer:
                    return outer, container["Id"], port["PrivatePort"]
    return None


def _alias(container: str) -> str:
    return f"stack-{container[:12]}"


def _labels(ref: str) -> dict[str, str]:
    return {PROJECT: ref, **owner_labels(kept=False)}


def create_cage(engine: APIClient, ref: str, image: str) -> str:
    limits = engine.create_host_config(
        network_mode=ref,
        read_only=True,
        cap_drop=["ALL"],
        security_opt=["no-new-privileges"],
        mem_limit=_MEMORY,
        memswap_limit=_MEMORY,
        pids_limit=_PROCESSES,
        tmpfs={"/tmp": "size=256m"},
        # Older engines forward unknown names even from an internal network.
        dns=["127.0.0.1"],
        # Its stdout is our channel, and must not be kept on the engine's disk.
        log_config=LogConfig(type="none"),
    )
    created = engine.create_container(
        image,
        name=ref,
        entrypoint=["python", "-I", "-m", "holdout.cage.inside"],
        user="65534:65534",
        environment={"HOME": "/tmp"},
        stdin_open=True,
        labels=_labels(ref),
        host_config=limits,
        use_config_proxy=False,
    )
    return str(created["Id"])


def gaps_in(container: dict[str, Any], network: dict[str, Any]) -> list[str]:
    """How a container and its network, as the engine describes them, fall short of a cage."""
    limits = container["HostConfig"]
    mounts = [mount["Destination"] for mount in container["Mounts"] if mount["Type"] != "tmpfs"]
    required = {
        f"it has mounts at {', '.join(mounts)}": not mounts,
        "its root is writable": limits["ReadonlyRootfs"],
        "it has capabilities": limits["CapDrop"] == ["ALL"]
        and not (limits["CapAdd"] or limits["Privileged"]),
        "the engine set no memory limit": limits["Memory"] > 0,
        "the engine set no process limit": (limits["PidsLimit"] or 0) > 0,
        "it is on another network": [*container["NetworkSettings"]["Networks"]] == [network["Name"]],
        "its network is not internal": network["Internal"],
    }
    return [gap for gap, holds in required.items() if not holds]
