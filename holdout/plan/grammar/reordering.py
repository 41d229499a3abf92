"""Other orders in which to read a criterion, so that its request comes before its outcome."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from holdout.plan.english import SECONDS, stem, stems
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.routes import is_path, method_of
from holdout.plan.tokens import Token

Tokens = Sequence[Token]

_PREPOSITIONS = stems("of to from by in for on at via through against between")
_CONDITIONS = stems("when whenever if")
_TAKES_AN_OBJECT = stems("reject refuse accept answer deny fail redirect")
_CLAUSE_STARTS = stems("then and but , ; . : given when")
_AFTER_A_REQUEST = stems(", ( is has match contain include equal return respond response")
# These only say that the outcome is about the response: "the `id` returned in the response to GET /a".
_OF_THE_RESPONSE = stems("returned issued set served sent its in of from response body reply json document")
_MOST_ENDS = 5
_A_LATE_SET_UP = re.compile(
    r"path .*? ((?:for|on) (?:\w+ ){1,2}(?:just )?(?:(?:made|created|returned)"
    r" (?:by|via|with|through)|from)) (?=POST path)"
)


def other_orders(tokens: Tokens) -> Iterator[list[Token]]:
    yield from _time_last(tokens)
    yield from _repeat_first(tokens)
    yield from _after_first(tokens)
    yield from _condition_first(tokens)
    yield from _each_request_first(tokens)
    for order in _after_first(tokens):
        yield from _each_request_first(order)
    yield from _object_first(tokens)


def _each_request_first(tokens: Tokens) -> Iterator[list[Token]]:
    mentions = [at for at, token in enumerate(tokens) if _starts_a_request(tokens, at)]
    for start in dict.fromkeys([*mentions[:1], *mentions[-1:]]):
        yield from _request_first(tokens, start)


def _starts_a_request(tokens: Tokens, at: int) -> bool:
    """A method, or a path that has none before it."""
    has_a_method = any(map(method_of, tokens[max(at - 4, 0) : at]))
    return bool(method_of(tokens[at])) or (is_path(tokens[at]) and not has_a_method)


def _joint(like: Token, key: str) -> Token:
    return replace(like, kind="word" if key.isalpha() else "mark", text=key, key=key, after=())


def _after_first(tokens: Tokens) -> Iterator[list[Token]]:
    """Reads "GET /kilns/{id} returns 404 after DELETE /kilns/{id}" from its "after"."""
    if after := next((at for at, token in enumerate(tokens) if at and token.key == "after"), 0):
        yield [*tokens[after:], _joint(tokens[after], ","), *tokens[:after]]


def set_up_first(tokens: Tokens) -> Iterator[list[Token]]:
    """Reads "PUT /a/{id} MUST ... for one made by POST /a" as "after POST /a, PUT /a/{id} MUST ..."."""
    words = " ".join(token.text if token.kind == "word" else token.kind for token in tokens)
    if not (found := _A_LATE_SET_UP.search(words)) or _says(tokens, "given then"):
        return
    start, request = (words.count(" ", 0, place) for place in (found.start(1), found.end()))
    end = next((at for at in range(request, len(tokens)) if tokens[at].follows_a_modal), len(tokens))
    set_up = [token for token in tokens[request:end] if token.key not in (",", ".")]
    if not any(map(is_path, set_up[2:])):
        head = tokens[: start - (tokens[start - 1].key == ",")]
        first = replace(set_up[0], start=tokens[start].start)
        yield [
            _joint(tokens[start], "after"),
            first,
            *set_up[1:],
            _joint(set_up[-1], ","),
            *head,
            *tokens[end:],
        ]


def _time_last(tokens: Tokens) -> Iterator[list[Token]]:
    """Reads "2 seconds after POST /a, GET /b ..." as "after POST /a, 2 seconds later, GET /b ..."."""
    start = int(_says(tokens[:1], "within"))
    length = [one.key for one in tokens[start + 1 : start + 3]]
    if len(length) < 2 or tokens[start].number is None or length[0] not in SECONDS:
        return
    comma = next((at for at, token in enumerate(tokens) if token.key == ","), 0)
    if comma and length[1] in (("after", "of") if start else ("after",)):
        time, link = tokens[: start + 2], tokens[start + 2]
        later = [] if start else [_joint(link, "later")]
        yield [*tokens[start + 3 : comma + 1], *time, *later, tokens[comma], *tokens[comma + 1 :]]


def _repeat_first(tokens: Tokens) -> Iterator[list[Token]]:
    """Reads "GET /a MUST return the same `id` when it is sent twice" as "GET /a twice MUST ..."."""
    verb = next((at for at, token in enumerate(tokens) if token.follows_a_modal), 0)
    when = next((at for at in range(verb, len(tokens)) if tokens[at].key == "when"), 0)
    tail = [token for token in tokens[when + 1 :] if token.key != "."]
    if not (verb and when and tail):
        return
    is_of_it = {token.key for token in tail[:-1]} <= stems("it be sent called requested i we you send call")
    if tail[-1].key == stem("twice") and is_of_it:
        yield [*tokens[:verb], replace(tail[-1], start=tail[0].start), *tokens[verb:when]]
    elif _says(tail, "again repeated"):
        for order in _each_request_first(tokens[:when]):
            outcome = next((at for at, token in enumerate(order) if token.key == "then"), 0)
            joints = [_joint(tokens[when], "and"), _joint(tokens[when], "then")]
            yield [*order[:outcome], *joints, *tail, *order[outcome:]]


def _request_first(tokens: Tokens, start: int) -> Iterator[list[Token]]:
    """Reads "the `id` of GET /kilns/1 MUST be 1" as "GET /kilns/1, then the `id` MUST be 1"."""
    when = max((at for at in range(start) if tokens[at].key == "when"), default=0) * _says(
        tokens[start:], "then"
    )
    if tokens[0].key == "given" and not _says(tokens[:start], "when then ,"):
        return  # It is the set-up.
    for lead in range(start - 1, max(start - 7, when), -1):
        key = tokens[lead].key
        if key in _PREPOSITIONS | _CONDITIONS or key == "caus":
            cuts = _cuts_before(tokens, lead)
        elif key in _TAKES_AN_OBJECT:
            cuts = [lead + 1]
        else:
            continue
        for end in _ends_from(tokens, start + 1)[: 1 if key in _CONDITIONS else None]:
            tail = tokens[end + (end < len(tokens) and tokens[end].key == "to" and key == "caus") :]
            if _is_only_a_set_up(tokens[:lead], tail):
                continue
            for cut in cuts:
                yield from _moved(tokens[:cut], _without_response(tokens[lead + 1 : end]), tail)


def _is_only_a_set_up(head: Tokens, tail: Tokens) -> bool:
    """In "with a flag stored by PUT /a, POST /b MUST ...", nothing is said of the PUT's response."""
    subject = takewhile(lambda token: not token.follows_a_modal, tail)
    has_an_outcome = any(token.follows_a_modal or token.key == "then" for token in head)
    return not has_an_outcome and _says(head[:1], "with for") and any(map(is_path, subject))


def _without_response(request: Tokens) -> Tokens:
    return request[:-1] if request[-1].key == "respons" else request


def _cuts_before(tokens: Tokens, lead: int) -> list[int]:
    """Where the outcome's words may stop: the earliest first."""
    cuts = [lead]
    while cuts[0] > 1 and tokens[cuts[0] - 1].key in _OF_THE_RESPONSE:
        cuts.insert(0, cuts[0] - 1)
    return [cut for cut in cuts if cut == lead or tokens[cut].key not in stems("response body reply json")]


def _moved(head: Tokens, request: Tokens, tail: Tokens) -> Iterator[list[Token]]:
    """The request goes to the start of its clause, or else of the criterion."""
    head = head[:-1] if head[-1].key == "," else head
    if (
        len(head) == 1
        and head[0].kind == "word"
        and any(head[0].text in one.text for one in request if is_path(one))
    ):
        head = [replace(head[0], text="response", key=stem("response"))]  # "The feed at GET /feed".
    starts = (at + 1 for at, token in enumerate(head) if token.key in _CLAUSE_STARTS)
    clause = max(
        (at for at in starts if not any("JSON" in terminals(one) for one in head[at : at + 1])), default=0
    )
    verb = next((at for at, token in enumerate(head) if token.follows_a_modal), 0)
    # In "creating a kiln MUST raise the `total` of GET /kilns", it goes between the two.
    acts = head[0].text.endswith("ing") or any(map(is_path, head[clause:verb]))
    places = [verb] if acts and verb > clause else [clause]
    stays = any(map(is_path, head)) or _says(head, "given when")
    for place in dict.fromkeys([*places, clause if stays else 0]):
        # In "when the body of POST /a is ...", the words go on about the request.
        in_a_condition = (
            place and head[place - 1].key in ("when", "given") and not _says(head[place:], "able")
        )
        joint = [] if in_a_condition else [_joint(request[-1], "then")] if request else []
        if head[place:] and request:
            yield [*head[:place], *request, *joint, *head[place:], *tail]


def _ends_from(tokens: Tokens, start: int) -> list[int]:
    """Where the request may end, the latest first, so that none of its words is taken for an outcome."""
    limit = next((at for at in range(start, len(tokens)) if _starts_an_outcome(tokens, at)), len(tokens))
    ends = [at for at in range(start, limit) if _ends_a_request(tokens, at)][:_MOST_ENDS]
    # The "response" of "the GET /a response" belongs to the request.
    return sorted({limit, *(at + (tokens[at].key == "respons") for at in ends)}, reverse=True)


def _starts_an_outcome(tokens: Tokens, at: int) -> bool:
    token, goes_on = (
        tokens[at],
        [one.text.endswith("ed") or one.key == "sent" for one in tokens[at + 1 : at + 2]],
    )
    is_a_verb = token.key in ("be", "hav", "equal") and is_path(tokens[at - 1])
    is_passive = goes_on == [True] and tokens[at + 1].text != "unchanged"
    return token.follows_a_modal or token.key in ("then", ".", ";") or (is_a_verb and not is_passive)


def _ends_a_request(tokens: Tokens, at: int) -> bool:
    token = tokens[at]
    if token.key in ("with", "by", "to", "and") and not token.after:
        has_a_status = any("STATUS" in terminals(one) for one in tokens[at + 1 : at + 4])
        carries = token.key == "with" and any("JSON" in terminals(one) for one in tokens[at + 1 : at + 3])
        return has_a_status or (
            not carries and (is_path(tokens[at - 1]) or "JSON" in terminals(tokens[at - 1]))
        )
    return token.key in _AFTER_A_REQUEST


def _condition_first(tokens: Tokens) -> Iterator[list[Token]]:
    """Reads "the API MUST return 404 when a kiln is ..." from its "when"."""
    start = next((at for at, token in enumerate(tokens) if token.key in _CONDITIONS), 0)
    if start and not any(map(is_path, tokens[:start])) and not _says(tokens, "given then"):
        rest = tokens[start : len(tokens) - (tokens[-1].key == ".")]
        yield [*rest, _joint(rest[-1], "then"), *tokens[:start]]


def _object_first(tokens: Tokens) -> Iterator[list[Token]]:
    """Reads "the API MUST reject a kiln without a label with 422" from "a kiln"."""
    verb = next((at for at, token in enumerate(tokens[:4]) if token.key in _TAKES_AN_OBJECT), 0)
    if verb and not any(map(is_path, tokens)):
        for end in _ends_from(tokens, verb + 2):
            yield from _moved(tokens[: verb + 1], tokens[verb + 1 : end], tokens[end:])


def _says(tokens: Tokens, words: str) -> bool:
    return not stems(words).isdisjoint(token.key for token in tokens)
