"""What a check is about: a field, a header, the body, or the elements of a list."""

import dataclasses
from dataclasses import dataclass, replace
from typing import Any

from holdout.plan.grammar.draft import Fields, Unclear
from holdout.plan.grammar.fields import Field
from holdout.plan.grammar.phrase import guard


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
        return bool(self.field and self.field.name.lstrip(".") != self.field.last and self.holder == JSON)

    def guards(self) -> list[Fields]:
        """A bare word may not be the field's real name, so its absence proves nothing."""
        return (
            []
            if not self.field or self.field.sure
            else [guard(**replace(self, length=False).check(op="present"))]
        )


BODY, JSON, LIST = Subject("body"), Subject("json", "$"), Subject("list")
THING = Subject("json", "$", of_a_thing=True)
