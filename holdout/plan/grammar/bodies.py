"""Phrases that give a request its whole body."""

import re
from typing import Any

from holdout import exact_json
from holdout.plan.grammar.draft import Call, Change, Draft, Unclear
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import MODIFIER
from holdout.plan.grammar.sealing import valid_body
from holdout.plan.grammar.values import value_of
from holdout.plan.placeholders import literal
from holdout.plan.routes import noun_of
from holdout.plan.sightings import is_sketch
from holdout.plan.tokens import Token

QUERY_METHODS = ("GET", "HEAD", "DELETE")

Category(
    "with",
    "[each [time] | both [time]] with | [be] given | receive | using | carrying | containing | having"
    " | passing"
    " | sending | including"
    " | supplying | bearing | presenting",
)
Category("bodyword", "[request] (body | payload | data | content | input)")


def with_literal_body(token: Token, media_type: str = "") -> Change:
    """JSON is sent as JSON. Anything else is sent as it stands."""
    value = token.value if token.kind != "string" else Token("code", token.text, 0, 0).value
    relaxed = isinstance(value, str) and token.kind in ("json", "code") and not media_type
    if relaxed and token.text.endswith(("}", "]")):
        value = value_of(token)
    if is_sketch(value) or "PLACEHOLDER" in terminals(token):
        raise Unclear
    if isinstance(value, str) and token.kind != "block" and re.search(r"\\[nrt]", token.text):
        raise Unclear  # It may be a line break, or a backslash.

    def change(draft: Draft, call: Call) -> None:
        declared = any(name.lower() == "content-type" for name in call.headers)
        if isinstance(value, dict | list) and not media_type:
            call.body = value if relaxed else literal(value)
            call.traits |= {"relaxed"} if relaxed else set()
            return
        call.body, call.text = None, literal(token.text)
        if not declared:
            # Text for a JSON route is bad JSON, unless it is its type that must be refused.
            operation = draft.world.operation(call.method, call.route)
            is_bad_json = operation and operation.schema and not operation.form and "415" not in draft.text
            call.headers["Content-Type"] = media_type or (
                "application/json" if is_bad_json else _media_type_of(token)
            )

    return change


def _media_type_of(token: Token) -> str:
    if token.text.lstrip().startswith("<"):
        return "application/xml"
    if re.fullmatch(r"\w+=[^\s&]*(&\w+=[^\s&]*)*", token.text):
        return "application/x-www-form-urlencoded"
    return "application/json" if token.text.lstrip()[:1] in "{[" or token.info == "json" else "text/plain"


@MODIFIER.rule(
    "[<with> | for | to | as] [following | this | just | only] [json] [<bodyword>] [of | be] [':'] body:(JSON"
    " | BLOCK)"
    " [as [json] <bodyword> | as json]",
    "[<with>] [following] [raw | utf-8 | malformed | invalid | broken | truncated] [json] <bodyword>"
    " [of | be] [':'] body:(TEXT | JSON | BLOCK)",
    "[<with>] (malformed | invalid | broken | truncated) json [<bodyword>] [':' | such as]"
    " (body:(TEXT | JSON | BLOCK) | '(' body:TEXT ')')",
    "[<with>] [raw] plain:([csv] text | line | plain-text | plain text) [<bodyword>] [':'] body:(TEXT"
    " | BLOCK)",
    "whose <bodyword> be body:JSON",
    "(<with> | get | accepted) [json] [array | object] body:JSON [as [its] <bodyword>]",
    "[<with>] [<bodyword> be] non-json (<bodyword> | text | string) body:TEXT",
    "(whose | with) <bodyword> [that] be [truncated | malformed | raw] (text | string) body:TEXT",
    "[<with>] media:MEDIA <bodyword> [':'] body:(TEXT | BLOCK)",
    "[<with>] [text | <bodyword>] body:TEXT as media:MEDIA [<bodyword>]",
    "[<with>] <bodyword> body:TEXT as malformed:json",
    "body:TEXT as plain:plain text",
    "<with> [plain] plain:text <bodyword> body:NUMBER",
)
def _literal_body(phrase: Phrase) -> Change:
    if {"get": "when", "accepted": "given"}.get(phrase.own[0].key, phrase.part) != phrase.part:
        raise Unclear
    if (
        phrase.says("both")
        and not phrase.says("time")
        and len(phrase.draft.calls) > len(phrase.draft.group) == 1
    ):
        raise Unclear  # The other request has been given a body already.
    is_a_name = phrase["body"].kind == "code" and "NAME" in terminals(phrase["body"])
    if is_a_name and any(one.kind in ("string", "number") for one in phrase.following):
        raise Unclear  # In "a body of `title` "A"" it is a field.
    if (
        "malformed" in phrase
        or phrase.says("malformed invalid broken truncated non-json")
        or (phrase.own[0].key == "whos" and phrase.says("text string"))
    ):
        return with_literal_body(phrase["body"], "application/json")
    media_type = phrase["media"].text if "media" in phrase else "text/plain" if "plain" in phrase else ""
    media_type = "text/csv" if phrase.says("csv") else media_type
    return with_literal_body(phrase["body"], media_type)


@MODIFIER.rule("[<with>] empty media:MEDIA <bodyword>")
def _empty_text(phrase: Phrase) -> Change:
    return with_literal_body(Token("string", "", 0, 0), phrase["media"].text)


@MODIFIER.rule(
    "<with> [<bodyword>] body:JSON (<and> body:JSON)* <and> body:JSON",
    "(<with> | for | to) (both | each of) body:JSON (<and> body:JSON)* <and> body:JSON",
)
def _several_bodies(phrase: Phrase) -> list[Change]:
    """Each is a request of its own."""
    if phrase.draft.answered:
        raise Unclear
    return [with_literal_body(body) for body in phrase.all("body")]


@MODIFIER.rule(
    "[<with> | get] [new | same] (valid | well-formed | complete | correct) [json] [<noun>] [json]"
    " (<bodyword> | detail | field | request | attribute | parameter)",
    "[<with>] (valid | well-formed) (<noun> | json)",
    "<with> all required field",
    "<bodyword> be valid",
)
def _valid_body(phrase: Phrase) -> Change:

    def change(draft: Draft, call: Call) -> None:
        need_body(draft, call)

    return change


@MODIFIER.rule("<with> (unique | unused) <field>")
def _with_a_unique_value(phrase: Phrase) -> Change:
    name = phrase["field"].name

    def change(draft: Draft, call: Call) -> None:
        if "${unique" not in str(need_body(draft, call).get(name)):
            draft.faults.append(f"no unique `{name}` can be made up. Spell one out")

    return change


@MODIFIER.rule("[<with>] [new] <noun>")
def _the_thing_that_is_sent(phrase: Phrase) -> Change:
    """The "a kiln" of "POST /kilns rejects a kiln without a label"."""
    calls = phrase.draft.group if phrase.draft.is_open else []
    goes_on = any(token.key in ("with", "without", "whos", "that") for token in phrase.following)
    if not (calls and goes_on and calls[0].method == "POST" and noun_of(calls[0].route) == phrase["noun"]):
        raise Unclear
    return _valid_body(phrase)


def need_body(draft: Draft, call: Call) -> dict[str, Any]:
    """The call's body, starting from a valid one."""
    if call.body is None:
        call.body = valid_body(draft, call)
    if not isinstance(call.body, dict):
        draft.faults.append(
            f"no valid body is known for {call.method} {call.route}. "
            "Show one in another criterion, or pass --context"
        )
        call.body = {}
    body: dict[str, Any] = dict(call.body)
    call.body = body
    return body


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else exact_json.dumps(value)
