"""Words that a whole draft has read in one of two ways, where nothing says which is meant."""

import re
from collections.abc import Iterator
from itertools import pairwise

from holdout.plan.english import stems
from holdout.plan.grammar.draft import Call, Draft
from holdout.plan.grammar.idle_set_up import idle_set_up
from holdout.plan.grammar.mistaken_things import mistaken_things
from holdout.plan.grammar.routing import settable
from holdout.plan.grammar.scopes import open_scopes
from holdout.plan.grammar.sealing import refers
from holdout.plan.routes import noun_of
from holdout.plan.soundness.links import field_for
from holdout.plan.statuses import all_in_class

_IS_UNCHANGED = re.compile(r"unchanged|untouched|not (be |have )?change|nothing change|as it was")
_NAMES_ITS_BASELINE = re.compile(r"(?i)\b(first|second|between|idempotent|across|both)\b")
_A_STATUS_WITH_A_BODY = re.compile(r"\b4\d\d\b[\w `*]*,? with (?:the |a )?(?:JSON )?(?:body )?`?[\[{]")
_REJECTS_A_BODY = re.compile(r"\b(reject|refuse)s? (both )?`?\{[^}]*\}(`?,? (and|or) `?\{[^}]*\})*")
# Elsewhere these marks only join phrases.
_A_SUM = re.compile(
    r"(`[a-z][\w.]*`|\b[a-z][a-z.]*[_A-Z]\w+) [-+*/×−] (`[a-z][\w.]*`|[a-z][a-z.]*[_A-Z]|\d{1,2}\b)"
)
_AGAIN = stems("again twice second repeat retry idempotent another then")
_IS_UNRELATED = re.compile(
    r"(?i)\b(another|other|different|second|unrelated|separate|unused|no|none|empty)\b"
)


def ambiguities(draft: Draft) -> Iterator[str]:
    for call in draft.calls:
        yield from _of_its_baseline(draft, call)
        yield from _of_a_trailing_body(draft, call)
        yield from _of_its_parent(draft, call)
        yield from _of_its_fault(draft, call)
        yield from _of_a_rejected_body(draft, call)
        yield from _of_a_race(draft, call)
        yield from _of_a_sum(draft, call)
        yield from _of_two_answers(draft, call)
    for before, call in pairwise(draft.worded_calls):
        yield from _of_whose_side(draft, call)
        yield from _of_a_deed_told_twice(draft, before, call)
        yield from _of_a_request_in_brackets(draft, before, call)
    yield from idle_set_up(draft)
    yield from open_scopes(draft)
    yield from mistaken_things(draft)


def _of_its_baseline(draft: Draft, call: Call) -> Iterator[str]:
    """Sent twice, a change may leave a value "unchanged" since the first time, or since before it."""
    for check in (one for one in call.checks if _IS_UNCHANGED.search(one["quote"])):
        seen = next((one for one in draft.calls if str(check.get("value"))[2:-1] in one.capture), call)
        since = draft.calls[draft.calls.index(seen) : draft.calls.index(call) + 1]
        writes = [one for one in since if one.method != "GET" and one.is_worded and not one.refused]
        is_repeated = sum(one.repeat for one in writes) > len({one.span for one in writes})
        if is_repeated and (seen.method == "GET" or not _NAMES_ITS_BASELINE.search(draft.text)):
            yield 'it does not say whether "unchanged" counts from before the first request or after it'


def _of_a_trailing_body(draft: Draft, call: Call) -> Iterator[str]:
    """In "returns 422 with {...}" it may be the request's body or the error's. No error is all blanks."""
    found = _A_STATUS_WITH_A_BODY.search(draft.text) if call.refused and call.method != "GET" else None
    if not (found and call.span):
        return
    if call.span[0] < found.start() and found.end() <= call.span[1] and isinstance(call.body, dict | list):
        values = call.body.values() if isinstance(call.body, dict) else call.body
        is_plainly_bad = all(one in ("", None, []) or type(one) is int for one in values)
        is_in_doubt = not (is_plainly_bad and all_in_class(call.statuses, "400", "422", "4xx"))
    else:
        expected = (one["value"] for one in call.checks if isinstance(one.get("value"), dict))
        takes = settable(draft, call.method, call.route).keys()
        is_in_doubt = not (call.changes or call.query) and any(
            one and one.keys() <= takes for one in expected
        )
    if is_in_doubt:
        yield "it does not say whether the body after the status is sent or comes back"


def _of_its_parent(draft: Draft, child: Call) -> Iterator[str]:
    """In "Given a firing and a kiln", the firing may or may not be in that kiln."""
    things = [one for one in draft.calls if one.method == "POST" and one.span and "setup" in one.traits]
    operation = draft.world.operation("POST", child.route) if child in things else None
    for parent in things if operation else ():
        noun = noun_of(parent.route)
        may_refer = f"{parent.route}/{{" in child.route or (operation and field_for(operation, noun))
        alike = [one for one in things if noun_of(one.route) == noun]
        if not may_refer or len(alike) > 1 or noun == noun_of(child.route) or refers(child, parent):
            continue
        is_joined_later = any(
            refers(one, parent)
            and (refers(one, child) or (one.is_worded and (one.method, one.route) == ("POST", child.route)))
            for one in draft.calls
        )
        if not (is_joined_later or _IS_UNRELATED.search(f"{draft.quote(child)} {draft.quote(parent)}")):
            yield f"it does not say whether the {noun_of(child.route)} belongs to that {noun}"


def _of_its_fault(draft: Draft, call: Call) -> Iterator[str]:
    """A POST that is written with no body gets a valid one, although its lack may be the point."""
    if call.method != "POST" or call.slash is None or not call.body or "lent" not in call.traits:
        return
    is_an_error = not call.statuses and any(one.get("at", "").startswith("$.err") for one in call.checks)
    earlier = [one for one in draft.earlier(call) if one.span]
    has_a_cause = (
        call.query or call.twin or any(refers(call, one) or one.body == call.body for one in earlier)
    )
    if (is_an_error or all_in_class(call.statuses, "400", "422")) and not has_a_cause:
        yield f"it does not say what body POST {call.route} is refused for"


def _of_a_rejected_body(draft: Draft, call: Call) -> Iterator[str]:
    """In "rejects {...} and {...}", neither is an answer."""
    expected = [one["value"] for one in call.checks if isinstance(one.get("value"), dict)]
    found = _REJECTS_A_BODY.search(draft.text) if call.refused else None
    if found and any(f'"{name}"' in found[0] for one in expected for name in one):
        yield "it does not say whether that body is sent or comes back. Give each its own request"


def _of_whose_side(draft: Draft, call: Call) -> Iterator[str]:
    """In "its `author` matches the `name` from GET /me", only the `name` is sure to be of that answer."""
    for check in (one for one in call.checks if one["quote"] and str(one.get("value"))[2:-1] in call.capture):
        if 0 <= draft.text.find(check["quote"]) < draft.text.find(f"{call.method} {call.route}"):
            yield f"it does not say whether both values are in the answer to {call.method} {call.route}"


def _of_a_deed_told_twice(draft: Draft, deed: Call, call: Call) -> Iterator[str]:
    """In "when the admin erases a kiln, DELETE /kilns/{id} MUST return 204" there may be one request."""
    is_the_same = (deed.method, deed.path) == (call.method, call.path) and call.method != "GET"
    if is_the_same and deed.slash is None and not (deed.checks or call.refused or draft.words & _AGAIN):
        yield f"it does not say whether {call.method} {call.route} is sent once or twice"


def _of_a_request_in_brackets(draft: Draft, aside: Call, call: Call) -> Iterator[str]:
    """In "beside a kiln (POST /kilns), POST /pots MUST ...", the outcome is not of both."""
    is_in_brackets = re.search(rf"\(\W?{aside.method} {re.escape(aside.route)}[^()]*\)", draft.text)
    shared = {one["quote"] for one in aside.checks} & {one["quote"] for one in call.checks}
    if is_in_brackets and any(shared) and call.route not in is_in_brackets[0]:
        yield f"it does not say whether {aside.method} {aside.route} is only set-up. Put it in a Given"


def _of_a_race(draft: Draft, call: Call) -> Iterator[str]:
    """After five payments at once, "`paid` is 500" is true of the bill and of only the last answer."""
    counts = (one for one in call.checks if one["of"] == "json" and type(one.get("value")) is int)
    is_of_each = draft.words & stems("each every all both")
    if (
        call.concurrent
        and call.method != "GET"
        and not is_of_each
        and any("times" not in one for one in counts)
    ):
        yield "it does not say which response has that value. Read the thing afterwards"


def _of_a_sum(draft: Draft, call: Call) -> Iterator[str]:
    compares = any(one["quote"] and one["of"] in ("json", "list") and "value" in one for one in call.checks)
    if compares and _A_SUM.search(draft.text):
        yield "it calculates with fields, which the grammar cannot. State the value"


def _of_two_answers(draft: Draft, call: Call) -> Iterator[str]:
    """Two lists that differ may still share items, and two with the same items may differ in order."""
    for check in (
        one for one in call.checks if one["of"] in ("json", "list") and "${" in str(one.get("value"))
    ):
        if check["op"] == "not_equals" and re.search(r"different (items|results|entries)", check["quote"]):
            yield "it does not say whether the two lists may share any item"
        is_sorted = any({"sort", "order"} & one.query.keys() for one in draft.worded_calls)
        if is_sorted and re.search(r"same (items|results|entries)(?!.*order)", check["quote"]):
            yield "it does not say whether the two lists are in the same order"
        if (
            check.get("at") == "$.status"
            and re.search(r"same status\b", check["quote"])
            and len(draft.worded_calls) > 1
        ):
            yield 'it does not say whether that is the field. Write `status`, or "status code"'
