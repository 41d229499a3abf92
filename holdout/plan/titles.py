"""Finds the id and title of "TC-04. **Paging:** GET ...". Words that may be a condition are no title."""

import re

from holdout.plan.english import is_a_participle, name_parts, root, roots, singular
from holdout.plan.scanning import METHODS

_ID = re.compile(
    r"\s*[*_\[(]*(?!(?:HTTP|UTF|ISO|RFC|SHA|TLS)[-_\d])"
    r"(?:[A-Z]{1,8}(?:[-_][A-Z]{1,8})*[-_]|[A-Z]{2,4}|[A-OQ-Z])\d{1,4}(?:[.-]\d{1,3})*[a-z]?"
    r"(?:[*_\])]*(?:[.:)\]]| [—–-])[*_]*\s+|[*_]* +(?=[A-Z`*(])(?!MUST|SHALL))"
    r"|\s*\**(?:(?:Scenario|Case|Test) \d{1,3}(?:[.:]| [—–-])|\(?\d{1,3}[.)]"
    r"|\d{1,2}\.\d{1,2}\.?(?= [A-Z`*])|#\d{1,3}|\[?P\d\]?:?|@\w+|[✅☑✔]️?)\** +"
)
_WORDS = r"(?P<title>[A-Za-z][A-Za-z_ -]{0,60}?)"
_KEYWORD = r"(?=\**(?:Given|When)\b)"
_REQUEST = rf"(?=(?:\(1\) )?`?(?:{METHODS}) /)"
# Where a title is called one, or is a test's name, it may be a sentence.
_DECLARED = (
    re.compile(rf"\s*\**Scenario\**:\** {_WORDS}(?:[.:]\**|\** [—–-]) +{_KEYWORD}"),
    re.compile(rf"\s*`?(?=[a-z]+_){_WORDS}`?: +"),
)
_MARKED = (
    re.compile(rf"\s*\*\*?{_WORDS}(?:[:.]\*\*?|\*\*?[:.]|\*\*? [—–-])\s+"),
    re.compile(rf"\s*\*\*{_WORDS}\*\*\s+{_KEYWORD}"),
    re.compile(rf"\s*\({_WORDS}\): +"),
    re.compile(
        rf"\s*(?=[A-Z])(?!(?:An?|The|It|I|We) ){_WORDS}(?:\. +(?:{_KEYWORD}|{_REQUEST})|:? [—–-] +|: +)"
    ),
    re.compile(rf"\s*\**\[{_WORDS}\]\**:? +"),
)
_AFTER_AN_ID = re.compile(rf"\(?{_WORDS}\)?(?:\**(?:\.| [—–-])\**\s+{_KEYWORD}|\**:\**\s+)")
_MOST_WORDS = 4
# They name a kind of request or of check, and never a state that the app must be in.
_TOPICS = roots(
    "latency performance auth authentication authorization security docs validation error pagination paging"
    " sorting filtering caching cors health header observability versioning routing redirect cookie"
    " persistence dod scenario happy path basic simple create creation read back fetch get list listing"
    " update edit partial rename delete deletion search lookup export import upload download default page"
    " size cap limit range filter sort order ordering format shape field response request status code"
    " content media type compression trailing slash method endpoint check total count bulk batch and"
    " negotiation conditional preflight rate-limit metrics version round-trip round trip liveness readiness"
    " speed positive edge boundary case test smoke regression sad verified must"
)
# They say what is wrong with the request, so the rest must spell it out.
_FLAWS = roots("negative wrong bad invalid malformed unknown missing empty blank too long")
# Whoever sends, a state of the app, a time or a promise: the steps may leave any of these out.
_CONDITIONS = roots(
    "as by for with without when if while after before during under on in at only no never always still"
    " again twice once second must be have can admin administrator staff manager owner user guest member"
    " access keyless tokenless"
    " other another anonymous unauthenticated authenticated signed logged role tenant token"
    " offline down outage maintenance mode cold warm load slow fast unavailable degraded disabled enabled"
    " restart reboot crash survive persist durable idempotent idempotency concurrent concurrency parallel"
    " race atomic expired stale locked full closed safe secure unique flat snappy quick secret leak"
    " public rate duplicate conflict max min maximum minimum"
)
_LINKS = roots("by for with on in at")
_ONE_POST = re.compile(r"(?s)[^/]*POST (/v\d+|/api)*/[\w-]+s\b[^/]*")
# These ask for nothing more where the rest has the sign of them.
_SHOWN_BY = {
    roots("idempotent idempotency unique twice again second"): re.compile(r"\b(twice|again|two|second)\b"),
    roots("duplicate conflict"): re.compile(r"\b(twice|again|Given|[Aa]fter)\b"),
    roots("rate"): re.compile(r"\b(times|\d+(st|nd|rd|th))\b"),
    roots("token anonymous unauthenticated public"): re.compile(
        r"Authorization|\b(no|without an?) \w*\s?token"
    ),
}


def title_end(text: str) -> int:
    start = found.end() if (found := _ID.match(text)) else 0
    patterns = (*_DECLARED, *_MARKED, *[_AFTER_AN_ID] * bool(start))
    found = next(filter(None, (pattern.match(text, start) for pattern in patterns)), None)
    return found.end() if found and _only_names_the_case(found) else start


def _only_names_the_case(found: re.Match[str]) -> bool:
    title, rest = found["title"].replace("_", " "), found.string[found.end() :]
    words = re.sub(r"(?i)\bnot (found|allowed)\b", "unknown", title).split()
    if len(words) > _MOST_WORDS or words[0].title() in ("Given", "When", "Then") or re.search(METHODS, title):
        return False
    new = set(map(root, words)) - _TOPICS - roots("negative" if words[1:] in ([], ["test"], ["case"]) else "")
    if not new and (len(words) == 1 or _is_spelled_out(rest)):
        return True
    new -= {word for shown, sign in _SHOWN_BY.items() if sign.search(rest) for word in shown}
    is_a_heading = "**" in found[0] and re.match(_KEYWORD, rest)
    if is_a_heading:  # As in "Search by name", and unlike "Booking in winter".
        is_shown = root(words[-1]) in map(root, name_parts(rest))
        new -= (_LINKS if is_shown else roots("by")) - {root(words[0])}
    has_a_given = is_a_heading and rest.lstrip("*").startswith("Given")
    if not (_is_spelled_out(rest) or has_a_given) or new & _CONDITIONS:
        return False
    if new & _FLAWS and not _shows_the_flaw(words, rest):
        return False
    new -= set(map(root, name_parts(rest)))
    if found.re in _DECLARED:
        return True
    # A name has no verb, and no state such as "archived". Only a bold one may end in a plural.
    may_be_verbs = words[:-1] if "**" in found[0] else words
    has_a_verb = any(re.search("[^su]s$", word) for word in may_be_verbs if root(word) in new)
    has_a_verb |= any(word.endswith("ly") and root(word) in new for word in words[1:] or words)
    has_a_verb |= len(words) > 2 and singular(words[0]) != words[0].lower()
    # The "fixed" of "Fixed salary" describes the body, where the title has nothing else to describe.
    is_of_its_body = is_a_heading and _ONE_POST.fullmatch(rest)
    return new <= _FLAWS or not (has_a_verb or (any(map(is_a_participle, words)) and not is_of_its_body))


def _is_spelled_out(rest: str) -> bool:
    """It has a path, and leaves no body or id for the title to describe."""
    lacks_a_body = re.search(r"\b(POST|PUT|PATCH)", rest) and not re.search(
        r'"\s*:|(body|text) ["`]|\w=', rest
    )
    lacks_an_id = re.search(r"/[{:<]", rest) and "POST" not in rest
    return "/" in rest and not (lacks_a_body or lacks_an_id)


def _shows_the_flaw(title: list[str], rest: str) -> bool:
    """It is in a body, a query or an id. Nothing shows what is wrong with an "invalid auth"."""
    if any(word.lower().startswith(("auth", "header", "cookie", "token", "key")) for word in title):
        return bool(re.search(r"\b(Authorization|\w-Key)\W*[:=]", rest))
    return title[0].lower() == "unknown" or bool(re.search(r'"\s*:|body ["`]|\w=|/\d', rest))
