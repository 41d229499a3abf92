"""Plans a spec as a run with no model would, and advises on each criterion that is left over."""

from dataclasses import dataclass
from pathlib import Path

from holdout.lint.advice import Advice, advise
from holdout.plan.planner import Planner
from holdout.plan.types import Planned
from holdout.reading import spec_for
from holdout.settings import Settings
from holdout.spec.criterion import Criterion, Spec


@dataclass(frozen=True)
class Finding:
    criterion: Criterion
    planned: Planned
    advice: Advice | None
    """None when it is fully planned."""

    @property
    def blocking(self) -> list[str]:
        return [self.criterion.body[start:end] for start, end in self.planned.unchecked]


@dataclass(frozen=True)
class Review:
    spec: Spec
    findings: tuple[Finding, ...]
    warnings: tuple[str, ...]

    @property
    def automatic(self) -> int:
        """How many criteria need no human."""
        return sum(finding.advice is None for finding in self.findings)

    @property
    def exit_code(self) -> int:
        if self.spec.defects:
            return 1
        return 0 if self.findings and self.automatic == len(self.findings) else 3


def review(path: str | Path, settings: Settings) -> Review:
    spec = spec_for(path, settings)
    planner = Planner(
        spec, spec.criteria, settings.model_copy(update={"model": None, "planner_command": None})
    )
    # The stored plans have been taken by now. With no ledger, nothing is written back.
    planner.ledger = None
    planning = planner.plan(lambda event: None)
    findings = []
    for criterion in spec.criteria:
        planned = planning.planned[criterion.ref]
        advice = None if planned.status == "planned" else advise(criterion, planned, planner.world)
        findings.append(Finding(criterion, planned, advice))
    warnings = [*spec.warnings, *planning.warnings]
    if settings.plans and not settings.plans.exists():
        warnings.append(f"{settings.plans} does not exist, so no stored plan counts.")
    return Review(spec, tuple(findings), tuple(warnings))
