"""The forms that a caption may take, each with a test of whether the request shows it."""

import re
from collections.abc import Callable
from functools import cache

from holdout.plan.captions.places import Caption
from holdout.plan.captions.shown import Shown
from holdout.plan.english import NUMBERS, ORDINALS, is_a_participle, root, roots
from holdout.plan.lead_ins import POWERFUL_ROLES

Test = Callable[[re.Match[str], Shown], bool]

_PARTS = {
    "<a>": "(?:(?:an?|the|some) )?",
    "<it>": r"(?P<it>[a-z][\w'-]*(?: [a-z][\w'-]*){0,2}?)",
    "<n>": rf"(?:-?\d+(?:\.\d+)?|{'|'.join(NUMBERS)})",
    "<that>": "(?:(?:that|which|who) )?",
    "<is>": "(?:is|are|was|were|has been|have been)",
    "<sender>": "(?:i|we|they|it|the (?:client|caller|request|user)|one)",
}
# A state of the app or of its things, a time or a promise: no request shows these.
_NEVER_PLAIN = POWERFUL_ROLES | roots(
    "no not and or but when while after before since until unless only still already again once twice every"
    " at in on as by with without from during via first last next"
    " each all any other another same existing own is are has have can must"
    " down offline outage unavailable failure maintenance mode flag feature config configuration setting"
    " cache database db disk memory network upstream backend server service provider worker queue replica"
    " load traffic restart reboot crash deployment deploy migration clock timeout"
    " cold warm slow fast full empty stale active inactive open pending private secret draft duplicate"
    " overdue late old busy live premium trial free vip loyal returning session account quota balance"
    " token key password credential cookie permission role"
)
_READINGS: dict[str, list[tuple[str, Test]]] = {}


def reading(*forms: str, kind: str = "scene") -> Callable[[Test], Test]:
    def register(test: Test) -> Test:
        _READINGS.setdefault(kind, []).extend((form, test) for form in forms)
        return test

    return register


def is_borne_out(caption: Caption, shown: Shown) -> bool:
    if caption.kind == "refused":
        return shown.asks_for("4") and not shown.has_other_faults and reads_as("flaw", caption.words, shown)
    if caption.kind == "accepted":
        return shown.asks_for("2") and reads_as("value", caption.words, shown)
    if caption.kind == "habit":
        return shown.names_an_actor(caption.who) and reads_as("wish habit", caption.words, shown)
    # "... if the name is invalid" may ask for a change to the literal, so only what can be seen in it counts.
    kinds = "value" if caption.kind == "condition" else "scene flaw value"
    return reads_as(kinds, caption.words.removeprefix("that "), shown)


def is_shipped_data(caption: Caption, shown: Shown) -> bool:
    return caption.kind == "scene" and shown.is_alone and reads_as("data", caption.words, shown)


def reads_as(kinds: str, words: str, shown: Shown) -> bool:
    readings = (one for kind in kinds.split() for one in _READINGS[kind])
    found = ((_compiled(form).fullmatch(words), test) for form, test in readings)
    return any(match and test(match, shown) for match, test in found)


def is_plain(word: str, shown: Shown) -> bool:
    """It may only name a thing, and none that would have to be set up or signed in."""
    word = word.removesuffix("'s")
    says_more = root(word) in _NEVER_PLAIN or is_a_participle(word) or re.search(r"^un|less$|...ly$", word)
    is_a_word = word.replace("-", "").isalpha() and word not in NUMBERS | ORDINALS
    return is_a_word and not (says_more or shown.can_be_set_up(word) or shown.names_an_actor(word))


@cache
def _compiled(form: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"(?<!\?P)<\w+>", lambda part: _PARTS[part[0]], form))
