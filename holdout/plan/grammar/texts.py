"""Phrases about the body as a whole: its text, its JSON, or its being empty."""

import re

from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.fields import Field, documented_type
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.statuses import status_check
from holdout.plan.grammar.subjects import BODY, JSON, LIST
from holdout.plan.grammar.values import value_of
from holdout.plan.placeholders import literal
from holdout.plan.routes import method_of
from holdout.plan.tokens import Token

_A_TEXT_ROUTE = re.compile(r"(/metrics|\.(txt|csv|xml|html|ics))$")
BODY_IS_JSON = guard(of="body", op="matches", value=r"^\s*([{\[]|$)")


def could_be_a_field(token: Token) -> bool:
    return token.kind in ("code", "word") and bool(re.fullmatch(r"[a-z_][\w.\[\]]*", token.text))


def contains_a_field(phrase: Phrase) -> bool:
    """A backticked name after "contains" is a field, where a quoted one is text."""
    if not phrase.says("contain include") or phrase.says("text string word substring"):
        return False
    if phrase.says("field property"):
        return True
    return could_be_a_field(phrase.own[-1]) and not may_be_text(phrase)


def may_be_text(phrase: Phrase) -> bool:
    """The response is said to be, or its route is named as one that is."""
    call = phrase.answered()[-1]
    return call.is_text or bool(_A_TEXT_ROUTE.search(call.route) and phrase.says("contain include expose"))


def _assert_text(phrase: Phrase, op: str, token: Token) -> None:
    assert_of(phrase, BODY, [{"op": op, "value": literal(token.text)}])


@OUTCOME.rule(
    "[<response>] <predicate>", "(<gives> | with) (<body> | page) ([that] <verb> | that <predicate>)"
)
@FOLLOW_ON.rule("whose <body> <predicate>")
def _said_of_the_body(phrase: Phrase) -> None:
    comparisons = phrase.get("predicate") or phrase["verb"]
    if phrase.own[0].text.lower() in ("results", "answers", "replies"):
        raise Unclear  # They are a member of the body.
    has_a_rival = phrase.draft.subject or _may_be_an_end_of_a_list(phrase, comparisons)
    may_be_the_last_subject = has_a_rival and not phrase.says("response result body page")
    may_be_a_status = any(type(one.get("value")) is int and not one.get("length") for one in comparisons)
    is_not_a_body = phrase.says("default echo") or any(
        {"HEADER", "HEADERLINE", "MEDIA", "PAIR"} & terminals(one) for one in phrase.own
    )
    is_the_whole = any(one["op"].endswith("equals") and isinstance(one["value"], str) for one in comparisons)
    after_a_cookie = any(check["of"] == "cookie" for check in phrase.answered()[-1].checks)
    if is_the_whole and phrase.says("result page"):
        raise Unclear  # A `result` may be a member, and a page has more than its words.
    if (is_the_whole or after_a_cookie) and not phrase.says("body page response result reply answer"):
        raise Unclear  # "It stays "pending"" speaks of the thing, and "is not `HttpOnly`" of the cookie.
    if (
        may_be_the_last_subject
        or may_be_a_status
        or (is_not_a_body and not phrase.says("body page"))
        or contains_a_field(phrase)
    ):
        raise Unclear
    is_a_list = phrase.answered()[-1].method == "GET" and not phrase.says("body response")
    is_a_list &= comparisons in ([{"op": "empty"}], [{"op": "not_empty"}])  # `[]` has two bytes.
    assert_of(phrase, LIST if is_a_list else BODY, comparisons)


def _may_be_an_end_of_a_list(phrase: Phrase, comparisons: list[Fields]) -> bool:
    """As in 'is sorted, starting with "a"', where nothing says that the answer is a text."""
    is_of_an_end = any(one["op"] in ("starts_with", "ends_with") for one in comparisons)
    is_a_text = may_be_text(phrase) or any(one["of"] == "body" for one in phrase.answered()[-1].checks)
    return is_of_an_end and not (is_a_text or phrase.own[0].follows_a_modal)


@OUTCOME.rule(
    "[<owner>] (show | display | contain | include) (text | line | row) text:TEXT",
    "<body> have line text:TEXT",
    "with word text:STRING",
    "page [returned] (say | read | contain) text:TEXT",
    "<speaker> see text:STRING in <body>",
    "[<owner>] show spaced:text:CODE",
    "<owner> have text:TEXT in it",
    "(<gives> | with) (<body> | page) (containing | with) text text:TEXT",
)
def _has_text(phrase: Phrase) -> None:
    if ("spaced" in phrase and not re.fullmatch(r"[\w ]+ [\w .!]+", phrase["text"].text)) or (
        phrase.says("have") and could_be_a_field(phrase["text"])
    ):
        raise Unclear
    _assert_text(phrase, "contains", phrase["text"])
    if phrase.says("line"):
        whole_line = f"(?m)^[ \\t]*{re.escape(phrase['text'].text)}[ \\t\\r]*$"
        phrase.expect(guard(**BODY.check(op="matches", value=literal(whole_line))))


@FOLLOW_ON.rule(
    "[that] (contain | include | mention | say | show) [text | word] [both] text:TEXT (and text:STRING)*",
    "(have | with) text:TEXT in (it | <body>)",
)
def _page_contains(phrase: Phrase) -> None:
    is_markup = all(re.fullmatch(r'[\w-]+="[^"]*"|<.*>', token.text) for token in phrase.all("text"))
    if (phrase.draft.subject and not phrase.says("body")) or not (
        is_markup or phrase.answered()[-1].is_text or phrase.says("mention text word")
    ):
        raise Unclear
    for token in phrase.all("text"):
        _assert_text(phrase, "contains", token)


@OUTCOME.rule("[<response>] not (have | return) <body> [that] (contain | include | mention) text:STRING")
def _lacks_such_a_body(phrase: Phrase) -> None:
    _assert_text(phrase, "not_contains", phrase["text"])


@FOLLOW_ON.rule("not text:TEXT")
def _but_not_this_text(phrase: Phrase) -> None:
    last = [one["op"] for one in phrase.answered()[-1].checks if one["quote"]][-1:]
    if phrase.draft.subject != BODY or last != ["contains"] or "but" not in phrase.joint:
        raise Unclear
    _assert_text(phrase, "not_contains", phrase["text"])


@OUTCOME.rule(
    "([<owner>] not (contain | include | mention | leak | reveal | expose | echo) | <speaker> not (see"
    " | find))"
    " [text | word | string]"
    " text:TEXT (<or> text:TEXT)* [anywhere] [<in_it>]",
    "[<owner>] not (have | return) text:TEXT anywhere <in_it>",
    "(text | word | string) text:TEXT not appear [anywhere] <in_it>",
)
def _lacks_text(phrase: Phrase) -> None:
    for token in phrase.all("text"):
        if (could_be_a_field(token) and not phrase.says("text word string mention")) or "HEADER" in terminals(
            token
        ):
            raise Unclear
        _assert_text(phrase, "not_contains", token)
        if dotted := re.fullmatch(r"(?:[a-z_]\w*\.)+([a-z_]\w*)", token.text):  # It may be a field's path.
            phrase.expect(guard(**BODY.check(op="not_contains", value=f'"{dotted[1]}":')))


@OUTCOME.rule(
    "[its | whose] (first line | header row) [<in_it>] (be | read | equal) [exactly] text:TEXT",
    "(with | [<owner>] (start | begin) with) header row text:TEXT",
)
def _first_line(phrase: Phrase) -> None:
    if documented_type(phrase, "lines"):
        raise Unclear
    _assert_text(phrase, "starts_with", phrase["text"])
    whole_line = f"^{re.escape(phrase['text'].text)}\\r?(\\n|$)"
    phrase.expect(guard(**BODY.check(op="matches", value=literal(whole_line))))


@OUTCOME.rule("xml [<body>] (be [equal to] | equal) [':'] xml:BLOCK")
def _whole_xml(phrase: Phrase) -> None:
    """Two texts that differ may be the same XML, so then a human decides."""
    same = BODY.check(op="equals", value=literal(phrase["xml"].text))
    phrase.expect(guard(**same), same)


@OUTCOME.rule("(<gives> | with) [exactly] text:STRING", "[<speaker>] print text:TEXT")
@FOLLOW_ON.rule("exactly text:TEXT")
def _whole_text(phrase: Phrase) -> None:
    if method_of(phrase.tokens[phrase.node.end - 2]):
        raise Unclear  # It is the path of a request.
    is_described = any(token.text.endswith("ed") for token in phrase.following)  # "Results" ordered by ...
    if (
        phrase.answered()[-1].refused
        or {"JSON", "MEDIA", "HEADERLINE"} & terminals(phrase["text"])
        or is_described
    ):
        raise Unclear
    if phrase.says("see show say") and not phrase.says("exactly"):
        _assert_text(phrase, "contains", phrase["text"])
        return
    exact = BODY.check(op="equals", value=literal(phrase["text"].text))
    # A JSON body that holds the text somewhere may be what is meant, so there a human decides.
    phrase.expect(*([exact] if phrase.says("exactly") else [{**exact, "op": "contains"}, guard(**exact)]))


@OUTCOME.rule(
    "(<gives> | [along] with) [following] [exactly] [json] [[response] body | payload | response | object]"
    " [of] [with <status>] [':'] literal:(JSON | BLOCK) [as <body>]",
    "(<gives> | with) [exactly] ([plain-text | plain text | text] body | [plain] text) [of] [exactly]"
    " [':'] literal:LITERAL",
    "<gives> exactly literal:CODE",
)
@FOLLOW_ON.rule("[json] [body] literal:JSON", "(body | [plain] text) [of] [exactly] literal:LITERAL")
def _whole_body(phrase: Phrase) -> None:
    token = phrase["literal"]
    if phrase.own[-2:][0].key == "exactly" and could_be_a_field(token) and not phrase.says("body text"):
        phrase.expect(guard(of="body", op="matches", value=r"^(?!\s*[{\[])"))  # In JSON it may be a field.
    if "(" in phrase.joint and not phrase.answered()[-1].checks:
        raise Unclear  # In "answers PUT /a (body `x`) with 201" it is the request's.
    if phrase.own[-2:][0].key == "text" and any(
        isinstance(one.body, dict) and "text" in one.body for one in phrase.draft.calls
    ):
        raise Unclear  # It is the field of that name.
    phrase.expect(*(status_check([status]) for status in phrase.all("status")))
    if re.fullmatch(r"\{\s*\w+(\s*,\s*\w+\??)*\s*\}", token.text):  # A sketch such as `{ id, label }`.
        for name in re.findall(r"\w+\b(?!\?)", token.text):
            assert_of(phrase, JSON.member(Field(name, sure=True)), [{"op": "present"}])
        return
    value = value_of(token) if token.text.lstrip()[:1] in "{[" else literal(token.value)
    call = phrase.answered()[-1]
    if (
        isinstance(value, dict)
        and isinstance(call.body, dict)
        and (not call.changes or (phrase.joint and phrase.own[0].key == "with"))
        and set(value) & set(call.body)
    ):
        raise Unclear  # "POST /kilns returns 422 with {...}" speaks of the request.
    if phrase.says("plain-text plain"):
        phrase.expect(guard(of="media_type", op="equals", value="text/plain"))
    roughly = not phrase.says("body exactly following")
    assert_of(phrase, BODY, [{"op": "equals", "value": value, "roughly": roughly}])


@OUTCOME.rule(
    "(<gives> | with) [exactly] [same] (byte | content | text | body) (<was_sent> | [that be] uploaded)",
    "(<gives> | with) [exactly] (sent | submitted | uploaded) (byte | text | body)",
)
def _body_as_sent(phrase: Phrase) -> None:
    texts = [call.text for call in phrase.draft.calls if call.text is not None]
    if len(texts) != 1:
        raise Unclear
    assert_of(phrase, BODY, [{"op": "equals", "value": texts[0]}])


@OUTCOME.rule(
    "([<response>] (<has> | send) | <gives> | with) (no | empty) (<body> | content)",
    "without <body>",
    "(with | ELIDED | there be) nothing in <body>",
    "[<response>] not (have | include | return) [any] <body>",
    "[<response>] (send | return) nothing [in body]",
    "(there be no | no) <body> [be returned]",
)
@FOLLOW_ON.rule("empty <body>")
def _no_body(phrase: Phrase) -> None:
    call = phrase.answered()[-1]
    if phrase.says("json"):
        raise Unclear  # An empty JSON object has two bytes.
    if call.refused and call.method in ("POST", "PUT", "PATCH") and not call.changes:
        raise Unclear  # "Returns 400 with an empty body" may speak of the request.
    assert_of(phrase, BODY, [{"op": "empty"}])


@OUTCOME.rule("(<gives> | with | [<response>] have) <kind> <kind>* [<body>]")
@FOLLOW_ON.rule("<kind> <kind>* [<body>]")
def _body_of_a_kind(phrase: Phrase) -> None:
    if phrase.says("list") or not phrase.says("body array object payload"):
        raise Unclear
    comparisons = [comparison for kind in phrase.all("kind") for comparison in kind]
    assert_of(phrase, JSON if phrase.says("array object") else BODY, comparisons)


@OUTCOME.rule(
    "[<owner>] (match | conform to | validate against | follow) [its] [documented | openapi] [response]"
    " schema"
)
def _fits_schema(phrase: Phrase) -> None:
    for call in phrase.answered():
        operation = phrase.draft.world.operation(call.method, call.route)
        documented = {status.lower(): one for status, one in operation.responses.items()} if operation else {}
        schemas = [documented.get(status) for status in call.statuses]
        if len(schemas) != 1 or not schemas[0]:
            raise Unclear
        phrase.expect(JSON.check(op="schema", value=schemas[0]), of=call)
