"""Phrases that keep a value of a response for later: "saves the `id` as `kilnId`"."""

import re

from holdout.plan.english import stems
from holdout.plan.grammar.draft import Unclear, widened
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.follow_ups import latest
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import ACTION
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.grammar.sending import begin, call_to, changes_of, method_meant

Category(
    "saves",
    "(save | store | remember | capture | keep | note | record | saved | stored | noted | kept) [its"
    " | response"
    " | returned]",
)


@ACTION.rule(
    "[<subject>] <saves> <field> [from response] [as name:(NAME | PLACEHOLDER)]",
    "[<subject>] <saves> <field> (<and> <field>)* <and> <field>",
    "[<subject>] <saves> header:HEADER [response] [header] [as name:(NAME | PLACEHOLDER)]",
    "header:HEADER [header] from (that | its) response",
    "[its] <field> [be] (noted | recorded)",
)
def _remember(phrase: Phrase) -> None:
    seal_group(phrase.draft)
    call = latest(phrase.draft)
    if phrase.part != "given" and (
        (phrase.says("keep kept") and "name" not in phrase) or phrase.says("that")
    ):
        raise Unclear
    if "the" in phrase.own[0].after and phrase.own[0].key in stems("saved stored noted"):
        raise Unclear  # "The stored title" is a subject.
    for field in phrase.all("field") or [Field(phrase["header"].text, sure=True)]:
        name = phrase["name"].text.strip("{}:") if "name" in phrase else field.last
        if not field.sure:
            raise Unclear
        source = f"header:{field.name}" if "header" in phrase else field.path
        source = f"length:{source.removesuffix('.length')}" if source.endswith(".length") else source
        phrase.draft.names[name] = phrase.draft.capture(call, name, source)
    call.span = widened(call.span, phrase.span)


@ACTION.rule(
    "[[<subject>] [have] (note | remember | record | read | checked | noted | saved | stored | captured"
    " | kept | recorded | obtained"
    " | received | got"
    " | know)] [its"
    " | my | current | value of] (header:HEADER [header"
    " | value] | <field>)"
    " (from | of | returned (by | from)) [previous | earlier | first | one] method:METHOD path:PATH"
    " [response]"
    " [[have] be (noted | saved | recorded)]"
)
def _remember_from(phrase: Phrase) -> None:
    if phrase.part != "given":
        raise Unclear
    call = call_to(method_meant(phrase["method"]), phrase["path"].text, phrase.span)
    call.changes = changes_of(phrase)
    begin(phrase, [call])
    if call.method == "GET":
        _remember(phrase)
    elif "field" not in phrase or not re.fullmatch(r"id|\w*[tT]oken", phrase["field"].last):
        raise Unclear
