"""Which routes tie one kind of thing to another, going by their paths and fields."""

import re

from holdout.plan.english import name_parts, root, roots, singular
from holdout.plan.keys import KEYS
from holdout.plan.operation import Operation
from holdout.plan.routes import is_named_after, noun_of
from holdout.plan.world import World

USES = roots("refer reference use list include contain appear")
"""The verbs that say no more than that one thing holds another's id."""


_MAY_BE_UNOPENED = r"(?i)'(open\w*|draft|pending|new|created|planned|scheduled|requested|proposed|inactive)'"
_LEADS_TO = re.compile(
    r"(?:(?:Marks?|Moves?) an? [^.;]* (?:as|to)|\b(?:mak(?:es|ing)|leav(?:es|ing)) it|\b[Ii]t becomes)"
    r" `?(\w+)`?(?:[.;]| \(|$)"
)
_AN_END = re.compile(r"^(from|to|source|target|destination|home|away) ")


def fields_for(operation: Operation, noun: str) -> list[str]:
    """The fields that take the id of such a thing: `kiln_id`, `kilnIds`, `kiln`, or `from_kiln_id`."""
    example = operation.body if isinstance(operation.body, dict) else {}
    words = {
        name: singular(" ".join(name_parts(name)))
        for name in (*example, *(operation.schema or {}).get("properties", {}))
    }
    ids = [name for name, said in words.items() if said.endswith(" id")]
    if len(ids) == 2 and re.search(rf"\btwo (different )?{re.escape(noun)}s\b", operation.summary):
        return ids  # As `home_id` and `away_id` are, where the route "takes two teams".
    keys = [f"{noun} {key}" for key in ("id", *KEYS)]
    return [name for name, said in words.items() if _AN_END.sub("", said) in (noun, *keys)]


def field_for(operation: Operation, noun: str) -> str | None:
    fitting = fields_for(operation, noun)
    return fitting[0] if len(fitting) == 1 else None


def routes_about(world: World, noun: str) -> list[Operation]:
    """The POSTs that take the id of such a thing, in their path or their body."""
    return [
        one
        for one in world.operations.values()
        if one.method == "POST" and (fields_for(one, noun) or noun in map(noun_of, one.path.split("/{")[:-1]))
    ]


def routes_that_do(world: World, verb: str, noun: str) -> list[Operation]:
    """Those by which such a thing is "used", "fired", "inspected" or "borrowed"."""
    verb = {"lent": "lend", "sold": "sell"}.get(verb, verb)
    return [
        one
        for one in routes_about(world, noun)
        if (root(verb) in USES and one.path.endswith("s"))
        or is_named_after(one.path, verb)
        or root(verb) in (root(noun_of(one.path).partition(" ")[0]), world.verb_for("POST", one.path))
    ]


def state_after(operation: Operation) -> str:
    """The "ready" of an action whose summary says "Mark a job as ready"; empty if it names none."""
    found = _LEADS_TO.search(operation.summary)
    return found[1] if found and "}/" in operation.path and not operation.path.endswith("s") else ""


def is_so_when_new(world: World, word: str, noun: str) -> bool:
    """A new thing is "empty" or "unpaid", if there is a route by which it would be filled or paid."""
    if word in ("unused", "empty"):
        return bool(routes_about(world, noun))
    if word == "open":  # Where that is no state's name, it is all that has not been brought to an end.
        making = world.operation("POST", world.collection(noun) or "")
        states = str(making.responses) if making else ""
        return (
            "'enum'" in states and not re.search(_MAY_BE_UNOPENED, states) and bool(routes_about(world, noun))
        )
    if word == "unpaid":
        return any(noun_of(one.path) in ("pay", "payment") for one in routes_about(world, noun))
    return bool(re.fullmatch(r"un\w+ed", word) and routes_that_do(world, word.removeprefix("un"), noun))
