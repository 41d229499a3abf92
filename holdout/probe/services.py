"""Steps that go through the env slot: restarting, stopping and starting a service, and reading its logs."""

import re
import time
from functools import partial

from env_slots.protocol import EnvNotReady, SlotError
from holdout.plan.types import Check, Control, Logs
from holdout.probe.evidence import BRIEF, FULL, kept
from holdout.probe.operators import NEGATIVE
from holdout.probe.outcome import Evidence
from holdout.probe.text_checks import check_text
from holdout.probe.trial import Trial, all_held, conclude, findings, until_false
from holdout.probe.undecided import Undecided
from holdout.probe.wording import Seen

# An app often logs a request just after it has answered it.
_LOG_LAG = 0.3
_LOG_PATIENCE = 2.0


class Services:
    """Made before the plan's first step, as that is where its logs begin."""

    def __init__(self, trial: Trial) -> None:
        self._trial, self._controls = trial, trial.run.target.controls
        self._stopped: list[str | None] = []
        watched = {
            step.service for step in trial.plan.steps if isinstance(step, Logs) and not step.since_start
        }
        if watched:
            trial.run.sleep(trial.run.last_request + _LOG_LAG - time.monotonic())
        self._before = {service: self._read(service) for service in watched}
        trial.cleanup.callback(self._start_stopped)

    def control(self, step: Control) -> None:
        self._trial.note(f"{step.action} {_name(step.service)}")
        self._trial.run.seconds_for_one_action()
        was_stopped = step.service in self._stopped
        if step.action == "stop" and not was_stopped:
            self._stopped.append(step.service)
        try:
            getattr(self._controls, step.action)(step.service)
        except SlotError as error:
            reason = f"could not {step.action} {_name(step.service)}: {error}"
            if isinstance(error, EnvNotReady):
                self._trial.run.broken = reason
                raise Undecided(reason, "env-not-ready") from error
            if step.action == "stop" and not was_stopped:
                self._stopped.remove(step.service)
                self._try_to_start(step.service)
            raise Undecided(reason, "no-surface") from error
        if step.action != "stop":
            self._trial.run.restarts += 1
            self._trial.run.last_request = time.monotonic()
            if was_stopped:
                self._stopped.remove(step.service)

    def check_logs(self, step: Logs) -> None:
        trial, give_up = self._trial, time.monotonic() + _LOG_PATIENCE
        denies = any(check.op in NEGATIVE for check in step.checks)  # What must not be logged may yet come.
        while True:
            trial.run.sleep(_LOG_LAG)
            whole = self._read(step.service)
            text = whole if step.since_start else _since(self._before[step.service], whole)
            observe = partial(self._observe, text=text, silent=not whole.strip())
            results = until_false(trial.look(check, observe) for check in step.checks)
            if (all_held(results) and not denies) or time.monotonic() > give_up:
                break
        tail = trial.redact(text)[-(BRIEF if all_held(results) else FULL) :]
        action = kept(f"read the logs of {_name(step.service)}", trial.redact)
        trial.evidence.append(Evidence(action, response=kept(tail, str, FULL), findings=findings(results)))
        conclude(results)

    def _observe(self, check: Check, text: str, silent: bool) -> Seen:
        if check.of != "logs":
            raise Undecided(f"the plan checks {check.of} of a log", "no-surface")
        if silent and check.op in NEGATIVE:
            raise Undecided("the service has logged nothing at all, so its logs may go elsewhere")
        if check.op == "matches":
            check = check.model_copy(update={"value": f"(?m){check.value}"})
        seen = check_text(check, [text, _as_read(text)], self._trial.limits)
        lines = [line for line in text.splitlines() if isinstance(check.value, str) and check.value in line]
        return Seen(seen.held, lines[0] if lines else seen.observed, seen.doubt)

    def _read(self, service: str | None) -> str:
        try:
            return self._controls.logs(service)
        except SlotError as error:
            raise Undecided(f"could not read the logs of {_name(service)}: {error}", "no-surface") from error

    def _start_stopped(self) -> None:
        for service in reversed(self._stopped):
            self._trial.note(f"start {_name(service)} again")
            if error := self._try_to_start(service):
                self._trial.run.broken = f"{_name(service)} was stopped and did not start again: {error}"

    def _try_to_start(self, service: str | None) -> SlotError | None:
        try:
            self._controls.start(service)
        except SlotError as error:
            return error
        self._trial.run.restarts += 1
        return None


def _as_read(log: str) -> str:
    """Without its colours, and with the letters that JSON has escaped."""
    plain = re.sub(r"\x1b\[[\d;]*m", "", log)
    return re.sub(r"\\u([0-9a-fA-F]{4})", lambda found: chr(int(found[1], 16)), plain)


def _name(service: str | None) -> str:
    return service or "the app"


def _since(before: str, now: str) -> str:
    if not now.startswith(before):
        raise Undecided("the logs were cut or rotated, so the new lines cannot be told from the old")
    return now[len(before) :]
