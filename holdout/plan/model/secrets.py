"""What a planner must not be given."""

import os

from holdout.redact import Redactor
from holdout.secrecy import actor_variables, known_secrets
from holdout.settings import Settings

# A shorter value, such as a tenant's `1`, would mask half of the spec.
_SHORTEST_SECRET = 6


def redactor_for(settings: Settings) -> Redactor:
    secrets = (secret.strip() for secret in known_secrets(settings))
    return Redactor(secret for secret in secrets if len(secret) >= _SHORTEST_SECRET)


def environment_for(settings: Settings) -> dict[str, str]:
    """Ours, without the actors' variables or any other that holds a secret of this run."""
    hidden, redact = {*actor_variables(settings), "OLDPWD"}, redactor_for(settings)
    return {
        name: value
        for name, value in os.environ.items()
        if name not in hidden and (name in ("PATH", "HOME") or redact(value) == value)
    }
