"""Values that are given without their field's name: "weighing 8 kg", "at 700 cents", "for 2031-03-04"."""

import re
from typing import Any

from holdout.plan.english import name_parts, root
from holdout.plan.grammar.alternatives import modify
from holdout.plan.grammar.assignments import with_fields
from holdout.plan.grammar.draft import Call, Change, Draft, Fields, Unclear, widened
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.mentions import thing_meant
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import MODIFIER, PRECONDITION
from holdout.plan.grammar.routing import FORMATS, is_making, settable, typed_fields
from holdout.plan.grammar.spoiling import flaw_in
from holdout.plan.grammar.states import field_that_makes_it
from holdout.plan.grammar.things import things_so_far
from holdout.plan.grammar.ties import just_set_up, tie
from holdout.plan.soundness.hints import speaks_of

_A_SUM = re.compile(r"(?i)amount|price|quantity|cents|pence")

Category(
    "hinted",
    "[[that | which] [have] be] [hint:(WORD | given)]"
    " [link:(of | at | on | for | in | from | to | until | as)]",
    "(link:(with | in | of | at | for) | [that | which] link:have | link:whose) [only | just]"
    " [hint:NAME [hint:WORD] [be | of | at | on]]",
)
Category("unit", "hint:NAME [hint:long]", "in hint:WORD")


def field_meant(phrase: Phrase, method: str, route: str, values: list[Any], link: str = "") -> str:
    """The one field that takes such values, and of which each word beside them speaks."""
    draft, link = phrase.draft, phrase["link"].key if "link" in phrase else link
    hints = [one.text for one in phrase.all("hint")]
    fields = {
        name: schema
        for name, schema in typed_fields(draft, method, route).items()
        if name_parts(name)[-1:] != ["id"] and all(_takes(schema, value) for value in values)
    }
    if "option" in phrase:
        options = field_that_makes_it(draft, values[0], route, fields)
        fields = {name: {"enum": []} for name, value in options.items() if value == values[0]}
    for hint in [*hints]:
        if named := {name: one for name, one in fields.items() if speaks_of(hint, name, values[0])}:
            fields = named
        elif hint.endswith("ed") and is_making(draft, hint, route):
            hints.remove(hint)
        else:
            raise Unclear
    if link in ("from", "to", "until") and not (link == "to" and len(fields) == 1 and "value" in phrase):
        fields = {name: one for name, one in fields.items() if speaks_of(link, name)}
    if len(fields) > 1:  # Its "price" is `price` rather than `price_note`.
        fields = {name: one for name, one in fields.items() if _is_named_in_full(name, hints)}
    if len(fields) != 1:
        raise Unclear
    ((name, schema),) = fields.items()
    is_telling = "enum" in schema or schema.get("format") in FORMATS
    # "A tank of 900 litres" gives its capacity, and "a tank with 900 litres" what is in it.
    is_only_a_unit = (
        len(hints) == 1 and len(name_parts(name)) > 1 and speaks_of(hints[0], name_parts(name)[-1])
    )
    if (
        not is_telling
        and (not hints or is_only_a_unit)
        and link not in (("of", "at", "for") if hints else ("of",))
    ):
        raise Unclear
    if not (is_telling or hints) and (isinstance(values[0], str) or not _A_SUM.search(name)):
        raise Unclear
    return name


def _is_named_in_full(name: str, hints: list[str]) -> bool:
    return all(any(speaks_of(hint, part) for hint in hints) for part in name_parts(name))


def _takes(schema: dict[str, Any], value: Any) -> bool:
    if "enum" in schema:
        return value in schema["enum"]
    if form := FORMATS.get(schema.get("format", "")):
        return bool(form.fullmatch(str(value)))
    if isinstance(value, str):
        return "string" in str(schema.get("type")) and not any(
            one.fullmatch(value) for one in FORMATS.values()
        )
    kinds = ["boolean"] if isinstance(value, bool) else ["number", *["integer"] * isinstance(value, int)]
    return value is not None and any(kind in str(schema.get("type")) for kind in kinds)


def values_given(phrase: Phrase) -> list[Any]:
    values = [*(one.text for one in phrase.all("option")), *phrase.all("value")]
    if any(callable(one) or isinstance(one, dict | list) for one in values):
        raise Unclear
    describes_the_next = "option" in phrase or phrase.own[-1].number is not None
    if (
        values
        and describes_the_next
        and any(phrase.draft.world.collection(one.text) for one in phrase.following)
    ):
        raise Unclear  # As in "in a female room" and "and three beds".
    return values


def _values_for(phrase: Phrase, call: Call) -> Fields | None:
    try:
        if "assignment" in phrase:
            named = dict(phrase.all("assignment"))
            return named if named.keys() <= settable(phrase.draft, call.method, call.route).keys() else None
        values = values_given(phrase)
        name = field_meant(phrase, call.method, call.route, values)
    except Unclear:
        return None
    return {name: values[0]}


def _spoken_of(phrase: Phrase) -> list[list[Call]]:
    """What was just set up, and then the thing that it only describes: "a stay for a dog from ..."."""
    draft, last = phrase.draft, just_set_up(phrase)
    if phrase.says("both each all"):
        return [[one for one in things_so_far(draft) if one.path]] if last else []
    heads = [one for one in last if "child" not in one.traits]
    return [group for group in ([one for one in last if one not in heads], heads) if group]


@PRECONDITION.rule(
    "[both | each | all] [<hinted>] <value> [<unit>]",
    "link:(of | in | on | at | for) option:WORD [hint:WORD]",
    "(with | whose | [that | which] have) <assignments>",
)
def _has_this_value(phrase: Phrase) -> None:
    draft = phrase.draft
    if (
        phrase.joint - {"and", ","}
        or (len(phrase.own) == 1)
        or phrase.own[0].follows_a_modal
        or draft.answered
    ):
        raise Unclear
    calls = [one for one in draft.group if draft.is_open and one.method in ("POST", "PUT", "PATCH")]
    of_the_request = _values_for(phrase, calls[0]) if calls else None
    for things in _spoken_of(phrase):
        values = [_values_for(phrase, one) for one in things]
        if all(values) and not of_the_request:
            for thing, own in zip(things, values, strict=True):
                _give(draft, thing, own or {})
                thing.span = widened(thing.span, phrase.span)
            return
    if not of_the_request or phrase.says("both each all") or "assignment" in phrase:
        raise Unclear
    modify(phrase, [with_fields(of_the_request)])


def _give(draft: Draft, thing: Call, values: Fields) -> None:
    """A second value for one field is that of a second thing."""
    if any(root(str(thing.body.get(name))) in thing.labels for name in values) or "{" in str(
        [*values.values()]
    ):
        raise Unclear
    thing.body = thing.body | values
    thing.labels |= {root(str(value)) for value in values.values()}


@MODIFIER.rule(
    "[that | which] [be] [of] (over:(<over> | hint:heavier than) | <under> | hint:lighter than) <count>"
    " <unit>"
)
def _is_past_a_bound(phrase: Phrase) -> Change:
    call = phrase.draft.group[0] if phrase.draft.is_open else None
    if not call or call.method != "POST" or call.slash is not None:
        raise Unclear
    value = phrase["count"] + (1 if "over" in phrase else -1)
    return flaw_in(
        field_meant(phrase, "POST", call.route, [value], link="of"), lambda valid: value, sure=True
    )


@PRECONDITION.rule("[for | of | with] <count> of <some_thing>")
def _so_many_of_it(phrase: Phrase) -> None:
    """ "A line for 3 of that part"."""
    draft = phrase.draft
    call = draft.group[0] if draft.is_open and len(draft.group) == 1 and not phrase.joint else None
    names = {"quantity", "qty"} & settable(draft, call.method, call.route).keys() if call else set()
    if not (call and names and any(tie(draft, call, one) for one in thing_meant(phrase))):
        raise Unclear
    modify(phrase, [with_fields({names.pop(): phrase["count"]})])
