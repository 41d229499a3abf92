"""Finds where a capitalised name stands for the app, as in "the Help Desk MUST respond with 200"."""

import re

_MODAL = r"(?i:shall|must|should|will)"
# The subject of an EARS requirement is a name from its glossary.
_GLOSSARY_NAME = re.compile(
    r"(?:(?<=THE )[A-Z]\w*|(?<=[Tt]he )[A-Z]\w*_\w+)(?: [A-Z]\w*){0,3}?(?= (?:SHALL|MUST|shall) (?!be ))"
)
_NAME = r"(?!(?:The|Then|And|It|They|We|You|Location)\b)[A-Z][a-z]\w*(?: [A-Z]\w*){0,3}?"
_STATUS = r"(?:an? |the )?(?:HTTP |status |code )*[`*]*[1-5][\dx]{2}\b"
# A person may reject or return a thing too, but only the app does so with a status.
_ANSWERS = (
    rf"(?:respond|repl[yi]e?|answer)s? (?:with\b|{_STATUS})|returns? (?:{_STATUS}|`|the (?:body|same)\b)"
    rf"|(?:reject|refuse|den[yi]e?|accept|answer|redirect)s? [^;]{{0,120}}? with {_STATUS}"
)
_SORT_OF_APP = "Service|API|System|Server|Backend|App|Application|Platform|Portal|Desk"
_APP_NAME = re.compile(
    rf"{_NAME}(?= (?:{_MODAL} (?i:not )?)?(?:{_ANSWERS}))|{_NAME} (?:{_SORT_OF_APP})(?= {_MODAL} (?!be ))"
)
_BEFORE_A_SUBJECT = re.compile(r"(?:\A\W*|(?:[,;:.]|\b(?i:then|and))\W+)(?:(?i:the) )?\Z")
_IS_IN_A_GIVEN = re.compile(r"(?i)\bgiven\b(?!.*\b(?:when|then)\b)", re.DOTALL)
_NEAR = 400


def name_of_the_app(text: str, start: int) -> re.Match[str] | None:
    """In a Given, what answers may be some other service."""
    name, before = _APP_NAME.match(text, start), text[max(start - _NEAR, 0) : start]
    if name and _BEFORE_A_SUBJECT.search(before[-20:]) and not _IS_IN_A_GIVEN.search(before):
        return name
    return _GLOSSARY_NAME.match(text, start)
