"""An endpoint's checkable facts, each as one ordinary criterion in words."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from holdout.spec.contract.bad_requests import bad_fields, causes_of, validation_responses
from holdout.spec.contract.endpoint import Endpoint, Response, slug
from holdout.spec.criterion import Criterion
from holdout.spec.wording import kind_of

Table = Literal["request", "response", "error"]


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
    statuses = (
        " or ".join(dict.fromkeys(response.status for response in validation_responses(endpoint))) or "4xx"
    )
    for bad in bad_fields(endpoint):
        words = f"{endpoint.call} {bad.change} MUST return {statuses}"
        yield Fact(endpoint, bad.name, words, "request", bad.line, bad.gap)


def _documented(endpoint: Endpoint, response: Response) -> Iterator[Fact]:
    if not (causes := causes_of(endpoint, response)):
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
