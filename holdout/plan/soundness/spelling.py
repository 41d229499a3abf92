"""Whether a token spells a name, a value or a route of a plan."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

from holdout import exact_json
from holdout.plan.english import name_parts, root, roots
from holdout.plan.placeholders import PLACEHOLDER, placeholders_in
from holdout.plan.routes import is_path, split_target
from holdout.plan.tokens import Token
from holdout.plan.types import Step

Pair = tuple[str, Any]
_PAIR = re.compile(r"""["']?(\$?[*\w.\[\]-]+)["']?\s*(?::|={1,3}|!==?|[<>]=?)\s*(.*)""")
_FREE_TEXT = roots("name title label description summary subject text content message comment note reason")
_NOT_DATA = re.compile(r"\\u[0-9a-fA-F]{4}|\\.|\$?\{[\w:.+-]+\}|[^\x21-\x7e]|[\"'{}\[\],:]")


@lru_cache(maxsize=4096)
def name_roots(name: str) -> frozenset[str]:
    return frozenset(root(part) for part in name_parts(PLACEHOLDER.sub("", name)) if not part.isdigit())


def is_free_text(field: str) -> bool:
    """A planner may write anything there, so what it writes shows nothing."""
    return not _FREE_TEXT.isdisjoint(name_roots(field))


def unescaped(text: str) -> str:
    return text.replace("$${", "${")


def spells(token: Token, value: Any) -> bool:
    return bool(spellings_of(value, [token]))


def spellings_of(value: Any, tokens: Sequence[Token]) -> list[Token]:
    if isinstance(value, str):
        text = unescaped(value)
        lower = text.lower()
        return [
            one
            for one in tokens
            if (one.text.lower() == lower if one.kind == "word" else text in (one.text, one.value))
            and one.kind != "mark"
        ]
    if isinstance(value, dict | list):
        # Without punctuation and placeholders, JSON that was typed loosely still compares.
        return [
            one
            for one in tokens
            if one.kind != "mark"
            and one.text.lstrip().startswith(("{", "["))
            and _NOT_DATA.sub("", one.text) == _NOT_DATA.sub("", unescaped(exact_json.dumps(value)))
        ]
    return [
        one
        for one in tokens
        if one.value == value
        and isinstance(one.value, bool) == isinstance(value, bool)
        and one.kind != "mark"
    ]


def spells_route(token: Token, path: str, query: Mapping[str, Any]) -> bool:
    """A `{name}` in the token stands for any one segment, and a proxy's prefix may be left out."""
    if not is_path(token):
        return False
    route, wanted = split_target(token.text)
    ours, theirs = unquote(path).split("/"), unquote(route).split("/")
    prefix = "/".join(ours[: len(ours) - len(theirs) + 1])
    sent = [(name, unescaped(str(value))) for name, value in leaves(dict(query))]
    return (
        len(ours) >= len(theirs)
        and bool(re.fullmatch(r"(/api)?(/v\d+)?", prefix))
        and all(said == own or "{" in said for said, own in zip(theirs[:0:-1], ours[::-1], strict=False))
        and all((name, value) in sent or (value[:1] == "{" and name in query) for name, value in wanted)
    )


def spells_link(token: Token, link: str) -> bool:
    path, _, query = link.partition("?")
    return spells_route(token, path, dict(split_target(f"/?{query}")[1]))


def pairs_in(token: Token) -> list[tuple[str, Token]]:
    """The names and values that one token holds, as `limit=2&page=1` and `Accept: text/csv` do."""
    if token.kind not in ("code", "string", "bare") or {":", "=", "<", ">"}.isdisjoint(token.text):
        return []
    is_a_query = re.fullmatch(r"\??[\w\[\]]+=\S*", token.text)
    pieces = token.text.lstrip("?").split("&") if is_a_query else [token.text]
    return [(pair[1], Token("code", pair[2], 0, 0)) for pair in map(_PAIR.fullmatch, pieces) if pair]


def spells_table(token: Token, sent: Sequence[Pair]) -> bool:
    """Whether it is a table whose every cell the plan sends, in one step or several."""
    if token.kind != "table":
        return False
    parts = {exact_json.dumps(part).strip('"') for pair in sent for part in pair}
    cells = {cell.strip() for cell in token.text.split("|") if cell.strip(" \n:-")}
    return cells <= parts | {"name", "key", "field", "header", "parameter", "value"}


def leaves(value: Any, name: str = "") -> Iterator[Pair]:
    """Each scalar in a value, with the name of the member that holds it."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from leaves(item, key)
    elif isinstance(value, list):
        for item in value:
            yield from leaves(item, name)
    else:
        yield name, value


def sent_by(step: Step) -> dict[str, Any]:
    names = ("path", "query", "headers", "json_body", "form", "text", "target", "value", "params")
    fields = vars(step)
    return {name: fields[name] for name in names if fields.get(name) is not None}


def sources_of(value: Any, steps: Sequence[Step]) -> list[str]:
    """Where these steps capture the value's placeholders from."""
    if not (names := [name for name, _ in placeholders_in(value)]):
        return []
    captures = (getattr(step, "capture", {}) for step in steps)
    return [source for one in captures for name in names if name in one for _, source in leaves(one[name])]
