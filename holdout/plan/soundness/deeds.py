"""In "a job is enqueued via POST /jobs with {...}" the author says that the request is the deed."""

from collections.abc import Sequence

from holdout.plan.english import roots
from holdout.plan.routes import method_of
from holdout.plan.soundness import vocabulary as words
from holdout.plan.soundness.claims import Claim
from holdout.plan.soundness.clauses import Clause
from holdout.plan.soundness.facts import Facts
from holdout.plan.soundness.forgiveness import is_harmless
from holdout.plan.soundness.spelling import name_roots, spells
from holdout.plan.tokens import Token, tokenize
from holdout.plan.types import Request

_MOST_WORDS = 3
_MEANS = roots("via with by through using at")
# These say who sends it, how often or how, which the request itself does not.
_SAY_MORE = (
    words.LOADED
    | words.REPEATS
    | words.TOGETHER
    | words.OUTSIDERS
    | roots("admin administrator staff manager restart poll race flood hammer spam resubmit duplicate fill")
)


def only_name_the_deed(
    left: Sequence[Token], clause: Clause, claims: Sequence[Claim], facts: Facts, body: str
) -> bool:
    tokens = clause.tokens
    means = [at for at, then in enumerate(tokens[1:]) if tokens[at].root in _MEANS and method_of(then)]
    if clause.part == "then" or clause.late or len(means) != 1 or len(left) > _MOST_WORDS:
        return False
    deed = tokens[: means[0]]
    actors = frozenset().union(*map(name_roots, facts.world.actors))
    steps = [one.step for one in claims if "route" in one.bearing.facets and isinstance(one.step, Request)]
    return (
        all(one in deed and is_harmless(one, _SAY_MORE | actors) for one in left)
        and _tells_of_a_deed(deed, tokens[means[0]], clause)
        and bool(steps)
        and all(_is_spelled_out(step, facts, body) for step in steps)
    )


def _tells_of_a_deed(deed: Sequence[Token], means: Token, clause: Clause) -> bool:
    """It opens a Given or When, or follows another request. "The cache is warm with GET /a" is no deed."""
    verbs = [at for at, one in enumerate(deed) if one.root in words.FINITE_VERBS and one.text != "been"]
    if (
        not deed
        or any(one.root in words.LOADED | _MEANS for one in deed)
        or len(verbs) > 1
        or (verbs and not deed[-1].text.endswith(("ed", "made", "sent", "up", "it", "}")))
    ):
        return False
    if clause.joint == "and":
        return bool(clause.previous and (clause.previous.names_a_request or clause.previous.joint == "with"))
    is_a_subject = not (clause.joint or verbs) and deed[-1].text.endswith("ed")
    return clause.joint in ("given", "when") or (
        not clause.previous and (is_a_subject or means.text != "with")
    )


def _is_spelled_out(step: Request, facts: Facts, body: str) -> bool:
    """Nothing that the planner chose could have to fit the words."""
    has_its_body = step.json_body is None or any(spells(token, step.json_body) for token in tokenize(body))
    makers = facts.makers_of(step.path)
    return has_its_body and not step.assumed and all(one.quote and not one.assumed for one in makers)
