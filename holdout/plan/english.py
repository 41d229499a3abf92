"""The little English that planning needs: stems, plurals, numbers and units."""

import re
from decimal import Decimal
from functools import lru_cache

_IRREGULAR = {
    "is": "be", "are": "be", "was": "be", "were": "be", "been": "be", "am": "be", "being": "be",
    "has": "have", "had": "have", "having": "have", "goes": "go", "going": "go", "using": "use",
    "cannot": "not", "never": "not", "neither": "not", "nor": "or", "came": "come",
    "succeeded": "succeed",
}  # fmt: skip

# After one of these, a word that no table has may be the sender: "the potter sends".
SENDING_VERBS = (
    "send call request create get fetch poll submit make ask try delete update list add post called"
    " download visit open load view keep wait sleep issue hit query"
)
MAKING_VERBS = (
    "create add post submit save start open make made place register file cast record write wrote written"
    " upload raise log"
)
LACKED_ROLE = re.compile(r"\bnon-(\w+)|(?:who|that) is(?: not|n't) (?:an?|the) (\w+)")
_CARDINALS = "zero one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_ROUND = {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90}
NUMBERS = {word: n for n, word in enumerate(_CARDINALS.split())} | _ROUND
ORDINALS = {word: n for n, word in enumerate(_ORDINALS.split(), 1)}


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Joins a word's -s and -ing forms. Past participles stay apart: "a deleted kiln" deletes nothing."""
    word = _IRREGULAR.get(word.lower(), word.lower())
    word = singular(word)
    if word.endswith("ing") and len(word) > 5:
        word = re.sub(r"([bgmnpt])\1$", r"\1", word[:-3])
    # Without its e, a note would be a "not".
    return word.removesuffix("e") if len(word) > 3 and word not in ("note", "theme", "here") else word


@lru_cache(maxsize=1024)
def stems(words: str) -> frozenset[str]:
    return frozenset(stem(word) for word in words.split())


@lru_cache(maxsize=4096)
def root(word: str) -> str:
    """A coarser stem, which also joins "cancelled" and "cancel"."""
    if word.lower() in ("note", "notes", "noted"):
        return "note"
    if word.lower() == "off":
        return "off"  # Without its second f, it would claim nothing.
    return re.sub(r"([a-z])\1$", r"\1", re.sub(r"(?<=...)(ed|e)$", "", re.sub("ied$", "y", stem(word))))


@lru_cache(maxsize=1024)
def roots(words: str) -> frozenset[str]:
    return frozenset(root(word) for word in words.split())


_PAST_FORMS = (
    "made sent left held put set built bought sold paid written wrote taken took withdrawn begun lent run"
    " drawn frozen hidden"
)
VERBS_OF_PARTICIPLES = {
    "paid": "pay",
    "withdrawn": "withdraw",
    "frozen": "freeze",
    "sent": "send",
    "hidden": "hide",
}


def is_a_participle(word: str) -> bool:
    return word.endswith("ed") or word in _PAST_FORMS.split()


_IRREGULAR_PLURALS = {
    "people": "person", "children": "child", "shelves": "shelf", "loaves": "loaf", "knives": "knife",
    "calves": "calf", "buses": "bus", "campuses": "campus", "aliases": "alias", "quizzes": "quiz",
    "heroes": "hero", "analyses": "analysis", "caches": "cache", "niches": "niche",
}  # fmt: skip


def singular(noun: str) -> str:
    noun = noun.lower()
    if noun in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[noun]
    if noun.endswith("ies") and len(noun) > 4 and noun not in ("cookies", "movies"):
        return noun[:-3] + "y"
    if re.search(r"(ss|x|ch|sh|tus)es$", noun):
        return noun[:-2]
    return noun[:-1] if re.search(r"..[^siu]s$|^ids$", noun) else noun


def folded(text: str) -> str:
    """In lower case, with each letter where it was, and the same wherever in a word it stands."""
    return text.replace("İ", "i").replace("Σ", "σ").lower()


def name_parts(name: str) -> list[str]:
    """The words of `firedAt`, `fired_at` or `/fired-at`."""
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def same_name(one: str, other: str) -> bool:
    return "".join(name_parts(one)) == "".join(name_parts(other))


def _units(*sizes: tuple[str, int | Decimal]) -> dict[str, int | Decimal]:
    return {key: size for words, size in sizes for key in stems(words)}


SECONDS = _units(
    ("ms msec millisecond millis", Decimal("0.001")), ("s sec second", 1), ("min minute", 60), ("hour", 3600)
)
BYTES = _units(("byte", 1), ("kb kib kilobyte", 1024), ("mb mib megabyte", 1024 * 1024))
