"""Cuts a criterion's text into words, marks and literals."""

import re
from collections.abc import Iterator

from holdout.plan.app_names import name_of_the_app
from holdout.plan.stand_ins import IN_WORDS, body_with_placeholders, path_with_placeholders
from holdout.plan.variables import in_braces, variables_in

METHODS = "GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE"
_PATH = (
    r"(?:https?://[^\s/`\"']+(?=/)|\$\{?\w+\}?(?=/)|\{\{?\w+\}\}?(?=/))?"
    rf"/(?:<{IN_WORDS}>|\{{{IN_WORDS}\}}|[^\s`\"”])*"
)
_MEDIA = (
    r"(?:application|text|image|audio|video|multipart|\*(?=/\*))/[\w*+-]+(?:\.[\w+-]+)*(?:; ?charset=[\w-]+)?"
)
# A header typed without backticks. Its value ends at a space, unless a further directive follows.
_HEADER_LINE = (
    r"(?:[A-Z]+[a-z]*(?:-[A-Z][A-Za-z]*)+|Accept|Authorization|Location|Origin|Allow|Vary|Referer|Range"
    r"|Cookie|Deprecation|Prefer|Pragma|Connection):[ ]"
    r"(?!(?:the|an?|that|its)\b)(?:Bearer[ ]|Basic[ ])?[\w*/][^\s,;`\"]*(?<![.)])(?![\w/]|[ ][`/])"
    rf"(?:[,;][ ](?:[\w-]+=(?:[\w.-]*\w|\"[^\"]*\")|no-\w+|must-revalidate|private|public|immutable"
    rf"|(?:{METHODS})\b(?![ ]/)))*"
)
_CHALLENGE = r'(?:Basic|Bearer|Digest)[ ]\w+="[^"\n]*"(?:,[ ]?\w+="[^"\n]*")*'
# What nobody would write as words, so that it is a literal with or without backticks.
_VERBATIM = (
    rf'(?:WWW-Authenticate:[ ])?{_CHALLENGE}|(?:If-(?:None-)?Match|ETag):[ ](?:W/)?"[^"\s]*"'
    r"|\b[A-Z]{3,}:[A-Z]{3,}\b"
)
_CSV_LINE = re.compile(r'(?<!of )(?<!fields )(?<!keys )\w+(?:,(?:[\w.-]*\w|"[^"\n]*")){2,}')
_SPEAKS_OF_LINES = re.compile(r"(?i)\b(line|row|csv)\b")
_SCAN = re.compile(
    rf"""
    (?:^|(?![ ]))(?:  # No token begins at a space but an indent, so the rest need not be tried there.
    (?P<block>^[ ]*(?P<fence>```+|\"\"\")(?P<info>[^\n`]*)\n(?P<content>(?s:.*?))(?:^[ ]*(?P=fence)|\Z))
    | (?P<table>(?:^[ ]*\|[^\n]*(?:\n|\Z))+)
    | (?P<bullet>\n[ ]*[-*+][ ])
    | (?P<code>``[^`]+``|`[^`]+`)(?:s\b)?
    | (?P<string>(?<!\\)"(?:[^"\\]|\\.)*"|“[^“”]*”|(?<![\w`])'[^'\n]*'(?!\w)|(?<!\w)‘[^‘’\n]*’(?!\w))
    | (?P<header>{_VERBATIM}|{_HEADER_LINE})
    | (?P<bare>{_MEDIA}|<(?P<tag>[a-z]\w*)>[^<>\n`]{{0,200}}</(?P=tag)>
        |/\^\S*\$/|\\[dw]\S*[^\s.,;]|\^\S*\$|\^\S*[^\s.,;]
        |\d{{4}}-\d\d-\d\d(?:T[\d:.+-]*\dZ?)?|\bv?\d+(?:\.\d+){{2,3}}(?:-\w+)?|\b\d\d?(?::\d\d?){{1,2}}\b
        |[\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+|[0-9a-f]{{8}}(?:-[0-9a-f]{{4}}){{3}}-[0-9a-f]{{12}}
        |\?[\w\[\]]+=[^\s`]*[^\s`.,;)*]|\w+=[^\s&=]*(?:&\w+=(?:[^\s&,]*[^\s&,.*])?)+
        |(?<=\b(?:to|is|be|of)[ ])\*(?=[\s.,]|$)|\w+=\w+(?:[+%]\w+)+|https?://[^\s/]*\w(?![\w/.:-]*[\w/]))
    | (?P<path>(?<![\w}}]){_PATH})
    | (?P<bracket>[{{\[])
    | (?P<number>(?<![\w.])-?(?:\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+)(?:\.\d+)?
        (?:-(?=char|digit|letter|second|minute|byte|item)|(?=(?:ms|msecs?|s|secs?|[KkMm]i?B)\b|[^\w-]|$)))
    | (?P<word>w/o?(?=[ ])|(?<=`)['’]s\b
        |[$@]?\w(?:\w|[.'’-](?=\w)|\[(?:-?\d+|\*)?\])*|\$(?:\.\w+|\[(?:-?\d+|\*)\])+)
    | (?P<mark>->|=>|[<>=!]=|(?<=\s)--?(?=\s)|[^\s\w*]))
    """,
    re.VERBOSE | re.MULTILINE,
)
_SPLIT_APART = re.compile(
    rf"({METHODS})\s*([|/,]\s*({METHODS})\s*)*\s(/|http)|(HTTP )?[1-5]\d\d [A-Z]|HTTP \d"
)
_A_BOUND = re.compile(r"[<>]=? ?-?\d+(\.\d+)?")
_A_TIME = re.compile(r"\d+(\.\d+)? ?(ms|s|seconds?)")
_BEFORE_A_TIME = re.compile(r"\b(within|under|than|after|for|waits?) $")
_BEFORE_A_STATUS = re.compile(
    r"(?i)\b((response|status|answer) (\w+ )?(be|is)|returns?|gets?|receives?)( an?)? $"
)
_JSON_PIECE = re.compile(r'(?<!\\)"(?:[^"\\]|\\.)*"|[\[\]{}]')
_A_NAME_IN_BRACKETS = re.compile(r"""[$\w.]+(\[["'][\w-]+["']\][\w.]*)+""")
_READ_AS = {"bullet": "mark", "header": "code"}
_FOLLOWED_BY_THE_ID = re.compile(
    r"\s+followed\s+by\s+(the|its|that)\s+((new|returned)\s+)?`?(?:\w+\.)?(?P<name>id|code|slug|key|\w+_id|\w+Id)\b`?"
    r"(\s+in\s+the\s+(response(\s+body)?|body))?(?=\s*([,.;]|and\b|$))"
)


def scan(text: str, position: int, end: int) -> Iterator[tuple[str, str, int, int, str]]:
    """The kind, content, start and end of each piece, and a block's media type."""
    brackets_close, variables = True, variables_in(text)
    while found := _SCAN.search(text, position, end):
        kind = found.lastgroup or ""
        content, start, position = found[kind], found.start(), found.end()
        if kind == "word":
            kind, content, position = _from_a_word(text, start, position)
        elif kind in ("code", "string"):
            edge = 2 if content.startswith("``") else 1
            if _is_only_marked_up(kind, content[edge:-edge], text[max(start - 30, 0) : start]):
                yield from scan(text, start + edge, position - edge)
                continue
            content = _unquoted(kind, content[edge:-edge])
        elif kind == "bracket":
            closed = _bracket_end(text, start, end) if brackets_close else None
            brackets_close = closed is not None
            position = closed or position
            kind, content = "json" if closed else "mark", text[start:position]
        elif kind == "path":
            is_closed = "=" in content and text[position : position + 1] == "`"
            content = content if is_closed else _without_punctuation(content)
            content, position = path_with_placeholders(content), start + len(content)
        elif kind in _READ_AS:
            kind, content = _READ_AS[kind], ";" if kind == "bullet" else content.removesuffix("**")
        elif kind == "block":
            content = found["content"].removesuffix("\n")
        elif kind == "number":
            content = content.replace(",", "").removesuffix("-")
        if content.endswith("/") and (followed := _FOLLOWED_BY_THE_ID.match(text, position)):
            content, position = f"{content}{{{followed['name']}}}", followed.end()
        if variables and kind in ("word", "mark") and (variable := variables.match(text, start)):
            kind, content, position = "code", variable[0], variable.end()
        yield (
            kind,
            _with_placeholders(kind, content, variables),
            start,
            position,
            (found["info"] or "").strip(),
        )


def _from_a_word(text: str, start: int, end: int) -> tuple[str, str, int]:
    """The kind, content and end of what opens with a word: the app's name, a line of CSV, or just that."""
    if text[start].isupper() and (name := name_of_the_app(text, start)):
        return "word", "system", name.end()
    if (line := _CSV_LINE.match(text, start)) and _SPEAKS_OF_LINES.search(text):
        return "code", line[0], line.end()
    return "word", text[start:end], end


def _with_placeholders(kind: str, content: str, variables: re.Pattern[str] | None) -> str:
    content = in_braces(content, variables) if variables else content
    return body_with_placeholders(content) if kind in ("code", "json", "block") else content


def _is_only_marked_up(kind: str, inner: str, before: str) -> bool:
    """A request, status, bound or time is read by its words. In quotes, "404 Not Found" may be a message."""
    if kind == "code":
        if _A_BOUND.fullmatch(inner):
            return True
        return bool(_SPLIT_APART.match(inner) or (_A_TIME.fullmatch(inner) and _BEFORE_A_TIME.search(before)))
    return bool(_SPLIT_APART.match(inner) and (not inner[0].isdigit() or _BEFORE_A_STATUS.search(before)))


def _unquoted(kind: str, inner: str) -> str:
    unwrapped = re.sub(r"\n *", " ", inner)
    if kind == "code" and _A_NAME_IN_BRACKETS.fullmatch(unwrapped):
        return re.sub(r"""\[["']([\w-]+)["']\]""", r".\1", unwrapped)
    if slashed := re.fullmatch(r"/(\^.*\$)/", unwrapped):
        return slashed[1]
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
