"""Where requests may go: the handle's endpoint, and nowhere else."""

from dataclasses import dataclass
from typing import Self
from urllib.parse import quote, urljoin, urlsplit

from holdout.probe.undecided import Undecided

LOOPBACK = ("localhost", "127.0.0.1", "::1", "0.0.0.0")
_PORTS = {"http": 80, "https": 443}

Origin = tuple[str, str, int]


def origin_of(url: str) -> Origin | None:
    """None for anything but a plain HTTP address."""
    try:
        parts = urlsplit(url)
        if parts.scheme in _PORTS and parts.hostname and "\\" not in parts.netloc:
            return parts.scheme, parts.hostname, parts.port or _PORTS[parts.scheme]
    except ValueError:
        pass
    return None


def resolve(base: str, link: str) -> str:
    try:
        return urljoin(base, link.strip())
    except ValueError as error:
        raise Undecided(f"the app gave a link that is not a URL: {link}") from error


def escape_target(target: str) -> str:
    """Escapes only what cannot stand in a request line, so that a spec's own `%20` is kept."""
    return quote(target, safe="/?&=%:@!$'()*+,;[]", errors="replace")


@dataclass(frozen=True)
class Endpoint:
    origin: Origin
    root: str
    """Scheme, host and port, as a URL."""
    prefix: str

    @classmethod
    def of(cls, url: str) -> Self:
        origin = origin_of(url)
        if origin is None:
            raise Undecided("the env handle has no HTTP endpoint", "no-surface")
        parts = urlsplit(url)
        return cls(origin, f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}", parts.path.rstrip("/"))

    def owns(self, url: str) -> bool:
        return origin_of(url) == self.origin

    def follow(self, link: str, base: str) -> str:
        """The request target for a link that the app gave in its answer to `base`."""
        url = resolve(base, link)
        if not link.strip() or not self.owns(url):
            raise Undecided(f"the app's link \"{link}\" is not on the env's origin, so it was not followed")
        parts = urlsplit(url)
        return escape_target((parts.path or "/") + (f"?{parts.query}" if parts.query else ""))
