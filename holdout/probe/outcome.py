"""What exercising one plan showed. Every string here is already redacted and clipped."""

from dataclasses import dataclass
from typing import Literal

FaultCode = Literal["no-surface", "wire-error", "credentials-unavailable", "env-not-ready"]


@dataclass(frozen=True, slots=True)
class Finding:
    """The result of one check."""

    quote: str
    """Empty for a guard."""
    expected: str
    observed: str
    """Only the part of the response that the check is about."""
    held: bool | None
    """None when the check could not decide."""


@dataclass(frozen=True, slots=True)
class Evidence:
    """One step as it was carried out."""

    action: str
    """Such as `POST /kilns` or `restart app`."""
    repro: str = ""
    """A shell line that does it again: curl or psql."""
    request: str = ""
    response: str = ""
    """Status, headers and body; or log lines, rows or an accessibility snapshot."""
    findings: tuple[Finding, ...] = ()
    screenshot: str = ""
    """A PNG in base64."""


@dataclass(frozen=True, slots=True)
class Outcome:
    state: Literal["held", "failed", "undecided"]
    evidence: tuple[Evidence, ...] = ()
    reason: str = ""
    """Why it is undecided."""
    code: FaultCode | None = None
