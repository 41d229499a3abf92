"""Bounds on what a spec, a plan or an app may make the judge do."""

from dataclasses import dataclass

MIB = 1024 * 1024


@dataclass(frozen=True)
class Limits:
    """Set under `limits:` in the settings file."""

    spec_bytes: int = 5 * MIB
    criteria: int = 10_000
    body_bytes: int = 16 * MIB
    json_depth: int = 200
    plan_requests: int = 1_000
    plan_wait_seconds: int = 300
    generated_bytes: int = 16 * MIB
    yaml_aliases: int = 1_000
    pattern_seconds: float = 1.0
