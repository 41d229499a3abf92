"""More misreadings: checks that have strayed from what the words speak of to the response as a whole."""

import re
from http import HTTPStatus
from itertools import combinations, pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from holdout.plan.grammar.misreadings import Addition

_OF_AN_ERROR = re.compile(r"(?i)\w*(error|fault|message|code|detail|field)s?|title|status|type|reason|ok")
_OF_THE_PAGE = re.compile(r"(?i)total|count|page|next|more|limit|offset|cursor|meta")


def _says_why_it_is_refused(added: "Addition") -> bool:
    """The `price` of "400 (price must be positive)" or "the error says price is ..." is the request's."""
    phrase = added.phrase
    before = phrase.tokens[phrase.node.start - 1]
    is_quoted = "(" in phrase.joint or before.key == "say" or phrase.own[0].key == "say"
    is_quoted |= any(one.key == "say" for one in phrase.own[:-2])
    names = (re.split(r"[.\[]", one["at"])[1] for one in added.of_fields)
    is_a_fields = any(not _OF_AN_ERROR.fullmatch(name) for name in names)
    return is_quoted and is_a_fields and phrase.draft.group[-1].refused


def _leaves_its_element(added: "Addition") -> bool:
    """What follows 'contains "Rye"' with "with", "whose" or "its" is said of that element alone."""
    last, phrase = added.last, added.phrase
    is_by_name = last.get("of") == "body" and re.fullmatch(r'".*"', str(last.get("value")))
    goes_on = (not phrase.joint and phrase.own[0].key == "with") or phrase.own[0].text in ("its", "whose")
    if not goes_on or not (is_by_name or last.get("items") == "some" or _names_an_element(added)):
        return False
    return any(
        one.get("items") == "each" or (one in added.of_fields and not _OF_THE_PAGE.search(one["at"]))
        for one in added.checks
    )


def _names_an_element(added: "Addition") -> bool:
    """As in 'GET /categories MUST include "garden"'."""
    call, last = added.phrase.draft.group[-1], added.last
    return (last.get("of"), last.get("op"), call.method) == ("body", "contains", "GET") and call.route[
        -1
    ] == "s"


def _takes_a_value_for_a_holder(added: "Addition") -> bool:
    """The "cake" of 'no item with category "cake" has ...' is no member."""
    phrase = added.phrase
    return phrase.own[0].kind == "string" and not phrase.joint and bool(added.last.get("items"))


def _denies_only_one_error(added: "Addition") -> bool:
    is_none = any(one["op"] == "empty" or (one.get("length") and one["value"] == 0) for one in added.checks)
    words = [one.key for one in added.phrase.tokens[added.phrase.node.end - 1 :][:3]]
    return is_none and bool(re.search(r"\berror (for|about|on|against|nam)\b", " ".join(words)))


def _may_be_a_header_left_out(added: "Addition") -> bool:
    """ "Returns 415 without a Content-Type header" speaks of the request."""
    phrase = added.phrase
    is_lacked = any((one["of"], one["op"]) == ("header", "absent") for one in added.checks)
    is_bad = any(status in ("400", "406", "411", "415", "428") for status in phrase.draft.group[-1].statuses)
    return is_lacked and is_bad and not phrase.joint and phrase.own[0].key == "without"


def _gives_one_place_two_values(added: "Addition") -> bool:
    """'Items with name "A" and name "B"' are two."""
    checks = [one for one in (added.last, *added.checks) if one.get("op") == "equals"]
    return any(
        one["of"] in ("json", "list")
        and one.get("items") not in ("some", "none")
        and one["value"] != other["value"]
        and one | {"value": 0, "quote": ""} == other | {"value": 0, "quote": ""}
        and "${" not in f"{one['value']}{other['value']}"
        for one, other in combinations(checks, 2)
    )


def _takes_several_for_ours(added: "Addition") -> bool:
    """'Items with name "A"' are not the one thing that we made."""
    are_several = any(one.text in ("items", "entries") and not one.after for one in added.phrase.own[1:])
    is_ours = any("[?@.id == ${" in one.get("at", "") for one in added.checks)
    return (
        are_several
        and is_ours
        and not any("setup" in one.traits and one.span for one in added.phrase.draft.calls)
    )


def _leaves_its_text(added: "Addition") -> bool:
    """After 'contains `a="1"`' or "returns text that includes", a further literal is text too."""
    last, call = added.last, added.phrase.draft.group[-1]
    is_text = re.search(r'\btext\b|="', last.get("quote", "")) or call.headers.get("Accept", "").startswith(
        "text/"
    )
    is_marked = added.phrase.says("field key property member json")
    return bool(is_text and last.get("of") == "body" and added.of_fields and not is_marked)


def _spreads_its_no(added: "Addition") -> bool:
    """In "no `error` and a `token`", the token is there."""
    own = added.phrase.own
    has_an_article = any(
        one.key in ("and", ",") and {"a", "an"} & set(then.after) for one, then in pairwise(own)
    )
    is_under_a_not = added.phrase.says("not")
    return has_an_article and not is_under_a_not and sum(one["op"] == "absent" for one in added.checks) > 1


def _checks_one_of_them(added: "Addition") -> bool:
    """ "Lists both with `status` "new"" is of each."""
    is_of_all = re.search(r"\b(both|all)\b", added.last.get("quote", "")) or added.phrase.says("both")
    picks = {
        found[0] for one in added.checks if (found := re.search(r"\[\?@\.\w+ == \$\{\w+", one.get("at", "")))
    }
    is_of_some = added.is_attached and any(one.get("items") == "some" for one in added.checks)
    return bool(is_of_all) and (len(picks) == 1 or is_of_some)


def _bans_the_name_for_the_value(added: "Addition") -> bool:
    """ "Does not echo the `secret` value" is broken by a message that holds it."""
    sent = [one.body for one in added.phrase.draft.calls if isinstance(one.body, dict)]
    names = [one["at"].rpartition(".")[2] for one in added.of_fields if one["op"] == "absent"]
    is_sent = any(name in body for name in names for body in sent)
    return (
        is_sent and added.phrase.says("value leak") and not any(one["of"] == "body" for one in added.checks)
    )


def _takes_markup_for_json(added: "Addition") -> bool:
    is_markup = added.last.get("of") in ("media_type", "header") and re.search(
        "XML|HTML", added.last["quote"]
    )
    is_a_tag = any(
        one.kind == "code" and {"a", "an"} & set(one.after) and one.text.isalpha() for one in added.phrase.own
    )
    is_a_text = any(one["of"] == "body" for one in added.checks) and "HTML" in added.phrase.draft.text
    return bool((is_markup and added.of_fields) or (is_a_tag and is_a_text))


def _bans_it_everywhere(added: "Addition") -> bool:
    """ "An `owner` object without `id`" allows one beside it."""
    words = " ".join(one.key or one.kind for one in added.phrase.tokens[: added.phrase.node.end])
    is_of_a_member = bool(re.search(r"\bcode object without code$", words))
    return is_of_a_member and any(one["at"].startswith("$..") for one in added.of_fields)


def _leaves_out_one_object(added: "Addition") -> bool:
    """ "`from` and `to` objects with `lat`" is of both."""
    tokens, start = added.phrase.tokens, added.phrase.node.start
    ends_a_list = [one.key or one.kind for one in tokens[max(start - 4, 0) : start]] == [
        "code",
        "and",
        "code",
        "object",
    ]
    return (
        ends_a_list and tokens[start - 1].text == "objects" and added.is_attached and len(added.of_fields) < 4
    )


def _takes_the_status_for_a_field(added: "Addition") -> bool:
    """As in "both have the same status and body"."""
    is_bare = any(one.kind == "word" and one.text == "status" for one in added.phrase.own)
    is_compared = any(one["at"] == "$.status" and "${" in str(one.get("value")) for one in added.of_fields)
    return is_bare and is_compared and "body" in added.phrase.draft.words


def _takes_a_status_for_a_value(added: "Addition") -> bool:
    """In "returns 404 for `ada`", that is no field."""
    values = (one.get("value") for one in added.of_fields)
    statuses = (one for one in values if type(one) is int and one in set(HTTPStatus))
    return any(re.search(rf"\b{one}\W* for\b", added.phrase.draft.text) for one in statuses)


def _takes_the_faulty_field_for_a_member(added: "Addition") -> bool:
    """In "422, code `invalid`, field `label`", the error has a member called `field`."""
    is_bare = any(one.text == "field" and not one.after for one in added.phrase.own[:-1])
    is_asked_for = any(one["op"] == "present" and one["at"] != "$.field" for one in added.of_fields)
    call = added.phrase.draft.group[-1]
    names = (one["at"][2:] for one in added.of_fields)
    return is_bare and is_asked_for and call.refused and not all(map(_OF_AN_ERROR.fullmatch, names))


def _leaves_out_one_of_each(added: "Addition") -> bool:
    """ "`from` and `to` each have `lat`" is of both."""
    is_a_list = re.search(r"`,? and `[\w.]+` each (have|has|contain|include|carr)", added.phrase.draft.text)
    return (
        bool(is_a_list)
        and added.last.get("op") == "present"
        and any(one.get("items") for one in added.checks)
    )


STRAYS = (
    _leaves_out_one_of_each,
    _takes_a_status_for_a_value,
    _takes_the_faulty_field_for_a_member,
    _says_why_it_is_refused,
    _leaves_its_element,
    _takes_a_value_for_a_holder,
    _denies_only_one_error,
    _may_be_a_header_left_out,
    _gives_one_place_two_values,
    _takes_several_for_ours,
    _leaves_its_text,
    _spreads_its_no,
    _checks_one_of_them,
    _bans_the_name_for_the_value,
    _takes_markup_for_json,
    _bans_it_everywhere,
    _leaves_out_one_object,
    _takes_the_status_for_a_field,
)
