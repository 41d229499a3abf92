"""More ways to say what is there: "once fired, a kiln ...", "an empty kiln", "one of them retired"."""

from holdout.plan.english import MAKING_VERBS, root, roots, singular
from holdout.plan.grammar.attributes import field_meant, values_given
from holdout.plan.grammar.draft import Unclear, widened
from holdout.plan.grammar.mentions import noun_of_the_sort
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import PRECONDITION
from holdout.plan.grammar.routing import collection_of, is_making
from holdout.plan.grammar.sealing import id_of, refers
from holdout.plan.grammar.states import act_on, action_for, set_up
from holdout.plan.grammar.things import collection_meant, next_request, owner_said, set_up_all, things_so_far
from holdout.plan.grammar.ties import just_set_up
from holdout.plan.routes import noun_of
from holdout.plan.soundness.links import USES, field_for, routes_about, routes_that_do


def _opens_the_criterion(phrase: Phrase) -> bool:
    """It ends in a comma, and what is demanded comes after that."""
    rest = phrase.tokens[phrase.node.end :]
    is_first = phrase.tokens[0].text.lower() in ("once", "after") and phrase.node.start <= 1
    return (
        is_first
        and any(one.follows_a_modal for one in rest)
        and (rest[0].key == "," or rest[0].follows_a_modal)
    )


@PRECONDITION.rule(
    "(once | after) <count> [<sorts>] <noun> [have] be <made>",
    "(once | after) <noun> have be sort:(PARTICIPLE | returned)",
    "(once | after) [it have be] sort:PARTICIPLE ',' <noun>",
)
def _once_it_is_so(phrase: Phrase) -> None:
    collection = collection_meant(phrase, phrase["noun"])
    if not _opens_the_criterion(phrase) or not all(
        is_making(phrase.draft, one.text, collection) for one in phrase.all("made")
    ):
        raise Unclear
    set_up_all(phrase, collection, None, None)


@PRECONDITION.rule("[<who> have] [existing | new] sort:WORD [of ((their | his | her | my) own | mine)]")
def _a_thing_by_its_sort(phrase: Phrase) -> None:
    """ "Given a draft", where only one kind of thing can be that."""
    if phrase.part != "given" or {"a", "an"}.isdisjoint(word for one in phrase.own for word in one.after):
        raise Unclear
    collection = collection_meant(phrase, noun_of_the_sort(phrase))
    set_up_all(phrase, collection, next_request(phrase), owner_said(phrase))


@PRECONDITION.rule(
    "<who> and [each of] <who> ([each | both] (have | own) [each | both] [<made>]) <noun> [each]",
    "<noun> (for | belonging to | <made> by) each of <who> and <who>",
    "each [of [two | both]] role:WORD (have | own) [<made>] <noun>",
    "two role:PLURAL [','] (each with <noun> | with <noun> each)",
    "<noun> (from | <made> by) each role:WORD",
)
def _each_has_one(phrase: Phrase) -> None:
    draft, collection = phrase.draft, collection_meant(phrase, phrase["noun"])
    actors = phrase.all("who") or draft.world.actors_in_role(singular(phrase["role"].text))
    if phrase.part != "given" or len({*actors} & {*draft.world.actors}) != 2 or len(actors) != 2:
        raise Unclear
    if not all(is_making(draft, one.text, collection) for one in phrase.all("made")):
        raise Unclear
    before = next_request(phrase)
    for actor in actors:
        set_up(phrase, collection, before, values={}, actor=actor)


@PRECONDITION.rule(
    "(another | second | one) [one | <noun>] <hinted> <value> [<unit>]",
    "(another | one) [one] link:(in | at | on | of) option:WORD",
    "(another | one) [one] (that | which) be sort:(WORD | TEXT)",
    "(another | one) [one] [<made> | belonging] (by | to | for) <who>",
)
def _another_like_it(phrase: Phrase) -> None:
    things = [one for one in things_so_far(phrase.draft) if one.path]
    if not things or "and" not in phrase.joint or phrase.draft.worded_calls:
        raise Unclear
    like, values = things[-1], {}
    if phrase.get("noun", "") not in ("", noun_of(like.route)):
        raise Unclear
    if not all(is_making(phrase.draft, one.text, like.route) for one in phrase.all("made")):
        raise Unclear
    if "who" in phrase and phrase["who"] not in phrase.draft.world.actors:
        raise Unclear
    if given := values_given(phrase):
        values = {field_meant(phrase, "POST", like.route, given): given[0]}
    sorts = (one.text for one in phrase.all("sort"))
    thing = set_up(phrase, like.route, next_request(phrase), *sorts, values=values, actor=phrase.get("who"))
    thing.traits |= like.traits & {"child"}


@PRECONDITION.rule(
    "(one | second | last) of (them | which) [[have] be] [then | already] sort:(PARTICIPLE | TEXT)"
)
def _one_of_them_is(phrase: Phrase) -> None:
    things, word = just_set_up(phrase), phrase["sort"].text
    things = [one for one in things if "child" in one.traits] or things
    if len(things) < 2 or not action_for(phrase.draft, word, things[-1].route):
        raise Unclear
    things[-1].labels.add(root(word))
    act_on(phrase, things[-1].route, next_request(phrase), [word], things[-1].actor, None)


@PRECONDITION.rule("(with no | no | without [any]) <noun>", "[that | which] be (on | in) no <noun>")
def _has_none_either(phrase: Phrase) -> None:
    """As in "a kiln with one shelf and no firings". A new thing has none."""
    draft, noun = phrase.draft, phrase["noun"]
    things = just_set_up(phrase)
    if phrase.joint - {"and"} or not things:
        raise Unclear
    owners = [
        one
        for one in draft.calls
        if one.span and (one in things or any(refers(each, one) for each in things))
    ]
    for owner in owners[::-1]:
        ways = [
            one.path for one in routes_about(draft.world, noun_of(owner.route)) if noun_of(one.path) == noun
        ]
        if ways and not any(one.route in ways and refers(one, owner) for one in draft.calls):
            owner.span = widened(owner.span, phrase.span)
            return
    raise Unclear


@PRECONDITION.rule("(in | of | from | with) same <field>")
def _share_a_value(phrase: Phrase) -> None:
    things, name = just_set_up(phrase), phrase["field"].name
    if len(things) < 2 or phrase.joint or not all(name in (one.body or ()) for one in things):
        raise Unclear
    for thing in things:
        thing.body, thing.span = thing.body | {name: things[0].body[name]}, widened(thing.span, phrase.span)


@PRECONDITION.rule("[(that | which) be] [still | already] (on | in | part of) [<sorts>] <noun>")
def _is_on_such_a_thing(phrase: Phrase) -> None:
    draft, things = phrase.draft, just_set_up(phrase)
    collection = collection_of(draft, phrase["noun"]) or ""
    operation = draft.world.operation("POST", collection)
    name = field_for(operation, noun_of(things[0].route)) if operation and len(things) == 1 else None
    is_new = any(word in ("a", "an") for one in phrase.own for word in one.after)
    if (
        not (name and is_new)
        or phrase.joint
        or (draft.is_open and phrase.own[0].key not in ("that", "which"))
    ):
        raise Unclear
    sorts, its_id = (one.text for one in phrase.all("sort")), id_of(draft, things[0])
    values = {name: [its_id] if name.endswith("s") else its_id}
    set_up(phrase, collection, next_request(phrase), *sorts, values=values).traits.add("child")


@PRECONDITION.rule(
    "[(that | which) be | be] in (status | state) sort:(WORD | TEXT)", "be [still] sort:(WORD | TEXT)"
)
def _is_in_this_state(phrase: Phrase) -> None:
    draft, things, word = phrase.draft, just_set_up(phrase), phrase["sort"].text
    if (
        len(things) != 1
        or phrase.joint
        or phrase.own[0].follows_a_modal
        or things[0] is not things_so_far(draft)[-1]
    ):
        raise Unclear
    if things[0].labels or things[0] in draft.group:
        raise Unclear
    old = things[0]
    draft.steps.remove(old)
    if any(refers(one, old) for one in draft.calls):
        raise Unclear
    set_up(phrase, old.route, next_request(phrase), word, values={}, actor=old.actor).span = widened(
        old.span, phrase.span
    )


@PRECONDITION.rule("[(that | which) [have] be] verb:PARTICIPLE")
def _was_given_a_child(phrase: Phrase) -> None:
    """A plot "sprayed on 2031-05-01" has a spray, and what follows is said of that."""
    draft, verb, things = phrase.draft, phrase["verb"].text, just_set_up(phrase)
    if len(things) != 1 or phrase.joint or phrase.part != "given" or root(verb) in USES | roots(MAKING_VERBS):
        raise Unclear
    ways = routes_that_do(draft.world, verb, noun_of(things[0].route))
    if len(ways) != 1 or not ways[0].path.endswith("s") or is_making(draft, verb, things[0].route):
        raise Unclear
    child = set_up(phrase, ways[0].path, next_request(phrase), values={})
    child.traits.add("child")
    if not refers(child, things[0]):
        raise Unclear


@PRECONDITION.rule("(that | which) (they | he | she) [have] (own | <made>) [themselves]")
def _is_the_senders(phrase: Phrase) -> None:
    things = just_set_up(phrase)
    if len(things) != 1 or not phrase.draft.is_open or phrase.joint:
        raise Unclear
    if not all(is_making(phrase.draft, one.text, things[0].route) for one in phrase.all("made")):
        raise Unclear
    things[0].sent_like, things[0].span = phrase.draft.group[0], widened(things[0].span, phrase.span)


@PRECONDITION.rule("before it [have] be verb:PARTICIPLE")
def _has_not_yet_been(phrase: Phrase) -> None:
    draft, things = phrase.draft, things_so_far(phrase.draft)
    action = action_for(draft, phrase["verb"].text, things[-1].route) if things else None
    if not (action and draft.is_open) or any((one.method, one.route) == action for one in draft.calls):
        raise Unclear
    for call in draft.group:
        call.span = widened(call.span, phrase.span)


@PRECONDITION.rule("<newcomer>")
def _goes_by_its_sort(phrase: Phrase) -> None:
    """As in "Given a van"."""
    if (
        phrase.part != "given"
        or len(phrase.own) > 1
        or not phrase.joint
        or phrase.draft.world.collection(phrase.own[0].text)
    ):
        raise Unclear
    phrase.all("newcomer")
