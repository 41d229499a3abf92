"""The criteria that faff's rule finds: units under Scenarios, and checkboxes under DONE."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from holdout.spec.criterion import Kind, Tier
from holdout.spec.faff.lines import ANY_CASE, LIST_ITEM, ONE_LINE, SPACES, Line, S, section
from holdout.spec.faff.rules import kind_of, tier_of

DONE_HEADING = re.compile(r"\bdone\b", ANY_CASE)
CHECKBOX = re.compile(rf"{S}*+[-*+]{S}++\[[ xX]\]{S}++({ONE_LINE}*+)\Z")
MARKER = re.compile(rf"(holdout|integration):{S}*+", ANY_CASE)
_SCENARIOS_HEADING = re.compile(rf"(?:[0-9]++[.)]{S}++)?scenarios\b", ANY_CASE)
_CONTRACT = re.compile("faff-contract:", ANY_CASE)
_CONFIDENCE = re.compile(rf"confidence:{S}*+(?:high|medium|low)", ANY_CASE)
_UNDERSCORED = re.compile(rf"_{ONE_LINE}*_")
_GIVEN = re.compile(r"given\b", ANY_CASE)
_AC_ID = re.compile(r"\[(ac-[1-9][0-9]*+)\] +")


@dataclass
class Unit:
    lines: list[Line]
    parts: list[str]
    """The lines' words, less the list marker and prefixes."""
    listed: bool = False
    markers: set[str] = field(default_factory=set)
    id: str = ""
    """Empty where faff's rule gives it no row."""
    ac_id: str = ""

    @cached_property
    def text(self) -> str:
        return "\n".join(self.parts).strip(SPACES)

    @cached_property
    def kind(self) -> Kind:
        return kind_of(self.text)

    @cached_property
    def indent(self) -> int:
        return self.lines[0].indent

    @property
    def line(self) -> int:
        return self.lines[0].number

    @property
    def source(self) -> str:
        return self.id.partition(":")[0]

    @property
    def tier(self) -> Tier:
        return tier_of(
            self.text, done=self.source == "done", marked_integration="integration" in self.markers
        )


def find_units(lines: Sequence[Line]) -> list[Unit]:
    scenarios = scenario_units(scenarios_section(lines))
    done = _done_items(section(lines, heading)) if (heading := done_heading(lines)) else []
    for source, units in (("scenarios", scenarios), ("done", done)):
        for number, unit in enumerate(units, 1):
            unit.id = f"{source}:{number}"
    return scenarios + done


def scenarios_heading(lines: Sequence[Line]) -> Line | None:
    return next((line for line in lines if line.level and _SCENARIOS_HEADING.match(line.heading)), None)


def done_heading(lines: Sequence[Line]) -> Line | None:
    return next((line for line in lines if line.level and DONE_HEADING.search(line.heading)), None)


def scenarios_section(lines: Sequence[Line]) -> list[Line]:
    heading = scenarios_heading(lines)
    return list(takewhile(lambda line: not ends_scenarios(line), section(lines, heading))) if heading else []


def ends_scenarios(line: Line) -> bool:
    if line.fence:
        return False
    if line.is_fence:
        return bool(_CONTRACT.match(line.info))
    return bool(DONE_HEADING.search(line.heading) or _CONFIDENCE.fullmatch(line.trimmed))


def fence_marker(fence: Line | None) -> set[str]:
    return {fence.info.lower()} & {"holdout", "integration"} if fence else set()


def scenario_units(lines: Sequence[Line]) -> list[Unit]:
    return [unit for unit in _units(lines) if unit.text]


def _units(lines: Sequence[Line]) -> Iterator[Unit]:
    """Yields each unit once it is closed."""
    unit = None
    fenced = {line.number: fence_marker(line) for line in lines if line.opens_fence}
    for line in lines:
        if line.is_fence:
            continue
        words = line.trimmed
        dropped = not words or _UNDERSCORED.fullmatch(words) or (words[0] == ">" and not line.fence)
        item = LIST_ITEM.match(words)
        if unit and (dropped or item or _GIVEN.match(words)):
            yield unit
            unit = None
        if dropped:
            continue
        if item:
            words = item[1]
        if unit is None:
            unit = Unit([], [], bool(item), set(fenced.get(line.fence.number, ()) if line.fence else ()))
            if item and (prefix := MARKER.match(words)):
                unit.markers.add(prefix[1].lower())
                words = words[prefix.end() :]
        unit.lines.append(line)
        unit.parts.append(words)
    if unit:
        yield unit


def _done_items(lines: Sequence[Line]) -> list[Unit]:
    items = []
    for line in lines:
        if not line.fence and (box := CHECKBOX.match(line.text)):
            text = box[1].strip(SPACES)
            named = _AC_ID.match(text)
            words, ac_id = (text[named.end() :], named[1]) if named else (text, "")
            items.append(Unit([line], [words], listed=True, ac_id=ac_id))
    uses = Counter(item.ac_id for item in items)
    for item in items:
        if uses[item.ac_id] > 1:
            item.ac_id = ""
    return items
