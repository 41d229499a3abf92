"""The spec as the settings say to read it."""

from pathlib import Path

from holdout.settings import Settings
from holdout.spec.criterion import Spec
from holdout.spec.read import read_spec


def spec_for(path: str | Path, settings: Settings) -> Spec:
    spec = read_spec(
        path,
        dialect=settings.dialect,
        task=settings.task,
        feature=settings.feature,
        dimensions=settings.dimensions,
        dimensions_dir=settings.dimensions_dir,
        limits=settings.limits,
    )
    if settings.criteria:
        from holdout.spec.criteria_file import with_entries

        return with_entries(spec, settings.criteria, settings.limits)
    return spec
