"""Phrases that say what a request carries: a body, headers and a query."""

import re
from typing import Any
from urllib.parse import parse_qsl

from holdout import exact_json
from holdout.plan.grammar.draft import Call, Change, Draft, Lasting, Unclear
from holdout.plan.grammar.lexicon import PAIR, terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import MODIFIER, PRECONDITION
from holdout.plan.grammar.sealing import valid_body
from holdout.plan.grammar.terms import DESCRIPTIONS, value_of
from holdout.plan.placeholders import literal
from holdout.plan.sightings import is_sketch
from holdout.plan.tokens import Token

Category(
    "with",
    "with | [be] given | receive | using | carrying | containing | having | passing | sending | including | supplying",
)
Category("bodyword", "[request] (body | payload | data | content | input)")


def with_literal_body(token: Token, media_type: str = "") -> Change:
    """JSON is sent as JSON. Anything else is sent as it stands."""
    value = token.value if token.kind != "string" else Token("code", token.text, 0, 0).value
    relaxed = isinstance(value, str) and token.kind in ("json", "code") and not media_type
    if relaxed and token.text.endswith(("}", "]")):
        value = value_of(token)
    if is_sketch(value):
        raise Unclear

    def change(draft: Draft, call: Call) -> None:
        declared = any(name.lower() == "content-type" for name in call.headers)
        if isinstance(value, dict | list) and not media_type:
            call.body = value if relaxed else literal(value)
            call.traits |= {"relaxed"} if relaxed else set()
            return
        call.body, call.text = None, literal(token.text)
        if not declared:
            call.headers["Content-Type"] = media_type or _media_type_of(token)

    return change


def _media_type_of(token: Token) -> str:
    if token.text.lstrip().startswith("<"):
        return "application/xml"
    if re.fullmatch(r"\w+=[^\s&]*(&\w+=[^\s&]*)*", token.text):
        return "application/x-www-form-urlencoded"
    return "application/json" if token.text.lstrip()[:1] in "{[" or token.info == "json" else "text/plain"


@MODIFIER.rule(
    "[<with>] [following | this] [json] [<bodyword>] [of | be] [':'] body:(JSON | BLOCK) [as [json] <bodyword> | as json]",
    "[<with>] [following] [raw | malformed | invalid] [json] <bodyword> [of | be] [':'] body:(TEXT | JSON | BLOCK)",
    "[<with>] (malformed | invalid | broken | truncated) json [<bodyword>] [':'] body:(TEXT | JSON | BLOCK)",
    "[<with>] [raw] plain:(text | plain-text | plain text) [<bodyword>] [':'] body:(TEXT | BLOCK)",
    "[<with>] media:MEDIA <bodyword> [':'] body:(TEXT | BLOCK)",
    "[<with>] body:TEXT as media:MEDIA",
)
def _literal_body(phrase: Phrase) -> Change:
    if phrase.says("malformed invalid broken truncated"):
        return with_literal_body(phrase["body"], "application/json")
    media_type = phrase["media"].text if "media" in phrase else "text/plain" if "plain" in phrase else ""
    return with_literal_body(phrase["body"], media_type)


@MODIFIER.rule(
    "[<with>] [new] (valid | well-formed | complete | correct) [json] [<noun>] [json] (<bodyword> | detail | field)",
    "[<with>] (valid | well-formed) (<noun> | json)",
    "<with> all required field",
    "<bodyword> be valid",
)
def _valid_body(phrase: Phrase) -> Change:
    phrase.get("noun")

    def change(draft: Draft, call: Call) -> None:
        need_body(draft, call)

    return change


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
    call.body = dict(call.body)
    return call.body


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else exact_json.dumps(value)


ASSIGNMENT = Category("assignment")


@ASSIGNMENT.rule("<field> [<said> | be | to] <value>")
def _assignment(phrase: Phrase) -> tuple[str, Any]:
    field = phrase["field"]
    if callable(phrase["value"]) or (not field.sure and isinstance(phrase["value"], dict | list)):
        raise Unclear
    return field.name, phrase["value"]


@ASSIGNMENT.rule("name:NAME '=' word:WORD", "name:CODE (set to | of) word:WORD")
def _assignment_of_a_word(phrase: Phrase) -> tuple[str, Any]:
    if phrase["word"].key in DESCRIPTIONS:
        raise Unclear
    return phrase["name"].text, phrase["word"].text


@ASSIGNMENT.rule("pair:PAIR")
def _written_pair(phrase: Phrase) -> tuple[str, Any]:
    pair = PAIR.fullmatch(phrase["pair"].text)
    if not pair or pair[2] not in (":", "=") or is_sketch(pair[3].strip('"')):
        raise Unclear
    return pair[1], value_of(Token("code", pair[3], 0, 0))


Category("assignments", "<assignment> (<and> <assignment>)*")


def with_fields(values: dict[str, Any], *, only: bool = False) -> Change:
    """Set these fields in an otherwise valid request: in its body, or in its query if it has no body."""

    def change(draft: Draft, call: Call) -> None:
        parameters = {name: value for name, value in values.items() if f"{{{name}}}" in call.route}
        for name, value in parameters.items():
            call.route = call.route.replace(f"{{{name}}}", as_text(value).replace("/", "%2F"))
        rest = {name: value for name, value in values.items() if name not in parameters}
        if rest and call.method in ("GET", "HEAD", "DELETE"):
            _set_query(draft, call, rest)
        elif rest:
            valid = call.body if isinstance(call.body, dict) else valid_body(draft, call)
            if isinstance(valid, dict):
                call.twin = call.twin or {"json_body": valid}
            partial = call.body is None and (only or call.method == "PATCH")
            call.body = {**(valid if isinstance(valid, dict) and not partial else {}), **rest}
            if any("." in name for name in rest):
                draft.faults.append("a nested field cannot be set in words. Spell out the JSON body")

    return change


def _set_query(draft: Draft, call: Call, values: dict[str, Any]) -> None:
    call.query.update({name: as_text(value) for name, value in values.items()})


@MODIFIER.rule(
    "(<with> | set | change | whose | where) [only | just] [new] [json] [<bodyword> [<with> | where | whose]] <assignments>",
    "<assignments>",
)
def _fields(phrase: Phrase) -> Change:
    if phrase.says("header cookie") or (
        phrase.says("is") and not phrase.joint & {"and", "when", "if"} and not phrase.says("whose where")
    ):
        raise Unclear
    if (
        phrase.tokens[phrase.node.start].kind == "word"
        and phrase.node.children[0][1].start == phrase.node.start
    ):
        if not phrase.draft.world.field(phrase.all("assignment")[0][0]) and not phrase.says("="):
            raise Unclear
    return with_fields(dict(phrase.all("assignment")), only=phrase.says("only just"))


@MODIFIER.rule(
    "(<with> | to set | set) (new | different | changed | updated) <field>",
    "[to] (change | update) [its] <field>",
)
def _new_value(phrase: Phrase) -> Change:
    field = phrase["field"]
    if not field.sure:
        raise Unclear

    def change(draft: Draft, call: Call) -> None:
        fresh = need_body(draft, call).get(field.name)
        if "${" not in str(fresh):
            draft.faults.append(f"no new value for `{field.name}` can be made up. Spell one out")
        call.body = {field.name: fresh} if call.method == "PATCH" else call.body

    return change


Category("pairs", "pairs:(QUERY | JSON | TABLE)", "<assignments>")


def _pairs(phrase: Phrase) -> dict[str, Any]:
    if "pairs" not in phrase:
        return dict(phrase.all("assignment"))
    token = phrase["pairs"]
    if token.kind == "table":
        rows = table_rows(token)
        if any(len(row) != 2 for row in rows):
            raise Unclear
        return {name: literal(value) for name, value in rows if (name, value) not in _TABLE_HEADS}
    values = (
        value_of(token)
        if token.text.startswith("{")
        else literal(dict(parse_qsl(token.text.lstrip("?"), True)))
    )
    if not isinstance(values, dict) or is_sketch(values):
        raise Unclear
    return values


_TABLE_HEADS = {(name, "value") for name in ("name", "key", "field", "header", "parameter")}


def table_rows(table: Token) -> list[list[str]]:
    lines = [line.strip()[1:].removesuffix("|") for line in table.text.strip().split("\n")]
    return [
        [cell.strip() for cell in line.split("|")] for line in lines if not re.fullmatch(r"[\s|:-]+", line)
    ]


@MODIFIER.rule(
    "[<with>] [following] (form | form-encoded | urlencoded | url-encoded) [<bodyword> | field | value | parameter] [':'] <pairs>",
    "<with> <pairs> as form [data | field]",
)
def _form(phrase: Phrase) -> Change:
    values = {name: as_text(value) for name, value in _pairs(phrase).items()}

    def change(draft: Draft, call: Call) -> None:
        call.body, call.form = dict(values), True

    return change


@MODIFIER.rule(
    "[<with>] [following] (query [string | parameter | param] | parameter | param) [':'] <pairs>",
    "[<with>] pairs:QUERY",
    "<with> <assignments> (as | in) query [string | parameter]",
    "<with> name:NAME [query] (parameter | param) [<said>] <value>",
    "[i | we] (set | add) [query] (parameter | param) <assignments>",
)
def _query(phrase: Phrase) -> Change:
    values = {phrase["name"].text: phrase["value"]} if "name" in phrase else _pairs(phrase)
    if any(map(callable, values.values())):
        raise Unclear
    in_query = phrase.says("query parameter param") or phrase["pairs"].text.startswith("?")

    def change(draft: Draft, call: Call) -> None:
        if in_query or call.method in ("GET", "HEAD", "DELETE"):
            _set_query(draft, call, values)
        else:
            call.body, call.form = dict(values), True

    return change


HEADER_VALUE = Category("header_value")


@HEADER_VALUE.rule("line:HEADERLINE [header]", "header line:(HEADERLINE | PAIR)", "line:PAIR header")
def _header_line(phrase: Phrase) -> tuple[str, str]:
    name, _, value = phrase["line"].text.partition(":")
    return name, _header_text(value.strip())


@HEADER_VALUE.rule(
    "header name:NAME [<said> | to | be] value:LITERAL",
    "name:NAME header [<said> | to | be] value:LITERAL",
    "name:HEADER [<said> | to] value:LITERAL [header]",
    "[header] name:HEADER ':' [scheme:(bearer | basic)] value:(LITERAL | NAME) [header]",
)
def _header_words(phrase: Phrase) -> tuple[str, str]:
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


@MODIFIER.rule("[<with> | request have | from] [request] [header] <header_value> (<and> <header_value>)*")
def _headers(phrase: Phrase) -> Change:
    return _with_headers(dict(phrase.all("header_value")))


@MODIFIER.rule("[<with>] [following] [request] header [':'] pairs:(TABLE | JSON)")
def _header_table(phrase: Phrase) -> Change:
    return _with_headers({name: as_text(value) for name, value in _pairs(phrase).items()})


@MODIFIER.rule(
    "(accept | asking for) media:MEDIA", "[<with>] content type [<said>] media:MEDIA", "as media:MEDIA"
)
def _media_header(phrase: Phrase) -> Change:
    return _with_headers({"Accept" if phrase.says("accept asking") else "Content-Type": phrase["media"].text})


@MODIFIER.rule("(<with> | [i | we] (have | set)) cookie <assignment>")
def _cookie(phrase: Phrase) -> Change:
    name, value = phrase["assignment"]
    return _with_headers({"Cookie": f"{name}={as_text(value)}"})


MODIFIER.means(
    "(with no | without [any]) (query [string | parameter] | parameter | filter)"
    " | [i | we | client] not follow redirect | without following redirect"
    " | <with> [same | that | those | returned | received | its] [session] cookie [(it | they | i) received | from <earlier_response>]"
    " | <with> (returned | that | its | created | new) (id | PLACEHOLDER)",
    lambda draft, call: None,
)


@MODIFIER.rule("(without | with no) name:HEADER [header]")
def _without_a_header(phrase: Phrase) -> Change:
    if "CREDENTIAL" in terminals(phrase["name"]) or phrase["name"].text.lower() == "content-type":
        raise Unclear
    return lambda draft, call: None


@MODIFIER.rule("<with> (returned | that | its | created) name:CODE")
def _with_the_returned(phrase: Phrase) -> Change:
    if not any(f"{{{phrase['name'].text}}}" in call.route for call in phrase.draft.group):
        raise Unclear
    return lambda draft, call: None


def _passed_on(header: str, prefix: str, name: str, source: str) -> Change:
    """Send in a header what the response before gave."""

    def change(draft: Draft, call: Call) -> None:
        earlier = [one for one in draft.earlier(call) if one.span]
        if earlier:
            call.headers[header] = prefix + draft.capture(earlier[0], name, source)
        else:
            draft.faults.append(f"no earlier request gives the `{name}`")

    return change


Category(
    "from_before",
    "from <earlier_response> | from (that | its) response | returned [earlier] | (it | i) received",
)


@MODIFIER.rule(
    "<with> [header] name:HEADER [header] (<said> | ':') [returned | that | its | same] source:HEADER [header | value] [<from_before>]",
    "<with> [returned | that | its] source:HEADER [header | value] [<from_before>] (in | as) name:HEADER [header]",
)
def _header_from_before(phrase: Phrase) -> Change:
    source = phrase["source"].text
    return _passed_on(phrase["name"].text, "", source, f"header:{source}")


@MODIFIER.rule("<with> [returned | that] <field> [<from_before>] as bearer [token]")
def _token_from_before(phrase: Phrase) -> Change:
    return _passed_on("Authorization", "Bearer ", phrase["field"].last, phrase["field"].path)


@PRECONDITION.rule("[i | we | client] (add | set | have | use) [request] <header_value>")
def _standing_header(phrase: Phrase) -> None:
    if phrase.part == "then" or not (phrase.part or phrase.says("i we client")):
        raise Unclear
    phrase.draft.standing.append((_with_headers(dict([phrase["header_value"]])), phrase.span))
