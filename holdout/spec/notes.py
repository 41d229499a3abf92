"""Cutting a builder's notes from Markdown, so that no planner reads about the code."""

from holdout.spec.commonmark import parse
from holdout.spec.headings import Role
from holdout.spec.items import TICK_BOX
from holdout.spec.outline import outline


def without_notes(text: str) -> str:
    kept: dict[int, str] = {}
    for part in outline(parse(text)):
        is_task_list = part.role is Role.TOPIC and any(TICK_BOX.search(line.text) for line in part.lines)
        if part.role not in (Role.NOTES, Role.WORK) and not is_task_list:
            kept |= {line.number: line.text for line in (*part.lines, part.heading) if line.number}
    return "\n".join(kept[number] for number in sorted(kept))
