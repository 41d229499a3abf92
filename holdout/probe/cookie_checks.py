"""Checks of the cookies that a response sets, read as a browser would."""

import re
import time
from dataclasses import dataclass

from holdout.limits import Limits
from holdout.plan.types import Check
from holdout.probe.kinds import http_date_in, number_in
from holdout.probe.response import Response
from holdout.probe.text_checks import agreed, check_text
from holdout.probe.undecided import Undecided
from holdout.probe.wording import Seen, shown

_ATTRIBUTE = re.compile(r"(?i)httponly|secure|partitioned|(samesite|path|max-age|domain)(=[^;]+)?")
_OF_CLEARING = re.compile(r"(?i)clear|expir|remov|delet|unset|max-age\W+(of\W+)?0|empty|log.?out")


@dataclass(frozen=True)
class SetCookie:
    line: str

    @property
    def pair(self) -> str:
        return self.line.partition(";")[0]

    @property
    def name(self) -> str:
        return self.pair.partition("=")[0].strip()

    @property
    def attributes(self) -> dict[str, str]:
        return dict(map(_attribute, self.line.split(";")[1:]))

    @property
    def deletes(self) -> bool:
        age, until = number_in(self.attributes.get("max-age", "")), self.attributes.get("expires", "")
        if self.pair.strip().endswith(("=", '=""')) and self.pair.count("=") == 1:
            return True
        if age is not None:
            return age <= 0
        moment = http_date_in(until)
        return moment is not None and moment.timestamp() < time.time()


def _attribute(text: str) -> tuple[str, str]:
    name, _, value = (part.strip() for part in text.partition("="))
    return name.lower(), value if name.lower() == "path" else value.lower().removeprefix(".")


def cookies_in(response: Response) -> list[SetCookie]:
    """Of two with one name and path, the later one stands."""
    cookies = map(SetCookie, response.header_lines("set-cookie"))
    return [*{(one.name, one.attributes.get("path")): one for one in cookies}.values()]


def check_cookie(check: Check, response: Response) -> Seen:
    cookies = [one for one in cookies_in(response) if check.at in ("", one.name)]
    if not cookies:
        return check_text(check, [], response.limits)
    observed = shown(", ".join(one.line for one in cookies))
    if check.quote and not _OF_CLEARING.search(check.quote):
        cookies = [one for one in cookies if not one.deletes]
        if not cookies:
            return Seen(None, observed, Undecided("the response only deletes the cookie"))
    results = [_check_one(check, one, response.limits) for one in cookies]
    is_of_any = not check.at and not re.search(r"(?i)session|auth", check.quote)
    if is_of_any and not check.op.startswith("not_"):
        return next((seen for seen in results if seen.held), results[0])
    return agreed(results, observed)


def _check_one(check: Check, cookie: SetCookie, limits: Limits) -> Seen:
    if "contains" in check.op and isinstance(check.value, str) and _ATTRIBUTE.fullmatch(check.value):
        name, value = _attribute(check.value)
        has_it = name in cookie.attributes and value in ("", cookie.attributes[name])
        return Seen(has_it == (check.op == "contains"), shown(cookie.line))
    readings = [cookie.line]
    if check.op in ("equals", "not_equals"):
        readings.append(cookie.pair.partition("=")[2].strip().strip('"'))
    if check.op == "matches" and "max-age" in cookie.attributes:  # It overrules any date.
        readings = [re.sub(r"(?i);\s*expires=[^;]*", "", cookie.line)]
    return check_text(check, readings, limits)
