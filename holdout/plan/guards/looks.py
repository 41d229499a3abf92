"""How to look at what a request did: by which read, and for which value."""

import re
from collections.abc import Iterator
from typing import Any

from holdout.plan.english import VERBS_OF_PARTICIPLES, name_parts, root, singular
from holdout.plan.operation import Operation
from holdout.plan.placeholders import placeholders_in
from holdout.plan.shapes import fields_answered
from holdout.plan.soundness.links import state_after
from holdout.plan.types import Check, Request, Step
from holdout.plan.world import World, credentials_in

_ACTION = re.compile(r"(.*\})/[\w-]*[^s\W](/?)")
_SECRET = re.compile(r"(?i)pass|secret|token|key|pin\b")


def maker_of(step: Request, earlier: list[Step]) -> Request | None:
    """The request that made the one thing that the step is about."""
    used = {name for name, _ in placeholders_in(step.path)}
    makers = [one for one in earlier if isinstance(one, Request) and used & set(one.capture)]
    return makers[-1] if makers and step.path.rstrip("/").endswith("}") else None


def read_of(step: Request, maker: Request, path: str, world: World) -> Request | None:
    """By whoever made the thing, unless the route is someone else's."""
    route = world.operation("GET", path)
    if not route or route.query:
        return None
    reader = world.actor_for("GET", path) or (step.actor if maker.fallback_actors else maker.actor)
    return Request(method="GET", path=path, headers=credentials_in(maker.headers), actor=reader)


def is_a_collection(path: str) -> bool:
    last = "".join(name_parts(path.rstrip("/").rpartition("/")[2])[-1:])
    return singular(last) != last


def is_read_later(path: str, later: list[Step]) -> bool:
    reads = (one for one in later if isinstance(one, Request) and one.method == "GET")
    return any(one.path == path and one.checks for one in reads)


def new_values(step: Request, maker: Request | None = None) -> dict[str, Any]:
    """The fields that it sends with a value that nothing had, or that its thing was made without."""
    sent = step.json_body if isinstance(step.json_body, dict) else {}
    was = maker.json_body if maker and isinstance(maker.json_body, dict) else {}
    return {
        name: value
        for name, value in sent.items()
        if not isinstance(value, dict | list)
        and was.get(name) != value
        and (codes_in(value) or (name in was and "${" not in f"{value} {was[name]}"))
    }


def codes_in(value: Any) -> list[str]:
    return [f"${{unique:{key}}}" for kind, key in placeholders_in(value) if kind == "unique"]


def signs_of(values: dict[str, Any], route: Operation | None) -> Iterator[Check]:
    """Guards that a read shows these values, wherever it keeps them and in any letter case."""
    shown = documented_fields(route)
    for name, value in values.items():
        if _SECRET.search(name) or (shown and name not in shown):
            continue
        if codes := codes_in(value):
            yield Check(of="body", op="matches", value=f"(?i){codes[0]}")
        elif re.fullmatch(r"\w+ \w+", f"{name} {value}") and value is not None:
            yield Check(of="body", op="matches", value=rf'(?i)"{name}"\s*:\s*"?{value}\b')


def documented_fields(route: Operation | None) -> set[str]:
    return {name for name, _ in fields_answered(route)}


def without_its_action(step: Request) -> Request:
    """POST /kilns/${id}/retire is about the kiln."""
    action = _ACTION.fullmatch(step.path) if step.method == "POST" else None
    return step.model_copy(update={"path": action[1] + action[2]}) if action else step


def state_reached(action: Request, read: Operation, world: World) -> dict[str, Any]:
    """The documented state or flag that is named after the action, or that its summary promises."""
    verb = [root(part) for part in name_parts(action.path.rstrip("/").rpartition("/")[2])]
    operation = world.operation("POST", action.path)

    def is_its_result(word: str) -> bool:
        parts = [root(VERBS_OF_PARTICIPLES.get(part, part)) for part in name_parts(word)]
        return parts in (verb, ["be", *verb]) or bool(operation and word == state_after(operation))

    reached: dict[str, Any] = {}
    for name, schema in fields_answered(read):
        if name in ("status", "state") and isinstance(schema, dict):
            reached.update((name, state) for state in schema.get("enum", ()) if is_its_result(str(state)))
        elif isinstance(schema, dict) and schema.get("type") == "boolean" and is_its_result(name):
            reached[name] = True
    return reached
