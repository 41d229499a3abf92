"""Phrases about the members of a thing that is named by its noun, as in "the kiln has a `state`"."""

import re

from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Call, Unclear
from holdout.plan.grammar.elements import NAME_FIELDS
from holdout.plan.grammar.fields import Field, documented_type
from holdout.plan.grammar.holdings import assert_members
from holdout.plan.grammar.members import PRESENT
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.reads import look_at, noun_about
from holdout.plan.grammar.routing import nouns_in
from holdout.plan.grammar.subjects import THING
from holdout.plan.placeholders import literal
from holdout.plan.routes import noun_of


@OUTCOME.rule(
    "[new | created | returned | updated] <noun> [returned | in response] (<has> | start [out] with)"
    " <members>"
)
@FOLLOW_ON.rule("[new | created | updated] <noun> with <members>")
def _thing_has_members(phrase: Phrase) -> None:
    call = phrase.answered()[-1]
    _check_its_noun(phrase, call)
    assert_members(phrase, THING)


@OUTCOME.rule("<gives> [new | created | updated] <noun> whose <field> <predicate>")
def _thing_whose(phrase: Phrase) -> None:
    _check_its_noun(phrase, phrase.answered()[-1])
    assert_of(phrase, THING.member(phrase["field"]), phrase["predicate"])


def _check_its_noun(phrase: Phrase, call: Call) -> None:
    route = phrase.draft.world.template(call.method, call.route)
    collection = re.sub(r"/\{\w+\}/?$", "", route)
    is_one_of_its_kind = call.method == "POST" and "{" not in route and not route.endswith("s")
    nouns = nouns_in(route)[-2:] if is_one_of_its_kind else [noun_of(collection)]  # As at /quotes/mileage.
    if phrase["noun"] not in ("", *nouns) or (call.method == "GET" and collection == route):
        raise Unclear


@OUTCOME.rule("[it | [new] <noun>] (read back | be (stored | saved)) with <members>")
def _is_stored_with(phrase: Phrase) -> None:
    if phrase.own[0].key in ("be", "read") and not phrase.own[0].follows_a_modal:
        raise Unclear
    call = phrase.answered()[-1]
    look_at(phrase, phrase.get("noun") or noun_about(call), always=call.method != "GET")
    assert_members(phrase, THING)


@OUTCOME.rule("[that] <noun> [still] (show | report | have | keep) <members> [again]")
def _another_thing_has(phrase: Phrase) -> None:
    """ "And the book shows `available` true", after a request about its loan."""
    call = phrase.answered()[-1]
    if not phrase["noun"] or call.method == "GET" or not (call.refused or phrase["noun"] != noun_about(call)):
        raise Unclear
    if phrase.says("keep") and any(said is PRESENT for _, said in phrase.all("member")):
        raise Unclear  # It speaks of a value, and none is given.
    look_at(phrase, phrase["noun"])
    assert_members(phrase, THING)


@OUTCOME.rule("(<carries> <noun> | <noun> be) <named> called:TEXT")
def _is_the_one_named(phrase: Phrase) -> None:
    _check_its_noun(phrase, phrase.answered()[-1])
    names = [name for name in NAME_FIELDS if documented_type(phrase, name)]
    if len(names) != 1:
        raise Unclear
    value = literal(phrase["called"].said)
    assert_of(phrase, THING.member(Field(names[0], sure=True)), [{"op": "equals", "value": value}])


@OUTCOME.rule("<carries> [new | created] <noun> 's <field> (<and> <field>)*")
def _has_the_new_things(phrase: Phrase) -> None:
    """What was sent comes back as it was sent. Anything else, such as its `id`, has only to be there."""
    call = phrase.answered()[-1]
    if (
        call.method != "POST"
        or call.refused
        or noun_of(call.route) != phrase["noun"]
        or len(phrase.answered()) > 1
    ):
        raise Unclear
    for field in phrase.all("field"):
        is_sent = field.name in (call.body or ())
        said = [{"op": "equals", "value": call.body[field.name]}] if is_sent else PRESENT
        assert_of(phrase, THING.member(field), said)
