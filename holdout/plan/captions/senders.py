"""Captions about whoever sends a request: what they want, and habits that the request shows."""

import re

from holdout.plan.captions.readings import is_plain, reading, reads_as
from holdout.plan.captions.shown import Shown, words_in
from holdout.plan.english import root, roots

_PROGRAMS = roots("client caller browser app monitor probe script crawler website site integration consumer")
_ANYONE = roots("visitor guest person customer user shopper reader fan passer-by newcomer")
_IS = "<that>(?:(?:is|am|are) )?(?:still |just |only )?"
_OLD = "old|legacy|unversioned|outdated|former|deprecated|previous"
_PLACE = "path|url|address|link|bookmark|route|endpoint|name"
# Said of what an app has been told, or of how a request is to be sent: "wants email", "wants it as CSV".
_SETTINGS = roots(
    "email notification notify reminder alert newsletter update digest subscribe theme language"
    " json xml csv html pdf gzip format"
)
_SMALL = roots("a an the some to for of about his her their my our its not pay")
_MOST_OWN_WORDS = 2


@reading(
    r"(?:an?|the) (?P<who>[a-z-]+) (?P<habit>.+)",
    r"(?:an?|the) (?P<sort>[a-z-]+) (?P<who>[a-z-]+)(?: (?P<habit>.+))?",
    r"(?P<who>i|we) (?P<habit>.+)",
)
def _is_someone(found: re.Match[str], shown: Shown) -> bool:
    """The words go only if it is all one who sends. An actor's name stays, so that they send it."""
    who, sort = found["who"], found.groupdict().get("sort")
    is_a_program = root(who) in _PROGRAMS
    is_a_person = root(who) in _ANYONE or (shown.is_called_a_person and is_plain(who, shown))
    is_anyone = who in ("i", "we") or (is_a_person and shown.is_the_same_for_anyone)
    if shown.names_an_actor(who) or not (is_a_program or is_anyone):
        return False
    if sort and not (
        root(sort) in words_in(shown.request.query.values()) or sort in ("prospective", "curious", "casual")
    ):
        return False
    # What "the app needs" or "has" may be said of the one under test.
    kinds = "habit" if is_a_program else "wish habit"
    return reads_as(kinds, found["habit"], shown) if found["habit"] else bool(sort)


@reading(
    r"<that>(?:only )?(?:wants?|wishes|needs?|hopes to|would like|would rather|does not (?:want|need)"
    r"|cares? about|prefers?|(?:has|have) a question about) (?P<wish>.+)",
    rf"{_IS}(?:looking (?:for|to)|interested in|curious about|planning|hoping to|wanting|choosing|comparing"
    r"|avoiding|thinking (?:of|about)|shopping for|browsing|searching for) (?P<wish>.+)",
    rf"{_IS}(?:in a|short of) (?P<wish>hurry|time)",
    r"(?:with|has) (?P<wish>an? (?:\w+ )?(?:problem|question|query|idea|complaint)|news)",
    kind="wish",
)
def _is_only_a_wish(found: re.Match[str], shown: Shown) -> bool:
    """No app holds a wish: it gets only the request."""
    words = [word for word in found["wish"].split() if root(word) not in _SMALL]
    own = [word for word in words if not (root(word) in shown.words and shown.is_no_set_up(word))]
    are_plain = all(is_plain(word, shown) and not re.search("-|^re|ken$", word) for word in own)
    is_carried = bool(shown.sent) and shown.is_alone and shown.succeeds and len(own) <= _MOST_OWN_WORDS
    return is_carried and are_plain and _SETTINGS.isdisjoint(map(root, words))


@reading(
    rf"{_IS}(?:starting|adding|making|creating|booking|filing|submitting) (?:an?|some) <it>(?: in)?",
    r"<that>(?:has|have)(?: got)? an idea for an? <it>",
    kind="habit",
)
def _is_about_to_make_it(found: re.Match[str], shown: Shown) -> bool:
    is_the_thing = all(is_plain(word, shown) or shown.makes(word) for word in found["it"].split())
    return is_the_thing and shown.request.method == "POST" and shown.is_alone and shown.succeeds


@reading(
    rf"{_IS}(?:sends?|sending|posts|uses|using|supplies|submits|leaves|enters|types|with) (?P<what>.+)",
    r"whose (?P<what>.+)",
    kind="habit",
)
def _sends_it_wrong(found: re.Match[str], shown: Shown) -> bool:
    return reads_as("flaw", found["what"], shown)


@reading(
    rf"{_IS}(?:uses|using|on|follows|following|with) (?:an?|the) (?:{_OLD}) (?:{_PLACE})(?: for \w+)?",
    kind="habit",
)
@reading(rf"(?:an?|the) (?:{_OLD}) (?:\w+ )?(?:{_PLACE})(?: to the (?:\w+ page|[a-z]+))?")
def _goes_where_it_was(found: re.Match[str], shown: Shown) -> bool:
    is_sent_on = any(check.quote and check.of == "redirect" for check in shown.request.checks)
    return shown.is_alone and (is_sent_on or shown.asks_for("301", "302", "307", "308", "3xx", "410"))


@reading(
    r"<that>(?:tags|traces|labels) its (?:requests|probes|calls)",
    r"<that>(?:supplies|sends|sets|provides|with) (?:an?|its own) (?:request|correlation|trace) id",
    kind="habit",
)
def _names_its_request(found: re.Match[str], shown: Shown) -> bool:
    return bool(shown.header("(request|correlation|trace)-id"))


@reading(
    r"<that>(?:has|holds|with) (?:an?|the) (?:(?:current|cached) )?(?:copy of the )?<it> cached",
    r"<that>(?:has|holds|with) an? (?P<old>stale|outdated|old|cached|current) (?:copy of the )?<it>",
    kind="habit",
)
@reading(r"an? (?:cached|current|stale|outdated) copy of the <it>", r"an? (?P<old>stale|outdated)(?: <it>)?")
def _sends_a_validator(found: re.Match[str], shown: Shown) -> bool:
    copied = words_in([found["it"] or ""]) - roots("copy detail validator etag version")
    return bool(shown.header("^if-(none-match|modified-since)$")) and copied <= words_in([shown.request.path])


@reading(r"<that>mislabels its (?:payload|body|request)", kind="habit")
def _has_the_wrong_type(found: re.Match[str], shown: Shown) -> bool:
    return reads_as("flaw", "the wrong media type", shown)


@reading(r"<that>(?:retries|repeats its request)", kind="habit")
def _sends_it_again(found: re.Match[str], shown: Shown) -> bool:
    return shown.is_sent_again


@reading(rf"{_IS}(?:making|makes|sending|sends) a (?:cors )?preflight(?: check| request)?", kind="habit")
def _sends_a_preflight(found: re.Match[str], shown: Shown) -> bool:
    return shown.request.method == "OPTIONS"


@reading(rf"{_IS}(?:paging|pages) through (?:the )?<it>", r"on the last page", kind="habit")
def _asks_for_a_page(found: re.Match[str], shown: Shown) -> bool:
    paged = words_in([found.groupdict().get("it") or ""]) - roots("list catalogue result")
    return shown.is_alone and shown.asks_for_a_page and paged <= shown.words
