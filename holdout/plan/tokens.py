"""A criterion's words as tokens. Quotes, backticks, paths and JSON stay whole; markup is dropped."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from holdout import exact_json
from holdout.plan.english import NUMBERS, ORDINALS, root, stem
from holdout.plan.plainer import in_plainer_words
from holdout.plan.restating import restated
from holdout.plan.titles import title_end

METHODS = "GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE"
_ENDINGS = ("", "s", "es", "S", "ed", "d", "ing", "ting")
METHOD_FORMS = {method + ending: method for method in METHODS.split("|") for ending in _ENDINGS}
_IDENTIFIER = re.compile(r"\w[_.\[]|[a-z][A-Z]|[A-Z]\w*-[A-Z]|^(ETag|Location)$")
_AN_ID = re.compile(r"(?P<ID>id|ID)|(?P<DATA_ID>[a-z]+\.id)|(?P<PLACEHOLDER>\{\w*[iI]d\}|:\w*[iI]d)")
_PATH = r"(?:https?://[^\s/`\"']+(?=/)|\$\{?\w+\}?(?=/)|\{\{?\w+\}\}?(?=/))?/[^\s`\"”]*"
_MEDIA = (
    r"(?:application|text|image|audio|video|multipart|\*(?=/\*))/[\w*+-]+(?:\.[\w+-]+)*(?:; ?charset=[\w-]+)?"
)
# A header typed without backticks. Its value ends at a space, unless a further directive follows.
_HEADER_LINE = (
    r"(?:[A-Z]+[a-z]*(?:-[A-Z][A-Za-z]*)+|Accept|Authorization|Location|Origin|Allow|Vary|Referer|Range):[ ]"
    r"(?!(?:the|an?|that|its)\b)(?:Bearer[ ]|Basic[ ])?[\w*/][^\s,;`\"]*(?<![.)])(?![\w/]|[ ][`/])"
    rf"(?:[,;][ ](?:[\w-]+=(?:[\w.-]*\w|\"[^\"]*\")|no-\w+|must-revalidate|private|public|immutable"
    rf"|(?:{METHODS})\b(?![ ]/)))*"
)
_SCAN = re.compile(
    rf"""
    (?:^|(?![ ]))(?:  # No token begins at a space but an indent, so the rest need not be tried there.
    (?P<block>^[ ]*(?P<fence>```+|\"\"\")(?P<info>[^\n`]*)\n(?P<content>(?s:.*?))(?:^[ ]*(?P=fence)|\Z))
    | (?P<table>(?:^[ ]*\|[^\n]*(?:\n|\Z))+)
    | (?P<bullet>\n[ ]*[-*+][ ])
    | (?P<code>``[^`]+``|`[^`]+`)(?:s\b)?
    | (?P<string>(?<!\\)"(?:[^"\\]|\\.)*"|“[^“”]*”|(?<!\w)'[^'\n]*'(?!\w)|(?<!\w)‘[^‘’\n]*’(?!\w))
    | (?P<header>{_HEADER_LINE})
    | (?P<bare>{_MEDIA}|<(?P<tag>[a-z]\w*)>[^<>\n`]{{0,200}}</(?P=tag)>
        |/\^\S*\$/|\\[dw]\S*[^\s.,;]|\^\S*\$|\^\S*[^\s.,;]
        |\d{{4}}-\d\d-\d\d(?:T[\d:.+-]*\dZ?)?|\bv?\d+\.\d+\.\d+(?:-\w+)?
        |[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+|[0-9a-f]{{8}}(?:-[0-9a-f]{{4}}){{3}}-[0-9a-f]{{12}}
        |\?[\w\[\]]+=[^\s`]*[^\s`.,;)*]|\w+=[^\s&=]*(?:&\w+=(?:[^\s&,]*[^\s&,.*])?)+|https?://[^\s/]*\w(?![\w/.:-]*[\w/]))
    | (?P<path>(?<![\w}}]){_PATH})
    | (?P<bracket>[{{\[])
    | (?P<number>(?<![\w.])-?(?:\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+)(?:\.\d+)?
        (?:-(?=char|digit|letter|second|minute|byte|item)|(?=(?:ms|s|[KkMm]i?B)\b|[^\w-]|$)))
    | (?P<word>w/(?=[ ])|[$@]?\w(?:\w|[.'’-](?=\w)|\[(?:-?\d+|\*)?\])*|\$(?:\.\w+|\[(?:-?\d+|\*)\])+)
    | (?P<mark>->|=>|[<>=!]=|(?<=\s)--?(?=\s)|[^\s\w*]))
    """,
    re.VERBOSE | re.MULTILINE,
)
# The subject of an EARS requirement is a name from its glossary, and stands for the app.
_GLOSSARY_NAME = re.compile(
    r"(?:(?<=THE )[A-Z]\w*|(?<=[Tt]he )[A-Z]\w*_\w+)(?: [A-Z]\w*){0,3}?(?= (?:SHALL|MUST) (?!be ))"
)
_SPLIT_APART = re.compile(
    rf"({METHODS})\s*([|/,]\s*({METHODS})\s*)*\s(/|http)|(HTTP )?[1-5]\d\d [A-Z]|HTTP \d"
)
_A_TIME = re.compile(r"\d+(\.\d+)? ?(ms|s|seconds?)")
_BEFORE_A_TIME = re.compile(r"\b(within|under|than|after|for|waits?) $")
_BEFORE_A_STATUS = re.compile(
    r"(?i)\b((response|status|answer) (\w+ )?(be|is)|returns?|gets?|receives?)( an?)? $"
)
_QUOTED = re.compile(r"'[^']*'|“[^”]*”|‘[^’]*’")
_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")
_ORDINAL = re.compile(r"([0-9]{1,6})(st|nd|rd|th)")
_JSON_PIECE = re.compile(r'(?<!\\)"(?:[^"\\]|\\.)*"|[\[\]{}]')
_READ_AS = {"bullet": "mark", "header": "code"}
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
# The `"ownerId": "<the returned id>"` of a body. A noun in it must be the key's own.
_ID_STAND_IN = re.compile(
    r"""("(?:(\w+?)[_-]?id|id)"\s*:\s*)"?<(?:(?:the|that|its) )?(?:(?:returned|created|new) )?"""
    r"""(?:\2(?:'s)?[ _-]?)?id(?: returned| from (?:the |that )?response| of (?:the|that) \2)?>"?""",
    re.IGNORECASE,
)
_FOLLOWED_BY_THE_ID = re.compile(
    r"\s+followed\s+by\s+(the|its)\s+((new|returned)\s+)?`?(?P<name>id|code|slug|\w+_id|\w+Id)\b`?(\s+in\s+the\s+response(\s+body)?)?(?=\s*([,.;]|and\b|$))"
)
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
    for kind, content, start, end, info in _scan(text, title_end(text), len(text)):
        for word in _uncontracted(content) if kind == "word" and not content.isalpha() else [content]:
            own = "number" if kind == "word" and word.isdecimal() else kind
            key = stem(word) if own == "word" else _MARKS.get(word, word) if own == "mark" else ""
            tokens.append(Token(own, word, start, end, key, (), info))
    return tuple(in_plainer_words(_without_silent_words(restated(tokens, _symbol_of))))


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
    if token.kind in ("word", "mark"):
        return "CODE" if _IDENTIFIER.search(token.text) else token.key
    if token.text.startswith(("/", "{", "[")):
        return "PATH" if token.text[0] == "/" else "JSON"
    return "CODE" if token.kind == "code" else "LITERAL"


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
    if word == "w/":
        return ["with"]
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
    if word.lower() in ("it's", "i'm", "there's", "that's"):
        return [word[:-2], "is"]
    return [word[:-2], "'s"] if word.endswith("'s") else [word]


def _scan(text: str, position: int, end: int) -> Iterator[tuple[str, str, int, int, str]]:
    brackets_close = True
    while found := _SCAN.search(text, position, end):
        kind = found.lastgroup or ""
        content, start, position = found[kind], found.start(), found.end()
        if kind == "word" and content[0].isupper() and (name := _GLOSSARY_NAME.match(text, start)):
            content, position = "system", name.end()
        elif kind in ("code", "string"):
            edge = 2 if content.startswith("``") else 1
            if _is_only_marked_up(kind, content[edge:-edge], text[max(start - 30, 0) : start]):
                yield from _scan(text, start + edge, position - edge)
                continue
            content = _unquoted(kind, content[edge:-edge])
        elif kind == "bracket":
            closed = _bracket_end(text, start, end) if brackets_close else None
            brackets_close = closed is not None
            position = closed or position
            kind, content = "json" if closed else "mark", text[start:position]
        elif kind == "path":
            content = _without_punctuation(content)
            position = start + len(content)
        elif kind in _READ_AS:
            kind, content = _READ_AS[kind], ";" if kind == "bullet" else content.removesuffix("**")
        elif kind == "block":
            content = found["content"].removesuffix("\n")
        elif kind == "number":
            content = content.replace(",", "").removesuffix("-")
        if content.endswith("/") and (followed := _FOLLOWED_BY_THE_ID.match(text, position)):
            content, position = f"{content}{{{followed['name']}}}", followed.end()
        if "<" in content and kind in ("code", "json", "block"):
            content = _ID_STAND_IN.sub(r'\1"{id}"', content)
        yield kind, content, start, position, (found["info"] or "").strip()


def _is_only_marked_up(kind: str, inner: str, before: str) -> bool:
    """A request, a status or a time is read by its words. In quotes, "404 Not Found" may be a message."""
    if kind == "code":
        return bool(_SPLIT_APART.match(inner) or (_A_TIME.fullmatch(inner) and _BEFORE_A_TIME.search(before)))
    return bool(_SPLIT_APART.match(inner) and (not inner[0].isdigit() or _BEFORE_A_STATUS.search(before)))


def _unquoted(kind: str, inner: str) -> str:
    unwrapped = re.sub(r"\n *", " ", inner)
    return unwrapped.strip() if kind == "code" else unwrapped.replace('\\"', '"')


def _without_punctuation(path: str) -> str:
    # The dots of `?q=...` are a sketch, not the end of a sentence.
    return path if path.endswith("...") else re.sub(r"\*\*$", "", path.rstrip(".,;:)'!")).rstrip(".,;:")


def _bracket_end(text: str, start: int, end: int) -> int | None:
    depth = 0
    for piece in _JSON_PIECE.finditer(text, start, end):
        depth += (piece[0] in "[{") - (piece[0] in "]}")
        if depth == 0:
            return piece.end()
    return None
