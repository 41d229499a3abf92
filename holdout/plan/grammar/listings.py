"""Phrases that say which of several things a list shows: "the cold kiln but not the hot one"."""

import re

from holdout.plan.english import root
from holdout.plan.grammar.actors import UNNAMED_ROLE
from holdout.plan.grammar.draft import Call, Unclear
from holdout.plan.grammar.fields import Field, documented_type
from holdout.plan.grammar.lists import listed
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import FOLLOW_ON, OUTCOME
from holdout.plan.grammar.routing import collection_of
from holdout.plan.grammar.showings import id_name
from holdout.plan.grammar.states import set_up
from holdout.plan.grammar.subjects import LIST
from holdout.plan.routes import noun_of
from holdout.plan.types import SIGNED_IN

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


def _things(phrase: Phrase) -> list[Call]:
    call = _listing(phrase)
    posts = (one for one in phrase.draft.earlier(call)[::-1] if one.method == "POST" and not one.refused)
    return [one for one in posts if one.span and noun_of(one.route) == noun_of(call.route)]


def _set_up_now(phrase: Phrase, *sorts: str, actor: str | None = None) -> list[Call]:
    """ "A deleted kiln MUST NOT appear" has no Given."""
    call = _listing(phrase)
    collection = collection_of(phrase.draft, noun_of(call.route))
    if _things(phrase) or not collection or "noun" not in phrase:
        raise Unclear
    return [set_up(phrase, collection, call, *sorts, values={}, actor=actor)]


@THOSE.rule("[that | both | <count>] label:(WORD | TEXT) [<noun> | one]")
def _by_label(phrase: Phrase) -> list[Call]:
    label = phrase["label"].text
    things = [thing for thing in _things(phrase) if root(label) in thing.labels]
    if phrase.get("count", len(things)) != len(things):
        raise Unclear
    return things or _set_up_now(phrase, label)


@THOSE.rule("(first | second | former | latter | older | newer) [<noun> | one] [of two]")
def _by_place(phrase: Phrase) -> list[Call]:
    things = _things(phrase)
    if phrase.says("older newer") and {"sort", "order", "ordering"} & set(_listing(phrase).query):
        raise Unclear  # They may be older by the field that is sorted on.
    if len(things) != 2 or len(phrase.draft.calls) - len(things) > 2:
        raise Unclear
    return [things[phrase.says("second latter newer")]]


@THOSE.rule("other [<noun> | one]", "other WORD 's [<noun>]")
def _the_others(phrase: Phrase) -> list[Call]:
    call, things = _listing(phrase), _things(phrase)
    others = [thing for thing in things if not _is_looked_for(call, thing)]
    if not others or others == things:
        raise Unclear
    return others


def _is_looked_for(call: Call, thing: Call) -> bool:
    return any(str(check.get("value"))[2:-1] in thing.capture for check in call.checks if check.get("items"))


@THOSE.rule("(their | my | his | her | its) own [<noun>]", "(their | my | his | her) <noun>")
def _their_own(phrase: Phrase) -> list[Call]:
    actor, things = _listing(phrase).actor, _things(phrase)
    own = [thing for thing in things if actor and thing.actor == actor]
    if not own:
        raise Unclear
    return own


@THOSE.rule(
    "[any] <noun> (belonging to | that belong to | owned by | created by | made by | of) <who>",
    "<who> 's <noun>",
)
def _by_owner(phrase: Phrase) -> list[Call]:
    owner, default = phrase["who"], (None, SIGNED_IN, *phrase.draft.world.actors[:1])
    reader = _listing(phrase).actor
    if owner in (None, UNNAMED_ROLE):
        raise Unclear
    things = [thing for thing in _things(phrase) if thing.actor == owner]
    if not things and (owner == reader or (owner in default and reader in default)):
        raise Unclear
    return things or _set_up_now(phrase, actor=owner)


def _expect(phrase: Phrase, things: list[Call], items: str) -> None:
    phrase.expect(*(listed(phrase, thing, items, id_name(phrase.draft, thing)) for thing in things))
    phrase.draft.subject = None


Category("lists", "<has> | list | <answers>")
Category("in_the_list", "listed | returned | included | shown | there | present | in <array>")


@OUTCOME.rule(
    "[<speaker> | <array>] [only] <lists> [only] <those> [only]",
    "[only] <those> (be <in_the_list> | appear | show up | come back) [in <array>]",
)
def _are_listed(phrase: Phrase) -> None:
    _listing(phrase)
    things = phrase["those"]
    others = [thing for thing in _things(phrase) if thing not in things]
    if phrase.says("only") and not others:
        raise Unclear  # There would be nothing for it to leave out.
    _expect(phrase, things, "some")
    _expect(phrase, others if phrase.says("only") else [], "none")


@OUTCOME.rule(
    "<same_sender> not see <those>",
    "[<speaker> | <array>] (not <lists> | omit | exclude | leave out) <those>",
    "<those> (<isnt> <in_the_list> | not (appear | show up | reappear) | be (left out | excluded | omitted"
    " | absent))"
    " [(in | from) <array>]",
)
@FOLLOW_ON.rule("not <those>", "<those> [be] not")
def _are_not_listed(phrase: Phrase) -> None:
    _listing(phrase)
    leans = "not" in (phrase.own[0].key, phrase.own[-1].key) and not phrase.says(
        "include list return show contain"
    )
    if leans and not any(check.get("items") == "some" for check in _listing(phrase).checks):
        raise Unclear
    _expect(phrase, phrase["those"], "none")


@OUTCOME.rule("(not | none) [of them | one] (be <in_the_list> | appear)")
def _none_are_listed(phrase: Phrase) -> None:
    if phrase.own[0].text not in ("neither", "none") or len(things := _things(phrase)) < 2:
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
