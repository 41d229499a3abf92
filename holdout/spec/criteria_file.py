"""The entries of a `criteria.json`, as criteria beside the spec's own."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from holdout import exact_json
from holdout.errors import SpecError
from holdout.files import read_text
from holdout.limits import Limits
from holdout.spec.contract.reader import class_of
from holdout.spec.criterion import Criterion, Spec
from holdout.spec.read import settled
from holdout.spec.wording import body_of

_STATEMENT = re.compile(r'"statement"\s*:')


def with_entries(spec: Spec, path: Path, limits: Limits) -> Spec:
    """An entry that the spec does not state in the same words is judged by its own statement."""
    if not path.exists():
        return spec
    entries = read_document(path, limits)["criteria"]
    rows = read_text(path, limits.spec_bytes).split("\n")
    lines = iter([number for number, row in enumerate(rows, 1) if _STATEMENT.search(row)])
    known = {statement_of(criterion) for criterion in spec.criteria}
    added = []
    for entry in entries:
        line, statement = next(lines, 1), " ".join(entry["statement"].split())
        if statement not in known:
            known.add(statement)
            ref, body = str(entry["id"]), body_of([entry["statement"]])
            how = str(entry.get("how_to_verify") or "")
            added.append(
                Criterion(ref, ref, statement, body, class_of(body), str(path), line, background=how)
            )
    return replace(spec, criteria=settled([*spec.criteria, *added], str(path), limits))


def statement_of(criterion: Criterion) -> str:
    """The builder reads this file, so a holdout scenario stands in it by name only."""
    return (
        f"Holdout scenario {criterion.ref} holds" if criterion.holdout else " ".join(criterion.text.split())
    )


def read_document(path: Path, limits: Limits) -> dict[str, Any]:
    text = read_text(path, limits.spec_bytes) if path.exists() else ""
    try:
        document = exact_json.loads(text) if text.strip() else {"criteria": []}
    except ValueError as error:
        raise SpecError(f"{path} is not valid JSON: {error}. Mend it, or delete it to start anew.") from error
    if not isinstance(document, dict) or not isinstance(document.get("criteria"), list):
        raise SpecError(f'{path} must be an object with a "criteria" list.')
    for number, entry in enumerate(document["criteria"], 1):
        if not (isinstance(entry, dict) and entry.get("id") not in (None, "")):
            raise SpecError(f'Entry {number} of {path} needs an "id".')
        if not (isinstance(entry.get("statement"), str) and entry["statement"].strip()):
            raise SpecError(f'Entry {number} of {path} needs a "statement".')
    return document
