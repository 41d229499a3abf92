"""Paths as specs write them."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl

from holdout.plan.english import name_parts, root, singular
from holdout.plan.tokens import METHOD_FORMS, Token

PARAMETER = re.compile(r"\$?\{\{?([\w.-]+)\}\}?|(?<=[/=]):(\w+)|<(?:\w+:)?([\w-]+)>")
_ORIGIN = re.compile(r"^(https?://[^/?]+|(\$\{?\w+\}?|\{\{?\w+\}\}?)(?=/))")
_PLACE = re.compile(r"(page )?(offset|cursor|after)|page( number| no| index| token)?|skip|next token")
_SIZE = re.compile(r"(page )?(limit|size)|pagesize|per ?page|take|top|count|max( results| items)?")


def method_of(token: Token) -> str | None:
    """`POST`, "POST" or POSTs."""
    return METHOD_FORMS.get(token.text)


def is_path(token: Token) -> bool:
    return token.kind not in ("word", "mark") and _could_be_a_path(token.text)


@lru_cache(maxsize=1024)
def _could_be_a_path(text: str) -> bool:
    return bool(text.startswith("/") or _ORIGIN.match(text)) and not re.search(r"\s|^/\^", text)


@lru_cache(maxsize=1024)
def split_target(target: str) -> tuple[str, tuple[tuple[str, str], ...]]:
    """The path, rebased and with each parameter as `{name}`, and the query."""
    target = PARAMETER.sub(lambda found: f"{{{found[found.lastindex or 0]}}}", _ORIGIN.sub("", target))
    path, _, query = target.partition("?")
    return path or "/", tuple(parse_qsl(query, keep_blank_values=True))


@lru_cache(maxsize=4096)
def pattern_of(path: str) -> str:
    """The same for two spellings of one route."""
    return re.sub(r"\$?\{[^}]*\}", "{}", path).rstrip("/")


@lru_cache(maxsize=1024)
def noun_of(collection: str) -> str:
    """`kiln` for /v1/kilns, and `line item` for /orders/{id}/line-items."""
    return singular(" ".join(name_parts(collection.rstrip("/").rpartition("/")[2])))


def id_sources(collection: str, parameter: str = "id") -> list[str]:
    """Where the answer that made a thing may have the value of its route's parameter."""
    noun, words = name_parts(noun_of(collection)), name_parts(parameter)
    words = [*noun, "id"] if words in (["id"], noun) else words
    names = [parameter, *_spellings(words), *words[-1:]]
    envelopes = ["$", "$.data", *(f"$.{one}" for one in _spellings(noun))]
    sources = (f"{envelope}.{name}" for envelope in envelopes for name in names)
    return [*dict.fromkeys(one for one in sources if re.fullmatch(r"\$(\.[A-Za-z_]\w*)+", one))]


def _spellings(words: list[str]) -> list[str]:
    return ["_".join(words), "".join([*words[:1], *map(str.title, words[1:])])]


def picks_a_page(parameter: str) -> bool:
    return bool(_PLACE.fullmatch(" ".join(name_parts(parameter))))


def sizes_a_page(parameter: str) -> bool:
    return bool(_SIZE.fullmatch(" ".join(name_parts(parameter))))


def is_paging(parameter: str) -> bool:
    return picks_a_page(parameter) or sizes_a_page(parameter)


def says_no_more_follow(check: Mapping[str, Any]) -> bool:
    """As `has_more` false, `next` null and `last` true do."""
    name, value = str(check.get("at")).rpartition(".")[2], check.get("value")
    is_none_left = re.search(r"(?i)more|next", name) and (value is False or value is None)
    return check["op"] == "equals" and bool(is_none_left or (name == "last" and value is True))


def is_named_after(collection: str, verb: str) -> bool:
    """As /enrolments is after "enrols", and /applications after "applied"."""
    noun, action = noun_of(collection), root(verb).removesuffix("y")
    return (
        collection.endswith("s")
        and len(action) > 2
        and bool(re.fullmatch(rf"{re.escape(action)}(e|l|l?ment|ing|(ic)?ation|ion)?", noun))
    )
