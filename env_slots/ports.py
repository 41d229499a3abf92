"""Loopback ports that stay ours while the app is down, so that its endpoint survives a restart."""

import secrets
import socket
from contextlib import ExitStack

from env_slots.protocol import EnvNotReady

# Below the ranges from which systems give ports to outgoing connections and to `bind(0)`.
_PORTS = range(20_000, 30_000)


def claim_port(claims: ExitStack) -> int:
    """A free TCP port. Its UDP twin is held until `claims` closes, which keeps other runs off it."""
    for _ in range(200):
        port = secrets.choice(_PORTS)
        claim = socket.socket(type=socket.SOCK_DGRAM)
        try:
            claim.bind(("127.0.0.1", port))
            with socket.socket() as trial:
                trial.bind(("127.0.0.1", port))
        except OSError:
            claim.close()
        else:
            claims.enter_context(claim)
            return port
    raise EnvNotReady(f"No loopback port is free between {_PORTS.start} and {_PORTS.stop}.")
