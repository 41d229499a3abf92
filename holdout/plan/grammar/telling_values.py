"""Picks the values that we make up so that a right app and a broken one answer differently."""

import re
from collections.abc import Mapping
from typing import Any

from holdout.plan.english import root
from holdout.plan.examples import valid_value
from holdout.plan.grammar.bodies import as_text
from holdout.plan.grammar.draft import Act, Call, Draft
from holdout.plan.grammar.routing import settable
from holdout.plan.grammar.sealing import freshened, made
from holdout.plan.grammar.spoiling import LEFT_OUT


def make_values_tell(draft: Draft, call: Call) -> None:
    _vary_set_up(draft, call)
    _leave_out_what_must_default(draft, call)
    _leave_out_children(draft, call)
    _give_what_must_stay(draft, call)
    _resend_what_must_stay(draft, call)
    _give_what_must_last(draft, call)


def _vary_set_up(draft: Draft, call: Call) -> None:
    """An update to the value that the thing was made with would pass if it did nothing."""
    if call.method not in ("PUT", "PATCH") or not isinstance(call.body, dict) or not call.changes:
        return
    for thing in made(draft, call.route.rpartition("/")[0], call)[:1]:
        operation = draft.world.operation("POST", thing.route)
        properties = (operation.schema or {}).get("properties", {}) if operation else {}
        said = draft.quote(thing)
        for name, value in call.body.items():
            schema = properties.get(name, {})
            if (
                not isinstance(thing.body, dict)
                or name in said
                or (call.refused and not _fields_that_stay(draft))
                or (name not in thing.body and "{" in said)
            ):
                continue
            may_be_the_default = value in (*schema.get("enum", ()), False, "", None) and bool(schema)
            unsent = schema.get("default", value if may_be_the_default else LEFT_OUT)
            if thing.body.get(name, unsent) == value:
                others = [one for one in schema.get("enum", ()) if one != value]
                others += [not value] if type(value) is bool else [value + 1] if type(value) is int else []
                others += [_unusual_value(draft, name, schema)] if value in ("", None) else []
                thing.body = {**thing.body, name: next(iter(others), value)}


def _leave_out_what_must_default(draft: Draft, call: Call) -> None:
    """An optional field that is given a value only in the outcome must get it from the app, not from us."""
    write = next((one for one in (call, *draft.earlier(call)) if one.method != "GET"), call)
    operation, said = draft.world.operation(write.method, write.route), draft.quote(write)
    is_about_it = write is call or (call.method == "GET" and call.route.rpartition("/{")[0] == write.route)
    if not (operation and operation.schema and isinstance(write.body, dict) and is_about_it):
        return
    if write.method != "POST" or call.refused or '{"' in said:
        return
    for check in (
        one for one in call.checks if one["quote"] and (one["of"], one["op"]) == ("json", "equals")
    ):
        name = check["at"].rpartition(".")[2]
        is_said = root(str(write.body.get(name))) in write.labels or re.search(
            rf"(?i)(?<![\w-])({re.escape(name)}|{re.escape(str(write.body.get(name)))})(?![\w-])", said
        )
        is_optional = name not in operation.schema.get("required", ()) and not name.lower().endswith("id")
        if is_optional and not is_said and as_text(check["value"]) in check["quote"]:
            write.body = {key: value for key, value in write.body.items() if key != name}


def _leave_out_children(draft: Draft, thing: Call) -> None:
    """The example of an invoice may have `lines`, where the words have it empty or add their own."""
    operation, said = draft.world.operation("POST", thing.route), draft.quote(thing)
    if "setup" not in thing.traits or thing.slash is not None or not (operation and operation.schema):
        return
    for name, value in [*thing.body.items()] if isinstance(thing.body, dict) else ():
        are_added = any(
            one.span and one.method == "POST" and one.route.endswith(f"}}/{name}") for one in draft.calls
        )
        is_optional = isinstance(value, list) and name not in operation.schema.get("required", ())
        if is_optional and f"`{name}`" not in said and ("empty" in said or (are_added and not thing.labels)):
            thing.body = {key: one for key, one in thing.body.items() if key != name}


def _give_what_must_stay(draft: Draft, call: Call) -> None:
    """A field that was never set would be "unchanged" by an update that resets it."""
    if call.method != "PATCH" or not call.is_worded:
        return
    for thing in made(draft, call.route.rpartition("/")[0], call)[:1]:
        _set_what_stays(draft, thing)


def _resend_what_must_stay(draft: Draft, call: Call) -> None:
    """A value that we made up for a replacement must not be what changes an "unchanged" field."""
    said = draft.quote(call)
    if call.method != "PUT" or call.refused or not call.changes or not isinstance(call.body, dict):
        return
    for thing in made(draft, call.route.rpartition("/")[0], call)[:1]:
        if isinstance(thing.body, dict):
            names = _fields_that_stay(draft) & call.body.keys() & thing.body.keys()
            call.body = call.body | {name: thing.body[name] for name in names if name not in said}


def _give_what_must_last(draft: Draft, call: Call) -> None:
    """A field that was never set would be "the same" after a restart that loses it."""
    restarts = any(isinstance(step, Act) and step.fields.get("action") == "restart" for step in draft.steps)
    if restarts and "setup" in call.traits and call.method == "POST":
        _set_what_stays(draft, call)


def _set_what_stays(draft: Draft, thing: Call) -> None:
    if isinstance(thing.body, dict) and "{" not in draft.quote(thing):
        unset = _fields_that_stay(draft) - {*thing.body}
        for name, schema in settable(draft, "POST", thing.route).items():
            if name in unset and not name.lower().endswith("id"):
                thing.body = {**thing.body, name: _unusual_value(draft, name, schema)}


def _fields_that_stay(draft: Draft) -> set[str]:
    """Those that are held against an earlier value."""
    checks = (check for call in draft.calls for check in call.checks if check["op"] == "equals")
    return {str(one.get("at")).rpartition(".")[2] for one in checks if "${" in str(one["value"])}


def _unusual_value(draft: Draft, name: str, schema: Mapping[str, Any]) -> Any:
    """A valid value other than the default, where that is known."""
    if schema.get("type") == "boolean":
        return not schema.get("default", False)
    others = [one for one in schema.get("enum", ())[::-1] if one != schema.get("default")]
    plain = {key: one for key, one in schema.items() if key != "default"}
    return others[0] if others else freshened(draft, name, valid_value(name, plain), draft.next_serial())
