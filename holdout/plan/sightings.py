"""Requests that a spec shows to succeed. They lend their shape to criteria that give none."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from holdout.plan.english import name_parts, stems
from holdout.plan.placeholders import literal
from holdout.plan.routes import is_path, method_of, split_target
from holdout.plan.tokens import Token, tokenize

_ANSWER = stems("then return respond response answer yield status get give →")
_REFUSAL = stems("rejected refused reject invalid fail not")
_HTML_TAGS = "a|b|i|p|br|div|span|html|head|body|form|script|img|h[1-6]|ul|li|table|em|strong"
_XML_TAGS = "rss|feed|channel|urlset"
_STAND_IN = re.compile(rf"\.\.\.|…|<(?!(?:{_HTML_TAGS}|{_XML_TAGS})\b)[^<>/]+>")
_HEADER = re.compile(r"([A-Z][\w-]+): +([^<>{}$]+)")
_FREE_TEXT = {"name", "title", "label", "username", "slug", "text", "description", "content", "key", "sku"}


@dataclass(frozen=True)
class Sighting:
    method: str
    path: str
    body: Any
    headers: dict[str, str]


def sightings_in(text: str) -> Iterator[Sighting]:
    tokens = tokenize(text)
    starts = [index for index, token in enumerate(tokens) if method_of(token)]
    for start, end in zip(starts, [*starts[1:], len(tokens)], strict=False):
        words = tokens[start + 1 : end]
        answer = next((index for index, token in enumerate(words) if _starts_answer(token)), len(words))
        request = words[:answer]
        target = next((token for token in request[:8] if is_path(token)), None)
        status = next((token.text for token in words[answer:] if re.fullmatch(r"[1-5]\d\d", token.text)), "")
        if target is None or (status in ("404", "405") and "{" not in split_target(target.text)[0]):
            continue
        succeeds = status < "4" if status else not any(token.key in _REFUSAL for token in words)
        bodies = [token.value for token in request if isinstance(token.value, dict)] if succeeds else []
        body = _made_unique("", bodies[0]) if bodies and not is_sketch(bodies[0]) else None
        headers = _headers(request) if succeeds else {}
        yield Sighting(method_of(tokens[start]) or "", split_target(target.text)[0], body, headers)


def is_sketch(value: Any) -> bool:
    """Whether it holds a stand-in such as "..." or "<6 chars>" where data should be."""
    if isinstance(value, dict | list):
        return any(map(is_sketch, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and bool(_STAND_IN.fullmatch(value))


def _starts_answer(token: Token) -> bool:
    return token.key in _ANSWER or "must" in token.after or "shall" in token.after


def _headers(request: Sequence[Token]) -> dict[str, str]:
    lines = (_HEADER.fullmatch(token.text) for token in request)
    return {line[1]: line[2] for line in lines if line and not line[2].endswith("...")}


def _made_unique(name: str, value: Any) -> Any:
    """Only names and addresses change: any other string may be one of a few allowed values."""
    if isinstance(value, dict):
        return {key: _made_unique(key, item) for key, item in value.items()}
    last_word = "".join(name_parts(name)[-1:])
    if isinstance(value, str) and re.fullmatch(r"[\w.+-]+@[\w.-]+", value):
        return f"${{unique:{last_word}}}@{value.partition('@')[2]}"
    if isinstance(value, str) and last_word in _FREE_TEXT and value.strip():
        if value.isupper() and len(value) > 2:
            return f"{literal(value)}${{number:{last_word}}}"
        return f"{literal(value)}${{unique:{last_word}}}"
    return literal(value)
