"""Adds what keeps a plan from passing for the wrong reason. It runs after any planner, and adds nothing twice."""

import re
from collections.abc import Iterator
from typing import Any

from holdout.plan.placeholders import GENERATORS, placeholders_in
from holdout.plan.routes import pattern_of
from holdout.plan.statuses import all_in_class, statuses_of
from holdout.plan.types import ANONYMOUS, BAD_CREDENTIALS, OTHER_USER, SIGNED_IN, Check, Plan, Request, Step, Twin
from holdout.plan.world import World

_OUTSIDERS = (ANONYMOUS, BAD_CREDENTIALS, OTHER_USER)


def with_guards(plan: Plan, body: str, world: World) -> tuple[Plan, list[str]]:
    """The guarded plan, and the doubts that no guard could settle."""
    steps: list[Step] = []
    doubts = []
    for step in plan.steps:
        if isinstance(step, Request):
            step = _with_twin(step, steps, body, world)
            if step.twin is None and _needs_twin(step, steps, body):
                doubts.append(
                    f"{step.method} {pattern_of(step.path)} is refused, but no valid twin shows why. "
                    "Show a valid request in another criterion, or pass --context"
                )
            step = _with_checks(step, _guards_of(step))
            for place, guard in _earlier_sightings(step, steps):
                if guard not in steps:
                    steps.insert(place, guard)
        steps.append(step)
    return plan.model_copy(update={"steps": steps}), doubts


def _statuses(step: Request) -> list[str]:
    asked = (one for one in step.checks if one.of == "status" and one.op in ("equals", "one_of") and one.times is None)
    return [status for check in asked for status in statuses_of(check.value)]


def _is_made_up(step: Request, body: str) -> bool:
    """Whether its body is ours rather than spelled out by the criterion."""
    if step.text is not None:
        return step.text.strip().replace("$${", "${") not in body
    sent = step.json_body if step.form is None else step.form
    if sent is None:
        return False
    spelled = all(str(key) in body for key in sent) if isinstance(sent, dict) else True
    generated = any(name in GENERATORS for name, _ in placeholders_in(sent))
    return generated or not spelled or not re.search(r"[{\[]|\w=|\|", re.sub(r"/\S*", "", body))


def _needs_twin(step: Request, earlier: list[Step], body: str) -> bool:
    statuses = _statuses(step)
    if not all_in_class(statuses, "4") or all_in_class(statuses, "405", "429") or not any(one.quote for one in step.checks):
        return False
    if step.actor in _OUTSIDERS or "403" in statuses and step.actor or "${unknown:" in f"{step.path} {step.json_body}":
        return True
    route = (step.method, pattern_of(step.path))
    shown_to_work = any(
        isinstance(one, Request) and (one.method, pattern_of(one.path)) == route and not all_in_class(_statuses(one), "4")
        for one in earlier
    )
    state_is_the_cause = all_in_class(statuses, "404", "409", "410", "412", "423") and any(one.quote for one in earlier)
    return step.assumed and not shown_to_work and not state_is_the_cause


def _with_twin(step: Request, earlier: list[Step], body: str, world: World) -> Request:
    if not step.assumed and _is_made_up(step, body):
        step = step.model_copy(update={"assumed": True})
    bounced = step.actor in _OUTSIDERS and (all_in_class(_statuses(step), "3") or any(one.of == "redirect" for one in step.checks))
    if not (bounced or _needs_twin(step, earlier, body)):
        return step
    valid: dict[str, Any] = {}
    if "${unknown:" in step.path:
        valid["path"] = step.path.replace("${unknown:", "${")
    if step.actor in _OUTSIDERS:
        spelled_out = world.credential_headers if not world.actors else {}
        valid |= {"headers": {**step.headers, **spelled_out}} if spelled_out else {"actor": SIGNED_IN}
    elif "403" in _statuses(step) and step.actor and (allowed := _someone_allowed(step, earlier, world)):
        valid["actor"] = allowed
    twin = {**valid, **(step.twin.model_dump(exclude_none=True) if step.twin else {})}
    return step.model_copy(update={"twin": Twin(**twin)}) if twin else step


def _someone_allowed(step: Request, earlier: list[Step], world: World) -> str | None:
    """The thing's owner if that is someone else; otherwise an actor who is not just another of the same role."""
    first = world.actors[0] if world.actors else None
    refused = first if step.actor == SIGNED_IN else step.actor
    makers = [first if one.actor == SIGNED_IN else one.actor for one in earlier if isinstance(one, Request) and one.method == "POST"]
    if makers and makers[-1] not in (None, refused):
        return makers[-1]
    others = [actor for actor in world.actors if str(refused) not in actor and actor not in str(refused)]
    return min(others, key=lambda actor: "admin" not in actor, default=None)


def _guards_of(step: Request) -> Iterator[Check]:
    if _statuses(step) == ["4xx"] and step.twin is None and "${" not in step.path:
        # Without a twin, "rejected" would hold on an app that has no such route, or that wants a token.
        yield Check(of="status", op="none_of", value=[401, 404, 405])
    for check in (one for one in step.checks if one.quote):
        if check.length and check.op in ("le", "lt") and type(check.value) is int and check.of == "list":
            # "At most 50" proves nothing on a list that never got near 50.
            yield Check(of="list", at=check.at, length=True, op="ge", value=check.value - (check.op == "lt"))
        if check.items == "none" and not _captured_in(check.value):
            yield Check(of=check.of, at=check.at, op="not_empty")
        if check.op in ("absent", "not_contains") and check.of == "json" and check.at.startswith("$..") and not check.items:
            yield Check(of="json", at="$", op="not_empty")


def _with_checks(step: Request, guards: Iterator[Check]) -> Request:
    new = [guard for guard in guards if guard not in step.checks]
    return step.model_copy(update={"checks": [*step.checks, *new]}) if new else step


def _captured_in(value: Any) -> bool:
    return any(name not in GENERATORS or name == "unique" for name, _ in placeholders_in(value))


def _earlier_sightings(step: Request, earlier: list[Step]) -> Iterator[tuple[int, Request]]:
    """Reads that show that the step's checks had something to fail on, each with its place in the plan."""
    if step.method != "GET":
        return
    read = Request(method="GET", path=step.path, query=step.query, headers=step.headers, actor=step.actor)
    unfiltered = read.model_copy(update={"query": {}})
    for check in (one for one in step.checks if one.quote):
        cause = _cause_of_vanishing(earlier, [step.path, check.value])
        if check.of == "status" and all_in_class(_statuses(step), "404", "410") and cause and not step.twin:
            yield cause, read
        elif _captured_in(check.value) and (check.items == "none" or check.op == "not_contains"):
            there = check.model_copy(update={"quote": "", **({"items": "some"} if check.items == "none" else {"op": "contains"})})
            owner = next((one.actor for one in earlier if isinstance(one, Request) and one.method == "POST"), step.actor)
            if cause:
                yield cause, read.model_copy(update={"checks": [there]})
            elif owner != step.actor and check.of != "body":
                yield len(earlier), read.model_copy(update={"checks": [there], "actor": owner})
        elif check.items == "each" and check.op == "equals" and str(check.value).lower() in map(str.lower, map(str, step.query.values())):
            others = check.model_copy(update={"quote": "", "items": "some", "op": "not_equals"})
            yield len(earlier), unfiltered.model_copy(update={"checks": [others]})
        elif check.length and type(check.value) is int and 0 < check.value < 10 and str(check.value) in step.query.values():
            yield len(earlier), unfiltered.model_copy(update={"checks": [check.model_copy(update={"quote": "", "op": "gt"})]})


def _cause_of_vanishing(earlier: list[Step], thing: Any) -> int:
    """The place of the last step that could have removed the thing since it was made; 0 if there is none."""
    names = {name for name, _ in placeholders_in(thing)}
    made = max((at for at, step in enumerate(earlier) if names & set(getattr(step, "capture", ()))), default=None)
    if made is None:
        return 0
    causes = (at for at, step in enumerate(earlier) if at > made and step.quote and getattr(step, "method", "") not in ("GET", "POST") + () or at > made and step.quote and getattr(step, "method", "") == "POST" and "${" in getattr(step, "path", ""))
    return max(causes, default=0)
