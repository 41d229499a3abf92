"""What the containers of a stack say of themselves."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from docker import APIClient
from docker.errors import APIError

from env_slots.engine import SERVICE
from env_slots.protocol import EnvNotReady
from env_slots.shell import TAIL_LINES

Container = dict[str, Any]
_TAIL_CHARACTERS = 8_000
_TABLE_CHARACTERS = 1_000_000
_LISTENER = re.compile(r":([0-9A-F]{4}) 0+:0000 0A ")


def service_of(container: Container) -> str:
    return str(container["Config"]["Labels"].get(SERVICE, container["Name"]))


def pending(
    containers: list[Container], must_finish: Collection[str], must_run: Collection[str]
) -> list[str]:
    """What is still awaited. Raises once waiting cannot help."""
    awaited = []
    for container in containers:
        name, state = service_of(container), container["State"]
        health = state.get("Health", {}).get("Status", "healthy")
        if state["Status"] in ("exited", "dead"):
            if state["ExitCode"] != 0 or name in must_run:
                why = ", out of memory" if state["OOMKilled"] else ""
                raise EnvNotReady(f"The service {name} exited with {state['ExitCode']}{why}.")
        elif state["Status"] == "restarting":
            awaited.append(f"{name} keeps exiting with {state['ExitCode']} and restarting")
        elif state["Status"] != "running":
            awaited.append(f"{name} has not started")
        elif name in must_finish:
            awaited.append(f"{name} is a one-shot service and has not finished")
        elif health == "unhealthy":
            raise EnvNotReady(f"The service {name} is unhealthy: its own health check ran out of retries.")
        elif health != "healthy":
            awaited.append(f"{name} has not passed its health check")
    return awaited


def host_port(container: Container, port: int) -> int | None:
    bindings = (container["NetworkSettings"]["Ports"] or {}).get(f"{port}/tcp")
    return int(bindings[0]["HostPort"]) if bindings else None


def listening(engine: APIClient, container: Container) -> set[int]:
    """Which of its exposed ports it listens on. Empty where its image has no `cat` to ask with."""
    table = ""
    with suppress(APIError):
        asking = engine.exec_create(container["Id"], ["cat", "/proc/net/tcp", "/proc/net/tcp6"], stderr=False)
        for chunk in engine.exec_start(asking["Id"], stream=True):
            table += chunk.decode(errors="replace")
            if len(table) > _TABLE_CHARACTERS:
                break
    exposed = container["Config"].get("ExposedPorts") or {}
    return {port for digits in _LISTENER.findall(table) if f"{(port := int(digits, 16))}/tcp" in exposed}


def last_lines(engine: APIClient, containers: list[Container]) -> str:
    """The end of each container's log, and of its health log. Those that failed come last."""
    lines = []
    for container in sorted(containers, key=lambda container: container["State"]["ExitCode"] != 0):
        name = service_of(container)
        # Not every logging driver can be read back.
        with suppress(APIError):
            log = engine.logs(container["Id"], tail=TAIL_LINES).decode(errors="replace")
            lines += [f"{name} | {line}" for line in log[-_TAIL_CHARACTERS:].splitlines()]
        for check in (container["State"].get("Health", {}).get("Log") or [])[-2:]:
            if check["ExitCode"]:
                lines.append(
                    f"{name} | health check exited with {check['ExitCode']}: {check['Output'].strip()}"
                )
    return "\n".join(lines)
