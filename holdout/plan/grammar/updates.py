"""Phrases that point back at a value that was sent, without its field: "shows the new price", "shows 425"."""

from typing import Any

from holdout.plan.english import name_parts
from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import OUTCOME
from holdout.plan.grammar.reads import is_item, look_at, noun_about
from holdout.plan.grammar.subjects import BODY, THING


def _the_one_field_set(phrase: Phrase) -> tuple[str, Any]:
    """Of the last request that wrote: the only field that it sends, or that its words name."""
    draft, call = phrase.draft, phrase.answered()[-1]
    write = next((one for one in (call, *draft.earlier(call)) if one.method != "GET"), call)
    if not (write.span and isinstance(write.body, dict)) or write.refused or len(draft.group) > 1:
        raise Unclear
    names = [name for name in write.body if name in draft.quote(write) or len(write.body) == 1]
    if len(names) != 1 or noun_about(write) != noun_about(call) or not (call is write or is_item(call)):
        raise Unclear
    return names[0], write.body[names[0]]


def _expect(phrase: Phrase, name: str, value: Any) -> None:
    assert_of(phrase, THING.member(Field(name, sure=True)), [{"op": "equals", "value": value}])


@OUTCOME.rule("[<owner>] (show | report | have | return | give) number:NUMBER")
def _shows_the_number_sent(phrase: Phrase) -> None:
    """It would otherwise be taken for a status."""
    name, value = _the_one_field_set(phrase)
    if value != phrase["number"].number or phrase.answered()[-1].method != "GET":
        raise Unclear
    if value in (200, 404) and not phrase.says("show"):
        raise Unclear
    _expect(phrase, name, value)


@OUTCOME.rule("<carries> (new | updated) word:WORD")
def _shows_the_new_value(phrase: Phrase) -> None:
    """The "price" may be `unit_price`, and the "number" a `phone`."""
    (name, value), word, world = _the_one_field_set(phrase), phrase["word"].text, phrase.draft.world
    if world.field(word) or world.collection(word) or word not in (*name_parts(name), "number", "amount"):
        raise Unclear
    _expect(phrase, name, value)


@OUTCOME.rule("[it] (read back | be (stored | saved)) as <value>")
def _reads_back_as(phrase: Phrase) -> None:
    (name, sent), value = _the_one_field_set(phrase), phrase["value"]
    if str(sent).strip().lower() != str(value).lower():
        raise Unclear  # It may be the value of another field, such as a status.
    look_at(phrase, noun_about(phrase.answered()[-1]), always=True)
    _expect(phrase, name, value)


@OUTCOME.rule("(change | update) [its] <field>")
def _changes_the_field(phrase: Phrase) -> None:
    name, value = _the_one_field_set(phrase)
    call = phrase.answered()[-1]
    if (
        not phrase.own[0].follows_a_modal
        or name != phrase["field"].name
        or "password" in name.lower()
        or call.method not in ("PUT", "PATCH")
    ):
        raise Unclear
    look_at(phrase, noun_about(call), always=True)
    _expect(phrase, name, value)


@OUTCOME.rule("[<owner>] (contain | include | list | show) (its | <noun> 's) <field>")
def _lists_its_value(phrase: Phrase) -> None:
    """In a list or an export, "its title" is the one that it was given, and no member of the body."""
    call = phrase.answered()[-1]
    things = [one for one in phrase.draft.calls if one.method == "POST" and one.span and not one.refused]
    if call.method != "GET" or is_item(call) or len(things) != 1 or not isinstance(things[0].body, dict):
        raise Unclear
    value = things[0].body.get(phrase["field"].name)
    if "${unique" not in str(value) or phrase.get("noun", "") not in ("", noun_about(things[0])):
        raise Unclear
    phrase.expect(BODY.check(op="contains", value=value))
