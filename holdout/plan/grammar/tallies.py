"""Outcomes that a list's length shows: "nothing is stored", "only one kiln is created"."""

import re

from holdout.plan.grammar.draft import Call, Draft, Unclear
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.phrases import OUTCOME
from holdout.plan.grammar.readbacks import check_noun
from holdout.plan.grammar.reads import (
    read_of,
)
from holdout.plan.grammar.sealing import can_make, valid_body
from holdout.plan.statuses import all_in_class

# A list of one of these lengths may be only the first page, so its length counts nothing.
NOT_A_FULL_PAGE = guard(of="list", length=True, op="none_of", value=[10, 20, 25, 30, 50, 100])


@OUTCOME.rule(
    "(nothing | no [new] <noun>) [be | get] (stored | saved | created | added)",
    "<thing> <isnt> (stored | saved | created | added)",
    "not be (stored | saved | created | added)",
    "[<app>] (store | save | create) (nothing | no [new] <noun>)",
    "[<app>] not (store | save | create) (<thing> | anything)",
)
def _nothing_is_stored(phrase: Phrase) -> None:
    for call in phrase.answered():
        before, after = _lists_around(phrase, call)
        count = phrase.draft.capture(before, "count", "count")
        # A list that keeps its length may yet have had an item replaced, or pushed off its page.
        the_same = guard(of="list", op="equals", value=phrase.draft.capture(before, "list", "list:$"))
        phrase.expect(
            {"of": "list", "length": True, "op": "equals", "value": count},
            NOT_A_FULL_PAGE,
            the_same,
            of=after,
        )
        _give_a_twin(phrase.draft, call)


@OUTCOME.rule(
    "[only | exactly | just] <count> [new] <noun> (be | get) (stored | saved | created | added)",
    "[<app> | it] create [[only | exactly | just] <count>] [new] <noun>",
)
def _so_many_are_stored(phrase: Phrase) -> None:
    calls = phrase.answered()
    is_uncounted = "count" not in phrase and (calls[0].repeat > 1 or phrase.own[-1].text.endswith("s"))
    if len(calls) > 1 or len(phrase.draft.worded_calls) > 1 or is_uncounted or phrase.draft.times is not None:
        raise Unclear
    before, after = _lists_around(phrase, calls[0])
    count = phrase.draft.capture(before, "count", "count")
    grown = {"of": "list", "length": True, "op": "equals", "value": count, "plus": phrase.get("count", 1)}
    phrase.expect(grown, NOT_A_FULL_PAGE, of=after)


def _lists_around(phrase: Phrase, call: Call) -> tuple[Call, Call]:
    check_noun(phrase, call)
    draft = phrase.draft
    if call.method != "POST" or not draft.world.operation("GET", call.route):
        raise Unclear
    before, after = (read_of(draft, call, call.route, call.path) for _ in range(2))
    draft.before(call, before)
    draft.after(call, after)
    return before, after


def _give_a_twin(draft: Draft, call: Call) -> None:
    """The list is counted again after the valid twin, to show that it can grow."""
    is_its_bodys_fault = all_in_class(call.statuses, "400", "422") and isinstance(call.body, dict)
    if (
        is_its_bodys_fault
        and not (call.twin or call.form or "{" in call.route)
        and can_make(draft, call.route)
    ):
        body = valid_body(draft, call)
        if body and not re.search(r"(?<!\$)\{\w+\}", str(body)):  # It would need set-up of its own.
            call.twin = {"json_body": body}
