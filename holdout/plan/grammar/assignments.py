"""Phrases that set single values of a request: its fields, and the parameters of its path."""

import re
from collections.abc import Iterator
from typing import Any

from holdout.plan.english import name_parts
from holdout.plan.examples import valid_value
from holdout.plan.grammar.bodies import QUERY_METHODS, as_text, need_body
from holdout.plan.grammar.draft import Call, Change, Draft, Unclear
from holdout.plan.grammar.lexicon import PAIR, terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import MODIFIER
from holdout.plan.grammar.routing import name_field, settable
from holdout.plan.grammar.sealing import freshened, valid_body
from holdout.plan.grammar.spoiling import ENDS, STARTS, schema_of
from holdout.plan.grammar.values import DESCRIPTIONS, value_of
from holdout.plan.placeholders import literal
from holdout.plan.shapes import keys_in
from holdout.plan.sightings import is_sketch
from holdout.plan.tokens import Token

ASSIGNMENT = Category("assignment")


@ASSIGNMENT.rule("<field> [<said> | be | to] <value>")
def _assignment(phrase: Phrase) -> tuple[str, Any]:
    field = phrase["field"]
    if callable(phrase["value"]) or (not field.sure and isinstance(phrase["value"], dict | list)):
        raise Unclear
    if phrase.own[0].key in ("param", "parameter", "cookie"):
        raise Unclear  # It says where the values after it go.
    return field.name, phrase["value"]


@ASSIGNMENT.rule("name:NAME '=' word:WORD", "name:(CODE | IDENTIFIER) (set to | of) word:WORD")
def _assignment_of_a_word(phrase: Phrase) -> tuple[str, Any]:
    is_described = phrase["word"].key in DESCRIPTIONS and phrase["word"].start != phrase["name"].end + 1
    if is_described or phrase["word"].after or "HEADER" in terminals(phrase["name"]):
        raise Unclear
    return phrase["name"].text, phrase["word"].text


@ASSIGNMENT.rule("pair:PAIR")
def _written_pair(phrase: Phrase) -> tuple[str, Any]:
    pair = PAIR.fullmatch(phrase["pair"].text)
    if pair and pair[2] == ":" and pair[1][0].isupper():
        raise Unclear  # It may be a header.
    if not pair or pair[2] not in (":", "=") or is_sketch(pair[3].strip('"')) or re.search(r"&\w+=", pair[3]):
        raise Unclear
    return pair[1], value_of(Token("code", pair[3], 0, 0))


Category("assignments", "<assignment> (<and> <assignment>)*")


def with_fields(values: dict[str, Any], *, only: bool = False) -> Change:
    """Set these fields in an otherwise valid request: in its body, or in its query if it has no body."""

    def change(draft: Draft, call: Call) -> None:
        parameters = {name: value for name, value in values.items() if f"{{{name}}}" in call.route}
        for name, value in parameters.items():
            call.route = call.route.replace(f"{{{name}}}", as_text(value).replace("/", "%2F"))
        rest = {name: value for name, value in values.items() if name not in parameters}
        if "password" in rest and call.method in QUERY_METHODS:
            draft.faults.append("it does not say how the password is sent")
        elif rest and call.method in QUERY_METHODS:
            set_query(draft, call, rest)
        elif rest:
            valid = call.body if isinstance(call.body, dict) else valid_body(draft, call)
            if isinstance(valid, dict) and not _gives_them_all(rest, valid):
                call.twin = call.twin or {"json_body": valid}
            partial = call.body is None and (only or call.method == "PATCH")
            call.body = valid if isinstance(valid, dict) and not partial else {}
            for name, value in rest.items():
                call.body = _with_member(call.body, name, value)
            draft.faults += _misplaced(draft, call, rest, valid)
            if any("[" in name for name in rest):
                draft.faults.append("an array's element cannot be set in words. Spell out the JSON body")

    return change


def _misplaced(draft: Draft, call: Call, values: dict[str, Any], valid: Any) -> Iterator[str]:
    takes = settable(draft, call.method, call.route)
    for name, value in values.items():
        if name not in takes and name in keys_in(valid):
            yield f"`{name}` lies deeper in the body. Spell out the JSON body"
        if (
            isinstance(value, str)
            and value in takes
            and re.search(rf"(equal to|equals|=) `{re.escape(value)}`", draft.text)
        ):
            yield f'it does not say whether `{value}` is a text or that field. Write "the same as"'


def _gives_them_all(values: dict[str, Any], valid: dict[str, Any]) -> bool:
    """Then nothing is made up. The things whose ids it has may be what is refused, in a twin too."""
    return valid.keys() <= values.keys() and any(str(one).endswith("id}") for one in values.values())


def _with_member(body: Any, name: str, value: Any) -> dict[str, Any]:
    """A dotted name is that of a nested member."""
    members, (outer, dot, inner) = body if isinstance(body, dict) else {}, name.partition(".")
    return {**members, outer: _with_member(members.get(outer), inner, value) if dot else value}


def set_query(draft: Draft, call: Call, values: dict[str, Any]) -> None:
    call.query.update({name: as_text(value) for name, value in values.items()})


@MODIFIER.rule(
    "(<with> | set | change | whose | where | by) [only | just] [new] [json] [<bodyword> [<with> | of | where"
    " | whose]]"
    " <assignments>",
    "<assignments>",
)
def _fields(phrase: Phrase) -> Change:
    if phrase.says("content") and "type" in dict(phrase.all("assignment")):
        raise Unclear
    if phrase.says("header cookie") or (
        phrase.says("is") and not phrase.joint & {"and", "when", "if"} and not phrase.says("whose where")
    ):
        raise Unclear
    bare = phrase.own[0].kind == "word" and phrase.node.children[0][1].start == phrase.node.start
    if bare and not phrase.says("=") and not phrase.draft.world.field(phrase["assignment"][0]):
        raise Unclear
    return with_fields(dict(phrase.all("assignment")), only=phrase.says("only just"))


@MODIFIER.rule("<with> (bad | invalid | malformed) <field> ('(' <value> ')' | [','] such as <value>)")
def _with_this_bad_value(phrase: Phrase) -> Change:
    name, calls = phrase["field"].name, phrase.draft.group
    if callable(phrase["value"]) or not any(
        name in settable(phrase.draft, one.method, one.route) for one in calls
    ):
        raise Unclear
    return with_fields({name: phrase["value"]})


@MODIFIER.rule("<named> name:TEXT")
def _with_its_name(phrase: Phrase) -> Change:
    calls = phrase.draft.group if phrase.draft.is_open and not phrase.joint else []
    if not calls or calls[0].method != "POST" or calls[0].slash is not None:
        raise Unclear
    return with_fields({name_field(phrase.draft, calls[0].route): literal(phrase["name"].said)})


@MODIFIER.rule(
    "(<with> | to set | set) (new | different | changed | updated) <field>",
    "[to] (change | update) [its] <field>",
)
def _new_value(phrase: Phrase) -> Change:
    field = phrase["field"]
    if not field.sure or phrase.draft.has_in_its_path(field.name) or phrase.own[0].follows_a_modal:
        raise Unclear
    return with_a_new(field.name)


def with_a_new(name: str) -> Change:
    def change(draft: Draft, call: Call) -> None:
        fresh = need_body(draft, call).get(name)
        if "${" not in str(fresh) and (schema := schema_of(draft, call, name)):
            fresh = valid_value(
                name, {key: one for key, one in schema.items() if not key.startswith(("example", "default"))}
            )
            fresh = freshened(draft, name, fresh, draft.next_serial())
        # For these, it is the set-up that is given another value.
        can_be_varied = (
            isinstance(fresh, int) or len((schema_of(draft, call, name) or {}).get("enum", ())) > 1
        )
        if "${" not in str(fresh) and not (can_be_varied and call.method == "PATCH"):
            draft.faults.append(f"no new value for `{name}` can be made up. Spell one out")
        call.body = {**({} if call.method == "PATCH" else call.body), name: fresh}

    return change


MODIFIER.means(
    "[i | we | client [that]] not follow redirect | without following redirect"
    " | (<with> | for | on) ((returned | that | its | created | new) (id | PLACEHOLDER) [<from_before>]"
    " | id (<from_before> | returned))",
    lambda draft, call: None,
)


@MODIFIER.rule(
    "(<with> | for | on) (returned | that | its | created | new | same) name:NAME [name:WORD]",
    "<with> name:NAME (returned | received)",
)
def _with_the_returned(phrase: Phrase) -> Change:
    names = [name for call in phrase.draft.group for name in re.findall(r"\{(\w+)\}", call.route)]
    said = name_parts(" ".join(word.text for word in phrase.all("name")))
    is_in_the_body = phrase.says("same") and any(
        phrase["name"].text in settable(phrase.draft, call.method, call.route) for call in phrase.draft.group
    )
    if is_in_the_body or not any(name_parts(name)[-len(said) :] == said for name in names):
        raise Unclear
    return lambda draft, call: None


@MODIFIER.rule("from <value> (to | until) <value>")
def _from_one_day_to_another(phrase: Phrase) -> Change:
    calls, values = phrase.draft.group if phrase.draft.is_open else [], phrase.all("value")
    fields = settable(phrase.draft, calls[0].method, calls[0].route) if calls else {}
    dates = [name for name, schema in fields.items() if schema.get("format") == "date"]
    names = [name for end in (STARTS, ENDS) for name in dates if end.match(name)]
    if not (
        len(names) == len(dates) == 2 and all(re.fullmatch(r"\d{4}-\d\d-\d\d", str(one)) for one in values)
    ):
        raise Unclear
    return with_fields(dict(zip(names, values, strict=True)))
