"""Turns a draft into a plan, once every phrase is read and the expected statuses are known."""

import re
from typing import Any

from holdout import exact_json
from holdout.plan.grammar.bodies import as_text
from holdout.plan.grammar.draft import Act, Call, Draft, Fields, Lasting
from holdout.plan.grammar.phrase import guard
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.grammar.seeding import seed_lists
from holdout.plan.statuses import all_in_class
from holdout.plan.types import ANONYMOUS, BAD_CREDENTIALS, OTHER_USER, SIGNED_IN
from holdout.plan.world import credentials_in


def finish(draft: Draft) -> list[Fields]:
    """The plan's steps. What keeps it from running is added to the draft's faults."""
    seal_group(draft)
    if any(not isinstance(change, Lasting) for change, _ in draft.standing):
        draft.faults.append("it describes a request but does not say where to send it")
    seed_lists(draft)
    for call in draft.calls:
        _split_repeats(draft, call)
        _doubt(draft, call)
    for call in draft.calls:
        _choose_actor(draft, call)
    return [_request(draft, step) if isinstance(step, Call) else _other(draft, step) for step in draft.steps]


def _split_repeats(draft: Draft, call: Call) -> None:
    """ "Sent twice, it returns 409" speaks of the last response."""
    if (
        call.repeat > 1
        and not call.concurrent
        and "each" not in call.traits
        and (call.refused or "last" in call.traits)
    ):
        draft.before(
            call, Call(**{**vars(call), "repeat": call.repeat - 1, "checks": [], "capture": {}, "twin": None})
        )
        call.repeat = 1


def _doubt(draft: Draft, call: Call) -> None:
    if "tentative" in call.traits and not call.refused:
        draft.faults.append(
            f"it does not say which request to send. If it is {call.method} {call.route}, say so"
        )
    if not call.refused or not call.span:
        return
    if "role" in call.traits and all_in_class(call.statuses, "401", "403", "404"):
        draft.faults.append("it is about a role that no actor in the settings is named after")
    if "relaxed" in call.traits and "400" in call.statuses:
        draft.faults.append("its body is not valid JSON. Say so if that is the point, or quote the keys")
    has_a_cause = call.changes or call.query or call.unknown is not None or call.twin or call.repeat > 1
    if has_a_cause or any(step.span for step in draft.steps[: draft.steps.index(call)]):
        return
    if "${" in call.path and not all_in_class(call.statuses, "401", "405"):
        draft.faults.append("it expects a refusal but does not say what is wrong with the request")
    elif not all_in_class(call.statuses, "401", "403"):
        call.body = None  # No body was asked for, and a valid one would not be refused.


def _choose_actor(draft: Draft, call: Call) -> None:
    world = draft.world
    if call.actor or credentials_in(call.headers):
        return
    if "setup" in call.traits or not call.span:
        # What is set up belongs to whoever the criterion goes on to act as, unless they are the outsider.
        later = [
            one for one in draft.calls[draft.calls.index(call) :] if one.span and "setup" not in one.traits
        ]
        actor = later[0].actor if later else None
        outsider = actor in (ANONYMOUS, BAD_CREDENTIALS, OTHER_USER) or (later and "403" in later[0].statuses)
        call.actor = actor if actor and not outsider else SIGNED_IN if world.actors else None
        required = world.actor_for(call.method, call.route) if call.method != "GET" else None
        call.actor = required if required in world.actors[1:] else call.actor
        if later and not world.actors:
            call.headers = {**credentials_in(later[0].headers), **call.headers}
        return
    previous = [one for one in draft.earlier(call) if one.span and one.actor and not one.refused]
    if "401" in call.statuses:
        return
    if previous and "setup" not in previous[0].traits:
        call.actor = previous[0].actor
    elif (
        (required := world.actor_for(call.method, call.route))
        and "403" not in call.statuses
        and call.method != "GET"
    ):
        call.actor = required
    elif world.actors and (world.is_secured(call.method, call.route) or previous or "${" in call.path):
        call.actor = SIGNED_IN


def _request(draft: Draft, call: Call) -> Fields:
    limited = any("429" in one.statuses for one in draft.calls)
    if limited and call.span and not call.statuses and not call.capture:
        call.checks.append(guard(of="status", op="none_of", value=[429, "5xx"]))
    body = _numbered(call.body) if call.repeat > 1 and (limited or "distinct" in call.traits) else call.body
    twin = call.twin if call.refused else None
    if twin and call.form and "json_body" in twin:
        twin = {**twin, "json_body": None, "form": _as_form(twin["json_body"])}
    return {
        "do": "request",
        "quote": draft.text[slice(*call.span)] if call.span else "",
        "method": call.method,
        "path": call.path,
        "query": call.query,
        "headers": call.headers,
        **({"form": _as_form(body)} if call.form and isinstance(body, dict) else {"json_body": body}),
        "text": call.text,
        "actor": call.actor,
        "repeat": call.repeat,
        "concurrent": call.concurrent,
        "poll_seconds": call.poll_seconds,
        "capture": call.capture,
        "checks": call.checks,
        "twin": twin,
    }


def _as_form(body: dict[str, Any]) -> dict[str, str]:
    return {name: as_text(value) for name, value in body.items()}


def _numbered(body: Any) -> Any:
    """Each repeat gets values of its own, so that none is refused as a duplicate."""
    return exact_json.loads(re.sub(r"(\$\{unique:[\w.+-]+\})", r"\1${n}", exact_json.dumps(body)))


def _other(draft: Draft, act: Act) -> Fields:
    checks = {"checks": act.checks} if act.checks else {}
    return {"quote": draft.text[slice(*act.span)] if act.span else "", **act.fields, **checks}
