"""A deed in the app's own words, before the request that does it: "a job is enqueued via POST /jobs"."""

from holdout.plan.english import same_name, singular
from holdout.plan.grammar.actors import UNNAMED_ROLE, as_actor
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.sealing import seal_group
from holdout.plan.lead_ins import lead_ins
from holdout.plan.types import ANONYMOUS


def lead_in(phrase: Phrase) -> None:
    """Whether the words add to what the request says is for the soundness checks to tell."""
    draft = phrase.draft
    sender = next(one.sender for one in lead_ins(phrase.tokens) if one.start == phrase.node.start)
    name = singular(" ".join(word.text for word in sender))
    named = [actor for actor in draft.world.actors if same_name(singular(actor), name)]
    others = phrase.own[len(sender) if named else 0 :]
    if any(draft.world.actors_in_role(singular(word.text)) for word in others):
        raise Unclear
    seal_group(draft)
    if sender:
        unnamed = ANONYMOUS if name == "guest" else UNNAMED_ROLE
        draft.standing.append((as_actor(named[0] if named else unnamed), phrase.span))
    trait = {"told"} if len(phrase.own) > len(sender) + 2 else set()
    draft.standing.append((lambda draft, call: call.traits.update(trait), phrase.span))
