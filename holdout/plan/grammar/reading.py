"""Reads a criterion from left to right, taking at each point the longest phrase that makes sense."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from holdout.plan.english import stems
from holdout.plan.grammar.alternatives import modify
from holdout.plan.grammar.draft import Change, Draft, Lasting, Span, Unclear, widened
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.matcher import Category, Chart, Keys, Node
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import ACTION, FOLLOW_ON, MODIFIER, OUTCOME, PRECONDITION, SELECTOR
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.tokens import MODALS, Token
from holdout.plan.world import World
from holdout.spec.criterion import Criterion

_PARTS = {
    "given": "given",
    "while": "given",
    "when": "when",
    "whenever": "when",
    "if": "when",
    "then": "then",
}
JOINTS = stems("and but or then when whenever if given while") | set(",;.:()→")
_CONDITIONS = stems("when whenever if given for without with on as by to")
_OPENERS = stems("after once")
# Words after which the rest of a sentence may be about some other request or case.
_CHANGES_THE_SCENE = stems(
    "when if unless except otherwise after before until while then again second next later subsequent "
    "another send call request retry repeat or for once"
)

# Past this many tries the sentence is too tangled to trust, and the rest of it is left over.
_MOST_ATTEMPTS = 400


@dataclass(frozen=True)
class _Taken:
    category: Category
    node: Node
    span: Span
    part: str
    joint: Keys
    trails: bool = False


@lru_cache(maxsize=64)
def _chart(keys: tuple[Keys, ...]) -> Chart:
    return Chart(keys)


class Reading:
    def __init__(self, criterion: Criterion, world: World, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.unread: list[Span] = []
        self._chart = _chart((*map(terminals, tokens), frozenset()))
        self._blank = (
            world,
            criterion.body,
            criterion.background,
            frozenset(one.key or one.text for one in tokens),
        )
        self._taken: list[_Taken] = []
        self._attempts = 0
        self.draft = Draft(*self._blank)
        self._read()

    @property
    def is_whole(self) -> bool:
        return (
            not self.unread
            and self.draft.answered
            and all(isinstance(one, Lasting) for one, _ in self.draft.standing)
        )

    def _read(self) -> None:
        at, part = 0, ""
        joint: Keys = frozenset()
        while at < len(self.tokens):
            key = self.tokens[at].key
            if (
                part == "given"
                and "," in joint
                and "then" not in self.draft.words
                and ACTION.nodes(self._chart, at)
            ):
                part = ""  # "Given a kiln, GET /kilns lists it" has no When.
            end = (
                self._take(at, part, joint)
                if key not in JOINTS or key == "→" or self._is_a_preposition(at)
                else None
            )
            if end is None and (key in JOINTS or (key in _OPENERS and not self._taken)):
                part = self._part_after(key, part, joint)
                at, joint = at + 1, joint | {key}
            else:
                at, joint = end or self._skip(at), frozenset()

    def _is_a_preposition(self, at: int) -> bool:
        """As in "POST /kilns given {...}"."""
        return self.draft.is_open and self.tokens[at].text == "given" and "JSON" in self._chart.keys[at + 1]

    def _part_after(self, key: str, part: str, joint: Keys) -> str:
        new = next((name for word, name in _PARTS.items() if key in stems(word)), None)
        # "And then" only orders two requests.
        if new is None or (new == "then" and "and" in joint) or (not part and self.draft.answered):
            return part
        return new

    def _skip(self, at: int) -> int:
        end = next(
            (i for i in range(at + 1, len(self.tokens)) if self.tokens[i].key in JOINTS), len(self.tokens)
        )
        changed = any(keys & (_CHANGES_THE_SCENE | {"METHOD", "PATH"}) for keys in self._chart.keys[at:end])
        if changed and self.draft.answered:
            end = len(self.tokens)
        self.unread.append(self._span(at, end))
        self.draft.subject = None
        return end

    def _span(self, start: int, end: int) -> Span:
        tokens = self.tokens[start:end]
        return min(one.start for one in tokens), max(one.end for one in tokens)

    def _take(self, at: int, part: str, joint: Keys) -> int | None:
        """Accept the longest phrase that starts here and makes sense, and say where it ends."""
        before, stuck = self._taken, None
        for category, node in self._readings(at, part, joint):
            taken = _Taken(category, node, self._span(at, node.end), part, joint)
            if self._attempts > _MOST_ATTEMPTS or not any(map(self._accept, self._orders(taken))):
                continue
            if category is not SELECTOR and (
                node.end == len(self.tokens) or self.tokens[node.end].key in JOINTS - {"→"}
            ):
                return node.end
            # "`count` is 3 more than before" must not be read as "`count` is 3": what follows must make sense too.
            if end := self._take(node.end, part, frozenset()):
                return end
            if self.tokens[node.end : node.end + 1] and self.tokens[node.end].key == "→":
                return node.end
            stuck = stuck or ((self._taken, node.end) if self._may_stand_alone(taken) else None)
            self._accept(before, again=True)
        if stuck:
            self._accept(stuck[0], again=True)
        return stuck[1] if stuck else None

    def _readings(self, at: int, part: str, joint: Keys) -> list[tuple[Category, Node]]:
        if at == len(self.tokens):
            return []
        token = self.tokens[at]
        if self.draft.answered and self._taken:
            # With no joint, a verb belongs to a subject that the phrase before has swallowed.
            if (
                not joint
                and self._taken[-1].category is not SELECTOR
                and (MODALS & set(token.after) or token.text in ("is", "are", "equals"))
            ):
                return []
            ranks = (
                [[OUTCOME, FOLLOW_ON]]
                if self._taken[-1].category is SELECTOR
                else [[FOLLOW_ON, OUTCOME, ACTION, SELECTOR, PRECONDITION, MODIFIER]]
            )
        elif part == "then" or MODALS & set(token.after) or joint & {":", ";", "→"}:
            ranks = [[OUTCOME, SELECTOR, ACTION], [MODIFIER, PRECONDITION]]
        else:
            ranks = [[ACTION, PRECONDITION, MODIFIER, OUTCOME, SELECTOR]]
        found = ([(kind, node) for kind in kinds for node in kind.nodes(self._chart, at)] for kinds in ranks)
        return [reading for rank in found for reading in sorted(rank, key=lambda reading: -reading[1].end)]

    def _may_stand_alone(self, taken: _Taken) -> bool:
        """A status is still a status before a soft tail: "400 explaining why"."""
        if taken.category not in (OUTCOME, FOLLOW_ON):
            return taken.category is not SELECTOR
        last, after = self.tokens[taken.node.end - 1], self.tokens[taken.node.end]
        is_a_status = any("STATUS" in keys for keys in self._chart.keys[taken.node.start : taken.node.end])
        ends_in_it = (
            last.text[0].isupper() or last.text[0].isdigit() or last.key in stems("status code response")
        )
        return (
            is_a_status
            and ends_in_it
            and (after.text.endswith(("ing", "ly")) or after.key in stems("with in within"))
        )

    def _orders(self, taken: _Taken) -> Iterator[list[_Taken]]:
        """The ways in which a phrase can join those before it."""
        requests = [i for i, one in enumerate(self._taken) if one.category is ACTION]
        start = requests[-1] if requests else 0
        outcomes = [
            i
            for i, one in enumerate(self._taken)
            if i > start and one.category in (OUTCOME, FOLLOW_ON, SELECTOR)
        ]
        if (
            taken.category in (MODIFIER, PRECONDITION)
            and self.draft.answered
            and outcomes
            and not self._leads(taken)
        ):
            # "Returns 404 for an unknown id": the condition belongs before the outcome.
            if (
                (taken.joint | {self.tokens[taken.node.start].key}) & _CONDITIONS
                and self._taken[-1].category is not SELECTOR
                and not taken.joint & {"and", "but", ";", "."}
            ):
                trailing = replace(taken, trails=True, joint=frozenset())
                yield [*self._taken[: outcomes[0]], trailing, *self._taken[outcomes[0] :]]
            elif "or" in taken.joint and self._taken[outcomes[0] - 1].trails:
                yield [*self._taken[: outcomes[0]], replace(taken, trails=True), *self._taken[outcomes[0] :]]
            return
        yield [*self._taken, taken]
        branch = self._taken[start : outcomes[0]] if outcomes else []
        if taken.category in (OUTCOME, FOLLOW_ON) and any(one.trails for one in branch):
            # "200 for a real id and 404 for an unknown one": the request is sent again under the second condition.
            if (
                self._chart.keys[taken.node.end] & _CONDITIONS
                and "STATUS" in self._chart.keys[taken.node.end - 1]
            ):
                yield [*self._taken, *(one for one in branch if not one.trails), taken]

    def _leads(self, taken: _Taken) -> bool:
        """Whether a request of its own follows the phrase, in the same sentence."""
        for keys in self._chart.keys[taken.node.end :]:
            if keys & {"METHOD", "PATH"}:
                return True
            if keys & {".", ";", "STATUS"}:
                break
        return False

    def _accept(self, order: list[_Taken], *, again: bool = False) -> bool:
        self._attempts += 1
        appended = not again and order[:-1] == self._taken
        try:
            if not appended:
                self.draft = Draft(*self._blank)
            self._apply(order, len(self._taken) if appended else 0)
        except Unclear:
            # An action may have changed the draft before it gave up.
            self.draft = Draft(*self._blank)
            self._apply(self._taken, 0)
            return False
        self._taken = order
        return True

    def _apply(self, order: list[_Taken], start: int) -> None:
        for index, taken in enumerate(order[start:], start):
            previous = order[index - 1] if index else None
            span = (
                widened(previous.span, taken.span)
                if previous and previous.category is SELECTOR
                else taken.span
            )
            phrase = Phrase(self.draft, self.tokens, taken.node, span, taken.part, taken.joint)
            if taken.category is MODIFIER:
                _modify(phrase, previous is not None and previous.category is MODIFIER)
            elif taken.category in (OUTCOME, FOLLOW_ON) and (
                "or" in taken.joint or _is_a_second_when(taken, self.draft)
            ):
                raise Unclear
            else:
                phrase.evaluate()


def _is_a_second_when(taken: _Taken, draft: Draft) -> bool:
    """In "when `state` is cold", what looks like an outcome is a condition."""
    goes_on = taken.part == "when" and taken.joint == {"and"} and not draft.answered
    return goes_on or bool(taken.joint & stems("when whenever if while"))


def _modify(phrase: Phrase, follows_a_modifier: bool) -> None:
    draft, meaning = phrase.draft, phrase.evaluate()
    changes: list[Change] = meaning if isinstance(meaning, list) else [meaning]
    new_sentence = bool(phrase.joint & stems("when given")) and "then" not in phrase.joint
    about_the_sender = isinstance(changes[0], Lasting) and "and" in phrase.joint and phrase.says("i we")
    if not draft.is_open or new_sentence or (about_the_sender and phrase.part == "given"):
        if "or" in phrase.joint or (len(changes) > 1 and draft.alternatives):
            raise Unclear
        seal_group(draft)
        draft.standing.append((changes[0], phrase.span))
        draft.alternatives += [(changes[0], other) for other in changes[1:]]
        return
    if "or" in phrase.joint and not follows_a_modifier:
        raise Unclear
    modify(phrase, changes)
