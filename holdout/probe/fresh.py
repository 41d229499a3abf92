"""Values that the app has never seen."""

import re
import string
import uuid
from random import SystemRandom
from typing import Any

from holdout.probe.kinds import UUID
from holdout.probe.undecided import Undecided

_random = SystemRandom()
_LOOK_ALIKES = (
    (string.digits, "234567"),
    (string.ascii_lowercase, "abcdef"),
    (string.ascii_uppercase, "ABCDEF"),
)
# Of `kiln_4f2a`, `K102` or a cuid.
_PREFIX = re.compile(r".*[_:-](?=.)|[A-Za-z]+(?=\d+\Z)|c(?=[a-z0-9]{24}\Z)", re.DOTALL)


def unique() -> str:
    rest = _random.choices(string.ascii_lowercase + string.digits, k=7)
    return _random.choice(string.ascii_lowercase) + "".join(rest)


def number() -> int:
    return _random.randrange(10**6, 10**9)


def unknown_like(known: Any) -> int | str:
    """An id of the same form, so that the app looks it up and does not reject it as malformed."""
    if type(known) is int:
        return _random.randrange(10**9, 2**31) if known < 10**8 else int(scrambled(str(known)))
    if not isinstance(known, str) or not any(char.isascii() and char.isalnum() for char in known):
        raise Undecided("no unknown id can be made in the form of the captured one")
    if UUID.fullmatch(known):
        made = str(uuid.uuid4())
        made = made[:14] + known[14] + made[15:]
        return made.upper() if known.isupper() else made
    prefix = found[0] if (found := _PREFIX.match(known)) else ""
    rest = known[len(prefix) :]
    if rest.isdecimal() and len(rest) < 6 and len(known) != 8 and not rest.startswith("0"):
        return f"{prefix}{_random.randrange(10**8, 10**9)}"
    return prefix + scrambled(rest) if scrambled(rest) != rest else scrambled(known)


def scrambled(text: str) -> str:
    """Each letter and digit changed for another of its kind that hex, base32 and base58 all allow."""
    return "".join(map(_another, text))


def _another(char: str) -> str:
    for kind, stand_ins in _LOOK_ALIKES:
        if char in kind:
            return _random.choice(stand_ins.replace(char, ""))
    return char
