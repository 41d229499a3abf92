"""Faults that make a whole plan unsound: a check that cannot fail, or a value from nowhere."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from holdout.plan.english import SECONDS
from holdout.plan.placeholders import GENERATORS, PLACEHOLDER, placeholders_in
from holdout.plan.soundness.bearing import Bearing
from holdout.plan.soundness.checks import check_bearing
from holdout.plan.soundness.claims import places_of
from holdout.plan.soundness.clauses import Clause
from holdout.plan.soundness.facts import Facts
from holdout.plan.soundness.spelling import leaves, sent_by, sources_of, unescaped
from holdout.plan.soundness.status_words import BY_ITS_CLASS
from holdout.plan.statuses import statuses_of
from holdout.plan.types import Browse, Check, Logs, Query, Request, Step

_PLAIN_PATH = re.compile(r"\$(\.\w+)*")
_MALFORMED = "a check's path or pattern is malformed: {}"
_ANY_TEXTS = ("x", "0", "Two words.", '{"a": [1, null]}', "é-_/")
_MAY_BE_ABSENT = ("header", "cookie", "redirect", "json", "list", "rows", "element", "field_value")
_SUBJECTS_OF = {
    Request: (
        "status",
        "header",
        "cookie",
        "media_type",
        "redirect",
        "body",
        "json",
        "list",
        "latency_ms",
        "p95_ms",
    ),
    Logs: ("logs",),
    Browse: ("status", "page_text", "title", "url", "element", "field_value", "console_errors"),
    Query: ("rows",),
}


def flaws_in(facts: Facts, clauses: Sequence[Clause], body: str) -> Iterator[str]:
    if not any(check.quote for step in facts.plan.steps for check in getattr(step, "checks", ())):
        yield "it has no check that quotes the criterion"
    captured: set[str] = set()
    for step in facts.plan.steps:
        checks: list[Check] = getattr(step, "checks", [])
        for quote in (step.quote, *(check.quote for check in checks)):
            if quote and not places_of(quote, body):
                yield f'"{quote}" is not in the criterion'
        yield from _unknown_names(sent_by(step), captured)
        yield from _unasked_leniency(step, clauses)
        captured |= set(getattr(step, "capture", ()))
        for check in checks:
            yield from _unknown_names(check.value, captured)
            yield from _malformed(check, step)
            if check.quote and (why := _why_it_cannot_fail(check, step)):
                yield f'the check of "{check.quote}" cannot fail: {why}'
            if check.quote and not _is_grounded(check, step, facts, clauses):
                yield f'{check.value!r}, expected for "{check.quote}", is not stated, sent or captured'


def _unasked_leniency(step: Step, clauses: Sequence[Clause]) -> Iterator[str]:
    """Polling, other actors, and asking only some responses to pass make a check easier than the words do."""
    if not isinstance(step, Request):
        return
    if step.fallback_actors and any(check.quote for check in step.checks):
        yield "only set-up may fall back on other actors"
    if step.rivals and not (step.concurrent and step.repeat > len(step.rivals)):
        yield "`rivals` takes `concurrent`, and a repeat for each sender"
    if step.poll_seconds and any(check.quote for check in step.checks):
        timed = any(
            one.cover_measure(step.poll_seconds, SECONDS) or one.says("eventually")
            for one in map(Bearing, clauses)
        )
        yield from () if timed else [f"no words allow polling for {step.poll_seconds:g} s"]
    for times in {
        check.times for check in step.checks if check.quote and check.times not in (None, step.repeat)
    }:
        if not any(
            one.cover_value(times) or one.says("other rest remaining none") for one in map(Bearing, clauses)
        ):
            yield f"no words say that only {times} of the responses must pass"


def _unknown_names(value: Any, captured: set[str]) -> Iterator[str]:
    for name, argument in placeholders_in(value):
        wanted = argument if name == "unknown" else name
        if wanted not in captured and (name == "unknown" or name not in GENERATORS):
            yield f"${{{wanted}}} is used before any step captures it"


def _malformed(check: Check, step: Step) -> Iterator[str]:
    if check.of not in _SUBJECTS_OF[type(step)]:
        yield f"a {step.do} step has no `{check.of}` to check"
    if check.against and not (check.items and _PLAIN_PATH.fullmatch(check.against) and check.value is None):
        yield "`against` is a plain path, and takes `items` and no `value`"
    paths = [check.item_at, check.at or "$"] if check.of in ("json", "list", "rows") else []
    for path in paths:
        if not _PLAIN_PATH.fullmatch(path):
            yield from _path_faults(path)
    if check.op == "matches":
        yield from _pattern_faults(unescaped(str(check.value)))
    if check.of == "status" and (
        check.op not in ("equals", "not_equals", "one_of", "none_of")
        or not all(
            re.fullmatch(r"[1-5](\d\d|xx)|\$\{\w+\}", status) for status in statuses_of(check.value) or [""]
        )
    ):
        yield "a status is compared by equals, one_of or none_of, with codes such as 201 or 4xx"


def _path_faults(path: str) -> Iterator[str]:
    import jsonpath_rfc9535

    try:
        jsonpath_rfc9535.compile(PLACEHOLDER.sub("1", path))
    except (jsonpath_rfc9535.JSONPathError, RecursionError, OverflowError) as error:
        yield _MALFORMED.format(error)


def _pattern_faults(pattern: str) -> Iterator[str]:
    import regex

    try:
        regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError) as error:
        yield _MALFORMED.format(error)


def _why_it_cannot_fail(check: Check, step: Step) -> str:
    value, op = check.value, check.op
    if op == "matches" and _matches_anything(unescaped(str(value))):
        return "its pattern matches everything"
    if op in ("contains", "starts_with", "ends_with", "none_of", "schema") and value in ("", {}, []):
        return "it looks for nothing"
    is_a_size = check.length or check.of.endswith("_ms")
    if is_a_size and op in ("ge", "gt") and type(value) is int and value + (op == "gt") <= 0:
        return "every length and time is at least 0"
    if op == "present" and check.of not in _MAY_BE_ABSENT:
        return f"there is always a {check.of}"
    if check.of == "status" and op == "one_of" and {"2xx", "4xx", "5xx"} <= set(statuses_of(value)):
        return "it takes any status"
    if check.against == check.item_at or not all(
        _is_apart(check, source) for source in sources_of(value, [step])
    ):
        return "it compares a value with itself"
    return ""


def _is_apart(check: Check, source: str) -> bool:
    """Whether a capture from the same response is surely of another part of it than the check is."""
    if check.of in ("header", "redirect"):
        return source.startswith("$") or source.startswith("length:") or source == "count"
    ours, theirs = check.at.split("."), source.removeprefix("length:").split(".")
    if check.of != "json" or check.items or not _PLAIN_PATH.fullmatch(check.at) or len(ours) < 2:
        return False
    if source.startswith("header:") or (source == "count" and not check.length):
        return True
    return bool(_PLAIN_PATH.fullmatch(".".join(theirs))) and ours[-1] not in theirs and theirs[-1] not in ours


def _matches_anything(pattern: str) -> bool:
    import regex

    try:
        return all(regex.search(pattern, text, timeout=0.05) for text in _ANY_TEXTS)
    except (regex.error, TimeoutError, RecursionError, OverflowError):
        return False


def _is_grounded(check: Check, step: Step, facts: Facts, clauses: Sequence[Clause]) -> bool:
    """Whether the expected value is in the words, follows from them by table, or was sent or captured."""

    def is_said(value: Any) -> bool:
        return any(Bearing(clause).cover_value(value) for clause in clauses)

    def follows(value: Any) -> bool:
        alone = check.model_copy(update={"value": value})
        outcomes_first = reversed(clauses)
        too_weak = {"holder", "named", *([] if str(value).endswith("xx") else [BY_ITS_CLASS])}
        return any(check_bearing(alone, step, clause, facts).facets - too_weak for clause in outcomes_first)

    def was_sent(value: Any) -> bool:
        return any(value == one and type(value) is type(one) for _, one in facts.sent)

    if check.op == "schema":
        return any(check.value in operation.responses.values() for operation in facts.world.documented)
    if check.of == "status":
        figures = {token.text for clause in clauses for token in clause.tokens if token.number}
        return all(
            status[0] == "$" or status in figures or is_said(status) or follows(status)
            for status in statuses_of(check.value)
        )
    if check.value is None and (check.against or check.op not in ("equals", "not_equals")):
        return True
    if (isinstance(check.value, str) and any(placeholders_in(check.value))) or is_said(check.value):
        return True
    return all(
        any(placeholders_in(leaf))
        or was_sent(leaf)
        or is_said(leaf)
        or follows(leaf)
        or follows({name: leaf})
        for name, leaf in leaves(check.value)
    )
