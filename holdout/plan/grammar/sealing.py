"""Completes a request once its words end: its body, its ids, and the set-up that they need."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any
from urllib.parse import quote

from holdout import exact_json
from holdout.plan.english import name_parts, same_name, singular
from holdout.plan.examples import valid_value
from holdout.plan.grammar.draft import Call, Draft, Span
from holdout.plan.grammar.whose_id import IS_UNKNOWN, picked_by
from holdout.plan.keys import KEYS, key_for_a_field, key_of, keyed_by
from holdout.plan.routes import noun_of, pattern_of
from holdout.plan.soundness.links import fields_for

_PARAMETER = re.compile(r"(?<!\$)\{([\w.-]+)\}")
SIGN_IN_ROUTE = re.compile(r"/(log-?in|sign-?in|sessions?|tokens?)$")
_ENDS_ITS_USE = re.compile(r"\}/(cancel|close|retire|archive|submit|finish|complete|collect|lock)$")
_TAKES_A_BODY = ("POST", "PUT", "PATCH")


def seal_group(draft: Draft) -> None:
    for call in draft.group:
        if not call.path:
            seal(draft, call)


def seal(draft: Draft, call: Call) -> None:
    for change in call.changes:
        change(draft, call)
    if call.method in _TAKES_A_BODY and call.body is None and call.text is None and not call.bodiless:
        call.body = valid_body(draft, call)
        call.traits.add("lent")
    for operation in draft.world.documented:
        if (operation.method, pattern_of(operation.path)) == (call.method, pattern_of(call.route)):
            call.supplied = operation.query.keys() - call.query.keys()
            call.query = {**operation.query, **call.query}
    call.query = {name: value for name, value in call.query.items() if value is not None}
    _fill_path(draft, call)
    call.query = fill_values(draft, call, call.query)
    call.headers = fill_values(draft, call, call.headers)
    call.body = fill_values(draft, call, call.body)
    if call.twin:
        call.twin = fill_values(draft, call, call.twin)
        call.twin = None if call.twin == {"json_body": call.body} else call.twin
    elif isinstance(call.body, dict) and "${unknown:" in (body := exact_json.dumps(call.body)):
        call.twin = {"json_body": exact_json.loads(body.replace("${unknown:", "${"))}


def valid_body(draft: Draft, call: Call) -> Any:
    """A body that the route should take, with values that no other request has; None if none is known."""
    operation = draft.world.operation(call.method, call.route)
    if (operation is None or operation.body is None) and call.method == "PUT":
        operation = draft.world.operation("POST", call.route.rpartition("/")[0])
    if operation is None or operation.body is None:
        return None
    call.form = call.form or operation.form
    body = freshened(draft, "", operation.body, draft.next_serial(), re.sub(r"/\{[^/]*$", "", operation.path))
    if isinstance(body, dict) and call.method == "POST":
        body |= _numbers_of_its_own(draft, call, body, operation.summary)
    if body == {} and call.method == "PATCH":
        return _some_change(draft, operation.schema or {})
    if SIGN_IN_ROUTE.search(call.route) and isinstance(body, dict):
        # Whoever signs in is whoever the criterion signed up.
        accounts = [
            one.body for one in draft.earlier(call) if isinstance(one.body, dict) and "password" in one.body
        ]
        return {name: accounts[0].get(name, value) for name, value in body.items()} if accounts else body
    return body


def _numbers_of_its_own(draft: Draft, call: Call, body: dict[str, Any], summary: str) -> dict[str, int]:
    """For a field of which the summary says, as of a seat's number, that it is unique."""
    names = [name for name, value in body.items() if type(value) is int]
    unique = [
        name for name in names if re.search(rf"(?i)\b{re.escape(name)}\b[^.;]* (is|be) unique", summary)
    ]
    bodies = (
        [one.body for one in made(draft, call.route, call) if isinstance(one.body, dict)] if unique else []
    )
    return {
        name: next(n for n in count(body[name]) if all(one.get(name) != n for one in bodies))
        for name in unique
    }


def _some_change(draft: Draft, schema: Mapping[str, Any]) -> dict[str, Any]:
    """After an empty PATCH anything is "unchanged". A field that is named is sent only to be refused."""
    values = {name: valid_value(name, one) for name, one in schema.get("properties", {}).items()}
    fresh = [name for name, value in values.items() if isinstance(value, str) and "${unique" in value]
    is_refused = bool(re.search(r"\b4\d\d\b", draft.text))
    fresh.sort(key=lambda name: (name in draft.text) != is_refused)
    usable = [name for name in fresh if is_refused or name not in draft.text]
    return {name: freshened(draft, name, values[name], draft.next_serial()) for name in usable[:1]}


def freshened(draft: Draft, name: str, value: Any, serial: int, route: str = "") -> Any:
    """`route` is that of the collection which the value is sent to, or to one of whose things."""
    if isinstance(value, dict):
        return {key: freshened(draft, key, item, serial, route) for key, item in value.items()}
    if isinstance(value, list):
        name = name[:-1] if len(value) == 1 and name_parts(name)[-1:] == ["ids"] else name
        return [freshened(draft, name, item, serial, route) for item in value]
    looks_like_one = type(value) is int or bool(re.search(r"uuid|^[a-z]{2,5}_[A-Za-z]*\d\w{4}", str(value)))
    is_set_up = any(
        call.span and "setup" in call.traits and noun_of(call.route) == name for call in draft.calls
    )
    may_be_an_id = name.lower().endswith("id") or looks_like_one or (is_set_up and isinstance(value, str))
    may_be_an_id |= keyed_by(draft.world, name) not in (None, route)
    collection = referred_to(draft, name) if may_be_an_id else None
    if collection and pattern_of(collection) not in draft.making and can_make(draft, collection):
        return f"{{{name}}}"
    if isinstance(value, str):
        return re.sub(r"(?<!\$)(\$\{(?:unique|number|uuid):[\w.+-]+)\}", rf"\g<1>{serial}}}", value)
    return value


def referred_to(draft: Draft, field: str) -> str | None:
    """The collection whose ids a field such as `kiln_id`, or just `kiln`, holds."""
    words = name_parts(field)
    noun = " ".join(words[:-1] if words[-1:] == ["id"] else words)
    collection = draft.world.collection(noun) if noun and noun == singular(noun) else None
    if collection or words[-1:] != ["id"] or not noun:
        return collection or keyed_by(draft.world, field)
    takers = [one for one in draft.world.documented if isinstance(one.body, dict) and field in one.body]
    nouns = (
        {noun_of(one.path) for one in draft.world.documented if one.path.endswith("s")} if takers else set()
    )
    fitting = [one for one in nouns if one and field in fields_for(takers[0], one)]
    return draft.world.collection(fitting[0]) if len(fitting) == 1 else None


def can_make(draft: Draft, collection: str) -> bool:
    operation = draft.world.operation("POST", collection)
    takes_no_body = operation and operation.responses and collection.endswith("s") and not operation.schema
    return bool(operation and (operation.body is not None or takes_no_body))


def make(draft: Draft, collection: str, before: Call | None, span: Span | None = None, **given: Any) -> Call:
    """Create one thing through its collection's POST. `given` are fields of the Call."""
    call = replace(
        Call("POST", collection, span, traits={"setup"} if span else {"setup", "implied"}), **given
    )
    draft.before(before, call)
    if not can_make(draft, collection) or pattern_of(collection) in draft.making:
        draft.faults.append(
            f"no valid body is known for POST {collection}, so a {noun_of(collection)} cannot be set up. "
            "Show one in another criterion, or pass --context"
        )
        call.path = collection
        return call
    draft.making.append(pattern_of(collection))
    seal(draft, call)
    draft.making.pop()
    return call


def made(draft: Draft, collection: str, before: Call) -> list[Call]:
    """The earlier requests that created something in this collection, the latest first."""
    return [
        call
        for call in draft.earlier(before)
        if call.method == "POST"
        and (pattern_of(call.route) == pattern_of(collection) or _is_made_elsewhere(call, collection))
        and not (call.refused or (call.twin and call in draft.group and before.method != "GET"))
    ]


def _is_made_elsewhere(call: Call, collection: str) -> bool:
    """What is made at /books/{id}/notes is also one of the /notes."""
    has_a_parent = "{" in call.route or call.route.count("/") == collection.count("/") + 2
    return has_a_parent and "{" not in collection and noun_of(call.route) == noun_of(collection)


def envelopes_of(draft: Draft, call: Call) -> list[str]:
    """The members in which a response may wrap the one thing that it is about."""
    nouns = [noun_of(segment) for segment in call.route.split("/") if segment.endswith("s")]
    names = ["data", *nouns[-1:], *draft.world.envelopes(call.method, call.route)]
    return [name for name in dict.fromkeys(names) if re.fullmatch(r"[a-z]+", name)]


def id_of(draft: Draft, thing: Call, name: str = "id") -> str:
    """A placeholder for the value of the route parameter `name` in the response that made the thing."""
    noun, words = name_parts(noun_of(thing.route)), name_parts(name)
    if words == ["id"] or words == noun:
        words = [*noun, "id"]
    names = [name, "_".join(words), words[0] + "".join(map(str.title, words[1:]))]
    if words[:-1] == noun or words[-1] == "id":
        names.append(words[-1])
    if (key := key_of(draft.world, thing.route)) != "id" and words[:-1] in (noun, []):
        names.append(key)
    names = [one for one in dict.fromkeys(names) if re.fullmatch(r"[A-Za-z_]\w*", one)] or ["id"]
    envelopes = ["$", *(f"$.{envelope}" for envelope in envelopes_of(draft, thing))]
    return draft.capture(thing, name, *(f"{envelope}.{one}" for envelope in envelopes for one in names))


def _value_for(
    draft: Draft, call: Call, name: str, collection: str | None, *, in_a_body: bool = False
) -> str:
    if name in draft.names:
        return draft.names[name]
    things = (
        [one for one in made(draft, collection, call) if not {one, call} <= {*draft.group}]
        if collection
        else []
    )
    if picked := picked_by(draft, call, name, things):
        return id_of(draft, picked)
    operation = draft.world.operation(call.method, call.route)
    ends = fields_for(operation, noun_of(collection)) if operation and collection and in_a_body else []
    if collection and name in ends and len(ends) == 2:
        return id_of(draft, _two_apart(draft, call, collection, things)[ends.index(name)])
    if chosen := [one for one in _with_their_parents(draft, call.about) if one in things]:
        return id_of(draft, chosen[0], name)
    things = _fit_for(draft, call, things, collection, in_a_body=in_a_body)
    if not things and collection and can_make(draft, collection):
        things = [make(draft, collection, call if in_a_body else _while_it_can_be(draft, collection, call))]
    worded = [one for one in draft.earlier(call) if one.span and one not in draft.group and not one.refused]
    # Another kind of thing's id would be a wrong guess. /raw/{id} names no kind.
    names_a_kind = not collection or collection.endswith("s") or len(worded) > 1
    things = things or [
        one for one in worded if "setup" not in one.traits or not (same_name(name, "id") and names_a_kind)
    ]
    if not things:
        draft.faults.append(
            f"nothing says what {{{name}}} is. Create it with an earlier request, show a valid POST "
            "in another criterion, or pass --context"
        )
        return name
    sent = things[0].body if isinstance(things[0].body, dict) else {}
    if name != "id" and isinstance(sent.get(name), str) and not collection:
        return str(sent[name])
    return id_of(draft, things[0], name)


def _fit_for(
    draft: Draft, call: Call, things: list[Call], collection: str | None, *, in_a_body: bool
) -> list[Call]:
    """Those of the things that the request may be about, the likeliest first."""
    if call.is_worded and not in_a_body:
        things.sort(key=lambda one: not one.span)  # "The kiln" is not one that only we made.
    if "own" in call.traits:
        things.sort(key=lambda one: one.actor != call.actor)
    if in_a_body and "setup" in call.traits:  # Each gets its own, as two that share one may clash.
        things = [one for one in things if one.span]
    elif in_a_body and collection and made(draft, call.route, call):  # So does "another", unless it says so.
        things = [one for one in things if one.span or _is_shared(draft, call, noun_of(collection))]
    if in_a_body and collection and call.route.endswith(("/move", "/transfer", "/reassign", "/merge")):
        things = [one for one in things if one.span][: len(things) > 1]  # Not to where it is already.
    return things


def ends_its_use(call: Call) -> bool:
    """After this, a thing takes no more children."""
    return call.method == "POST" and "setup" in call.traits and bool(_ENDS_ITS_USE.search(call.route))


def _while_it_can_be(draft: Draft, collection: str, call: Call) -> Call:
    """The crate that is taken out of a closed picking has to go in before that is closed."""
    parent = noun_of(collection.rpartition("/{")[0])
    ends = (one for one in draft.earlier(call)[::-1] if ends_its_use(one))
    return next((one for one in ends if noun_of(one.route.rpartition("/{")[0]) == parent), call)


def _two_apart(draft: Draft, call: Call, collection: str, things: list[Call]) -> list[Call]:
    """For a request that takes two things of a kind: the last two that the words made, or else ours."""
    pair = sorted(things, key=lambda one: not one.span)[:2]
    pair += [make(draft, collection, call) for _ in range(2 - len(pair))]
    return sorted(pair, key=lambda one: (not one.span, draft.steps.index(one)))


def refers(call: Call, thing: Call) -> bool:
    """Whether it has the thing's id in it."""
    return any(f"{{{name}}}" in f"{call.path} {call.query} {call.body}" for name in thing.capture)


def _with_their_parents(draft: Draft, things: list[Call]) -> list[Call]:
    return [*things, *(one for thing in things for one in draft.earlier(thing) if refers(thing, one))]


def _is_shared(draft: Draft, call: Call, noun: str) -> bool:
    """Whether a request refers to the same such thing as the one before it. Only a clash needs that."""
    if re.search(rf"(same|that) {re.escape(noun)}", draft.text):
        return True
    other = re.search(r"(?:another|second|different) (\w+)|(for|on|in|at) the same", draft.quote(call))
    if other:
        return bool(
            other[1] and other[1] not in (noun, noun_of(call.route)) and draft.world.collection(other[1])
        )
    is_about_a_limit = len(made(draft, call.route, call)) > 1 or re.search(
        r"capacity|limit|max|full", draft.text
    )
    return not is_about_a_limit or bool(re.search(r"again|same|duplicate", draft.quote(call)))


def _fill_path(draft: Draft, call: Call) -> None:
    if call.route.startswith("${"):
        call.path = call.route  # It is a link that a response gave.
        return
    parameters = list(_PARAMETER.finditer(call.route))
    collections = [call.route[: found.start()].rstrip("/") for found in parameters]
    named = [
        i for i, one in enumerate(collections) if call.unknown and noun_of(one) == singular(call.unknown)
    ]
    unknown = (named or [len(parameters) - 1])[0] if call.unknown is not None else None
    real = bad = ""
    position = 0
    for index, (found, collection) in enumerate(zip(parameters, collections, strict=True)):
        name = found[1]
        if not can_make(draft, collection) and not made(
            draft, collection, call
        ):  # /bookings/{id} may be made at /classes/{id}/bookings.
            collection = draft.world.collection(noun_of(collection)) or collection

        missing = index == unknown or bool(IS_UNKNOWN.match(name))
        if missing and not can_make(draft, collection) and not made(draft, collection, call):
            draft.faults.append(
                f"no valid body is known for POST {collection}, so the form of a real id is unknown. "
                "Show one in another criterion, pass --context, or spell out the id"
            )
        value = _value_for(draft, call, name if index == unknown or not missing else "id", collection)
        between = _escaped(call.route[position : found.start()])
        real += between + value
        bad += between + (value.replace("${", "${unknown:") if missing else value)
        position = found.end()
    tail = _escaped(call.route[position:])
    call.path = bad + tail
    if bad != real:
        call.twin = {**(call.twin or {}), "path": real + tail}


def _escaped(text: str) -> str:
    return quote(text, safe="/%:@!&'()*+,;=")


def fill_values(draft: Draft, call: Call, value: Any, key: str = "") -> Any:
    """The value with each `{name}` in it replaced by what an earlier response gave."""
    if isinstance(value, dict):
        return {name: fill_values(draft, call, item, name) for name, item in value.items()}
    if isinstance(value, list):
        return [fill_values(draft, call, item, key) for item in value]
    found = re.fullmatch(r"(\w+ )?\{(\w+)\}", value) if isinstance(value, str) else None
    if not found:
        return value
    collection = referred_to(draft, found[2])
    if not collection and set(name_parts(found[2])[-1:]) & {"id", *KEYS}:
        collection = referred_to(draft, key)
    if IS_UNKNOWN.match(found[2]):
        return _value_for(draft, call, "id", collection, in_a_body=True).replace("${", "${unknown:")
    operation = draft.world.operation(call.method, call.route)
    schema = ((operation and operation.schema) or {}).get("properties", {}).get(key, {})
    name = key_for_a_field(draft.world, collection, found[2], schema) if collection else found[2]
    return (found[1] or "") + _value_for(draft, call, name, collection, in_a_body=True)
