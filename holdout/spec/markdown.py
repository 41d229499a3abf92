"""Spec Kit, EARS, OpenSpec and checklists.

One walk serves all four, so that a file which mixes them loses nothing to the choice of dialect.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from holdout.spec.commonmark import parse
from holdout.spec.criterion import Criterion
from holdout.spec.faff.lines import Line
from holdout.spec.faff.units import Unit, fence_marker, scenario_units
from holdout.spec.headings import Role
from holdout.spec.items import TICK_BOX, whole_items
from holdout.spec.outline import LISTS, Part, outline
from holdout.spec.requirements import TITLE, Requirement, gather
from holdout.spec.steps import steps_of, table_rows
from holdout.spec.wording import MODAL, REQUEST, body_of, kind_of, label_of

_SERIES = {Role.DONE: "dod", Role.MENTIONS_DONE: "dod", Role.EDGE_CASES: "edge", Role.SCENARIOS: "scenario"}
_POINTS_AT_LIST = re.compile(r"\b(?:following|below|these|all of)\b", re.IGNORECASE)
_ASIDE = re.compile(r"([*_]{1,2})[^*_]++\1:?|</?\w+>.*|[-=*_]+|confidence:.*|@\S+(?: @\S+)*", re.IGNORECASE)
_HOLDOUT_BULLET = re.compile(r"(?:[-*+]|\d+[.)])\s+holdout:", re.IGNORECASE)


def read_markdown(text: str, file: str, dialect: str) -> Iterator[Criterion]:
    """Criteria come section by section, which is not always the order of their lines."""
    counts: Counter[str] = Counter()
    backgrounds: dict[Part, str] = {}
    for part in outline(parse(text)):
        if part.role is Role.REQUIREMENT:
            backgrounds[part] = _background(part)
        parent = part.inside(Role.REQUIREMENT, Role.STORY)
        for found in _criteria(part, file, dialect):
            series = _series(part, parent)
            counts[series] += not found.ref
            ref = found.ref or f"{series}{counts[series]}"
            background = backgrounds.get(parent, "") if parent and found.line != parent.heading.number else ""
            yield replace(found, ref=ref, id=ref, background=background)


def _series(part: Part, parent: Part | None) -> str:
    """The start of a ref: `US1.` and `2.` follow the author's own numbers."""
    if parent and (number := re.match(r"[^:\d]*+(\d+(?:\.\d+)*)", parent.heading.heading)):
        return f"US{number[1]}." if parent.role is Role.STORY else f"{number[1]}."
    if part.role in (Role.SCENARIO, Role.REQUIREMENT):
        return f"{part.role.name.lower()}:"
    return f"{_SERIES.get(part.role, 'ac') if part.role else 'ac'}:"


def _criteria(part: Part, file: str, dialect: str) -> Iterator[Criterion]:
    if part.role in (Role.NOTES, Role.WORK) or (part.role is Role.TOPIC and not part.inside(*LISTS)):
        return
    if part.role is Role.SCENARIO:
        yield _scenario(part, file)
    elif part.role is Role.REQUIREMENT and not _has_items(part):
        if not any(child.role in (Role.SCENARIO, *LISTS) for child in part.children):
            body = _background(part) or _title(part)
            yield Criterion("", "", body, body, kind_of(body), file, part.heading.number, title=_title(part))
    else:
        for whole in gather(_units(part), part.lines, kind_of):
            if _is_criterion(whole, part, dialect):
                yield from _from_requirement(whole, file)


def _title(part: Part) -> str:
    heading = body_of([part.heading.heading])
    return re.sub(r"^[^:—–]*+[:—–]", "", heading).strip("*_ ") or heading


def _own_lines(part: Part) -> list[Line]:
    """The lines before its first sub-heading."""
    end = next((index for index, line in enumerate(part.lines) if line.level), None)
    return part.lines[:end]


def _background(requirement: Part) -> str:
    return body_of(line.text for line in _own_lines(requirement) if line.trimmed != "---")


def _has_items(requirement: Part) -> bool:
    """EARS lists criteria under a requirement; in OpenSpec a list there is part of its paragraph."""
    if len(_own_lines(requirement)) < len(requirement.lines):
        return True
    is_numbered = re.match(r"[^:\d]*+\d", requirement.heading.heading)
    return bool(is_numbered) and any(unit.listed for unit in whole_items(requirement.lines))


def _scenario(part: Part, file: str) -> Criterion:
    title = _title(part)
    body = steps_of(part.lines) or title
    holdout = any(
        "holdout" in fence_marker(line) if line.opens_fence else _HOLDOUT_BULLET.match(line.trimmed)
        for line in part.lines
    )
    text = body if body == title else f"{title}\n{body}"
    return Criterion("", "", text, body, kind_of(body), file, part.heading.number, holdout, title=title)


def _units(part: Part) -> list[Unit]:
    units = (
        scenario_units(part.lines) if part.inside(Role.SCENARIOS) else whole_items([*_unquoted(part.lines)])
    )
    return [unit for unit in units if not _introduces_list(unit)]


def _unquoted(lines: Sequence[Line]) -> Iterator[Line]:
    """A quote is an aside, unless it states a requirement."""
    for is_quote, group in groupby(lines, lambda line: line.text.startswith(">") and not line.fence):
        block = list(group)
        if is_quote and kind_of("\n".join(line.text for line in block)) != "prose":
            block = [replace(line, text=line.text[1:].removeprefix(" ")) for line in block]
        yield from block


def _introduces_list(unit: Unit) -> bool:
    if unit.listed or len(unit.text) > 120 or unit.lines[0].level or REQUEST.search(unit.text):
        return False
    says_more = re.search(
        r"\d|\b(?:given|when|if|as|with|without|return|respon)\w*\b(?!:$)", unit.text, re.IGNORECASE
    )
    return bool(_POINTS_AT_LIST.search(unit.text)) and not says_more


def _is_criterion(whole: Requirement, part: Part, dialect: str) -> bool:
    head, text = whole.head, whole.head.text
    has_box = head.listed and bool(TICK_BOX.match(text))
    if len(whole.units) == 1 and (whole.is_intro or _is_label(whole, has_box)):
        return False
    if part.role in LISTS:
        return True
    if part.role is Role.REQUIREMENT:
        return head.listed or (whole.has_outcome and "user story" not in text[:30].lower())
    if part.role is Role.TOPIC:
        return whole.kind != "prose" or whole.has_outcome
    if part.role is Role.EDGE_CASES and dialect == "speckit":
        return head.listed and not text.rstrip("*_ ").endswith("?")
    if part.role is Role.MENTIONS_DONE and has_box:
        return True
    # Under no heading that we know, only what is plainly a criterion is one.
    is_named = head.listed and label_of(text)[:1].isalpha()
    return is_named or (head.listed and "SHALL" in text) or (whole.step == "given" and whole.has_outcome)


def _is_label(whole: Requirement, has_box: bool) -> bool:
    """It only names or introduces the items after it."""
    head, text = whole.head, whole.head.text
    if head.lines[0].level and len(head.lines) == 1:
        return not MODAL.search(text)
    if whole.kind != "prose":
        return False
    introduces = text.rstrip("*_").endswith(":")
    if head.listed:
        return whole.leads and (introduces or whole.is_condition or not has_box)
    return whole.leads or introduces or bool(_ASIDE.fullmatch(text) or TITLE.fullmatch(text))


def _from_requirement(whole: Requirement, file: str) -> Iterator[Criterion]:
    head = whole.head
    rows = table_rows(head.lines) if len(whole.units) == 1 else []
    for line, name, body in rows or [(head.line, label_of(head.text), whole.body())]:
        if body:
            yield Criterion(
                ref=f"ac:{name[1:]}" if name.startswith("#") else name,
                id="",
                text=body,
                body=body,
                kind=kind_of(body),
                file=file,
                line=line,
                holdout=any("holdout" in unit.markers for unit in whole.units),
                title=whole.title,
            )
