"""Finds the route that a noun or a verb stands for."""

import re
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise
from typing import Any

from holdout.plan.english import MAKING_VERBS, VERBS_OF_PARTICIPLES, name_parts, root, roots, singular
from holdout.plan.grammar.draft import Draft, Fields, Unclear
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.reads import is_an_action, item_routes
from holdout.plan.grammar.sending import method_meant
from holdout.plan.routes import method_of, noun_of, pattern_of, split_target
from holdout.plan.soundness.links import fields_for
from holdout.plan.tokens import Token, tokenize

FORMATS = {"date": re.compile(r"\d{4}-\d\d-\d\d"), "date-time": re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d.*")}
_TYPES = {str: "string", int: "integer", Decimal: "number", bool: "boolean"}
_TAKES_A_MOVE = ("event", "action", "transition", "outcome", "decision", "to")
_PARTICLES = {"in", "out", "off", "up", "down", "on", "back"}
# What these do depends on the words after them: "mark it as cleared".
_PLAIN_VERBS = roots("mark set change make put move turn take update edit")


def refers_to(draft: Draft, route: str, parent: str) -> bool:
    """Whether what is made at this route belongs to a thing of this noun, by its path or by a field."""
    operation = draft.world.operation("POST", route)
    fields = operation.body if operation and isinstance(operation.body, dict) else {}
    by_field = bool(operation and fields.keys() & fields_for(operation, parent))
    return by_field or any(noun_of(one) == parent for one in route.split("/{")[:-1])


def collection_of(draft: Draft, noun: str) -> str | None:
    """Where a thing is made: under the parent that the criterion has made, if it can be."""
    parents = [noun_of(call.route) for call in draft.calls if call.method == "POST"]
    routes = (draft.world.collection(noun, parent) for parent in parents[::-1])
    named = [call.route for call in draft.calls if call.method == "POST" and noun_of(call.route) == noun]
    return next(
        (route for route in routes if route and "{" in route),
        draft.world.collection(noun) or next(iter(named), None),
    )


def is_making(draft: Draft, verb: str, collection: str) -> bool:
    """Whether the verb makes one: "books an appointment" does, and "books a room" does not."""
    routes = {pattern_of(one.path) for one in draft.world.operations.values()}
    is_an_action = any(
        root(route.removeprefix(f"{pattern_of(collection)}/{{}}/")) == root(verb) for route in routes
    )
    may_make = root(verb) in {*roots(MAKING_VERBS), draft.world.verb_for("POST", collection)}
    return may_make and not is_an_action and not move_named(draft, verb, collection)


def route_for(phrase: Phrase, verb: Token) -> tuple[str, str]:
    draft, method = phrase.draft, method_meant(verb)
    noun = phrase.get("noun") or (None if draft.calls else _the_only_noun(phrase))
    earlier = [call for call in draft.calls if call.span and (not noun or noun in nouns_in(call.route))]
    if phrase.says("it"):  # The kiln of "a kiln with a firing".
        earlier = [call for call in earlier if "child" not in call.traits]
    route = earlier[-1].route if earlier and not noun else collection_of(draft, noun or "")
    if route is None:
        route = earlier[-1].route if earlier else _route_in(draft.background, method)
    if phrase.says("it") and method != "POST" and not noun and any(map(is_an_action, earlier[-1:])):
        route = route.rpartition("/")[0]  # After POST /kilns/{id}/retire, "it" is the kiln.
    words = [token.text.lower() for token in phrase.own]
    plural = method == "GET" and any(word != noun == singular(word) or word == "them" for word in words)
    plural |= method == "GET" and words[0] == "they" and words[1] in ("are", "were")
    same_url = (phrase.says("url path endpoint route") and noun not in words) or (
        not noun and earlier and earlier[-1].method != "POST"
    )
    if method == "POST" or plural or phrase.says("list listed all") or same_url or route.endswith("}"):
        return method, route
    return item_route(draft, route, method, spelled_out=bool(method_of(verb)))


def _the_only_noun(phrase: Phrase) -> str | None:
    """The kiln of "a DELETE is sent with an unknown kiln id"."""
    nouns = {
        singular(one.text)
        for one in phrase.tokens
        if one.kind == "word" and phrase.draft.world.collection(one.text)
    }
    return nouns.pop() if len(nouns) == 1 else None


def item_route(draft: Draft, collection: str, method: str, *, spelled_out: bool) -> tuple[str, str]:
    items = item_routes(draft, collection)
    method = "PUT" if method == "PATCH" and not spelled_out and method not in items else method
    # An operation that only the words suggest may not be how the app does it.
    if not (items and spelled_out) and method not in items:
        raise Unclear
    return method, items.get(method) or next(iter(items.values()))


def nouns_in(route: str) -> list[str]:
    return [noun_of(segment) for segment in route.split("/")]


def _route_in(background: str, method: str) -> str:
    """The one route of this method that the parent requirement names."""
    named = pairwise(tokenize(background))
    routes = {
        split_target(path.text)[0]
        for word, path in named
        if method_of(word) == method and path.kind == "path"
    }
    if len(routes) != 1:
        raise Unclear
    return routes.pop()


def settable(draft: Draft, method: str, route: str) -> dict[str, Any]:
    """The schema of each field that the route takes; empty where only an example shows it."""
    operation = draft.world.operation(method, route)
    example = operation.body if operation and isinstance(operation.body, dict) else {}
    return {name: {} for name in example} | dict(
        ((operation and operation.schema) or {}).get("properties", {})
    )


def typed_fields(draft: Draft, method: str, route: str) -> dict[str, Any]:
    """The same, with the type and format that the example shows where the schema gives none."""
    operation, fields = draft.world.operation(method, route), settable(draft, method, route)
    for name, value in operation.body.items() if operation and isinstance(operation.body, dict) else ():
        kind = next((kind for kind, form in FORMATS.items() if form.fullmatch(str(value))), "")
        fields[name] = {"type": _TYPES.get(type(value)), "format": kind, **fields[name]}
    return fields


def name_field(draft: Draft, collection: str) -> str:
    fields = settable(draft, "POST", collection)
    names: list[str] = [name for name in ("name", "title", "label") if name in fields]
    names = names or [name for name in fields if name_parts(name) in (["full", "name"], ["display", "name"])]
    if len(names) != 1:
        raise Unclear
    return names[0]


def route_of_a_verb(draft: Draft, verb: str, particles: list[str], noun: str | None) -> tuple[str, str]:
    """The one route about a thing that is named after the verb, or else whose summary opens with it."""
    made = (call.route for call in draft.calls if call.method == "POST" and "child" not in call.traits)
    nouns = [noun] if noun else [noun_of(route) for route in made if route.endswith("s")][-1:]
    for meant in (noun, *nouns):
        with suppress(Unclear):
            return "POST", action_route(
                draft, "-".join([root(verb), *particles]) if particles else verb, meant
            )
    found = [
        (one.method, one.path)
        for one in draft.world.documented
        if one.method != "GET"
        and not one.path.endswith("s")
        and nouns
        and noun_of(one.path.rpartition("/{")[0]) == nouns[0]
        and draft.world.verb_for(one.method, one.path) == root(verb) not in _PLAIN_VERBS
        and not _takes_a_choice_of_deeds(draft, one.method, one.path)
        and set(particles) == _PARTICLES.intersection(one.summary.partition(";")[0].split()[1:4])
    ]
    if len(found) != 1:
        raise Unclear
    return found[0]


def _takes_a_choice_of_deeds(draft: Draft, method: str, route: str) -> bool:
    """As "Close or reopen a kiln" does. Its valid body may ask for either."""
    fields = settable(draft, method, route)
    return any(len(fields.get(name, {}).get("enum", ())) > 1 for name in ("status", "state", *_TAKES_A_MOVE))


def action_route(draft: Draft, verb: str, noun: str | None) -> str:
    verb = "submit" if root(verb) == root("resubmit") else verb
    routes = [
        operation.path
        for operation in draft.world.operations.values()
        if operation.method == "POST"
        and "}/" in operation.path
        and root(operation.path.rpartition("/")[2]) == root(verb)
        and not operation.path.endswith("s")
        and (not noun or noun in nouns_in(operation.path))
    ]
    if len(routes) != 1:
        raise Unclear
    return routes[0]


def move_named(draft: Draft, word: str, collection: str) -> tuple[tuple[str, str], Fields] | None:
    """The one route that takes the move by name, as POST /kilns/{id}/transitions takes the `event` "fire"."""
    verb = root(VERBS_OF_PARTICIPLES.get(word, word))
    found = [
        ((one.method, one.path), {name: option})
        for one in draft.world.documented
        if one.method in ("POST", "PUT") and pattern_of(one.path.rpartition("/")[0]) == f"{collection}/{{}}"
        for name, schema in settable(draft, one.method, one.path).items()
        for option in (schema.get("enum", ()) if name in _TAKES_A_MOVE else ())
        if root(VERBS_OF_PARTICIPLES.get(str(option), str(option))) == verb
    ]
    return found[0] if len(found) == 1 else None
