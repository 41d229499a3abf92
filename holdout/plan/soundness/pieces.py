"""Parts a clause wherever something further is said with no joint before it."""

from dataclasses import dataclass
from itertools import pairwise

from holdout.plan.soundness.small_words import HELPERS, NO_NOUNS, PARTICLES, has_an_article, written
from holdout.plan.soundness.statements import Tokens, statements_in
from holdout.plan.soundness.vocabulary import GLUE

_CONDITIONAL_JOINTS = (["as", "long", "as"], ["which", "means"])
_HIDDEN_JOINTS = (*_CONDITIONAL_JOINTS, ["plus"], ["("], [")"], [":"])


@dataclass(frozen=True)
class Piece:
    tokens: Tokens
    is_a_condition: bool

    @property
    def condition(self) -> Tokens:
        """Its words, if they follow "as long as": however plain they are, they need a quote of their own."""
        return self.tokens if self.is_a_condition else ()

    @property
    def span(self) -> tuple[int, int]:
        return self.tokens[0].start, self.tokens[-1].end


def pieces_of(tokens: Tokens) -> list[Piece]:
    """A clause, parted where a bracket, a colon or a phrase such as "as long as" starts another."""
    texts = [*map(written, tokens)]
    pieces, start, is_a_condition = [], 0, False
    for at in range(len(tokens)):
        if texts[at : at + 2] == [":", ""]:
            continue  # A literal follows, as in "with the body: {...}".
        if _is_in_a_bracketed_figure(texts, at):
            continue
        for joint in (one for one in _HIDDEN_JOINTS if texts[at : at + len(one)] == one):
            pieces.append(Piece(tokens[start:at], is_a_condition))
            start, is_a_condition = at + len(joint), joint in _CONDITIONAL_JOINTS
    return [one for one in (*pieces, Piece(tokens[start:], is_a_condition)) if one.tokens]


def _is_in_a_bracketed_figure(texts: list[str], at: int) -> bool:
    """The brackets of "a client error (4xx) status" part nothing."""
    start = at - 2 if texts[at] == ")" else at
    return (
        start >= 0
        and texts[start : start + 4 : 2] == ["(", ")"]
        and texts[start + 3 : start + 4] == ["status"]
    )


def phrases_of(tokens: Tokens) -> list[Tokens]:
    """A piece, parted further wherever a statement or a thing seems to start with no joint before it."""
    starts = [at for at in range(1, len(tokens)) if _starts_anew(tokens, at)]
    return [tokens[start:end] for start, end in pairwise([0, *starts, len(tokens)])]


def _starts_anew(tokens: Tokens, at: int) -> bool:
    before, token, *following = tokens[at - 1 : at + 2]
    if token.text == "or":
        return any(written(one) not in ("more", "less", "fewer") for one in following)
    if before.kind == "mark" or written(before) in NO_NOUNS - PARTICLES - {"first"} | {"or"}:
        return False
    follows_a_literal = before.kind != "word"
    if written(token) in HELPERS:
        return follows_a_literal and _has_a_verb(tokens[:at])
    if token.text.endswith("s") and not token.after and any(map(has_an_article, following)):
        return (
            _has_a_verb(tokens[:at])
            and not tokens[0].text.endswith("ing")
            and token.root not in GLUE - {"send"}
        )
    verb = tokens[at - 2] if at > 1 and written(before) in PARTICLES else before
    is_an_object = verb.text.endswith("ing") or any(verb is one.verb for one in statements_in(tokens[:at]))
    is_an_object |= verb.follows_a_modal and verb.kind == "word"
    return has_an_article(token) and not is_an_object and (follows_a_literal or _has_a_verb(tokens[:at]))


def _has_a_verb(tokens: Tokens) -> bool:
    return bool(tokens) and [*statements_in(tokens)][-1].verb is not None
