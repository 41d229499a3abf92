"""Where the Docker engine is. The SDK, which is slow to import, is loaded only to read a context."""

import os
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from env_slots.protocol import EnvNotReady

DEFAULT_ADDRESS = "unix:///var/run/docker.sock"


def engine_address() -> str:
    """DOCKER_HOST, else the address in the Docker client's current context."""
    if address := os.environ.get("DOCKER_HOST"):
        return address
    if not os.environ.get("DOCKER_CONTEXT") and not _has_contexts():
        return DEFAULT_ADDRESS
    from docker.context import ContextAPI

    try:
        context = ContextAPI.get_context(os.environ.get("DOCKER_CONTEXT") or None)
    except Exception as error:
        raise EnvNotReady(f"The Docker context cannot be read: {error}. Set DOCKER_HOST.") from error
    return str(context.Host if context and context.Name != "default" else DEFAULT_ADDRESS)


def _has_contexts() -> bool:
    folders = filter(None, [os.environ.get("DOCKER_CONFIG"), os.path.expanduser("~/.docker")])  # noqa: PTH111
    return any(os.path.exists(f"{folder}/contexts") for folder in folders)  # noqa: PTH110 (these never raise)


def require_local(address: str) -> None:
    parts = urlsplit(address)
    if parts.scheme in ("tcp", "http", "https", "ssh") and not _is_this_machine(parts.hostname or ""):
        raise EnvNotReady(
            f"The Docker engine at {parts.hostname} is another machine. Ports are published on the engine's "
            "loopback only, so they cannot be reached from here. Run the judge on that machine, "
            "or as a container beside the stack."
        )


def _is_this_machine(host: str) -> bool:
    with suppress(OSError, UnicodeError):
        family, kind, _, _, place = socket.getaddrinfo(host, 0, type=socket.SOCK_STREAM)[0]
        with socket.socket(family, kind) as trial:
            trial.bind(place)
        return True
    return False
