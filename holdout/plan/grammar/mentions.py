"""Phrases that name one thing: one from before ("the first kiln"), or one that is set up ("a cold kiln")."""

import re

from holdout.plan.english import root, singular
from holdout.plan.grammar.draft import Call, Draft, Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.reads import item_routes
from holdout.plan.grammar.routing import collection_of
from holdout.plan.grammar.sealing import can_make, refers, seal_group
from holdout.plan.grammar.states import is_an_option, set_up, states_of
from holdout.plan.routes import noun_of

_A_PERSON = re.compile(
    r"(patient|member|customer|client|employee|student|guest|person|user|practitioner|player)$"
)

MENTION = Category("mention")
"""The requests that made what may be meant, the likeliest first. Only "it" and "the first" give several."""
NEWCOMER = Category("newcomer")
"""The same, for a thing that its words are the first to speak of."""
Category("some_thing", "<mention>", "<newcomer>")


def thing_meant(phrase: Phrase) -> list[Call]:
    things: list[Call] = phrase.all("mention", "newcomer", "possessor")[0]
    return things


@Category("possessor").rule("<some_thing> 's", "its | their")
def _possessor(phrase: Phrase) -> list[Call]:
    return thing_meant(phrase) if phrase.says("'s") else _it(phrase)


def things_made(draft: Draft, noun: str = "") -> list[Call]:
    """The oldest first. Those that only we made count where the words made no such thing."""
    posts = [one for one in draft.calls if one.method == "POST" and one.path and one.route.endswith("s")]
    alike = [one for one in posts if not one.refused and noun in ("", noun_of(one.route))]
    if any(one.repeat > 1 for one in alike):
        raise Unclear  # Only the last of them has its id kept.
    return [one for one in alike if one.span] or (alike if noun else [])


def _seal_the_set_up(phrase: Phrase) -> Draft:
    """A request of the Given has made nothing until it is sealed. Its own words may go on, though."""
    draft = phrase.draft
    if draft.is_open and phrase.joint and "setup" in draft.group[0].traits and phrase.part != "given":
        seal_group(draft)
    return draft


def _is_indefinite(phrase: Phrase) -> bool:
    return not {"a", "an"}.isdisjoint(phrase.own[0].after)


def _is_plural(phrase: Phrase) -> bool:
    return singular(phrase.own[-1].text) != phrase.own[-1].text.lower()


@MENTION.rule("it")
def _it(phrase: Phrase) -> list[Call]:
    latest_first = things_made(_seal_the_set_up(phrase))[::-1]
    return sorted(latest_first, key=lambda one: "child" in one.traits)


@MENTION.rule("them | him | her | they")
def _a_person(phrase: Phrase) -> list[Call]:
    """A patient or a member, where the words have set up only one."""
    things = [one for one in _it(phrase) if "child" not in one.traits and "setup" in one.traits]
    if len(things) != 1 or not _A_PERSON.search(noun_of(things[0].route)):
        raise Unclear
    return things


@MENTION.rule("[that [same] | this | same | its | their | her | his | new | created | existing] <noun>")
def _the_one_of_its_kind(phrase: Phrase) -> list[Call]:
    draft = _seal_the_set_up(phrase)
    things = things_made(draft, phrase["noun"]) if phrase["noun"] else []
    if len(things) > 1 and (asked := draft.worded_calls[-1:]) and not phrase.says("its their her his"):
        things = [one for one in things if one is asked[0] or refers(asked[0], one)]
    if len(things) != 1 or _is_indefinite(phrase) or _is_plural(phrase):
        raise Unclear
    return things


@MENTION.rule("(place:ORDINAL | former | original | old | late:latter) [<noun> | one]")
def _by_its_place(phrase: Phrase) -> list[Call]:
    draft, place = (
        _seal_the_set_up(phrase),
        phrase["place"].ordinal if "place" in phrase else 1 + ("late" in phrase),
    )
    nouns = [phrase.get("noun")] if phrase.get("noun") else {noun_of(one.route) for one in things_made(draft)}
    kinds = [things for noun in nouns if len(things := things_made(draft, noun)) >= max(place, 2)]
    if not kinds or _is_indefinite(phrase) or _is_plural(phrase):
        raise Unclear
    return sorted((things[place - 1] for things in kinds), key=draft.steps.index)


@MENTION.rule("one [of [its]] <noun>", "one of them")
def _any_of_several(phrase: Phrase) -> list[Call]:
    things = things_made(_seal_the_set_up(phrase), phrase.get("noun", ""))
    alike = [
        one for one in things if one.span and one.span == things[-1].span and one.route == things[-1].route
    ]
    if len(alike) < 2 or phrase.draft.worded_calls or any(one.labels != alike[0].labels for one in alike):
        raise Unclear
    return alike[:1]


@MENTION.rule("other [<noun> | one]")
def _the_other(phrase: Phrase) -> list[Call]:
    """Of two, the one that no other request has to do with."""
    draft = _seal_the_set_up(phrase)
    nouns = [phrase.get("noun")] if phrase.get("noun") else {noun_of(one.route) for one in things_made(draft)}
    pairs = [things for noun in nouns if len(things := things_made(draft, noun)) == 2]
    for calls in (draft.worded_calls, draft.calls):
        idle = [one for pair in pairs for one in pair if not any(refers(call, one) for call in calls)]
        if len(idle) == 1 and not _is_plural(phrase):
            return idle
    raise Unclear


@MENTION.rule("label:(WORD | TEXT | returned) (<noun> | one)", "[<noun>] [<named>] label:STRING")
def _by_its_label(phrase: Phrase) -> list[Call]:
    things = things_made(_seal_the_set_up(phrase), phrase.get("noun", ""))
    things = [one for one in things if root(phrase["label"].text.lower()) in one.labels]
    if len(things) != 1 or _is_indefinite(phrase):
        raise Unclear
    return things


@NEWCOMER.rule(
    "[another:(another | different | second) | one] [<sorts>] [<sorts>] <noun> [<held_by>]",
    "sort:(WORD | TEXT)",
    "(<holder> | own:((their | his | her | my | your) own)) [<sorts>] <noun>",
)
def _is_set_up(phrase: Phrase) -> list[Call]:
    draft, noun = phrase.draft, phrase.get("noun") or noun_of_the_sort(phrase)
    is_new = _is_indefinite(phrase) or phrase.own[0].text in ("another", "one")
    is_new = is_new and not (phrase.says("one") and any(one.span for one in things_made(draft, noun)))
    is_owned = ("holder" in phrase or "own" in phrase) and not things_made(draft, noun)
    if (
        not (is_new or is_owned)
        or (_is_plural(phrase) and "held_by" not in phrase)
        or draft.answered
        or phrase.says("valid")
    ):
        raise Unclear
    if not draft.is_open:
        seal_group(draft)
    collection = collection_of(draft, noun)
    if (
        not collection
        or not can_make(draft, collection)
        or ("another" in phrase and not things_made(draft, noun))
    ):
        raise Unclear
    before, sorts = draft.group[0] if draft.is_open else None, (one.text for one in phrase.all("sort"))
    return [
        set_up(
            phrase, collection, before, *sorts, values={}, actor=phrase.get("holder") or phrase.get("held_by")
        )
    ]


def noun_of_the_sort(phrase: Phrase) -> str:
    """ "A van" is a vehicle, where only vehicles can be that."""
    draft, word = phrase.draft, phrase["sort"].text if "sort" in phrase else ""
    posts = (one.path for one in draft.world.documented if one.method == "POST" and one.path.endswith("s"))
    nouns = [
        noun_of(path)
        for path in posts
        if is_an_option(draft, word, path)
        or (word == "draft" and word in states_of(draft, path) and item_routes(draft, path))
    ]
    is_an_adjective = any(one.kind == "word" and draft.world.collection(one.text) for one in phrase.following)
    if len(nouns) != 1 or "noun" in phrase or is_an_adjective or draft.world.actors_in_role(word):
        raise Unclear
    return nouns[0]
