"""What a dimension's rules yield: claims to put to the app, and audits of the tree itself."""

import re
from dataclasses import dataclass
from pathlib import Path

from holdout.spec.contract.reader import class_of
from holdout.spec.criterion import Criterion, Kind

_SOURCE = re.compile(
    r"`(?:p?npm|npx|yarn|bun|make|cargo|go|pytest|gradlew?|mvn|tsc|git|grep|rg)\b"
    r"|\b(?:p?npm|yarn) \w|\b(?:grep|mock(?:s|ed)?|typecheck|type-check|lint|compiles?)\b"
    r"|\b(?:unit|integration|e2e) tests?\b|\btests? (?:suite|pass(?:es)?)\b|\bexported (?:from|by)\b"
    r"|(?<![\w/.-])(?:[\w.-]+/)*[\w.-]+\.(?:tsx?|jsx|py|kt|java|swift|rs|go)\b",
    re.IGNORECASE,
)
_UI = re.compile(
    r"\b(?:click|tap|button|screen|browser|dialog|modal|toast|checkbox|dropdown|the (?:\w+ )?page)"
    r"(?:s|ed|ing)?\b",
    re.IGNORECASE,
)
_SHOWN = re.compile(r"\b(?:shows?|displays?|renders?|appears?|sees?|visible|disabled)\b", re.IGNORECASE)
_DATA = re.compile(r"(?i:\b(?:database|sql|postgres(?:ql)?)\b|\brows? in\b|` table\b)|\b(?:DB|SELECT)\b")
_STORED = re.compile(
    r"\b(?:rows?|records?|columns?|stored|saved|persist(?:s|ed)?|inserted|unchanged|NULL)\b", re.IGNORECASE
)
_OUTCOME_OF = {"ui": _SHOWN, "data": _STORED}
_TAG = re.compile(r"`?\[(cmd|ui|data|manual)\]`? +")
NEEDS_SOURCE = "It needs the source or the builder's tests, which are never read. Check it, then waive it."


@dataclass(frozen=True)
class Claim:
    criterion: Criterion
    probe: str = "cmd"
    label: str = ""
    """Its name in the report, where that is not its ref."""
    severity: str = ""
    """Where that is not its rule's."""
    task: str = ""
    box: str = ""
    """For a checkbox, its line as it was read."""
    ts_row: str = ""


@dataclass(frozen=True)
class Audit:
    """One check of the tree itself."""

    label: str
    location: str
    expected: str
    fault: str
    """Empty where it holds."""
    next: str


def worded(ref: str, body: str, path: Path, line: int, *, probe: str = "", blocker: str = "") -> Claim:
    """A claim in the author's own words, classed and tagged by them."""
    if tag := _TAG.match(body):
        probe, body = tag[1], body[tag.end() :]
    probe = probe or probe_of(body)
    kind: Kind = class_of(body)
    if kind == "prose" and probe in _OUTCOME_OF and _OUTCOME_OF[probe].search(body):
        kind = "assertion"
    if not blocker and _SOURCE.search(re.sub(r'"[^"]*"', "", body)):
        blocker = NEEDS_SOURCE
    if not blocker and probe == "manual":
        blocker = "It is tagged [manual]. Check it, then waive it."
    criterion = Criterion(ref, ref, " ".join(body.split()), body, kind, str(path), line, blocker=blocker)
    return Claim(criterion, "manual" if blocker or kind == "prose" else probe)


def probe_of(words: str) -> str:
    return "ui" if _UI.search(words) else "data" if _DATA.search(words) else "cmd"
