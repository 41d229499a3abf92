"""Outcomes that lean on the one before for their subject: "and is not empty", "whose `id` is 1"."""

import re

from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.elements import counts_only_such, may_be_a_list
from holdout.plan.grammar.holdings import assert_members
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import FOLLOW_ON
from holdout.plan.grammar.subjects import JSON, LIST, Subject
from holdout.plan.grammar.texts import contains_a_field
from holdout.plan.grammar.verbs import negated
from holdout.plan.placeholders import literal

_DESCRIBING = ("starting", "beginning", "ending", "matching")


@FOLLOW_ON.rule("[it | that | which] <predicate>")
def _predicate_alone(phrase: Phrase) -> None:
    last = phrase.draft.subject
    # "That ends in" and "ending in" are said of the last name, wherever it stood.
    attached = phrase.own[0].key in ("that", "which") or phrase.own[0].text in _DESCRIBING
    if not last or last.items in ("some", "none") or not (phrase.joint or attached):
        raise Unclear
    checks = phrase.answered()[-1].checks
    names = {one.get("at") for one in checks if one["quote"] == checks[-1]["quote"]}
    if len(names) > 1 and any(one.text == "are" for one in phrase.own):
        raise Unclear  # "`a` and `b`, which are positive" speaks of both.
    goes_on_a_relative = (
        re.search(r"\b(that|which)\b", checks[-1]["quote"]) and not phrase.own[0].follows_a_modal
    )
    if last.is_an_object and not (attached or goes_on_a_relative) and phrase.own[0].key != "it":
        raise Unclear
    if checks[-1]["op"] in ("ascending", "descending") and phrase.says("start begin end"):
        raise Unclear  # It is an element that the list starts with.
    assert_of(phrase, last, phrase["predicate"])


@FOLLOW_ON.rule("[not:not] <state>")
def _state_alone(phrase: Phrase) -> None:
    """The end of "is present and not null", or of "contains 1 but not 2"."""
    subject, comparisons = phrase.draft.subject, phrase["state"]
    if not (subject and subject.field and phrase.joint & {"and", "but", ","}) or subject.is_an_object:
        raise Unclear
    if comparisons[0]["op"] == "equals" and comparisons[0]["value"] is not None:
        after_a_name = phrase.answered()[-1].checks[-1]["op"] == "present"
        if "not" not in phrase or callable(comparisons[0]["value"]) or after_a_name:
            raise Unclear
        if phrase.answered()[-1].checks[-1]["op"] == "contains":
            comparisons = [{**comparisons[0], "op": "contains"}]
    assert_of(phrase, subject, negated(comparisons) if "not" in phrase else comparisons)


@FOLLOW_ON.rule("not text:STRING")
def _but_not_in_the_list(phrase: Phrase) -> None:
    last = phrase.answered()[-1].checks[-1:]
    if (
        phrase.draft.subject != LIST
        or [one["op"] for one in last] != ["contains"]
        or "but" not in phrase.joint
    ):
        raise Unclear
    assert_of(phrase, LIST, [{"op": "not_contains", "value": literal(phrase["text"].text)}])


@FOLLOW_ON.rule("its <field> <predicate>")
def _of_the_same_element(phrase: Phrase) -> None:
    last = phrase.draft.subject
    if not last or last.items or not last.at.rpartition(".")[0].endswith("]"):
        raise Unclear
    assert_of(
        phrase, Subject(last.of, last.at.rpartition(".")[0]).member(phrase["field"]), phrase["predicate"]
    )


@FOLLOW_ON.rule("whose (place:ORDINAL | last) <item> <has> <members>")
def _whose_element(phrase: Phrase) -> None:
    last = phrase.draft.subject
    if not last or last.items or last.of not in ("json", "list") or phrase.joint - {","}:
        raise Unclear
    index = phrase["place"].ordinal - 1 if "place" in phrase else -1
    assert_members(phrase, Subject(last.of, f"{last.at or '$'}[{index}]"))


@FOLLOW_ON.rule("(whose | where | in which) [every:(every | each)] <field> <predicate>")
def _whose(phrase: Phrase) -> None:
    if any(check["of"] == "cookie" for check in phrase.answered()[-1].checks[-1:]):
        raise Unclear
    if "every" in phrase and any(one.text in ("item", "entry", "element") for one in phrase.own[:4]):
        raise Unclear  # It is no field.
    if not phrase.joint and "every" not in phrase and counts_only_such(phrase):
        raise Unclear
    last = phrase.draft.subject or JSON
    if phrase.joint - {","}:
        last = last.holder or last  # The second "whose" of "a body whose `a` is 1 and whose `b` is 2".
    counts_one = [(one.get("length"), one.get("value")) for one in phrase.answered()[-1].checks[-1:]] == [
        (True, 1)
    ]
    goes_on = not phrase.joint or (phrase.joint == {","} and counts_one)
    if "every" in phrase or (
        goes_on and may_be_a_list(phrase) and (last.field or counts_one) and not last.items
    ):
        last = Subject(last.of, last.at, items="each")
    if last == LIST or last.items in ("some", "none") or any(one.text == "values" for one in phrase.own):
        raise Unclear
    rest = [one.key or one.kind for one in phrase.tokens[phrase.node.end :][:2]]
    if last.items and rest in (["and", "string"], [",", "string"]) and phrase.own[-1].kind == "string":
        raise Unclear  # There is a value for each.
    assert_of(phrase, last.member(phrase["field"]), phrase["predicate"])


@FOLLOW_ON.rule("(in which | where) <elements> 's <field> <predicate>")
def _in_which_each_ones(phrase: Phrase) -> None:
    assert_of(phrase, phrase["elements"].member(phrase["field"]), phrase["predicate"])


@FOLLOW_ON.rule("(in which | where) <elements> <predicate>")
def _in_which_each_is(phrase: Phrase) -> None:
    if not phrase.draft.subject or contains_a_field(phrase):
        raise Unclear
    assert_of(phrase, phrase["elements"], phrase["predicate"])


@FOLLOW_ON.rule("(in which | where) <elements> <has> <members>")
def _in_which_each(phrase: Phrase) -> None:
    assert_members(phrase, phrase["elements"])


@FOLLOW_ON.rule("be (returned | served | sent)")
def _passive_ending(phrase: Phrase) -> None:
    """The end of "a 200 with an `id` is returned"."""
    if phrase.joint or any(
        token.kind != "mark" and token.key not in ("and", "with", "when", "if", "for")
        for token in phrase.following
    ):
        raise Unclear
