"""Phrases that give a request its headers and cookies."""

import re
from base64 import b64encode

from holdout.plan.grammar.bodies import as_text
from holdout.plan.grammar.draft import Call, Change, Draft, Lasting, Unclear
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import MODIFIER, PRECONDITION
from holdout.plan.grammar.queries import pairs_of
from holdout.plan.grammar.sealing import seal
from holdout.plan.placeholders import literal

HEADER_VALUE = Category("header_value")


@HEADER_VALUE.rule("line:HEADERLINE [header]", "header line:(HEADERLINE | PAIR)", "line:PAIR header")
def _header_line(phrase: Phrase) -> tuple[str, str]:
    name, _, value = phrase["line"].text.partition(":")
    return name, _header_text(value.strip())


@HEADER_VALUE.rule(
    "header name:NAME [[be] <said> | to | be] value:LITERAL",
    "name:NAME header [<said> | to | be] value:LITERAL",
    "name:HEADER [<said> | to] value:LITERAL [header]",
    "[header] name:HEADER ':' [scheme:(bearer | basic)] value:(LITERAL | NAME) [header]",
)
def _header_words(phrase: Phrase) -> tuple[str, str]:
    if "HEADERLINE" in terminals(phrase["value"]):
        raise Unclear  # The word before it only describes it.
    scheme = f"{phrase['scheme'].text} " if "scheme" in phrase else ""
    return phrase["name"].text, _header_text(scheme + phrase["value"].text)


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
    "(without | with no | (client | caller | i | we | that) (send | carry) no) name:HEADER [request] [header]"
)
def _without_a_header(phrase: Phrase) -> Change:
    if "CREDENTIAL" in terminals(phrase["name"]) or phrase["name"].text.lower() == "content-type":
        raise Unclear
    return lambda draft, call: None


def _passed_on(header: str, prefix: str, name: str, source: str) -> Change:
    """Send in a header what the response before gave."""

    def change(draft: Draft, call: Call) -> None:
        earlier = [one for one in draft.earlier(call) if one.span]
        is_conditional = call.method == "GET" and header.lower().startswith("if-")
        if is_conditional and not any(one.method == "GET" or "POST" in _words(draft, one) for one in earlier):
            earlier = [_same_read_before(draft, call)]
        if earlier:
            call.headers[header] = prefix + draft.capture(earlier[0], name, source)
        else:
            draft.faults.append(f"no earlier request gives the `{name}`")

    return change


def _words(draft: Draft, call: Call) -> str:
    return draft.text[slice(*call.span)] if call.span else ""


def _same_read_before(draft: Draft, call: Call) -> Call:
    read = Call("GET", call.route, call.span, query=dict(call.query), slash=call.slash, sent_like=call)
    read.traits.add("setup")
    call.repeat -= call.repeat == 2 and "last" in call.traits  # Of "a second GET", this is the first.
    draft.before(call, read)
    seal(draft, read)
    return read


Category(
    "from_before",
    "just received | (from | of) <earlier_response> | from (that | its) response | returned [earlier] | (it"
    " | i) (received | returned | got)",
)


@MODIFIER.rule(
    "[sent] <with> [header] name:HEADER [header] (<said> | ':') [returned | that | its | same | current"
    " | <earlier_response> 's] source:HEADER"
    " [header | value] [<from_before>]",
    "<with> [returned | that | its [current] | current] source:HEADER [header"
    " | value] [<from_before>] (in | as) name:HEADER"
    " [header]",
)
def _header_from_before(phrase: Phrase) -> Change:
    source = phrase["source"].text
    return _passed_on(phrase["name"].text, "", source, f"header:{source}")


@MODIFIER.rule(
    "<with> (that | this | same) (value | one) (in | as) name:HEADER [header]",
    "<with> [header] name:HEADER [header] <said> ((that | stored | saved | noted) value | it)",
)
def _header_kept_before(phrase: Phrase) -> Change:
    name, kept = phrase["name"].text, [*phrase.draft.names.values()]
    given = [one["at"] for call in phrase.draft.calls for one in call.checks if one["of"] == "header"]
    if len(kept or given) != 1:
        raise Unclear
    if not kept:
        return _passed_on(name, "", given[0], f"header:{given[0]}")
    return lambda draft, call: call.headers.update({name: kept[0]})


@MODIFIER.rule("<with> [returned | that] <field> [<from_before>] as bearer [token]")
def _token_from_before(phrase: Phrase) -> Change:
    return _passed_on("Authorization", "Bearer ", phrase["field"].last, phrase["field"].path)


@PRECONDITION.rule("[i | we | client] (add | set | have | use | send) [request] <header_value>")
def _standing_header(phrase: Phrase) -> None:
    goes_on_the_request = phrase.draft.is_open and not phrase.joint
    if phrase.part == "then" or goes_on_the_request or not (phrase.part or phrase.says("i we client")):
        raise Unclear
    phrase.draft.standing.append((_with_headers(dict([phrase["header_value"]])), phrase.span))


@MODIFIER.rule("<with> [same] [fresh | unique] (name:HEADER [header] | idempotency key)")
def _with_an_idempotency_key(phrase: Phrase) -> Change:
    name = phrase["name"].text if "name" in phrase else "Idempotency-Key"
    if not name.lower().endswith("idempotency-key") or any(
        name in call.headers for call in phrase.draft.group
    ):
        raise Unclear
    is_reused = phrase.says("same")

    def change(draft: Draft, call: Call) -> None:
        if name not in call.headers and is_reused and call.repeat < 2:
            draft.faults.append(f"no earlier request has an {name} to send again")
        call.headers.setdefault(name, "${uuid:idempotency}")

    return change


@MODIFIER.rule("[<with>] bearer token token:TEXT")
def _bearer_token(phrase: Phrase) -> Change:
    return _with_headers({"Authorization": _header_text(f"Bearer {phrase['token'].text}")})


@MODIFIER.rule(
    "[<with>] [http] basic (auth | authentication) [credential] [as] pair:TEXT",
    "[<with>] [http] basic (auth | authentication) [with] username pair:TEXT and password pair:TEXT",
)
def _basic_auth(phrase: Phrase) -> Change:
    pair = ":".join(token.text for token in phrase.all("pair"))
    if ":" not in pair:
        raise Unclear
    return _with_headers({"Authorization": f"Basic {b64encode(pair.encode()).decode()}"})
