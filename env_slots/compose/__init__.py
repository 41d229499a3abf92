"""The `compose` slot: the user's own compose file, checked, made private to one run, and started."""

from env_slots.compose.slot import ComposeSlot

__all__ = ["ComposeSlot"]
