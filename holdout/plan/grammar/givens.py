"""Phrases that say what is there before the request."""

from holdout.plan.grammar.actors import UNNAMED_ROLE, as_actor
from holdout.plan.grammar.assignments import with_fields
from holdout.plan.grammar.bodies import with_literal_body
from holdout.plan.grammar.draft import Call, Draft, Unclear, widened
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import ACTION, PRECONDITION
from holdout.plan.grammar.queries import table_rows
from holdout.plan.grammar.sealing import seal
from holdout.plan.grammar.sending import begin, call_to
from holdout.plan.grammar.things import collection_meant, next_request
from holdout.plan.placeholders import literal
from holdout.plan.routes import method_of
from holdout.plan.tokens import Token

Category(
    "done",
    "created | added | started | submitted | updated | renamed | changed | edited | fetched | deleted"
    " | removed",
)
Category("do", "update | rename | change | edit | fetch | read | delete | remove")
Category(
    "up", "up [and running] | online | running | started | available | healthy | ready | deployed | live"
)

Category("env", "<app> | instance | site | sandbox | platform | environment | deployment | deploy | install")
PRECONDITION.means(
    "[WORD] <env> (be | have [be]) <up> | (running | healthy | live | deployed) [WORD] <env> | sandbox"
    " | (legacy | deprecated | old) (route | path | endpoint | url)",
    None,
)


@PRECONDITION.rule("(fresh | freshly (started | deployed)) <env>")
def _the_app_is_fresh(phrase: Phrase) -> None:
    """Other criteria may have used it, which matters only to what counts its things."""
    phrase.draft.starts_fresh = True


@PRECONDITION.rule("name:WORD be (up [and running] | running | deployed | online)")
def _the_app_by_name_is_up(phrase: Phrase) -> None:
    if phrase.part != "given" or not phrase.draft.world.may_name_the_app(phrase["name"].text):
        raise Unclear


@PRECONDITION.rule(
    "[there be] following <noun> [exist] [':'] rows:TABLE",
    "there be <noun> [':'] rows:TABLE",
    "[there be] [following] <noun> [exist] [with] [':'] body:(JSON | BLOCK)",
)
def _listed_things_exist(phrase: Phrase) -> None:
    if phrase.part != "given":
        raise Unclear
    collection, before = collection_meant(phrase, phrase["noun"]), next_request(phrase)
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
    "[about:for] [new | existing | <count>] (WORD [WORD] | <noun>) [that] [have] [be] [already | just]"
    " [first]"
    " (created | added | made | registered | posted | stored | saved | started | opened | submitted | placed)"
    " (via | with | by | through | using) [sending | calling] method:METHOD [request] [to] path:PATH",
    "[<who>] [have] [first] (create | created | add | added | register | registered) [new] WORD [WORD]"
    " (via | with | by | through | using) [sending | calling] method:METHOD [request] [to] path:PATH",
    "[WORD be | it be] [then] <done> (via | with | by | through"
    " | using) method:METHOD [request] [to] path:PATH",
    "[<who>] [have] (log | logged | sign | signed) (in | up) (via | with | by | through | using | at)"
    " [sending | calling] method:METHOD [request] [to] path:PATH",
    "[<who>] [then] <do> it (via | with | by | through | using) method:METHOD [request] [to] path:PATH",
    "[existing | new | fresh] WORD (from | exist from | exist via) method:METHOD path:PATH",
)
def _created_by_a_request(phrase: Phrase) -> None:
    call = call_to(method_of(phrase["method"]) or "", phrase["path"].text, phrase.span)
    call.changes = [as_actor(phrase.get("who"))]
    bodies = sum(token.text.startswith("{") for token in phrase.tokens[phrase.node.end :][:12])
    if call.method == "GET" and phrase.says("from") and not phrase.part:
        raise Unclear  # "The average from GET /a" is a member of its response.
    trails = (
        phrase.draft.is_open
        and phrase.draft.group[0].is_worded
        and not phrase.joint
        and phrase.says("created")
    )
    if (
        trails
        or phrase.part == "then"
        or phrase.get("count", 1) > max(bodies, 1, 2 * ("twice" in phrase.draft.text))
    ):
        raise Unclear
    if "about" in phrase:
        if phrase.draft.steps:
            raise Unclear
        call.traits.add("setup")
    begin(phrase, [call])


@PRECONDITION.rule(
    "no <noun> (<exists> | yet) [yet]",
    "there be no <noun> [yet]",
    "<who> have no <noun> [yet]",
    "empty <noun> (list | collection)",
)
def _none_exist(phrase: Phrase) -> None:
    draft = phrase.draft
    collection, before = collection_meant(phrase, phrase["noun"]), next_request(phrase)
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
    "there be no WORD [with id] id:LITERAL",
    "there be no WORD [called | named] id:(WORD | TEXT)",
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
