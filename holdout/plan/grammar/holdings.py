"""Turns the members that a phrase lists into checks of whatever holds them."""

import re
from dataclasses import replace

from holdout.plan.english import stems
from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.elements import counts_only_such, may_be_a_list
from holdout.plan.grammar.errors import ERROR_FIELD
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.members import FIELD_WORDS, PRESENT, Member
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.routing import settable
from holdout.plan.grammar.sharing import shared_out
from holdout.plan.grammar.subjects import BODY, JSON, LIST, THING, Subject
from holdout.plan.grammar.texts import BODY_IS_JSON, may_be_text
from holdout.plan.grammar.verbs import spells_a_member
from holdout.plan.placeholders import literal
from holdout.plan.soundness.vocabulary import ALL_MEMBERS

_OF_A_PAGE = re.compile(r"(?i)next_?(offset|page|cursor)|has_?more|per_?page|offset")


def assert_members(phrase: Phrase, scope: Subject) -> None:
    members = shared_out(phrase, scope, phrase.all("member"))
    if phrase.says("echo default start preserve") and any(said is PRESENT for _, said in members):
        raise Unclear  # These speak of a value, and none is given.
    if scope.items in ("some", "none") and len(members) > 1:
        assert_of_one_element(phrase, scope, members)
        return

    for named, comparisons in members:
        only_named = comparisons is PRESENT and scope is JSON and isinstance(named, Field)
        if isinstance(named, Subject):
            assert_of(phrase, named, comparisons)
        elif only_named and (holder := _field_that_was_given(phrase, named.name)):
            assert_of(phrase, THING.member(holder), [{"op": "equals", "value": literal(named.name)}])
        elif scope.items and _OF_A_PAGE.fullmatch(named.name):
            raise Unclear  # It is more likely beside the list than in each element.
        elif only_named and _is_a_value(phrase, named):
            assert_of(phrase, BODY, [{"op": "contains", "value": named.name}])
        else:
            if (
                only_named
                and len(members) == 1
                and phrase.own[-2:][0].key == "return"
                and not phrase.own[-1].after
                and "." not in named.name
            ):
                phrase.expect(
                    guard(**scope.member(named).check(op="present"))
                )  # "Returns `pong`" may be a text.
            elif comparisons is PRESENT and scope in (JSON, THING) and phrase.says("contain expose body"):
                phrase.expect(BODY_IS_JSON)  # In any other body, it may be a text that is meant.
            assert_of(phrase, scope.member(_meant(phrase, named, comparisons)), comparisons)
            if only_named and phrase.own[0].key == "set":
                phrase.expect(guard(**scope.member(named).check(op="not_equals", value=None)))
    last = phrase.draft.subject
    phrase.draft.subject = scope if scope.items else last and replace(last, is_an_object=True)


def assert_of_one_element(phrase: Phrase, scope: Subject, members: list[Member]) -> None:
    """Checked apart, they could hold of two different elements."""
    values = {}
    for named, said in members:
        if not isinstance(named, Field) or "." in named.name or [one["op"] for one in said] != ["equals"]:
            raise Unclear
        value = said[0]["value"]
        values[named.name] = value(JSON.member(named)) if callable(value) else value
    phrase.expect(scope.check(op="contains", value=values))
    phrase.draft.subject = scope


def _meant(phrase: Phrase, field: Field, comparisons: list[Fields]) -> Field:
    if phrase.says(f"{FIELD_WORDS} else") or field.name == "error":
        return replace(field, sure=True)
    may_be_a_text = comparisons is PRESENT and is_quoted(phrase, field)
    if may_be_a_text and not (phrase.says("has") or phrase.draft.world.field(field.name)):
        raise Unclear
    return field


def is_quoted(phrase: Phrase, field: Field) -> bool:
    return any(token.kind == "string" and token.text == field.name for token in phrase.own)


def _field_that_was_given(phrase: Phrase, value: str) -> Field | None:
    """In "reading it back returns `Renamed`", that is the value of a field that was sent."""
    call = phrase.answered()[-1]
    bodies = [one.body for one in phrase.draft.earlier(call) if isinstance(one.body, dict) and one.span]
    names = {name for body in bodies for name, item in body.items() if item == value}
    is_a_read = call.method == "GET" and call.route.endswith("}") and not phrase.says(FIELD_WORDS)
    return Field(names.pop(), sure=True) if len(names) == 1 and is_a_read and not call.refused else None


def _is_a_value(phrase: Phrase, field: Field) -> bool:
    """The `kiln_busy` of "409 with `kiln_busy`" is an error code, not a field."""
    if phrase.says(f"{FIELD_WORDS} under") or not field.sure or "." in field.name:
        return False
    is_a_code = phrase.answered()[-1].refused and not ERROR_FIELD.fullmatch(field.name)
    return is_a_code or field.name.isupper() or may_be_text(phrase)


@OUTCOME.rule(
    "<carries> [[json] (object | document | envelope | body) (with | [that] <has>)] <members> [<in_it>"
    " | back]",
    "[<response>] set <members>",
    "[<owner>] be [json] object (with | [that] <has>) <members>",
)
def _has_members(phrase: Phrase) -> None:
    if phrase.own[0].key in ("and", ",") or (
        phrase.own[0].text == "returned" and "the" in phrase.own[0].after
    ):
        raise Unclear  # With no verb of their own, they are a follow-on or a subject.
    if may_be_of_an_element(phrase):
        raise Unclear
    if phrase.own[0].key == "start" and may_be_a_list(phrase):
        raise Unclear  # It is the first element that has them.
    assert_members(phrase, _scope(phrase))


def may_be_of_an_element(phrase: Phrase) -> bool:
    """A collection that 'includes the label "A"' has no `label` of its own."""
    call, said = phrase.answered()[-1], [one for one in phrase.own if one.key != "not"]
    takes = settable(phrase.draft, "POST", call.route) if call.method == "GET" else {}
    return len(said) == 3 and said[0].key in stems("include contain") and said[1].text in takes


@FOLLOW_ON.rule("<members>")
def _has_more_members(phrase: Phrase) -> None:
    last = phrase.draft.subject
    if not phrase.joint - {"then"} or (last and last.items in ("some", "none")):
        raise Unclear
    value = phrase.answered()[-1].checks[-1].get("value") if last else None
    follows_a_value = phrase.joint == {","} and not phrase.own[0].after and f"`{value}`," in phrase.draft.text
    if follows_a_value and all(said is PRESENT for _, said in phrase.all("member")):
        raise Unclear  # In "are `a`, `b` and `c`" they are further values.
    was_echoed = any(re.search(r"\becho", one["quote"]) for one in phrase.answered()[-1].checks[-1:])
    if was_echoed and not phrase.own[0].after and phrase.all("member")[0][1] is PRESENT:
        raise Unclear  # It is echoed too.
    if last == LIST:
        # In "two kilns, `a` and `b`" they may be the kilns' names.
        bare = [named for named, said in phrase.all("member") if said is PRESENT and isinstance(named, Field)]
        phrase.expect(*(guard(**JSON.member(named).check(op="present")) for named in bare))
    _has_members(phrase)


def _is_beside(phrase: Phrase) -> bool:
    """In "one item, with `total` 1" the total is the body's."""
    return any(re.search(r"(?i)total|count|page|next|more|limit|offset", one.text) for one in phrase.own)


def _of_each(phrase: Phrase, array: Subject) -> Subject:
    """The elements, or the `customer` of "each has a `customer` with ..."."""
    check = phrase.answered()[-1].checks[-1]
    names_a_holder = check["op"] == "present" or check.get("value") == "object"
    each = Subject(
        array.of, array.at, items="each", item_at=check.get("item_at", "$") if names_a_holder else "$"
    )
    if each.item_at != "$":
        phrase.expect(guard(**each.check(op="type", value="object")))
    return each


def _scope(phrase: Phrase) -> Subject:
    """Whose members they are: the body's, unless the phrase goes on from a list, a field or a thing."""
    last: Subject | None = phrase.draft.subject
    attached = (
        not phrase.joint
        and phrase.own[0].key == "with"
        and not any(one.text == "status" and one.kind == "word" for one in phrase.own)
    )
    of_elements = [one["items"] for one in phrase.answered()[-1].checks[-1:] if one.get("items")]
    if attached and of_elements and not (last and last.at.endswith("]")):
        if not (last and of_elements == ["each"]):
            raise Unclear  # It would be checked of some other element.
        return _of_each(phrase, last)
    if last is None or phrase.says("response body header") or ")" in phrase.joint:
        return THING if phrase.says("its 's") else JSON
    check = phrase.answered()[-1].checks[-1]
    has_one = check.get("length") and (check["op"], check["value"]) == ("equals", 1) and not last.items
    if not phrase.joint and phrase.own[0].key == "with" and counts_only_such(phrase):
        raise Unclear
    if has_one and phrase.own[0].key == "with" and phrase.joint <= {","} and not _is_beside(phrase):
        return Subject(last.of, last.at, items="each")
    if last.is_an_object and last.holder and phrase.joint and not phrase.says("it its 's"):
        return last.holder
    if not last.field and (last.items or last.at.endswith("]")):
        return replace(last, item_at="$", length=False)
    if attached and (last == LIST or phrase.answered()[-1].checks[-1].get("value") == "array"):
        return Subject(last.of, last.at, items="each")
    is_plain = check["op"] == "equals" and not isinstance(check["value"], dict)
    if attached and last.field and last.of == "json" and not (last.items or is_plain):
        # "`user` with `id`" nests, and "`token` with `expires_in`" does not.
        phrase.expect(guard(**last.check(op="type", value="object")))
        return last
    return THING if last.of_a_thing or phrase.says("its 's") else JSON


@OUTCOME.rule(
    "<topic> [object] (<has> | with | be object (with | [that] <has>)) <members> [in it]",
    "<carries> <topic> object (with | [that] <has>) <members>",
)
@FOLLOW_ON.rule("<topic> object (with | [that] <has>) <members>")
def _subject_has_members(phrase: Phrase) -> None:
    subject = phrase["topic"]
    if subject.of not in ("json", "list") or subject == LIST or (subject.field and not subject.field.sure):
        raise Unclear
    if (
        subject.field
        and phrase.says("contain include")
        and not (phrase.says(f"{FIELD_WORDS} object") or spells_a_member(phrase))
    ):
        raise Unclear  # "`tags` contains `red`" speaks of a value.
    if phrase.tokens[phrase.node.start - 1].key == "it":
        raise Unclear  # "Shows it `active` with ..." gives its state.
    assert_members(phrase, subject)


@FOLLOW_ON.rule(
    "(both | each | all) [of (them | which)] [be] <state>", "(which | that) plural:be [both | all] <state>"
)
def _all_that_were_named(phrase: Phrase) -> None:
    """The end of "has `width` and `height`, both integers"."""
    checks = phrase.answered()[-1].checks
    named = [one for one in checks if one["quote"] == checks[-1]["quote"]] if checks else []
    if "plural" in phrase and phrase["plural"].text != "are":
        raise Unclear
    if len(named) < 2 or any(one["op"] != "present" or one.get("items") for one in named):
        raise Unclear
    for one in named:
        assert_of(phrase, Subject(one["of"], one["at"]), phrase["state"])


@OUTCOME.rule(
    "<carries> only (key | <fieldword>) <members>",
    "(<carries> <topic> [object] with | <topic> <has>) only (key | <fieldword>) <members>",
    "<carries> <members> (and nothing else | and no other [<fieldword>])",
)
def _has_no_other_members(phrase: Phrase) -> None:
    holder = JSON if phrase.get("topic", BODY) == BODY else phrase["topic"]
    if holder.of != "json" or holder.items or (holder.field and not holder.field.sure):
        raise Unclear
    names = [named for named, _ in phrase.all("member")]
    if not all(
        isinstance(named, Field) and named.path == f"$.{named.name}" == f"$.{named.last}" for named in names
    ):
        raise Unclear
    if any(one["op"] == "contains" for one in phrase.all("member")[-1][1]):
        raise Unclear  # It may be that array which has nothing else.
    rest = phrase.tokens[phrase.node.end : phrase.node.end + 3]
    if len(rest) > 1 and rest[0].key in (",", "and") and all(one.kind == "mark" for one in rest[2:]):
        raise Unclear  # One more word is one more name.
    phrase.expect(guard(of="json", at=holder.at, op="type", value="object"))
    assert_members(phrase, holder)
    phrase.expect(
        {"of": "json", "at": holder.at + ALL_MEMBERS, "length": True, "op": "equals", "value": len(names)}
    )
