"""Makes one field of a valid request wrong, and keeps the valid one as its twin."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from holdout.plan.examples import valid_value
from holdout.plan.grammar.bodies import QUERY_METHODS, as_text, need_body
from holdout.plan.grammar.draft import Call, Change, Draft
from holdout.plan.grammar.sealing import SIGN_IN_ROUTE, fill_values, freshened, made, make

LEFT_OUT = object()
DUPLICATE = object()
A_NUMBER = 12345


NOT_VALID = "not-valid"
STARTS = re.compile(r"(?i)start|from|arriv|begin|check_?in")
ENDS = re.compile(r"(?i)end|until|depart|check_?out")


def schema_of(draft: Draft, call: Call, name: str) -> Mapping[str, Any] | None:
    operation = draft.world.operation(call.method, call.route)
    schema: Mapping[str, Any] | None = (
        ((operation and operation.schema) or {}).get("properties", {}).get(name)
    )
    return schema


def flaw_in(name: str, flaw: Callable[[Any], Any], sure: bool) -> Change:
    def change(draft: Draft, call: Call) -> None:
        if call.method in QUERY_METHODS:
            _flaw_in_query(draft, call, name, flaw(""), sure)
            return
        body, schema = need_body(draft, call), schema_of(draft, call, name)
        valid = body.get(name, valid_value(name, schema) if schema else None)
        value = flaw(valid)
        # "Invalid" means something only where we can tell what is valid.
        vague = value is NOT_VALID and not _has_a_form(name, schema or {})
        vague |= value is DUPLICATE and isinstance(valid, list)  # Within the list, or of another's?
        vague |= value is NOT_VALID and name == "password" and not SIGN_IN_ROUTE.search(call.route)
        vague |= (
            type(value) is int and value != A_NUMBER and isinstance(valid, list | str)
        )  # "Over 10" of what?
        vague |= str(value).startswith("${date") and type(valid) is int
        # They would be refused for their letters, whatever their number.
        vague |= str(value).startswith("${chars") and not _takes_small_letters(schema or {})
        if (valid is None and body) or vague:
            draft.faults.append(
                f"what a {'bad' if vague else 'valid'} `{name}` is like is unknown. Spell out a value"
            )
        if name.lower().endswith("id") and value is NOT_VALID:
            draft.faults.append(f"what an unknown `{name}` is like is unknown. Spell out a value")
        call.twin = call.twin or {"json_body": {**body, name: valid}}
        if value is DUPLICATE:
            value = _taken(draft, call, name, valid)
            if name not in body and "json_body" in call.twin:  # The twin must not repeat it too.
                call.twin["json_body"][name] = freshened(draft, name, valid, draft.next_serial())
        if str(value).startswith("${date") and STARTS.match(name):
            # The end goes with it, or the refusal could be of a span of years.
            ends = (key for key in body if ENDS.match(key))
            body |= dict.fromkeys(ends, value.replace(":-30}", ":-29}").replace(":30}", ":31}"))
        call.body = {key: item for key, item in {**body, name: value}.items() if item is not LEFT_OUT}

    return change


def _takes_small_letters(schema: Mapping[str, Any]) -> bool:
    return "pattern" not in schema or bool(re.search(r"a-z|\\[wS]|(?<!\\)\.|\[\^", str(schema["pattern"])))


def _has_a_form(name: str, schema: Mapping[str, Any]) -> bool:
    typed = schema.get("type", "string") != "string" or {"enum", "format", "pattern"} & set(schema)
    return bool(typed) or name.lower().endswith(("email", "url", "date", "_at", "password"))


def _flaw_in_query(draft: Draft, call: Call, name: str, value: Any, sure: bool) -> None:
    if name in call.query and value is not DUPLICATE:
        return  # The request spells out the bad value itself.
    operation = draft.world.operation(call.method, call.route)
    known = operation is not None and name in operation.query_names
    is_documented = operation and (operation.query_names or operation.responses)
    if not (sure or known) or value is DUPLICATE or (is_documented and not known):
        draft.faults.append(f"`{name}` is not known as a query parameter. Spell out the query")
    call.query[name] = None if value is LEFT_OUT or value is DUPLICATE else as_text(value)
    if operation and (known or value is not LEFT_OUT):
        call.twin = {"query": dict(operation.query)}


def _taken(draft: Draft, call: Call, name: str, valid: Any) -> Any:
    collection = call.route.rpartition("/")[0] if call.method != "POST" else call.route
    holders = made(draft, collection, call) if call.method == "POST" else []
    holder = holders[0] if holders else make(draft, collection, call)
    call.repeat -= call.repeat > 1 and not holders  # Of "two with the same label", that is the first.
    if call.method != "POST":
        make(draft, collection, call)
    if not isinstance(holder.body, dict):
        return valid
    holder.body = {name: fill_values(draft, holder, valid), **holder.body}
    return holder.body[name]
