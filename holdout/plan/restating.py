"""Restates a run of words where the words around it settle what it means."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from holdout.plan.english import stem
from holdout.plan.restatements import RESTATEMENTS, SHORTHANDS

if TYPE_CHECKING:
    from holdout.plan.tokens import Token

_PIECE = re.compile(r"'[^' ]+'|!\(|[\w'-]+|\S")
_SYNTAX = {"(": "(?:", "!(": "(?!", "[": "(?:", "]": ")?", "{": "(", "}": ")", "$": r"(?:\. )?$"}
_CLASSES = {"WORD": r"[a-z][\w-]* ", "PARTICIPLE": "[a-z]+ed ", "ANY": r"\S+ "}


def restated(tokens: list[Token], symbol_of: Callable[[Token], str]) -> list[Token]:
    line = _line(tokens, symbol_of)
    for pattern, words in _rules():
        runs = [*pattern.finditer(line)]
        # From the end, so that the places of the earlier runs still hold.
        for found in reversed(runs):
            start, end = (line.count(" ", 0, place) - 1 for place in found.span(1))
            tokens = [*tokens[:start], *reworded(tokens[start:end], words), *tokens[end:]]
        line = _line(tokens, symbol_of) if runs else line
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


def _line(tokens: list[Token], symbol_of: Callable[[Token], str]) -> str:
    return " " + "".join(f"{symbol_of(token)} " for token in tokens)


@cache
def _rules() -> list[tuple[re.Pattern[str], list[str]]]:
    return [(re.compile(f" {_regex(pattern)}"), words.split()) for pattern, words in RESTATEMENTS]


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
