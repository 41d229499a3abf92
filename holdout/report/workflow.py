"""The files that other build-and-judge workflows read: Shape Up's report, and `criteria.json`."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from holdout.plan.types import Planned
from holdout.report.criteria_file import write_criteria
from holdout.report.shapeup.write import report_path, write_evaluation
from holdout.spec.criteria_file import read_document
from holdout.spec.criterion import Spec
from holdout.spec.shapeup.reader import TreeSpec
from holdout.verdict.result import Result, Row

if TYPE_CHECKING:
    from holdout.settings import Settings

_UNFINISHED = "The run has not finished."


def begin(spec: Spec, settings: "Settings") -> Callable[[Result], list[str]]:
    """Withdraws what an earlier run passed. The function that it returns writes this run's result."""
    # Read now: once the app is up, it may be able to write to the file.
    document = read_document(settings.criteria, settings.limits) if settings.criteria else {}
    waiting = [Row(each, Planned("unplanned"), "needs-human", reason=_UNFINISHED) for each in spec.criteria]
    if settings.criteria:
        write_criteria(settings.criteria, document, spec, waiting)
    if isinstance(spec, TreeSpec) and report_path(spec.tree).exists():
        write_evaluation(spec, waiting, _UNFINISHED, settings.browser)

    def finish(result: Result) -> list[str]:
        said = []
        if settings.criteria:
            said.append(write_criteria(settings.criteria, document, spec, result.rows))
        if isinstance(spec, TreeSpec):
            said.append(write_evaluation(spec, result.rows, result.env_fault, settings.browser))
        return said

    return finish
