"""Checks of several requests, where the words leave open which responses or what span of time they mean."""

import re
from collections.abc import Iterator

from holdout.plan.grammar.draft import Call, Draft, Fields
from holdout.plan.statuses import all_in_class

_A_CHANGE = re.compile(r"unchanged|\bby (exactly )?(\d|one|two|three)|than before")
_A_BASELINE = re.compile(r"(?i)\b(first|second|third|between|across|idempotent|each time|last)\b")
_A_REPEAT = re.compile(
    r"(?i)\b(again|second|another|repeat\w*|subsequent|later|retry\w*|further|same|still)\b"
)
_ARE_SENT = re.compile(r"\b(are|both) (\w+ )?(sent|made|called|requested) (by|as|with|anonymously)")
_OF_EACH = re.compile(r"(?i)\b(each|every|per|none|any|p95|apiece)\b")
_OF_ALL = re.compile(r"(?i)\b(all|both|each|every|always)\b")


def open_scopes(draft: Draft) -> Iterator[str]:
    writes = [call for call in draft.worded_calls if call.method not in ("GET", "HEAD")]
    for call in draft.calls:
        said = [check for check in call.checks if check["quote"]]
        for check in said:
            yield from _of_its_start(draft, check, writes)
            yield from _of_its_time(draft, call, check)
        yield from _of_a_request_named_twice(draft, call, writes)
        yield from _of_its_responses(draft, call, said)
        yield from _of_a_shared_sender(draft, call)
    cookies = {one.get("at", "") for call in draft.calls for one in call.checks if one["of"] == "cookie"}
    if "" in cookies and len(cookies) > 1 and re.search(r"\bcookie and an? ", draft.text):
        yield "one cookie would pass for both. Name each"
    if re.search(r"\bonly the `\w+` cookie", draft.text):
        yield "one cookie cannot be sent without the others. Spell out the `Cookie` header"


def _of_its_start(draft: Draft, check: Fields, writes: list[Call]) -> Iterator[str]:
    """After two writes, a value may have changed since before the first or since between them."""
    source = next((one for one in draft.calls if str(check.get("value"))[2:-1] in one.capture), None)
    is_the_when = draft.text.find("When") >= 0
    acts = (
        [one for one in writes if one.span and one.span[0] > draft.text.find("When")] if is_the_when else []
    )
    if not (source and _A_CHANGE.search(check["quote"])) or sum(one.repeat for one in acts) < 2:
        return
    if draft.calls.index(source) >= draft.calls.index(acts[0]) and not _A_BASELINE.search(draft.text):
        yield "it does not say whether the change counts from before the first request or after it"


def _of_its_time(draft: Draft, call: Call, check: Fields) -> Iterator[str]:
    quote = check["quote"]
    is_of_a_batch = re.search(r"complete|finish|total|altogether", quote) and call.repeat > 1
    if check["of"] == "latency_ms" and is_of_a_batch and not _OF_EACH.search(draft.text):
        yield "it does not say whether the time is for each request or for them all"
    if re.search(r"\bbecomes?\b", quote) and call.method == "POST" and re.search(r"within \d", draft.text):
        yield "only a GET can be polled"
    polls = r"\bpoll(ed|ing|s? `?GET)" if draft.world.collection("poll") else r"\bpoll"
    is_watched = call.poll_seconds or (call.method == "GET" and re.search(polls, draft.text))
    if is_watched and check["op"] in ("not_equals", "none_of") and re.search(r"(?i)\b(never|not)\b", quote):
        yield "polling cannot show that a value never comes"
    is_untimed = is_watched and not call.poll_seconds and draft.earlier(call) and check["of"] == "json"
    if is_untimed and check | {"quote": ""} not in call.checks:
        yield "it does not say for how long to poll"


def _of_a_request_named_twice(draft: Draft, call: Call, writes: list[Call]) -> Iterator[str]:
    """In "When POST /a ... Then POST /a returns 201" it is sent once."""
    then = draft.text.rfind("Then")
    is_after_then = call.span and then > 0 and call.method in draft.text[then : call.span[1]]
    if call not in writes or not is_after_then or _A_REPEAT.search(draft.text, then):
        return
    earlier = (one for one in writes[: writes.index(call)] if not any(check["quote"] for check in one.checks))
    if any(
        (one.method, one.route) == (call.method, call.route) and one.actor == call.actor for one in earlier
    ):
        yield f"it does not say whether {call.method} {call.route} is sent again after Then"


def _of_its_responses(draft: Draft, call: Call, said: list[Fields]) -> Iterator[str]:
    others = [one for one in draft.worded_calls if one is not call]
    unjudged = [
        one for one in others if (one.method, one.path) == (call.method, call.path) and not one.statuses
    ]
    is_invalid = call.method != "GET" and all_in_class(call.statuses, "400", "422") and bool(said)
    has_an_order = re.search(r"(?i)\b(and then|second|again|followed|after|last)\b", draft.text)
    are_unlike = any(one.body != call.body for one in unjudged) and "When" in draft.text
    if is_invalid and unjudged and not has_an_order and (are_unlike or re.search(r"\bboth\b", draft.text)):
        yield "it does not say which of the requests is refused"
    for check in (one for one in said if re.search(r"\bnever\b", one["quote"]) and one["op"] == "absent"):
        if any(check not in one.checks for one in others if one.method != "DELETE"):
            yield 'it does not say which responses "never" is about'
    counts = any(one["of"] == "json" and not isinstance(one.get("value", ""), str) for one in said)
    counts |= any("plus" in one for one in said)
    is_a_series = call.repeat > 1 and call.method == "POST" and not call.concurrent
    if is_a_series and counts and not _OF_ALL.search(draft.text):
        yield "it does not say whether that holds of each response or of the last"


def _of_a_shared_sender(draft: Draft, call: Call) -> Iterator[str]:
    """In "GET /a and then GET /b are sent by bob", he must send the first too."""
    if _ARE_SENT.search(draft.quote(call)) and any(
        one.is_worded and one.actor != call.actor and "chosen" in one.traits for one in draft.earlier(call)
    ):
        yield "it does not say who sends the first request. Name the sender before it"
