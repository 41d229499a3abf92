"""One request with a result for each of several senders: "403 for a guest, but the potter gets 200"."""

from dataclasses import replace

from holdout.plan.grammar.actors import UNNAMED_ROLE, as_actor
from holdout.plan.grammar.alternatives import modify
from holdout.plan.grammar.comparisons import assert_of
from holdout.plan.grammar.draft import Call, Lasting, Unclear, widened
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import ACTION, OPENING, OUTCOME, SELECTOR
from holdout.plan.grammar.resources import call_for
from holdout.plan.grammar.routing import collection_of, is_making, item_route, route_of_a_verb
from holdout.plan.grammar.sealing import seal
from holdout.plan.grammar.sending import begin, call_to, method_meant
from holdout.plan.grammar.statuses import status_check
from holdout.plan.grammar.subjects import JSON
from holdout.plan.grammar.things import things_so_far
from holdout.plan.statuses import all_in_class

Category("for_whom", "(for | to) <who> ['s [token]]")


def _send_as(phrase: Phrase, last: Call, actor: str | None) -> None:
    """The last request again, from someone else."""
    if actor in (None, UNNAMED_ROLE, last.actor) or last.actor is None or last.repeat > 1:
        raise Unclear
    call = Call(last.method, last.route, widened(last.span, phrase.span), slash=last.slash)
    call.query, call.headers = dict(last.query), dict(last.headers)
    call.changes = [*(one for one in last.changes if not isinstance(one, Lasting)), as_actor(actor)]
    begin(phrase, [call])


@OUTCOME.rule(
    "<who> (get | receive | be (refused | rejected) with) <statuses> [for (same (url | request) | it)]",
    "(<who> (not [be able to] | be (refused | rejected)) | not (by | for | to) <who>) '(' <statuses> ')'",
)
def _someone_else_gets(phrase: Phrase) -> None:
    """One of the two is turned away. Else "and the admin gets 404" may be of a later read."""
    draft, statuses = phrase.draft, [*map(str, phrase.all("status"))]
    if not (draft.answered and len(draft.group) == 1 and phrase.joint & {"and", "but", ";", ","}):
        raise Unclear
    last = draft.group[0]
    barred = ("401", "403", "404") if last.method == "GET" or last.refused else ("401", "403")
    pairs = ((statuses, last.statuses), (last.statuses, statuses))
    if not any(all_in_class(one, *barred) and all_in_class(other, "2", "401", "403") for one, other in pairs):
        raise Unclear
    if not last.is_worded or "then" in phrase.joint:
        raise Unclear
    _send_as(phrase, last, phrase["who"])
    phrase.expect(status_check(phrase.all("status")))


@OUTCOME.rule("be (readable | accessible | available) (by | for | to) <who> '(' <statuses> ')'")
@OUTCOME.rule("<who> can '(' <statuses> ')'")
def _someone_may(phrase: Phrase) -> None:
    draft = phrase.draft
    if not draft.group and len(things := things_so_far(draft)) == 1 and phrase.own[0].follows_a_modal:
        route = item_route(draft, things[0].route, "GET", spelled_out=False)
        begin(phrase, [Call(*route, phrase.span)])
    if not draft.group or not all_in_class(map(str, phrase.all("status")), "2"):
        raise Unclear
    if draft.answered:
        _someone_else_gets(phrase)
        return
    if phrase["who"] not in draft.world.actors or [one.method for one in draft.group] != ["GET"]:
        raise Unclear
    modify(replace(phrase, joint=frozenset()), [as_actor(phrase["who"])])
    phrase.expect(status_check(phrase.all("status")))


@OUTCOME.rule(
    "<carries> <field> [<said>] <value> <for_whom>"
    " (<and> [with] [<field>] [<said>] <value> <for_whom>)* (<and> | but) [with] [<field>] [<said>] <value>"
    " <for_whom>"
)
def _a_value_for_each(phrase: Phrase) -> None:
    draft, fields = phrase.draft, phrase.all("field")
    cases = list(zip(phrase.all("who"), phrase.all("value"), strict=True))
    if not draft.is_open or [call.method for call in draft.group] != ["GET"] or len({*fields}) != 1:
        raise Unclear
    if (
        any(who not in draft.world.actors or callable(value) for who, value in cases)
        or draft.group[0].changes
    ):
        raise Unclear
    for who, value in cases:
        if draft.is_open:
            modify(replace(phrase, joint=frozenset()), [as_actor(who)])
        else:
            _send_as(phrase, draft.group[0], who)
        assert_of(phrase, JSON.member(fields[0]), [{"op": "equals", "value": value}])
    draft.subject = None


@OPENING.rule("only <who> (can | may | be able to) <action>")
def _only_this_role_may(phrase: Phrase) -> None:
    """Each other role tries first, while there is still something to do."""
    draft, allowed = phrase.draft, phrase["who"]
    phrase.all("action")
    if allowed not in draft.world.actors or not draft.is_open or len(draft.group) > 1:
        raise Unclear
    call, peers = draft.group[0], draft.world.actors_in_role(allowed)
    others = [one for one in draft.world.actors if one not in peers]
    if not others or any(one.kind != "mark" for one in phrase.following):
        raise Unclear
    for actor in others:
        barred = Call(
            call.method, call.route, call.span, changes=[*call.changes, as_actor(actor)], about=call.about
        )
        draft.before(call, barred)
        seal(draft, barred)
        barred.twin = {"actor": allowed}
        phrase.expect(
            guard(of="status", op="none_of", value=[400, 409, 422]), status_check(["4xx"]), of=barred
        )
    call.changes.append(as_actor(allowed))
    phrase.expect(status_check(["2xx"]))


@OUTCOME.rule(
    "(<who> (<and> <who>)* | all:((anyone | everyone) else | [all] other [role | user])) [both | each]"
    " (get | receive)"
    " <statuses>"
)
def _the_barred_get(phrase: Phrase) -> None:
    """It narrows what "only the manager can" has said of them."""
    draft, statuses = phrase.draft, phrase.all("status")
    barred = [
        one for one in draft.worded_calls if one.statuses == ["4xx"] and one.twin and "actor" in one.twin
    ]
    if "all" not in phrase:
        barred = [one for one in barred if one.actor in phrase.all("who")]
    if len(barred) < max(len(phrase.all("who")), 1) or not all_in_class(map(str, statuses), "403", "404"):
        raise Unclear
    for call in barred:
        call.span = widened(call.span, phrase.span)
        phrase.expect(status_check(statuses), of=call)


@ACTION.rule("<who> not be able to deed:WORD (',' deed:WORD)* <or> deed:WORD <noun>")
def _can_do_none_of_these(phrase: Phrase) -> None:
    draft, calls = phrase.draft, []
    collection = collection_of(draft, phrase["noun"])
    if not collection or draft.group or phrase.part:
        raise Unclear
    for verb in phrase.all("deed"):
        if is_making(draft, verb.text, collection):
            route = "POST", collection
        elif method_meant(verb) in ("GET", "PATCH", "DELETE"):
            route = item_route(draft, collection, method_meant(verb), spelled_out=False)
        else:
            route = route_of_a_verb(draft, verb.text, [], phrase["noun"])
        calls.append(call_for(phrase, *route))
    begin(phrase, sorted(calls, key=lambda call: call.method == "DELETE"))


@ACTION.rule(
    "<who> and [then] <who> [each | both] [<send>] method:METHOD path:PATH",
    "method:METHOD path:PATH <sent> by <who> and [then] by <who>",
)
def _sent_by_two(phrase: Phrase) -> None:
    """An outcome is of both, unless it names one of them."""
    actors = phrase.all("who")
    if phrase.part != "when" or not {*actors} <= {*phrase.draft.world.actors} or actors[0] == actors[1]:
        raise Unclear
    calls = [call_to(method_meant(phrase["method"]), phrase["path"].text, phrase.span) for _ in actors]
    for call, actor in zip(calls, actors, strict=True):
        call.changes, call.traits = [as_actor(actor)], {"one of two senders"}
    begin(phrase, calls)


@SELECTOR.rule("<who>")
def _one_of_two_senders(phrase: Phrase) -> None:
    if not (calls := [one for one in phrase.draft.calls if "one of two senders" in one.traits]):
        raise Unclear
    phrase.answered()
    phrase.draft.focus = [one for one in calls if one.actor == phrase["who"]]
    if not phrase.draft.focus:
        raise Unclear
    phrase.draft.subject = None
