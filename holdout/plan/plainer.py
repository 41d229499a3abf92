"""Puts a criterion's tokens in plainer words."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING

from holdout.plan.english import stems
from holdout.plan.restating import reworded
from holdout.plan.synonyms import SYNONYMS

if TYPE_CHECKING:
    from holdout.plan.tokens import Token

_BEFORE_A_TIME = stems("than before after of from to until equal as around")
_NEAR = 40
_ENDS_A_DENIAL = stems("and but when if unless then , ; . :")
_DENIED_VERBS = (
    "set",
    "send",
    "include",
    "return",
    "contain",
    "expose",
    "have",
    "leak",
    "reveal",
    "redirect",
)
_STAYS = stems("still stay remain")


def in_plainer_words(tokens: list[Token]) -> list[Token]:
    plain: list[Token] = []
    at = 0
    while at < len(tokens):
        for keys, words in SYNONYMS.get(tokens[at].key, ()):
            run = tokens[at : at + len(keys)]
            if [token.key or f"`{token.text}`" for token in run] == keys and (
                words or _may_be_dropped(tokens, at, len(run))
            ):
                plain += reworded(run, words)
                at += len(run)
                if not words and run[0].follows_a_modal:
                    tokens[at] = replace(tokens[at], after=run[0].after + tokens[at].after)
                break
        else:
            plain += _as_and(tokens, at) if tokens[at].key in ("whil", "or") else [tokens[at]]
            at += 1
    return plain


def _may_be_dropped(tokens: list[Token], at: int, count: int) -> bool:
    """The "now" of "later than now" is a value, and a modal needs a later word to stand before."""
    is_a_value = tokens[at].key == "now" and at and tokens[at - 1].key in _BEFORE_A_TIME
    is_an_order = tokens[at].key == "strictly" and any(
        one.text.endswith(("ing", "between")) for one in tokens[at + 1 : at + 2]
    )
    return not (is_a_value or is_an_order) and (at + count < len(tokens) or not tokens[at].follows_a_modal)


def _as_and(tokens: list[Token], at: int) -> list[Token]:
    """A "while" or an "or" may only join two outcomes."""
    joint, before, rest = tokens[at], tokens[max(at - _NEAR, 0) : at], tokens[at + 1 : at + _NEAR]
    plain = replace(joint, text="and", key="and")
    if joint.key == "or":  # "MUST NOT set a cookie or send a header".
        verbs = [one for one in before if one.follows_a_modal or one.key in _ENDS_A_DENIAL]
        if rest and rest[0].text in _DENIED_VERBS and verbs and verbs[-1].key == "not":
            return [plain, replace(joint, text="not", key="not", after=verbs[-1].after)]
        return [joint]
    clause = [*takewhile(lambda one: one.key not in _ENDS_A_DENIAL, rest)]
    goes_on = [one.key or one.kind for one in clause[:3]]
    counts = any(re.search(r"(?i)total|count", one.text) for one in clause[:1])
    is_unchanged = any(one.text == "unchanged" for one in rest[:6])
    is_a_field = any(one.kind in ("code", "string") or re.search(r"\w[._]\w", one.text) for one in clause[:1])
    stays = is_a_field and (counts or is_unchanged or not _STAYS.isdisjoint(goes_on))
    is_demanded = any(one.follows_a_modal for one in clause)
    follows_an_outcome = any(one.key == "then" or one.follows_a_modal for one in before)
    # "..., while the manager gets 201" is one more result, and no condition.
    is_answered = len(clause) > 2 and clause[-2].text in ("gets", "receives") and clause[-1].kind == "number"
    return [plain if follows_an_outcome and (stays or is_demanded or is_answered) else joint]
