"""Values that stand for one sent or seen earlier. Which one depends on the check's subject."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from holdout.plan.english import name_parts, same_name
from holdout.plan.grammar.draft import Call, Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.sealing import fill_values, id_of
from holdout.plan.grammar.subjects import JSON, Subject
from holdout.plan.grammar.terms import VALUE
from holdout.plan.routes import method_of, noun_of

Reference = Callable[[Subject], Any]

Category("that_value", "one | value | that | what | <field>")
Category(
    "was_sent",
    "[that | which] [be | i | we | client] (sent | submitted | posted | provided | supplied | given)",
)
Category(
    "earlier_response",
    "(first | previous | earlier | original | create | creation | method:METHOD)"
    " [response | request | call | one]",
)


@VALUE.rule(
    "<that_value> <was_sent> [in request [body]] [earlier]",
    "(sent | submitted | posted | provided | supplied | requested | new | updated) (one | value | <field>)",
    "<that_value> (in | from) request [body]",
    "request ['s] <field>",
)
def _sent_value(phrase: Phrase) -> Reference:
    return lambda subject: sent(phrase, phrase["field"].last if "field" in phrase else subject.name)


def sent(phrase: Phrase, name: str) -> Any:
    call = phrase.answered()[-1]
    for one in (call, *phrase.draft.earlier(call)):
        carried = {**one.query, **one.headers, **(one.body if isinstance(one.body, dict) else {})}
        for key, value in carried.items():
            # A query holds text, and the field may hold a number.
            if same_name(key, name) and not (key in one.query and value.isdigit()):
                return value
    if name == "id" and call.path.endswith("}") and "unknown:" not in call.path:
        return call.path.rpartition("/")[2]
    raise Unclear


@VALUE.rule(
    "[<that_value>] [be] (returned | seen | received | captured)"
    " (earlier | before | (by | from | in | at | on) <earlier_response>)",
    "[<that_value>] (from | in | of) <earlier_response>",
    "<earlier_response> ['s] [<field>]",
    "(created | original | earlier | previous) [<noun> ['s]] (one | value | <field>)",
    "<field> of (created | that) <noun>",
    "[created | that] <noun> 's <field>",
    "before | earlier",
    "one in <earlier_response>",
)
def _seen_value(phrase: Phrase) -> Reference:
    method = method_of(phrase["method"]) if "method" in phrase else None
    method = "POST" if phrase.says("create creation created") or "noun" in phrase else method
    return lambda subject: seen(
        phrase, JSON.member(phrase["field"]) if "field" in phrase else subject, method
    )


def seen(phrase: Phrase, subject: Subject, method: str | None = None) -> str:
    """A placeholder for what the subject was in the one earlier response that can be meant."""
    draft = phrase.draft
    call = phrase.answered()[-1]
    if call.repeat == 2 and not call.concurrent:
        split_off_first(phrase, call)
    earlier = [one for one in draft.earlier(call) if one.span or "implied" in one.traits]
    earlier = [one for one in earlier if method in (None, one.method) and one not in draft.group]
    if noun := phrase.get("noun"):
        earlier = [one for one in earlier if noun_of(one.route) == noun]
    same_route = [one for one in earlier if (one.method, one.route) == (call.method, call.route)]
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
