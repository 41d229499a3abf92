"""faff's class, tier and `oracle_less` rules. Each runs in time linear in the text."""

import re

from holdout.spec.criterion import Kind, Tier
from holdout.spec.faff.lines import ANY_CASE, S

_THEN = re.compile(r"\bThen\b", re.ASCII)
_ASSERTION = re.compile(rf"\bmust\b|[<>≤≥]|(?:\A|{S}|\()=(?:{S}|[)0-9]|\Z)", ANY_CASE)

_MIGRATION = re.compile(
    "down[- ]migration|migrate down|downward migration|roll ?back|rolled back"
    "|rever(?:t|se) the migration|reversible migration"
)
_EXTENSION = "(?:[cm]?[jt]sx?|py|go|rb|rs|java|kt|swift|sh|bats)"
_TEST_FILE = re.compile(rf"[\w.-][._](?:test|spec)\.{_EXTENSION}\b|\btest_\w++\.py\b", re.ASCII)

_ID, _SOURCE, _INERT = "\x01i\x01", "\x01s\x01", "\x01x\x01"
_IDENTIFIER = re.compile(r"[A-Za-z_$][\w$]*", re.ASCII)
_SOURCE_FILE = re.compile(rf"[\w./-]+\.{_EXTENSION}", re.ASCII)
_OPENS_WITH_EXPORT = rf"(?:\A|[.;:!?]{S}++)export{S}++{_ID}"
_EXPORT = re.compile(
    rf"{_OPENS_WITH_EXPORT}"
    rf"|\bexported{S}++{_ID}{S}++(?:'s|function|method|class|constant|helper|symbol)\b"
    rf"|{_ID}{S}++(?:is|are){S}++exported{S}++from\b"
    rf"|{_SOURCE}{S}++exports?{S}++{_ID}",
    ANY_CASE,
)
_DATA_EXPORT = re.compile(
    rf"{_OPENS_WITH_EXPORT}(?:{S}*+(?:,|and){S}*+{_ID})*+{S}++(?:to|into|onto|as)\b", ANY_CASE
)

_INTERNAL = re.compile("in the (?:api|code|handler|service)|internally|under the hood")
_DENIALS = [
    (re.compile(rf"\b(?:{denial})\b", re.ASCII), re.compile(rf"\b(?:{action})\b", re.ASCII))
    for denial, action in [
        ("no", "happens?|occurs?|comparison|calls?"),
        ("never|does not|doesn't|do not|don't", "calls?|happen|compare|read|write"),
    ]
]
_OBSERVABLE = re.compile(
    "http|status|response|header|body|endpoint|route|request|exit code|exits|returns|stdout|stderr|output"
    "|file|on disk|written|persisted|20[01]|40[01349]|422|500|/|(?:get|post|put|patch|delete) "
)


def kind_of(text: str) -> Kind:
    if _THEN.search(text):
        return "scenario"
    return "assertion" if _ASSERTION.search(text) else "prose"


def tier_of(text: str, *, done: bool, marked_integration: bool) -> Tier:
    if marked_integration:
        return "integration"
    if done and kind_of(text) == "prose":
        return "delegated"
    if done and (_TEST_FILE.search(text) or _names_export(text)):
        return "integration"
    return "integration" if _MIGRATION.search(text.lower()) else "running-stack"


def is_oracle_less(text: str) -> bool:
    """An assertion about the inside of the app, with nothing that shows outside it."""
    lower = text.lower()
    if kind_of(text) != "assertion" or _OBSERVABLE.search(lower):
        return False
    return bool(_INTERNAL.search(lower)) or any(
        (found := denial.search(line)) and action.search(line, found.end())
        for line in re.split("[\n\r\u2028\u2029]", lower)
        for denial, action in _DENIALS
    )


def _names_export(text: str) -> bool:
    tokens = re.sub("`([^`]*)`", lambda span: f" {_token(span[1])} ", text.replace("\x01", " "))
    return bool(_EXPORT.search(tokens)) and not _DATA_EXPORT.search(tokens)


def _token(code: str) -> str:
    if _IDENTIFIER.fullmatch(code):
        return _ID
    return _SOURCE if _SOURCE_FILE.fullmatch(code) else _INERT
