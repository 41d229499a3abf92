"""The code in an API document: JSON examples, sketches of them, and curl commands."""

import re
import shlex
from typing import Any
from urllib.parse import parse_qsl

from holdout import exact_json, safe_yaml
from holdout.errors import SpecError
from holdout.limits import Limits
from holdout.plan.context.route import Route

_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_BRACKET = re.compile(rf"{_STRING}|[{{}}\[\]]")
_COMMENT = re.compile(rf"({_STRING})|(?<![:\w])(?://|#).*|/\*.*?\*/")
_BARE_KEY = re.compile(r"(?<=[{,])(\s*+[\w.]++\??)\s*+(?=[,}])")
_LONGEST_SKETCH = 10_000
_DATA_OPTIONS = ("-d", "--data", "--data-raw", "--data-binary", "--data-urlencode", "--json")
_OTHER_VALUE_OPTIONS = (
    "-H",
    "--header",
    "-u",
    "--user",
    "-o",
    "--output",
    "-e",
    "--referer",
    "-b",
    "-c",
    "-x",
)
_URL = re.compile(r"https?://|localhost|[\d.]+[:/]|\$\{?\w+\}?/|\{\{\w+\}\}/|/")


def end_of_value(text: str, start: int) -> int:
    """Where the bracket at `start` is closed; the end of the text if it never is."""
    depth = 0
    for found in _BRACKET.finditer(text, start):
        depth += {"{": 1, "[": 1, "}": -1, "]": -1}.get(found[0], 0)
        if depth == 0:
            return found.end()
    return len(text)


def read_value(text: str, limits: Limits) -> Any:
    """JSON, or what people write for it: comments, bare keys, `{label, capacity?}`. None if it is neither."""
    if text.count("{") + text.count("[") > limits.json_depth:
        return None
    try:
        return exact_json.loads(text)
    except ValueError:
        if len(text) > _LONGEST_SKETCH:
            return None
    text = _COMMENT.sub(lambda found: found[1] or "", text)
    text = re.sub(r"(?<=[\w\"\]]);|(?<=[\w\"\]])(?=[ \t]*\n\s*+[\w\"])", ",", text)
    text = re.sub(r"(?<!\")\b(\w+\[\])", r'"\1"', text)
    text = re.sub(r"(?<=[{,])(\s*+)(\w++\?):", r'\1"\2":', text)
    text = _BARE_KEY.sub(lambda found: f' "{found[1].strip()}": "..."', text) if "[" not in text else text
    try:
        return safe_yaml.load(text, "example", limits)
    except SpecError:
        return None


def read_curl(command: str, limits: Limits) -> Route | None:
    try:
        words = iter(shlex.split(re.sub(r"(?<=\s)-X(?=[A-Z])", "-X ", command.replace("\\\n", " "))))
    except ValueError:
        return None
    method, url, data, as_query = "", "", [], False
    for word in words:
        if word in ("-X", "--request") or re.fullmatch(r"-[a-zA-Z]+X", word):
            method = next(words, "")
        elif word in _DATA_OPTIONS:
            data.append(next(words, ""))
        elif word in _OTHER_VALUE_OPTIONS:
            next(words, "")
        elif word in ("-G", "--get"):
            as_query = True
        elif not url and _URL.match(word):
            url = word
    if not url:
        return None
    body = "&".join(data)
    route = Route.at(
        method or ("POST" if data and not as_query else "GET"), f"{url}?{body}" if as_query else url
    )
    route.secured = bool(re.search(r"authorization:|api-?key:|\s(-u|--user)\s", command, re.I))
    if body.lstrip().startswith(("{", "[")):
        route.example = read_value(body, limits)
    elif "=" in body and not as_query:
        route.example, route.form = dict(parse_qsl(body)), True
    return route
