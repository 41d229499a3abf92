"""From a resolved config to a running stack: checked, made private to one run, and started."""

from copy import deepcopy
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from docker import APIClient

from env_slots.address import DEFAULT_ADDRESS
from env_slots.compose.cli import ComposeCli, Config
from env_slots.compose.controls import StackControls
from env_slots.compose.isolate import isolate
from env_slots.compose.mounts import Host
from env_slots.compose.refusals import exposures, refusals
from env_slots.compose.services import choose_primary
from env_slots.compose.startup import Startup
from env_slots.engine import owner_labels
from env_slots.handle import Handle
from env_slots.leases import Lease, state_folder
from env_slots.ports import claim_port
from env_slots.protocol import EnvNotReady, EnvRequest


class ComposeEnv(StackControls):
    def __init__(self, address: str, handle: Handle, request: EnvRequest, lease: Lease) -> None:
        super().__init__(address, handle, request)
        self._lease = lease

    def teardown(self) -> None:
        self._lease.release()


def start_stack(
    engine: APIClient, cli: ComposeCli, config: Config, lease: Lease, request: EnvRequest
) -> ComposeEnv:
    _vet(_with_external_volumes(engine, config), request, cli.folder, cli.address)
    primary = choose_primary(config["services"], request.service)
    claim = partial(claim_port, lease.held)
    config = isolate(config, lease.ref, primary, owner_labels(request.keep), claim)
    lease.note(engine=cli.address)
    handle = Startup(engine, lease, config, primary, request).run(cli)
    return ComposeEnv(cli.address, handle, request, lease)


def _with_external_volumes(engine: APIClient, given: Config) -> Config:
    """A volume made beforehand may be a bind mount too. Only the engine knows."""
    config = deepcopy(given)
    for name, volume in (config.get("volumes") or {}).items():
        if (volume or {}).get("external"):
            for made in engine.volumes(filters={"name": volume.get("name", name)})["Volumes"] or ():
                if made["Name"] == volume.get("name", name):
                    volume.update(driver=made["Driver"], driver_opts=made["Options"])
    return config


def _vet(config: Config, request: EnvRequest, folder: Path, address: str) -> None:
    sockets = [Path(urlsplit(each).path) for each in (address, DEFAULT_ADDRESS) if each.startswith("unix:")]
    refused = refusals(config, Host(folder, sockets, state_folder()))
    if refused and not request.allow_privileged:
        raise EnvNotReady(
            f"The stack asks for power over the host: {'; '.join(refused)}. "
            "Remove that from the compose file, or pass --allow-privileged if you trust it."
        )
    for warning in exposures(config, request.private_files):
        request.warn(warning)
    for kind in ("networks", "volumes"):
        for name, resource in (config.get(kind) or {}).items():
            if (resource or {}).get("external"):
                request.warn(
                    f"{kind}.{name} is external, so it is shared with other runs and is not removed."
                )
