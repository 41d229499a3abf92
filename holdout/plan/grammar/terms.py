"""The small phrases that the others are built from: joints, durations, counts and nouns."""

import re
from collections.abc import Callable
from typing import Any

from holdout.plan.english import BYTES, SECONDS, singular, stems
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.routing import refers_to

Category(
    "and", "',' [and]", "and", "as well as", "plus", "along with", "together with", "alongside", "next to"
)
Category("or", "[','] or", "'/'", "'|'")
Category(
    "is",
    "[still | then | always | eventually] be [still | now | again | always | back (to | at)]",
    "come back",
    "[still] remain",
    "stay [at]",
    "[eventually] (become | turn)",
    "lie",
)
Category("isnt", "be not", "not be", "[be] no longer [be]")
Category(
    "app",
    "api | app | application | service | server | system | backend | stack | endpoint | route | gateway",
)
Category(
    "response",
    "it",
    "[its] [http | json | error | final] (response | reply | answer | result)",
    "[WORD] <app>",
)
Category(
    "body",
    "[its] [json | error] [response ['s]] [json] (body | payload)",
    "[returned | response] json [response | object | document]",
    "representation",
    "response (text | object | content | data)",
    "body of response",
)
Category("fieldword", "field | property | key | attribute | member | node | element | flag")
Category(
    "adjusted",
    "(trimmed | rounded | normalised | normalized | lowercased | defaulted | converted) to",
    "capped at | clamped to | (reset | changed | cleared) to",
)
Category(
    "said",
    "':'",
    "[back] at",
    "of",
    "set to",
    "equal to",
    "'='",
    "as",
    "with value [of]",
    "value [of]",
    "<adjusted>",
)
_GENERIC_NOUNS = stems("resource record item entity entry object one thing document row")


def _measure(name: str, units: dict[str, Any], convert: Callable[[Any], Any]) -> None:
    # The units are stems already, and must not be stemmed again.
    unit = " | ".join(f"'{key}'" for key in units)

    @Category(name).rule(f"[amount:NUMBER] unit:({unit})")
    def amount(phrase: Phrase) -> Any:
        if "amount" not in phrase and not {"a", "an"} & set(phrase["unit"].after):
            raise Unclear
        total = (phrase["amount"].number if "amount" in phrase else 1) * units[phrase["unit"].key]
        if not 0 < total < 10**12:
            raise Unclear
        return convert(total)


_measure("seconds", SECONDS, lambda seconds: seconds)
_measure("bytes", BYTES, int)

COUNT = Category("count")


@COUNT.rule("count:NUMBER")
def _count(phrase: Phrase) -> int:
    number = phrase["count"].number
    if not isinstance(number, int) or number < 0:
        raise Unclear
    return number


NOUN = Category("noun")


@NOUN.rule("word:(WORD | CODE | show | log | table | form | match | return | query | field) [word:WORD]")
def _noun(phrase: Phrase) -> str:
    """A kind of thing that the app keeps; empty for a word that fits any."""
    words = phrase.all("word")
    noun = singular(" ".join(word.text for word in words))
    routes = " ".join(call.route for call in phrase.draft.calls)
    is_an_order = noun == "order" and phrase.tokens[phrase.node.start - 1].key in (
        "in",
        "that",
        "thi",
        "this",
        "sam",
    )
    if (whole := phrase.draft.world.noun_ending_in(noun)) and not is_an_order and noun not in _GENERIC_NOUNS:
        return whole
    if noun in map(singular, re.findall(r"[\w-]+", routes)) or phrase.draft.world.collection(noun):
        return noun
    if len(words) == 1 and words[0].key in _GENERIC_NOUNS:
        return ""
    world, last = phrase.draft.world, singular(words[-1].text)
    if len(words) == 2 and refers_to(phrase.draft, world.collection(last) or "", words[0].text.lower()):
        return last  # "A kiln firing".
    meant = world.nicknames.get(noun)
    if meant and any(noun in one.summary for one in world.documented if one.method == "POST"):
        return meant
    raise Unclear
