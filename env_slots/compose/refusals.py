"""The stack is the builder's work. These are the things it may not ask for, read from the resolved config."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from env_slots.compose.cli import Config
from env_slots.compose.mounts import Host, binds_of, build_inputs, is_bind_backed, power_of, shown, volumes_of

_POWERS = {
    "privileged": "privileged mode",
    "cap_add": "added capabilities",
    "devices": "the host's devices",
    "device_cgroup_rules": "the host's devices",
    "gpus": "the host's devices",
    "cgroup_parent": "a control group of the host",
    "use_api_socket": "the Docker socket",
    "provider": "a program to be run on the host",
}
_NAMESPACES = ("network_mode", "pid", "ipc", "uts", "userns_mode", "cgroup")
_BUILD_POWERS = ("privileged", "entitlements", "ssh")
_TIGHTER_SECURITY = ("no-new-privileges", "no-new-privileges:true", "no-new-privileges=true")


def refusals(config: Config, host: Host) -> list[str]:
    return [
        f"the service {name} asks for {asked}"
        for name, service in config["services"].items()
        for asked in (*_powers(service), *_storage(service, config, host), *_networks(service, config))
    ]


def exposures(config: Config, private_files: Sequence[Path]) -> list[str]:
    return [
        f"The service {name} mounts {bind.written}, which shows the app {file}. "
        "Keep that file outside the mount, so that the app cannot learn how it is judged."
        for name, service in config["services"].items()
        for bind in binds_of(service, config)
        for file in shown(bind, private_files)
    ]


def _powers(service: Config) -> Iterator[str]:
    for key, power in _POWERS.items():
        if value := service.get(key):
            yield f"{power} ({key}: {', '.join(map(str, value))})" if key == "cap_add" else f"{power} ({key})"
    for key in _NAMESPACES:
        mode = str(service.get(key, ""))
        if mode == "host" or mode.startswith("container:"):
            yield f"a namespace of the host or of another stack ({key}: {mode})"
    for option in service.get("security_opt") or ():
        if option not in _TIGHTER_SECURITY:
            yield f"looser confinement (security_opt: {option})"
    if (((service.get("deploy") or {}).get("resources") or {}).get("reservations") or {}).get("devices"):
        yield "the host's devices (deploy.resources.reservations.devices)"
    for key, hooks in service.items():
        if isinstance(hooks, list) and any(
            isinstance(hook, dict) and hook.get("privileged") for hook in hooks
        ):
            yield f"privileged mode ({key})"
    build = service.get("build") or {}
    yield from (
        f"power over the host while it is built (build.{key})" for key in _BUILD_POWERS if build.get(key)
    )
    if build.get("network") == "host" or str(build.get("network")).startswith("container:"):
        yield f"a namespace of the host or of another stack (build.network: {build['network']})"


def _storage(service: Config, config: Config, host: Host) -> Iterator[str]:
    for bind in (*binds_of(service, config), *build_inputs(service, config)):
        if power := power_of(bind, host):
            yield f"a mount of {bind.written} ({power})"
    for source in service.get("volumes_from") or ():
        if source.startswith("container:"):
            yield f"the mounts of another stack (volumes_from: {source})"
    if service.get("volume_driver", "local") != "local":
        yield f"a volume driver (volume_driver: {service['volume_driver']})"
    for source, _ in volumes_of(service):
        volume = (config.get("volumes") or {}).get(source) or {}
        options = volume.get("driver_opts") or {}
        plain = not options or is_bind_backed(options) or options.get("type") == "tmpfs"
        if volume.get("driver", "local") != "local" or not plain:
            yield f"a file system that the host mounts (the volume {source})"


def _networks(service: Config, config: Config) -> Iterator[str]:
    for name in service.get("networks") or ([] if "network_mode" in service else ["default"]):
        network = (config.get("networks") or {}).get(name) or {}
        if network.get("external") and network.get("name", name) == "host":
            yield f"a namespace of the host or of another stack (the network {name} is host)"
        elif network.get("driver") in ("host", "macvlan", "ipvlan"):
            yield f"the host's network (the network {name} has the driver {network['driver']})"
