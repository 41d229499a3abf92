"""Phrases about an error. The words seldom say which field holds it, so any will do."""

import re

from holdout.plan.grammar.comparisons import whole_word
from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.routing import settable
from holdout.plan.grammar.subjects import BODY
from holdout.plan.grammar.texts import BODY_IS_JSON
from holdout.plan.placeholders import literal
from holdout.plan.soundness.vocabulary import ERROR_PATTERN, MESSAGE_PATTERN

ERROR_FIELD = re.compile(
    r"(?i)errors?|message|msg|code|details?|title|status|type|fields?|reason|error_?\w+|request_?id"
)

# A member that is named as a message is, or one of an `errors` object, with a text in it.
_A_TEXT = r'"(?i:\w*error\w*|\w*message|msg|detail|title)"\s*:\s*(\{[^{}]*?:\s*(?=\[))?(\[\s*)?"[^"]'

Category("error_words", "error [code | message | body | response]", "message", "code")
Category("mentions", "[that] (contain | include | mention | say | name) [field]")


@OUTCOME.rule("<carries> [json] error [message | body | response | object]")
@FOLLOW_ON.rule("[json] error [message | body]")
def _has_an_error(phrase: Phrase) -> None:
    if not phrase.says("message body object json") and not phrase.answered()[-1].statuses:
        raise Unclear
    # A body with no message at all is wrong. Whether some other member holds one is for a human.
    is_no_list_of_texts = guard(**BODY.check(op="matches", value=r'^(?!\s*\[\s*")'))
    phrase.expect(BODY_IS_JSON, is_no_list_of_texts, BODY.check(op="matches", value=MESSAGE_PATTERN))
    phrase.expect(
        guard(**BODY.check(op="matches", value=_A_TEXT if phrase.says("message") else ERROR_PATTERN))
    )


@OUTCOME.rule(
    "(<carries> | [<response>] be) <error_words> [of | ':' | <mentions>]"
    " text:(TEXT | IDENTIFIER | CONSTANT) [field]",
    "<carries> <error_words> <mentions> text:WORD",
    "(<gives> | with) text:TEXT error [code]",
    "with text:STRING",
    "[whose] <error_words> (be | <mentions>) text:TEXT [field]",
    "[whose] <error_words> <mentions> text:(WORD | IDENTIFIER)",
)
@FOLLOW_ON.rule(
    "<error_words> [of | ':' | <mentions>] text:(TEXT | CONSTANT) [field]",
    "text:(TEXT | IDENTIFIER) [error [code]]",
)
def _error_says(phrase: Phrase) -> None:
    token, mentions = phrase["text"], phrase.says("contain include mention say name")
    names_a_member = not mentions and (ERROR_FIELD.fullmatch(token.text) or "HEADER" in terminals(token))
    if (
        names_a_member
        or (
            token.kind == "word"
            and token.text.isalpha()
            and not token.text.isupper()
            and not was_sent(phrase, token.text)
        )
        or (token.kind != "string" and re.match(r"errors?[.\[]", token.text))
        or {"PAIR", "HEADERLINE", "MEDIA"} & terminals(token)
        or not (phrase.answered()[-1].refused or phrase.says("error"))
    ):
        raise Unclear
    text = literal(str(token.value))
    blames = mentions and token.kind != "string" and token.text.isidentifier()
    if blames:
        phrase.expect(is_in_no_other_case(token.text))
    phrase.expect(BODY.check(op="contains", value=text))
    if not mentions and phrase.says("error code message"):
        phrase.expect(guard(**BODY.check(op="contains", value=f'"{text}"')))  # As a whole value, not in one.
    elif len(phrase.own) == 1 and token.kind == "code" and token.text.isidentifier():  # "403 `forbidden`".
        phrase.expect(guard(**BODY.check(op="matches", value=rf'(?s)^\s*[^{{\[\s]|["/]{token.text}"')))
    phrase.expect(
        guard(**BODY.check(op="matches", value=in_its_place(phrase, literal(re.escape(token.said)))))
    )
    if blames:
        phrase.expect(is_blamed(token.text))
    if blames and was_sent(phrase, token.text) and not phrase.says("message"):
        phrase.expect(blames_no_other(token.text))


def is_in_no_other_case(name: str) -> Fields:
    """ "Label is required" may well name `label`."""
    name = re.escape(name)
    return guard(**BODY.check(op="matches", value=literal(f"(?s){name}|^(?!.*(?i:{name}))")))


def is_blamed(name: str) -> Fields:
    """The field's name is in a value, or is a key with a message. An echo of the request blames nothing."""
    name = re.escape(name)
    in_a_value = rf'(?<!\w){name}(?!\w|"\s*:)'
    no_echo = r'^(?!.*"(input|received|payload|body)"\s*:\s*\{)'
    with_a_message = rf'"{name}"\s*:\s*(\[\s*[^\]\s]|\{{\s*"|"[^"])'
    return guard(**BODY.check(op="matches", value=literal(f"(?s){in_a_value}|{no_echo}.*{with_a_message}")))


def blames_no_other(name: str) -> Fields:
    """Where a member says which field is at fault, a mention in the message is not enough."""
    member = r'"(field|param|parameter|property)"\s*:\s*"'
    pattern = rf'(?s){member}[^"]*{re.escape(name)}|^(?!.*{member})'
    return guard(**BODY.check(op="matches", value=literal(pattern)))


def was_sent(phrase: Phrase, name: str) -> bool:
    """A bare word is meant as a text only if it is a field of the request."""
    call = phrase.answered()[-1]
    return name in (
        *call.query,
        *(call.body if isinstance(call.body, dict) else ()),
        *settable(phrase.draft, call.method, call.route),
    )


def in_its_place(phrase: Phrase, text: str) -> str:
    """A pattern for the text as whole words, in the member that is meant. It could be echoed elsewhere."""
    whole = whole_word(text)
    if phrase.says("message code"):
        members = (
            "message|msg|detail|title|description|error"
            if phrase.says("message")
            else "code|error|type|reason"
        )
        return f'(?s)^\\s*[^{{\\[\\s].*|(?i:{members})"\\s*:\\s*"([^"\\\\]|\\\\.)*?{whole}'
    # Any error has a `type` or a `title` of its own.
    return whole + r'(?!"\s*:\s*["\d])' * bool(ERROR_FIELD.fullmatch(text))
