"""One field on both sides of its limit: "accepted at 40 characters (201) and refused at 41 (422)"."""

from dataclasses import replace
from decimal import Decimal
from typing import Any

from holdout.plan.english import stems
from holdout.plan.grammar.alternatives import modify
from holdout.plan.grammar.draft import Call, Change, Unclear, widened
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import OPENING, OUTCOME
from holdout.plan.grammar.routing import collection_of, settable
from holdout.plan.grammar.sending import begin
from holdout.plan.grammar.spoiling import flaw_in
from holdout.plan.grammar.states import make_afresh
from holdout.plan.grammar.statuses import status_check
from holdout.plan.routes import method_of, pattern_of, split_target
from holdout.plan.statuses import all_in_class

Category("size", "[exactly] size:NUMBER [long:<characters>]")
Category("sizes", "<size> ((and | or) [at] <size>)*")
Category("verdict", "taken:(accepted | allowed) | refused:(refused | rejected)")
Category("so_answered", "with <statuses>", "'(' <statuses> ')'")


@OPENING.rule("<noun> ['s] <field>", "<field> of <noun>")
def _a_field_with_a_limit(phrase: Phrase) -> None:
    """The start of "a kiln's `label` MUST be accepted at ...", which is tried on a new kiln."""
    draft, rest = phrase.draft, phrase.tokens[phrase.node.end :]
    collection = collection_of(draft, phrase["noun"])
    is_judged = [one.key for one in rest[:1]] == ["be"] and stems("accepted allowed refused rejected") & {
        one.key for one in rest[1:2]
    }
    if not (is_judged and collection and phrase["field"].name in settable(draft, "POST", collection)):
        raise Unclear
    if {"at", "up"}.isdisjoint(one.key for one in rest[2:5]):
        raise Unclear
    begin(phrase, [Call("POST", collection, phrase.span)])


@OUTCOME.rule(
    "[be] <verdict> [<so_answered>] at <sizes> [<so_answered>]",
    "be taken:(accepted | allowed) up to <size> [<so_answered>]",
    "taken:accept <field> of <size> and <sizes> [<so_answered>]",
    "(taken:accept | refused:(refuse | reject)) [one (of | with | whose <field> be)] <sizes> [<so_answered>]",
    "[with | at | one (of | with | for)] [<field> [of]] <size> [<field>]"
    " ([be] <verdict> [<so_answered>] | <answers> <statuses>)",
    "(with | at) <size> <statuses>",
    "[<gives>] <statuses> (for | at) [one (of | with) | <field> of] <sizes> [<field>]",
    "not [at] <size> '(' <statuses> ')'",
)
def _at_this_size(phrase: Phrase) -> None:
    draft = phrase.draft
    if not draft.group or draft.group[-1].method not in ("POST", "PUT", "PATCH"):
        raise Unclear
    if "long" not in phrase and any(one.text == "one" for one in phrase.all("size")):
        raise Unclear  # It stands for the request.
    last, name = draft.group[-1], _field_meant(phrase)
    changes = [_sized(phrase, last, name, one.number) for one in phrase.all("size")]
    if not draft.is_open:
        _one_more_case(phrase, last, name)
    elif (
        last.changes
        or not (phrase.own[0].key == "be" or "field" in phrase)
        or phrase.own[0].key in ("with", "at")
    ):
        raise Unclear  # The first case of two: the request is yet to be given its value.
    modify(replace(phrase, joint=frozenset()), changes)
    statuses, verdict = phrase.all("status"), "2" if "taken" in phrase else "4" if "refused" in phrase else ""
    if statuses and verdict and not all_in_class(map(str, statuses), verdict):
        raise Unclear
    phrase.expect(status_check(statuses or [f"{verdict}xx"]))


def _field_meant(phrase: Phrase) -> str:
    """The one that it names, or else the only one that the words before it name."""
    draft, last = phrase.draft, phrase.draft.group[-1]
    before = [one.text for one in phrase.tokens[: phrase.node.start] if one.start >= (last.span or (0, 0))[0]]
    names = {one.name for one in phrase.all("field")} or {*before}
    names &= set(settable(draft, last.method, last.route))
    if len(names) != 1:
        raise Unclear
    return str(names.pop())


def _sized(phrase: Phrase, last: Call, name: str, size: Any) -> Change:
    operation = phrase.draft.world.operation(last.method, last.route)
    example = operation.body.get(name) if operation and isinstance(operation.body, dict) else None
    kinds = str(settable(phrase.draft, last.method, last.route)[name].get("type"))
    if ("integer" in kinds or "number" in kinds or _is_a_number(example)) and "long" not in phrase:
        return flaw_in(name, lambda valid: size, sure=True)
    counts_characters = "long" in phrase or "${chars:" in str((last.body or {}).get(name))
    if not counts_characters or type(size) is not int or size < 0:
        raise Unclear
    return flaw_in(name, lambda valid: f"${{chars:{size}}}" if size else "", sure=True)


def _is_a_number(value: Any) -> bool:
    return type(value) in (int, float, Decimal)


def _one_more_case(phrase: Phrase, last: Call, name: str) -> None:
    """The last request again, with all else that was said of it."""
    value = last.body.get(name) if isinstance(last.body, dict) else None
    was_sized = _is_a_number(value) or "${chars:" in str(value)
    if not (was_sized and last.statuses and last.changes and phrase.joint & {"and", "but", ";", ","}):
        raise Unclear
    make_afresh(phrase.draft, last)
    call = Call(
        last.method, last.route, widened(last.span, phrase.span), slash=last.slash, query=dict(last.query)
    )
    call.changes, call.traits = [*last.changes], last.traits & {"tentative"}
    begin(phrase, [call])


@OUTCOME.rule("(by | via | at | on | in) method:METHOD path:PATH")
def _all_by_this_route(phrase: Phrase) -> None:
    """The end of "... and refused at 41 by POST /kilns" names the route that was taken to be meant."""
    calls, route = phrase.draft.worded_calls, pattern_of(split_target(phrase["path"].text)[0])
    meant = {(call.method, pattern_of(call.route)) for call in calls}
    if len(calls) < 2 or not phrase.draft.answered or meant != {(method_of(phrase["method"]), route)}:
        raise Unclear
    if any(call.slash is not None for call in calls) or "?" in phrase["path"].text:
        raise Unclear
    calls[-1].span = widened(calls[-1].span, phrase.span)
