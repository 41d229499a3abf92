"""Phrases that say what is wrong with one field of a request."""

import re
from collections.abc import Callable
from typing import Any

from holdout import exact_json
from holdout.plan.english import same_name
from holdout.plan.examples import valid_value
from holdout.plan.grammar.assignments import with_fields
from holdout.plan.grammar.bodies import need_body
from holdout.plan.grammar.draft import Call, Change, Draft, Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import MODIFIER
from holdout.plan.grammar.spoiling import A_NUMBER, DUPLICATE, LEFT_OUT, NOT_VALID, flaw_in, schema_of

_MOST_ELEMENTS = 50
Category("characters", "(character | char | letter) [long]")
Category(
    "over", "'>' | over | above | after | exceed | (longer | larger | bigger | greater | more | higher) than"
)
Category("under", "'<' | under | below | before | (shorter | smaller | less | fewer | lower) than")


def _as_a_string(valid: Any) -> str:
    """An app that coerces "30" would refuse "abc" all the same."""
    return "abc" if valid is None or isinstance(valid, str | list | dict) else exact_json.dumps(valid)


FLAW = Category("flaw")
"""What a field becomes, as a function of its valid value; or a list of the numbers that stand for a range."""
FLAW.means(
    "(missing | absent | omitted | removed) [from [valid] <bodyword>] | left out [of [valid] <bodyword>]"
    " | not (provided | given | sent | supplied)",
    lambda valid: LEFT_OUT,
)
FLAW.means("blank | empty [string]", lambda valid: [] if isinstance(valid, list) else "")
FLAW.means(
    "whitespace-only | [of | made up] [only | just] [of] (whitespace | space) [only]"
    " | containing ((only | just) (whitespace | space) | (whitespace | space) only)",
    lambda valid: "   ",
)
FLAW.means(
    "containing (whitespace | space)", lambda valid: f"{valid} a" if isinstance(valid, str) else NOT_VALID
)
FLAW.means("null", lambda valid: None)
FLAW.means("negative", lambda valid: -1)
FLAW.means("zero", lambda valid: 0)
FLAW.means("non-positive", [0, -1])
FLAW.means("non-numeric | not (number | numeric | integer)", lambda valid: "abc")
FLAW.means("non-integer | fractional", lambda valid: exact_json.loads("1.5"))
FLAW.means("string (instead of | rather than) (number | integer) | as string", _as_a_string)
FLAW.means("string", lambda valid: NOT_VALID if isinstance(valid, str) else "abc")
FLAW.means("non-string | not string", lambda valid: A_NUMBER)
FLAW.means("non-boolean | not boolean", lambda valid: "maybe")
FLAW.means(
    "[of] wrong type | wrongly typed | wrong-typed",
    lambda valid: A_NUMBER if isinstance(valid, str) else "abc",
)
FLAW.means(
    "duplicate | already (taken | used | in use | exist | registered) | taken", lambda valid: DUPLICATE
)


@FLAW.rule(
    "invalid | malformed | not [valid] (email [address] | url) | not valid [email [address] | url"
    " | date"
    " | timestamp | uuid]",
    "garbage | bogus | wrong | incorrect | unknown | unsupported | unrecognised | unrecognized",
    "(outside [of] | not (one of | in | among)) ((allowed | permitted | supported) (value | set | list)"
    " | [documented] (enum | enumeration))",
)
def _invalid(phrase: Phrase) -> Callable[[Any], Any]:
    return lambda valid: NOT_VALID


Category("option", "LITERAL | CONSTANT | WORD")


@FLAW.rule("(other than | not) <option> (',' <option>)* <or> <option>")
def _none_of_these(phrase: Phrase) -> Callable[[Any], Any]:
    if phrase.own[0].text == "not" or NOT_VALID in (one.text for one in phrase.own):
        raise Unclear
    return lambda valid: NOT_VALID


@FLAW.rule("('<=' | '>=') <count>", "[of] <count> or (less | below | more | above)")
def _at_or_past(phrase: Phrase) -> list[int]:
    is_a_ceiling = phrase.says("less below") or phrase.own[0].text == "<="
    return [phrase["count"], phrase["count"] + (-1 if is_a_ceiling else 1)]


def _under(bound: int) -> list[int]:
    """Many an app refuses 0 only because it takes it for no value at all."""
    return [0, -1] if bound == 1 else [bound - 1]


def _flaws(phrase: Phrase) -> list[Callable[[Any], Any]]:
    """A Given sets up one thing, so there one number stands for a range."""
    flaws = []
    for one in phrase.all("flaw"):
        flaws += [one] if callable(one) else [*map(_always, one[: 1 if phrase.part == "given" else None])]
    return flaws


def _always(value: Any) -> Callable[[Any], Any]:
    return lambda valid: value


@FLAW.rule("[date] [in] (past | future)")
def _in_time(phrase: Phrase) -> Callable[[Any], Any]:
    days = -30 if phrase.says("past") else 30
    return lambda valid: f"${{{'datetime' if 'time' in str(valid) or 'T' in str(valid) else 'date'}:{days}}}"


@FLAW.rule("[of] [exactly | over:<over> | under:<under>] <count> [long:<characters>]")
def _of_size(phrase: Phrase) -> Callable[[Any], Any] | list[int]:
    size = phrase["count"] + ("over" in phrase) - ("under" in phrase)
    if "long" in phrase and size >= 0:
        return lambda valid: f"${{chars:{size}}}" if size else ""
    if "long" in phrase or not ("over" in phrase or "under" in phrase) or phrase.says("longer shorter"):
        raise Unclear
    return _under(phrase["count"]) if "under" in phrase else [size]


@MODIFIER.rule("[<with> | for] [exactly | over:<over>] <count> <field>")
def _so_many_elements(phrase: Phrase) -> Change:
    name, count, calls = phrase["field"].name, phrase["count"] + ("over" in phrase), phrase.draft.group
    schema = schema_of(phrase.draft, calls[0], name) if calls else None
    if schema and schema.get("type") == "integer":
        return with_fields({name: count})  # "With 25 `servings`".
    if not schema or schema.get("type") != "array" or count > _MOST_ELEMENTS:
        raise Unclear
    elements = valid_value(name, {"type": "array", "items": schema.get("items", {}), "minItems": count})
    if len({*map(str, elements)}) < count or "pattern" in schema.get("items", {}):
        raise Unclear  # They might be refused as duplicates, or for their form.
    return flaw_in(name, lambda valid: elements[:count], sure=True)


@MODIFIER.rule(
    "[<with> | to | whose | where | in which | [<with>] <bodyword> (whose | where | with)] [its | <noun>"
    " ['s]] <field>"
    " [list | array]"
    " [that | which] [be | lie] <flaw> (',' <flaw>)* [<or> <flaw>]",
    "from which <field> [have] be <flaw>",
    "[<with>] <flaw> (',' <flaw>)* [<or> <flaw>] [required] <field> [address | array | list |"
    " [query] parameter]",
    "[<with>] <field> set to <flaw>",
    "except that <field> be <flaw>",
)
def _flawed_field(phrase: Phrase) -> list[Change]:
    field = phrase["field"]
    names_an_id = same_name(field.name, "id") or phrase.says("token credential header")
    if field.name.endswith(("requests", "calls")) and not field.sure:
        raise Unclear
    if (
        names_an_id
        or phrase.draft.has_in_its_path(field.name)
        or phrase.says("object")
        or (not field.sure and phrase.draft.world.collection(field.name))
    ):
        raise Unclear
    return [flaw_in(field.name, flaw, field.sure) for flaw in _flaws(phrase)]


@MODIFIER.rule(
    "[(<with> | for | from) [valid] <bodyword> [that]] (without | with no | no | omit | lack | leave out"
    " | minus"
    " | that (omit | lack | have no)) [required]"
    " <field> (',' <field>)* [<or> <field>] [[query] (parameter | param)]",
    "(without | with no | omit) [required] [query] parameter <field>",
    "no <field> [[query] parameter] be (supplied | given | sent | provided)",
    "(leave | omit) [out] [any [one] of] <field> (',' <field>)* [<or> <field>]"
    " [out] [(of | from) [valid] <bodyword>]",
    "[that] (omit | lack | missing | without) any [one] of <field> (',' <field>)* <or> <field>",
    "either <field> <or> <field> be (omitted | missing | left out)",
    "any [one] of <field> (',' <field>)* <or> <field> be (omitted | missing | left out)",
    "<bodyword> (have no | lack | omit | be missing) <field>",
)
def _missing_field(phrase: Phrase) -> list[Change]:
    if any(
        not field.sure
        and (
            field.name in ("required", "content", "cookie", "cookies")
            or phrase.draft.world.collection(field.name)
        )
        for field in phrase.all("field")
    ):
        raise Unclear
    changes = [flaw_in(field.name, lambda valid: LEFT_OUT, field.sure) for field in phrase.all("field")]
    name, calls = phrase["field"].name, phrase.draft.group
    is_an_array = calls and (schema_of(phrase.draft, calls[0], name) or {}).get("type") == "array"
    if is_an_array and phrase.says("no") and len(changes) == 1 and re.search(r"\b4\d\d\b", phrase.draft.text):
        changes.append(flaw_in(name, lambda valid: [], sure=True))  # "With no `lines`" may be either.
    return changes


@MODIFIER.rule(
    "(without | omit | lack | leave out | [<with>] missing) [any [one] [of]] required field",
    "[<with>] [any [one] [of]] required field [be] (missing | omitted | left out)",
)
def _any_required_field(phrase: Phrase) -> list[Change]:
    calls = phrase.draft.group
    operation = phrase.draft.world.operation(calls[0].method, calls[0].route) if calls else None
    names = ((operation and operation.schema) or {}).get("required")
    if not names:
        raise Unclear
    return [flaw_in(name, lambda valid: LEFT_OUT, sure=True) for name in names]


@MODIFIER.rule("[<with> | whose] <field> [<said> | be] <value> (',' <value>)* <or> <value>")
def _each_value(phrase: Phrase) -> list[Change]:
    values = phrase.all("value")
    if not phrase["field"].sure or any(map(callable, values)) or phrase.part == "then":
        raise Unclear
    return [with_fields({phrase["field"].name: value}) for value in values]


@MODIFIER.rule(
    "[<with> | whose | where | in which] <field> [that] [be] (over:<over> | <under>) [allowed | documented]"
    " (maximum | minimum | limit) [length]"
)
def _past_its_documented_limit(phrase: Phrase) -> Change:
    name, bound, step = phrase["field"].name, *(("max", 1) if "over" in phrase else ("min", -1))

    def change(draft: Draft, call: Call) -> None:
        schema = schema_of(draft, call, name) or {}
        if name in call.query:
            return  # The request spells out the bad value itself.
        if (length := schema.get(f"{bound}Length")) is not None and length + step > 0:
            flaw_in(name, lambda valid: f"${{chars:{length + step}}}", sure=True)(draft, call)
        elif (limit := schema.get(f"{bound}imum")) is not None:
            flaw_in(name, lambda valid: limit + step, sure=True)(draft, call)
        else:
            draft.faults.append(f"the context gives no limit for `{name}`. Spell out a value")

    return change


@MODIFIER.rule("one [of | with] <count> [<characters>]")
def _one_of_another_size(phrase: Phrase) -> Change:
    """The "one of 81" of "a label of 80 characters is accepted, and one of 81 is not"."""
    bodies = [call.body for call in phrase.draft.calls if call.is_worded and isinstance(call.body, dict)]
    names = [name for body in bodies[-1:] for name, value in body.items() if "${chars:" in str(value)]
    if len(names) != 1:
        raise Unclear
    return flaw_in(names[0], lambda valid: f"${{chars:{phrase['count']}}}", sure=True)


@MODIFIER.rule("[<with>] valid <field> (but | and) [with] <flaw> <field>")
def _one_valid_and_one_not(phrase: Phrase) -> list[Change]:
    field = phrase.all("field")[-1]
    return [flaw_in(field.name, flaw, field.sure) for flaw in _flaws(phrase)]


@MODIFIER.rule("[<with> | whose] <field> [that | which] [be] outside [range] [of] <count> (to | ';') <count>")
def _out_of_range(phrase: Phrase) -> list[Change]:
    low, high = phrase.all("count")
    return [with_fields({phrase["field"].name: value}) for value in (*_under(low), high + 1)]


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
