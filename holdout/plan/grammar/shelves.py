"""What the list of one thing's children holds afterwards: "the first kiln's firings are empty"."""

from dataclasses import replace

from holdout.plan.english import singular
from holdout.plan.grammar.aftermath import last_asked
from holdout.plan.grammar.draft import Call, Draft, Fields, Unclear
from holdout.plan.grammar.lists import listed
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.mentions import things_made
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import OUTCOME
from holdout.plan.grammar.reads import read_of
from holdout.plan.grammar.sealing import id_of, refers, seal
from holdout.plan.grammar.tallies import NOT_A_FULL_PAGE
from holdout.plan.grammar.ties import filter_for
from holdout.plan.keys import key_of
from holdout.plan.routes import noun_of

Shelf = tuple[Call, str]
"""A thing, and the route that lists what belongs to it."""
SHELF = Category("shelf")
Category("kept", "kept:WORD [list | kept:WORD]", "list of kept:WORD")


def _route(draft: Draft, parent: Call, noun: str) -> str | None:
    reads = [one.path for one in draft.world.documented if one.method == "GET" and noun_of(one.path) == noun]
    own = [one for one in reads if noun_of(one.rpartition("/{")[0]) == noun_of(parent.route)]
    routes = own or [one for one in reads if filter_for(draft, one, parent)]
    is_a_list = len(routes) == 1 and (routes[0].endswith("s") or f"{noun} list" in draft.text)
    return routes[0] if is_a_list else None


def _shelf_of(draft: Draft, parents: list[Call], noun: str) -> Shelf:
    found = [(one, route) for one in parents if (route := _route(draft, one, noun))]
    if len(found) != 1:
        raise Unclear
    return found[0]


@SHELF.rule(
    "<mention> 's <kept>",
    "<kept> (of | for) <mention>",
    "[its | their | that | place:ORDINAL] <kept>",
)
def _a_list_of_its_own(phrase: Phrase) -> Shelf:
    draft, word = phrase.draft, " ".join(one.text.lower() for one in phrase.all("kept"))
    last_asked(phrase)
    noun = draft.world.nicknames.get(word) or draft.world.noun_ending_in(singular(word)) or singular(word)
    if word == singular(word) and word not in draft.world.nicknames and not phrase.says("list"):
        raise Unclear
    parents = phrase.get("mention") or [one for one in things_made(draft) if _route(draft, one, noun)]
    if "mention" not in phrase and not parents:
        parents = [one for one in draft.calls if "implied" in one.traits and _route(draft, one, noun)]
    if "place" in phrase:
        parents = parents[phrase["place"].ordinal - 1 :][:1] if word in draft.world.nicknames else []
    shelf = _shelf_of(draft, parents, noun)
    if "{" not in shelf[1] and not ("mention" in phrase or phrase.says("its")):
        raise Unclear  # "The firings" are then all of them.
    return shelf


def _read(phrase: Phrase, shelf: Shelf) -> Call:
    """It is the request itself, if that asked for this list."""
    draft, asked, (parent, route) = phrase.draft, last_asked(phrase), shelf
    if asked.method == "GET" and not asked.refused and "restart" not in draft.text:
        raise Unclear
    if (asked.method, asked.route) == ("GET", route) and asked.span:
        raise Unclear
    read = read_of(draft, asked, route, "")
    read.about, read.sent_like = [parent], parent
    if name := "{" not in route and filter_for(draft, route, parent):
        read.query[name] = id_of(draft, parent)
    draft.steps.append(read)
    seal(draft, read)
    draft.group, draft.focus, draft.times, draft.subject = [read], [], None, None
    return read


def _read_before(phrase: Phrase, read: Call, *guards: Fields) -> Call:
    before = replace(read, checks=[*guards], capture={}, traits=set())
    change = next((one for one in phrase.draft.worded_calls[::-1] if one.method != "GET"), None)
    if not change or any(refers(read, one) for one in phrase.draft.calls[phrase.draft.calls.index(change) :]):
        raise Unclear
    phrase.draft.before(change, before)
    return before


def _children(draft: Draft, shelf: Shelf) -> list[Call]:
    """Those that were set up there."""
    things = things_made(draft, noun_of(shelf[1]))
    return [one for one in things if "setup" in one.traits and refers(one, shelf[0])]


@OUTCOME.rule(
    "<shelf> <is> [still] empty [array | list]",
    "<shelf> [still] (<has> | list) <amount> [<item>]",
    "<mention> [still] (<has> | list) <amount> <noun> [left | remaining]",
)
def _holds_so_many(phrase: Phrase) -> None:
    draft = phrase.draft
    last_asked(phrase)
    shelf = phrase.get("shelf") or _shelf_of(draft, phrase["mention"][:1], phrase["noun"])
    if phrase.get("noun", "") not in ("", noun_of(shelf[1])):
        raise Unclear
    read, amount = _read(phrase, shelf), phrase.get("amount", [{"op": "equals", "value": 0}])
    is_empty = amount == [{"op": "equals", "value": 0}]
    if is_empty and _children(draft, shelf):
        _read_before(phrase, read, guard(of="list", op="not_empty"))
    sizes = [{"op": "empty"}] if is_empty else [{**one, "length": True} for one in amount]
    phrase.expect(*({"of": "list", **one} for one in sizes))


@OUTCOME.rule(
    "<shelf> [still | not:(not | no longer)] (contain | include | list | show) (<these> | it)",
    "(<these> | it) (<is> [listed] | [still] (appear | show up) | not:(<isnt> [listed] | (not | no longer)"
    " (appear | show up))) (in | on | among | under) <shelf>",
    "(<these> | it) not:(disappear | vanish | be (gone | removed | absent | missing)) from <shelf>",
    "[not:not] (appear | show up | be listed) (in | on | among | under) <shelf>",
)
def _holds_these(phrase: Phrase) -> None:
    draft, shelf = phrase.draft, phrase["shelf"]
    asked = last_asked(phrase)
    is_turned_down = asked.refused and asked.method == "POST" and noun_of(asked.route) == noun_of(shelf[1])
    things = [] if is_turned_down else phrase.get("these") or things_made(draft, noun_of(shelf[1]))
    if is_turned_down and "not" in phrase and "these" not in phrase:
        _expect_as_many(phrase, _read(phrase, shelf))
    elif "these" in phrase or len(things) == 1:
        _expect_listed(phrase, shelf, phrase.get("these", things))
    else:
        raise Unclear


def _expect_listed(phrase: Phrase, shelf: Shelf, things: list[Call]) -> None:
    if {noun_of(one.route) for one in things} != {noun_of(shelf[1])}:
        raise Unclear
    read = _read(phrase, shelf)
    for thing in things:
        name = key_of(phrase.draft.world, thing.route)
        if "not" in phrase and thing in _children(phrase.draft, shelf):
            _read_before(phrase, read, guard(**listed(phrase, thing, name=name)))
        phrase.expect(listed(phrase, thing, "none" if "not" in phrase else "some", name))


@OUTCOME.rule("<mention> [still | not:(not | no longer)] (list | contain | include | hold | have) <these>")
def _lists_these(phrase: Phrase) -> None:
    things = phrase["these"]
    _expect_listed(phrase, _shelf_of(phrase.draft, phrase["mention"][:1], noun_of(things[0].route)), things)


@OUTCOME.rule("<these> <is> listed")
def _are_still_listed(phrase: Phrase) -> None:
    things = phrase["these"]
    parents = [one for one in phrase.draft.calls if all(refers(thing, one) for thing in things)]
    shelf = _shelf_of(phrase.draft, parents, noun_of(things[0].route))
    if "{" not in shelf[1]:
        raise Unclear
    _expect_listed(phrase, shelf, things)


@OUTCOME.rule(
    "<shelf> [count | CODE] (<is> unchanged | not change)",
    "leave <shelf> unchanged",
    "<mention> 's <noun> (count | CODE) (<is> unchanged | not change)",
)
def _is_unchanged(phrase: Phrase) -> None:
    if any(one.kind == "code" and one.text not in ("count", "total") for one in phrase.own):
        raise Unclear
    last_asked(phrase)
    shelf = phrase.get("shelf") or _shelf_of(phrase.draft, phrase["mention"][:1], phrase["noun"])
    _expect_as_many(phrase, _read(phrase, shelf))


def _expect_as_many(phrase: Phrase, read: Call) -> None:
    draft, before = phrase.draft, _read_before(phrase, read)
    for name in (one.text for one in phrase.own if one.kind == "code"):
        phrase.expect(
            {
                "of": "json",
                "at": f"$.{name}",
                "op": "equals",
                "value": draft.capture(before, name, f"$.{name}"),
            }
        )
    phrase.expect(
        {"of": "list", "length": True, "op": "equals", "value": draft.capture(before, "count", "count")},
        NOT_A_FULL_PAGE,
        guard(of="list", op="equals", value=draft.capture(before, "list", "list:$")),
    )
