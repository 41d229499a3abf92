"""A plan as its planner wrote it, beside what the soundness checks made of it."""

from collections.abc import Callable
from dataclasses import dataclass

from holdout.plan.types import Plan, Planned
from holdout.plan.world import World
from holdout.spec.criterion import Criterion


@dataclass(frozen=True)
class Proposal:
    planned: Planned
    plan: Plan | None = None

    @property
    def worth(self) -> tuple[bool, bool, bool, int, bool]:
        """Whole beats partial, which is better if an approval makes it whole, or fewer words are left."""
        planned = self.planned
        left_over = sum(end - start for start, end in planned.unchecked) if planned.runs else 0
        explains = planned.runs and bool(self.plan and self.plan.explains)
        return planned.status == "planned", planned.runs, planned.awaits_approval, -left_over, explains


def from_grammar(criterion: Criterion, world: World) -> Proposal:
    # Imported late: a run that plans in the background, or from frozen plans, never needs it itself.
    from holdout.plan.grammar import plan_criterion

    planned = _contained(lambda: plan_criterion(criterion, world))
    return Proposal(planned, planned.plan if planned.runs or planned.awaits_approval else None)


def vetted(criterion: Criterion, plan: Plan, world: World, planner: str) -> Proposal:
    from holdout.plan.soundness import vet

    return Proposal(_contained(lambda: vet(criterion, plan, world, planner)), plan)


def _contained(planning: Callable[[], Planned]) -> Planned:
    """Criteria and plans are anybody's text. A fault of ours over one of them must not cost the others."""
    try:
        return planning()
    except Exception as error:
        return Planned(
            "unplanned", reason=f"Planning it hit a bug in faff-evaluate ({error!r:.200}). Please report it"
        )
