"""The terminals that each token can stand for."""

import re
from functools import lru_cache

from holdout.plan.english import singular, stems
from holdout.plan.routes import is_path, method_of
from holdout.plan.tokens import Token

# Words that hold a sentence together, and so never name a field, a thing or a role.
RESERVED = stems(
    "given when then and or but if unless except with without of in on at to for from by via as is has not no"
    " "
    "it its that which whose where this these those each every all any both only same other another than "
    "return respond contain include equal match send i we they there before after again within still "
    "true false null empty present absent missing valid invalid existing unknown new created response body"
    " json "
    "between different numeric echo my our your their his her more less fewer least most exactly either also "
    "non-empty blank positive negative such into over under above below give show get receive nothing none "
    "value header form query field subsequent following follow-up later plain single preflight next log table"
    " otherwise 's length returned http reject refuse"
)
_STATES = stems("missing present absent empty positive negative string")
FIELD_PATH = re.compile(r"(\$?\.?)(@?[^\W\d][\w-]*|\[(-?\d+|\*)?\])(\.[\w@-]+|\[(-?\d+|\*)?\])*")
PAIR = re.compile(r"""["']?(\$?[\w.\[\]*-]+)["']?\s*(:|={1,3}|!==?|[<>]=?)\s*(\S.*)""")
_HEADER = re.compile(
    r"Location|Allow|ETag|Accept|Authorization|Vary|Cookie|Link|Origin|Expires|Pragma|Range|Referer"
    r"|[A-Z]+[a-z]*(-[A-Z][a-z]\w*)+(-[A-Z]+)?|(?i:(x|content|cache|accept|access|if|retry|www|set|last|strict|ratelimit|referrer|idempotency)"
    r"(-[a-z]+)+|user-agent)"
)
_HEADERS_IF_QUOTED = (
    "Server",
    "Date",
    "Age",
    "Via",
    "Deprecation",
    "Sunset",
    "Warning",
    "Connection",
    "Upgrade",
    "DNT",
)
_MEDIA = re.compile(r"(application|text|image|audio|video|multipart|\*)/[\w*.+-]+(;.*)?")
_CONSTANT = re.compile(
    r"(?!(?:UUID|URL|ISO|RFC|UTC|HTML|XML|CSV|API|JWT|IDS?|OK)$)[A-Z][A-Z\d_]{2,}|no-(store|cache)"
)
_PATTERNS = {
    "STATUS": re.compile(r"[1-5]\d\d|[1-5](xx|XX)"),
    "HEADER": _HEADER,
    "NON_ROLE": re.compile(r"non-\w+"),
    "CREDENTIAL": re.compile(r"(?i)authorization|x-api-key|api-key|x-auth-token"),
    "MEDIA": _MEDIA,
    "DATE_FORMAT": re.compile(r"(?i)yyyy-mm-dd"),
    "URL": re.compile(r"https?://\S+"),
    "QUERY": re.compile(r"\?\S+=\S*|\w+=\w+([+%]\w+)+|\w+=[^\s&]*(&\w+=[^\s&]*)+"),
    "CURL": re.compile(r"curl\s.*"),
    "SQL": re.compile(r"(?i)select\s.*"),
    "PLACEHOLDER": re.compile(r"\{\w+\}|:\w+"),
}


def terminals(token: Token) -> frozenset[str]:
    return _terminals(token.kind, token.text, token.key)


@lru_cache(maxsize=4096)
def _terminals(kind: str, text: str, key: str) -> frozenset[str]:
    token = Token(kind, text, 0, 0, key)
    # After an outcome, an "and" or a comma may stand for its verb: "returns 200 and a JSON body".
    elided = {"ELIDED"} if key in ("and", ",") else set()
    if token.kind == "mark":
        return frozenset({token.key, *elided})
    if token.kind in ("block", "table"):
        return frozenset({token.kind.upper()})
    found = {name for name, pattern in _PATTERNS.items() if pattern.fullmatch(token.text)}
    tests = {"METHOD": method_of(token), "PATH": is_path(token), "NUMBER": token.number is not None}
    found |= {name for name, holds in tests.items() if holds}
    return frozenset(found | elided | (_of_word(token) if token.kind == "word" else _of_literal(token)))


def _of_word(token: Token) -> set[str]:
    found = {token.key}
    if token.text.isupper() and token.key in _STATES:
        # In capitals it may be a value or only stressed. A cache's MISS is no "missing".
        return {"CONSTANT"} if token.text == "MISS" else set()
    if token.key == "httponly":
        return found
    if _CONSTANT.fullmatch(token.text) and token.key not in RESERVED and not method_of(token):
        found.add("CONSTANT")
    if singular(token.text) != token.text.lower():
        found.add("PLURAL")
    if token.ordinal:
        found.add("ORDINAL")
    elif token.text in ("true", "false", "null") or token.number is not None:
        found.add("LITERAL")
    elif re.search(r"[_.\[]|[a-z][A-Z]", token.text) and FIELD_PATH.fullmatch(token.text):
        found |= {"NAME", "IDENTIFIER"}
    elif token.key not in RESERVED and not method_of(token) and not token.text[0].isdigit():
        found |= {"NAME", "WORD", "PARTICIPLE"} if token.text.endswith("ed") else {"NAME", "WORD"}
    return found


def _of_literal(token: Token) -> set[str]:
    found = {"LITERAL"}
    if token.kind in ("string", "code"):
        found |= {"TEXT", token.kind.upper(), *["HEADER"] * (token.text in _HEADERS_IF_QUOTED)}
        if FIELD_PATH.fullmatch(token.text) and token.text not in ("true", "false", "null", "[]"):
            found.add("NAME")
    if token.kind == "json" or (token.kind != "bare" and re.fullmatch(r"\{.*\}|\[.*\]", token.text)):
        found.add("JSON")
    elif token.kind in ("code", "string") and (pair := PAIR.fullmatch(token.text)):
        is_a_header = _HEADER.fullmatch(pair[1]) or re.fullmatch(r"[A-Z][A-Za-z]*(-\w+)+", pair[1])
        if pair[2] == ":" and (is_a_header or token.text.partition(":")[0] in _HEADERS_IF_QUOTED):
            found.add("HEADERLINE")
        elif token.kind == "code" and re.fullmatch(r"""[^\s/]\S*|".*"|'.*'|[\[{].*""", pair[3]):
            found.add("PAIR")
    return found
