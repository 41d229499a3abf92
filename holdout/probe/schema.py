"""Validation against a JSON Schema. No `$ref` is fetched, and every pattern has a time limit."""

from collections.abc import Iterator
from typing import Any

from jsonschema import Draft202012Validator, SchemaError, ValidationError, validators
from referencing import Registry
from referencing.exceptions import Unresolvable

from holdout.probe.exact import descendants, identity
from holdout.probe.kinds import is_kind, moment_in
from holdout.probe.patterns import search
from holdout.probe.undecided import Undecided

Errors = Iterator[ValidationError]


def first_violation(value: Any, schema: Any, pattern_seconds: float) -> str | None:
    def pattern(_: Any, wanted: str, instance: Any, __: Any) -> Errors:
        if isinstance(instance, str) and not search(wanted, instance, pattern_seconds):
            yield ValidationError(f"{instance!r} does not match {wanted}")

    draft = validators.validator_for(schema, Draft202012Validator) if isinstance(schema, dict) else None
    if draft is None:
        raise Undecided("the plan's schema is not an object", "no-surface")
    # A `$schema` that a `$ref` leads back to would switch to the library's own, unbounded keywords.
    schema = {key: part for key, part in schema.items() if key != "$schema"}
    _try_key_patterns(value, schema, pattern_seconds)
    keywords = {"pattern": pattern, "uniqueItems": _unique_items, "format": _format}
    bounded = validators.extend(draft, keywords)  # type: ignore[no-untyped-call]
    try:
        draft.check_schema(schema)
        error = next(bounded(schema, registry=Registry()).iter_errors(value), None)
    except SchemaError as fault:
        raise Undecided(f"the plan's schema is not valid: {fault.message}", "no-surface") from fault
    except Unresolvable as fault:
        raise Undecided(f"the schema refers to {fault.ref}, which is not in it", "no-surface") from fault
    except (RecursionError, ArithmeticError) as fault:
        raise Undecided("the value is too deep or too large to validate") from fault
    return None if error is None else f"{error.json_path}: {error.message}"


def _try_key_patterns(value: Any, schema: dict[str, Any], seconds: float) -> None:
    """The library runs `patternProperties` with no time limit, so each is first run with one."""
    parts = [part for part in (schema, *descendants(schema)) if isinstance(part, dict)]
    for pattern in {pattern for part in parts for pattern in part.get("patternProperties") or ()}:
        for inner in (value, *descendants(value)):
            for key in inner if isinstance(inner, dict) else ():
                search(pattern, key, seconds)


def _unique_items(_: Any, wanted: bool, instance: Any, __: Any) -> Errors:
    if wanted and isinstance(instance, list) and len(set(map(identity, instance))) < len(instance):
        yield ValidationError("has elements that are not unique")


def _format(_: Any, name: str, instance: Any, __: Any) -> Errors:
    if not isinstance(instance, str) or name not in ("uuid", "date", "date-time", "email"):
        return
    if not (len(instance) == 10 and moment_in(instance) if name == "date" else is_kind(instance, name)):
        yield ValidationError(f"{instance!r} is not a {name}")
