"""Phrases that give one field's value for each element: "the ids are 2 and 3, in that order"."""

from dataclasses import replace
from typing import Any

from holdout.plan.english import name_parts, singular
from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Call, Unclear
from holdout.plan.grammar.elements import may_be_a_list
from holdout.plan.grammar.fields import Field, documented_type
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.sealing import can_make, made
from holdout.plan.grammar.subjects import LIST, Subject
from holdout.plan.grammar.values import DESCRIPTIONS
from holdout.plan.placeholders import literal

Category(
    "series",
    "<value> <next_in_turn> (<next_in_turn>)*",
    "in ordered:order [':'] <value> (<and> <value>)* <and> <value>",
    "(<value> (',' <value>)* <and> <value> | word:WORD (',' word:WORD)* <and> word:WORD)"
    " ((in | under) <array> [[','] in (that | this) ordered:order]"
    " | [','] in (that | this) ordered:order (in | under) <array>)",
    "(<value> (',' <value>)* <and> <value> | word:WORD (',' word:WORD)* <and> word:WORD)"
    " [[','] in [that | this] ordered:order] [[','] (only | and nothing else | and no other)]",
)
Category("next_in_turn", "[','] ordered:(followed by | [and] then) <value>")
Category("of_each", "plural:PLURAL", "<field> value", "as_it_is:IDENTIFIER")


@OUTCOME.rule(
    "[their | its | <noun>] <of_each> [returned | listed | named | that come back]"
    " [(in | of | under) <array>] (be | come back | appear) [exactly]"
    " <series>",
    "<array> (contain | hold | list) <item> with <of_each> <series>",
    "<array> (<has> | list) some:<of_each> <series>",
    "<array> (be | <has> | list) [exactly] some:of_names:<series>",
    "(<is_a> | [<owner>] list | <array> (<has> | list)) (only | just | exactly) <of_each> <series>",
    "<array> list <of_each> <series>",
    "only <of_each> <series> (be (returned | listed) | come back)",
    "[their | its] <of_each> [(in | of) <array>] ordered:(run | read) <series>",
    "(<is_a> | [<owner>] list) some:<of_each> <series>",
    "(<is_a> | [<owner>] list | <array> (<has> | list)) [only | just | exactly] [<count>] some:<item>"
    " [in <array>] [','] (with <of_each> | whose <of_each> be) <series>",
)
@FOLLOW_ON.rule("whose <of_each> be [exactly] <series>", "with <of_each> <series>")
def _are_these(phrase: Phrase) -> None:
    call, values = phrase.answered()[-1], values_of(phrase)
    goes_on = phrase.own[0].key in ("whos", "with") and "some" not in phrase
    array = phrase.get("array") or (phrase.draft.subject if goes_on else LIST)
    if (
        goes_on
        and phrase.own[0].key == "with"
        and [one.get("value") for one in call.checks[-1:]] != [len(values)]
    ):
        raise Unclear  # They may be only some.
    is_whole = "ordered" in phrase or "some" in phrase or _says_that_is_all(phrase)
    if not array or (phrase.says("list contain hold") and not is_whole):
        raise Unclear  # They may be only some.
    if phrase.get("count", len(values)) != len(values):
        raise Unclear
    things = _set_up_there(phrase)
    field = _field_they_were_given(things, values) if "of_names" in phrase else _field_of_one(phrase)
    was_sent = any(field.name in one.body for one in things)
    if "some" in phrase and field.name in ("field", "key") and "array" not in phrase:
        raise Unclear  # "Has the fields `a` and `b`" names its members.
    if "some" in phrase and not (was_sent or field.name == "id" or documented_type(phrase, field.name)):
        raise Unclear  # As in "lists kilns A and B".
    expect_series(phrase, array, field, values)
    if "count" in phrase:
        phrase.expect(Subject(array.of, array.at).check(op="equals", value=len(values), length=True))


def _says_that_is_all(phrase: Phrase) -> bool:
    return "count" in phrase or phrase.says("only just exactly else other")


def _set_up_there(phrase: Phrase) -> list[Call]:
    call = phrase.answered()[-1]
    return [one for one in made(phrase.draft, call.route, call) if one.span and isinstance(one.body, dict)]


def _is_shared(phrase: Phrase, call: Call) -> bool:
    """Other criteria may have added to the list."""
    return can_make(phrase.draft, call.route) and not (call.query or "{" in call.route)


def expect_series(phrase: Phrase, array: Subject, field: Field, values: list[Any]) -> None:
    call, things = phrase.answered()[-1], _set_up_there(phrase)
    if array.items or (_is_shared(phrase, call) if call.method == "GET" else not array.field):
        raise Unclear
    is_partial = "some" in phrase and not (
        "ordered" in phrase or phrase.says("be") or _says_that_is_all(phrase)
    )
    array = Subject(array.of, array.at)
    for place, value in enumerate(values):
        one = (
            Subject(array.of, f"{array.at or '$'}[{place}]")
            if "ordered" in phrase
            else replace(array, items="some")
        )
        phrase.expect(one.member(field).check(op="equals", value=value))
    no_others = replace(array, items="each").member(field).check(op="one_of", value=values)
    phrase.expect(guard(**no_others) if is_partial else no_others)
    asks_for_an_order = {"sort", "order"} & {part for name in call.query for part in name_parts(name)}
    if "ordered" not in phrase and (things or asks_for_an_order):  # The words may give them in that order.
        at = f"{array.at or '$'}[*]{field.path[1:]}"
        phrase.expect(guard(of=array.of, at=at, op="equals", value=values))
    # A value that comes twice may or may not be wrong. One that is missing has been found by now.
    phrase.expect(guard(**array.check(op="le", value=len(values), length=True)))
    phrase.draft.subject = array


def _field_they_were_given(things: list[Call], values: list[Any]) -> Field:
    """The `label` of 'the list is "A" followed by "B"', where things were set up with those labels."""
    given = [{name for one in things for name, own in one.body.items() if own == value} for value in values]
    names = set.intersection(*given)
    if len(names) != 1 or not all(isinstance(one, str) for one in values):
        raise Unclear
    return Field(names.pop(), sure=True)


def values_of(phrase: Phrase) -> list[Any]:
    words, rest = phrase.all("word"), phrase.tokens[phrase.node.end : phrase.node.end + 2]
    if [one.text for one in rest] in ([",", "I"], ["and", "I"]) and any(len(one.text) == 1 for one in words):
        raise Unclear  # It is one more letter.
    values = [word.text for word in words] or phrase.all("value")
    unlisted = (word for word in words if not phrase.draft.world.fields_that_take(word.text))
    if any(word.after for word in words) or any(word.key in DESCRIPTIONS for word in unlisted):
        raise Unclear
    if any(map(callable, values)) or len({*map(str, values)}) < len(values):
        raise Unclear
    return values


def _field_of_one(phrase: Phrase) -> Field:
    if "as_it_is" in phrase:  # "Three rates whose priceCents are ...".
        name = phrase["as_it_is"].text
        if not phrase.says("whose") or documented_type(phrase, name) in ("", "array"):
            raise Unclear
        return Field(name, sure=True)
    if "plural" not in phrase:
        field: Field = phrase["field"]
        if not field.sure or not any(token.text == "values" for token in phrase.own):
            raise Unclear
        return field
    word = phrase["plural"]
    name = singular(word.text)
    if documented_type(phrase, word.text):
        raise Unclear  # The `tags` of a thing are an array of their own.
    if not (known := phrase.draft.world.field(name)) or (name == "key" and not documented_type(phrase, name)):
        raise Unclear
    return Field(known, sure=True)


@OUTCOME.rule("<of_each> [returned | listed] [(in | of | under) <array>] be [exactly] listed:JSON")
def _are_this_array(phrase: Phrase) -> None:
    """Its order may or may not be meant, so only a stranger among them is surely wrong."""
    array, values, field = phrase.get("array", LIST), literal(phrase["listed"].value), _field_of_one(phrase)
    call = phrase.answered()[-1]
    if not (values and isinstance(values, list) and call.route.endswith("s")) or _is_shared(phrase, call):
        raise Unclear
    phrase.expect(replace(array, items="each").member(field).check(op="one_of", value=values))
    phrase.expect(guard(of=array.of, at=f"{array.at or '$'}[*]{field.path[1:]}", op="equals", value=values))


@FOLLOW_ON.rule(
    "(start | begin | end) with (<item> whose <field> be | [<item> with] <field> [<said>]) <value>"
)
def _starts_with_the_one(phrase: Phrase) -> None:
    array = phrase.draft.subject
    if not (array and may_be_a_list(phrase)) or array.items:
        raise Unclear
    one = Subject(array.of, f"{array.at or '$'}[{-1 if phrase.own[0].key == 'end' else 0}]")
    assert_of(phrase, one.member(phrase["field"]), [{"op": "equals", "value": phrase["value"]}])


@OUTCOME.rule("<value> (be | not:<isnt>) (in | among) <of_each> [returned | listed] [(in | of) <array>]")
def _is_among_them(phrase: Phrase) -> None:
    array = phrase.get("array", LIST)
    if array.items or callable(phrase["value"]):
        raise Unclear
    some = Subject(array.of, array.at, items="none" if "not" in phrase else "some")
    assert_of(phrase, some.member(_field_of_one(phrase)), [{"op": "equals", "value": phrase["value"]}])


@FOLLOW_ON.rule("<elements> 's <predicate>")
def _the_same_field_of_another(phrase: Phrase) -> None:
    """The end of "the first one's `slug` is "a" and the last one's is "b""."""
    last, element = phrase.draft.subject, phrase["elements"]
    if not (last and last.field and "]" in last.at) or element.items:
        raise Unclear
    assert_of(phrase, element.member(last.field), phrase["predicate"])


@OUTCOME.rule(
    "only <item> [(in | of) <array>] (be [<noun> | one] with <field> [<said>] <value> | be whole:<value>)",
    "only <item> [(in | of) <array>] have <field> [<said>] <value>",
)
def _the_only_one(phrase: Phrase) -> None:
    array, value = phrase.get("array", LIST), phrase["value"]
    if "the" not in phrase.own[0].after or array.items or ("whole" in phrase and not isinstance(value, dict)):
        raise Unclear
    one = Subject(array.of, f"{array.at or '$'}[0]")
    assert_of(phrase, Subject(array.of, array.at), [{"op": "equals", "value": 1, "length": True}])
    assert_of(
        phrase, one if "whole" in phrase else one.member(phrase["field"]), [{"op": "equals", "value": value}]
    )
    phrase.draft.subject = one
