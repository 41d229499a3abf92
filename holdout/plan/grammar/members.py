"""The members that a response may be said to have: "`id`", "a non-empty `label`", "an ETag"."""

import re
from contextlib import suppress
from functools import partial

from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.earlier_values import seen, sent
from holdout.plan.grammar.fields import Field, is_a_count, is_a_status_and_a_code, names_the_listed
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import OUTCOME
from holdout.plan.grammar.predicates import as_before
from holdout.plan.grammar.reads import is_item, item_routes
from holdout.plan.grammar.subjects import BODY, JSON, Subject
from holdout.plan.grammar.texts import could_be_a_field
from holdout.plan.grammar.verbs import written_pair
from holdout.plan.placeholders import literal
from holdout.plan.routes import noun_of
from holdout.plan.tokens import Token

Member = tuple[Field | Subject, list[Fields]]
"""A field or a header, and what is said of it."""

PRESENT: list[Fields] = [{"op": "present"}]
ONLY_IN_REQUESTS = re.compile(
    r"(?i)accept(-language|-encoding)?|authorization|origin|cookie|range|if-.*|x-api-key"
)
FIELD_WORDS = "field property key attribute"

MEMBER = Category("member")
Category(
    "members",
    "[both] [following] [<fieldword>] [':'] <member> (<and> <member>)* [<fieldword> | header] [both present]",
)
Category(
    "header_name", "[response] header name:NAME", "name:NAME [response] header", "name:HEADER [challenge]"
)
Category(
    "such_that",
    "<said> <state>",
    "<bare_state>",
    "[that | which | whose value] <verb>",
    "(that | which | whose value) <predicate>",
)


def _is_a_header(word: Token) -> bool:
    return (
        "-" in word.text
        or word.text[0].isupper()
        or word.key in ("location", "etag", "allow", "link", "vary")
    )


def _said(phrase: Phrase) -> list[Fields]:
    parts = (
        part
        for name in ("kind", "state", "bare_state", "verb", "predicate", "range")
        if name in phrase.node.named
        for part in phrase.all(name)
    )
    values = [{"op": "equals", "value": value} for value in phrase.all("value")]
    return [comparison for part in parts for comparison in part] + values or PRESENT


@MEMBER.rule("line:HEADERLINE [header]", "[response] header line:HEADERLINE")
def _header_line(phrase: Phrase) -> Member:
    name, _, value = phrase["line"].text.partition(":")
    if ONLY_IN_REQUESTS.fullmatch(name) or name.lower() == "user-agent":
        raise Unclear
    return Subject("header", name), [{"op": "equals", "value": literal(value.strip())}]


@MEMBER.rule(
    "<kind>* <header_name> [<such_that> | <range> | [to | pointing (to | at)] <value>] [header]",
    "(content | media) type [<said>] <value>",
)
def _header(phrase: Phrase) -> Member:
    name = phrase.get("name")
    if name and name.text.lower() == "max-age":
        raise Unclear  # It is a cookie's.
    if name and name.kind == "word" and not _is_a_header(name):
        raise Unclear  # As in "carry the header" and "the header row".
    return Subject("header", phrase["name"].text if "name" in phrase else "Content-Type"), _said(phrase)


@MEMBER.rule("name:HEADER [header] [that] (point | pointing) (to | at) (new | created) <noun>")
def _points_at_the_thing(phrase: Phrase) -> Member:
    call = phrase.answered()[-1]
    route = item_routes(phrase.draft, call.route).get("GET")
    if not route or call.method != "POST" or phrase["noun"] != noun_of(call.route):
        raise Unclear
    return Subject("header", phrase["name"].text), [{"op": "equals", "value": route}]


@MEMBER.rule("[field] pair:PAIR")
def _pair(phrase: Phrase) -> Member:
    call = phrase.answered()[-1]
    if re.fullmatch(r"\w+=\S*", phrase["pair"].text) and call.refused and not (call.changes or call.query):
        raise Unclear  # "Returns 400 with `limit=0`" speaks of the request.
    if re.fullmatch(r'[\w-]+="[^"]*"', phrase["pair"].text):
        raise Unclear  # It may be an attribute in a page.
    name, comparisons = written_pair(phrase["pair"])
    return Field(name, sure=True), comparisons


@MEMBER.rule("<kind>* <field> <listword> of <type>")
def _array_of_a_type(phrase: Phrase) -> Member:
    each: Fields = {"items": "each", "op": "type", "value": phrase["type"]}
    kinds = [comparison for kind in phrase.all("kind") for comparison in kind]
    return phrase["field"], [{"op": "type", "value": "array"}, *kinds, each]


@MEMBER.rule(
    "[its | my | their | [that | this] (<noun> | <person>) 's | generated | server-generated"
    " | default] <kind>* <field>"
    " [<kind> [<fieldword>] | message | entry | '(' <state> ')' | <such_that> | <value> | <range>]",
    "<kind>* <field> <kind> (<such_that> | <range>)",
    "(message | entry | value | error | <kind>) (under | at) <field>",
    "<kind> inside:in <field>",
    "json <field>",
)
def _field(phrase: Phrase) -> Member:
    if "inside" in phrase and (phrase["field"].last.endswith("s") or phrase["field"].last == "data"):
        raise Unclear  # It may be only an element or a member of it.
    if phrase.says("error") and phrase.says("(") and any("STATUS" in terminals(one) for one in phrase.own):
        raise Unclear  # "An error (404)" gives the status.
    if "noun" in phrase and phrase.answered()[-1].refused:
        raise Unclear  # A refusal does not show the thing.
    if phrase.own[0].key in ("their", "my") and _said(phrase) is PRESENT:
        raise Unclear  # "Their `username`" is a value, not only a field.
    if phrase.says("as") and (phrase.says("'s") or (phrase.own[0].kind == "string" and phrase.own[2].after)):
        raise Unclear  # In "its owner's name as `x`", the field is `x`.
    is_the_things = phrase.says("'s") or (phrase.own[0].key == "its" and is_item(phrase.answered()[-1]))
    is_read_back = "the" in phrase.own[0].after and phrase.answered()[-1].method == "GET"
    if (is_the_things or (is_read_back and _was_just_written(phrase))) and _said(phrase) is PRESENT:
        with suppress(Unclear):  # "The kiln's `label`" is the one that it was given, if it was given one.
            sent(phrase, phrase["field"].last)
            return _as_sent(phrase)
        if phrase.says("'s") and phrase["field"].last == "id" and not is_item(phrase.answered()[-1]):
            raise Unclear  # It is that id, wherever it stands.
    if phrase.says("(") and phrase.own[-2].kind == "code" and could_be_a_field(phrase.own[-2]):
        # "`user` (`id`)" may name a member.
        return phrase["field"], [guard(op="type", value="string"), *_said(phrase)]
    return phrase["field"], _said(phrase)


def _was_just_written(phrase: Phrase) -> bool:
    writes = (one.body for one in phrase.draft.worded_calls if one.method != "GET" and not one.refused)
    is_one = is_item(phrase.answered()[-1]) and not phrase.says(FIELD_WORDS)
    return is_one and any(isinstance(body, dict) and phrase["field"].last in body for body in writes)


@MEMBER.rule(
    "[that | its] (same | unchanged | identical | original | other:(different | distinct)) [value (of"
    " | for)] (<field>"
    " | name:HEADER"
    " [[response] header | value] | <body>)"
    " [as before | (as | from | than) <value> | both time | each time | in both response | <between_them>]"
)
def _as_before(phrase: Phrase) -> Member:
    named = (
        Subject("header", phrase["name"].text)
        if "name" in phrase
        else phrase.get("field", JSON if phrase.says("json") else BODY)
    )
    return named, [
        {
            "op": "not_equals" if "other" in phrase else "equals",
            "value": phrase.get("value", partial(as_before, phrase)),
        }
    ]


@MEMBER.rule("<header_name> (with | not:without) part:(CODE | STRING)")
def _header_with_a_part(phrase: Phrase) -> Member:
    """As in "a `Cache-Control` header with `no-store`"."""
    part, name = phrase["part"], phrase["name"]
    goes_on = any(one.key not in (".", ";", ",") for one in phrase.following)
    if goes_on or part.after or "HEADER" not in terminals(name) or {"HEADERLINE", "JSON"} & terminals(part):
        raise Unclear
    has_it = {"op": "not_contains" if "not" in phrase else "contains", "value": literal(part.text)}
    return Subject("header", name.text), [*PRESENT, has_it]


@MEMBER.rule("<amount> <field>", "<amount> <item> in <field>")
def _so_many_in(phrase: Phrase) -> Member:
    field = phrase["field"]
    if not field.sure or not field.name.endswith("s") or (phrase.says("no") and not phrase.says("than in")):
        raise Unclear
    if names_the_listed(phrase, field) or is_a_status_and_a_code(phrase):
        raise Unclear
    if is_a_count(phrase, field):
        return field, phrase["amount"]  # "0 `votes`" is a count.
    return field, [{**comparison, "length": True} for comparison in phrase["amount"]]


@MEMBER.rule("<comparative> <field> [<than_the_first> | than <value>]")
def _moved_since(phrase: Phrase) -> Member:
    return phrase["field"], [
        {"op": phrase["comparative"], "value": phrase.get("value", partial(seen, phrase))}
    ]


@OUTCOME.rule(
    "[<owner>] echo [back] [it | (same | that) value | LITERAL | WORD] [back] in <header_name>",
    "[<owner>] echo [back] [same] <header_name> [back]",
    "[that] same <header_name> (come back | be (returned | echoed [back])) [in [response] header | <in_it>]",
    "<carries> request 's <header_name> [unchanged]",
    "([that] same | that) value (come back | be (returned | echoed [back])) in <header_name>",
    "<carries> [that] (same | that) value [back] in [its | response] <header_name>",
    "(<carries> <header_name> with | [<response> ['s]] <header_name> <has>) same value",
    "(<carries> | [<owner>] echo [back]) ([that] same header | that header) [back] [[','] unchanged]"
    " [<in_it>]",
    "[<response> | that] echo [back] that header [back] [<in_it>]",
)
def _echoes_a_header(phrase: Phrase) -> None:
    own = [name for name in phrase.answered()[-1].headers if not ONLY_IN_REQUESTS.fullmatch(name)]
    if "name" not in phrase and len(own) != 1:
        raise Unclear
    name = phrase["name"].text if "name" in phrase else own[0]
    assert_of(phrase, Subject("header", name), [{"op": "equals", "value": sent(phrase, name)}])


@MEMBER.rule("that <field>")
def _as_asked_for(phrase: Phrase) -> Member:
    """Of a filter: "every kiln has that `fuel`"."""
    value = phrase.answered()[-1].query.get(phrase["field"].name)
    if not isinstance(value, str) or re.fullmatch(r"[\d.]+|true|false", value):
        raise Unclear
    return phrase["field"], [{"op": "equals", "value": value}]


@MEMBER.rule("(sent | submitted | posted | given | updated | new) <field>", "<field> <was_sent>")
def _as_sent(phrase: Phrase) -> Member:
    if phrase.own[0].key == "new" and "a" in phrase.own[0].after:
        raise Unclear  # "A new `token`" is one that nobody has sent.
    changes = [one.body for one in phrase.draft.worded_calls if one.method in ("PUT", "PATCH")]
    if phrase.says("new updated") and len(changes) == 1 and phrase["field"].name in (changes[0] or ()):
        # An "original" elsewhere in the phrase is said of another field.
        return phrase["field"], [{"op": "equals", "value": changes[0][phrase["field"].name]}]
    return phrase["field"], [{"op": "equals", "value": lambda subject: sent(phrase, subject.name)}]


@OUTCOME.rule("[<owner>] echo [back] line:HEADERLINE [header] [back] [<in_it> [header]]")
def _echoes_this_header(phrase: Phrase) -> None:
    """To echo it, the app must have been sent it."""
    name, _, value = literal(phrase["line"].text).partition(":")
    for call in phrase.answered():
        call.headers.setdefault(name, value.strip())
    assert_of(phrase, Subject("header", name), [{"op": "equals", "value": value.strip()}])
