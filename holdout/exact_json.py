"""JSON whose numbers keep their value: integers of any size, and decimals as `Decimal`."""

from typing import Any

import simplejson


def loads(text: str) -> Any:
    """Raises ValueError for anything but strict JSON: NaN and duplicate keys have no one meaning."""
    try:
        return simplejson.loads(
            text, use_decimal=True, allow_nan=False, object_pairs_hook=_without_duplicates
        )
    except RecursionError as error:
        raise ValueError("nested too deeply") from error
    except ArithmeticError as error:
        raise ValueError("a number is out of range") from error


def dumps(value: Any, indent: int | None = None) -> str:
    return simplejson.dumps(value, use_decimal=True, ensure_ascii=False, indent=indent)


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) != len(pairs):
        raise ValueError("an object has a duplicate key")
    return members
