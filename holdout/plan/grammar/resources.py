"""Requests that name a thing instead of a path: "deletes the kiln", "a kiln without a label is submitted"."""

from itertools import pairwise

from holdout.plan.english import root, singular
from holdout.plan.grammar.assignments import with_fields
from holdout.plan.grammar.draft import Call, Draft, Unclear, widened
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import ACTION
from holdout.plan.grammar.requests import begin, call_to, changes_of, method_meant, repeats_of
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.routes import method_of, noun_of, pattern_of, split_target
from holdout.plan.tokens import Token, tokenize

Category(
    "crud",
    "method:(fetch | get | read | retrieve | request | view | delete | remove | update | edit | patch"
    " | METHOD)",
)
Category("verbs", "[try to | attempt to | can] <crud> (',' <crud>)* [<or> <crud>]")
Category(
    "same_one",
    "it | (that | same | its | this) (url | path | resource | endpoint | route | id)",
    "[that | same | this | created | new | existing | their [own] | his | her | my] <noun> [id]",
    "unknown:<unknown> <noun> [id]",
)
Category("by_id", "by [its] id")
Category("new_one", "[<count> | place:ORDINAL | another] [new | valid] <noun> [for it]")


@ACTION.rule(
    "[<subject>] [<send>] <sort_of>* <methods> [request] [<sent>] [[<to>] <same_one>] [<again>]",
    "[<subject>] <verbs> <same_one> [<by_id>] [<again>]",
    "<same_one> [have] be [then] method:(fetched | retrieved | requested | deleted | removed | updated"
    " | patched | edited) [<by_id>] [<again>]",
    "[<subject>] [try to | attempt to | can] method:(create | created | add | added | post | posted | submit"
    " | submitted | start | open) <new_one>",
    "<new_one> [have] be method:(created | posted | submitted | added | saved)",
    "[<subject>] (method:list [all | their | its] | method:(fetch | request | get) (all | list of)) <noun>",
    "[<subject>] method:(fetch | request | get) <noun> list",
    "<noun> (be method:listed | list be method:(requested | fetched))",
)
def _request_without_a_path(phrase: Phrase) -> None:
    verbs = phrase.all("method")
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


def _call(phrase: Phrase, method: str, route: str) -> Call:
    call = Call(method, route, phrase.span, changes=changes_of(phrase))
    call.repeat, call.concurrent = repeats_of(phrase, call), "together" in phrase
    call.unknown = phrase.get("noun", "") if "unknown" in phrase else None
    if "count" in phrase and "noun" in phrase and method == "POST":
        call.traits.add("distinct")
    return call


def _route_for(phrase: Phrase, verb: Token) -> tuple[str, str]:
    draft, method = phrase.draft, method_meant(verb)
    noun = phrase.get("noun") or (None if draft.calls else _the_only_noun(phrase))
    earlier = [call for call in draft.calls if call.span and (not noun or noun in _nouns(call.route))]
    route = earlier[-1].route if earlier and not noun else draft.world.collection(noun or "")
    if route is None:
        route = earlier[-1].route if earlier else _route_in(draft.background, method)
    words = [token.text.lower() for token in phrase.own]
    plural = method == "GET" and any(word != noun == singular(word) for word in words)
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
    items = {
        operation.method: operation.path
        for operation in draft.world.operations.values()
        if pattern_of(operation.path) == f"{pattern_of(collection)}/{{}}"
    }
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
    "[<subject>] (change | changed | set | update | updated | patch | METHOD) (its | only | <noun> 's)"
    " <field> to <value>",
    "(its | <noun> 's) <field> be (changed | set | updated) to <value>",
)
def _changes_a_field(phrase: Phrase) -> None:
    draft = phrase.draft
    seal_group(draft)
    things = [call.route for call in draft.calls if call.method == "POST"]
    collection = (
        draft.world.collection(phrase["noun"]) if phrase.get("noun") else things[-1] if things else None
    )
    if (
        not collection
        or not phrase["field"].sure
        or callable(phrase["value"])
        or (draft.answered and "when" not in phrase.joint)
    ):
        raise Unclear
    call = _call(phrase, *_item_route(draft, collection, "PATCH", spelled_out=False))
    call.changes.append(with_fields({phrase["field"].name: phrase["value"]}))
    begin(phrase, [call])


@ACTION.rule(
    "[<subject>] [try to | attempt to] verb:WORD <same_one> [<again>]",
    "<same_one> [have] be verb:PARTICIPLE [<again>]",
)
def _action_on_a_thing(phrase: Phrase) -> None:
    """ "Cancels the booking" is POST /bookings/{id}/cancel, where there is such a route."""
    if (phrase.draft.answered and "when" not in phrase.joint) or phrase.part == "then":
        raise Unclear
    begin(
        phrase, [_call(phrase, "POST", action_route(phrase.draft, phrase["verb"].text, phrase.get("noun")))]
    )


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


@ACTION.rule("[new | valid] <noun>")
def _a_thing_to_submit(phrase: Phrase) -> None:
    """The start of "a kiln without a label is rejected". It counts once it is submitted or refused."""
    collection = phrase.draft.world.collection(phrase["noun"])
    after = [token.text for token in phrase.tokens[phrase.node.end : phrase.node.end + 1]]
    if (
        phrase.part in ("given", "then")
        or phrase.draft.group
        or not collection
        or not {"with", "without", "whose", "missing"} & set(after)
    ):
        raise Unclear
    begin(phrase, [Call("POST", collection, phrase.span, traits={"tentative"})])


@ACTION.rule("(to | via | through | using) [method:METHOD] path:PATH")
def _by_this_route(phrase: Phrase) -> None:
    """The end of "creates a kiln via POST /kilns"."""
    calls = phrase.draft.group
    if phrase.joint or not phrase.draft.is_open or calls[0].slash is not None:
        raise Unclear
    for call in calls:
        spelled = call_to(
            method_meant(phrase["method"]) if "method" in phrase else call.method,
            phrase["path"].text,
            phrase.span,
        )
        if _nouns(spelled.route)[-1] != _nouns(call.route)[-1] and "tentative" not in call.traits:
            raise Unclear
        call.method, call.route, call.query, call.slash = (
            spelled.method,
            spelled.route,
            spelled.query,
            spelled.slash,
        )
        call.span, call.traits = widened(call.span, phrase.span), call.traits - {"tentative"}


@ACTION.rule("be (submitted | posted | created | added | sent | saved)")
def _is_submitted(phrase: Phrase) -> None:
    if not phrase.draft.is_open or "tentative" not in phrase.draft.group[0].traits:
        raise Unclear
    for call in phrase.draft.group:
        call.span, call.traits = widened(call.span, phrase.span), call.traits - {"tentative"}
