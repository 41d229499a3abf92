"""Phrases that list what a response lacks: "does not include `hash` or an ETag"."""

import re
from contextlib import suppress
from dataclasses import replace

from holdout.plan.grammar.comparisons import assert_of, is_nowhere
from holdout.plan.grammar.draft import Call, Fields, Unclear
from holdout.plan.grammar.earlier_values import sent
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.holdings import is_quoted, may_be_of_an_element
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.members import FIELD_WORDS, ONLY_IN_REQUESTS, PRESENT
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.routing import settable
from holdout.plan.grammar.subjects import BODY, JSON, LIST, Subject
from holdout.plan.grammar.verbs import negated
from holdout.plan.soundness.spelling import leaves

Category("lacked", "<header_name> | <field>")


@OUTCOME.rule(
    "([<owner> | <speaker> | <elements> | plural:<item> [(in | of) <array>]] (not (<has> | return | yield"
    " | see | get | receive | leak | reveal | set | send) [any] | <has> no | omit | lack"
    " | exclude)"
    " | with no | without [any]) <lacked> ((<or> | <and>) <lacked>)* [anywhere | back"
    " | as <fieldword>] [<in_it> | (in"
    " | on | for) plural:any <item> [(in | of) <array>]]",
    "(no | there be no | not) <lacked> (<or> <lacked>)* (be (present | returned | set | included | sent)"
    " | appear | come back)"
    " [anywhere] [<in_it>]",
    "(no | there be no) <lacked> [anywhere] [<in_it>]",
    "<lacked> <isnt> <in_it>",
)
def _lacks(phrase: Phrase) -> None:
    call = phrase.answered()[-1]
    if phrase.own[0].key in ("without", "with") and call.refused and not call.changes:
        raise Unclear  # "Returns 422 without `label`" speaks of the request.
    if phrase.own[0].key == "without" and _may_be_left_out_of(phrase, call):
        raise Unclear
    if any(one.text == "are" for one in phrase.own[:2]) and not phrase.says(f"{FIELD_WORDS} header"):
        raise Unclear  # "There are no `errors`" may be true of an empty array.
    if "plural" in phrase and not (phrase["plural"].text.endswith("s") or phrase.says("any item")):
        raise Unclear
    for token in phrase.all("name"):
        assert_of(phrase, Subject("header", token.text), [{"op": "absent"}])
        if phrase.says("leak reveal expose") and not phrase.says("header"):
            # An app may echo its headers in the body, in either case.
            phrase.expect(_is_not_in_the_text(f"(?i:{re.escape(token.text)})"))
    for field in phrase.all("field"):
        _lacks_the_field(phrase, field)


def _lacks_the_field(phrase: Phrase, field: Field) -> None:
    if (not field.sure or is_quoted(phrase, field)) and not phrase.says(FIELD_WORDS):
        raise Unclear
    if field.name == "key" and phrase.own[-1].kind == "word" and phrase.says("without omit"):
        raise Unclear  # It is the sender's.
    if phrase.says("set") and not phrase.says(f"{FIELD_WORDS} body be"):
        raise Unclear  # It may be a cookie.
    if not phrase.says(FIELD_WORDS) and _was_sent_as_a_value(phrase, field.name):
        assert_of(phrase, BODY, [{"op": "not_contains", "value": field.name}])
        return
    if _has_none_in_it(phrase, field):
        assert_of(phrase, JSON.member(field), [{"op": "empty"}])
        return
    array = phrase.get("array", LIST)
    in_any = Subject(array.of, array.at, items="each") if "plural" in phrase else JSON
    subject = phrase.get("elements", in_any).member(field)
    at_any_depth = not subject.items and "." not in field.name and not phrase.says("top-level")
    phrase.expect(
        *_is_never_blank(phrase, subject),
        (Subject("json", f"$.{subject.at[1:]}") if at_any_depth else subject).check(op="absent"),
    )
    if (
        not subject.items
        and phrase.says("contain include leak reveal expose")
        and not phrase.says(FIELD_WORDS)
    ):
        # "Does not contain `panic`" may speak of a text.
        phrase.expect(_is_not_in_the_text(re.escape(field.name)))
    if "password" in field.name and "`" not in phrase.quote:
        with suppress(Unclear):  # "The password" is its value too, under whatever name.
            phrase.expect(BODY.check(op="not_contains", value=sent(phrase, field.name)))


def _is_not_in_the_text(pattern: str) -> Fields:
    return guard(**BODY.check(op="matches", value=f"(?s)^(?!.*(?<![\\w-]){pattern}(?![\\w-]))"))


def _has_none_in_it(phrase: Phrase, field: Field) -> bool:
    """ "No `tags`", of what the context shows to be an array of the answer itself."""
    is_of_the_body = phrase.says("no") and not any(name in phrase for name in ("elements", "plural"))
    call = phrase.answered()[-1]
    kind = phrase.draft.world.type_of_field(call.method, call.route, field.name, status="2")
    is_an_array = kind == "array" and not call.refused
    return is_of_the_body and is_an_array and not phrase.says(FIELD_WORDS)


def _is_never_blank(phrase: Phrase, subject: Subject) -> list[Fields]:
    """ "No `tags`" may be true of an empty array, and "no `owner`" of null."""
    was_cleared = (subject.name, None) in leaves([call.body for call in phrase.draft.calls])
    if not (was_cleared or phrase.says("no without")) or phrase.says(FIELD_WORDS):
        return []
    return [is_nowhere(subject, r"(null|\[\s*\])")]


def _was_sent_as_a_value(phrase: Phrase, text: str) -> bool:
    worded = [call for call in phrase.draft.calls if call.span]
    sent = [pair for call in worded for pair in leaves([call.body, call.text])]
    is_a_name = any(name == text for name, _ in sent)
    return not is_a_name and any(text in re.findall(r"[\w-]+", str(value)) for _, value in sent)


def _may_be_left_out_of(phrase: Phrase, call: Call) -> bool:
    """ "Returns 201 without `email`" may speak of the request, unless that is spelled out with it."""
    takes = settable(phrase.draft, call.method, call.route)
    names = [field.name for field in phrase.all("field") if not re.search(r"(?i)password|secret", field.name)]
    return any(name in takes and f'"{name}"' not in phrase.draft.text for name in names) or any(
        ONLY_IN_REQUESTS.fullmatch(header.text) for header in phrase.all("name")
    )


@FOLLOW_ON.rule("not <lacked> ((<or> | and) <lacked>)*")
def _but_lacks(phrase: Phrase) -> None:
    """The end of "has `id` but not `hash`"."""
    checks, each = phrase.answered()[-1].checks, phrase.draft.subject
    if not any(
        one["op"] == "present" or (one.get("loose") and one["op"] != "contains") for one in checks[-1:]
    ):
        raise Unclear
    first = len(checks)
    _lacks(phrase)
    if each and each.items == "each":  # It may be anywhere in an element, but is free to be beside the list.
        for check in (one for one in checks[first:] if one.get("at", "").startswith("$..")):
            check["quote"] = ""
        elements = replace(each, item_at="$")
        phrase.expect(*(elements.member(field).check(op="absent") for field in phrase.all("field")))


@OUTCOME.rule(
    "[<owner> | <speaker> | <elements>] not (<has> | return | send | get | receive | list"
    " | come back with) <member> [<in_it>]",
    "[<owner>] not (<has> | return | send) null:(null | TEXT) [value] for <field>",
)
def _lacks_such_a_member(phrase: Phrase) -> None:
    """ "MUST NOT return `state` "open"". Whether it may lack the member altogether is for a human."""
    if ("null" in phrase and phrase["null"].value is not None) or may_be_of_an_element(phrase):
        raise Unclear
    named, said = phrase.get("member") or (phrase["field"], [{"op": "equals", "value": None}])
    if said is PRESENT or (
        any(callable(one.get("value")) for one in said) and not phrase.says("same identical")
    ):
        raise Unclear
    rest = phrase.tokens[phrase.node.end : phrase.node.end + 2]
    if [one.key or one.kind for one in rest] == ["and", "code"] and not any(
        one.follows_a_modal for one in phrase.tokens[phrase.node.end :]
    ):
        raise Unclear  # Only both together may be denied.
    subject = named if isinstance(named, Subject) else phrase.get("elements", JSON).member(named)
    phrase.expect(guard(**replace(subject, length=False).check(op="present")))
    assert_of(phrase, subject, negated(said))
