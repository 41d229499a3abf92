"""Adds the request that a phrase speaks of to the draft."""

from holdout.plan.english import singular, stems
from holdout.plan.grammar.actors import SentBy, as_actor
from holdout.plan.grammar.alternatives import add_alternatives
from holdout.plan.grammar.bodies import with_literal_body
from holdout.plan.grammar.draft import Call, Change, Draft, Lasting, Span, Unclear, widened
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.placeholders import literal
from holdout.plan.routes import method_of, split_target
from holdout.plan.tokens import Token
from holdout.plan.types import ANONYMOUS, OTHER_USER, SIGNED_IN

_VERBS = {
    key: method
    for method, words in {
        "GET": "ask download get fetch fetched read retrieve retrieved view viewed list listed request"
        " requested",
        "POST": "post posted create created add added submit submitted save saved start open",
        "PUT": "put replace replaced",
        "PATCH": "patch patched update updated edit edited change changed",
        "DELETE": "delete deleted remove removed",
    }.items()
    for key in stems(words)
}


def begin(phrase: Phrase, calls: list[Call], *, alongside: bool = False) -> None:
    """Make these the latest request, or further alternatives to it."""
    draft = phrase.draft
    if not alongside:
        seal_group(draft)
        draft.group, draft.focus, draft.times, draft.answered, draft.subject = [], [], None, False, None
    for other in draft.group:
        # In "POST /a with {...} and POST /b with {...}" each has its own words. Otherwise they share them.
        other.traits |= {"settled"} if "modified" in other.traits else set()
    shared = (
        [one for one in draft.group[0].changes if isinstance(one, Lasting)]
        if draft.group and "settled" not in draft.group[0].traits
        else []
    )
    senders = [one for one in draft.group[0].changes if isinstance(one, SentBy)] if draft.group else []
    for call in calls:
        call.changes[:0] = shared or senders[:1] * (phrase.part == "when")
        call.span = widened(call.span, draft.group[0].span) if shared and draft.group[0].span else call.span
        call.changes[:0] = [change for change, _ in draft.standing]
        for _, span in draft.standing:
            call.span = widened(call.span, span)
        if phrase.part == "given":
            call.traits.add("setup")
        elif phrase.says("able") and phrase.part != "when":
            call.traits.add("unable" if phrase.says("not") else "able")
        draft.steps.append(call)
        draft.group.append(call)
    for call in calls:
        for usual, instead in draft.alternatives:
            add_alternatives(
                draft, call, [change for change in call.changes if change is not usual], [instead]
            )
    draft.alternatives = []
    draft.standing = [(change, span) for change, span in draft.standing if isinstance(change, Lasting)]


def call_to(method: str, target: str, span: Span) -> Call:
    route, query = split_target(target)
    if "*" in route or "..." in target or "…" in target:
        raise Unclear
    values: dict[str, list[str]] = {}
    for name, value in query:
        values.setdefault(name, []).append(literal(value))
    single = {name: one[0] if len(one) == 1 else one for name, one in values.items()}
    return Call(
        method, route.rstrip("/") or "/", span, query=single, slash=route != "/" and route.endswith("/")
    )


def changes_of(phrase: Phrase) -> list[Change]:
    actor = ANONYMOUS if "anonymous" in phrase else SIGNED_IN if "signed" in phrase else phrase.get("who")
    changes = [as_actor(actor)] if actor else [_as_two_rivals(phrase)] if "racers" in phrase else []
    for carried in phrase.all("modifier"):
        if isinstance(carried, list) and len(carried) > 1:
            raise Unclear
        changes += carried if isinstance(carried, list) else [carried]
    return [*changes, *(with_literal_body(token) for token in phrase.all("payload", "raw"))]


def _as_two_rivals(phrase: Phrase) -> Change:
    role = singular(phrase["racers"].text)
    alike = phrase.draft.world.actors_in_role(role) or [SIGNED_IN, OTHER_USER] * (role == "user")
    if len(alike) < 2:
        raise Unclear

    def change(draft: Draft, call: Call) -> None:
        call.actor, call.rivals, call.repeat = alike[0], alike[1:2], 2

    return change


def requests_named(phrase: Phrase) -> list[Call]:
    """The earlier requests that "the DELETE" may point back to."""
    token = phrase.own[0]
    if "the" not in token.after or not (method_of(token) or token.key in _VERBS):
        return []
    return [call for call in phrase.draft.calls if call.span and call.method == method_meant(token)]


def method_meant(token: Token) -> str:
    return method_of(token) or _VERBS.get(token.key) or token.text.upper()


def repeats_of(phrase: Phrase, call: Call) -> int:
    """ "The 11th GET" is sent after as many as the criterion has not sent yet."""
    if "place" not in phrase:
        return int(phrase.get("count") or 1)
    sent = sum(
        one.repeat for one in phrase.draft.calls if (one.method, one.route) == (call.method, call.route)
    )
    call.traits.add("last")
    return max(1, int(phrase["place"].ordinal) - sent)
