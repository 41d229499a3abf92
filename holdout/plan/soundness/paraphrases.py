"""How a request carries out a precondition or an action that is told in other words than its own."""

import re
from functools import lru_cache
from itertools import takewhile
from typing import Any

from holdout.plan.english import root, roots
from holdout.plan.routes import noun_of, pattern_of
from holdout.plan.soundness import vocabulary as words
from holdout.plan.soundness.bearing import Bearing
from holdout.plan.soundness.facts import Facts
from holdout.plan.soundness.spelling import leaves, name_roots, sent_by
from holdout.plan.types import Request

# By a word of the route: the everyday verbs for it. An object may stand between a verb and its particle.
_VERBS = {
    "cancel": "call off|drop out|back out|pull out|withdraw",
    "approve": "sign off",
    "submit": "resubmit|send in|sent in|hand in|turn in",
    "check-in": "let in|admit",
    "collect": "pick up",
    "return": "give back|gave back|given back|hand back|bring back|brought back",
    "finish": "complete",
    "complete": "finish|tick off|check off",
    "pay": "settle|paid",
    "register": "sign up",
    "signup": "register",
    "login": "sign in",
    "withdraw": "withdrawn",
    "freeze": "frozen",
    "hide": "hidden",
    "bookings": "reserve",
    "loans": "lent",
    "reservations": "book",
}
_PHRASES = {name_roots(name): [roots(one) for one in verbs.split("|")] for name, verbs in _VERBS.items()}
_PLAIN_VERBS = words.GLUE.union(*words.METHOD_WORDS.values())
_ENDS_AN_OPENING = words.LOADED | {"that", "which", "and"}
_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = _MONTH_NAMES.split()
_TIMES = roots(f"date past future yesterday tomorrow {_MONTH_NAMES}")
_DATE = re.compile(r"\d{4}-(?P<month>0[1-9]|1[0-2])-\d\d|\$\{date(?:time)?:\+?(?P<days>-?[1-9]\d*)\}")
_BEFORE = re.compile(r"\bbefore it (?:is|was|has been) (\w+ed)$")
_WITH_NONE = re.compile(r"with no (\w+s)")
_NOT_YET = re.compile(
    r"(?i)\b(?:(?:no \w+|nobody) (?:has|have)(?: yet| ever)?|(?:has|have) (?:not|never)(?: yet)? been)"
    r" \w+ed(?: yet)?$"
)


def bear_paraphrase(bearing: Bearing, step: Request, facts: Facts) -> None:
    """Never for an outcome: what a route is documented to do is no proof that it does."""
    if step.method != "GET" and (not bearing.clause.names_a_request or "route" in bearing.facets):
        _bear_verb(bearing, step)
    _bear_summary(bearing, step, facts)
    _cover_contrast(bearing, step, facts)
    _bear_dates(bearing, step)
    _cover_what_it_has_none_of(bearing, step, facts)
    _cover_what_is_yet_to_happen(bearing, step, facts)
    _cover_what_is_not_done_first(bearing, step, facts)


def _bear_verb(bearing: Bearing, step: Request) -> None:
    """Such as "calls the trip off" for /cancel, and "renames" for a PATCH of the plan's own thing."""
    action = roots("cancel") if step.method == "DELETE" else name_roots(step.path.rstrip("/").split("/")[-1])
    for phrase in _PHRASES.get(action, ()):
        if phrase <= bearing.clause.words:
            bearing.offer("route", bearing.cover_words(phrase))
    if step.method in ("PUT", "PATCH", "DELETE") and "${" in step.path:
        bearing.offer("route", bearing.says(words.METHOD_WORDS[step.method]))


def _bear_summary(bearing: Bearing, step: Request, facts: Facts) -> None:
    operation = facts.operation_of(step)
    if operation and (said := opening_of(operation.summary)):
        is_its_verb = said[0] in bearing.clause.words and said[0] not in _PLAIN_VERBS
        bearing.offer("route", is_its_verb and not bearing.clause.names_a_request)
        bearing.cover_words(frozenset(said if bearing.facets else ()))


@lru_cache(maxsize=1024)
def opening_of(summary: str) -> tuple[str, ...]:
    """The roots of "Book a bike in". What follows may tell of other cases: "unless it is stolen"."""
    opening = re.split(r"[^\w' -]", summary, maxsplit=1)[0]
    return tuple(takewhile(lambda word: word not in _ENDS_AN_OPENING, map(root, opening.split())))


def _cover_contrast(bearing: Bearing, step: Request, facts: Facts) -> None:
    """ "A different report" needs two, or a request that differs from another of its kind."""
    if bearing.says("different separate"):
        makers = facts.makers_of(sent_by(step))
        for ours in (step, *makers):
            route = (ours.method, pattern_of(ours.path))
            alike = (one for one in facts.requests if (one.method, pattern_of(one.path)) == route)
            if any((sent_by(one), one.actor) != (sent_by(ours), ours.actor) for one in alike):
                bearing.cover_words("different separate")


def _bear_dates(bearing: Bearing, step: Request) -> None:
    if not bearing.says(_TIMES) or bearing.says(words.NEGATIONS):
        return
    for name, value in leaves([step.query, step.json_body, step.form]):
        if (when := _words_for_date(value)) and bearing.offer(f"field {name}", bearing.cover_words(when)):
            bearing.cover_words("day night")


def _words_for_date(value: Any) -> str:
    found = _DATE.match(value) if isinstance(value, str) else None
    if not found:
        return ""
    if found["month"]:
        return f"date {_MONTHS[int(found['month']) - 1]}"
    near = {"1": "tomorrow", "-1": "yesterday"}.get(found["days"], "")
    return f"date {near} {'past' if found['days'][0] == '-' else 'future'}"


def _cover_what_it_has_none_of(bearing: Bearing, step: Request, facts: Facts) -> None:
    """ "A customer with no orders" is true of one that has just been made, if no set-up makes an order."""
    clause = bearing.clause
    lacked = _WITH_NONE.fullmatch(clause.text) if clause.part == "given" and step.method == "POST" else None
    if not lacked or not facts.world.collection(lacked[1]):
        return
    posts = (one for one in facts.requests if one.method == "POST")
    set_up = " ".join(one.path for one in posts if not any(check.quote for check in one.checks))
    if name_roots(lacked[1]).isdisjoint(name_roots(set_up)):
        bearing.offer("none yet", bearing.cover_words(f"no {lacked[1]}"))


def _cover_what_is_yet_to_happen(bearing: Bearing, step: Request, facts: Facts) -> None:
    """ "A part that no job has used" is true of one that has just been made, and that no set-up touches."""
    clause = bearing.clause
    found = _NOT_YET.search(clause.text) if clause.part == "given" and step.method == "POST" else None
    if not found or not bearing.says(name_roots(noun_of(step.path))):
        return
    users = [one for one in facts.requests if one is not step and step in facts.makers_of(sent_by(one))]
    set_up = [one for one in users if one.method != "GET" and not any(check.quote for check in one.checks)]
    if users and not set_up:
        bearing.cover(lambda token: token.start >= clause.span[0] + found.start())


def _cover_what_is_not_done_first(bearing: Bearing, step: Request, facts: Facts) -> None:
    """ "Before it has been submitted" is true where there is a route to submit, and no step has taken it."""
    found = _BEFORE.search(bearing.clause.text) if bearing.says("before") else None
    if not found or not facts.makers_of(step.path):
        return
    verb = root(found[1])
    is_a_route = any(verb in name_roots(one.path.split("/")[-1]) for one in facts.world.operations.values())
    if is_a_route and not any(verb in name_roots(one.path) for one in (*facts.before(step), step)):
        bearing.cover(lambda token: token.start >= bearing.clause.span[0] + found.start())
