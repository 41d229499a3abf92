"""Everything under a DONE heading, in whole items: wrapped lines, plain bullets and fences too."""

import re
from collections.abc import Sequence

from holdout.spec.faff.lines import LIST_ITEM, Line
from holdout.spec.faff.units import Unit

_ASIDE = re.compile(r">|confidence:|[-*_]{3,}$", re.IGNORECASE)


def whole_items(lines: Sequence[Line]) -> list[Unit]:
    items: list[Unit] = []
    is_open = in_contract = False
    for line in lines:
        words = line.trimmed
        if line.is_fence:
            in_contract = line.opens_fence and line.info.lower().startswith("faff-contract:")
            continue
        if in_contract:
            continue
        if not words or (not line.fence and not line.indent and _ASIDE.match(words)):
            is_open = False
            continue
        item = None if line.fence else LIST_ITEM.match(words)
        follows = bool(items) and not items[-1].lines[0].level and (is_open or bool(line.fence))
        if item or line.level or not follows:
            items.append(Unit([], [], listed=bool(item)))
        items[-1].lines.append(line)
        items[-1].parts.append(item[1] if item else words)
        is_open = True
    return items
