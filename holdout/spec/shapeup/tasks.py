"""A task file: its id, its variant and its acceptance boxes."""

import re
from dataclasses import dataclass

from holdout.spec.faff.lines import Line
from holdout.spec.page import Item, Page, is_headed, items, text_of

_ID = re.compile(r"TASK-\d+[a-z]?(?:\.(?:be|web|mobile|e2e|shared))?(?![a-z0-9])", re.IGNORECASE)
_VARIANTS = {"apps/api": "be", "apps/web": "web", "apps/mobile": "mobile", "packages/shared": "shared"}
_CRITERIA = ("acceptance criteria", "definition of done")
_SUBSECTIONS = ("baseline", "inverse", "empty", "boundary", "bdd scenario", "integration flow")
_ILLUSTRATIONS = ("bdd scenario", "integration flow")
_BUILDERS = ("execution log", "implementation note")


@dataclass(frozen=True)
class Box:
    label: str
    """`AC1`, `AC2`… for checkboxes; `item1`… for list items that lack one."""
    item: Item
    is_central: bool


@dataclass(frozen=True)
class Task:
    page: Page
    id: str
    boxes: tuple[Box, ...]
    text: str
    """The whole file but the builder's account."""

    @property
    def variant(self) -> str:
        return self.id.partition(".")[2].lower() or _VARIANTS.get(self.page.value("package"), "")

    @property
    def status(self) -> str:
        return self.page.value("status").lower()


def task_of(page: Page) -> Task:
    ids = [found[0] for text in (page.path.stem, page.value("id")) if (found := _ID.match(text))]
    # The variant may stand in either place.
    task_id = max(ids, key=len, default=page.path.stem)
    blocks = _blocks(page.lines)
    counts = {"AC": 0, "item": 0}
    boxes = []
    for block, holds in blocks:
        for item in items(block) if holds == "criteria" else ():
            if item.body and (item.is_box or not is_headed(block[0], *_ILLUSTRATIONS)):
                kind = "AC" if item.is_box else "item"
                counts[kind] += 1
                boxes.append(Box(f"{kind}{counts[kind]}", item, is_headed(block[0], "baseline", *_CRITERIA)))
    kept = [line for block, holds in blocks if holds != "notes" for line in block]
    return Task(page, task_id, tuple(boxes), "\n".join([*page.values("linked_docs"), text_of(kept)]))


def _blocks(lines: list[Line]) -> list[tuple[list[Line], str]]:
    """The lines from each heading to the next, and whether they hold criteria, notes or neither."""
    blocks: list[tuple[list[Line], str]] = [([], "")]
    criteria_level = notes_level = 0
    for line in lines:
        if line.level:
            if is_headed(line, *_BUILDERS):
                notes_level = line.level
            # A builder's log may land amid the criteria, leaving their later subsections beneath it.
            elif line.level <= notes_level or (criteria_level and is_headed(line, *_SUBSECTIONS)):
                notes_level = 0
            if not notes_level and (line.level <= criteria_level or not criteria_level):
                goes_on = criteria_level and is_headed(line, *_SUBSECTIONS)
                criteria_level = line.level if goes_on or is_headed(line, *_CRITERIA) else 0
            blocks.append(([], "notes" if notes_level else "criteria" if criteria_level else ""))
        blocks[-1][0].append(line)
    return blocks
