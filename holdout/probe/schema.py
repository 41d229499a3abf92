"""Validation against a JSON Schema. No `$ref` is fetched, and every pattern has a time limit."""

from collections.abc import Callable, Iterator
from typing import Any

from jsonschema import Draft202012Validator, SchemaError, ValidationError, validators
from referencing import Registry
from referencing.exceptions import Unresolvable

from holdout.probe.exact import identity
from holdout.probe.kinds import is_kind, moment_in
from holdout.probe.patterns import search
from holdout.probe.undecided import Undecided

Errors = Iterator[ValidationError]


def first_violation(value: Any, schema: Any, pattern_seconds: float) -> str | None:
    draft = validators.validator_for(schema, Draft202012Validator) if isinstance(schema, dict) else None
    if draft is None:
        raise Undecided("the plan's schema is not an object", "no-surface")
    # A `$schema` that a `$ref` leads back to would switch to the library's own, unbounded keywords.
    schema = {key: part for key, part in schema.items() if key != "$schema"}
    keywords = {**_pattern_keywords(pattern_seconds), "uniqueItems": _unique_items, "format": _format}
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


def _pattern_keywords(seconds: float) -> dict[str, Callable[..., Errors]]:
    """The keywords that run patterns, which the library would run with no time limit."""

    def pattern(_: Any, wanted: str, instance: Any, __: Any) -> Errors:
        if isinstance(instance, str) and not search(wanted, instance, seconds):
            yield ValidationError(f"{instance!r} does not match {wanted}")

    def by_pattern(validator: Any, schemas: dict[str, Any], instance: Any, _: Any) -> Errors:
        for key in instance if isinstance(instance, dict) else ():
            for wanted, schema in schemas.items():
                if search(wanted, key, seconds):
                    yield from validator.descend(instance[key], schema, path=key)

    def additional(validator: Any, allowed: Any, instance: Any, schema: dict[str, Any]) -> Errors:
        named, patterns = schema.get("properties", ()), schema.get("patternProperties", ())
        for key in instance if isinstance(instance, dict) else ():
            if key in named or any(search(wanted, key, seconds) for wanted in patterns):
                continue
            if allowed is False:
                yield ValidationError(f"the property {key!r} is not allowed")
            else:
                yield from validator.descend(instance[key], allowed, path=key)

    return {"pattern": pattern, "patternProperties": by_pattern, "additionalProperties": additional}


def _unique_items(_: Any, wanted: bool, instance: Any, __: Any) -> Errors:
    if wanted and isinstance(instance, list) and len(set(map(identity, instance))) < len(instance):
        yield ValidationError("has elements that are not unique")


def _format(_: Any, name: str, instance: Any, __: Any) -> Errors:
    if not isinstance(instance, str) or name not in ("uuid", "date", "date-time", "email"):
        return
    if not (len(instance) == 10 and moment_in(instance) if name == "date" else is_kind(instance, name)):
        yield ValidationError(f"{instance!r} is not a {name}")
