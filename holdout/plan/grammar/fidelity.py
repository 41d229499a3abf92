"""Holds a whole draft against the requests that its words spell out, whichever rules built it."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from holdout.plan.english import stems
from holdout.plan.grammar.draft import Call, Draft
from holdout.plan.routes import is_path, method_of, pattern_of, split_target
from holdout.plan.soundness.spelling import spells
from holdout.plan.tokens import Token, tokenize

_BEFORE_A_BODY = stems("with and body payload json , ( : be sent called request")


def departures(draft: Draft) -> Iterator[str]:
    """The ways in which the draft does something other than what is written."""
    for method, route, body in _spelled_bodies(tokenize(draft.text)):
        carriers = [call for call in draft.calls if call.span and spells(body, call.body)]
        if carriers and not any(_is_to(call, method, route) for call in carriers):
            yield f"its words can be read so that the body of {method} {route} goes to another request"
    for maker in (call for call in draft.calls if "implied" in call.traits):
        if _is_made_too_late(draft, maker):
            yield f"it does not say whether POST {maker.route} comes first. Put the set-up in a Given"


def _spelled_bodies(tokens: Sequence[Token]) -> Iterator[tuple[str, str, Token]]:
    for at, token in enumerate(tokens[:-2]):
        if (method := method_of(token)) in ("POST", "PUT", "PATCH") and is_path(tokens[at + 1]):
            rest = tokens[at + 2 :]
            links = len([*takewhile(lambda one: one.key in _BEFORE_A_BODY, rest)])
            for body in (one for one in rest[links : links + 1] if one.text.startswith("{")):
                yield method, split_target(tokens[at + 1].text)[0], body


def _is_to(call: Call, method: str, route: str) -> bool:
    return call.method == method and pattern_of(call.route).count("/") == pattern_of(route).count("/")


def _is_made_too_late(draft: Draft, maker: Call) -> bool:
    """In "DELETE /a/{id}, for the one from POST /a", that POST is the set-up, and no second request."""
    later = [call for call in draft.calls[draft.calls.index(maker) + 1 :] if call.span]
    uses_it = bool(later) and any(f"${{{name}}}" in later[0].path for name in maker.capture)
    return uses_it and any((call.method, call.route) == ("POST", maker.route) for call in later[1:2])
