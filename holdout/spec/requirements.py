"""Whole requirements, put together from the pieces into which blank lines and bullets cut them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from holdout.spec.criterion import Kind
from holdout.spec.faff.lines import Line
from holdout.spec.faff.units import Unit
from holdout.spec.items import payloads
from holdout.spec.wording import MODAL, REQUEST, THEN, body_of

ABOUT_SCENARIOS = re.compile(r"\bgiven\W{1,9}when\W{1,9}(?:and )?then\b", re.IGNORECASE)
TITLE = re.compile(r"(?:#{1,6}\s++|[*_]*+(?:scenario|feature)\b[^:\n]{0,12}:[*_]*+\s*+)(.*)", re.IGNORECASE)
_STEP = re.compile(r"(?:\[[ x]\])?[\s*_]*+((?:given|when|then|and|but)(?![a-z])|examples:|\|)", re.IGNORECASE)
_BACKGROUND = re.compile(r"\W*+background\W*+", re.IGNORECASE)
_RULE = re.compile(r"[-*=]{3,}")
_OPENS_CONDITION = re.compile(
    r"(?:\[x\])?\W*+(?:given|when|if|while|as|with|without|for an?|after|once|unless|assuming)\b",
    re.IGNORECASE,
)
_ROLE = r"\b(?:admin|anonym|guest|owner|member|signed|logged|unauth|authenticated)"
_NAMES_ROLE = re.compile(_ROLE, re.IGNORECASE)
_NAMES_CONDITION = re.compile(
    rf"{_ROLE}|[/`]|\b(?:when|if|while|as|with|without|after|no|not|empty|only|unknown|missing|invalid|expired)\b",
    re.IGNORECASE,
)


@dataclass
class Requirement:
    head: Unit
    blocks: Mapping[int, list[Line]] = field(repr=False)
    kind: Kind
    """The class of its first piece."""
    conditions: tuple["Requirement", ...] = ()
    """The lead-ins that it stands under, such as a parent bullet."""
    title: str = ""
    units: list[Unit] = field(default_factory=list)
    has_outcome: bool = False
    leads: bool = False
    """Other requirements stand under it."""

    def __post_init__(self) -> None:
        text = self.head.text
        self.step = _step(self.head)
        self.is_intro = bool(ABOUT_SCENARIOS.search(text))
        self.opens_condition = bool(_OPENS_CONDITION.match(text))
        # A bare label, or a rule that is judged by itself, changes nothing in the items under it.
        self.is_condition = self.opens_condition or (
            self.kind == "prose"
            and not TITLE.match(text)
            and (len(text) > 30 or bool(_NAMES_CONDITION.search(text)))
        )
        self.add(self.head)

    def add(self, unit: Unit) -> None:
        self.units.append(unit)
        self.has_outcome |= bool(THEN.search(unit.text) or MODAL.search(unit.text))

    def body(self) -> str:
        return body_of(line for part in (*self.conditions, self) for line in part.source())

    def source(self) -> Iterator[str]:
        shown = set()
        for unit in self.units:
            for line, words in zip(unit.lines, unit.parts, strict=True):
                if line.fence and line.fence.number in self.blocks:
                    if line.fence.number not in shown:
                        shown.add(line.fence.number)
                        yield from (inner.text for inner in self.blocks[line.fence.number])
                elif unit.listed and line is unit.lines[0]:
                    yield re.sub(r"^\[[ xX]\]", "", words) if _step(unit) else f"- {words}"
                elif len(unit.lines) == 1 or not _is_furniture(words):
                    yield line.heading or words


def gather(units: Sequence[Unit], lines: Sequence[Line], kind_of: Callable[[str], Kind]) -> list[Requirement]:
    """Each unit lands in exactly one requirement."""
    blocks = payloads(lines)
    found: list[Requirement] = []
    leads: list[Requirement] = []
    background: tuple[Requirement, ...] = ()
    title = ""
    for unit in units:
        last, kind = found[-1] if found else None, kind_of(unit.text)
        if last and len(found) > 1 and _ends_background(found[-2], last, unit):
            background, last.leads, found[-2].leads = (last,), True, True
        elif last and _continues(last, unit, kind):
            last.add(unit)
            continue
        elif last and _leads(last, unit):
            leads.append(last)
            last.leads = True
        while leads and not _is_under(unit, leads[-1].head):
            leads.pop()
        for words in (last.units[-1].parts[-1] if last else "", unit.parts[0]):
            title = named[1].strip("*_ ") if (named := TITLE.fullmatch(words)) else title
        conditions = (*background, *(lead for lead in leads if lead.is_condition))
        label = (
            leads[-1].head.parts[0] if leads and leads[-1].head.listed and not leads[-1].is_condition else ""
        )
        found.append(Requirement(unit, blocks, kind, conditions, body_of([label[:200]]) if label else title))
    return found


def _step(unit: Unit) -> str:
    match = _STEP.match(unit.text)
    return match[1].lower() if match else ""


def _ends_background(label: Requirement, steps: Requirement, unit: Unit) -> bool:
    if steps.has_outcome or _step(unit) in ("and", "but", "|") or len(label.head.text) > 30:
        return False
    return bool(_BACKGROUND.fullmatch(label.head.text))


def _continues(whole: Requirement, unit: Unit, kind: Kind) -> bool:
    head, previous, step = whole.head, whole.units[-1], _step(unit)
    fence = unit.lines[0].fence
    if whole.is_intro or unit.lines[0].level or (head.lines[0].level and len(head.lines) == 1):
        return False
    if (fence and fence.number in whole.blocks) or step in ("then", "and", "but", "examples:", "|"):
        return True
    touching = unit.line == previous.lines[-1].number + 1
    if whole.step in ("given", "when") and _carries_on(whole, unit):
        return True
    if step == "given" and not unit.listed:
        return touching and unit.text.startswith("given") and not THEN.search(unit.text)
    if head.listed:
        nested = _is_under(unit, head)
    else:
        nested = unit.listed and whole.kind != "prose" and (touching or previous.text.endswith(":"))
    if not nested or not unit.listed or kind == "prose":
        return nested
    has_own_request = step == "given" or bool(REQUEST.search(unit.text))
    if whole.kind == "scenario":
        return head.listed or not has_own_request
    return (whole.kind != "prose" or whole.has_outcome) and not has_own_request


def _carries_on(scenario: Requirement, unit: Unit) -> bool:
    """Whether the unit is a further step of a scenario that opened with Given or When."""
    step, fence = _step(unit), unit.lines[0].fence
    if not scenario.has_outcome and (scenario.kind == "prose" or (step, scenario.step) == ("when", "given")):
        return bool(step) or not unit.listed
    if not scenario.has_outcome and step and THEN.search(unit.text):
        return scenario.step == "given" and not unit.listed
    shares_fence = fence is not None and fence is scenario.head.lines[0].fence
    is_whole = bool(THEN.search(unit.text) or MODAL.search(unit.text))
    return step == "when" and (
        not is_whole or (shares_fence and scenario.step == "given" and not unit.listed)
    )


def _is_under(unit: Unit, lead: Unit) -> bool:
    if lead.lines[0].level or unit.lines[0].level:
        return not 0 < unit.lines[0].level <= (lead.lines[0].level or 6)
    return unit.indent >= lead.indent + 2 or (unit.listed and not lead.listed)


def _leads(lead: Requirement, unit: Unit) -> bool:
    if not _is_under(unit, lead.head) or lead.is_intro:
        return False
    text = lead.head.text
    names_role = text.rstrip("*_").endswith(":") and bool(_NAMES_ROLE.search(text))
    return lead.head.listed or (not lead.has_outcome and (lead.opens_condition or names_role))


def _is_furniture(words: str) -> bool:
    """A title or a ruled line that is joined on to a unit."""
    if _RULE.fullmatch(words):
        return True
    return bool(TITLE.match(words)) and not (
        THEN.search(words) or MODAL.search(words) or _OPENS_CONDITION.match(words)
    )
