"""The lines of a section as whole items: wrapped lines, nested bullets and fences included."""

import re
from collections.abc import Iterator, Sequence

from holdout.spec.faff.lines import LIST_ITEM, Line
from holdout.spec.faff.units import Unit
from holdout.spec.wording import MODAL, THEN, kind_of, plain_spaces

TICK_BOX = re.compile(r"\[[ xX]\]")
_ASIDE = re.compile(r">|confidence:|([-*_])(?: ?\1){2,}+$", re.IGNORECASE)
_OPENS_SCENARIO = re.compile(r"[*_]*+(?:Given|GIVEN|Scenario)(?![a-z])")
_STEP = re.compile(r"[*_]*+(?:given|when|then|and|but|scenario|feature|background)(?![a-z])", re.IGNORECASE)
_DATA_INFO = re.compile(r"json|xml|html|csv|ya?ml|http|graphql|sql|(?:ba)?sh", re.IGNORECASE)


def whole_items(lines: Sequence[Line]) -> list[Unit]:
    """A nested checkbox is an item of its own, and so is a bullet under a mere label."""
    data = payloads(lines)
    items: list[Unit] = []
    parents: list[tuple[Unit, bool]] = []  # open list items, each with whether it keeps its bullets
    last: Unit | None = None
    for line, touching in _content(lines):
        words = line.trimmed
        held = line.fence and last and (last.listed or line.fence.number in data)
        item = None if held else LIST_ITEM.match(words)
        wraps = touching and not (item or line.level or (_OPENS_SCENARIO.match(words) and not parents))
        if not (last and (held or wraps)):
            while parents and (line.level or line.indent < parents[-1][0].indent + 2):
                parents.pop()
            is_nested = parents and (not item or (parents[-1][1] and not TICK_BOX.match(item[1])))
            last = parents[-1][0] if is_nested else None
        if last is None:
            words = item[1] if item else words
            items.append(last := Unit([], [], listed=bool(item)))
            if item:
                parents.append((last, bool(TICK_BOX.match(words)) or kind_of(words) != "prose"))
        last.lines.append(line)
        last.parts.append(words)
        if line.level:
            last = None
    return items


def _content(lines: Sequence[Line]) -> Iterator[tuple[Line, bool]]:
    """The lines that say something, each with whether it follows straight on from the last."""
    previous = -1
    in_contract = False
    for line in lines:
        if line.is_fence:
            in_contract = line.opens_fence and line.info.lower().startswith("faff-contract:")
            previous = -1 if line.opens_fence else line.number
        elif line.trimmed and not in_contract and (line.fence or not _ASIDE.match(line.text)):
            yield line, line.number == previous + 1
            previous = line.number


def payloads(lines: Sequence[Line]) -> dict[int, list[Line]]:
    """Fences that hold data for a step, as against those that wrap scenarios, by their opening line."""
    fences: dict[int, list[Line]] = {}
    for line in lines:
        if line.opens_fence or line.fence:
            fences.setdefault((line.fence or line).number, []).append(line)
    return {number: block for number, block in fences.items() if _is_payload(block)}


def _is_payload(block: Sequence[Line]) -> bool:
    if _DATA_INFO.match(block[0].info):
        return True
    words = plain_spaces("\n".join(line.text for line in block[1:] if not line.is_fence)).strip()
    if words.startswith(("{", "[")) and words.endswith(("}", "]")):
        return True
    is_list = LIST_ITEM.match(words.partition("\n")[0])
    return not (is_list or _STEP.match(words) or THEN.search(words) or MODAL.search(words))
