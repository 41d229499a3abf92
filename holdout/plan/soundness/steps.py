"""How a step bears on a clause: by its route, its sender and its timing."""

import re
from itertools import accumulate

from holdout.plan.english import LACKED_ROLE, SECONDS, roots
from holdout.plan.routes import is_named_after, method_of, noun_of, pattern_of
from holdout.plan.soundness import vocabulary as words
from holdout.plan.soundness.bearing import Bearing
from holdout.plan.soundness.clauses import Clause
from holdout.plan.soundness.facts import Facts
from holdout.plan.soundness.histories import bear_history
from holdout.plan.soundness.mentions import cover_mentions, cover_nicknames
from holdout.plan.soundness.paraphrases import bear_paraphrase
from holdout.plan.soundness.payloads import bear_payload
from holdout.plan.soundness.spelling import (
    name_roots,
    spells_link,
    spells_route,
    spells_table,
)
from holdout.plan.statuses import all_in_class, statuses_asked
from holdout.plan.types import BAD_CREDENTIALS, OTHER_USER, SIGNED_IN, Browse, Control, Request, Step, Wait
from holdout.plan.world import credentials_in


def step_bearing(step: Step, clause: Clause, facts: Facts) -> Bearing:
    bearing = Bearing(clause)
    if isinstance(step, Request):
        _bear_route(bearing, step, facts)
        bear_payload(bearing, step, facts)
        for actor in (step.actor, *step.rivals):
            _bear_sender(bearing, actor, facts)
        _cover_who_may_not(bearing, step)
        _bear_repeats(bearing, step, facts)
        bearing.cover_words(words.SENDING)
        bearing.cover_words(words.CREDENTIALS if credentials_in(step.headers) else "")
        if clause.part != "then" and not ("route" in bearing.facets and bearing.covers_it_all()):
            bear_paraphrase(bearing, step, facts)
        bear_history(bearing, step, facts)
        bearing.offer("thing", cover_mentions(bearing, step, facts))
        bearing.offer("route", cover_nicknames(bearing, step, facts) and clause.part != "then")
        bearing.cover_words("next" if step.method == "GET" and facts.before(step) else "")
        if not step.concurrent and re.search(r"same time|at once", clause.text):
            bearing.covered.clear()
    elif isinstance(step, Wait):
        bearing.offer("wait", bearing.cover_words(words.TIME))
        bearing.offer("time", bearing.cover_measure(step.seconds, SECONDS))
    elif isinstance(step, Control):
        bearing.offer("control", bearing.cover_words(words.CONTROL_SIGNS[step.action]))
        bearing.cover_words(words.CONTROL)
        bearing.cover_name(step.service or "")
    elif isinstance(step, Browse):
        _bear_browsing(bearing, step, facts)
        _bear_sender(bearing, step.actor, facts)
    return bearing


def _bear_route(bearing: Bearing, step: Request, facts: Facts) -> None:
    clause = bearing.clause
    methods = {token: method_of(token) == step.method for token in clause.methods}
    paths = {token: spells_route(token, step.path, step.query) for token in clause.paths}
    if any(named and not any(named.values()) for named in (methods, paths)):
        return  # The clause spells out some other request.
    spelled = clause.names_a_request and bearing.cover(
        lambda token: (
            methods.get(token)
            or paths.get(token)
            or (token.text.startswith("curl ") and step.path in token.text)
        )
    )
    named = bearing.cover_name(step.path)
    bearing.cover_words("themselves" if step.actor else "")
    if step.method == "POST" and not spelled:
        start = noun_of(step.path)[:2]  # Far cheaper to compare than each word is to try.
        named |= bearing.cover(
            lambda token: (
                token.kind == "word" and token.root[:2] == start and is_named_after(step.path, token.text)
            )
        )
    acted = bearing.cover_words(words.METHOD_WORDS.get(step.method, frozenset()))
    named |= step.method == "DELETE" and bearing.cover_words("deletable")
    if spelled:
        bearing.cover_words("navigate go browse reach")
        bearing.cover_words("used" if "used to" in clause.text else "")
        bearing.cover_words("address" if "old address" in clause.text else "")
    bearing.names_its_verb = spelled or (acted and not bearing.says("have there"))
    # "Logs in" names /login.
    parts = name_roots(step.path)
    joined = {token for word, pair in clause.compounds if word in parts for token in pair}
    bearing.covered |= joined
    bearing.by_meaning = bool(joined)
    made_earlier = "${" in f"{step.path} {step.json_body}" and bearing.says(facts.things | roots("it them"))
    followed = step.path.startswith("$") and (
        bearing.cover_words("follow location link" + " take resolve point" * bearing.says("location"))
        | bearing.cover_name(f"location {facts.origins_of(step.path)}")
    )
    only_mentions = clause.joint in ("for", "with") and not spelled
    implied = followed or (acted and bearing.says(facts.things | roots("it them one existing")))
    bearing.offer(
        "thing" if only_mentions else "route",
        spelled or named or implied or bearing.by_meaning or made_earlier,
    )
    segments = step.path.split("/")
    if named:  # The 7 of "shelf 7".
        bearing.cover(lambda token: token.kind != "word" and token.text in segments)
    is_said_to_be_missing = named and not spelled and bearing.says("no not unknown") and clause.part != "then"
    if (
        is_said_to_be_missing
        and statuses_asked(step) == ["404"]
        and facts.world.ends_in_an_id(step.method, step.path)
    ):
        bearing.offer("unknown", bearing.cover_words(words.UNKNOWN))
        bearing.cover(lambda token: token.text == segments[-1])
    for segment in filter(None, segments if not named else ()):
        if bearing.offer(f"segment {segment}", bearing.cover_text(segment)):
            bearing.cover_words(words.UNKNOWN)


def _bear_sender(bearing: Bearing, actor: str | None, facts: Facts) -> None:
    if actor is None:
        bearing.cover_words("visitor" if bearing.by_meaning else "")  # Whoever signs up has no account yet.
        return
    own_words = words.ACTOR_WORDS.get(actor, frozenset())
    named = not own_words and (bearing.cover_name(actor) | _cover_lacked_role(bearing, actor))
    named |= bool(re.search(r"other|second|2", actor)) and bearing.cover_words(words.ACTOR_WORDS[OTHER_USER])
    named |= actor in facts.world.usernames and bearing.cover_value(facts.world.usernames[actor])
    named |= actor in (SIGNED_IN, "admin") and bearing.cover_words("administrator")
    named |= bearing.cover(lambda token: token.kind == "word" and token.text in ("A", "B"))
    named |= (
        actor == BAD_CREDENTIALS and bearing.says("username") and bearing.cover_words("known real username")
    )
    bearing.cover_words("password" if actor == BAD_CREDENTIALS else "")
    spoken_of = bearing.cover_words(own_words) | bearing.cover_words(words.CREDENTIALS) | named
    if spoken_of and (bearing.says(own_words) or named or not bearing.says(words.OUTSIDERS)):
        bearing.facets |= {"sender", "role"}
    bearing.cover(lambda token: token.text.lower() in ("authorization", "x-api-key", "x-auth-token"))


def _cover_who_may_not(bearing: Bearing, step: Request) -> None:
    """The "not" of "but not by a guest (403)" or "not be retired (409)", on the request that is refused."""
    opening, asked = [token.key for token in bearing.clause.tokens[:2]], statuses_asked(step)
    is_barred = "sender" in bearing.facets and all_in_class(asked, "401", "403", "404")
    cannot_be = step.method != "GET" and all_in_class(asked, "4") and "route" in bearing.facets
    if (is_barred and opening in (["not", "by"], ["not", "for"], ["not", "to"])) or (
        cannot_be and opening == ["not", "be"]
    ):
        bearing.covered.add(bearing.clause.tokens[0])


def _cover_lacked_role(bearing: Bearing, actor: str) -> bool:
    """A "non-admin", or someone "who is not an admin", is any named actor but that one."""
    found = LACKED_ROLE.search(bearing.clause.text)
    role = found and (found[1] or found[2])
    if not role or actor in (role, SIGNED_IN):
        return False
    bearing.cover_words("not")
    return bearing.cover(lambda token: token.text in (role, f"non-{role}"))


def _bear_repeats(bearing: Bearing, step: Request, facts: Facts) -> None:
    route = (step.method, pattern_of(step.path))
    alike = [one for one in facts.requests if (one.method, pattern_of(one.path)) == route]
    quoted_alike = sum(one.repeat for one in alike if one.quote == step.quote)
    counts = {step.repeat, quoted_alike, *accumulate(one.repeat for one in alike)}
    counted = bearing.cover(lambda token: (token.number or token.ordinal) in counts)
    if max(counts) > 1:
        together = step.concurrent and bearing.cover_words(words.TOGETHER)
        bearing.offer("repeat", bearing.cover_words(words.REPEATS) or together or counted)
    for seconds in filter(None, (step.poll_seconds, facts.plan.window_seconds)):
        bearing.offer("time", bearing.cover_measure(seconds, SECONDS))
    if step.poll_seconds:
        bearing.cover_words(words.TIME)
        if bearing.says("every once interval"):  # How often to ask is left to the probe.
            bearing.cover(
                lambda token: token.number or token.key in SECONDS or token.key in ("per", "interval")
            )


def _bear_browsing(bearing: Bearing, step: Browse, facts: Facts) -> None:
    acted = bearing.cover_words(words.BROWSING[step.action])
    named = bearing.cover_value(step.target) | bearing.cover_name(step.target)
    named |= bearing.cover(lambda token: spells_link(token, step.target))
    if bearing.offer("target", named or (acted and step.action in ("open", "reload"))):
        bearing.specific = step.action != "open"
    bearing.offer("value", step.value and bearing.cover_text(step.value))
    bearing.offer(
        "table", step.action == "fill" and bearing.cover(lambda token: spells_table(token, facts.sent))
    )
    bearing.cover_words(words.WIDGETS)
    bearing.cover_words("home homepage" if step.target == "/" else "")
