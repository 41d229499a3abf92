"""How set-up bears on what a thing is said to have been through, or not."""

import re
from decimal import Decimal

from holdout.plan.english import MAKING_VERBS, root, roots, singular
from holdout.plan.routes import noun_of
from holdout.plan.soundness.bearing import Bearing
from holdout.plan.soundness.facts import Facts
from holdout.plan.soundness.links import USES, is_so_when_new, routes_about, routes_that_do, state_after
from holdout.plan.soundness.spelling import name_roots, sent_by
from holdout.plan.types import Control, Request

_NEVER = re.compile(
    r"\b(?:that|which) (?:(?:has|have|is|are|was|were)(?: not|n't| never)|nobody|no one"
    r"|no (?P<doer>\w+(?: order| item)?))(?: (?:has|have|yet|ever|been))* (?P<verb>\w+)"
    r"(?: (?:in|out|to))?(?: by any(?:one| (?P<user>\w+(?: order| item)?)))?(?: yet)?$"
)
_DISORDER = re.compile(
    r"(\b\w+ed )?\b((with|of|in|at|on) different (?P<what>\w+)"
    r"|(out of( \w+)?|in (a )?(random|no particular|mixed|shuffled)) order)$"
)
_WHERE = re.compile(r"\b(on the list|in turn|in th(at|is) order|of mine)$|^mix of\b")
ITS_MAKER = r"\bits (requester|submitter|borrower|buyer|own \w+ )|\bwho \w+ed (it|the \w+)\b"
_WITHOUT = re.compile(
    r"\b(?:with no|^no|without(?: any)?|(?:that|which) (?:has|is on|is in) no) (\w+)(?: yet)?$"
)


def bear_history(bearing: Bearing, step: Request, facts: Facts) -> None:
    if step.method == "POST" and not any(check.quote for check in step.checks):
        _cover_what_never_happened(bearing, step, facts)
        _cover_what_it_lacks(bearing, step, facts)
        _cover_its_use(bearing, step, facts)
        _cover_the_state_it_gives(bearing, step, facts)
        _cover_their_disorder(bearing, step, facts)
        _cover_where_it_is(bearing)
    _cover_its_time(bearing, step, facts)
    _cover_its_maker(bearing, step, facts)


def _done_to(maker: Request, facts: Facts) -> list[Request]:
    """What is done to the thing before anything is asked of it."""
    done: list[Request] = []
    for step in facts.requests:
        if any(check.quote for check in step.checks):
            break
        if step is not maker and step.method != "GET" and maker in facts.makers_of(sent_by(step)):
            done.append(step)
    return done


def _cover_from(bearing: Bearing, found: re.Match[str]) -> None:
    start = bearing.clause.span[0] + found.start()
    bearing.offer("history", bearing.cover(lambda token: token.start >= start))


def _cover_what_never_happened(bearing: Bearing, step: Request, facts: Facts) -> None:
    """A new kiln "has never been fired", if there is a route that fires one and no set-up takes it."""
    found = _NEVER.search(re.sub(r"\s", " ", bearing.clause.text))
    if not found:
        return
    ways = {one.path for one in routes_that_do(facts.world, found["verb"], noun_of(step.path))}
    taken = {operation.path for one in _done_to(step, facts) if (operation := facts.operation_of(one))}
    is_sent_as_false = isinstance(step.json_body, dict) and step.json_body.get(found["verb"]) is False
    if (ways and ways.isdisjoint(taken)) or is_sent_as_false:
        _cover_from(bearing, found)


def _cover_what_it_lacks(bearing: Bearing, step: Request, facts: Facts) -> None:
    """A new kiln is one "without any firings", if no set-up gives it one."""
    if not _done_to(step, facts):
        bearing.cover(lambda token: is_so_when_new(facts.world, token.text, noun_of(step.path)))
    found = _WITHOUT.search(bearing.clause.text) if step.capture else None
    if not found:
        return
    kinds = {noun_of(one.path) for one in routes_about(facts.world, noun_of(step.path))}
    if singular(found[1]) in kinds - {noun_of(one.path) for one in _done_to(step, facts)}:
        _cover_from(bearing, found)


def _cover_its_use(bearing: Bearing, step: Request, facts: Facts) -> None:
    """A request that makes a firing with a glaze's id makes "a glaze that a firing uses"."""
    makers = facts.makers_of(step.json_body)
    is_meant = bearing.says(name_roots(step.path)) or bearing.clause.text.endswith("in use")
    if is_meant and any(one is not step for one in makers):
        bearing.cover_words(USES | {root("out")})


def _cover_its_time(bearing: Bearing, step: Request, facts: Facts) -> None:
    """ "Made earlier" and "beforehand" are true of what comes before a restart."""
    later = facts.plan.steps[facts.plan.steps.index(step) :] if bearing.says("earlier beforehand") else []
    if step.method != "GET" and any(isinstance(one, Control) for one in later):
        bearing.cover_words("earlier beforehand")


def _cover_the_state_it_gives(bearing: Bearing, step: Request, facts: Facts) -> None:
    """A route that is documented to "mark a job as ready" sets up "a ready job"."""
    operation = facts.operation_of(step)
    if operation and "${" in step.path and bearing.clause.part != "then":
        bearing.cover_words(state_after(operation))
        bearing.cover(lambda token: token.text == "state" and "whose" in bearing.clause.text)


def _cover_their_disorder(bearing: Bearing, step: Request, facts: Facts) -> None:
    """Things are "of different years" if they differ in what is sorted by, and "out of order" if unsorted."""
    found = _DISORDER.search(bearing.clause.text) if bearing.clause.part == "given" else None
    checks = (check for one in facts.requests for check in one.checks if found and check.quote)
    for name in (one.item_at[2:] for one in checks if one.op in ("ascending", "descending")):
        bodies = (one.json_body for one in facts.requests if one.path == step.path and one.method == "POST")
        sent = (body[name] for body in bodies if isinstance(body, dict) and name in body)
        values = [f"{one:024.6f}" if type(one) in (int, Decimal) else str(one) for one in sent]
        is_mixed = values not in (sorted(values), sorted(values)[::-1])
        if found and (is_mixed or found["what"]) and len(set(values)) == len(values) > 1:
            what, world = singular(found["what"] or name), facts.world
            if world.field(what) in (None, name) and not (
                world.collection(what) or world.actors_in_role(what)
            ):
                _cover_from(bearing, found)


def _cover_where_it_is(bearing: Bearing) -> None:
    """Whatever is made is "on the list", and several are made "in that order"."""
    if found := _WHERE.search(bearing.clause.text):
        start = bearing.clause.span[0]
        bearing.cover(lambda token: found.start() <= token.start - start < found.end())


def _cover_its_maker(bearing: Bearing, step: Request, facts: Facts) -> None:
    """ "Its requester" is whoever sent the request that made it."""
    found = re.search(ITS_MAKER, bearing.clause.text)
    makers = facts.makers_of(step.path) if found else []
    if found and makers and all(one.actor == step.actor and not one.fallback_actors for one in makers):
        verb = root(found[0].split()[1])
        if found[1] or verb in {*roots(MAKING_VERBS), facts.world.verb_for("POST", makers[0].path)}:
            bearing.cover_words(frozenset({verb}))
