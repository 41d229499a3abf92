"""Words that tell one of a plan's things from another of its kind: "the first kiln", "the other"."""

from typing import Any

from holdout.plan.routes import noun_of
from holdout.plan.soundness.bearing import Bearing
from holdout.plan.soundness.facts import Facts
from holdout.plan.types import Request

_PLACES = ("first former original old", "second latter", "third")


def cover_mentions(bearing: Bearing, step: Request, facts: Facts, value: Any = None) -> bool:
    """Of the things whose ids the step sends, or a check of it expects as `value`."""
    if not bearing.says(f"{' '.join(_PLACES)} other another different both between each against"):
        return False
    things = [one for one in facts.makers_of([step.path, step.query, step.json_body, value]) if one.capture]
    found = False
    for thing in things:
        alike = [one for one in facts.requests if one.method == "POST" and one.quote]
        alike = [one for one in alike if noun_of(one.path) == noun_of(thing.path)]
        places = [words for one, words in zip(alike, _PLACES, strict=False) if one is thing]
        if len(alike) > 1 and places:
            found |= bearing.cover_words(f"{places[0]} other another different")
            if sum(one in things for one in alike) > 1:
                found |= bearing.cover_words("between each against both")
    return found


def cover_nicknames(bearing: Bearing, step: Request, facts: Facts) -> bool:
    """The context calls the list of players "a squad"."""
    names = (words for words, noun in facts.world.nicknames.items() if noun == noun_of(step.path))
    return bearing.cover_words(" ".join(names))
