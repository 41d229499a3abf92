"""Dimension files and their registry: ours, and over them the user's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from holdout import safe_yaml
from holdout.errors import SettingsError, SpecError
from holdout.limits import Limits
from holdout.spec.page import Page, read_page, table_rows, text_of, under

SHIPPED = Path(__file__).with_name("shipped")
SEVERITIES = ("critical", "major", "minor")
_PROBES = {"cmd", "ui", "data", "static"}
_THRESHOLD = re.compile(r"all-pass|no-critical|count<=\d{1,9}|score>=\d{1,3}")
_SWITCH = re.compile(r"true|false|auto")


@dataclass(frozen=True)
class Rule:
    """One criterion of a dimension file."""

    id: str
    statement: str
    pass_rule: str
    probes: frozenset[str]
    source: str
    severity: str
    evidence_required: bool
    line: int


@dataclass(frozen=True)
class Dimension:
    id: str
    path: Path
    enabled: str
    """`true`, `false` or `auto`."""
    threshold: str
    applies_to: dict[str, list[str]]
    rules: tuple[Rule, ...]

    def tolerates(self, failures: Sequence[str], graded: int) -> bool:
        """`failures` holds the severity of each."""
        name, _, number = self.threshold.partition("=")
        if name == "count<":
            return len(failures) <= int(number)
        if name == "score>":
            return 100 * (graded - len(failures)) >= int(number) * graded
        return "critical" not in failures if name == "no-critical" else not failures


@dataclass(frozen=True)
class Registry:
    dimensions: list[Dimension]
    """In the report's order."""
    malformed: dict[str, str]


def load_dimensions(own: Path | None, limits: Limits, warnings: list[str]) -> Registry:
    if own and not own.is_dir():
        raise SettingsError(f"--dimensions-dir {own} is not a folder. Check the path.")
    found: dict[str, Dimension] = {}
    malformed: dict[str, str] = {}
    order: list[str] = []
    for folder in filter(None, (SHIPPED, own)):
        for file in sorted(folder.glob("[!_.]*.md")):
            try:
                found[file.stem] = _dimension(read_page(file, limits), limits)
            except SpecError as error:
                malformed[file.stem] = str(error)
                warnings.append(f"The dimension file {file} is skipped: {error}")
        registry = folder / "_registry.md"
        for row in table_rows(read_page(registry, limits).lines) if registry.is_file() else ():
            name, switch = row.cell("id").strip("`* "), _SWITCH.search(row.cell("enabled").lower())
            if name in found and switch:
                found[name] = replace(found[name], enabled=switch[0])
                order.append(name)
            elif name not in malformed:
                warnings.append(
                    f"{registry}:{row.line.number} is skipped: it needs a file and true, false or auto."
                )
    dimensions = [found[name] for name in dict.fromkeys([*order, *found])]
    return Registry(dimensions, {name: why for name, why in malformed.items() if name not in found})


def _dimension(page: Page, limits: Limits) -> Dimension:
    enabled, threshold = page.value("enabled").lower(), page.value("hard_threshold").replace(" ", "")
    applies_to = page.front.get("applies_to") or {}
    if page.value("id") != page.path.stem:
        raise SpecError(f"its front matter needs `id: {page.path.stem}`.")
    if not _SWITCH.fullmatch(enabled):
        raise SpecError("`enabled` must be true, false or auto.")
    if not _THRESHOLD.fullmatch(threshold):
        raise SpecError("`hard_threshold` must be all-pass, no-critical, count<=N or score>=N.")
    if applies_to != "any" and not (
        isinstance(applies_to, dict) and {*applies_to} <= {"lens", "package", "variant"}
    ):
        raise SpecError("`applies_to` must be a mapping of lens, package and variant.")
    scope = replace(page, front={} if applies_to == "any" else applies_to)
    wanted = {key: [value.lstrip(".") for value in scope.values(key)] for key in scope.front}
    return Dimension(page.path.stem, page.path, enabled, threshold, wanted, _rules(page, limits))


def _rules(page: Page, limits: Limits) -> tuple[Rule, ...]:
    lines = under(page.lines, "criteria")
    listed = [line for line in lines if line.fence and not line.is_fence] or [
        line for line in lines if line.text.startswith(("- ", " "))
    ]
    entries = safe_yaml.load("\n".join(line.text for line in listed), "its Criteria section", limits)
    if not isinstance(entries, list):
        raise SpecError("it needs a Criteria section with a YAML list.")
    template = re.search(r"severity: *(critical|major|minor)\b(?! *\|)", text_of(under(page.lines, "bug")))
    starts = iter([line.number for line in listed if re.match(r" {0,2}- \w+:", line.text)])
    return tuple(_rule(entry, template[1] if template else "major", next(starts, 1)) for entry in entries)


def _rule(entry: Any, severity: str, line: int) -> Rule:
    if not isinstance(entry, dict) or not all(entry.get(key) for key in ("id", "statement", "probe")):
        raise SpecError(f"the criterion at line {line} needs an id, a statement and a probe.")
    probes, severity = frozenset(re.findall(r"\w+", str(entry["probe"]))), entry.get("severity", severity)
    if not probes or not probes <= _PROBES:
        raise SpecError(f"the probe of {entry['id']} must be cmd, ui, data or static.")
    if severity not in SEVERITIES:
        raise SpecError(f"the severity of {entry['id']} must be critical, major or minor.")
    name, statement, pass_rule, source = (
        " ".join(str(entry.get(key) or "").split()) for key in ("id", "statement", "pass_rule", "source")
    )
    required = entry.get("evidence_required") is not False
    return Rule(name, statement, pass_rule, probes, source, severity, required, line)
