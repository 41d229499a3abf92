"""Rolls the store up by requirement, as faff's `holdout verdicts` does. Each file is gated again."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from holdout.errors import SpecError
from holdout.verdict.documents import read_object
from holdout.verdict.gate import gate_verdict


def roll_up_store(store: Path, association: Mapping[str, str]) -> dict[str, Any]:
    """`association` maps a verdict's key to the requirement that it speaks of."""
    verdicts: dict[str, str] = {}
    skipped = []
    for path in sorted(store.glob("*.json")):
        key = path.name.removesuffix(".json")
        value = _value(path) if key in association else "no-association"
        if value in ("no-association", "unreadable", "contract-rejected"):
            skipped.append({"key": key, "reason": value})
        elif verdicts.get(association[key], "met") == "met":
            verdicts[association[key]] = "met" if value == "meets-spec" else value
    return {"verdicts": verdicts, "skipped": skipped}


def _value(path: Path) -> str:
    if not path.is_file():
        return "unreadable"
    try:
        gated = gate_verdict(read_object(path))
    except SpecError:
        return "unreadable"
    return "contract-rejected" if gated["violations"] else str(gated["aggregate"])
