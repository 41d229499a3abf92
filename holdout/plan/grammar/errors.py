"""Phrases about an error. The words seldom say which field holds it, so any will do."""

import re

from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.subjects import BODY
from holdout.plan.grammar.texts import BODY_IS_JSON
from holdout.plan.placeholders import literal
from holdout.plan.soundness.vocabulary import ERROR_PATTERN, MESSAGE_PATTERN

ERROR_FIELD = re.compile(
    r"(?i)errors?|message|msg|code|details?|title|status|type|fields?|reason|error_?\w+|request_?id"
)

Category("error_words", "error [code | message | body | response]", "message", "code")
Category("mentions", "[that] (contain | include | mention | say | name) [field]")


@OUTCOME.rule("<carries> [json] error [message | body | response | object]")
@FOLLOW_ON.rule("[json] error [message | body]")
def _has_an_error(phrase: Phrase) -> None:
    if not phrase.says("message body object json") and not phrase.answered()[-1].statuses:
        raise Unclear
    # A body with no message at all is wrong. Whether some other member holds one is for a human.
    phrase.expect(BODY_IS_JSON, BODY.check(op="matches", value=MESSAGE_PATTERN))
    phrase.expect(guard(**BODY.check(op="matches", value=ERROR_PATTERN)))


@OUTCOME.rule(
    "(<carries> | [<response>] be) <error_words> [of | ':' | <mentions>] text:(TEXT | IDENTIFIER) [field]",
    "(<gives> | with) text:TEXT error [code]",
    "<error_words> (be | <mentions>) text:TEXT [field]",
)
@FOLLOW_ON.rule(
    "<error_words> [of | ':' | <mentions>] text:TEXT [field]", "text:(CODE | IDENTIFIER) [error [code]]"
)
def _error_says(phrase: Phrase) -> None:
    token, mentions = phrase["text"], phrase.says("contain include mention say name")
    names_a_member = not mentions and (ERROR_FIELD.fullmatch(token.text) or "HEADER" in terminals(token))
    if (
        names_a_member
        or (token.kind != "string" and re.match(r"errors?[.\[]", token.text))
        or "PAIR" in terminals(token)
        or not (phrase.answered()[-1].refused or phrase.says("error"))
    ):
        raise Unclear
    text = literal(str(token.value))
    phrase.expect(BODY.check(op="contains", value=text))
    if not mentions and phrase.says("error code message"):
        phrase.expect(guard(**BODY.check(op="contains", value=f'"{text}"')))  # As a whole value, not in one.
