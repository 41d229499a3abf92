"""Whole requirements, put back together from the pieces into which faff's rule cuts them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from holdout.spec.faff.lines import LIST_ITEM, Line
from holdout.spec.faff.units import Unit
from holdout.spec.wording import MODAL, REQUEST, THEN, body_of, plain_spaces

ABOUT_SCENARIOS = re.compile(r"\bgiven\W{1,9}when\W{1,9}(?:and )?then\b", re.IGNORECASE)
_STEP = re.compile(
    r"(?:\[[ xX]\])?[\s*_]*+(given|when|then|and|but|examples(?=:)|\|)(?![a-z])", re.IGNORECASE
)
_TITLE = re.compile(r"(?:#{1,6}\s++|[*_]*+scenario\b[^:\n]{0,12}:[*_]*+\s*+)(.*)", re.IGNORECASE)
_BACKGROUND = re.compile(r"\W*+background\W*+", re.IGNORECASE)
_RULE = re.compile(r"[-*=]{3,}")
_OPENS_CONDITION = re.compile(
    r"\W*+(?:given|when|if|while|as|with|without|for|after|once|unless|assuming)\b", re.IGNORECASE
)
_NAMES_CONDITION = re.compile(
    r"[/`\d]|\b(?:given|when|if|while|as|with|without|after|no|not|empty|only|unknown|missing|invalid|expired"
    r"|admin|anonym|guest|owner|member|signed|logged|(?:un)?auth)",
    re.IGNORECASE,
)
_PAYLOAD_INFO = re.compile(r"json|xml|html|csv|ya?ml|http|graphql|sql|(?:ba)?sh", re.IGNORECASE)


@dataclass
class Requirement:
    units: list[Unit]
    conditions: tuple["Requirement", ...] = ()
    """The lead-ins that it stands under, such as a parent bullet."""
    title: str = ""
    has_outcome: bool = False
    blocks: dict[int, list[Line]] = field(default_factory=dict, repr=False)
    """The section's fenced payloads, by the number of the opening line."""

    @property
    def head(self) -> Unit:
        return self.units[0]

    def add(self, unit: Unit) -> None:
        self.units.append(unit)
        self.has_outcome |= bool(THEN.search(unit.text) or MODAL.search(unit.text))

    def body(self) -> str:
        return body_of(line for part in (*self.conditions, self) for line in part._source())

    def _source(self) -> Iterator[str]:
        shown = set()
        for unit in self.units:
            for line, words in zip(unit.lines, unit.parts, strict=True):
                if line.fence and line.fence.number in self.blocks:
                    if line.fence.number not in shown:
                        shown.add(line.fence.number)
                        yield from (inner.text for inner in self.blocks[line.fence.number])
                elif len(unit.lines) == 1 or not _is_furniture(words):
                    bullet = unit.listed and line is unit.lines[0] and not _step(unit)
                    yield f"- {words}" if bullet or (unit.listed and words.startswith("[")) else words


def gather(units: Sequence[Unit], lines: Sequence[Line]) -> list[Requirement]:
    """Each unit lands in exactly one requirement."""
    blocks = _payloads(lines)
    found: list[Requirement] = []
    leads: list[Requirement] = []
    background: tuple[Requirement, ...] = ()
    title = ""
    for unit in units:
        last = found[-1] if found else None
        if last and len(found) > 1 and _is_background(found[-2], last) and _step(unit) not in ("and", "but"):
            background = (last,)
        elif last and _continues(last, unit, blocks):
            last.add(unit)
            continue
        while leads and not _is_under(unit, leads[-1].head):
            leads.pop()
        if last and _leads(last, unit):
            leads.append(last)
        if last and (named := _TITLE.fullmatch(last.units[-1].parts[-1])):
            title = named[1]
        named = _TITLE.fullmatch(unit.parts[0])
        conditions = [lead for lead in leads if _is_condition(lead.head)]
        label = leads[-1].head.text if len(conditions) < len(leads) else title
        found.append(Requirement([], (*background, *conditions), named[1] if named else label, blocks=blocks))
        found[-1].add(unit)
    return found


def _step(unit: Unit) -> str:
    match = _STEP.match(unit.text)
    return match[1].lower() if match else ""


def _is_background(label: Requirement, steps: Requirement) -> bool:
    return bool(_BACKGROUND.fullmatch(label.head.text)) and not steps.has_outcome


def _continues(whole: Requirement, unit: Unit, blocks: dict[int, list[Line]]) -> bool:
    head, previous, step = whole.head, whole.units[-1], _step(unit)
    fence = unit.lines[0].fence
    if ABOUT_SCENARIOS.search(head.parts[0][:400]) or unit.lines[0].level:
        return False
    if (fence and fence.number in blocks) or step in ("then", "and", "but", "examples", "|"):
        return True
    touching = unit.line == previous.lines[-1].number + 1
    if _step(head) in ("given", "when") and not whole.has_outcome and (step or not unit.listed):
        return True
    if step == "given" and not unit.listed:
        return touching and unit.text.startswith("given") and not THEN.search(unit.text)
    if step == "when" and (not THEN.search(unit.text) or (fence and fence is previous.lines[-1].fence)):
        return (
            _step(head) in ("given", "when")
            and not MODAL.search(unit.text)
            or not unit.listed
            and bool(fence)
        )
    if head.listed:
        nested = _is_under(unit, head)
    else:
        nested = unit.listed and (touching or len(whole.units) > 1 or previous.text.endswith(":"))
    if nested and (not unit.listed or unit.kind == "prose"):
        return head.listed or head.kind != "prose"
    return nested and (head.kind != "prose" or whole.has_outcome) and not _stands_alone(unit, head)


def _stands_alone(unit: Unit, parent: Unit) -> bool:
    """It has a request of its own, and its parent sets no scene for it."""
    return parent.kind != "scenario" and (_step(unit) == "given" or bool(REQUEST.search(unit.text)))


def _is_under(unit: Unit, lead: Unit) -> bool:
    return unit.indent >= lead.indent + 2 or (unit.listed and not lead.listed)


def _leads(lead: Requirement, unit: Unit) -> bool:
    if not _is_under(unit, lead.head):
        return False
    return lead.head.listed or bool(_OPENS_CONDITION.match(lead.head.text) and not lead.has_outcome)


def _is_condition(lead: Unit) -> bool:
    """A bare label, or a rule that is judged by itself, changes nothing in the items under it."""
    if _OPENS_CONDITION.match(lead.text):
        return True
    if lead.kind != "prose" or _TITLE.match(lead.text):
        return False
    return len(lead.text) > 30 or bool(_NAMES_CONDITION.search(lead.text))


def _is_furniture(words: str) -> bool:
    """A title or a ruled line that faff's rule joins on to a unit."""
    if _RULE.fullmatch(words):
        return True
    return bool(_TITLE.match(words)) and not (THEN.search(words) or MODAL.search(words))


def _payloads(lines: Sequence[Line]) -> dict[int, list[Line]]:
    """Fences that hold data for a step, as against those that wrap scenarios."""
    fences: dict[int, list[Line]] = {}
    for line in lines:
        if line.opens_fence or line.fence:
            fences.setdefault((line.fence or line).number, []).append(line)
    return {number: block for number, block in fences.items() if _is_payload(block)}


def _is_payload(block: Sequence[Line]) -> bool:
    if _PAYLOAD_INFO.match(block[0].info):
        return True
    words = plain_spaces("\n".join(line.text for line in block[1:])).strip()
    if words.startswith(("{", "[")):
        return not THEN.search(words) or words.rstrip("`~\n ").endswith(("}", "]"))
    return not (_STEP.match(words) or LIST_ITEM.match(words) or THEN.search(words) or MODAL.search(words))
