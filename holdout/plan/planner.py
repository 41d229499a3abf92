"""Gives each criterion its best vetted plan."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module

from holdout.events import Listener
from holdout.plan.types import Planned
from holdout.settings import Settings
from holdout.spec.criterion import Criterion, Spec


@dataclass(frozen=True)
class Planning:
    planned: dict[str, Planned]
    """By ref, one for each criterion given."""
    model_usage: Mapping[str, int] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()


def plan_spec(
    spec: Spec, criteria: Sequence[Criterion], settings: Settings, on_event: Listener | None = None
) -> Planning:
    world = import_module("holdout.plan.world").World.of(spec.criteria, [], list(settings.actors))
    plan_criterion = import_module("holdout.plan.grammar").plan_criterion
    return Planning(
        {
            criterion.ref: Planned("unplanned", reason=criterion.blocker or "Prose needs a human.")
            if criterion.blocker or criterion.kind == "prose"
            else plan_criterion(criterion, world)
            for criterion in criteria
        }
    )
