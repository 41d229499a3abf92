"""The report's bugs. Each holds all that a builder needs to mend it."""

import re
from collections.abc import Mapping

from holdout.report.shapeup.grades import Grade
from holdout.report.text import one_line, shell_line
from holdout.spec.shapeup.claims import Audit
from holdout.spec.shapeup.reader import TreeSpec
from holdout.spec.shapeup.tree import Tree

_ENDPOINT = re.compile(r"\b(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS)[ `]+/[^\s`]*")


def bug(number: int, severity: str, fields: Mapping[str, str]) -> str:
    """Fenced, so that its lines stay apart and a shell line can be copied as it is."""
    lines = [
        f"{key}: {text if text.isprintable() else one_line(text)}" for key, text in fields.items() if text
    ]
    return "\n".join([f"### BUG-{number} — {severity}", "```", f"severity: {severity}", *lines, "```"])


def fault_fields(spec: TreeSpec, fault: str) -> dict[str, str]:
    return {
        "criterion": " / ".join(check.rule.id for check in spec.checks if check.claims),
        "location": f"the app ({spec.tree.root})",
        "repro": "start the app",
        "expected": "it starts, and the run finishes",
        "actual": f"NO EVIDENCE: {fault}",
    }


def fields_of(grade: Grade, tree: Tree, shifts: Mapping[str, int]) -> dict[str, str]:
    """`shifts` says by how many lines annotating has moved each task's body."""
    about, row = grade.about, grade.row
    if isinstance(about, Audit):
        return {
            "criterion": f"{grade.check.rule.id} ({about.label})",
            "location": about.location,
            "repro": f"read {about.location}",
            "expected": about.expected,
            "actual": about.fault,
            "next": about.next,
        }
    criterion = (row or about).criterion
    place = f"{criterion.file}:{criterion.line + shifts.get(criterion.file, 0)}"
    calls = _ENDPOINT.findall(criterion.body)
    endpoint = calls[-1].replace("`", "") if calls else row and row.exercised
    fields = {
        "criterion": f"{grade.check.rule.id} ({about.label or criterion.ref})",
        "task": about.task or ("" if tree.is_feature else tree.subject),
        "location": f"{endpoint} ({place})" if endpoint else place,
        "ts_row": about.ts_row,
        "repro": (row and shell_line(row.repro)) or f"check it by hand: {criterion.text}",
    }
    if row and grade.mark == "FAIL":
        return fields | {
            "expected": row.expected or "",
            "actual": row.observed or "",
            "next": "task-executor",
        }
    person = f"a person, who can waive {criterion.ref}" if row and row.waivable else "a person"
    return fields | {"expected": criterion.text, "actual": no_evidence(grade), "next": person}


def no_evidence(grade: Grade) -> str:
    return f"NO EVIDENCE: {(grade.row and grade.row.reason) or 'it was not exercised'}"
