"""An app that credits a thing to its last editor keeps its `author` too, if only the author edits it."""

import re
from typing import Any

from holdout.plan.english import name_parts
from holdout.plan.guards.looks import maker_of
from holdout.plan.placeholders import placeholders_in
from holdout.plan.statuses import all_in_class, statuses_asked
from holdout.plan.types import SIGNED_IN, Check, Request, Step
from holdout.plan.world import World

_WHOSE = re.compile(r"(author|owner|creator|reporter|requester|user|\w+ed by)( id| name)?")
_IS_ANSWERED = Check(of="status", op="none_of", value=["5xx"])


def with_other_editors(steps: list[Step], world: World) -> list[Step]:
    """Everyone else tries the same edit, and is free to be refused. The thing must still be its maker's."""
    last = steps[-1]
    edits = [one for one in steps if isinstance(one, Request) and one.method in ("PUT", "PATCH")]
    if not (edits and isinstance(last, Request)) or last.path != (edit := edits[-1]).path:
        return steps
    kept = [one.as_guard() for one in last.checks if _keeps_its_maker(one)]
    maker = maker_of(edit, steps)
    if not (kept and maker) or maker.actor != edit.actor or all_in_class(statuses_asked(edit), "4"):
        return steps
    own = world.actors[:1] if edit.actor in (None, SIGNED_IN) else [edit.actor]
    again: dict[str, Any] = {"quote": "", "checks": [_IS_ANSWERED], "capture": {}, "twin": None}
    tries = [edit.model_copy(update={**again, "actor": one}) for one in world.actors if one not in own]
    if not tries or not world.operation("GET", edit.path):
        return steps
    return [*steps, *tries, Request(method="GET", path=edit.path, actor=edit.actor, checks=kept)]


def _keeps_its_maker(check: Check) -> bool:
    names = " ".join(name_parts(check.at.removeprefix("$.").removeprefix("data.")))
    is_as_before = (check.of, check.op) == ("json", "equals") and any(placeholders_in(check.value))
    return bool(check.quote and is_as_before and _WHOSE.fullmatch(names))
