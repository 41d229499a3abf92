"""Chooses who sends each request that the words give to nobody."""

import re
from dataclasses import replace

from holdout.plan.english import LACKED_ROLE, name_parts, root, singular
from holdout.plan.grammar.draft import Call, Draft
from holdout.plan.grammar.phrase import guard
from holdout.plan.grammar.reads import is_an_action, sets_a_state
from holdout.plan.lead_ins import POWERFUL_ROLES
from holdout.plan.routes import noun_of
from holdout.plan.soundness.histories import ITS_MAKER
from holdout.plan.statuses import all_in_class
from holdout.plan.types import ANONYMOUS, BAD_CREDENTIALS, OTHER_USER, SIGNED_IN
from holdout.plan.world import credentials_in

# The words may after all mean a thing of their own.
_MAY_BE_THEIR_OWN = guard(of="status", op="none_of", value=[403, 404])
_JUDGES = re.compile(r"\}/(rat(e|ing)|review|(up|down)?vote|like|follow(er)?|approv(e|al)|endorse|bid)s?$")


def choose_senders(draft: Draft) -> None:
    for call in draft.calls:
        if call.actor == BAD_CREDENTIALS and credentials_in(call.headers):
            call.actor = None  # The words spell them out.
        if not (call.actor or credentials_in(call.headers)):
            call.actor = _for_the_words(draft, call) if call.is_worded else _for_the_set_up(draft, call)
            call.traits.add("chosen")
            if (
                "setup" in call.traits
                and call.method != "GET"
                and not (_is_judged(call) or _owner_of(draft, call))
            ):
                # A thing that this actor may not make can only be someone else's.
                call.fallback_actors = [actor for actor in draft.world.actors if actor != call.actor][:4]
    for call in draft.calls:
        _send_in_each_other_role(draft, call)
        call.actor = call.sent_like.actor if call.sent_like else call.actor
        _turn_away_first(draft, call)
        _allow_for_a_hidden_thing(draft, call)
        _allow_for_another_maker(draft, call)
        _allow_for_judging_ones_own(draft, call)


def _is_judged(call: Call) -> bool:
    """A guard on the state of what it makes holds just as well if someone else makes it."""
    return any(check["quote"] or check["of"] == "status" for check in call.checks)


def _turn_away_first(draft: Draft, call: Call) -> None:
    """In "204 for the admin and 404 for a guest", the guest must come while there is something to delete."""
    allowed = next(iter(draft.earlier(call)), None)
    if not (allowed and allowed.span and call.span) or call.method == "GET" or "${" not in call.path:
        return
    is_another_case = (allowed.method, allowed.path, allowed.span[0]) == (
        call.method,
        call.path,
        call.span[0],
    )
    is_turned_away = all_in_class(call.statuses, "401", "403", "404") and call.actor != allowed.actor
    if is_another_case and is_turned_away and all_in_class(allowed.statuses, "2"):
        draft.steps.remove(call)
        draft.before(allowed, call)


def _send_in_each_other_role(draft: Draft, call: Call) -> None:
    """ "Non-managers" are refused only if every other role is."""
    found = LACKED_ROLE.search(draft.quote(call)) if call.refused else None
    if not found or call.actor == OTHER_USER or found[0] == "non-owner":
        return
    if not (lacked := draft.world.actors_in_role(singular(found[1] or found[2]))):
        return
    tried = [*lacked, str(call.actor)]
    for actor in draft.world.actors:
        if not any(one in actor for one in tried):
            tried.append(actor)
            draft.after(call, replace(call, actor=actor, capture={}))


def _for_the_set_up(draft: Draft, call: Call) -> str | None:
    """What is set up belongs to whoever the criterion goes on to act as, unless they are the outsider."""
    world = draft.world
    acting = next((one for one in draft.calls[draft.calls.index(call) :] if one.is_worded), None)
    if acting and not world.actors:
        # One that a response gives is not there yet.
        known = {name: one for name, one in credentials_in(acting.headers).items() if "${" not in one}
        call.headers = call.headers if acting.refused else known | call.headers
    if owner := _owner_of(draft, call):
        return owner
    required = world.actor_for(call.method, call.route)
    if call.method != "GET" and required in world.actors[1:] and not sets_a_state(call):
        return required
    users = (one for one in draft.calls if any(f"${{{name}}}" in str(one.body) for name in call.capture))
    if (
        "implied" in call.traits
        and (user := next((one for one in users if "setup" in one.traits), None))
        and (its_maker := user.actor or _owner_of(draft, user))
    ):
        return its_maker  # They may be able to use only their own.
    if acting and acting.actor in world.actors[1:] and re.match(r"(I|[Ww]e) ", draft.quote(call)):
        return SIGNED_IN if not re.search(r"\b(I|we)\b", draft.quote(acting)) else acting.actor
    if acting and (someone := _someone_other_than(draft, acting)):
        return someone
    if (
        acting
        and acting.actor not in (None, ANONYMOUS, BAD_CREDENTIALS, OTHER_USER)
        and not _is_kept_out(draft, acting)
        and not _is_a_reviewer(draft, acting)
    ):
        return acting.actor
    return SIGNED_IN if world.actors else None


def _is_kept_out(draft: Draft, call: Call) -> bool:
    """A thing that is there, and is not found or listed, is hidden from them as their own would not be."""
    earlier = [one for one in draft.earlier(call) if one.span]
    is_there = "unknown:" not in f"{call.path} {call.body}" and all(
        one.method == "POST" and "setup" in one.traits and not is_an_action(one) for one in earlier
    )
    is_unlisted = not call.query and any(
        one.get("items") == "none" and "${" in str(one.get("value")) for one in call.checks
    )
    is_unseen = call.method == "GET" and (call.statuses == ["4xx"] or is_unlisted)
    return "403" in call.statuses or (is_there and (call.statuses == ["404"] or is_unseen))


def _someone_other_than(draft: Draft, acting: Call) -> str | None:
    """ "Another customer" and "the admin" would show nothing of their rights on a thing of their own."""
    actor, actors = str(acting.actor), draft.world.actors
    if actor not in actors:
        return None
    if peers := [one for one in actors if one != actor and one in actor]:
        return peers[0]
    plain = [one for one in actors if POWERFUL_ROLES.isdisjoint(map(root, name_parts(one)))]
    about = f"{acting.path} {[one.get('value') for one in acting.checks if one.get('items') == 'some']}"
    makers = [one for one in draft.earlier(acting) if any(f"${{{name}}}" in about for name in one.capture)]
    is_anyones = bool(makers) and not makers[0].actor and not draft.world.actor_for("POST", makers[0].route)
    if (
        is_anyones
        and plain
        and actor not in plain
        and not acting.refused
        and "of another" not in acting.traits
    ):
        acting.traits.add("of another")
        if acting.statuses and draft.world.actor_for(acting.method, acting.route) != actor:
            acting.checks.insert(0, _MAY_BE_THEIR_OWN)
    return plain[0] if "of another" in acting.traits else None


def _owner_of(draft: Draft, thing: Call) -> str | None:
    """Whoever is said to act on "their own" thing made it, even if they are then refused."""
    noun, own = re.escape(noun_of(thing.route)), "(their|his|her|my|its) own"
    if not re.search(rf"(?i){own} (\w+ )?{noun}|{noun} of {own}|{ITS_MAKER}", draft.text):
        return None
    users = (
        call for call in draft.calls if call.is_worded and any(name in call.path for name in thing.capture)
    )
    return next((call.actor for call in users if call.actor in draft.world.actors), None)


def _is_a_reviewer(draft: Draft, call: Call) -> bool:
    """Whoever alone may approve a thing is seldom the one who made it."""
    return is_an_action(call) and call.actor == draft.world.actor_for(call.method, call.route)


def _for_the_words(draft: Draft, call: Call) -> str | None:
    world = draft.world
    earlier = [one for one in draft.earlier(call) if one.span and one.actor and not one.refused]
    if "401" in call.statuses:
        return None
    if sender := _who_goes_on(draft, call):
        return sender
    required = world.actor_for(call.method, call.route)
    if call.method == "GET" or "403" in call.statuses or sets_a_state(call):
        required = None  # Who may set a state depends on the state.
    if earlier and earlier[0].is_worded and not (required and "chosen" in earlier[0].traits):
        return earlier[0].actor
    if required:
        return required
    is_private = world.is_secured(call.method, call.route) or earlier or "${" in call.path
    return SIGNED_IN if world.actors and is_private else None


def _who_goes_on(draft: Draft, call: Call) -> str | None:
    """In "bob sends DELETE /a and then GET /a" he sends both, even if he is refused."""
    before = next((one for one in draft.earlier(call) if one.is_worded), None)
    if not (before and before.span and call.span) or "chosen" in before.traits:
        return None
    is_one_clause = re.fullmatch(r"([`,\s]|and|then)*", draft.text[before.span[1] : call.span[0]])
    is_its_subject = re.search(rf"\w+s \W*(an? )?{before.method}", draft.quote(before))
    return before.actor if is_one_clause and is_its_subject else None


def _allow_for_a_hidden_thing(draft: Draft, call: Call) -> None:
    """A role may get a 404 for a thing that we had someone else make, and its 403 only for its own."""
    makers = _makers_of(draft, call)
    is_an_outsider = re.search(
        r"(?i)other|different|rival|else|non-owner|not own", f"{call.actor} {draft.text}"
    )
    if call.statuses != ["403"] or call.actor not in draft.world.actors or is_an_outsider:
        return
    if any("chosen" in one.traits and one.actor != call.actor for one in makers):
        call.checks.insert(0, guard(of="status", op="none_of", value=[404]))


def _allow_for_another_maker(draft: Draft, call: Call) -> None:
    """If the set-up falls back on another actor, a sender whom we chose may have no right to the thing."""
    makers = _makers_of(draft, call)
    is_about_a_right = "able" in call.traits and "chosen" not in call.traits
    if is_about_a_right and any(one.fallback_actors or one.actor != call.actor for one in makers):
        call.checks.insert(0, guard(of="status", op="none_of", value=[404]))  # A new thing may be private.
    is_ours = call.is_worded and "chosen" in call.traits and call.actor == SIGNED_IN and call.method != "GET"
    has_a_status = call.statuses and not {"403", "4xx"} & {*call.statuses}
    if is_ours and has_a_status and any(one.fallback_actors for one in makers):
        call.checks.insert(0, guard(of="status", op="none_of", value=[403]))


def _allow_for_judging_ones_own(draft: Draft, call: Call) -> None:
    """Many an app lets nobody rate or approve their own thing, and it was we who had the sender make it."""
    is_to_work = call.is_worded and call.method in ("POST", "PUT") and all_in_class(call.statuses, "2")
    if not (is_to_work and _JUDGES.search(call.route)) or re.search(r"\bown\b", draft.text):
        return
    if any("chosen" in one.traits and one.actor == call.actor for one in _makers_of(draft, call)[:1]):
        call.checks.insert(0, guard(of="status", op="none_of", value=[403, 409, 422]))


def _makers_of(draft: Draft, call: Call) -> list[Call]:
    return [one for one in draft.earlier(call) if any(f"${{{name}}}" in call.path for name in one.capture)]
