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

_PIECE = re.compile(r"'[^' ]+'|!\(|\(\w:|[\w'-]+|\S")
_SYNTAX = {"(": "(?:", "!(": "(?!", "[": "(?:", "]": ")?", "{": "(", "}": ")", "$": r"(?:\. )?$"}
_COMMON = stems("the a an be of in to with and then when it that must")
# So long a criterion is never planned, and the time taken here grows faster than its length.
_MOST_TOKENS = 1000
_MOST_PASSES = 5
_CLASSES = {"WORD": r"[a-z][\w-]* ", "PARTICIPLE": "[a-z]+ed ", "ANY": r"\S+ "}


def restated(tokens: list[Token], symbol_of: Callable[[Token], str]) -> list[Token]:
    if len(tokens) > _MOST_TOKENS:
        return tokens
    symbols = [*map(symbol_of, tokens)]
    present = set(symbols)
    for pattern, needs in _patterns():
        if needs[0].isdisjoint(present) or any(map(present.isdisjoint, needs)):
            continue
        for run, parts in _runs(pattern, symbols):
            start, end = run.start, run.stop
            words = [*reworded(tokens[start:end], _numbered(RESTATEMENTS[pattern], parts, start))]
            tokens = [*tokens[:start], *words, *tokens[end:]]
            symbols[start:end] = map(symbol_of, words)
            present.update(symbols)
    return tokens


def _runs(pattern: str, symbols: list[str]) -> Iterator[tuple[range, dict[str, range]]]:
    """From the end, so that the places of the earlier ones still hold as `symbols` changes."""
    # A match that reaches over any words hides the runs among them, until its own is restated.
    for _ in range(_MOST_PASSES if "ANY*" in pattern else 1):
        line = f" {' '.join(symbols)} "
        for found in reversed([*_compiled(pattern).finditer(line)]):
            yield _places(found, 1), {name: _places(found, name) for name in found.groupdict()}


def _places(found: re.Match[str], group: int | str) -> range:
    return range(*(found.string.count(" ", 0, max(edge, 0)) - 1 for edge in found.span(group)))


def _numbered(plain: str, parts: dict[str, range], start: int) -> list[str]:
    """A named part stands for each of its tokens."""
    return re.sub(
        r"\$([a-z])", lambda name: " ".join(f"${at - start}" for at in parts[name[1]]), plain
    ).split()


def reworded(run: list[Token], words: list[str]) -> Iterator[Token]:
    """The words stand where the run did, so that a quote of them is a quote of it."""
    for at, word in enumerate(words):
        old = run[min(at, len(run) - 1)]
        end = run[-1].end if at == len(words) - 1 else old.end
        after = old.after if at == 0 else ()
        if word.startswith(("$", "`")):
            kept = run[int(word.strip("$`"))]
            kind, key = ("code", "") if word[0] == "`" else (kept.kind, kept.key)
            yield replace(kept, kind=kind, key=key, start=old.start, end=end, after=after)
            continue
        text = old.text if old.key == stem(word) else word
        kind = "number" if word.isdigit() else "word" if word[-1].isalpha() else "mark"
        key = "" if kind == "number" else stem(word)
        yield replace(old, kind=kind, text=text, end=end, key=key, after=after)


@cache
def _patterns() -> list[tuple[str, list[frozenset[str]]]]:
    """Each with what a criterion needs to be worth trying it on, as most are not."""
    return [(pattern, sorted(_needs_of(pattern), key=_commonness)) for pattern in RESTATEMENTS]


@cache
def _needs_of(pattern: str) -> list[frozenset[str]]:
    return _needs(_PIECE.findall(pattern)[::-1])


def _needs(pieces: list[str]) -> list[frozenset[str]]:
    """Takes the pieces up to a closing bracket. What matches them has a symbol from each of these sets."""
    options: list[list[frozenset[str]]] = [[]]
    while pieces and (piece := pieces.pop()) not in (")", "]", "}"):
        if piece == "|":
            options.append([])
        elif piece in ("[", "!("):  # These need nothing.
            _needs(pieces)
        elif piece[0] in "({" or piece in SHORTHANDS:
            needs = _needs_of(SHORTHANDS[piece]) if piece in SHORTHANDS else _needs(pieces)
            options[-1] += [] if pieces[-1:] == ["*"] else needs
        elif piece not in ("^", "$", "*", *_CLASSES):
            options[-1].append(frozenset({_symbol(piece)}))
    if len(options) == 1:
        return options[0]
    return [frozenset().union(*(min(one, key=_commonness) for one in options))] if all(options) else []


@cache
def _commonness(symbols: frozenset[str]) -> int:
    return sum(symbol in _COMMON or not symbol.islower() for symbol in symbols)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """What follows the run is not taken, since the next match may begin in it."""
    end = pattern.index("}") + 1
    return re.compile(f"(?<= ){_regex(pattern[:end])}(?={_regex(pattern[end:])})")


def _regex(pattern: str) -> str:
    return "".join(map(_piece_as_regex, _PIECE.findall(pattern)))


@cache
def _piece_as_regex(piece: str) -> str:
    if piece in SHORTHANDS:
        return f"(?:{_regex(SHORTHANDS[piece])})"
    if piece[0] == "(" and piece[1:]:
        return f"(?P<{piece[1]}>"
    if piece == "^":
        return "(?<=^ )"
    if piece in _SYNTAX or piece in "|)*":
        return _SYNTAX.get(piece, piece)
    return f"(?:{_CLASSES.get(piece) or re.escape(_symbol(piece)) + ' '})"


def _symbol(piece: str) -> str:
    is_quoted = piece.startswith("'") and piece.endswith("'")
    return piece[1:-1] if is_quoted else piece if piece.isupper() else stem(piece)
