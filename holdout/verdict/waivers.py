"""People's sign-offs. Each is bound to the whole text of one criterion, and lapses when that changes."""

import fcntl
import hashlib
import os
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from holdout import safe_yaml
from holdout.errors import SpecError, StoreError
from holdout.files import VERSION, check_version, read_text, write_atomically
from holdout.limits import Limits
from holdout.spec.criterion import Criterion
from holdout.verdict.result import Waiver

_KEYS = ("ref", "sha256", "by", "reason", "at")


def digest(criterion: Criterion) -> str:
    """Wrapping a line anew, or saving the file with other line ends, is no change."""
    return hashlib.sha256(" ".join(criterion.body.split()).encode(errors="replace")).hexdigest()


def read_waivers(
    path: Path, criteria: Sequence[Criterion], limits: Limits
) -> tuple[dict[str, Waiver], list[str]]:
    """The waivers in force, by ref, and a warning for each that has lapsed."""
    entries = _entries(read_text(path, limits.spec_bytes), path, limits)
    digests = {one.ref: digest(one) for one in criteria}
    uses = Counter(digests.values())
    # A waiver follows its criterion to a new ref, unless another criterion has the very same words.
    sole_ref = {sha256: ref for ref, sha256 in digests.items() if uses[sha256] == 1}
    in_force, unmatched = {}, []
    for entry in entries:
        ref = entry["ref"] if digests.get(entry["ref"]) == entry["sha256"] else sole_ref.get(entry["sha256"])
        if ref:
            in_force[ref] = Waiver(entry["by"], entry["reason"], entry["at"])
        else:
            unmatched.append(entry)
    return in_force, [
        f"The waiver of {entry['ref']} by {entry['by']} has lapsed: the criterion's text has changed."
        for entry in unmatched
        if entry["ref"] in digests and entry["ref"] not in in_force
    ]


def log_waiver(path: Path, criterion: Criterion, waiver: Waiver, limits: Limits) -> None:
    entry = {"ref": criterion.ref, "text": criterion.body, "sha256": digest(criterion), **asdict(waiver)}
    path = path.resolve()
    with _locked(path.parent):
        old = read_text(path, limits.spec_bytes) if path.exists() else ""
        data = {"version": VERSION, "waivers": [*_entries(old, path, limits), entry]}
        text = safe_yaml.dump(data)
        # Appending keeps people's comments, where the file's layout allows it.
        appended = f"{old.rstrip()}\n{textwrap.indent(safe_yaml.dump([entry]), '  ')}"
        with suppress(SpecError):
            text = appended if safe_yaml.load(appended, str(path), limits) == data else text
        write_atomically(path, text.encode())


def _entries(text: str, path: Path, limits: Limits) -> list[dict[str, Any]]:
    data = safe_yaml.load(text, str(path), limits) or {}
    if isinstance(data, dict):
        check_version(data.get("version", VERSION), path)
    if not isinstance(data, dict) or data.keys() - {"version", "waivers"}:
        raise SpecError(f"{path} is not a waivers file. Name one that `faff-evaluate waive` wrote.")
    entries = data.get("waivers") or []
    if not isinstance(entries, list):
        raise SpecError(f"{path}: `waivers` must be a list.")
    for number, entry in enumerate(entries, 1):
        for key in _KEYS:
            if not (isinstance(entry, dict) and isinstance(entry.get(key), str) and entry[key].strip()):
                raise SpecError(f"{path}: waiver {number} has no `{key}`. Log it with `faff-evaluate waive`.")
    return entries


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """The folder is locked, not the file, because a write replaces the file."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(folder, os.O_RDONLY)
    except OSError as error:
        raise StoreError(f"Cannot write in {folder}: {error.strerror}.") from error
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
