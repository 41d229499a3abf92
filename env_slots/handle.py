"""The env handle: its gate, its text form and its secrets."""

import json
import re
import shlex
import sys
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import unquote

FENCE_INFO = "faff-contract:env-handle"
MAX_HANDLE_BYTES = 1024 * 1024
_STATUSES = ("ready", "provisioning", "failed", "terminated")
_NAMES = ("teardown_ref", "provisioned_at", "provisioner")
_BLOCK = re.compile(rf"^[ \t]*```[ \t]*{FENCE_INFO}[ \t\r]*\n(.*?)(?:^[ \t]*```|\Z)", re.M | re.S)
_URL_PASSWORD = re.compile(r"://[^/:@]*:([^/]+)@|[?&]password=([^&]+)")
_NOT_SECRET = re.compile(r"scheme|(.*_)?(user|username|name|host|port|database)", re.I)

Handle = Mapping[str, Any]


def gate_handle(data: Handle) -> dict[str, Any]:
    """The handle in its normal form. It passes the gate if `violations` is empty."""
    status, checks = data.get("status"), data.get("health_checks")
    notes = data.get("violations")
    violations = [note for note in notes if _text(note)] if isinstance(notes, list) else []
    if status not in _STATUSES:
        violations.append(f"status must be one of {', '.join(_STATUSES)}")
        status = "failed"
    elif status != "ready":
        violations.append(f"status is {status}, not ready")
    elif not _text(data.get("endpoint")):
        violations.append("a ready handle needs an endpoint")
    if not isinstance(checks, list):
        violations.append("health_checks must be an array")
        checks = []
    elif status == "ready" and not checks:
        violations.append("a ready handle needs at least one health check")
    violations += [
        f"{name} must be a string that is not blank" for name in _NAMES if not _text(data.get(name))
    ]
    optional = {"endpoints": dict, "readiness": dict, "credentials": dict, "teardown_cmd": str}
    return {
        "status": status,
        "endpoint": _text(data.get("endpoint")),
        "health_checks": [_gate_check(index, check, violations) for index, check in enumerate(checks)],
        **{name: _text(data.get(name)) for name in _NAMES},
        **{name: data[name] for name, kind in optional.items() if isinstance(data.get(name), kind)},
        "violations": violations,
    }


def _gate_check(index: int, check: object, violations: list[str]) -> dict[str, Any]:
    given = check if isinstance(check, dict) else {}
    gated: dict[str, Any] = {key: _text(given.get(key)) for key in ("name", "path")}
    violations += [f"health_checks[{index}] needs a {key}" for key, value in gated.items() if not value]
    status = given.get("expected_status")
    if isinstance(status, bool) or not isinstance(status, int | float):
        violations.append(f"health_checks[{index}] needs a numeric expected_status")
        status = 0
    return {**gated, "expected_status": status}


def _text(value: object) -> str:
    return value if isinstance(value, str) and value.strip() else ""


def parse_handle(text: str) -> dict[str, Any]:
    """Bare JSON, or text around one fenced block. Raises ValueError, which never quotes the text."""
    blocks = _BLOCK.findall(text)
    if len(blocks) > 1:
        raise ValueError(f"it has {len(blocks)} {FENCE_INFO} blocks, not one")
    try:
        data = json.loads(blocks[0] if blocks else text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is neither JSON nor a {FENCE_INFO} block of JSON ({error})") from error
    if not isinstance(data, dict):
        raise ValueError("it is not a JSON object")
    return data


def ready_handle(provisioner: str, ref: str, endpoint: str, **more: Any) -> dict[str, Any]:
    return {
        "status": "ready",
        "endpoint": endpoint,
        "teardown_ref": ref,
        "provisioned_at": datetime.now(UTC).isoformat(timespec="seconds"),
        "provisioner": provisioner,
        **more,
    }


def down_command(ref: str) -> str:
    # A virtual environment's scripts are often not on PATH.
    script = Path(sys.executable).with_name("faff-evaluate")
    return shlex.join([str(script) if script.exists() else script.name, "env", "down", ref])


def urls_of(handle: Handle) -> list[str]:
    """The endpoint, then the other services' URLs."""
    others = handle.get("endpoints")
    urls = [handle.get("endpoint"), *(others.values() if isinstance(others, dict) else ())]
    return list(dict.fromkeys(url for url in urls if isinstance(url, str)))


def secrets_of(handle: Handle) -> list[str]:
    """Every credential but the names of things, and every password in an endpoint's URL."""
    secrets = list(_strings(handle.get("credentials")))
    for url in urls_of(handle):
        for match in _URL_PASSWORD.finditer(url):
            password = match[1] or match[2]
            secrets += [password, unquote(password)]
    return list(dict.fromkeys(secret for secret in secrets if secret.strip()))


def masked(text: str, handle: Handle) -> str:
    for secret in sorted(secrets_of(handle), key=len, reverse=True):
        text = text.replace(secret, "[REDACTED]")
    return text


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from _strings([member for key, member in value.items() if not _NOT_SECRET.fullmatch(key)])
    elif isinstance(value, list):
        for element in value:
            yield from _strings(element)
    elif isinstance(value, str | int) and not isinstance(value, bool):
        yield str(value)
