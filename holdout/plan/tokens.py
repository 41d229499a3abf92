"""A criterion's words as tokens. Quotes, backticks, paths and JSON stay whole; markup is dropped."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from holdout import exact_json
from holdout.plan.english import NUMBERS, ORDINALS, root, stem
from holdout.plan.plainer import in_plainer_words
from holdout.plan.restating import restated
from holdout.plan.scanning import METHODS, scan
from holdout.plan.titles import title_end

_ENDINGS = ("", "s", "es", "S", "ed", "d", "ing", "ting")
METHOD_FORMS = {method + ending: method for method in METHODS.split("|") for ending in _ENDINGS}
_IDENTIFIER = re.compile(r"\w[_.\[]|[a-z][A-Z]|[A-Z]\w*-[A-Z]|^(ETag|Location)$")
_AN_ID = re.compile(
    r"(?P<ID>id|ID)|(?P<DATA_ID>(\$\.)?[a-z]+\.id)|(?P<PLACEHOLDER>\{\w*[iI]d\}|:\w*[iI]d)|(?P<VARIABLE>\{\w+\})"
)
_A_HEADER_OR_A_TYPE = re.compile(
    r"(?P<HEADER>[A-Z]\w*(-[A-Z]\w*)+|ETag|Location)|(?P<MEDIA>(application|text|image)/.+)"
)
_QUOTED = re.compile(r"'[^']*'|“[^”]*”|‘[^’]*’")
_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_ORDINAL = re.compile(r"([0-9]{1,6})(st|nd|rd|th)")
_MARKS = {
    "—": ";",
    "–": ";",
    "-": ";",
    "--": ";",
    "=>": "→",
    "->": "→",
    "==": "=",
    "≤": "<=",
    "≥": ">=",
    "+": "and",
    "&": "and",
}
# Words that change nothing in what is sent or checked.
_SILENT = frozenset(["the", "a", "an", "must", "shall", "should", "will", "do", "does", "did", "also", "too"])
_SHORT_FORMS = {"w/": "with", "w/o": "without"}
MODALS = frozenset({"must", "shall", "should", "will"})


@dataclass(slots=True, eq=False)
class Token:
    kind: str
    """word, mark, number, string, code, bare (a literal with no quotes), path, json, block or table."""
    text: str
    """Without its quotes or fence."""
    start: int
    end: int
    key: str = ""
    """The stem of a word, or the mark."""
    after: tuple[str, ...] = ()
    """The articles and modals dropped just before it."""
    info: str = ""
    """A block's media type."""
    number: Any = field(init=False)
    """Its value if it is a number in figures or in words, else None."""
    ordinal: int | None = field(init=False)
    value: Any = field(init=False)
    """Quotes make a string, and anything else is JSON if it can be. Tokens share it, so never change it."""
    root: str = field(init=False)
    """The coarser stem of a word, or the mark; empty for a literal."""

    def __post_init__(self) -> None:
        self.number, self.ordinal, self.value = _meanings(self.kind, self.text)
        self.root = root(self.text) if self.kind == "word" else self.key

    @property
    def said(self) -> str:
        """Its text, less the quotes of a `"name"` in backticks."""
        return self.value if isinstance(self.value, str) else self.text

    @property
    def follows_a_modal(self) -> bool:
        return not MODALS.isdisjoint(self.after)


@lru_cache(maxsize=4096)
def _meanings(kind: str, text: str) -> tuple[Any, int | None, Any]:
    number, figures = _number(kind, text), _ORDINAL.fullmatch(text)
    ordinal = int(figures[1]) if figures else ORDINALS.get(text.lower())
    return number, ordinal, text if kind == "string" else _value(kind, text) if number is None else number


def _number(kind: str, text: str) -> Any:
    if kind == "word":
        return NUMBERS.get(text.lower())
    return exact_json.loads(text) if len(text) < 1000 and _NUMBER.fullmatch(text) else None


def _value(kind: str, text: str) -> Any:
    if kind == "code" and _QUOTED.fullmatch(text):
        return text[1:-1]
    try:
        return exact_json.loads(text)
    except ValueError:
        return text


# Each criterion is read twice: for what it shows of the app, and for its own plan.
@lru_cache(maxsize=1024)
def tokenize(text: str) -> tuple[Token, ...]:
    tokens: list[Token] = []
    for kind, content, start, end, info in scan(text, title_end(text), len(text)):
        for word in _uncontracted(content) if kind == "word" and not content.isalpha() else [content]:
            own = "number" if kind == "word" and word.isdecimal() else kind
            key = stem(word) if own == "word" else _MARKS.get(word, word) if own == "mark" else ""
            tokens.append(Token(own, word, start, end, key, (), info))
    return tuple(in_plainer_words(_without_silent_words(restated(_said_once(tokens), _symbol_of))))


def _said_once(tokens: list[Token]) -> list[Token]:
    """Drops the figures of "two (2)"."""
    again = {
        at + step
        for at, word in enumerate(tokens[:-3])
        if word.kind == "word" and word.number is not None
        if [one.text for one in tokens[at + 1 : at + 4]] == ["(", str(word.number), ")"]
        for step in (1, 2, 3)
    }
    return [token for at, token in enumerate(tokens) if at not in again]


def _symbol_of(token: Token) -> str:
    """What a restatement's pattern knows it by."""
    if token.text in METHOD_FORMS:
        return "METHOD"
    if token.kind == "string" and not token.text.startswith(("/", "{")):
        return "STRING"
    if (token.number is not None and token.text != "one") or token.text.endswith("xx"):
        return "NUMBER"
    if found := _AN_ID.fullmatch(token.text):
        return str(found.lastgroup)
    if token.kind != "string" and (found := _A_HEADER_OR_A_TYPE.fullmatch(token.text)):
        return str(found.lastgroup)
    if token.kind in ("word", "mark"):
        return "TICKED" if _IDENTIFIER.search(token.text) else token.key
    if token.text.startswith(("/", "{", "[")):
        return "PATH" if token.text[0] == "/" else "JSON"
    return "TICKED" if token.kind == "code" else "BARE"


def _without_silent_words(tokens: list[Token]) -> list[Token]:
    kept: list[Token] = []
    dropped: list[str] = []
    for token in tokens:
        if token.kind == "word" and token.text.lower() in _SILENT and not _is_a_label(token.text, kept):
            dropped.append(token.text.lower())
            continue
        token.after = tuple(dropped)
        kept.append(token)
        dropped.clear()
    return kept


def _is_a_label(word: str, before: list[Token]) -> bool:
    """The A of "user A" or "equals A" is no article."""
    last = before[-1].text if before else ""
    return (last == "=" and word in "aA") or (word == "A" and last.islower() and before[-1].kind == "word")


def _uncontracted(word: str) -> list[str]:
    word = word.replace("’", "'")
    if word in _SHORT_FORMS:
        return [_SHORT_FORMS[word]]
    if re.fullmatch(r"x\d{1,3}|\d{1,3}x", word):
        return [word.strip("x"), "times"]
    if word.lower() in ("won't", "can't"):
        return ["not"]
    if word.lower().endswith("n't"):
        return [word[:-3], "not"]
    if (counted := word.partition("-"))[0] in NUMBERS and counted[2] in (
        "letter",
        "digit",
        "character",
        "second",
    ):
        return [counted[0], counted[2]]
    if word.endswith(("'ve", "'re")):
        return [word[:-3], "have" if word.endswith("'ve") else "are"]
    if word.lower() in ("it's", "i'm", "there's", "that's", "he's", "she's"):
        return [word[:-2], "is"]
    return [word[:-2], "'s"] if word.endswith("'s") and word[:-2] else [word]
