"""A read through a route that the criterion never speaks of is our instrument, and may itself be broken."""

from collections.abc import Callable

from holdout.plan.english import roots
from holdout.plan.placeholders import placeholders_in
from holdout.plan.soundness.claims import overlap, places_of
from holdout.plan.soundness.spelling import name_roots, sent_by
from holdout.plan.statuses import all_in_class, statuses_asked
from holdout.plan.types import Check, Control, Plan, Request, Step
from holdout.plan.world import World

_ANSWERS_AT_ALL = Check(of="status", op="none_of", value=[405, "5xx"])
_OUTSIDERS = roots("other another anyone nobody")
_FILTERING = roots("search filter query find")
_PAGING = roots("limit offset page size cursor take skip sort order")


def without_needless_claims(plan: Plan, body: str, proves_as_much: Callable[[Plan], bool]) -> Plan:
    """A read-back is only a guard where a status has shown "is accepted", or where it is a bystander's."""
    for at, step in enumerate(plan.steps):
        if not isinstance(step, Request) or not _is_unspoken(step):
            continue
        acts = (one for one in plan.steps[:at] if isinstance(one, Request) and one.method != "GET")
        quotes = (check.quote for one in acts for check in one.checks if check.of == "status" and check.quote)
        shown = [place for quote in quotes for place in places_of(quote, body)]
        checks = [
            check.as_guard()
            if _is_a_bystanders(step, plan, body)
            or any(overlap(one, other) for one in shown for other in places_of(check.quote, body))
            else check
            for check in step.checks
        ]
        if checks != step.checks:
            steps = [*plan.steps[:at], step.model_copy(update={"checks": checks}), *plan.steps[at + 1 :]]
            humbler = plan.model_copy(update={"steps": steps})
            plan = humbler if proves_as_much(humbler) else plan
    return plan


def _is_a_bystanders(read: Request, plan: Plan, body: str) -> bool:
    """That someone who takes no part does not see a thing also needs lists to be private."""
    spoken = [one for one in plan.steps if isinstance(one, Request) and one.quote]
    takes_part = read.actor in {actor for one in spoken for actor in (one.actor, *one.rivals)}
    said = name_roots(body)
    if not read.actor or takes_part or name_roots(read.actor) <= said or said & _OUTSIDERS:
        return False
    return all(one.items == "none" or one.op == "not_contains" for one in read.checks if one.quote)


def with_tested_reads(plan: Plan, body: str, world: World) -> Plan:
    """Adds the guards that tell a broken read from a broken promise, and never twice."""
    steps: list[Step] = []
    for step in plan.steps:
        if isinstance(step, Request) and _is_unspoken(step):
            _try_it_first(step, steps)
            if any(check.quote and check.of == "status" for check in step.checks):
                step = _guarded(step)
        if isinstance(step, Request) and _has_an_unspoken_filter(step, body, world):
            step = _with_its_members_guarded(step)
        steps.append(step)
    return plan.model_copy(update={"steps": steps})


def _has_an_unspoken_filter(read: Request, body: str, world: World) -> bool:
    """The planner chose it to find its own rows by, and the criterion has no word for it."""
    if read.method != "GET" or not read.query or (said := name_roots(body)) & _FILTERING:
        return False
    operation = world.operation(read.method, read.path)
    chosen = read.query.keys() - (operation.query if operation else ())
    return any(
        not (name_roots(name) & _PAGING or f"{name}=" in body)
        and said.isdisjoint(name_roots(f"{name} {read.query[name]}"))
        and str(read.query[name]) not in body
        for name in chosen
    )


def _with_its_members_guarded(read: Request) -> Request:
    """A broken filter changes which rows there are, but not their order. The first false check decides."""
    claims = (one for one in read.checks if one.quote and one.of in ("json", "list", "body"))
    guards = [one.as_guard() for one in claims if one.op not in ("ascending", "descending")]
    return read.model_copy(
        update={"checks": [*(one for one in guards if one not in read.checks), *read.checks]}
    )


def _is_unspoken(step: Request) -> bool:
    return step.method == "GET" and not step.quote and any(check.quote for check in step.checks)


def _guarded(step: Request) -> Request:
    asked = statuses_asked(step)
    if _ANSWERS_AT_ALL in step.checks or step.poll_seconds or not all_in_class(asked, "2", "404", "410"):
        return step
    return step.model_copy(update={"checks": [_ANSWERS_AT_ALL, *step.checks]})


def _try_it_first(read: Request, earlier: list[Step]) -> None:
    """What is to be "still there", or still empty, after a refusal or a restart must read so before it."""
    acts = [at for at, one in enumerate(earlier) if getattr(one, "method", "") != "GET"]
    if not acts or not _should_change_nothing(earlier[acts[-1]]):
        return
    captured_later = {name for one in earlier[acts[-1] :] for name in getattr(one, "capture", ())}
    if any(name in captured_later for name, _ in placeholders_in(sent_by(read))):
        return
    checks = [check.as_guard() for check in read.checks if check.quote and _says_as_before(check)]
    first = read.model_copy(update={"checks": checks, "capture": {}, "poll_seconds": None})
    if checks and first not in earlier:
        earlier.insert(acts[-1], first)


def _should_change_nothing(step: Step) -> bool:
    if isinstance(step, Control):
        return step.action == "restart"
    return isinstance(step, Request) and all_in_class(statuses_asked(step), "4")


def _says_as_before(check: Check) -> bool:
    if check.of == "status":
        return check.op == "equals" and str(check.value).startswith("2")
    is_nothing = check.op == "equals" and (check.value == [] or (check.length and check.value == 0))
    return check.of in ("list", "json") and not check.items and (check.op == "empty" or is_nothing)
