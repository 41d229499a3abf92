"""Exact, typed comparison of JSON values: `true` is not 1, "1" is not 1, and numbers keep their value."""

from collections.abc import Hashable, Iterator
from decimal import Context, Decimal, Inexact
from typing import Any

from holdout import exact_json
from holdout.probe.undecided import Undecided, every, some

_NO_ROUNDING = Context(prec=5000, traps=[Inexact])


def is_number(value: Any) -> bool:
    return isinstance(value, int | Decimal) and not isinstance(value, bool)


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else exact_json.dumps(value)


def add(value: Any, more: Any) -> Any:
    if not (is_number(value) and is_number(more)):
        raise Undecided(f"{exact_json.dumps(more)} cannot be added to {exact_json.dumps(value)}")
    if isinstance(value, int) and isinstance(more, int):
        return value + more
    try:
        return _NO_ROUNDING.add(value, more)
    except ArithmeticError as error:
        raise Undecided("the sum has too many digits to work out exactly") from error


def identity(value: Any) -> Hashable:
    """Equal for two values exactly when they are the same JSON."""
    if isinstance(value, dict):
        return frozenset([(key, identity(item)) for key, item in value.items()])
    if isinstance(value, list):
        return tuple([identity(item) for item in value])
    return (bool, value) if isinstance(value, bool) else value


def same(actual: Any, expected: Any) -> bool:
    return bool(actual == expected) and identity(actual) == identity(expected)


def descendants(value: Any) -> Iterator[Any]:
    """Every value inside this one, at any depth."""
    waiting = [value]
    while waiting:
        parent = waiting.pop()
        if isinstance(parent, dict | list):
            children = parent.values() if isinstance(parent, dict) else parent
            yield from children
            waiting.extend(children)


def contains(actual: str | list[Any] | dict[str, Any], expected: Any) -> bool:
    if isinstance(actual, str):
        return as_text(expected) in actual
    if isinstance(actual, dict):
        if not isinstance(expected, dict):
            raise Undecided("it is an object, and the value could be meant as a key or as a member")
        return _includes(actual, expected)
    if some(lambda element: _includes(element, expected), actual):
        return True
    if isinstance(expected, list):
        return bool(expected) and _has_all(actual, expected)
    if not isinstance(expected, dict) and any(same(inner, expected) for inner in descendants(actual)):
        raise Undecided("the value is not an element, but lies inside one")
    return False


def _includes(actual: Any, expected: Any) -> bool:
    """Objects may have more members than expected, at every depth."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return every(lambda key: key in actual and _includes(actual[key], expected[key]), expected)
    if isinstance(expected, list) and isinstance(actual, list):
        if len(actual) == len(expected) and every(
            lambda pair: _includes(*pair), zip(actual, expected, strict=True)
        ):
            return True
        if 0 < len(expected) <= len(actual) and _has_all(actual, expected):
            raise Undecided("an array has the expected elements, but in another order or among others")
        return False
    return same(actual, expected)


def _has_all(actual: list[Any], expected: list[Any]) -> bool:
    return every(lambda wanted: some(lambda element: _includes(element, wanted), actual), expected)
