"""Phrases that say what is there before the request."""

from typing import Any

from holdout.plan.english import singular
from holdout.plan.grammar.actors import UNNAMED_ROLE, as_actor
from holdout.plan.grammar.assignments import table_rows, with_fields
from holdout.plan.grammar.bodies import with_literal_body
from holdout.plan.grammar.draft import Call, Draft, Unclear, widened
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import ACTION, PRECONDITION
from holdout.plan.grammar.requests import begin, call_to
from holdout.plan.grammar.sealing import made, make, seal, seal_group
from holdout.plan.grammar.states import MOST_THINGS, first_state, follow_up, is_an_action, sort_of
from holdout.plan.placeholders import literal
from holdout.plan.routes import method_of, pattern_of
from holdout.plan.tokens import Token
from holdout.plan.types import SIGNED_IN

Category(
    "done",
    "created | added | started | submitted | updated | renamed | changed | edited | fetched | deleted"
    " | removed",
)
Category("do", "update | rename | change | edit | fetch | read | delete | remove")
Category("up", "up [and running] | running | started | available | healthy | ready | deployed | live")
Category(
    "exists",
    "[already] exist [already]",
    "(have | be) [already] [be] (created | added | stored | registered | submitted | saved)",
)
Category(
    "details",
    "(with | whose | having) <assignments>",
    "(named | called | titled | labelled | labeled) name:STRING",
    "(owned | created | opened | made | added) by <who>",
    "of (several | different | various) varied:NAME",
    "(belonging | that belong) to <who>",
    "(with | that have) children:(NUMBER | no) child:WORD",
    "(with | that have) child:WORD",
    "[that | which] [have] be [already] done:PARTICIPLE",
)

PRECONDITION.means("[WORD] <app> (be | have [be]) <up> | (running | healthy | live) [WORD] <app>", None)


def _next_request(phrase: Phrase) -> Call | None:
    """A precondition that is said after the request is still set up before it."""
    draft = phrase.draft
    if draft.is_open and "setup" not in draft.group[0].traits:
        return draft.group[0]
    if draft.answered and phrase.part != "given":
        raise Unclear
    seal_group(draft)
    return None


def _collection(phrase: Phrase, noun: str) -> str:
    draft = phrase.draft
    route = draft.group[0].route if draft.is_open and not noun else ""
    collection = route.rpartition("/{")[0] or draft.world.collection(noun)
    if not collection:
        raise Unclear
    return collection


def _fields(phrase: Phrase, collection: str) -> dict[str, Any]:
    values = dict(phrase.all("assignment"))
    operation = phrase.draft.world.operation("POST", collection)
    body = operation.body if operation and isinstance(operation.body, dict) else {}
    settable = {*body, *((operation and operation.schema) or {}).get("properties", ())}
    if "name" in phrase:
        names = [name for name in ("name", "title", "label") if name in settable]
        if len(names) != 1:
            raise Unclear
        values[names[0]] = literal(phrase["name"].text)
    if (
        "sort" in phrase
        and not is_an_action(phrase, phrase["sort"].text, collection)
        and not first_state(phrase, collection)
    ):
        values |= sort_of(operation, phrase["sort"].text)
    if body and not set(values) <= settable:
        raise Unclear
    return values


@PRECONDITION.rule(
    "[there be | there exist] [at least] [<count> | several]"
    " [existing | stored | saved | [newly] created | new | sort:WORD] <noun> [<details>]"
    " [[that] <exists> | created] [<details>]",
    "<who> (have | own | [have] [already] (created | added)) [at least] [<count> | several] [existing] <noun>"
    " [<details>]",
    "(for | on | of | with) existing (<noun> | id | <noun> id) [<details>]",
    "(for | on) ([same | that | one | new | newly created] <noun> [<details>] | it)",
    "with (<count> | several) <noun> (stored | created | present)",
    "<who> 's [own] <noun>",
    "(id | it) exist",
    "<noun> have <assignments>",
)
def _things_exist(phrase: Phrase) -> None:
    draft = phrase.draft
    if phrase.part != "given" and not phrase.says("exist there have own 's created for on stored"):
        raise Unclear
    collection = _collection(phrase, phrase.get("noun", ""))
    plural = "noun" in phrase and any(
        token.text.lower() != singular(token.text) == phrase["noun"] for token in phrase.own
    )
    count, values = phrase.get("count", 3 if plural else 1), _fields(phrase, collection)
    actor = phrase.get("who", None)
    if "varied" in phrase and not phrase.draft.words & {"only", "other"}:
        raise Unclear  # Only a filter's own set-up makes things that differ.
    if not 0 < count <= MOST_THINGS or actor == UNNAMED_ROLE:
        raise Unclear
    if "who" in phrase and actor is None and draft.world.actors and not draft.standing:
        actor = SIGNED_IN
    before = _next_request(phrase)
    if (
        before
        and "{" not in before.route
        and pattern_of(before.route).startswith(f"{pattern_of(collection)}/")
    ):
        raise Unclear  # The request names one by a literal id, which we cannot choose.
    if (
        before
        and phrase.says("for on")
        and not (values or actor or "done" in phrase)
        and made(draft, collection, before)
    ):
        before.span = widened(before.span, phrase.span)  # It is the one that was set up already.
        return
    for _ in range(count):
        thing = make(draft, collection, before, phrase.span, actor=actor, changes=[with_fields(values)])
        thing.twin = None
        thing.checks += first_state(phrase, collection)
        follow_up(phrase, collection, before)


@PRECONDITION.rule("[both | one] sort:WORD [<noun>] and [one] sort:WORD <noun> [exist]")
def _things_of_two_sorts(phrase: Phrase) -> None:
    collection, before = _collection(phrase, phrase["noun"]), _next_request(phrase)
    operation = phrase.draft.world.operation("POST", collection)
    if phrase.part != "given":
        raise Unclear
    for word in phrase.all("sort"):
        make(
            phrase.draft,
            collection,
            before,
            phrase.span,
            changes=[with_fields(sort_of(operation, word.text))],
        ).twin = None


@PRECONDITION.rule(
    "[there be] [<count>] <noun> with <field> <value> (',' <value>)* [','] and <value> [exist]"
)
def _things_with_these_values(phrase: Phrase) -> None:
    collection, before = _collection(phrase, phrase["noun"]), _next_request(phrase)
    name, values = phrase.draft.world.field(singular(phrase["field"].name)), phrase.all("value")
    if (
        phrase.part != "given"
        or not name
        or any(map(callable, values))
        or phrase.get("count", len(values)) != len(values)
    ):
        raise Unclear
    for value in values:
        make(phrase.draft, collection, before, phrase.span, changes=[with_fields({name: value})]).twin = None


@PRECONDITION.rule(
    "[there be] following <noun> [exist] [':'] rows:TABLE",
    "there be <noun> [':'] rows:TABLE",
    "[there be] [following] <noun> [exist] [with] [':'] body:(JSON | BLOCK)",
)
def _listed_things_exist(phrase: Phrase) -> None:
    if phrase.part != "given":
        raise Unclear
    collection, before = _collection(phrase, phrase["noun"]), _next_request(phrase)
    if "body" in phrase:
        changes = [with_literal_body(phrase["body"])]
    else:
        names, *rows = table_rows(phrase["rows"])
        if not rows or any(len(row) != len(names) for row in rows):
            raise Unclear
        cells = [[literal(Token("bare", cell, 0, 0).value) for cell in row] for row in rows]
        changes = [with_fields(dict(zip(names, row, strict=True))) for row in cells]
    for change in changes:
        call = Call("POST", collection, phrase.span, changes=[change], traits={"setup"})
        phrase.draft.before(before, call)
        seal(phrase.draft, call)
        call.twin = None


@ACTION.rule(
    "[new | existing] WORD [WORD] [that] [have] [be] [already] [first]"
    " (created | added | made | registered | posted | stored | saved)"
    " (via | with | by | through | using) [sending | calling] method:METHOD [to] path:PATH",
    "[<who>] [have] [first] (create | created | add | added | register | registered) [new] WORD [WORD]"
    " (via | with | by | through | using) [sending | calling] method:METHOD [to] path:PATH",
    "[WORD be | it be] [then] <done> (via | with | by | through | using) method:METHOD [to] path:PATH",
    "[<who>] [then] <do> it (via | with | by | through | using) method:METHOD [to] path:PATH",
    "[existing] WORD (from | exist from | exist via) method:METHOD path:PATH",
)
def _created_by_a_request(phrase: Phrase) -> None:
    call = call_to(method_of(phrase["method"]) or "", phrase["path"].text, phrase.span)
    call.changes = [as_actor(phrase.get("who"))]
    if phrase.part == "then":
        raise Unclear
    begin(phrase, [call])


@PRECONDITION.rule(
    "no <noun> (<exists> | yet) [yet]",
    "there be no <noun> [yet]",
    "<who> have no <noun> [yet]",
    "empty <noun> (list | collection)",
)
def _none_exist(phrase: Phrase) -> None:
    draft = phrase.draft
    collection, before = _collection(phrase, phrase["noun"]), _next_request(phrase)
    actor = phrase.get("who")
    if actor == UNNAMED_ROLE:
        raise Unclear
    call = Call(
        "GET", collection, phrase.span, actor=actor, traits={"setup"}, checks=[guard(of="list", op="empty")]
    )
    draft.before(before, call)
    seal(draft, call)


@PRECONDITION.rule(
    "no WORD [exist] with id id:LITERAL [exist]",
    "there be no WORD with id id:LITERAL",
    "WORD [with id] id:LITERAL not exist",
)
def _literal_id_is_unused(phrase: Phrase) -> None:
    """We cannot see to it, but the spec chose the id so that it would hold."""
    wanted = phrase["id"].text

    def change(draft: Draft, call: Call) -> None:
        call.route = call.route.replace("{id}", wanted)
        if wanted not in call.route.split("/"):
            draft.faults.append(f"nothing can see to it that {wanted} does not exist")

    if phrase.draft.is_open:
        for call in phrase.draft.group:
            call.changes.append(change)
            call.span = widened(call.span, phrase.span)
    else:
        phrase.draft.standing.append((change, phrase.span))
