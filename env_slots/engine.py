"""The Docker engine: reaching it, marking what is ours, and removing it."""

import os
import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

from docker import APIClient
from docker.errors import APIError, DockerException, NotFound
from docker.utils import kwargs_from_env

from env_slots.leases import REF
from env_slots.protocol import EnvNotReady
from env_slots.sessions import process_space

PROJECT = "com.docker.compose.project"
SERVICE = "com.docker.compose.service"
OWNER, STARTED, KEPT = (f"faff-evaluate.{name}" for name in ("owner", "started", "kept"))
_REMOVE_SECONDS = 30
_BUILD_STEP = re.compile(r"---> Running in ([0-9a-f]{12})$")


@contextmanager
def connect(address: str) -> Iterator[APIClient]:
    """Every fault of the engine inside this block becomes EnvNotReady."""
    try:
        engine = APIClient(timeout=60, **kwargs_from_env({**os.environ, "DOCKER_HOST": address}))
    except (DockerException, OSError, ValueError) as error:
        denied = "PermissionError" in str(error)
        advice = "Give this user access to its socket" if denied else "Start Docker or set DOCKER_HOST"
        raise EnvNotReady(
            f"No Docker engine answers at {address}. {advice}, or judge without Docker by --start or --url."
        ) from error
    engine.trust_env = False
    with engine:
        try:
            yield engine
        except (DockerException, OSError) as error:
            raise EnvNotReady(f"Docker failed: {getattr(error, 'explanation', None) or error}") from error


def owner_labels(kept: bool) -> dict[str, str]:
    """Enough for `env prune` to tell a dead run's things even when its lease is lost."""
    return {OWNER: f"{process_space()}/{os.getpid()}", STARTED: str(int(time.time())), KEPT: str(int(kept))}


def containers_of(engine: APIClient, project: str) -> list[dict[str, Any]]:
    found = []
    for listed in engine.containers(all=True, filters={"label": f"{PROJECT}={project}"}):
        with suppress(NotFound):
            found.append(engine.inspect_container(listed["Id"]))
    return sorted(found, key=lambda container: str(container["Name"]))


def remove_build_steps(engine: APIClient, build_log: Path) -> None:
    """The classic builder leaves a step's container, unlabelled, if the step fails or is cut short."""
    with build_log.open(errors="replace") as lines:
        steps = {match[1] for line in lines if (match := _BUILD_STEP.search(line))}
    for container in engine.containers(all=True, filters={"id": sorted(steps)}) if steps else ():
        with suppress(APIError):
            engine.remove_container(container["Id"], v=True, force=True)


def remove_project(engine: APIClient, project: str) -> None:
    """Remove its containers, networks, volumes and per-run images, however far it got."""
    end = time.monotonic() + _REMOVE_SECONDS
    while True:
        try:
            return _remove_once(engine, project)
        except APIError:
            # Such as "removal is already in progress".
            if time.monotonic() > end:
                raise
            time.sleep(0.2)


def _remove_once(engine: APIClient, project: str) -> None:
    mine: dict[str, Any] = {"label": f"{PROJECT}={project}"}
    # A network is slow to remove. Emptied first, it can go at the same time as the rest.
    networks = [network["Id"] for network in engine.networks(filters=mine)]
    _at_once([partial(_empty_network, engine, network) for network in networks])
    _at_once(
        [partial(_remove_contents, engine, project, mine)]
        + [partial(engine.remove_network, network) for network in networks]
    )


def _remove_contents(engine: APIClient, project: str, mine: dict[str, Any]) -> None:
    # Its data goes with it, so a container has nothing to gain from a graceful stop.
    containers = engine.containers(all=True, filters=mine)
    _at_once([partial(engine.remove_container, each["Id"], v=True, force=True) for each in containers])
    images = engine.images(name=f"{project}-*") if REF.fullmatch(project) else []
    tags = [tag for image in images for tag in image["RepoTags"] or () if tag.startswith(project)]
    volumes = engine.volumes(filters=mine)["Volumes"] or ()
    _at_once(
        [partial(engine.remove_volume, volume["Name"]) for volume in volumes]
        + [partial(_remove_images, engine, tags)]
    )


def _empty_network(engine: APIClient, network: str) -> None:
    guests = engine.inspect_network(network)["Containers"]
    with suppress(APIError):
        disconnect = partial(engine.disconnect_container_from_network, net_id=network, force=True)
        _at_once([partial(disconnect, guest) for guest in guests])


def _remove_images(engine: APIClient, tags: list[str]) -> None:
    for tag in tags:
        with suppress(NotFound):
            engine.remove_image(tag, force=True)


def _at_once(removals: "list[partial[Any]]") -> None:
    with ThreadPoolExecutor(8) as pool:
        for removal in [pool.submit(removal) for removal in removals]:
            with suppress(NotFound):
                removal.result()
