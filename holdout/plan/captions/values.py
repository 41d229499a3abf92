"""Captions that say what a value is, which the value itself shows."""

import re
from collections.abc import Callable
from typing import Any

from holdout.plan.captions.readings import is_plain, reading
from holdout.plan.captions.shown import Shown, as_number, words_in
from holdout.plan.english import root, roots

IDS = roots("id identifier reference slug code barcode number uuid")
BODIES = roots("payload body json request input data form submission upload value")
_GROUPS = ("party", "family", "group", "course", "stay", "trip", "batch")
_TEXTS = {
    "(?:stray|leading|trailing|surrounding) (?:spaces|whitespace)": r"^\s|\s$",
    "(?:extra )?(?:spaces|whitespace)": r"\s",
    "(?:bold )?(?:markup|markdown)|html(?: tags)?": r"[<*_`#]",
    "emoji|accents|(?:unicode|non-ascii) characters": r"[^\0-\x7f]",
    "utc offset": r"\d[+-]\d\d:?\d\d$",
    "quotes": "[\"']",
    "commas": ",",
}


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


def values_of(name: str, shown: Shown) -> list[Any]:
    """What is sent as "the odometer reading": one word names a field, and the others only go with it."""
    words = name.split()
    named = [word for word in words if shown.values_called(word)]
    if not all(word in named or is_plain(word, shown) or shown.makes(word) for word in words):
        return []
    return [value for word in named for value in shown.values_called(word)]


@reading(
    rf"<a>{_QUALITY} <it>",
    rf"<a><it> <that>(?:<is>|in|made|(?:written|typed|sent|given) (?:as|in)) (?:an? )?{_QUALITY}s?",
    kind="value",
)
def _has_a_quality(found: re.Match[str], shown: Shown) -> bool:
    has_it = next(test for name, test in _QUALITIES.items() if re.fullmatch(name, found["quality"]))
    values = values_of(found["it"], shown)
    *owner, last = found["it"].split()
    if root(last) in IDS and shown.spells_an_id_of(" ".join(owner)):
        values.append(shown.request.path.rstrip("/").rpartition("/")[2])
    if root(found["it"]) in BODIES and shown.request.json_body == {}:
        values.append("")
    return any(map(has_it, values))


@reading(r"an? (?P<it>[a-z]+) of (?P<parts>(?:<n>|an?) [a-z]+(?: and (?:<n>|an?) [a-z]+)?)", kind="value")
def _has_so_many(found: re.Match[str], shown: Shown) -> bool:
    """As in "a course of six sessions", where `sessions` is 6."""
    counts = re.findall(r"(\S+) (\S+)(?: and |$)", found["parts"])
    return found["it"] in _GROUPS and all(
        (as_number(count, in_words=True) or 1) in [*map(as_number, shown.values_called(unit))]
        for count, unit in counts
    )


@reading(
    r"<a>(?:body|payload) <that><is> "
    r"(?:an? (?:json )?array|(?:valid json but )?not an? (?:json )?object)"
)
def _is_no_object(found: re.Match[str], shown: Shown) -> bool:
    return isinstance(shown.request.json_body, list)


@reading(r"an? <it> of (?P<n><n>)", kind="value")
def _is_that_number(found: re.Match[str], shown: Shown) -> bool:
    """Not "a stock of 3" before an order for 3: the field itself must be the one that is sent."""
    number = as_number(found["n"], in_words=True)
    if found["it"] in _GROUPS[:3]:
        return number == sum(as_number(value) or 0 for _, value in shown.sent)
    return number in map(as_number, values_of(found["it"], shown))


@reading(
    r"an? (?P<n><n>)[ -](?P<unit>[a-z]+) (?:(?P<sort>\w+) )?(?:journey|trip|stay|row|parcel|route)",
    kind="value",
)
def _measures_so_much(found: re.Match[str], shown: Shown) -> bool:
    is_sent = as_number(found["n"], in_words=True) in map(as_number, shown.values_called(found["unit"]))
    return is_sent and words_in([found["sort"] or ""]) <= shown.words


@reading(
    r"<a><it> (?:(?:written|typed|pasted|padded|entered) )?(?:with|containing|that (?:has|contains)) <a>"
    rf"(?P<text>{'|'.join(_TEXTS)})",
    kind="value",
)
def _is_written_so(found: re.Match[str], shown: Shown) -> bool:
    sign = next(sign for name, sign in _TEXTS.items() if re.fullmatch(name, found["text"]))
    return any(isinstance(one, str) and re.search(sign, one) for one in values_of(found["it"], shown))


@reading(
    r"<a><it> <that>(?:<is> )?(?:(?P<more>over|above|after|(?:longer|more|greater) than)"
    r"|below|under|before|(?:shorter|less) than) (?P<n><n>)(?P<long> characters)?",
    r"(?:(?P<more>more)|fewer) than (?P<n><n>) <it>(?P<long>)",
    kind="value",
)
def _is_past_a_number(found: re.Match[str], shown: Shown) -> bool:
    bound, values = as_number(found["n"], in_words=True), values_of(found["it"], shown)
    sizes = [len(one) for one in values if isinstance(one, str if found["long"] else list)]
    amounts = [number for one in sizes or values if (number := as_number(one)) is not None]
    return bound is not None and any(one > bound if found["more"] else one < bound for one in amounts)
