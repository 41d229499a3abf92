"""Phrases that make one change to a valid request. The valid one is kept as its twin."""

from collections.abc import Callable, Mapping
from typing import Any

from holdout import exact_json
from holdout.plan.english import same_name
from holdout.plan.examples import valid_value
from holdout.plan.grammar.assignments import with_fields
from holdout.plan.grammar.bodies import as_text, need_body
from holdout.plan.grammar.draft import Call, Change, Draft, Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import MODIFIER
from holdout.plan.grammar.sealing import SIGN_IN_ROUTE, made, make

_LEFT_OUT = object()
_DUPLICATE = object()
QUERY_METHODS = ("GET", "HEAD", "DELETE")
Category("characters", "(character | char | letter) [long]")
Category(
    "over", "'>' | over | above | after | exceed | (longer | larger | bigger | greater | more | higher) than"
)
Category("under", "'<' | under | below | before | (shorter | smaller | less | fewer | lower) than")

FLAW = Category("flaw")
"""What a field becomes, as a function of its valid value. These come after the field's name."""
FLAW.means(
    "missing | absent | omitted | left out | not (provided | given | sent | supplied)",
    lambda valid: _LEFT_OUT,
)
FLAW.means("blank | empty [string]", lambda valid: [] if isinstance(valid, list) else "")
FLAW.means("whitespace-only | [only | just] (whitespace | space) [only]", lambda valid: "   ")
FLAW.means("null", lambda valid: None)
FLAW.means("negative", lambda valid: -1)
FLAW.means("zero | non-positive", lambda valid: 0)
FLAW.means("non-numeric | not (number | numeric | integer)", lambda valid: "abc")
FLAW.means("non-integer | fractional", lambda valid: exact_json.loads("1.5"))
FLAW.means("string (instead of | rather than) (number | integer)", lambda valid: "abc")
FLAW.means("non-string | not string", lambda valid: 12345)
FLAW.means("non-boolean | not boolean", lambda valid: "maybe")
FLAW.means(
    "[of] wrong type | wrongly typed | wrong-typed", lambda valid: 12345 if isinstance(valid, str) else "abc"
)
FLAW.means(
    "duplicate | already (taken | used | in use | exist | registered) | taken", lambda valid: _DUPLICATE
)


@FLAW.rule(
    "invalid | malformed | not valid [email [address] | url | date]",
    "wrong | incorrect | unknown | unsupported | unrecognised | unrecognized",
)
def _invalid(phrase: Phrase) -> Callable[[Any], Any]:
    return lambda valid: _NOT_VALID


_NOT_VALID = "not-valid"


@FLAW.rule("('<=' | '>=') <count>", "[of] <count> or (less | below | more | above)")
def _at_or_past(phrase: Phrase) -> Callable[[Any], Any]:
    return lambda valid: phrase["count"]


@FLAW.rule("[date] [in] (past | future)")
def _in_time(phrase: Phrase) -> Callable[[Any], Any]:
    days = -30 if phrase.says("past") else 30
    return lambda valid: f"${{{'datetime' if 'time' in str(valid) or 'T' in str(valid) else 'date'}:{days}}}"


@FLAW.rule("[of] [exactly | over:<over> | under:<under>] <count> [long:<characters>]")
def _of_size(phrase: Phrase) -> Callable[[Any], Any]:
    size = phrase["count"] + ("over" in phrase) - ("under" in phrase)
    if "long" in phrase and size >= 0:
        return lambda valid: f"${{chars:{size}}}" if size else ""
    if "long" in phrase or not ("over" in phrase or "under" in phrase) or phrase.says("longer shorter"):
        raise Unclear
    return lambda valid: size


@MODIFIER.rule(
    "[<with> | to | whose | where | [<with>] <bodyword> (whose | where | with)] [its | <noun> ['s]] <field>"
    " [that | which] [be] <flaw> (',' <flaw>)* [<or> <flaw>]",
    "[<with>] <flaw> (',' <flaw>)* [<or> <flaw>] [required] <field> [address | [query] parameter]",
    "[<with>] <field> set to <flaw>",
)
def _flawed_field(phrase: Phrase) -> list[Change]:
    field = phrase["field"]
    names_an_id = same_name(field.name, "id") or phrase.says("token credential header")
    if names_an_id or phrase.says("object") or (not field.sure and phrase.draft.world.collection(field.name)):
        raise Unclear
    return [_flaw_in(field.name, flaw, field.sure) for flaw in phrase.all("flaw")]


@MODIFIER.rule(
    "[<with> <bodyword> [that]] (without | with no | no | omit | lack | leave out"
    " | that (omit | lack | have no)) [required]"
    " <field> (',' <field>)* [<or> <field>] [[query] parameter]",
    "(without | with no | omit) [required] [query] parameter <field>",
    "(leave | omit) [out] [any [one] of] <field> (',' <field>)* [<or> <field>]",
    "<bodyword> (have no | lack | omit | be missing) <field>",
)
def _missing_field(phrase: Phrase) -> list[Change]:
    return [_flaw_in(field.name, lambda valid: _LEFT_OUT, field.sure) for field in phrase.all("field")]


def _schema_of(draft: Draft, call: Call, name: str) -> Mapping[str, Any] | None:
    operation = draft.world.operation(call.method, call.route)
    schema: Mapping[str, Any] | None = (
        ((operation and operation.schema) or {}).get("properties", {}).get(name)
    )
    return schema


def _flaw_in(name: str, flaw: Callable[[Any], Any], sure: bool) -> Change:
    def change(draft: Draft, call: Call) -> None:
        if call.method in QUERY_METHODS:
            _flaw_in_query(draft, call, name, flaw(""), sure)
            return
        body, schema = need_body(draft, call), _schema_of(draft, call, name)
        valid = body.get(name, valid_value(name, schema) if schema else None)
        value = flaw(valid)
        # "Invalid" means something only where we can tell what is valid.
        vague = value is _NOT_VALID and not _has_a_form(name, schema or {})
        vague |= value is _NOT_VALID and name == "password" and not SIGN_IN_ROUTE.search(call.route)
        if (valid is None and body) or vague:
            draft.faults.append(
                f"what a {'bad' if vague else 'valid'} `{name}` is like is unknown. Spell out a value"
            )
        if name.lower().endswith("id") and value is _NOT_VALID:
            draft.faults.append(f"what an unknown `{name}` is like is unknown. Spell out a value")
        call.twin = call.twin or {"json_body": {**body, name: valid}}
        if value is _DUPLICATE:
            value = _taken(draft, call, name, valid)
        call.body = {key: item for key, item in {**body, name: value}.items() if item is not _LEFT_OUT}

    return change


def _has_a_form(name: str, schema: Mapping[str, Any]) -> bool:
    typed = schema.get("type", "string") != "string" or {"enum", "format", "pattern"} & set(schema)
    return bool(typed) or name.lower().endswith(("email", "url", "date", "_at", "password"))


def _flaw_in_query(draft: Draft, call: Call, name: str, value: Any, sure: bool) -> None:
    operation = draft.world.operation(call.method, call.route)
    known = operation is not None and name in operation.query_names
    if not (sure or known) or value is _DUPLICATE or (operation and operation.query_names and not known):
        draft.faults.append(f"`{name}` is not known as a query parameter. Spell out the query")
    call.query[name] = None if value is _LEFT_OUT or value is _DUPLICATE else as_text(value)
    if operation and (known or value is not _LEFT_OUT):
        call.twin = {"query": dict(operation.query)}


def _taken(draft: Draft, call: Call, name: str, valid: Any) -> Any:
    collection = call.route.rpartition("/")[0] if call.method != "POST" else call.route
    holders = made(draft, collection, call) if call.method == "POST" else []
    holder = holders[0] if holders else make(draft, collection, call)
    if call.method != "POST":
        make(draft, collection, call)
    return holder.body.get(name, valid) if isinstance(holder.body, dict) else valid


@MODIFIER.rule("[<with> | whose] <field> [<said> | be] <value> (',' <value>)* <or> <value>")
def _each_value(phrase: Phrase) -> list[Change]:
    values = phrase.all("value")
    if not phrase["field"].sure or any(map(callable, values)) or phrase.part == "then":
        raise Unclear
    return [with_fields({phrase["field"].name: value}) for value in values]


@MODIFIER.rule("[<with>] valid <field> (but | and) [with] <flaw> <field>")
def _one_valid_and_one_not(phrase: Phrase) -> Change:
    field = phrase.all("field")[-1]
    return _flaw_in(field.name, phrase["flaw"], field.sure)


@MODIFIER.rule("[<with> | whose] <field> [that | which] [be] outside [range] [of] <count> (to | ';') <count>")
def _out_of_range(phrase: Phrase) -> list[Change]:
    low, high = phrase.all("count")
    return [with_fields({phrase["field"].name: value}) for value in (low - 1, high + 1)]


@MODIFIER.rule("[<with> | whose] <field> [that] [be] (before | earlier than | precede) [its] <field>")
def _out_of_order(phrase: Phrase) -> Change:
    late, early = (field.name for field in phrase.all("field"))

    def change(draft: Draft, call: Call) -> None:
        body = need_body(draft, call)
        first, second = str(body.get(early)), str(body.get(late))
        if not (first[:1].isdigit() and second[:1].isdigit() and first < second):
            draft.faults.append(f"no valid `{early}` and `{late}` are known to swap. Spell out the body")
        call.twin, call.body = {"json_body": body}, {**body, early: body.get(late), late: body.get(early)}

    return change


@MODIFIER.rule("[<with>] same <field> [again]", "[<with>] (existing | that) <field>")
def _same_value(phrase: Phrase) -> Change:
    field = phrase["field"]
    if not field.sure or same_name(field.name, "id"):
        raise Unclear
    return _flaw_in(field.name, lambda valid: _DUPLICATE, sure=True)
