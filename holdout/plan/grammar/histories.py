"""Relative clauses on a thing: "that has never been fired", "that a firing uses", "whose kiln is retired"."""

import re

from holdout.plan.english import MAKING_VERBS, is_a_participle, root, roots
from holdout.plan.examples import valid_value
from holdout.plan.grammar.assignments import with_fields
from holdout.plan.grammar.draft import Call, Unclear, widened
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import PRECONDITION
from holdout.plan.grammar.reads import noun_about
from holdout.plan.grammar.routing import nouns_in, settable
from holdout.plan.grammar.sealing import freshened, id_of, make
from holdout.plan.grammar.states import act_on, action_for, set_up
from holdout.plan.grammar.things import (
    before_a_request_for,
    collection_meant,
    next_request,
    owner_said,
    things_so_far,
)
from holdout.plan.operation import Operation
from holdout.plan.routes import noun_of
from holdout.plan.soundness.links import USES, field_for, routes_about, routes_that_do

# "A hive that has not been released" is still held, which a new one is not.
_UNDOES = re.compile(r"un|releas|reopen|restor|resum|reinstat|reactivat|lift|clear")

HISTORY = Category("history")
Category("that", "that | which")
Category("uses", "refer to | reference | use | list | include | contain")
Category("did", "verb:(WORD | returned | used) [particle:(in | out)]")


@PRECONDITION.rule("<history>")
def _has_a_history(phrase: Phrase) -> None:
    phrase.all("history")


@PRECONDITION.rule("(for | on) [existing] <noun> <history>")
def _is_about_such_a_thing(phrase: Phrase) -> None:
    """It is one phrase, so that it can trail the outcome: "returns 409 for a glaze that a firing uses"."""
    if not phrase.draft.is_open or things_so_far(phrase.draft):
        raise Unclear
    collection = collection_meant(phrase, phrase["noun"])
    set_up(phrase, collection, before_a_request_for(phrase, collection), values={})
    phrase.all("history")


def _thing_spoken_of(phrase: Phrase) -> tuple[Call, Call | None]:
    """The one thing whose words come just before, and the request that its set-up has to precede."""
    draft = phrase.draft
    if phrase.joint - {"and"} or (phrase.joint and phrase.own[0].key not in ("that", "which")):
        raise Unclear

    def is_next_to_it(call: Call) -> bool:
        end = call.span[1] if call.span else 0
        return draft.text[end : phrase.span[0]].strip(' \n`"') in ("", "and")

    things = [one for one in things_so_far(draft) if is_next_to_it(one)]
    before = next_request(phrase)
    if not things and before and is_next_to_it(before) and not things_so_far(draft):
        # As in "deleting a kiln that ...", where the thing is the request's object.
        noun, word = noun_about(before), phrase.tokens[phrase.node.start - 1]
        collection = draft.world.collection(noun)
        if not collection or "{" not in before.route or before.route.endswith("s"):
            raise Unclear
        if word.root != root(noun.rpartition(" ")[2]):
            raise Unclear
        things = [set_up(phrase, collection, before, values={})]
    if len(things) != 1:
        raise Unclear
    things[0].span = widened(things[0].span, phrase.span)
    return things[0], before


@HISTORY.rule(
    "<that> (have | be) not [yet | ever] [be] <did> [to] [by (anyone | any <noun>)] [yet]",
    "<that> (nobody | no one | no (<noun> | WORD)) [have] [yet | ever] <did> [to] [yet]",
)
def _never_was(phrase: Phrase) -> None:
    """A new thing has been through nothing, so it is enough that the app has a way to do it."""
    thing, _ = _thing_spoken_of(phrase)
    verb = phrase["verb"].text
    if _UNDOES.match(verb):
        raise Unclear
    if settable(phrase.draft, "POST", thing.route).get(verb, {}).get("type") == "boolean":
        thing.body = {**thing.body, verb: False}
    elif not routes_that_do(phrase.draft.world, verb, noun_of(thing.route)):
        raise Unclear


@HISTORY.rule("(without [any] | with no | <that> have no) <noun> [yet]")
def _has_none(phrase: Phrase) -> None:
    thing, _ = _thing_spoken_of(phrase)
    kinds = [noun_of(one.path) for one in routes_about(phrase.draft.world, noun_of(thing.route))]
    if phrase["noun"] not in kinds:
        raise Unclear


@HISTORY.rule(
    "<that> [existing] <noun> [still | already] <uses>",
    "[<that> be] [still | already] (used | referenced | listed | referred to | in use) (by | in | on) <noun>",
    "<that> (appear (in | on) | be [still | already] [out] on) <noun>",
    "[<that> be] [still] in use",
)
def _is_used(phrase: Phrase) -> None:
    """What uses it may be a part of the thing named: a glaze is on a line of an order."""
    draft = phrase.draft
    thing, before = _thing_spoken_of(phrase)
    noun = noun_of(thing.route)
    ways = [one for one in routes_about(draft.world, noun) if one.path.endswith("s")]
    user = phrase.get("noun")
    own = [one for one in ways if noun_of(one.path) == user]
    users = own or [one for one in ways if field_for(one, noun) and user in (None, *nouns_in(one.path))]
    if len(users) != 1 or any(
        token.text.endswith("s") and token.root not in USES for token in phrase.own[-1:]
    ):
        raise Unclear
    _make_its_user(phrase, thing, users[0], before, None)


def _make_its_user(
    phrase: Phrase, thing: Call, way: Operation, before: Call | None, actor: str | None
) -> None:
    draft, values = phrase.draft, {}
    if name := field_for(way, noun_of(thing.route)):
        its_id = id_of(draft, thing)
        values[name] = [its_id] if name.endswith("s") else its_id
    there = draft.calls
    make(draft, way.path, before, thing.span, changes=[with_fields(values)], actor=actor).twin = None
    for call in draft.calls:
        call.traits |= set() if call in there else {"child"}


@HISTORY.rule("<that> [have] [already] be [already] <did> [twice:twice | <count> time] [already]")
def _was_acted_on(phrase: Phrase) -> None:
    thing, before = _thing_spoken_of(phrase)
    word = "-".join(one.text for one in phrase.all("verb", "particle"))
    times = 2 if "twice" in phrase else phrase.get("count", 1)
    if not (is_a_participle(phrase["verb"].text) and action_for(phrase.draft, word, thing.route)):
        raise Unclear
    if not 0 < times <= 10:
        raise Unclear
    act_on(phrase, thing.route, before, [word], thing.actor, None)[-1].repeat = times
    thing.labels.add(root(word))


@HISTORY.rule("whose <noun> [have] [already] be [already] <did>")
def _its_parent_was(phrase: Phrase) -> None:
    """The parent is acted on last, as it may then take no more children."""
    draft = phrase.draft
    thing, before = _thing_spoken_of(phrase)
    word = "-".join(one.text for one in phrase.all("verb", "particle"))
    parents = [one for one in draft.earlier(thing) if noun_of(one.route) == phrase["noun"]]
    is_its_parent = parents and any(name in f"{thing.path} {thing.body}" for name in parents[0].capture)
    if not (is_its_parent and action_for(draft, word, parents[0].route)):
        raise Unclear
    for call in act_on(phrase, parents[0].route, before, [word], None, None):
        call.traits.add("child")


@HISTORY.rule("(with | (<that> | who) [already] have) [some] <field> [number | address] [<exists>]")
def _has_a_field(phrase: Phrase) -> None:
    """ "A kiln with a `code`" is sent one, although it is optional."""
    draft, name = phrase.draft, phrase["field"].name
    is_the_end = all(one.key in (",", "and", "when") or one.follows_a_modal for one in phrase.following)
    if (
        not is_the_end
        or phrase.part != "given"
        or not (phrase.says("some") or {"a", "an"} & {word for one in phrase.own for word in one.after})
    ):
        raise Unclear
    thing, _ = _thing_spoken_of(phrase)
    schema = settable(draft, "POST", thing.route).get(name)
    if not schema or name.lower().endswith("id") or "string" not in str(schema.get("type")):
        raise Unclear
    thing.body = {name: freshened(draft, name, valid_value(name, schema), draft.next_serial()), **thing.body}
    if not thing.body[name]:
        raise Unclear


@HISTORY.rule("<that> <uses> it")
def _uses_the_one_before(phrase: Phrase) -> None:
    """The end of "a glaze and a firing that uses it"."""
    thing, _ = _thing_spoken_of(phrase)
    used = things_so_far(phrase.draft)[-2:-1]
    if not any(f"${{{name}}}" in f"{thing.path} {thing.body}" for one in used for name in one.capture):
        raise Unclear


@HISTORY.rule("<that> (<who> [have] [already] | have [already] be [already]) <did>")
def _was_given_a_child(phrase: Phrase) -> None:
    """A tool "that a member has borrowed" has a loan, where that is what the verb makes."""
    thing, before = _thing_spoken_of(phrase)
    verb, noun = phrase["verb"].text, noun_of(thing.route)
    ways = routes_that_do(phrase.draft.world, verb, noun)
    if len(ways) != 1 or not ways[0].path.endswith("s") or not is_a_participle(verb) or "particle" in phrase:
        raise Unclear
    if root(verb) in roots(MAKING_VERBS):
        raise Unclear
    _make_its_user(phrase, thing, ways[0], before, owner_said(phrase))


@HISTORY.rule("(with | of | <that> have) [only | just] <count> <field>")
def _has_so_many(phrase: Phrase) -> None:
    """ "A kiln with 4 `shelves`", where that field is a number."""
    thing, _ = _thing_spoken_of(phrase)
    name = phrase["field"].name
    if settable(phrase.draft, "POST", thing.route).get(name, {}).get("type") not in ("integer", "number"):
        raise Unclear
    thing.body = {**thing.body, name: phrase["count"]}
