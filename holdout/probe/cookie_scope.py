"""A captured cookie is sent on as the words ask. A success that no browser could have had proves nothing."""

import re
import time
from dataclasses import dataclass
from urllib.parse import urlsplit

from holdout.probe.cookie_checks import cookies_in
from holdout.probe.kinds import http_date_in, number_in
from holdout.probe.response import Response
from holdout.probe.undecided import Undecided

_OF_A_SESSION = re.compile(r"(?i)^(?!.*(refresh|[cx]srf)).*(sess|sid|auth|token|jwt)")


@dataclass(frozen=True, slots=True)
class Scope:
    name: str
    path: str
    until: float | None

    def why_not_sent_to(self, path: str, moment: float) -> str:
        if self.until is not None and self.until < moment:
            return f"the cookie {self.name} has expired"
        if path != self.path and not path.startswith(self.path.removesuffix("/") + "/"):
            return f"the cookie {self.name} is only for the path {self.path}"
        return ""


def scopes_in(response: Response) -> list[Scope]:
    # With no Path, a cookie is for the folder of the request that set it (RFC 6265, 5.1.4).
    folder = urlsplit(response.url).path.rpartition("/")[0] or "/"
    scopes = []
    for cookie in (one for one in cookies_in(response) if not one.deletes):
        path = cookie.attributes.get("path", "")
        scopes.append(Scope(cookie.name, path if path.startswith("/") else folder, _end(cookie.attributes)))
    return scopes


def _end(attributes: dict[str, str]) -> float | None:
    if (age := number_in(attributes.get("max-age", ""))) is not None:
        return time.time() + float(min(age, 10**9))
    moment = http_date_in(attributes.get("expires", ""))
    return moment.timestamp() if moment else None


def doubt_the_scope(scopes: list[Scope], response: Response) -> None:
    """Other cookies, such as a refresh token's, may well be meant for other paths."""
    path, sent_at = urlsplit(response.url).path, time.time() - response.seconds
    needed = [one for one in scopes if _OF_A_SESSION.search(one.name)] or scopes
    reasons = [one.why_not_sent_to(path, sent_at) for one in needed]
    if reasons and all(reasons):
        raise Undecided(f"{reasons[0]}, so a browser would not have sent it to {path}")
