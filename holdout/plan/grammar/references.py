"""Values that stand for one sent or seen earlier. Which one depends on the check's subject."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from holdout.plan.english import name_parts, same_name, singular, stems
from holdout.plan.grammar.draft import Call, Draft, Unclear
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.reads import read_before_the_change
from holdout.plan.grammar.sealing import envelopes_of, fill_values, id_of, seal
from holdout.plan.grammar.sending import call_to, method_meant
from holdout.plan.grammar.subjects import JSON, LIST, Subject
from holdout.plan.grammar.values import MENTIONS, VALUE, is_a_term, is_another_field
from holdout.plan.routes import method_of, noun_of
from holdout.plan.soundness.spelling import leaves

Reference = Callable[[Subject], Any]


@dataclass(frozen=True)
class OfTheElement:
    """Another field of the element that is being checked."""

    path: str


Category("that_value", "one | value | that | what | object | array | list | string | <field>")
Category(
    "was_sent",
    "[that | which] [[it | they] be | i | we | you | they | he | she | client] [originally] (sent | submitted"
    " | posted"
    " | provided"
    " | supplied | given)",
)
Category(
    "earlier_response",
    "(first | previous | earlier | original | create | creation | method:METHOD)"
    " [response | request | call | one]",
)


@VALUE.rule(
    "<that_value> <was_sent> [in request [body]] [earlier]",
    "(sent | submitted | posted | provided | supplied | requested | new | updated) (one | value | <field>)",
    "[<that_value>] (in | from) request [body]",
    "request ['s] <field>",
)
def _sent_value(phrase: Phrase) -> Reference:
    def value(subject: Subject) -> Any:
        return sent(phrase, phrase["field"].last if "field" in phrase else subject.name)

    if phrase.says("new") and "field" in phrase:
        return _first_known(value, _seen_value(phrase))
    return value


@VALUE.rule("(their | my | his | her | <who> 's) [own] username")
def _username(phrase: Phrase) -> str:
    senders = {call.actor for call in (*phrase.answered(), *phrase.draft.calls) if call.span}
    named = senders & set(phrase.draft.world.actors)
    actor = phrase.get("who") or (next(iter(named)) if len(named) == 1 else None)
    if not actor or actor not in named or not re.fullmatch(r"[\w.-]+", actor):
        raise Unclear
    return f"${{username:{actor}}}"


def _first_known(one: Reference, other: Reference) -> Reference:
    def value(subject: Subject) -> Any:
        with suppress(Unclear):
            return one(subject)
        return other(subject)

    return value


def sent(phrase: Phrase, name: str) -> Any:
    call = phrase.answered()[-1]
    for one in (call, *phrase.draft.earlier(call)):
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


@VALUE.rule(
    "[<that_value> | <body>] [be] (returned | seen | received | captured)"
    " (earlier | before | (by | from | in | at | on) <earlier_response>)",
    "[<that_value>] (from | in | of) <earlier_response>",
    "<earlier_response> ['s] [<field>]",
    "[that] <noun>",
    "(created | original | earlier | previous) [<noun> ['s]] (one | value | <field>)",
    "<field> of [created | that] <noun>",
    "[created | that] <noun> 's <field>",
    "[it be] (before | earlier)",
    "its (previous | earlier | original | old) value",
    "it be (in | on) <earlier_response>",
    "(noted | saved | stored | remembered) (one | value | <field>)",
    "(one | value | <field>) (noted | saved | remembered) [earlier]",
    "(that | returned | new) <field> [from <earlier_response>]",
    "one in <earlier_response>",
)
def _seen_value(phrase: Phrase) -> Reference:
    if (
        len(phrase.own) == 1
        and "noun" in phrase
        and (phrase.own[0].kind != "word" or not phrase.own[0].after)
    ):
        raise Unclear
    if phrase.own[0].key == "first" and not phrase.own[0].after:
        raise Unclear  # "It is first" gives its place.
    method = method_of(phrase["method"]) if "method" in phrase else None
    method = "POST" if phrase.says("create creation created") or "noun" in phrase else method
    name = phrase["field"].last if "field" in phrase else ""
    if phrase.own[-1].kind == "word" and name == singular(name) and phrase.draft.world.collection(name):
        raise Unclear  # "The new kiln" is the thing, even if some response has a member of that name.
    if phrase.says("noted saved stored remembered that") and (kept := _kept_as(phrase.draft, name)):
        return lambda subject: kept

    def value(subject: Subject) -> str:
        if "field" not in phrase and "noun" in phrase and not phrase.says("one value"):
            if name_parts(subject.name)[-1:] != ["id"]:
                raise Unclear
            subject = JSON.member(Field("id", sure=True))
        return seen(phrase, JSON.member(phrase["field"]) if "field" in phrase else subject, method)

    is_first = not any(call.span for call in phrase.draft.earlier(phrase.answered()[-1]))
    if is_first and name and len(phrase.own) == 2 and phrase.says("new returned created"):
        return _value_beside(phrase)  # No response came before, so it is this one's.
    return value


def _kept_as(draft: Draft, name: str) -> str | None:
    """What the criterion saved under this name, or from a field of this name."""
    kept = [value for key, value in draft.names.items() if name in (key, "") or key.lower().endswith(name)]
    return draft.names.get(name) or (kept[0] if len(kept) == 1 else None)


@VALUE.rule(
    "[value of] [its | own:(returned | new | created | (<body> | <response>) 's)] <field> [own:<in_it>]",
    "[value of] [its] name:HEADER [response] [header]",
    "(length | size) of <array>",
    "number of <item> [returned] [in <array>]",
)
def _value_beside(phrase: Phrase) -> Reference:
    """Another part of the same response."""
    draft, field, array = phrase.draft, phrase.get("field"), phrase.get("array", LIST)
    if is_a_term(phrase):
        raise Unclear
    if field and not (field.sure and (len(phrase.own) > 1 or is_another_field(phrase))):
        raise Unclear
    if (
        field
        and phrase.tokens[phrase.node.start - 1].key in MENTIONS
        and "own" not in phrase
        and not phrase.says("new returned")
    ):
        raise Unclear  # An error that "names the `label` field" holds that name.
    if "name" in phrase and phrase.tokens[phrase.node.start - 1].key not in stems(
        "equal to as match be = than"
    ):
        raise Unclear

    def value(subject: Subject) -> str | OfTheElement:
        if subject.items and field and "own" not in phrase:
            if field.last == "id" and not phrase.says("its"):
                raise Unclear  # It may be the id of what holds them.
            return OfTheElement(field.path)
        calls = phrase.answered()
        call = calls[-1]
        may_be_earlier = field and field.last == "id" and subject.of != "header" and draft.earlier(call)
        if (
            subject.items
            or subject.of not in ("json", "header")
            or len(calls) > 1
            or call.repeat > 1
            or may_be_earlier
        ):
            raise Unclear
        if "name" in phrase:
            return draft.capture(call, phrase["name"].text, f"header:{phrase['name'].text}")
        if not field:
            return draft.capture(call, "length", f"length:{array.at}" if array.at else "count")
        if field.path == subject.at:
            raise Unclear
        wrapped = (
            [] if "." in field.name else [f"$.{one}{field.path[1:]}" for one in envelopes_of(draft, call)]
        )
        return draft.capture(call, field.last, field.path, *wrapped)

    return value


@VALUE.rule("[(one | that | <field>) (of | from | in | returned by)] method:METHOD path:PATH")
def _value_of_another_request(phrase: Phrase) -> Reference:
    """As in "the same `ETag` as GET /kilns", which is then sent first."""
    draft, call = phrase.draft, phrase.answered()[-1]
    other = call_to(method_meant(phrase["method"]), phrase["path"].text, phrase.span)
    if other.method != "GET" or call.method not in ("GET", "HEAD") or "{" in other.route:
        raise Unclear

    def value(subject: Subject) -> str:
        subject = JSON.member(phrase["field"]) if "field" in phrase else subject
        if subject.of not in ("header", "json") or subject.items or subject.length:
            raise Unclear
        other.sent_like, other.traits = call, {"setup"}
        draft.before(call, other)
        seal(draft, other)
        return draft.capture(
            other, subject.name, f"header:{subject.at}" if subject.of == "header" else subject.at
        )

    return value


def seen(phrase: Phrase, subject: Subject, method: str | None = None) -> str:
    """A placeholder for what the subject was in the one earlier response that can be meant."""
    draft = phrase.draft
    call = phrase.answered()[-1]
    if call.repeat > 1 and not call.concurrent and (call.repeat == 2 or phrase.says("same identical")):
        first = split_off_first(phrase, call)
        draft.focus = [first, call] if "each" in call.traits else draft.focus
    earlier = [one for one in draft.earlier(call) if one.span or "implied" in one.traits]
    earlier = [one for one in earlier if method in (None, one.method)]
    if len(draft.group) != 2 or any(one not in draft.group for one in earlier):
        earlier = [one for one in earlier if one not in draft.group]
    if noun := phrase.get("noun"):
        earlier = [one for one in earlier if noun_of(one.route) == noun]
    same_route = [one for one in earlier if (one.method, one.route) == (call.method, call.route)]
    if not (same_route or method or phrase.says("first previous original earlier returned that new")):
        same_route = read_before_the_change(draft, call)
    candidates = same_route or [one for one in earlier if "implied" not in one.traits] or earlier
    if not candidates or subject.items or (len(candidates) > 1 and not phrase.says("first previous")):
        raise Unclear
    source = candidates[0 if phrase.says("previous") else -1]
    if subject.of == "header":
        return draft.capture(source, subject.at, f"header:{subject.at}")
    if subject.of == "body":
        return draft.capture(source, "body", "body")
    if subject.of == "list" and subject.length and not subject.at:
        return draft.capture(source, "count", "count")
    if subject.of != "json" or subject.length:
        raise Unclear
    if source.method == "POST" and name_parts(subject.name)[-1:] == ["id"] and "." not in subject.at[2:]:
        return id_of(draft, source, subject.name)
    return draft.capture(source, subject.name or "body", subject.at)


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
