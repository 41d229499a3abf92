"""Finding a slot by its name."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from env_slots.protocol import Slot, SlotUsageError

GROUP = "faff_evaluate.env_slots"


def slot_names() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


def find_slot(name: str) -> Slot:
    entry = _entry(name)
    try:
        slot: Slot = entry.load()()
    except Exception as error:
        raise SlotUsageError(f"The env slot {name!r} cannot be loaded: {error}") from error
    return slot


# A search reads a file of every installed package, and a run asks more than once.
@cache
def _entry(name: str) -> EntryPoint:
    # faff's config may name a slot as `plugin:skill`.
    entries = entry_points(group=GROUP, name=name.rpartition(":")[2])
    if not entries:
        raise SlotUsageError(f"There is no env slot {name!r}. The slots are: {', '.join(slot_names())}.")
    return next(iter(entries))
