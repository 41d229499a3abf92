"""Requests that name a thing instead of a path: "deletes the kiln", "a kiln without a label is submitted"."""

from itertools import pairwise
from typing import Any

from holdout.plan.english import MAKING_VERBS, name_parts, root, roots, singular, stems
from holdout.plan.grammar.assignments import with_fields
from holdout.plan.grammar.draft import Call, Draft, Unclear, widened
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import ACTION, OPENING
from holdout.plan.grammar.reads import item_routes, noun_about
from holdout.plan.grammar.requests import begin, call_to, changes_of, method_meant, repeats_of, requests_named
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.grammar.terms import Field
from holdout.plan.routes import is_named_after, is_path, method_of, noun_of, pattern_of, split_target
from holdout.plan.soundness.vocabulary import METHOD_WORDS
from holdout.plan.tokens import MODALS, Token, tokenize

Category(
    "crud",
    "method:(fetch | get | read | retrieve | request | view | delete | remove | update | edit | patch"
    " | replace"
    " | METHOD)",
)
Category("verbs", "[<tries>] <crud> (',' <crud>)* [<or> <crud>]")
Category(
    "same_one",
    "it | (that | same | its | this) (url | path | resource | endpoint | route | id)",
    "[that | same | this | created | new | existing | their [own] | his | her | my] <noun> [id]",
    "unknown:<unknown> <noun> [id]",
)
Category("by_id", "by [its] id")
Category(
    "new_one",
    "[<count> | place:ORDINAL | another | same] [new | valid] <noun> [request] [for it]",
    "place:ORDINAL [one]",
    "another [one] | new one",
)


@ACTION.rule(
    "[<subject>] [<send>] <sort_of>* <methods> [request] [<sent>] [[<to>] <same_one>] [<again>]",
    "[<subject>] <verbs> <same_one> [<by_id> | back] [<again>]",
    "<same_one> [have] be [then] method:(fetched | retrieved | requested | deleted | removed | updated"
    " | patched | edited) [<by_id>] [<again>]",
    "[<subject>] [<tries>] (method:list [all | their | its] | method:(fetch | request | get) (all"
    " | list of)) <noun>",
    "[<subject>] method:(fetch | request | get) (its <noun> | <noun> list)",
    "[<subject>] method:list them",
    "(they | its <noun>) be method:(listed | fetched)",
    "(list | <noun>) be method:filtered",
    "<noun> (be method:listed | list be method:(requested | fetched))",
)
def request_without_a_path(phrase: Phrase) -> None:
    verbs = phrase.all("method")
    if len(phrase.own) <= 2 and requests_named(phrase) and not phrase.says("again"):
        raise Unclear
    if (
        phrase.draft.answered
        and any(
            verb.text in ("get", "gets", "created", "saved", "deleted", "removed", "updated", "listed")
            for verb in verbs
        )
        and "when" not in phrase.joint
    ):
        raise Unclear  # "I get the kiln" and "the kiln is deleted" are outcomes here.
    seal_group(phrase.draft)
    calls = [
        _call(phrase, *_route_for(phrase, verb))
        for verb in sorted(verbs, key=lambda verb: method_meant(verb) == "DELETE")
    ]
    if (
        phrase.says("second again")
        and calls[0].method == "DELETE"
        and not any(one.method == "DELETE" for one in phrase.draft.calls)
    ):
        calls[0].repeat = 2
    begin(phrase, calls)


@ACTION.rule(
    "[<subject>] [<tries>] verb:(WORD | METHOD) <new_one>",
    "<new_one> [have] be verb:(PARTICIPLE | created | made)",
    "[new | valid] <noun> verb:(PARTICIPLE | created)",
)
def _makes_a_thing(phrase: Phrase) -> None:
    draft, verb = phrase.draft, phrase["verb"]
    if draft.answered and verb.text.endswith("ed") and "when" not in phrase.joint:
        raise Unclear  # "A kiln is created" is an outcome here.
    is_a_subject = verb is phrase.own[-1] and not phrase.says("be")  # "A kiln created without a label".
    if is_a_subject and (
        phrase.part or draft.calls or not stems("with without") & {one.key for one in phrase.following}
    ):
        raise Unclear
    seal_group(draft)
    made = [call.route for call in draft.calls if call.method == "POST" and call.span]
    noun = phrase.get("noun")
    route = collection_of(draft, noun) if noun else made[-1] if made else None
    if not route or not is_making(draft, method_of(verb) or verb.text, route):
        raise Unclear
    begin(phrase, [_call(phrase, "POST", route)])


@ACTION.rule("[<subject>] [<tries>] verb:WORD [[on | in | to | for] <same_one>] [<again>]")
def _does_what_a_thing_is_named_after(phrase: Phrase) -> None:
    """ "Comments on the post" makes a comment."""
    draft, verb, noun = phrase.draft, phrase["verb"], phrase.get("noun")
    posts = (one.path for one in draft.world.operations.values() if one.method == "POST")
    routes = [route for route in posts if is_named_after(route, verb.text)]
    is_a_verb = "who" in phrase or verb.text.endswith("ing") or phrase.says("on in to")
    if (
        len(routes) != 1
        or {"a", "an", "the"} & set(verb.after)
        or not is_a_verb
        or (draft.answered and "when" not in phrase.joint)
    ):
        raise Unclear
    if noun and ("unknown" in phrase or "{" in routes[0]) and noun not in _nouns(routes[0])[:-1]:
        raise Unclear
    if noun and not refers_to(draft, routes[0], noun):
        raise Unclear
    begin(phrase, [_call(phrase, "POST", routes[0])])


def refers_to(draft: Draft, route: str, parent: str) -> bool:
    """Whether what is made at this route belongs to a thing of this noun, by its path or by a field."""
    operation = draft.world.operation("POST", route)
    fields = operation.body if operation and isinstance(operation.body, dict) else {}
    by_field = any(" ".join(name_parts(name)) in (parent, f"{parent} id") for name in fields)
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
    return not is_an_action and root(verb) in {*roots(MAKING_VERBS), draft.world.verb_for("POST", collection)}


def _call(phrase: Phrase, method: str, route: str) -> Call:
    call = Call(method, route, phrase.span, changes=changes_of(phrase))
    call.repeat, call.concurrent = repeats_of(phrase, call), "together" in phrase
    call.unknown = phrase.get("noun", "") if "unknown" in phrase else None
    if method == "POST" and "verb" in phrase and call.repeat > 1:
        call.traits.add("distinct")
    return call


def _route_for(phrase: Phrase, verb: Token) -> tuple[str, str]:
    draft, method = phrase.draft, method_meant(verb)
    noun = phrase.get("noun") or (None if draft.calls else _the_only_noun(phrase))
    earlier = [call for call in draft.calls if call.span and (not noun or noun in _nouns(call.route))]
    if phrase.says("it"):  # The kiln of "a kiln with a firing".
        earlier = [call for call in earlier if "child" not in call.traits]
    route = earlier[-1].route if earlier and not noun else collection_of(draft, noun or "")
    if route is None:
        route = earlier[-1].route if earlier else _route_in(draft.background, method)
    words = [token.text.lower() for token in phrase.own]
    plural = method == "GET" and any(
        word != noun == singular(word) or word in ("them", "filtered") for word in words
    )
    plural |= method == "GET" and words[0] == "they" and words[1] in ("are", "were")
    same_url = phrase.says("url path endpoint route") or (
        not noun and earlier and earlier[-1].method != "POST"
    )
    if method == "POST" or plural or phrase.says("list listed all") or same_url or route.endswith("}"):
        return method, route
    return _item_route(draft, route, method, spelled_out=bool(method_of(verb)))


def _the_only_noun(phrase: Phrase) -> str | None:
    """The kiln of "a DELETE is sent with an unknown kiln id"."""
    nouns = {
        singular(one.text)
        for one in phrase.tokens
        if one.kind == "word" and phrase.draft.world.collection(one.text)
    }
    return nouns.pop() if len(nouns) == 1 else None


def _item_route(draft: Draft, collection: str, method: str, *, spelled_out: bool) -> tuple[str, str]:
    items = item_routes(draft, collection)
    method = "PUT" if method == "PATCH" and not spelled_out and method not in items else method
    # An operation that only the words suggest may not be how the app does it.
    if not (items and spelled_out) and method not in items:
        raise Unclear
    return method, items.get(method) or next(iter(items.values()))


def _nouns(route: str) -> list[str]:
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


@ACTION.rule(
    "[<subject>] (change | changed | set | update | updated | patch | METHOD) [its | only |"
    " [existing] <noun> 's]"
    " <field> to <value>",
    "[<subject>] rename <same_one> to <value>",
    "(its | <noun> 's) <field> be (changed | set | updated) to <value>",
)
def _changes_a_field(phrase: Phrase) -> None:
    draft = phrase.draft
    seal_group(draft)
    things = [call.route for call in draft.calls if call.method == "POST"]
    collection = (
        draft.world.collection(phrase["noun"]) if phrase.get("noun") else things[-1] if things else None
    )
    field = phrase.get("field") or Field(name_field(draft, collection or ""), sure=True)
    if (
        not collection
        or (phrase.part == "given" and not phrase.says("its only 's rename"))
        or not field.sure
        or callable(phrase["value"])
        or (draft.answered and "when" not in phrase.joint)
    ):
        raise Unclear
    call = _call(phrase, *_item_route(draft, collection, "PATCH", spelled_out=False))
    call.changes.append(with_fields({field.name: phrase["value"]}))
    begin(phrase, [call])


@ACTION.rule(
    "[<subject>] [<tries>] verb:(WORD | reject) <same_one> [<again>]",
    "<same_one> [have] be verb:PARTICIPLE [<again>]",
)
def action_on_a_thing(phrase: Phrase) -> None:
    """ "Cancels the booking" is POST /bookings/{id}/cancel, where there is such a route."""
    if (phrase.draft.answered and "when" not in phrase.joint) or phrase.part == "then":
        raise Unclear
    call = _call(phrase, "POST", action_route(phrase.draft, phrase["verb"].text, phrase.get("noun")))
    if phrase.says("second again") and not any(one.route == call.route for one in phrase.draft.calls):
        call.repeat = 2
    begin(phrase, [call])


def settable(draft: Draft, method: str, route: str) -> dict[str, Any]:
    """The schema of each field that the route takes; empty where only an example shows it."""
    operation = draft.world.operation(method, route)
    example = operation.body if operation and isinstance(operation.body, dict) else {}
    return {name: {} for name in example} | dict(
        ((operation and operation.schema) or {}).get("properties", {})
    )


def name_field(draft: Draft, collection: str) -> str:
    names = [name for name in ("name", "title", "label") if name in settable(draft, "POST", collection)]
    if len(names) != 1:
        raise Unclear
    return names[0]


@ACTION.rule(
    "[<subject>] [<tries>] verb:(WORD | reject) [it | <noun>] (via | with | using | through"
    " | by) method:METHOD path:PATH",
    "[that | which] [have] be verb:PARTICIPLE (via | with | using | through | by) method:METHOD path:PATH",
)
def _verb_and_its_request(phrase: Phrase) -> None:
    """ "Withdraws it with DELETE /bids/{id}". The verb must not ask for more than the request does."""
    call = call_to(method_meant(phrase["method"]), phrase["path"].text, phrase.span)
    own = {*map(root, name_parts(call.route)), phrase.draft.world.verb_for(call.method, call.route)}
    if root(phrase["verb"].text) not in own | METHOD_WORDS.get(call.method, set()) or phrase.part == "then":
        raise Unclear
    call.changes = changes_of(phrase)
    begin(phrase, [call])


def action_route(draft: Draft, verb: str, noun: str | None) -> str:
    routes = [
        operation.path
        for operation in draft.world.operations.values()
        if operation.method == "POST"
        and "}/" in operation.path
        and root(operation.path.rpartition("/")[2]) == root(verb)
        and not operation.path.endswith("s")
        and (not noun or noun in _nouns(operation.path))
    ]
    if len(routes) != 1:
        raise Unclear
    return routes[0]


@ACTION.rule("[new | valid] <noun> [payload | body | request]")
def _a_thing_to_submit(phrase: Phrase) -> None:
    """The start of "a kiln without a label is rejected". It counts once it is submitted or refused."""
    collection = phrase.draft.world.collection(phrase["noun"])
    after = [token.text for token in phrase.following] or [""]
    if (
        phrase.part == "then"
        or (phrase.part == "given" and not phrase.says("valid payload body request"))
        or phrase.draft.group
        or not collection
        or not (
            {"with", "without", "whose", "missing", "is", "that", "for", "on", "to", "minus"} & set(after)
            or phrase.draft.world.field(after[0])
        )
    ):
        raise Unclear
    call = Call("POST", collection, phrase.span, traits={"tentative"})
    begin(phrase, [call])
    call.traits.discard("setup")


@OPENING.rule("<modifier>")
def _a_value_to_submit(phrase: Phrase) -> None:
    """The start of "a label over 80 characters MUST be refused", where only one kind of thing has a label."""
    draft, names = phrase.draft, {token.text for token in phrase.own}
    if any(map(is_path, phrase.tokens)) or not any(MODALS & set(one.after) for one in phrase.following):
        raise Unclear
    posts = (one.path for one in draft.world.operations.values() if one.method == "POST")
    routes = [route for route in posts if names & set(settable(draft, "POST", route))]
    if len(routes) != 1 or not callable(change := phrase["modifier"]):
        raise Unclear
    begin(phrase, [Call("POST", routes[0], phrase.span, changes=[change], traits={"tentative"})])


@ACTION.rule(
    "(to | via | through | using | with | at | by | on) [method:METHOD] path:PATH",
    "(via | with | by) method:METHOD",
    "[it] be (sent | submitted | posted | method:METHOD) to [method:METHOD] path:PATH",
    "[<subject>] (send | submit | post | method:METHOD) it to [method:METHOD] path:PATH",
)
def _by_this_route(phrase: Phrase) -> None:
    """The end of "creates a kiln via POST /kilns"."""
    calls = phrase.draft.group
    if not phrase.draft.is_open or calls[0].slash is not None:
        raise Unclear
    if phrase.joint and not ("tentative" in calls[0].traits and phrase.says("it")):
        raise Unclear
    for call in calls:
        spelled = call_to(
            method_meant(phrase["method"]) if "method" in phrase else call.method,
            phrase["path"].text if "path" in phrase else call.route,
            phrase.span,
        )
        if noun_about(spelled) != noun_about(call) and "tentative" not in call.traits:
            raise Unclear
        call.changes += changes_of(phrase)
        call.method, call.route, call.query, call.slash = (
            spelled.method,
            spelled.route,
            spelled.query,
            spelled.slash,
        )
        call.span, call.traits = widened(call.span, phrase.span), call.traits - {"tentative"}


@ACTION.rule(
    "[it] be (submitted | posted | created | added | sent | saved)", "<subject> (submit | post | send) it"
)
def _is_submitted(phrase: Phrase) -> None:
    if not phrase.draft.is_open or "tentative" not in phrase.draft.group[0].traits:
        raise Unclear
    for call in phrase.draft.group:
        call.changes += changes_of(phrase)
        call.span, call.traits = widened(call.span, phrase.span), call.traits - {"tentative"}
