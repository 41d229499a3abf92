"""Restates a run of words where the words around it settle what it means."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from holdout.plan.english import stem, stems
from holdout.plan.restatements import RESTATEMENTS, SHORTHANDS

if TYPE_CHECKING:
    from holdout.plan.tokens import Token

_PIECE = re.compile(r"'[^' ]+'|!\(|[\w'-]+|\S")
_SYNTAX = {"(": "(?:", "!(": "(?!", "[": "(?:", "]": ")?", "{": "(", "}": ")", "$": r"(?:\. )?$"}
_COMMON = stems("the a an be of in to with and then when it that must")
# So long a criterion is never planned, and the time taken here grows faster than its length.
_MOST_TOKENS = 1000
_CLASSES = {"WORD": r"[a-z][\w-]* ", "PARTICIPLE": "[a-z]+ed ", "ANY": r"\S+ "}


def restated(tokens: list[Token], symbol_of: Callable[[Token], str]) -> list[Token]:
    if len(tokens) > _MOST_TOKENS:
        return tokens
    symbols = [*map(symbol_of, tokens)]
    present = set(symbols)
    for pattern, telling in _patterns():
        if telling.isdisjoint(present):
            continue
        line = f" {' '.join(symbols)} "
        # From the end, so that the places of the earlier runs still hold.
        for found in reversed([*_compiled(pattern).finditer(line)]):
            start, end = (line.count(" ", 0, place) - 1 for place in found.span(1))
            words = [*reworded(tokens[start:end], RESTATEMENTS[pattern].split())]
            tokens = [*tokens[:start], *words, *tokens[end:]]
            symbols[start:end] = map(symbol_of, words)
            present.update(symbols)
    return tokens


def reworded(run: list[Token], words: list[str]) -> Iterator[Token]:
    """The words stand where the run did, so that a quote of them is a quote of it."""
    for at, word in enumerate(words):
        old = run[min(at, len(run) - 1)]
        end = run[-1].end if at == len(words) - 1 else old.end
        text = old.text if old.key == stem(word) else word
        kind = "number" if word.isdigit() else "mark" if word == "," else "word"
        key = "" if kind == "number" else stem(word)
        yield replace(old, kind=kind, text=text, end=end, key=key, after=old.after if at == 0 else ())


@cache
def _patterns() -> list[tuple[str, frozenset[str]]]:
    """Each with the words of which a criterion needs one to be worth trying it on, as most are not."""
    found = []
    for pattern in RESTATEMENTS:
        run = pattern[pattern.index("{") : pattern.index("}")]
        is_telling = all(map(_telling_words, re.sub(r"\[[^]]*\]", "", run).split("|")))
        found.append((pattern, _telling_words(run if is_telling else pattern)))
    return found


def _telling_words(pattern: str) -> frozenset[str]:
    pieces = [
        one for piece in _PIECE.findall(pattern) for one in _PIECE.findall(SHORTHANDS.get(piece, piece))
    ]
    words = {stem(piece) if piece.islower() else piece for piece in pieces if piece[0].isalpha()}
    return frozenset(
        words & {"DATA_ID", "PLACEHOLDER"} | {word for word in words if word.islower()} - _COMMON
    )


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(f" {_regex(pattern)}")


def _regex(pattern: str) -> str:
    return "".join(map(_piece_as_regex, _PIECE.findall(pattern)))


def _piece_as_regex(piece: str) -> str:
    if piece in SHORTHANDS:
        return f"(?:{_regex(SHORTHANDS[piece])})"
    if piece == "^":
        return "(?<=^ )"
    if piece in _SYNTAX or piece in "|)*":
        return _SYNTAX.get(piece, piece)
    is_quoted = piece.startswith("'") and piece.endswith("'")
    symbol = piece[1:-1] if is_quoted else piece if piece.isupper() else stem(piece)
    return f"(?:{_CLASSES.get(piece) or re.escape(symbol) + ' '})"
