"""Which dialect a file is written in."""

import re
from itertools import pairwise

from holdout.spec.faff.lines import scan, scan_as_meant
from holdout.spec.faff.units import find_units
from holdout.spec.headings import Role, name_of
from holdout.spec.outline import outline

_FEATURE = re.compile(r"(?:[ \t]*+(?:[#@].*+)?\r?\n)*+[ \t]*+Feature:|# ?language: ?\S+\r?\n")
_SPEC_KIT = re.compile(
    r"feature specification:.*|user scenarios\b.*|user story ?\d.*\(priority.*|acceptance scenarios"
)
_DELTA = re.compile(r"(?:added|modified|removed|renamed) requirements")
_UNDERLINE = re.compile(r"[-=]{2,}")


def detect(text: str, file: str) -> str:
    if file.lower().endswith(".feature") or (file == "-" and _FEATURE.match(text)):
        return "gherkin"
    lines = scan_as_meant(text.replace("\r\n", "\n").replace("\r", "\n"))
    for line, under in pairwise(lines):
        if (
            not (line.level or line.fence)
            and line.trimmed[:1].isalnum()
            and _UNDERLINE.fullmatch(under.trimmed)
        ):
            line.level, line.heading = 2, line.trimmed
    parts = outline(lines)
    roles = {part.role for part in parts}
    names = {name_of(line.heading) for line in (*lines, *(part.heading for part in parts)) if line.level}
    requirements = [name_of(part.heading.heading) for part in parts if part.role is Role.REQUIREMENT]
    is_normative = "SHALL" in text or not roles & {Role.SCENARIOS, Role.DONE}
    if any(map(_SPEC_KIT.fullmatch, names)) and (
        is_normative or roles & {Role.ACCEPTANCE, Role.REQUIREMENTS}
    ):
        return "speckit"
    if any(map(_DELTA.fullmatch, names)):
        return "openspec"
    if requirements and (is_normative or roles & {Role.ACCEPTANCE, Role.SCENARIO}):
        return "openspec" if re.match(r"\w+ ?:", requirements[0]) else "ears"
    return "faff" if Role.ACCEPTANCE not in roles and find_units(scan(text)) else "checklist"
