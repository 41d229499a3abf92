"""The words beside a value that say which field it is for: "weighing 8 kg", "dated 2031-05-10"."""

import re
from typing import Any

from holdout.plan.english import name_parts, root, roots, singular

_A_DATE = re.compile(r"\d{4}-\d\d-\d\d")
# A word of a field's name, and the others that people have for it.
_OTHER_WORDS = {
    root(part): roots(words)
    for part, words in {
        "g": "gram",
        "kg": "kilo kilogram",
        "cm": "centimetre centimeter",
        "m": "metre meter",
        "litre": "liter",
        "price": "cost",
        "length": "long longer shorter",
        "weight": "heavy heavier lighter",
        "quantity": "qty",
        "origin": "from leaving",
        "destination": "to",
        "start": "from begin",
        "end": "to until",
    }.items()
}


SWITCHES = {
    root(verb): switch
    for verb, switch in {
        "activate": ("active", True),
        "reactivate": ("active", True),
        "deactivate": ("active", False),
        "enable": ("enabled", True),
        "disable": ("enabled", False),
    }.items()
}
"""The field and value that each verb sends."""


def gives(verb: str, field: str, value: Any) -> bool:
    """ "Confirms" gives the status "confirmed"."""
    is_a_state = field in ("status", "state") and root(verb) == root(str(value))
    return is_a_state or singular(verb) == value != verb or SWITCHES.get(root(verb)) == (field, value)


def speaks_of(word: str, field: str, value: Any = None) -> bool:
    said, parts = root(word), [*map(root, name_parts(field))]
    if said == root("dated") and _A_DATE.match(str(value)):
        return True
    return any(said in _OTHER_WORDS.get(part, ()) or _are_akin(said, part) for part in parts)


def _are_akin(one: str, other: str) -> bool:
    """As "weighing" and `weight` are, or "departure" and `departs`."""
    shared = max(5, min(len(one), len(other)) - 1)
    return one[:shared] == other[:shared]
