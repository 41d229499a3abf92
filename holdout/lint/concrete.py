"""Examples in the grammar's own words, each built from what a loose phrase does say."""

import re

from holdout import exact_json
from holdout.plan.english import singular
from holdout.plan.routes import method_of
from holdout.plan.soundness.vocabulary import STATUS_BY_WORDS
from holdout.plan.tokens import Token, tokenize
from holdout.plan.world import World

_SPEED = (
    r"fast|quick(?:ly)?|snappy|prompt(?:ly)?|performant|responsive|timely|efficient(?:ly)?|instant(?:ly)?"
)
VAGUE = re.compile(
    rf"\b(?:{_SPEED}|(?:appropriate|proper|correct|graceful|clear|nice|smooth|reliab|sensib|reasonab|secure)"
    r"(?:ly|le)?|helpful|meaningful|useful|(?:user-)?friendly|descriptive|informative|intuitive|robust|relevant"
    r"|good|suitable|easy|as expected|as needed|works?|etc)\b",
    re.IGNORECASE,
)
_STATUS = re.compile(
    r"(?:\A|\b(?:returns?|responds?|answers?|with|status|code|is|be|HTTP|an?) )"
    r"\W?([1-5]\d\d)\b(?! ?(?:ms|char|item))"
)
_FAILURE = re.compile(r"\b(?:errors?|fails?|invalid|validat\w+)\b", re.IGNORECASE)
_SUCCESS = re.compile(r"\b(?:works?|can|able)\b(?! not)", re.IGNORECASE)
_NEGATION = re.compile(r"\b(?:not|no|never|without|only|excluded?)\b|n't\b", re.IGNORECASE)
_VERBS = {
    "POST": "create|add|submit|register",
    "GET": "fetch|retrieve|view|list|read",
    "PATCH": "update|edit|rename",
    "DELETE": "delete|remove",
}
_ACTION = re.compile(
    r"\b(?:user|client|customer|visitor|caller|I)s? (?:can |(?:must|shall|should) be able to )?"
    rf"(?:{'|'.join(f'(?P<{method}>{verbs})' for method, verbs in _VERBS.items())})(?:e?s)? "
    r"(?:(?:an?|the|all|their|new|existing|valid) ){1,3}(?P<thing>[a-z]{3,30})\b"
    r"(?! (?:that|which|with)\b)",
    re.IGNORECASE,
)
_EXISTS = re.compile(
    r"(?:an? )?(?:(?:existing|stored|saved) (\w+)|(\w+) (?:already )?(?:exists|is stored|was created))"
)


def outcome_for(words: str, world: World) -> str:
    """What a response could be checked for, keeping the status and the literal that the words hold."""
    status, lower = _status_in(words), words.lower()
    tokens = tokenize(words)
    # An example would turn a denial round, or throw away a body that is already spelled out.
    if _NEGATION.search(re.sub("not.found|no content", "", lower)) or any(
        one.kind == "block" for one in tokens
    ):
        return ""
    literal = next((token for token in tokens if _is_a_value(token)), None)
    if literal and ("." in literal.text or world.field(literal.text)) and not status.startswith(("4", "5")):
        detail = f"the body has `{literal.text}`"
    elif literal:
        detail = f'the body contains "{literal.text}"'
    elif re.search(rf"\b(?:{_SPEED})\b", lower):
        detail = "it responds within 500 ms"
    elif _FAILURE.search(words):
        detail = '`error` contains "the words to expect"'
    elif re.search(r"\b(?:sorted|ordered|order)\b", lower):
        detail = f"the list is sorted by `{_field_in(words, world)}` ascending"
    elif re.search(r"\b(?:returns? all|lists?|array)\b", lower):
        detail = f"each item has `{_field_in(words, world)}`"
    else:
        detail = "" if status else f'`{_field_in(words, world)}` equals "the value to expect"'
    return " and ".join(filter(None, (status and f"the status is {status}", detail)))


def precondition_for(words: str, world: World) -> str:
    """The request that makes the thing which the words say exists."""
    found = _EXISTS.fullmatch(words)
    if not found:
        return ""
    noun = singular(found[1] or found[2])
    path = _collection(noun, world)
    return f"a {noun} created via POST {path} with {_body(path, world)}"


def request_for(words: str, world: World) -> str:
    """A scenario up to its outcome, from what a person does: "a user deletes a kiln"."""
    # The request would be a valid one, which says nothing about a refusal.
    is_refused = _status_in(words).startswith(("4", "5")) or _FAILURE.search(words)
    if is_refused or not (action := _ACTION.search(words)):
        return ""
    method, thing = next(method for method in _VERBS if action[method]), action["thing"].lower()
    noun = singular(thing)
    path = _collection(noun, world)
    sent = f" with body {_body(path, world)}" if method[0] == "P" else ""
    if method == "POST" or (method == "GET" and noun != thing):
        return f"When the client sends {method} {path}{sent}"
    given = precondition_for(f"{noun} exists", world)
    return f"Given {given} When the client sends {method} {path}/{{id}}{sent}"


def _collection(noun: str, world: World) -> str:
    plural = re.sub(r"(?<![aeiou])y$", "ie", noun) + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")
    return world.collection(noun) or f"/{plural}"


def _body(path: str, world: World) -> str:
    operation = world.operation("POST", path)
    known = exact_json.dumps(operation.body) if operation and isinstance(operation.body, dict) else ""
    return re.sub(r"\$\{[^}]*\}", "1", known) or '{"name": "example"}'


def _status_in(words: str) -> str:
    if number := _STATUS.search(words):
        return number[1]
    named = (
        status
        for status, phrases in reversed(STATUS_BY_WORDS.items())
        if re.search(rf"\b(?:{'|'.join(phrases)})(?:s|d|ed)?\b", words, re.IGNORECASE)
    )
    return next(named, "2xx" if _SUCCESS.search(words) and not _FAILURE.search(words) else "")


def _is_a_value(token: Token) -> bool:
    is_plain = re.fullmatch(r"[^\W\d][\w .'-]{0,60}", token.text)
    return token.kind in ("code", "string") and bool(is_plain) and not method_of(token)


def _field_in(words: str, world: World) -> str:
    names = [token.text for token in tokenize(words) if token.kind == "word" and token.text.isidentifier()]
    known = next(filter(None, map(world.field, names)), None)
    return known or next((name for name in names if re.match(r"[a-z]+[_A-Z]", name)), "field")
