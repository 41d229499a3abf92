"""A 2xx alone does not show that someone "can delete" or "can change" a thing: it may have done nothing."""

import re

from holdout.plan.placeholders import placeholders_in
from holdout.plan.statuses import statuses_asked
from holdout.plan.types import Check, Request, Step
from holdout.plan.world import World, credentials_in

_ABLE = re.compile(r"(?i)\b(can|able|allowed|permitted|may)\b")
_ANSWERS = Check(of="status", op="one_of", value=["2xx", 404, 410])


def with_effects_seen(steps: list[Step], world: World) -> list[Step]:
    """The thing is read before and after such a request, and must not read the same."""
    seen: list[Step] = []
    for at, step in enumerate(steps):
        read = _read_of(step, steps[:at], world) if isinstance(step, Request) and _is_a_claim(step) else None
        if read is None or any(_looks_at(read.path, later) for later in steps[at + 1 :]):
            seen.append(step)
            continue
        name = f"before_step_{at}"
        differs = Check(of="body", op="not_equals", value=f"${{{name}}}")
        before = read.model_copy(update={"capture": {name: "body"}})
        seen += [before, step, read.model_copy(update={"checks": [_ANSWERS, differs]})]
    return seen


def _is_a_claim(step: Request) -> bool:
    is_new = any(name == "unique" for name, _ in placeholders_in(step.json_body))
    changes = step.method == "DELETE" or (step.method in ("PUT", "PATCH") and is_new)
    claims = any(check.of == "status" and _ABLE.search(check.quote) for check in step.checks)
    asked = statuses_asked(step)
    # A 202 promises the effect only for later.
    return changes and claims and "2xx" in asked and "202" not in asked


def _looks_at(path: str, step: Step) -> bool:
    return isinstance(step, Request) and step.method == "GET" and step.path == path and bool(step.checks)


def _read_of(step: Request, earlier: list[Step], world: World) -> Request | None:
    """Of the thing, or else of its list, by whoever made it. None if it is not ours or nothing shows it."""
    used = {name for name, _ in placeholders_in(step.path)}
    makers = [one for one in earlier if isinstance(one, Request) and used & set(one.capture)]
    if not makers or not step.path.rstrip("/").endswith("}"):
        return None
    maker = makers[-1]
    for path in (step.path, maker.path):
        if (route := world.operation("GET", path)) and not route.query:
            actor = step.actor if maker.fallback_actors else maker.actor
            reader = world.actor_for("GET", path) or actor
            return Request(method="GET", path=path, headers=credentials_in(maker.headers), actor=reader)
    return None
