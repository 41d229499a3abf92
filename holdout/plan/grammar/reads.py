"""The further requests that look at what an earlier one did."""

import re
from dataclasses import replace

from holdout.plan.english import singular
from holdout.plan.grammar.draft import Act, Call, Draft, Unclear
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.sealing import id_of
from holdout.plan.routes import noun_of, pattern_of
from holdout.plan.statuses import all_in_class
from holdout.plan.types import SIGNED_IN
from holdout.plan.world import credentials_in

CAN_LOOK = guard(of="status", op="none_of", value=[401, 403, 405])


def _reader(draft: Draft, call: Call) -> str | None:
    """Whoever was refused may be unable to look, so the owner does."""
    if not all_in_class(call.statuses, "401", "403", "404") or call.actor is None:
        return call.actor
    return next((one.actor for one in draft.earlier(call) if one.method == "POST"), None) or SIGNED_IN


def read_of(draft: Draft, call: Call, route: str, path: str) -> Call:
    return Call("GET", route, path=path, actor=_reader(draft, call), headers=credentials_in(call.headers))


def is_item(call: Call) -> bool:
    return call.route.endswith("}") or (
        call.method in ("PUT", "PATCH", "DELETE") and call.route.count("/") > 1
    )


def collection_about(call: Call) -> str:
    return call.route.rpartition("/")[0] if is_item(call) else call.route


def item_routes(draft: Draft, collection: str) -> dict[str, str]:
    """By method, the routes of one thing that is made here. /books/{id}/notes may have /notes/{id}."""
    items = [one for one in draft.world.operations.values() if one.path.endswith("}")]
    own = [one for one in items if pattern_of(one.path) == f"{pattern_of(collection)}/{{}}"]
    alike = [one for one in items if noun_of(one.path.rpartition("/")[0]) == noun_of(collection)]
    return {one.method: one.path for one in own or (one for one in alike if one.path.count("{") == 1)}


def item_read(draft: Draft, call: Call) -> Call:
    """A GET of the one thing that the call made or acted on."""
    if is_item(call):
        if "unknown:" in call.path:
            raise Unclear
        read = read_of(draft, call, call.route, call.path)
    elif call.method == "POST":
        if not (route := item_routes(draft, call.route).get("GET")):
            raise Unclear
        collection, _, name = route.rstrip("}").rpartition("/{")
        collection = call.path.rstrip("/") if "{" in collection else collection
        read = read_of(draft, call, route, f"{collection}/{id_of(draft, call, name)}")
    else:
        raise Unclear
    return read


def is_an_action(call: Call) -> bool:
    return call.method == "POST" and bool(re.search(r"\}/[\w-]*[^s\W]$", call.route))


def sets_a_state(call: Call) -> bool:
    return call.method != "GET" and call.route.endswith(("}/status", "}/state"))


def without_its_action(call: Call) -> Call:
    """POST /kilns/{id}/retire is about the kiln."""
    if not (is_an_action(call) or sets_a_state(call)):
        return call
    return Call("PATCH", call.route.rpartition("/")[0], path=call.path.rpartition("/")[0])


def noun_about(call: Call) -> str:
    return noun_of(collection_about(without_its_action(call)))


def latest_about(draft: Draft, noun: str, before: Call | None = None) -> Call:
    """The last request that made or acted on one such thing."""
    for call in draft.earlier(before) if before else reversed(draft.calls):
        is_about_one = is_item(call) or (call.method == "POST" and not call.refused)
        if (
            is_about_one
            and (noun or "child" not in call.traits)
            and noun in ("", noun_about(call))
            and "unknown:" not in call.path
        ):
            return call
    raise Unclear


def names_several(phrase: Phrase, noun: str) -> bool:
    return any(one.kind == "word" and singular(one.text) == noun != one.text.lower() for one in phrase.own)


def look_at(phrase: Phrase, noun: str, *, always: bool = False) -> None:
    """Where the response cannot show the thing, what follows is said of a GET of it."""
    draft, call = phrase.draft, phrase.answered()[-1]
    shows_nothing = always or call.refused or call.method == "DELETE" or "204" in call.statuses
    if not noun or not (shows_nothing or (noun != noun_about(call) and call.method != "GET")):
        return
    if names_several(phrase, noun):
        raise Unclear
    read = item_read(draft, without_its_action(latest_about(draft, noun)))
    read.checks.append(guard(of="status", op="equals", value="2xx"))
    draft.steps.append(read)
    draft.group, draft.focus, draft.times = [read], [], None


def read_before_the_change(draft: Draft, read: Call) -> list[Call]:
    """The same GET before the last change or restart, to compare with; none if that made what is read."""
    change = last_change(draft, read)
    if read.method != "GET" or not change:
        return []
    if isinstance(change, Call) and change.repeat > 1 and draft.words & {"second", "again"}:
        raise Unclear  # It may count from before either time.
    between = draft.steps[draft.steps.index(change) + 1 : draft.steps.index(read)]
    set_up = [one for one in between if isinstance(one, Call) and "setup" in one.traits]
    if (
        isinstance(change, Act) and set_up
    ):  # "After a restart, a kiln made earlier ..." names them in reverse.
        draft.steps.remove(change)
        draft.after(set_up[-1], change)
    known = [one for one in draft.earlier(read) if one.sent_like is read and not one.span]
    if not known:
        known = [replace(read, span=None, capture={}, checks=[], twin=None, traits=set(), sent_like=read)]
        draft.before(change, known[0])
    return known


def last_change(draft: Draft, read: Call) -> Call | Act | None:
    changes = [step for step in draft.steps[: draft.steps.index(read)][::-1] if _changes(step)]
    change = next((step for step in changes if isinstance(step, Call)), next(iter(changes), None))
    return None if isinstance(change, Call) and _makes(change, read) else change


def _changes(step: Call | Act) -> bool:
    if isinstance(step, Act):
        return step.fields.get("action") == "restart"
    return step.is_worded and step.method != "GET"


def _makes(change: Call, read: Call) -> bool:
    is_its_parent = change.method == "POST" and read.route.startswith(f"{change.route}/")
    return is_its_parent or any(f"${{{name}}}" in read.path for name in change.capture)


def parent_that_has(phrase: Phrase, name: str) -> str | None:
    """The kiln whose `firing_count` is meant after a firing is added to it, as a firing has none."""
    call, world = next(iter(phrase.draft.group[::-1]), None), phrase.draft.world
    if not call or call.method != "POST" or "}/" not in call.route or is_an_action(call) or call.refused:
        return None
    parent, operation = call.route.rpartition("/")[0], world.operation("POST", call.route)
    if not (operation and any(operation.responses.values())) or world.type_of_field("POST", call.route, name):
        return None
    return noun_of(parent.rpartition("/")[0]) if world.type_of_field("GET", parent, name) else None
