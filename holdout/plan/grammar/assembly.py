"""Applies the phrases taken so far to a draft, in the order in which they take effect."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from holdout.plan.english import stems
from holdout.plan.grammar.alternatives import modify
from holdout.plan.grammar.draft import Call, Change, Draft, Lasting, Span, Unclear, widened
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.matcher import Category, Keys, Node
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import (
    ACTION,
    FOLLOW_ON,
    MODIFIER,
    NEW_CASE,
    ON_A_PAGE,
    OPENING,
    OUTCOME,
    PRECONDITION,
    SELECTOR,
)
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.routes import is_path, method_of
from holdout.plan.statuses import all_in_class
from holdout.plan.tokens import Token

_CONDITIONS = stems("when whenever if given for without with on as by to")
_CREDENTIALS = stems("token credential key")
_OF_AN_ERROR = re.compile(r"(?i)error|message|detail|code|problem|reason")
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


class Assembly:
    """A rule may change the draft before it gives up, so the draft is then built again from the phrases."""

    def __init__(self, tokens: Sequence[Token], blank: Callable[[], Draft]) -> None:
        self._tokens, self._blank = tokens, blank
        self.taken: list[Taken] = []
        self.draft = blank()

    def add(self, taken: Taken) -> bool:
        """Says whether the phrase made sense."""
        return any(map(self._accept, self._orders(taken)))

    def doubt_the_last(self) -> None:
        self.restore([*self.taken[:-1], replace(self.taken[-1], is_in_doubt=True)])

    def restore(self, taken: list[Taken]) -> None:
        self.taken, self.draft = taken, self._blank()
        self._apply(taken, 0)

    def _accept(self, order: list[Taken]) -> bool:
        before = self.taken
        try:
            if order[:-1] == before:
                self._apply(order, len(before))
                self.taken = order
            else:
                self.restore(order)
        except Unclear:
            self.restore(before)
            return False
        return True

    def _orders(self, taken: Taken) -> Iterator[list[Taken]]:
        """The ways in which a phrase can join those before it."""
        before = self.taken
        if not (taken.category in (MODIFIER, PRECONDITION) or any(one.trails for one in before)):
            yield [*before, taken]
            return
        request = max(
            (at for at, one in enumerate(before) if one.category in (ACTION, OPENING, NEW_CASE)), default=0
        )
        outcome = next(
            (
                at
                for at, one in enumerate(before)
                if at > request and one.category in (OUTCOME, FOLLOW_ON, SELECTOR)
            ),
            0,
        )
        is_a_condition = taken.category in (MODIFIER, PRECONDITION) and self.draft.answered and outcome
        if is_a_condition and not self._leads_to_a_request(taken):
            # "Returns 404 for an unknown id": the condition takes effect before the outcome.
            opens_one = (taken.joint | {self._tokens[taken.node.start].key}) & _CONDITIONS
            words = self._tokens[taken.node.start : taken.node.end]
            # After a success, "with ..." says what came back, unless it is "with a valid token".
            succeeds = not any(call.refused for call in self.draft.group)
            came_back = succeeds and words[0].key == "with" and words[-1].key not in _CREDENTIALS
            came_back |= succeeds and self._may_be_what_is_lacked(taken)
            if opens_one and not came_back and not taken.joint & {"and", "but", ";", "."}:
                yield [*before[:outcome], replace(taken, trails=True, joint=frozenset()), *before[outcome:]]
            elif "or" in taken.joint and before[outcome - 1].trails:
                yield [*before[:outcome], replace(taken, trails=True), *before[outcome:]]
            return
        yield [*before, taken]
        following = {token.key for token in self._tokens[taken.node.end : taken.node.end + 1]}
        if (
            taken.is_an_outcome
            and following & _CONDITIONS
            and any(one.trails for one in before[request:outcome])
        ):
            # "200 for a real id and 404 for an unknown one": the request is sent again for the second case.
            yield [
                *before,
                *(one for one in before[request:outcome] if not one.trails),
                replace(taken, trails=True),
            ]

    def _may_be_what_is_lacked(self, taken: Taken) -> bool:
        """ "Returns 201 without `a`" may speak of the response, and "succeeds even without `a`" cannot."""
        first, *rest = self._tokens[taken.node.start : taken.node.end]
        names_a_field = any(
            "NAME" in terminals(one) and "HEADER" not in terminals(one) and one.kind == "code" for one in rest
        )
        said = self.draft.text[max(first.start - 12, 0) : first.end + 8]
        return first.key == "without" and names_a_field and not re.search(r"even|succeed|accepted|work", said)

    def _leads_to_a_request(self, taken: Taken) -> bool:
        for token in self._tokens[taken.node.end :]:
            if token.key in (".", ";") or token.kind == "number":
                break
            if method_of(token) or is_path(token):
                return True
        return False

    def _apply(self, order: list[Taken], start: int) -> None:
        for index, taken in enumerate(order[start:], start):
            previous = order[index - 1] if index else None
            span = (
                widened(previous.span, taken.span)
                if previous and previous.category is SELECTOR
                else taken.span
            )
            phrase = Phrase(self.draft, self._tokens, taken.node, span, taken.part, taken.joint)
            if taken.category is MODIFIER:
                _modify(phrase, previous.category if previous else None)
            elif taken.is_an_outcome and self._is_no_outcome(taken, previous):
                raise Unclear
            elif taken.is_in_doubt or (taken.is_an_outcome and self._is_a_condition(taken)):
                phrase.evaluate()
                for call in self.draft.group:
                    guard_first(call, phrase.quote, but_the_status=taken.is_in_doubt)
            else:
                phrase.evaluate()

    def _is_a_condition(self, taken: Taken) -> bool:
        """The 404 of "when GET /a returns 404, the body MUST ..." is guarded, not demanded."""
        later = self._tokens[taken.node.end :]
        demands_later = any(token.key == "then" or token.follows_a_modal for token in later)
        demands = any(token.follows_a_modal for token in self._tokens[taken.node.start : taken.node.end])
        return taken.part == "when" and not (taken.joint or self.draft.answered or demands) and demands_later

    def _is_no_outcome(self, taken: Taken, previous: Taken | None) -> bool:
        """It only looks like one: it is a condition, one of two that may hold, or under an earlier "not"."""
        goes_on_the_when = taken.part == "when" and taken.joint - {";"} == {"and"} and not self.draft.answered
        if goes_on_the_when or taken.joint & stems("or when whenever if while"):
            return True
        first = self._tokens[taken.node.start]
        if (
            (first.key in ("with", "without", "whos") or (first.text.endswith("ing") and not taken.joint))
            and taken.part != "then"
            and not self.draft.answered
            and not first.follows_a_modal
        ):
            return True  # Before any verb, it is still the request that is spoken of.

        if first.key == "with" and not taken.joint and self._may_give_the_cause(taken):
            return True
        earlier = self._tokens[previous.node.start : previous.node.end] if previous else ()
        if not taken.joint and first.kind == "string" and earlier and earlier[-1].kind == "code":
            return True  # It is the value of that name.
        after_must_not = any(token.key == "not" and token.after for token in earlier)
        return after_must_not and first.text in _BARE_VERBS and not first.follows_a_modal

    def _may_give_the_cause(self, taken: Taken) -> bool:
        """In "POST /kilns returns 422 with a negative `size`", nothing else says why it is refused."""
        call = self.draft.group[-1] if self.draft.answered and self.draft.group else None
        if not call or call.method not in ("POST", "PUT", "PATCH") or call.query or call.repeat > 1:
            return False
        has_a_cause = call.text is not None or any(not isinstance(one, Lasting) for one in call.changes)
        words = self._tokens[taken.node.start : taken.node.end]
        is_of_the_error = any(_OF_AN_ERROR.search(one.text) for one in words)
        return all_in_class(call.statuses, "400", "413", "415", "422") and not (
            has_a_cause or is_of_the_error
        )


def guard_first(call: Call, quote: str, *, but_the_status: bool) -> None:
    own = [
        one for one in call.checks if one["quote"] == quote and not (but_the_status and one["of"] == "status")
    ]
    at = call.checks.index(own[0]) if own and but_the_status else 0
    call.checks[at:at] = [{**check, "quote": ""} for check in own]


def _modify(phrase: Phrase, after: Category | None) -> None:
    if any(token.follows_a_modal for token in phrase.own[1:]):
        raise Unclear  # What MUST be so is no part of a request.
    draft, meaning = phrase.draft, phrase.evaluate()
    changes: list[Change] = meaning if isinstance(meaning, list) else [meaning]
    if "or" in phrase.joint and not (after is MODIFIER and draft.is_open):
        raise Unclear
    if after is PRECONDITION and not phrase.joint and phrase.part == "given":
        raise Unclear  # "A kiln with id 4" says more of the kiln, not of a request.
    new_sentence = phrase.joint & stems("when given") and "then" not in phrase.joint
    about_the_sender = isinstance(changes[0], Lasting) and "and" in phrase.joint and phrase.says("i we")
    if draft.is_open and not new_sentence and not (about_the_sender and phrase.part == "given"):
        modify(phrase, changes)
        return
    if len(changes) > 1 and draft.alternatives:
        raise Unclear
    seal_group(draft)
    draft.standing.append((changes[0], phrase.span))
    draft.alternatives += [(changes[0], other) for other in changes[1:]]
