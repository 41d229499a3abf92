"""Several things of a kind, one for each value: "firings of 800 g and 450 g", "pots in slots 1, 2 and 3"."""

import re

from holdout.plan.english import singular
from holdout.plan.grammar.assignments import with_fields
from holdout.plan.grammar.attributes import field_meant, values_given
from holdout.plan.grammar.draft import Call, Lasting, Unclear, widened
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import ACTION, PRECONDITION
from holdout.plan.grammar.resources import call_for
from holdout.plan.grammar.routing import collection_of, is_making, name_field, refers_to
from holdout.plan.grammar.sealing import can_make
from holdout.plan.grammar.sending import begin
from holdout.plan.grammar.states import is_an_option, set_up
from holdout.plan.grammar.things import next_request, owner_said
from holdout.plan.grammar.ties import just_set_up
from holdout.plan.routes import noun_of

Category("made", "made:(PARTICIPLE | created | made)")
Category("has_some", "of_it:(with | containing | [that | which] have | (to | on | in | for) which | whose)")
Category(
    "in_turn",
    "[','] [[have] be] <made> [in (that | this) order]",
    "[','] in (that | this) order",
)


def _check_the_verbs(phrase: Phrase, collection: str) -> None:
    if not all(is_making(phrase.draft, one.text, collection) for one in phrase.all("made")):
        raise Unclear


@PRECONDITION.rule(
    "[<has_some> | there be | after | <who> have [<made>]] [<count>] <noun>"
    " [[[have] be] <made>] [<hinted> | <named>] <value> [<unit>] (',' <value> [<unit>])*"
    " [','] and [then] [for | on | at | of] <value> [<unit>] [<in_turn>]"
)
def _one_for_each_value(phrase: Phrase) -> None:
    draft, values, noun = phrase.draft, values_given(phrase), phrase["noun"]
    collection, parents = collection_of(draft, noun) or "", just_set_up(phrase)
    is_plural = any(singular(one.text) == noun.split()[-1] != one.text for one in phrase.own if noun)
    opens = not (phrase.part or draft.worded_calls) and (phrase.says("with after") or parents)
    if not (is_plural and can_make(draft, collection) and (phrase.part == "given" or opens)):
        raise Unclear
    is_a_child = "of_it" in phrase and phrase.node.start > 0
    if is_a_child and not (parents and refers_to(draft, collection, noun_of(parents[-1].route))):
        raise Unclear
    if phrase.get("count", len(values)) != len(values):
        raise Unclear
    _check_the_verbs(phrase, collection)
    are_names = all(re.match(r"[A-Z][a-z]", str(one)) for one in values) and "link" not in phrase
    are_names &= "hint" not in phrase and not is_an_option(draft, str(values[0]).lower(), collection)
    name = name_field(draft, collection) if are_names else field_meant(phrase, "POST", collection, values)
    before = next_request(phrase)
    for value in values:
        thing = set_up(phrase, collection, before, values={name: value}, actor=owner_said(phrase))
        thing.traits |= {"child"} if is_a_child else set()


@PRECONDITION.rule("[that | which] [[have] be] [just] <made> [in (that | this) order]")
def _were_made(phrase: Phrase) -> None:
    """The "recorded" of "a kiln with a firing recorded against it"."""
    things = [one for one in just_set_up(phrase) if one not in phrase.draft.group]
    if (
        not things
        or phrase.joint - {","}
        or phrase.own[0].follows_a_modal
        or phrase.part not in ("given", "")
    ):
        raise Unclear
    things = [one for one in things if "child" in one.traits] or things
    for thing in things:
        _check_the_verbs(phrase, thing.route)
        thing.span = widened(thing.span, phrase.span)


@PRECONDITION.rule(
    "[<has_some>] <count> option:(WORD | TEXT) (',' <count> option:(WORD | TEXT))* [','] and"
    " <count> option:(WORD | TEXT)",
)
def _so_many_of_each_sort(phrase: Phrase) -> None:
    """In "one gas and two electrics" each word stands for a thing, as only one kind has those options."""
    draft, words = phrase.draft, [singular(one.text) for one in phrase.all("option")]
    posts = (one.path for one in draft.world.documented if one.method == "POST" and one.path.endswith("s"))
    places = [path for path in posts if all(is_an_option(draft, word, path) for word in words)]
    parents = just_set_up(phrase)
    if len(places) != 1 or not parents or not refers_to(draft, places[0], noun_of(parents[-1].route)):
        raise Unclear
    if any(one.kind == "word" and draft.world.collection(one.text) for one in phrase.following):
        raise Unclear
    before = next_request(phrase)
    for word, count in zip(words, phrase.all("count"), strict=True):
        for _ in range(min(count, 10)):
            set_up(phrase, places[0], before, word, values={}).traits.add("child")


@ACTION.rule(
    "[<subject>] made:WORD <count> <noun> <hinted> <value> [<unit>] (',' <value> [<unit>])* and <value>"
    " [<unit>]",
    "[<count>] <noun> <hinted> <value> [<unit>] (',' <value> [<unit>])* and <value> [<unit>] be <made>",
)
def _makes_one_for_each_value(phrase: Phrase) -> None:
    draft, values = phrase.draft, values_given(phrase)
    collection = collection_of(draft, phrase["noun"]) or ""
    if (
        phrase.part != "when"
        or not can_make(draft, collection)
        or phrase.get("count", len(values)) != len(values)
    ):
        raise Unclear
    _check_that_no_status_follows(phrase)
    _check_the_verbs(phrase, collection)
    name = field_meant(phrase, "POST", collection, values)
    for value in values:
        begin(phrase, [call := call_for(phrase, "POST", collection)])
        call.repeat, call.changes = 1, [*call.changes, with_fields({name: value})]


@ACTION.rule("another [one]")
def _and_another(phrase: Phrase) -> None:
    """The end of "adds a firing with `cone` 6 and another with `cone` 9"."""
    draft = phrase.draft
    last = draft.group[0] if draft.is_open and len(draft.group) == 1 else None
    is_described = any(one.key in ("with", "of", "for") for one in phrase.following)
    if (
        not (last and is_described and "and" in phrase.joint)
        or last.method != "POST"
        or last.slash is not None
    ):
        raise Unclear
    _check_that_no_status_follows(phrase)
    senders = [one for one in last.changes if isinstance(one, Lasting)]
    begin(phrase, [Call("POST", last.route, phrase.span, changes=[*senders], about=last.about)])


def _check_that_no_status_follows(phrase: Phrase) -> None:
    """It could be that of any of them."""
    if phrase.part != "when" or re.search(
        r"\b(20[01]|4\d\d)\b", phrase.draft.text.partition("Then")[2] or phrase.draft.text
    ):
        raise Unclear
