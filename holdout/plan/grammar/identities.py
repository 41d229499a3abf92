"""Phrases that call an element by its name alone: "the first item is `kale`", "`items` holds C and D"."""

import re
from dataclasses import replace
from itertools import product
from typing import Any

from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.elements import NAME_FIELDS, may_be_a_list
from holdout.plan.grammar.fields import Field, documented_type
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.sealing import can_make
from holdout.plan.grammar.series import expect_series, values_of
from holdout.plan.grammar.subjects import BODY, LIST, Subject
from holdout.plan.grammar.values import DESCRIPTIONS
from holdout.plan.keys import KEYS
from holdout.plan.placeholders import literal
from holdout.plan.shapes import properties_in
from holdout.plan.tokens import Token

_KEYS = (*KEYS, "id")

Category("called", "called:(TEXT | CONSTANT | WORD)")


def _identity(phrase: Phrase, array: Subject, values: list[Any]) -> Field:
    """The documented field that such values would be in. If another has one, a human decides."""
    call = phrase.answered()[-1]
    operation = phrase.draft.world.operation(call.method, call.route)
    shown = [one for status, one in operation.responses.items() if status[0] == "2"] if operation else []
    arrays = [one for one in _schemas_in(shown) if one.get("type") == "array"]
    texts = {
        name for name, one in properties_in(shown) if isinstance(one, dict) and one.get("type") == "string"
    }
    is_a_name = any(re.search(r"[A-Z][a-z]| ", str(one)) for one in values)
    fields = [name for name in (NAME_FIELDS + _KEYS if is_a_name else _KEYS + NAME_FIELDS) if name in texts]
    own = [one for name, one in properties_in(shown) if array.at.endswith(f".{name}")]
    holds_texts = any(one.get("items", {}).get("type") == "string" for one in own if isinstance(one, dict))
    is_no_array = array.field and documented_type(phrase, array.name) in ("string", "object")
    if (
        not (fields and arrays)
        or is_no_array
        or holds_texts
        or array.items
        or not all(isinstance(one, str) for one in values)
    ):
        raise Unclear
    each = Subject(array.of, array.at, items="each")
    for other, value in product(fields[1:], values):
        phrase.expect(guard(**each.check(op="not_contains", value={other: value})))
    for text in map(re.escape, values):  # Nor may it be only in one that the context leaves out.
        if_at_all = literal(rf'(?s)"{fields[0]}"\s*:\s*"{text}"|^(?!.*:\s*"{text}")')
        phrase.expect(guard(**BODY.check(op="matches", value=if_at_all)))
    return Field(fields[0], sure=True)


def _schemas_in(value: Any) -> list[dict[str, Any]]:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [value] * isinstance(value, dict) + [schema for one in inner for schema in _schemas_in(one)]


def _expect_at(phrase: Phrase, array: Subject, place: int, name: Token) -> None:
    call, value = phrase.answered()[-1], name.said
    is_a_word = name.kind == "word" and value.islower()
    if name.kind == "word" and (name.after or name.key in DESCRIPTIONS or phrase.draft.world.field(value)):
        raise Unclear
    if call.method == "GET" and can_make(phrase.draft, call.route) and not call.query:
        raise Unclear  # Other criteria may have added to it.
    one = Subject(array.of, f"{array.at or '$'}[{place}]")
    try:
        is_it = one.member(_identity(phrase, array, [value])).check(op="equals", value=value)
        # A plain word may only describe the element, so another in its place is for a human.
        phrase.expect(*[guard(**is_it)] * is_a_word, is_it)
    except Unclear:
        if not array.at or name.kind == "word":
            raise
        assert_of(phrase, one, [{"op": "equals", "value": value}])  # Its elements may be plain texts.
    phrase.draft.subject = Subject(array.of, array.at)


def _list_spoken_of(phrase: Phrase) -> Subject:
    last = phrase.draft.subject
    if not last or last.of not in ("json", "list") or last.items:
        raise Unclear
    return LIST if last.at == "$" else Subject(last.of, last.at)


@OUTCOME.rule(
    "(first | end:last) <item> [(in | of) <array>] be [<noun>] [<named>] <called>"
    " [and last [<item>] be last:<called>]",
)
def _is_at_an_end(phrase: Phrase) -> None:
    array = phrase.get("array", LIST)
    for place, token in zip((-("end" in phrase), -1), phrase.all("called"), strict=False):
        _expect_at(phrase, array, place, token)


@FOLLOW_ON.rule("(start | begin) with <called> [and end with <called>]")
def _starts_with(phrase: Phrase) -> None:
    if not may_be_a_list(phrase):
        raise Unclear
    array = _list_spoken_of(phrase)
    for place, token in zip((0, -1), phrase.all("called"), strict=False):
        _expect_at(phrase, array, place, token)


@FOLLOW_ON.rule(
    "with <called> first [and <called> last]",
    "first [of them | one] [be | <named>] <called> [and last [be] <called>]",
    "with <called> as [its] only:only <item>",
    "with <called> as [its] first <item>",
)
def _has_at_its_ends(phrase: Phrase) -> None:
    is_of_a_list = may_be_a_list(phrase) or "only" in phrase
    if not is_of_a_list or sum(call.repeat for call in phrase.draft.worded_calls) > 1:
        raise Unclear  # They may be the first and last responses.
    array = _list_spoken_of(phrase) if may_be_a_list(phrase) else LIST
    for place, token in zip((0, -1), phrase.all("called"), strict=False):
        _expect_at(phrase, array, place, token)
    if "only" in phrase:
        phrase.expect(array.check(op="equals", value=1, length=True))


@OUTCOME.rule(
    "only:(only | single) <item> [(in | of) <array>] [returned] be [<noun>] [<named>] <called>",
    "<called> be only:only <item> [returned | (in | of) <array>]",
)
def _is_the_only_one(phrase: Phrase) -> None:
    array = phrase.get("array", LIST)
    if "the" not in phrase["only"].after:
        raise Unclear
    phrase.expect(array.check(op="equals", value=1, length=True))
    _expect_at(phrase, array, 0, phrase["called"])


@OUTCOME.rule(
    "(<array> | page) (hold | list | be | contain) [exactly | only | just] [<noun>] <series>",
    "([<owner>] list | <gives>) [exactly | only | just] <noun> <series>",
    "only [<noun>] <series> (be (returned | listed) | come back)",
)
def _are_these(phrase: Phrase) -> None:
    values, array = values_of(phrase), phrase.get("array", LIST)
    field = _identity(phrase, array, values)
    if "ordered" in phrase or phrase.says("exactly only just be else other"):
        expect_series(phrase, array, field, values)
        return
    some = replace(Subject(array.of, array.at), items="some").member(field)
    phrase.expect(*(some.check(op="equals", value=value) for value in values))
    # They may be meant as all that it holds.
    phrase.expect(guard(**array.check(op="le", value=len(values), length=True)))
    phrase.draft.subject = Subject(array.of, array.at)


@FOLLOW_ON.rule("[<named>] <series>")
def _names_those_counted(phrase: Phrase) -> None:
    """The end of "`items` has two entries, `kale` and `leek`"."""
    values, last = values_of(phrase), phrase.answered()[-1].checks[-1:]
    is_their_count = any(
        one.get("length") and (one["op"], one["value"]) == ("equals", len(values)) for one in last
    )
    if not (is_their_count and phrase.joint & {",", ":"}):
        raise Unclear
    array = _list_spoken_of(phrase)
    expect_series(phrase, array, _identity(phrase, array, values), values)
