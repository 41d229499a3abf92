"""Phrases about what a response holds: its headers, its body and its fields."""

import re
from contextlib import suppress
from dataclasses import replace

from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.predicates import negated, written_pair
from holdout.plan.grammar.references import seen, sent
from holdout.plan.grammar.statuses import status_check
from holdout.plan.grammar.subjects import BODY, JSON, LIST, THING, Subject
from holdout.plan.grammar.terms import VALUE, Field, value_of
from holdout.plan.placeholders import literal
from holdout.plan.routes import noun_of
from holdout.plan.soundness.vocabulary import ERROR_PATTERN
from holdout.plan.tokens import Token

_PRESENT: list[Fields] = [{"op": "present"}]
_ERROR_FIELDS = (
    r"(?i)errors?|message|msg|code|details?|title|status|type|fields?|reason|error_?\w+|request_?id"
)

_BODY_IS_JSON = guard(of="body", op="matches", value=r"^\s*([{\[]|$)")

Claim = tuple[Field | Subject, list[Fields]]


@VALUE.rule("block:BLOCK")
def _block_value(phrase: Phrase) -> object:
    return (
        value_of(phrase["block"])
        if phrase["block"].text.lstrip()[:1] in "{["
        else literal(phrase["block"].text)
    )


@VALUE.rule("path:PATH")
def _path_value(phrase: Phrase) -> object:
    return literal(phrase["path"].text)


@OUTCOME.rule("<topic> <predicate>")
def _subject_and_predicate(phrase: Phrase) -> None:
    subject = phrase["topic"]
    if subject.field and not subject.field.sure and subject.name in ("response", "status", "code", "result"):
        if not isinstance(phrase["predicate"][0].get("value"), str):
            raise Unclear
    if (
        "and" in phrase.joint
        and phrase.says("is")
        and " are " in phrase.quote
        and subject.field
        and not subject.items
        and not subject.name.endswith("s")
    ):
        raise Unclear  # The end of "`a` and `b` are ...".
    vague = (
        subject.field
        and subject.name in ("error", "errors", "message")
        and (phrase.says("mention name") or "`" not in phrase.quote[:2])
    )
    if vague and all(one["op"] == "contains" for one in phrase["predicate"]):
        # An error may be a string, an object or a list of them, so a mention anywhere in the body counts.
        if phrase.quote.startswith("`") and subject.name == "errors":
            phrase.expect(subject.check(op="present"))
        subject = BODY if not phrase.quote.startswith("`") or subject.name == "errors" else subject
    elif subject.of == "body" and phrase.says("contain include") and _names_a_field(phrase):
        raise Unclear
    assert_of(phrase, subject, phrase["predicate"])


def _names_a_field(phrase: Phrase) -> bool:
    """ "Contains `id`" speaks of a field, and "contains "id"" of text."""
    return (
        _could_be_a_field(phrase.tokens[phrase.node.end - 1])
        and not phrase.says("text string word substring")
        and not _is_text(phrase)
    )


def _is_text(phrase: Phrase) -> bool:
    checks = phrase.answered()[-1].checks
    return any(check["of"] == "media_type" and str(check["value"]).startswith("text/") for check in checks)


@OUTCOME.rule(
    "(<gives> | with) (<body> | page) [that] <verb>",
    "[<owner> | page] (show | display | contain) text text:TEXT",
    "(<gives> | with) (<body> | page) (containing | with) text text:TEXT",
)
def _body_that(phrase: Phrase) -> None:
    if "text" not in phrase and phrase.says("contain include") and _names_a_field(phrase):
        raise Unclear
    assert_of(phrase, BODY, phrase.get("verb") or [{"op": "contains", "value": literal(phrase["text"].text)}])


@OUTCOME.rule(
    "<value> (be | not:<isnt> | [not:not] appear) [present | listed | included] in <topic>",
    "(list | include | contain) <value> in <topic>",
)
def _value_in_subject(phrase: Phrase) -> None:
    subject = phrase["topic"]
    if subject == BODY and _could_be_a_field(
        phrase.tokens[phrase.node.start + phrase.says("list include contain")]
    ):
        raise Unclear
    assert_of(
        phrase, subject, [{"op": "not_contains" if "not" in phrase else "contains", "value": phrase["value"]}]
    )


def _could_be_a_field(token: Token) -> bool:
    return token.kind in ("code", "word") and bool(re.fullmatch(r"[a-z_][\w.\[\]]*", token.text))


@OUTCOME.rule("[<owner>] echo [back] [sent | submitted] <field> (<and> <field>)* [<was_sent>]")
def _echoes(phrase: Phrase) -> None:
    for field in phrase.all("field"):
        assert_of(phrase, JSON.member(field), [{"op": "equals", "value": sent(phrase, field.last)}])


@FOLLOW_ON.rule("[that] (contain | include) text:STRING")
def _page_contains(phrase: Phrase) -> None:
    if phrase.draft.subject or not _is_text(phrase):
        raise Unclear
    assert_of(phrase, BODY, [{"op": "contains", "value": literal(phrase["text"].text)}])


@FOLLOW_ON.rule("be (returned | served | sent)")
def _passive_ending(phrase: Phrase) -> None:
    """The end of "a 200 with an `id` is returned"."""
    checks = phrase.answered()[-1].checks
    if phrase.joint or not checks or not any(check["quote"].lstrip("`*")[:1].isalnum() for check in checks):
        raise Unclear


@FOLLOW_ON.rule("[it | that | which] <predicate>")
def _predicate_alone(phrase: Phrase) -> None:
    subject = phrase.draft.subject
    if not subject or not (phrase.joint or phrase.tokens[phrase.node.start].key in ("that", "which")):
        raise Unclear
    assert_of(phrase, subject, phrase["predicate"])


@FOLLOW_ON.rule("[not:not] <state>")
def _state_alone(phrase: Phrase) -> None:
    """The end of "is present and not null", or of "contains "a" but not "b"."""
    subject, comparisons = phrase.draft.subject, phrase["state"]
    if not (subject and subject.field and phrase.joint & {"and", "but", ","}):
        raise Unclear
    if comparisons[0]["op"] == "equals" and comparisons[0]["value"] is not None:
        if "not" not in phrase or callable(comparisons[0]["value"]):
            raise Unclear
        if phrase.answered()[-1].checks[-1]["op"] == "contains":
            comparisons = [{**comparisons[0], "op": "contains"}]
    assert_of(phrase, subject, negated(comparisons) if "not" in phrase else comparisons)


@OUTCOME.rule("(<gives> | with) text:STRING", "[<speaker>] print text:TEXT")
@FOLLOW_ON.rule("exactly text:TEXT")
def _whole_text(phrase: Phrase) -> None:
    """A JSON body that holds the text somewhere may be what is meant, so there a human decides."""
    text = literal(phrase["text"].text)
    if phrase.answered()[-1].refused:
        raise Unclear
    exact = BODY.check(op="equals", value=text)
    phrase.expect(
        *([exact] if phrase.says("exactly") else [BODY.check(op="contains", value=text), guard(**exact)])
    )


@OUTCOME.rule("[<response>] <predicate>")
def _response_and_predicate(phrase: Phrase) -> None:
    comparisons = phrase["predicate"]
    if phrase.draft.subject and phrase.tokens[phrase.node.start].key not in ("respons", "result"):
        raise Unclear
    numeric = any(isinstance(one.get("value"), int) and not one.get("length") for one in comparisons)
    if numeric or (phrase.says("contain include") and _names_a_field(phrase)):
        raise Unclear
    assert_of(phrase, BODY, comparisons)


@OUTCOME.rule(
    "(<gives> | [along] with) [following] [exactly] [json] [[response] body | payload | response | object] [of] [with <status>] [':'] literal:(JSON | BLOCK)",
    "(<gives> | with) [exactly] (body | text | plain text | plain-text body | text body) [of] [':'] literal:LITERAL",
)
@FOLLOW_ON.rule("[json] [body] literal:JSON", "(body | text) literal:LITERAL")
def _whole_body(phrase: Phrase) -> None:
    token = phrase["literal"]
    names = re.fullmatch(r"\{\s*(\w+(?:\s*,\s*\w+)*)\s*\}", token.text)
    phrase.expect(*(status_check([status]) for status in phrase.all("status")))
    if names:
        for name in re.findall(r"\w+", names[1]):
            assert_of(phrase, JSON.member(Field(name, sure=True)), _PRESENT)
        return
    value = value_of(token) if token.text.lstrip()[:1] in "{[" else literal(token.value)
    assert_of(
        phrase, BODY, [{"op": "equals", "value": value, "roughly": not phrase.says("body exactly following")}]
    )


MEMBER = Category("member")
"""One thing that a response is said to have, and what more is said of it."""
Category(
    "such_that",
    "<said> <state>",
    "[that | which | whose value] <verb>",
    "(that | which | whose value) <predicate>",
)


def _said(phrase: Phrase) -> list[Fields]:
    comparisons = [
        one
        for name in ("kind", "state", "verb", "predicate", "range")
        for said in phrase.all(name)
        for one in said
    ]
    values = [{"op": "equals", "value": value} for value in phrase.all("value")]
    return comparisons + values or _PRESENT


@MEMBER.rule("line:HEADERLINE [header]", "header line:HEADERLINE")
def _header_line(phrase: Phrase) -> Claim:
    name, _, value = phrase["line"].text.partition(":")
    return Subject("header", name), [{"op": "equals", "value": literal(value.strip())}]


@MEMBER.rule(
    "<kind>* (header name:NAME | name:NAME [response] header | name:HEADER) [<such_that> | (to | pointing (to | at)) <value> | <value>] [header]",
    "(content | media) type [<said>] <value>",
)
def _header(phrase: Phrase) -> Claim:
    return Subject("header", phrase["name"].text if "name" in phrase else "Content-Type"), _said(phrase)


@MEMBER.rule("[field] pair:PAIR")
def _pair(phrase: Phrase) -> Claim:
    name, comparisons = written_pair(phrase["pair"])
    return Field(name, sure=True), comparisons


@MEMBER.rule(
    "[its | [that | this] <noun> 's | my | their | generated | server-generated | new] <kind>* <field>"
    " [<kind> [<fieldword>] | '(' <state> ')' | <such_that> | <value> | between:<range>]",
    "<kind>* <field> <kind> <such_that>",
)
def _field(phrase: Phrase) -> Claim:
    if (phrase.says("my their") and phrase.answered()[-1].actor) or (
        phrase.says("new") and not phrase.answered()[-1].method == "POST"
    ):
        raise Unclear
    if phrase.says("'s") and _said(phrase) is _PRESENT:
        with suppress(Unclear):  # "The kiln's `label`" is the one that it was given, if it was given one.
            return phrase["field"], [{"op": "equals", "value": sent(phrase, phrase["field"].last)}]
    return phrase["field"], _said(phrase)


Category("recalled", "<field>", "name:HEADER [header | value]", "whole:<body>")


@MEMBER.rule(
    "(same | unchanged | identical) <recalled> [as before | as <value> | both time | each time]",
    "other:different <recalled> [(from | than) <value> | each time]",
)
def _field_as_before(phrase: Phrase) -> Claim:
    value = phrase.get("value", lambda subject: _earlier_value(phrase, subject))
    named = (
        BODY
        if "whole" in phrase
        else Subject("header", phrase["name"].text)
        if "name" in phrase
        else phrase["field"]
    )
    return named, [{"op": "not_equals" if "other" in phrase else "equals", "value": value}]


def _earlier_value(phrase: Phrase, subject: Subject) -> object:
    call = phrase.answered()[-1]
    alone = call.repeat == 1 and not phrase.draft.earlier(call)
    return sent(phrase, subject.name) if alone else seen(phrase, subject)


@OUTCOME.rule("<carries> same <field> (<and> <field>)* ([that] it be created with | [as] <was_sent>)")
def _as_it_was_made(phrase: Phrase) -> None:
    _echoes(phrase)


@MEMBER.rule("(sent | submitted | posted | given | updated | new) <field>", "<field> <was_sent>")
def _field_as_sent(phrase: Phrase) -> Claim:
    return phrase["field"], [{"op": "equals", "value": lambda subject: sent(phrase, subject.name)}]


Category(
    "members", "[both] [following] [<fieldword>] [':'] <member> (<and> <member>)* [<fieldword> | header]"
)


def _claim(phrase: Phrase, scope: Subject) -> None:
    for named, comparisons in phrase.all("member"):
        if isinstance(named, Subject):
            assert_of(phrase, named, comparisons)
        elif comparisons is _PRESENT and scope is JSON and _is_a_value(phrase, named):
            assert_of(phrase, BODY, [{"op": "contains", "value": named.name}])
        else:
            if (
                comparisons is _PRESENT
                and scope is JSON
                and phrase.says("contain")
                and len(phrase.node.children) == 1
            ):
                phrase.expect(_BODY_IS_JSON)  # In any other body, it may be a text that is meant.
            assert_of(phrase, scope.member(_meant(phrase, named, comparisons)), comparisons)
    phrase.draft.subject = scope if scope.items else phrase.draft.subject


def _meant(phrase: Phrase, field: Field, comparisons: list[Fields]) -> Field:
    if phrase.says("field property key attribute") or field.name == "error":
        return replace(field, sure=True)
    quoted = any(
        one.kind == "string" and one.text == field.name
        for one in phrase.tokens[phrase.node.start : phrase.node.end]
    )
    if (
        quoted
        and comparisons is _PRESENT
        and not (phrase.says("has") or phrase.draft.world.field(field.name))
    ):
        raise Unclear
    return field


def _is_a_value(phrase: Phrase, field: Field) -> bool:
    """The `kiln_busy` of "409 with `kiln_busy`" is an error code, not a field."""
    if phrase.says("field property key attribute") or not field.sure or "." in field.name:
        return False
    refused = phrase.answered()[-1].refused and not re.fullmatch(_ERROR_FIELDS, field.name)
    return refused or field.name.isupper() or _is_text(phrase)


@OUTCOME.rule(
    "<carries> [[json] (object | document) (with | <has> | that <has>)] <members> [<in_it> | back]",
    "[<response>] set <members>",
    "[<owner>] be [json] object (with | <has> | that <has>) <members>",
)
@FOLLOW_ON.rule("<members>")
def _has_members(phrase: Phrase) -> None:
    if not phrase.joint and phrase.node.children[0][1].start == phrase.node.start and not phrase.says("both"):
        raise Unclear
    last = phrase.draft.subject
    continues = last and (last.items or last.at.endswith("]")) and not phrase.says("response body header")
    _claim(
        phrase,
        replace(last, field=None, item_at="$", length=False)
        if continues and not last.field
        else THING
        if phrase.says("its 's")
        or (last and last.of_a_thing and phrase.joint and not phrase.says("response body"))
        else JSON,
    )


@OUTCOME.rule("[new | created | returned | updated] <noun> <has> <members>")
def _thing_has_members(phrase: Phrase) -> None:
    call = phrase.answered()[-1]
    if phrase["noun"] != noun_of(re.sub(r"/\{\w+\}$", "", call.route)) or (
        call.method == "GET" and not call.route.endswith("}")
    ):
        raise Unclear
    _claim(phrase, THING)


@OUTCOME.rule("<topic> (<has> | with | be object with) <members>")
def _subject_has_members(phrase: Phrase) -> None:
    subject = phrase["topic"]
    if subject.of not in ("json", "list") or subject == LIST or (subject.field and not subject.field.sure):
        raise Unclear
    if (
        subject.field
        and not subject.items
        and phrase.says("contain include")
        and not phrase.says("field key property")
    ):
        raise Unclear  # "`tags` contains `red`" speaks of a value.
    _claim(phrase, subject)


@FOLLOW_ON.rule("whose <body> <predicate>")
def _whose_body(phrase: Phrase) -> None:
    assert_of(phrase, BODY, phrase["predicate"])


@FOLLOW_ON.rule("(whose | where | in which) [every:(every | each)] <field> <predicate>")
def _whose(phrase: Phrase) -> None:
    last = phrase.draft.subject or JSON
    last = Subject(last.of, last.at, items="each") if "every" in phrase else last
    if last.of == "list" and not (last.items or last.at):
        raise Unclear
    assert_of(phrase, last.member(phrase["field"]), phrase["predicate"])


@OUTCOME.rule(
    "pair:PAIR", "(<gives> | with) (<body> | [json] object) (whose | where | in which) <field> <predicate>"
)
def _claim_alone(phrase: Phrase) -> None:
    name, comparisons = written_pair(phrase["pair"]) if "pair" in phrase else ("", phrase["predicate"])
    assert_of(phrase, JSON.member(phrase.get("field") or Field(name, sure=True)), comparisons)


@OUTCOME.rule(
    "<field> (<and> <field>)* be (both | all) <state>",
    "[both] <field> <and> <field> (<and> <field>)* <predicate>",
)
def _of_several_fields(phrase: Phrase) -> None:
    for field in phrase.all("field"):
        assert_of(phrase, JSON.member(field), phrase.get("state") or phrase["predicate"])


Category("lacked", "header name:NAME | name:NAME [response] header | name:HEADER | <field>")


@OUTCOME.rule(
    "([<owner> | <elements>] (not (<has> | return | leak | reveal | set) [any] | <has> no | omit | lack | exclude) | with no | without [any])"
    " <lacked> ((<or> | <and>) <lacked>)* [<in_it> | anywhere]",
    "(no | there be no) <lacked> [be (present | returned | set | included | sent)] [<in_it>]",
)
@FOLLOW_ON.rule("not <lacked> (<or> <lacked>)*")
def _lacks(phrase: Phrase) -> None:
    call = phrase.answered()[-1]
    if (
        phrase.tokens[phrase.node.start].key == "not"
        and phrase.node.children[0][1].start == phrase.node.start + 1
        and call.checks[-1:]
        and call.checks[-1]["op"] != "present"
    ):
        raise Unclear  # "But not `x`" goes on from "has `y`".
    if phrase.tokens[phrase.node.start].key in ("without", "with") and call.refused and not call.changes:
        raise Unclear  # "Returns 422 without `label`" speaks of the request.
    for token in phrase.all("name"):
        assert_of(phrase, Subject("header", token.text), [{"op": "absent"}])
    for field in phrase.all("field"):
        quoted = f'"{field.name}"' in phrase.quote and not phrase.says("field key property")
        if not field.sure or quoted:
            raise Unclear
        subject = phrase.get("elements", JSON).member(field)
        anywhere = not subject.items and "." not in field.name and not phrase.says("top-level")
        phrase.expect((Subject("json", f"$.{subject.at[1:]}") if anywhere else subject).check(op="absent"))
        secret = (
            call.body.get(field.name) if isinstance(call.body, dict) and "password" in field.name else None
        )
        if secret and "`" not in phrase.quote:
            # "The password" is the value too, under whatever name.
            phrase.expect(BODY.check(op="not_contains", value=secret))


@OUTCOME.rule(
    "([<response>] (<has> | send) | <gives> | with) (no | empty) (<body> | content)",
    "without <body>",
    "[<response>] (send | return) nothing [in body]",
    "(there be no | no) <body> [be returned]",
)
@FOLLOW_ON.rule("empty <body>")
def _no_body(phrase: Phrase) -> None:
    call = phrase.answered()[-1]
    if call.refused and call.method in ("POST", "PUT", "PATCH") and not call.changes:
        raise Unclear  # "Returns 400 with an empty body" may speak of the request.
    assert_of(phrase, BODY, [{"op": "empty"}])


@OUTCOME.rule("(<gives> | with | [<response>] have) <kind> <kind>* [<body>]")
@FOLLOW_ON.rule("<kind> <kind>* [<body>]")
def _body_of_a_kind(phrase: Phrase) -> None:
    comparisons = _said(phrase)
    if phrase.says("list") or not phrase.says("body array object payload"):
        raise Unclear
    assert_of(phrase, JSON if phrase.says("array object") else BODY, comparisons)


@OUTCOME.rule("<carries> [json] error [message | body | response | object]")
@FOLLOW_ON.rule("[json] error [message | body]")
def _has_an_error(phrase: Phrase) -> None:
    if not phrase.says("message body object json") and not phrase.answered()[-1].statuses:
        raise Unclear
    phrase.expect(_BODY_IS_JSON, {"of": "body", "op": "matches", "value": ERROR_PATTERN})


Category("error_words", "error [code | message]", "message", "code")


@OUTCOME.rule(
    "(<carries> | [<response>] be) <error_words> [of | ':' | containing | mentioning | saying | that (contain | mention | say | name) | naming] text:TEXT",
    "(<gives> | with) text:TEXT error [code]",
    "<error_words> (be | mention | name | contain | include | say) text:TEXT",
)
@FOLLOW_ON.rule("<error_words> [of | ':'] text:TEXT", "text:CODE [error [code]]")
def _error_says(phrase: Phrase) -> None:
    """The words don't say which field holds it, so any will do."""
    if not (phrase.answered()[-1].refused or phrase.says("error")):
        raise Unclear
    if re.fullmatch(_ERROR_FIELDS, phrase["text"].text) or "HEADER" in terminals(phrase["text"]):
        raise Unclear
    text = literal(str(phrase["text"].value))
    whole = not phrase.says("contain mention name include") and phrase.says("error code message")
    phrase.expect(
        {"of": "body", "op": "contains", "value": text},
        *([guard(of="body", op="contains", value=f'"{text}"')] * whole),
    )


@OUTCOME.rule(
    "[<owner>] (match | conform to | validate against | follow) [its] [documented | openapi] [response] schema"
)
def _fits_schema(phrase: Phrase) -> None:
    for call in phrase.answered():
        operation = phrase.draft.world.operation(call.method, call.route)
        schemas = [operation.responses.get(status) for status in call.statuses] if operation else []
        if len(schemas) != 1 or not schemas[0]:
            raise Unclear
        phrase.expect({"of": "json", "at": "$", "op": "schema", "value": schemas[0]}, of=call)


@OUTCOME.rule(
    "[<owner>] not (contain | include | mention | leak | reveal | expose) [text | word | string] text:TEXT (<or> text:TEXT)* [anywhere] [<in_it>]"
)
def _lacks_text(phrase: Phrase) -> None:
    for token in phrase.all("text"):
        if (_could_be_a_field(token) and not phrase.says("text word string")) or "HEADER" in terminals(token):
            raise Unclear
        assert_of(phrase, BODY, negated([{"op": "contains", "value": literal(token.text)}]))
