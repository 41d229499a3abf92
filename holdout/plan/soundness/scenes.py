"""Clauses that only set the scene, so that no step could do anything about them."""

import re
from collections.abc import Sequence

from holdout.plan.english import root, roots
from holdout.plan.soundness import vocabulary as words
from holdout.plan.soundness.clauses import Clause, word_of, words_of
from holdout.plan.soundness.facts import Facts
from holdout.plan.soundness.forgiveness import is_harmless
from holdout.plan.soundness.spelling import name_roots, spells
from holdout.plan.tokens import tokenize
from holdout.plan.types import Request
from holdout.plan.world import World

_IS_UP = [["be", root(word)] for word in ("up", "running", "deployed", "online")]
_NAMES_OF_ROUTES = {roots("health check")} | {
    roots(f"{age} {route}")
    for age in ("legacy", "deprecated", "old")
    for route in ("route", "path", "endpoint", "url")
}
# No word may stand before the person: "a banned user" is a state.
_A_WISH = re.compile(
    r"(?i)(?P<person>\w+) (?:who |that )?(?:(?:is )?(?:in a hurry|short of time|curious)$"
    r"|(?:wants|wishes|needs to|hopes to|would like|would rather(?: not)?"
    r"|(?:is )?(?:looking for|interested in|curious about|planning|hoping to|wanting)) (?P<wish>[a-z ]+)$)"
)
_ANYONE = roots("visitor guest someone somebody person customer client caller user shopper reader")
_LONGEST_WISH = 4
# Said of what an app has been told, or of how a request is to be sent: "wants email", "wants it as CSV".
_SETTINGS = roots(
    "email notification notify notified reminder alert newsletter update digest subscribe mode theme language"
    " json xml csv html pdf gzip format"
)
_NOT_IN_A_WISH = words.LOADED - {"for"} | words.FINITE_VERBS | _SETTINGS


def asks_nothing(clause: Clause, world: World) -> bool:
    """ "The API" is only a subject, and "the stack is up" is what the env slot saw to."""
    if clause.text == "even":  # All that is left of ", even for ...".
        return True
    if clause.part == "then" or clause.names_a_request or not all(map(word_of, clause.tokens)):
        return False
    if clause.words <= words.GLUE | {"sandbox"} or (clause.joint == "and" and clause.words == {"run"}):
        return True
    first, *rest = clause.tokens
    if clause.words in _NAMES_OF_ROUTES or (clause.part == "when" and clause.words == roots("old address")):
        return True
    if clause.part == "given" and [word_of(token) for token in rest] in _IS_UP:
        return word_of(first) not in words.LOADED and (
            first.root in words.APP or world.may_name_the_app(first.text)
        )
    # The app may have a name: "the kiln service is running".
    named = (
        len(clause.tokens) > 1
        and word_of(clause.tokens[1]) in words.APP
        and first.root not in words.APP_IS_UP
    )
    said = words_of(clause.tokens[named and first.root not in words.LOADED :])
    return bool(
        said & words.APP and said & words.APP_IS_UP and said <= words.GLUE | words.APP | words.APP_IS_UP
    )


def wish_in(clauses: Sequence[Clause], facts: Facts) -> list[Clause]:
    """Such as "Given a visitor who wants electricity". No app holds a wish: it gets only the request."""
    given = [clause for clause in clauses if clause.part == "given"]
    if not given or len(facts.plan.steps) != 1 or not facts.requests:
        return []
    is_one_phrase = all(clause.joint == "for" for clause in given[1:])
    found = _A_WISH.fullmatch(" ".join(clause.text for clause in given)) if is_one_phrase else None
    return given if found and _is_carried(found, clauses, facts) else []


def _is_carried(found: re.Match[str], clauses: Sequence[Clause], facts: Facts) -> bool:
    person, step, wish = root(found["person"]), facts.requests[0], tokenize(found["wish"] or "")
    is_a_role = any(person in name_roots(actor) for actor in facts.world.actors)
    return (
        (person in name_roots(step.actor or "") if is_a_role else person in _ANYONE)
        and len(wish) <= _LONGEST_WISH
        and all(is_harmless(token, _NOT_IN_A_WISH) for token in wish)
        and _is_spelled_out(step, clauses)
    )


def _is_spelled_out(step: Request, clauses: Sequence[Clause]) -> bool:
    """It has a body or query to carry the wish, and the planner chose none of it."""
    tokens = [token for clause in clauses if clause.part == "when" for token in clause.tokens]
    if step.json_body is not None and not any(spells(token, step.json_body) for token in tokens):
        return False
    written = " ".join(token.text for token in tokens if token.kind != "word")
    return bool(step.json_body or step.query) and all(f"{name}=" in written for name in step.query)
