"""Finds the title of "**Paging:** GET ...". Words that may be a condition are no title."""

import re

from holdout.plan.english import name_parts, root, roots

_WORDS = r"(?P<title>[A-Za-z][A-Za-z -]{0,60}?)"
_KEYWORD = r"(?=\**(?:Given|When)\b)"
_MARKED = (
    re.compile(rf"\s*\*\*(?:Scenario: )?{_WORDS}(?:[:.]\*\*|\*\*[:.]|\*\* [—–-]) +"),
    re.compile(rf"\s*Scenario: {_WORDS}(?:\.| [—–-]) +{_KEYWORD}"),
)
_PLAIN = re.compile(rf"\s*{_WORDS}: +")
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
)
# They say what is wrong with the request, so the rest must spell it out.
_FLAWS = roots("negative wrong bad invalid malformed unknown missing empty blank too long")
# Whoever sends, a state of the app, a time or a promise: the steps may leave any of these out.
_CONDITIONS = roots(
    "as by for with without when if while after before during under on in at only no never always still"
    " again twice once second must be have can admin administrator staff manager owner user guest member"
    " other another anonymous unauthenticated authenticated signed logged role tenant token"
    " offline down outage maintenance mode cold warm load slow fast unavailable degraded disabled enabled"
    " restart reboot crash survive persist durable idempotent idempotency concurrent concurrency parallel"
    " race atomic expired stale locked full closed safe secure unique"
)


def title_end(text: str) -> int:
    marked = next(filter(None, (pattern.match(text) for pattern in _MARKED)), None)
    found = marked or _PLAIN.match(text)
    if not found:
        return 0
    words = re.sub(r"(?i)\bnot (found|allowed)\b", "unknown", found["title"]).split()
    rest = text[found.end() :]
    if len(words) > _MOST_WORDS or words[0] in ("Given", "When", "Then"):
        return 0
    new = set(map(root, words)) - _TOPICS
    if not new and (len(words) == 1 or _is_spelled_out(rest)):
        return found.end()
    names_the_route = len(words) == 1 and re.search(rf"/{re.escape(words[0].lower())}\b", rest)
    if not ((marked or names_the_route) and _is_spelled_out(rest)) or new & _CONDITIONS:
        return 0
    if new & _FLAWS and not _shows_the_flaw(words, rest):
        return 0
    new -= set(map(root, name_parts(rest)))
    # A scenario with a Given states its own conditions, as one in Gherkin does.
    is_a_name = not any(word.endswith(("s", "ly", "ed")) for word in words[:-1])
    has_its_own_steps = rest.lstrip("*").startswith("Given") or found[0].lstrip("* ").startswith("Scenario")
    return found.end() if new <= _FLAWS or (is_a_name and has_its_own_steps) else 0


def _is_spelled_out(rest: str) -> bool:
    """It has a path, and leaves no body or id for the title to describe."""
    lacks_a_body = re.search(r"\b(POST|PUT|PATCH)", rest) and not re.search(r'"\s*:|body ["`]', rest)
    lacks_an_id = re.search(r"/[{:<]", rest) and "POST" not in rest
    return "/" in rest and not (lacks_a_body or lacks_an_id)


def _shows_the_flaw(title: list[str], rest: str) -> bool:
    """It is in a body, a query or an id. Nothing shows what is wrong with an "invalid auth"."""
    if any(word.lower().startswith(("auth", "header", "cookie")) for word in title):
        return False
    return title[0].lower() == "unknown" or bool(re.search(r'"\s*:|body ["`]|\?\w+=', rest))
