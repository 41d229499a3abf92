"""Finds the phrases of a category that start at a token."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import groupby
from typing import Any, TypeVar

from holdout.plan.grammar.notation import State, compiled

Keys = frozenset[str]
Action = TypeVar("Action", bound=Callable[..., Any])
Bindings = tuple[tuple[str, "Node"], ...]
Steps = list[tuple[tuple[str, ...], State]]

# A phrase with more readings than this is too tangled to trust, and would cost too much to try.
_MAX_PARSES = 128
_MAX_WAYS_TO_A_STATE = 12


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
    def named(self) -> dict[str, list["Node"]]:
        named: dict[str, list[Node]] = {}
        for name, node in self.children:
            named.setdefault(name, []).append(node)
        return named


@dataclass(eq=False)
class Chart:
    keys: tuple[Keys, ...]
    """For each token, the words and terminals that it can stand for; then an empty set for the end."""
    parses: dict[tuple["Category", int], list[tuple[int, Bindings]]] = field(default_factory=dict)


class Category:
    """A kind of phrase, such as a request or a value: any of its rules can stand for it."""

    def __init__(self, name: str, *patterns: str) -> None:
        assert name not in _CATEGORIES, name
        _CATEGORIES[name] = self
        self.name = name
        self._rules: list[tuple[str, Callable[..., Any] | None]] = [(pattern, None) for pattern in patterns]
        self._actions: dict[State, Callable[..., Any] | None] = {}
        self._known_steps: dict[tuple[State, Keys], Steps] = {}

    def rule(self, *patterns: str) -> Callable[[Action], Action]:
        def register(action: Action) -> Action:
            self._rules += [(pattern, action) for pattern in patterns]
            return action

        return register

    def means(self, pattern: str, meaning: Any) -> None:
        self.rule(pattern)(lambda phrase: meaning)

    def nodes(self, chart: Chart, at: int) -> list[Node]:
        """Every reading that starts here, the longest first, then in the order of the rules."""
        found: list[Node] = []
        ways: dict[tuple[State, int], int] = {}

        def walk(state: State, place: int, bound: Bindings) -> None:
            for names, step in self._steps(state, chart.keys[place]):
                named = (*bound, *((name, Node(place, place + 1)) for name in names)) if names else bound
                if step.key:
                    walk(step.then[0], place + 1, named)
                elif step.category:
                    for end, more in _CATEGORIES[step.category]._parses(chart, place):
                        ways[step, end] = count = ways.get((step, end), 0) + 1
                        if count <= _MAX_WAYS_TO_A_STATE:
                            walk(step.then[0], end, named + more)
                elif place > at:
                    found.append(Node(at, place, self._actions[step], bound))

        walk(self._start, at, ())
        return sorted(found, key=lambda node: -node.end)[:_MAX_PARSES] if len(found) > 1 else found

    def _parses(self, chart: Chart, at: int) -> list[tuple[int, Bindings]]:
        """With actions, one parse for each length, or the readings of a phrase's parts would multiply."""
        if (parses := chart.parses.get((self, at))) is None:
            nodes = self.nodes(chart, at)
            if self._rules[0][1] is None:
                parses = [(node.end, node.children) for node in nodes]
            else:
                alike = groupby(nodes, lambda node: node.end)
                parses = [(end, ((self.name, Node(at, end, readings=[*some])),)) for end, some in alike]
            chart.parses[self, at] = parses
        return parses

    @cached_property
    def _start(self) -> State:
        self._actions = {State(): action for _, action in self._rules}
        return State(
            *(compiled(pattern, end) for (pattern, _), end in zip(self._rules, self._actions, strict=True))
        )

    @cached_property
    def _first(self) -> Keys:
        steps = [step for _, step in self._start.steps()]
        inner = {step.category for step in steps if step.category}
        return frozenset(step.key for step in steps).union(*(_CATEGORIES[name]._first for name in inner))

    def _steps(self, state: State, keys: Keys) -> Steps:
        """Those that a token with these keys may take."""
        if (steps := self._known_steps.get((state, keys))) is None:
            steps = self._known_steps[state, keys] = [
                (names, step)
                for names, step in _all_steps(state)
                if step.key in keys
                or not step.then
                or (step.category and _CATEGORIES[step.category]._first & keys)
            ]
        return steps


@cache
def _all_steps(state: State) -> Steps:
    return [*state.steps()]


_CATEGORIES: dict[str, Category] = {}
