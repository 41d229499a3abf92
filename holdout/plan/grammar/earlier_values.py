"""Finds the value that a request sent, or that an earlier response held."""

import re
from dataclasses import replace
from typing import Any

from holdout.plan.english import name_parts, same_name
from holdout.plan.grammar.draft import Call, Unclear
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.reads import read_before_the_change
from holdout.plan.grammar.sealing import envelopes_of, fill_values, id_of
from holdout.plan.grammar.subjects import Subject
from holdout.plan.routes import noun_of
from holdout.plan.soundness.spelling import leaves


def sent(phrase: Phrase, name: str) -> Any:
    values = [_sent_by(phrase, call, name) for call in phrase.answered()]
    if any(value != values[0] for value in values):
        raise Unclear  # One check would hold them all against one value.
    return values[0]


def _sent_by(phrase: Phrase, call: Call, name: str) -> Any:
    latest_first = [call, *phrase.draft.earlier(call)]
    if call.method == "GET":  # Of PUT /a and PUT /b, GET /a shows the first.
        latest_first.sort(key=lambda one: one.path != call.path)
    is_the_first = re.search(r"\boriginal(ly)?\b|\bfirst (step|request)", phrase.quote)
    earliest_first = [one for one in (*phrase.draft.earlier(call)[::-1], call) if one.span]
    for one in earliest_first if is_the_first else latest_first:
        carried = {**one.query, **one.headers, **(one.body if isinstance(one.body, dict) else {})}
        for key, value in carried.items():
            # A query holds text, and the field may hold a number.
            if same_name(key, name) and not (key in one.query and value.isdigit()):
                return value
        if len(nested := [value for key, value in leaves(one.body) if same_name(key, name)]) == 1:
            return nested[0]
    if name == "id" and call.path.endswith("}") and "unknown:" not in call.path:
        return call.path.rpartition("/")[2]
    raise Unclear


def seen(phrase: Phrase, subject: Subject, method: str | None = None) -> str:
    """A placeholder for what the subject was in the one earlier response that can be meant."""
    draft = phrase.draft
    call = phrase.answered()[-1]
    if call.repeat > 1 and not call.concurrent and (call.repeat == 2 or phrase.says("same identical")):
        first = split_off_first(phrase, call)
        draft.focus = [first, call] if "each" in call.traits else draft.focus
    source = _source(phrase, call, method)
    if subject.items:
        raise Unclear
    if subject.of == "header":
        return draft.capture(source, subject.at, f"header:{subject.at}")
    if subject.of == "body":
        return draft.capture(source, "body", "body")
    if subject.of == "list" and subject.length and not subject.at:
        return draft.capture(source, "count", "count")
    if subject.of != "json":
        raise Unclear
    if subject.length:
        return draft.capture(source, "length", f"length:{subject.at}")
    if source.method == "POST" and name_parts(subject.name)[-1:] == ["id"] and "." not in subject.at[2:]:
        return id_of(draft, source, subject.name)
    is_as_sent = re.search(r"same|identical", phrase.quote) and not re.search(
        r"response|returned", phrase.quote
    )
    if is_as_sent and source.method == "POST" != call.method and subject.name in (source.body or ()):
        # A value that is spoilt on its way in would be the same in both answers.
        as_sent = replace(subject, of_a_thing=True).check(op="equals", value=source.body[subject.name])
        phrase.expect(guard(**as_sent), of=source)
    wrappers = envelopes_of(draft, source) if subject.at.count(".") == 1 else []
    wrapped = [f"$.{one}{subject.at[1:]}" for one in wrappers]
    return draft.capture(source, subject.name or "body", subject.at, *wrapped)


def _source(phrase: Phrase, call: Call, method: str | None) -> Call:
    draft = phrase.draft
    earlier = [one for one in draft.earlier(call) if one.span or "implied" in one.traits]
    earlier = [one for one in earlier if method in (None, one.method)]
    if len(draft.group) != 2 or any(one not in draft.group for one in earlier):
        earlier = [one for one in earlier if one not in draft.group]
    if noun := phrase.get("noun"):
        earlier = [one for one in earlier if noun_of(one.route) == noun]
    same_route = [one for one in earlier if (one.method, one.route) == (call.method, call.route)]
    if not (same_route or method or phrase.says("first previous original earlier returned that new")):
        same_route = read_before_the_change(draft, call)
    makers = [one for one in earlier if one.method == "POST" and _made_what_is_at(one, call)]
    if not same_route and makers == earlier[:1] and phrase.says("unchanged"):
        same_route = makers  # Its parent is not what it is compared with.
    candidates = same_route or [one for one in earlier if "implied" not in one.traits] or earlier
    is_the_original = phrase.says("original old") and not phrase.says("response request call")
    if is_the_original and any(one.method in ("PUT", "PATCH") for one in candidates):
        candidates = read_before_the_change(draft, call)  # What the change answered may be spoilt already.
    if not candidates or (len(candidates) > 1 and not phrase.says("first previous")):
        raise Unclear
    return candidates[0 if phrase.says("previous") else -1]


def _made_what_is_at(maker: Call, call: Call) -> bool:
    return any(call.path.endswith(f"${{{name}}}") for name in maker.capture)


def split_off_first(phrase: Phrase, call: Call, count: int = 1) -> Call:
    """Make the first `count` of a repeated request a step of their own."""
    first = replace(call, repeat=count, capture={}, checks=list(call.checks), twin=None)
    call.repeat -= count
    phrase.draft.before(call, first)
    return first


def resolved(phrase: Phrase, value: Any, subject: Subject) -> Any:
    """The value with its references and `{id}`s filled in."""
    if callable(value):
        return value(subject)
    call = phrase.answered()[-1]
    faults, steps = len(phrase.draft.faults), len(phrase.draft.steps)
    filled = fill_values(phrase.draft, call, value, subject.name)
    if (faults, steps) != (len(phrase.draft.faults), len(phrase.draft.steps)):
        raise Unclear
    return filled
