"""Where in a criterion a caption may stand."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from holdout.plan.outline import LITERAL, REQUEST, outline_of, trimmed

_WORDS = rf"[^{REQUEST}]{{1,120}}?"
_PLAIN = rf"[^{REQUEST}{LITERAL}]{{1,80}}?"
_GIVEN, _WHEN = r"\b(?:Given|GIVEN)\b", r"(?=\**\b(?:When|WHEN)\b)"
_THEN_A_REQUEST = rf"(?::|[;—–]|,? so(?: that)?\b)(?=[^{REQUEST}]{{0,40}}{REQUEST})"
_REFUSED = r"be (?:rejected|refused)|fail validation|NOT get in"
_REFUSED += (
    r"|NOT (?:be (?:accepted|allowed|let in|coerced|(?:silently )?ignored)|cause a (?:server error|crash))"
)
_TO_THE_END = rf"(?P<words>(?:(?!MUST|Then)[^{REQUEST},]){{1,80}}?))[\s.*]*\Z"
_CONTRACTIONS = {"n't": " not", "'ve": " have", "'m": " am", "'re": " are", "'d like": " would like"}
# `it` is left out of the criterion, and `words` are held against the request.
_PLACES = [
    (kind, re.compile(pattern, re.DOTALL))
    for kind, pattern in (
        ("scene", rf"(?P<it>{_GIVEN}(?P<words>{_WORDS})){_WHEN}"),
        ("scene", rf"{_GIVEN}.{{1,300}}?(?P<it>\b(?:and|And|AND)\b(?P<words>{_WORDS})){_WHEN}"),
        # Whoever is named stays, for the plan must send as them.
        ("habit", rf"{_GIVEN}\W*(?:an?|the) (?P<who>[\w-]+)\s(?P<it>(?P<words>{_WORDS})){_WHEN}"),
        ("refused", rf"\A(?P<it>(?P<words>{_WORDS})\sMUST\s(?:{_REFUSED}){_THEN_A_REQUEST})"),
        ("accepted", rf"\A(?P<it>(?P<words>{_WORDS})\sMUST\sbe\s(?:accepted|allowed){_THEN_A_REQUEST})"),
        ("scene", rf"\A(?P<it>(?P<words>{_PLAIN})(?:,\s(?:such\sas|as\sin|e\.g\.)|\s(?=\()))\s*\(?{REQUEST}"),
        ("scene", rf"\A(?P<it>(?P<words>{_PLAIN}){_THEN_A_REQUEST})"),
        ("scene", rf"\A(?P<it>(?P<words>{_PLAIN})(?:,|\swith))\s+{REQUEST}"),
        ("condition", rf"\A(?P<it>(?:When|If)\s(?P<words>{_WORDS}),)\s*{REQUEST}"),
        ("scene", rf"{REQUEST}(?P<it>,\s(?P<words>an?\s{_PLAIN}),)\s*MUST"),
        ("scene", rf"{REQUEST}[^.]{{0,20}}?\swith\s(?P<it>(?P<words>(?:an?|the)\s{_PLAIN}))\s{LITERAL}"),
        ("scene", rf"(?P<it>(?:,?\s(?:because|since|even\sthough)|,\sas)\s{_TO_THE_END}"),
        ("condition", rf"(?P<it>,?\s(?:even\s)?(?:when|if)\s{_TO_THE_END}"),
        ("scene", rf"(?P<it>\((?P<words>[^(){REQUEST}]{{1,80}})\))"),
    )
]


@dataclass(frozen=True)
class Caption:
    kind: str
    """A `scene`, a `condition`, a `habit` of the sender, or what a rule says is `refused` or `accepted`."""
    span: tuple[int, int]
    words: str
    """In lower case, without markup."""
    who: str = ""


@lru_cache(maxsize=256)
def captions_in(body: str) -> tuple[Caption, ...]:
    return tuple(_captions(body))


def _captions(body: str) -> Iterator[Caption]:
    outline = outline_of(body)
    for kind, place in _PLACES:
        if found := place.search(outline):
            words = re.sub(r"[`*\"“”]", "", body[slice(*found.span("words"))]).replace("’", "'").lower()
            for short, long in _CONTRACTIONS.items():
                words = words.replace(short, long)
            words = " ".join(words.split()).strip(" ,.:")
            yield Caption(
                kind, trimmed(body, *found.span("it")), words, found.groupdict().get("who", "").lower()
            )
