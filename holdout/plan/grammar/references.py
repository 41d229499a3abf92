"""Values that stand for one sent or seen earlier. Which one depends on the check's subject."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from holdout.plan.english import name_parts, singular, stems
from holdout.plan.grammar.draft import Draft, Unclear
from holdout.plan.grammar.earlier_values import seen, sent
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.sealing import envelopes_of, seal
from holdout.plan.grammar.sending import call_to, method_meant
from holdout.plan.grammar.subjects import JSON, LIST, Subject
from holdout.plan.grammar.values import MENTIONS, VALUE, is_a_term, is_another_field
from holdout.plan.routes import method_of, noun_of

Reference = Callable[[Subject], Any]


@dataclass(frozen=True)
class OfTheElement:
    """Another field of the element that is being checked."""

    path: str


Category("that_value", "one | value | that | what | object | array | list | string | <field> | header:HEADER")
Category(
    "was_sent",
    "[that | which] [[it | they] be | i | we | you | they | he | she | client] [originally] (sent | submitted"
    " | posted"
    " | provided"
    " | supplied | given)",
    "[that | which] (i | we | they | he | she | <who>) (entered | registered | gave)",
)
Category(
    "earlier_response",
    "(first | previous | earlier | original | create | creation | method:METHOD)"
    " [response | request | call | one | read]",
)


@VALUE.rule(
    "<that_value> <was_sent> [in request [body]] [earlier]",
    "(sent | submitted | posted | provided | supplied | requested | new | updated) (one | value | <field>)",
    "[<that_value>] (in | from) request [body]",
    "request ['s] <field>",
)
def _sent_value(phrase: Phrase) -> Reference:
    def value(subject: Subject) -> Any:
        if "header" in phrase:
            return sent(phrase, phrase["header"].text)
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


@VALUE.rule(
    "[<that_value> | <body>] [be] (returned | seen | received | captured)"
    " (earlier | before | (by | from | in | at | on) <earlier_response>)",
    "[<that_value>] (from | in | of | on) <earlier_response>",
    "<earlier_response> ['s] [<field>]",
    "[that] <noun>",
    "(created | original | earlier | previous) [<noun> ['s]] (one | value | <field>)",
    "<field> of [created | that] <noun>",
    "[created | that] <noun> 's <field>",
    "[it be] (before | earlier)",
    "its (previous | earlier | original | old) value",
    "it be (in | on) <earlier_response>",
    "(noted | saved | stored | remembered) (one | value | <field>)",
    "(one | value | <field>) [i | we] (noted | saved | remembered | kept) [earlier]",
    "(that | returned | new) <field> [from <earlier_response>]",
    "(one | value) in <earlier_response>",
    "(in | on | at) <earlier_response>",
    "<that_value> [that] method:METHOD returned",
    "(one | that | value) (issued | assigned) at <earlier_response>",
    "that of <earlier_response>",
    "original",
)
def _seen_value(phrase: Phrase) -> Reference:
    if (
        len(phrase.own) == 1
        and "noun" in phrase
        and (phrase.own[0].kind != "word" or not phrase.own[0].after)
    ):
        raise Unclear
    if phrase.own[0].key == "first" and (not phrase.own[0].after or phrase.says("item entry element result")):
        raise Unclear  # "It is first" gives its place.
    method = method_of(phrase["method"]) if "method" in phrase else None
    method = "POST" if phrase.says("create creation created") or "noun" in phrase else method
    name = phrase["field"].last if "field" in phrase else ""
    is_of_the_route = noun_of(phrase.answered()[-1].route) == singular(name) and "noun" in phrase
    if (
        phrase.own[-1].kind == "word"
        and (name == singular(name) or is_of_the_route)
        and phrase.draft.world.collection(name)
    ):
        raise Unclear  # "The new kiln" is the thing, even if some response has a member of that name.
    if phrase.says("noted saved stored remembered kept that") and (kept := _kept_as(phrase.draft, name)):
        return lambda subject: kept

    def value(subject: Subject) -> str:
        if "field" not in phrase and "noun" in phrase and not phrase.says("one value"):
            if name_parts(subject.name)[-1:] != ["id"]:
                raise Unclear
            subject = JSON.member(Field("id", sure=True))
        if "header" in phrase and subject.at != phrase["header"].text:
            raise Unclear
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
        and not phrase.says("new returned value")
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


@VALUE.rule("[(one | that | [value of] <field>) (of | from | in | returned by)] method:METHOD path:PATH")
def _value_of_another_request(phrase: Phrase) -> Reference:
    """As in "the same `ETag` as GET /kilns", which is then sent first."""
    draft, call = phrase.draft, phrase.answered()[-1]
    other = call_to(method_meant(phrase["method"]), phrase["path"].text, phrase.span)
    if other.method != "GET" or call.method not in ("GET", "HEAD") or "{" in other.route:
        raise Unclear

    def value(subject: Subject) -> str:
        subject = JSON.member(phrase["field"]) if "field" in phrase else subject
        if subject.of not in ("header", "json", "body") or subject.items or subject.length:
            raise Unclear
        other.sent_like, other.traits = call, {"setup"}
        draft.before(call, other)
        seal(draft, other)
        source = {"header": f"header:{subject.at}", "body": "body"}.get(subject.of, subject.at)
        return draft.capture(other, subject.name or "body", source)

    return value
