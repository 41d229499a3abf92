"""A signal that comes while a process is being started must not leave it running."""

import os
import signal
import subprocess

import pytest

from holdout.loop.builder import build
from holdout.loop.state import Round
from holdout.plan.model.command import PlannerCommand
from holdout.signals import Interrupted, interruptible

SLEEPS = "exec sleep 60"


def a_builder():
    build(SLEEPS, "", 1, Round(target="done:1"), 60, ())


def a_planner():
    PlannerCommand(SLEEPS, os.environ, 1000).ask("", 60)


@pytest.mark.parametrize("start", [a_builder, a_planner])
def test_a_process_that_has_only_just_started_is_ended(monkeypatch, start):
    started = []

    class Signalled(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            started.append(self)
            signal.raise_signal(signal.SIGTERM)

    monkeypatch.setattr(subprocess, "Popen", Signalled)
    with pytest.raises(Interrupted), interruptible():
        start()
    assert started[0].poll() in (-signal.SIGTERM, -signal.SIGKILL)
