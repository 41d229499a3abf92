"""A status alone does not show that someone can, or cannot, change a thing. The app may do otherwise."""

import re
from typing import Any

from holdout.plan.guards.looks import (
    codes_in,
    documented_fields,
    is_a_collection,
    is_read_later,
    maker_of,
    new_values,
    read_of,
    signs_of,
    state_reached,
    without_its_action,
)
from holdout.plan.statuses import all_in_class, statuses_asked
from holdout.plan.types import Check, Request, Step
from holdout.plan.world import World

_ABLE = re.compile(r"(?i)\b(can|able|allowed|permitted|may)\b")
_UNABLE = re.compile(
    r"(?i)\b(cannot|can't|unable|(not|never) (be )?(able|allowed|permitted|removable|deletable)"
    r"|not (create|add|delete|remove))\b"
)
_ANSWERS = Check(of="status", op="one_of", value=["2xx", 404, 410])


def with_effects_seen(steps: list[Step], world: World) -> list[Step]:
    seen: list[Step] = []
    for at, step in enumerate(steps):
        around: list[Request] = []
        if isinstance(step, Request) and step.repeat == 1:
            maker, asked = maker_of(step, steps[:at]), statuses_asked(step)
            said = " ".join(check.quote for check in step.checks if check.of == "status")
            # A 202 promises the effect only for later.
            if maker and _ABLE.search(said) and all_in_class(asked, "2") and "202" not in asked:
                around = _done(step, maker, f"before_step_{at}", world)
            elif _UNABLE.search(said) and all_in_class(asked, "4") and step.twin:
                around = _not_moved(step, steps[:at], world) or _not_done(
                    step, maker, f"before_step_{at}", world
                )
        seen += around if around and not is_read_later(around[-1].path, steps[at + 1 :]) else [step]
    return seen


def _done(step: Request, maker: Request, name: str, world: World) -> list[Request]:
    """The thing, or else its list, is read before and after, and must not read the same."""
    changes = new_values(step, maker) if step.method in ("PUT", "PATCH") else {}
    read = read_of(step, maker, step.path, world) or read_of(step, maker, maker.path, world)
    if not read or not (changes or step.method == "DELETE"):
        return []
    differs = Check(of="body", op="not_equals", value=f"${{{name}}}")
    # A new `updated_at` is a difference too.
    signs = [*signs_of(changes, world.operation("GET", read.path))][:1]
    before = read.model_copy(update={"capture": {name: "body"}})
    return [before, step, read.model_copy(update={"checks": [_ANSWERS, differs, *signs]})]


def _not_done(step: Request, maker: Request | None, name: str, world: World) -> list[Request]:
    """An app may act first and refuse afterwards. Whoever sends the twin may look."""
    if not (step.twin and step.twin.actor):
        return []
    allowed = step.model_copy(update={"actor": step.twin.actor, "headers": {}})
    read, values = read_of(allowed, maker or allowed, step.path, world), new_values(step, maker)
    checks: list[Check] = []
    if maker and step.method == "DELETE":
        checks = [Check(of="status", op="equals", value="2xx")]
        if read and (field := _its_state(read, world)):  # What is deleted may only change its state.
            checks.append(
                Check(of="json", at=f"$.{field}", envelopes=["data"], op="equals", value=f"${{{name}}}")
            )
            before = read.model_copy(update={"capture": {name: [f"$.{field}", f"$.data.{field}"]}})
            return [before, step, read.model_copy(update={"checks": checks})]
    elif maker and step.method in ("PUT", "PATCH"):
        members = ({field: value} for field, value in (values or _plain_values(step)).items())
        checks = [Check(of="json", at="$", loose=True, op="not_contains", value=one) for one in members]
    elif step.method == "POST" and (codes := codes_in(values)):
        checks = [Check(of="body", op="not_contains", value=codes[0])]
    elif step.method == "POST" and read and is_a_collection(step.path):
        as_long = Check(of="list", length=True, op="equals", value=f"${{{name}}}")
        before = read.model_copy(update={"capture": {name: "count"}})
        return [before, step, read.model_copy(update={"checks": [as_long]})]
    return [step, read.model_copy(update={"checks": checks})] if read and checks else []


def _not_moved(step: Request, earlier: list[Step], world: World) -> list[Request]:
    """The same for an action, which leaves a state that is named after it."""
    about = without_its_action(step)
    maker, route = maker_of(about, earlier), world.operation("GET", about.path)
    is_the_first = not any(getattr(one, "path", "") == step.path for one in earlier)
    if about is step or not (maker and route and is_the_first and step.twin and step.twin.actor):
        return []
    allowed = step.model_copy(update={"actor": step.twin.actor})
    read, states = read_of(allowed, maker, about.path, world), state_reached(step, route, world)
    if not states:  # It may set a field instead, as /reprice does.
        states = {
            name: one for name, one in new_values(step, maker).items() if name in documented_fields(route)
        }
    checks = [
        Check(of="json", at="$", loose=True, op="not_contains", value=dict([one])) for one in states.items()
    ]
    return [step, read.model_copy(update={"checks": checks})] if read and checks else []


def _its_state(read: Request, world: World) -> str | None:
    return min({"status", "state"} & documented_fields(world.operation("GET", read.path)), default=None)


def _plain_values(step: Request) -> dict[str, Any]:
    """The numbers and texts that it sends. A boolean or a blank is likely to be there by default."""
    sent = step.json_body if isinstance(step.json_body, dict) else {}
    return {name: one for name, one in sent.items() if one and not isinstance(one, dict | list | bool)}
