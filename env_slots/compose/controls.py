"""Restart, stop, start and logs for a running stack. They need only its handle."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from docker import APIClient

from env_slots.compose.early_check import EarlyCheck
from env_slots.compose.state import Container, listening, pending, service_of
from env_slots.engine import connect, containers_of
from env_slots.handle import Handle
from env_slots.health import Clock, await_any_answer, run_health_checks
from env_slots.protocol import EnvRequest, SlotError
from env_slots.shell import MAX_LOG_BYTES, whole_log

_DATABASE_WORDS = ("db", "database", "postgres", "postgresql")


class StackControls:
    def __init__(self, address: str, handle: Handle, request: EnvRequest) -> None:
        self.handle, self._address, self._request = handle, address, request
        self._stopped: dict[str, set[int]] = {}
        """The ports on which each stopped service listened. It is back once it listens on them again."""

    def restart(self, service: str | None) -> None:
        self.stop(service)
        self.start(service)

    def stop(self, service: str | None) -> None:
        with self._service(service) as (engine, containers):
            if not all(port for container in containers for port in _named_ports(container)):
                raise SlotError(
                    f"{service_of(containers[0])} would come back on another port, so it stays up."
                )
            self._stopped.setdefault(service_of(containers[0]), listening(engine, containers[0]))
            for container in containers:
                engine.stop(container["Id"])

    def start(self, service: str | None) -> None:
        clock = Clock(self._request.ready_timeout)
        with self._service(service) as (engine, containers):
            name = service_of(containers[0])
            for container in containers:
                engine.start(container["Id"])
            is_app = str(urlsplit(self.handle["endpoint"]).port) in _named_ports(containers[0])
            early = EarlyCheck(engine, name if is_app else "")
            for _ in clock.ticks():
                containers = early.update([engine.inspect_container(each["Id"]) for each in containers])
                awaited = pending(containers, (), [name])
                ports = self._stopped.get(name)
                if not awaited and ports and (silent := ports - listening(engine, containers[0])):
                    awaited = [f"{name} does not listen on port {min(silent)}"]
                if not awaited:
                    break
            else:
                raise SlotError(f"After {clock.limit}, {awaited[0]}.")
        self._stopped.pop(name, None)
        if not self._stopped:
            run_health_checks(self.handle, self._request, clock)
        elif is_app:
            # With another service still down the app need not be healthy, but it must answer.
            await_any_answer(self.handle["endpoint"], clock)

    def logs(self, service: str | None) -> str:
        with self._service(service) as (engine, containers):
            if len(containers) > 1:
                raise SlotError(f"{service_of(containers[0])} has replicas, whose logs have no one order.")
            log = bytearray()
            with closing(engine.logs(containers[0]["Id"], stream=True, follow=False)) as chunks:
                for chunk in chunks:
                    log += chunk
                    if len(log) > MAX_LOG_BYTES:
                        break
            return whole_log(bytes(log))

    @contextmanager
    def _service(self, name: str | None) -> Iterator[tuple[APIClient, list[Container]]]:
        with connect(self._address) as engine:
            containers = containers_of(engine, self.handle["teardown_ref"])
            names = sorted({service_of(container) for container in containers})
            wanted = name if name in names else self._meant(name, containers)
            if wanted not in names:
                raise SlotError(f"The stack has no service {name or 'app'!r}. It has: {', '.join(names)}.")
            yield engine, [container for container in containers if service_of(container) == wanted]

    def _meant(self, name: str | None, containers: list[Container]) -> str | None:
        """The service that "the app" or "the database" stands for, where only one can be meant."""
        endpoints = self.handle.get("endpoints", {})
        if name in (None, "app"):
            port = str(urlsplit(self.handle["endpoint"]).port)
            found = {key for key, url in endpoints.items() if url == self.handle["endpoint"]}
            found = {service_of(each) for each in containers if port in _named_ports(each)} or found
        elif str(name).lower() in _DATABASE_WORDS:
            found = {
                service_of(each)
                for each in containers
                if "5432/tcp" in each["Config"].get("ExposedPorts", {})
            }
        else:
            found = set()
        return found.pop() if len(found) == 1 else None


def _named_ports(container: Container) -> list[str]:
    """The host ports that it asks for; an empty one is left to Docker."""
    bindings = container["HostConfig"]["PortBindings"] or {}
    return [each["HostPort"] for port in bindings if port.endswith("/tcp") for each in bindings[port] or ()]
