"""Phrases that give a request its headers and cookies."""

import re
from base64 import b64encode

from holdout.plan.grammar.actors import as_actor
from holdout.plan.grammar.bodies import as_text
from holdout.plan.grammar.draft import Call, Change, Draft, Lasting, Unclear
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import MODIFIER, PRECONDITION
from holdout.plan.grammar.queries import pairs_of
from holdout.plan.grammar.values import DESCRIPTIONS
from holdout.plan.placeholders import literal
from holdout.plan.types import ANONYMOUS

_MAY_BE_AN_ACTORS = re.compile(r"(?i)cookie|(?!.*(srf|idempot))[\w-]+-(key|token|secret|auth|session)")

HEADER_VALUE = Category("header_value")


@HEADER_VALUE.rule("line:HEADERLINE [header]", "header line:(HEADERLINE | PAIR)", "line:PAIR header")
def _header_line(phrase: Phrase) -> tuple[str, str]:
    name, _, value = phrase["line"].text.partition(":")
    return name, _header_text(value.strip())


@HEADER_VALUE.rule(
    "header name:NAME [[be] <said> | to | be] value:LITERAL",
    "name:NAME header [<said> | to | be] value:LITERAL",
    "name:HEADER [<said> | to] value:LITERAL [header]",
    "[header] name:HEADER [header] ([set] to | of) value:WORD",
    "value:TEXT in name:HEADER header",
    "[header] name:HEADER ':' [scheme:(bearer | basic)] value:(LITERAL | NAME) [header]",
)
def _header_words(phrase: Phrase) -> tuple[str, str]:
    if "HEADERLINE" in terminals(phrase["value"]):
        raise Unclear  # The word before it only describes it.
    if (
        phrase["value"].kind == "word"
        and phrase.says("to of")
        and (phrase["value"].after or phrase["value"].key in DESCRIPTIONS)
    ):
        raise Unclear
    scheme = f"{phrase['scheme'].text} " if "scheme" in phrase else ""
    name, value = phrase["name"].text, phrase["value"]
    is_a_tag = re.fullmatch(r"(?i)if-(none-)?match", name) and value.kind == "string" and phrase.says(":")
    return name, _header_text(f'"{value.text}"' if is_a_tag else scheme + value.text)


def _header_text(value: str) -> str:
    if not value or (re.search(r"<[^<>]+>$|\.\.\.|…|\$[A-Z]", value) and not value.startswith("</")):
        raise Unclear
    return str(literal(value))


def _with_headers(headers: dict[str, str]) -> Change:
    def change(draft: Draft, call: Call) -> None:
        replaced = {name.lower() for name in headers}
        call.headers = {name: value for name, value in call.headers.items() if name.lower() not in replaced}
        call.headers.update(headers)

    return Lasting(change)


@MODIFIER.rule(
    "[[request | preflight] <with> | request have | from | sent as] [request] [header] <header_value>"
    " (<and> <header_value>)*"
)
def _headers(phrase: Phrase) -> Change:
    return _with_headers(dict(phrase.all("header_value")))


@MODIFIER.rule("[<with>] [following] [request] header [':'] pairs:(TABLE | JSON)")
def _header_table(phrase: Phrase) -> Change:
    return _with_headers({name: as_text(value) for name, value in pairs_of(phrase).items()})


@MODIFIER.rule(
    "(accept | asking for) media:MEDIA", "[<with>] content type [<said>] media:MEDIA", "as media:MEDIA"
)
def _media_header(phrase: Phrase) -> Change:
    return _with_headers({"Accept" if phrase.says("accept asking") else "Content-Type": phrase["media"].text})


@MODIFIER.rule("(<with> | [i | we] (have | set)) cookie (<assignment> | pair:STRING)")
def _cookie(phrase: Phrase) -> Change:
    if "pair" in phrase and not re.fullmatch(r"\w+=\S+", phrase["pair"].text):
        raise Unclear
    pair = literal(phrase["pair"].text) if "pair" in phrase else "=".join(map(as_text, phrase["assignment"]))
    return _with_headers({"Cookie": pair})


MODIFIER.means(
    "(without | with no | (client | caller | i | we | that) (send | carry) no) (request | correlation) id"
    " [header]",
    lambda draft, call: None,
)


@MODIFIER.rule(
    "(without | [with] no | (client | caller | i | we | that) (send | carry | have) no"
    " | that not (send | carry | have)) [header] name:HEADER"
    " [request] [header]"
)
def _without_a_header(phrase: Phrase) -> Change:
    is_an_outcome = phrase.own[0].key == "no" and (phrase.draft.answered or phrase.part == "then")
    if (
        is_an_outcome
        or "CREDENTIAL" in terminals(phrase["name"])
        or phrase["name"].text.lower() == "content-type"
    ):
        raise Unclear
    return (
        as_actor(ANONYMOUS) if _MAY_BE_AN_ACTORS.fullmatch(phrase["name"].text) else lambda draft, call: None
    )


@PRECONDITION.rule("[i | we | client] (add | set | have | use | send) [request] <header_value>")
def _standing_header(phrase: Phrase) -> None:
    goes_on_the_request = phrase.draft.is_open and not phrase.joint
    if phrase.part == "then" or goes_on_the_request or not (phrase.part or phrase.says("i we client")):
        raise Unclear
    phrase.draft.standing.append((_with_headers(dict([phrase["header_value"]])), phrase.span))


@MODIFIER.rule("<with> [same | one | single] [fresh | unique] (name:HEADER [header] | idempotency key)")
def _with_an_idempotency_key(phrase: Phrase) -> Change:
    name = phrase["name"].text if "name" in phrase else "Idempotency-Key"
    if not name.lower().endswith("idempotency-key") or any(
        name in call.headers for call in phrase.draft.group
    ):
        raise Unclear
    is_reused = phrase.says("same one single")

    def change(draft: Draft, call: Call) -> None:
        if name not in call.headers and is_reused and call.repeat < 2:
            draft.faults.append(f"no earlier request has an {name} to send again")
        call.headers.setdefault(name, "${uuid:idempotency}")

    return change


@MODIFIER.rule("[<with>] bearer token token:TEXT")
def _bearer_token(phrase: Phrase) -> Change:
    return _with_headers({"Authorization": _header_text(f"Bearer {phrase['token'].text}")})


@MODIFIER.rule(
    "[<with>] [http] basic ((auth | authentication) [credential] | credential) [as] pair:TEXT",
    "[<with>] [http] basic (auth | authentication) [with] username pair:TEXT and password pair:TEXT",
)
def _basic_auth(phrase: Phrase) -> Change:
    pair = ":".join(token.text for token in phrase.all("pair"))
    if ":" not in pair:
        raise Unclear
    return _with_headers({"Authorization": f"Basic {b64encode(pair.encode()).decode()}"})


@MODIFIER.rule(
    "[header] name:HEADER [header] be (missing | absent | omitted | not sent)",
    "(omit | leave out) [header] name:HEADER [header]",
)
def _header_is_left_out(phrase: Phrase) -> Change:
    if phrase.part != "when":
        raise Unclear
    return _without_a_header(phrase)
