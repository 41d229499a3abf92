"""Env slots: ways to bring an app up, and to take it down again."""

from env_slots.protocol import Env, EnvNotReady, EnvRequest, Slot, SlotError, SlotUsageError

__all__ = ["Env", "EnvNotReady", "EnvRequest", "Slot", "SlotError", "SlotUsageError"]
