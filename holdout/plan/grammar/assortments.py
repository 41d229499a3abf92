"""Givens that ask for things that differ: "kilns of several fuels", "firings of 6, 9 and 4 `cone`"."""

import re
from typing import Any

from holdout.plan.english import name_parts, singular
from holdout.plan.grammar.draft import Call, Draft, Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import PRECONDITION
from holdout.plan.grammar.routing import refers_to, settable
from holdout.plan.grammar.states import action_for, set_up
from holdout.plan.grammar.things import collection_meant, next_request, owner_said, things_so_far
from holdout.plan.routes import noun_of

_MOST_SORTS = 3
_A_DATE = re.compile(r"\d{4}-\d\d-\d\d")

Category("there_are", "there be | <who> have | with | [that | which] have | <store> (have | hold | contain)")
Category("one_sort", "[[at least] one | some] sort:(WORD | TEXT | returned)")


def _place_for(phrase: Phrase, collection: str) -> Call | None:
    """After "a kiln with", they have to be things that belong to a kiln."""
    opens_an_assertion = not (phrase.part or phrase.draft.group) and phrase.own[0].key == "with"
    if phrase.part != "given" and not opens_an_assertion:
        raise Unclear
    if _are_children(phrase):
        parents = things_so_far(phrase.draft)
        if len(parents) != 1 or not refers_to(phrase.draft, collection, noun_of(parents[0].route)):
            raise Unclear
    return next_request(phrase)


def _are_children(phrase: Phrase) -> bool:
    return phrase.own[0].key in ("with", "that", "which", "hav") and phrase.node.start > 0


def _set_up_one(phrase: Phrase, collection: str, before: Call | None, *sorts: str, **values: Any) -> None:
    thing = set_up(phrase, collection, before, *sorts, values=values, actor=owner_said(phrase))
    thing.traits |= {"child"} if _are_children(phrase) else set()


@PRECONDITION.rule(
    "[<there_are>] [several | some] <noun> [exist] (of | in | for | with | from | across)"
    " (several [different] | different | various | multiple | mixed | more than one) varied:NAME [value]"
    " [<exists>]"
)
def _of_several_sorts(phrase: Phrase) -> None:
    draft, collection = phrase.draft, collection_meant(phrase, phrase["noun"])
    before, fields = _place_for(phrase, collection), settable(draft, "POST", collection)
    name = draft.world.field(singular(phrase["varied"].text)) or ""
    if options := [one for one in fields.get(name, {}).get("enum", ()) if one is not None]:
        for option in _asked_for_first(draft, options)[:_MOST_SORTS]:
            _set_up_one(phrase, collection, before, **{name: option})
        return
    states = _asked_for_first(draft, _states_of(draft, collection, name))
    if not states:
        raise Unclear
    _set_up_one(phrase, collection, before)
    _set_up_one(phrase, collection, before, states[0])


def _asked_for_first(draft: Draft, options: list[Any]) -> list[Any]:
    return sorted(options, key=lambda one: not re.search(rf"\b{re.escape(str(one))}\b", draft.text))


def _states_of(draft: Draft, collection: str, name: str) -> list[str]:
    """Those that a route is named after, as "cancelled" is after /cancel."""
    operation = draft.world.operation("POST", collection)
    words = (
        re.findall(r"'(\w+)'", str(operation.responses)) if operation and name in ("status", "state") else []
    )
    return [word for word in dict.fromkeys(words) if action_for(draft, word, collection)]


@PRECONDITION.rule(
    "[<there_are>] [<count>] <noun> ((with | whose) <field> [of | value | [number | value] be] | of | on"
    " | for | at)"
    " <value> (',' <value>)* [','] and <value> [unit:NAME] [exist]"
)
def _with_these_values(phrase: Phrase) -> None:
    collection, values = collection_meant(phrase, phrase["noun"]), phrase.all("value")
    before = _place_for(phrase, collection)
    if any(map(callable, values)) or phrase.get("count", len(values)) != len(values):
        raise Unclear
    is_plural = any(singular(one.text) == phrase["noun"].split()[-1] != one.text for one in phrase.own)
    if not is_plural:
        raise Unclear
    name = _field_that_takes(phrase, collection, values)
    for value in values:
        _set_up_one(phrase, collection, before, **{name: value})


def _field_that_takes(phrase: Phrase, collection: str, values: list[Any]) -> str:
    """The one that is named, or has the unit in its name, or else the only one of their kind."""
    fields = settable(phrase.draft, "POST", collection)
    names = [name for name in fields if not name.lower().endswith("id")]
    if "field" in phrase:
        names = [name for name in names if name == phrase["field"].name]
    else:
        names = [name for name in names if all(_fits(value, fields[name]) for value in values)]
    if "unit" in phrase:
        names = [name for name in names if set(name_parts(phrase["unit"].text)) <= set(name_parts(name))]
    is_a_guess = not ("field" in phrase or "unit" in phrase or isinstance(values[0], str))
    if len(names) != 1 or (is_a_guess and names[0] not in phrase.draft.text):
        raise Unclear
    return names[0]


def _fits(value: Any, schema: dict[str, Any]) -> bool:
    if "enum" in schema:
        return value in schema["enum"]
    if isinstance(value, str):
        return bool(_A_DATE.fullmatch(value)) and schema.get("format") == "date"
    return type(value) is not bool and schema.get("type") in ("integer", "number")


@PRECONDITION.rule(
    "[<there_are>] [both | mix of] <one_sort> [<noun>] and <one_sort> [<noun>] [<exists>]",
    "[<there_are>] <noun> [exist] placed:(for | in | of) [both] <one_sort> and [for | in | of] <one_sort>"
    " [of_field:NAME] [exist]",
)
def _one_of_each(phrase: Phrase) -> None:
    """In "a car and a van" each word stands for a thing, where only one kind of thing has those options."""
    draft, words = phrase.draft, [one.text for one in phrase.all("sort")]
    if any(draft.world.collection(one.text) and not one.after for one in phrase.following):
        raise Unclear  # In "a small pen and a large dog", the last word is said of the next one.
    if "noun" in phrase:
        places = [*{collection_meant(phrase, noun) for noun in phrase.all("noun")}]
    elif any(draft.world.actors_in_role(word) or draft.world.collection(word) for word in words):
        raise Unclear
    else:
        words = [*map(singular, words)]
        posts = (one.path for one in draft.world.operations.values() if one.method == "POST")
        places = [path for path in posts if path.endswith("s") and _has_options(draft, path, words)]
    field = singular(phrase["of_field"].text) if "of_field" in phrase else None
    if len(places) != 1 or ("placed" in phrase and not _has_options(draft, places[0], words, field)):
        raise Unclear
    before = _place_for(phrase, places[0])
    for word in words:
        _set_up_one(phrase, places[0], before, word)


def _has_options(draft: Draft, collection: str, words: list[str], field: str | None = None) -> bool:
    schemas = (one for name, one in settable(draft, "POST", collection).items() if field in (None, name))
    return any(all(word in schema.get("enum", ()) for word in words) for schema in schemas)


@PRECONDITION.rule("[there be] (one | another) [<noun>] (for | on | at) <value> [exist]")
def _one_with_this_value(phrase: Phrase) -> None:
    """As in "one firing for 2031-03-10 and another for 2031-03-11"."""
    collection, value = collection_meant(phrase, phrase.get("noun", "")), phrase["value"]
    if not isinstance(value, str):
        raise Unclear  # "One for 3" could count anything.
    before = _place_for(phrase, collection)
    _set_up_one(phrase, collection, before, **{_field_that_takes(phrase, collection, [value]): value})
