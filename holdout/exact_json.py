"""JSON whose numbers keep their value: integers of any size, and decimals as `Decimal`."""

from decimal import Decimal
from functools import cache
from typing import Any, NoReturn

import simplejson

NotJson = simplejson.JSONDecodeError
"""The ValueError for text that is not JSON at all, as against JSON that has no one meaning."""


def loads(text: str) -> Any:
    """Raises ValueError for anything but strict JSON: NaN and duplicate keys have no one meaning."""
    try:
        return _DECODER.decode(text)
    except RecursionError as error:
        raise ValueError("nested too deeply") from error
    except ArithmeticError as error:
        raise ValueError("a number is out of range") from error


def dumps(value: Any, indent: int | None = None) -> str:
    # For an integer, setting the encoder up would be nearly all of the work.
    return str(value) if type(value) is int else _encoder(indent).encode(value)


@cache
def _encoder(indent: int | None) -> simplejson.JSONEncoder:
    return simplejson.JSONEncoder(use_decimal=True, ensure_ascii=False, indent=indent)


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) != len(pairs):
        raise ValueError("an object has a duplicate key")
    return members


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a JSON number")


_DECODER = simplejson.JSONDecoder(
    parse_float=Decimal, parse_constant=_refuse, object_pairs_hook=_without_duplicates
)
