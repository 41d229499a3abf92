"""Requests that make a thing, with no path: "books a firing", "a kiln without a label is submitted"."""

import re

from holdout.plan.english import MAKING_VERBS, is_a_participle, root, roots, stems
from holdout.plan.grammar.draft import Call, Unclear, widened
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import ACTION, OPENING
from holdout.plan.grammar.reads import noun_about
from holdout.plan.grammar.resources import call_for
from holdout.plan.grammar.routing import collection_of, is_making, nouns_in, refers_to, settable
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.grammar.sending import begin, call_to, changes_of, method_meant
from holdout.plan.grammar.things import things_so_far
from holdout.plan.routes import is_named_after, is_path, method_of, noun_of
from holdout.plan.soundness.links import USES, routes_that_do

_AFTER_A_THING = ("with", "without", "whose", "missing", "is", "that", "for", "on", "to", "minus")
_AFTER_A_NEW_THING = (
    "of",
    "from",
    "in",
    "at",
    "against",
    "between",
    "weighing",
    "starting",
    "lacking",
    "heavier",
    "over",
    "under",
)

Category(
    "new_one",
    "[<count> | place:ORDINAL | another | same] [new | valid [new]] <noun> [request] [for it]",
    "place:ORDINAL [one]",
    "another [one] | new one",
)


@ACTION.rule(
    "[<subject>] [<tries>] verb:(WORD | METHOD | log) <new_one>",
    "<new_one> [have] be verb:(PARTICIPLE | created | made)",
    "[new | valid] <noun> verb:(PARTICIPLE | created)",
)
def _makes_a_thing(phrase: Phrase) -> None:
    draft, verb = phrase.draft, phrase["verb"]
    is_an_outcome = draft.answered or (phrase.part == "then" and draft.calls)
    if is_an_outcome and verb.text.endswith("ed") and "when" not in phrase.joint:
        raise Unclear  # "A kiln is created" is an outcome here.
    if {"a", "an"} & set(verb.after) and phrase.part == "given":
        raise Unclear  # "An open ticket" gives its state.
    is_a_subject = verb is phrase.own[-1] and not phrase.says("be")  # "A kiln created without a label".
    if is_a_subject and (
        phrase.part or draft.calls or not stems("with without") & {one.key for one in phrase.following}
    ):
        raise Unclear
    if phrase.part == "given" and phrase.get("count", 1) > 1:
        raise Unclear  # They are set up one by one, so that each can be looked for.
    seal_group(draft)
    made = [call.route for call in draft.calls if call.method == "POST" and call.span]
    noun = phrase.get("noun")
    route = collection_of(draft, noun) if noun else made[-1] if made else None
    if not route or not is_making(draft, method_of(verb) or verb.text, route):
        raise Unclear
    begin(phrase, [call_for(phrase, "POST", route)])


@ACTION.rule("[<subject>] [<tries>] verb:WORD [[on | in | to | for] <same_one>] [<again>]")
def _does_what_a_thing_is_named_after(phrase: Phrase) -> None:
    """ "Comments on the post" makes a comment."""
    draft, verb, noun = phrase.draft, phrase["verb"], phrase.get("noun")
    posts = (one.path for one in draft.world.operations.values() if one.method == "POST")
    routes = [route for route in posts if is_named_after(route, verb.text)]
    object_ = noun or (phrase.says("it") and next((noun_of(one.route) for one in things_so_far(draft)), None))
    if not routes and object_ and root(verb.text) not in USES | roots(MAKING_VERBS):
        # "Borrows the tool" makes a loan, if that route's summary opens with the verb.
        routes = [
            one.path for one in routes_that_do(draft.world, verb.text, object_) if one.path.endswith("s")
        ]
    is_a_verb = "who" in phrase or verb.text.endswith("ing") or phrase.says("on in to")
    if (
        len(routes) != 1
        or {"a", "an", "the"} & set(verb.after)
        or not is_a_verb
        or (draft.answered and "when" not in phrase.joint)
    ):
        raise Unclear
    if noun and ("unknown" in phrase or "{" in routes[0]) and noun not in nouns_in(routes[0])[:-1]:
        raise Unclear
    if noun and not refers_to(draft, routes[0], noun):
        raise Unclear
    begin(phrase, [call_for(phrase, "POST", routes[0])])


@ACTION.rule("[new | valid | another | second] [new] <noun> [payload | body | request]")
def _a_thing_to_submit(phrase: Phrase) -> None:
    """The start of "a kiln without a label is rejected". It counts once it is submitted or refused."""
    draft, after = phrase.draft, "".join(token.text for token in phrase.following)
    collection = collection_of(draft, phrase["noun"])
    is_new = {"a", "an"} & set(phrase.own[0].after) or phrase.says("another valid")
    goes_on = is_a_participle(after) or after in _AFTER_A_NEW_THING
    is_described = after in _AFTER_A_THING or draft.world.field(after) or (is_new and goes_on)
    if (
        phrase.part == "then"
        or (phrase.part == "given" and not phrase.says("valid payload body request"))
        or (draft.group and not (is_new and "when" in phrase.joint))
        or (phrase.says("another second") and not any(one.route == collection for one in draft.calls))
        or not (collection and is_described)
    ):
        raise Unclear
    call = Call("POST", collection, phrase.span, traits={"tentative"})
    begin(phrase, [call])
    call.traits.discard("setup")


@OPENING.rule("<modifier>")
def _a_value_to_submit(phrase: Phrase) -> None:
    """The start of "a label over 80 characters MUST be refused", where only one kind of thing has a label."""
    draft, names = phrase.draft, {token.text for token in phrase.own}
    if any(map(is_path, phrase.tokens)) or not any(one.follows_a_modal for one in phrase.following):
        raise Unclear
    posts = (one.path for one in draft.world.operations.values() if one.method == "POST")
    routes = [route for route in posts if names & set(settable(draft, "POST", route))]
    changes = changes_of(phrase)
    if len(routes) != 1:
        raise Unclear
    begin(phrase, [Call("POST", routes[0], phrase.span, changes=changes, traits={"tentative"})])


@ACTION.rule(
    "(to | via | through | using | with | at | by | on) [method:METHOD] path:PATH",
    "(via | with | by) method:METHOD [request]",
    "[it] be (sent | submitted | posted | method:METHOD) to [method:METHOD] path:PATH",
    "[<subject>] (send | submit | post | method:METHOD) it to [method:METHOD] path:PATH",
)
def _by_this_route(phrase: Phrase) -> None:
    """The end of "creates a kiln via POST /kilns"."""
    calls = phrase.draft.group
    if not phrase.draft.is_open or calls[0].slash is not None:
        raise Unclear
    if re.search(
        r"\b(?:MUST|SHALL|must|shall|should) (create|delete|remove|update)\b",
        phrase.draft.text[: phrase.span[0]],
    ):
        raise Unclear  # The deed is then demanded, and has to be shown.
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
    "[it | that | which] [be] (submitted | posted | created | added | sent | saved"
    " | verb:(PARTICIPLE | made))",
    "<subject> (submit | post | send) it",
)
def _is_submitted(phrase: Phrase) -> None:
    if not phrase.draft.is_open or "tentative" not in phrase.draft.group[0].traits:
        raise Unclear
    if phrase.own[0].follows_a_modal and phrase.own[0].text == "be" and not phrase.part:
        raise Unclear  # "MUST be created" is its outcome.
    if "verb" in phrase and not is_making(phrase.draft, phrase["verb"].text, phrase.draft.group[0].route):
        raise Unclear
    for call in phrase.draft.group:
        call.changes += changes_of(phrase)
        call.span, call.traits = widened(call.span, phrase.span), call.traits - {"tentative"}
