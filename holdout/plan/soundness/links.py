"""Which routes tie one kind of thing to another, going by their paths and fields."""

import re

from holdout.plan.english import name_parts, root, roots, singular
from holdout.plan.operation import Operation
from holdout.plan.routes import is_named_after, noun_of
from holdout.plan.world import World

USES = roots("refer reference use list include contain appear")
"""The verbs that say no more than that one thing holds another's id."""


def field_for(operation: Operation, noun: str) -> str | None:
    """The one field that takes the id of such a thing: `kiln_id`, `kilnIds` or `kiln`."""
    example = operation.body if isinstance(operation.body, dict) else {}
    names = {*example, *(operation.schema or {}).get("properties", {})}
    fitting = [name for name in names if singular(" ".join(name_parts(name))) in (noun, f"{noun} id")]
    return fitting[0] if len(fitting) == 1 else None


def routes_about(world: World, noun: str) -> list[Operation]:
    """The POSTs that take the id of such a thing, in their path or their body."""
    return [
        one
        for one in world.operations.values()
        if one.method == "POST" and (field_for(one, noun) or noun in map(noun_of, one.path.split("/{")[:-1]))
    ]


def routes_that_do(world: World, verb: str, noun: str) -> list[Operation]:
    """Those by which such a thing is "used", "fired", "inspected" or "borrowed"."""
    return [
        one
        for one in routes_about(world, noun)
        if (root(verb) in USES and one.path.endswith("s"))
        or is_named_after(one.path, verb)
        or root(verb) in (root(noun_of(one.path).partition(" ")[0]), world.verb_for("POST", one.path))
    ]


def state_after(operation: Operation) -> str:
    """The "ready" of an action whose summary says "Mark a job as ready"; empty if it names none."""
    found = re.search(r"(?:Marks?|Moves?) an? [^.;]* (?:as|to) `?(\w+)`?(?:[.;]| \(|$)", operation.summary)
    return found[1] if found and "}/" in operation.path and not operation.path.endswith("s") else ""
