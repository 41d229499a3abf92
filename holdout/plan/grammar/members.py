"""Phrases that list what a response has or lacks: "includes `id`, a non-empty `label` and an ETag"."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.errors import ERROR_FIELD
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.predicates import written_pair
from holdout.plan.grammar.references import seen, sent
from holdout.plan.grammar.subjects import BODY, JSON, LIST, THING, Subject
from holdout.plan.grammar.terms import Field, is_a_count
from holdout.plan.grammar.texts import BODY_IS_JSON
from holdout.plan.placeholders import literal
from holdout.plan.routes import noun_of

Member = tuple[Field | Subject, list[Fields]]
"""A field or a header, and what is said of it."""

_PRESENT: list[Fields] = [{"op": "present"}]
_ONLY_IN_REQUESTS = re.compile(
    r"(?i)accept(-language|-encoding)?|authorization|origin|cookie|range|if-.*|x-api-key"
)
_FIELD_WORDS = "field property key attribute"
_PLURAL_VERBS = ("are", "both", "match", "equal", "differ", "have", "contain", "remain", "stay", "echo")

MEMBER = Category("member")
Category(
    "members", "[both] [following] [<fieldword>] [':'] <member> (<and> <member>)* [<fieldword> | header]"
)
Category("header_name", "header name:NAME", "name:NAME [response] header", "name:HEADER")
Category(
    "such_that",
    "<said> <state>",
    "<bare_state>",
    "[that | which | whose value] <verb>",
    "(that | which | whose value) <predicate>",
)


def _said(phrase: Phrase) -> list[Fields]:
    parts = (
        part
        for name in ("kind", "state", "bare_state", "verb", "predicate", "range")
        for part in phrase.all(name)
    )
    values = [{"op": "equals", "value": value} for value in phrase.all("value")]
    return [comparison for part in parts for comparison in part] + values or _PRESENT


@MEMBER.rule("line:HEADERLINE [header]", "header line:HEADERLINE")
def _header_line(phrase: Phrase) -> Member:
    name, _, value = phrase["line"].text.partition(":")
    if _ONLY_IN_REQUESTS.fullmatch(name):
        raise Unclear
    return Subject("header", name), [{"op": "equals", "value": literal(value.strip())}]


@MEMBER.rule(
    "<kind>* <header_name> [<such_that> | <range> | [to | pointing (to | at)] <value>] [header]",
    "(content | media) type [<said>] <value>",
)
def _header(phrase: Phrase) -> Member:
    return Subject("header", phrase["name"].text if "name" in phrase else "Content-Type"), _said(phrase)


@MEMBER.rule("[field] pair:PAIR")
def _pair(phrase: Phrase) -> Member:
    call = phrase.answered()[-1]
    if re.fullmatch(r"\w+=\S*", phrase["pair"].text) and call.refused and not (call.changes or call.query):
        raise Unclear  # "Returns 400 with `limit=0`" speaks of the request.
    name, comparisons = written_pair(phrase["pair"])
    return Field(name, sure=True), comparisons


@MEMBER.rule(
    "[its | my | their | [that | this] (<noun> | <person>) 's | generated | server-generated] <kind>* <field>"
    " [<kind> [<fieldword>] | message | entry | '(' <state> ')' | <such_that> | <value> | <range>]",
    "<kind>* <field> <kind> (<such_that> | <range>)",
    "(message | entry | value | error | <kind>) (under | at) <field>",
)
def _field(phrase: Phrase) -> Member:
    if "noun" in phrase and phrase.answered()[-1].refused:
        raise Unclear  # A refusal does not show the thing.
    if phrase.says("'s") and _said(phrase) is _PRESENT:
        with suppress(Unclear):  # "The kiln's `label`" is the one that it was given, if it was given one.
            sent(phrase, phrase["field"].last)
            return _as_sent(phrase)
    return phrase["field"], _said(phrase)


@MEMBER.rule(
    "[that | its] (same | unchanged | identical | original | other:different) (<field> | name:HEADER"
    " [header | value] | <body>)"
    " [as before | (as | from | than) <value> | both time | each time]"
)
def _as_before(phrase: Phrase) -> Member:
    def earlier(subject: Subject) -> object:
        call = phrase.answered()[-1]
        alone = call.repeat == 1 and not phrase.draft.earlier(call)
        return sent(phrase, subject.name) if alone else seen(phrase, subject)

    named = Subject("header", phrase["name"].text) if "name" in phrase else phrase.get("field", BODY)
    return named, [
        {"op": "not_equals" if "other" in phrase else "equals", "value": phrase.get("value", earlier)}
    ]


@MEMBER.rule("<amount> <field>", "<amount> <item> in <field>")
def _so_many_in(phrase: Phrase) -> Member:
    field = phrase["field"]
    if not field.sure or not field.name.endswith("s") or (phrase.own[0].key == "no" and len(phrase.own) == 2):
        raise Unclear
    if is_a_count(phrase, field):
        return field, phrase["amount"]  # "0 `votes`" is a count.
    return field, [{**comparison, "length": True} for comparison in phrase["amount"]]


@MEMBER.rule("<comparative> <field> <than_the_first>")
def _moved_since(phrase: Phrase) -> Member:
    return phrase["field"], [{"op": phrase["comparative"], "value": lambda subject: seen(phrase, subject)}]


@OUTCOME.rule(
    "[<owner>] echo [back] [it | (same | that) value | LITERAL] [back] in <header_name>",
    "[<owner>] echo [back] [same] <header_name> [back]",
    "(same | that) value (come back | be (returned | echoed [back])) in <header_name>",
    "<carries> (same | that) value [back] in <header_name>",
    "(<carries> | [<owner>] echo [back]) [that] same header [and value] [back] [<in_it>]",
)
def _echoes_a_header(phrase: Phrase) -> None:
    own = [name for name in phrase.answered()[-1].headers if not _ONLY_IN_REQUESTS.fullmatch(name)]
    if "name" not in phrase and len(own) != 1:
        raise Unclear
    name = phrase["name"].text if "name" in phrase else own[0]
    assert_of(phrase, Subject("header", name), [{"op": "equals", "value": sent(phrase, name)}])


@MEMBER.rule("(sent | submitted | posted | given | updated | new) <field>", "<field> <was_sent>")
def _as_sent(phrase: Phrase) -> Member:
    return phrase["field"], [{"op": "equals", "value": lambda subject: sent(phrase, subject.name)}]


def _assert_members(phrase: Phrase, scope: Subject) -> None:
    members = _sharing(phrase, scope, phrase.all("member"))
    if phrase.says("echo default start preserve") and any(said is _PRESENT for _, said in members):
        raise Unclear  # These speak of a value, and none is given.
    if scope.items in ("some", "none") and len(members) > 1:
        assert_of_one_element(phrase, scope, members)
        return

    for named, comparisons in members:
        only_named = comparisons is _PRESENT and scope is JSON and isinstance(named, Field)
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
    bare = [named for named, said in members if said is _PRESENT and isinstance(named, Field)]
    following = [token.text for token in phrase.tokens[phrase.node.end : phrase.node.end + 3]]
    shares_a_verb = following[:1] == ["and"] and following[2:] and following[2] in _PLURAL_VERBS
    if bare and members[-1][1] is _PRESENT and shares_a_verb:
        raise Unclear  # The last one starts "`a` and `b` are ...".
    described = [at for at, (_, said) in enumerate(members) if said is not _PRESENT]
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
    if phrase.says(_FIELD_WORDS) or field.name == "error":
        return replace(field, sure=True)
    may_be_text = comparisons is _PRESENT and _is_quoted(phrase, field)
    if may_be_text and not (phrase.says("has") or phrase.draft.world.field(field.name)):
        raise Unclear
    return field


def _is_quoted(phrase: Phrase, field: Field) -> bool:
    return any(token.kind == "string" and token.text == field.name for token in phrase.own)


def _field_that_was_given(phrase: Phrase, value: str) -> Field | None:
    """In "reading it back returns `Renamed`", that is the value of a field that was sent."""
    call = phrase.answered()[-1]
    bodies = [one.body for one in phrase.draft.earlier(call) if isinstance(one.body, dict) and one.span]
    names = {name for body in bodies for name, item in body.items() if item == value}
    is_a_read = call.method == "GET" and call.route.endswith("}") and not phrase.says(_FIELD_WORDS)
    return Field(names.pop(), sure=True) if len(names) == 1 and is_a_read and not call.refused else None


def _is_a_value(phrase: Phrase, field: Field) -> bool:
    """The `kiln_busy` of "409 with `kiln_busy`" is an error code, not a field."""
    if phrase.says(_FIELD_WORDS) or not field.sure or "." in field.name:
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
        bare = [
            named for named, said in phrase.all("member") if said is _PRESENT and isinstance(named, Field)
        ]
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
        and not phrase.says(f"{_FIELD_WORDS} object")
    ):
        raise Unclear  # "`tags` contains `red`" speaks of a value.
    _assert_members(phrase, subject)


Category("lacked", "<header_name> | <field>")


@OUTCOME.rule(
    "([<owner> | <elements> | item [(in | of) <array>]] (not (<has> | return | leak | reveal | set"
    " | send) [any] | <has> no | omit | lack"
    " | exclude)"
    " | with no | without [any]) <lacked> ((<or> | <and>) <lacked>)* [anywhere | back] [<in_it> | (in"
    " | on) any <item> [(in | of) <array>]]",
    "(no | there be no | not) <lacked> (<or> <lacked>)* (be (present | returned | set | included | sent)"
    " | appear)"
    " [anywhere] [<in_it>]",
    "(no | there be no) <lacked> [<in_it>]",
)
def _lacks(phrase: Phrase) -> None:
    call = phrase.answered()[-1]
    if phrase.own[0].key in ("without", "with") and call.refused and not call.changes:
        raise Unclear  # "Returns 422 without `label`" speaks of the request.
    for token in phrase.all("name"):
        assert_of(phrase, Subject("header", token.text), [{"op": "absent"}])
    for field in phrase.all("field"):
        if (not field.sure or _is_quoted(phrase, field)) and not phrase.says(_FIELD_WORDS):
            raise Unclear
        array = phrase.get("array", LIST)
        in_any = Subject(array.of, array.at, items="each") if phrase.says("element item entry") else JSON
        subject = phrase.get("elements", in_any).member(field)
        at_any_depth = not subject.items and "." not in field.name and not phrase.says("top-level")
        phrase.expect(
            (Subject("json", f"$.{subject.at[1:]}") if at_any_depth else subject).check(op="absent")
        )
        if "password" in field.name and "`" not in phrase.quote:
            with suppress(Unclear):  # "The password" is its value too, under whatever name.
                phrase.expect(BODY.check(op="not_contains", value=sent(phrase, field.name)))


@FOLLOW_ON.rule("not <lacked> (<or> <lacked>)*")
def _but_lacks(phrase: Phrase) -> None:
    """The end of "has `id` but not `hash`"."""
    if not any(check["op"] == "present" or check.get("loose") for check in phrase.answered()[-1].checks[-1:]):
        raise Unclear
    _lacks(phrase)
