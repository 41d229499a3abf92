"""Phrases that pick out the elements of a list: "every item", "the first error"."""

import re

from holdout import exact_json
from holdout.plan.english import singular
from holdout.plan.grammar.draft import Unclear
from holdout.plan.grammar.fields import Field, documented_type
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase
from holdout.plan.grammar.subjects import JSON, LIST, Subject
from holdout.plan.routes import noun_of
from holdout.plan.soundness.vocabulary import ALL_MEMBERS

NAME_FIELDS = ("name", "title", "label")

Category(
    "item",
    "item | element | entry | result | record | object | row | one | member | message | problem | violation",
    "<noun>",
)
Category("listword", "[top-level | bare] [json] (list | array | collection)", "result set")

ARRAY = Category("array")
ARRAY.means("[its | returned | response] <listword> | <body> | <response> | result", LIST)


@ARRAY.rule("[<body>] <field> [<listword>]", "<listword> <field>")
def array_field(phrase: Phrase) -> Subject:
    field = phrase["field"]
    if field.sure:
        return JSON.member(field)
    if not any(
        call.route.endswith("s") and noun_of(call.route) == singular(field.name) != field.name
        for call in phrase.draft.group
    ):
        raise Unclear
    return LIST  # "The kilns list" of GET /kilns is whichever array it has.


ELEMENTS = Category("elements")


@ELEMENTS.rule(
    "(every | each | all) [of] [returned | listed] <item> [returned | listed] [(in | of | under) <array>]",
    "(every | each | all) [of] own:WORD [(in | of | under) <array>]",
    "(every one | each | all) [of] (them | which | its <item>)",
    "they (all | each)",
    "(every | each | all) [of] <array> [<item>]",
    "each | all | both",
    "any [of] <item> [(in | of) <array>]",
    "some:(at least one | some | one of) [of] [returned] <item> [(in | of) <array>]",
    "none:(none of) <array>",
    "every one of <array>",
    "some:([at least] one) of named:<array>",
    "none:(no | none of) [returned | listed] <item> [(in | of) <array>]",
    "none:none [of them]",
    "some:([at least] one) of (them | which)",
)
def _elements(phrase: Phrase) -> Subject:
    last = phrase.draft.subject
    spoken_of = Subject(last.of, last.at) if last and last.of in ("json", "list") and last.at != "$" else LIST
    if phrase.says("any") and not any(token.key == "not" for token in phrase.tokens[: phrase.node.start]):
        raise Unclear  # Only after a "not" is "any" the same as "each".
    if "own" in phrase:
        return _elements_called(phrase["own"].text, phrase.get("array", last))
    if phrase.says("both") and not may_be_a_list(phrase):
        raise Unclear
    if "noun" in phrase and "array" not in phrase and phrase.says("of") and phrase.own[-1].kind == "code":
        raise Unclear  # It is the array's name.
    is_bare = len(phrase.own) == 1 or phrase.own[1].key == "one" == phrase.own[-1].key
    sent = {*phrase.answered(), *phrase.draft.worded_calls}
    if is_bare and not last and sum(call.repeat for call in sent) > 1:
        raise Unclear  # "All come back 200" is of the requests.
    goes_on = (
        phrase.says("each all both") and (len(phrase.own) == 1 or phrase.says("they")) and last and last.field
    )
    if phrase.says("response reply answer") and not phrase.says("in of"):
        raise Unclear  # "Every response" is of several requests.
    if "array" in phrase and phrase["array"].items:
        raise Unclear  # `items[].price` names its elements itself.
    if "named" in phrase and not (phrase["array"].field and phrase["array"].name.endswith("s")):
        raise Unclear
    named = phrase["array"].field if "array" in phrase and len(phrase.own) == 2 else None
    is_one = named and (phrase.says("each every") or not named.name.endswith("s"))
    if named and is_one and documented_type(phrase, named.last) != "array":
        raise Unclear  # "Each `name`" and "every `priceCents`" are fields of each.
    array = array_meant(phrase) or (spoken_of if goes_on or may_be_a_list(phrase) else LIST)
    return Subject(
        array.of, array.at, items="some" if "some" in phrase else "none" if "none" in phrase else "each"
    )


def _elements_called(noun: str, array: Subject | None) -> Subject:
    """ "Every refund in `payments`" may be only some of them, so the array must be named after the noun."""
    if not array or array.items or singular(array.name) != singular(noun) or array.name == singular(noun):
        raise Unclear
    return Subject(array.of, array.at, items="each")


@ELEMENTS.rule("[<array>] <item> [(in | of) <array>] (whose <field> be | with <field> [<said>]) <value>")
def _the_element_with(phrase: Phrase) -> Subject:
    """ "The entry whose `code` is "S"". Of "an entry" it is only said that there is one."""
    array, field, value = phrase.get("array", LIST), phrase["field"], phrase["value"]
    if "the" not in phrase.own[0].after or array.items or not re.fullmatch(r"[\w -]+", str(value)):
        raise Unclear
    return Subject(array.of, f"{array.at or '$'}[?@{field.path[1:]} == {exact_json.dumps(value)}]")


@ELEMENTS.rule("<item> [(in | of) <array>] <named> called:STRING")
def _the_element_called(phrase: Phrase) -> Subject:
    array, names = phrase.get("array", LIST), [one for one in NAME_FIELDS if documented_type(phrase, one)]
    text, is_of_a_list = phrase["called"].text, phrase.answered()[-1].route.endswith("s")
    is_one = "the" in phrase.own[0].after and len(names) == 1 and not array.items
    if not (is_one and is_of_a_list and re.fullmatch(r"[\w -]+", text)):
        raise Unclear
    return Subject(array.of, f"{array.at or '$'}[?@.{names[0]} == {exact_json.dumps(text)}]")


@ELEMENTS.rule("plural:<item> (in | of) <array>")
def _all_elements(phrase: Phrase) -> Subject:
    array, word = phrase["array"], phrase.own[0].text.lower()
    if singular(word) == word or array.items:
        raise Unclear
    return Subject(array.of, array.at, items="each")


def array_meant(phrase: Phrase) -> Subject | None:
    """The "it" of "every title in it" is the list that was spoken of last."""
    last: Subject | None = phrase.draft.subject
    if phrase.says("it") and last and last.field and not last.items:
        return Subject(last.of, last.at)
    array: Subject | None = phrase.get("array")
    return array


def may_be_a_list(phrase: Phrase) -> bool:
    """Whether the last check treated its subject as an array."""
    checks = [check for call in phrase.draft.group for check in call.checks]
    last = checks[-1] if checks else {}
    return bool(
        (last.get("length") and not last.get("at", "").endswith(ALL_MEMBERS))
        or last.get("items")
        or last.get("value") == "array"
        or last.get("op") in ("not_empty", "ascending", "descending")
    )


@ELEMENTS.rule(
    "[its] (place:ORDINAL | last) [returned] <item> [(in | of) <array>]",
    "(place:ORDINAL | last) of <array>",
    "(place:ORDINAL | last) (one_of:WORD | one_of:CODE <item>)",
    "alone:(place:ORDINAL | last) [of (which | them)]",
)
def _one_element(phrase: Phrase) -> Subject:
    array, last = array_meant(phrase) or LIST, phrase.draft.subject
    phrase.answered()  # Only then does the request have its repeats.
    if phrase.says("one") and not last and sum(call.repeat for call in phrase.draft.worded_calls) > 1:
        raise Unclear  # It is one of the responses.
    if "one_of" in phrase:
        word = phrase["one_of"]
        name = phrase.draft.world.field(f"{word.text}s") if word.kind == "word" else word.text
        if not name or not name.endswith("s"):
            raise Unclear
        array = JSON.member(Field(name, sure=True))
    elif "array" not in phrase and last and (element := re.match(r"(.*?)\[-?\d+\]", last.at)):
        array = Subject(last.of, element[1])
    elif "alone" in phrase or (phrase.says("its") and last and last.field and "array" not in phrase):
        is_one_response = sum(call.repeat for call in phrase.draft.calls if call.is_worded) == 1
        if not (last and is_one_response and may_be_a_list(phrase)):
            raise Unclear
        array = Subject(last.of, last.at)
    return Subject(array.of, f"{array.at or '$'}[{phrase['place'].ordinal - 1 if 'place' in phrase else -1}]")


def of_one_element(phrase: Phrase, field: Field) -> Field:
    """The `title` of "all titles"."""
    name = None if field.sure else phrase.draft.world.field(singular(field.name))
    return Field(name, sure=True) if name else field


def counts_only_such(phrase: Phrase) -> bool:
    """In "one item with `code` "A"" others may be there too, unless a query or a Given has seen to that."""
    call = phrase.answered()[-1]
    is_narrowed = call.query or call.method != "GET" or "{" in call.route
    check = next(iter(call.checks[::-1]), {})
    return bool(check.get("length")) and (check["value"] == 0 or not is_narrowed)
