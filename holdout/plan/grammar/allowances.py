"""Changes to a finished draft that keep a check from passing or failing by chance."""

import re
from decimal import Decimal

from holdout.plan.grammar.draft import Act, Call, Draft
from holdout.plan.grammar.phrase import guard
from holdout.plan.grammar.reads import is_an_action
from holdout.plan.grammar.runs_of_names import guard_runs_of_names
from holdout.plan.grammar.telling_values import make_values_tell
from holdout.plan.grammar.unlisted_names import guard_unlisted_names
from holdout.plan.placeholders import placeholders_in
from holdout.plan.statuses import all_in_class
from holdout.plan.types import ANONYMOUS, BAD_CREDENTIALS


def make_allowances(draft: Draft, call: Call) -> None:
    _leave_out_what_may_be_the_fault(draft, call)
    make_values_tell(draft, call)
    _let_a_second_pass(draft, call)
    _allow_for_a_stated_change(draft, call)
    _mind_a_moved_given(draft, call)
    _allow_for_a_wait(call)
    _take_no_null_for_an_id(draft, call)
    _allow_for_a_guessed_route(draft, call)
    _allow_for_another_state(draft, call)
    _allow_for_a_live_thing(draft, call)
    _allow_for_a_lent_body(draft, call)
    _allow_for_a_part_of_a_value(call)
    _send_json_as_json(draft, call)
    guard_unlisted_names(draft, call)
    guard_runs_of_names(draft, call)


def _leave_out_what_may_be_the_fault(draft: Draft, call: Call) -> None:
    """A request that is spelled out without a required parameter may be refused for just that."""
    if not (call.supplied and call.slash is not None and all_in_class(call.statuses, "400", "422", "4xx")):
        return
    if call.twin or (call.actor in (ANONYMOUS, BAD_CREDENTIALS) and "4xx" in call.statuses):
        return
    spelled = {name: value for name, value in call.query.items() if name not in call.supplied}
    if not spelled or any(re.search(rf"\b{re.escape(name)}\b", draft.text) for name in call.supplied):
        call.twin, call.query = {"query": call.query}, spelled
    else:
        call.checks.insert(0, guard(of="status", op="none_of", value=["2xx"]))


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


def _mind_a_moved_given(draft: Draft, call: Call) -> None:
    """Read in another order, what a Given says of a thing can pass for an outcome."""
    found = re.match(r"(?s)\W*Given\b.*?\bWhen\b", draft.text)
    rest = draft.text[found.end() :] if found else draft.text
    if found and any(one["quote"] in found[0] and one["quote"] not in rest for one in call.checks):
        draft.faults.append("it does not say how to bring about what its Given asks for")


def _allow_for_a_wait(call: Call) -> None:
    """What is to hold "eventually", with no time given, may only be late."""
    late = [guard(**one) for one in call.checks if re.search(r"\beventually\b", one["quote"])]
    call.checks[:0] = [] if call.poll_seconds else late


def _allow_for_a_guessed_route(draft: Draft, call: Call) -> None:
    """The words give no path, and the context has no such operation as the one that we took them for."""
    is_ours = call.slash is None and call.span and call.route[0] == "/" and draft.world.documented
    if is_ours and not (call.refused or draft.world.operation(call.method, call.route)):
        call.checks.insert(0, guard(of="status", op="none_of", value=[404, 405]))


def _allow_for_another_state(draft: Draft, call: Call) -> None:
    """ "Finishing a job returns 200" does not say that it must have been started, nor did we start it."""
    earlier = [one for one in draft.earlier(call) if not one.refused]
    is_as_made = all("setup" in one.traits and not is_an_action(one) for one in earlier)
    # A part that we only made up may be out of stock.
    rests_on_our_own = any("implied" in one.traits and not is_an_action(one) for one in earlier)
    asks_for_a_state = not call.statuses and any(
        one.get("at") in ("$.status", "$.state") for one in call.checks
    )
    is_to_work = asks_for_a_state or all_in_class(call.statuses, "2")
    if is_an_action(call) and call.is_worded and earlier and (is_as_made or rests_on_our_own) and is_to_work:
        call.checks.insert(0, guard(of="status", op="none_of", value=[409]))


def _allow_for_a_live_thing(draft: Draft, call: Call) -> None:
    """Its summary may be "Delete an archived flag"."""
    operation = draft.world.operation("DELETE", call.route) if call.method == "DELETE" else None
    asks_for_a_state = operation and re.match(r"\w+ an? \w+ed ", operation.summary)
    if asks_for_a_state and "${" in call.path and all_in_class(call.statuses, "2"):
        call.checks.insert(0, guard(of="status", op="none_of", value=[409]))


def _allow_for_a_stated_change(draft: Draft, call: Call) -> None:
    """A field is not read back as it was sent if the words change it, or delete what it refers to."""
    stated = {
        str(check["at"]).rpartition(".")[2]: check["value"]
        for one in draft.calls
        for check in one.checks
        if (check["of"], check["op"]) == ("json", "equals") and check["quote"] and not check.get("length")
    }
    deletes = (one for one in draft.earlier(call) if one.method == "DELETE" and not one.refused)
    gone = {name for one in deletes for name, _ in placeholders_in(one.path.rpartition("/")[2])}
    for check in call.checks if call.method == "GET" and not call.span else ():
        if check["op"] == "contains" and isinstance(sent := check["value"], dict):
            kept = {
                name: value
                for name, value in sent.items()
                if stated.get(name, value) == value and gone.isdisjoint(dict(placeholders_in(value)))
            }
            check["value"] = kept or sent


def _allow_for_a_lent_body(draft: Draft, call: Call) -> None:
    """An action that is written with no body may do otherwise with the `{"by": 5}` of another criterion."""
    operation = draft.world.operation(call.method, call.route)
    is_needed = call.route.endswith("s") or (operation and (operation.schema or {}).get("required"))
    if "lent" not in call.traits or call.method != "POST" or is_needed or not isinstance(call.body, dict):
        return
    has_a_number = any(isinstance(one, int | Decimal) for one in call.body.values())
    for later in draft.calls[draft.calls.index(call) :]:
        for check in [one for one in later.checks if one["quote"] and one["of"] in ("json", "list")]:
            is_a_number = "plus" in check or isinstance(check.get("value"), int | Decimal)
            if (has_a_number and is_a_number) or check.get("at", "").rpartition(".")[2] in call.body:
                later.checks.insert(later.checks.index(check), guard(**check))


def _allow_for_a_part_of_a_value(call: Call) -> None:
    """A list that has "Alice" does not list "Al"."""
    for check in [one for one in call.checks if (one["of"], one["op"]) == ("body", "not_contains")]:
        text = re.escape(check["value"])
        if re.search(r"\blist(s|ed)?\b", check["quote"]) and re.fullmatch(r"[\w -]+", check["value"]):
            whole = rf'"{text}"(?!\s*:)|^(?!\s*[\[{{]).*(?<!\w){text}(?!\w)'
            if_at_all = guard(of="body", op="matches", value=f"(?s)^(?!.*{text})|{whole}")
            call.checks.insert(call.checks.index(check), if_at_all)


def _send_json_as_json(draft: Draft, call: Call) -> None:
    """In "the form submits {...}" the form is only the sender."""
    operation = draft.world.operation(call.method, call.route)
    if re.search(r"form (submit|post|send)s `?\{", draft.quote(call)) and not (operation and operation.form):
        call.form = False


def _take_no_null_for_an_id(draft: Draft, call: Call) -> None:
    """An app that answers before it saves has `"id": null`, and one that never pages a null cursor."""
    for check in [one for one in call.checks if one["quote"] and one["op"] == "present" and not call.refused]:
        name = check.get("at", "").rpartition(".")[2]
        is_a_cursor = re.search(r"(?i)^next|cursor", name) and re.search(
            rf"\ba `?{re.escape(name)}", draft.text
        )
        is_needed = (
            check.get("at") in ("$.id", "$.data.id") or is_a_cursor or f"{name}` set" in check["quote"]
        )
        if check["of"] == "json" and is_needed and not check.get("items"):
            call.checks.append(guard(**check | {"op": "not_equals", "value": None}))
