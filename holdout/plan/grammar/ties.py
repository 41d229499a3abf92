"""Phrases that tie a request, or what was just set up, to a certain thing: "to the second kiln"."""

import re
from itertools import takewhile
from typing import Any

from holdout.plan.english import name_parts, same_name
from holdout.plan.grammar.actors import as_actor
from holdout.plan.grammar.assignments import ASSIGNMENT, with_fields
from holdout.plan.grammar.draft import Call, Change, Draft, Lasting, Unclear, widened
from holdout.plan.grammar.mentions import thing_meant, things_made
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import MODIFIER, PRECONDITION
from holdout.plan.grammar.sealing import ends_its_use, id_of, make, refers
from holdout.plan.grammar.things import things_so_far
from holdout.plan.routes import noun_of
from holdout.plan.soundness.links import fields_for

_ENDS = {"from": "from source", "to": "to target destination", "into": "to target destination"}


def _fields(draft: Draft, call: Call, thing: Call) -> list[str]:
    operation = draft.world.operation(call.method, call.route)
    return fields_for(operation, noun_of(thing.route)) if operation else []


def _field(draft: Draft, call: Call, thing: Call, word: str) -> str | None:
    """Of two that take such a thing, the one that "from" or "to" stands for."""
    names = _fields(draft, call, thing)
    if len(names) > 1:
        names = [name for name in names if set(name_parts(name)) & set(_ENDS.get(word, "").split())]
    return names[0] if len(names) == 1 else None


def _is_in_its_path(call: Call, thing: Call) -> bool:
    return any(noun_of(one) == noun_of(thing.route) for one in call.route.split("/{")[:-1])


def filter_for(draft: Draft, route: str, thing: Call) -> str | None:
    """The parameter by which a list shows only what belongs to the thing."""
    operation, wanted = draft.world.operation("GET", route), f"{noun_of(thing.route)} id"
    return (
        next((name for name in operation.query_names if same_name(name, wanted)), None) if operation else None
    )


def _as_its_field(draft: Draft, name: str, thing: Call) -> dict[str, Any]:
    return {name: [id_of(draft, thing)] if name.endswith("s") else id_of(draft, thing)}


def tie(draft: Draft, call: Call, thing: Call, word: str = "") -> bool:
    """Makes a request that is still open refer to the thing, and says whether it can."""
    name, is_in_its_path = _field(draft, call, thing, word), _is_in_its_path(call, thing)
    if call.method == "GET":
        name = None if is_in_its_path else filter_for(draft, call.route, thing)
    if name and not is_in_its_path:
        if word == "from" and call.route.endswith(("/move", "/transfer")):
            return False  # Its one field says where to.
        call.changes.append(_also(_as_its_field(draft, name, thing)))
    elif is_in_its_path and not name:
        if any(noun_of(one.route) == noun_of(thing.route) and one is not thing for one in call.about):
            return False
        call.about = [*call.about, thing]
    else:
        return False
    return True


def _also(values: dict[str, Any]) -> Change:
    """The ids are no flaw, so a twin has them too."""

    def change(draft: Draft, call: Call) -> None:
        twin = call.twin
        with_fields(values)(draft, call)
        is_of_a_body = twin and isinstance(twin.get("json_body"), dict)
        call.twin = {**twin, "json_body": twin["json_body"] | values} if twin and is_of_a_body else twin

    return change


def _move(draft: Draft, child: Call, parent: Call, word: str) -> bool:
    """Makes a thing that has been set up belong to another parent than the one that it got."""
    alike = [one for one in draft.earlier(child) if one is not parent and one.route == parent.route]
    old = [one for one in alike if refers(child, one)]
    if _is_in_its_path(child, parent):
        for its_id in old[0].capture if old else ():
            for call in draft.calls[draft.calls.index(child) :]:
                if call is child or refers(call, child):
                    call.path = call.path.replace(f"${{{its_id}}}", id_of(draft, parent))
    elif name := _field(draft, child, parent, word):
        child.body = child.body | _as_its_field(draft, name, parent)
    else:
        return False
    for one in old:
        if "implied" in one.traits and not any(refers(call, one) for call in draft.calls):
            draft.steps.remove(one)
    return refers(child, parent)


def just_set_up(phrase: Phrase) -> list[Call]:
    """The things whose words end right before this phrase, or before a verb such as "was booked"."""
    text = phrase.draft.text
    things = [one for one in things_so_far(phrase.draft) if one.path and one.span]
    ends = [one.span[1] for one in things if one.span and one.span[1] <= phrase.span[0]]
    if not ends or not re.fullmatch(
        r'[\s`",]*(and\s+)?((an?|the)\s+)?[`"]?', text[max(ends) : phrase.span[0]]
    ):
        return []
    return [one for one in things if one.span and one.span[1] == max(ends)]


@PRECONDITION.rule(
    "word:(to | into | onto | on | in | for | of | from | against | under | at | with | through) <some_thing>"
)
def _is_tied_to(phrase: Phrase) -> None:
    draft, word = phrase.draft, phrase["word"].text.lower()
    if phrase.joint - {"and", ","} or any(one.key == "'s" for one in phrase.following):
        raise Unclear
    children = [] if phrase.joint else [one for one in just_set_up(phrase) if one not in draft.group]
    calls, there = draft.group if draft.is_open else [], draft.calls
    things = [one for one in thing_meant(phrase) if one not in children]
    made_now = [one for one in draft.calls if one not in there]
    for thing in things:
        if calls and all(tie(draft, call, thing, word) for call in calls):
            for call in calls:
                call.span = widened(call.span, phrase.span)
                _send_as_the_peer(phrase, call, thing)
            return
        if children and _adopts(phrase, thing, children, made_now):
            return
    raise Unclear


def _send_as_the_peer(phrase: Phrase, call: Call, thing: Call) -> None:
    """Whoever acts on "another potter's kiln" is a potter."""
    peer = (
        phrase.draft.world.peer_of(thing.actor) if "holder" in phrase.quote or "'s" in phrase.quote else None
    )
    if peer and phrase.says("another other") and not any(isinstance(one, Lasting) for one in call.changes):
        call.changes.append(as_actor(peer))


def _adopts(phrase: Phrase, parent: Call, children: list[Call], made_now: list[Call]) -> bool:
    draft = phrase.draft
    if any(refers(one, child) for one in made_now for child in children):
        return False
    for call in made_now:
        call.traits.add("child")  # "It" is still the thing that this one describes.
    for call in takewhile(lambda one: not ends_its_use(one), made_now):
        draft.steps.remove(call)
        draft.before(children[0], call)
    if draft.steps.index(parent) > draft.steps.index(children[0]):
        return False
    for child in children:
        child.span = widened(child.span, phrase.span)
    return all(_move(draft, child, parent, phrase["word"].text) for child in children)


@PRECONDITION.rule(
    "(between | for | with) (them | both | [those | these] two [<noun>])", "against each other"
)
def _joins_a_pair(phrase: Phrase) -> None:
    """Two things of a kind are what such a request gets anyway."""
    draft = phrase.draft
    calls = draft.group if draft.is_open else just_set_up(phrase)
    things = things_made(draft, phrase.get("noun", ""))
    pair = [one for one in things if calls and one.route != calls[0].route and "child" not in one.traits]
    if phrase.joint or len(pair) != 2 or not calls or pair[0].route != pair[1].route:
        raise Unclear
    for call in calls:
        if len(_fields(draft, call, pair[0])) != 2:
            raise Unclear
        call.span = widened(call.span, phrase.span)


@PRECONDITION.rule("(between | for) two [existing | new | different] <noun>")
def _takes_any_two(phrase: Phrase) -> None:
    draft = phrase.draft
    call = draft.group[0] if draft.is_open and not phrase.joint else None
    operation = draft.world.operation(call.method, call.route) if call else None
    if not (call and operation) or len(fields_for(operation, phrase["noun"])) != 2:
        raise Unclear
    for _ in range(2):
        make(draft, draft.world.collection(phrase["noun"]) or "", call, phrase.span)


@PRECONDITION.rule("(on | with | for | using) them")
def _takes_them_all(phrase: Phrase) -> None:
    draft = phrase.draft
    things = [one for one in things_so_far(draft) if one.path and "child" not in one.traits]
    if (
        phrase.joint
        or not draft.is_open
        or len({one.route for one in things}) != len(things)
        or len(things) < 2
    ):
        raise Unclear
    for call in draft.group:
        if not all(tie(draft, call, thing) for thing in things):
            raise Unclear
        call.span = widened(call.span, phrase.span)


@ASSIGNMENT.rule("<mention> 's id (as | in | for) <field>", "<field> [<said>] <mention> 's id")
def _gives_its_id(phrase: Phrase) -> tuple[str, Any]:
    return phrase["field"].name, id_of(phrase.draft, phrase["mention"][0])


@MODIFIER.rule("(by | <with>) <mention> 's <field>")
def _by_its_id(phrase: Phrase) -> Change:
    """ "Listed by the kiln's `kiln_id`", or "by the kiln's id"."""
    draft, thing, said = phrase.draft, phrase["mention"][0], phrase["field"].name
    call = draft.group[0] if draft.is_open else None
    name = call and (
        filter_for(draft, call.route, thing) if call.method == "GET" else _field(draft, call, thing, "")
    )
    if not name or said not in ("id", name):
        raise Unclear
    return _also(_as_its_field(draft, name, thing))
