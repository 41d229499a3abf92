"""What a contract documents about one operation, whether it came from OpenAPI or from tables."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Field:
    name: str
    schema: Mapping[str, Any]
    required: bool
    line: int
    gap: str = ""


@dataclass(frozen=True)
class Response:
    status: str
    """Such as `201`, `4xx` or `default`."""
    description: str
    line: int
    has_schema: bool = False
    media_type: str = ""
    """Set where the one documented media type is not JSON."""
    code: str = ""
    """An error code that the body must hold."""
    gap: str = ""


@dataclass(frozen=True)
class Endpoint:
    method: str
    path: str
    file: str
    line: int
    responses: tuple[Response, ...]
    body: str = ""
    """The request body's media type."""
    fields: tuple[Field, ...] = ()
    required_query: tuple[str, ...] = ()
    secured: bool = False
    opts_out: bool = False
    """The API asks for credentials, and this operation says that it does not."""
    validates: bool = False
    """The contract says that a bad field is refused, even if it gives no status for that."""
    pointer: str = ""
    """Where it stands in its OpenAPI document."""
    gap: str = ""
    """Why the contract does not settle it. Here and on its parts, that goes to a human."""

    @property
    def call(self) -> str:
        return f"{self.method} {self.path}"

    @property
    def valid_call(self) -> str:
        return f"{self.call} with a valid body" if self.body else self.call

    @property
    def slug(self) -> str:
        return slug(self.call.lower())


def slug(text: str) -> str:
    return "-".join(re.findall(r"\w+", text))
