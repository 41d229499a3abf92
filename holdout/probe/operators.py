"""What each operator says of one value that is there."""

from typing import Any

from holdout.limits import Limits
from holdout.probe.exact import as_text, contains, is_number, same
from holdout.probe.kinds import is_kind
from holdout.probe.ordering import sign
from holdout.probe.patterns import search
from holdout.probe.undecided import Undecided, some

NEGATIVE = frozenset({"not_equals", "none_of", "not_contains", "absent"})
SIGNS = {"lt": (-1,), "le": (-1, 0), "gt": (1,), "ge": (0, 1)}


def holds(op: str, actual: Any, expected: Any, limits: Limits) -> bool:
    match op:
        case "present" | "absent":
            return op == "present"
        case "equals" | "not_equals":
            return same(actual, expected) == (op == "equals")
        case "one_of" | "none_of":
            return any(same(actual, option) for option in options(expected)) == (op == "one_of")
        case "empty" | "not_empty":
            return actual is not None and (actual in ("", [], {})) == (op == "empty")
        case "contains" | "not_contains":
            return isinstance(actual, str | list | dict) and contains(actual, expected) == (op == "contains")
        case "type":
            return some(
                lambda kind: is_kind(actual, kind), expected if isinstance(expected, list) else [expected]
            )
        case "matches" | "starts_with" | "ends_with":
            return _text_holds(op, actual, as_text(expected), limits)
        case "schema":
            return violation(actual, expected, limits) is None
    if op not in SIGNS:
        raise Undecided(f"the plan applies `{op}` to something that is not a list", "no-surface")
    return sign(actual, expected) in SIGNS[op]


def options(expected: Any) -> list[Any]:
    if not isinstance(expected, list) or not expected:
        raise Undecided("the plan gives no list of alternatives", "no-surface")
    return expected


def violation(actual: Any, schema: Any, limits: Limits) -> str | None:
    from holdout.probe.schema import first_violation

    return first_violation(actual, schema, limits.pattern_seconds)


def _text_holds(op: str, actual: Any, expected: str, limits: Limits) -> bool:
    if is_number(actual) and _text_holds(op, as_text(actual), expected, limits):
        raise Undecided("its digits fit, but it is a number and not a string")
    if not isinstance(actual, str):
        return False
    if op == "matches":
        return search(expected, actual, limits.pattern_seconds)
    return actual.startswith(expected) if op == "starts_with" else actual.endswith(expected)
