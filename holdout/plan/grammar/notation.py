"""The notation that the grammar is written in, compiled to a graph of states.

A pattern is made of words (which match by stem), `'x'` marks, TERMINALS, `<categories>`, `[optional]`
parts, `(one | other)` choices and `part*` repeats. `name:part` hands the part's first token to the rule's
action; a category with actions is handed over under its own name.
"""

import re
from collections.abc import Iterator

from holdout.plan.english import stem

_PIECE = re.compile(r"'[^' ]+'|<\w+>|\w+:|[\w'-]+|\S")
_CLOSING = (")", "]")


class State:
    """It takes a token with `key`, or a phrase of `category`, or else nothing. `then` are its ways on."""

    __slots__ = ("category", "closes", "key", "opens", "then")

    def __init__(self, *then: "State", key: str = "", category: str = "", opens: str = "", closes: str = ""):
        self.then, self.key, self.category, self.opens, self.closes = then, key, category, opens, closes

    def steps(self, names: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], "State"]]:
        """The next states that take something or end, the best first, with the names that begin there."""
        if self.key or self.category or not self.then:
            yield names, self
            return
        names = (*names, self.opens) if self.opens else names[: len(names) - (names[-1:] == (self.closes,))]
        for state in self.then:
            yield from state.steps(names)


def compiled(pattern: str, end: State) -> State:
    """It is read from its last piece to its first, so that each part knows what comes after it."""
    return _choice(_PIECE.findall(pattern), end)


def _choice(pieces: list[str], end: State) -> State:
    options = [end]
    while pieces and pieces[-1] not in ("(", "["):
        if pieces[-1] == "|":
            pieces.pop()
            options.append(end)
        else:
            options[-1] = _part(pieces, options[-1])
    return State(*options[::-1]) if len(options) > 1 else options[0]


def _part(pieces: list[str], then: State) -> State:
    piece = pieces.pop()
    if piece == "*":
        loop = State()
        loop.then = (then, _part(pieces, loop))
        return loop
    if piece in _CLOSING:
        then = State(then)  # A name before the brackets closes here.
        state = _choice(pieces, then)
        state = State(state, then) if pieces.pop() == "[" else state
    elif piece.startswith("<"):
        state = State(then, category=piece[1:-1])
    else:
        is_quoted = piece.startswith("'") and piece.endswith("'")
        state = State(then, key=piece[1:-1] if is_quoted else piece if piece.isupper() else stem(piece))
    while pieces and pieces[-1].endswith(":"):
        state = State(state, opens=pieces.pop()[:-1])
        then.closes = state.opens if piece in _CLOSING else then.closes
    return state
