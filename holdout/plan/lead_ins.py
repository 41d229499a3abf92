"""Finds the words that only tell of a request which is then spelled out: "a fan pays with POST /payments".

The author says that the request is the deed. A lead-in is a sender, a verb and one thing, and no more:
any further word may add a state, a count or a time.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from holdout.plan.english import is_a_participle, name_parts, root, roots, singular
from holdout.plan.routes import is_path, method_of
from holdout.plan.tokens import Token

POWERFUL_ROLES = roots(
    "admin administrator superuser root manager moderator staff approver reviewer supervisor"
)
_OPENERS = roots("given when if after once")
_JOINTS = _OPENERS | roots("and then ,")
_PRONOUNS = roots("i we you they he she it someone somebody")
_SENDS = roots("send sent post submit call upload transmit push")
_PEOPLE = roots("user member customer account person visitor tenant owner subscriber employee")
_ROUTES = roots("page endpoint route probe check link url address feed")
_SAYS_MORE = (
    POWERFUL_ROLES
    | _JOINTS
    | roots(
        "not no nobody none nothing without except unless only or but while until before during since"
        " because so that which who whose where there can able may might of on under over every each all any"
        " both several many some few dozen again twice more another other different same second"
        " last next repeat retry replay resend resubmit reuse overwrite exceed include forget forgot"
        " concurrent parallel simultaneous race flood hammer spam poll keep wait pause sleep delay later"
        " restart reboot crash stop down outage offline slow cold warm stale inactive full empty"
        " duplicate anonymous stranger unknown foreign external internal hostile malicious rogue"
        " premium free trial token credential cookie header password key form body text json"
    )
)
_MAY_DESCRIBE = roots("not no that which")
_STATES = roots(
    "active open live draft pending private public ready busy overdue late old valid invalid bad huge large"
    " big long small tiny popular urgent complete incomplete available existing"
)
# Each word is spelled as one letter. Any other word is `w`, a participle `d`, and an article `a`.
_LETTERS = {
    word: letter
    for letter, words in {
        "m": "via with by through using at as (",
        "f": "from",
        "t": "to",
        "p": "up off out back ahead in for",
        "x": "be have already just afterwards",
        "o": "it them",
        "a": "their its his her my our your",
    }.items()
    for word in roots(words)
}
_OBJECT = "(o|a[wd]?w)"
_AFTER_A_SENDER = re.compile(f"x+|(x*d|w)p?({_OBJECT}p?[mft]|[mft])?")
_WITH_NO_SENDER = re.compile(f"(a?[wd]?w|o)?x*dp?[mf]|wp?m|a?[wd]?wf|x*[wd]p?{_OBJECT}p?m")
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
    """None at all where two senders may need two accounts: they have names, or send the same request."""
    found = [*_before_the_outcome(tokens)]
    sent = " ".join(one.text.lower() for one in tokens if one.kind != "word")
    senders = {
        one.sender[-1].text: next(filter(is_path, tokens[one.end :])).text for one in found if one.sender
    }
    names = [name for name in senders if name.istitle() and f'"{name.lower()}' not in sent]
    return found if len(names) < 2 and len({*senders.values()}) == len(senders) else []


def _before_the_outcome(tokens: Sequence[Token]) -> Iterator[LeadIn]:
    """In the outcome, the same words would be a claim."""
    outcome = next((at for at, one in enumerate(tokens) if one.text == "Then"), None)
    outcome = outcome or next((at for at, one in enumerate(tokens) if one.follows_a_modal), 0)
    part = "after" if tokens and tokens[0].text == "Having" else ""
    for at, token in enumerate(tokens[:outcome]):
        if not part and token.root in ("when", "if") and any(map(is_path, tokens[:at])):
            return  # A condition among the requests of a plain sentence is no step of a story.
        part = token.root if token.root in _OPENERS else part
        if at == 0 and _is_a_persona(tokens):
            yield LeadIn(0, 2, tokens[1:2])
        elif at == 0 and (end := _end_of_its_name(tokens) or _end_of_its_description(tokens)):
            yield LeadIn(0, end, [])
        elif (at == 0 or tokens[at - 1].root in _JOINTS) and (end := _end_of(tokens, at)) and end < outcome:
            sets_up = at == 0 and token.root in ("with", "for") and end > 2  # "With a kiln from POST ...".
            words, request = tokens[at + sets_up : end], tokens[end : end + _NEAR]
            sender = _sender_in(words, request[0])
            if _only_tell_of(words, sender, request) and _fits(part, words, sender, request):
                yield LeadIn(at, end, [] if words[0].root in _PRONOUNS else sender)


def _is_a_persona(tokens: Sequence[Token]) -> bool:
    """As in "As a teacher, When I ..."."""
    if len(tokens) < 4 or tokens[0].text != "As" or tokens[2].key not in (",", ":"):
        return False
    return bool(tokens[1].after) and _may_only_tell(tokens[1]) and any(map(is_path, tokens))


def _end_of_its_name(tokens: Sequence[Token]) -> int | None:
    """As in "The home page, GET /, MUST ..." and "Failed login (POST /login ...)"."""
    name = [*takewhile(lambda one: _may_only_tell(one) and one.root not in _LETTERS, tokens[:3])]
    request = tokens[len(name) + 1 :][:3]
    if not (name and len(request) == 3 and method_of(request[0]) and is_path(request[1])):
        return None
    mark = tokens[len(name)]
    is_set_off = mark.key == "(" or mark.key == request[2].key == ","
    is_the_route = name[-1].root in _ROUTES | _parts_of(request[:2]) and _is_singular(name[-1])
    is_plain = name[-1].root in _ROUTES or {one.root for one in name[:-1]} <= roots("successful failed new")
    is_a_certain_page = (
        method_of(request[0]) == "GET" and "the" in name[0].after and "{" not in request[1].text
    )
    is_its_name = (is_the_route and is_plain) or is_a_certain_page
    return len(name) + 1 if is_set_off and is_its_name and not _is_a_state(name[0], "fail") else None


def _end_of_its_description(tokens: Sequence[Token]) -> int | None:
    """As in "A search with no matches, such as GET /a?q=xyzzy, MUST ...", where a literal shows it."""
    words = [*takewhile(lambda one: one.kind == "word" and not method_of(one), tokens[:_MOST_WORDS])]
    rest = tokens[len(words) :]
    link = [*takewhile(lambda one: one.root in roots(", such as in"), rest[:3])]
    request = [*takewhile(lambda one: not one.follows_a_modal, rest[len(link) :])]
    if not (words and link and len(request) > 2 and method_of(request[0]) and is_path(request[1])):
        return None
    is_one_case = not {"a", "an"}.isdisjoint(words[0].after) and link[0].key == request[-1].key == ","
    is_spelled_out = re.search(r"\?\w+=|s/[\w-]+$", request[1].text) or any(
        one.text.startswith('{"') for one in request
    )
    may_say_more = any(not _may_only_tell(one) and one.root not in _MAY_DESCRIBE for one in words) or any(
        one.root in _PEOPLE or one.root == "from" or one.text.startswith("un") for one in words
    )
    return len(words) + len(link) if is_one_case and is_spelled_out and not may_say_more else None


def _end_of(tokens: Sequence[Token], start: int) -> int | None:
    """A request begins with its method, or with a verb such as "sends" if its body comes first."""
    end = start + len([*takewhile(_may_only_tell, tokens[start : start + _MOST_WORDS])])
    if not any(map(is_path, takewhile(lambda one: one.text != "Then", tokens[end : end + _NEAR]))):
        return None
    if not (method_of(tokens[end]) or tokens[end].text in ("polls", "waits", "sleeps", "keeps")):
        end = max((at for at in range(start, end) if tokens[at].root in _SENDS), default=start)
    return end if end > start else None


def _may_only_tell(token: Token) -> bool:
    is_plain = token.kind == "word" and token.text.replace("-", "").isalpha() and not method_of(token)
    counts = token.number is not None or token.ordinal
    describes = re.search(r"^(non-|re-|double-|fill)|(ly|less)$", token.text)
    says_more = token.root in _SAYS_MORE or counts or describes or token.follows_a_modal
    return token.key == "(" or (is_plain and not says_more)


def _sender_in(words: Sequence[Token], request: Token) -> Sequence[Token]:
    if words[0].root in _PRONOUNS and not (words[0].root == "it" and _spelled(words[1:2]) == "x"):
        return words[:1]
    clause = [*words, request]
    for length in range(1, min(len(words), _LONGEST_NAME) + 1):
        verb, rest = clause[length], _spelled(clause[length + 1 : length + 2])
        if verb.after or verb.root == "be" or clause[length - 1].root in _LETTERS.keys() - {"back"}:
            break
        is_present = verb.text.endswith("s") and verb.text != "OPTIONS" and _LETTERS.get(verb.root) != "m"
        is_a_passive = any(one.root == "be" for one in clause[length + 1 : length + 2])
        sends_it = verb.root in _SENDS and (
            verb is request or (verb is words[-1] and bool(method_of(request)))
        )
        are_several = (
            length == 1 and not (words[0].after or _is_singular(words[0])) and _opens_a_request(verb)
        )
        if (
            are_several
            or (is_present and not is_a_passive)
            or (is_a_participle(verb.text) and (rest[:1] in ("a", "o", "p") or sends_it))
        ):
            return words[:length]
    return []


def _opens_a_request(word: Token) -> bool:
    return bool(method_of(word)) or word.root in _SENDS | roots("request browse fetch open")


def _spelled(words: Sequence[Token]) -> str:
    letters = (_LETTERS.get(one.root) or ("d" if is_a_participle(one.text) else "w") for one in words)
    return "".join("a" * bool(one.after) + letter for one, letter in zip(words, letters, strict=True))


def _only_tell_of(words: Sequence[Token], sender: Sequence[Token], request: Sequence[Token]) -> bool:
    deed, spelled = words[len(sender) :], _parts_of(request)
    shape = _AFTER_A_SENDER if sender else _WITH_NO_SENDER
    # Two words in a row make one name, and the first may be a state that the request does not bring about.
    qualities = [one for one, then in pairwise(deed) if _spelled([then]) == "w"]
    qualities = [one for one in qualities if one.after or one is words[0] or one.root in _STATES]
    is_in_a_state = any(re.search("^un|[^e]ed$", one.text) for one in sender[:-1]) or (
        len(sender) > 1
        and (sender[-1].root in _PEOPLE or (sender[0].text.istitle() and sender[-1].text.islower()))
        and sender[0].text not in ("new", "first-time")
    )
    is_several = not sender and any(not _is_singular(one) for one in deed if one.root not in _LETTERS)
    # "Adds a trailing slash to GET /kilns" changes the request, unlike "adds a kiln to POST /kilns".
    is_added = re.search("[wo]p?t$", _spelled(deed[1:])) and not (
        deed[-2].root in spelled or not _SENDS.isdisjoint(one.root for one in deed)
    )
    return (
        bool(not deed or shape.fullmatch(_spelled(deed)) or (sender and _is_glossed(deed)))
        and not (is_in_a_state or is_several or is_added)
        and all(
            one.root in spelled or not _is_a_state(one, "" if sender else "existing") for one in qualities
        )
    )


def _is_glossed(deed: Sequence[Token]) -> bool:
    """The brackets of "looks for a room in town (GET /rooms?area=town)" say what all of it means."""
    verb = re.match("x*.", _spelled(deed))
    rest = deed[verb.end() if verb else 0 :]
    return deed[-1].key == "(" and not any(_is_a_state(one, "") for one in rest)


def _parts_of(request: Sequence[Token]) -> set[str]:
    return {root(part) for one in request if one.kind != "word" for part in name_parts(one.text)}


def _is_singular(word: Token) -> bool:
    return singular(word.text) == word.text.lower()


def _is_a_state(word: Token, but: str) -> bool:
    is_one = is_a_participle(word.text) or word.root in _STATES or word.text.startswith("un")
    return is_one and word.root != root(but)


def _fits(part: str, words: Sequence[Token], sender: Sequence[Token], request: Sequence[Token]) -> bool:
    """A read makes no state, and "the id returned by POST /a MUST ..." is a part of the response."""
    is_a_read, shape = method_of(request[0]) in ("GET", "HEAD"), _spelled(words)
    if part == "given":
        return not is_a_read or len(words) == len(sender) + 1 > 1
    if part:
        is_a_thing = shape.endswith("wf") and is_a_read
        return bool(sender) or not (
            is_a_thing or (shape[:2] in ("wp", "wm") and not words[0].text.endswith("ing"))
        )
    is_the_thing = not _parts_of(request[:2]).isdisjoint(one.root for one in words[:-1])
    is_an_order = shape.startswith("wa") or (shape[0] == "w" and words[0].text.endswith("ing"))
    return not (is_a_read or sender or "x" in shape) and (is_the_thing or is_an_order)
