"""Outcomes made of a subject and a predicate: "`label` is a string and is not empty"."""

import re
from dataclasses import replace

from holdout.plan.grammar.changes import as_stored
from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.earlier_values import sent, split_off_first
from holdout.plan.grammar.elements import may_be_a_list, of_one_element
from holdout.plan.grammar.fields import Field, documented_type
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.subjects import BODY, JSON, LIST, THING, Subject
from holdout.plan.grammar.texts import contains_a_field, could_be_a_field
from holdout.plan.grammar.verbs import negated, written_pair


@OUTCOME.rule(
    "[<in_it> [',']] <topic> [(in | of) <status>] <predicate> [<in_it>]",
    "[<speaker>] (say | show | report | indicate | confirm) [that] <topic> <predicate>",
)
def _subject_and_predicate(phrase: Phrase) -> None:
    if phrase.own[0].key in ("of", "on", "from"):
        raise Unclear  # In "a firing of it whose ...", the words go on about the request.
    if (
        phrase.says("last second")
        and (last := phrase.answered()[-1]).repeat > 1
        and _names_one_response(phrase)
    ):
        split_off_first(phrase, last, last.repeat - 1)
        phrase.draft.focus = [last]
    subject, comparisons = phrase["topic"], phrase["predicate"]
    one_field = subject.field and not subject.items and not subject.name.endswith("s")
    if one_field and "and" in phrase.joint and any(token.text == "are" for token in phrase.own):
        raise Unclear  # It is the end of "`a` and `b` are ...".
    if (subject == BODY or (subject.items and not subject.field)) and contains_a_field(phrase):
        raise Unclear
    phrase.expect(*({"of": "status", "op": "equals", "value": status} for status in phrase.all("status")))
    if phrase.says("remain stay still unchanged change stored") or (
        phrase.says("its 's") and (phrase.says("not") or _is_a_state(phrase, subject, comparisons))
    ):
        subject = as_stored(phrase, subject)
    assert_of(phrase, subject, comparisons)


def _is_a_state(phrase: Phrase, subject: Subject, comparisons: list[Fields]) -> bool:
    """One that the context lists for a thing, and so no error's own `status`."""
    values = (str(one.get("value")) for one in comparisons if subject.name in ("status", "state"))
    return any(subject.name in phrase.draft.world.fields_that_take(one) for one in values)


def _names_one_response(phrase: Phrase) -> bool:
    """In "`n` in the second response is 2", the first one's may be anything."""
    words = " ".join(one.key for one in phrase.own)
    return bool(re.search(r"\b(last|second) (respons|one)\b", words)) and not phrase.answered()[-1].concurrent


@OUTCOME.rule(
    "<field> (<and> <field>)* be (both | all) <state>",
    "[both | returned] <field> <and> <field> (<and> <field>)* [<fieldword>] [<in_it>] [both"
    " | all] <predicate>",
)
def _of_several_fields(phrase: Phrase) -> None:
    for field in phrase.all("field"):
        assert_of(phrase, JSON.member(field), phrase.get("state") or phrase["predicate"])


@OUTCOME.rule(
    "<field> (<and> <field>)* <and> <field> be <value> (<and> <value>)* <and> <value> [respectively]"
)
def _each_its_own_value(phrase: Phrase) -> None:
    fields, values = phrase.all("field"), phrase.all("value")
    if len(fields) != len(values) or not (phrase.says("respectively") or phrase.own[-1].kind != "code"):
        raise Unclear
    for field, value in zip(fields, values, strict=True):
        assert_of(phrase, JSON.member(field), [{"op": "equals", "value": value}])


@OUTCOME.rule("<field> and <field> (be (equal | same | identical) | have same value | other:differ)")
def _two_fields_alike(phrase: Phrase) -> None:
    one, other = phrase.all("field")
    calls = phrase.answered()
    if not (one.sure and other.sure) or len(calls) > 1 or calls[0].repeat > 1:
        raise Unclear
    if phrase.draft.earlier(calls[0]) and not phrase.says("equal"):
        raise Unclear  # Each may be the same as before.
    value = phrase.draft.capture(calls[0], other.last, other.path)
    assert_of(
        phrase, JSON.member(one), [{"op": "not_equals" if "other" in phrase else "equals", "value": value}]
    )


@OUTCOME.rule(
    "<field> <predicate> (for | in | on) <elements>",
    "for <elements> [','] [its] <field> <predicate>",
)
def _true_of_the_elements(phrase: Phrase) -> None:
    assert_of(phrase, phrase["elements"].member(phrase["field"]), phrase["predicate"])


@FOLLOW_ON.rule("(with | have | contain) no duplicate", "without duplicate")
def _no_element_twice(phrase: Phrase) -> None:
    last = phrase.draft.subject
    if not last or last.of not in ("json", "list") or last.item_at != "$":
        raise Unclear
    phrase.expect({"of": last.of, "at": last.at, "op": "distinct"})


@OUTCOME.rule(
    "[<owner> | <array>] (not (<has> | return | list) [any] | (<has> | return | list) no) duplicate <field>",
    "[there be] no duplicate <field> [in <array>]",
    "[all] <field> [in <array>] be [all] (unique | distinct)",
)
def _all_differ(phrase: Phrase) -> None:
    field, array = of_one_element(phrase, phrase["field"]), phrase.get("array", LIST)
    is_plural = field != phrase["field"] or phrase.says("duplicate value")
    if not (field.sure and is_plural and phrase.answered()[-1].method == "GET"):
        raise Unclear
    assert_of(phrase, Subject(array.of, array.at, items="each").member(field), [{"op": "distinct"}])


@OUTCOME.rule(
    "<field> be <listword> of (<amount> (<item> | <type>) | (size | length) <amount>)",
    "<field> be none:empty <listword>",
)
def _list_of_a_length(phrase: Phrase) -> None:
    """Only a member is said to be an array, so even a bare word names one."""
    subject = JSON.member(replace(phrase["field"], sure=True))
    sizes = [{"op": "empty"}] if "none" in phrase else [{**one, "length": True} for one in phrase["amount"]]
    if not phrase["field"].sure:
        phrase.expect(guard(**subject.check(op="present")))
    for kind in phrase.all("type"):
        assert_of(phrase, Subject("json", subject.at, items="each"), [{"op": "type", "value": kind}])
    assert_of(phrase, subject, [{"op": "type", "value": "array"}, *sizes])


@OUTCOME.rule(
    "<topic> be [json] (list | array) of <type>",
    "<carries> <topic> as (list | array) of <type>",
    "<is_a> [json] array of <type>",
)
def _list_of_a_type(phrase: Phrase) -> None:
    subject = JSON if phrase.get("topic", BODY) == BODY else phrase["topic"]
    if subject.of != "json" or subject.items:
        raise Unclear
    assert_of(phrase, subject, [{"op": "type", "value": "array"}])
    assert_of(phrase, Subject("json", subject.at, items="each"), [{"op": "type", "value": phrase["type"]}])


@OUTCOME.rule("<gives> <value> (under | at) <field>", "<carries> <value> (in | as) <field>")
def _value_at_a_field(phrase: Phrase) -> None:
    is_a_name = (
        not callable(phrase["value"])
        and not (
            phrase.says("as")
            and phrase.own[-3].kind == "string"
            and (phrase.own[-1].after or phrase.own[-1].kind == "code")
        )
        and phrase.own[-3].kind != "json"
        and not (phrase.says("value") and phrase.says("field"))
        and not isinstance(phrase["value"], list)
    )
    is_a_reference = phrase.says("'s") and phrase.own[-1].kind != "string"
    if not phrase["field"].sure or is_a_name or (callable(phrase["value"]) and not is_a_reference):
        raise Unclear  # "`id` under `data`" names a field, and "`a` in `tags`" an element.
    assert_of(phrase, JSON.member(phrase["field"]), [{"op": "equals", "value": phrase["value"]}])


@OUTCOME.rule(
    "[with] <field> (<and> <field>)* [be] [all | both] (among key of | present under | as key (of | in))"
    " <field>"
)
def _are_keys_of(phrase: Phrase) -> None:
    *keys, holder = phrase.all("field")
    if not all(field.sure for field in (*keys, holder)) or documented_type(phrase, holder.last) == "array":
        raise Unclear
    for key in keys:
        assert_of(phrase, JSON.member(holder).member(key), [{"op": "present"}])


@OUTCOME.rule("<field> [not:not] <state>", "<field> length <amount>")
def _with_no_verb(phrase: Phrase) -> None:
    """As in "Then `qty` 7" and "`shipped_at` not null"."""
    if (
        phrase.own[0].kind != "code"
        or not (phrase.part == "then" or phrase.draft.answered)
        or not phrase.joint
    ):
        raise Unclear
    said = phrase.get("state") or [{**one, "length": True} for one in phrase["amount"]]
    if any(callable(one.get("value")) for one in said) or (
        phrase.draft.subject and phrase.draft.subject.items
    ):
        raise Unclear
    assert_of(phrase, JSON.member(phrase["field"]), negated(said) if "not" in phrase else said)


@OUTCOME.rule("pair:PAIR")
def _written_pair(phrase: Phrase) -> None:
    name, comparisons = written_pair(phrase["pair"])
    assert_of(phrase, JSON.member(Field(name, sure=True)), comparisons)


@OUTCOME.rule(
    "(<gives> | with) (<body> | [json] (object | envelope | document)) (whose | where"
    " | in which) <field> <predicate>"
)
def _body_whose(phrase: Phrase) -> None:
    assert_of(phrase, JSON.member(phrase["field"]), phrase["predicate"])


@OUTCOME.rule("<topic> (all | each) <predicate>")
def _true_of_all_at_a_path(phrase: Phrase) -> None:
    """As in "`items[*].size` all equal 1"."""
    if phrase["topic"].items != "each":
        raise Unclear
    assert_of(phrase, phrase["topic"], phrase["predicate"])


@FOLLOW_ON.rule("(in which | where) <field> (of | in) <elements> <predicate>")
def _in_which_a_field_of_each(phrase: Phrase) -> None:
    assert_of(phrase, phrase["elements"].member(phrase["field"]), phrase["predicate"])


@FOLLOW_ON.rule("all [of them] <type>")
def _all_of_one_type(phrase: Phrase) -> None:
    last = phrase.draft.subject
    if not last or last.items or not may_be_a_list(phrase):
        raise Unclear
    assert_of(phrase, Subject(last.of, last.at, items="each"), [{"op": "type", "value": phrase["type"]}])


@OUTCOME.rule("<gives> response (whose | in which) <topic> <predicate>")
def _response_whose(phrase: Phrase) -> None:
    assert_of(phrase, phrase["topic"], phrase["predicate"])


@OUTCOME.rule(
    "<value> (be | not:<isnt> | [not:not] appear) [present | listed | included] in <topic>",
    "<value> [be] listed (in | under) <topic>",
    "<value> not:(appear nowhere) in <topic>",
    "with <value> (listed | included | named) in <topic>",
    "with [both] <value> (<and> <value>)* in <topic>",
    "[that] (list | include | contain | name | mention | have | point (at | to)) <value> in <topic>",
    "not:not (list | include | contain | have) <value> in <topic>",
    "(list | include | name) [both] <value> (<and> <value>)* (in | among) <topic>",
    "<value> (<and> <value>)* [both | all] (appear | be [present | listed | included]) (in | among) <topic>",
)
def _value_in_subject(phrase: Phrase) -> None:
    if phrase["topic"] == BODY and any(
        token.kind == "code" and (could_be_a_field(token) or "PAIR" in terminals(token))
        for token in phrase.own
    ):
        raise Unclear
    topic, op = phrase["topic"], "not_contains" if "not" in phrase else "contains"
    if topic.items and topic.field and "[" in topic.field.name:  # It is among the `items[].sku`.
        topic, op = replace(topic, items="none" if "not" in phrase else "some"), "equals"
    assert_of(phrase, topic, [{"op": op, "value": value} for value in phrase.all("value")])


@OUTCOME.rule(
    "[<owner>] echo [back] [sent | submitted] <field> (<and> <field>)* [back] [<was_sent> | unchanged"
    " | verbatim | in same order]",
    "<carries> [same] <field> (<and> <field>)* ([that] it be created with | [as] <was_sent>)",
)
def _echoes(phrase: Phrase) -> None:
    for field in phrase.all("field"):
        assert_of(phrase, JSON.member(field), [{"op": "equals", "value": sent(phrase, field.last)}])


@OUTCOME.rule(
    "[<owner>] echo [back] (those | these | [all] (sent | submitted)) [<count>] (field | value) [back]"
)
def _echoes_them_all(phrase: Phrase) -> None:
    calls = phrase.answered()
    body = calls[0].body
    if len(calls) > 1 or not isinstance(body, dict) or phrase.get("count", len(body)) != len(body):
        raise Unclear
    for name, value in body.items():
        assert_of(phrase, THING.member(Field(name, sure=True)), [{"op": "equals", "value": value}])


@OUTCOME.rule("<elements> (<has> | list) <value> (in | among) its <field>")
def _value_in_each(phrase: Phrase) -> None:
    assert_of(
        phrase, phrase["elements"].member(phrase["field"]), [{"op": "contains", "value": phrase["value"]}]
    )


@OUTCOME.rule("[<response>] set <header_name> to (<state> | value [that] <verb>)")
def _sets_a_header(phrase: Phrase) -> None:
    assert_of(phrase, Subject("header", phrase["name"].text), phrase.get("state") or phrase["verb"])


@OUTCOME.rule(
    "[<speaker>] not (return | have | come back with) <field> (of | as | equal to | set to) <value>"
)
def _is_not_so(phrase: Phrase) -> None:
    if callable(phrase["value"]):
        raise Unclear  # In "`x` as the `id`" the value comes first.
    assert_of(phrase, JSON.member(phrase["field"]), [{"op": "not_equals", "value": phrase["value"]}])


@OUTCOME.rule(
    "<field> be <value> (in | after | on | for) first [<try>] and <value> (in | after | on | for) second"
    " [<try>]"
)
def _one_value_and_then_another(phrase: Phrase) -> None:
    last = phrase.answered()[-1]
    calls = phrase.draft.worded_calls
    if sum(call.repeat for call in calls) != 2 or last.concurrent or any(map(callable, phrase.all("value"))):
        raise Unclear
    calls = calls if len(calls) == 2 else [split_off_first(phrase, last), last]
    for call, value in zip(calls, phrase.all("value"), strict=True):
        phrase.expect(JSON.member(phrase["field"]).check(op="equals", value=value), of=call)


@OUTCOME.rule("<field> (be not | not)")
def _the_other_is_not_there(phrase: Phrase) -> None:
    """The end of "`a` is present and `b` is not"."""
    last = phrase.answered()[-1].checks[-1:]
    if [one["op"] for one in last] != ["present"] or last[0].get("items") or not phrase["field"].sure:
        raise Unclear
    if any(one.key not in (".", ",", ";") for one in phrase.following):
        raise Unclear
    assert_of(phrase, JSON.member(phrase["field"]), [{"op": "absent"}])


@OUTCOME.rule("<topic> [object] (<has> no | not <has>) <field> (<or> <field>)*")
def _holder_lacks(phrase: Phrase) -> None:
    """Only an object has members. Of an array, the same words would speak of its elements."""
    holder = phrase["topic"]
    names_members = phrase.says("have key field property") and all(one.sure for one in phrase.all("field"))
    if not (names_members and holder.of == "json" and holder.field and holder.field.sure) or holder.items:
        raise Unclear
    phrase.expect(guard(**holder.check(op="type", value="object")))
    for field in phrase.all("field"):
        assert_of(phrase, holder.member(field), [{"op": "absent", "loose": False}])
