"""Runs one plan, step by step, to an outcome."""

import time
from dataclasses import replace

from holdout.plan.types import Browse, Control, Logs, Plan, Query, Request, Wait
from holdout.probe import query_step, request_step
from holdout.probe.browser.launch import Browser
from holdout.probe.credentials import Cast, StaleSignIn
from holdout.probe.evidence import BRIEF, kept
from holdout.probe.outcome import FaultCode, Outcome
from holdout.probe.services import Services
from holdout.probe.trial import Failed, Trial
from holdout.probe.undecided import Undecided


def run_plan(plan: Plan, cast: Cast, browser: Browser) -> Outcome:
    first, stale = _attempt(plan, cast, browser)
    if not stale:
        return first
    second, _ = _attempt(plan, cast, browser)
    # The first run may have left data behind, such as a name now taken, that made the second fail.
    # Its last step was refused, so wrote nothing; any other that is not plainly a read may have.
    wrote = any(not step.action.startswith(("GET ", "HEAD ")) for step in first.evidence[:-1])
    if second.state == "failed" and wrote:
        return replace(first, evidence=first.evidence + second.evidence)
    before = tuple(
        replace(step, action=f"{step.action} (on an old sign-in)", findings=()) for step in first.evidence
    )
    return replace(second, evidence=before + second.evidence)


def _attempt(plan: Plan, cast: Cast, browser: Browser) -> tuple[Outcome, bool]:
    """The outcome, and whether a sign-in turned out to have ended."""
    trial = Trial(plan, cast)

    def undecided(reason: str, code: FaultCode | None) -> Outcome:
        return Outcome("undecided", tuple(trial.evidence), kept(reason, trial.redact, BRIEF), code)

    try:
        held = _steps_hold(trial, browser)
        for send_twin in trial.twins:
            send_twin()
        for guard in trial.last_guards if held else ():
            guard()
    except Undecided as doubt:
        return undecided(str(doubt), doubt.code), isinstance(doubt, StaleSignIn)
    except Exception as error:  # Whatever an app provokes costs one criterion, never the run.
        return undecided(f"the judge could not handle this: {type(error).__name__}: {error}", None), False
    if not any(found.quote for step in trial.evidence for found in step.findings):
        return undecided("the plan checks none of the criterion's words", "no-surface"), False
    return Outcome("held" if held else "failed", tuple(trial.evidence)), False


def _steps_hold(trial: Trial, browser: Browser) -> bool:
    if trial.run.broken:
        raise Undecided(trial.run.broken, "env-not-ready")
    trial.run.seconds_for_one_action()
    _refuse_past_limits(trial)
    # A missing credential is found before anything is sent, and no sign-in eats into a rate limit's window.
    for actor in {step.actor for step in trial.plan.steps if isinstance(step, Request | Browse)}:
        trial.callers.caller(actor)
    if window := trial.plan.window_seconds:
        trial.note(f"leave the app alone for {window:g} s")
        trial.run.sleep(trial.run.last_request + window - time.monotonic())
    try:
        with trial.cleanup:
            _take_steps(trial, browser)
    except Failed:
        return False
    return True


def _take_steps(trial: Trial, browser: Browser) -> None:
    services, visit = Services(trial), None
    for step in trial.plan.steps:
        match step:
            case Request():
                request_step.carry_out(step, trial)
            case Wait():
                trial.note(f"wait {step.seconds:g} s")
                trial.run.sleep(step.seconds)
            case Control():
                services.control(step)
            case Logs():
                services.check_logs(step)
            case Browse():
                visit = visit or browser.visit(trial)
                visit.carry_out(step)
            case Query():
                query_step.carry_out(step, trial)


def _refuse_past_limits(trial: Trial) -> None:
    plan, limits = trial.plan, trial.limits
    requests = [step for step in plan.steps if isinstance(step, Request)]
    if sum(step.repeat for step in requests) > limits.plan_requests:
        raise Undecided(
            f"the plan sends over {limits.plan_requests} requests (limits.plan_requests)", "no-surface"
        )
    waits = [step.seconds for step in plan.steps if isinstance(step, Wait)]
    waits += [plan.window_seconds or 0, *(step.poll_seconds or 0 for step in requests)]
    if sum(waits) > limits.plan_wait_seconds:
        raise Undecided(
            f"the plan waits over {limits.plan_wait_seconds} s (limits.plan_wait_seconds)", "no-surface"
        )
