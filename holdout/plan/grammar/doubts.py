"""Why a draft must not run although all its words were read."""

import re
from collections.abc import Iterator
from itertools import pairwise

from holdout.plan.english import root
from holdout.plan.grammar.bodies import as_text
from holdout.plan.grammar.draft import Act, Call, Draft, Fields
from holdout.plan.grammar.reads import is_an_action, is_item
from holdout.plan.grammar.sealing import SIGN_IN_ROUTE, made
from holdout.plan.statuses import all_in_class
from holdout.plan.types import ANONYMOUS, OTHER_USER, SIGNED_IN

_NO_TOKEN = re.compile(r"(?i)\b(without|no)( an?| any)?( \w+)? (token|credentials?|api.key)\b")
_THE_THING = re.compile(r"(An?|The) (\w+ ){1,2}\w+ed (by|via|with|through) \W*(POST|PUT|DELETE)")


def doubt(draft: Draft, call: Call) -> None:
    if "look" in call.traits and call.statuses and not all_in_class(call.statuses, "200", "404", "410"):
        draft.faults.append("it does not say which request gets that status")
    draft.faults += _of_polling(draft, call)
    draft.faults += _of_one_answer(call)
    draft.faults += _of_what_is_made_up(draft, call)
    if _is_about_more_than_its_request(draft, call):
        draft.faults.append(f"nothing that it sends would make {call.method} {call.route} answer so")
    if call.method == "GET" and call.body is not None and "GET" not in draft.quote(call):
        draft.faults.append(f"it does not say by which method to send the body to {call.route}")
    is_about_a_new_one = {"new", "start"} <= draft.words and len(draft.worded_calls) == 1
    if "tentative" in call.traits and not (
        call.refused or draft.words & {"accepted", "accept"} or is_about_a_new_one or _is_made(draft, call)
    ):
        draft.faults.append(
            f"it does not say which request to send. If it is {call.method} {call.route}, say so"
        )
    collection, _, last = call.path.rpartition("/")
    things = made(draft, collection, call) if last.isdigit() and not call.refused else []
    if any(thing.span and "POST" not in draft.quote(thing) for thing in things):
        draft.faults.append(f"the thing that is set up will not have the id {last}. Write {{id}} in the path")
    if "role" in call.traits and _depends_on_the_sender(draft, call):
        draft.faults.append("it is about a role that no actor in the settings is named after")
    draft.faults += [
        f"it expects a `{name}` other than the one that would be sent. Spell that one out"
        for name in _clashes(draft, call)
    ]
    if call.refused and call.span:
        _doubt_the_refusal(draft, call)


def _is_made(draft: Draft, call: Call) -> bool:
    return call.statuses == ["201"] or bool(
        re.search(r"\b(be (created|stored|saved)|come back)\b", draft.text)
    )


def _doubt_the_refusal(draft: Draft, call: Call) -> None:
    if "401" in call.statuses and not (call.actor or call.headers) and _NO_TOKEN.search(draft.text):
        draft.faults.append("it does not say which request is sent without credentials")
    if "relaxed" in call.traits and "400" in call.statuses:
        draft.faults.append("its body is not valid JSON. Say so if that is the point, or quote the keys")
    has_a_cause = (
        call.changes
        or "unable" in call.traits
        or call.query
        or call.unknown is not None
        or call.twin
        or call.repeat > 1
    )
    if has_a_cause or any(step.span for step in draft.steps[: draft.steps.index(call)]):
        return
    if "${" in call.path and not all_in_class(call.statuses, "401", "405"):
        draft.faults.append("it expects a refusal but does not say what is wrong with the request")
    elif not all_in_class(call.statuses, "401", "403"):
        call.body = None  # No body was asked for, and a valid one would not be refused.


def _of_one_answer(call: Call) -> Iterator[str]:
    """What no response could show all at once."""
    checks = [one for one in call.checks if one["quote"] and one.get("times") is None]
    if len(checks) < 2:
        return
    is_json = any(one["of"] in ("json", "list") for one in checks)
    has_a_text = any((one["of"], one["op"]) == ("body", "contains") for one in checks)
    is_a_redirect = any(one["of"] == "redirect" for one in checks)
    equal = [(one["at"], str(one["value"])) for one in checks if one["of"] == "json" and _is_one_value(one)]
    if (is_json and call.has_no_json) or (has_a_text and is_a_redirect) or len(set(equal)) > len(dict(equal)):
        yield "it does not say which response each result is in"


def _is_one_value(check: Fields) -> bool:
    is_plain = not (check.get("items") or check.get("length") or "${" in str(check.get("value")))
    return check["op"] == "equals" and is_plain


def _of_what_is_made_up(draft: Draft, call: Call) -> Iterator[str]:
    body = call.body if isinstance(call.body, dict) and call.refused else {}
    for name, value in body.items():
        if re.search(r"(?i)url$|email", name) and re.fullmatch(r"\$\{chars:\d+\}", str(value)):
            yield f"a `{name}` of that length would be malformed too. Spell one out"
    signs_in = any(one.span and SIGN_IN_ROUTE.search(one.route) for one in draft.calls)
    if signs_in and call.actor == SIGNED_IN and re.search(r"\b(the|that) token", draft.quote(call)):
        yield "it does not say how to send the token. Write `Authorization: Bearer {token}`"
    if "implied" in call.traits:
        acts = (
            one
            for one in draft.earlier(call)
            if one.is_worded and one.method != "GET" and "{" not in one.route
        )
        if any(one.route.startswith(f"{call.route}/") for one in acts):
            yield "it does not say which things there are before the request. Set them up in a Given"


def _of_polling(draft: Draft, call: Call) -> Iterator[str]:
    if not call.poll_seconds and ("polled" in call.traits or "repeatedly" in draft.quote(call)):
        yield "it does not say for how long to keep asking"
    if (
        call.poll_seconds
        and call.checks
        and all(map(_is_a_denial, call.checks))
        and "longer" not in draft.words
    ):
        yield "what must not happen for some time cannot be shown by waiting for it"


def _is_a_denial(check: Fields) -> bool:
    return check["op"] in ("not_equals", "none_of", "not_contains") and check.get("value") is not None


def _is_about_more_than_its_request(draft: Draft, call: Call) -> bool:
    """ "A deleted kiln" is a later 404, and "exceeds the limit via GET /a" takes more than one request."""
    if len(draft.calls) > 1 or call.repeat > 1:
        return False
    needs_a_state = "told" in call.traits and all_in_class(call.statuses, "304", "409", "423", "429", "503")
    is_of_the_thing = _THE_THING.match(draft.text) and all_in_class(call.statuses, "3", "404", "410")
    return bool(needs_a_state or is_of_the_thing)


def _clashes(draft: Draft, call: Call) -> Iterator[str]:
    """The fields to which we gave a value of our own, where the words expect another."""
    writes = [one for one in (call, *draft.earlier(call)) if one.method != "GET"]
    is_about_it = bool(writes) and (writes[0] is call or call.route.rpartition("/{")[0] == writes[0].route)
    if call.refused or not is_about_it or not isinstance(body := writes[0].body, dict):
        return
    for check in (
        one for one in call.checks if one["of"] == "json" and one["op"] == "equals" and one["quote"]
    ):
        name, expected = check["at"].removeprefix("$.").removeprefix("data."), check.get("value")
        is_said = re.search(rf"(?<!\d){re.escape(as_text(body.get(name)))}(?!\d)", draft.text)
        is_ours = name in body and not check.get("length") and not is_said
        if is_ours and body[name] != expected and "${" not in str(expected) and f'"{name}"' not in draft.text:
            yield name


def _depends_on_the_sender(draft: Draft, call: Call) -> bool:
    is_an_outsider = re.search(r"(?i)\b(public|stranger|outsider|passer-?by)\b", draft.quote(call))
    if draft.world.actors and (is_an_outsider or not draft.world.is_public(call.method, call.route)):
        return True
    is_made_up = re.search(r"(?i)nope|not-|no-such|missing|unknown|exist|99999|00000", draft.quote(call))
    is_gone = any(one.method == "DELETE" for one in draft.earlier(call))
    may_be_hidden = call.statuses == ["404"] and not (draft.world.actors or is_made_up or is_gone)
    if re.search(r"(?i)token|key|auth|password|secret|cookie", draft.quote(call)) and not draft.world.actors:
        return False  # The words say what the sender has to show, or lacks.
    return all_in_class(call.statuses, "401", "403") or may_be_hidden


def _of_whose_things(draft: Draft, call: Call) -> Iterator[str]:
    if call.method == "GET" and not is_item(call):
        things = made(draft, call.route, call)
        if "able" in call.traits and not things and re.search(r"\b(all|their|own)\b", draft.quote(call)):
            yield "a status does not show what is listed. Say what the list must hold"
        is_in_a_role = call.actor in draft.world.actors and root(str(call.actor)) in set(
            map(root, draft.words)
        )
        is_private = draft.world.is_secured("GET", call.route) and not draft.world.actor_for(
            "POST", call.route
        )
        are_its_own = things and all(one.actor == call.actor and not one.span for one in things)
        if (
            are_its_own
            and is_in_a_role
            and is_private
            and re.search(r"\ball (?!of|their|own|my)", draft.text)
        ):
            yield "it does not say whose things are listed. Have someone else make one"
    elif call.method == "DELETE" or is_an_action(call):
        others = (one for one in draft.earlier(call) if (one.method, one.path) == (call.method, call.path))
        is_used_up = any(one.span == call.span and all_in_class(one.statuses, "2") for one in others)
        if (
            is_used_up
            and all_in_class(call.statuses, "2")
            and len({one.actor for one in draft.worded_calls}) > 1
        ):
            yield "each sender needs a thing of their own to act on. Give each a criterion"


def _of_who_goes_on(draft: Draft, refused: Call, call: Call) -> Iterator[str]:
    """What is read after a refusal may show that nothing changed, or what that sender can still do."""
    is_turned_away = all_in_class(refused.statuses, "401", "403") and "chosen" not in refused.traits
    is_only_let_in = all_in_class(call.statuses, "2") and all(one["of"] == "status" for one in call.checks)
    is_of_another_thing = "${" not in call.path and not refused.path.startswith(call.path)
    is_ours = "chosen" in call.traits and call.actor != refused.actor
    if is_turned_away and is_only_let_in and is_of_another_thing and is_ours:
        yield f"it does not say who sends {call.method} {call.route}"


def doubt_the_senders(draft: Draft) -> None:
    """Sent as the default, a request that is meant of someone else would be answered otherwise."""
    senders = {actor for call in draft.calls for actor in (call.actor, *call.rivals)} | {
        step.fields.get("actor") for step in draft.steps if isinstance(step, Act)
    }
    if OTHER_USER in senders and senders & set(draft.world.actors[1:]):
        draft.faults.append("it does not say whether the other user is one of those that it names")
    for call in draft.worded_calls:
        draft.faults += _of_whose_things(draft, call)
    for role in draft.world.roles_with_no_actor:
        unnamed = (one for one in draft.worded_calls if one.actor in (None, SIGNED_IN, OTHER_USER))
        if any(re.search(rf'(?i)(?<![\w`"/]){role}\b', draft.quote(one)) for one in unnamed):
            draft.faults.append(f"no actor in the settings is named after the role {role}")
    for refused, call in pairwise(draft.worded_calls):
        draft.faults += _of_who_goes_on(draft, refused, call)
    if any(call.rivals and not call.concurrent for call in draft.calls):
        draft.faults.append("it does not say whether the two send it at the same time")
    for actor in draft.world.actors[1:]:
        is_named = re.search(rf"(?i)(?:^|(?<!not )\b(?:an?|the|when) ){re.escape(actor)}s?[ ,]", draft.text)
        if (
            is_named
            and not draft.world.collection(actor)
            and not senders & {*draft.world.actors_in_role(actor), ANONYMOUS}
        ):
            draft.faults.append(f"it names {actor}, but does not say which request they send")
