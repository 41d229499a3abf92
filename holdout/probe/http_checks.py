"""Checks of one HTTP response."""

import html
import re
from decimal import Decimal
from typing import Any

from holdout import exact_json
from holdout.limits import Limits
from holdout.plan.types import Check
from holdout.probe.address import Endpoint, resolve
from holdout.probe.json_checks import check_document
from holdout.probe.operators import NEGATIVE, holds, options
from holdout.probe.response import Lacking, Response
from holdout.probe.text_checks import check_link, check_text
from holdout.probe.undecided import Undecided
from holdout.probe.wording import Seen, shown

_COOKIE_ATTRIBUTE = re.compile(r"(?i)httponly|secure|partitioned|(samesite|path|max-age|domain)(=[^;]+)?")


def check_response(check: Check, response: Response, endpoint: Endpoint) -> Seen:
    limits = response.limits
    match check.of:
        case "status":
            return Seen(accepts(check, response.status, limits), str(response.status))
        case "latency_ms" | "p95_ms":
            return check_latency(check, response.seconds, limits)
        case "header" | "redirect" | "media_type":
            return _check_header(check, response, endpoint)
        case "cookie":
            return _check_cookie(check, response)
        case "body":
            return _check_body(check, response)
        case "json" | "list":
            try:
                document = response.json() if check.of == "json" else response.the_list()
            except Lacking as lack:
                return Seen(False, str(lack))
            about_lists = check.items or check.length or "contains" in check.op or "?" in check.at
            return check_document(
                check, document, limits, paged=bool(about_lists) and response.has_more_pages()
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


def _check_header(check: Check, response: Response, endpoint: Endpoint) -> Seen:
    name = {"redirect": "location", "media_type": "content-type"}.get(check.of, check.at.lower())
    value = response.redirect if check.of == "redirect" else response.header(name)
    if value is None:
        lack = f"no redirect (status {response.status})" if check.of == "redirect" else "missing"
        if check.of == "header" and check.op == "not_contains":
            return Seen(None, lack, Undecided(f"there is no {check.at} header to look in"))
        return Seen(check.op == "absent", lack)
    if name == "location" and value:
        return check_link(check, resolve(response.url, value), endpoint, response.limits)
    if name == "content-type":
        return _check_content_type(check, value, response.limits)
    kind = [value.partition(";")[0].strip()] if name == "content-disposition" else []
    return check_text(check, [value, *response.header_lines(name), *kind], response.limits)


def _check_content_type(check: Check, value: str, limits: Limits) -> Seen:
    def plain(text: Any) -> Any:
        if isinstance(text, list):
            return [plain(option) for option in text]
        if not isinstance(text, str):
            return text
        text = "; ".join(part.strip() for part in text.lower().replace('"', "").split(";"))
        return text.partition(";")[0] if check.of == "media_type" else text

    if check.op not in ("matches", "type"):
        check = check.model_copy(update={"value": plain(check.value)})
    readings = [plain(value), plain(value).partition(";")[0]]
    return check_text(check, readings if check.of == "media_type" else [value, *readings], limits)


def _check_cookie(check: Check, response: Response) -> Seen:
    lines = response.header_lines("set-cookie")
    if check.at:
        lines = [line for line in lines if line.partition("=")[0].strip() == check.at][-1:]
    if "contains" in check.op and isinstance(check.value, str):
        if _COOKIE_ATTRIBUTE.fullmatch(check.value) and lines:
            # It means the same in any case, and Path=/ is no part of Path=/admin.
            whole = re.compile(rf";\s*{re.escape(check.value)}\s*(?=[;=]|$)", re.IGNORECASE)
            return Seen(any(map(whole.search, lines)) == (check.op == "contains"), shown(lines[0]))
    elif check.op in ("equals", "not_equals"):
        lines += [line.partition(";")[0].partition("=")[2].strip().strip('"') for line in lines]
    return check_text(check, lines, response.limits)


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
    if check.length:
        return check_text(check, [text], response.limits)
    trimmed = text.removesuffix("\r\n") if text.endswith("\r\n") else text.removesuffix("\n")
    readings = [text, trimmed]
    if check.op in ("equals", "not_equals") and isinstance(check.value, str) and check.value.endswith("\n"):
        readings.append(trimmed + "\n")
    if "contains" in check.op:
        readings.append(_unescaped(text, response))
    return check_text(check, list(dict.fromkeys(readings)), response.limits)


def _unescaped(text: str, response: Response) -> str:
    """What a reader of the body would see: `Zo\\u00eb` and `Zo&euml;` both hold "Zoë"."""
    media_type = (response.header("content-type") or "").lower()
    if "json" in media_type and "\\" in text:
        try:
            return exact_json.dumps(response.json()).replace('\\"', '"')
        except Lacking:
            return text
    return html.unescape(text) if "html" in media_type else text
