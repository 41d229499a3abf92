"""Watching `compose up` until the stack is ready, under our own deadlines."""

import re
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from docker import APIClient

from env_slots.compose.cli import ComposeCli, Config
from env_slots.compose.early_check import EarlyCheck
from env_slots.compose.services import Primary, describe, one_shots, tcp_ports
from env_slots.compose.state import Container, host_port, last_lines, pending, service_of
from env_slots.engine import containers_of
from env_slots.handle import down_command, masked, ready_handle
from env_slots.health import Clock, await_app
from env_slots.leases import Lease
from env_slots.protocol import EnvNotReady, EnvRequest
from env_slots.shell import ending, tail

# What the classic builder says when another run's teardown takes a cached layer from under it.
_LOST_LAYER = re.compile(
    r"no such image|unknown parent|failed to [gs]et (parent|digest)|layer does not exist", re.I
)
_MOST_REBUILDS = 3
_NO_SUBNET = re.compile(r"non-overlapping IPv4 address pool|address pools have been fully subnetted")
_SELDOM_SECONDS = 0.5
_EXIT_SECONDS = 5
_PORT_ADVICE = (
    " The app must listen on 0.0.0.0 in its container. If it does, the engine's loopback is not this "
    "one: a judge in a container needs --network host, and a remote engine's ports cannot be reached."
)


@dataclass
class Startup:
    engine: APIClient
    lease: Lease
    config: Config
    primary: Primary
    request: EnvRequest

    def __post_init__(self) -> None:
        self._early = EarlyCheck(self.engine, self.primary.service)

    def run(self, cli: ComposeCli) -> dict[str, Any]:
        """The handle of the ready stack."""
        log = self.lease.compose_log
        try:
            return self._await_answer(self._up(cli))
        except EnvNotReady as error:
            logs = last_lines(self.engine, self._containers()) or tail(log)
            services = self.config["services"]
            ports = {(name, port): 0 for name in services for port in tcp_ports(services[name])}
            secrets = describe(services, ports)
            raise EnvNotReady(masked(str(error), secrets), masked(logs, secrets)) from error

    def _up(self, cli: ComposeCli) -> Clock:
        """Other runs on the engine can get in the way before our first container. That passes."""
        patience, rebuilds = Clock(self.request.ready_timeout), 0
        while True:
            self.lease.compose_log.unlink(missing_ok=True)
            try:
                return self._await_containers(cli)
            except EnvNotReady:
                said = "" if self._containers() else tail(self.lease.compose_log)
                if _LOST_LAYER.search(said) and rebuilds < _MOST_REBUILDS:
                    rebuilds += 1
                elif _NO_SUBNET.search(said) and patience.left > 0:
                    time.sleep(1)
                else:
                    raise

    def _await_containers(self, cli: ComposeCli) -> Clock:
        log = self.lease.compose_log
        up = cli.up(self.lease, self.config)
        # Compose builds and pulls everything before it makes a container.
        for _ in _looks(up, Clock(self.request.build_timeout)):
            if up.poll() is not None or self._containers():
                break
        else:
            raise EnvNotReady(f"The images were not built within {self.request.build_timeout:.0f} s.")
        clock = Clock(self.request.ready_timeout)
        for _ in _looks(up, clock):
            code = up.poll()
            awaited = self._pending()
            if code:
                said = [line.strip() for line in tail(log).splitlines() if line.strip()]
                raise EnvNotReady(f"`compose up` {ending(code)}: {' '.join(said[-2:])[-400:]}")
            if code == 0 and not awaited:
                return clock
        why = "; ".join(awaited) or "`compose up` has not returned"
        raise EnvNotReady(f"The stack was not ready within {clock.limit}: {why}.")

    def _await_answer(self, clock: Clock) -> dict[str, Any]:
        name, services = self.primary.service, self.config["services"]
        ports = self._await_ports()
        endpoint = f"http://127.0.0.1:{ports[name, self.primary.port]}"
        try:
            ready = await_app(name, [endpoint], self.request, clock, self._pending)
        except EnvNotReady as error:
            raise EnvNotReady(f"{error}{_PORT_ADVICE if 'no HTTP answer' in str(error) else ''}") from error
        described = describe(services, ports)
        described["endpoints"][name] = endpoint
        ref = self.lease.ref
        return ready_handle("compose", ref, **ready, **described, teardown_cmd=down_command(ref))

    def _await_ports(self) -> dict[tuple[str, int], int]:
        """An app that exits loses its ports a moment before the engine says that it has exited."""
        name = self.primary.service
        for _ in Clock(_EXIT_SECONDS).ticks():
            if (name, self.primary.port) in (ports := self._published_ports()):
                return ports
            awaited = self._pending()
        advice = "; ".join(awaited) or "put it on a network that is not internal"
        raise EnvNotReady(f"Docker published no port of {name}: {advice}.")

    def _published_ports(self) -> dict[tuple[str, int], int]:
        name, services = self.primary.service, self.config["services"]
        ports = {(name, self.primary.port): self.primary.port} if _on_host(services[name]) else {}
        for container in self._containers():
            service = service_of(container)
            for port in tcp_ports(services.get(service, {})):
                if published := host_port(container, port):
                    ports.setdefault((service, port), published)
        return ports

    def _containers(self) -> list[Container]:
        return containers_of(self.engine, self.lease.ref)

    def _pending(self) -> list[str]:
        must_finish = one_shots(self.config["services"], self.primary)
        return pending(self._early.update(self._containers()), must_finish, [self.primary.service])


def _looks(up: "subprocess.Popen[bytes]", clock: Clock) -> Iterator[None]:
    """When to ask the engine: seldom while Compose works, as that slows both, and at once when it is done."""
    due = 0.0
    while up.poll() is None and clock.left > 0:
        if time.monotonic() >= due:
            yield
            due = time.monotonic() + _SELDOM_SECONDS
        time.sleep(0.005)
    yield from clock.ticks()


def _on_host(service: Config) -> bool:
    return service.get("network_mode") == "host"
