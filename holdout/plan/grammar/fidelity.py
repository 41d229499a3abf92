"""Holds a whole draft against the requests that its words spell out, whichever rules built it."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from holdout.plan.english import stems
from holdout.plan.grammar.draft import Call, Draft
from holdout.plan.routes import is_path, method_of, pattern_of, split_target
from holdout.plan.soundness.spelling import spells
from holdout.plan.tokens import Token, tokenize

_MADE_BY = re.compile(r"\b(from|(made|created|returned) (by|via|with|through)) \W*POST\b")
_FOR_ONE_THAT_IS_MADE = re.compile(r"\b(for|on) (an?|the) (\w+ ){1,3}(from|by|via|with|through) \W*POST\b")
_IN_ANSWERS = re.compile(r"(?i)www-authenticate:|retry-after:|allow:|.*problem\+json|cache-control: no-store")
_NEW_STEP = re.compile(r"\b(When|Then|and|then)\b")
_BEFORE_A_BODY = stems("with and body payload json , ( : be sent called request")


def departures(draft: Draft) -> Iterator[str]:
    """The ways in which the draft does something other than what is written."""
    for method, route, body in _spelled_bodies(tokenize(draft.text)):
        carriers = [call for call in draft.calls if call.span and spells(body, call.body)]
        if carriers and not any(_is_to(call, method, route) for call in carriers):
            yield f"its words can be read so that the body of {method} {route} goes to another request"
    if any(_is_overwritten(draft, token) for token in tokenize(draft.text)):
        yield "its words can be read so that two bodies go in one request. Give each its own"
    for call in (call for call in draft.calls if call.refused):
        if name := next(_parts_of_an_answer(draft, call), ""):
            yield f"it does not say whether `{name}` is sent or comes back. Put it after the status"
    made = _FOR_ONE_THAT_IS_MADE.search(draft.text)
    worded = [call for call in draft.calls if call.span and call.slash is not None]
    if (
        made
        and worded
        and any(one.span and one.span[1] <= made.start() and one.method != "POST" for one in worded[:1])
        and "{" in draft.text[: made.start()]
    ):
        yield "it sets a thing up after the request that needs it. Open with the set-up"
    for maker in (call for call in draft.calls if call.method == "POST" and call.slash is None):
        if _is_made_again(draft, maker):
            yield f"it does not say whether POST {maker.route} is only the set-up. If it is, open with it"


def _is_overwritten(draft: Draft, body: Token) -> bool:
    """It stands among the words of a request that sends another in its place."""
    if not isinstance(body.value, dict) or any(spells(body, call.body) for call in draft.calls):
        return False
    around = (call for call in draft.calls if call.span and call.span[0] <= body.start < call.span[1])
    others = [one for one in tokenize(draft.text) if isinstance(one.value, dict) and one.start > body.start]
    return any(
        spells(other, call.body) and other.value.keys() == body.value.keys() and other.start < call.span[1]
        for call in around
        for other in others
        if call.span
    )


def _parts_of_an_answer(draft: Draft, call: Call) -> Iterator[str]:
    """What "reject GET /a with `error` "x"" would send."""
    yield from (name for name, value in call.headers.items() if _IN_ANSWERS.match(f"{name}: {value}"))
    operation = draft.world.operation(call.method, call.route)
    known = f"{operation.schema} {operation.body}" if operation else ""
    for name in (*call.query, *(call.body if isinstance(call.body, dict) else ())):
        is_spelled_out = re.search(rf'[?&]{re.escape(name)}=|"{re.escape(name)}"\s*:', draft.text)
        if name in ("error", "code", "message", "detail") and f"'{name}'" not in known and not is_spelled_out:
            yield name


def _spelled_bodies(tokens: Sequence[Token]) -> Iterator[tuple[str, str, Token]]:
    for at, token in enumerate(tokens[:-2]):
        if (method := method_of(token)) in ("POST", "PUT", "PATCH") and is_path(tokens[at + 1]):
            rest = tokens[at + 2 :]
            links = len([*takewhile(lambda one: one.key in _BEFORE_A_BODY, rest)])
            for body in (one for one in rest[links : links + 1] if one.text.startswith("{")):
                yield method, split_target(tokens[at + 1].text)[0], body


def _is_to(call: Call, method: str, route: str) -> bool:
    return call.method == method and pattern_of(call.route).count("/") == pattern_of(route).count("/")


def _is_made_again(draft: Draft, maker: Call) -> bool:
    """In "DELETE /a/{id}, for the one from POST /a", that POST is the set-up, and no second request."""
    later = [call for call in draft.calls[draft.calls.index(maker) + 1 :] if call.span][:2]
    return "setup" in maker.traits and any(
        (call.method, call.route) == ("POST", maker.route)
        and call.span
        and _MADE_BY.search(draft.text, maker.span[1] if maker.span else 0, call.span[1])
        and not _NEW_STEP.search(draft.text, maker.span[1] if maker.span else 0, call.span[0])
        for call in later
    )
