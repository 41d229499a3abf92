"""Phrases about a response's media type."""

import re

from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME

FORMAT = Category("format")
FORMAT.means("[valid] json", {"op": "matches", "value": "[/+]json$"})
FORMAT.means("html", {"op": "equals", "value": "text/html"})
FORMAT.means("xml", {"op": "matches", "value": "[/+]xml$"})
FORMAT.means("javascript", {"op": "matches", "value": "javascript"})
FORMAT.means("pdf", {"op": "equals", "value": "application/pdf"})
FORMAT.means("csv", {"op": "equals", "value": "text/csv"})
FORMAT.means("plain text | plain-text", {"op": "equals", "value": "text/plain"})


@FORMAT.rule("media:MEDIA")
def _named_format(phrase: Phrase) -> Fields:
    text = phrase["media"].text
    return {"op": "equals", "value": text} | ({"of": "header", "at": "Content-Type"} if ";" in text else {})


@OUTCOME.rule(
    "(<gives> | with | [<owner>] (<has> | be [served as])) [(content | media) type [of]] media:MEDIA <or>"
    " media:MEDIA",
)
def _has_either_format(phrase: Phrase) -> None:
    phrase.expect({"of": "media_type", "op": "one_of", "value": [one.text for one in phrase.all("media")]})


@OUTCOME.rule(
    "(<gives> | with | [<owner>] (<has> | be (answered | served) (in | as))) [that] same (media"
    " | content) type"
)
def _has_the_type_asked_for(phrase: Phrase) -> None:
    asked = {call.headers.get("Accept", "*") for call in phrase.answered()}
    if len(asked) > 1 or not re.fullmatch(r"[\w.+-]+/[\w.+-]+", media_type := asked.pop()):
        raise Unclear
    phrase.expect({"of": "media_type", "op": "equals", "value": media_type})


@OUTCOME.rule("[<owner>] not (be | return) html [page | content type]")
@FOLLOW_ON.rule("(not | rather than | instead of) html [error] [page]")
def _is_no_page(phrase: Phrase) -> None:
    phrase.expect({"of": "media_type", "op": "not_equals", "value": "text/html"})


@OUTCOME.rule("[<owner>] not (be [served | returned | sent] [as] | <answers>) media:MEDIA [body]")
def _lacks_format(phrase: Phrase) -> None:
    phrase.expect({"of": "media_type", "op": "not_equals", "value": phrase["media"].text})


@OUTCOME.rule(
    "(<gives> [as] | with | [served | returned | sent | encoded] as | in | [<owner>] be of (media"
    " | content) type | [<owner>] (be | have) [served | returned | encoded] [in | as]) <format>"
    " [body | response | content | document | page | content type | back]",
    "<format> (page | response | document)",
    "(of | under) [media | content] type <format>",
    "[it] arrive as <format>",
    "[<owner>] be of type <format>",
    "[<owner>] use ((media | content) type <format> | <format> (media | content) type)",
    "<owner> be labelled <format>",
    "(file | download) be <format>",
)
def _has_format(phrase: Phrase) -> None:
    checks = [{"of": "media_type", **phrase["format"]}]
    if phrase.says("json") and phrase.answered()[-1].method != "HEAD":
        parses = {"of": "json", "at": "$", "op": "present"}
        checks = [parses] if phrase.says("valid") else [*checks, parses]
    phrase.expect(*checks)


@FOLLOW_ON.rule("<format> [body | page]")
def _format_after_a_status(phrase: Phrase) -> None:
    """As in "200 HTML"."""
    if "STATUS" not in terminals(phrase.tokens[phrase.node.start - 1 - len(phrase.joint)]):
        raise Unclear
    _has_format(phrase)


@OUTCOME.rule("media:MEDIA")
def _bare_media_type(phrase: Phrase) -> None:
    if "then" not in phrase.joint:
        raise Unclear
    phrase.expect({"of": "media_type", **_named_format(phrase)})


@OUTCOME.rule("<is_a> non-empty media:MEDIA [body]")
def _non_empty_of_a_type(phrase: Phrase) -> None:
    phrase.expect({"of": "media_type", **_named_format(phrase)}, {"of": "body", "op": "not_empty"})
