"""What a plan really does, worked out once. The names that its planner made up are no part of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from holdout.plan.operation import Operation
from holdout.plan.placeholders import GENERATORS, placeholders_in
from holdout.plan.routes import noun_of, pattern_of
from holdout.plan.soundness.spelling import Pair, leaves, name_roots, sent_by
from holdout.plan.types import Browse, Plan, Request, Step
from holdout.plan.world import World

_A_NAME = re.compile(r"(?i)(name|title|label)$")
_FILTER = re.compile(r"\[\s*\?.*\]", re.DOTALL)


@dataclass(frozen=True)
class Facts:
    plan: Plan
    world: World

    @cached_property
    def requests(self) -> list[Request]:
        return [step for step in self.plan.steps if isinstance(step, Request)]

    @cached_property
    def sent(self) -> list[Pair]:
        """Each value that the plan sends, with the name of its field."""
        typed = [(step.target, step.value) for step in self.plan.steps if isinstance(step, Browse)]
        return [*typed, *(leaf for step in self.plan.steps for leaf in leaves(sent_by(step)))]

    @cached_property
    def things(self) -> frozenset[str]:
        """What the plan's requests name: their routes and their senders."""
        return name_roots(" ".join(f"{step.path} {step.actor or ''}" for step in self.requests))

    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset(self.world.verb_for(step.method, step.path) for step in self.requests) - {""}

    def before(self, step: Step) -> list[Request]:
        place = next(at for at, one in enumerate(self.plan.steps) if one is step)
        return [one for one in self.plan.steps[:place] if isinstance(one, Request)]

    def makers_of(self, value: Any) -> list[Request]:
        """The requests that capture the value's placeholders, or first send them."""
        found = (self._makers.get(one) for one in placeholders_in(value))
        return [step for step in found if step]

    @cached_property
    def _makers(self) -> dict[tuple[str, str | None], Request]:
        makers: dict[tuple[str, str | None], Request] = {}
        for step in reversed(self.requests):
            made = [one for one in placeholders_in(sent_by(step)) if one[0] in GENERATORS]
            makers |= dict.fromkeys([*made, *((name, None) for name in step.capture)], step)
        return makers

    def operation_of(self, step: Request) -> Operation | None:
        return self._operations[step.method, step.path]

    @cached_property
    def _operations(self) -> dict[tuple[str, str], Operation | None]:
        routes = {(step.method, step.path) for step in self.requests}
        return {route: self.world.operation(*route) for route in routes}

    def is_undocumented(self, step: Request, name: str) -> bool:
        """Whether the route's documents list its fields or parameters, and not this one."""
        operation = self.operation_of(step)
        if operation and name in step.query:
            return bool(operation.query_names) and name not in operation.query_names
        fields = operation.schema.get("properties") if operation and operation.schema else None
        return bool(fields and isinstance(step.json_body, dict) and name in step.json_body.keys() - fields)

    def origins_of(self, value: Any) -> str:
        """The app's own names for the value's placeholders: where each was read, or is sent."""
        return " ".join(self._origins(value))

    def _origins(self, value: Any) -> Iterator[str]:
        for name, argument in placeholders_in(value):
            if name in GENERATORS and name != "unknown":
                wanted = (name, argument)
                yield from (field for field, sent in self.sent if wanted in placeholders_in(sent))
            else:
                yield self._captured.get(str(argument) if name == "unknown" else name, "")

    @cached_property
    def _captured(self) -> dict[str, str]:
        return {
            name: f"{source_name(source)} {noun_of(pattern_of(getattr(step, 'path', '')).rstrip('/{}'))}"
            + _name_given_by(step)
            for step in self.plan.steps
            for name, source in getattr(step, "capture", {}).items()
        }


def source_name(source: str | list[str]) -> str:
    """Only the words that the app must use for a capture to work: not a filter's, nor a fallback's."""
    first, *others = [_FILTER.sub(" ", one) for _, one in leaves(source)] or [""]
    shared = name_roots(first).intersection(*map(name_roots, others))
    return " ".join(word for word in re.findall(r"[^\W_]+", first) if name_roots(word) <= shared)


def _name_given_by(step: Step) -> str:
    """The criterion's own name for what the step makes: the "Raku" of 'a kiln labelled "Raku"'."""
    named = (value for name, value in leaves(getattr(step, "json_body", None)) if _A_NAME.search(name))
    return "".join(f" {value}" for value in named if f'"{value}"' in step.quote)
