"""Phrases that tie a thing to a request or a parent: "for an existing kiln", "with 3 firings each"."""

from holdout.plan.grammar.actors import WHO, as_actor
from holdout.plan.grammar.assignments import with_fields
from holdout.plan.grammar.draft import Call, Change, Draft, Lasting, Unclear, widened
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import ACTION, MODIFIER, PRECONDITION
from holdout.plan.grammar.resources import action_on_a_thing, request_without_a_path
from holdout.plan.grammar.routing import collection_of, is_making, refers_to
from holdout.plan.grammar.sealing import can_make, ends_its_use, id_of, made, refers, seal
from holdout.plan.grammar.states import action_for, follow_up, set_up
from holdout.plan.grammar.things import (
    before_a_request_for,
    collection_meant,
    next_request,
    owner_said,
    set_up_all,
    things_so_far,
    values_said,
)
from holdout.plan.routes import noun_of
from holdout.plan.soundness.links import field_for
from holdout.plan.types import OTHER_USER


@PRECONDITION.rule(
    "(for | on | of | with | to | in | against) [their | its] existing (<noun> | id | <noun> id) [<details>]",
    "(for | on | to | in | into | under | against) ([same | that | one | my | their [own]"
    " | <sorts>] <noun> [<details>]"
    " | it)",
    "(for | on) <who> 's <noun>",
    "of (it | [that | same] <noun>)",
    "(id | it) exist",
)
def _is_about_a_thing(phrase: Phrase) -> None:
    """The thing that a request is about, or the parent of what is made."""
    draft = phrase.draft
    if phrase.own[0].key == "of" and not phrase.says("existing") and not _is_being_made(phrase):
        raise Unclear
    if not draft.is_open and things_so_far(draft) and not phrase.joint and phrase.part == "given":
        _has_a_parent(phrase)
        return
    if not draft.is_open and not (phrase.says("for on exist existing") or phrase.part == "given"):
        raise Unclear
    collection = collection_meant(phrase, phrase.get("noun", ""))
    if phrase.get("noun") in draft.world.actors and not can_make(draft, collection):
        raise Unclear  # "For a keeper" names the sender, even if the app lists its keepers.
    before, actor = before_a_request_for(phrase, collection), owner_said(phrase)
    if (
        before
        and not phrase.says("for on exist existing")
        and not refers_to(draft, before.route, noun_of(collection))
    ):
        raise Unclear
    is_new = values_said(phrase, collection) or actor or "sort" in phrase or "patch" in phrase
    if before and not is_new and made(draft, collection, before):
        before.span = widened(before.span, phrase.span)  # It is the one that was set up already.
    else:
        set_up_all(phrase, collection, before, actor)
    if (
        before
        and phrase.says("another other")
        and not any(isinstance(one, Lasting) for one in before.changes)
    ):
        before.changes += [as_actor(one) for one in draft.world.actors if one != actor and one in str(actor)][
            :1
        ]


def _is_being_made(phrase: Phrase) -> bool:
    """As the review is in "posts a review of it"."""
    calls = phrase.draft.group if phrase.draft.is_open and not phrase.joint else []
    return len(calls) == 1 and calls[0].method == "POST" and calls[0].slash is None


def _has_a_parent(phrase: Phrase) -> None:
    """The end of "a task exists in a project", which could not have been made without one."""
    child, noun = things_so_far(phrase.draft)[-1], phrase.get("noun", "")
    if phrase.says("it") and len(things := things_so_far(phrase.draft)) > 1:
        noun = noun_of(things[-2].route)
    parent = phrase.draft.world.collection(noun)
    if (
        not parent
        or len(phrase.own) > 3
        or "sort" in phrase
        or not refers_to(phrase.draft, child.route, noun)
    ):
        raise Unclear
    child.span = widened(child.span, phrase.span)


@PRECONDITION.rule(
    "[each] (with | containing | [that | who | which] [already] [each] (have | contain | hold))"
    " [<so_many> | none:no] [<sorts>] <noun> [<details>] [each | (on | in) it | on (file | record)]",
    "whose (only | one) <noun>",
)
def _has_children(phrase: Phrase) -> None:
    draft = phrase.draft
    things = things_so_far(draft)
    is_of_the_request = (
        draft.is_open
        and things
        and draft.group[0].span
        and things[-1].span
        and draft.group[0].span[1] > things[-1].span[1]
    )
    if draft.is_open and not things and phrase.own[0].key in ("that", "who", "which"):
        set_up(phrase, collection_meant(phrase, ""), draft.group[0], values={})
        things, is_of_the_request = things_so_far(draft), False
    joint = phrase.joint - {"and"} if phrase.own[0].key in ("that", "which") else phrase.joint
    if joint - {","} or (joint and not phrase.says("each")) or not things or is_of_the_request:
        raise Unclear
    if any(token.follows_a_modal for token in phrase.own) or ("none" in phrase and _says_which(phrase)):
        raise Unclear
    before, children = next_request(phrase), collection_of(draft, phrase["noun"])
    making, noun = draft.world.operation("POST", children or ""), noun_of(things[-1].route)
    link = field_for(making, noun) if making else None
    if not children or not (link or refers_to(draft, children, noun)):
        raise Unclear
    parents = [thing for thing in things if thing.span == things[-1].span]
    if len(parents) > 1 and not phrase.says("each"):
        raise Unclear
    there = draft.calls
    for parent, place in zip(parents, [*parents[1:], before], strict=True):
        if "none" in phrase:
            _see_that_there_are_none(phrase, children, place)
        else:
            ends = (one for one in draft.calls if ends_its_use(one) and refers(one, parent))
            set_up_all(phrase, children, next(ends, place), owner_said(phrase))
        for child in (one for one in draft.calls if link and one.route == children and one not in there):
            _link(draft, child, str(link), parent)
    for call in draft.calls:
        call.traits |= set() if call in there else {"child"}


def _link(draft: Draft, child: Call, field: str, parent: Call) -> None:
    """A valid body leaves out a reference that is optional."""
    if isinstance(child.body, dict) and field not in child.body and not refers(child, parent):
        its_id = id_of(draft, parent)
        child.body = {**child.body, field: [its_id] if field.endswith("s") else its_id}


def _says_which(phrase: Phrase) -> bool:
    """Having "no firings with `cone` 6" is not having none at all."""
    return "assignment" in phrase or "name" in phrase


def _see_that_there_are_none(phrase: Phrase, children: str, before: Call | None) -> None:
    if "{" not in children or not phrase.draft.world.operation("GET", children):
        parent = things_so_far(phrase.draft)[-1]  # A new one has none.
        parent.span = widened(parent.span, phrase.span)
        return
    call = Call("GET", children, phrase.span, traits={"setup"}, checks=[guard(of="list", op="empty")])
    phrase.draft.before(before, call)
    seal(phrase.draft, call)


@PRECONDITION.rule("one of (which | them) [have] be sort:PARTICIPLE")
def _one_of_them_was(phrase: Phrase) -> None:
    things = things_so_far(phrase.draft)
    if phrase.part != "given" or len(things) < 2 or things[-1].span != things[-2].span:
        raise Unclear
    if not (action := action_for(phrase.draft, phrase["sort"].text, things[-1].route)):
        raise Unclear
    things[-1].labels.add(phrase["sort"].root)
    follow_up(phrase, Call(*action, actor=things[-1].actor), next_request(phrase))


@PRECONDITION.rule("(that | which | after it) [have] [already] be [already | still] sort:(WORD | TEXT)")
def _the_thing_asked_for_is(phrase: Phrase) -> None:
    """The end of "deleting a kiln that has already been deleted"."""
    draft = phrase.draft
    if not draft.is_open or "setup" in draft.group[0].traits or things_so_far(draft) or phrase.joint:
        raise Unclear
    set_up(phrase, collection_meant(phrase, ""), draft.group[0], phrase["sort"].text, values={})


@ACTION.rule(
    "[<subject>] [<tries>] (<crud> | <does>) ([already | newly] sort:WORD | their own"
    " | <holder> [sort:WORD]) <noun>",
    "[<subject>] [<tries>] (<crud> | <does>) [sort:WORD] <noun> <held_by>",
)
def _acts_on_such_a_thing(phrase: Phrase) -> None:
    """ "Approving a submitted report" says what is there as well as what is sent."""
    draft, collection = phrase.draft, collection_meant(phrase, phrase["noun"])
    owner = phrase.get("holder") or phrase.get("held_by")
    if owner == OTHER_USER and phrase.get("who") in draft.world.actors:
        owner = next((one for one in draft.world.actors_in_role(phrase["who"]) if one != phrase["who"]), None)
        if not owner:
            raise Unclear
    if draft.calls or phrase.part in ("given", "then") or (owner and owner == phrase.get("who")):
        raise Unclear
    set_up(phrase, collection, None, *(word.text for word in phrase.all("sort")), values={}, actor=owner)
    if "verb" in phrase:
        action_on_a_thing(phrase)
    else:
        request_without_a_path(phrase)
    if "who" not in phrase and phrase.says("another other different"):  # Other than one of the same role.
        peers = [actor for actor in draft.world.actors if actor != owner and actor in str(owner)]
        draft.group[0].changes += [as_actor(peer) for peer in peers[:1]]


@Category("holder").rule("[any | one of] <who> 's")
@Category("held_by").rule(
    "[that be] (owned | created | registered | written | made | added | started | verb:PARTICIPLE) by <who>",
    "(belonging | that belong) to <who>",
    "that <who> [have] (created | registered | made | started | opened | added | placed | own)",
)
def _owner(phrase: Phrase) -> str:
    owner: str | None = phrase["who"]
    collection = phrase.draft.world.collection(phrase.tokens[phrase.node.start - 1].text) or ""
    if not all(is_making(phrase.draft, one.text, collection) for one in phrase.all("verb")):
        raise Unclear
    if owner is None or owner not in (OTHER_USER, *phrase.draft.world.actors):
        raise Unclear
    return owner


@MODIFIER.rule(
    "<with> (their | its | both | those) id", "for (them | (that | this) <noun> and [that] <noun>)"
)
def _with_their_ids(phrase: Phrase) -> Change:
    """Each thing that was set up has its field in the body."""
    draft = phrase.draft
    operation = draft.world.operation("POST", draft.group[0].route) if draft.is_open else None
    nouns = phrase.all("noun") or [noun_of(one.route) for one in things_so_far(draft)]
    names = [field_for(operation, noun) for noun in nouns] if operation else []
    if not names or None in names or len({*names}) < len(names) or draft.group[0].method != "POST":
        raise Unclear
    return with_fields({str(name): f"{{{name}}}" for name in names})


@WHO.rule(
    "its (requester | submitter | borrower | buyer | own role:WORD)",
    "role:WORD who verb:PARTICIPLE (it | <noun>)",
)
def _its_maker(phrase: Phrase) -> str:
    """With no maker named, it is one who has no rights but to their own things."""
    draft, role = phrase.draft, phrase["role"].text if "role" in phrase else ""
    things = [one for one in draft.calls if one.method == "POST" and one.span and "setup" in one.traits]
    nouns = phrase.all("noun") or [noun_of(one.route) for one in things[:1]]
    collection = draft.world.collection(nouns[0]) if nouns else None
    if not collection or not all(is_making(draft, verb.text, collection) for verb in phrase.all("verb")):
        raise Unclear
    makers = [one.actor for one in things if one.route == collection and one.actor]
    actors = makers or [one for one in draft.world.actors if draft.world.peer_of(one)]
    if not actors or len({*makers}) > 1 or role not in actors[0]:
        raise Unclear
    return actors[0]
