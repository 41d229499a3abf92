"""What a heading says about the text under it."""

import re
from enum import Enum

from holdout.spec.wording import plain_spaces


class Role(Enum):
    NOTES = "notes"
    """A builder's notes, a task list, or what is out of scope: never criteria."""
    ACCEPTANCE = "acceptance"
    DONE = "done"
    SCENARIOS = "scenarios"
    SCENARIO = "scenario"
    REQUIREMENT = "requirement"
    REQUIREMENTS = "requirements"
    OUTCOMES = "outcomes"
    EDGE_CASES = "edge cases"
    STORY = "story"


_END = r"(?: ?[:(\[—–/&-].*| (?:for|and|checklist)\b.*)?"
_NAMES = {
    Role.SCENARIO: r"scenario(?: outline)?(?: ?[\w.-]{1,8})? ?[:—–].*|scenario [\d.]+\b.*",
    Role.REQUIREMENT: r"(?:requirement|requisito|exigence|anforderung|要件|需求)(?: ?:| ?\d).*",
    Role.STORY: r"user story ?\d.*",
    Role.ACCEPTANCE: r"(?:\S+ ){0,3}acceptance (?:criteri(?:a|on)|scenarios?|tests?|checks?)\b.*"
    rf"|(?:acceptance|acs?){_END}|crit[eéè]r(?:ios|es) d.{{1,2}}(?:acepta|aceita|accepta).*"
    r"|(?:akzeptanz|abnahme)kriterien|受け?入れ?(?:基準|条件)|验收标准",
    Role.DONE: rf"(?:(?:\S+ ){{0,3}}definition of done|done when|done criteria|dod)\b.*|done{_END}",
    Role.SCENARIOS: r"scenarios\b.*|scenario|(?:(?:test|holdout|hidden|integration|error|bdd|more|additional"
    rf"|extra|other|further|key|api) )scenarios{_END}",
    Role.REQUIREMENTS: rf"(?:non-?)?functional requirements{_END}",
    Role.OUTCOMES: rf"(?:success criteria|measurable outcomes){_END}",
    Role.EDGE_CASES: rf"edge cases{_END}",
    Role.NOTES: r"(?:(?:removed|renamed) requirements|(?:implementation )?(?:sub)?tasks|task list|to-?dos?"
    r"|(?:dev|developer|builder|implementation|completion|review|technical) (?:notes?|plan|log|summary)(?: list)?"
    r"|notes?|dev agent record|debug log(?: references)?|file list|files (?:changed|modified)|change ?log"
    r"|execution (?:log|status|flow)|qa results|(?:senior developer|code) review|final summary"
    r"|review & acceptance checklist|out of scope|non-goals|open questions|clarifications"
    r"|(?:work )?already done|work done|what (?:was|i have|has been) done)"
    r"(?: ?[(\[].*| ?[/&] ?\w+| ?:)?",
}
_ROLES = [(role, re.compile(pattern)) for role, pattern in _NAMES.items()]
_DECORATION = re.compile(r"^\W*+(?:\d[\d.]*+\)? )?\W*+")


def name_of(heading: str) -> str:
    """A heading without its emphasis, number, emoji or letter case."""
    words = " ".join(re.sub("[*_`#]", "", plain_spaces(heading[:300])).split()).casefold()
    return re.sub(r"[^\w)\]]{1,9}$", "", _DECORATION.sub("", words))


def role_of(heading: str) -> Role | None:
    name = name_of(heading)
    return next((role for role, pattern in _ROLES if pattern.fullmatch(name)), None)
