"""Checks of things that are only ever text: headers, bodies, logs and page text."""

from collections.abc import Sequence

from holdout.limits import Limits
from holdout.plan.types import Check
from holdout.probe.exact import as_text, is_number
from holdout.probe.kinds import number_in
from holdout.probe.operators import NEGATIVE, SIGNS, holds, options
from holdout.probe.undecided import Undecided, every, some
from holdout.probe.wording import Seen, shown


def check_text(check: Check, readings: Sequence[str], limits: Limits) -> Seen:
    """Readings are fair ways to read one subject: a claim needs one, a denial all. None means missing."""
    if not readings:
        return Seen(check.op == "absent", "missing")
    observed = f"length {len(readings[0])}" if check.length else shown(readings[0])
    over = every if check.op in NEGATIVE else some
    try:
        return Seen(over(lambda text: _text_holds(check, text, limits), readings), observed)
    except Undecided as doubt:
        return Seen(None, observed, doubt)


def agreed(results: Sequence[Seen], observed: str) -> Seen:
    """For a header or cookie that comes more than once. Clients differ in which one they heed."""
    if len({seen.held for seen in results}) > 1:
        return Seen(None, observed, Undecided("it comes more than once, and the values disagree"))
    return results[0]


def _text_holds(check: Check, text: str, limits: Limits) -> bool:
    op, expected = check.op, check.value
    if check.items:
        raise Undecided(f"the plan asks for the elements of {check.of}, which is text", "no-surface")
    if check.length:
        return holds(op, len(text), expected, limits)
    if op in SIGNS:
        limit = number_in(expected) if isinstance(expected, str) else expected
        if is_number(limit):
            return holds(op, number_in(text.strip()), limit, limits)
    elif op == "type" and expected in ("integer", "number"):
        return holds(op, number_in(text.strip()), expected, limits)
    elif op in ("one_of", "none_of"):
        expected = [as_text(option) for option in options(expected)]
    elif op in ("equals", "not_equals"):
        expected = as_text(expected)
    return holds(op, text, expected, limits)
