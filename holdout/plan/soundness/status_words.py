"""How a check of the status bears on a clause: by its number, or by the fixed table."""

import re

from holdout.plan.english import root, roots
from holdout.plan.soundness import vocabulary as words
from holdout.plan.soundness.bearing import Bearing
from holdout.plan.soundness.clauses import Clause, word_of
from holdout.plan.soundness.spelling import name_roots
from holdout.plan.statuses import all_in_class, statuses_of
from holdout.plan.types import Check, Request, Step

BY_ITS_CLASS = "status class"
"""The facet of "is rejected" on a check for 422. It does not ground the number."""
_UNABLE = roots("not able")
_EVERYDAY = {
    "2xx": ("is fine", "go through", "went through", "let through", "is permitted", "is granted"),
    "4xx": ("is declined", "is prevented", "is barred", "not go through", "not permitted"),
}
_PHRASES = {
    status: [(phrase, roots(phrase)) for phrase in (*phrases, *_EVERYDAY.get(status, ()))]
    for status, phrases in words.STATUS_BY_WORDS.items()
}


def bear_status(bearing: Bearing, check: Check, step: Step) -> None:
    statuses = statuses_of(check.value)
    for status in statuses:
        if bearing.offer(
            f"status {status}", bearing.cover_text(status) or bearing.cover_text(status.upper())
        ):
            bearing.cover_words(words.STATUS_WORDS.get(status, frozenset()))
        bearing.offer("status in words", _cover_table_words(bearing, status))
        bearing.offer(BY_ITS_CLASS, _cover_table_words(bearing, f"{status[0]}xx"))
    bearing.offer(BY_ITS_CLASS, all_in_class(statuses, "4", "5") and bearing.cover_words("fail deny"))
    _bear_ability(bearing, statuses)
    if isinstance(step, Request) and bearing.clause.context >= _UNABLE and all_in_class(statuses, "4"):
        # One of the verbs of "not be able to add, edit or delete".
        bearing.offer(
            "deed", bearing.cover_words(words.METHOD_WORDS.get(step.method, frozenset()) - words.GLUE)
        )
    if bearing.facets:
        bearing.cover_words(words.REFUSED if all_in_class(statuses, "4") else words.SUCCEEDED)
        bearing.cover_words("equal one become eventually always again afterwards")
    if isinstance(step, Request) and step.actor:
        _bear_recipient(bearing, step.actor, statuses)
    if isinstance(step, Request) and step.method == "GET" and "${" in step.path and check.op != "none_of":
        _bear_read_back(bearing, statuses)


def _bear_recipient(bearing: Bearing, actor: str, statuses: list[str]) -> None:
    """In "200 to the manager, and 403 to ushers and to guests", each status is for those named after it."""
    clause = bearing.clause
    if not bearing.says(words.ANSWERS | {"to"}) or actor in words.ACTOR_WORDS:
        return
    told: Clause | None = clause
    while told and told.part == "then" and not any(token.number for token in told.tokens):
        told = told.previous
    figures = {token.text for token in told.tokens if token.number} if told and told.part == "then" else set()
    if not figures or figures >= set(statuses):
        named = bearing.cover_name(actor)
        bearing.offer("recipient", named and clause.words <= words.GLUE | name_roots(actor))


def _cover_table_words(bearing: Bearing, status: str) -> bool:
    clause = bearing.clause
    said = [
        text for text, own in _PHRASES.get(status, ()) if own <= clause.words and _has_phrase(clause, text)
    ]
    return bool(said) and bearing.cover_words(" ".join(said))


def _has_phrase(clause: Clause, phrase: str) -> bool:
    return f" {' '.join(map(root, phrase.split()))} " in f" {' '.join(map(word_of, clause.tokens))} "


def _bear_read_back(bearing: Bearing, statuses: list[str]) -> None:
    """On a GET of the thing, "gone" and "no longer exists" are 404, and "still there" is a success."""
    denied = bearing.says(words.NEGATIONS)
    gone = bearing.says(words.THERE if denied else words.GONE)
    there = bearing.says(words.GONE if denied else words.THERE)
    there |= not denied and bool(
        re.search(r"\b((still|be|be still) returned|be visible)\b", bearing.clause.text)
    )
    if (all_in_class(statuses, "404", "410") and gone) or (
        all_in_class(statuses, "2") and there and not gone
    ):
        bearing.offer("read back")
        bearing.cover_words(words.THERE | words.GONE | words.NEGATIONS)
        bearing.cover_words("can longer afterwards later anymore any more id")


def _bear_ability(bearing: Bearing, statuses: list[str]) -> None:
    """ "Can book" is a success, and "cannot book" a refusal."""
    clause = bearing.clause
    able = bearing.says("can able" + " may" * (clause.tokens[0].key == "only")) or any(
        token.text.endswith(("able", "nnot")) for token in clause.tokens
    )
    denied = bool(
        words.NEGATIONS
        & (
            clause.words
            | (clause.previous.words if clause.previous and clause.joint == "must" else clause.words)
        )
    )
    lead = clause.previous if clause.previous and clause.joint == "must" else clause
    denied |= lead.tokens[0].key == "only" and all_in_class(statuses, "4")  # Anyone else cannot.
    if (
        able
        and all_in_class(statuses, "4" if denied else "2")
        and all(
            token.text[0] == statuses[0][0] and len(token.text) == 3
            for token in clause.tokens
            if token.number
        )
    ):
        bearing.by_meaning = bearing.offer(BY_ITS_CLASS)
        bearing.cover_words(words.NEGATIONS | roots("can able may"))
