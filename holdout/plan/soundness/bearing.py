"""What a step or a check has to do with a clause."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from holdout import exact_json
from holdout.plan.english import BYTES, SECONDS, name_parts, root
from holdout.plan.placeholders import PLACEHOLDER
from holdout.plan.soundness.clauses import Clause, word_of
from holdout.plan.tokens import Token
from holdout.plan.types import Browse, Plan, Step


@dataclass
class Bearing:
    facets: set[str] = field(default_factory=set)
    """The aspects of it that the clause speaks of. No two clauses may rest on the same one."""
    covers: set[Token] = field(default_factory=set)
    """The clause's tokens that it answers for."""
    specific: bool = False
    """It is so particular to the clause that a word or two that no table has can be forgiven."""

    def cover_words(self, clause: Clause, words: frozenset[str] | set[str]) -> bool:
        found = {token for token in clause.tokens if word_of(token) in words}
        self.covers |= found
        return bool(found)

    def cover_name(self, clause: Clause, name: str) -> bool:
        """The tokens that spell a field, header or route, whole or in part."""
        parts = name_roots(name)
        found = {
            token
            for token in clause.tokens
            if token.kind in ("word", "code", "string") and (own := name_roots(token.text)) and own <= parts
        }
        self.covers |= found
        return bool(found)

    def cover_value(self, clause: Clause, value: Any) -> bool:
        found = {token for token in clause.tokens if spells(token, value)}
        if isinstance(value, str) and not found and (plain := unescaped(value).strip()):
            found = _tokens_within(clause, plain)
        self.covers |= found
        return bool(found)

    def cover_measure(self, clause: Clause, amount: Any, units: dict[str, int | Decimal], slack: int = 0) -> bool:
        """Such as "2 minutes" for 120, or "a minute" for 60."""
        for before, unit in zip([None, *clause.tokens], clause.tokens, strict=False):
            if unit.key in units:
                count = before.number if before and before.number is not None else 1
                if abs(Decimal(str(amount)) - count * units[unit.key]) <= slack:
                    self.covers |= {unit, before} if before and before.number is not None else {unit}
                    return True
        return False

    def cover_seconds(self, clause: Clause, seconds: Any) -> bool:
        return self.cover_measure(clause, seconds, SECONDS)

    def cover_size(self, clause: Clause, size: int) -> bool:
        return self.cover_measure(clause, size, BYTES, slack=1024)


def name_roots(name: str) -> set[str]:
    return {root(part) for part in name_parts(PLACEHOLDER.sub("", name)) if not part.isdigit()}


def unescaped(text: str) -> str:
    return text.replace("$${", "${")


def spells(token: Token, value: Any) -> bool:
    """Whether the token is this value, or holds it as a pair does: `count: 3`."""
    if token.kind == "mark":
        return False
    if isinstance(value, dict | list):
        return token.kind != "word" and _letters(token.text) == _letters_of(value, token.text)
    if isinstance(value, str):
        plain = unescaped(value)
        return plain in (token.text, token.value) or (token.kind == "word" and plain.lower() == token.text.lower())
    return token.value == value and isinstance(token.value, bool) == isinstance(value, bool)


def _letters(text: str) -> str:
    """JSON without its punctuation or placeholders, so that loosely typed JSON still compares."""
    return re.sub(r"\\u[0-9a-fA-F]{4}|\\.|\$?\{[\w:.+-]+\}|[^\x21-\x7e]|[\"'{}\[\],:]", "", text)


def _letters_of(value: Any, written: str) -> str:
    return _letters(unescaped(exact_json.dumps(value))) if written.lstrip()[:1] in ("{", "[") else "\0"


def _tokens_within(clause: Clause, text: str) -> set[Token]:
    """The tokens that a value of several words spans."""
    found = re.search(rf"(?<!\w){re.escape(text)}(?!\w)", clause.text, re.IGNORECASE)
    if not found:
        return set()
    start, end = (clause.tokens[0].start + edge for edge in found.span())
    return {token for token in clause.tokens if start <= token.start and token.end <= end}


def leaves(value: Any, name: str = "") -> Iterator[tuple[str, Any]]:
    """Each scalar in a value, with the name of the member that holds it."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(item, key)
    elif isinstance(value, list):
        for item in value:
            yield from leaves(item, name)
    else:
        yield name, value


def pairs_in(token: Token) -> list[tuple[str, Token]]:
    """The names and values that one token holds, as `limit=2&page=1`, `Accept: text/csv` and a table do."""
    if token.kind == "table":
        return [("", Token("bare", cell.strip(), 0, 0)) for cell in token.text.split("|") if cell.strip(" \n:-")]
    if token.kind not in ("code", "string", "bare"):
        return []
    pieces = token.text.lstrip("?").split("&") if re.match(r"\??[\w\[\]]+=\S*$", token.text) else [token.text]
    found = [re.fullmatch(r"""["']?([\w.\[\]-]+)["']?\s*(?::|==?|!=|[<>]=?)\s*(.*)""", piece) for piece in pieces]
    return [(pair[1], Token("code", pair[2], 0, 0)) for pair in found if pair]


def sent_by(step: Step) -> dict[str, Any]:
    names = ("path", "query", "headers", "json_body", "form", "text", "target", "value", "params")
    return {name: getattr(step, name) for name in names if getattr(step, name, None) is not None}


def sent_in(plan: Plan) -> list[tuple[str, Any]]:
    """Each value that the plan sends, with the name of its field."""
    typed = [(step.target, step.value) for step in plan.steps if isinstance(step, Browse)]
    return [*typed, *(leaf for step in plan.steps for leaf in leaves(sent_by(step)))]
