"""Checks of a response's headers, each by the rules that HTTP gives its value."""

import re
from typing import Any

from holdout.limits import Limits
from holdout.plan.types import Check
from holdout.probe.address import Endpoint, resolve
from holdout.probe.link_checks import check_link
from holdout.probe.response import Response
from holdout.probe.text_checks import agreed, check_text
from holdout.probe.undecided import Undecided
from holdout.probe.wording import Seen, shown

# Order and case mean nothing in these.
_LISTS = re.compile(r"allow|vary|cache-control|access-control-(allow|expose)-(methods|headers)")
# A criterion may name only the part of these that it cares about.
_MAY_SAY_MORE = ("vary", "cache-control", "www-authenticate")
_IN_ANY_CASE = re.compile(
    r"x-frame-options|x-content-type-options|content-(language|encoding)|connection|pragma|accept-ranges"
    r"|referrer-policy|strict-transport-security"
)
_A_SCHEME = re.compile(r"\^?http[s?:/\\]*(\.[*+])?")


def check_header(check: Check, response: Response, endpoint: Endpoint) -> Seen:
    name = {"redirect": "location", "media_type": "content-type"}.get(check.of, check.at.lower())
    value = response.redirect if check.of == "redirect" else response.header(name)
    if value is None:
        lack = f"no redirect (status {response.status})" if check.of == "redirect" else "missing"
        if check.of == "header" and check.op == "not_contains":
            return Seen(None, lack, Undecided(f"there is no {check.at} header to look in"))
        return Seen(check.op == "absent", lack)
    if check.op == "present" and not value:
        return Seen(None, shown(value), Undecided("the header is there, but empty"))
    lines, limits = response.header_lines(name), response.limits
    if name == "set-cookie":
        return check_text(check, [value, *lines], limits)
    if _LISTS.fullmatch(name):
        return _check_list(check, name, value, limits)
    if name == "access-control-allow-origin" and len(lines) > 1:
        return Seen(None, shown(value), Undecided("browsers refuse this header when it is repeated"))
    whole = _check_line(check, name, value, response, endpoint)
    may_be_joined = name not in ("content-type", "location") and check.op in ("equals", "contains")
    if len(lines) == 1 or (whole.held and may_be_joined):
        return whole
    return agreed([_check_line(check, name, line, response, endpoint) for line in lines], shown(value))


def _check_line(check: Check, name: str, value: str, response: Response, endpoint: Endpoint) -> Seen:
    limits = response.limits
    asks_for_its_form = check.op == "type" or _A_SCHEME.fullmatch(str(check.value))
    if name == "location" and value and not asks_for_its_form:
        return check_link(check, resolve(response.url, value), endpoint, limits)
    if name == "content-type":
        return _check_content_type(check, value, limits)
    readings = [value]
    if name in ("content-disposition", "etag"):
        readings += [value.partition(";")[0].strip(), value.replace('"', "")]
    if check.op in ("equals", "not_equals") and isinstance(check.value, str):
        if _IN_ANY_CASE.fullmatch(name) or name == "content-disposition":
            readings += [check.value] * (_parts(value, name) == _parts(check.value, name))
        if name in _MAY_SAY_MORE and value.startswith(f"{check.value} "):
            return Seen(None, shown(value), Undecided("the header has that value, and more"))
    return check_text(check, readings, limits)


def _check_list(check: Check, name: str, value: str, limits: Limits) -> Seen:
    options = check.value if isinstance(check.value, list) else [check.value]
    denied = options if check.op in ("not_equals", "none_of") else []
    found = _parts(value, name)
    directives = {*found, *(part.partition("=")[0] for part in found)}
    if name in _MAY_SAY_MORE and any(set() < _parts(str(one), name) < directives for one in denied):
        return Seen(None, shown(value), Undecided("the header has that value, and more"))
    if check.op not in ("equals", "not_equals", "contains", "not_contains") or not isinstance(
        check.value, str
    ):
        return check_text(check, [value], limits)
    wanted = _parts(check.value, name)
    if "contains" in check.op:
        # A directive's name stands for it with any value, as `max-age` does.
        holds = wanted <= directives | {f"{one}=" for one in directives}
    elif wanted < found and name in _MAY_SAY_MORE:
        return Seen(None, shown(value), Undecided("the header has that value, and more"))
    else:
        holds = wanted == found
    return Seen(holds != check.op.startswith("not_"), shown(value))


def _parts(value: str, name: str) -> set[str]:
    text = value if name == "content-disposition" else value.lower()
    return {part.strip() for part in re.split("[,;]", text.replace('"', ""))} - {""}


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
    if check.op == "equals" and ";" in str(check.value) and readings[0].startswith(f"{check.value};"):
        return Seen(None, shown(value), Undecided("the header has that value, and more"))
    return check_text(check, readings if check.of == "media_type" else [value, *readings], limits)
