"""Checks of things that are only ever text: headers, bodies, logs, page text and addresses."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import unquote, urlsplit

from holdout.limits import Limits
from holdout.plan.types import Check
from holdout.probe.address import LOOPBACK, Endpoint
from holdout.probe.exact import as_text, is_number
from holdout.probe.kinds import number_in
from holdout.probe.operators import NEGATIVE, SIGNS, holds, options
from holdout.probe.undecided import Undecided, every, some
from holdout.probe.wording import Seen, shown


def check_text(check: Check, readings: Sequence[str], limits: Limits) -> Seen:
    """Readings are fair ways to read one subject: a claim needs one, a denial all. None means missing."""
    if not readings:
        return Seen(check.op == "absent", "missing")
    observed = f"length {len(readings[0])}" if check.length else shown(readings[0])
    over = every if check.op in NEGATIVE else some
    try:
        return Seen(over(lambda text: _text_holds(check, text, limits), readings), observed)
    except Undecided as doubt:
        return Seen(None, observed, doubt)


def check_link(check: Check, url: str, endpoint: Endpoint, limits: Limits) -> Seen:
    """An address on the env's origin compares by path, and by query too if the expected one has a query."""
    if not endpoint.owns(url):
        seen = check_text(check, [url], limits)
        if urlsplit(url).hostname in LOOPBACK and check_text(check, _paths(url), limits).held != seen.held:
            return Seen(None, seen.observed, Undecided("the path fits, but not the host or port"))
        return seen
    readings = _paths(url)
    readings += [path.removeprefix(endpoint.prefix) or "/" for path in readings if endpoint.prefix]
    if "://" in as_text(check.value):
        readings += [url, url.partition("?")[0]]
    return check_text(check.model_copy(update={"value": _rebased(check.value)}), readings, limits)


def _paths(url: str) -> list[str]:
    parts = urlsplit(url)
    path = parts.path or "/"
    asked = f"{path}?{parts.query}" if parts.query else path
    whole = f"{asked}#{parts.fragment}" if parts.fragment else asked
    return [whole, asked, path, unquote(asked), unquote(path)]


def _rebased(expected: Any) -> Any:
    """A spec's `http://localhost:3000/login` means `/login` on the env."""
    if isinstance(expected, list):
        return [_rebased(option) for option in expected]
    if isinstance(expected, str) and expected.startswith("http") and urlsplit(expected).hostname in LOOPBACK:
        return _paths(expected)[0]
    return expected


def _text_holds(check: Check, text: str, limits: Limits) -> bool:
    op, expected = check.op, check.value
    if check.items:
        raise Undecided(f"the plan asks for the elements of {check.of}, which is text", "no-surface")
    if check.length:
        return holds(op, len(text), expected, limits)
    if op in SIGNS:
        limit = number_in(expected) if isinstance(expected, str) else expected
        if is_number(limit):
            return holds(op, number_in(text.strip()), limit, limits)
    elif op == "type" and expected in ("integer", "number"):
        return holds(op, number_in(text.strip()), expected, limits)
    elif op in ("one_of", "none_of"):
        expected = [as_text(option) for option in options(expected)]
    elif op in ("equals", "not_equals"):
        expected = as_text(expected)
    return holds(op, text, expected, limits)
