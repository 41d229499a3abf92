"""Captions that say what a request sends, leaves out or gets wrong."""

import re
from collections.abc import Callable
from typing import Any

from holdout.plan.captions.readings import is_plain, reading, reads_as
from holdout.plan.captions.shown import Shown, as_number, words_in
from holdout.plan.english import root, roots

_WRONG = (
    "mistyped|misspelt|misspelled|malformed|garbled|bad|badly formed|invalid|wrong|incorrect|impossible"
    "|nonsense|nonsensical|bogus|made-up|fictitious|unknown|unrecogni[sz]ed|unsupported|non-?existent"
    "|out[- ]of[- ]range|overlong|over-long|oversized|unpars(?:e)?able|truncated|broken|incomplete|garbage"
    "|unlisted|unexpected|illegal|corrupt|faulty"
)
_IDS = roots("id identifier reference slug code barcode number uuid")
_BODIES = roots("payload body json request input data form submission upload value")
_GROUPS = ("party", "family", "group", "course", "stay", "trip", "batch")
_GIVEN = "supplied|given|provided|sent|chosen|set|specified|passed|included|entered|requested|named"
_TEXTUAL = (
    "spaces|whitespace|markup|markdown|tags|html|characters|letters|digits|emoji|accents|quotes|offset"
    "|capitals|punctuation|decimals|decimal places|newlines|commas"
)


def _is_below_zero(value: Any) -> bool:
    return (as_number(value) or 0) < 0


_QUALITIES: dict[str, Callable[[Any], bool]] = {
    "negative": _is_below_zero,
    "zero": lambda value: as_number(value) == 0,
    "fractional|decimal|non-integer": lambda value: bool((as_number(value) or 0) % 1),
    "blank|empty|whitespace-only|only (?:of )?spaces": lambda value: (
        value == [] or (isinstance(value, str) and not value.strip())
    ),
    "mixed[- ]case": lambda value: isinstance(value, str) and value not in (value.lower(), value.upper()),
    "null": lambda value: value is None,
    "non-numeric|word": lambda value: isinstance(value, str) and as_number(value) is None,
    "string": lambda value: isinstance(value, str),
    "upper-? ?case|capitals": lambda value: isinstance(value, str) and value.isupper(),
    "lower-? ?case": lambda value: isinstance(value, str) and value.islower(),
}
_QUALITY = f"(?P<quality>{'|'.join(_QUALITIES)})"


def _values_of(name: str, shown: Shown) -> list[Any]:
    """What is sent as "the odometer reading": one word names a field, and the others only go with it."""
    words = name.split()
    named = [word for word in words if shown.values_called(word)]
    if not all(word in named or is_plain(word, shown) or shown.makes(word) for word in words):
        return []
    return [value for word in named for value in shown.values_called(word)]


def _is_spelled_out(name: str, shown: Shown) -> bool:
    """A field, an id, or a whole part of the request."""
    *before, last = name.split()
    request, head = shown.request, root(last)
    if head in roots("token key credential cookie password") and not shown.values_called(last):
        return not before[1:] and set(before) <= {"api", "bearer", "access"} and _refuses_its_token(shown)
    if not shown.is_refused:
        return False
    if _values_of(name, shown) or (name in ("media type", "content type") and shown.header("content-type")):
        return True
    if head in _IDS:
        noun = " ".join(before)
        return not before[1:] and (shown.spells_an_id_of(noun) or bool(_values_of(noun, shown)))
    is_a_part = (
        (head in _BODIES and any(one is not None for one in (request.json_body, request.form, request.text)))
        or (head in roots("parameter query filter value") and request.query)
        or (head in roots("route path url endpoint") and shown.asks_for("404"))
        or (shown.spells_an_id_of(last) and shown.asks_for("404", "400", "422"))
    )
    return bool(is_a_part) and all(
        word in ("json", "request", "query") or shown.makes(word) for word in before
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
    return _is_spelled_out(found["it"], shown) or _is_a_sent_value(found["it"], shown)


def _is_a_sent_value(name: str, shown: Shown) -> bool:
    values = words_in(value for _, value in shown.sent) | words_in(shown.request.path.split("/")[-1:])
    return shown.is_refused and words_in([name]) <= values and not shown.can_be_set_up(name)


@reading(
    r"<a><it> <that>(?:does|do) not exist",
    r"<a><it> <that><is> (?:not (?:in|on) (?:the|our) (?:\w+'s )?\w+|never issued|not on file|not known)",
    r"<a><it> <that>(?:we|the \w+) (?:(?:do|does) not|never) "
    r"(?:know|have|sell|stock|offer|recogni[sz]e|support|issued|serve)",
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
    r"(?:too (?:many|few)|(?:more|fewer) than <n>) <it>",
    r"<a><it> <that>(?:<is> )?(?:longer|shorter|larger|more|less) than (?:we allow|<is> allowed)",
    r"<a><it> <that>(?:<is> )?too (?:long|short|big|large|small|high|low|early|late)",
    r"<a><it> <that>(?:<is> )?(?:over|above|below|under|before|after|beyond|outside|(?:longer|shorter|more"
    r"|less|greater) than) (?:<n>(?: [a-z]+)?|the (?:allowed )?(?:limit|maximum|minimum|range|scale|cap))",
    r"<a><it> <that>(?:<is> )?in the (?:past|future)",
    r"<a>(?:future|past) <it>",
    r"the <it> has passed",
    kind="flaw",
)
def _is_out_of_bounds(found: re.Match[str], shown: Shown) -> bool:
    return shown.is_refused and bool(_values_of(found["it"], shown))


@reading(
    rf"<a>{_QUALITY} <it>",
    rf"<a><it> <that>(?:<is>|in|made|(?:written|typed|sent|given) (?:as|in)) (?:an? )?{_QUALITY}s?",
    kind="value",
)
def _has_a_quality(found: re.Match[str], shown: Shown) -> bool:
    has_it = next(test for name, test in _QUALITIES.items() if re.fullmatch(name, found["quality"]))
    values = _values_of(found["it"], shown)
    if root(found["it"].split()[-1]) in _IDS and _is_spelled_out(found["it"], shown):
        values.append(shown.request.path.rstrip("/").rpartition("/")[2])
    if root(found["it"]) in _BODIES and shown.request.json_body == {}:
        values.append("")
    return any(map(has_it, values))


@reading(r"an? (?P<it>[a-z]+) of (?P<parts>(?:<n>|an?) [a-z]+(?: and (?:<n>|an?) [a-z]+)?)", kind="value")
def _has_so_many(found: re.Match[str], shown: Shown) -> bool:
    """As in "a course of six sessions", where `sessions` is 6."""
    counts = re.findall(r"(\S+) (\S+)(?: and |$)", found["parts"])
    return found["it"] in _GROUPS and all(
        (as_number(count, in_words=True) or 1) in map(as_number, shown.values_called(unit))
        for count, unit in counts
    )


@reading(
    r"<a>(?:body|payload) <that><is> "
    r"(?:an? (?:json )?array|(?:valid json but )?not an? (?:json )?object)"
)
def _is_no_object(found: re.Match[str], shown: Shown) -> bool:
    return isinstance(shown.request.json_body, list)


@reading(r"(?:<sender> (?:pass|passes|sends?|gives?) )?no (?:paging|pagination|query) parameters")
def _has_no_query(found: re.Match[str], shown: Shown) -> bool:
    return not shown.request.query


@reading(r"an? <it> of (?P<n><n>)", kind="value")
def _is_that_number(found: re.Match[str], shown: Shown) -> bool:
    """Not "a stock of 3" before an order for 3: the field itself must be the one that is sent."""
    number = as_number(found["n"], in_words=True)
    if found["it"] in _GROUPS[:3]:
        return number == sum(as_number(value) or 0 for _, value in shown.sent)
    return number in map(as_number, _values_of(found["it"], shown))


@reading(
    r"an? (?P<n><n>)[ -](?P<unit>[a-z]+) (?:(?P<sort>\w+) )?(?:journey|trip|stay|row|parcel|route)",
    kind="value",
)
def _measures_so_much(found: re.Match[str], shown: Shown) -> bool:
    is_sent = as_number(found["n"], in_words=True) in map(as_number, shown.values_called(found["unit"]))
    return is_sent and words_in([found["sort"] or ""]) <= shown.words


@reading(
    rf"<a><it> (?:(?:written|typed|pasted|padded|entered) )?(?:with|containing|that (?:has|contains)) "
    r"(?:an? )?(?:(?:stray|extra|leading|trailing|surrounding|bold|html|utc|special|unicode|non-ascii) )?"
    rf"(?:{_TEXTUAL})",
    kind="value",
)
def _is_written_so(found: re.Match[str], shown: Shown) -> bool:
    return any(isinstance(value, str) for value in _values_of(found["it"], shown))


@reading(
    rf"no <it>(?: <is> (?:{_GIVEN})| {_GIVEN})?",
    r"<a>missing <it>",
    rf"<a><it> <is> (?:missing|omitted|left (?:out|off)|not (?:{_GIVEN}))",
    r"<sender> (?:has|sends|supplies|gives|provides|carries|sent) no <it>",
    r"<sender> (?:omits?|leaves? out|d(?:oes|o|id) not (?:send|supply|give|provide|include|set)) <a><it>",
    kind="value",
)
def _is_left_out(found: re.Match[str], shown: Shown) -> bool:
    words = [word for word in found["it"].split() if word not in ("field", "parameter", "header")]
    if shown.values_called(words[0] if words else "") or words_in(words) & words_in(shown.request.headers):
        return False
    is_a_thing = any(shown.can_be_set_up(word) and word.endswith("s") for word in words)
    is_known = bool(words) and words_in(words) - roots("code") <= shown.could_send
    return is_known and not is_a_thing and shown.request.method != "DELETE"


@reading(
    r"<sender> (?:has|carries) no such header",
    r"<sender> (?:(?:does|did) not (?:send|supply|have|include) (?:one|it)|(?:sends|sent|supplies) none)",
    r"none <is> (?:sent|supplied)",
)
def _lacks_the_header_that_is_checked(found: re.Match[str], shown: Shown) -> bool:
    checked = [check.at.lower() for check in shown.request.checks if check.quote and check.of == "header"]
    return len(set(checked)) == 1 and not shown.header(f"^{re.escape(checked[0])}$")


@reading(
    r"<sender> (?:only fills? in|fills? in only|(?:sends?|supply|supplies|gives?) only) the required fields"
)
@reading(r"only the required (?:fields|details)(?: <is> (?:sent|supplied|given|filled in))?")
def _sends_only_what_is_required(found: re.Match[str], shown: Shown) -> bool:
    operation = shown.world.operation(shown.request.method, shown.request.path)
    required = operation.schema.get("required") if operation and operation.schema else None
    return isinstance(shown.request.json_body, dict) and set(shown.request.json_body) == set(required or ())


@reading(
    r"the (?:earliest|latest|largest|smallest|longest|shortest|m(?:ax|in)imum) (?:allowed )?<it>",
    kind="value",
)
def _is_at_its_bound(found: re.Match[str], shown: Shown) -> bool:
    return bool(_values_of(found["it"], shown))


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
        root(word) in _BODIES or shown.makes(word) or word.replace("-", "") == route
        for word in found["it"].split()
    )
    rest = f"no {found['rest']}" if found.groupdict().get("no") else found["rest"]
    return is_the_body and shown.is_refused and any(reads_as(kind, rest, shown) for kind in ("flaw", "value"))


@reading(r".+", kind="flaw")
def _is_a_value_that_is_refused(found: re.Match[str], shown: Shown) -> bool:
    return shown.is_refused and reads_as("value", found[0], shown)
