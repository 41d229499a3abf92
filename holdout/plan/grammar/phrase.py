"""One matched phrase, as a rule's action sees it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from holdout.plan.english import stems
from holdout.plan.grammar.draft import Call, Draft, Fields, Span, Unclear
from holdout.plan.grammar.matcher import Node
from holdout.plan.grammar.sealing import envelopes_of, seal_group
from holdout.plan.tokens import Token

ANSWERING = stems("return respond answer give")
_SEVERAL = stems("both all each")


@dataclass(slots=True)
class Phrase:
    draft: Draft
    tokens: Sequence[Token]
    node: Node
    span: Span
    """Of the whole phrase, also in its parts."""
    part: str
    """given, when or then; empty in an assertion."""
    joint: frozenset[str]
    """The words and marks between it and the phrase before."""

    def evaluate(self) -> Any:
        assert self.node.action
        # A noun or a role that is not known makes the whole phrase unclear, whether or not its rule uses it.
        for name in ("noun", "who", "same_sender"):
            if name in self.node.named:
                self.all(name)
        return self.node.action(self)

    def __contains__(self, name: str) -> bool:
        return name in self.node.named

    def __getitem__(self, name: str) -> Any:
        return self._meaning_of(self.node.named[name][0])

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self.node.named else default

    def all(self, *names: str) -> list[Any]:
        """The meaning of each category of these names, or the first token of each named part."""
        if self.node.named.keys().isdisjoint(names):
            return []
        return [self._meaning_of(node) for bound, node in self.node.children if bound in names]

    def _meaning_of(self, node: Node) -> Any:
        if not node.readings:
            return self.tokens[node.start]
        for reading in node.readings:
            try:
                return Phrase(self.draft, self.tokens, reading, self.span, self.part, self.joint).evaluate()
            except Unclear:
                continue
        raise Unclear

    @property
    def own(self) -> Sequence[Token]:
        return self.tokens[self.node.start : self.node.end]

    @property
    def following(self) -> Sequence[Token]:
        """The next token, if there is one."""
        return self.tokens[self.node.end : self.node.end + 1]

    def says(self, words: str) -> bool:
        return not stems(words).isdisjoint([one.key for one in self.tokens[self.node.start : self.node.end]])

    @property
    def quote(self) -> str:
        return self.draft.text[self.span[0] : self.span[1]]

    def answered(self) -> list[Call]:
        """The requests whose responses this phrase speaks of."""
        if not self.draft.group:
            self.draft.group = [_read_of_the_thing(self.draft)]
        seal_group(self.draft)
        self.draft.answered = True
        if self.tokens[0].key == "both" and self.own[0].follows_a_modal and not self.draft.focus:
            # In "both GET /a (200) and GET /b (404) MUST ...", a status has parted them.
            return self.draft.worded_calls or self.draft.group
        calls = self.draft.focus or self.draft.group
        if len(calls) == calls[0].repeat == 1 and self._is_of_several_answers():
            raise Unclear  # A selector gathers them.
        return calls

    def _is_of_several_answers(self) -> bool:
        return any(one.key in _SEVERAL and verb.key in ANSWERING for one, verb in pairwise(self.own))

    def expect(self, *checks: Fields, of: Call | None = None) -> None:
        """Add checks. One with an empty quote is a guard, and so is any in a Given."""
        calls = [of] if of else self.answered()
        for call in calls:
            guards = (one for check in checks for one in self._guards_of_guesses(check))
            call.checks.extend(one for one in guards if one not in call.checks)
            for check in checks:
                if len(calls) > 1 and str(check.get("value"))[2:-1] in call.capture:
                    continue  # In "both have the same `id`", this is the one that the other is held against.
                quote = "" if self.part == "given" else self.quote
                counted = {"times": self.draft.times} if self.draft.times is not None and not of else {}
                wrapped = {"envelopes": _envelopes(self.draft, call, check)} if "envelopes" in check else {}
                call.checks.append({"quote": quote, **counted, **check, **wrapped})
            if self.part == "given" and call.span:
                call.span = (call.span[0], self.span[1])

    def _guards_of_guesses(self, check: Fields) -> Iterator[Fields]:
        """A guessed name proves and refutes nothing unless the response has it."""
        at, inside = check.get("at", "").replace("..", "."), check.get("item_at", "")
        for name in sorted(self.draft.guesses) if check["of"] in ("json", "list") else ():
            if found := re.match(rf".*?\.{name}\b", at):
                yield guard(of=check["of"], at=found[0], op="present")
            elif found := re.match(rf".*?\.{name}\b", inside):
                yield guard(of=check["of"], at=at, items="each", item_at=found[0], op="present")


def _read_of_the_thing(draft: Draft) -> Call:
    """ "A new kiln MUST have ..." and "a deleted kiln stays 404 after a restart" name no request."""
    made = [call for call in draft.calls if call.method == "POST" and call.route.endswith("s")]
    things = [call for call in made if call.span] or made[-1:]
    if len(things) != 1:
        raise Unclear
    words = draft.quote(things[0])
    is_new = "when" not in draft.words and re.search(r"\b(new|created)\b", words)
    operation = draft.world.operation("GET", f"{things[0].route}/{{id}}")
    if not (operation and (is_new or draft.words & stems("restart restarted"))):
        raise Unclear
    read = Call("GET", operation.path, sent_like=things[0], traits={"look"})
    draft.steps.append(read)
    return read


def _envelopes(draft: Draft, call: Call, check: Fields) -> list[str]:
    return [name for name in envelopes_of(draft, call) if not f"{check['at']}.".startswith(f"$.{name}.")]


def guard(**check: Any) -> Fields:
    return {**check, "quote": ""}
