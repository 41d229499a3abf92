"""The plan file: YAML that a person reviews and edits. An update leaves their text as it stands."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from textwrap import indent
from typing import Any

from holdout import exact_json, safe_yaml
from holdout.errors import SpecError
from holdout.files import VERSION, check_version, read_text, write_atomically
from holdout.limits import Limits
from holdout.plan.entry import Entry

_HEAD = f"""\
# Plans for faff-evaluate. Keep this file where the builder can neither read nor write it.
# You may edit a `plan`, or add one to an entry that has none. Leave `hash` and `seal` as they are.
# Where the words under `explains` ask for nothing, add `approved_by: YOUR NAME` beside their `quote`.
version: {VERSION}
plans:
"""
# Plans are several times as long as their criteria.
_BYTES_PER_SPEC_BYTE = 10


class PlanFile:
    def __init__(self, path: Path, limits: Limits) -> None:
        self.path, self.limits = path, limits
        text = read_text(path, limits.spec_bytes * _BYTES_PER_SPEC_BYTE) if path.exists() else ""
        self._text = text.replace("\r\n", "\n")
        self.entries = [Entry(item if isinstance(item, dict) else {"plan": item}) for item in self._items()]

    def match(self, hashes: Mapping[str, str]) -> dict[str, Entry]:
        """By ref, the entry that is bound to each criterion's hash. Of several, a person's comes first."""
        by_hash, by_place = defaultdict(list), defaultdict(list)
        for entry in reversed(self.entries):
            by_hash[entry.text("hash")].append(entry)
            by_place[entry.text("hash"), entry.text("id")].append(entry)
        return {
            ref: max(by_place.get((hash_, ref)) or by_hash[hash_], key=_precedence)
            for ref, hash_ in hashes.items()
            if hash_ in by_hash
        }

    def save(self, entries: Sequence[tuple[Entry, str]]) -> None:
        """Writes each entry under the id beside it, unless the file already says the same."""
        items = [{**entry.data, "id": ref} if ref else dict(entry.data) for entry, ref in entries]
        if self._text and items == [entry.data for entry in self.entries]:
            return
        text = _HEAD + "\n".join(map(_entry_text, items))
        with suppress(SpecError):
            kept = self._keeping_comments(entries, items)
            if safe_yaml.load(kept, str(self.path), self.limits) == {"version": VERSION, "plans": items}:
                text = kept
        write_atomically(self.path.resolve(), text.encode())

    def _keeping_comments(self, entries: Sequence[tuple[Entry, str]], items: Sequence[Any]) -> str:
        """The new file, made of the old one's own lines wherever an entry is unchanged."""
        starts = _entry_starts(self._text)
        if not starts or len(starts) != len(self.entries):
            return ""
        spans = zip(self.entries, starts, [*starts[1:], len(self._text)], strict=True)
        old = {id(entry): self._text[start:end].lstrip("\n") for entry, start, end in spans}
        texts = []
        for (entry, ref), item in zip(entries, items, strict=True):
            text = old.get(id(entry)) or _entry_text(item)
            if ref != entry.text("id"):
                text = _with_id(text, ref)
            texts.append(text if text.endswith("\n") else text + "\n")
        return self._text[: starts[0]] + "\n".join(texts)

    def _items(self) -> list[Any]:
        try:
            data = exact_json.loads(self._text)
        except ValueError:
            data = safe_yaml.load(self._text, str(self.path), self.limits)
        if data is None:
            return []
        if isinstance(data, dict) and "version" in data:
            check_version(data["version"], self.path)
            if data.keys() <= {"version", "plans"} and isinstance(data.get("plans") or [], list):
                return list(data.get("plans") or [])
        raise SpecError(f"{self.path} is not a plan file, which holds only `version: 1` and a `plans` list.")


def _precedence(entry: Entry) -> tuple[bool, bool, bool]:
    return entry.is_a_persons, not entry.is_replaceable, not entry.is_blank


def _entry_text(item: Any) -> str:
    return indent(safe_yaml.dump([item]), "  ", lambda line: line != "\n")


def _with_id(text: str, ref: str) -> str:
    line = safe_yaml.dump({"id": ref}).strip()
    return re.sub(r"^(  [- ] )id:.*", lambda found: found[1] + line, text, count=1, flags=re.MULTILINE)


def _entry_starts(text: str) -> list[int]:
    """Where each entry begins, counting the comments and blank lines above it as its own."""
    starts, position, lead = [], 0, 0
    for line in text.split("\n"):
        if line.startswith("  - "):
            starts.append(lead)
        position += len(line) + 1
        if line.strip() and not line.startswith(("#", "  #")):
            lead = position
    return starts
