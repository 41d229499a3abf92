"""Checks of an address: a `Location`, or where a browser has ended up."""

import re
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from holdout.limits import Limits
from holdout.plan.types import Check
from holdout.probe.address import LOOPBACK, Endpoint
from holdout.probe.exact import as_text
from holdout.probe.text_checks import check_text
from holdout.probe.undecided import Undecided
from holdout.probe.wording import Seen


def check_link(check: Check, url: str, endpoint: Endpoint, limits: Limits) -> Seen:
    """An address on the env's origin compares by path, and by query too if the expected one has a query."""
    if not endpoint.owns(url):
        seen = _check_readings(check, [url], limits)
        if urlsplit(url).hostname in LOOPBACK and check_text(check, _paths(url), limits).held != seen.held:
            return Seen(None, seen.observed, Undecided("the path fits, but not the host or port"))
        return seen
    readings = _paths(url)
    readings += [path.removeprefix(endpoint.prefix) or "/" for path in readings if endpoint.prefix]
    if "://" in as_text(check.value):
        readings += [url, url.partition("?")[0]]
    return _check_readings(check.model_copy(update={"value": _rebased(check.value)}), readings, limits)


def _check_readings(check: Check, readings: list[str], limits: Limits) -> Seen:
    if check.op.endswith("equals") and isinstance(check.value, str):
        readings += [check.value] * (_meaning(check.value) in map(_meaning, readings))
    return check_text(check, readings, limits)


def _meaning(url: str) -> object:
    """The same for every way to write one address."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    path = [*map(unquote, (parts.path or "/").split("/"))]
    query = sorted(parse_qsl(parts.query, keep_blank_values=True), key=lambda pair: pair[0])
    return parts.scheme, parts.netloc.lower(), path, query, parts.fragment


def _paths(url: str) -> list[str]:
    parts = urlsplit(url)
    path = parts.path or "/"
    asked = f"{path}?{parts.query}" if parts.query else path
    whole = f"{asked}#{parts.fragment}" if parts.fragment else asked
    plain = _decoded(path, "2F|3F")
    return [whole, asked, path, f"{plain}?{_decoded(parts.query, '26')}" if parts.query else plain, plain]


def _decoded(text: str, kept: str) -> str:
    """An escaped delimiter stays escaped, or it would part what it does not."""
    return unquote(re.sub(f"(?i)%({kept})", r"%25\1", text))


def _rebased(expected: Any) -> Any:
    """A spec's `http://localhost:3000/login` means `/login` on the env."""
    if isinstance(expected, list):
        return [_rebased(option) for option in expected]
    if isinstance(expected, str) and expected.startswith("http") and urlsplit(expected).hostname in LOOPBACK:
        return _paths(expected)[0]
    return expected
