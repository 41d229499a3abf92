"""The `shapeup` dialect: a spec tree of tasks, use cases and contracts, judged along dimensions."""

from collections.abc import Sequence
from pathlib import Path

from holdout.limits import Limits
from holdout.spec.criterion import Spec


def is_tree(path: Path) -> bool:
    has_parts = any((path / folder).is_dir() for folder in ("tasks", "usecases"))
    has_summary = any((path / file).is_file() for file in ("_index.md", "scope-summary.md"))
    return (has_parts and has_summary) or any(path.glob("tasks/TASK-[0-9]*.md"))


def read_tree(
    path: Path,
    *,
    task: str | None,
    feature: str | None,
    dimensions: Sequence[str],
    dimensions_dir: Path | None,
    limits: Limits,
) -> Spec:
    from holdout.spec.shapeup.dimensions import load_dimensions
    from holdout.spec.shapeup.reader import spec_of
    from holdout.spec.shapeup.tree import load_tree

    tree = load_tree(path, task, feature, limits)
    return spec_of(tree, load_dimensions(dimensions_dir, limits, tree.warnings), dimensions, limits)
