"""Adds what keeps a plan from passing for the wrong reason, after any planner and never twice."""

import re
from collections.abc import Iterator

from holdout.plan.guards.creations import with_creations_seen
from holdout.plan.guards.earlier import earlier_reads, refers_back, was_seen
from holdout.plan.guards.editors import with_other_editors
from holdout.plan.guards.effects import with_effects_seen
from holdout.plan.guards.no_ops import with_changes_seen
from holdout.plan.guards.stored import with_changes_read_back
from holdout.plan.guards.twins import (
    is_barred_for_now,
    is_made_up,
    needs_twin,
    real_thing_for,
    with_twin,
    without_a_spent_twin,
)
from holdout.plan.routes import pattern_of
from holdout.plan.statuses import all_in_class, statuses_asked, statuses_of
from holdout.plan.types import ANONYMOUS, BAD_CREDENTIALS, Check, Plan, Request, Step
from holdout.plan.world import World

_A_VISITOR = re.compile(r"\W*Given\W+an? (visitor|guest|passer-by)\b")


def with_guards(plan: Plan, body: str, world: World) -> tuple[Plan, list[str]]:
    """The guarded plan, and the doubts that no guard could settle."""
    steps: list[Step] = []
    doubts: list[str] = []
    for at, step in enumerate(plan.steps):
        if isinstance(step, Request):
            step = _guarded(step, steps, body, world)
            doubts += _doubts(step, steps, world)
            step = without_a_spent_twin(step, plan.steps[at + 1 :])
        steps.append(step)
    steps, no_ops = with_changes_seen(steps, body, world)
    steps = with_creations_seen(with_effects_seen(steps, world), world)
    steps = with_other_editors(with_changes_read_back(steps, body, world), world)
    return plan.model_copy(update={"steps": steps}), doubts + no_ops


def _guarded(step: Request, earlier: list[Step], body: str, world: World) -> Request:
    """Also adds to `earlier` the steps that must come first."""
    if not step.assumed and is_made_up(step, body):
        step = step.model_copy(update={"assumed": True})
    if step.quote and step.actor is None and _is_a_visitors(step, body, world):
        step = step.model_copy(update={"actor": ANONYMOUS})
    if not earlier and (real := real_thing_for(step, world)):
        earlier.append(real[0])
        step = step.model_copy(update={"twin": real[1]})
    step = with_twin(step, earlier, world)
    for place, read in earlier_reads(step, earlier):
        if read not in earlier:
            earlier.insert(place, read)
    guards = [guard for guard in _guards_of(step, earlier) if guard not in step.checks]
    return step.model_copy(update={"checks": [*step.checks, *guards]}) if guards else step


def _is_a_visitors(step: Request, body: str, world: World) -> bool:
    """With the default actor's credentials, it would pass on an app that lets no visitor in."""
    visitor = _A_VISITOR.match(body)
    is_public = world.actors and world.is_public(step.method, step.path)
    return bool(visitor and is_public and not world.actors_in_role(visitor[1]))


def _guards_of(step: Request, earlier: list[Step]) -> Iterator[Check]:
    asked = statuses_asked(step)
    if asked == ["4xx"] and step.twin is None and "${" not in step.path:
        # Without a twin, "rejected" would hold on an app that has no such route, or that wants a token.
        signs_in = "password" in str(step.json_body)
        yield Check(of="status", op="none_of", value=[404, 405] if signs_in else [401, 404, 405])
    elif asked == ["4xx"] and step.twin is None and _is_there_to_refuse(step, earlier):
        yield Check(of="status", op="none_of", value=[401, 403, 404, 405])
    for check in (one for one in step.checks if one.quote):
        if check.of == "status" and not asked and not step.twin and "unknown:" not in step.path:
            # "Never a 500" would hold on an app that has no such route, and "not 200" on one that crashes.
            named = statuses_of(check.value)
            doubtful = _doubtful_answers(step, named, earlier)
            if unnamed := [one for one in doubtful if str(one) not in named and check.times is None]:
                yield Check(of="status", op="none_of", value=unnamed)
        elif check.of == "status" and not asked:
            yield Check(of="status", op="none_of", value=["5xx"])
        if (
            check.length
            and check.op in ("le", "lt")
            and type(check.value) is int
            and (check.of == "list" or check.at in ("$.items", "$.data", "$.results"))
            and not check.items
        ):
            # "At most 50" proves nothing on a list that never got near 50.
            yield Check(
                of=check.of, at=check.at, length=True, op="ge", value=check.value - (check.op == "lt")
            )
        if check.items == "none" and not (refers_back(check.value) or was_seen(step, check, earlier)):
            yield Check(of=check.of, at=check.at, op="not_empty")
        if check.op == "absent" and check.at.startswith("$.."):
            yield Check(of="json", at="$", op="not_empty")


def _is_there_to_refuse(step: Request, earlier: list[Step]) -> bool:
    """It is the body or the thing's state that is at fault, and not the sender or the route."""
    is_gone = any(getattr(one, "method", "") == "DELETE" for one in earlier)
    return is_barred_for_now(step, earlier) or (step.json_body is not None and not is_gone)


def _doubtful_answers(step: Request, denied: list[str], earlier: list[Step]) -> list[int | str]:
    """Where a success is denied, a 405 refuses a change, and a 404 what was read before."""
    if not all_in_class(denied, "2"):
        return [*[401] * (not _may_earn_a_401(step)), 404, 405, "5xx"]
    was_read = any(
        isinstance(one, Request) and (one.method, one.path) == (step.method, step.path) for one in earlier
    )
    return [*[404] * (not was_read), *[405] * (step.method in ("GET", "POST")), "5xx"]


def _may_earn_a_401(step: Request) -> bool:
    """Any other request that gets one was stopped before it could go wrong."""
    sent = f"{step.path} {step.query} {step.headers} {step.json_body} {step.form} {step.text}"
    signs_in = re.search(r"(?i)pass|auth|token|key|cookie|session|(log|sign)-?in", sent)
    return step.actor in (ANONYMOUS, BAD_CREDENTIALS) or bool(signs_in)


def _doubts(step: Request, earlier: list[Step], world: World) -> Iterator[str]:
    request = f"{step.method} {pattern_of(step.path)}"
    if step.twin is None and needs_twin(step, earlier, world):
        yield (
            f"{request} is refused, but no valid twin shows why. "
            "Show a valid request in another criterion, or pass --context"
        )
    updates = step.method in ("PATCH", "PUT") and not all_in_class(statuses_asked(step), "4")
    if updates and step.quote and step.json_body and isinstance(step.json_body, dict):
        makers = [one for one in earlier if isinstance(one, Request) and one.assumed and one.method == "POST"]
        was = makers[-1].json_body if makers and makers[-1] is earlier[-1] else None
        if isinstance(was, dict) and all(was.get(name) == value for name, value in step.json_body.items()):
            yield f"{request} changes no value that the set-up gave, so it would pass if it did nothing"
