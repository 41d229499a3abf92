"""Checks of one HTTP response."""

import html
import re
from decimal import Decimal
from functools import partial
from typing import Any

from holdout import exact_json
from holdout.limits import Limits
from holdout.plan.types import Check
from holdout.probe.address import Endpoint
from holdout.probe.cookie_checks import check_cookie
from holdout.probe.header_checks import check_header
from holdout.probe.json_checks import DIFFERS_FLEETINGLY, check_document, is_steadily_the_same
from holdout.probe.operators import NEGATIVE, holds, options
from holdout.probe.response import Lacking, Response
from holdout.probe.text_checks import check_text
from holdout.probe.undecided import Undecided
from holdout.probe.wording import Seen, shown
from holdout.probe.wrappers import through_wrappers

_A_TAG = re.compile(r"</?[A-Za-z]")


def check_response(check: Check, response: Response, endpoint: Endpoint, *, paged: bool = False) -> Seen:
    """`paged` says that the response may be one page of several."""
    limits = response.limits
    match check.of:
        case "status":
            return Seen(accepts(check, response.status, limits), str(response.status))
        case "latency_ms" | "p95_ms":
            return check_latency(check, response.seconds, limits)
        case "header" | "redirect" | "media_type":
            return check_header(check, response, endpoint)
        case "cookie":
            return check_cookie(check, response)
        case "body":
            return _check_body(check, response)
        case "json" | "list":
            try:
                document = response.json() if check.of == "json" else response.the_list()
            except Lacking as lack:
                return Seen(False, str(lack))
            return through_wrappers(
                check, document, partial(check_document, check, limits=limits, paged=paged)
            )
    raise Undecided(f"the plan checks {check.of} of an HTTP response", "no-surface")


def accepts(check: Check, status: int, limits: Limits) -> bool:
    if check.op not in ("equals", "not_equals", "one_of", "none_of"):
        return holds(check.op, str(status) if check.op == "matches" else status, check.value, limits)
    named = options(check.value) if check.op.endswith("_of") else [check.value]
    found = any(str(option).lower() in (str(status), f"{status // 100}xx") for option in named)
    return found != (check.op in NEGATIVE)


def check_latency(check: Check, seconds: float, limits: Limits) -> Seen:
    milliseconds = Decimal(f"{seconds * 1000:.2f}")
    return Seen(holds(check.op, milliseconds, check.value, limits), f"{milliseconds} ms")


def _check_body(check: Check, response: Response) -> Seen:
    if check.op in ("present", "absent", "empty", "not_empty") and not check.length:
        wanted = check.op in ("present", "not_empty")
        return Seen(bool(response.body) == wanted, f"{len(response.body)} bytes")
    if isinstance(check.value, dict) or (isinstance(check.value, list) and not check.op.endswith("_of")):
        try:
            return check_document(check, response.json(), response.limits)
        except Lacking as lack:
            return Seen(False, str(lack))
    text = response.text()
    if check.op == "not_equals" and text != check.value and _differs_only_fleetingly(text, check.value):
        return Seen(None, shown(text), Undecided(DIFFERS_FLEETINGLY))
    if check.length:
        return check_text(check, [text], response.limits)
    trimmed = text.removesuffix("\r\n") if text.endswith("\r\n") else text.removesuffix("\n")
    readings = [text, trimmed]
    if check.op in ("equals", "not_equals") and isinstance(check.value, str) and check.value.endswith("\n"):
        readings.append(trimmed + "\n")
    if "contains" in check.op:
        plain = _unescaped(text, response)
        if not (_A_TAG.search(str(check.value)) and _is_markup(response)):
            readings.append(plain)
        elif check.op == "contains" and str(check.value) in plain and str(check.value) not in text:
            return Seen(None, shown(text), Undecided("it is there as text, but not as markup"))
    return check_text(check, list(dict.fromkeys(readings)), response.limits)


def _differs_only_fleetingly(text: str, other: Any) -> bool:
    try:
        now, before = exact_json.loads(text), exact_json.loads(str(other))
    except ValueError:
        return False
    return is_steadily_the_same(now, before)


def _unescaped(text: str, response: Response) -> str:
    """What a reader of the body would see: `Zo\\u00eb` and `Zo&euml;` both hold "Zoë"."""
    media_type = (response.header("content-type") or "").lower()
    if "json" in media_type and "\\" in text:
        try:
            return exact_json.dumps(response.json()).replace('\\"', '"')
        except Lacking:
            return text
    return html.unescape(text) if _is_markup(response) else text


def _is_markup(response: Response) -> bool:
    return bool(re.search(r"(?i)html|xml", response.header("content-type") or ""))
