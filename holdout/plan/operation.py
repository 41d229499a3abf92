"""How to call one route of the app. It never says what to expect."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    """From the endpoint's root, with parameters as `{name}`."""
    summary: str = ""
    body: Any = None
    """A valid body in plan notation. Free text holds `${unique:FIELD}`, so that two never clash."""
    form: bool = False
    schema: Mapping[str, Any] | None = None
    """The body's JSON Schema, with `properties` and `required` at its top."""
    query: Mapping[str, str] = field(default_factory=dict)
    """Valid values for the required query parameters."""
    query_names: tuple[str, ...] = ()
    secured: bool = False
    responses: Mapping[str, Mapping[str, Any] | None] = field(default_factory=dict)
    """Each documented status, with its body's self-contained JSON Schema."""
