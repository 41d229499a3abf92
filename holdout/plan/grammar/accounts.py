"""Phrases about signing up and signing in, where the spec or its context has a route for it."""

import re

from holdout.plan.grammar.draft import Call, Draft, Unclear
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import ACTION, MODIFIER, PRECONDITION
from holdout.plan.grammar.sealing import SIGN_IN_ROUTE, make, seal_group
from holdout.plan.grammar.sending import begin
from holdout.plan.types import ANONYMOUS

_SIGN_UP_ROUTE = re.compile(r"/(register|sign-?up|users|accounts)$")


def _route(draft: Draft, kind: re.Pattern[str]) -> str:
    posts = [one for one in draft.world.operations.values() if one.method == "POST" and kind.search(one.path)]
    routes = [one.path for one in posts if isinstance(one.body, dict) and "password" in one.body]
    if len(routes) != 1:
        raise Unclear
    return routes[0]


@PRECONDITION.rule(
    "(registered | signed-up) <person> [exist]", "<person> (have | be) [already] (registered | signed up)"
)
def _is_registered(phrase: Phrase) -> None:
    if phrase.part != "given":
        raise Unclear
    seal_group(phrase.draft)
    make(phrase.draft, _route(phrase.draft, _SIGN_UP_ROUTE), None, phrase.span)


@ACTION.rule("[<who> | new <person>] (register | sign up | in:((log | sign) in))")
def _signs_up_or_in(phrase: Phrase) -> None:
    if phrase.get("who") not in (None, ANONYMOUS) and "in" in phrase:
        raise Unclear  # A named actor's password is not ours to send.
    begin(
        phrase,
        [
            Call(
                "POST", _route(phrase.draft, SIGN_IN_ROUTE if "in" in phrase else _SIGN_UP_ROUTE), phrase.span
            )
        ],
    )


@MODIFIER.rule("<with> [their] (right | correct | valid) password")
def _with_the_right_password(phrase: Phrase) -> object:
    return lambda draft, call: None
