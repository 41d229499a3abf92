"""Which criteria a run lists, and which of those it exercises."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass

from holdout.errors import SettingsError
from holdout.settings import Settings
from holdout.spec.criterion import Criterion, Spec


@dataclass(frozen=True)
class Scope:
    spec: Spec
    listed: tuple[Criterion, ...]
    share: frozenset[str]
    """The refs that this run's exit code speaks of."""
    chosen: tuple[Criterion, ...]
    """The share, less what `only` leaves out."""
    unlistable: tuple[Criterion, ...]
    """Requirements that faff's rule skips, and that a tiered verdict therefore cannot hold."""

    @classmethod
    def of(cls, spec: Spec, settings: Settings) -> "Scope":
        unlistable = tuple(one for one in spec.criteria if settings.tiered and one.skipped)
        listed = tuple(
            one
            for one in spec.criteria
            if not settings.tiered or (one.tier == "running-stack" and not one.skipped)
        )
        index, count = settings.share
        share = listed[index - 1 :: count]
        only = {find(listed, ref).ref for given in settings.only for ref in _refs(given, listed)}
        chosen = tuple(one for one in share if one.ref in only or not only)
        return cls(spec, listed, frozenset(one.ref for one in share), chosen, unlistable)

    @property
    def left_to_others(self) -> int:
        return len(self.spec.criteria) - len(self.listed) - len(self.unlistable)

    @property
    def warnings(self) -> list[str]:
        skipped = [
            f"{one.file}:{one.line} is a requirement that a tiered verdict cannot list. {one.blocker}"
            for one in self.unlistable
        ]
        empty = [] if self.listed else [f"{self.spec.path} has no criteria to judge, so a human is needed."]
        return [*self.spec.warnings, *skipped, *empty]


def find(criteria: Sequence[Criterion], ref: str) -> Criterion:
    by_ref = {one.ref: one for one in criteria}
    if ref not in by_ref:
        nearest = difflib.get_close_matches(ref, by_ref, n=5, cutoff=0)
        offer = f" The nearest are {', '.join(nearest)}; `classify` lists them all." if nearest else ""
        raise SettingsError(f"There is no criterion {ref!r} to judge.{offer}")
    return by_ref[ref]


def _refs(given: str, criteria: Sequence[Criterion]) -> list[str]:
    return [given] if any(one.ref == given for one in criteria) else [ref.strip() for ref in given.split(",")]
