"""Reads a criterion from left to right, taking at each point the longest phrase that makes sense."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from holdout.plan.english import stem, stems
from holdout.plan.grammar.assembly import Assembly
from holdout.plan.grammar.deeds import lead_in
from holdout.plan.grammar.draft import Draft, Lasting, Span
from holdout.plan.grammar.lexicon import RESERVED, terminals
from holdout.plan.grammar.matcher import Category, Chart, Keys, Node
from holdout.plan.grammar.phrases import (
    ACTION,
    FOLLOW_ON,
    LEAD_IN,
    MODIFIER,
    NEW_CASE,
    ON_A_PAGE,
    OPENING,
    OUTCOME,
    PRECONDITION,
    SELECTOR,
)
from holdout.plan.grammar.taken import Taken, is_a_denial
from holdout.plan.lead_ins import lead_ins
from holdout.plan.tokens import Token
from holdout.plan.world import World
from holdout.spec.criterion import Criterion

_PARTS = {"given": "given", stem("while"): "given", "then": "then"}
_PARTS |= dict.fromkeys(stems("when whenever if"), "when")
_JOINTS = {*_PARTS, "and", "but", "or", *",;.:()→"}
_OPENERS = stems("after once")
# After unread words like these, the rest of a sentence may be about some other request or case.
_CHANGES_THE_SCENE = {"METHOD", "PATH"} | stems(
    "when if unless except otherwise after before until while then again second next later subsequent "
    "another send call request retry repeat or for once"
)
_CLAUSE_OPENERS = stems(
    "be have equal contain include return match show list hold carry remain stay differ exist appear become"
    " start begin end get receive respond it they response body"
)
# Past this many tries the sentence is too tangled to trust, and the rest of it is left over.
_MOST_TRIES = 400


@lru_cache(maxsize=64)
def _chart(keys: tuple[Keys, ...]) -> Chart:
    return Chart(keys)


@lru_cache(maxsize=1024)
def _longest_first(chart: Chart, at: int, *categories: Category) -> list[tuple[Category, Node]]:
    readings = ((category, node) for category in categories for node in _nodes(category, chart, at))
    return sorted(readings, key=lambda reading: -reading[1].end)


_nodes = lru_cache(maxsize=4096)(Category.nodes)


def _opens_a_clause(token: Token) -> bool:
    return token.key in _CLAUSE_OPENERS and not token.text.endswith("ing")


class Reading:
    def __init__(
        self, criterion: Criterion, world: World, tokens: Sequence[Token], *, past_lead_ins: bool = False
    ) -> None:
        self._lead_ins = lead_ins(tokens) if past_lead_ins else []
        words = frozenset(token.key or token.text for token in tokens)
        self._assembly = Assembly(tokens, lambda: Draft(world, criterion.body, criterion.background, words))
        self._chart = _chart((*map(terminals, tokens), frozenset()))
        self._tokens, self._tries = tokens, 0
        self.unread: list[Span] = []
        self.lacks_a_condition = False
        """Words were left over that may say when a thing can or cannot be done."""
        self._read()

    @property
    def draft(self) -> Draft:
        return self._assembly.draft

    @property
    def is_whole(self) -> bool:
        all_used = all(isinstance(change, Lasting) for change, _ in self.draft.standing)
        return not self.unread and (self.draft.answered or self._is_an_ability) and all_used

    @property
    def _is_an_ability(self) -> bool:
        return any(call.traits & {"able", "unable"} for call in self.draft.group)

    @property
    def is_plausible(self) -> bool:
        """Moving words about may leave a GET that nothing is said of, or send one request as two."""
        worded = self.draft.worded_calls
        idle = (
            not (call.checks or call.capture or call.traits & {"able", "unable"})
            for call in worded
            if call.method == "GET"
        )
        spellings = {(call.method, call.route, call.slash is None) for call in worded}
        has_anothers_body = any(call.method == "GET" and call.body is not None for call in worded)
        return not (any(idle) or has_anothers_body) and len(spellings) == len(
            {spelling[:2] for spelling in spellings}
        )

    def _read(self) -> None:
        at, part = 0, ""
        joint: Keys = frozenset()
        while at < len(self._tokens):
            key = self._tokens[at].key
            if part == "given" and "," in joint and "then" not in self.draft.words:
                # "Given a kiln, GET /kilns lists it" has no When.
                part = "" if _longest_first(self._chart, at, ACTION) else part
            end = self._take(at, part, joint) if key not in _JOINTS or self._may_start_a_phrase(at) else None
            if end is None and key not in _JOINTS and self._may_lean_on_a_verb(at, joint):
                end = self._take(at - 1, part, joint)
            if end is None and (key in _JOINTS or (key in _OPENERS and not self._assembly.taken)):
                # "And then" only orders two requests, and an assertion's "when" only adds a condition.
                stays = (key == "then" and "and" in joint) or (not part and self.draft.answered)
                at, part, joint = at + 1, part if stays else _PARTS.get(key, part), joint | {key}
            else:
                at, joint = end or self._skip(at, joint), frozenset()

    def _may_start_a_phrase(self, at: int) -> bool:
        """A joint may, as in "→ 200" and "POST /kilns given {...}"."""
        gives_a_body = self._tokens[at].text == "given" and not self._chart.keys[at + 1].isdisjoint(
            ("JSON", "form", "body")
        )
        return self._tokens[at].key == "→" or (gives_a_body and self.draft.is_open)

    def _may_lean_on_a_verb(self, at: int, joint: Keys) -> bool:
        last = self._assembly.taken[-1] if self._assembly.taken else None
        if not (last and last.is_an_outcome and last.node.end == at - len(joint) and joint <= {"and", ","}):
            return False
        return bool(joint) and all(
            token.key not in ("not", "no") for token in self._tokens[last.node.start : at]
        )

    def _skip(self, at: int, joint: Keys) -> int:
        size = len(self._tokens)
        end = next((place for place in range(at + 1, size) if self._tokens[place].key in _JOINTS), size)
        if self.draft.answered and any(keys & _CHANGES_THE_SCENE for keys in self._chart.keys[at:end]):
            end = size
        if self._qualifies_the_last(at, end, joint):
            self._assembly.doubt_the_last()
        self.unread.append(self._span(at, end))
        self.lacks_a_condition |= self._is_an_ability and not self.draft.answered
        self.draft.subject = None
        return end

    def _qualifies_the_last(self, at: int, end: int, joint: Keys) -> bool:
        """The "`b` in `errors`" of "reports `a` and `b` in `errors`" changes what was said of `a` too."""
        last = self._assembly.taken[-1] if self._assembly.taken else None
        if not (
            last and last.is_an_outcome and last.node.end == at - len(joint) and joint <= {"and", ",", "("}
        ):
            return False
        if self.draft.subject and self.draft.subject.items == "none" and "and" in joint:
            return True  # In "no kiln has `a` and ...", only both together are denied.
        first = self._tokens[at]
        if any(re.search(r"\bcase\b", token.text) for token in self._tokens[at:end]):
            return True  # "..., ignoring case".
        ending = self._tokens[last.node.end - 1]
        is_alike = first.kind == ending.kind and "STATUS" not in terminals(ending)
        is_alike &= first.key not in RESERVED and not first.text.endswith("ing")
        has_a_verb = any(_opens_a_clause(token) or token.follows_a_modal for token in self._tokens[at:end])
        return is_alike and not has_a_verb and not first.after

    def _span(self, start: int, end: int) -> Span:
        tokens = self._tokens[start + (self._tokens[start].key in ("and", ",")) : end]
        return min(token.start for token in tokens), max(token.end for token in tokens)

    def _take(self, at: int, part: str, joint: Keys) -> int | None:
        """Accept phrases from here up to a joint, and say where they end.

        "`count` is 3 more than before" must not be read as "`count` is 3", so a phrase that stops short of a
        joint counts only if what follows it makes sense too.
        """
        before, fallback = self._assembly.taken, None
        for category, node in self._readings(at, part, joint):
            self._tries += 1
            taken = Taken(category, node, self._span(at, node.end), part, joint)
            if self._tries > _MOST_TRIES or not self._assembly.add(taken):
                continue
            following = self._tokens[node.end].key if node.end < len(self._tokens) else "."
            if category is not SELECTOR and following in _JOINTS - {"→"}:
                return node.end
            if end := self._take(node.end, part, frozenset()) or (node.end if following == "→" else None):
                return end
            if not fallback and self._may_stand_alone(taken):
                fallback = self._assembly.taken, node.end
            self._assembly.restore(before)
        if fallback:
            self._assembly.restore(fallback[0])
        return fallback[1] if fallback else None

    def _readings(self, at: int, part: str, joint: Keys) -> Iterator[tuple[Category, Node]]:
        yield from ((LEAD_IN, Node(at, one.end, lead_in)) for one in self._lead_ins if one.start == at)
        for rank in self._expected(self._tokens[at], part, joint) if at < len(self._tokens) else ():
            yield from _longest_first(self._chart, at, *rank)

    def _expected(self, token: Token, part: str, joint: Keys) -> list[list[Category]]:
        """The kinds of phrase that may come next, in ranks. Within a rank the longest goes first."""
        has_a_modal = token.follows_a_modal
        if not has_a_modal and self._may_be_under_an_unread_not(joint):
            return []
        if self._is_on_a_page():
            return [[ON_A_PAGE], [OUTCOME, ACTION, PRECONDITION, MODIFIER]]
        if not self.draft.answered:
            if part == "then" or has_a_modal or joint & {":", ";", "→"}:
                return [[OUTCOME, SELECTOR, ACTION], [MODIFIER, PRECONDITION]]
            opening = [OPENING] if token is self._tokens[0] else []
            return [[ACTION, *opening, PRECONDITION, MODIFIER, OUTCOME, SELECTOR]]
        if self._assembly.taken[-1].category is SELECTOR:
            return [[OUTCOME, FOLLOW_ON]]
        last = self._assembly.taken[-1]
        after_a_status = "STATUS" in self._chart.keys[last.node.start] and (
            has_a_modal or self._tokens[last.node.end - 1].key == "respons"
        )
        if (
            not joint
            and not after_a_status
            and (has_a_modal or (last.is_an_outcome and _opens_a_clause(token)))
        ):
            # This verb's subject was swallowed by the phrase before, unless it only ends a passive.
            return [[FOLLOW_ON]] if token.text == "is" else []
        # What follows unread words may lean on them.
        after_a_gap = self.unread and self.unread[-1][0] > self._assembly.taken[-1].span[0]
        follow_on = [] if after_a_gap else [FOLLOW_ON]
        return [[*follow_on, OUTCOME, ACTION, NEW_CASE, SELECTOR, PRECONDITION, MODIFIER]]

    def _may_be_under_an_unread_not(self, joint: Keys) -> bool:
        """As the statuses are in "MUST NOT use a temporary redirect (302 or 307)"."""
        taken = self._assembly.taken
        if not (self.unread and taken and self.unread[-1][0] > taken[-1].span[0]):
            return False
        gap = (one for one in self._tokens if self.unread[-1][0] <= one.start < self.unread[-1][1])
        if "but" in joint:
            return any(one.key in stems("anything any every all") for one in gap)
        return bool(joint & {"(", "or"}) and any(one.key in ("not", "no") or one.number for one in gap)

    def _is_on_a_page(self) -> bool:
        return any("page" in call.traits and not call.checks for call in self.draft.group)

    def _may_stand_alone(self, taken: Taken) -> bool:
        """A status is still a status before a soft tail, as in "400 explaining why"."""
        if not taken.is_an_outcome:
            return taken.category not in (SELECTOR, LEAD_IN)
        if self._assembly.taken[-1].trails or is_a_denial(self._tokens[taken.node.start : taken.node.end]):
            return False  # What follows may say in which case it holds.
        last, after = self._tokens[taken.node.end - 1 : taken.node.end + 1]
        has_a_status = any("STATUS" in keys for keys in self._chart.keys[taken.node.start : taken.node.end])
        ends_in_it = (
            last.text[:1].isupper() or last.text[:1].isdigit() or last.key in stems("status code response")
        )
        is_soft = after.text.endswith(("ing", "ly")) or after.key in stems("with in within because since")
        return has_a_status and ends_in_it and is_soft
