"""Words that have an order of their own, such as low, medium and high."""

import re
from itertools import groupby

_SCALES = [
    scale.split()
    for scale in (
        "lowest low medium high highest",
        "none low medium high critical",
        "low normal high urgent",
        "low medium high urgent",
        "trivial minor major critical blocker",
        "trace debug info warn warning error critical fatal",
        "small medium large",
        "xxs xs s m l xl xxl",
        "easy medium hard",
        "beginner intermediate advanced expert",
        "bronze silver gold platinum",
    )
]
_OF_AN_ENUM = re.compile(r"(?i)status|state|stage|phase|priority|severity|level|tier|rank|grade|size")
_OF_A_NAME = re.compile(r"(?i)name|title|label")
_A_WORD = re.compile(r"[A-Za-z][A-Za-z_ -]*")


def ranks_of(texts: list[str], field: str) -> list[int] | None:
    """Their places on a well-known scale, from its low end, if they are all on one."""
    words = [text.casefold() for text in texts]
    scale = next((scale for scale in _SCALES if set(words) <= set(scale)), None)
    return [scale.index(word) for word in words] if scale and not _OF_A_NAME.search(field) else None


def may_follow_an_enum(texts: list[str], field: str) -> bool:
    """Whatever an enum's order is, sorting by it brings equal values together."""
    runs = [text for text, _ in groupby(texts)]
    is_an_enum = _OF_AN_ENUM.search(field) is not None or len(runs) < len(texts)
    are_words = all(map(_A_WORD.fullmatch, runs)) and not _OF_A_NAME.search(field)
    return is_an_enum and are_words and len(runs) == len(set(runs))
