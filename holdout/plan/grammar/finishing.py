"""Turns a draft into a plan, once every phrase is read and the expected statuses are known."""

import re
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import Any

from holdout import exact_json
from holdout.plan.english import stems
from holdout.plan.grammar.allowances import make_allowances
from holdout.plan.grammar.ambiguities import ambiguities
from holdout.plan.grammar.bodies import as_text
from holdout.plan.grammar.doubts import doubt, doubt_the_senders
from holdout.plan.grammar.draft import Act, Call, Draft, Fields, Lasting
from holdout.plan.grammar.fidelity import departures
from holdout.plan.grammar.phrase import guard
from holdout.plan.grammar.preparing import prepare_for
from holdout.plan.grammar.reads import is_an_action, sets_a_state
from holdout.plan.grammar.sealing import SIGN_IN_ROUTE, seal_group
from holdout.plan.grammar.seeding import seed_lists
from holdout.plan.grammar.senders import choose_senders
from holdout.plan.soundness.vocabulary import ALL_MEMBERS
from holdout.plan.statuses import all_in_class
from holdout.plan.types import ANONYMOUS, BAD_CREDENTIALS

_IN_AN_ERROR = re.compile(r"\$\.(err|fault\b|problem\b|\w+Errors?\b|detail\b)")
_MEANT_TO_FAIL = re.compile(r'(=|: "?)(wrong|incorrect|invalid|bad)')
_NOT_FOUND = re.compile(r"(?i)not.?found")


def finish(draft: Draft) -> list[Fields]:
    """The plan's steps. What keeps it from running is added to the draft's faults."""
    seal_group(draft)
    if any(not isinstance(change, Lasting) for change, _ in draft.standing):
        draft.faults.append("it describes a request but does not say where to send it")
    for call in draft.calls:
        _check_ability(draft, call)
        prepare_for(draft, call)
        _follow_a_redirect(draft, call)
    last = next((step for step in draft.steps[::-1] if step.span or step.checks), None)
    if isinstance(last, Call) and last.is_worded and not last.checks and draft.steps[0] is not last:
        draft.faults.append(f"it does not say what {last.method} {last.route} should answer")
    if isinstance(last, Act) and last.fields["do"] in ("control", "wait"):
        draft.faults.append(f'nothing is checked after "{draft.quote(last)}"')
    if _waits_for_nothing(draft):
        draft.faults.append('it does not say whether "after" gives the time that the answer takes')
    draft.steps = [
        step
        for step in draft.steps
        if not (isinstance(step, Call) and "look" in step.traits and not step.checks)
    ]
    seed_lists(draft)
    _set_up_before_a_restart(draft)
    for call in draft.calls:
        _split_repeats(draft, call)
        _mind_a_sign_in(draft, call)
        make_allowances(draft, call)
        doubt(draft, call)
    _space_repeats(draft)
    choose_senders(draft)
    doubt_the_senders(draft)
    draft.faults += [*departures(draft), *ambiguities(draft)]
    return [_request(draft, step) if isinstance(step, Call) else _other(draft, step) for step in draft.steps]


def _waits_for_nothing(draft: Draft) -> bool:
    first, calls = next(iter(draft.steps), None), draft.worded_calls
    if not (isinstance(first, Act) and first.fields["do"] == "wait" and first.span and len(draft.calls) == 1):
        return False
    return any(call.span and call.span[0] < first.span[0] for call in calls)


def _set_up_before_a_restart(draft: Draft) -> None:
    """What is made after it would say nothing of what survives it."""
    for act in [
        step for step in draft.steps if isinstance(step, Act) and step.fields.get("action") == "restart"
    ]:
        later = draft.steps[draft.steps.index(act) + 1 :]
        if set_up := [*takewhile(lambda step: isinstance(step, Call) and "setup" in step.traits, later)]:
            draft.steps.remove(act)
            draft.after(set_up[-1], act)


def _follow_a_redirect(draft: Draft, call: Call) -> None:
    """What is said of the response is said of the next one."""
    if "follows" in call.traits:
        first = replace(call, capture={}, checks=[guard(of="status", op="equals", value="3xx")])
        draft.before(call, first)
        call.path, call.query = draft.capture(first, "location", "header:Location"), {}
        call.method, call.body, call.text, call.slash = "GET", None, None, False
        call.checks.insert(0, guard(of="status", op="none_of", value=["3xx"]))


def _check_ability(draft: Draft, call: Call) -> None:
    if not (call.span and call.traits & {"able", "unable"}):
        return
    wanted = "2" if "able" in call.traits else "4"
    # Whoever is unable to see a list's things may be given an empty one.
    lists = call.method == "GET" and not call.route.endswith("}") and wanted == "4"
    if not all_in_class(call.statuses or ([] if lists else [wanted]), wanted):
        draft.faults.append("it does not say what shows that it can or cannot be done. State the status")
    call.checks.append({"quote": draft.quote(call), "of": "status", "op": "equals", "value": f"{wanted}xx"})


def _split_repeats(draft: Draft, call: Call) -> None:
    """ "Sent twice, it returns 409" speaks of the last response."""
    changes = is_an_action(call) or call.method in ("PUT", "PATCH")
    numbers = [one["value"] for one in call.checks if one["of"] == "json" and type(one.get("value")) is int]
    is_sent = any(str(number) in str([call.body, call.query]) for number in numbers)
    may_count_up = (
        call.repeat in numbers or (changes and max(numbers, default=0) > call.repeat)
    ) and not is_sent
    if (
        call.repeat > 1
        and not call.concurrent
        and "each" not in call.traits
        and (call.refused or "last" in call.traits or (may_count_up and not call.statuses))
    ):
        draft.before(call, replace(call, repeat=call.repeat - 1, checks=[], capture={}, twin=None))
        call.repeat = 1


def _space_repeats(draft: Draft) -> None:
    spaced = [call for call in draft.calls if call.seconds_apart]
    for call in spaced:
        draft.steps[draft.steps.index(call) : 0] = [
            replace(call, repeat=1, capture={}, checks=list(call.checks), twin=None)
            for _ in range(call.repeat - 1)
        ]
        call.repeat = 1
    for before, call in pairwise(draft.calls):
        if call.seconds_apart and before.span == call.span:
            draft.before(call, Act({"do": "wait", "seconds": call.seconds_apart}, call.span))


def _mind_a_sign_in(draft: Draft, call: Call) -> None:
    """At a sign-in route, "credentials" are the body's."""
    signs_in = call.method == "POST" and SIGN_IN_ROUTE.search(call.route)
    if not (signs_in and isinstance(call.body, dict) and "password" in call.body):
        return
    if call.actor == BAD_CREDENTIALS:
        call.actor, call.twin = None, {"json_body": call.body}
        call.body = {**call.body, "password": "not-the-password"}
    elif call.actor == ANONYMOUS and call.refused:
        draft.faults.append("it does not say what the sign-in request leaves out. Spell out its body")


def _request(draft: Draft, call: Call) -> Fields:
    limited = any("429" in one.statuses for one in draft.calls)
    if limited and call.span and not call.statuses and not call.capture:
        call.checks.append(guard(of="status", op="none_of", value=[429, "5xx"]))
    names_nothing = re.search(r"(?i)/(not-|no-such|nope|nowhere|missing|unknown|invalid)", call.path)
    names_nothing = names_nothing or _NOT_FOUND.search(str([check.get("value") for check in call.checks]))
    about_an_error = any(_IN_AN_ERROR.match(check.get("at", "")) or names_nothing for check in call.checks)
    about_an_error |= bool(call.checks) and call.is_worded and "error" in draft.words
    if about_an_error and not any(check["of"] == "status" for check in call.checks):
        # With no status stated, only a success would count. A 404 may be of a missing route.
        missing = [404] if names_nothing or re.search(r"\d[^/]*$", call.path) else []
        call.checks.append(guard(of="status", op="one_of", value=["2xx", 400, 409, 422, *missing]))
    elif _asks_for_a_challenge(call):
        call.checks.append(guard(of="status", op="equals", value=401))
    elif (
        _MEANT_TO_FAIL.search(draft.quote(call))
        and call.checks
        and not any(one["of"] in ("status", "redirect") for one in call.checks)
    ):
        call.checks.append(guard(of="status", op="one_of", value=["2xx", "3xx", 400, 401, 403, 422]))
    if call.refused and re.search(r"problem (document|details|body)", draft.text):
        call.checks.append(guard(of="media_type", op="equals", value="application/problem+json"))
    if call.method == "OPTIONS" and "Origin" in call.headers and "preflight" in draft.words:
        call.headers.setdefault("Access-Control-Request-Method", "GET")  # Without it, it is no preflight.
    _place_in_envelopes(draft, call)
    all_succeed = (
        all_in_class(call.statuses, "2")
        and not draft.words & stems("same identical")
        and len(call.statuses) == 1
    )
    distinct = limited or "distinct" in call.traits or (all_succeed and not call.headers)
    body = _numbered(call.body) if call.repeat > 1 and distinct else call.body
    # With a twin, the refusal of a value at its limit can be put down to that value.
    twin = call.twin if call.refused or "${chars:" in str(call.body) else None
    if call.statuses == ["409"] and sets_a_state(call):
        twin = None  # It is the thing's state that is at fault, whatever is sent.
    if twin and call.form and "json_body" in twin:
        twin = {**twin, "json_body": None, "form": _as_form(twin["json_body"])}
    slash = "/" * (call.slash if call.slash is not None else draft.world.ends_in_a_slash(call.route))
    if twin and "path" in twin:
        twin = {**twin, "path": twin["path"] + slash}
    return {
        "do": "request",
        "quote": draft.quote(call),
        "method": call.method,
        "path": call.path if call.path == "/" else call.path.rstrip("/") + slash,
        "query": call.query,
        "headers": call.headers,
        **({"form": _as_form(body)} if call.form and isinstance(body, dict) else {"json_body": body}),
        "text": call.text,
        "actor": call.actor,
        "fallback_actors": call.fallback_actors,
        "repeat": call.repeat,
        "concurrent": call.concurrent,
        "rivals": call.rivals,
        "poll_seconds": call.poll_seconds,
        "capture": call.capture,
        "checks": call.checks,
        "twin": twin,
    }


def _asks_for_a_challenge(call: Call) -> bool:
    names_it = any(one.get("at") == "WWW-Authenticate" and one["op"] != "absent" for one in call.checks)
    return names_it and not any(one["of"] == "status" for one in call.checks)


def _place_in_envelopes(draft: Draft, call: Call) -> None:
    """The context may show that a field which the words do not place is wrapped."""
    unplaced = [check for check in call.checks if check["of"] == "json" and check.get("loose")]
    if re.search(r"(?i)\bat the (top[ -]level|root)\b", draft.text):
        for check in unplaced:
            check["loose"], check["envelopes"] = False, []
        return
    if not unplaced or call.refused:
        return
    envelopes = draft.world.envelopes(call.method, call.route)
    for check in unplaced:
        name = re.match(r"\$\.(\w+)", check.get("at", ""))
        if holders := [one for one, fields in envelopes.items() if name and name[1] in fields]:
            check["envelopes"] = holders
    for count in (one for one in call.checks if one.get("at") == f"${ALL_MEMBERS}"):
        # The members are counted where they are looked for.
        places = {(*one.get("envelopes", ()),) for one in unplaced if one["quote"] == count["quote"]}
        count["envelopes"] = [*max(places, default=())]
        if len(places) > 1:
            draft.faults.append("it does not say which object has only those members")


def _as_form(body: dict[str, Any]) -> dict[str, str]:
    return {name: as_text(value) for name, value in body.items()}


def _numbered(body: Any) -> Any:
    """Each repeat gets values of its own, so that none is refused as a duplicate."""
    return exact_json.loads(re.sub(r"(\$\{unique:[\w.+-]+\})", r"\1${n}", exact_json.dumps(body)))


def _other(draft: Draft, act: Act) -> Fields:
    checks = {"checks": act.checks} if act.checks else {}
    return {"quote": draft.quote(act), **act.fields, **checks}
