"""A plain word that is taken for a field, where the context lists the answer's fields and has no such one."""

import re

from holdout.plan.grammar.draft import Call, Draft
from holdout.plan.grammar.phrase import guard
from holdout.plan.guards.looks import documented_fields
from holdout.plan.shapes import properties_in


def guard_unlisted_names(draft: Draft, call: Call) -> None:
    """It is likelier a misreading than a field that the app forgot, so its absence is for a human."""
    operation = draft.world.operation(call.method, call.route)
    answers = operation.responses if operation else {}
    schemas = [one for status, one in answers.items() if (status[0] == "2") != call.refused]
    listed = {name for name, _ in properties_in(schemas)}
    elsewhere = _fields_of_other_things(draft, call)
    for check in [*call.checks] if listed or "204" in answers else ():
        if not check["quote"] or check["of"] not in ("json", "list") or check["op"] == "absent":
            continue
        names = re.finditer(r"(?:\.|\[')([\w-]+)(?:'\])?", check.get("at", "").partition("[?")[0])
        # "Returns `a` and `b`", of a list, may name its elements.
        may_be_a_value = check["op"] == "present" and call.method == "GET" and call.route.endswith("s")
        unlisted = (one for one in names if one[1] not in listed)
        doubted = (
            one for one in unlisted if may_be_a_value or one[1] in elsewhere or _is_plain(draft, one[1])
        )
        word = next(doubted, None)
        where = {key: check[key] for key in ("of", "loose", "envelopes") if key in check}
        is_there = guard(**where, at=check["at"][: word.end()], op="present") if word else None
        if check["of"] == "list" and call.method == "POST" and listed and "'array'" not in str(schemas):
            is_there = guard(**check)  # In "it has three shelves", that is the thing and not the answer.
        if is_there and is_there not in call.checks:
            call.checks.insert(call.checks.index(check), is_there)


def _fields_of_other_things(draft: Draft, call: Call) -> set[str]:
    """A kiln's `firing_count` may be meant, where the answer is about a firing."""
    makers = (draft.world.operation("POST", one.route) for one in draft.earlier(call) if one.span)
    return set() if call.refused else {name for one in makers for name in documented_fields(one)}


def _is_plain(draft: Draft, name: str) -> bool:
    """Nothing marks it as a name: no backticks, no dot, no key of a JSON text, no spelling of its own."""
    is_marked = re.search(rf'[`.]{name}\b|\b{name}(`|\.\w|\[|"\s*:)', draft.text)
    return not is_marked and ((name.isalpha() and name.islower()) or name in draft.world.actors)
