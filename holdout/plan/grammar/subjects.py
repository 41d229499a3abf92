"""What a check is about: a field, a header, the body, or the elements of a list."""

import dataclasses
import re
from dataclasses import dataclass, replace
from typing import Any

from holdout import exact_json
from holdout.plan.english import singular
from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
from holdout.plan.grammar.reads import look_at
from holdout.plan.grammar.terms import Field


@dataclass(frozen=True)
class Subject:
    of: str
    at: str = ""
    field: Field | None = None
    """The field that the path ends in."""
    items: str | None = None
    item_at: str = "$"
    length: bool = False
    of_a_thing: bool = False
    """The words speak of the kiln rather than of the body, which may wrap it."""
    holder: "Subject | None" = dataclasses.field(default=None, compare=False)
    """What it was said to be a member of."""
    is_an_object: bool = dataclasses.field(default=False, compare=False)
    """It was the object of its sentence, as in "has a `label`", so a later verb is not said of it."""

    @property
    def path(self) -> str:
        return self.item_at if self.items else self.at

    @property
    def name(self) -> str:
        return self.field.last if self.field else self.at

    def member(self, field: Field) -> "Subject":
        """A field of this subject. `items[].id` is the `id` of each of the `items`."""
        if self.of not in ("json", "list", "body") or self.length:
            raise Unclear
        path, length = field.path[1:], field.name.endswith(".length")
        path = path.removesuffix(".length") if length else path
        if self.items:
            return replace(self, item_at=self.item_at + path, field=field, length=length, holder=self)
        array, star, rest = path.partition("[*]")
        whole = Subject(
            "list" if self.of == "list" else "json",
            (self.at or "$") + array,
            field,
            length=length,
            of_a_thing=self.of_a_thing,
            holder=self,
        )
        return replace(whole, items="each", item_at=f"${rest}") if star else whole

    def check(self, **comparison: Any) -> Fields:
        where: Fields = {"of": self.of, "at": self.at, "length": self.length}
        if self.of_a_thing:
            where["envelopes"] = None  # Filled in for each request that the check goes to.
        if self.items:
            where |= {"items": self.items, "item_at": self.item_at}
        if self.field and self.of != "header" and not self._is_spelled_out():
            where["loose"] = True
        return {**where, **comparison}

    def _is_spelled_out(self) -> bool:
        """The words give its whole path, so we cannot have put it in the wrong place."""
        return bool(self.field and self.field.name != self.field.last and self.holder == JSON)

    def guards(self) -> list[Fields]:
        """A bare word may not be the field's real name, so its absence proves nothing."""
        return (
            []
            if not self.field or self.field.sure
            else [guard(**replace(self, length=False).check(op="present"))]
        )


BODY, JSON, LIST = Subject("body"), Subject("json", "$"), Subject("list")
THING = Subject("json", "$", of_a_thing=True)

Category(
    "item",
    "item | element | entry | result | record | object | row | one | member | problem | violation",
    "<noun>",
)
Category("listword", "[json] (list | array | collection)", "result set")
Category(
    "in_it",
    "(in | of | on | from) (<body> | <response> | (that | this | last | final | same) response)",
    "at top-level",
)

ARRAY = Category("array")
ARRAY.means("[returned | response] <listword> | <body> | <response> | result", LIST)


@ARRAY.rule("[<body>] <field> [<listword>]", "<listword> <field>")
def _array_field(phrase: Phrase) -> Subject:
    if not phrase["field"].sure:
        raise Unclear
    return JSON.member(phrase["field"])


ELEMENTS = Category("elements")


@ELEMENTS.rule(
    "(every | each | all) [of] [returned | listed] <item> [returned | listed] [(in | of) <array>]",
    "(every | each | all) [of] (them | which)",
    "(every | each | all) [of] <array> [<item>]",
    "each | all | both",
    "any [of] <item> [(in | of) <array>]",
    "some:(at least one | some | one of) [of] <item> [(in | of) <array>]",
    "none:(no | none of) [returned | listed] <item> [(in | of) <array>]",
    "none:none of them",
)
def _elements(phrase: Phrase) -> Subject:
    last = phrase.draft.subject
    spoken_of = Subject(last.of, last.at) if last and last.of in ("json", "list") and last.at != "$" else LIST
    if phrase.says("any") and not any(token.key == "not" for token in phrase.tokens[: phrase.node.start]):
        raise Unclear  # Only after a "not" is "any" the same as "each".
    if phrase.says("both") and not _may_be_a_list(phrase):
        raise Unclear
    goes_on = phrase.says("each all both") and len(phrase.own) == 1 and last and last.field
    if phrase.says("response reply answer") and not phrase.says("in of"):
        raise Unclear  # "Every response" is of several requests.
    if "array" in phrase and phrase["array"].items:
        raise Unclear  # `items[].price` names its elements itself.
    array = _array_meant(phrase) or (spoken_of if goes_on or _may_be_a_list(phrase) else LIST)
    return Subject(
        array.of, array.at, items="some" if "some" in phrase else "none" if "none" in phrase else "each"
    )


@ELEMENTS.rule("[<array>] <item> [(in | of) <array>] (whose <field> be | with <field> [<said>]) <value>")
def _the_element_with(phrase: Phrase) -> Subject:
    """ "The entry whose `code` is "S"". Of "an entry" it is only said that there is one."""
    array, field, value = phrase.get("array", LIST), phrase["field"], phrase["value"]
    if "the" not in phrase.own[0].after or array.items or not re.fullmatch(r"[\w -]+", str(value)):
        raise Unclear
    return Subject(array.of, f"{array.at or '$'}[?@{field.path[1:]} == {exact_json.dumps(value)}]")


@ELEMENTS.rule("plural:<item> (in | of) <array>")
def _all_elements(phrase: Phrase) -> Subject:
    array, word = phrase["array"], phrase.own[0].text.lower()
    if singular(word) == word or array.items:
        raise Unclear
    return Subject(array.of, array.at, items="each")


def _array_meant(phrase: Phrase) -> Subject | None:
    """The "it" of "every title in it" is the list that was spoken of last."""
    last: Subject | None = phrase.draft.subject
    if phrase.says("it") and last and last.field and not last.items:
        return Subject(last.of, last.at)
    array: Subject | None = phrase.get("array")
    return array


def _may_be_a_list(phrase: Phrase) -> bool:
    """Whether the last check treated its subject as an array."""
    checks = [check for call in phrase.draft.group for check in call.checks]
    last = checks[-1] if checks else {}
    return bool(
        last.get("length")
        or last.get("items")
        or last.get("value") == "array"
        or last.get("op") == "not_empty"
    )


@ELEMENTS.rule(
    "(place:ORDINAL | last) [returned] <item> [(in | of) <array>]",
    "(place:ORDINAL | last) (one_of:WORD | one_of:CODE <item>)",
    "alone:(place:ORDINAL | last)",
)
def _one_element(phrase: Phrase) -> Subject:
    array, last = _array_meant(phrase) or LIST, phrase.draft.subject
    if "one_of" in phrase:
        word = phrase["one_of"]
        name = phrase.draft.world.field(f"{word.text}s") if word.kind == "word" else word.text
        if not name or not name.endswith("s"):
            raise Unclear
        array = JSON.member(Field(name, sure=True))
    elif "array" not in phrase and last and (element := re.match(r"(.*?)\[-?\d+\]", last.at)):
        array = Subject(last.of, element[1])
    elif "alone" in phrase:
        raise Unclear
    return Subject(array.of, f"{array.at or '$'}[{phrase['place'].ordinal - 1 if 'place' in phrase else -1}]")


SUBJECT = Category("topic")
SUBJECT.means("<body>", BODY)
SUBJECT.means("[returned | response] <listword>", LIST)
SUBJECT.means(
    "[<response> ['s] | its | whose] (content type | media type | mime type)",
    Subject("header", "Content-Type"),
)


@SUBJECT.rule(
    "[value of] [its | <response> ['s]] header name:NAME [<in_it>]",
    "[value of] [its | <response> ['s]] name:NAME [response] header [value] [<in_it>]",
    "[its | their | whose | new | <response> ['s]] name:HEADER [header] [<in_it>]",
)
def _header(phrase: Phrase) -> Subject:
    return Subject("header", phrase["name"].text)


@SUBJECT.rule(
    "second <field>",
    "[value of] [its | their | whose | returned | generated | assigned | resulting | (<body> | <response>)"
    " ['s]] <field> [<in_it>]",
    "[returned | created | new | stored | that] <noun> ['s] <field>",
    "<field> of [returned | created | new] <noun>",
)
def _field_of_the_body(phrase: Phrase) -> Subject:
    last = phrase.draft.subject
    if phrase.says("its their") and last and (last.items or "[" in last.at):
        raise Unclear  # It is an element's, not the body's.
    if phrase.says("its their whose") and last and _may_be_a_list(phrase):
        return Subject(last.of, last.at, items="each").member(of_one_element(phrase, phrase["field"]))
    word = phrase.own[0]
    if word.key == "second" and sum(call.repeat for call in phrase.draft.calls if call.is_worded) != 2:
        raise Unclear
    if (
        len(phrase.own) == 1
        and word.kind == "word"
        and word.text == singular(word.text)
        and phrase.draft.world.collection(word.text)
    ):
        raise Unclear  # "The post" is the thing, even if a member of that name holds it.
    if "noun" in phrase:
        look_at(phrase, phrase["noun"])
    of_a_thing = "noun" in phrase or phrase.says("its their") or phrase.draft.world.collection(word.text)
    holder = THING if of_a_thing and len(phrase.own) > 1 else JSON
    return holder.member(phrase["field"])


@SUBJECT.rule("<field> <listword> [<in_it>]")
def _named_list(phrase: Phrase) -> Subject:
    subject: Subject = _array_field(phrase)
    return subject


@SUBJECT.rule("<elements> ['s] <field>", "<field> (of | in | on) <elements>")
def _field_of_elements(phrase: Phrase) -> Subject:
    if len(phrase.own) == 2:
        raise Unclear  # In "all slots" and "every id", the second word says what the elements are.
    subject: Subject = phrase["elements"].member(phrase["field"])
    return subject


@SUBJECT.rule("<elements>")
def _whole_elements(phrase: Phrase) -> Subject:
    subject: Subject = phrase["elements"]
    return subject


@SUBJECT.rule("<field> (of | in | inside | under) <field>", "outer:<field> 's <field>")
def _nested_field(phrase: Phrase) -> Subject:
    inner, outer = phrase.all("field")[:: -1 if "outer" in phrase else 1]
    if not outer.sure:
        raise Unclear
    return JSON.member(outer).member(inner)


@SUBJECT.rule("(length | size) of <array>", "number of <item> [returned] [in <array>]", "<array> ['s] length")
def _length(phrase: Phrase) -> Subject:
    array: Subject = phrase.get("array", LIST)
    return replace(array, length=True)


@SUBJECT.rule("(every | each | all) [returned] <field> [(in | of) <array>]")
def _field_of_each(phrase: Phrase) -> Subject:
    field, array = of_one_element(phrase, phrase["field"]), _array_meant(phrase) or LIST
    if not field.sure or (phrase.says("all") and field.name.endswith("s")):
        raise Unclear
    return (JSON if "[" in field.name else Subject(array.of, array.at, items="each")).member(field)


def of_one_element(phrase: Phrase, field: Field) -> Field:
    """The `title` of "all titles"."""
    name = None if field.sure else phrase.draft.world.field(singular(field.name))
    return Field(name, sure=True) if name else field
