"""Captions that name what a request makes, or the shipped data that it reads."""

import re

from holdout.plan.captions.readings import is_plain, reading
from holdout.plan.captions.shown import Shown, as_number, words_in
from holdout.plan.english import root, roots

_SHIPPED = "built-in|seeded|pre-?loaded|shipped|bundled|sample|standard|fixed"
_AT_THE_START = "seed|seeded|fixture|demo|sample|initial|opening|starting|launch"
_HOLDERS = roots(
    "catalogue catalog list set range menu directory collection table export feed page form price detail"
)
_ONWARD = roots("next link more")
_JOINS = re.compile(r"/(sign-?up|register|registrations|users|members|accounts)/?$")


@reading(r"an? (?:new|brand-new|newly [a-z]+ed) (?P<it>[a-z]+)")
def _is_the_thing_that_it_makes(found: re.Match[str], shown: Shown) -> bool:
    """Not "a new customer" who orders: that one has no orders yet."""
    noun, request = found["it"], shown.request
    is_a_newcomer = _JOINS.search(request.path) and (is_plain(noun, shown) or noun in ("user", "member"))
    is_its_name = is_plain(noun, shown) and root(noun) in words_in(value for _, value in shown.sent)
    is_made = (
        request.method == "POST" and bool(shown.sent) and shown.is_alone and shown.asks_for("201", "202")
    )
    return is_made and bool(shown.makes(noun) or is_a_newcomer or is_its_name)


@reading(r"(?:on )?the (?:last|final) page")
def _is_the_last_page(found: re.Match[str], shown: Shown) -> bool:
    """The checks say that none follows."""
    ends = (
        (one.op in ("absent", "not_contains") or one.value in (None, False)) and words_in([one.at]) & _ONWARD
        for one in shown.request.checks
        if one.op in ("absent", "not_contains", "equals")
    )
    return shown.is_alone and shown.asks_for_a_page and any(ends)


@reading(
    r"(?:paging|reading|running|skipping|a page|an offset) (?:past|beyond|off) the (?:end|last page)"
    r"(?: is not an error)?"
)
def _is_past_the_end(found: re.Match[str], shown: Shown) -> bool:
    return shown.is_alone and shown.asks_for_a_page and shown.finds_nothing


@reading(
    r"<a><it> (?:must )?(?:ignores? case|(?:<is>|be) case-insensitive)",
)
def _ignores_case(found: re.Match[str], shown: Shown) -> bool:
    """What is asked for in one case is expected in another."""
    asked = [shown.request.path.rpartition("/")[2], *map(str, shown.request.query.values())]
    differs = any(
        one not in other and one.lower() in other.lower()
        for one in asked
        for other in map(str, shown.expected)
    )
    is_named = all(is_plain(word, shown) or root(word) in shown.words for word in found["it"].split())
    return shown.request.method == "GET" and is_named and differs


@reading(r"an? <it> (?:must not|cannot) end before it (?:starts|begins)")
def _ends_before_it_starts(found: re.Match[str], shown: Shown) -> bool:
    starts, ends = ([*map(str, shown.values_called(word))] for word in ("start", "end"))
    return shown.makes(found["it"]) and shown.is_refused and bool(starts and ends) and ends < starts


@reading(
    rf"the (?:[a-z]+'s )?(?:(?P<shipped>{_SHIPPED})|current|default|public)? ?<it>(?: of (?P<of>[a-z]+))?",
    kind="data",
)
def _is_shipped(found: re.Match[str], shown: Shown) -> bool:
    """ "The" says that it is there already, and no client can have made it."""
    words = f"{found['it']} {found['of'] or ''}".split()
    is_named = any(root(word) in shown.words | _HOLDERS for word in words)
    return (
        is_named and shown.succeeds and all(_is_fixed(word, shown, bool(found["shipped"])) for word in words)
    )


@reading(
    rf"(?:the |our )?(?:{_AT_THE_START}) <it>(?: (?:<is> )?(?:loaded|in place|present))?",
    kind="data",
)
def _is_what_the_env_starts_with(found: re.Match[str], shown: Shown) -> bool:
    """That nothing is found would hold without the data too."""
    is_a_list = found["it"].endswith("s") and root(found["it"]) in words_in([shown.request.path])
    is_the_store = found["it"] in ("data", "data set", "dataset", "catalogue", "catalog", "records")
    is_read = shown.succeeds and shown.adds_nothing and bool(shown.expected)
    return (is_a_list or is_the_store) and is_read and not shown.finds_nothing


@reading(
    r"the (?:\w+'s )?(?P<n><n>) <it>",
    r"a (?:catalogue|catalog|list|menu) of (?P<n><n>) <it>",
    r"the (?P<holder>[a-z]+) (?:has|holds|contains|lists) (?P<n><n>) <it>",
    kind="data",
)
def _is_counted(found: re.Match[str], shown: Shown) -> bool:
    """The checks hold the count itself."""
    *before, noun = found["it"].split()
    is_checked = as_number(found["n"], in_words=True) in map(as_number, shown.expected)
    before.append(found.groupdict().get("holder", "list"))
    others = [word for word in before if not re.fullmatch(_SHIPPED, word)]
    return (
        is_checked
        and _is_fixed(noun, shown, others != before)
        and all(is_plain(one, shown) for one in others)
    )


def _is_fixed(word: str, shown: Shown, is_shipped: bool = False) -> bool:
    is_known = root(word) in shown.words | _HOLDERS
    is_its_route = root(word) in words_in([shown.request.path]) and not word.endswith("ed")
    return is_known and (
        is_plain(word, shown) or (is_its_route and (is_shipped or not shown.can_be_set_up(word)))
    )
