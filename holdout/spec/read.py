"""The way in: a path to a Spec."""

from collections.abc import Sequence
from pathlib import Path

from holdout.files import read_text
from holdout.limits import Limits
from holdout.spec.criterion import Spec
from holdout.spec.faff.reader import read_faff

DIALECTS = ("auto", "faff", "gherkin", "speckit", "ears", "openspec", "checklist", "shapeup", "contract")


def read_spec(
    path: str | Path,
    *,
    dialect: str = "auto",
    task: str | None = None,
    feature: str | None = None,
    dimensions: Sequence[str] = (),
    dimensions_dir: Path | None = None,
    limits: Limits = Limits(),  # noqa: B008
) -> Spec:
    criteria = tuple(read_faff(read_text(path, limits.spec_bytes), str(path)))
    return Spec(str(path), "faff", criteria, (Path(path),))
