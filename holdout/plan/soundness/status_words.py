"""How a check of the status bears on a clause: by its number, or by the fixed table."""

from holdout.plan.english import root, roots
from holdout.plan.soundness import vocabulary as words
from holdout.plan.soundness.bearing import Bearing
from holdout.plan.soundness.clauses import Clause, word_of
from holdout.plan.statuses import all_in_class, statuses_of
from holdout.plan.types import Check, Request, Step

BY_ITS_CLASS = "status class"
"""The facet of "is rejected" on a check for 422. It does not ground the number."""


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
    if bearing.facets:
        bearing.cover_words(words.REFUSED if all_in_class(statuses, "4") else words.SUCCEEDED)
        bearing.cover_words("equal one become eventually always again afterwards")
    if isinstance(step, Request) and step.method == "GET" and "${" in step.path and check.op != "none_of":
        _bear_read_back(bearing, statuses)


def _cover_table_words(bearing: Bearing, status: str) -> bool:
    said = [phrase for phrase in words.STATUS_BY_WORDS.get(status, ()) if _has_phrase(bearing.clause, phrase)]
    return bearing.cover_words(" ".join(said))


def _has_phrase(clause: Clause, phrase: str) -> bool:
    if not roots(phrase) <= clause.words:
        return False
    return f" {' '.join(map(root, phrase.split()))} " in f" {' '.join(map(word_of, clause.tokens))} "


def _bear_read_back(bearing: Bearing, statuses: list[str]) -> None:
    """On a GET of the thing, "gone" and "no longer exists" are 404, and "still there" is a success."""
    denied = bearing.says(words.NEGATIONS)
    gone = bearing.says(words.THERE if denied else words.GONE)
    there = bearing.says(words.GONE if denied else words.THERE)
    if (all_in_class(statuses, "404", "410") and gone) or (
        all_in_class(statuses, "2") and there and not gone
    ):
        bearing.offer("read back")
        bearing.cover_words(words.THERE | words.GONE | words.NEGATIONS)
        bearing.cover_words("can longer afterwards later anymore any more id")


def _bear_ability(bearing: Bearing, statuses: list[str]) -> None:
    """ "Can book" is a success, and "cannot book" a refusal."""
    clause = bearing.clause
    able = bearing.says("can able") or any(token.text.endswith(("able", "nnot")) for token in clause.tokens)
    denied = bool(
        words.NEGATIONS
        & (
            clause.words
            | (clause.previous.words if clause.previous and clause.joint == "must" else clause.words)
        )
    )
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
        bearing.cover_words(words.NEGATIONS | roots("can able"))
