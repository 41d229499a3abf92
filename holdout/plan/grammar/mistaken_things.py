"""Drafts that make, pick or look at another thing than the words mean, where those give no path."""

import re
from collections.abc import Iterator

from holdout.plan.english import name_parts
from holdout.plan.grammar.draft import Act, Call, Draft
from holdout.plan.grammar.reads import is_an_action, is_item, noun_about
from holdout.plan.grammar.routing import settable, typed_fields
from holdout.plan.grammar.sealing import refers
from holdout.plan.routes import noun_of

_IS_ANOTHER = re.compile(r"(?i)\b(another|other|different|second|separate)\b")
_IS_REPEATED = re.compile(r"(?i)\b(twice|again|times?|repeat\w*|retr\w+)\b")


def mistaken_things(draft: Draft) -> Iterator[str]:
    yield from _of_a_restart(draft)
    for noun, things in _things(draft).items():
        yield from _of_the_same_or_another(draft, noun, things)
        yield from _of_the_first_and_second(draft, noun)
        for call in draft.calls:
            yield from _of_whose_value(call, noun)
            yield from _of_a_field_never_set(draft, call, things[-1])
            yield from _of_an_old_name(draft, call, things[-1])
    for call in draft.calls:
        yield from _of_whose_field(draft, call)
        yield from _of_a_part_payment(draft, call)
        yield from _of_a_thing_of_ours_with_a_value(draft, call)
    for call in draft.worded_calls:
        yield from _of_its_sender(draft, call)
        yield from _of_its_own_state(draft, call)
        yield from _of_its_filter(draft, call)
        yield from _of_a_field_called_body(draft, call)
        yield from _of_what_must_not_change(draft, call)
        yield from _of_what_it_shares(draft, call)
        yield from _of_a_route_for_put(draft, call)
        yield from _of_a_count_of_none(draft, call)
        yield from _of_what_is_compared(draft, call)
        yield from _of_what_is_requested(draft, call)
        yield from _of_a_part_that_is_not_read(draft, call)


def _things(draft: Draft) -> dict[str, list[Call]]:
    made: dict[str, list[Call]] = {}
    for call in draft.calls:
        if call.method == "POST" and not call.is_worded and (call.body or call.capture):
            made.setdefault(noun_of(call.route), []).append(call)
    return made


def _of_a_restart(draft: Draft) -> Iterator[str]:
    """In "Then it is still "A" after a restart", the write must not come after it."""
    lasts = re.search(r"\b(Then|still|remains?|across)\b", draft.text)
    for at, step in enumerate(draft.steps):
        if not (lasts and isinstance(step, Act) and step.span and "restart" in step.fields.values()):
            continue
        writes = (one for one in draft.steps[at:] if isinstance(one, Call) and one.method != "GET")
        if any(one.span and one.span[0] < lasts.start() < step.span[1] for one in writes):
            yield "it does not say which request shows that after the restart"


def _of_the_same_or_another(draft: Draft, noun: str, things: list[Call]) -> Iterator[str]:
    name = re.escape(noun)
    is_counted = re.search(rf"\b({name}s|(another|other|different|second) {name})\b", draft.text)
    if len(things) > 1 and re.search(rf"\bsame {name}\b(?! id| as)", draft.text) and not is_counted:
        yield f"it does not say which {noun} is the same one. Name it in the Given"
    if not re.search(rf"(?s)\b(in|of|on|for|at) another {name}\b(?!').*\bWhen\b", draft.text):
        return
    for call in (one for one in draft.worded_calls if refers(one, things[-1])):
        if not re.search(rf"\b(other|that|second) {name}\b", draft.quote(call)):
            yield f"it does not say which {noun} is meant: there is one, and another"


def _of_the_first_and_second(draft: Draft, noun: str) -> Iterator[str]:
    """After "Given two kilns", they are no two sendings."""
    writes = [(one.method, one.path) for one in draft.calls if one.method != "GET" and "${" in one.path]
    is_of_things = re.search(rf"(?s)\btwo {re.escape(noun)}s\b.*\bthe first\b.*\bthe second\b", draft.text)
    edits = [one for one in writes if one[0] != "POST" or not one[1].endswith("s")]
    if is_of_things and len(set(edits)) < len(edits) and not _IS_REPEATED.search(draft.text):
        yield f'it does not say whether "the second" is a {noun} or a request'


def _of_whose_value(call: Call, noun: str) -> Iterator[str]:
    """The answer about a kiln does not show "the firing status"."""
    if set(noun.split()) <= {part.rstrip("s") for part in name_parts(call.route)} or noun in call.route:
        return
    for check in (one for one in call.checks if one["of"] in ("json", "list") and one["quote"]):
        place = name_parts(check.get("at", ""))
        is_named = place and noun not in " ".join(place) and f"{noun} {place[-1]}" in check["quote"]
        is_of_each = check["of"] == "list" and f"every {noun}" in check["quote"]
        if (is_named or is_of_each) and (call.method != "GET" or call.route.endswith("}")):
            yield f"it does not say which request shows the {noun}"


def _of_a_field_never_set(draft: Draft, call: Call, thing: Call) -> Iterator[str]:
    """An app that leaks it would pass."""
    if not (call.method == "GET" and thing.span and thing.slash is None and isinstance(thing.body, dict)):
        return
    unset = settable(draft, "POST", thing.route).keys() - thing.body.keys()
    for check in (one for one in call.checks if one["op"] == "absent"):
        name = check.get("at", "").rpartition(".")[2]
        if name in unset and not re.search(r"\b(no|without|only)\b", draft.quote(thing)):
            yield f"nothing gives the {noun_of(thing.route)} a `{name}` to hide. Say that it has one"


def _of_an_old_name(draft: Draft, call: Call, thing: Call) -> Iterator[str]:
    """Once it is renamed, a list that lacks "Rex" may still have the dog."""
    edits = [one.body for one in draft.earlier(call) if one.method in ("PATCH", "PUT") and refers(one, thing)]
    for name, value in thing.body.items() if isinstance(thing.body, dict) else ():
        is_changed = any(isinstance(one, dict) and one.get(name, value) != value for one in edits)
        quotes = (one["quote"] for one in call.checks if one.get("items") and "${" in str(one.get("value")))
        if is_changed and isinstance(value, str) and any(value in one for one in quotes):
            yield f'it does not say whether "{value}" is the {noun_of(thing.route)} or its old `{name}`'


def _of_its_sender(draft: Draft, call: Call) -> Iterator[str]:
    found = re.search(r"(?s)\banother (\w+)\b.*\bWhen the \1\b", draft.text)
    makers = (one.actor for one in draft.earlier(call) if "another" in draft.quote(one))
    if found and call.actor and call.actor in makers:
        yield f'it does not say whether "the {found[1]}" is the other one'


def _of_what_it_shares(draft: Draft, call: Call) -> Iterator[str]:
    """One "for the same dates" is no rival if all else is new, and "a new one" must be none."""
    said, noun = draft.quote(call), noun_of(call.route)
    before = next((one for one in draft.earlier(call) if one.route == call.route), None)
    if not (before and call.slash is None and isinstance(call.body, dict) and isinstance(before.body, dict)):
        return
    ties = [value == before.body.get(name) for name, value in call.body.items() if str(value)[:2] == "${"]
    ids = [name for name in call.body if name_parts(name)[-1:] == ["id"]]
    if ids and ties and not any(ties) and " same " in said and not _IS_ANOTHER.search(said):
        yield f"it does not say what else the {noun} shares with the first"
    if ids and call.body == before.body and f"a new {noun}" in said and " same " not in said:
        yield f"it does not say how the new {noun} differs from the first"


def _of_a_route_for_put(draft: Draft, call: Call) -> Iterator[str]:
    takes = {method for method in ("POST", "PUT") if draft.world.operation(method, call.route)}
    if call.slash is None and call.method == "POST" and takes == {"PUT"}:
        yield f"it does not say what to send to {call.route}"


def _of_a_count_of_none(draft: Draft, call: Call) -> Iterator[str]:
    is_ours = call.slash is None and call.method == "POST"
    for name, schema in typed_fields(draft, "POST", call.route).items() if is_ours else ():
        is_a_count = name.endswith("s") and schema.get("type") == "integer" and name not in (call.body or {})
        if is_a_count and re.search(rf"\bno {re.escape(name)}\b", draft.quote(call)):
            yield f'it does not say whether "no {name}" is 0, or no `{name}` at all'


def _of_whose_field(draft: Draft, call: Call) -> Iterator[str]:
    """In "adding a firing to a kiln whose `state` is ...", that is no field to send."""
    takes, said = settable(draft, call.method, call.route), draft.quote(call)
    if not (takes and isinstance(call.body, dict)) or '{"' in said:
        return
    for thing in draft.earlier(call):
        noun, is_its_own = noun_of(thing.route), thing.route == call.route.rpartition("/")[0]
        is_spoken_of = f"{noun} whose" in said or (thing.span and draft.quote(thing) in said)
        for name in call.body.keys() - takes.keys() if is_spoken_of and not is_its_own else ():
            yield f"it does not say whether `{name}` is sent, or is that of the {noun}"


def _of_its_own_state(draft: Draft, call: Call) -> Iterator[str]:
    """In "PATCH on a kiln whose `fuel` is ...", that is how the kiln is before the request."""
    noun = noun_about(call)
    found = re.search(rf"\b{re.escape(noun)} whose \W?(\w+)", draft.quote(call))
    sent = {*call.query, *(call.body if isinstance(call.body, dict) else ())}
    if found and found[1] in sent and (is_item(call) or is_an_action(call)):
        yield f"it does not say whether `{found[1]}` is sent, or is that of the {noun}. Set it up in a Given"


def _of_its_filter(draft: Draft, call: Call) -> Iterator[str]:
    """A shelf that we made only to fill in `?shelf_id={shelf_id}` has none of the things on it."""
    earlier = draft.earlier(call)
    for thing in (one for one in earlier if "implied" in one.traits and one.capture):
        is_the_filter = any(f"{{{name}}}" in str(call.query) for name in thing.capture)
        is_unused = not any(refers(one, thing) for one in earlier)
        if is_the_filter and is_unused and any(one.get("items") == "some" for one in call.checks):
            yield f"it does not say which {noun_of(thing.route)} the filter names. Set it up in a Given"


def _of_a_field_called_body(draft: Draft, call: Call) -> Iterator[str]:
    found = re.search(r"(?<!request )(?<!JSON )\b(body|content|data)\b", draft.quote(call))
    if call.bodiless and found and found[1] in settable(draft, call.method, call.route):
        yield f'it does not say whether "{found[1]}" is the request\'s, or the field `{found[1]}`'


def _of_what_must_not_change(draft: Draft, call: Call) -> Iterator[str]:
    """ "PATCH MUST NOT change `fuel`" may mean even when it is asked to."""
    found = re.search(r"NOT change (?:its |the )?`(\w+)`", draft.text)
    is_ours = call.method == "PATCH" and "lent" in call.traits and not call.changes
    if found and is_ours and found[1] in settable(draft, "POST", call.route.rpartition("/")[0]):
        yield f"it does not say whether the request tries to change `{found[1]}`. Spell out its body"


def _of_what_is_compared(draft: Draft, call: Call) -> Iterator[str]:
    """In "it gets 403 and it is unchanged", that is not the error."""
    bodies = {
        str(one.get("value"))[2:-1]
        for one in call.checks
        if one["of"] in ("body", "header") and one["op"] == "equals"
    }
    if call.refused and any(bodies & one.capture.keys() for one in draft.earlier(call) if not one.is_worded):
        yield 'it does not say what "it" is, that is unchanged'


def _of_what_is_requested(draft: Draft, call: Call) -> Iterator[str]:
    """Where a new loan is a request, to "request a loan" is to make one."""
    collection = call.route.rpartition("/{")[0]
    making = (
        draft.world.operation("POST", collection) if call.method == "GET" and call.slash is None else None
    )
    is_asked_for = re.search(rf"request(s|ing)? an? {re.escape(noun_of(collection))}", draft.quote(call))
    if making and is_asked_for and "request" in f"{making.summary} {making.responses}".lower():
        yield f"it does not say whether the {noun_of(collection)} is made or read"


def _of_a_part_that_is_not_read(draft: Draft, call: Call) -> Iterator[str]:
    """A kiln may read the same although its /schedule has been changed."""
    if not (call.refused and call.method in ("PUT", "PATCH") and draft.world.operation("GET", call.route)):
        return
    reads = [one for one in draft.calls[draft.calls.index(call) :] if one.method == "GET"]
    wholes = (one for one in reads if any(check.get("at") == "$" and check["quote"] for check in one.checks))
    if any(call.path.startswith(f"{one.path}/") and one.route.endswith("}") for one in wholes):
        yield f"it does not say whether {call.route} must be unchanged too"


def _of_a_part_payment(draft: Draft, call: Call) -> Iterator[str]:
    is_ours = "setup" in call.traits and "lent" in call.traits and call.route.endswith("}/pay")
    if is_ours and any(re.search("(?i)amount", name) for name in call.body or ()):
        yield "it does not say how much is paid. Spell out the payment"


def _of_a_thing_of_ours_with_a_value(draft: Draft, call: Call) -> Iterator[str]:
    """In 'includes the room with `name` "A"', that picks the room. It is none that we made."""
    ours = [one for one in draft.earlier(call) if "implied" in one.traits and one.route == call.route]
    for check in (
        one for one in call.checks if one["quote"].startswith("with") and "${" not in str(one.get("value"))
    ):
        if "value" in check and any(
            f"== ${{{name}}}]" in check.get("at", "") for one in ours for name in one.capture
        ):
            yield f'it does not say which {noun_of(call.route)} is meant. Write "an item with"'
