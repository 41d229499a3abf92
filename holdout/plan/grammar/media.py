"""Phrases about a response's media type and cookies."""

import re

from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import OUTCOME

FORMAT = Category("format")
FORMAT.means("[valid] json", {"op": "matches", "value": "[/+]json$"})
FORMAT.means("html", {"op": "equals", "value": "text/html"})
FORMAT.means("xml", {"op": "matches", "value": "[/+]xml$"})
FORMAT.means("csv", {"op": "equals", "value": "text/csv"})
FORMAT.means("plain text | plain-text", {"op": "equals", "value": "text/plain"})


@FORMAT.rule("media:MEDIA")
def _named_format(phrase: Phrase) -> Fields:
    text = phrase["media"].text
    return {"op": "equals", "value": text} | ({"of": "header", "at": "Content-Type"} if ";" in text else {})


@OUTCOME.rule("[<owner>] not be [served | returned | sent] [as] media:MEDIA")
def _lacks_format(phrase: Phrase) -> None:
    phrase.expect({"of": "media_type", "op": "not_equals", "value": phrase["media"].text})


@OUTCOME.rule(
    "(<gives> | with | as | in | [<owner>] (be | have) [served | returned | encoded] [in | as]) <format>"
    " [body | response | content | document | page | content type]",
    "<format> (page | response | document)",
)
def _has_format(phrase: Phrase) -> None:
    checks = [{"of": "media_type", **phrase["format"]}]
    if phrase.says("json") and phrase.answered()[-1].method != "HEAD":
        parses = {"of": "json", "at": "$", "op": "present"}
        checks = [parses] if phrase.says("valid") else [*checks, parses]
    phrase.expect(*checks)


Category("cookie", "cookie [named | called] name:NAME", "name:NAME cookie", "cookie")
Category("cookie_flag", "flag:(httponly | secure | TEXT | PAIR)")


@OUTCOME.rule(
    "([<response>] (set | issue) | <carries>) (<cookie_flag> [<and>])* <cookie>"
    " [(that be | with | marked) <cookie_flag> (<and> [have | be] <cookie_flag>)* [flag | attribute]]",
    "<cookie> be set",
)
def _sets_cookie(phrase: Phrase) -> None:
    name, flags = phrase.get("name"), [token.text for token in phrase.all("flag")]
    if not all(re.match(r"(?i)httponly|secure|samesite|path=|max-age", flag) for flag in flags):
        raise Unclear
    if name and name.kind == "word" and name.text.lower() not in ("session", "auth"):
        raise Unclear
    cookie = {"of": "cookie", "at": name.text if name and name.kind != "word" else ""}
    attributes = [{**cookie, "op": "matches", "value": f"(?i);\\s*{re.escape(flag)}"} for flag in flags]
    phrase.expect({**cookie, "op": "present"}, *attributes)


@OUTCOME.rule("[<response>] (not set [any] | set no) <cookie>", "no <cookie> be set")
def _sets_no_cookie(phrase: Phrase) -> None:
    name = phrase.get("name")
    if name and name.kind == "word":
        raise Unclear
    phrase.expect({"of": "cookie", "at": name.text if name else "", "op": "absent"})
