"""A request written as a curl command."""

import shlex
from dataclasses import replace

from holdout.plan.grammar.bodies import with_literal_body
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.phrases import ACTION
from holdout.plan.grammar.sending import begin, call_to
from holdout.plan.placeholders import literal
from holdout.plan.scanning import METHODS
from holdout.plan.tokens import Token


@ACTION.rule("[<subject>] [<send>] curl:CURL [<sent>]")
def _curl(phrase: Phrase) -> None:
    try:
        words = iter(shlex.split(phrase["curl"].text)[1:])
    except ValueError as error:
        raise Unclear from error
    method, target, headers, changes = "", "", {}, []
    for word in words:
        if word in ("-X", "--request"):
            method = next(words, "")
        elif word in ("-H", "--header"):
            name, _, value = next(words, "").partition(":")
            headers[name] = literal(value.strip())
        elif word in ("-d", "--data", "--data-raw", "--json"):
            changes.append(with_literal_body(Token("code", next(words, ""), *phrase.span)))
        elif word.startswith(("http", "/", "localhost", "$")):
            target = word if word.startswith(("http", "/", "$")) else f"http://{word}"
        elif word not in ("-s", "-i", "-v", "-sS", "-si", "--silent"):
            raise Unclear
    method = method or ("POST" if changes else "GET")
    if not target or method not in METHODS.split("|"):
        raise Unclear
    begin(phrase, [replace(call_to(method, target, phrase.span), headers=headers, changes=changes)])
