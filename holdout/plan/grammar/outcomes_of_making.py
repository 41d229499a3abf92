"""What is said of the thing that a request makes: "MUST be created with `size` 1", "MUST NOT be created"."""

from dataclasses import replace

from holdout.plan.grammar.actors import as_actor
from holdout.plan.grammar.alternatives import modify
from holdout.plan.grammar.draft import Call, Unclear
from holdout.plan.grammar.holdings import assert_members
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import OPENING, OUTCOME
from holdout.plan.grammar.routing import collection_of
from holdout.plan.grammar.sending import begin
from holdout.plan.grammar.statuses import status_check
from holdout.plan.grammar.subjects import THING
from holdout.plan.routes import noun_of
from holdout.plan.statuses import all_in_class


@OPENING.rule("<noun> (creation | registration)", "(creation | registration) of <noun>")
def _its_making(phrase: Phrase) -> None:
    if not (collection := collection_of(phrase.draft, phrase["noun"])):
        raise Unclear
    begin(phrase, [Call("POST", collection, phrase.span)])


@OUTCOME.rule("[it | <noun>] be (created | made | added | recorded) with <members>")
def _is_made_with(phrase: Phrase) -> None:
    call = phrase.answered()[-1]
    if not any(one.follows_a_modal for one in phrase.own):
        raise Unclear  # "The kiln is created" is shown by a read of it.
    if call.method != "POST" or call.refused or phrase.get("noun", "") not in ("", noun_of(call.route)):
        raise Unclear
    assert_members(phrase, THING)


@OUTCOME.rule(
    "be (refused | denied | forbidden) (to | for) <who> (with <statuses> | '(' <statuses> ')')",
    "be (refused | denied | rejected) with <statuses> for both <who> and <who>",
)
def _is_refused_to(phrase: Phrase) -> None:
    statuses, actors = phrase.all("status"), phrase.all("who")
    if not phrase.draft.is_open or not all_in_class(map(str, statuses), "4"):
        raise Unclear
    if not {*actors} <= {*phrase.draft.world.actors, "anonymous"}:
        raise Unclear
    modify(replace(phrase, joint=frozenset()), [*map(as_actor, actors)])
    phrase.expect(status_check(statuses))
