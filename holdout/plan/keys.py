"""Things that go by a slug, a code or the like, and have no id."""

from holdout.plan.english import name_parts
from holdout.plan.routes import noun_of, pattern_of
from holdout.plan.shapes import members_of
from holdout.plan.world import World

KEYS = ("slug", "code", "key", "sku", "handle", "username")
# Anything may have a `code` of its own, so these say nothing of whose it is.
_COMMON = ("id", "slug", "code", "key", "name")


def key_of(world: World, collection: str) -> str:
    """The member that tells the things made here apart, going by the documented answer to their POST."""
    members = _members_of_one(world, collection)
    noun = name_parts(noun_of(collection))
    if not members or any(name_parts(name) in (["id"], [*noun, "id"]) for name in members):
        return "id"
    items = (one.path for one in world.documented if pattern_of(one.path) == f"{pattern_of(collection)}/{{}}")
    parameters = [name_parts(path.rpartition("{")[2])[-1:] for path in items]
    names = [*(one[0] for one in parameters if one), *KEYS]
    return next((name for name in names if name in members or name == "id"), "id")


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
