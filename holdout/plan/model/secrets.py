"""What a planner must not be given."""

import os
import re

from holdout.redact import Redactor
from holdout.settings import Settings

# A shorter value, such as a tenant's `1`, would mask half of the spec.
_SHORTEST_SECRET = 6


def redactor_for(settings: Settings) -> Redactor:
    values = [os.environ.get(name, "") for name in _secret_variables(settings)]
    for name, value in settings.headers.items():
        if name.lower() not in ("accept", "content-type"):
            values += [value, value.rpartition(" ")[2]]
    return Redactor(value.strip() for value in values if len(value.strip()) >= _SHORTEST_SECRET)


def environment_for(settings: Settings) -> dict[str, str]:
    """Ours, without the actors' variables or any other that holds a secret of this run."""
    hidden, redact = {*_secret_variables(settings), "OLDPWD"}, redactor_for(settings)
    return {
        name: value
        for name, value in os.environ.items()
        if name not in hidden and (name in ("PATH", "HOME") or redact(value) == value)
    }


def _secret_variables(settings: Settings) -> set[str]:
    names: set[str | None] = set()
    for actor in settings.actors.values():
        names |= {actor.bearer_env, actor.api_key.env if actor.api_key else None}
        names |= {actor.basic.password_env if actor.basic else None}
        names |= set(re.findall(r"\$\{env:(\w+)\}", actor.model_dump_json()))
    return {name for name in names if name}
