"""Phrases that give a thing's state without its field: "the kiln is still cold"."""

import re

from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Call, Draft, Fields, Unclear
from holdout.plan.grammar.fields import Field, documented_type
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.reads import (
    is_item,
    look_at,
    noun_about,
    without_its_action,
)
from holdout.plan.grammar.routing import settable
from holdout.plan.grammar.subjects import THING


@OUTCOME.rule(
    "<thing> (<is> [back in] | [still] (read back | show) as) [still] state:(TEXT | WORD) [again]",
    "still be state:(TEXT | WORD)",
)
@FOLLOW_ON.rule("[be] still state:(TEXT | WORD)")
def _is_in_a_state(phrase: Phrase) -> None:
    """ "The report is still submitted" speaks of its status, where that is documented to take the word."""
    call, word = phrase.answered()[-1], phrase["state"].said
    values: Fields = dict.fromkeys(_fields_of_state(phrase.draft, call, word), word)
    values |= {word: True} if documented_type(phrase, word) == "boolean" else {}
    if len(values) != 1 or (phrase.own[0].key in ("be", "still") and call.span):
        raise Unclear
    if phrase.get("noun", "") not in ("", noun_about(call)) or (call.method == "GET" and not is_item(call)):
        raise Unclear
    look_at(phrase, noun_about(call), always=phrase.says("read"))
    for name, value in values.items():
        assert_of(phrase, THING.member(Field(name, sure=True)), [{"op": "equals", "value": value}])


def _fields_of_state(draft: Draft, call: Call, word: str) -> set[str]:
    """The states may be listed in a schema of their own, which the field only refers to."""
    names, about = {"status", "state", "stage"}, without_its_action(call).route
    read = draft.world.operation("GET", about)
    if known := draft.world.fields_that_take(word) & names:
        return known
    is_listed = read and re.search(rf"'enum': \[[^\]]*'{re.escape(word)}'", str(read.responses))
    is_an_option = any(
        word in one.get("enum", ()) for one in settable(draft, "POST", about.rpartition("/")[0]).values()
    )
    return {
        name
        for name in names
        if is_listed and not is_an_option and draft.world.type_of_field("GET", about, name)
    }
