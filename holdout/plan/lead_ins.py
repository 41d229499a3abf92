"""Finds the words that only tell of a request which is then spelled out: "a fan pays with POST /payments".

The author says that the request is the deed. Words that may add a sender's state, a count or a time are
never part of a lead-in.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from holdout.plan.english import is_a_participle, name_parts, root, roots
from holdout.plan.routes import is_path, method_of
from holdout.plan.tokens import Token

POWERFUL_ROLES = roots(
    "admin administrator superuser root manager moderator staff approver reviewer supervisor"
)
_OPENERS = roots("given when if after once")
_JOINTS = _OPENERS | roots("and then ,")
_MEANS = roots("via with by through using at as from to (")
_LINKS = _MEANS | roots("it them their its his her my our your in on for of up off out back ahead be have")
_PRONOUNS = roots("i we you they he she it someone somebody")
_SENDS = roots("send sent post submit call upload transmit")
# Whatever is said of a person may be a state of their account: "a premium customer".
_PEOPLE = roots("user member customer account person visitor tenant owner subscriber employee")
_SAYS_MORE = (
    POWERFUL_ROLES
    | roots(
        "not no nobody none nothing without except unless only or but while until before during since"
        " because so"
        " that which who whose where there can able may might every each all any both several many some"
        " again twice more another other different same second last next repeat retry replay resend resubmit"
        " concurrent parallel simultaneous race flood hammer spam poll keep wait pause sleep delay later"
        " restart reboot crash stop down outage offline slow cold warm stale inactive fill full empty"
        " duplicate"
        " anonymous guest stranger unknown foreign external internal hostile malicious rogue premium free"
        " trial"
        " token credential cookie header password key body text json form-encoded"
    )
    | _JOINTS
)
_STATES = roots(
    "active open live draft pending private public ready busy overdue late old valid invalid bad huge large"
    " big long small tiny popular urgent complete available"
)
_MOST_WORDS = 10
_LONGEST_NAME = 3
_NEAR = 12


@dataclass(frozen=True)
class LeadIn:
    start: int
    end: int
    """The place of the token that the request begins with."""
    sender: Sequence[Token]
    """The words for whoever sends it, unless that is a pronoun or goes unsaid."""


def lead_ins(tokens: Sequence[Token]) -> list[LeadIn]:
    """Ann and Ben may need two accounts, unless the requests themselves say who is who."""
    found = [*_before_the_outcome(tokens)]
    sent = " ".join(one.text.lower() for one in tokens if one.kind != "word")
    senders = [one.sender[0] for one in found if len(one.sender) == 1]
    names = {one.text for one in senders if one.text.istitle() and f'"{one.text.lower()}' not in sent}
    return found if len(names) < 2 else []


def _before_the_outcome(tokens: Sequence[Token]) -> Iterator[LeadIn]:
    """In the outcome, the same words would be a claim."""
    outcome = next((at for at, one in enumerate(tokens) if one.text == "Then"), None)
    outcome = outcome or next((at for at, one in enumerate(tokens) if one.follows_a_modal), 0)
    part = "after" if tokens and tokens[0].text == "Having" else ""
    for at, token in enumerate(tokens[:outcome]):
        part = token.root if token.root in _OPENERS else part
        if at == 0 and (end := _end_of_its_name(tokens)):
            yield LeadIn(0, end, [])
        elif (at == 0 or tokens[at - 1].root in _JOINTS) and (end := _end_of(tokens, at)):
            words, request = tokens[at:end], tokens[end : end + _NEAR]
            sender = _sender_in(words, request[0])
            if (
                end < outcome
                and _only_tell_of(words, sender, request)
                and _fits(part, words, sender, request)
            ):
                yield LeadIn(at, end, [] if words[0].root in _PRONOUNS else sender)


def _end_of_its_name(tokens: Sequence[Token]) -> int | None:
    """As in "The home page, GET /, MUST ..." and "Failed login (POST /login ...)"."""
    name = [*takewhile(lambda one: _may_only_tell(one) and one.root not in _LINKS, tokens[:_LONGEST_NAME])]
    rest = tokens[len(name) :]
    skipped = [*takewhile(lambda one: one.root in roots(", ( such as in"), rest[:3])]
    request = rest[len(skipped) :][:3]
    if not (name and skipped and len(request) == 3 and method_of(request[0]) and is_path(request[1])):
        return None
    is_set_off = skipped[0].key == "(" or (skipped[0].key == "," and request[2].key == ",")
    is_a_sender = name[-1].root in _PEOPLE or any(
        one.text.endswith("ed") and one.root != "fail" for one in name
    )
    return len(name) + len(skipped) if is_set_off and not is_a_sender else None


def _end_of(tokens: Sequence[Token], start: int) -> int | None:
    """A request begins with its method, or with a verb such as "sends" if its body comes first."""
    end = start + len([*takewhile(_may_only_tell, tokens[start : start + _MOST_WORDS])])
    if not any(map(is_path, takewhile(lambda one: one.text != "Then", tokens[end : end + _NEAR]))):
        return None
    if not method_of(tokens[end]):
        end = max((at for at in range(start, end) if tokens[at].root in _SENDS), default=start)
    return end if end > start else None


def _may_only_tell(token: Token) -> bool:
    is_plain = token.kind == "word" and token.text.replace("-", "").isalpha() and not method_of(token)
    says_more = token.root in _SAYS_MORE or token.number is not None or token.ordinal
    describes = token.text.endswith(("ly", "-only", "less")) or token.text.startswith("non-")
    return token.key == "(" or (is_plain and not says_more and not describes and not token.follows_a_modal)


def _sender_in(words: Sequence[Token], request: Token) -> Sequence[Token]:
    if words[0].root in _PRONOUNS:
        return words[:1]
    if words[0].key == "hav":
        return []
    clause = [*words, request]
    for length in range(1, min(len(words), _LONGEST_NAME) + 1):
        verb, rest = clause[length], clause[length + 1 : length + 3]
        if verb.after or verb.root in _LINKS - {"hav"}:
            break
        is_a_passive = any(one.root == "be" for one in rest[:1])
        if (verb.text.endswith("s") and verb.text != "OPTIONS" and not is_a_passive) or (
            is_a_participle(verb.text) and any(one.after or one.root == "it" for one in rest[:1])
        ):
            return words[:length]
    return []


def _only_tell_of(words: Sequence[Token], sender: Sequence[Token], request: Sequence[Token]) -> bool:
    is_in_a_state = any(one.text.endswith("ed") and one.text != "feed" for one in sender) or (
        len(sender) > 1 and sender[-1].root in _PEOPLE and sender[0].text not in ("new", "first-time")
    )
    deed = words[len(sender) :]
    leads_to_it = words[-1].root in _MEANS or (sender and all(one.root in _LINKS for one in deed[1:]))
    has_a_companion = any(one.root in ("with", "form") for one in deed[:-1])
    spelled = _parts_of(request)
    return bool(
        leads_to_it
        and not (is_in_a_state or has_a_companion)
        and all(_is_an_auxiliary(deed[at + 1 :]) for at, one in enumerate(deed) if one.root in ("be", "hav"))
        and all(one.root in spelled or not _is_a_state(one) for one in _qualities_in(deed))
    )


def _parts_of(request: Sequence[Token]) -> set[str]:
    return {root(part) for one in request if one.kind != "word" for part in name_parts(one.text)}


def _is_a_state(word: Token) -> bool:
    return is_a_participle(word.text) or word.root in _STATES or word.text.startswith("un")


def _is_an_auxiliary(rest: Sequence[Token]) -> bool:
    """As in "is held", where "is warm" and "has a basket" would be states."""
    verbs = [one for one in rest if one.root not in roots("be already just first")]
    return bool(verbs) and is_a_participle(verbs[0].text) and not verbs[0].after


def _qualities_in(deed: Sequence[Token]) -> Iterator[Token]:
    """The "paid" of "a paid order". The request may not be all that it takes to be so."""
    for at in (at for at, one in enumerate(deed) if one.after):
        rest = takewhile(
            lambda one: not (one.root in _LINKS or one.after or is_a_participle(one.text)), deed[at + 1 :]
        )
        yield from deed[at : at + len([*rest])]


def _fits(part: str, words: Sequence[Token], sender: Sequence[Token], request: Sequence[Token]) -> bool:
    """A read makes no state, and "the id returned by POST /a MUST ..." is a part of the response."""
    is_a_read = method_of(request[0]) in ("GET", "HEAD")
    if part == "given":
        return not is_a_read or len(words) == len(sender) + 1 > 1
    is_done = len(words) > 1 and (
        is_a_participle(words[-2].text) or (words[-1].root == "from" and not is_a_read)
    )
    is_an_order = len(words) > 2 and not words[0].after and bool(words[1].after)
    if not part:
        is_the_thing = is_done and not _parts_of(request[:2]).isdisjoint(one.root for one in words[:-1])
        return not is_a_read and (is_the_thing or is_an_order) and all(one.root != "be" for one in words)
    return bool(sender) or is_done or is_an_order or not is_a_read
