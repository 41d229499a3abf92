"""One run in progress: its clock, its secrets, its listener and what it has learnt."""

import importlib
import time
import traceback
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from env_slots.protocol import EnvNotReady, SlotError, SlotUsageError
from env_slots.shell import last_lines
from holdout.errors import HoldoutError, SettingsError, SpecError
from holdout.events import Event, Judged, Listener, Notice, Stage
from holdout.plan.planner import Planner
from holdout.plan.types import Plan
from holdout.probe.outcome import Outcome
from holdout.probe.target import Target
from holdout.reading import spec_for
from holdout.redact import Redactor
from holdout.report.text import counted
from holdout.secrecy import known_secrets
from holdout.settings import Settings
from holdout.signals import DeadlinePassed, Interrupted, Stops
from holdout.verdict.record import Record
from holdout.verdict.scope import Scope

GRACE_SECONDS = 10
"""Probes mind the deadline themselves, and get this long past it to say what they had seen."""


class Run:
    def __init__(self, settings: Settings, listener: Listener) -> None:
        self.settings, self._listener = settings, listener
        self.started = time.monotonic()
        self.stops = Stops(self.started + settings.deadline)
        self.redact = Redactor(known_secrets(settings))
        self.record = Record()
        self.warnings: list[str] = []
        self._has_holdouts = False
        self._planner: Planner | None = None
        """While it is at work in the background."""

    def tell(self, event: Event) -> None:
        if not isinstance(event, Judged):
            event = replace(event, message=self.redact(event.message))
        if isinstance(event, Notice):
            if event.message in self.warnings:
                return
            self.warnings.append(event.message)
        self._listener(event)

    def warn(self, *messages: str, may_quote: bool = False) -> None:
        """`may_quote` is for a message that can hold a criterion's words, or a planner's about them."""
        for message in messages:
            self.tell(Notice(message, may_quote and self._has_holdouts))

    def read(self, path: str | Path) -> Scope:
        settings = self.settings
        try:
            with self.stops.allowed(GRACE_SECONDS):
                scope = Scope.of(spec_for(path, settings), settings)
        except DeadlinePassed:
            raise SpecError(f"The deadline passed while {path} was still being read.") from None
        self._has_holdouts = any(criterion.holdout for criterion in scope.spec.criteria)
        found = counted(len(scope.spec.criteria), "criterion", "criteria")
        self.tell(Stage(f"Read {found} in the {scope.spec.dialect} dialect"))
        self.warn(*scope.warnings)
        if settings.waivers and not settings.strict:
            from holdout.verdict.waivers import read_waivers

            self.record.waivers, lapsed = read_waivers(settings.waivers, scope.spec.criteria, settings.limits)
            self.warn(*lapsed)
        return scope

    def attempt(self, stage: str, work: Callable[[], None], *, grace: float = 0) -> None:
        """Work that may be cut short. Only bad input gets out; anything else halts the run with a reason."""
        if not self.record.halt:
            self._attempt(stage, work, grace)

    def _attempt(self, stage: str, work: Callable[[], None], grace: float = 0) -> None:
        record = self.record
        try:
            with self.stops.allowed(grace):
                self.tell(Stage(stage))
                work()
        except HoldoutError:
            raise
        except SlotUsageError as error:
            raise SettingsError(self.redact(str(error))) from None
        except SlotError as error:
            record.halt, record.env_not_ready = self.redact(str(error)), True
            record.logs = self.redact(error.logs) if isinstance(error, EnvNotReady) else ""
        except Interrupted as error:
            self._halt(str(error))
        except DeadlinePassed:
            self._halt(f"The deadline of {self.settings.deadline:g} s passed. Raise it with --deadline.")
        except Exception as error:
            self.warn(traceback.format_exc(), may_quote=True)
            self._halt(f"faff-evaluate failed while {stage.lower()}, which is a bug in it: {error!r}.")

    def plan(self, scope: Scope, cleanup: ExitStack) -> None:
        """All bad input is refused here. The grammar alone may go on until `finish_planning`."""
        planner = Planner(scope.spec, scope.chosen, self.settings, cleanup)
        if planner.background:
            self._planner = planner
            # Loaded now, while another core plans.
            importlib.import_module("holdout.probe.schedule")
        else:
            self._take_plans(planner)

    def finish_planning(self) -> None:
        """Even if the env is not ready, as the reports still show what was planned."""
        if (planner := self._planner) and (self.record.env_not_ready or not self.record.halt):
            self._attempt("Finishing the plans", lambda: self._take_plans(planner))

    def _take_plans(self, planner: Planner) -> None:
        planning = planner.plan(self.tell)
        self.record.planned, self.record.model_usage = planning.planned, dict(planning.model_usage)
        self.warn(*planning.warnings, may_quote=True)

    def exercise(self, scope: Scope, target: Target) -> None:
        from holdout.probe.schedule import exercise

        record, settings = self.record, self.settings
        criteria = {criterion.ref: criterion for criterion in scope.chosen}
        plans = {ref: one.plan for ref, one in record.planned.items() if one.runs and one.plan}

        def on_done(ref: str, outcome: Outcome) -> None:
            record.outcomes[ref] = outcome
            self.tell(Judged(ref, record.row(criteria[ref]).verdict, len(record.outcomes), len(plans)))

        if settings.cage:
            self._exercise_caged(plans, target, on_done)
        else:
            record.outcomes = exercise(plans, target, jobs=settings.jobs, on_done=on_done)
        self._keep_last_words(target)

    def _keep_last_words(self, target: Target) -> None:
        """An app that stopped answering has often logged why. Its log also shows the holdouts' requests."""
        if self.settings.hide_holdouts and self._has_holdouts:
            return
        if any(one.code in ("wire-error", "env-not-ready") for one in self.record.outcomes.values()):
            with suppress(SlotError, OSError):
                self.record.logs = last_lines(self.redact(target.controls.logs(None)))

    def _exercise_caged(
        self, plans: dict[str, Plan], target: Target, on_done: Callable[[str, Outcome], None]
    ) -> None:
        from holdout.cage import CageError, exercise_caged

        record, settings = self.record, self.settings
        try:
            record.outcomes, record.attestation = exercise_caged(
                plans, target, image=settings.image, jobs=settings.jobs, on_done=on_done
            )
        except CageError as error:
            record.outcomes = {}
            self._halt(f"No cage could be made. {error}")

    def _halt(self, why: str) -> None:
        self.record.halt = self.record.halt or self.redact(why)
        self.warn(why)
