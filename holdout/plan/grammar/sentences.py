"""Outcomes made of a subject and a predicate: "`label` is a string and is not empty"."""

from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.predicates import negated, written_pair
from holdout.plan.grammar.references import sent
from holdout.plan.grammar.subjects import BODY, JSON, LIST, Subject
from holdout.plan.grammar.terms import Field
from holdout.plan.grammar.texts import contains_a_field, could_be_a_field


@OUTCOME.rule("<topic> <predicate> [<in_it>]")
def _subject_and_predicate(phrase: Phrase) -> None:
    subject, comparisons = phrase["topic"], phrase["predicate"]
    one_field = subject.field and not subject.items and not subject.name.endswith("s")
    if one_field and "and" in phrase.joint and any(token.text == "are" for token in phrase.own):
        raise Unclear  # It is the end of "`a` and `b` are ...".
    if (subject == BODY or (subject.items and not subject.field)) and contains_a_field(phrase):
        raise Unclear
    assert_of(phrase, subject, comparisons)


@OUTCOME.rule(
    "<field> (<and> <field>)* be (both | all) <state>",
    "[both] <field> <and> <field> (<and> <field>)* <predicate>",
)
def _of_several_fields(phrase: Phrase) -> None:
    for field in phrase.all("field"):
        assert_of(phrase, JSON.member(field), phrase.get("state") or phrase["predicate"])


@OUTCOME.rule("<topic> be (list | array) of <type>")
def _list_of_a_type(phrase: Phrase) -> None:
    subject = JSON if phrase["topic"] == BODY else phrase["topic"]
    if subject.of != "json" or subject.items:
        raise Unclear
    assert_of(phrase, subject, [{"op": "type", "value": "array"}])
    assert_of(phrase, Subject("json", subject.at, items="each"), [{"op": "type", "value": phrase["type"]}])


@OUTCOME.rule("pair:PAIR")
def _written_pair(phrase: Phrase) -> None:
    name, comparisons = written_pair(phrase["pair"])
    assert_of(phrase, JSON.member(Field(name, sure=True)), comparisons)


@OUTCOME.rule("(<gives> | with) (<body> | [json] object) (whose | where | in which) <field> <predicate>")
def _body_whose(phrase: Phrase) -> None:
    assert_of(phrase, JSON.member(phrase["field"]), phrase["predicate"])


@OUTCOME.rule(
    "<value> (be | not:<isnt> | [not:not] appear) [present | listed | included] in <topic>",
    "(list | include | contain) <value> in <topic>",
)
def _value_in_subject(phrase: Phrase) -> None:
    if phrase["topic"] == BODY and any(
        token.kind == "code" and could_be_a_field(token) for token in phrase.own
    ):
        raise Unclear
    op = "not_contains" if "not" in phrase else "contains"
    assert_of(phrase, phrase["topic"], [{"op": op, "value": phrase["value"]}])


@OUTCOME.rule(
    "[<owner>] echo [back] [sent | submitted] <field> (<and> <field>)* [<was_sent>]",
    "<carries> same <field> (<and> <field>)* ([that] it be created with | [as] <was_sent>)",
)
def _echoes(phrase: Phrase) -> None:
    for field in phrase.all("field"):
        assert_of(phrase, JSON.member(field), [{"op": "equals", "value": sent(phrase, field.last)}])


@FOLLOW_ON.rule("[it | that | which] <predicate>")
def _predicate_alone(phrase: Phrase) -> None:
    if not phrase.draft.subject or not (phrase.joint or phrase.own[0].key in ("that", "which")):
        raise Unclear
    assert_of(phrase, phrase.draft.subject, phrase["predicate"])


@FOLLOW_ON.rule("[not:not] <state>")
def _state_alone(phrase: Phrase) -> None:
    """The end of "is present and not null", or of "contains 1 but not 2"."""
    subject, comparisons = phrase.draft.subject, phrase["state"]
    if not (subject and subject.field and phrase.joint & {"and", "but", ","}):
        raise Unclear
    if comparisons[0]["op"] == "equals" and comparisons[0]["value"] is not None:
        after_a_name = phrase.answered()[-1].checks[-1]["op"] == "present"
        if "not" not in phrase or callable(comparisons[0]["value"]) or after_a_name:
            raise Unclear
        if phrase.answered()[-1].checks[-1]["op"] == "contains":
            comparisons = [{**comparisons[0], "op": "contains"}]
    assert_of(phrase, subject, negated(comparisons) if "not" in phrase else comparisons)


@FOLLOW_ON.rule("its <field> <predicate>")
def _of_the_same_element(phrase: Phrase) -> None:
    last = phrase.draft.subject
    if not last or last.items or not last.at.rpartition(".")[0].endswith("]"):
        raise Unclear
    assert_of(
        phrase, Subject(last.of, last.at.rpartition(".")[0]).member(phrase["field"]), phrase["predicate"]
    )


@FOLLOW_ON.rule("(whose | where | in which) [every:(every | each)] <field> <predicate>")
def _whose(phrase: Phrase) -> None:
    last = phrase.draft.subject or JSON
    if "every" in phrase:
        last = Subject(last.of, last.at, items="each")
    if last == LIST:
        raise Unclear
    assert_of(phrase, last.member(phrase["field"]), phrase["predicate"])


@FOLLOW_ON.rule("be (returned | served | sent)")
def _passive_ending(phrase: Phrase) -> None:
    """The end of "a 200 with an `id` is returned"."""
    if phrase.joint:
        raise Unclear
