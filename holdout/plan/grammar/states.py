"""Sets up one thing in the state that the words give it: "cold", "cancelled", "with `capacity` 3"."""

import re
from collections.abc import Mapping
from decimal import Decimal
from itertools import takewhile
from typing import Any

from holdout.plan.english import VERBS_OF_PARTICIPLES, name_parts, root
from holdout.plan.examples import valid_value
from holdout.plan.grammar.assignments import with_fields
from holdout.plan.grammar.draft import Call, Change, Draft, Fields, Unclear
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.reads import item_routes
from holdout.plan.grammar.routing import action_route, is_making, move_named, settable
from holdout.plan.grammar.sealing import freshened, make, seal
from holdout.plan.routes import noun_of
from holdout.plan.shapes import fields_answered
from holdout.plan.soundness.links import is_so_when_new, routes_about, state_after

# "Approve a submitted report", or later in its description, "Moves a `ready` order to `delivered`".
_STARTS_FROM = re.compile(
    r"Moves an? `?([\w-]+)`? \w+ to|^(?!.*Moves an? )\w+(?: in| out| up| off)? an? ([\w-]+)"
)
_NEEDS_A_CHILD = re.compile(
    r"(?:(?:needs|requires|have)(?: at least)?|(?:has|with) at least) (?:one|an?) (\w+)"
)
_FIRST_STATES = ("open", "active", "available", "pending", "draft")


def set_up(
    phrase: Phrase,
    collection: str,
    before: Call | None,
    *sorts: str,
    values: Fields,
    actor: str | None = None,
    doer: str | None = None,
) -> Call:
    """Each of `sorts` is an action done to it, what a new one is anyway, or the value of a field.

    `actor` makes it, and also acts on it unless a `doer` is given.
    """
    draft, guards, deeds, moves = phrase.draft, [], [], []
    takes, updates = settable(draft, "POST", collection), _updatable(draft, collection)
    reached = _states_to_reach(draft, collection, values, {*takes, *updates})
    sorts, values = (
        (*sorts, *reached.values()),
        {name: values[name] for name in values if name not in reached},
    )
    for word in sorts:
        if action_for(draft, word, collection):
            deeds.append(word)
        elif move := _move_to(draft, word, collection):
            moves.append(move)
        elif fields := field_that_makes_it(draft, word, collection, takes):
            values = values | fields
        elif _may_be_so_at_first(draft, word, collection) and not _is_set_later(word, updates):
            guards.append(_is_in_the_state(draft, word, collection))
        elif fields := field_that_makes_it(draft, word, collection, updates):
            values = values | fields
        elif not (
            is_so_when_new(draft.world, word, noun_of(collection)) or is_making(draft, word, collection)
        ):
            raise Unclear
    later = {name: value for name, value in values.items() if takes and name not in takes}
    if not set(later) <= set(updates):
        raise Unclear
    at_first = {name: value for name, value in values.items() if name not in later}
    thing = make(draft, collection, before, phrase.span, actor=actor, changes=[with_fields(at_first)])
    thing.twin, thing.checks = None, guards
    thing.labels = {root(str(word)) for word in (*sorts, *_flat(values))}
    if later:
        update(phrase, collection, before, with_fields(later, only=True), actor)
    for move in moves:
        move.actor = doer
        follow_up(phrase, move, before)
        move.traits.add("child")  # "It" is still the thing, and not one of its /transitions.
    act_on(phrase, collection, before, deeds, actor, doer)
    return thing


def _states_to_reach(draft: Draft, collection: str, values: Fields, taken: set[str]) -> dict[str, str]:
    """A `status` of "checked_in" that no request takes is reached by the action of that name."""
    states = {
        name: str(values[name]).replace("_", "-") for name in {"status", "state"} & values.keys() - taken
    }
    return {name: state for name, state in states.items() if action_for(draft, state, collection)}


def own_route_of(draft: Draft, collection: str, field: str) -> tuple[str, str] | None:
    """The PUT /kilns/{id}/state that sets `state`."""
    found = (
        draft.world.operation(method, f"{collection}/{{id}}/{field}") for method in ("PUT", "PATCH", "POST")
    )
    return next(
        ((one.method, one.path) for one in found if one and field in settable(draft, one.method, one.path)),
        None,
    )


def _move_to(draft: Draft, state: str, collection: str) -> Call | None:
    """Where a route takes the state by name. A new thing is in the first that it lists."""
    for name in ("status", "state"):
        route = own_route_of(draft, collection, name)
        if route and state in settable(draft, *route)[name].get("enum", ())[1:]:
            return Call(*route, changes=[with_fields({name: state})])
    if state not in states_of(draft, collection)[1:] or not (move := move_named(draft, state, collection)):
        return None
    return Call(*move[0], changes=[with_fields(move[1])], checks=[_is_in_the_state(draft, state, collection)])


def act_on(
    phrase: Phrase,
    collection: str,
    before: Call | None,
    deeds: list[str],
    actor: str | None,
    doer: str | None,
) -> list[Call]:
    """Takes the latest such thing through each deed, and through whatever has to come before it."""
    draft, calls = phrase.draft, []
    asked = [action for word in deeds if (action := action_for(draft, word, collection))]
    for method, route in dict.fromkeys(
        one for action in asked for one in leading_to(draft, action, collection)
    ):
        for children in needed_by(draft, method, route, collection):
            make(draft, children, before, actor=actor)
        calls.append(Call(method, route, actor=(doer or actor) if (method, route) in asked else None))
        follow_up(phrase, calls[-1], before)
    return calls


def make_afresh(draft: Draft, call: Call) -> None:
    """New things in place of those that we made for this request, which may have used them up."""
    for thing in [*takewhile(lambda one: "implied" in one.traits, draft.earlier(call))][::-1]:
        make(draft, thing.route, None)


def another_value(draft: Draft, thing: Call, name: str) -> Any:
    """A valid value for a field, other than the one that the thing is made with."""
    schema = _updatable(draft, thing.route).get(name)
    if schema is None or name not in settable(draft, "POST", thing.route) or name.lower().endswith("id"):
        raise Unclear
    usual = freshened(draft, name, valid_value(name, schema), draft.next_serial())
    thing.body = {name: usual, **(thing.body or {})}
    old = thing.body[name]
    if options := [one for one in schema.get("enum", ()) if one not in (old, None)]:
        return options[0]
    if isinstance(old, bool):
        return not old
    if isinstance(old, int | Decimal):
        return old + 1 if old + 1 <= schema.get("maximum", old + 1) else old - 1
    if "${unique" not in str(old):
        raise Unclear
    return freshened(draft, name, old, draft.next_serial())


def update(phrase: Phrase, collection: str, before: Call | None, change: Change, actor: str | None) -> None:
    if not (route := item_routes(phrase.draft, collection).get("PATCH")):
        raise Unclear
    follow_up(phrase, Call("PATCH", route, actor=actor, changes=[change]), before)


def field_called(draft: Draft, word: str, collection: str, value: Any) -> Fields:
    """The field that "priced at 5" or "tagged `red`" sets."""
    fields = _updatable(draft, collection) | settable(draft, "POST", collection)
    names = [name for name in fields if root(word) in map(root, name_parts(name))]
    if len(names) != 1:
        raise Unclear
    return {names[0]: [value] if fields[names[0]].get("type") == "array" else value}


def follow_up(phrase: Phrase, call: Call, before: Call | None) -> None:
    call.span, call.traits = phrase.span, {"setup"}
    phrase.draft.before(before, call)
    seal(phrase.draft, call)
    call.twin = None


def needs_more_first(draft: Draft, word: str, collection: str) -> bool:
    """Whether the documents say that a new thing cannot have this done to it at once."""
    action = action_for(draft, word, collection)
    if not action:
        return False
    return len(leading_to(draft, action, collection)) > 1 or bool(needed_by(draft, *action, collection))


def leading_to(draft: Draft, action: tuple[str, str], collection: str) -> list[tuple[str, str]]:
    """The action, after those that its summary asks for, as in "Approve a submitted report"."""
    actions = [action]
    while operation := draft.world.operation(*actions[0]):
        found = _STARTS_FROM.search(operation.summary)
        earlier = action_for(draft, found[1] or found[2], collection) if found else None
        if not earlier or earlier in actions or earlier[0] == "DELETE":
            break
        actions.insert(0, earlier)
    return actions


def needed_by(draft: Draft, method: str, route: str, collection: str) -> list[str]:
    """The children that an action's description asks for, as in "needs at least one line"."""
    operation = draft.world.operation(method, route)
    nouns = _NEEDS_A_CHILD.findall(operation.summary if operation else "")
    routes = (draft.world.collection(noun, noun_of(collection)) for noun in nouns)
    return [one for one in routes if one and "{" in one]


def _flat(values: Fields) -> list[Any]:
    return [one for value in values.values() for one in (value if isinstance(value, list) else [value])]


def _updatable(draft: Draft, collection: str) -> dict[str, Any]:
    route = item_routes(draft, collection).get("PATCH")
    return settable(draft, "PATCH", route) if route else {}


def action_for(draft: Draft, word: str, collection: str) -> tuple[str, str] | None:
    if word in ("duplicated", "copied", "cloned", "forked"):
        return None  # It may be the copy that is meant.
    if word == "deleted":
        return "DELETE", item_routes(draft, collection).get("DELETE", f"{collection}/{{id}}")
    verb, dash, particle = word.partition("-")  # "Checked-in".
    if not verb.endswith("ed") and word not in VERBS_OF_PARTICIPLES:
        return _said_to_lead_to(draft, word, collection)
    try:
        named = root(verb) + dash + particle if dash else VERBS_OF_PARTICIPLES.get(word, word)
        return "POST", action_route(draft, named, noun_of(collection))
    except Unclear:
        route = item_routes(draft, collection).get("DELETE")
        removes = route and root(named) in (root("remove"), draft.world.verb_for("DELETE", route))
        return ("DELETE", route) if route and removes else None


def _said_to_lead_to(draft: Draft, state: str, collection: str) -> tuple[str, str] | None:
    """The one action whose summary ends in the state, as "Mark a job as ready" does."""
    routes = [one.path for one in routes_about(draft.world, noun_of(collection)) if state_after(one) == state]
    is_so_at_first = state in _FIRST_STATES and states_of(draft, collection)[:1] in ([], [state])
    return ("POST", routes[0]) if len(routes) == 1 and not is_so_at_first else None


def states_of(draft: Draft, collection: str) -> list[str]:
    """As the answer to making one lists them. A new thing is taken to be in the first."""
    fields = fields_answered(draft.world.operation("POST", collection))
    schemas = (one for name, one in fields if name in ("status", "state") and isinstance(one, Mapping))
    return [*next(schemas, {}).get("enum", ())]


def field_that_makes_it(draft: Draft, word: str, collection: str, schemas: dict[str, Any]) -> Fields:
    """The one field that makes a kiln "cold", or a recipe "vegan"."""
    operation = draft.world.operation("POST", collection)
    example = operation.body if operation and isinstance(operation.body, dict) else {}
    fields: Fields = {
        name: value
        for name, schema in schemas.items()
        for value in (*schema.get("enum", ()), example.get(name))
        if isinstance(value, str) and word.lower() in (value.lower(), f"{value}-{name}".lower())
    }
    for name, schema in schemas.items():
        is_a_flag = schema.get("type") == "boolean" or isinstance(example.get(name), bool)
        if is_a_flag and name_parts(name) in ([word], ["is", word]):
            fields[name] = True
        elif is_a_flag and _opposite(word) in (name_parts(name), name_parts(name)[1:]):
            fields[name] = False
    return fields if len(fields) == 1 else {}


def is_an_option(draft: Draft, word: str, collection: str) -> bool:
    return any(word in schema.get("enum", ()) for schema in settable(draft, "POST", collection).values())


def _opposite(word: str) -> list[str]:
    return ["enabled" if word == "disabled" else re.sub(r"^(un|in|non-)", "", word)]


def _is_set_later(word: str, updates: dict[str, Any]) -> bool:
    """It is a state that an update can give, and not the first of them."""
    return word in updates or any(word in schema.get("enum", ())[1:] for schema in updates.values())


def _may_be_so_at_first(draft: Draft, word: str, collection: str) -> bool:
    """ "An open ticket" may be what a new one is. A guard sees whether it is."""
    operation = draft.world.operation("POST", collection)
    if word == "open" and is_so_when_new(draft.world, word, noun_of(collection)):
        return False
    return word in _FIRST_STATES or f"'{word}'".lower() in str(operation and operation.responses).lower()


def _is_in_the_state(draft: Draft, word: str, collection: str) -> Fields:
    if draft.world.type_of_field("POST", collection, word) == "boolean":
        return guard(of="json", at=f"$..{word}", op="equals", value=True)
    return guard(of="body", op="matches", value=f'(?i)"(status|state)"\\s*:\\s*"{word}"')
