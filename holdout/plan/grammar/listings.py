"""Phrases that say which of several things a list shows: "the cold kiln but not the hot one"."""

import re

from holdout.plan.english import root, singular
from holdout.plan.grammar.actors import UNNAMED_ROLE
from holdout.plan.grammar.draft import Call, Unclear
from holdout.plan.grammar.fields import Field, documented_type
from holdout.plan.grammar.lists import listed
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.routing import collection_of, is_making
from holdout.plan.grammar.sealing import make, refers
from holdout.plan.grammar.shuffling import A_DATE
from holdout.plan.grammar.states import set_up
from holdout.plan.grammar.subjects import LIST
from holdout.plan.keys import key_of
from holdout.plan.routes import noun_of
from holdout.plan.soundness.links import field_for
from holdout.plan.soundness.spelling import leaves
from holdout.plan.types import OTHER_USER, SIGNED_IN

_PAGE_SIZE = re.compile(r"(?i)limit|size|per|take")

THOSE = Category("those")
"""Some of the things that were set up."""


def _listing(phrase: Phrase) -> Call:
    calls, array = phrase.answered(), phrase.get("array", LIST)
    if array != LIST and documented_type(phrase, array.name) != "array" and "`" not in phrase.quote:
        raise Unclear
    if (
        len(calls) > 1
        or calls[0].method != "GET"
        or phrase.get("noun", "") not in ("", noun_of(calls[0].route))
    ):
        raise Unclear
    return calls[0]


def things_listed(phrase: Phrase) -> list[Call]:
    call = _listing(phrase)
    posts = (one for one in phrase.draft.earlier(call)[::-1] if one.method == "POST" and not one.refused)
    return [one for one in posts if one.span and noun_of(one.route) == noun_of(call.route)]


def _set_up_now(phrase: Phrase, *sorts: str, actor: str | None = None) -> list[Call]:
    """ "A deleted kiln MUST NOT appear" has no Given."""
    call = _listing(phrase)
    collection = collection_of(phrase.draft, noun_of(call.route))
    if things_listed(phrase) or not collection or "noun" not in phrase:
        raise Unclear
    return [set_up(phrase, collection, call, *sorts, values={}, actor=actor)]


@THOSE.rule(
    "[that | both | <count>] label:(WORD | TEXT) [<noun> | one]",
    "label:returned (<noun> | one)",
    "label:WORD label:WORD",
)
def _by_label(phrase: Phrase) -> list[Call]:
    label = " ".join(word.text for word in phrase.all("label"))
    things = [thing for thing in things_listed(phrase) if root(label.lower()) in thing.labels]
    if not things and phrase["label"].kind == "string":
        things = [one for one in things_listed(phrase) if label in dict(leaves(one.body)).values()]
    if not things and label.istitle():  # A person goes by their first name too.
        things = [
            one
            for one in things_listed(phrase)
            if any(f"{label.lower()} " == name[: len(label) + 1] for name in one.labels)
        ]
    if phrase.get("count", len(things)) != len(things):
        raise Unclear
    return things or _set_up_now(phrase, label)


@THOSE.rule(
    "(first | former | older | oldest | earlier | new:(second | latter | newer | newest | later"
    " | (more | most) recent)) [<noun> | one] [of two]"
)
def _by_place(phrase: Phrase) -> list[Call]:
    things = things_listed(phrase)
    if not phrase.says("first second former latter") and {"sort", "order", "ordering"} & set(
        _listing(phrase).query
    ):
        raise Unclear  # They may be older by the field that is sorted on.
    may_be_dated = phrase.says("oldest earlier newest later recent") and A_DATE.search(
        str([one.body for one in things])
    )
    if may_be_dated and not re.search(r"one after|in (succession|a row|turn)", phrase.draft.text):
        raise Unclear
    if len(things) != 2 or sum(bool(one.span) for one in phrase.draft.calls) > 4:
        raise Unclear
    return [things["new" in phrase]]


@THOSE.rule("(those | these | all) <count> [<noun>]", "<count> label:(WORD | TEXT)")
def _so_many(phrase: Phrase) -> list[Call]:
    things = things_listed(phrase)
    if "label" in phrase:
        things = [one for one in things if root(singular(phrase["label"].text)) in one.labels]
    if len(things) != phrase["count"] or not (things and (phrase.own[0].after or "label" not in phrase)):
        raise Unclear
    return things


@THOSE.rule(
    "(<noun> | one) (that | which) ([have] be [still] | not:(<isnt> | have not be)) label:(WORD | TEXT)"
)
def _by_what_it_is(phrase: Phrase) -> list[Call]:
    """One that "is still" something has had nothing done to it, as another has."""
    things, label = things_listed(phrase), phrase["label"].root or root(phrase["label"].text)
    such = [one for one in things if (label in one.labels) != ("not" in phrase)]
    if len(such) != 1 or len(things) < 2 or "the" not in phrase.own[0].after:
        raise Unclear
    return such


@THOSE.rule("its <noun>")
def _of_the_one_asked_about(phrase: Phrase) -> list[Call]:
    call = _listing(phrase)
    parents = [one for one in phrase.draft.earlier(call) if one.span and refers(call, one)]
    things = [one for one in things_listed(phrase) if any(refers(one, parent) for parent in parents)]
    if len(parents) != 1 or not things:
        raise Unclear
    return things


@THOSE.rule("<mention> 's <noun>", "<noun> (of | for | in | on) <mention>")
def _by_its_parent(phrase: Phrase) -> list[Call]:
    parent = next(iter(phrase["mention"]), None)
    things = [one for one in things_listed(phrase) if parent and refers(one, parent)]
    if not things:
        raise Unclear
    return things


@THOSE.rule("<mention>")
def _by_its_mention(phrase: Phrase) -> list[Call]:
    things = things_listed(phrase)
    meant = [one for one in phrase.get("mention", ()) if one in things]
    if len(things) < 2 or not meant or phrase.says("it"):
        raise Unclear
    return meant[:1]


@THOSE.rule("other [<noun> | one]", "other WORD 's [<noun>]")
def _the_others(phrase: Phrase) -> list[Call]:
    call, things = _listing(phrase), things_listed(phrase)
    others = [thing for thing in things if not _is_looked_for(call, thing)]
    if not others or others == things:
        raise Unclear
    return others


def _is_looked_for(call: Call, thing: Call) -> bool:
    return any(str(check.get("value"))[2:-1] in thing.capture for check in call.checks if check.get("items"))


@THOSE.rule("(their | my | his | her | its) own [<noun>]", "(their | my | his | her) <noun>")
def _their_own(phrase: Phrase) -> list[Call]:
    actor, things = _listing(phrase).actor, things_listed(phrase)
    if not things and phrase.says("own") and (peer := phrase.draft.world.peer_of(actor)):
        things = [*_set_up_now(phrase, actor=actor)]
        make(phrase.draft, things[0].route, _listing(phrase), phrase.span, actor=peer)
    own = [thing for thing in things if actor and thing.actor == actor]
    if not own:
        raise Unclear
    return own


@THOSE.rule(
    "[any] <noun> (belonging to | that belong to | (owned | created | made | verb:PARTICIPLE) by | of) <who>",
    "[any] <noun> that <who> [have] [just] (created | made | verb:PARTICIPLE)",
    "([any] <who> | each other) 's <noun>",
)
def _by_owner(phrase: Phrase) -> list[Call]:
    draft, call = phrase.draft, _listing(phrase)
    owner, default, reader = (
        phrase.get("who", OTHER_USER),
        (None, SIGNED_IN, *draft.world.actors[:1]),
        call.actor,
    )
    owner = draft.world.peer_of(reader) or owner if owner == OTHER_USER else owner
    if owner in (None, UNNAMED_ROLE) or not all(
        is_making(draft, one.text, call.route) for one in phrase.all("verb")
    ):
        raise Unclear
    things = [thing for thing in things_listed(phrase) if thing.actor == owner]
    if not things and (owner == reader or (owner in default and reader in default)):
        raise Unclear
    return things or _set_up_now(phrase, actor=owner)


@THOSE.rule("(that | this) parent:WORD 's <noun>", "<noun> (of | for | on) (that | this) parent:WORD")
def _by_parent(phrase: Phrase) -> list[Call]:
    """Of GET /firings?kiln_id={id}: a firing of that kiln is made, and then one of another."""
    draft, call = phrase.draft, _listing(phrase)
    operation = draft.world.operation("POST", call.route)
    name = field_for(operation, phrase["parent"].text) if operation else None
    if not name or "${" not in str(call.query.get(name)) or things_listed(phrase):
        raise Unclear
    things = [make(draft, call.route, call, phrase.span) for _ in range(2)]
    things[0].body = {**things[0].body, name: call.query[name]}
    if things[1].body.get(name) == call.query[name]:
        raise Unclear
    return things[:1]


def _expect(phrase: Phrase, things: list[Call], items: str) -> None:
    phrase.expect(
        *(listed(phrase, thing, items, key_of(phrase.draft.world, thing.route)) for thing in things)
    )
    phrase.draft.subject = None


Category("lists", "<has> | list | <answers>")
Category("in_the_list", "listed | returned | included | shown | there | present | (in | among) <array>")


@OUTCOME.rule(
    "[<speaker> | <array>] [only] <lists> [only | just:just] <those> [only | in it]",
    "<same_sender> [only] see [only] <those> [only]",
    "[only] <those> (be <in_the_list> | appear | show up | come back) [in <array>]",
)
def _are_listed(phrase: Phrase) -> None:
    _listing(phrase)
    things = phrase["those"]
    others = [thing for thing in things_listed(phrase) if thing not in things]
    is_exclusive = phrase.says("only") or "just" in phrase
    if is_exclusive and not others:
        raise Unclear  # There would be nothing for it to leave out.
    _expect(phrase, things, "some")
    _expect(phrase, others if is_exclusive else [], "none")


@OUTCOME.rule(
    "(<speaker> | <same_sender>) not see <those>",
    "[<speaker> | <array>] (not <lists> | omit | exclude | leave out) <those>",
    "<those> (<isnt> <in_the_list> | not (appear | show up | reappear) | be (left out | excluded | omitted"
    " | absent))"
    " [(in | from) <array>]",
)
@FOLLOW_ON.rule("(not | no | none of) <those>", "<those> [be] not")
def _are_not_listed(phrase: Phrase) -> None:
    _listing(phrase)
    leans = {"not", "no", "non"} & {phrase.own[0].key, phrase.own[-1].key} and not phrase.says(
        "include list return show contain"
    )
    if leans and not any(check.get("items") == "some" for check in _listing(phrase).checks):
        raise Unclear
    _expect(phrase, phrase["those"], "none")


@OUTCOME.rule("(not | none) [of them | one] (be <in_the_list> | appear)")
def _none_are_listed(phrase: Phrase) -> None:
    if phrase.own[0].text not in ("neither", "none") or len(things := things_listed(phrase)) < 2:
        raise Unclear
    _expect(phrase, things, "none")


@OUTCOME.rule(
    "no (<field> | <item>) (be | appear) (in | on) both page",
    "second page (repeat | share | contain) (no (<field> | <item>) | nothing) (from | with | of) first"
    " [page]",
    "[two] page (not overlap | share no (<field> | <item>))",
    "no (<field> | <item>) show up on both page",
    "[two] page (have no | not have any) (<field> | <item>) in common",
    "(none | not) of (them | which) (be | appear) on (first page | page NUMBER)",
    "share no (<field> | <item>) with first [page]",
)
def _pages_do_not_overlap(phrase: Phrase) -> None:
    draft = phrase.draft
    phrase.answered()
    pages = [call for call in draft.calls if call.is_worded and call.method == "GET"]
    sizes = [value for page in pages[:1] for name, value in page.query.items() if re.search(_PAGE_SIZE, name)]
    if (
        len(pages) != 2
        or pages[0].route != pages[1].route
        or sizes not in [[str(size)] for size in range(1, 6)]
    ):
        raise Unclear
    field = phrase["field"] if "field" in phrase and phrase["field"].sure else Field("id", sure=True)
    phrase.expect(guard(of="list", op="not_empty"), of=pages[1])
    pages[0].checks.append(guard(of="list", length=True, op="equals", value=int(sizes[0])))
    for place in range(int(sizes[0])):
        seen = draft.capture(pages[0], field.last, f"list:$[{place}]{field.path[1:]}")
        at = f"$[*]{field.path[1:]}"
        phrase.expect({"of": "list", "at": at, "op": "not_equals", "value": seen}, of=pages[1])
