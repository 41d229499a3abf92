"""Phrases that say which things are there: "two cold kilns exist", "alice has a kiln"."""

import re
from typing import Any

from holdout.plan.english import singular, stems
from holdout.plan.grammar.actors import UNNAMED_ROLE
from holdout.plan.grammar.bodies import with_literal_body
from holdout.plan.grammar.draft import Call, Draft, Fields, Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import PRECONDITION
from holdout.plan.grammar.routing import collection_of, is_making, name_field, refers_to, settable
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.grammar.states import action_for, field_called, is_an_option, set_up, update
from holdout.plan.placeholders import literal
from holdout.plan.routes import noun_of, pattern_of
from holdout.plan.soundness.links import field_for
from holdout.plan.types import SIGNED_IN

_MOST_THINGS = 120

Category(
    "exists",
    "[already] exist [already]",
    "have [already] be made_by:PARTICIPLE",
    "(have | be) [already] [be] (created | added | stored | registered | submitted | saved)",
    "[be] [already] (on (file | record | list) | in (<store> | place))",
)
Category("store", "system | database | catalogue | catalog")
Category(
    "so_many",
    "[at least | exactly] (<count> | single | several | multiple | some)",
    "<count> or more",
    "more:more than <count>",
)
Category(
    "sorts",
    "existing | stored | saved | [newly | previously | freshly] (created | added) | new | fresh | valid",
    "[existing | new | newly | already | previously | freshly] sort:(WORD | TEXT | returned | empty)",
)
Category("named", "named | called | titled | labelled | labeled")
Category(
    "details",
    "([created | registered | issued | added] with | whose | having | of | in | that have) <assignments>",
    "(with | of | in | on) <field> word:WORD",
    "<named> name:TEXT",
    "by_word:(PARTICIPLE | due) [at | on | as] <value>",
    "[that be] [just] (owned | made | created | written) by <who>",
    "[just] sort:PARTICIPLE by doer:<who>",
    "[that] <who> [have] [just | already] (made | created | own)",
    "[that] doer:<who> [have] [already | just] sort:PARTICIPLE",
    "of ((their | his | her | my | your) own | mine)",
    "(in | at | on) placed:sort:(WORD | TEXT) [of_field:WORD]",
    "at <assignments>",
    "for <reference> (and <reference>)*",
    "of (several | different | various) varied:NAME",
    "[how:PARTICIPLE] (with | of | in | at | on) (different | distinct | differing | various) sorted_by:NAME"
    " [NAME]",
    "[how:PARTICIPLE | created] sorted_by:(out of [WORD] | in (random | no particular | mixed"
    " | shuffled)) order",
    "[created] in (succession | row | turn | (that | this) order)",
    "(belonging | [that] belong) to <who>",
    "[that | which] [have | be] [already] be [already | just] sort:(PARTICIPLE | returned) [and [then]"
    " sort:PARTICIPLE]",
    "(that | which) be [already | still] sort:TEXT",
    "(that | which) (be still | have [already | just]) sort:PARTICIPLE",
    "[that | which] [have] [be] (updated | patched) with patch:JSON",
)


@Category("reference").rule("kind:WORD id:(NUMBER | CODE)")
def _reference(phrase: Phrase) -> tuple[str, Any]:
    """ "Glaze 2" is one that the app has already, which goes in `glaze_id`."""
    name, key = phrase.draft.world.field(f"{phrase['kind'].text} id"), phrase["id"]
    if not name or phrase["kind"].after or key.kind == "word":
        raise Unclear
    return name, literal(key.value)


def next_request(phrase: Phrase) -> Call | None:
    """A precondition that is said after the request is still set up before it."""
    draft = phrase.draft
    if draft.is_open and "setup" not in draft.group[0].traits:
        return draft.group[0]
    if draft.answered and phrase.part != "given":
        raise Unclear
    seal_group(draft)
    return None


def collection_meant(phrase: Phrase, noun: str) -> str:
    draft = phrase.draft
    route = draft.group[0].route if draft.is_open and not noun else ""
    earlier = [
        call.route
        for call in things_so_far(draft)
        if not noun and (phrase.part == "given" or phrase.says("it"))
    ]
    collection = route.rpartition("/{")[0] or collection_of(draft, noun) or next(iter(earlier[::-1]), None)
    if not collection:
        raise Unclear
    return collection


def things_so_far(draft: Draft) -> list[Call]:
    posts = (call for call in draft.calls if call.method == "POST" and call.route.endswith("s"))
    return [call for call in posts if call.span and "setup" in call.traits]


def values_said(phrase: Phrase, collection: str) -> Fields:
    values = dict(phrase.all("assignment", "reference"))
    if "name" in phrase:
        values[name_field(phrase.draft, collection)] = literal(phrase["name"].said)
    if "word" in phrase:
        name, word = phrase["field"].name, phrase["word"].text
        if word not in settable(phrase.draft, "POST", collection).get(name, {}).get("enum", ()):
            raise Unclear
        values[name] = word
    if "placed" in phrase and not is_an_option(phrase.draft, phrase["sort"].text, collection):
        raise Unclear
    if "of_field" in phrase:  # The "category" of "in the garden category".
        schema = settable(phrase.draft, "POST", collection).get(phrase["of_field"].text, {})
        if phrase["sort"].text not in schema.get("enum", ()):
            raise Unclear
    if "by_word" in phrase:
        values |= field_called(phrase.draft, phrase["by_word"].text, collection, phrase["value"])
    if "how" in phrase and action_for(phrase.draft, phrase["how"].text, collection):
        raise Unclear  # "Retired in different years" gives their state too.
    if "sorted_by" in phrase and not phrase.draft.words & stems(
        "sorted ordered order ascending descending first"
    ):
        raise Unclear  # Only an order's own set-up makes values that differ.
    varied = singular(phrase["varied"].text) if "varied" in phrase else ""
    if "enum" in settable(phrase.draft, "POST", collection).get(varied, {}):
        raise Unclear  # One of each sort can be made.
    if any(map(callable, values.values())) or (
        "varied" in phrase and not phrase.draft.words & {"only", "other"}
    ):
        raise Unclear  # Only a filter's own set-up makes things that differ.
    return values


def owner_said(phrase: Phrase) -> str | None:
    actor: str | None = phrase.get("who")
    if actor == UNNAMED_ROLE:
        raise Unclear
    # "They" may be a sender who is named elsewhere.
    is_ours = "who" in phrase and phrase.draft.world.actors and not phrase.draft.standing
    is_ours = is_ours and not phrase.says("they he she")
    return actor or (SIGNED_IN if is_ours else None)


def _what_was_done(phrase: Phrase, collection: str) -> list[str]:
    """The "cancelled" of "alice has cancelled a booking". To make it is the least that can be done."""
    verbs = [one.text for one in phrase.all("verb") if not is_making(phrase.draft, one.text, collection)]
    for verb in verbs:
        if not action_for(phrase.draft, verb, collection):
            raise Unclear
    return verbs


def set_up_all(phrase: Phrase, collection: str, before: Call | None, actor: str | None) -> None:
    plural = any(token.text.lower() != singular(token.text) == phrase.get("noun") for token in phrase.own)
    count, values = (
        phrase.get("count", 3 if plural else 1) + ("more" in phrase),
        values_said(phrase, collection),
    )
    if count > 1 and any(one.number and {"a", "an"} & {*one.after} for one in phrase.own):
        raise Unclear  # "A 30-minute lesson" is one lesson.
    states = str(phrase.draft.world.operation("POST", collection))
    if not 0 < count <= _MOST_THINGS or (phrase.says("stored") and "'stored'" in states):
        raise Unclear
    done = _what_was_done(phrase, collection)
    sorts = [*(word.text for word in phrase.all("sort")), *done]
    # Whoever has approved a thing need not be the one who made it.
    only_acts = done or ("doer" in phrase and not is_making(phrase.draft, sorts[-1], collection))
    for _ in range(count):
        set_up(
            phrase, collection, before, *sorts, values=values, actor=None if only_acts else actor, doer=actor
        )
        if "patch" in phrase:
            update(phrase, collection, before, with_literal_body(phrase["patch"]), actor)


@PRECONDITION.rule(
    "[there be | there exist | where] [<so_many> | another] [existing] [<sorts>] <noun> [<details>]"
    " [[that] <exists>"
    " | created]"
    " [<details>]",
    "<who> ([already] (have | own | hold) | [have] [already | just] created"
    " | [have] [already] verb:(WORD | log)) [<so_many>] [<sorts>] <noun> [<details>]",
    "(one | another) [one] <details> [exist]",
    "sort:(PARTICIPLE | returned) one",
    "with <so_many> [<sorts>] <noun> [stored | created | saved | registered | posted | added | present"
    " | around | <exists>]",
    "<store> (have | hold | contain) [<so_many>] [<sorts>] <noun> [<details>]",
    "<who> 's [own | <sorts>] <noun> [exist]",
    "<who> with [<so_many>] [<sorts>] <noun> [of (their | his | her) own]",
    "(i | we) be <who> with [<so_many>] [<sorts>] <noun>",
    "<noun> have <assignments>",
)
def _things_exist(phrase: Phrase) -> None:
    draft = phrase.draft
    if "who" in phrase and _is_a_parent(phrase):
        raise Unclear
    is_a_subject = not draft.steps and _comes_before_its_modal(phrase)
    opens = not draft.steps and phrase.own[0].key == "with"
    if phrase.part != "given" and not (
        phrase.says("exist there have own 's created stored") or is_a_subject or opens
    ):
        raise Unclear
    if (
        not phrase.part
        and phrase.own[-1].text == "created"
        and any(token.key in ("with", "without") for token in phrase.following)
    ):
        raise Unclear  # "A kiln created without a label" is the request.
    if "made_by" in phrase and not is_making(
        draft, phrase["made_by"].text, collection_meant(phrase, phrase.get("noun", ""))
    ):
        raise Unclear
    if phrase.part == "when" and phrase.own[-1].text.endswith("ed") and not phrase.says("have"):
        raise Unclear  # "When a kiln is created" is the request.
    if phrase.part == "then" and phrase.joint & {"then", "and"} and phrase.says("be") and draft.worded_calls:
        raise Unclear  # "Then the kiln is created" is an outcome.
    is_only_a_noun = phrase.own[0].after or len(phrase.own) == 1
    if draft.steps and not phrase.joint and is_only_a_noun and not phrase.says("exist"):
        raise Unclear  # It is the object of the phrase before.
    if phrase.own[0].key == "with" and not (opens or phrase.says("stored created present")):
        raise Unclear
    collection = collection_meant(phrase, phrase.get("noun", ""))
    if (
        "who" in phrase
        and refers_to(draft, collection, singular(phrase.own[0].text))
        and draft.world.collection(phrase.own[0].text)
    ):
        raise Unclear  # The member of "a member with three loans" is one of the app's things.
    if (phrase.says("valid") and "who" not in phrase) or any(one.follows_a_modal for one in phrase.own[1:]):
        raise Unclear
    set_up_all(phrase, collection, before_a_request_for(phrase, collection), owner_said(phrase))


def _comes_before_its_modal(phrase: Phrase) -> bool:
    """At once, or after a clause that says what the thing has been through."""
    rest = phrase.tokens[phrase.node.end :]
    opening = " ".join(token.text for token in rest[:3])
    has_a_clause = re.match(r"(that|which) |with no \w+s$|without any ", opening) and not phrase.part
    if re.match(r"be (rejected|refused|accepted)\b", opening) and phrase.says("with whose"):
        return False  # It is yet to be made.
    return any(token.follows_a_modal for token in (rest if has_a_clause else rest[:1]))


def before_a_request_for(phrase: Phrase, collection: str) -> Call | None:
    draft = phrase.draft
    is_of_the_set_up = (
        draft.is_open and not phrase.joint and phrase.own[0].key in ("to", "on", "in", "into", "for")
    )
    if is_of_the_set_up and refers_to(draft, draft.group[0].route, noun_of(collection)):
        return draft.group[0]  # The order of "a line has been added to an order".
    before = next_request(phrase)
    if (
        before
        and "{" not in before.route
        and pattern_of(before.route).startswith(f"{pattern_of(collection)}/")
    ):
        raise Unclear  # The request names one by a literal id, which we cannot choose.
    return before


def _is_a_parent(phrase: Phrase) -> bool:
    """In "a customer with an invoice", where an invoice has a field for its customer, that is no sender."""
    world, word = phrase.draft.world, singular(phrase.own[0].text)
    making = world.operation("POST", collection_of(phrase.draft, phrase.get("noun", "")) or "")
    return bool(making and word not in world.actors and world.collection(word) and field_for(making, word))
