"""Phrases that set up two or more things at once: "two potters each have a kiln"."""

import re

from holdout.plan.english import singular
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import PRECONDITION
from holdout.plan.grammar.routing import is_making, name_field
from holdout.plan.grammar.states import field_called, is_an_option, set_up
from holdout.plan.grammar.things import collection_meant, next_request, owner_said
from holdout.plan.types import OTHER_USER, SIGNED_IN


@PRECONDITION.rule(
    "two [different] role:WORD [who] ((each | both) (have | own | hold) | have each made_by:PARTICIPLE)"
    " <noun>",
    "(both | two [different]) role:WORD [each] have [made_by:PARTICIPLE] <noun> [each]",
)
def _two_owners(phrase: Phrase) -> None:
    role = singular(phrase["role"].text)
    alike = phrase.draft.world.actors_in_role(role)
    if phrase.part != "given" or (len(alike) < 2 and role not in ("user", "customer", "member")):
        raise Unclear
    collection, before = collection_meant(phrase, phrase["noun"]), next_request(phrase)
    if "made_by" in phrase and not is_making(phrase.draft, phrase["made_by"].text, collection):
        raise Unclear
    for actor in alike[:2] if len(alike) > 1 else (SIGNED_IN, OTHER_USER):
        set_up(phrase, collection, before, values={}, actor=actor)


@PRECONDITION.rule(
    "[there be | <who> have [created] | with | have] [<count>] <noun> [exist]"
    " [with (<field> | field:key) | <named> | by_word:(PARTICIPLE | WORD) [at | on]] <value>"
    " (',' <value>)*"
    " [','] and <value>"
    " [<exists>] [in (that | this) order]"
)
def _things_with_these_values(phrase: Phrase) -> None:
    draft, values = phrase.draft, phrase.all("value")
    collection, before = collection_meant(phrase, phrase["noun"]), next_request(phrase)
    if (
        phrase.part != "given"
        or any(map(callable, values))
        or phrase.get("count", len(values)) != len(values)
    ):
        raise Unclear
    if "field" in phrase:
        said = phrase["field"]
        word = draft.world.field(singular(said.name if isinstance(said, Field) else said.text)) or ""
    else:
        are_names = all(re.fullmatch(r"[A-Z][a-z]+( \w+)*", str(one)) for one in values)
        are_names &= not is_an_option(draft, str(values[0]).lower(), collection)
        is_named = phrase.says("named called titled labelled labeled") or (
            are_names and "by_word" not in phrase
        )
        word = name_field(draft, collection) if is_named else ""
    for value in values:
        if not word and "by_word" not in phrase:
            raise Unclear
        fields = {word: value} if word else field_called(draft, phrase["by_word"].text, collection, value)
        set_up(phrase, collection, before, values=fields, actor=owner_said(phrase))
