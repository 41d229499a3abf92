"""Phrases that set up two or more things at once: "two potters each have a kiln"."""

from holdout.plan.english import singular
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import PRECONDITION
from holdout.plan.grammar.routing import is_making, name_field
from holdout.plan.grammar.states import field_called, set_up
from holdout.plan.grammar.things import collection_meant, next_request, owner_said
from holdout.plan.types import OTHER_USER, SIGNED_IN


@PRECONDITION.rule(
    "two role:WORD [who] ((each | both) (have | own | hold) | have each made_by:PARTICIPLE) <noun>"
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


@PRECONDITION.rule("[both | one] sort:(WORD | TEXT) and [one] sort:(WORD | TEXT) <noun> [exist]")
def _things_of_two_sorts(phrase: Phrase) -> None:
    collection, before = collection_meant(phrase, phrase["noun"]), next_request(phrase)
    if phrase.part != "given":
        raise Unclear
    for word in phrase.all("sort"):
        set_up(phrase, collection, before, word.text, values={})


@PRECONDITION.rule(
    "[there be | <who> have [created] | with | have] [<count>] <noun> [exist]"
    " (with (<field> | field:key) | named:<named> | by_word:(PARTICIPLE | WORD) [at | on]) <value>"
    " (',' <value>)*"
    " [','] and <value>"
    " [exist]"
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
        word = name_field(draft, collection) if "named" in phrase else ""
    for value in values:
        if not word and "by_word" not in phrase:
            raise Unclear
        fields = {word: value} if word else field_called(draft, phrase["by_word"].text, collection, value)
        set_up(phrase, collection, before, values=fields, actor=owner_said(phrase))
