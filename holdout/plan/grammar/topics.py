"""Phrases that say what a sentence is about: a header, a field, or a field of each element."""

from dataclasses import replace

from holdout.plan.english import singular
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.elements import (
    array_field,
    array_meant,
    counts_only_such,
    may_be_a_list,
    of_one_element,
)
from holdout.plan.grammar.fields import documented_type
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.reads import look_at, parent_that_has
from holdout.plan.grammar.subjects import BODY, JSON, LIST, THING, Subject

Category(
    "in_it",
    "(in | of | on | from) (<body> | <response> | (that | this | last | final | same | second) response)",
    "in last one",
    "at top-level",
)


SUBJECT = Category("topic")
SUBJECT.means("<body> | html", BODY)
SUBJECT.means("[returned | response] <listword>", LIST)
SUBJECT.means(
    "[<response> ['s] | its | whose] (content type | media type | mime type)",
    Subject("header", "Content-Type"),
)


@SUBJECT.rule(
    "[value of] [its | <response> ['s]] header name:NAME [<in_it>]",
    "[value of] [its | <response> ['s]] name:NAME [response] header [value] [<in_it>]",
    "[its | their | whose | new | <response> ['s]] name:HEADER [header] [<in_it>]",
)
def _header(phrase: Phrase) -> Subject:
    _mind_the_second(phrase)
    return Subject("header", phrase["name"].text)


def _mind_the_second(phrase: Phrase) -> None:
    """Checks go to the last response, so that must be the second."""
    if not phrase.says("second"):
        return
    calls = phrase.draft.calls
    alike = [
        one for one in calls if one.span and (one.method, one.route) == (calls[-1].method, calls[-1].route)
    ]
    if max(sum(one.repeat for one in group) for group in (alike, phrase.draft.worded_calls)) != 2:
        raise Unclear


@SUBJECT.rule(
    "second <field>",
    "[value of] [its | their | whose | returned | generated | assigned | resulting | remaining | new"
    " | stored | (<body>"
    " | <response>)"
    " ['s]] <field> [<in_it>]",
    "[returned | created | new | stored | that] <noun> ['s] <field>",
    "<field> of [returned | created | new] <noun>",
)
def _field_of_the_body(phrase: Phrase) -> Subject:
    last = phrase.draft.subject
    if phrase.says("its their") and last and (last.items or "[" in last.at):
        raise Unclear  # It is an element's, not the body's.
    if phrase.says("its their whose") and last and may_be_a_list(phrase):
        if phrase.says("whose") and not phrase.joint and counts_only_such(phrase):
            raise Unclear
        return Subject(last.of, last.at, items="each").member(of_one_element(phrase, phrase["field"]))
    word = phrase.own[0]
    _mind_the_second(phrase)
    if (
        len(phrase.own) == 1
        and word.kind == "word"
        and word.text == singular(word.text)
        and phrase.draft.world.collection(word.text)
    ):
        raise Unclear  # "The post" is the thing, even if a member of that name holds it.
    if "noun" in phrase:
        look_at(phrase, phrase["noun"])
    elif parent := parent_that_has(phrase, phrase["field"].last):
        look_at(phrase, parent)
        return THING.member(phrase["field"])
    of_a_thing = "noun" in phrase or phrase.says("its their") or phrase.draft.world.collection(word.text)
    holder = THING if of_a_thing and len(phrase.own) > 1 else JSON
    return holder.member(phrase["field"])


@SUBJECT.rule("[its] <field> <listword> [<in_it>]", "<listword> <field> [<in_it>]")
def _named_list(phrase: Phrase) -> Subject:
    subject: Subject = array_field(phrase)
    return subject


@SUBJECT.rule("<elements> ['s] <field> [<listword>]", "<field> [<listword>] (of | in | on) <elements>")
def _field_of_elements(phrase: Phrase) -> Subject:
    if len(phrase.own) == 2 or (
        phrase.own[0].key in ("number", "count") and not phrase.says("each every any")
    ):
        raise Unclear  # In "all slots" and "every id", the second word says what the elements are.
    if phrase.own[-2].key in ("array", "list"):
        raise Unclear  # "Entries of the array `results`" names the array.
    subject: Subject = phrase["elements"].member(phrase["field"])
    return subject


@SUBJECT.rule("<elements>")
def _whole_elements(phrase: Phrase) -> Subject:
    subject: Subject = phrase["elements"]
    return subject


@SUBJECT.rule("<field> (of | in | inside | under) <field>", "outer:<field> 's <field>")
def _nested_field(phrase: Phrase) -> Subject:
    inner, outer = phrase.all("field")[:: -1 if "outer" in phrase else 1]
    if (
        not outer.sure
        or (inner.name == outer.name and phrase.own[0].kind == "word")
        or documented_type(phrase, outer.last) == "array"
        or any(one.text == "values" for one in phrase.own)
    ):
        raise Unclear  # They are its elements'.
    return JSON.member(outer).member(inner)


@SUBJECT.rule("(length | size) of <array>", "number of <item> [returned] [in <array>]", "<array> ['s] length")
def _length(phrase: Phrase) -> Subject:
    array: Subject = phrase.get("array", LIST)
    return replace(array, length=True)


@SUBJECT.rule("(every | each | all) [returned] <field> [(in | of | among) <array>]")
def _field_of_each(phrase: Phrase) -> Subject:
    field, array = of_one_element(phrase, phrase["field"]), array_meant(phrase) or LIST
    if not field.sure or (phrase.says("all") and field.name.endswith("s")):
        raise Unclear
    return (JSON if "[" in field.name else Subject(array.of, array.at, items="each")).member(field)
