"""Tells a check that is about one page from one that needs the whole list."""

import re

from holdout.plan.placeholders import placeholders_in
from holdout.plan.routes import is_paging, picks_a_page, sizes_a_page
from holdout.plan.types import Plan, Request
from holdout.probe.wording import quoted_by


def is_about_a_page(step: Request, plan: Plan) -> bool:
    """The plan picks a page of this list, or the words speak of pages or of their size."""
    words = quoted_by(plan)
    reads = (one for one in plan.steps if isinstance(one, Request) and one.path == step.path)
    names = [name for one in reads for name in one.query]
    is_sized = any(sizes_a_page(name) and name in words for name in names)
    picks = not step.path.startswith("/") or any(map(picks_a_page, names))
    return picks or is_sized or bool(re.search(r"(?i)\bpag(e|in)", words))


def compares_pages(step: Request, plan: Plan) -> bool:
    """It asks for a certain page, and looks there only for rows that earlier pages of that list showed.

    With nothing changed in between, "not on this page" is then all that is claimed.
    """
    if not any(map(picks_a_page, step.query)) or step not in plan.steps:
        return False
    earlier = plan.steps[: plan.steps.index(step)]
    shown: set[str] = set()
    for one in reversed(earlier):
        if not isinstance(one, Request) or one.method != "GET":
            break
        if _list_of(one) == _list_of(step):
            shown.update(one.capture)
    sought = [[*placeholders_in(check.value)] for check in step.checks if check.items in ("some", "none")]
    others = (check for check in step.checks if not check.items)
    needs_the_rest = any("contains" in one.op or "?" in one.at or one.plus is not None for one in others)
    return not needs_the_rest and all(used and all(name in shown for name, _ in used) for used in sought)


def _list_of(step: Request) -> object:
    filters = {name: one for name, one in step.query.items() if not is_paging(name)}
    return step.path, step.actor, step.headers, filters
