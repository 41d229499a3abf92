"""What is said of a subject. Each predicate gives the comparisons to make."""

import re
from typing import Any

from holdout.plan.english import stem
from holdout.plan.grammar.draft import Fields, Unclear, widened
from holdout.plan.grammar.kinds import IN_UTC
from holdout.plan.grammar.lexicon import PAIR, terminals
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.references import seen, sent
from holdout.plan.grammar.subjects import Subject
from holdout.plan.grammar.terms import DESCRIPTIONS, value_of
from holdout.plan.placeholders import literal
from holdout.plan.tokens import Token

_OPPOSITES = {"equals": "not_equals", "one_of": "none_of", "present": "absent", "empty": "not_empty"}
_OPPOSITES |= {"contains": "not_contains", "lt": "ge", "le": "gt"}
_OPPOSITES |= {after: before for before, after in _OPPOSITES.items()}
_MARKS = {
    ":": "equals",
    "=": "equals",
    "==": "equals",
    "!=": "not_equals",
    "<": "lt",
    "<=": "le",
    ">": "gt",
    ">=": "ge",
}
_ENUM_NAMES = ("status", "state", "type", "kind", "role", "currency", "priority", "result", "mode", "level")


STATE = Category("state")
"""What follows "is"."""
STATE.means("generated | present | set | included | returned | there | defined", [{"op": "present"}])
STATE.means("absent | missing | omitted | left out | undefined", [{"op": "absent"}])
STATE.means("unique | distinct", [{"op": "distinct"}])
STATE.means("populated", [{"op": "not_empty"}])
BARE_STATE = Category("bare_state")
"""A state that may follow a field's name with no "is"."""
BARE_STATE.means("present", [{"op": "present"}])
for _category in (STATE, BARE_STATE):
    _category.means("in past", [{"op": "lt", "value": "${datetime:0}"}])
    _category.means("in future", [{"op": "gt", "value": "${datetime:0}"}])


Category(
    "between_them", "(between | across) [two | both] [successive | consecutive] (response | call | request)"
)
RANGE = Category("range")
RANGE.means("in utc", IN_UTC)


@STATE.rule("[of type] <kind> <kind>* [<range>]")
def _of_kind(phrase: Phrase) -> list[Fields]:
    return [comparison for part in (*phrase.all("kind"), *phrase.all("range")) for comparison in part]


@STATE.rule("[exactly] [(equal to | set to | same as | identical to | <adjusted>) [':']] <value>")
def _equal(phrase: Phrase) -> list[Fields]:
    return [{"op": "equals", "value": phrase["value"]}]


@STATE.rule("[exactly] array:JSON [','] in (that | this) order")
def _equal_in_order(phrase: Phrase) -> list[Fields]:
    return [{"op": "equals", "value": value_of(phrase["array"])}]


@STATE.rule("different (from | to | than) <value>", "(other | anything other) than <value>")
def _different(phrase: Phrase) -> list[Fields]:
    return [{"op": "not_equals", "value": phrase["value"]}]


@BARE_STATE.rule("one of [':'] <value> ((<or> | <and>) <value>)*")
@STATE.rule("[either] <value> (',' <value>)* <or> <value>", "one of [':'] <value> ((<or> | <and>) <value>)*")
def _one_of(phrase: Phrase) -> list[Fields]:
    values = phrase.all("value")
    if any(map(callable, values)):
        raise Unclear
    return [
        {"op": "one_of", "value": values[0] if len(values) == 1 and isinstance(values[0], list) else values}
    ]


@BARE_STATE.rule("one of [':'] word:WORD ((<or> | <and>) word:WORD)*")
@STATE.rule("one of [':'] word:WORD ((<or> | <and>) word:WORD)*")
def _one_of_these_words(phrase: Phrase) -> list[Fields]:
    words = phrase.all("word")
    if len(words) < 2 or any(word.after or word.key in DESCRIPTIONS for word in words):
        raise Unclear
    return [{"op": "one_of", "value": [word.text for word in words]}]


@RANGE.rule("[of] <value> or (more:(more | greater | higher | above) | less | fewer | lower | below)")
@STATE.rule("<value> or (more:(more | greater | higher | above) | less | fewer | lower | below)")
def _or_beyond(phrase: Phrase) -> list[Fields]:
    return [{"op": "ge" if "more" in phrase else "le", "value": _orderable(phrase["value"])}]


@BARE_STATE.rule("still <value>")
def _still(phrase: Phrase) -> list[Fields]:
    return _equal(phrase)


def _orderable(value: Any) -> Any:
    is_a_word = isinstance(value, str) and not value[:1].isdigit()
    if isinstance(value, bool | dict | list) or value is None or is_a_word:
        raise Unclear
    return value


@RANGE.rule("<bound> <value>")
@STATE.rule("<bound> <value>", "(before | after) <value>")
def _bounded(phrase: Phrase) -> list[Fields]:
    op = phrase.get("bound") or ("lt" if phrase.own[0].text == "before" else "gt")
    return [{"op": op, "value": _orderable(phrase["value"])}]


Category(
    "than_the_first",
    "[(in | on) second [response | request | call | one]] than [it be] (in | on) <earlier_response>",
)


@STATE.rule("<comparative> <than_the_first>")
def _moved_since(phrase: Phrase) -> list[Fields]:
    return [{"op": phrase["comparative"], "value": lambda subject: seen(phrase, subject)}]


@BARE_STATE.rule("(of | in) (form | format) link:PATH")
@STATE.rule("(of | in) (form | format) link:PATH")
def _of_the_form(phrase: Phrase) -> list[Fields]:
    return [{"op": "equals", "value": literal(phrase["link"].text)}]


@RANGE.rule("(between <value> and | from <value> to) <value> [inclusive | '(' inclusive ')']")
@STATE.rule(
    "between <value> and <value> [inclusive | '(' inclusive ')']",
    "(in range [of | from] | from) <value> to <value> [inclusive | '(' inclusive ')']",
)
def _between(phrase: Phrase) -> list[Fields]:
    return [
        {"op": op, "value": _orderable(one)}
        for op, one in zip(("ge", "le"), phrase.all("value"), strict=True)
    ]


@STATE.rule("<count> (more | greater | higher | fewer:(less | fewer | lower)) than <value>")
def _off_by(phrase: Phrase) -> list[Fields]:
    return [
        {"op": "equals", "value": phrase["value"], "plus": phrase["count"] * (-1 if "fewer" in phrase else 1)}
    ]


@RANGE.rule("(of | with) length [of] <amount>", "(of | with) <amount> (<characters> | <item>)")
@STATE.rule("<amount> [<characters> | <item> long]", "of length <amount>")
def _so_long(phrase: Phrase) -> list[Fields]:
    if not phrase.says("character char letter long length of with"):
        raise Unclear
    return [{**comparison, "length": True} for comparison in phrase["amount"]]


@BARE_STATE.rule("unchanged | intact")
@STATE.rule(
    "unchanged | (same | identical) [as before | both time | each time | in both [response] | <between_them>]"
)
def _unchanged(phrase: Phrase) -> list[Fields]:
    return [{"op": "equals", "value": lambda subject: seen(phrase, subject)}]


def _ask_twice(phrase: Phrase) -> None:
    """ "Differs between two calls" may be all that says that there are two."""
    call = phrase.answered()[-1]
    if phrase.says("between across") and len(phrase.draft.calls) == call.repeat == 1:
        call.repeat, call.span = 2, widened(call.span, phrase.span)
        call.traits.add("each")


@STATE.rule("(different | changed) [<between_them>]")
def _changed(phrase: Phrase) -> list[Fields]:
    _ask_twice(phrase)
    return [{"op": "not_equals", "value": lambda subject: seen(phrase, subject)}]


@BARE_STATE.rule("[exactly] as <was_sent>", "echoed [back]")
@STATE.rule("[exactly] as <was_sent>", "echoed [back]", "verbatim")
def _echoed(phrase: Phrase) -> list[Fields]:
    return [{"op": "equals", "value": lambda subject: sent(phrase, subject.name)}]


@STATE.rule("[told:(equal to | set to)] word:WORD")
def _plain_word(phrase: Phrase) -> list[Fields]:
    return [{"op": "equals", "value": lambda subject: _word_as_value(phrase, subject)}]


def _word_as_value(phrase: Phrase, subject: Subject) -> str:
    """ "`state` is cold" gives a value; "`label` is pretty" gives an opinion."""
    word = phrase["word"]
    spelled_out = "told" in phrase or word.text.isupper() or subject.name.lower().endswith(_ENUM_NAMES)
    if (
        word.key in DESCRIPTIONS
        or word.after
        or not spelled_out
        or (phrase.draft.world.field(word.text) and "told" in phrase)
    ):
        raise Unclear
    if subject.of == "body" and not word.text.isupper() and "told" not in phrase:
        raise Unclear
    return str(word.text)


def negated(comparisons: list[Fields]) -> list[Fields]:
    if len(comparisons) != 1 or comparisons[0]["op"] not in _OPPOSITES:
        raise Unclear
    return [{**comparisons[0], "op": _OPPOSITES[comparisons[0]["op"]]}]


VERB = Category("verb")
"""A predicate with a verb of its own. Its -ing form matches too."""
VERB.means("exist | appear", [{"op": "present"}])


@VERB.rule(
    "(equal [to] | '=' | default to | read | say | have value [of] | echo [back]) [':'] <value>",
    "equal [to] told:word:WORD",
    "look like <value>",
    "(reach | identify | indicate | (go [up | down] | drop | change | move | switch | flip | transition"
    " | evaluate"
    " | point) to | settle (at | on) | point at) <value>",
)
def _equals(phrase: Phrase) -> list[Fields]:
    value = phrase["value"] if "value" in phrase else lambda subject: _word_as_value(phrase, subject)
    if phrase.says("look") and not str(value).startswith("/"):
        raise Unclear  # Only a link shows which of its parts may differ.
    return [{"op": "equals", "value": value}]


@VERB.rule("('!=' | differ from) <value>")
def _differs(phrase: Phrase) -> list[Fields]:
    return [{"op": "not_equals", "value": phrase["value"]}]


@VERB.rule("(differ | change) [from [its] (earlier | previous | original) value | <between_them>]")
def _differs_from_before(phrase: Phrase) -> list[Fields]:
    return _changed(phrase)


@VERB.rule("bound:('<' | '<=' | '>' | '>=' | exceed) <value>")
def _compared(phrase: Phrase) -> list[Fields]:
    return [{"op": _MARKS.get(phrase["bound"].key, "gt"), "value": _orderable(phrase["value"])}]


@VERB.rule(
    "(contain | include | mention | list | name | refer to) [substring | word | phrase | field |"
    " [following] json] [':']"
    " [both] <value> [field | directive] (<and> <value>)*"
)
def _contains(phrase: Phrase) -> list[Fields]:
    return [{"op": "contains", "value": value} for value in phrase.all("value")]


@VERB.rule("(contain | hold) <kind> <kind>*")
def _holds_a_kind(phrase: Phrase) -> list[Fields]:
    """Of a header only: an array that "contains a UUID" is not one."""
    if not any("HEADER" in terminals(token) for token in phrase.tokens[: phrase.node.start][-3:]):
        raise Unclear
    return _of_kind(phrase)


@VERB.rule("((start | begin | end) [with | in] | prefixed [with | by]) (<value> | path:PATH)")
def _starts_or_ends(phrase: Phrase) -> list[Fields]:
    value = literal(phrase["path"].text) if "path" in phrase else phrase["value"]
    return [
        {
            "op": "ends_with" if phrase.own[0].key == "end" else "starts_with",
            "value": value,
        }
    ]


@VERB.rule(
    "(match | look like | conform to | follow | fit) [regex:(pattern | regex | regexp"
    " | regular expression)] pattern:(LITERAL | PATH)"
)
def _matches_pattern(phrase: Phrase) -> list[Fields]:
    token = phrase["pattern"]
    slashed = re.fullmatch(r"/(.*[\\^$+*\[].*)/", token.text)
    pattern = slashed[1] if slashed else token.text
    if not (slashed or "regex" in phrase or re.search(r"^\^|\$$|\\[dwsb.]|\[\w-\w|\.[*+]", pattern)):
        raise Unclear
    return [{"op": "matches", "value": literal(pattern)}]


@VERB.rule("match [json] [':'] <value>")
def _matches_value(phrase: Phrase) -> list[Fields]:
    return [{"op": "equals", "value": phrase["value"], "roughly": True}]


@VERB.rule(
    "(have | contain | hold | include | list) <amount> (<item> | <characters> | value)",
    "have (length | size) [of] <amount>",
)
def _has_so_many(phrase: Phrase) -> list[Fields]:
    return [{**comparison, "length": True} for comparison in phrase["amount"]]


@VERB.rule(
    "(increase | go up | rise | grow | fewer:(decrease | go down | drop | fall)) by [exactly] <count>",
    "have (increased | gone up | risen | grown | fewer:(decreased | gone down | dropped | fallen)) by"
    " [exactly] <count>",
)
def _moves_by(phrase: Phrase) -> list[Fields]:
    plus = phrase["count"] * (-1 if "fewer" in phrase else 1)
    return [{"op": "equals", "value": lambda subject: seen(phrase, subject), "plus": plus}]


PREDICATE = Category("predicate")


@PREDICATE.rule("not (contain | include) <value> (',' <value>)* <or> <value>")
def _contains_none(phrase: Phrase) -> list[Fields]:
    return [{"op": "not_contains", "value": value} for value in phrase.all("value")]


@PREDICATE.rule(
    "<is> [':'] <state>", "not:<isnt> <state>", "[not:not] [still] <verb>", "not:(no longer) <verb>"
)
def _predicate(phrase: Phrase) -> list[Fields]:
    comparisons: list[Fields] = phrase["state"] if "state" in phrase else phrase["verb"]
    return negated(comparisons) if "not" in phrase else comparisons


def written_pair(token: Token) -> tuple[str, list[Fields]]:
    """The name and comparison of `count >= 1` or `status: "ok"`."""
    pair = PAIR.fullmatch(token.text)
    assert pair
    value = value_of(Token("code", pair[3], 0, 0))
    if pair[2] == ":" and value == pair[3] and stem(value) in DESCRIPTIONS:
        if value not in ("string", "number", "integer", "boolean", "array", "object"):
            raise Unclear
        return pair[1], [{"op": "type", "value": value}]
    return pair[1], [{"op": _MARKS[pair[2]], "value": value}]
