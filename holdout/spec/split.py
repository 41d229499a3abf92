"""The builder's view of a spec: everything but the holdout scenarios."""

import re
from collections.abc import Iterator

from holdout.errors import SpecError
from holdout.limits import Limits
from holdout.spec.faff.lines import Line, scan
from holdout.spec.faff.rules import kind_of
from holdout.spec.faff.units import fence_marker, scenario_units, scenarios_heading, scenarios_section
from holdout.spec.gherkin import Node, is_holdout, parse, scenarios
from holdout.spec.read import criteria_in
from holdout.spec.requirements import gather


def builder_view(text: str, file: str, dialect: str, limits: Limits) -> str:
    if not _has_holdout(text, file, dialect, limits):
        return text
    view = _without_tagged(text, file) if dialect == "gherkin" else _without_marked(text)
    if _has_holdout(view, file, dialect, limits):
        raise SpecError(
            f"{file} has a holdout outside its first Scenarios section, where it cannot be withheld. "
            "Move it there."
        )
    return view


def _has_holdout(text: str, file: str, dialect: str, limits: Limits) -> bool:
    if any(each.holdout for each in criteria_in(text, file, dialect, limits)):
        return True
    return any(line.opens_fence and "holdout" in fence_marker(line) for line in scan(text))


def _note(count: int) -> str:
    return f"{count} holdout scenario(s) withheld from this view."


def _without_marked(text: str) -> str:
    lines = scan(text)
    if not (heading := scenarios_heading(lines)):
        return text
    section = scenarios_section(lines)
    units = scenario_units(section)
    fences = {line.number for line in section if line.opens_fence and "holdout" in fence_marker(line)}
    hidden = {line.number for line in section if (line.fence or line).number in fences}
    for whole in gather(units, section, kind_of):
        # What carries on from a holdout, such as a nested bullet or its payload, would give it away.
        marked = [unit for unit in whole.units if "holdout" in unit.markers]
        if marked or any("holdout" in lead.head.markers for lead in whole.conditions):
            start = marked[0].line if marked else whole.head.line
            hidden.update(range(start, _last_line(whole.units[-1].lines[-1], lines) + 1))
    hidden -= _wrapping_fences(section, hidden)
    kept: list[str] = [""]
    for line in section:
        if line.number not in hidden and (line.trimmed or kept[-1].strip()):
            kept.append(line.text)
    note = f"> {_note(sum('holdout' in unit.markers for unit in units))}"
    before, after = lines[: heading.number], lines[heading.number + len(section) :]
    view = [*(line.text for line in before), "", note, *kept, *(line.text for line in after)]
    return ("\r\n" if "\r\n" in text else "\n").join(view)


def _last_line(line: Line, lines: list[Line]) -> int:
    """Where a requirement ends: at its last line, or at the fence that closes just after it."""
    closes = line.fence and line.number < len(lines) and lines[line.number].is_fence
    return line.number + bool(closes)


def _wrapping_fences(section: list[Line], hidden: set[int]) -> set[int]:
    """Fence lines go or stay in pairs, and stay while they hold something that stays."""
    shown = {(line.fence or line).number for line in section if line.number not in hidden}
    return {line.number for line in section if line.is_fence and (line.fence or line).number in shown}


def _without_tagged(text: str, file: str) -> str:
    lines = re.split(r"(?<=\n)|(?<=\r)(?!\n)", text)
    feature = parse(text, file) or {}
    blocks = sorted(_blocks(feature, False))
    starts = [_with_comments(start, lines) for start, _ in blocks]
    kept = lines[: starts[0] - 1]
    for (_, hidden), start, end in zip(blocks, starts, [*starts[1:], len(lines) + 1], strict=True):
        kept += [] if hidden else lines[start - 1 : end - 1]
    count = sum(is_holdout(*each.around, each.node, *each.node["examples"]) for each in scenarios(feature))
    return "".join(kept).rstrip() + f"\n\n# {_note(count)}\n"


def _blocks(node: Node, hidden: bool) -> Iterator[tuple[int, bool]]:
    """The first line of the node and of each one inside it, with whether it is withheld."""
    examples = node.get("examples", ())
    hidden = hidden or is_holdout(node) or (bool(examples) and all(map(is_holdout, examples)))
    yield min(each["location"]["line"] for each in (node, *node.get("tags", ()))), hidden
    children = [inner for child in node.get("children", ()) for inner in child.values()]
    for inner in (*children, *examples):
        yield from _blocks(inner, hidden)


def _with_comments(start: int, lines: list[str]) -> int:
    while start > 1 and lines[start - 2].lstrip().startswith("#"):
        start -= 1
    return start
