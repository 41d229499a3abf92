"""Requests about a certain thing, told in words: "renames the second kiln", "puts {...} as its result"."""

from contextlib import suppress

from holdout.plan.english import MAKING_VERBS, root, roots
from holdout.plan.grammar.assignments import with_a_new, with_fields
from holdout.plan.grammar.attributes import field_meant, values_given
from holdout.plan.grammar.draft import Call, Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.mentions import thing_meant
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import ACTION, OPENING
from holdout.plan.grammar.resources import call_for
from holdout.plan.grammar.routing import (
    collection_of,
    is_making,
    item_route,
    move_named,
    name_field,
    route_of_a_verb,
    settable,
)
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.grammar.sending import begin, method_meant
from holdout.plan.grammar.states import field_called, own_route_of
from holdout.plan.grammar.things import things_so_far
from holdout.plan.grammar.ties import filter_for, tie
from holdout.plan.placeholders import literal
from holdout.plan.routes import method_of, noun_of
from holdout.plan.soundness.hints import SWITCHES
from holdout.plan.soundness.links import USES, routes_that_do

Category("by_method", "(with | via | through | using | by | in) said:METHOD [request]")
Category("sets", "change | changed | set | update | updated | patch | patched | edit | edited | said:METHOD")
Category("fetched", "fetched | retrieved | requested | read | listed | looked up")
Category("fetch", "fetch | request | read | retrieve | get | ask for | list | view | look up")


def _the_thing(phrase: Phrase) -> Call:
    """After an outcome, such words say what became of it, unless they open a further request."""
    draft, first = phrase.draft, phrase.own[0]
    is_a_further_one = "when" in phrase.joint or (
        phrase.joint and (first.text.endswith("ing") or phrase.says("GET"))
    )
    if (draft.answered or phrase.part == "then") and not is_a_further_one:
        raise Unclear
    if (draft.is_open and not phrase.joint) or (
        "who" not in phrase and any(one.follows_a_modal for one in phrase.own)
    ):
        raise Unclear
    seal_group(draft)
    things = thing_meant(phrase)
    if not things:
        raise Unclear
    return things[0]


def _send(phrase: Phrase, thing: Call, method: str, route: str) -> Call:
    call = call_for(phrase, method, route)
    call.about = [thing]
    if any(method_of(one) != method for one in phrase.all("said")):
        raise Unclear
    begin(phrase, [call])
    return call


@ACTION.rule(
    "[<subject>] [<tries>] <crud> <some_thing> [<by_id> | back] [<again>]",
    "[<subject>] [<send>] [next | later] method:METHOD [request] (to | on | of | for) <some_thing>",
    "<some_thing> be [then] method:(fetched | retrieved | requested | read | deleted | removed | updated"
    " | patched | edited | METHOD) [<by_id>]",
)
def _reads_changes_or_deletes(phrase: Phrase) -> None:
    thing, verb = _the_thing(phrase), phrase["method"]
    if method_meant(verb) == "POST" or phrase.says("it again") or phrase.part == "given":
        raise Unclear
    route = item_route(phrase.draft, thing.route, method_meant(verb), spelled_out=bool(method_of(verb)))
    _send(phrase, thing, *route)


@ACTION.rule("[<subject>] look <mention> up", "[<subject>] look up <mention>")
def _looks_it_up(phrase: Phrase) -> None:
    thing = _the_thing(phrase)
    _send(phrase, thing, *item_route(phrase.draft, thing.route, "GET", spelled_out=False))


@ACTION.rule(
    "[<subject>] [<tries>] <does> <some_thing> [particle:(in | out | off)]",
    "[<subject>] [<tries>] call verb:(WORD | CODE) on <some_thing>",
    "<some_thing> [have] be [then] verb:(PARTICIPLE | withdrawn | returned) [particle:(in | out | off)]",
)
def _acts_on_it(phrase: Phrase) -> None:
    is_known = phrase.says("it") or (
        phrase.part == "given" and "newcomer" in phrase
    )  # Other rules have those.
    if is_known or not {"a", "an", "the"}.isdisjoint(phrase["verb"].after):
        raise Unclear
    thing, particles = _the_thing(phrase), [one.text for one in phrase.all("particle")]
    _send(phrase, thing, *route_of_a_verb(phrase.draft, phrase["verb"].text, particles, noun_of(thing.route)))


@ACTION.rule(
    "[<subject>] [<tries>] rename <some_thing> [[to | as] <value>] [<by_method>]",
    "[<subject>] [<tries>] <sets> <field> of <newcomer>",
    "<mention> be renamed [[to | as] <value>] [<by_method>]",
    "[<subject>] [<tries>] <sets> [only] (<possessor> <field> | <field> of <some_thing>) to"
    " <value> [<by_method>]",
    "[only] (<possessor> <field> | <field> of <some_thing>) be <sets> to <value> [<by_method>]",
    "[<subject>] [<tries>] <sets> <some_thing> to (have | use) <field> [<said>] <value>",
    "<mention> be <sets> to (have | use) <field> [<said>] <value>",
)
def _changes_one_field(phrase: Phrase) -> None:
    draft, thing = phrase.draft, _the_thing(phrase)
    name = phrase["field"].name if "field" in phrase else name_field(draft, thing.route)
    if callable(phrase.get("value")) or phrase.part == "given":
        raise Unclear
    route = own_route_of(draft, thing.route, name) or item_route(
        draft, thing.route, "PATCH", spelled_out=False
    )
    if name not in settable(draft, *route):
        (name,) = field_called(draft, name, thing.route, None)  # Its "price" may be `price_cents`.
    change = with_fields({name: phrase["value"]}) if "value" in phrase else with_a_new(name)
    _send(phrase, thing, *route).changes.append(change)


def part_of(phrase: Phrase, thing: Call, method: str) -> str:
    """The route of a kiln's "schedule", or of its "firings"."""
    world, word = phrase.draft.world, phrase["part"].text.lower()
    wanted = {root(word), root(world.nicknames.get(word, word))}
    routes = [
        one.path
        for one in world.documented
        if one.method == method and root(noun_of(one.path)) in wanted and not one.path.endswith("}")
    ]
    own = [one for one in routes if noun_of(one.rpartition("/{")[0]) == noun_of(thing.route)]
    routes = own or [one for one in routes if method == "GET" and filter_for(phrase.draft, one, thing)]
    if len(routes) != 1 or (
        routes[0].endswith("s") and word == noun_of(routes[0]) and not phrase.says("list")
    ):
        raise Unclear
    return routes[0]


Category(
    "part", "<some_thing> 's part:WORD [list]", "[list of] part:WORD [list] (of | for | on | in) <some_thing>"
)


@ACTION.rule("[<subject>] [<tries>] <fetch> <part>", "<part> be <fetched>")
def _reads_a_part_of_it(phrase: Phrase) -> None:
    thing = _the_thing(phrase)
    tie(phrase.draft, _send(phrase, thing, "GET", part_of(phrase, thing, "GET")), thing)


@ACTION.rule(
    "[<subject>] <fetch> [its | that] part:WORD [list]", "[its | that] part:WORD [list] be <fetched>"
)
def _reads_its_part(phrase: Phrase) -> None:
    """Of the one thing that has such a part."""
    draft, found = phrase.draft, []
    seal_group(draft)
    for thing in (one for one in draft.calls if one.method == "POST" and "setup" in one.traits):
        with suppress(Unclear):
            route = part_of(phrase, thing, "GET")
            found += [(thing, route)] if "{" in route or phrase.says("its") else []
    if len(found) != 1 or draft.answered or phrase.part in ("given", "then"):
        raise Unclear
    tie(draft, _send(phrase, found[0][0], "GET", found[0][1]), found[0][0])


@ACTION.rule(
    "[<subject>] [<tries>] method:(put | post | METHOD) payload:JSON (as | to) <possessor> part:WORD",
)
def _sends_a_part_of_it(phrase: Phrase) -> None:
    thing, method = _the_thing(phrase), method_meant(phrase["method"])
    _send(phrase, thing, method, part_of(phrase, thing, method))


@ACTION.rule("part:WORD of <newcomer>", "<newcomer> 's part:WORD")
def _its_part_is_the_subject(phrase: Phrase) -> None:
    """The start of "the schedule of a new kiln MUST show ..."."""
    if phrase.draft.calls or phrase.part or not any(one.follows_a_modal for one in phrase.following):
        raise Unclear
    thing = phrase["newcomer"][0]
    route = part_of(phrase, thing, "GET")
    if "{" not in route:
        raise Unclear
    _send(phrase, thing, "GET", route)


@ACTION.rule(
    "[<subject>] [<tries>] verb:WORD <some_thing> [<again>]",
    "<some_thing> [have] be [then] verb:(PARTICIPLE | lent | sold) [<again>]",
)
def _makes_something_of_it(phrase: Phrase) -> None:
    """ "The book is lent" makes a loan, where that route's summary opens with the verb."""
    draft, verb = phrase.draft, phrase["verb"]
    if root(verb.text) in USES | roots(MAKING_VERBS) or not {"a", "an", "the"}.isdisjoint(verb.after):
        raise Unclear
    thing, said = _the_thing(phrase), verb.text
    ways = [one.path for one in routes_that_do(draft.world, said, noun_of(thing.route))]
    if len(ways) != 1 or not ways[0].endswith("s") or is_making(draft, said, thing.route):
        raise Unclear
    begin(phrase, [call := call_for(phrase, "POST", ways[0])])
    if not tie(draft, call, thing):
        raise Unclear


@ACTION.rule(
    "[<subject>] (search | filter | query | browse) [<noun>] [for text:STRING]",
    "<noun> be (searched | filtered | queried) [for text:STRING]",
    "[<subject>] ask for all:(list of | all) <noun>",
    "[<subject>] <fetch> list:WORD [list:WORD]",
    "list:WORD [list:WORD] be (<fetched> | searched | filtered)",
)
def _reads_a_list(phrase: Phrase) -> None:
    draft, words = phrase.draft, " ".join(one.text.lower() for one in phrase.all("list"))
    noun = phrase.get("noun") or draft.world.nicknames.get(words, "")
    if not (noun or words) and len(kinds := {one.route for one in things_so_far(draft)}) == 1:
        noun = noun_of(kinds.pop())
    route = collection_of(draft, noun) or ""
    listing = draft.world.operation("GET", route)
    is_narrowed = any(one.key in ("with", "by", "using", "use") for one in phrase.following)
    if not listing or words not in listing.summary or (draft.answered and "when" not in phrase.joint):
        raise Unclear
    is_whole = words or is_narrowed or "text" in phrase or "all" in phrase
    if not is_whole or phrase.part in ("given", "then") or (words and "{" in route):
        raise Unclear
    begin(phrase, [call := call_for(phrase, "GET", route)])
    for text in phrase.all("text"):
        names = {"q", "query", "search"} & {*listing.query_names}
        if len(names) != 1:
            raise Unclear
        call.query[names.pop()] = literal(text.text)


@OPENING.rule("<who> 's (<noun> list | list of <noun>)")
def _their_list(phrase: Phrase) -> None:
    route = phrase.draft.world.collection(phrase["noun"]) or "{"
    if "{" in route or not phrase.draft.world.operation("GET", route):
        raise Unclear
    begin(phrase, [call_for(phrase, "GET", route)])


@ACTION.rule(
    "[<subject>] [<tries>] verb:WORD <some_thing>",
    "<some_thing> be [then] verb:PARTICIPLE",
    "[<subject>] [<tries>] (mark | set | put | move | switch) <some_thing> (as | to | into) state:(WORD"
    " | TEXT)",
    "<some_thing> be (marked | set | put | moved | switched) (as | to | into) state:(WORD | TEXT)",
)
def _gives_it_a_state(phrase: Phrase) -> None:
    """ "Confirms the order" sends the status "confirmed", and "deactivates it" an `active` of false."""
    draft, thing = phrase.draft, _the_thing(phrase)
    word = phrase.get("state") or phrase["verb"]
    if not word.after and (move := move_named(draft, word.text, thing.route)):
        # Another move would be no valid twin of this one.
        changes = [with_fields(move[1]), lambda draft, call: setattr(call, "twin", None)]
        _send(phrase, thing, *move[0]).changes[:0] = changes
        return
    own = own_route_of(draft, thing.route, "status") or own_route_of(draft, thing.route, "state")
    route = own or item_route(draft, thing.route, "PATCH", spelled_out=False)
    fields = settable(draft, *route)
    found = [
        {name: option}
        for name, schema in fields.items()
        for option in schema.get("enum", ())
        if root(str(option)) == root(word.text) and ("state" in phrase or name in ("status", "state"))
    ]
    found += [{name: value} for name, value in [SWITCHES.get(root(word.text), ("", None))] if name in fields]
    has_its_own_route = "verb" in phrase and routes_that_do(draft.world, word.text, noun_of(thing.route))
    if len(found) != 1 or has_its_own_route or (word.after and "verb" in phrase):
        raise Unclear
    _send(phrase, thing, *route).changes.append(with_fields(found[0]))


@ACTION.rule(
    "[<subject>] [<tries>] (move | reschedule) <some_thing> to <value>",
    "<some_thing> be (moved | rescheduled) to <value>",
)
def _moves_it_in_time(phrase: Phrase) -> None:
    thing, values = _the_thing(phrase), values_given(phrase)
    route = item_route(phrase.draft, thing.route, "PATCH", spelled_out=False)
    name = field_meant(phrase, *route, values)
    _send(phrase, thing, *route).changes.append(with_fields({name: values[0]}))
