"""What makes a thing that is set up "cold", "cancelled" or one "with 3 reviews"."""

from typing import Any

from holdout.plan.english import root
from holdout.plan.grammar.draft import Call, Fields, Unclear
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.resources import action_route
from holdout.plan.grammar.sealing import make, seal
from holdout.plan.operation import Operation
from holdout.plan.routes import noun_of, pattern_of

MOST_THINGS = 120


def sort_of(operation: Operation | None, word: str) -> dict[str, Any]:
    """The field that makes a kiln "cold", or a recipe "vegan"."""
    properties = (operation.schema or {}).get("properties", {}) if operation else {}
    example = operation.body if operation and isinstance(operation.body, dict) else {}
    fields: dict[str, Any] = {
        name: word for name, schema in properties.items() if word in schema.get("enum", ())
    }
    fields |= {name: word for name, value in example.items() if value == word}
    if isinstance(example.get(word), bool) or properties.get(word, {}).get("type") == "boolean":
        fields[word] = True
    if len(fields) != 1:
        raise Unclear
    return fields


def first_state(phrase: Phrase, collection: str) -> list[Fields]:
    """ "An open ticket" may be what a new one is. A guard sees whether it is."""
    operation = phrase.draft.world.operation("POST", collection)
    word = phrase["sort"].text if "sort" in phrase else ""
    documented = bool(word) and operation is not None and f"'{word}'" in str(operation.responses)
    if not (documented or word in ("open", "active", "available", "pending", "draft")) or f"'{word}'" in str(
        operation and (operation.schema, operation.body)
    ):
        return []
    return [guard(of="body", op="matches", value=f'(?i)"(status|state)"\\s*:\\s*"{word}"')]


def is_an_action(phrase: Phrase, word: str, collection: str) -> bool:
    routes = (pattern_of(one.path) for one in phrase.draft.world.operations.values() if one.method == "POST")
    done = word.endswith("ed") and any(
        route.startswith(f"{pattern_of(collection)}/{{}}/") and root(route.rpartition("/")[2]) == root(word)
        for route in routes
    )
    return done or word == "deleted"


def follow_up(phrase: Phrase, collection: str, before: Call | None) -> None:
    """What makes the thing "deleted", "cancelled" or one "with 3 reviews"."""
    draft = phrase.draft
    if "child" in phrase:
        children = draft.world.collection(phrase["child"].text) or ""
        if not pattern_of(children).startswith(f"{pattern_of(collection)}/{{}}/"):
            raise Unclear
        for _ in range(min(phrase["children"].number or 0, MOST_THINGS) if "children" in phrase else 1):
            make(draft, children, before, phrase.span)
    for word in (token.text for name in ("sort", "done") for token in phrase.all(name)):
        if not is_an_action(phrase, word, collection):
            if "done" in phrase:
                raise Unclear
            continue
        route = (
            f"{collection}/{{id}}" if word == "deleted" else action_route(draft, word, noun_of(collection))
        )
        call = Call("DELETE" if word == "deleted" else "POST", route, phrase.span, traits={"setup"})
        draft.before(before, call)
        seal(draft, call)
