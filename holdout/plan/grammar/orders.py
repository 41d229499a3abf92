"""Phrases about the order of a list."""

import re

from holdout.plan.english import singular
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.elements import of_one_element
from holdout.plan.grammar.listings import things_listed
from holdout.plan.grammar.lists import listed
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import OUTCOME
from holdout.plan.grammar.routing import is_making
from holdout.plan.grammar.sealing import can_make, id_of
from holdout.plan.grammar.shuffling import (
    A_DATE,
    a_second_before,
    in_this_order,
    name_out_of_order,
    seed_out_of_order,
    things_to_order,
)
from holdout.plan.grammar.subjects import JSON, LIST, Subject
from holdout.plan.keys import key_of

DIRECTION = Category("direction")
DIRECTION.means(
    "[from] (lowest to highest | smallest to largest) | from a-z | a-z | ascending | asc | increasing"
    " | alphabetical | alphabetically"
    " | (lowest | smallest | oldest | earliest | soonest | cheapest | shortest) first",
    "ascending",
)
DIRECTION.means(
    "[from] (highest to lowest | largest to smallest) | descending | desc | decreasing | (highest"
    " | largest | longest | newest | latest"
    " | most recent) first",
    "descending",
)
Category(
    "ordered",
    "[[whose] (<array> | [those] <item> [(in | of) <array>] | they) [be | come back] | be"
    " | <is_a> [<listword> | <noun>"
    " | <item>]]"
    " (sorted | ordered | listed | returned)",
)
Category("way", "[',' | in | '('] <direction> [order] [')']")


@OUTCOME.rule(
    "<ordered> [<way>] by <field> [<way>]",
    "<ordered> [by] from_to:<direction> <field>",
    "((list | <gives>) <item> | they come back) by <field> <way>",
    "((list | <gives>) (<item> | them | <array>) | (they | <item>) (be"
    " | come back)) <way> ['('] by <field> [')']",
    "(sort | order) (<item> | them | <array>) by <field> [<way>]",
    "(list | <gives>) (<item> | them) (sorted | ordered) [<way>] by <field> [<way>]",
    "<field> be in <direction> order",
    "[<ordered> | (list | <gives>) (<item> | them)] <direction> ',' by <field>",
    "(they | <item>) come back in <direction> (order (of | by) <field> | <field> order)",
    "[<ordered> | (<is_a> | list | put) ([their] <item> | them) | they appear | [<array> | <item> [(in"
    " | of) <array>]] (be | come back)] in <direction>"
    " (order (of | by) <field> | <field> order)",
    "(<ordered> | (<is_a> | list | put) (<item> | them) | [<array> | <item>] be) in order of <field> <way>",
)
def _is_sorted(phrase: Phrase) -> None:
    array, field = phrase.get("array", LIST), of_one_element(phrase, phrase["field"])
    if "direction" not in phrase and not phrase.says("sorted ordered sort order"):
        raise Unclear
    if phrase.own[-1].key == "order" and phrase.own[0].text == phrase["field"].name == field.name:
        raise Unclear  # "`tags` is in alphabetical order" speaks of an array.
    call = phrase.answered()[-1]
    seed_out_of_order(phrase, call, field.name)
    each = Subject(array.of, array.at, items="each").member(field)
    order = {
        "of": array.of,
        "at": array.at,
        "item_at": field.path,
        "op": phrase.get("direction", "ascending"),
    }
    if "direction" not in phrase and any(
        "desc" in str(value) or str(value)[:1] == "-" for value in call.query.values()
    ):
        raise Unclear
    phrase.expect(*each.guards(), order)
    phrase.draft.subject = array


@OUTCOME.rule("<field> be (sorted | ordered) <way>", "<field> be in <direction> order")
def _values_are_sorted(phrase: Phrase) -> None:
    """Of an array of plain values. One of objects has no order by itself, and so goes to a human."""
    field = phrase["field"]
    if not field.sure or singular(field.last) == field.last.lower():
        raise Unclear
    array = JSON.member(field)
    phrase.expect(guard(**array.check(op="type", value="array")), array.check(op=phrase["direction"]))


@OUTCOME.rule(
    "[<ordered> | (<is_a> | [<owner>] list) [<item> | them]] in"
    " (order (they be | of) (created | added | creation) | (creation | insertion) order)",
    "[<ordered> | (<is_a> | [<owner>] list) [[their] <item> | them]] [',']"
    " (oldest | new:(newest | latest | most recent | most recently (created | verb:PARTICIPLE))) [<noun>]"
    " [come | be] first",
)
def _by_age(phrase: Phrase) -> None:
    draft, call = phrase.draft, phrase.answered()[-1]
    if (
        not can_make(draft, call.route)
        or set(call.query) - {"sort", "order"}
        or not all(
            re.search(r"(?i)creat|^(asc|desc|newest|oldest)$", str(one)) for one in call.query.values()
        )
        or phrase.get("array", LIST) != LIST
        or not all(is_making(draft, verb.text, call.route) for verb in phrase.all("verb"))
    ):
        raise Unclear
    things = things_to_order(draft, call)[::-1]
    if phrase.says("recent latest") and A_DATE.search(str(things[0].body)):
        raise Unclear  # It may be by a date of their own.
    for thing in things:
        a_second_before(draft, thing)
    name_out_of_order(things)
    places = [place if "new" in phrase else -1 - place for place in range(len(things))]
    phrase.expect(
        *(guard(**listed(phrase, thing)) for thing in things if "new" not in phrase),
        *(
            {
                "of": "list",
                "at": f"$[{place}].{key_of(draft.world, thing.route)}",
                "op": "equals",
                "value": id_of(draft, thing),
            }
            for place, thing in zip(places, things, strict=True)
        ),
    )


@OUTCOME.rule(
    "<those> (come | appear | be listed) (before | ahead of | late:after) <those> [in <array>]",
    "<those> ((come | appear | be [listed]) first | be (on top | at top))",
    "[<owner> | <array>] (list | put | show) <those> first",
    "[<owner> | <array>] (list | put | show) <those> (before | ahead of | late:after) <those>",
)
def _one_before_another(phrase: Phrase) -> None:
    """Other things may lie between and around them."""
    groups = phrase.all("those")[:: -1 if "late" in phrase else 1]
    if is_on_top := len(groups) == 1:
        groups.append([one for one in things_listed(phrase) if one not in groups[0]])
    if [len(things) for things in groups] != [1, 1] or groups[0] == groups[1]:
        raise Unclear
    draft, things = phrase.draft, [things[0] for things in groups]
    a_second_before(draft, max(things, key=draft.steps.index))
    name = key_of(draft.world, things[0].route)
    phrase.expect(
        *(guard(**listed(phrase, thing, name=name)) for thing in things), in_this_order(draft, things)
    )
    if any(one.kind == "string" for one in phrase.own):  # Only these checks answer for their names.
        phrase.expect(*(listed(phrase, thing, name=name) for thing in things))
    if is_on_top:  # It may be meant of the two, or of the whole list.
        phrase.expect(guard(of="list", at=f"$[0].{name}", op="equals", value=id_of(draft, things[0], name)))
