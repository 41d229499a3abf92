"""Exercises every plan: in spec order, several at once where that is safe, and the disturbers last."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial

from holdout.plan.types import Plan
from holdout.probe.browser.launch import Browser
from holdout.probe.credentials import Cast
from holdout.probe.footprint import footprint
from holdout.probe.outcome import Outcome
from holdout.probe.run import Run
from holdout.probe.runner import run_plan
from holdout.probe.target import Target
from holdout.probe.threads import in_parallel, on_one_core


def exercise(
    plans: Mapping[str, Plan],
    target: Target,
    *,
    jobs: int = 1,
    on_done: Callable[[str, Outcome], None] = lambda ref, outcome: None,
) -> dict[str, Outcome]:
    """One outcome for each plan, whatever the app does. `on_done` is called on the caller's thread."""
    run = Run(target)
    browser, outcomes = Browser(run), {}
    try_plan = partial(run_plan, cast=Cast(run), browser=browser)
    try:
        for batch in _batches(plans, jobs):
            for ref, outcome in _exercise_batch(batch, try_plan, jobs):
                outcomes[ref] = outcome
                on_done(ref, outcome)
    finally:
        run.ended.set()
        browser.close()
    return {ref: outcomes[ref] for ref in plans}


def _batches(plans: Mapping[str, Plan], jobs: int) -> Iterator[dict[str, Plan]]:
    """Only neighbours share a batch, so a plan that lists sees the same writes as it would with one job."""
    prints = {ref: footprint(plan) for ref, plan in plans.items()}
    batch: dict[str, Plan] = {}
    alone = writes = watches = False
    for ref in sorted(plans, key=lambda ref: prints[ref].turn):
        new = prints[ref]
        clash = alone or new.alone or (writes and new.watches) or (watches and new.writes)
        if batch and (jobs == 1 or clash):
            yield batch
            batch, writes, watches = {}, False, False
        batch[ref] = plans[ref]
        alone, writes, watches = new.alone, writes or new.writes, watches or new.watches
    if batch:
        yield batch


def _exercise_batch(
    batch: dict[str, Plan], try_plan: Callable[[Plan], Outcome], jobs: int
) -> Iterator[tuple[str, Outcome]]:
    if len(batch) == 1:
        yield from ((ref, try_plan(plan)) for ref, plan in batch.items())
        return
    failed = {}
    with on_one_core():
        for ref, outcome in in_parallel(lambda ref: (ref, try_plan(batch[ref])), list(batch), jobs):
            if outcome.state == "failed":
                failed[ref] = outcome
            else:
                yield ref, outcome
    for ref in filter(failed.__contains__, batch):
        yield ref, _reconciled(failed[ref], try_plan(batch[ref]))


def _reconciled(beside_others: Outcome, alone: Outcome) -> Outcome:
    if alone.state == "failed" and _checks_passed(alone) == _checks_passed(beside_others):
        return alone
    evidence = tuple(
        replace(step, action=f"{step.action} ({label})")
        for label, outcome in (("in parallel", beside_others), ("alone", alone))
        for step in outcome.evidence
    )
    then = {"held": "held", "failed": "failed another check", "undecided": f"was undecided ({alone.reason})"}
    return Outcome(
        "undecided", evidence, f"it failed beside other criteria, but alone it {then[alone.state]}"
    )


def _checks_passed(outcome: Outcome) -> list[bool | None]:
    return [found.held for step in outcome.evidence for found in step.findings]
