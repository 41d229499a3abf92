"""Which values are secret in a run, before any handle is known."""

import os
import re
from urllib.parse import unquote

from holdout.settings import Settings

MODEL_KEYS = ("OPENAI_API_KEY", "ANTHROPIC_API_KEY")
_PUBLIC_HEADERS = ("accept", "content-type")
_URL_PASSWORD = re.compile(r"://[^/:@\s]*:([^/\s]+)@")


def actor_variables(settings: Settings) -> set[str]:
    names: set[str | None] = set()
    for actor in settings.actors.values():
        names |= {actor.bearer_env, actor.api_key.env if actor.api_key else None}
        names |= {actor.basic.password_env if actor.basic else None}
        names |= set(re.findall(r"\$\{env:(\w+)\}", actor.model_dump_json()))
    return {name for name in names if name}


def actor_secrets(settings: Settings) -> dict[str, str]:
    return {name: os.environ[name] for name in actor_variables(settings) if name in os.environ}


def known_secrets(settings: Settings) -> list[str]:
    secrets = list(actor_secrets(settings).values())
    if settings.model:
        secrets += [os.environ.get(name, "") for name in MODEL_KEYS]
    for name, value in settings.headers.items():
        if name.lower() not in _PUBLIC_HEADERS:
            secrets += [value, *_parts(name.lower(), value)]
    for password in _URL_PASSWORD.findall(f"{settings.url} {settings.model_url}"):
        secrets += [password, unquote(password)]
    return [secret for secret in secrets if secret.strip()]


def _parts(header: str, value: str) -> list[str]:
    """An app may echo a token without its scheme, or one cookie without the rest."""
    if header == "cookie":
        return [cookie.partition("=")[2] for cookie in value.split(";")]
    return value.split(maxsplit=1)[1:]
