"""Full RFC 9535 queries, for paths with wildcards, `..`, slices or filters."""

from decimal import Decimal
from functools import lru_cache
from typing import Any

from jsonpath_rfc9535 import JSONPathEnvironment, JSONPathError
from jsonpath_rfc9535.filter_expressions import Expression, IntegerLiteral
from jsonpath_rfc9535.function_extensions import Search
from jsonpath_rfc9535.parse import Parser
from jsonpath_rfc9535.tokens import TokenStream

from holdout.limits import Limits
from holdout.probe.patterns import search
from holdout.probe.undecided import Undecided


def locations(document: Any, path: str, limits: Limits) -> list[tuple[str | int, ...]]:
    try:
        query = _environment(limits).compile(_with_every_member(path))
        return [node.location for node in query.finditer(_comparable(document) if "?" in path else document)]
    except JSONPathError as error:
        raise Undecided(f"the plan's JSONPath {path} cannot be used: {error}", "no-surface") from error


def _with_every_member(path: str) -> str:
    """By RFC 9535, `[?@]` takes each member. The library leaves out 0, false and the empty string."""
    return f"{path.removesuffix('[?@]')}[?@ == @]" if path.endswith("[?@]") else path


def _comparable(value: Any) -> Any:
    """Filters compare floats, so they get a copy. What they find is read from the exact original."""
    if isinstance(value, dict):
        return {key: _comparable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_comparable(item) for item in value]
    return float(value) if isinstance(value, Decimal) else value


class _BoundedSearch(Search):
    def __init__(self, form: str, seconds: float) -> None:
        self._form, self._seconds = form, seconds

    def __call__(self, string: object, pattern: object) -> bool:
        if not isinstance(string, str) or not isinstance(pattern, str):
            return False
        return search(self._form.format(pattern), string, self._seconds)


class _ExactParser(Parser):
    def parse_integer_literal(self, stream: TokenStream) -> Expression:
        """The library goes through a float, which would round a 64-bit id."""
        return IntegerLiteral(stream.current, value=int(Decimal(stream.current.value)))


class _Environment(JSONPathEnvironment):
    parser_class = _ExactParser


@lru_cache(maxsize=1)
def _environment(limits: Limits) -> JSONPathEnvironment:
    environment = _Environment()
    environment.max_recursion_depth = limits.json_depth + 1
    environment.function_extensions["search"] = _BoundedSearch("{}", limits.pattern_seconds)
    environment.function_extensions["match"] = _BoundedSearch(r"\A(?:{})\Z", limits.pattern_seconds)
    return environment
