"""Where a comparison may not be what the words mean: it is then refused, or guarded."""

import re
from collections.abc import Iterator
from itertools import pairwise

from holdout.plan.grammar.draft import Fields
from holdout.plan.grammar.fields import documented_type
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.reads import parent_that_has
from holdout.plan.grammar.subjects import LIST, Subject
from holdout.plan.statuses import STATUS_NAMES

# In `response.status` and `body.id` the first name is seldom a member.
_OF_A_TEST_LIBRARY = re.compile(r"\$\.((response|res|resp|body|headers|json)(?=\.)|status_?[cC]ode$)")
_PART_OF_A_HEADER = re.compile(r"(?i:max-age|s-maxage)|SameSite|HttpOnly|Secure|Path|includeSubDomains")


def is_said_loosely(phrase: Phrase, comparisons: list[Fields]) -> bool:
    """Whether the comparisons would ask for more than the words do."""
    if len(comparisons) > 1 and any(one["op"] == "type" and "null" in one["value"] for one in comparisons):
        return True  # The "or null" of "a positive integer or null" lifts both.
    if any(re.search(r"\[\*?\]\.", one.text) for one in phrase.own if one.kind != "json") and any(
        "contains" in one["op"] or (one["op"] == "equals" and isinstance(one["value"], list))
        for one in comparisons
    ):
        return True  # `errors[*].field` may be each of them, or the list of them all.
    if phrase.says("capped clamped"):  # A cap is reached only if more was asked for.
        most = max(map(int, re.findall(r"\d{1,9}", phrase.draft.text.replace(" 200", ""))), default=0)
        return any(type(one.get("value")) is int and one["value"] >= most for one in comparisons)
    return False


def _may_be_a_count(phrase: Phrase, subject: Subject, comparisons: list[Fields]) -> bool:
    """ "40 `bays`" is an array of 40 or the number 40, and no context says which."""
    counts = any(one.number is not None and name.text == subject.name for one, name in pairwise(phrase.own))
    is_of_a_length = any(one.get("length") for one in comparisons)
    is_known = subject.name in ("items", "results", "errors") or documented_type(phrase, subject.name)
    return counts and is_of_a_length and not is_known


def _if_it_is_a_field(phrase: Phrase, subject: Subject, comparisons: list[Fields]) -> list[Fields]:
    """In "`low` equals `high`" it may be another field that is meant. Where there is one, a human decides."""
    marks = {one.kind for one in phrase.own if one.text == subject.name and one.kind == "string"} | {"code"}
    words = [
        one.text
        for one in phrase.own
        if one.kind in marks and re.fullmatch(r"[a-z_][A-Za-z_]*(\.[A-Za-z_]+)*", one.text)
    ]
    compared = [one["value"] for one in comparisons if one["op"].endswith("equals") and one["value"] in words]
    compares = phrase.says("equal same identical match differ different other not")
    if subject.of != "json" or not compares or subject.name in ("field", "param", "parameter"):
        return []
    # A denial would hold of the mere name, so then the field is looked for at any depth.
    root = "$.." if any(one["op"] == "not_equals" for one in comparisons) else "$."
    return [guard(of="json", at=f"{root}{word}", op="absent") for word in compared if word != subject.name]


def _if_it_is_a_key(phrase: Phrase, subject: Subject, comparisons: list[Fields]) -> Iterator[Fields]:
    """ "`users` does not contain `password`" may deny a member as well as a value."""
    names = [one.text for one in phrase.own if one.kind == "code" and one.text.isidentifier()]
    for one in comparisons if subject.of == "json" and subject.field and not subject.items else ():
        if one["op"] == "not_contains" and one["value"] in names:
            yield guard(of="json", at=f"{subject.at}..{one['value']}", op="absent")


def _if_it_is_a_cap(phrase: Phrase, subject: Subject, comparisons: list[Fields]) -> Iterator[Fields]:
    """ "At most 500", where more were asked for, proves nothing on a list that never got near 500."""
    asked = [int(one) for one in phrase.answered()[-1].query.values() if re.fullmatch(r"\d{1,9}", str(one))]
    for one in comparisons if subject.field and not subject.items else ():
        if one.get("length") and one["op"] == "le" and one["value"] < max(asked, default=0):
            yield guard(**subject.check(**one | {"op": "ge"}))


def _are_of_its_value(phrase: Phrase, comparisons: list[Fields]) -> bool:
    """A guessed name is guarded by its being there. The "flat" of "a flat array" is no name at all."""
    if len(phrase.node.named.get("member", ())) > 1 and all(one["op"] == "present" for one in comparisons):
        return True  # "Has name, size and price" is a list of names.
    if phrase.says("be as"):
        return all(one["op"] not in ("present", "absent", "distinct") for one in comparisons)
    return all("value" in one and one["op"] != "type" and not callable(one["value"]) for one in comparisons)


def _is_the_http_status(phrase: Phrase) -> bool:
    """As in "the response status is OK" and "the same status as GET /b"."""
    words = " ".join(one.text if one.kind == "word" else "" for one in phrase.own)
    is_a_name = phrase.own[-1].text.lower() in STATUS_NAMES
    return ("response status" in words and is_a_name) or ("same status" in words and "GET" in words)


def cannot_be_meant(phrase: Phrase, subject: Subject, comparisons: list[Fields]) -> bool:
    is_a_guess = subject.field and not subject.field.sure
    if is_a_guess and (phrase.draft.world.documented or not _are_of_its_value(phrase, comparisons)):
        return True  # A context would have had the field.
    is_the_list = any(one.text == "results" and one.kind == "word" and one.after for one in phrase.own)
    if is_the_list and subject.at == "$.results" and not phrase.draft.world.field("results"):
        return True  # "The results" are whichever array it has.
    compared = [one["value"] for one in comparisons if one["op"].endswith("equals") and not one.get("length")]
    if subject.of == "header" and any(re.fullmatch(r"X-[\w-]+", str(one)) for one in compared):
        return not re.search(r"(?i)vary|headers", subject.at)  # It is another header's name.
    if subject.of not in ("json", "list"):
        return False
    is_a_plain_word = any(one.kind == "word" and one.text == subject.name for one in phrase.own)
    if (
        is_a_plain_word
        and documented_type(phrase, subject.name) == "object"
        and any(type(one) is str for one in compared)
    ):
        return True  # "The thread is `locked`" speaks of one of its members.
    texts = (one["value"] for one in comparisons if one["op"] != "matches" and type(one.get("value")) is str)
    has_a_stand_in = any(re.search(r"/(\{\w+\}|<\w+>)", text) for text in texts)  # As in "/p/{id}".
    if has_a_stand_in or (subject.at == "$.status" and _is_the_http_status(phrase)):
        return True
    if any(one.has_no_json for one in phrase.answered()) or _PART_OF_A_HEADER.fullmatch(subject.name):
        return True
    # A list that "starts with" a text does so in some field of its first element.
    is_of_an_end = any(one["op"].endswith("_with") for one in comparisons)
    return is_of_an_end and (subject == LIST or documented_type(phrase, subject.name) == "array")


def hedges(phrase: Phrase, subject: Subject, comparisons: list[Fields]) -> Iterator[Fields]:
    """Guards that fail on an app that shows the words to mean something else."""
    yield from _if_it_is_a_field(phrase, subject, comparisons)
    if subject.at == "$.error" and any(one.text == "error" and one.kind == "word" for one in phrase.own):
        # It may be only the word for the whole body, and a message may lie inside it.
        yield guard(
            **subject.check(op="type", value="string")
            if phrase.says("message")
            else subject.check(op="present")
        )
    if subject.of == "json" and subject.field and parent_that_has(phrase, subject.name):
        yield guard(**subject.check(op="present"))
    yield from _if_it_is_a_key(phrase, subject, comparisons)
    if subject.of == "json" and (found := _OF_A_TEST_LIBRARY.match(subject.at)):
        yield guard(of="json", at=found[0], op="present")
    yield from _if_it_is_a_cap(phrase, subject, comparisons)
    if _may_be_a_count(phrase, subject, comparisons):
        yield guard(**subject.check(op="type", value="array"))
