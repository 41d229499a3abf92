"""The tests that every slot must pass. It needs pytest; docs/slots.md shows how to run it on yours."""

import pytest

pytest.register_assert_rewrite("env_slots.conformance.suite")

from env_slots.conformance.suite import APP, SlotConformance  # noqa: E402

__all__ = ["APP", "SlotConformance"]
