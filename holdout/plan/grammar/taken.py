"""A phrase that was read, and whether it is what it looks like where it stands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from holdout.plan.english import stems
from holdout.plan.grammar.draft import Draft, Lasting, Span
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.matcher import Category, Keys, Node
from holdout.plan.grammar.phrases import (
    FOLLOW_ON,
    ON_A_PAGE,
    OUTCOME,
)
from holdout.plan.statuses import all_in_class
from holdout.plan.tokens import Token

_OF_AN_ERROR = re.compile(r'(?i)error|message|detail|code|problem|reason|"(ok|success)"')
_BARE_VERBS = (
    "include",
    "contain",
    "return",
    "have",
    "set",
    "redirect",
    "expose",
    "be",
    "send",
    "equal",
    "see",
)


@dataclass(slots=True)
class Taken:
    category: Category
    node: Node
    span: Span
    part: str
    joint: Keys
    trails: bool = False
    """It is a condition that was said after the outcome."""
    is_in_doubt: bool = False
    """Words that were left over may belong to it, so it refutes nothing but a status."""

    @property
    def is_an_outcome(self) -> bool:
        return self.category in (OUTCOME, FOLLOW_ON, ON_A_PAGE)


def is_a_condition(draft: Draft, tokens: Sequence[Token], taken: Taken) -> bool:
    """The 404 of "when GET /a returns 404, the body MUST ..." is guarded, not demanded."""
    later = tokens[taken.node.end :]
    demands_later = any(token.key == "then" or token.follows_a_modal for token in later)
    demands = any(token.follows_a_modal for token in tokens[taken.node.start : taken.node.end])
    return taken.part == "when" and not (taken.joint or draft.answered or demands) and demands_later


def is_no_outcome(draft: Draft, tokens: Sequence[Token], taken: Taken, previous: Taken | None) -> bool:
    """It only looks like one: it is a condition, one of two that may hold, or under an earlier "not"."""
    goes_on_the_when = taken.part == "when" and taken.joint - {";"} == {"and"} and not draft.answered
    if goes_on_the_when or taken.joint & stems("or when whenever if while"):
        return True
    first = tokens[taken.node.start]
    goes_on = first.key in ("with", "without", "whos", "as", "sent") or (
        first.text.endswith("ing") and not taken.joint
    )
    only_orders = taken.part == "then" and not taken.joint and previous and not previous.is_an_outcome
    if goes_on and (taken.part != "then" or only_orders) and not draft.answered and not first.follows_a_modal:
        return True  # Before any verb, it is still the request that is spoken of.

    if _may_be_the_body_to_send(draft, tokens, taken):
        return True
    if first.key == "with" and not taken.joint and _may_give_the_cause(draft, tokens, taken):
        return True
    if _goes_on_a_late_when(tokens, taken):
        return True
    earlier = tokens[previous.node.start : previous.node.end] if previous else ()
    if not taken.joint and first.kind == "string" and earlier and earlier[-1].kind == "code":
        return True  # It is the value of that name.
    narrows = first.key in ("that", "which", "whos", "with", "without", "wher") or first.text.endswith("ing")
    if narrows and not taken.joint and previous and previous.is_an_outcome and is_a_denial(earlier):
        return True  # "MUST NOT return a body that ..." denies only such a body.
    after_must_not = any(token.key == "not" and token.after for token in earlier)
    return after_must_not and first.text in _BARE_VERBS and not first.follows_a_modal


def is_a_denial(tokens: Sequence[Token]) -> bool:
    """The name of a status, such as Not Found, denies nothing."""
    words = " ".join(token.key for token in tokens)
    return bool(re.search(r"\bnot?\b(?! (found|allowed|modified|acceptabl|implemented|content|null))", words))


def _may_be_the_body_to_send(draft: Draft, tokens: Sequence[Token], taken: Taken) -> bool:
    """In "When POST /a gets the text `x` Then ...", it is the app that gets it."""
    is_a_write = draft.is_open and draft.group[-1].method in ("POST", "PUT", "PATCH")
    following = tokens[taken.node.end : taken.node.end + 2]
    comes_before_the_status = [one.key or one.kind for one in following] == ["with", "number"]
    if "given" in taken.joint and draft.answered and "JSON" in terminals(tokens[taken.node.start]):
        return True
    if is_a_write and tokens[taken.node.start].key == "with" and comes_before_the_status:
        return True
    has_a_status = any("STATUS" in terminals(one) for one in tokens[taken.node.start : taken.node.end])
    return is_a_write and not has_a_status and is_a_condition(draft, tokens, taken)


def _goes_on_a_late_when(tokens: Sequence[Token], taken: Taken) -> bool:
    """As "with `Content-Type: text/plain`" or "and the body `x`" does after "MUST return 415 when ..."."""
    own = tokens[taken.node.start : taken.node.end]
    is_a_header = own[0].key == "with" and not taken.joint and "HEADERLINE" in terminals(own[-1])
    is_a_body = own[0].key == "body" and taken.joint == {"and"} and len(own) == 2
    if not (is_a_header or is_a_body):
        return False
    since = [*takewhile(lambda one: "STATUS" not in terminals(one), tokens[: taken.node.start][::-1])]
    is_late = len(since) < taken.node.start and any(one.key in ("when", "if") for one in since)
    return is_late and not any(one.key == "then" or one.follows_a_modal for one in since)


def _may_give_the_cause(draft: Draft, tokens: Sequence[Token], taken: Taken) -> bool:
    """In "POST /kilns returns 422 with a negative `size`", nothing else says why it is refused."""
    call = draft.group[-1] if draft.answered and draft.group else None
    words = tokens[taken.node.start : taken.node.end]
    is_our_header = any("HEADERLINE" in terminals(one) and one.text.startswith("X-") for one in words)
    if call and is_our_header and not (call.changes or call.query):
        return all_in_class(call.statuses, "400", "401", "403")
    if not call or call.method not in ("POST", "PUT", "PATCH") or call.query or call.repeat > 1:
        return False
    has_a_cause = call.text is not None or any(not isinstance(one, Lasting) for one in call.changes)
    is_of_the_error = any(_OF_AN_ERROR.search(one.text) for one in words)
    return all_in_class(call.statuses, "400", "413", "415", "422") and not (has_a_cause or is_of_the_error)


def may_be_what_is_lacked(draft: Draft, tokens: Sequence[Token], taken: Taken) -> bool:
    """ "Returns 201 without `a`" may speak of the response, and "succeeds even without `a`" cannot."""
    first, *rest = tokens[taken.node.start : taken.node.end]
    names_a_field = any(
        "NAME" in terminals(one) and "HEADER" not in terminals(one) and one.kind == "code" for one in rest
    )
    said = draft.text[max(first.start - 12, 0) : first.end + 8]
    return first.key == "without" and names_a_field and not re.search(r"even|succeed|accepted|work", said)
