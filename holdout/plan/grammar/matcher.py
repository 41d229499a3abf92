"""The notation that the grammar is written in, and its matcher.

A pattern is made of words (which match by stem), `'x'` marks, TERMINALS, `<categories>`, `[optional]`
parts, `(one | other)` choices and `part*` repeats. `name:part` hands what matched to the rule's action;
a category with actions is handed over under its own name.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any, TypeVar

from holdout.plan.english import stem

Keys = frozenset[str]
Action = TypeVar("Action", bound=Callable[..., Any])
Bindings = tuple[tuple[str, "Node"], ...]
Parses = Sequence[tuple[int, Bindings]]

# A phrase with more readings than this is too tangled to trust, and would cost too much to try.
_MAX_PARSES = 48


@dataclass
class Node:
    """What one part of a pattern matched. It holds positions only, so sentences of one shape share it."""

    start: int
    end: int
    action: Callable[..., Any] | None = None
    children: Bindings = ()
    readings: Sequence["Node"] = ()
    """Where several rules matched the same words: the first that makes sense is meant."""

    @cached_property
    def names(self) -> Keys:
        return frozenset(name for name, _ in self.children)


@dataclass(eq=False)
class Chart:
    keys: tuple[Keys, ...]
    """For each token, the words and terminals that it can stand for; then an empty set for the end."""
    known: dict[tuple[str, int], list[Node]] = field(default_factory=dict)


@dataclass(frozen=True)
class _Part:
    match: Callable[[Chart, int], Parses]
    first: Keys
    optional: bool = False


class Category:
    """A kind of phrase, such as a request or a value: any of its rules can stand for it."""

    def __init__(self, name: str, *patterns: str) -> None:
        self.name = name
        self._rules: list[tuple[str, Callable[..., Any] | None]] = [(pattern, None) for pattern in patterns]
        assert name not in CATEGORIES, name
        CATEGORIES[name] = self

    def rule(self, *patterns: str) -> Callable[[Action], Action]:
        def register(action: Action) -> Action:
            self._rules += [(pattern, action) for pattern in patterns]
            return action

        return register

    def means(self, pattern: str, meaning: Any) -> None:
        self.rule(pattern)(lambda phrase: meaning)

    @cached_property
    def _compiled(self) -> list[tuple[_Part, Callable[..., Any] | None]]:
        return [(_compile(pattern), action) for pattern, action in self._rules]

    @cached_property
    def part(self) -> _Part:
        first = frozenset().union(*(part.first for part, _ in self._compiled))
        if self._rules[0][1] is None:
            return _Part(
                lambda chart, at: [(node.end, node.children) for node in self.nodes(chart, at)], first
            )
        return _Part(self._bound, first)

    def _bound(self, chart: Chart, at: int) -> Parses:
        """One parse for each length, or the readings of a phrase's parts would multiply."""
        alike = ((end, [*nodes]) for end, nodes in groupby(self.nodes(chart, at), lambda node: node.end))
        return [(end, ((self.name, Node(at, end, readings=nodes)),)) for end, nodes in alike]

    def nodes(self, chart: Chart, at: int) -> list[Node]:
        """Every reading that starts here, the longest first, then in the order of the rules."""
        if (self.name, at) not in chart.known:
            nodes = [
                Node(at, end, action, bindings)
                for part, action in self._compiled
                if not part.first.isdisjoint(chart.keys[at])
                for end, bindings in part.match(chart, at)
                if end > at
            ]
            chart.known[self.name, at] = sorted(nodes, key=lambda node: -node.end)[:_MAX_PARSES]
        return chart.known[self.name, at]


CATEGORIES: dict[str, Category] = {}


def _compile(pattern: str) -> _Part:
    pieces = re.findall(r"'[^' ]+'|<\w+>|\w+:|[\w'-]+|\S", pattern)
    return _read_choice(pieces[::-1])


def _read_choice(pieces: list[str]) -> _Part:
    options: list[list[_Part]] = [[]]
    while pieces and pieces[-1] not in (")", "]"):
        if pieces[-1] == "|":
            pieces.pop()
            options.append([])
        else:
            options[-1].append(_read_part(pieces))
    return _choice([_sequence(parts) for parts in options])


def _read_part(pieces: list[str]) -> _Part:
    piece = pieces.pop()
    if piece.endswith(":"):
        return _named(piece[:-1], _read_part(pieces))
    if piece in ("(", "["):
        part = _read_choice(pieces)
        if pieces.pop() == "]":
            part = _choice([part, _sequence([])])
    elif piece.startswith("<"):
        part = CATEGORIES[piece[1:-1]].part
    else:
        part = _one_of(frozenset({piece if piece.isupper() else _key(piece)}))
    if pieces and pieces[-1] == "*":
        pieces.pop()
        return _repeated(part)
    return part


def _key(piece: str) -> str:
    return piece[1:-1] if piece.startswith("'") and piece.endswith("'") else stem(piece)


def _one_of(keys: Keys) -> _Part:
    return _Part(lambda chart, at: () if keys.isdisjoint(chart.keys[at]) else ((at + 1, ()),), keys)


def _choice(options: list[_Part]) -> _Part:
    def match(chart: Chart, at: int) -> Parses:
        keys = chart.keys[at]
        able = (option for option in options if option.optional or not option.first.isdisjoint(keys))
        return [parse for option in able for parse in option.match(chart, at)]

    if len(options) == 1:
        return options[0]
    first = frozenset().union(*(option.first for option in options))
    return _Part(match, first, any(option.optional for option in options))


def _sequence(parts: list[_Part]) -> _Part:
    def match(chart: Chart, at: int) -> Parses:
        parses: Parses = [(at, ())]
        for part in parts:
            if not (parses := _extended(parses, part, chart)):
                break
        return parses

    if len(parts) == 1:
        return parts[0]
    first: Keys = frozenset()
    for part in parts:
        first |= part.first
        if not part.optional:
            return _Part(match, first)
    return _Part(match, first, optional=True)


def _extended(parses: Parses, part: _Part, chart: Chart) -> Parses:
    longer = [(end, bound + more) for at, bound in parses for end, more in part.match(chart, at)]
    return longer if len(longer) <= _MAX_PARSES else sorted(longer, key=lambda one: -one[0])[:_MAX_PARSES]


def _repeated(part: _Part) -> _Part:
    def match(chart: Chart, at: int) -> Parses:
        parses: list[tuple[int, Bindings]] = []
        latest: Parses = [(at, ())]
        while latest:
            parses += latest
            latest = _extended(latest, part, chart)
        return parses

    return _Part(match, part.first, optional=True)


def _named(name: str, part: _Part) -> _Part:
    def match(chart: Chart, at: int) -> Parses:
        return [
            (end, (*bound, (name, Node(at, end))) if end > at else bound)
            for end, bound in part.match(chart, at)
        ]

    return _Part(match, part.first, part.optional)
