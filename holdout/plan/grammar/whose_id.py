"""Finds the thing that a placeholder such as `{second_id}` or `{top_field_id}` picks among several."""

import re

from holdout.plan.english import ORDINALS, name_parts
from holdout.plan.grammar.draft import Call, Draft
from holdout.plan.routes import noun_of
from holdout.plan.shapes import keys_in

IS_UNKNOWN = re.compile(r"missing|unknown|non_?exist")
_SETS_IT_APART = re.compile(
    r"(?!saved|stored|captured)\w{4,}ed|an?other|other|else|invalid|bad|wrong|fake|random|non?|not"
)
_LETTERS = {"a": 1, "b": 2, "c": 3}


def picked_by(draft: Draft, call: Call, name: str, things: list[Call]) -> Call | None:
    """`things` are of one kind, the latest first."""
    worded = [one for one in things[::-1] if one.span]
    noun = noun_of(worded[0].route) if worded else ""
    *words, last = name_parts(name) or [""]
    told = [word for word in words if word not in name_parts(noun)]
    if not (told and last == "id") or _is_documented(draft, call, name) or IS_UNKNOWN.match(name):
        return None
    if place := len(told) == 1 and (ORDINALS | _LETTERS).get(told[0]):
        fitting = worded[place - 1 : place]
    else:
        fitting = [one for one in worded if words in _names_of(one)] or [
            one for one in worded if {*told} <= {*name_parts(draft.quote(one).partition("/")[0])}
        ]
    if len(fitting) == 1:
        return fitting[0]
    if len(worded) > 1 or (worded and place) or any(map(_SETS_IT_APART.fullmatch, told)):
        draft.faults.append(f"it does not say which {noun or 'thing'} {{{name}}} is of")
    return None


def _names_of(thing: Call) -> list[list[str]]:
    values = thing.body.values() if isinstance(thing.body, dict) else ()
    return [name_parts(one) for one in values if isinstance(one, str)]


def _is_documented(draft: Draft, call: Call, name: str) -> bool:
    """Then it is the route's own word for the place, as `from_kiln_id` is."""
    operation = draft.world.operation(call.method, call.route)
    fields = keys_in([operation.body, operation.schema]) if operation else ()
    return name in fields or any(f"{{{name}}}" in one.path for one in draft.world.documented)
