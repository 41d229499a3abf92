"""What a check is about: a field, a header, the body, or the elements of a list."""

from dataclasses import dataclass, replace
from typing import Any

from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.matcher import Category
from holdout.plan.grammar.phrase import Phrase, guard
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
            return replace(self, item_at=self.item_at + path, field=field, length=length)
        array, star, rest = path.partition("[*]")
        whole = Subject(
            "list" if self.of == "list" else "json",
            (self.at or "$") + array,
            field,
            length=length,
            of_a_thing=self.of_a_thing,
        )
        return replace(whole, items="each", item_at=f"${rest}") if star else whole

    def check(self, **comparison: Any) -> Fields:
        where: Fields = {"of": self.of, "at": self.at, "length": self.length}
        if self.of_a_thing:
            where["envelopes"] = None  # Filled in for each request that the check goes to.
        if self.items:
            where |= {"items": self.items, "item_at": self.item_at}
        elif self.of == "json" and self.field and self.at == f"$.{self.field.name}":
            where["loose"] = True
        return {**where, **comparison}

    def guards(self) -> list[Fields]:
        """A bare word may not be the field's real name, so its absence proves nothing."""
        return (
            []
            if not self.field or self.field.sure
            else [guard(**replace(self, length=False).check(op="present"))]
        )


BODY, JSON, LIST = Subject("body"), Subject("json", "$"), Subject("list")
THING = Subject("json", "$", of_a_thing=True)

Category("item", "item | element | entry | result | record | object | row | one", "<noun>")
Category("listword", "[json] (list | array | collection)", "result set")
Category("in_it", "(in | of | on | from) (<body> | <response> | (that | this | last | final) response)")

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
    "each | all",
    "some:(at least one | some) [of] <item> [(in | of) <array>]",
    "none:(no | none of) [returned | listed] <item> [(in | of) <array>]",
)
def _elements(phrase: Phrase) -> Subject:
    last = phrase.draft.subject
    spoken_of = Subject(last.of, last.at) if last and last.of in ("json", "list") and last.at != "$" else LIST
    goes_on = phrase.says("each all") and len(phrase.own) == 1 and last and last.field
    if "array" in phrase and phrase["array"].items:
        raise Unclear  # `items[].price` names its elements itself.
    array = phrase.get("array") or (spoken_of if goes_on or _may_be_a_list(phrase) else LIST)
    return Subject(
        array.of, array.at, items="some" if "some" in phrase else "none" if "none" in phrase else "each"
    )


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


@ELEMENTS.rule("(place:ORDINAL | last) [returned] <item> [(in | of) <array>]")
def _one_element(phrase: Phrase) -> Subject:
    array = phrase.get("array", LIST)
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
    "[its | whose | <response> ['s]] name:HEADER [<in_it>]",
)
def _header(phrase: Phrase) -> Subject:
    return Subject("header", phrase["name"].text)


@SUBJECT.rule(
    "[value of] [its | their | whose | returned | (<body> | <response>) ['s]] <field> [<in_it>]",
    "[returned | created | new] <noun> ['s] <field>",
    "<field> of [returned | created | new] <noun>",
)
def _field_of_the_body(phrase: Phrase) -> Subject:
    last = phrase.draft.subject
    if phrase.says("its their") and last and (last.items or "[" in last.at):
        raise Unclear  # It is an element's, not the body's.
    holder = THING if "noun" in phrase or phrase.says("its their") else JSON
    return holder.member(phrase["field"])


@SUBJECT.rule("<field> <listword> [<in_it>]")
def _named_list(phrase: Phrase) -> Subject:
    subject: Subject = _array_field(phrase)
    return subject


@SUBJECT.rule("<elements> ['s] <field>", "<field> (of | in | on) <elements>")
def _field_of_elements(phrase: Phrase) -> Subject:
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


@SUBJECT.rule("(every | each | all) <field> [<in_it>]")
def _field_of_each(phrase: Phrase) -> Subject:
    if not phrase["field"].sure:
        raise Unclear
    elements = JSON if "[" in phrase["field"].name else Subject("list", items="each")
    return elements.member(phrase["field"])
