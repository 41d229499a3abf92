"""Which values are secret in a run, before any handle is known."""

import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from holdout.settings import Settings

MODEL_KEYS = ("OPENAI_API_KEY", "ANTHROPIC_API_KEY")
_PUBLIC_HEADERS = ("accept", "content-type")
_SECRET_NAME = re.compile(r"(PASSWORD|SECRET|TOKEN|KEY)$", re.IGNORECASE)
_SHORTEST_GUESS = 8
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
    return [secret for secret in (*secrets, *_in_env_file(settings.env_file)) if secret.strip()]


def _in_env_file(path: Path | None) -> list[str]:
    """An app that fails to start often logs its settings. A short value is too likely to be a plain word."""
    # A pipe can be read only once, and that is for the slot, which also says what is wrong with the file.
    with suppress(OSError, ValueError):
        if path and path.is_file():
            from dotenv.parser import parse_stream

            with path.open(encoding="utf-8-sig") as file:
                values = [(line.key, line.value) for line in parse_stream(file) if line.key and line.value]
            found = [value for name, value in values if _SECRET_NAME.search(name)]
            found += [password for _, value in values for password in _URL_PASSWORD.findall(value)]
            return [secret for secret in found if len(secret) >= _SHORTEST_GUESS]
    return []


def _parts(header: str, value: str) -> list[str]:
    """An app may echo a token without its scheme, or one cookie without the rest."""
    if header == "cookie":
        return [cookie.partition("=")[2] for cookie in value.split(";")]
    return value.split(maxsplit=1)[1:]
