"""Bounds, amounts and sorts of value."""

from holdout.plan.grammar.draft import Fields
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.soundness.vocabulary import (
    DIGITS_PATTERN,
    HTTP_DATE_PATTERN,
    LOWER_CASE_PATTERN,
    SEMVER_PATTERN,
    UPPER_CASE_PATTERN,
    UTC_PATTERN,
)

BOUND = Category("bound")
BOUND.means(
    "(greater | more | higher | larger | later) than or equal to | at least"
    " | no (less | fewer | lower | smaller | shorter) than | minimum [of] | '>='",
    "ge",
)
BOUND.means(
    "(less | lower | smaller | fewer) than or equal to | at most | not (more | greater) than"
    " | no (more | greater | higher | larger | bigger | longer) than | up to | (max | maximum) [of] | '<='",
    "le",
)
BOUND.means("(greater | more | higher | larger | bigger | later) than | above | over | exceed | '>'", "gt")
BOUND.means("(less | lower | smaller | fewer | earlier) than | below | under | '<'", "lt")

BOUND_AFTER = Category("bound_after")
BOUND_AFTER.means("at most | max | or (fewer | less)", "le")
BOUND_AFTER.means("at least | or more", "ge")

COMPARATIVE = Category("comparative")
COMPARATIVE.means("greater | higher | larger | bigger | later | newer", "gt")
COMPARATIVE.means("less | lower | smaller | earlier | older", "lt")

AMOUNT = Category("amount")


@AMOUNT.rule("[exactly | just | only | <bound>] <count>", "<count> or (more:more | fewer:(fewer | less))")
def _amount(phrase: Phrase) -> list[Fields]:
    op = "ge" if "more" in phrase else "le" if "fewer" in phrase else phrase.get("bound", "equals")
    return [{"op": op, "value": phrase["count"]}]


@AMOUNT.rule("between <count> and <count>")
def _amount_between(phrase: Phrase) -> list[Fields]:
    return [{"op": op, "value": count} for op, count in zip(("ge", "le"), phrase.all("count"), strict=True)]


@AMOUNT.rule("<bound> <count> (and | but) <bound> <count>")
def _amount_within_bounds(phrase: Phrase) -> list[Fields]:
    pairs = zip(phrase.all("bound"), phrase.all("count"), strict=True)
    return [{"op": op, "value": count} for op, count in pairs]


AMOUNT.means("no", [{"op": "equals", "value": 0}])
AMOUNT.means("[exactly] single", [{"op": "equals", "value": 1}])

TYPE = Category("type")
for _words, _type in {
    "string | text": "string",
    "number | numeric | float | decimal": "number",
    "integer | int": "integer",
    "boolean | bool": "boolean",
    "array | list": "array",
    "object": "object",
    "uuid [string] | in uuid (format | form)": "uuid",
    "[iso [NUMBER] | iso-8601 | iso8601 | rfc NUMBER | rfc3339] (date-time | datetime) [string]"
    " | (iso [NUMBER] | iso-8601 | iso8601 | rfc NUMBER | rfc3339) timestamp [string]": "date-time",
    "(iso [NUMBER] | iso-8601) date [string]"
    " | [date [string]] [(in | of) [form | format]] DATE_FORMAT [date | format]": "date",
    "email [address]": "email",
    "[absolute] url": "url",
}.items():
    TYPE.means(_words, _type)
TYPE.means(
    "[in] (iso [NUMBER] | iso-8601 | iso8601 | rfc NUMBER | rfc3339) format | iso NUMBER | iso-8601"
    " | rfc NUMBER",
    ["date-time", "date"],
)

KIND = Category("kind")
"""A sort of value, said as a noun or an adjective."""
KIND.means("non-empty | nonempty | non-blank", [{"op": "not_empty"}])
KIND.means("null", [{"op": "equals", "value": None}])
KIND.means("non-null", [{"op": "not_equals", "value": None}])
KIND.means("empty", [{"op": "empty"}])
KIND.means("positive", [{"op": "gt", "value": 0}])
KIND.means("negative", [{"op": "lt", "value": 0}])
KIND.means("non-negative", [{"op": "ge", "value": 0}])
# Some apps count seconds instead, and then a human decides.
_A_MOMENT = {"op": "type", "value": "date-time"}
KIND.means("timestamp", [{"op": "present"}, _A_MOMENT | {"quote": ""}, _A_MOMENT])


@KIND.rule("<count> (character | char)")
def _so_many_characters(phrase: Phrase) -> list[Fields]:
    return [{"op": "equals", "value": phrase["count"], "length": True}]


@KIND.rule("[either] <type> or null", "null or <type>", "nullable <type>")
def _of_type_or_null(phrase: Phrase) -> list[Fields]:
    kind = phrase["type"]
    return [{"op": "type", "value": [*(kind if isinstance(kind, list) else [kind]), "null"]}]


@KIND.rule("[valid] [json] <type>")
def _of_type(phrase: Phrase) -> list[Fields]:
    return [{"op": "type", "value": phrase["type"]}]


@KIND.rule(
    "[exactly] <count> [lower:(lowercase | lower-case)] (hex | hexadecimal) (character | char | digit)",
    "<count> (character | char | digit) [lower:(lowercase | lower-case)] (hex | hexadecimal) [string]",
)
def _hex(phrase: Phrase) -> list[Fields]:
    return [
        {"op": "matches", "value": f"^[0-9a-f{'' if 'lower' in phrase else 'A-F'}]{{{phrase['count']}}}$"}
    ]


IN_UTC: list[Fields] = [{"op": "matches", "value": UTC_PATTERN}]
KIND.means("utc", IN_UTC)
KIND.means("whole-number", [{"op": "type", "value": "integer"}])
KIND.means("[valid] (semver | semantic version) [string]", [{"op": "matches", "value": SEMVER_PATTERN}])
KIND.means("digit only | all digit", [{"op": "matches", "value": DIGITS_PATTERN}])
KIND.means(
    "[all | in] (lowercase | lower-case | lower case)", [{"op": "matches", "value": LOWER_CASE_PATTERN}]
)
KIND.means(
    "[all | in] (uppercase | upper-case | upper case)", [{"op": "matches", "value": UPPER_CASE_PATTERN}]
)
KIND.means("[valid] (http date | http-date)", [{"op": "matches", "value": HTTP_DATE_PATTERN}])

Category("case", "case:(uppercase | upper-case | lowercase | lower-case)")


@KIND.rule("[string of] [exactly] [<case>] <count> [<case>] (letter | digit) [<case>] [code | string]")
def _letters_or_digits(phrase: Phrase) -> list[Fields]:
    case = phrase["case"].text[0] if "case" in phrase else ""
    alphabet = "0-9" if phrase.says("digit") else {"u": "A-Z", "l": "a-z"}.get(case, "A-Za-z")
    return [{"op": "matches", "value": f"^[{alphabet}]{{{phrase['count']}}}$"}]
