"""Things that go by a slug, a code or the like, and have no id."""

from collections.abc import Iterator, Mapping
from typing import Any

from holdout.plan.english import name_parts
from holdout.plan.routes import noun_of, pattern_of
from holdout.plan.shapes import members_of
from holdout.plan.world import World

KEYS = ("slug", "code", "key", "sku", "handle", "username")
# Anything may have a `code` of its own, so these say nothing of whose it is.
_COMMON = ("id", "slug", "code", "key", "name")


def key_of(world: World, collection: str) -> str:
    """The member that tells the things made here apart: by the answer to their POST, else by their route."""
    members, noun = _members_of_one(world, collection), name_parts(noun_of(collection))
    if any(name_parts(name) in (["id"], [*noun, "id"]) for name in members):
        return "id"
    names = [*_names_in_routes(world, collection), *KEYS * bool(members)]
    return next((name for name in names if name in members or name == "id" or not members), "id")


def key_for_a_field(world: World, collection: str, field: str, schema: Mapping[str, Any]) -> str:
    """A `kiln` that is a text, where ids are numbers, holds what a kiln's route takes."""
    is_no_id = schema.get("type") == "string" and world.type_of_field("POST", collection, "id") == "integer"
    is_the_noun = name_parts(field) == name_parts(noun_of(collection))
    return next(_names_in_routes(world, collection), field) if is_no_id and is_the_noun else field


def _names_in_routes(world: World, collection: str) -> Iterator[str]:
    """`slug` for /kilns/{slug} and for /kilns/{kiln_slug}."""
    noun, item = name_parts(noun_of(collection)), f"{pattern_of(collection)}/{{}}"
    for route in (one.path for one in world.operations.values() if pattern_of(one.path) == item):
        name = route.rpartition("{")[2].rstrip("}")
        *first, last = name_parts(name) or ["id"]
        if [*first, last] != noun:  # /kilns/{kiln} does not say what it takes.
            yield "id" if last.endswith("id") else last if first == noun else name


def keyed_by(world: World, field: str) -> str | None:
    """The collection that a field such as `dock_code` or `sku` names one thing of."""
    *noun, last = name_parts(field) or [""]
    if last not in KEYS or (not noun and last in _COMMON):
        return None
    posts = [one.path for one in world.documented if one.method == "POST" and one.path.endswith("s")]
    candidates = [world.collection(" ".join(noun))] if noun else posts
    fitting = [one for one in candidates if one and key_of(world, one) == last]
    return fitting[0] if len(fitting) == 1 else None


def _members_of_one(world: World, collection: str) -> set[str]:
    making = world.operation("POST", collection)
    answers = [one for status, one in making.responses.items() if status[0] == "2" and one] if making else []
    top = members_of(answers[0], answers[0].get("$defs", {})) if answers else {}
    return {*top}.union(*world.envelopes("POST", collection).values())
