"""Phrases about what became of a value: "raises `total` by one", "defaults to 1", "keeps its label"."""

import re

from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Call, Draft, Unclear
from holdout.plan.grammar.earlier_values import seen
from holdout.plan.grammar.elements import of_one_element
from holdout.plan.grammar.errors import ERROR_FIELD
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import OUTCOME
from holdout.plan.grammar.reads import look_at, noun_about
from holdout.plan.grammar.routing import settable
from holdout.plan.grammar.subjects import JSON, THING, Subject
from holdout.plan.grammar.tallies import NOT_A_FULL_PAGE
from holdout.plan.grammar.things import things_so_far
from holdout.plan.routes import noun_of


def as_stored(phrase: Phrase, subject: Subject) -> Subject:
    """A field that a refused change must leave alone is the thing's, not the error's."""
    call, field = phrase.answered()[-1], subject.field
    if phrase.says("stored") and call.method in ("PUT", "PATCH") and field and not call.refused:
        look_at(phrase, noun_about(call), always=True)  # Its answer may be only an echo.
        return THING.member(field)
    if phrase.says("its") and phrase.says("still") and _makes_another_thing(phrase.draft, call):
        raise Unclear  # It is more likely the thing from before.
    if not (call.refused and call.method != "GET" and field and subject.of == "json") or subject.items:
        return subject
    is_the_things = phrase.says("its 's stay remain") or (
        isinstance(call.body, dict) and field.name in call.body
    )
    is_the_things |= (
        field.name == "status" and phrase.says("still") and not any(one.number for one in phrase.own)
    )
    if (
        ERROR_FIELD.fullmatch(field.name.partition(".")[0]) and not is_the_things
    ) or subject.at != field.path:
        return subject
    look_at(phrase, noun_about(call))
    return THING.member(field)


def _makes_another_thing(draft: Draft, call: Call) -> bool:
    is_new = call.method == "POST" and call.route.endswith("s") and not call.refused
    return is_new and any(one.span and one.route != call.route for one in draft.earlier(call))


@OUTCOME.rule(
    "(increase | raise | increment | bump | fewer:(decrease | reduce | lower | decrement))"
    " (counted:number of <item> | <topic>) by"
    " [exactly] <count>",
    "[<app>] not change <topic> ((<or> | <and>) <field>)*",
    "keep its <topic> (<and> <field>)*",
    "[<app>] leave <topic> (<and> <field>)* (unchanged | untouched | alone | as (it | they) be)",
)
def _moves(phrase: Phrase) -> None:
    if phrase.says("keep") and phrase.says("new"):
        raise Unclear  # Its new value is not the one from before.
    _put_the_read_last(phrase)
    call = phrase.answered()[-1]
    if phrase.says("its") and call.method == "POST" and re.search(r"\}/[\w-]+s$", call.route):
        look_at(phrase, noun_of(call.route.rpartition("/{")[0]))  # "Rating a recipe raises its ...".
    subject = Subject("list", length=True) if "counted" in phrase else as_stored(phrase, phrase["topic"])
    phrase.expect(*[NOT_A_FULL_PAGE] * ("counted" in phrase))
    is_the_end = call.statuses or all(one.kind == "mark" for one in phrase.tokens[phrase.node.end :])
    is_an_update = call.method in ("PATCH", "PUT") and not call.refused and len(phrase.answered()) == 1
    if (
        is_an_update
        and is_the_end
        and subject.of == "json"
        and phrase.draft.world.operation("GET", call.route)
    ):
        look_at(phrase, noun_about(call), always=True)  # Its answer may be empty, or only an echo.
    if subject.field and not subject.field.sure:
        raise Unclear
    plus = {"plus": phrase["count"] * (-1 if "fewer" in phrase else 1)} if "count" in phrase else {}
    for one in (subject, *map((subject.holder or JSON).member, phrase.all("field"))):
        assert_of(phrase, one, [{"op": "equals", "value": seen(phrase, one), **plus}])


def _put_the_read_last(phrase: Phrase) -> None:
    """In "adding a kiln MUST raise the `total` of GET /kilns", it is the GET that shows it."""
    draft, change = phrase.draft, phrase.answered()[-1]
    for read in [one for one in draft.earlier(change) if one.method == "GET" and one.is_worded]:
        if read.span and phrase.span[0] < read.span[0] < phrase.span[1]:
            draft.steps = [*(step for step in draft.steps if step is not read), read]
            draft.group, draft.focus = [read], []


@OUTCOME.rule(
    "not (share | reuse | repeat) <topic>",
    "not (return | receive | get | have | carry) same <topic>",
    "(two | their | both) <topic> (be different | differ | not be (equal | same))",
    "plural:<topic> (be different | differ)",
    "<gives> [two] (different | distinct) plural:<topic>",
)
def _differs_between_two(phrase: Phrase) -> None:
    things = things_so_far(phrase.draft)
    field = phrase["topic"].field
    if things and field and field.name in settable(phrase.draft, "POST", things[-1].route):
        raise Unclear  # It is a duplicate that must be refused, and ours would differ anyway.
    if not phrase.draft.group and len(things) == 2 and not phrase.part:
        phrase.draft.group = things[1:]  # "Two kilns MUST NOT share an `id`" speaks of what made them.
    subject = phrase["topic"]
    if subject.field and not subject.field.sure:
        subject = JSON.member(of_one_element(phrase, subject.field))
    elif "plural" in phrase and not (phrase.says("value") or phrase.own[-1].text == "ids"):
        raise Unclear
    assert_of(phrase, subject, [{"op": "not_equals", "value": lambda subject: seen(phrase, subject)}])


@OUTCOME.rule("(it | [original | existing] <noun>) (keep | retain) its [old | original | previous] <field>")
def _keeps_its_value(phrase: Phrase) -> None:
    look_at(phrase, phrase.get("noun") or noun_about(phrase.answered()[-1]))
    assert_of(
        phrase, THING.member(phrase["field"]), [{"op": "equals", "value": lambda one: seen(phrase, one)}]
    )


@OUTCOME.rule("[it] default [it] to <value>")
def _what_was_left_out_defaults(phrase: Phrase) -> None:
    call = phrase.answered()[-1]
    names = [name for name in (call.twin or {}).get("json_body", ()) if name not in (call.body or ())]
    if len(names) != 1 or phrase.draft.subject:
        raise Unclear
    assert_of(phrase, THING.member(Field(names[0], sure=True)), [{"op": "equals", "value": phrase["value"]}])


@OUTCOME.rule("[<app>] default <field> to <state> (<and> <field> to <state>)*")
def _defaults(phrase: Phrase) -> None:
    for field, state in zip(phrase.all("field"), phrase.all("state"), strict=True):
        assert_of(phrase, THING.member(field), state)


@OUTCOME.rule(
    "[<app>] (set | put | change | move | flip | bring | reset | trim | round | normalise | normalize)"
    " [its | <noun> 's] <field> [back] to <value>"
)
def _sets_a_field(phrase: Phrase) -> None:
    if (
        not (any(one.follows_a_modal for one in phrase.own) or phrase.draft.answered)
        or not phrase["field"].sure
    ):
        raise Unclear
    look_at(phrase, phrase.get("noun") or noun_about(phrase.answered()[-1]))
    assert_of(phrase, THING.member(phrase["field"]), [{"op": "equals", "value": phrase["value"]}])


@OUTCOME.rule("<carries> same <noun> <field> [as [in] (before | first [time | one | response])]")
def _has_the_same_as_before(phrase: Phrase) -> None:
    if phrase["noun"] != noun_about(phrase.answered()[-1]) or not phrase["field"].sure:
        raise Unclear
    assert_of(
        phrase, THING.member(phrase["field"]), [{"op": "equals", "value": lambda one: seen(phrase, one)}]
    )
