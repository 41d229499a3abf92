"""The cage: plans are exercised in a container that cannot see the repository."""

from holdout.cage.container import CageError
from holdout.cage.host import check_cage, exercise_caged

__all__ = ["CageError", "check_cage", "exercise_caged"]
