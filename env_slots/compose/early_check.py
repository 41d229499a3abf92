"""Runs the app's own health check at once. Docker first waits a whole interval, which is 30 s by default."""

import time
from contextlib import suppress

from docker import APIClient
from docker.errors import APIError

from env_slots.compose.state import Container, service_of

_PAUSE_SECONDS = 0.02


class EarlyCheck:
    """For one start of the primary service only, whose HTTP answer is awaited as well.

    A database's check may pass for a moment while it sets itself up, so Docker's timing decides for the rest.
    """

    def __init__(self, engine: APIClient, service: str) -> None:
        self._engine, self._service = engine, service
        self._running: dict[str, str] = {}
        self._passed: set[str] = set()
        self._pause, self._next = _PAUSE_SECONDS, 0.0

    def update(self, containers: list[Container]) -> list[Container]:
        """The same containers, with each that has passed marked healthy. It never waits."""
        for container in containers:
            health = container["State"].get("Health", {})
            if service_of(container) == self._service and health.get("Status") == "starting":
                with suppress(APIError):
                    self._advance(container)
                if container["Id"] in self._passed:
                    health["Status"] = "healthy"
        return containers

    def _advance(self, container: Container) -> None:
        name = container["Id"]
        if check := self._running.pop(name, None):
            state = self._engine.exec_inspect(check)
            if state["Running"] or state["ExitCode"] is None:
                self._running[name] = check
            elif state["ExitCode"] == 0:
                self._passed.add(name)
            else:
                self._next = time.monotonic() + self._pause
                self._pause *= 2
        elif name not in self._passed and time.monotonic() >= self._next:
            kind, *words = container["Config"]["Healthcheck"]["Test"]
            shell = container["Config"].get("Shell") or ["/bin/sh", "-c"]
            check = self._engine.exec_create(name, shell + words if kind == "CMD-SHELL" else words)["Id"]
            self._engine.exec_start(check, detach=True)
            self._running[name] = check
