"""Outcomes that also say what is wrong with the request: "rejects a blank label", "requires a token"."""

from dataclasses import replace

from holdout.plan.grammar.actors import UNNAMED_ROLE, as_actor
from holdout.plan.grammar.alternatives import modify
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.follow_ups import again, another_case
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import OUTCOME
from holdout.plan.grammar.sending import begin
from holdout.plan.grammar.statuses import status_check
from holdout.plan.types import ANONYMOUS


@OUTCOME.rule(
    "[<app>] (reject | refuse | [not] accept) [request] <modifier> [<modifier>]"
    " [with <statuses> | '(' <statuses> ')']",
    "[<app>] (respond to | answer) (<modifier> | <who>) with <statuses>",
    "[<app>] (reject | refuse) [','] with <statuses> [','] <modifier> [<modifier>]",
)
def _rejects(phrase: Phrase) -> None:
    """ "POST /kilns MUST reject a blank label": the flaw is said in the outcome."""
    last = phrase.draft.group[-1] if phrase.draft.group else None
    if last and not phrase.draft.is_open and "flaw in outcome" in last.traits:
        another_case(phrase)
    if not phrase.draft.is_open:
        raise Unclear
    if phrase.get("who") == UNNAMED_ROLE:
        raise Unclear
    for changes in (*phrase.all("modifier"), *map(as_actor, phrase.all("who"))):
        modify(replace(phrase, joint=frozenset()), changes if isinstance(changes, list) else [changes])
    accepts = phrase.says("accept") and phrase.own[0].key != "not" and phrase.own[1].key != "not"
    phrase.expect(status_check(phrase.all("status") or ["2xx" if accepts else "4xx"]))
    phrase.draft.group[-1].traits.add("flaw in outcome")


@OUTCOME.rule(
    "[<speaker>] require (authentication | <credential>) ['(' <statuses> [otherwise] ')'"
    " | and <answers> <statuses> (without it | otherwise)]",
    "[<speaker>] not (work | succeed) without <credential> ['(' <statuses> ')']",
)
def _requires_credentials(phrase: Phrase) -> None:
    if not phrase.draft.is_open:
        raise Unclear
    modify(phrase, [as_actor(ANONYMOUS)])
    if phrase.says("not"):
        phrase.expect(status_check(["2xx"], negated=True))
    if "status" in phrase or not phrase.says("not"):
        phrase.expect(status_check(phrase.all("status") or [401]))


@OUTCOME.rule(
    "[<speaker>] (be (reachable | accessible | available | readable) (without | with no) | not (require"
    " | need))"
    " (authentication | <credential>)"
)
def _needs_no_credentials(phrase: Phrase) -> None:
    if phrase.draft.answered and [call.method for call in phrase.draft.group] == ["GET"]:
        begin(phrase, [again(phrase.draft.group[0], phrase.span)])
    if not phrase.draft.is_open:
        raise Unclear
    modify(phrase, [as_actor(ANONYMOUS)])
    phrase.expect(status_check(["2xx"]))
