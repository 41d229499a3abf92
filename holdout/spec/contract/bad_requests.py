"""The requests that an endpoint must refuse, and which documented response each provokes."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from holdout.spec.contract.endpoint import Endpoint, Field, Response, slug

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


class BadRequest(NamedTuple):
    name: str
    change: str
    """How it differs from a valid request."""
    line: int
    gap: str = ""


def bad_fields(endpoint: Endpoint) -> Iterator[BadRequest]:
    """One request for each rule that the contract gives a field."""
    for field in endpoint.fields:
        if field.required:
            yield BadRequest(f"without-{slug(field.name)}", f"without `{field.name}`", field.line, field.gap)
    for name in endpoint.required_query:
        yield BadRequest(f"without-{slug(name)}", f"without the query parameter `{name}`", endpoint.line)
    if endpoint.validates or validation_responses(endpoint):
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


def validation_responses(endpoint: Endpoint) -> list[Response]:
    """The responses that the contract gives to a bad field."""
    found = [r for r in endpoint.responses if r.status in ("400", "422", "4xx")]
    found = [r for r in found if _INVALID.search(_about(r))]
    return [r for r in found if not _MALFORMED.search(r.description)] or found


def causes_of(endpoint: Endpoint, response: Response) -> list[BadRequest]:
    """The requests that must provoke a response, where the contract leaves no doubt."""
    line, about = response.line, _about(response)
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
    if response not in (validation := validation_responses(endpoint)):
        return []
    bad = list(bad_fields(endpoint))
    if named := _named(endpoint, about):
        bad = [each for each in bad if f"`{named[0]}`" in each.change]
    # Of two responses to bad input, only the field that one names tells them apart.
    alike = [each for each in validation if _named(endpoint, _about(each)) == named]
    return bad[:1] if len(validation) == 1 or (named and len(alike) == 1) else []


def _about(response: Response) -> str:
    return f"{response.description} {response.code.replace('_', ' ')}"


def _named(endpoint: Endpoint, about: str) -> list[str]:
    words = f"-{slug(about.lower().replace('_', ' '))}-"
    return [f.name for f in endpoint.fields if f"-{slug(f.name.lower().replace('_', ' '))}-" in words]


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
