"""A list that is read only to catch out a 404 can refute "it is gone", but need not prove it."""

import re
from collections.abc import Sequence

from holdout.plan.statuses import all_in_class, statuses_asked
from holdout.plan.types import Check, Request, Step

_OF_A_LIST = re.compile(r"(?i)list|collection|appear|result|index|search|/")


def repeats_a_404(step: Request, check: Check, earlier: Sequence[Step]) -> bool:
    """The step before has shown these same words, of this same thing, by a read of the thing itself."""
    read = earlier[-1] if earlier else None
    if step.quote or check.items != "none" or not isinstance(read, Request) or _OF_A_LIST.search(check.quote):
        return False
    return (
        read.path.rstrip("/").endswith(f"/{check.value}")
        and all_in_class(statuses_asked(read), "404", "410")
        and any(one.of == "status" and one.quote == check.quote for one in read.checks)
    )
