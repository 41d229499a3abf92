"""Applies the phrases taken so far to a draft, in the order in which they take effect."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from holdout.plan.english import stems
from holdout.plan.grammar.alternatives import modify
from holdout.plan.grammar.draft import Call, Change, Draft, Lasting, Unclear, widened
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.misreadings import Addition
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import (
    ACTION,
    FOLLOW_ON,
    MODIFIER,
    NEW_CASE,
    OPENING,
    OUTCOME,
    PRECONDITION,
    SELECTOR,
)
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.grammar.taken import Taken, is_a_condition, is_no_outcome, may_be_what_is_lacked
from holdout.plan.routes import is_path, method_of
from holdout.plan.tokens import Token

_CONDITIONS = stems("when whenever if given for without with on as by to")
_OF_AN_ANSWER = stems("return respond include contain response body header error message it have say name")
_CREDENTIALS = stems("token credential key")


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
            came_back |= succeeds and may_be_what_is_lacked(self.draft, self._tokens, taken)
            if opens_one and not came_back and not taken.joint & {"and", "but", ";", "."}:
                yield [*before[:outcome], replace(taken, trails=True, joint=frozenset()), *before[outcome:]]
            elif "or" in taken.joint and before[outcome - 1].trails:
                yield [*before[:outcome], replace(taken, trails=True), *before[outcome:]]
            return
        yield [*before, taken]
        following = {token.key for token in self._tokens[taken.node.end : taken.node.end + 1]}
        if (
            taken.is_an_outcome
            and len(self.draft.group) == 1
            and following & _CONDITIONS
            and any(one.trails for one in before[request:outcome])
        ):
            # "200 for a real id and 404 for an unknown one": the request is sent again for the second case.
            yield [
                *before,
                *(one for one in before[request:outcome] if not one.trails),
                replace(taken, trails=True),
            ]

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
            elif taken.is_an_outcome and is_no_outcome(self.draft, self._tokens, taken, previous):
                raise Unclear
            elif (
                taken.category is ACTION
                and self.draft.is_open
                and phrase.own[0].follows_a_modal
                and not taken.joint
            ):
                raise Unclear  # In "PATCH /a MUST change the slot", that is no second request.
            elif taken.category is ACTION and not taken.joint and _is_named_by(self._tokens, taken, previous):
                raise Unclear
            elif taken.is_in_doubt or (
                taken.is_an_outcome and is_a_condition(self.draft, self._tokens, taken)
            ):
                phrase.evaluate()
                for call in self.draft.group:
                    _guard_first(call, phrase.quote, but_the_status=taken.is_in_doubt)
            elif taken.is_an_outcome:
                _add_outcome(phrase, _goes_on_a_condition(self._tokens, taken, order))
            else:
                asked = self.draft.group[-1:]
                phrase.evaluate()
                if (
                    taken.category is ACTION
                    and asked
                    and self.draft.group
                    and _only_says_what_it_does(phrase, asked[0])
                ):
                    raise Unclear


def _only_says_what_it_does(phrase: Phrase, asked: Call) -> bool:
    """In "DELETE /kilns/{id} removes the kiln" there is no second request."""
    call = phrase.draft.group[-1]
    is_the_same = call is not asked and (call.method, call.route) == (asked.method, asked.route)
    is_in_words = not any(is_path(one) or method_of(one) for one in phrase.own)
    has_no_sender = "who" not in phrase and not phrase.own[0].text.endswith("ing")
    is_an_effect = phrase.part == "then" or not (phrase.joint or phrase.part)
    is_a_repeat = phrase.says("again another second same repeat retry twice more sent send")
    return is_the_same and is_in_words and has_no_sender and is_an_effect and not is_a_repeat


def _add_outcome(phrase: Phrase, may_be_a_condition: bool) -> None:
    group = phrase.draft.group
    before = [one for one in group[-1].checks if one["quote"]] if group else []
    phrase.evaluate()
    checks = [one for one in phrase.draft.group[-1].checks if one["quote"]] if phrase.draft.group else []
    added = Addition(phrase, checks[len(before) :], before[-1] if before else {})
    if added.is_misread() or (may_be_a_condition and any(one["of"] != "status" for one in added.checks)):
        raise Unclear


def _goes_on_a_condition(tokens: Sequence[Token], taken: Taken, order: list[Taken]) -> bool:
    """As the `size` does in "MUST reject a blank `label` and a negative `size`"."""
    own = tokens[taken.node.start : taken.node.end]
    if taken.joint != {"and"} or any(one.follows_a_modal or one.key in _OF_AN_ANSWER for one in own):
        return False
    modal = min((one.start for one in tokens if one.follows_a_modal), default=taken.span[0])
    last = max(
        (one for one in order if one.span[1] <= taken.span[0]), key=lambda one: one.span[1], default=None
    )
    said = tokens[last.node.start : last.node.end] if last else ()
    has_an_object = len(said) > 2 and said[0].key in stems("reject refuse accept")
    has_an_object &= not any("STATUS" in terminals(one) for one in said)
    return has_an_object or bool(last and last.category is MODIFIER and last.span[0] > modal)


def _is_named_by(tokens: Sequence[Token], taken: Taken, previous: Taken | None) -> bool:
    """The GET of "with the `ETag` from a first GET /b" is no further request."""
    start = taken.node.start
    pointer = tokens[start + 1] if tokens[start].key in ("of", "from") else tokens[start - 1]
    is_pointed_at = pointer.key in stems("first previous earlier")
    return bool(previous and previous.category is MODIFIER and is_pointed_at)


def _guard_first(call: Call, quote: str, *, but_the_status: bool) -> None:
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
