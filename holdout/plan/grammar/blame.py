"""Phrases that say which fields of the request an error blames."""

import re

from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.errors import (
    blames_no_other,
    in_its_place,
    is_blamed,
    is_in_no_other_case,
    was_sent,
)
from holdout.plan.grammar.fields import Field, documented_type
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.subjects import BODY, Subject

Category("blamed", "[both] [field] <field> (<and> <field>)*")


@OUTCOME.rule(
    "<carries> [validation] error ([that] (name | identify) | keyed by | under) <blamed>",
    "[validation] error (name | identify) <blamed>",
    "<topic> [object | <listword>] <has> (entry | error) name <blamed>",
    "among:<topic> (name | mention | list | identify | contain | include) <blamed>",
    "(name | mention | list | report | flag) <blamed> (in | under) among:<topic>",
)
@FOLLOW_ON.rule(
    "[[validation] error | that] name <blamed> [as [offending | invalid | bad] field]",
    "among:<topic> (name | mention | list | identify) <blamed>",
    "(that | [with] entry) name <blamed> (in | under) among:<topic>",
    "sent:(on | [that] (list | point (at | to))) <blamed>",
)
def _error_names_a_field(phrase: Phrase) -> None:
    """It may be a key or a value. Where it is only a word of some message, a human decides."""
    fields, topic = phrase.all("field"), phrase.get("topic", BODY)
    if not (phrase.answered()[-1].refused and all(one.sure for one in fields)) or (
        topic != BODY and not topic.field
    ):
        raise Unclear
    may_be_texts = ("sent" in phrase or "among" in phrase) and not phrase.says("entry")
    if may_be_texts and not all(was_sent(phrase, one.name) for one in fields):
        raise Unclear
    if ("sent" in phrase and phrase.joint and not phrase.says("point")) or (
        "among" in phrase and not _lists_faults(phrase, topic)
    ):
        raise Unclear  # Any other member is a text or an array, which is searched as it is.
    _expect_blamed(phrase, fields, topic)


def _lists_faults(phrase: Phrase, topic: Subject) -> bool:
    """By its name, or as an array or object that the context gives the answer."""
    is_documented = topic.field and documented_type(phrase, topic.name) in ("array", "object")
    return topic.at.endswith(("errors", "error.fields")) or bool(is_documented and topic.name != "error")


def _expect_blamed(phrase: Phrase, fields: list[Field], topic: Subject) -> None:
    for field in fields:
        name = field.last
        phrase.expect(is_in_no_other_case(name), BODY.check(op="contains", value=name), is_blamed(name))
        phrase.expect(blames_no_other(name))
        if topic.field:
            inside = guard(of="json", at=f"{topic.at}..['{field.last}', ?@ == '{field.last}']", op="present")
            phrase.expect(topic.check(op="present"), inside)
        phrase.expect(
            guard(**BODY.check(op="matches", value=f'["./]{in_its_place(phrase, re.escape(field.last))}"'))
        )


Category("faulty", "[both] faulty:NAME (<and> faulty:NAME)*")


@OUTCOME.rule(
    "(with | [that] (name | list | identify | blame | report | flag)) <faulty> [named | listed | entry]"
    " (in | under | as) <topic>",
    "<faulty> [be] (named | listed) (in | under) <topic>",
)
@FOLLOW_ON.rule("<faulty> [entry] (in | under) <topic>")
def _blames_in_a_member(phrase: Phrase) -> None:
    """The member is the field's name, as an `error.field` is, or has it as a key or an element."""
    names, topic = [token.text for token in phrase.all("faulty")], phrase["topic"]
    if not (phrase.answered()[-1].refused and topic.field and all(was_sent(phrase, one) for one in names)):
        raise Unclear
    if topic.name == "field" and len(names) == 1 and documented_type(phrase, "field") == "string":
        assert_of(phrase, topic, [{"op": "equals", "value": names[0]}])
    elif _lists_faults(phrase, topic) and not phrase.says("as"):
        _expect_blamed(phrase, [Field(one, sure=True) for one in names], topic)
    else:
        raise Unclear
