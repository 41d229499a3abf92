"""Finds a statement of its own inside a clause. The tables may know its words and miss its sense."""

from collections.abc import Sequence

from holdout.plan.english import is_a_participle, roots
from holdout.plan.routes import method_of
from holdout.plan.soundness.clauses import Clause
from holdout.plan.soundness.facts import Facts
from holdout.plan.soundness.vocabulary import CONDITIONS, CREDENTIALS, GLUE, LOADED, OUTSIDERS, TYPE_WORDS
from holdout.plan.tokens import Token

_LEADS_TO_A_STATEMENT = roots("that which who whose where say told tell see show confirm of :") | CONDITIONS
_SORTS = roots("empty non-empty null positive negative non-negative").union(*TYPE_WORDS.values())


def aside_in(clause: Clause, covered: set[Token], facts: Facts, *, is_alone: bool) -> list[Token]:
    """`is_alone` says that some step or check quotes this clause and nothing else."""
    tokens = clause.tokens
    for at in (at for at, verb in enumerate(tokens[1:]) if verb.text.endswith("s")):
        if _runs_into_a_request(tokens[at : at + 4]):
            return tokens[at : at + 3]
        if _is_a_passive(tokens[at : at + 3], covered):
            length, may_stand = 3, is_alone
        elif _is_a_stranger_acting(at, tokens, covered, facts):
            # Whoever opens the Given or the When is its sender: "a potter creates".
            opens_its_part = not clause.previous or clause.previous.part != clause.part
            length, may_stand = (
                2,
                not clause.late and (opens_its_part or (is_alone and clause.joint != "when")),
            )
        else:
            continue
        cuts_in = at > 0 and tokens[at - 1].root not in _LEADS_TO_A_STATEMENT
        if cuts_in or _goes_on(tokens[at + length :]) or not may_stand:
            return tokens[at : at + length]
    return []


def _runs_into_a_request(tokens: Sequence[Token]) -> bool:
    """Such as "no response is cached GET /a", even if a check happens to spell "cached"."""
    is_a_statement = len(tokens) == 4 and tokens[1].text == "is" and is_a_participle(tokens[2].text)
    return is_a_statement and tokens[3].text.isupper() and bool(method_of(tokens[3]))


def _is_a_passive(tokens: Sequence[Token], covered: set[Token]) -> bool:
    """Such as "the kiln is audited", where nothing answers for "audited"."""
    if len(tokens) < 3 or tokens[1].text not in ("is", "looks", "feels"):
        return False
    subject, _, state = tokens
    is_unknown = state.kind == "word" and state not in covered and state.root not in GLUE
    return is_unknown and bool(subject.after or subject.text == "it")


def _is_a_stranger_acting(at: int, tokens: Sequence[Token], covered: set[Token], facts: Facts) -> bool:
    """Such as "a webhook fires" or "no thread leaks", where the plan knows of no such thing."""
    subject, verb = tokens[at : at + 2]
    if not (subject.kind == verb.kind == "word" and verb.text.endswith("s") and verb.text != "status"):
        return False
    is_denied = at > 0 and tokens[at - 1].text == "no" and subject not in covered and subject.text != "longer"
    known = GLUE | facts.things
    is_a_stranger = subject.root not in known | CREDENTIALS | OUTSIDERS | LOADED and verb.root not in known
    is_a_stranger &= not (subject.root in _SORTS and verb in covered)  # "An empty tags list".
    return is_a_stranger and (is_denied or not {"a", "an"}.isdisjoint(subject.after))


def _goes_on(rest: Sequence[Token]) -> bool:
    """A second statement follows with no joint between them."""
    starts_anew = any(token.text[0].isupper() or token.text in ("it", "they") for token in rest[:1])
    return starts_anew or any(token.follows_a_modal or token.text in ("is", "are") for token in rest)
