"""What a heading says about the text under it."""

import re
from enum import Enum, auto

from holdout.spec.wording import plain_spaces


class Role(Enum):
    NOTES = auto()
    """A builder's record, or what is out of scope. Nothing inside is a criterion."""
    WORK = auto()
    """A task list or plan. It holds criteria only under a heading of their own."""
    TOPIC = auto()
    """ "Tasks" or "Notes": work, unless that is what the app is about."""
    ACCEPTANCE = auto()
    DONE = auto()
    MENTIONS_DONE = auto()
    SCENARIOS = auto()
    SCENARIO = auto()
    REQUIREMENT = auto()
    REQUIREMENTS = auto()
    EDGE_CASES = auto()
    STORY = auto()


_END = r"(?: ?[:(\[—–/&-].*| (?:for|and|checklist)\b.*)?"
_ASIDE = r"(?: ?[(\[].*| ?[/&] ?\w+)?"
_NAMES = {
    Role.SCENARIO: r"scenario(?: outline)?(?: ?[\w.-]{1,8})? ?[:—–].*|scenario \d.*",
    Role.REQUIREMENT: r"(?:requirement|requisito|exigence|anforderung|要件|需求)(?: ?:| ?\d).*",
    Role.STORY: r"user story ?\d.*",
    Role.NOTES: r"(?:(?:removed|renamed) requirements"
    r"|(?:dev|developer|builder'?s?|implementation|completion|review) (?:notes?|log|summary)(?: list)?"
    r"|dev agent record|debug log(?: references)?|file list|files (?:changed|modified)|change ?log"
    r"|execution (?:log|status|flow)|qa results|(?:senior developer|code) review|final summary"
    r"|review & acceptance checklist|out of scope|non-goals|open questions|clarifications"
    rf"|(?:work )?already done|work done|what (?:was|i have|has been) done){_ASIDE}",
    Role.TOPIC: r"tasks|notes?|to-?dos?",
    Role.WORK: r"(?:(?:implementation )?(?:sub)?tasks|task list|implementation plan|technical notes"
    rf"|dependencies|estimate|references){_ASIDE}",
    Role.ACCEPTANCE: r"(?:\S+ ){0,3}acceptance (?:criteri(?:a|on)|scenarios?|tests?|checks?)\b.*"
    rf"|(?:acceptance|acs?){_END}|crit[eéè]r(?:ios|es) d.{{1,2}}(?:acepta|aceita|accepta).*"
    r"|(?:akzeptanz|abnahme)kriterien|受け?入れ?(?:基準|条件)|验收标准",
    Role.DONE: rf"(?:(?:\S+ ){{0,3}}definition of done|done when|done criteria|dod)\b.*|done{_END}",
    Role.SCENARIOS: r"scenarios\b.*|scenario|(?:test|holdout|hidden|integration|error|bdd|more|additional"
    rf"|extra|other|further|key|api) scenarios{_END}",
    Role.REQUIREMENTS: rf"(?:(?:non-?)?functional requirements|success criteria|measurable outcomes){_END}",
    Role.EDGE_CASES: rf"edge cases{_END}",
    Role.MENTIONS_DONE: r".*\bdone\b.*",
}
_ROLES = [(role, re.compile(pattern)) for role, pattern in _NAMES.items()]
_DECORATION = re.compile(r"^\W*+(?:\d[\d.]*+\)? )?\W*+|[^\w)\]]{1,9}$")
_LABEL = re.compile(
    r"(?:[-*+] +)?(?:(\*\*|__)(?P<bold>[^*_]{1,200})\1:?|(?P<plain>[A-Za-z ]{3,30}):)(?P<rest>.*)"
)
_OPENS_A_LIST = re.compile(r"acceptance (?:criteria|scenarios)|definition of done|done when")


def name_of(heading: str) -> str:
    """A heading without its emphasis, number, emoji or letter case."""
    words = " ".join(re.sub("[*_`#]", "", plain_spaces(heading[:300])).split()).casefold()
    return _DECORATION.sub("", words)


def role_of(heading: str) -> Role | None:
    name = name_of(heading)
    return next((role for role, pattern in _ROLES if pattern.fullmatch(name)), None)


def label_in(line: str) -> tuple[str, str] | None:
    """A line such as `**Acceptance Scenarios**:` that serves as a heading, and the words after it."""
    if not (match := _LABEL.match(line)):
        return None
    label, rest = match["bold"] or match["plain"], match["rest"].strip()
    if _OPENS_A_LIST.fullmatch(name_of(label)):
        return label, "" if rest.startswith(("(", "*(")) else rest
    if rest or line.startswith(("- ", "* ", "+ ")) or role_of(label) in (None, Role.MENTIONS_DONE):
        return None
    return label, ""
