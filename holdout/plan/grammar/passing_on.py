"""Phrases that send on what an earlier response gave: an ETag, a token or an id."""

import re

from holdout.plan.grammar.draft import Call, Change, Draft, Unclear
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import MODIFIER
from holdout.plan.grammar.sealing import SIGN_IN_ROUTE, seal
from holdout.plan.world import credentials_in


def _passed_on(header: str, prefix: str, name: str, source: str) -> Change:
    """Send in a header what the response before gave."""

    def change(draft: Draft, call: Call) -> None:
        earlier = [one for one in draft.earlier(call) if one.span]
        is_conditional = call.method == "GET" and header.lower().startswith("if-")
        gives_it = (
            one.method == "GET" or "POST" in draft.quote(one) or name in draft.quote(one) for one in earlier
        )
        if is_conditional and not any(gives_it):
            earlier = [_same_read_before(draft, call)]
        noted = [one for one in earlier if [source] in one.capture.values()]
        if noted and noted[0] is not earlier[0] and not re.search(r"\bthat\b", draft.quote(call)):
            draft.faults.append(f"it does not say which response's `{name}` is meant")
        if earlier := noted or earlier:
            call.headers[header] = prefix + draft.capture(earlier[0], name, source)
        else:
            draft.faults.append(f"no earlier request gives the `{name}`")

    return change


def _same_read_before(draft: Draft, call: Call) -> Call:
    read = Call("GET", call.route, call.span, query=dict(call.query), slash=call.slash, sent_like=call)
    read.traits.add("setup")
    call.repeat -= call.repeat == 2 and "last" in call.traits  # Of "a second GET", this is the first.
    draft.before(call, read)
    seal(draft, read)
    return read


Category(
    "from_before",
    "just received | (from | of) <earlier_response> [method:METHOD [path:PATH]] | from (that | its) response"
    " | returned [earlier] | (it"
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
    if "path" in phrase and not any(call.route == phrase["path"].text for call in phrase.draft.group):
        raise Unclear
    return _passed_on(phrase["name"].text, "", source, f"header:{source}")


@MODIFIER.rule(
    "<with> ((that | this | same) (value | one) | it) (in | as) name:HEADER [header]",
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


@MODIFIER.rule(
    "<with> (returned | that) <field> (in | as) (name:HEADER [header] | header name:HEADER)",
    "<with> <field> <from_before> (in | as) (name:HEADER [header] | header name:HEADER)",
)
def _field_in_a_header(phrase: Phrase) -> Change:
    if "CREDENTIAL" in terminals(phrase["name"]) or not phrase["field"].sure:
        raise Unclear  # It may need a scheme before it.
    return _passed_on(phrase["name"].text, "", phrase["field"].last, phrase["field"].path)


@MODIFIER.rule(
    "(<with> | for) [that] <field> (<from_before> | (that | which) be returned | just returned | from reply)",
    "for returned <field>",
)
def _id_from_before(phrase: Phrase) -> Change:
    """It only says what the path's placeholder stands for anyway."""
    draft = phrase.draft
    if not (draft.is_open and draft.has_in_its_path(phrase["field"].name) and len(draft.calls) == 2):
        raise Unclear
    return lambda draft, call: None


@MODIFIER.rule("<with> [returned | that | login 's] <field> [<from_before>] as bearer [token]")
def _token_from_before(phrase: Phrase) -> Change:
    return _with_the_token(phrase["field"].last, phrase["field"].path)


@MODIFIER.rule("[<with>] [header] line:HEADERLINE [header]")
def _token_by_its_placeholder(phrase: Phrase) -> Change:
    """`Authorization: Bearer <token>`, after a request that signs in."""
    found = re.fullmatch(r"Authorization: Bearer <(\w*token)>", phrase["line"].text)
    if not found or not any(map(_signs_in, phrase.draft.calls)):
        raise Unclear
    return _with_the_token(found[1], f"$.{found[1]}")


def _with_the_token(name: str, source: str) -> Change:
    def change(draft: Draft, call: Call) -> None:
        giver = next(filter(_signs_in, draft.earlier(call)), None)
        if giver:
            call.headers["Authorization"] = f"Bearer {draft.capture(giver, name, source)}"
        else:
            _passed_on("Authorization", "Bearer ", name, source)(draft, call)

    return change


def _signs_in(call: Call) -> bool:
    return bool(call.span) and call.method == "POST" and bool(SIGN_IN_ROUTE.search(call.route))


@MODIFIER.rule("<with> (same | that) ([bearer] token | [api] key)", "<with> same all:header")
def _with_the_same_credential(phrase: Phrase) -> Change:
    def change(draft: Draft, call: Call) -> None:
        earlier = (one.headers for one in draft.earlier(call) if one.span)
        if sent := next(filter(None, earlier if "all" in phrase else map(credentials_in, earlier)), None):
            call.headers |= sent
        else:
            draft.faults.append("no earlier request has such a header to send again")

    sign = r"\w-\w+: " if "all" in phrase else r"(?i)bearer|(?<!idempotency)-key"
    if not re.search(sign, phrase.draft.text[: phrase.span[0]]):
        raise Unclear
    return change
