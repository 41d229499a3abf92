"""Captions that say what is wrong with a request which is to be refused."""

import re
from datetime import UTC, datetime
from typing import Any

from holdout.plan.captions.readings import is_plain, reading, reads_as
from holdout.plan.captions.shown import Shown, as_number, words_in
from holdout.plan.captions.values import BODIES, IDS, values_of
from holdout.plan.english import root, roots

_LEAST_THAT_IS_LARGE = 20
_WRONG = (
    "mistyped|misspelt|misspelled|malformed|garbled|bad|badly formed|invalid|wrong|incorrect|impossible"
    "|nonsense|nonsensical|bogus|made-up|fictitious|unknown|unrecogni[sz]ed|unsupported|non-?existent"
    "|out[- ]of[- ]range|overlong|over-long|oversized|unpars(?:e)?able|truncated|broken|incomplete|garbage"
    "|unlisted|unexpected|illegal|corrupt|faulty"
)


def _is_spelled_out(name: str, shown: Shown) -> bool:
    """A field, an id, or a whole part of the request."""
    *before, last = name.split()
    request, head = shown.request, root(last)
    if head in roots("token key credential cookie password") and not shown.values_called(last):
        return not before[1:] and set(before) <= {"api", "bearer", "access"} and _refuses_its_token(shown)
    if not shown.is_refused:
        return False
    if values_of(name, shown) or (name in ("media type", "content type") and shown.header("content-type")):
        return True
    if head in IDS:
        noun = " ".join(before)
        return not before[1:] and (shown.spells_an_id_of(noun) or bool(values_of(noun, shown)))
    is_a_part = (
        (head in BODIES and any(one is not None for one in (request.json_body, request.form, request.text)))
        or (head in roots("parameter query filter value") and request.query)
        or (head in roots("route path url endpoint") and shown.asks_for("404"))
        or (shown.spells_an_id_of(last) and shown.asks_for("404", "400", "422"))
    )
    return bool(is_a_part) and all(
        word in ("json", "request", "query", "filter") or shown.makes(word) for word in before
    )


@reading(r"(?:an?|the) <it> (?:(?:bearer|api|access) )?(?:token|key)")
def _is_whose_token(found: re.Match[str], shown: Shown) -> bool:
    return shown.has_its_own_credentials and all(is_plain(word, shown) for word in found["it"].split())


def _refuses_its_token(shown: Shown) -> bool:
    return shown.has_its_own_credentials and shown.asks_for("401", "403")


@reading(
    rf"<a>(?:<n> )?(?:{_WRONG}) <it>",
    rf"<a><it> <that><is> (?:{_WRONG})",
    r"a (?:typo|mistake) in <a><it>",
    r"<a><it> <that><is> not (?:an? )?(?:uuid|number|integer|date|numeric|valid(?: json)?|json)",
    r"<a><it> <that><is> not an? (?:supported|recogni[sz]ed|known|valid|allowed) \w+",
    r"<a><it> <that>(?:<is> |got )?cut off(?: halfway| short)?",
    kind="flaw",
)
def _is_wrong(found: re.Match[str], shown: Shown) -> bool:
    if not _could_be(found[0], values_of(found["it"], shown), shown):
        return False
    return _is_spelled_out(found["it"], shown) or _is_a_sent_value(found["it"], shown)


@reading(
    r"an? (?:mistyped|misspelt|misspelled|fat-fingered) <it>",
    r"a (?:typo|slip of the finger)(?: in <a><it>)?",
    kind="flaw",
)
def _is_mistyped(found: re.Match[str], shown: Shown) -> bool:
    """Whatever it is called, what is typed can only be in the request."""
    is_typed = bool(shown.sent) or shown.spells_an_id_of("")
    are_plain = all(is_plain(word, shown) for word in (found["it"] or "").split())
    return shown.is_alone and shown.asks_for("400", "404", "422") and is_typed and are_plain


def _could_be(words: str, values: list[Any], shown: Shown) -> bool:
    """A literal that plainly is not so is only the start of the request that is meant."""
    request = shown.request
    if re.search("over-?long|oversized", words):
        return any(map(_is_large, [*values, request.text]))
    if re.search("truncated|cut off|unpars|(malformed|invalid|valid) json", words):
        return request.text is not None
    if re.search("(media|content) type", words):
        return shown.header("^content-type$") != "application/json"
    return True


def _is_large(value: Any) -> bool:
    size = as_number(value) or (len(value) if isinstance(value, str) else 0)
    return size >= _LEAST_THAT_IS_LARGE or (isinstance(value, list) and len(value) > 2)


@reading(
    r"too many <it>",
    r"<a><it> <that>(?:<is> )?(?:too (?:long|big|large|high)|(?:longer|larger) than we allow)",
    r"<a><it> <that>(?:<is> )?(?:over|above|beyond) the (?:allowed )?(?:limit|maximum|scale|cap)",
    kind="flaw",
)
def _is_too_much(found: re.Match[str], shown: Shown) -> bool:
    values = values_of(found["it"], shown)
    return shown.is_refused and any(_is_large(one) or (as_number(one) or 0) > 1 for one in values)


@reading(
    r"<a><it> <that>(?:<is> )?in the (?P<when>past|future)", r"<a>(?P<when>future|past) <it>", kind="flaw"
)
@reading(r"the <it> has (?P<when>pas)sed", kind="flaw")
def _is_at_the_wrong_time(found: re.Match[str], shown: Shown) -> bool:
    """This year may be either, so that a stored plan is judged alike from day to day."""
    years = (int(one[:4]) for one in map(str, values_of(found["it"], shown)) if re.match(r"\d{4}-\d\d", one))
    ahead = [year - datetime.now(UTC).year for year in years]
    return shown.is_refused and any(one >= 0 if found["when"] == "future" else one <= 0 for one in ahead)


def _is_a_sent_value(name: str, shown: Shown) -> bool:
    values = words_in(value for _, value in shown.sent) | words_in(shown.request.path.split("/")[-1:])
    return shown.is_refused and words_in([name]) <= values and not shown.can_be_set_up(name)


@reading(
    r"<a><it> <that>(?:does|do) not exist",
    r"<a><it> <that><is> (?:not (?:in|on) (?:the|our) (?:\w+'s )?\w+|never issued|not on file|not known)",
    r"<a><it> <that>(?:we|the \w+) (?:(?:do|does) not|never) "
    r"(?:know|have|sell|stock|offer|recogni[sz]e|support|issued|serve|accept|cover|fund|teach|ran)",
    r"<a><it> <that>nobody (?:has|uses)",
    r"there <is> no such <it>",
    r"no such <it> exists",
    r"<a><it> <that>we have no \w+ for",
    kind="flaw",
)
def _does_not_exist(found: re.Match[str], shown: Shown) -> bool:
    """Had it existed, that could not be why the app refuses."""
    return _is_wrong(found, shown)


@reading(
    r"no <it> (?:has|with) (?:the |an? )?(?:id|code|slug|name|number|reference) (?P<id>[\w-]+)(?: exists)?",
    r"there is no <it> (?P<id>[\w-]*\d[\w-]*)",
)
def _has_no_such_id(found: re.Match[str], shown: Shown) -> bool:
    sent = [*shown.request.path.split("/"), *(str(value) for _, value in shown.sent)]
    is_named = words_in([found["it"]]) <= shown.words
    return is_named and found["id"] in map(str.lower, sent) and shown.is_refused


@reading(
    r"nothing (?:in the \w+ )?matches", r"a (?:search|query|filter) (?:that matches nothing|with no matches)"
)
def _matches_nothing(found: re.Match[str], shown: Shown) -> bool:
    return bool(shown.request.query) and shown.finds_nothing


@reading(
    r"nothing to \w+",
    r"an? (?:empty|blank) (?:\w+ )?form",
    r"no details",
    r"a form (?:submitted )?with nothing (?:filled in|in it)",
    kind="flaw",
)
def _sends_nothing(found: re.Match[str], shown: Shown) -> bool:
    return shown.is_refused and shown.request.json_body == {}


@reading(
    r"an? <it> (?:with|that has|whose) (?P<rest>.+)",
    r"an? <it> (?P<no>without|missing) <a>(?P<rest>.+)",
    kind="flaw",
)
def _is_said_of_the_whole(found: re.Match[str], shown: Shown) -> bool:
    """ "A book with no title" is the one that is posted only if that is refused."""
    route = "".join(re.findall("[a-z]", shown.request.path.rstrip("/").rpartition("/")[2]))
    is_the_body = all(
        root(word) in BODIES or shown.makes(word) or word.replace("-", "") == route
        for word in found["it"].split()
    )
    rest = f"no {found['rest']}" if found.groupdict().get("no") else found["rest"]
    return is_the_body and shown.is_refused and reads_as("flaw", rest, shown)


@reading(r".+", kind="flaw")
def _is_a_value_that_is_refused(found: re.Match[str], shown: Shown) -> bool:
    return shown.is_refused and reads_as("value", found[0], shown)
