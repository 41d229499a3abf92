"""A 2xx alone does not show that someone "can create" a thing: it may not have been stored."""

import re

from holdout.plan.guards.looks import documented_fields, is_a_collection, new_values, signs_of
from holdout.plan.operation import Operation
from holdout.plan.placeholders import placeholders_in
from holdout.plan.routes import id_sources, pattern_of
from holdout.plan.statuses import all_in_class, statuses_asked
from holdout.plan.types import ANONYMOUS, Check, Request, Step
from holdout.plan.world import World, credentials_in

_CLAIMS = re.compile(r"(?i)\b(can|able|allowed|permitted|may|creates?|(is|be|are|gets?) created)\b")
_MAKES_NOTHING = re.compile(r"(?i)\b((log|sign) ?in|search|query|set|change|update|validate|preview)\b")
_NAMES = ("name", "title", "label")


def with_creations_seen(steps: list[Step], world: World) -> list[Step]:
    """The new thing is read, or else its list must have grown."""
    seen: list[Step] = []
    for at, step in enumerate(steps):
        if isinstance(step, Request) and _is_a_claim(step) and not _is_looked_for(step, steps[at + 1 :]):
            seen += _by_its_id(step, f"made_{at}", world) or _by_its_list(step, f"had_{at}", world) or [step]
        else:
            seen.append(step)
    return seen


def _is_a_claim(step: Request) -> bool:
    asked = statuses_asked(step)
    # A 202 promises the effect only for later.
    if step.method != "POST" or step.repeat > 1 or not all_in_class(asked, "2") or "202" in asked:
        return False
    said = " ".join(check.quote for check in step.checks)
    return bool(_CLAIMS.search(said)) and not _MAKES_NOTHING.search(f"{step.quote} {said}")


def _is_looked_for(step: Request, later: list[Step]) -> bool:
    return any(
        one.path.startswith(step.path) or any(name in step.capture for name, _ in placeholders_in(one.path))
        for one in later
        if isinstance(one, Request) and one.method == "GET"
    )


def _by_its_id(step: Request, name: str, world: World) -> list[Step]:
    collection = step.path.rstrip("/")
    route = world.operations.get(("GET", f"{pattern_of(world.template('POST', collection))}/{{}}"))
    if not route or not (read := _read(step, route, world)):
        return []
    sources = id_sources(collection, route.path.rstrip("}").rpartition("{")[2])
    shown = documented_fields(world.operation("POST", collection))
    if shown and shown.isdisjoint(source.rpartition(".")[2] for source in sources):
        return []
    # An app that stores nothing may still answer with the id of an older thing.
    names = {field: value for field, value in new_values(step).items() if field in _NAMES}
    path = f"{collection}/${{{name}}}{'/' * world.ends_in_a_slash(route.path)}"
    return [
        step.model_copy(update={"capture": {**step.capture, name: sources}}),
        read.model_copy(update={"path": path, "checks": [*signs_of(names, route)][:1]}),
    ]


def _by_its_list(step: Request, name: str, world: World) -> list[Step]:
    route = world.operations.get(("GET", pattern_of(world.template("POST", step.path))))
    if not (route and is_a_collection(step.path)) or not (read := _read(step, route, world)):
        return []
    has_grown = Check(of="list", length=True, op="gt", value=f"${{{name}}}")
    before = read.model_copy(update={"capture": {name: "count"}})
    return [before, step, read.model_copy(update={"checks": [has_grown]})]


def _read(step: Request, route: Operation, world: World) -> Request | None:
    """By whoever made the thing, unless the route is someone else's. A stranger may not be let in."""
    actor = world.actor_for("GET", route.path) or step.actor
    if route.query or (actor == ANONYMOUS and not world.is_public("GET", route.path)):
        return None
    return Request(method="GET", path=step.path, headers=credentials_in(step.headers), actor=actor)
