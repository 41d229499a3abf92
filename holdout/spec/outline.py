"""A document cut into parts by the headings that say what it holds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from holdout.spec.faff.lines import Line
from holdout.spec.headings import Role, label_in, role_of
from holdout.spec.wording import plain_spaces

LABEL_LEVEL = 7
LISTS = (Role.ACCEPTANCE, Role.DONE, Role.SCENARIOS, Role.REQUIREMENTS)
"""The sections whose every item is a criterion."""


@dataclass(eq=False)
class Part:
    role: Role | None
    heading: Line
    parent: "Part | None" = None
    lines: list[Line] = field(default_factory=list)
    """Its own lines. Sub-headings with no role are among them."""
    children: list["Part"] = field(default_factory=list)

    def inside(self, *roles: Role) -> "Part | None":
        """This part, or the nearest one around it, that has one of the roles."""
        if self.role in roles:
            return self
        return self.parent.inside(*roles) if self.parent else None


def outline(lines: Sequence[Line]) -> list[Part]:
    """Parts in the order in which they open. The first holds what is under no known heading."""
    parts = [part := Part(None, Line(0, ""))]
    for line in _with_labels(lines):
        while line.level and part.parent and part.heading.level >= line.level:
            part = part.parent
        if line.level and (role := _role(line, part)):
            part = Part(role, line, part)
            parts.append(part)
            if part.parent:
                part.parent.children.append(part)
        else:
            part.lines.append(line)
    return parts


def _role(line: Line, around: Part) -> Role | None:
    role = role_of(line.heading)
    if around.role is Role.NOTES or (role is Role.NOTES and line.level == 1 and not around.children):
        return None
    if role in (Role.MENTIONS_DONE, Role.EDGE_CASES) and around.role in LISTS:
        return None
    return role


def _with_labels(lines: Sequence[Line]) -> Iterator[Line]:
    for line in lines:
        if line.level or line.fence or not (label := label_in(plain_spaces(line.text).rstrip())):
            yield line
            continue
        yield replace(line, level=LABEL_LEVEL, heading=label[0])
        if label[1]:
            yield replace(line, text=f"- {label[1]}")
