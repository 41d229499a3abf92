"""What a subject is said to be. Each state gives the comparisons to make."""

import re
from typing import Any

from holdout.plan.english import stems
from holdout.plan.grammar.draft import Fields, Unclear, widened
from holdout.plan.grammar.earlier_values import seen, sent
from holdout.plan.grammar.kinds import IN_UTC
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.subjects import Subject
from holdout.plan.grammar.values import DESCRIPTIONS, value_of
from holdout.plan.placeholders import literal

_ENUM_NAMES = ("status", "state", "type", "kind", "role", "currency", "priority", "result", "mode", "level")
_DIRECTIVES = stems("private public immutable")


STATE = Category("state")
"""What follows "is"."""
STATE.means("present | included | returned | there", [{"op": "present"}])
STATE.means(
    "generated | set | defined", [{"op": "present"}, {"op": "not_equals", "value": None, "quote": ""}]
)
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
    "between_them",
    "(between | across) [two | both] [successive | consecutive] (response | call | request)",
    "(on | in | for | over) two [successive | consecutive] (response | call | request)",
)
RANGE = Category("range")
RANGE.means("in utc", IN_UTC)
RANGE.means("[that] end (in | with) z", [{"op": "ends_with", "value": "Z"}])


@BARE_STATE.rule("of type <kind>")
@STATE.rule("[of type] <kind> <kind>* [<range>]")
def of_kind(phrase: Phrase) -> list[Fields]:
    return [comparison for part in phrase.all("kind", "range") for comparison in part]


@STATE.rule("[exactly] [(equal to | set to | same as | identical to | <adjusted>) [':']] <value>")
def _equal(phrase: Phrase) -> list[Fields]:
    before, after = (
        phrase.tokens[phrase.node.start - 2 : phrase.node.start],
        phrase.tokens[phrase.node.end :][:2],
    )
    if [one.text for one in before] == ["values", "are"] and any(
        one.kind in ("code", "string") for one in after
    ):
        raise Unclear  # "The values are `a`, `b` and `c`" gives one for each.
    return [{"op": "equals", "value": phrase["value"]}]


@STATE.rule("[exactly] array:JSON [','] in (that | this) order")
def _equal_in_order(phrase: Phrase) -> list[Fields]:
    return [{"op": "equals", "value": value_of(phrase["array"])}]


@BARE_STATE.rule("(other than | different from) <value>")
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
    return [{"op": "ge" if "more" in phrase else "le", "value": orderable(phrase["value"])}]


@BARE_STATE.rule("still <value>")
def _still(phrase: Phrase) -> list[Fields]:
    return _equal(phrase)


def orderable(value: Any) -> Any:
    is_a_word = isinstance(value, str) and not value[:1].isdigit()
    if isinstance(value, bool | dict | list) or value is None or is_a_word:
        raise Unclear
    return value


@RANGE.rule("[of] <bound> <value> (and | but) <bound> <value>")
def _between_bounds(phrase: Phrase) -> list[Fields]:
    pairs = zip(phrase.all("bound"), phrase.all("value"), strict=True)
    return [{"op": op, "value": orderable(value)} for op, value in pairs]


@RANGE.rule("<bound> <value>")
@STATE.rule("<bound> <value>", "(before | after) <value>")
def _bounded(phrase: Phrase) -> list[Fields]:
    op = phrase.get("bound") or ("lt" if phrase.own[0].text == "before" else "gt")
    return [{"op": op, "value": orderable(phrase["value"])}]


Category(
    "than_the_first",
    "[(in | on) second [response | request | call | one]] than [it be] (in | on | at) <earlier_response>",
)


@STATE.rule("<comparative> [<than_the_first>]")
def _moved_since(phrase: Phrase) -> list[Fields]:
    return [{"op": phrase["comparative"], "value": lambda subject: seen(phrase, subject)}]


@BARE_STATE.rule("(of | in) (form | format) link:PATH")
@STATE.rule("(of | in) (form | format) link:PATH")
def _of_the_form(phrase: Phrase) -> list[Fields]:
    if not re.search(r"/[{:]", phrase["link"].text):
        raise Unclear  # It is an example, and does not show which part may differ.
    return [{"op": "equals", "value": literal(phrase["link"].text)}]


@STATE.rule(
    "prefix:TEXT followed by (digit | [exactly] <count> (digit | hex:(hex | hexadecimal) <characters>))"
)
def _prefixed(phrase: Phrase) -> list[Fields]:
    alphabet = "0-9a-fA-F" if "hex" in phrase else "0-9"
    length = f"{{{phrase['count']}}}" if "count" in phrase else "+"
    return [{"op": "matches", "value": literal(f"^{re.escape(phrase['prefix'].text)}[{alphabet}]{length}$")}]


@BARE_STATE.rule("under link:PATH")
@STATE.rule("under link:PATH")
def _under_a_path(phrase: Phrase) -> list[Fields]:
    return [{"op": "starts_with", "value": literal(phrase["link"].text)}]


@RANGE.rule("(between <value> and | from <value> (to | through)) <value> [inclusive | '(' inclusive ')']")
@STATE.rule(
    "between <value> and <value> [inclusive | '(' inclusive ')']",
    "(in range [of | from] | from) <value> to <value> [inclusive | '(' inclusive ')']",
)
def _between(phrase: Phrase) -> list[Fields]:
    return [
        {"op": op, "value": orderable(one)} for op, one in zip(("ge", "le"), phrase.all("value"), strict=True)
    ]


@RANGE.rule("within <seconds> of (current time | now)")
@STATE.rule("within <seconds> of (current time | now)")
def _near_now(phrase: Phrase) -> list[Fields]:
    """ "Now" is when the plan began, so it must not wait long, nor the margin be small."""
    seconds = phrase["seconds"]
    if (
        not 5 <= seconds < 86400
        or len(phrase.draft.steps) > 3
        or phrase.draft.words & stems("wait restart after")
    ):
        raise Unclear
    days = f"{seconds / 86400:.9f}"
    return [{"op": "ge", "value": f"${{datetime:-{days}}}"}, {"op": "le", "value": f"${{datetime:{days}}}"}]


@RANGE.rule("within margin:NUMBER of centre:NUMBER")
@STATE.rule("within margin:NUMBER of centre:NUMBER")
def _near(phrase: Phrase) -> list[Fields]:
    centre, margin = phrase["centre"].number, phrase["margin"].number
    return [{"op": "ge", "value": centre, "plus": -margin}, {"op": "le", "value": centre, "plus": margin}]


@STATE.rule("(higher | greater | fewer:(lower | less)) by [exactly] <count>")
def moved_by(phrase: Phrase) -> list[Fields]:
    plus = phrase["count"] * (-1 if "fewer" in phrase else 1)
    return [{"op": "equals", "value": lambda subject: seen(phrase, subject), "plus": plus}]


@STATE.rule("[exactly] <count> (more | greater | higher | fewer:(less | fewer | lower)) than <value>")
def _off_by(phrase: Phrase) -> list[Fields]:
    return [
        {"op": "equals", "value": phrase["value"], "plus": phrase["count"] * (-1 if "fewer" in phrase else 1)}
    ]


@RANGE.rule(
    "(of | with) length [of] <amount>",
    "(of | with) <amount> (<characters> | <item>)",
    "<amount> <characters> [long]",
)
@STATE.rule("<amount> [<characters> | <item> long]", "of length <amount>")
def _so_long(phrase: Phrase) -> list[Fields]:
    if not phrase.says("character char letter long length of with"):
        raise Unclear
    return [{**comparison, "length": True} for comparison in phrase["amount"]]


@BARE_STATE.rule("unchanged | intact")
@STATE.rule(
    "unchanged [from <earlier_response>] | (same | identical | equal) [as before | both time | each time"
    " | in both [response] | in all [<count>] response | <between_them>]"
)
def unchanged(phrase: Phrase) -> list[Fields]:
    return [{"op": "equals", "value": lambda subject: as_before(phrase, subject)}]


def as_before(phrase: Phrase, subject: Subject) -> Any:
    """What an earlier response held or, with only one request, what that sent."""
    _ask_twice(phrase)
    call = phrase.answered()[-1]
    writes = [
        one for one in (call, *phrase.draft.earlier(call)) if one.is_worded and one.method in ("PUT", "PATCH")
    ]
    earlier = (one for one in phrase.draft.earlier(call) if one.span and not one.refused)
    has_been_written = (
        call.method == "GET" and call.repeat == 1 and any(one.method in ("PUT", "PATCH") for one in earlier)
    )
    if has_been_written and not subject.field and phrase.says("same") and not phrase.says("before"):
        raise Unclear  # It may be the body that was sent, the one that came back, or the old one.
    was_changed = any(subject.name in (one.body or ()) and not one.refused for one in writes)
    if was_changed and phrase.says("same") and not phrase.says("before") and call.repeat == 1:
        if phrase.draft.earlier(call) == writes[:1] and writes[0].method == "PUT":
            return sent(phrase, subject.name)  # Nothing came before it.
        raise Unclear  # It may be the same as was sent, or the same as before.
    if (
        len(
            {
                str((one.body or {}).get(subject.name))
                for one in phrase.answered()
                if isinstance(one.body, dict)
            }
        )
        > 1
    ):
        raise Unclear  # Each alternative sent its own.
    alone = call.repeat == 1 and not phrase.draft.earlier(call)
    return sent(phrase, subject.name) if alone else seen(phrase, subject)


def _ask_twice(phrase: Phrase) -> None:
    """ "Differs between two calls" may be all that says that there are two."""
    call = phrase.answered()[-1]
    if phrase.says("between across two") and len(phrase.draft.calls) == call.repeat == 1:
        call.repeat, call.span = 2, widened(call.span, phrase.span)
        call.traits.add("each")


@STATE.rule("(different | changed) [<between_them> | (each | every) time]")
def changed_since(phrase: Phrase) -> list[Fields]:
    _ask_twice(phrase)
    return [{"op": "not_equals", "value": lambda subject: seen(phrase, subject)}]


@BARE_STATE.rule("[exactly] as <was_sent> [[','] in same order]", "echoed [back]")
@STATE.rule("[exactly] as <was_sent> [[','] in same order]", "echoed [back] [unchanged]", "verbatim")
def _echoed(phrase: Phrase) -> list[Fields]:
    return [{"op": "equals", "value": lambda subject: sent(phrase, subject.name)}]


@STATE.rule("[told:(equal to | set to)] word:WORD")
def _plain_word(phrase: Phrase) -> list[Fields]:
    return [{"op": "equals", "value": lambda subject: word_as_value(phrase, subject)}]


def word_as_value(phrase: Phrase, subject: Subject) -> str:
    """ "`state` is cold" gives a value; "`label` is pretty" gives an opinion."""
    word = phrase["word"]
    spelled_out = "told" in phrase or word.text.isupper() or subject.name.lower().endswith(_ENUM_NAMES)
    is_a_directive = subject.of == "header" and word.key in _DIRECTIVES and not word.after
    if is_a_directive or (not word.after and subject.name in phrase.draft.world.fields_that_take(word.text)):
        return str(word.text)
    if (
        word.key in DESCRIPTIONS | stems("html xml csv pdf")
        or word.after
        or not spelled_out
        or (phrase.draft.world.field(word.text) and "told" in phrase)
    ):
        raise Unclear
    if subject.of == "body" and not word.text.isupper() and "told" not in phrase:
        raise Unclear
    return str(word.text)


@RANGE.rule("(longer | shorter) than <count> <characters>")
@STATE.rule("(longer | shorter) than <count> <characters>")
def _longer_than(phrase: Phrase) -> list[Fields]:
    return [{"op": "gt" if phrase.says("longer") else "lt", "value": phrase["count"], "length": True}]
