"""Set-up that a request takes no notice of, or that we add to, so that the criterion would never be tried."""

import re
from collections.abc import Iterator

from holdout.plan.english import name_parts
from holdout.plan.grammar.draft import Call, Draft
from holdout.plan.grammar.sealing import refers
from holdout.plan.routes import noun_of

_IS_TAKEN = re.compile(
    r"(?is)\bGiven\b(.*?\b(?:duplicate|taken|in use|already used)\b.*?)\bWhen\b|^\W*(Duplicate [\w ]+)"
)

_A_LIMIT = re.compile(r"(?i)capacity|\b(full|quota|max|maximum|limit)\b")
_PASSES_AN_ID = re.compile(
    r"(?i)\b(with|using|substituting) the (returned `?id`?|`?id`? (I got|from|filled))"
)


def idle_set_up(draft: Draft) -> Iterator[str]:
    for call in draft.worded_calls:
        yield from _of_another_id(draft, call)
        yield from _of_another_value(draft, call)
        yield from _of_an_id_with_no_place(draft, call)
        yield from _of_a_duplicate_at_a_limit(draft, call)
    yield from _of_a_stand_in(draft)
    yield from _of_a_child_that_a_state_needs(draft)
    yield from _of_children_that_come_with_it(draft)


def _of_another_id(draft: Draft, call: Call) -> Iterator[str]:
    """After "Given a cancelled order", /orders/42 is not that one. After a plain one, it may be unknown."""
    found = re.match(r"(.*?)/([\w-]*\d[\w-]*)(?:/[a-z-]+)?$", call.path) if call.refused else None
    set_up = [one for one in draft.earlier(call) if one.span and "setup" in one.traits]
    things = [one for one in set_up if found and one.path == found[1] and "POST" not in draft.quote(one)]
    is_plain = len(set_up) == len(things) and not re.search(r"'s|\b(another|other)\b", draft.text)
    if found and things and not (is_plain and call.statuses == ["404"]):
        yield f"the thing that is set up will not have the id {found[2]}. Write {{id}} in the path"


def _of_another_value(draft: Draft, call: Call) -> Iterator[str]:
    given = _IS_TAKEN.search(draft.text)
    if not (given and isinstance(call.body, dict) and "{" in draft.quote(call)):
        return
    earlier = [one.body for one in draft.earlier(call) if isinstance(one.body, dict)]
    for name, value in call.body.items():
        is_named = set(name_parts(name)) <= set(name_parts(given[1] or given[2]))
        if is_named and all(body.get(name) != value for body in earlier):
            yield f"nothing has taken that `{name}` first. Spell out the request that does"


def _of_an_id_with_no_place(draft: Draft, call: Call) -> Iterator[str]:
    after_it = draft.text[call.span[0] :].partition("Then")[0] if call.span else ""
    sent = (f"{one.path} {one.query} {one.headers} {one.body}" for one in draft.calls)
    if _PASSES_AN_ID.search(after_it) and not any("${" in one for one in sent):
        yield "it does not say where the id goes. Write {id} there"


def _of_children_that_come_with_it(draft: Draft) -> Iterator[str]:
    """A poll that is made with three options, and is then given eight, does not have eight."""
    for parent in (one for one in draft.calls if one.method == "POST" and isinstance(one.body, dict)):
        added = [one for one in draft.calls if one.span and "setup" in one.traits and refers(one, parent)]
        for name in (name for name, value in parent.body.items() if value and isinstance(value, list)):
            if any(one.route.endswith(f"/{name}") and "POST" not in draft.quote(one) for one in added):
                yield f"it does not say whether the `{name}` that a new {noun_of(parent.route)} has count too"


def _of_a_child_that_a_state_needs(draft: Draft) -> Iterator[str]:
    """Nor does one that we gave an option, so that it could be opened."""
    children = [
        one for one in draft.calls if "setup" in one.traits and "{" in one.route and one.route[-1] == "s"
    ]
    for ours in (one for one in children if not one.span):
        if any(one.span and one.path == ours.path for one in children):
            yield f"it does not say whether its {noun_of(ours.route)}s are added before that state or after"


def _of_a_duplicate_at_a_limit(draft: Draft, call: Call) -> Iterator[str]:
    """One more that is just like the first may be refused as a duplicate, whatever room is left."""
    if call.method == "POST" and call.refused and "lent" in call.traits and _A_LIMIT.search(draft.text):
        alike = (one for one in draft.earlier(call) if (one.path, one.body) == (call.path, call.body))
        if any(call.body or one.actor == call.actor for one in alike):
            yield f"it does not say how the {noun_of(call.route)} differs from the one before. Spell both out"


def _of_a_stand_in(draft: Draft) -> Iterator[str]:
    """After "a firing for kiln 1", "the kiln" is that one and none that we made."""
    for ours in (one for one in draft.calls if "implied" in one.traits and one.method == "POST"):
        noun = noun_of(ours.route)
        is_named = re.search(rf"\b(for|and) {re.escape(noun)} [`\d]", draft.text)
        if is_named and any(refers(one, ours) for one in draft.calls):
            yield f"it does not say which {noun} is meant. Spell out its id in each request"
