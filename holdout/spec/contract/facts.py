"""An endpoint's checkable facts, each as one ordinary criterion in words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

from holdout.spec.contract.endpoint import Endpoint, Field, Response, slug
from holdout.spec.criterion import Criterion
from holdout.spec.wording import kind_of

Table = Literal["request", "response", "error"]

_MALFORMED = re.compile(r"\b(?:malformed|not valid|invalid|unpars\w+|bad) json|malformed|pars(?:e|ing)", re.I)
_INVALID = re.compile(
    r"valid|bad (?:request|input|body|field)|unprocessable|missing|required|blank|empty|wrong type"
    r"|out of range|too (?:long|short)|^\W*(?:an? |client )?(?:error|problem)?(?: response)?\W*$",
    re.I,
)
_DUPLICATE = re.compile(r"duplicate|already (?:exist|in use|used|regist|booked)|taken|unique|\bexists", re.I)
_STRANGER = re.compile(
    r"(?:another|other|different) user|someone else|not (?:the |its )?owner|not your", re.I
)
_TYPES = ("string", "integer", "number", "boolean", "array", "object")


@dataclass(frozen=True)
class Fact:
    endpoint: Endpoint
    name: str
    words: str
    table: Table
    line: int
    gap: str = ""

    def criterion(self) -> Criterion:
        ref, gap = f"{self.endpoint.slug}:{self.name}", self.endpoint.gap or self.gap
        return Criterion(
            ref, ref, self.words, self.words, kind_of(self.words), self.endpoint.file, self.line,
            blocker=gap and f"CONTRACT GAP: {gap}",
        )  # fmt: skip


class BadRequest(NamedTuple):
    name: str
    change: str
    """How it differs from a valid request."""
    line: int
    gap: str = ""


def facts_of(endpoint: Endpoint) -> Iterator[Fact]:
    yield from _successes(endpoint)
    yield from _refusals(endpoint)
    for response in endpoint.responses:
        if response.status[0] == "4" or (response.status[0] in "13" and response not in _good(endpoint)):
            yield from _documented(endpoint, response)
    if endpoint.secured and not any(response.status == "401" for response in endpoint.responses):
        words = f"{endpoint.call} without credentials MUST return 401 or 403"
        yield Fact(endpoint, "no-credentials", words, "error", endpoint.line)


def unchecked_statuses(endpoint: Endpoint) -> list[str]:
    """No client can make a working server fail, and `default` names no status."""
    return [f"{endpoint.call} {each.status}" for each in endpoint.responses if each.status[0] not in "1234"]


def bad_fields(endpoint: Endpoint) -> Iterator[BadRequest]:
    """One request for each rule that the contract gives a field."""
    for field in endpoint.fields:
        if field.required:
            yield BadRequest(f"without-{slug(field.name)}", f"without `{field.name}`", field.line, field.gap)
    for name in endpoint.required_query:
        yield BadRequest(f"without-{slug(name)}", f"without the query parameter `{name}`", endpoint.line)
    if endpoint.validates or _validation(endpoint):
        typed = wrong_types(endpoint)
        yield from (bad for field, bad in typed if field.required or not any(f.required for f, _ in typed))
        for field in endpoint.fields:
            for name, change in _past_bounds(field):
                yield BadRequest(f"{slug(field.name)}-{name}", f"with `{field.name}` {change}", field.line)


def wrong_types(endpoint: Endpoint) -> list[tuple[Field, BadRequest]]:
    return [
        (f, BadRequest(f"{slug(f.name)}-type", f"with `{f.name}` of the wrong type", f.line, f.gap))
        for f in endpoint.fields
        if "json" in endpoint.body and f.schema.get("type") in _TYPES
    ]


def not_json(line: int) -> BadRequest:
    return BadRequest("not-json", "with a body that is not valid JSON", line)


def _good(endpoint: Endpoint) -> list[Response]:
    with_class = [[each for each in endpoint.responses if each.status[0] == digit] for digit in "23"]
    return with_class[0] or with_class[1]


def _successes(endpoint: Endpoint) -> Iterator[Fact]:
    if not (good := _good(endpoint)):
        if not any(response.status[0] in "14" for response in endpoint.responses):
            gap = f"{endpoint.call} documents no status that a client can ask for. Add one."
            yield Fact(endpoint, "status", f"{endpoint.call} MUST answer", "response", endpoint.line, gap)
        return
    statuses = " or ".join(dict.fromkeys(response.status for response in good))
    words = f"{endpoint.valid_call} MUST return {statuses}"
    yield Fact(endpoint, slug(statuses), words, "request", good[0].line)
    if endpoint.opts_out and endpoint.method == "GET":
        public = f"{endpoint.call} without credentials MUST return {statuses}"
        yield Fact(endpoint, "public", public, "request", endpoint.line)
    if len(good) > 1:
        yield from (_conditional(endpoint, response, "response") for response in good)
    elif promised := _promised(good[0]):
        yield Fact(endpoint, f"{statuses}-body", words + promised, "response", good[0].line, good[0].gap)


def _refusals(endpoint: Endpoint) -> Iterator[Fact]:
    statuses = " or ".join(dict.fromkeys(response.status for response in _validation(endpoint))) or "4xx"
    for bad in bad_fields(endpoint):
        words = f"{endpoint.call} {bad.change} MUST return {statuses}"
        yield Fact(endpoint, bad.name, words, "request", bad.line, bad.gap)


def _validation(endpoint: Endpoint) -> list[Response]:
    """The responses that the contract gives to a bad field."""
    found = [r for r in endpoint.responses if r.status in ("400", "422", "4xx")]
    found = [r for r in found if _INVALID.search(f"{r.description} {r.code}")]
    return [r for r in found if not _MALFORMED.search(r.description)] or found


def _documented(endpoint: Endpoint, response: Response) -> Iterator[Fact]:
    if not (causes := _causes(endpoint, response)):
        yield _conditional(endpoint, response, "error")
        return
    sentences = {bad.name: f"{endpoint.call} {bad.change} MUST return {response.status}" for bad in causes}
    stated = {bad.name for bad in bad_fields(endpoint)}
    for name, words in sentences.items():
        if name not in stated:
            yield Fact(endpoint, name, words, "error", response.line)
    if promised := _promised(response):
        name, words = f"{slug(response.code) or response.status}-body", sentences[causes[0].name] + promised
        yield Fact(endpoint, name, words, "error", response.line, response.gap)


def _causes(endpoint: Endpoint, response: Response) -> list[BadRequest]:
    """The requests that must provoke a response, where the contract leaves no doubt."""
    line, about = response.line, f"{response.description} {response.code.replace('_', ' ')}"
    is_alone = sum(each.status == response.status for each in endpoint.responses) == 1
    if response.status == "401" and endpoint.secured and is_alone:
        anonymous = BadRequest("no-credentials", "without credentials", line)
        invalid = BadRequest("bad-credentials", "with invalid credentials", line)
        return [anonymous] if response.code else [anonymous, invalid]
    if response.status == "403" and "{" in endpoint.path and _STRANGER.search(about):
        return [BadRequest("other-user", "as another user", line)]
    if response.status == "404" and "{" in endpoint.path and is_alone:
        return [BadRequest("unknown-id", "with an unknown id", line)]
    if response.status == "409" and endpoint.method == "POST" and _DUPLICATE.search(about):
        fields = _named(endpoint, about) or [field.name for field in endpoint.fields if field.required]
        if len(fields) == 1:
            return [BadRequest(f"duplicate-{slug(fields[0])}", f"with a duplicate `{fields[0]}`", line)]
    return _invalid_requests(endpoint, response, about)


def _invalid_requests(endpoint: Endpoint, response: Response, about: str) -> list[BadRequest]:
    if response.status in ("400", "422") and "json" in endpoint.body and _MALFORMED.search(about):
        return [not_json(response.line)]
    if response not in (validation := _validation(endpoint)):
        return []
    bad = list(bad_fields(endpoint))
    if named := _named(endpoint, about):
        bad = [each for each in bad if f"`{named[0]}`" in each.change]
    # Of two responses to bad input, only the field that one names tells them apart.
    is_clear = len(validation) == 1 or (
        sum(_named(endpoint, f"{r.description} {r.code}") == named for r in validation) == 1 and named
    )
    return bad[:1] if is_clear else []


def _named(endpoint: Endpoint, about: str) -> list[str]:
    words = f"-{slug(about.lower().replace('_', ' '))}-"
    return [f.name for f in endpoint.fields if f"-{slug(f.name.lower().replace('_', ' '))}-" in words]


def _conditional(endpoint: Endpoint, response: Response, table: Table) -> Fact:
    """Only a reader of the description can provoke it. As a Given, no plan can skip the condition."""
    condition = " ".join(response.description.split()).rstrip(".")
    words = (
        f"Given the documented condition holds: {condition or response.code or 'none is stated'}. "
        f"When the client sends {endpoint.call} Then it returns {response.status}{_promised(response)}"
    )
    return Fact(endpoint, slug(response.code) or response.status, words, table, response.line, response.gap)


def _promised(response: Response) -> str:
    promises = {
        " and the body matches the documented schema": response.has_schema,
        f" with `Content-Type: {response.media_type}`": response.media_type,
        f' and the body contains "{response.code}"': response.code,
    }
    return "".join(words for words, applies in promises.items() if applies)


def _past_bounds(field: Field) -> Iterator[tuple[str, str]]:
    for key, name, step in (("minimum", "low", -1), ("maximum", "high", 1)):
        exclusive = field.schema.get(f"exclusive{key.title()}")
        if _is_number(exclusive):
            yield name, f"set to {exclusive}"
        elif _is_number(field.schema.get(key)):
            yield name, f"set to {field.schema[key] + (0 if exclusive else step)}"
    if _is_number(shortest := field.schema.get("minLength")) and shortest:
        yield "short", 'set to ""' if shortest == 1 else f"of {shortest - 1} characters"
    if _is_number(field.schema.get("maxLength")):
        yield "long", f"of {field.schema['maxLength'] + 1} characters"
    if field.schema.get("type") == "string" and isinstance(field.schema.get("enum"), list):
        yield "unlisted", 'set to "not-a-listed-value"'
    if field.schema.get("format") == "email":
        yield "format", 'set to "not-an-address"'


def _is_number(value: object) -> bool:
    return isinstance(value, int | Decimal) and not isinstance(value, bool)
