"""Rolls rows up by dimension. A row's verdict is only renamed here, never decided."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from holdout.spec.shapeup.claims import Audit, Claim
from holdout.spec.shapeup.dimensions import Dimension
from holdout.spec.shapeup.reader import Check, TreeSpec
from holdout.verdict.result import Row

Mark = Literal["PASS", "FAIL", "NO EVIDENCE", "WAIVED", "N/A"]
FAILING = ("FAIL", "NO EVIDENCE")


@dataclass(frozen=True)
class Grade:
    check: Check
    about: Claim | Audit
    mark: Mark
    row: Row | None = None

    @property
    def severity(self) -> str:
        return (self.about.severity if isinstance(self.about, Claim) else "") or self.check.rule.severity


@dataclass(frozen=True)
class GradedDimension:
    dimension: Dimension
    checks: list[Check]
    grades: list[Grade]

    @property
    def verdict(self) -> str:
        counted = [grade for grade in self.grades if grade.mark != "N/A"]
        if not counted:
            return "N/A"
        failures = [grade.severity for grade in counted if grade.mark == "FAIL"]
        # A threshold allows known failures. What nobody checked could be anything, so it always blocks.
        is_open = any(grade.mark == "NO EVIDENCE" for grade in counted)
        return "PASS" if self.dimension.tolerates(failures, len(counted)) and not is_open else "FAIL"


def graded(spec: TreeSpec, rows: Sequence[Row]) -> list[GradedDimension]:
    row_of = {row.criterion.ref: row for row in rows}
    found: dict[str, GradedDimension] = {}
    for check in spec.checks:
        own = found.setdefault(check.dimension.id, GradedDimension(check.dimension, [], []))
        own.checks.append(check)
        own.grades.extend(_grade(check, claim, row_of) for claim in check.claims)
        own.grades.extend(Grade(check, audit, "FAIL" if audit.fault else "PASS") for audit in check.audits)
    return list(found.values())


def passes(dimensions: Sequence[GradedDimension], fault: str) -> bool:
    verdicts = {dimension.verdict for dimension in dimensions}
    return "PASS" in verdicts and "FAIL" not in verdicts and not fault


def worst(marks: Sequence[Mark]) -> Mark:
    order: tuple[Mark, ...] = ("FAIL", "NO EVIDENCE", "WAIVED", "PASS")
    return next((mark for mark in order if mark in marks), "N/A")


def _grade(check: Check, claim: Claim, row_of: Mapping[str, Row]) -> Grade:
    row = row_of.get(claim.criterion.ref)
    if row and row.verdict != "needs-human":
        return Grade(check, claim, "PASS" if row.verdict == "met" else "FAIL", row)
    if row and row.waiver:
        return Grade(check, claim, "WAIVED", row)
    return Grade(check, claim, "NO EVIDENCE" if check.rule.evidence_required else "N/A", row)
