"""Phrases that send a value which another thing has already: "with the same `label`"."""

import re

from holdout.plan.english import name_parts, same_name
from holdout.plan.grammar.assignments import with_fields
from holdout.plan.grammar.draft import Call, Change, Draft, Unclear
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import MODIFIER
from holdout.plan.grammar.spoiling import DUPLICATE, flaw_in, schema_of
from holdout.plan.routes import noun_of

_REFUSAL = re.compile(r"\b4[\dx]{2}\b|reject|refus|fail|conflict")


@MODIFIER.rule(
    "[<with>] same <field> [again | as (existing | another) <noun>]",
    "[<with>] (existing | that) <field>",
    "<with> its <field>",
    "[that] reuse (its | existing | same) <field>",
)
def _same_value(phrase: Phrase) -> Change:
    field = phrase["field"]
    if not field.sure or same_name(field.name, "id") or phrase.draft.has_in_its_path(field.name):
        raise Unclear
    is_sent = phrase.draft.is_open and phrase.draft.group[0].method != "GET"
    if "restart" in phrase.draft.text and not is_sent:
        raise Unclear  # It is what a read has to show.
    if name_parts(field.name)[-1:] == ["id"] and not phrase.says("same"):
        return with_fields({field.name: f"{{{field.name}}}"})  # It is that of the thing that was set up.
    is_an_update = phrase.draft.is_open and phrase.draft.group[0].method in ("PUT", "PATCH")
    may_be_its_own = is_an_update and not _REFUSAL.search(phrase.draft.text)
    if may_be_its_own or (phrase.says("its") and not phrase.says("reuse")):
        raise Unclear
    return flaw_in(field.name, lambda valid: DUPLICATE, sure=True)


@MODIFIER.rule(
    "[<with>] same <field> (',' <field>)* and <field> [as (existing | another) <noun>]",
    "<with> <field> that (another | existing) <noun> [already] (have | use)",
)
def _taken_values(phrase: Phrase) -> Change:
    fields, calls = phrase.all("field"), phrase.draft.group
    if not phrase.draft.is_open or phrase.get("noun", "") not in ("", noun_of(calls[0].route)):
        raise Unclear
    if not (phrase.says("existing another") or len(phrase.draft.calls) > 1 or "409" in phrase.draft.text):
        raise Unclear  # "The same `origin` and `destination`" may be one value twice.
    if calls[0].method != "POST" or any(not schema_of(phrase.draft, calls[0], one.name) for one in fields):
        raise Unclear

    def change(draft: Draft, call: Call) -> None:
        for field in fields:
            flaw_in(field.name, lambda valid: DUPLICATE, sure=True)(draft, call)

    return change
