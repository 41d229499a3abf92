"""Rewrites a resolved config so that two runs of it share no name, port or image."""

from collections.abc import Callable, Mapping
from copy import deepcopy

from env_slots.compose.cli import Config
from env_slots.compose.services import Primary, published


def isolate(
    given: Config, project: str, primary: Primary, labels: Mapping[str, str], claim_port: Callable[[], int]
) -> Config:
    config = deepcopy(given)
    services = config["services"]
    _name_images(services, project)
    for name, service in services.items():
        service.pop("profiles", None)
        service["labels"] = {**(service.get("labels") or {}), **labels}
        _free_container_name(service)
        extra = [(primary.port, "tcp")] if name == primary.service else []
        _publish_on_loopback(service, list(dict.fromkeys(extra + published(service))), claim_port)
    if any(not each.get("networks") and "network_mode" not in each for each in services.values()):
        config["networks"] = {"default": {}, **(config.get("networks") or {})}
    for kind in ("networks", "volumes"):
        for name, resource in (config.get(kind) or {}).items():
            if not (resource or {}).get("external"):
                own = {key: value for key, value in (resource or {}).items() if key != "name"}
                config[kind][name] = {**own, "labels": {**(own.get("labels") or {}), **labels}}
    return config


def _name_images(services: dict[str, Config], project: str) -> None:
    """A shared tag would let one run judge the image that another has just built."""
    made: list[tuple[Config, str | None]] = []
    renamed: dict[str, str] = {}
    # With further contexts, one build may name another service's.
    may_share = not any("additional_contexts" in each.get("build", {}) for each in services.values())
    for service in [each for each in services.values() if "build" in each]:
        for lasting_output in ("tags", "cache_to"):
            service["build"].pop(lasting_output, None)
        recipe = service["build"], service.get("platform")
        if may_share and recipe in made:
            del service["build"]
            number = made.index(recipe)
        else:
            number = len(made)
            made.append(recipe)
        old, service["image"] = service.get("image", ""), f"{project}-{number}"
        renamed[old.removesuffix(":latest")] = service["image"]
    for service in [each for each in services.values() if "image" in each]:
        service["image"] = renamed.get(service["image"].removesuffix(":latest"), service["image"])
        if "build" in service:
            service.pop("pull_policy", None)
        elif service["image"].startswith(project):
            service["pull_policy"] = "never"


def _free_container_name(service: Config) -> None:
    """Other services may call it by that name, so it lives on as an alias."""
    name = service.pop("container_name", None)
    if name and "network_mode" not in service:
        service["networks"] = {
            network: {**(options or {}), "aliases": list({*(options or {}).get("aliases", ()), name})}
            for network, options in (service.get("networks") or {"default": None}).items()
        }


def _publish_on_loopback(
    service: Config, ports: list[tuple[int, str]], claim_port: Callable[[], int]
) -> None:
    if not ports or service.get("network_mode") == "host":
        return
    # Docker picks a new port at each restart unless we name one. Replicas cannot share a named port.
    single = str((service.get("deploy") or {}).get("replicas", service.get("scale", 1))) == "1"
    service["ports"] = [
        f"127.0.0.1:{claim_port() if single and protocol == 'tcp' else ''}:{port}/{protocol}"
        for port, protocol in ports
    ]
