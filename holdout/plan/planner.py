"""Gives each criterion its best vetted plan: a person's, the grammar's, a stored one, or a model's."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from holdout.events import Listener
from holdout.plan.context import read_context
from holdout.plan.cores import Background, across_cores
from holdout.plan.proposal import Proposal, from_grammar
from holdout.plan.types import Planned
from holdout.plan.world import World
from holdout.settings import Settings
from holdout.spec.criterion import Criterion, Spec

if TYPE_CHECKING:
    from holdout.plan.model.brief import Brief

_PROSE = "It is prose, which only a person can judge."


@dataclass(frozen=True)
class Planning:
    planned: dict[str, Planned]
    """By ref, one for each criterion given."""
    model_usage: Mapping[str, int] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()


def plan_spec(
    spec: Spec, criteria: Sequence[Criterion], settings: Settings, on_event: Listener | None = None
) -> Planning:
    """Plans `criteria`, and updates the plan file. The rest of `spec` only says how to call the app."""
    return Planner(spec, criteria, settings).plan(on_event or (lambda event: None))


class Planner:
    def __init__(
        self, spec: Spec, criteria: Sequence[Criterion], settings: Settings, cleanup: ExitStack | None = None
    ) -> None:
        """Given `cleanup`, it may return with the grammar still at work in processes that `cleanup` ends."""
        self.spec, self.criteria, self.settings = spec, criteria, settings
        self.context = read_context(settings.context, spec.apis, settings.limits)
        usernames = {name: actor.basic.username for name, actor in settings.actors.items() if actor.basic}
        self.world = World.of(spec.criteria, self.context.operations, settings.actors, usernames)
        self.ledger = None
        if settings.plans:
            from holdout.plan.ledger import Ledger
            from holdout.plan.plan_file import PlanFile

            self.ledger = Ledger(PlanFile(settings.plans, settings.limits), self.world, self.hashes, settings)
        self._plannable = [each for each in criteria if each.kind != "prose" and not each.blocker]
        self._chosen: dict[str, Proposal] = {}
        self.background: Background[Criterion, Proposal] | None = None
        # Planning may go on beside the env's start only if nothing is left to refuse, ask a model or save.
        if cleanup and not (self.ledger or settings.model or settings.planner_command):
            self.background = Background(self._without_a_model, self._plannable, cleanup)
        else:
            # The ledger gathers warnings as it goes, so it cannot be shared among processes.
            self._choose((map if self.ledger else across_cores)(self._without_a_model, self._plannable))
        self.warnings = self.context.warnings + (self.ledger.warnings if self.ledger else [])

    @cached_property
    def hashes(self) -> dict[str, str]:
        from holdout.plan.entry import hashes_of

        return hashes_of([*self.spec.criteria, *self.criteria], self.context.documents)

    def plan(self, on_event: Listener) -> Planning:
        usage: Mapping[str, int] = {}
        if self.background:
            self._choose(self.background.results())
        if not self.settings.frozen:
            try:
                if self.settings.model or self.settings.planner_command:
                    usage = self._ask_a_model(on_event)
            finally:
                # Plans that were paid for outlast an interruption.
                if self.ledger:
                    self.ledger.save(self.spec.criteria, self._chosen)
        planned = {
            each.ref: self._chosen[each.ref].planned
            if each.ref in self._chosen
            else Planned("unplanned", reason=each.blocker or _PROSE)
            for each in self.criteria
        }
        return Planning(planned, usage, tuple(self.warnings))

    def brief(self) -> str:
        """The request for all that is still open, in one batch; empty when nothing is."""
        open_ = self._open()
        return self._brief().request(open_, {}) if open_ else ""

    def _choose(self, proposals: Iterable[Proposal]) -> None:
        self._chosen = dict(zip((each.ref for each in self._plannable), proposals, strict=True))

    def _without_a_model(self, criterion: Criterion) -> Proposal:
        ledger, stored = self.ledger, None
        if ledger and self.settings.frozen:
            return ledger.proposal(criterion) or Proposal(
                Planned("unplanned", reason=ledger.why_none(criterion))
            )
        if ledger and not ledger.is_replaceable(criterion.ref):
            stored = ledger.proposal(criterion)
            if stored and (ledger.is_a_persons(criterion.ref) or stored.planned.status == "planned"):
                return stored
        fresh = from_grammar(criterion, self.world)
        return stored if stored and stored.worth >= fresh.worth else fresh

    def _open(self) -> list[Criterion]:
        return [
            each
            for each in self._plannable
            if self._chosen[each.ref].planned.status != "planned"
            and not (self.ledger and self.ledger.is_a_persons(each.ref))
        ]

    def _brief(self) -> "Brief":
        from holdout.plan.model.brief import Brief
        from holdout.plan.model.secrets import redactor_for

        brief = Brief(self.world, self.context.documents, self.hashes, redactor_for(self.settings))
        self.warnings += brief.warnings
        return brief

    def _ask_a_model(self, on_event: Listener) -> Mapping[str, int]:
        from holdout.plan.model.rounds import Rounds, planner_for

        planner = planner_for(self.settings)
        rounds = Rounds(planner, self._brief(), self.settings, on_event)
        try:
            rounds.ask_for(self._open())
        finally:
            for ref, answer in rounds.answers.items():
                self._chosen[ref] = answer.against(self._chosen[ref])
        self.warnings += rounds.warnings
        return planner.usage
