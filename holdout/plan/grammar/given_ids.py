"""Phrases that send the ids of earlier things: "with their ids as `kiln_id` and `glaze_id`"."""

import re
from typing import Any

from holdout.plan.english import same_name
from holdout.plan.grammar.assignments import ASSIGNMENT
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.sealing import referred_to
from holdout.plan.routes import noun_of

_OPENS_A_LIST = re.compile(
    r"\b((?P<each>(their|thos|thes|both)( two)? id (as|in)|that)|id (as|in) both) \w+ and$"
)


@ASSIGNMENT.rule(
    "(that | returned | its | [that] <noun> 's) id (as | in) [both] <field>",
    "<field> <said> (that | returned | its | [that] <noun> 's) id",
)
def _the_id(phrase: Phrase) -> tuple[str, Any]:
    name, noun = phrase["field"].name, phrase.get("noun")
    if noun and not same_name(name, f"{noun} id") and noun_of(referred_to(phrase.draft, name) or "") != noun:
        raise Unclear
    return name, "{id}"


@ASSIGNMENT.rule(
    "place:(first | second) [<noun> | one] ['s] [id] (as | in) <field>",
    "<field> <said> place:(first | second) [<noun> | one] 's id",
)
def _the_id_of_one_of_two(phrase: Phrase) -> tuple[str, Any]:
    _things_for(phrase, phrase["field"].name)
    return phrase["field"].name, f"{{{phrase['place'].key}_id}}"


@ASSIGNMENT.rule("(their | those | these | both) [two] id (as | in) <field>", "that <field>")
def _the_first_of_their_ids(phrase: Phrase) -> tuple[str, Any]:
    name = phrase["field"].name
    is_a_list = [one.key for one in phrase.following] == ["and"]
    if not (is_a_list and re.search("(_id|Id)$", name)):
        raise Unclear
    return name, "{first_id}" if _things_for(phrase, name) == 2 and phrase.says("as in") else "{id}"


@ASSIGNMENT.rule("<field>")
def _the_next_of_their_ids(phrase: Phrase) -> tuple[str, Any]:
    name, before = phrase["field"].name, phrase.tokens[: phrase.node.start][-6:]
    opening = _OPENS_A_LIST.search(" ".join(one.key or "name" for one in before))
    if not (opening and re.search("(_id|Id)$", name)):
        raise Unclear
    count = _things_for(phrase, name)
    is_alike = referred_to(phrase.draft, name) == referred_to(phrase.draft, before[-2].text)
    if count != 1 + bool(opening["each"] and is_alike):
        raise Unclear
    return name, "{second_id}" if count == 2 else "{id}"


def _things_for(phrase: Phrase, field: str) -> int:
    """How many things the words have made of the kind that the field refers to."""
    noun = noun_of(referred_to(phrase.draft, field) or "")
    made = (one for one in phrase.draft.calls if one.method == "POST" and one.span)
    if not (count := sum(noun_of(one.route) == noun for one in made)):
        raise Unclear
    return count
