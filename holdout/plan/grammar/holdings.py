"""Turns the members that a phrase lists into checks of whatever holds them."""

import re
from dataclasses import replace
from itertools import pairwise

from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.errors import ERROR_FIELD
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.members import FIELD_WORDS, PRESENT, Member
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.subjects import BODY, JSON, LIST, THING, Subject
from holdout.plan.grammar.texts import BODY_IS_JSON
from holdout.plan.placeholders import literal
from holdout.plan.routes import noun_of

_PLURAL_VERBS = ("are", "both", "match", "equal", "differ", "have", "contain", "remain", "stay", "echo")


def _assert_members(phrase: Phrase, scope: Subject) -> None:
    members = _sharing(phrase, scope, phrase.all("member"))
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
            elif only_named and phrase.says("contain") and len(members) == 1:
                phrase.expect(BODY_IS_JSON)  # In any other body, it may be a text that is meant.
            assert_of(phrase, scope.member(_meant(phrase, named, comparisons)), comparisons)
    last = phrase.draft.subject
    phrase.draft.subject = scope if scope.items else last and replace(last, is_an_object=True)


def _sharing(phrase: Phrase, scope: Subject, members: list[Member]) -> list[Member]:
    """What is said of the first or the last may be meant of all, as in "non-empty `a` and `b`"."""
    bare = [named for named, said in members if said is PRESENT and isinstance(named, Field)]
    following = [token.text for token in phrase.tokens[phrase.node.end : phrase.node.end + 3]]
    shares_a_verb = following[:1] == ["and"] and following[2:] and following[2] in _PLURAL_VERBS
    if bare and members[-1][1] is PRESENT and shares_a_verb:
        raise Unclear  # The last one starts "`a` and `b` are ...".
    described = [at for at, (_, said) in enumerate(members) if said is not PRESENT]
    if not bare or described not in ([0], [len(members) - 1]):
        return members
    said = members[described[0]][1]
    has_articles = any(
        {"a", "an"} & set(one.after) for joint, one in pairwise(phrase.own) if joint.key in ("and", ",")
    )
    is_of_all = described == [0] or phrase.own[-1].text in ("unchanged", "intact")
    if is_of_all and callable(said[0].get("value")) and not has_articles:
        return [(named, said) for named, _ in members]  # "The same `a` and `b`".
    if (
        described != [0]
        and said[0]["op"] == "type"
        and phrase.own[-1].text.endswith("s")
        and phrase.own[-1].kind == "word"
    ):
        return [(named, said) for named, _ in members]
    comes_first = described == [0] and said[0]["op"] in ("not_empty", "type", "gt") and not phrase.says("(")
    if not has_articles and (comes_first or (described != [0] and said[0]["op"] in ("lt", "le", "gt", "ge"))):
        phrase.expect(*(guard(**scope.member(named).check(**one)) for named in bare for one in said))
    return members


def assert_of_one_element(phrase: Phrase, scope: Subject, members: list[Member]) -> None:
    """Checked apart, they could hold of two different elements."""
    values = {}
    for named, said in members:
        if not isinstance(named, Field) or "." in named.name or [one["op"] for one in said] != ["equals"]:
            raise Unclear
        values[named.name] = said[0]["value"]
    if any(map(callable, values.values())):
        raise Unclear
    phrase.expect(scope.check(op="contains", value=values))
    phrase.draft.subject = scope


def _meant(phrase: Phrase, field: Field, comparisons: list[Fields]) -> Field:
    if phrase.says(FIELD_WORDS) or field.name == "error":
        return replace(field, sure=True)
    may_be_text = comparisons is PRESENT and is_quoted(phrase, field)
    if may_be_text and not (phrase.says("has") or phrase.draft.world.field(field.name)):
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
    if phrase.says(FIELD_WORDS) or not field.sure or "." in field.name:
        return False
    is_a_code = phrase.answered()[-1].refused and not ERROR_FIELD.fullmatch(field.name)
    return is_a_code or field.name.isupper() or phrase.answered()[-1].is_text


@OUTCOME.rule(
    "<carries> [[json] (object | document | envelope) (with | [that] <has>)] <members> [<in_it> | back]",
    "[<response>] set <members>",
    "[<owner>] be [json] object (with | [that] <has>) <members>",
)
def _has_members(phrase: Phrase) -> None:
    if phrase.own[0].key in ("and", ","):
        raise Unclear  # With no verb of their own, they are a follow-on.
    _assert_members(phrase, _scope(phrase))


@FOLLOW_ON.rule("<members>")
def _has_more_members(phrase: Phrase) -> None:
    last = phrase.draft.subject
    if not phrase.joint - {"then"} or (last and last.items in ("some", "none")):
        raise Unclear
    if last == LIST:
        # In "two kilns, `a` and `b`" they may be the kilns' names.
        bare = [named for named, said in phrase.all("member") if said is PRESENT and isinstance(named, Field)]
        phrase.expect(*(guard(**JSON.member(named).check(op="present")) for named in bare))
    _has_members(phrase)


def _scope(phrase: Phrase) -> Subject:
    """Whose members they are: the body's, unless the phrase goes on from a list, a field or a thing."""
    last: Subject | None = phrase.draft.subject
    if last is None or phrase.says("response body header") or ")" in phrase.joint:
        return THING if phrase.says("its 's") else JSON
    if last.is_an_object and last.holder and phrase.joint and not phrase.says("it its 's"):
        return last.holder
    if not last.field and (last.items or last.at.endswith("]")):
        return replace(last, item_at="$", length=False)
    attached = not phrase.joint and phrase.own[0].key == "with" and not phrase.says("status")
    if attached and (last == LIST or phrase.answered()[-1].checks[-1].get("value") == "array"):
        return Subject(last.of, last.at, items="each")
    if attached and last.field and last.of == "json" and not last.items:
        # "`user` with `id`" nests, and "`token` with `expires_in`" does not.
        phrase.expect(guard(**last.check(op="type", value="object")))
        return last
    return THING if last.of_a_thing or phrase.says("its 's") else JSON


@OUTCOME.rule("[new | created | returned | updated] <noun> <has> <members>")
@FOLLOW_ON.rule("[new | created | updated] <noun> with <members>")
def _thing_has_members(phrase: Phrase) -> None:
    call = phrase.answered()[-1]
    collection = re.sub(r"/\{\w+\}/?$", "", call.route)
    if phrase["noun"] not in ("", noun_of(collection)) or (call.method == "GET" and collection == call.route):
        raise Unclear
    _assert_members(phrase, THING)


@OUTCOME.rule(
    "<topic> [object] (<has> | with | be object (with | [that] <has>)) <members>",
    "<carries> <topic> object (with | [that] <has>) <members>",
)
@FOLLOW_ON.rule("<topic> object (with | [that] <has>) <members>")
def _subject_has_members(phrase: Phrase) -> None:
    subject = phrase["topic"]
    if subject.of not in ("json", "list") or subject == LIST or (subject.field and not subject.field.sure):
        raise Unclear
    if (
        subject.field
        and not subject.items
        and phrase.says("contain include")
        and not phrase.says(f"{FIELD_WORDS} object")
    ):
        raise Unclear  # "`tags` contains `red`" speaks of a value.
    _assert_members(phrase, subject)
