"""Requirements that a person would see in a spec and faff's rule does not."""

from collections.abc import Iterator, Sequence

from holdout.spec.faff.lines import Line, section
from holdout.spec.faff.rules import kind_of
from holdout.spec.faff.units import done_heading, scenario_units, scenarios_heading, scenarios_section
from holdout.spec.headings import Role
from holdout.spec.items import TICK_BOX, whole_items
from holdout.spec.outline import Part, outline
from holdout.spec.requirements import Requirement, gather

_SECTIONS = (Role.SCENARIOS, Role.DONE, Role.MENTIONS_DONE, Role.ACCEPTANCE)


def find_lost(
    lines: Sequence[Line], meant: Sequence[Line], covered: set[int]
) -> Iterator[tuple[Requirement, str]]:
    """Each requirement that starts on no covered line, with why it was lost and the mend."""
    mends = _Mends(lines)
    for part in outline(meant):
        around = part.inside(*_SECTIONS)
        if not around or part.role in (Role.NOTES, Role.WORK):
            continue
        if all(line.number in covered or line.is_fence or not line.trimmed for line in part.lines):
            continue
        units = scenario_units(part.lines) if around.role is Role.SCENARIOS else whole_items(part.lines)
        for whole in gather(units, part.lines, kind_of):
            if whole.head.line not in covered and _is_requirement(whole, part, around, mends.done):
                yield whole, mends.of(whole.head.lines[0], around)


def _is_requirement(whole: Requirement, part: Part, around: Part, done: Line | None) -> bool:
    head = whole.head
    is_faffs = done is not None and done.number == around.heading.number and done.level > 1
    if around.role is Role.MENTIONS_DONE and not is_faffs:
        return part is around and head.listed and bool(TICK_BOX.match(head.text))
    if whole.is_intro or (len(head.lines) == 1 and head.lines[0].level):
        return False
    if head.lines[0].fence and head.lines[0].fence.info.lower().startswith("faff-contract:"):
        return False
    if part.role is Role.TOPIC or not head.listed:
        return whole.has_outcome or (part is around and head.text.startswith("|"))
    return bool(head.text)


class _Mends:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.scenarios = scenarios_heading(lines)
        self.scenarios_end = (
            self.scenarios.number + len(scenarios_section(lines)) + 1 if self.scenarios else 0
        )
        self.done = done_heading(lines)
        self.done_end = self.done.number + len(section(lines, self.done)) if self.done else 0

    def of(self, line: Line, part: Part) -> str:
        heading = part.heading.number
        fence = self.lines[heading - 1].fence or (None if line.fence else self.lines[line.number - 1].fence)
        if fence:
            return (
                f"faff's rule takes it to be inside a fence opened on line {fence.number}. Close that fence."
            )
        if part.role is Role.ACCEPTANCE:
            return (
                f"The faff dialect does not read the section on line {heading}. "
                "Move the item under DONE, or use --dialect checklist."
            )
        return self._scenario(heading) if part.role is Role.SCENARIOS else self._item(line, heading)

    def _scenario(self, heading: int) -> str:
        if not self.scenarios:
            return f'faff\'s rule does not know the heading on line {heading}. Write it as "## Scenarios".'
        if self.scenarios.number == heading:
            return f"Line {self.scenarios_end} ends the Scenarios section early. Reword it, or move it down."
        return f"faff's rule reads only the Scenarios section on line {self.scenarios.number}. Move it there."

    def _item(self, line: Line, heading: int) -> str:
        if not self.done or heading < self.done.number:
            return f'faff\'s rule does not know the heading on line {heading}. Write it as "## DONE".'
        if line.number <= self.done_end:
            return "faff's rule reads only checkbox items under DONE. Start the line with `- [ ] `."
        return (
            f'The heading on line {self.done.number} has the word "done", so it hides the one on '
            f"line {heading}. Reword the earlier heading, or join the two sections."
        )
