"""Holds the checks that an outcome has added against its words and the check before it.

A rule sees only its own phrase. These are the ways in which one is right alone and wrong where it stands.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from holdout.plan.english import singular, stems
from holdout.plan.grammar.draft import Fields
from holdout.plan.grammar.lexicon import terminals
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.sealing import made
from holdout.plan.grammar.strays import STRAYS
from holdout.plan.routes import noun_of
from holdout.plan.statuses import all_in_class, statuses_of
from holdout.plan.tokens import Token

_ONE_WORD_HEADERS = stems("location etag allow link vary server date expires age pragma authorization origin")
_OF_THE_PAGE = re.compile(r"(?i)total|count|page|next|more|limit|offset|cursor|meta")
_TYPES = {"array": "array", "string": "string", "number": "number", "integer": "number", "boolean": "boolean"}
_BEFORE_A_MODIFIER = stems("with without")


@dataclass(frozen=True)
class Addition:
    phrase: Phrase
    checks: Sequence[Fields]
    last: Fields
    """The check before them, or nothing."""

    @property
    def is_attached(self) -> bool:
        """It goes on from the last name with no joint, or in brackets."""
        joint = self.phrase.joint
        first = self.phrase.own[0]
        return joint == {"("} or (
            not joint and (first.key in _BEFORE_A_MODIFIER or first.text == "containing")
        )

    @property
    def of_fields(self) -> list[Fields]:
        return [one for one in self.checks if one["of"] == "json" and one.get("at", "$") != "$"]

    def is_misread(self) -> bool:
        return bool(self.checks) and any(test(self) for test in (*_TESTS, *STRAYS))


def _is_a_sort_of_header(added: Addition) -> bool:
    """Neither "CORS headers" nor "a debug header" names one, and one "in the body" is none."""
    names = {one["at"] for one in added.checks if one["of"] == "header"}
    if not names:
        return False
    own = added.phrase.own
    words = [one for one in own if one.kind == "word" and one.text in names]
    is_one_of_a_list = len(names) > 1 or added.last.get("of") == "header"
    is_plural = any(one.text == "headers" and before.text in names for before, one in pairwise(own))
    return (
        any("HEADER" not in terminals(one) and one.key not in _ONE_WORD_HEADERS for one in words)
        or (is_plural and not is_one_of_a_list and not added.phrase.says("two both different same"))
        or [one.key for one in own[-2:]] == ["in", "body"]
    )


def _leaves_its_header(added: Addition) -> bool:
    """What a header or a cookie is "with" or "without" is a part of it."""
    last, says_where = added.last.get("of"), added.phrase.says("body json field header status response")
    if last == "cookie" and not says_where and added.phrase.says("no without"):
        return any(one["of"] != "cookie" and not added.phrase.own[0].follows_a_modal for one in added.checks)
    is_of_a_name = last in ("header", "cookie") and added.last["op"] == "present"
    is_attached = added.is_attached or (added.phrase.joint == {","} and added.phrase.own[0].key == "without")
    return is_of_a_name and is_attached and not says_where and bool(added.of_fields)


def _is_json_in_a_text(added: Addition) -> bool:
    return bool(added.of_fields) and added.phrase.draft.group[-1].is_text


def _leaves_its_holder(added: Addition) -> bool:
    """The `id` of "a `customer` with an `id`" or "`user` (`id`)" is not beside that name."""
    last = added.last
    if not (added.is_attached and last.get("of") in ("json", "list") and last["op"] in ("present", "type")):
        return False
    holder = _place(last)
    is_nested = last.get("item_at", "$") != "$" or "[" in last.get("at", "") or "(" in added.phrase.joint
    is_nested |= added.phrase.own[0].text == "containing"
    return is_nested and holder != "$" and not all(_place(one).startswith(holder) for one in _of_json(added))


def _leaves_its_whose(added: Addition) -> bool:
    """The `id` of "an `author` whose `name` is "A" and `id` is 1" may be the author's."""
    last, first = added.last, added.phrase.own[0]
    is_inside = last.get("items") or last.get("at", "").count(".") > 1
    if not (
        is_inside and re.search(r"\b(whose|where)\b|'s ", last["quote"]) and added.phrase.joint == {"and"}
    ):
        return False
    starts_a_step = added.phrase.tokens[added.phrase.node.start - 1].text != "and"
    at_the_top = [one for one in added.of_fields if one.get("loose") and not one.get("items")]
    is_beside = any(one["at"].count(".") == 1 and not _OF_THE_PAGE.search(one["at"]) for one in at_the_top)
    return is_beside and first.kind != "word" and not first.after and not starts_a_step


def _counts_the_wrong_items(added: Addition) -> bool:
    """In "each order has 2 items" they are neither the orders nor an order's members."""
    counts = [one for one in added.checks if one.get("length") and one["of"] in ("json", "list")]
    if not counts or not added.phrase.says("item entry element"):
        return False
    has_no_verb = added.phrase.joint == {"and"} and not added.phrase.says(
        "be have contain return there list hold"
    )
    return any(
        one.get("item_at") == "$" if one.get("items") else has_no_verb and bool(added.last.get("items"))
        for one in counts
    )


def _cannot_all_hold(added: Addition) -> bool:
    """Two types for one place, or a name that is both there and nowhere."""
    checks = [one for one in (added.last, *added.checks) if one.get("of") in ("json", "list")]
    if len(checks) < 2:
        return False
    types = {(_place(one), _TYPES.get(str(one["value"]))) for one in checks if one["op"] == "type"}
    places = [place for place, kind in types if kind]
    is_typed_twice = len(places) > len(set(places))
    banned = [one["at"][2:] for one in added.checks if one["op"] == "absent" and one["at"].startswith("$..")]
    wanted = (one for one in added.phrase.draft.group[-1].checks if one["op"] != "absent")
    return is_typed_twice or (bool(banned) and any(one.get("at", "").endswith((*banned,)) for one in wanted))


def _denies_its_own_status(added: Addition) -> bool:
    """The brackets of "MUST NOT be a redirect (3xx)" say what is denied."""
    last, first = added.last, added.checks[0]
    if (last.get("of"), last.get("op"), first["of"]) != ("status", "none_of", "status"):
        return False
    denied = [one.rstrip("x") for one in statuses_of(last["value"])]
    return first["op"] != "none_of" and all_in_class(statuses_of(first["value"]), *denied)


def _takes_an_object_for_a_list(added: Addition) -> bool:
    """ "An `error` object whose ..." has no items."""
    own = added.phrase.own
    objects = [one.text for one, then in pairwise(own) if then.text == "object"]
    return any(
        one.get("items") == "some" and one.get("at", "").endswith(f".{name}") and not name.endswith("s")
        for one in added.checks
        for name in objects
    )


def _may_be_sent(added: Addition) -> bool:
    """ "Returns 200 with `limit=5`" and "... without a token" go on about the request."""
    own, call = added.phrase.own, added.phrase.draft.group[-1]
    if added.phrase.joint or own[0].key not in _BEFORE_A_MODIFIER or not added.of_fields:
        return False
    if own[0].key == "without" and own[-1].kind == "word" and own[-1].key in stems("token credential key"):
        return added.last.get("of") == "status"
    is_unfiltered = call.method == "GET" and not call.query and not call.route.endswith("}")
    is_a_parameter = any(re.fullmatch(r"\w+=[^\s\"]*", one.text) for one in own if one.kind == "code")
    is_refused = any(status in ("400", "422") for status in call.statuses)
    names_paging = bool(_OF_THE_PAGE.search(added.of_fields[0]["at"])) and (
        is_refused or is_a_parameter or own[0].key == "without"
    )
    return is_unfiltered and (names_paging or (is_a_parameter and not _is_documented(added)))


def _is_one_of_a_list(added: Addition) -> bool:
    """The `sid` of "sets `sid` and `csrf` cookies", and the second key of "sorted by `a`, then `b`"."""
    phrase = added.phrase
    if not added.of_fields or any(one["op"] != "present" for one in added.of_fields):
        return False
    rest = phrase.tokens[phrase.node.start : phrase.node.end + 5]
    last = added.last
    is_named_in_the_plural = (
        bool(re.search(r"\b(cookies|headers) `", last.get("quote", ""))) and not rest[0].after
    )
    if is_named_in_the_plural and last["op"] in ("present", "matches") and phrase.joint & {"and", ","}:
        return True
    if (
        re.match(r"(update|change) ", last.get("quote", ""))
        and phrase.joint == {"and"}
        and len(phrase.own) == 1
    ):
        return True
    is_a_key = added.last.get("op") in ("ascending", "descending") and "then" in phrase.joint
    return is_a_key or (phrase.says("set") and _ends_in_cookies(rest))


def _is_one_more_value(added: Addition) -> bool:
    """The Accept of "a `Vary` header listing Origin and Accept" is no header of its own."""
    bare = [one.text for one in added.phrase.own if not one.after]
    return "header" not in bare[-1:] and any(
        re.search(r"(?i)vary|-headers$", one.get("at", ""))
        and (one["op"], then["of"], then["op"]) == ("contains", "header", "present")
        and then["at"] in bare
        for one, then in pairwise((added.last, *added.checks))
    )


def _times_a_field(added: Addition) -> bool:
    """ "An `expires_at` within 60 seconds" bounds the value, not the response."""
    is_a_time = (
        re.search(r"(?i:time|date|stamp)|_at$|At$", added.last.get("at", ""))
        and added.last["op"] == "present"
    )
    return bool(is_a_time and not added.phrase.joint and added.checks[0]["of"] == "latency_ms")


def _loses_the_thing(added: Addition) -> bool:
    """What a list has of "its `id`" is that value, not a member of that name."""
    draft = added.phrase.draft
    is_the_name = any(
        one.get("value") == '"id"'
        or (one.get("at") in ("$.id", "$..id") and one["op"] in ("present", "absent"))
        for one in added.checks
        if not one.get("items")
    )
    call = draft.group[-1]
    return is_the_name and call.method == "GET" and bool(made(draft, call.route, call))


def _takes_a_thing_for_a_place(added: Addition) -> bool:
    """ "The first kiln" is one of several that were set up, unless a list is said to have it in a place."""
    draft, call = added.phrase.draft, added.phrase.draft.group[-1]
    places = [one for one in added.checks if re.match(r"\$\[-?\d\]", one.get("at", ""))]
    nouns = [noun_of(one.route) for one in draft.earlier(call) if one.method == "POST" and one.span]
    named = [singular(noun.text) for one, noun in pairwise(added.phrase.own) if one.ordinal]
    if not (places and named and nouns.count(named[0]) > 1):
        return False
    is_its_list = call.method == "GET" and noun_of(call.route) == named[0]
    return not is_its_list or any(one["op"] == "present" and one["at"].endswith("]") for one in places)


def _takes_a_list_for_an_object(added: Addition) -> bool:
    """In "`kilns` has the cold kiln", that is no member of `kilns`."""
    call, world = added.phrase.draft.group[-1], added.phrase.draft.world
    holders = (re.fullmatch(r"\$\.(\w+)\.\w+", one["at"]) for one in added.of_fields if one.get("loose"))
    return any(
        found and world.type_of_field(call.method, call.route, found[1]) == "array" for found in holders
    )


def _takes_a_thing_for_an_array(added: Addition) -> bool:
    """Where the app keeps lists, "the second list" that is made is one of those."""
    draft = added.phrase.draft
    is_an_array = any(one["op"] == "type" and one["value"] == "array" for one in added.checks)
    is_a_list = added.phrase.says("list") and not added.phrase.says("json array")
    return (
        is_an_array
        and is_a_list
        and noun_of(draft.group[-1].route) == "list"
        and draft.group[-1].method != "GET"
    )


def _glosses_a_field(added: Addition) -> bool:
    """The brackets of "no `tags` (an empty array)" do not describe the body."""
    is_of_the_body = any(
        one["of"] in ("json", "list") and one.get("at", "") in ("", "$") for one in added.checks
    )
    follows_a_field = added.last.get("of") == "json" and added.last["at"] != "$"
    return added.phrase.joint == {"("} and follows_a_field and is_of_the_body


def _is_a_bare_second_value(added: Addition) -> bool:
    """The "b" of '`tags` is "a" and "b"' and of 'contains "a" and then "b"' is not just somewhere."""
    phrase, last = added.phrase, added.last
    if not (last and [one.kind for one in phrase.own if one.key != "and"] == ["string"]):
        return False
    is_of_a_field = (last["of"], last["op"]) == ("json", "equals") and isinstance(last["value"], str)
    return "then" in phrase.joint or (is_of_a_field and added.checks[0]["of"] == "body")


def _leaves_the_elements(added: Addition) -> bool:
    """After "each item has an `id`", they are objects, and "there is a `meta`" is not said of them."""
    last, first = added.last, added.checks[0]
    if not (last.get("items") and last.get("item_at", "$") != "$" and first.get("items")):
        return False
    is_a_text = (
        first.get("item_at", "$") == "$" and first["op"] == "equals" and isinstance(first["value"], str)
    )
    return is_a_text or added.phrase.says("there")


def _takes_a_place_for_a_value(added: Addition) -> bool:
    """Of "`role` at the top level" and of '"pong" as text/plain'."""
    values = [(one["at"], one["value"]) for one in added.of_fields if one["op"] == "equals"]
    types = [
        one.text for word, one in pairwise(added.phrase.own) if word.key == "as" and "MEDIA" in terminals(one)
    ]
    return any(value == "top-level" or (value in types and "type" not in at.lower()) for at, value in values)


def _may_have_risen(added: Addition) -> bool:
    """After a change, "is up to 3" may be a bound or the new value."""
    follows_a_change = any(call.method != "GET" for call in added.phrase.draft.calls)
    return follows_a_change and "is up to" in " ".join(one.text for one in added.phrase.own)


def _counts_in_a_refusal(added: Addition) -> bool:
    """An error with "no `kilns`" has no list at all."""
    is_none = any(one["of"] == "list" and one.get("length") and not one["value"] for one in added.checks)
    return is_none and added.phrase.draft.group[-1].refused


def _is_of_our_own_read(added: Addition) -> bool:
    """After "MUST increment `version`", "and return an ETag" is still said of the request."""
    draft, call = added.phrase.draft, added.phrase.draft.group[-1]
    is_ours = not (call.span or "look" in call.traits) and bool(draft.worded_calls)
    opening = [one.key for one in added.phrase.own if one.key not in ("and", ",")][:1]
    return is_ours and opening in (["return"], ["respond"])


def _takes_a_value_for_a_status(added: Addition) -> bool:
    """Of "the same `fee` of 500" and "serves 100 requests"."""
    phrase, first = added.phrase, added.checks[0]
    if first["of"] != "status":
        return False
    is_of_a_field = added.last.get("of") == "json"
    is_a_crash = phrase.joint == {"("} and all_in_class(statuses_of(first.get("value")), "5")
    is_a_count = phrase.own[-1].number and any(one.text in ("requests", "calls") for one in phrase.following)
    return bool(is_a_count) or (is_of_a_field and (phrase.own[0].key == "of" or is_a_crash))


def _ends_in_cookies(tokens: Sequence[Token]) -> bool:
    return any(one.text == "cookies" and before.kind != "word" for before, one in pairwise(tokens))


def _is_documented(added: Addition) -> bool:
    call, world = added.phrase.draft.group[-1], added.phrase.draft.world
    return bool(world.type_of_field(call.method, call.route, added.of_fields[0]["at"].rpartition(".")[2]))


def _of_json(added: Addition) -> list[Fields]:
    return [
        one
        for one in added.checks
        if one["of"] in ("json", "list") and not one.get("at", "").startswith("$..")
    ]


def _place(check: Fields) -> str:
    return f"{check.get('at') or '$'}{'[*]' + check.get('item_at', '$')[1:] if check.get('items') else ''}"


_TESTS = (
    _is_a_sort_of_header,
    _leaves_its_header,
    _is_json_in_a_text,
    _leaves_its_holder,
    _leaves_its_whose,
    _counts_the_wrong_items,
    _cannot_all_hold,
    _denies_its_own_status,
    _takes_an_object_for_a_list,
    _may_be_sent,
    _is_one_of_a_list,
    _is_one_more_value,
    _times_a_field,
    _loses_the_thing,
    _takes_a_thing_for_a_place,
    _takes_a_list_for_an_object,
    _takes_a_thing_for_an_array,
    _glosses_a_field,
    _is_a_bare_second_value,
    _leaves_the_elements,
    _takes_a_place_for_a_value,
    _may_have_risen,
    _is_of_our_own_read,
    _takes_a_value_for_a_status,
    _counts_in_a_refusal,
)
