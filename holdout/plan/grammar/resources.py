"""Requests that name a thing instead of a path: "deletes the kiln", "the firing is cancelled"."""

from holdout.plan.english import name_parts, root
from holdout.plan.grammar.assignments import with_a_new, with_fields
from holdout.plan.grammar.draft import Call, Draft, Unclear
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import ACTION
from holdout.plan.grammar.reads import is_an_action, noun_about
from holdout.plan.grammar.routing import (
    collection_of,
    item_route,
    name_field,
    route_for,
    route_of_a_verb,
    settable,
)
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.grammar.sending import begin, call_to, changes_of, method_meant, repeats_of, requests_named
from holdout.plan.grammar.states import field_called, needs_more_first, own_route_of
from holdout.plan.routes import method_of, noun_of, pattern_of, split_target
from holdout.plan.soundness.paraphrases import opening_of
from holdout.plan.soundness.vocabulary import METHOD_WORDS

Category(
    "crud",
    "method:(ask for | fetch | get | read | retrieve | request | view | delete | remove | update | edit"
    " | patch"
    " | replace"
    " | METHOD)",
)
Category("verbs", "[<tries>] <crud> (',' <crud>)* [<or> <crud>]")
Category(
    "same_one",
    "it | (that | same | its | this) (url | path | resource | endpoint | route | id)",
    "[that | same | this | created | new | existing | their [own] | his | her | my] <noun> [id]",
    "unknown:<unknown> <noun> [id]",
    "<noun> unknown:(that | which) not exist",
)
Category("does", "verb:(WORD | reject | return) [particle:(in | out | off | up | down)]")
Category("whose", "its | [that | existing] <noun> 's")
Category("by_id", "by [its] id")
Category("its_name", "word:WORD [word:WORD]")


@ACTION.rule(
    "[<subject>] [<send>] <sort_of>* <methods> [request] [<sent>] [[<to>] <same_one>] [<again>]",
    "[<subject>] <verbs> <same_one> [<by_id> | back] [<again>]",
    "<same_one> [have] be [then] method:(fetched | retrieved | requested | read | deleted | removed | updated"
    " | patched | edited | replaced) [<by_id>] [<again>]",
    "[<subject>] [<tries>] (method:list [all | their | its | my] | method:(fetch | request | get) (all"
    " | list of)) <noun>",
    "[<subject>] method:(fetch | request | get) (its <noun> | <noun> list)",
    "[<subject>] method:list them",
    "(subsequent | later) method:(fetch | read)",
    "(they | its <noun>) be method:(listed | fetched | requested)",
    "<noun> (be method:listed | list be method:(requested | fetched))",
    "list be method:(requested | fetched)",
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
        call_for(phrase, *route_for(phrase, verb))
        for verb in sorted(verbs, key=lambda verb: method_meant(verb) == "DELETE")
    ]
    if (
        phrase.says("second again")
        and calls[0].method == "DELETE"
        and not any(one.method == "DELETE" for one in phrase.draft.calls)
    ):
        calls[0].repeat = 2
    begin(phrase, calls)


def call_for(phrase: Phrase, method: str, route: str) -> Call:
    call = Call(method, route, phrase.span, changes=changes_of(phrase))
    call.repeat, call.concurrent = repeats_of(phrase, call), "together" in phrase
    if phrase.says("unused") and "unknown" in phrase and not phrase.says("id"):
        raise Unclear
    call.unknown = phrase.get("noun", "") if "unknown" in phrase else None
    if method == "POST" and "verb" in phrase and call.repeat > 1:
        call.traits.add("distinct")
    if phrase.says("his her their my own"):
        call.traits.add("own")
    return call


@ACTION.rule(
    "[<subject>] [<tries>] (change | changed | set | update | updated | patch | METHOD) [its | their | only |"
    " [existing | their own] <noun> 's]"
    " <field> to <value>",
    "[<subject>] rename <same_one> to <value>",
    "(its | their | <noun> 's) <field> be [later | then] (changed | set | updated | patched | METHOD) to"
    " <value>",
    "said:METHOD [request] that (set | change) (its | [existing] <noun> 's) <field> to <value>",
)
def _changes_a_field(phrase: Phrase) -> None:
    draft = phrase.draft
    seal_group(draft)
    things = _collections_spoken_of(draft)
    collection = (
        draft.world.collection(phrase["noun"]) if phrase.get("noun") else things[-1] if things else None
    )
    field = phrase.get("field") or Field(name_field(draft, collection or ""), sure=True)
    if collection and not field.sure:  # Its "price" may be `price_cents`.
        field = Field(next(iter(field_called(draft, field.name, collection, None))), sure=True)
    if (
        not collection
        or (draft.worded_calls and any(one.follows_a_modal for one in phrase.own))
        or (phrase.part == "given" and not phrase.says("its only 's rename"))
        or callable(phrase["value"])
        or (draft.answered and "when" not in phrase.joint)
    ):
        raise Unclear
    route = own_route_of(draft, collection, field.name) or item_route(
        draft, collection, "PATCH", spelled_out=False
    )
    call = call_for(phrase, *route)
    if {method_of(one) for one in phrase.own[:-1]} - {None, call.method}:
        raise Unclear
    call.changes.append(with_fields({field.name: phrase["value"]}))
    begin(phrase, [call])


@ACTION.rule(
    "[<subject>] [<tries>] <does> <same_one> [particle:(in | out | off | up | down)] [themselves] [<again>"
    " | place:third time]",
    "(<same_one> | its <noun>) [have] be verb:(PARTICIPLE | withdrawn | returned) [particle:(in | out"
    " | off | up"
    " | down)] [<again> | place:third time]",
)
def action_on_a_thing(phrase: Phrase) -> None:
    """ "Cancels the booking" is POST /bookings/{id}/cancel, where there is such a route."""
    is_a_further_step = phrase["verb"].text.endswith("ing") and bool(phrase.joint & {"and", ";"})
    if not is_a_further_step and (
        (phrase.draft.answered and "when" not in phrase.joint) or phrase.part == "then"
    ):
        raise Unclear
    if {"a", "an", "the"} & set(phrase["verb"].after):
        raise Unclear  # "A retired kiln" is a thing.
    verb = phrase["verb"]
    if phrase.part == "given" and not phrase.draft.calls and phrase.says("been") and "particle" not in phrase:
        collection = phrase.draft.world.collection(phrase.get("noun") or "")
        if collection and needs_more_first(phrase.draft, verb.text, collection):
            raise Unclear  # It is read as a state, which is reached step by step.
    if verb.key == "return" and (verb.follows_a_modal or verb.text == "returns") and "who" not in phrase:
        raise Unclear  # It is the app that returns it.
    particles = [one.text for one in phrase.all("particle")]
    call = call_for(phrase, *route_of_a_verb(phrase.draft, verb.text, particles, phrase.get("noun")))
    if phrase.says("second again") and all(not is_an_action(one) for one in phrase.draft.calls):
        call.repeat = 2  # After some other action, "again" only means anew.
    begin(phrase, [call])


@ACTION.rule(
    "[<subject>] [<tries>] verb:(WORD | reject) [it | <noun>] (via | with | using | through"
    " | by) method:METHOD path:PATH",
    "[that | which | it] [have] be verb:PARTICIPLE (via | with | using | through | by) method:METHOD"
    " path:PATH",
    "[<subject>] [<tries>] verb:WORD <its_name> (via | with | using | through | at) [method:METHOD]"
    " path:PATH",
    "<its_name> be verb:PARTICIPLE (via | with | using | through | at | as) method:METHOD path:PATH",
)
def _verb_and_its_request(phrase: Phrase) -> None:
    """ "Withdraws it with DELETE /bids/{id}". The verb must not ask for more than the request does."""
    call = call_to(
        method_meant(phrase["method"]) if "method" in phrase else "GET", phrase["path"].text, phrase.span
    )
    own = {*map(root, name_parts(call.route)), phrase.draft.world.verb_for(call.method, call.route)}
    if root(phrase["verb"].text) not in own | METHOD_WORDS.get(call.method, set()) or phrase.part == "then":
        raise Unclear
    if not phrase.joint and any(one.route == call.route for one in phrase.draft.calls[-1:]):
        raise Unclear  # In "two kilns added with POST /kilns", they have just been set up.
    operation = phrase.draft.world.operation(call.method, call.route)
    if not {word.root for word in phrase.all("word")} <= {
        *own,
        *opening_of(operation.summary if operation else ""),
    }:
        raise Unclear
    if "method" not in phrase and phrase["verb"].root not in METHOD_WORDS["GET"]:
        raise Unclear
    call.changes = changes_of(phrase)
    begin(phrase, [call])


@ACTION.rule(
    "[<subject>] [<tries>] (change | update | edit | amend | patch | METHOD) [only | just]"
    " [its | their | [existing] <noun> 's] <field>"
    " [of [existing | their own] <noun>] [(via | with | through | using | by) method:METHOD [path:PATH]]",
    "[only] ((its | <noun> 's) <field> | <field> of [existing] <noun>) be (changed | updated | edited"
    " | amended"
    " | METHOD) [(via | with | through | by) method:METHOD [path:PATH]]",
)
def _gives_a_field_a_new_value(phrase: Phrase) -> None:
    draft, field = phrase.draft, phrase["field"]
    seal_group(draft)
    things = _collections_spoken_of(draft)
    collection = (
        collection_of(draft, phrase["noun"]) if phrase.get("noun") else next(iter(things[::-1]), None)
    )
    names_a_value = any(token.key in ("to", "=") for token in phrase.following)
    if not (collection and field.sure) or phrase.part in ("given", "then") or draft.answered or names_a_value:
        raise Unclear
    method, route = item_route(draft, collection, "PATCH", spelled_out=False)
    said = [method_of(token) for token in phrase.own if method_of(token)]
    elsewhere = "path" in phrase and pattern_of(split_target(phrase["path"].text)[0]) != pattern_of(route)
    if set(said) - {method} or elsewhere or field.name not in settable(draft, method, route):
        raise Unclear
    call = call_for(phrase, method, route)
    call.changes.append(with_a_new(field.name))
    begin(phrase, [call])


@ACTION.rule(
    "(<whose> part:WORD | part:WORD of [existing | that] <noun>) be (fetched | requested | read"
    " | retrieved | listed)",
    "[<subject>] (fetch | request | read | retrieve | get | ask for | list | view)"
    " (<whose> part:WORD | part:WORD of [existing | that] <noun>)",
)
def _reads_a_part(phrase: Phrase) -> None:
    """ "Its invoice is requested" is GET /orders/{id}/invoice."""
    draft = phrase.draft
    seal_group(draft)
    things = [call for call in draft.calls if call.method == "POST" and "child" not in call.traits]
    nouns = [phrase["noun"]] if "noun" in phrase else [noun_about(call) for call in things[-1:]]
    routes = [
        one.path
        for one in draft.world.documented
        if one.method == "GET" and one.path.endswith(f"}}/{phrase['part'].text}")
    ]
    routes = [route for route in routes if [noun_of(route.rpartition("/{")[0])] == nouns]
    if len(routes) != 1 or draft.answered or phrase.part == "then":
        raise Unclear
    begin(phrase, [call_for(phrase, "GET", routes[0])])


def _collections_spoken_of(draft: Draft) -> list[str]:
    """Not those of what only a state needed, as the line of "a submitted report"."""
    posts = [call for call in draft.calls if call.method == "POST" and not is_an_action(call)]
    return [call.route for call in [one for one in posts if one.span] or posts]
