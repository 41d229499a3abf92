"""How a step bears on a clause."""

import re
from itertools import pairwise
from typing import Any
from urllib.parse import unquote, unquote_plus

from holdout.plan.english import SECONDS, roots
from holdout.plan.placeholders import GENERATORS, PLACEHOLDER, placeholders_in
from holdout.plan.routes import is_path, method_of, split_target
from holdout.plan.soundness import vocabulary as words
from holdout.plan.soundness.bearing import Bearing, leaves, pairs_in, sent_in, spells, unescaped
from holdout.plan.soundness.clauses import Clause
from holdout.plan.tokens import Token
from holdout.plan.types import Browse, Control, Plan, Request, Step, Wait

_BODY_WORDS = roots("body payload json data form object input field")


def step_bearing(step: Step, clause: Clause, plan: Plan) -> Bearing:
    bearing = Bearing()
    if isinstance(step, Request):
        _route(bearing, step, clause)
        _contents(bearing, step, clause, plan)
        _sender(bearing, step.actor, clause)
        _repeats(bearing, step, clause, plan)
        bearing.cover_words(clause, words.SENDING)
    elif isinstance(step, Wait):
        bearing.facets |= {"wait"} if bearing.cover_words(clause, words.TIME) else set()
        bearing.facets |= {"time"} if bearing.cover_seconds(clause, step.seconds) else set()
    elif isinstance(step, Control):
        asked = roots({"stop": "stop down unavailable", "start": "start back"}.get(step.action, step.action))
        bearing.facets |= {"control"} if bearing.cover_words(clause, asked) else set()
        bearing.cover_words(clause, words.CONTROL)
        bearing.cover_name(clause, step.service or "")
    elif isinstance(step, Browse):
        _browsing(bearing, step, clause, plan)
    return bearing


def is_route(token: Token, path: str, query: dict[str, Any] | None = None) -> bool:
    """Whether the path that a token spells is this one. A `{name}` in it stands for any one segment."""
    route, wanted = split_target(token.text)
    pattern = "[^/]+".join(re.escape(piece) for piece in re.split(r"\{[\w.-]+\}", unquote(route)))
    sent = [(name, unescaped(str(value))) for name, value in leaves(query or {})]
    return bool(re.fullmatch(f"(/api)?(/v\\d+)?{pattern}", unquote(path))) and all(
        (name, value) in sent or (value.startswith("{") and name in dict(sent)) for name, value in wanted
    )


def _route(bearing: Bearing, step: Request, clause: Clause) -> None:
    methods = {token for token in clause.tokens if method_of(token) == step.method}
    paths = {token for token in clause.tokens if is_path(token) and is_route(token, step.path, step.query)}
    curls = {token for token in clause.tokens if token.text.startswith("curl ") and step.path in token.text}
    if clause.names_a_request and not (methods or paths):
        return
    if paths and not methods and any(map(method_of, clause.tokens)):
        return
    if methods and not paths and any(map(is_path, clause.tokens)):
        return
    bearing.covers |= methods | paths | curls
    named = bearing.cover_name(clause, step.path)
    acted = bearing.cover_words(clause, words.METHOD_WORDS.get(step.method, frozenset()))
    followed = step.path.startswith("$") and bearing.cover_words(clause, roots("follow location"))
    if methods or paths or curls or named or followed or (acted and clause.words & roots("it them one")):
        bearing.facets.add("route" if clause.joint not in ("for", "with") or methods or paths else "thing")
    elif clause.joint in ("for", "with", "when", "if") and clause.words & roots("existing") and step.method == "POST":
        bearing.facets.add("thing")
    for segment in step.path.split("/"):
        if segment and bearing.cover_value(clause, Token("bare", segment, 0, 0).value) and not named:
            bearing.facets.add(f"segment {segment}")
            bearing.cover_words(clause, words.UNKNOWN)


def _contents(bearing: Bearing, step: Request, clause: Clause, plan: Plan) -> None:
    others = sent_in(plan) if any(token.kind == "table" for token in clause.tokens) else []  # One row of it is this step's.
    carried = {**step.query, **step.headers, **(step.form or {})}
    sent = [*leaves(carried), *(leaves(step.json_body) if step.json_body is not None else ())]
    sent += [pair for name, value in sent if name == "Cookie" for pair in re.findall(r"(\w+)=([^;]*)", value)]
    for name, value in sent:
        spelled = bearing.cover_value(clause, value) | bearing.cover_value(clause, Token("bare", str(value), 0, 0).value)
        passed_on = bearing.cover_name(clause, " ".join(own for own, _ in placeholders_in(value) if own not in GENERATORS))
        if passed_on:
            bearing.cover_words(clause, roots("first previous earlier bearer"))
        if bearing.cover_name(clause, name) or spelled or passed_on:
            bearing.facets.add(f"field {name}")
    for token in clause.tokens:
        pairs = pairs_in(token)
        whole = any(spells(token, body) for body in (step.json_body, step.form, step.query, step.headers, step.text) if body is not None)
        if whole or (pairs and all(_is_sent(name, value, sent + others * (not name)) for name, value in pairs)):
            bearing.covers.add(token)
            bearing.facets.add(f"literal {token.start}")
        elif token.kind != "word" and f"${{{token.text.strip('{}:')}" in step.path.replace("unknown:", ""):
            bearing.covers.add(token)
    if step.capture and bearing.cover_words(clause, roots("save store remember capture keep note")):
        bearing.cover_name(clause, " ".join([*step.capture, *(source for _, source in leaves(step.capture))]))
        bearing.facets.add("capture")
    if clause.words & roots("cookie redirect returned that created query parameter filter") and clause.joint in ("with", "without", "given"):
        bearing.cover_words(clause, roots("those created filter"))
        absent = clause.words & words.NEGATIONS and not (step.query and clause.words & roots("query parameter filter"))
        kept = not clause.words & words.NEGATIONS and (clause.words & roots("cookie") or "${" in step.path)
        bearing.facets |= {"as it is"} if kept or (absent and bearing.cover_words(clause, words.NEGATIONS)) else set()
    has_body = not (step.json_body is None and step.form is None and step.text is None)
    if clause.words & _BODY_WORDS and (has_body or bearing.cover_words(clause, words.NO_BODY)):
        bearing.facets.add("body")
    if clause.words & roots("valid") and has_body:
        bearing.facets.add("body")
    _flaws(bearing, step, clause, sent)


def _is_sent(name: str, value: Token, sent: list[tuple[str, Any]]) -> bool:
    decoded = Token("code", unquote_plus(value.text), 0, 0)
    return any(
        (name.lower() in (key.lower(), "") and (spells(value, one) or spells(decoded, one) or (value.text[-1:] == "}" and "${" in str(one))))
        or (not name and value.text == key)
        for key, one in sent
    ) or (not name and value.text in ("name", "key", "field", "header", "value"))


def _flaws(bearing: Bearing, step: Request, clause: Clause, sent: list[tuple[str, Any]]) -> None:
    """Words that say what is wrong with a request count only on one that differs from a valid one."""
    used = list(placeholders_in([step.path, step.text, *(value for _, value in sent)]))
    if any(name == "unknown" for name, _ in used) and bearing.cover_words(clause, words.UNKNOWN):
        bearing.facets.add("unknown")
    sizes = [int(argument) for name, argument in used if name == "chars" and argument and argument.isdigit()]
    numbers = [*sizes, *(value for _, value in sent if type(value) is int), *(len(value) for _, value in sent if isinstance(value, str))]
    twin = step.twin
    valid = dict(leaves({**(twin.query or {}), **(twin.headers or {}), **(twin.form or {}), "": twin.json_body})) if twin else {}
    changed = [name for name, value in valid.items() if name and (name, value) not in sent]
    named = [name for name in changed if bearing.cover_name(clause, name)]
    left_out = clause.words & words.NEGATIONS and not twin and not any(facet.startswith("field") for facet in bearing.facets)
    if left_out and (step.method != "GET" or clause.words & roots("parameter param query header") or clause.joint == "without"):
        literals = {token for token in clause.tokens if token.kind in ("code", "string") or re.search(r"\w_\w|[A-Z]\w*-[A-Z]", token.text)}
        bearing.covers |= literals
        bearing.facets |= {"left out"} if literals else set()
    bearing.facets |= {f"field {name}" for name in named}
    bearing.specific = bool(named)
    if bearing.facets - {"route", "thing"} or step.text is not None:
        if bearing.cover_words(clause, words.FLAWS - words.NEGATIONS if not (named or left_out or step.text or "body" in bearing.facets or "unknown" in bearing.facets) else words.FLAWS):
            bearing.facets |= {"flaw"} if twin or step.text is not None else set()
        for size in sizes:
            bearing.cover_size(clause, size)
        bearing.covers |= {token for token in clause.tokens if token.number is not None and any(abs(token.number - one) <= 1 for one in numbers)}


def _sender(bearing: Bearing, actor: str | None, clause: Clause) -> None:
    if actor is None:
        bearing.facets |= {"sender"} if clause.words and clause.words <= words.GLUE else set()
        return
    own_words = words.ACTOR_WORDS.get(actor, roots("a administrator member") if actor in ("signed-in", "admin") else frozenset())
    named = actor not in words.ACTOR_WORDS and bearing.cover_name(clause, actor)
    if actor not in words.ACTOR_WORDS and actor != "signed-in":
        # "A member who is not an instructor" is any named actor but that one.
        lacked = {token for before, token in pairwise(clause.tokens) if before.key == "not" and actor != token.text} | {token for token in clause.tokens if token.text.startswith("non-") and token.text[4:] != actor}
        named |= bool(lacked) and clause.part != "then" and clause.words & roots("who that") != frozenset() or any(token.text.startswith("non-") for token in lacked)
        if named and lacked:
            bearing.covers |= lacked
            bearing.cover_words(clause, roots("not member"))
    is_outsider = any(clause.words & table - words.NEGATIONS - roots("own") for table in words.ACTOR_WORDS.values())
    if bearing.cover_words(clause, own_words) | bearing.cover_words(clause, words.CREDENTIALS) or named or clause.words <= words.GLUE:
        if not is_outsider or clause.words & own_words:
            bearing.facets |= {"sender", "role"}
    bearing.covers |= {token for token in clause.tokens if re.fullmatch(r"(?i)authorization|x-api-key|x-auth-token", token.text)}


def _repeats(bearing: Bearing, step: Request, clause: Clause, plan: Plan) -> None:
    route = (step.method, PLACEHOLDER.sub("", step.path))
    alike = [one for one in plan.steps if isinstance(one, Request) and (one.method, PLACEHOLDER.sub("", one.path)) == route]
    counts = {step.repeat, *(sum(one.repeat for one in group) for group in (alike, [one for one in alike if one.quote == step.quote]))}
    counts |= {sum(one.repeat for one in alike[: index + 1]) for index in range(len(alike))}
    numbers = {token for token in clause.tokens if (token.number or token.ordinal) in counts}
    bearing.covers |= numbers
    if max(counts) > 1:
        spoken = words.REPEATS if step.concurrent else words.REPEATS - roots("concurrently simultaneously parallel concurrent simultaneous")
        if bearing.cover_words(clause, spoken) or numbers:
            bearing.facets |= {"repeat"}
    for seconds in (step.poll_seconds, plan.window_seconds):
        if seconds and bearing.cover_seconds(clause, seconds):
            bearing.facets.add("time")
    if step.poll_seconds:
        bearing.cover_words(clause, words.TIME)
        if "every" in clause.text:  # How often to ask is left to the probe.
            bearing.covers |= {token for token in clause.tokens if token.number or token.key in SECONDS}


def _browsing(bearing: Bearing, step: Browse, clause: Clause, plan: Plan) -> None:
    path, _, query = step.target.partition("?")
    opened = {token for token in clause.tokens if is_path(token) and is_route(token, path, dict(split_target(f"/?{query}")[1]))}
    bearing.covers |= opened
    acted = bearing.cover_words(clause, words.BROWSING[step.action])
    if bearing.cover_value(clause, step.target) or bearing.cover_name(clause, step.target) or opened or (acted and step.action in ("open", "reload")):
        bearing.facets.add("target")
        bearing.specific = step.action != "open"
    if step.value and (bearing.cover_value(clause, step.value) | bearing.cover_value(clause, Token("bare", step.value, 0, 0).value)):
        bearing.facets.add("value")
    tables = {token for token in clause.tokens if token.kind == "table" and step.action == "fill"}
    typed = {value for _, value in sent_in(plan)}
    if tables and all(cell.text in typed for token in tables for _, cell in pairs_in(token)):
        bearing.covers |= tables
        bearing.facets.add("table")
    bearing.cover_words(clause, words.WIDGETS | (roots("home homepage") if path == "/" else frozenset()))
    _sender(bearing, step.actor, clause)
