"""Asks a planner in batches, vets what comes back, and sends back what is rejected."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Protocol

from holdout import safe_yaml
from holdout.errors import SpecError
from holdout.events import Stage
from holdout.plan.entry import Entry, without_approvals
from holdout.plan.model import NoReply
from holdout.plan.model.api import ModelApi
from holdout.plan.model.brief import Brief, Rejection
from holdout.plan.model.command import PlannerCommand
from holdout.plan.model.reply import entries_in
from holdout.plan.model.secrets import environment_for
from holdout.plan.proposal import Proposal, vetted
from holdout.plan.soundness import mends_for, too_long
from holdout.plan.types import Plan, Planned
from holdout.settings import Settings
from holdout.spec.criterion import Criterion

BATCH = 8
SEND_BACKS = 2
_FAILURES_IN_A_ROW = 2
_LONGEST_QUOTE = 300


class Planner(Protocol):
    name: str
    usage: dict[str, int]

    def ask(self, request: str, seconds: float) -> str:
        """Raises NoReply."""


def planner_for(settings: Settings) -> Planner:
    if settings.model:
        return ModelApi(settings.model, settings.model_url)
    environment = environment_for(settings)
    return PlannerCommand(settings.planner_command or "", environment, settings.limits.spec_bytes)


@dataclass
class Answer:
    best: Proposal | None = None
    setback: str = ""
    """What went wrong last, as a sentence for the row's reason."""

    def against(self, held: Proposal) -> Proposal:
        """The planner's plan if it is better. Else the one held, which then says what the planner did."""
        if self.best and self.best.worth > held.worth:
            return self.best
        reason = ". ".join(filter(None, (held.planned.reason.rstrip("."), self.setback)))
        return replace(held, planned=replace(held.planned, reason=reason))


class Rounds:
    def __init__(
        self, planner: Planner, brief: Brief, settings: Settings, tell: Callable[[Stage], None]
    ) -> None:
        self.planner, self.brief, self.settings, self.tell = planner, brief, settings, tell
        self.answers: dict[str, Answer] = {}
        self.warnings: list[str] = []
        self._failures = 0
        self._last_failure = ""
        # The other half of the run's time is for the app.
        self._stop_at = time.monotonic() + settings.deadline / 2

    def ask_for(self, criteria: Sequence[Criterion]) -> None:
        """Every criterion is asked for once before any is asked for again."""
        self.answers = {criterion.ref: Answer() for criterion in criteria}
        rejections: dict[str, Rejection] = {}
        for _ in range(1 + SEND_BACKS):
            earlier, rejections = rejections, {}
            for start in range(0, len(criteria), BATCH):
                batch = criteria[start : start + BATCH]
                try:
                    reply = self._ask(batch, earlier, f"{start + len(batch)} of {len(criteria)}")
                except NoReply as failure:
                    for answer in (self.answers[criterion.ref] for criterion in batch):
                        answer.setback = f"{answer.setback} {failure}".strip()
                    if str(failure) not in self.warnings:
                        self.warnings.append(str(failure))
                else:
                    rejections |= self._take(reply, batch)
            criteria = [criterion for criterion in criteria if criterion.ref in rejections]

    def _ask(self, batch: Sequence[Criterion], rejections: Mapping[str, Rejection], progress: str) -> str:
        seconds = min(self.settings.planner_timeout, self._stop_at - time.monotonic())
        if self._failures == _FAILURES_IN_A_ROW:
            raise NoReply(self._last_failure)
        if seconds <= 0:
            raise NoReply("Planning stopped at half of --deadline.")
        self.tell(
            Stage(f"Asking {self.planner.name} {'to mend' if rejections else 'for'} plans ({progress})")
        )
        try:
            reply = self.planner.ask(self.brief.request(batch, rejections), seconds)
        except NoReply as failure:
            self._failures += 1
            self._last_failure = f"The planner ({self.planner.name}) {self._quoted(str(failure))}."
            raise NoReply(self._last_failure) from failure
        self._failures = 0
        return reply

    def _take(self, reply: str, batch: Sequence[Criterion]) -> dict[str, Rejection]:
        try:
            entries, missing = (
                entries_in(reply, self.settings.limits),
                "The reply has no entry with its id and hash.",
            )
        except ValueError as error:
            entries, missing = [], str(error)
        rejections = {}
        for criterion in batch:
            answer, entry = self.answers[criterion.ref], self._entry_for(criterion, entries)
            if entry and entry.text("declined") and entry.data.get("plan") is None:
                answer.setback = f"The planner declined: {self._quoted(entry.text('declined'))}."
                continue
            proposal = (
                self._proposal(criterion, entry) if entry else Proposal(Planned("unplanned", reason=missing))
            )
            if proposal.plan and (not answer.best or proposal.worth > answer.best.worth):
                answer.best = proposal
            reason = proposal.planned.reason
            answer.setback = f"The planner's reply fell short: {self._quoted(reason)}."
            accepts_the_gap = proposal.planned.runs and proposal.plan and proposal.plan.unread
            if proposal.planned.status == "planned" or accepts_the_gap:
                continue
            if not (entry and proposal.plan):
                rejections[criterion.ref] = Rejection(reason, None)
            # A plan that only waits for a person to approve its `explains` has nothing to mend.
            elif (mends := self._mends(criterion, proposal.plan)) or proposal.planned.status == "unplanned":
                rejections[criterion.ref] = Rejection(reason, entry.data.get("plan"), mends)
        return rejections

    def _mends(self, criterion: Criterion, plan: Plan) -> list[str]:
        # A fault of ours here has already shown in the vetting, and is in the reason.
        with suppress(Exception):
            return [] if too_long(criterion.body) else mends_for(plan, criterion.body, self.brief.world)
        return []

    def _entry_for(self, criterion: Criterion, entries: Sequence[Entry]) -> Entry | None:
        """By hash where one is given, so that a reply to an older wording is never used."""
        bound = [entry for entry in entries if entry.text("hash") == self.brief.hashes[criterion.ref]]
        named = bound + [entry for entry in entries if not entry.text("hash")]
        return next(
            (entry for entry in named if entry.text("id") == criterion.ref), bound[0] if bound else None
        )

    def _proposal(self, criterion: Criterion, entry: Entry) -> Proposal:
        try:
            # What the plan file could not hold must not get into it.
            safe_yaml.load(safe_yaml.dump({"plans": [entry.data]}), "The plan", self.settings.limits)
        except (SpecError, RecursionError) as error:
            return Proposal(Planned("unplanned", reason=str(error)))
        if isinstance(entry.plan, str):
            return Proposal(Planned("unplanned", reason=entry.plan))
        return vetted(criterion, without_approvals(entry.plan), self.brief.world, self.planner.name)

    def _quoted(self, text: str) -> str:
        line = " ".join(self.brief.redact(text).encode(errors="replace").decode().split()).rstrip(".")
        return line if len(line) <= _LONGEST_QUOTE else line[:_LONGEST_QUOTE] + "…"
