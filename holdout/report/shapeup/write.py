"""Writes the evaluation report, and notes its verdict in the tasks and in run-state.md."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from holdout.files import write_atomically
from holdout.report.shapeup.annotate import annotate
from holdout.report.shapeup.evaluation import Evaluation
from holdout.report.shapeup.grades import Grade, graded, passes
from holdout.spec.shapeup.claims import Claim
from holdout.spec.shapeup.reader import TreeSpec
from holdout.spec.shapeup.tasks import Task
from holdout.spec.shapeup.tree import Tree
from holdout.verdict.result import Row


def report_path(tree: Tree) -> Path:
    return tree.state / "evaluation" / f"EVAL-{tree.subject}.md"


def write_evaluation(spec: TreeSpec, rows: Sequence[Row], fault: str, browser: str) -> str:
    """`fault` is why nothing could be exercised."""
    tree, dimensions = spec.tree, graded(spec, rows)
    path, today = report_path(tree), datetime.now(UTC).date().isoformat()
    verdict = "pass" if passes(dimensions, fault) else "fail"
    keys = {"eval_verdict": verdict, "eval_report": f'"[[evaluation/{path.stem}]]"', "eval_at": today}
    failed = [grade for dimension in dimensions for grade in dimension.grades if grade.mark == "FAIL"]
    # The tasks come first, so that the report can give their lines as they stand afterwards.
    shifts = {str(t.page.path): annotate(t.page, keys, _refuted(spec, t, failed)) for t in tree.judged}
    evaluation = Evaluation(spec, dimensions, fault, shifts)
    write_atomically(path, evaluation.text(today, browser).encode(errors="backslashreplace"))
    if tree.run_state:
        entry = f"verdict: {verdict}, dimensions_run: {evaluation.run}, bug_count: {evaluation.bug_count}"
        annotate(tree.run_state, {f"eval_{tree.subject}": f"{{ {entry} }}"})
    return f"{evaluation.overall} See {path}"


def _refuted(spec: TreeSpec, task: Task, failed: Sequence[Grade]) -> list[tuple[int, str]]:
    claims = [grade.about for grade in failed if isinstance(grade.about, Claim)]
    refs = {claim.criterion.ref for claim in claims}
    stock = [each.box.item.line for each in spec.pointers if each.task is task and refs & set(each.refs)]
    own = [claim for claim in claims if claim.box and claim.criterion.file == str(task.page.path)]
    return [(line.number, line.text) for line in stock] + [(claim.criterion.line, claim.box) for claim in own]
