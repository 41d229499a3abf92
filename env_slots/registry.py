"""Finding a slot by its name."""

from importlib.metadata import entry_points

from env_slots.protocol import Slot, SlotUsageError

GROUP = "faff_evaluate.env_slots"


def slot_names() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


def find_slot(name: str) -> Slot:
    # faff's config may name a slot as `plugin:skill`.
    entries = entry_points(group=GROUP, name=name.rpartition(":")[2])
    if not entries:
        raise SlotUsageError(f"There is no env slot {name!r}. The slots are: {', '.join(slot_names())}.")
    try:
        slot: Slot = next(iter(entries)).load()()
    except Exception as error:
        raise SlotUsageError(f"The env slot {name!r} cannot be loaded: {error}") from error
    return slot
