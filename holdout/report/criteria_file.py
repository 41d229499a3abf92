"""Writes `criteria.json`: every entry is graded afresh, and only evidence makes one true."""

import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any

from holdout import exact_json
from holdout.files import write_atomically
from holdout.report.digest import REPRODUCE, details
from holdout.spec.criteria_file import statement_of
from holdout.spec.criterion import Criterion, Spec
from holdout.verdict.result import Row

_UNGRADED = {"passed": False, "evidence": None, "feedback": None}


def write_criteria(path: Path, document: Mapping[str, Any], spec: Spec, rows: Sequence[Row]) -> str:
    # A row's own text is redacted, so the spec's is the one to match entries by.
    statements = {criterion.ref: statement_of(criterion) for criterion in spec.criteria}
    # Two criteria may read the same and differ in their Background: the worse one comes last, and speaks.
    ranked = sorted(rows, key=lambda row: ("met", "needs-human", "unmet").index(row.verdict))
    row_of = {statements[row.criterion.ref]: row for row in ranked}
    entries = [dict(entry) for entry in document["criteria"]]
    stated = {" ".join(entry["statement"].split()) for entry in entries}
    taken = [int(found[1]) for entry in entries if (found := re.fullmatch(r"C(\d{1,9})", str(entry["id"])))]
    numbers = count(max(taken, default=0) + 1)
    for criterion in spec.criteria:
        if (statement := statement_of(criterion)) not in stated:
            stated.add(statement)
            entries.append(_new_entry(f"C{next(numbers)}", criterion, spec))
    for entry in entries:
        entry |= _UNGRADED | _grade(row_of.get(" ".join(entry["statement"].split())))
    heading = {
        "contract": " + ".join(map(str, spec.files)) or spec.path,
        "generated_at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
    }
    graded = {**({} if document["criteria"] else heading), **document, "criteria": entries}
    write_atomically(path, (exact_json.dumps(graded, indent=2) + "\n").encode(errors="backslashreplace"))
    return f"{path}: {sum(entry['passed'] for entry in entries)} of {len(entries)} entries passed"


def _new_entry(name: str, criterion: Criterion, spec: Spec) -> dict[str, Any]:
    source = (
        criterion.tags[0] if spec.dialect == "contract" else f"{Path(criterion.file).name}#{criterion.ref}"
    )
    return {
        "id": name,
        "source": source,
        "statement": statement_of(criterion),
        "how_to_verify": f"Exercise the running app: faff-evaluate --only {criterion.ref}",
    }


def _grade(row: Row | None) -> dict[str, Any]:
    if row is None:
        return {"feedback": "This run left it to another verifier."}
    lines = [f"{label}: {text}" for label, text in details(row) if row.verdict != "met" or label != REPRODUCE]
    account = "The details are withheld." if row.criterion.holdout else "\n".join(lines)
    if row.verdict == "met":
        return {"passed": True, "evidence": account}
    return {
        "feedback": account
        if row.verdict == "unmet"
        else f"Needs a human, or a reader of the code. {account}"
    }
