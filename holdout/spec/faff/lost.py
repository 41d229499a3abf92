"""Requirements that a person would see in a spec and faff's rule does not."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from holdout.spec.faff.items import whole_items
from holdout.spec.faff.lines import Line, section
from holdout.spec.faff.requirements import ABOUT_SCENARIOS, Requirement, gather
from holdout.spec.faff.units import (
    CHECKBOX,
    DONE_HEADING,
    done_heading,
    ends_scenarios,
    scenario_units,
    scenarios_heading,
    scenarios_section,
)
from holdout.spec.sections import Role, role_of


def find_lost(
    lines: Sequence[Line], meant: Sequence[Line], covered: set[int]
) -> Iterator[tuple[Requirement, str]]:
    """Each requirement that starts on no covered line, with why it was lost and the mend."""
    done, scenarios = done_heading(lines), scenarios_heading(lines)
    read = scenarios_section(lines)
    stop = next((line for line in lines[scenarios.number + len(read) :]), None) if scenarios else None
    for heading, role, under in _sections(meant):
        units = scenario_units(under) if role is Role.SCENARIOS else whole_items(under)
        for whole in gather(units, under):
            if whole.head.line in covered or not _is_requirement(whole, role):
                continue
            if fence := lines[whole.head.line - 1].fence or lines[heading.number - 1].fence:
                if not whole.head.lines[0].fence or lines[heading.number - 1].fence:
                    yield whole, _hidden_by(fence)
                    continue
            if role is Role.SCENARIOS:
                yield whole, _outside_scenarios(heading, scenarios, stop)
            elif role is Role.ACCEPTANCE:
                yield whole, _other_dialect(heading)
            else:
                yield whole, _outside_done(whole, heading, done, lines)


def _sections(lines: Sequence[Line]) -> Iterator[tuple[Line, Role | None, list[Line]]]:
    """Sections that hold criteria, none inside another. No role means a heading that only mentions "done"."""
    end = 0
    for heading in lines:
        if not heading.level or heading.number <= end:
            continue
        role = role_of(heading.heading)
        if role not in (Role.SCENARIOS, Role.DONE, Role.ACCEPTANCE):
            if role or not DONE_HEADING.search(heading.heading):
                continue
            role = None
        under = _until_next(section(lines, heading), role)
        end = heading.number + len(under)
        yield heading, role, under


def _until_next(lines: Sequence[Line], role: Role | None) -> list[Line]:
    def belongs(line: Line) -> bool:
        if line.opens_fence and ends_scenarios(line):
            return role is not Role.SCENARIOS
        return not line.level or role_of(line.heading) not in {Role.SCENARIOS, Role.DONE} - {role}

    return list(takewhile(belongs, lines))


def _is_requirement(whole: Requirement, role: Role | None) -> bool:
    head = whole.head
    if role is None:
        return bool(CHECKBOX.match(head.lines[0].text))
    if head.lines[0].level or ABOUT_SCENARIOS.search(head.text) or head.text.startswith("<!--"):
        return False
    return whole.has_outcome or bool(head.listed and head.text) or bool(re.match(r"\|", head.text))


def _hidden_by(fence: Line) -> str:
    return f"faff's rule takes it to be inside a fence opened on line {fence.number}. Close that fence."


def _other_dialect(heading: Line) -> str:
    return (
        f"The faff dialect does not read the section on line {heading.number}. "
        "Move the item under DONE, or use --dialect checklist."
    )


def _outside_scenarios(heading: Line, first: Line | None, stop: Line | None) -> str:
    if first and first.number == heading.number and stop:
        return f"Line {stop.number} ends the Scenarios section early. Reword that line, or move it down."
    if first:
        return f"faff's rule reads only the Scenarios section on line {first.number}. Move the item there."
    return f'faff\'s rule does not know the heading on line {heading.number}. Name it "Scenarios".'


def _outside_done(whole: Requirement, heading: Line, first: Line | None, lines: Sequence[Line]) -> str:
    if first is None:
        return f'faff\'s rule does not know the heading on line {heading.number}. Name it "DONE".'
    if first.number == heading.number or (first.level < heading.level and first.level == 1):
        return "faff's rule reads only checkbox items under DONE. Start the line with `- [ ] `."
    return (
        f'The heading on line {first.number} has the word "done", so it hides the one on line {heading.number}. '
        "Reword the earlier heading, or join the two sections."
    )
