"""Takes a thing of which nothing is said through what a request's summary asks for first."""

import re

from holdout.plan.english import stems
from holdout.plan.grammar.draft import Call, Draft
from holdout.plan.grammar.phrase import guard
from holdout.plan.grammar.reads import is_an_action, noun_about
from holdout.plan.grammar.sealing import made, make, refers, seal
from holdout.plan.grammar.states import action_for, leading_to, needed_by, states_of
from holdout.plan.routes import noun_of
from holdout.plan.statuses import all_in_class

_AS_IT_WAS_MADE = stems("new newly fresh freshly before yet no empty without")


def prepare_for(draft: Draft, call: Call) -> None:
    if call.method not in ("POST", "PUT") or "unknown:" in call.path:
        return
    if is_an_action(call):
        _prepare_its_thing(draft, call)
    else:
        _prepare_its_parent(draft, call)


def _prepare_its_thing(draft: Draft, call: Call) -> None:
    """Only where the words are about who may do it: a 409 would be about its state."""
    collection = draft.world.collection(noun_about(call))
    is_barred = "unable" in call.traits or "actor" in (call.twin or ())
    is_about_rights = all_in_class(call.statuses, "2", "401", "403") or (call.actor and is_barred)
    is_untouched = all(
        "setup" in one.traits and not (one.labels or is_an_action(one)) for one in draft.earlier(call)
    )
    is_said_to_be_new = draft.words & _AS_IT_WAS_MADE
    if call.is_worded and collection and is_about_rights and is_untouched and not is_said_to_be_new:
        _go_through(draft, (call.method, call.route), collection, call)


def _prepare_its_parent(draft: Draft, call: Call) -> None:
    """As "Record a payment on an open invoice" asks, unless the words may be about one that is not open."""
    operation, earlier = draft.world.operation(call.method, call.route), draft.earlier(call)
    noun = noun_of(call.route.rpartition("/{")[0])
    parent = next((one for one in earlier if noun_of(one.route) == noun and refers(call, one)), None)
    asked = operation and re.match(rf"[^.;,(]* an? ([\w-]+) {re.escape(noun)}\b", operation.summary)
    if not (parent and asked) or call.route.endswith("}") or "setup" not in parent.traits:
        return
    is_touched = any(one.method != "GET" and refers(one, parent) for one in earlier)
    if is_touched or parent.labels or (parent.span and draft.words & _AS_IT_WAS_MADE):
        return
    is_about_its_state = call.refused and not all_in_class(call.statuses, "400", "401", "403", "422")
    action = action_for(draft, asked[1], parent.route)
    if action and action[0] == "POST" and not is_about_its_state:
        _go_through(draft, action, parent.route, call)
    elif asked[1] in states_of(draft, parent.route)[1:] and call.statuses:
        unasked = [one for one in (404, 409) if str(one) not in call.statuses]
        call.checks.insert(0, guard(of="status", op="none_of", value=unasked))


def _go_through(draft: Draft, action: tuple[str, str], collection: str, call: Call) -> None:
    for method, route in leading_to(draft, action, collection):
        for children in needed_by(draft, method, route, collection):
            if not made(draft, children, call):
                make(draft, children, call)
        if route != call.route:
            draft.before(call, first := Call(method, route, about=call.about, traits={"setup", "implied"}))
            seal(draft, first)
