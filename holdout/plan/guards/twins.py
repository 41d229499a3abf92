"""A refusal of a request that we made up counts only if its valid twin succeeds."""

import re
from typing import Any

from holdout.plan.placeholders import GENERATORS, placeholders_in
from holdout.plan.routes import id_sources, pattern_of
from holdout.plan.statuses import all_in_class, rules_out_success, statuses_asked
from holdout.plan.types import ANONYMOUS, BAD_CREDENTIALS, OTHER_USER, SIGNED_IN, Request, Step, Twin
from holdout.plan.world import World

_OUTSIDERS = (ANONYMOUS, BAD_CREDENTIALS, OTHER_USER)
_MAY_DO_MOST = re.compile("admin|manager|owner|moderator|supervisor")


def is_made_up(step: Request, body: str) -> bool:
    """Whether its body is ours rather than spelled out by the criterion."""
    if step.text is not None:
        return step.text.strip().replace("$${", "${") not in body
    sent = step.json_body if step.form is None else step.form
    if sent is None:
        return False
    spelled = all(str(key) in body for key in sent) if isinstance(sent, dict) else True
    generated = any(name in GENERATORS for name, _ in placeholders_in(sent))
    has_data = re.search(r"[{\[|]|\w=", re.sub(r"/\S*", "", body))
    return generated or not spelled or not has_data


def _requests(steps: list[Step]) -> list[Request]:
    return [step for step in steps if isinstance(step, Request)]


def needs_twin(step: Request, earlier: list[Step], world: World) -> bool:
    asked = statuses_asked(step)
    refused = all_in_class(asked, "4") or any(
        rules_out_success(vars(check)) for check in step.checks if check.quote
    )
    if not refused or all_in_class(asked, "405", "429") or not any(check.quote for check in step.checks):
        return False
    is_hidden = "404" in asked and _owner(step, earlier) and not _was_deleted(step, earlier)
    turned_away = step.actor and (_is_barred(step, earlier) or is_hidden)
    turned_away = turned_away or (_is_an_outsider(step) and not _is_just_anyone(step, world))
    if turned_away or "${unknown:" in f"{step.path} {step.json_body}":
        return True
    route = (step.method, pattern_of(step.path))
    shown_to_work = any(
        (one.method, pattern_of(one.path)) == route and not all_in_class(statuses_asked(one), "4")
        for one in _requests(earlier)
    )
    set_up_to_fail = all_in_class(asked, "404", "409", "410", "412", "423") and any(
        one.quote for one in earlier
    )
    return step.assumed and not shown_to_work and not set_up_to_fail


def _was_deleted(step: Request, earlier: list[Step]) -> bool:
    """Then its owner would get a 404 too."""
    deletes = (one for one in _requests(earlier) if one.method == "DELETE" and one.path == step.path)
    return any(one.actor == step.actor and not all_in_class(statuses_asked(one), "4") for one in deletes)


def _is_an_outsider(step: Request) -> bool:
    """Unless the status blames the request rather than its sender."""
    return step.actor in _OUTSIDERS and not all_in_class(statuses_asked(step), "400", "409", "415", "422")


def _is_just_anyone(step: Request, world: World) -> bool:
    """On a route that the context leaves open to all, a visitor's 404 or move is not about the visitor."""
    is_no_refusal = all_in_class(statuses_asked(step), "404", "301", "308")
    return step.actor == ANONYMOUS and is_no_refusal and world.is_public(step.method, step.path)


def _is_barred(step: Request, earlier: list[Step]) -> bool:
    """It is the sender who is refused."""
    unable = any(re.search(r"(?i)not (be )?(able|allowed|permitted)", check.quote) for check in step.checks)
    is_of_anothers_thing = step.json_body is None and _owner(step, earlier)
    unable = bool(unable or is_of_anothers_thing) and statuses_asked(step) == ["4xx"] and not step.twin
    return "403" in statuses_asked(step) or (unable and not is_barred_for_now(step, earlier))


def is_barred_for_now(step: Request, earlier: list[Step]) -> bool:
    """The sender's own thing is in a state that forbids the request, so nobody else would do better."""
    used = {name for name, _ in placeholders_in(step.path)}
    is_theirs = any(used & set(one.capture) and one.actor == step.actor for one in _requests(earlier))
    states = (one for one in _requests(earlier) if re.match(r"(?i)(while|as long as|once)\b", one.quote))
    return is_theirs and any(
        name in used for one in states for name, _ in placeholders_in([one.path, one.json_body])
    )


def with_twin(step: Request, earlier: list[Step], world: World) -> Request:
    """The step with what of its twin follows from the step itself: the real id, and someone allowed."""
    redirected = all_in_class(statuses_asked(step), "3") or any(one.of == "redirect" for one in step.checks)
    is_bounced = redirected and step.actor in _OUTSIDERS and world.actors and not _is_just_anyone(step, world)
    if not (needs_twin(step, earlier, world) or is_bounced):
        return step
    valid: dict[str, Any] = {}
    if "${unknown:" in step.path:
        valid["path"] = step.path.replace("${unknown:", "${")
    if statuses_asked(step) == ["412"] and (others := _without_conditions(step.headers)) != step.headers:
        return step.model_copy(update={"twin": step.twin or Twin(headers=others)})
    # An unknown id in the body explains a 404 as well as one in the path does.
    is_hidden = "404" in statuses_asked(step) and "${unknown:" not in str(step.json_body)
    if _is_an_outsider(step) and not world.actors and world.credential_headers:
        valid["headers"] = {**step.headers, **world.credential_headers}
    elif _is_an_outsider(step) and not _is_just_anyone(step, world):
        owner = _owner(step, earlier) if step.actor == OTHER_USER else None
        valid["actor"] = owner or world.actor_for(step.method, step.path) or SIGNED_IN
    elif (_is_barred(step, earlier) or is_hidden) and step.actor not in (None, ANONYMOUS) and not valid:
        owner, named = _owner(step, earlier, world), world.actor_for(step.method, step.path)
        # Set-up that names no sender makes nobody's thing in particular.
        is_for_a_role = owner == SIGNED_IN and named not in (None, step.actor) and _is_barred(step, earlier)
        valid["actor"] = named if is_for_a_role else owner or _someone_else(step, world)
    twin = {name: value for name, value in valid.items() if value}
    twin |= step.twin.model_dump(exclude_none=True) if step.twin else {}
    return step.model_copy(update={"twin": Twin(**twin)}) if twin else step


def _without_conditions(headers: dict[str, str]) -> dict[str, str]:
    return {name: value for name, value in headers.items() if not name.lower().startswith("if-")}


def without_a_spent_twin(step: Request, later: list[Step]) -> Request:
    """A thing can be deleted or retired only once. If someone else goes on to do so, that is the twin."""
    if step.method not in ("POST", "DELETE") or "${" not in step.path or not step.twin:
        return step
    is_done_later = any(
        (one.method, one.path, one.query) == (step.method, step.path, step.query)
        and (one.json_body, one.headers) == (step.json_body, step.headers)
        and one.actor != step.actor
        and all_in_class(statuses_asked(one), "2")
        for one in _requests(later)
    )
    differs_by_sender = step.twin == Twin(actor=step.twin.actor)
    return step.model_copy(update={"twin": None}) if is_done_later and differs_by_sender else step


def _owner(step: Request, earlier: list[Step], world: World | None = None) -> str | None:
    """Who made the thing that the step is about, if that is someone else."""
    used = {name for name, _ in placeholders_in(step.path)}
    makers = [one.actor for one in _requests(earlier) if used & set(one.capture)]
    same = {None, step.actor}
    if world and same & {SIGNED_IN, *world.actors[:1]}:
        same |= {SIGNED_IN, *world.actors[:1]}
    return makers[-1] if makers and makers[-1] not in same else None


def _someone_else(step: Request, world: World) -> str | None:
    """An actor who is not just another of the same role."""
    refused = world.actors[0] if step.actor == SIGNED_IN and world.actors else str(step.actor)
    others = [actor for actor in world.actors if refused not in actor and actor not in refused]
    if (named := world.actor_for(step.method, step.path)) in others:
        return named
    return min(others, key=lambda actor: not _MAY_DO_MOST.search(actor), default=None)


def real_thing_for(step: Request, world: World) -> tuple[Request, Twin] | None:
    """GET /kilns/999 gives 404 on an empty app too. Where a real kiln can be made, it is the twin."""
    collection, _, last = step.path.rstrip("/").rpartition("/")
    slash = "/" * step.path.endswith("/")

    is_denied = any(one.quote and one.of == "status" and one.op == "none_of" for one in step.checks)
    may_be_missing = is_denied and step.method in ("GET", "DELETE") and re.search("9{3}|0{6}", last)
    is_unknown = statuses_asked(step) == ["404"] or (may_be_missing and not statuses_asked(step))
    if not is_unknown or step.twin or not re.search(r"\d", last) or "$" in step.path:
        return None
    route, maker = world.operation(step.method, step.path), world.operation("POST", collection)
    if not (route and route.path.lower().endswith("id}") and maker and isinstance(maker.body, dict)):
        return None
    if maker.form or any(name.lower().endswith("id") for name in maker.body):
        return None
    actor = world.actor_for("POST", collection) or step.actor or (SIGNED_IN if world.actors else None)
    make = Request(
        method="POST",
        path=collection + slash,
        headers=step.headers,
        json_body=maker.body,
        actor=actor,
        assumed=True,
        capture={"real_id": id_sources(collection, route.path.rstrip("}").rpartition("{")[2])},
    )
    return make, Twin(path=f"{collection}/${{real_id}}{slash}")
