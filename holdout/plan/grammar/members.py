"""Phrases that list what a response has or lacks: "includes `id`, a non-empty `label` and an ETag"."""

import re
from contextlib import suppress
from dataclasses import replace

from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.errors import ERROR_FIELD
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.predicates import written_pair
from holdout.plan.grammar.references import seen, sent
from holdout.plan.grammar.subjects import BODY, JSON, LIST, THING, Subject
from holdout.plan.grammar.terms import Field
from holdout.plan.grammar.texts import BODY_IS_JSON, is_text
from holdout.plan.placeholders import literal
from holdout.plan.routes import noun_of

Member = tuple[Field | Subject, list[Fields]]
"""A field or a header, and what is said of it."""

_PRESENT: list[Fields] = [{"op": "present"}]
_ONLY_IN_REQUESTS = re.compile(
    r"(?i)accept(-language|-encoding)?|authorization|origin|cookie|range|if-.*|x-api-key"
)
_FIELD_WORDS = "field property key attribute"

MEMBER = Category("member")
Category(
    "members", "[both] [following] [<fieldword>] [':'] <member> (<and> <member>)* [<fieldword> | header]"
)
Category("header_name", "header name:NAME", "name:NAME [response] header", "name:HEADER")
Category(
    "such_that",
    "<said> <state>",
    "[that | which | whose value] <verb>",
    "(that | which | whose value) <predicate>",
)


def _said(phrase: Phrase) -> list[Fields]:
    parts = (part for name in ("kind", "state", "verb", "predicate", "range") for part in phrase.all(name))
    values = [{"op": "equals", "value": value} for value in phrase.all("value")]
    return [comparison for part in parts for comparison in part] + values or _PRESENT


@MEMBER.rule("line:HEADERLINE [header]", "header line:HEADERLINE")
def _header_line(phrase: Phrase) -> Member:
    name, _, value = phrase["line"].text.partition(":")
    if _ONLY_IN_REQUESTS.fullmatch(name):
        raise Unclear
    return Subject("header", name), [{"op": "equals", "value": literal(value.strip())}]


@MEMBER.rule(
    "<kind>* <header_name> [<such_that> | [to | pointing (to | at)] <value>] [header]",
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
    "[its | [that | this] (<noun> | <person>) 's | generated | server-generated] <kind>* <field>"
    " [<kind> [<fieldword>] | message | '(' <state> ')' | <such_that> | <value> | <range>]",
    "<kind>* <field> <kind> (<such_that> | <range>)",
)
def _field(phrase: Phrase) -> Member:
    if phrase.says("'s") and _said(phrase) is _PRESENT:
        with suppress(Unclear):  # "The kiln's `label`" is the one that it was given, if it was given one.
            return phrase["field"], [{"op": "equals", "value": sent(phrase, phrase["field"].last)}]
    return phrase["field"], _said(phrase)


@MEMBER.rule(
    "(same | unchanged | identical | other:different) (<field> | name:HEADER [header | value] | <body>)"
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


@OUTCOME.rule(
    "[<owner>] echo [back] [it | (same | that) value | LITERAL] [back] in <header_name>",
    "[<owner>] echo [back] [same] <header_name> [back]",
)
def _echoes_a_header(phrase: Phrase) -> None:
    name = phrase["name"].text
    assert_of(phrase, Subject("header", name), [{"op": "equals", "value": sent(phrase, name)}])


@MEMBER.rule("(sent | submitted | posted | given | updated | new) <field>", "<field> <was_sent>")
def _as_sent(phrase: Phrase) -> Member:
    return phrase["field"], [{"op": "equals", "value": lambda subject: sent(phrase, subject.name)}]


def _assert_members(phrase: Phrase, scope: Subject) -> None:
    members = _sharing(phrase, scope, phrase.all("member"))
    if phrase.says("echo") and any(said is _PRESENT for _, said in members):
        raise Unclear  # To echo a field is to give back its value.
    if scope.items in ("some", "none") and len(members) > 1:
        _assert_of_one_element(phrase, scope, members)
        return

    for named, comparisons in members:
        only_named = comparisons is _PRESENT and scope is JSON and isinstance(named, Field)
        if isinstance(named, Subject):
            assert_of(phrase, named, comparisons)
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
    if scope.items:
        phrase.draft.subject = scope


def _sharing(phrase: Phrase, scope: Subject, members: list[Member]) -> list[Member]:
    """What is said of the first or the last may be meant of all, as in "non-empty `a` and `b`"."""
    bare = [named for named, said in members if said is _PRESENT and isinstance(named, Field)]
    following = [token.text for token in phrase.tokens[phrase.node.end : phrase.node.end + 3]]
    if bare and members[-1][1] is _PRESENT and following[::2] == ["and", "are"]:
        raise Unclear  # The last one starts "`a` and `b` are ...".
    described = [at for at, (_, said) in enumerate(members) if said is not _PRESENT]
    if not bare or described not in ([0], [len(members) - 1]):
        return members
    said = members[described[0]][1]
    if (
        described != [0]
        and said[0]["op"] == "type"
        and phrase.own[-1].text.endswith("s")
        and phrase.own[-1].kind == "word"
    ):
        return [(named, said) for named, _ in members]
    has_articles = any({"a", "an"} & set(token.after) for token in phrase.own[1:])
    comes_first = described == [0] and said[0]["op"] in ("not_empty", "type", "gt") and not phrase.says("(")
    if not has_articles and (comes_first or (described != [0] and said[0]["op"] in ("lt", "le", "gt", "ge"))):
        phrase.expect(*(guard(**scope.member(named).check(**one)) for named in bare for one in said))
    return members


def _assert_of_one_element(phrase: Phrase, scope: Subject, members: list[Member]) -> None:
    """Checked apart, they could hold of two different elements."""
    values = {}
    for named, said in members:
        if not isinstance(named, Field) or "." in named.name or [one["op"] for one in said] != ["equals"]:
            raise Unclear
        values[named.name] = said[0]["value"]
    if any(map(callable, values.values())):
        raise Unclear
    phrase.expect(scope.check(op="contains", value=values))
    phrase.draft.subject = None


def _meant(phrase: Phrase, field: Field, comparisons: list[Fields]) -> Field:
    if phrase.says(_FIELD_WORDS) or field.name == "error":
        return replace(field, sure=True)
    may_be_text = comparisons is _PRESENT and _is_quoted(phrase, field)
    if may_be_text and not (phrase.says("has") or phrase.draft.world.field(field.name)):
        raise Unclear
    return field


def _is_quoted(phrase: Phrase, field: Field) -> bool:
    return any(token.kind == "string" and token.text == field.name for token in phrase.own)


def _is_a_value(phrase: Phrase, field: Field) -> bool:
    """The `kiln_busy` of "409 with `kiln_busy`" is an error code, not a field."""
    if phrase.says(_FIELD_WORDS) or not field.sure or "." in field.name:
        return False
    is_a_code = phrase.answered()[-1].refused and not ERROR_FIELD.fullmatch(field.name)
    return is_a_code or field.name.isupper() or is_text(phrase)


@OUTCOME.rule(
    "<carries> [[json] (object | document) (with | [that] <has>)] <members> [<in_it> | back]",
    "[<response>] set <members>",
    "[<owner>] be [json] object (with | [that] <has>) <members>",
)
def _has_members(phrase: Phrase) -> None:
    _assert_members(phrase, _scope(phrase))


@FOLLOW_ON.rule("<members>")
def _has_more_members(phrase: Phrase) -> None:
    last = phrase.draft.subject
    if not phrase.joint or (last and last.items in ("some", "none")):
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


@OUTCOME.rule("<topic> (<has> | with | be object with) <members>")
def _subject_has_members(phrase: Phrase) -> None:
    subject = phrase["topic"]
    if subject.of not in ("json", "list") or subject == LIST or (subject.field and not subject.field.sure):
        raise Unclear
    if (
        subject.field
        and not subject.items
        and phrase.says("contain include")
        and not phrase.says(_FIELD_WORDS)
    ):
        raise Unclear  # "`tags` contains `red`" speaks of a value.
    _assert_members(phrase, subject)


Category("lacked", "<header_name> | <field>")


@OUTCOME.rule(
    "([<owner> | <elements>] (not (<has> | return | leak | reveal | set) [any] | <has> no | omit | lack"
    " | exclude)"
    " | with no | without [any]) <lacked> ((<or> | <and>) <lacked>)* [<in_it> | anywhere]",
    "(no | there be no) <lacked> [be (present | returned | set | included | sent)] [<in_it>]",
)
def _lacks(phrase: Phrase) -> None:
    call = phrase.answered()[-1]
    if phrase.own[0].key in ("without", "with") and call.refused and not call.changes:
        raise Unclear  # "Returns 422 without `label`" speaks of the request.
    for token in phrase.all("name"):
        assert_of(phrase, Subject("header", token.text), [{"op": "absent"}])
    for field in phrase.all("field"):
        if not field.sure or (_is_quoted(phrase, field) and not phrase.says(_FIELD_WORDS)):
            raise Unclear
        subject = phrase.get("elements", JSON).member(field)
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
