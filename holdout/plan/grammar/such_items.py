"""Phrases that say that a list has, or lacks, an item of some sort."""

from contextlib import suppress

from holdout.plan.english import singular, stems
from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.earlier_values import seen
from holdout.plan.grammar.elements import may_be_a_list
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.holdings import assert_of_one_element
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.routing import name_field, settable
from holdout.plan.grammar.subjects import JSON, LIST, Subject
from holdout.plan.grammar.verbs import written_pair
from holdout.plan.placeholders import literal

Category("condition", "<field> (<predicate> | [<said>] <state>)")


Category(
    "conditions",
    "(whose | where) <condition> (and (whose | where) <condition>)*",
    "(with | having | that have) <field> [<said>] <state> (<and> <field> [<said>] <state>)*",
    "(whose | where | with | having) <value>",
    "<named> called:TEXT",
    "with pair:PAIR (<and> pair:PAIR)*",
    "(with | having | that have) <kind> <field>",
    "with (returned | same | that) key:<field> (<and> <field> [<said>] <state>)*",
)


@OUTCOME.rule(
    "([<owner> | <array> | <is_a> <listword> [that]] (<has> | list) | <gives> | with) [not:no | at least one]"
    " <item> [in <array>] such:<conditions>",
    "([<owner> | <array>] not:(not | no longer) (<has> | list | return)) [any] <item> [(in"
    " | of) <array>] such:<conditions>",
    "<is_a> <array> <item> such:<conditions>",
    "[<owner>] not:not (<has> | list | return) any <array> <item> such:<conditions>",
)
@FOLLOW_ON.rule(
    "<array> <item> such:<conditions>",
    "another:(one | another) such:<conditions>",
    "[that] (contain | include) <item> such:<conditions>",
)
def _has_such_an_item(phrase: Phrase) -> None:
    array, call, last = phrase.get("array", LIST), phrase.answered()[-1], phrase.draft.subject
    if last and last.field and not last.items and phrase.own[0].key in stems("that contain include"):
        array = Subject(last.of, last.at)
    if "another" in phrase:
        if not (last and (last.items == "some" or may_be_a_list(phrase))):
            raise Unclear
        array = Subject(last.of, last.at)
    in_a_collection = "another" in phrase or (
        call.method == "GET"
        and (call.route.endswith("s") or phrase.says("item entry element"))
        and phrase.says("contain include least no not")
    )
    if not (array != LIST or phrase.says("list array") or in_a_collection) or not _is_indefinite(phrase):
        raise Unclear
    elements = Subject(array.of, array.at, items="none" if "not" in phrase else "some")
    said = phrase.all("predicate", "state", "kind")
    if "key" in phrase:
        said.insert(0, [{"op": "equals", "value": lambda subject: seen(phrase, subject)}])
    if "pair" in phrase:
        pairs = map(written_pair, phrase.all("pair"))
        assert_of_one_element(phrase, elements, [(Field(name, sure=True), said) for name, said in pairs])
    elif "called" in phrase:
        name = _its_name(phrase, call.route)
        assert_of(phrase, elements.member(name), [{"op": "equals", "value": literal(phrase["called"].said)}])
    elif "value" in phrase:
        if not callable(phrase["value"]) or (not phrase.says("id") and "`id`" not in phrase.quote):
            raise Unclear
        key = Field("id", sure=True)
        assert_of(
            phrase, elements.member(key), [{"op": "equals", "value": phrase["value"](JSON.member(key))}]
        )
    elif len(said) > 1:
        assert_of_one_element(phrase, elements, list(zip(phrase.all("field"), said, strict=True)))
    else:
        comparisons = [_as_seen_alone(phrase, one) for one in said[0]]
        assert_of(phrase, elements.member(phrase["field"]), comparisons)
    phrase.draft.subject = elements


def _its_name(phrase: Phrase, collection: str) -> Field:
    """With no request shape to say, the verb does. If no element has such a field, a human decides."""
    with suppress(Unclear):
        return Field(name_field(phrase.draft, collection), sure=True)
    name = "title" if phrase.says("titled") else "label" if phrase.says("labelled labeled") else "name"
    return Field(name, sure=True)


def _as_seen_alone(phrase: Phrase, comparison: Fields) -> Fields:
    """The earlier response held one thing, not a list of them."""
    value = comparison.get("value")
    return {**comparison, "value": value(JSON.member(phrase["field"]))} if callable(value) else comparison


def _is_indefinite(phrase: Phrase) -> bool:
    """ "A kiln whose" speaks of one of them; "kilns whose" of them all."""
    start = next(node.start for name, node in phrase.node.children if name == "such")
    words = {word for one in phrase.tokens[phrase.node.start : start] for word in (*one.after, one.key)}
    is_named = "called" in phrase or any(one.name == "id" for one in phrase.all("field")[:1])
    is_just_one = is_named and singular(noun := phrase.tokens[start - 1].text) == noun.lower()
    return "not" in phrase or is_just_one or not words.isdisjoint(("a", "an", "least", "one", "another"))


@OUTCOME.rule("[<array>] [not:not] (contain | include) <field> text:STRING")
def _has_an_item_with_that_value(phrase: Phrase) -> None:
    """As in 'includes the plate "A1"', where the answer is documented as a list of things with one."""
    array, field, call = phrase.get("array", LIST), phrase["field"], phrase.answered()[-1]
    is_a_list = call.method == "GET" and phrase.draft.world.operation("POST", call.route)
    if not (is_a_list and field.name in settable(phrase.draft, "POST", call.route)) or array.items:
        raise Unclear
    elements = Subject(array.of, array.at, items="none" if "not" in phrase else "some")
    assert_of(phrase, elements.member(field), [{"op": "equals", "value": literal(phrase["text"].text)}])
