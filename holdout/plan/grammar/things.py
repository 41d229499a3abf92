"""Phrases that say which things are there: "two cold kilns exist", "with 3 firings each"."""

from holdout.plan.english import singular
from holdout.plan.grammar.actors import UNNAMED_ROLE
from holdout.plan.grammar.bodies import with_literal_body
from holdout.plan.grammar.draft import Call, Draft, Fields, Unclear, widened
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import ACTION, PRECONDITION
from holdout.plan.grammar.resources import (
    action_on_a_thing,
    collection_of,
    is_making,
    name_field,
    refers_to,
    request_without_a_path,
    settable,
)
from holdout.plan.grammar.sealing import made, seal, seal_group
from holdout.plan.grammar.states import field_called, set_up, update
from holdout.plan.grammar.terms import Field
from holdout.plan.placeholders import literal
from holdout.plan.routes import noun_of, pattern_of
from holdout.plan.tokens import MODALS
from holdout.plan.types import OTHER_USER, SIGNED_IN

_MOST_THINGS = 120

Category(
    "exists",
    "[already] exist [already]",
    "(have | be) [already] [be] (created | added | stored | registered | submitted | saved)",
)
Category("so_many", "[at least | exactly] (<count> | several | multiple | some)")
Category(
    "sorts",
    "existing | stored | saved | [newly | previously] (created | added) | new | valid",
    "sort:(WORD | TEXT)",
)
Category("named", "named | called | titled | labelled | labeled")
Category(
    "details",
    "([created | registered | issued | added] with | whose | having | of | in | that have) <assignments>",
    "(with | of | in) <field> word:WORD",
    "<named> name:TEXT",
    "by_word:(PARTICIPLE | due) [at | on | as] <value>",
    "(owned | created | opened | made | added | written | submitted | posted | registered | placed) by <who>",
    "[that] <who> [have] (created | added | made | own)",
    "[that] <who> have [already] sort:PARTICIPLE",
    "at <assignments>",
    "of (several | different | various) varied:NAME",
    "(belonging | [that] belong) to <who>",
    "[that | which] [have | be] [already] be [already] sort:PARTICIPLE",
    "[that | which] [have] [be] (updated | patched) with patch:JSON",
)


def next_request(phrase: Phrase) -> Call | None:
    """A precondition that is said after the request is still set up before it."""
    draft = phrase.draft
    if draft.is_open and "setup" not in draft.group[0].traits:
        return draft.group[0]
    if draft.answered and phrase.part != "given":
        raise Unclear
    seal_group(draft)
    return None


def collection_meant(phrase: Phrase, noun: str) -> str:
    draft = phrase.draft
    route = draft.group[0].route if draft.is_open and not noun else ""
    earlier = [call.route for call in _things_so_far(draft) if not noun and phrase.part == "given"]
    collection = route.rpartition("/{")[0] or collection_of(draft, noun) or next(iter(earlier[::-1]), None)
    if not collection:
        raise Unclear
    return collection


def _things_so_far(draft: Draft) -> list[Call]:
    posts = (call for call in draft.calls if call.method == "POST" and call.route.endswith("s"))
    return [call for call in posts if call.span and "setup" in call.traits]


def _values(phrase: Phrase, collection: str) -> Fields:
    values = dict(phrase.all("assignment"))
    if "name" in phrase:
        values[name_field(phrase.draft, collection)] = literal(phrase["name"].text)
    if "word" in phrase:
        name, word = phrase["field"].name, phrase["word"].text
        if word not in settable(phrase.draft, "POST", collection).get(name, {}).get("enum", ()):
            raise Unclear
        values[name] = word
    if "by_word" in phrase:
        values |= field_called(phrase.draft, phrase["by_word"].text, collection, phrase["value"])
    if any(map(callable, values.values())) or (
        "varied" in phrase and not phrase.draft.words & {"only", "other"}
    ):
        raise Unclear  # Only a filter's own set-up makes things that differ.
    return values


def _owner(phrase: Phrase) -> str | None:
    actor: str | None = phrase.get("who")
    if actor == UNNAMED_ROLE:
        raise Unclear
    is_ours = "who" in phrase and phrase.draft.world.actors and not phrase.draft.standing
    return actor or (SIGNED_IN if is_ours else None)


def _set_up_all(phrase: Phrase, collection: str, before: Call | None, actor: str | None) -> None:
    plural = any(token.text.lower() != singular(token.text) == phrase.get("noun") for token in phrase.own)
    count, values = phrase.get("count", 3 if plural else 1), _values(phrase, collection)
    if not 0 < count <= _MOST_THINGS:
        raise Unclear
    for _ in range(count):
        set_up(
            phrase,
            collection,
            before,
            *(word.text for word in phrase.all("sort")),
            values=values,
            actor=actor,
        )
        if "patch" in phrase:
            update(phrase, collection, before, with_literal_body(phrase["patch"]), actor)


@PRECONDITION.rule(
    "[there be | there exist | where] [<so_many> | another] [existing] [<sorts>] <noun> [<details>]"
    " [[that] <exists>"
    " | created]"
    " [<details>]",
    "<who> (have | own | hold | [have] [already] verb:WORD) [<so_many>] [<sorts>] <noun> [<details>]",
    "(one | another) [one] <details> [exist]",
    "with <so_many> <noun> [stored | created | present | in place]",
    "<who> 's [own] <noun>",
    "<who> with [<so_many>] [<sorts>] <noun>",
    "<noun> have <assignments>",
)
def _things_exist(phrase: Phrase) -> None:
    draft = phrase.draft
    is_a_subject = not draft.steps and any(MODALS & set(token.after) for token in phrase.following)
    opens = phrase.says("with") and "count" in phrase and not draft.steps and phrase.own[0].key == "with"
    if phrase.part != "given" and not (
        phrase.says("exist there have own 's created stored") or is_a_subject or opens
    ):
        raise Unclear
    if (
        not phrase.part
        and phrase.own[-1].text == "created"
        and phrase.following[0].key in ("with", "without")
    ):
        raise Unclear  # "A kiln created without a label" is the request.
    if phrase.part == "when" and phrase.own[-1].text.endswith("ed") and not phrase.says("have"):
        raise Unclear  # "When a kiln is created" is the request.
    if draft.steps and not phrase.joint and phrase.own[0].after and not phrase.says("exist"):
        raise Unclear  # It is the object of the phrase before.
    if phrase.own[0].key == "with" and not (opens or phrase.says("stored created present")):
        raise Unclear
    collection = collection_meant(phrase, phrase.get("noun", ""))
    if ("verb" in phrase and not is_making(draft, phrase["verb"].text, collection)) or (
        phrase.says("valid") and "who" not in phrase
    ):
        raise Unclear
    _set_up_all(phrase, collection, _before_a_request_for(phrase, collection), _owner(phrase))


def _before_a_request_for(phrase: Phrase, collection: str) -> Call | None:
    before = next_request(phrase)
    if (
        before
        and "{" not in before.route
        and pattern_of(before.route).startswith(f"{pattern_of(collection)}/")
    ):
        raise Unclear  # The request names one by a literal id, which we cannot choose.
    return before


@PRECONDITION.rule(
    "(for | on | of | with | to | in) [their | its] existing (<noun> | id | <noun> id) [<details>]",
    "(for | on | to | in | into | under) ([same | that | one | my | their [own] | <sorts>] <noun> [<details>]"
    " | it)",
    "for <who> 's <noun>",
    "(id | it) exist",
)
def _is_about_a_thing(phrase: Phrase) -> None:
    """The thing that a request is about, or the parent of what is made."""
    draft = phrase.draft
    if not draft.is_open and _things_so_far(draft) and not phrase.joint and phrase.part == "given":
        _has_a_parent(phrase)
        return
    if not draft.is_open and not (phrase.says("for on exist existing") or phrase.part == "given"):
        raise Unclear
    collection = collection_meant(phrase, phrase.get("noun", ""))
    before, actor = _before_a_request_for(phrase, collection), _owner(phrase)
    if (
        before
        and not phrase.says("for on exist existing")
        and not refers_to(draft, before.route, noun_of(collection))
    ):
        raise Unclear
    is_new = _values(phrase, collection) or actor or "sort" in phrase or "patch" in phrase
    if before and not is_new and made(draft, collection, before):
        before.span = widened(before.span, phrase.span)  # It is the one that was set up already.
    else:
        _set_up_all(phrase, collection, before, actor)


def _has_a_parent(phrase: Phrase) -> None:
    """The end of "a task exists in a project", which could not have been made without one."""
    child, noun = _things_so_far(phrase.draft)[-1], phrase.get("noun", "")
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
    " [<so_many> | none:no] [<sorts>] <noun> [<details>] [each]"
)
def _has_children(phrase: Phrase) -> None:
    draft = phrase.draft
    things = _things_so_far(draft)
    is_of_the_request = (
        draft.is_open
        and things
        and draft.group[0].span
        and things[-1].span
        and draft.group[0].span[1] > things[-1].span[1]
    )
    if draft.is_open and not things and phrase.own[0].key in ("that", "who", "which"):
        set_up(phrase, collection_meant(phrase, ""), draft.group[0], values={})
        things, is_of_the_request = _things_so_far(draft), False
    if phrase.joint - {","} or (phrase.joint and not phrase.says("each")) or not things or is_of_the_request:
        raise Unclear
    before, children = next_request(phrase), collection_of(draft, phrase["noun"])
    if not children or not refers_to(draft, children, noun_of(things[-1].route)):
        raise Unclear
    parents = [thing for thing in things if thing.span == things[-1].span]
    if len(parents) > 1 and not phrase.says("each"):
        raise Unclear
    there = draft.calls
    for place in [*parents[1:], before]:
        if "none" in phrase:
            _see_that_there_are_none(phrase, children, place)
        else:
            _set_up_all(phrase, children, place, _owner(phrase))
    for call in draft.calls:
        call.traits |= set() if call in there else {"child"}


def _see_that_there_are_none(phrase: Phrase, children: str, before: Call | None) -> None:
    if "{" not in children or not phrase.draft.world.operation("GET", children):
        parent = _things_so_far(phrase.draft)[-1]  # A new one has none.
        parent.span = widened(parent.span, phrase.span)
        return
    call = Call("GET", children, phrase.span, traits={"setup"}, checks=[guard(of="list", op="empty")])
    phrase.draft.before(before, call)
    seal(phrase.draft, call)


@PRECONDITION.rule("two role:WORD [who] each (have | own | hold) <noun>")
def _two_owners(phrase: Phrase) -> None:
    role = singular(phrase["role"].text)
    alike = [actor for actor in phrase.draft.world.actors if role in actor.lower()]
    if phrase.part != "given" or (len(alike) < 2 and role not in ("user", "customer", "member")):
        raise Unclear
    collection, before = collection_meant(phrase, phrase["noun"]), next_request(phrase)
    for actor in alike[:2] if len(alike) > 1 else (SIGNED_IN, OTHER_USER):
        set_up(phrase, collection, before, values={}, actor=actor)


@PRECONDITION.rule("[both | one] sort:(WORD | TEXT) and [one] sort:(WORD | TEXT) <noun> [exist]")
def _things_of_two_sorts(phrase: Phrase) -> None:
    collection, before = collection_meant(phrase, phrase["noun"]), next_request(phrase)
    if phrase.part != "given":
        raise Unclear
    for word in phrase.all("sort"):
        set_up(phrase, collection, before, word.text, values={})


@PRECONDITION.rule(
    "[there be | <who> have [created] | with | have] [<count>] <noun> [exist]"
    " (with (<field> | field:key) | named:<named> | by_word:(PARTICIPLE | WORD) [at | on]) <value>"
    " (',' <value>)*"
    " [','] and <value>"
    " [exist]"
)
def _things_with_these_values(phrase: Phrase) -> None:
    draft, values = phrase.draft, phrase.all("value")
    collection, before = collection_meant(phrase, phrase["noun"]), next_request(phrase)
    if (
        phrase.part != "given"
        or any(map(callable, values))
        or phrase.get("count", len(values)) != len(values)
    ):
        raise Unclear
    if "field" in phrase:
        said = phrase["field"]
        word = draft.world.field(singular(said.name if isinstance(said, Field) else said.text)) or ""
    else:
        word = name_field(draft, collection) if "named" in phrase else ""
    for value in values:
        if not word and "by_word" not in phrase:
            raise Unclear
        fields = {word: value} if word else field_called(draft, phrase["by_word"].text, collection, value)
        set_up(phrase, collection, before, values=fields, actor=_owner(phrase))


@PRECONDITION.rule("(that | which | after it) [have] [already] be [already | still] sort:(WORD | TEXT)")
def _the_thing_asked_for_is(phrase: Phrase) -> None:
    """The end of "deleting a kiln that has already been deleted"."""
    draft = phrase.draft
    if not draft.is_open or "setup" in draft.group[0].traits or _things_so_far(draft) or phrase.joint:
        raise Unclear
    set_up(phrase, collection_meant(phrase, ""), draft.group[0], phrase["sort"].text, values={})


@ACTION.rule(
    "[<subject>] [<tries>] (<crud> | verb:(WORD | reject)) (sort:WORD | their own |"
    " [any] owner:WORD 's) <noun>"
)
def _acts_on_such_a_thing(phrase: Phrase) -> None:
    """ "Approving a submitted report" says what is there as well as what is sent."""
    draft, collection = phrase.draft, collection_meant(phrase, phrase["noun"])
    owners = [actor for actor in draft.world.actors if "owner" in phrase and actor == phrase["owner"].text]
    if draft.calls or phrase.part in ("given", "then") or ("owner" in phrase and not owners):
        raise Unclear
    sorts = [word.text for word in phrase.all("sort")]
    set_up(phrase, collection, None, *sorts, values={}, actor=next(iter(owners), None))
    if "verb" in phrase:
        action_on_a_thing(phrase)
    else:
        request_without_a_path(phrase)
