"""Changes to a finished draft that keep a check from passing or failing by chance."""

import re

from holdout.plan.grammar.draft import Act, Call, Draft
from holdout.plan.grammar.phrase import guard
from holdout.plan.grammar.reads import is_an_action
from holdout.plan.grammar.sealing import made
from holdout.plan.statuses import all_in_class


def make_allowances(draft: Draft, call: Call) -> None:
    _vary_set_up(draft, call)
    _let_a_second_pass(draft, call)
    _allow_for_a_wait(call)
    _allow_for_another_state(draft, call)


def _vary_set_up(draft: Draft, call: Call) -> None:
    """An update to the value that the thing was made with would pass if it did nothing."""
    if call.method not in ("PUT", "PATCH") or not isinstance(call.body, dict) or not call.changes:
        return
    for thing in made(draft, call.route.rpartition("/")[0], call)[:1]:
        operation = draft.world.operation("POST", thing.route)
        properties = (operation.schema or {}).get("properties", {}) if operation else {}
        said = draft.text[slice(*thing.span)] if thing.span else ""
        for name, value in call.body.items():
            schema = properties.get(name, {})
            may_be_so = "{" not in said and value in schema.get("enum", ()) and not call.refused
            unsent = schema.get("default", value if may_be_so else None) if "{" not in said else None
            if isinstance(thing.body, dict) and thing.body.get(name, unsent) == value and name not in said:
                others = [one for one in schema.get("enum", ()) if one != value]
                others += [not value] if type(value) is bool else [value + 1] if type(value) is int else []
                thing.body = {**thing.body, name: next(iter(others), value)}


def _let_a_second_pass(draft: Draft, call: Call) -> None:
    """A time that must have moved on, or must not have, may count whole seconds."""
    moves = any(
        one["op"] in ("gt", "not_equals", "equals")
        and re.search(r"(_at|At)$", one.get("at", ""))
        and "${" in str(one["value"])
        for one in call.checks
    )
    writes = [one for one in (call, *draft.earlier(call)) if one.method != "GET"]
    if moves and len(writes) > 1:
        draft.before(writes[0], Act({"do": "wait", "seconds": 1.1}))


def _allow_for_a_wait(call: Call) -> None:
    """What is to hold "eventually", with no time given, may only be late."""
    late = [guard(**one) for one in call.checks if re.search(r"\beventually\b", one["quote"])]
    call.checks[:0] = [] if call.poll_seconds else late


def _allow_for_another_state(draft: Draft, call: Call) -> None:
    """ "Finishing a job returns 200" does not say that it must have been started, nor did we start it."""
    earlier = draft.earlier(call)
    is_as_made = all("setup" in one.traits and not one.labels and not is_an_action(one) for one in earlier)
    if is_an_action(call) and call.is_worded and earlier and is_as_made and all_in_class(call.statuses, "2"):
        call.checks.insert(0, guard(of="status", op="none_of", value=[409]))
