"""A deed in the app's own words, with the request that does it: "a job is enqueued via POST /jobs"."""

from holdout.plan.grammar.actors import POWERFUL_ROLES
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import ACTION
from holdout.plan.grammar.sending import begin, call_to, changes_of
from holdout.plan.routes import method_of

Category(
    "by_a_request",
    "(via | with | by | through | using | at) [sending | calling] method:METHOD [request] [to] path:PATH",
)


@ACTION.rule(
    "[<who>] [have] verb:(WORD | created) [it | thing:WORD | <payload>] <by_a_request>",
    "[<who>] [have] verb:(log | logged | sign | signed) (in | up) <by_a_request>",
    "(thing:WORD [thing:WORD] | it) [that] [have] [be] verb:(PARTICIPLE | made | sent) [up] <by_a_request>",
)
def _deed(phrase: Phrase) -> None:
    """Whether the words add to what the request says is for the soundness checks to tell."""
    draft = phrase.draft
    trails = phrase.node.start and not phrase.joint and phrase.tokens[0].key != "after"
    is_a_role = any(one.key in POWERFUL_ROLES for one in (phrase["verb"], *phrase.all("thing")))
    if (
        trails
        or is_a_role
        or phrase.part == "then"
        or draft.answered
        or phrase["verb"].after[-1:] == ("must",)
    ):
        raise Unclear
    call = call_to(method_of(phrase["method"]) or "", phrase["path"].text, phrase.span)
    call.changes = changes_of(phrase)
    begin(phrase, [call])
