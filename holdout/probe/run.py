"""What the plans of one run share: the clock, the way to the app, and whether the env still stands."""

import threading
import time
from functools import cached_property

from holdout.probe import wire
from holdout.probe.address import Endpoint
from holdout.probe.response import Response
from holdout.probe.target import Target
from holdout.probe.undecided import Undecided

_PAST_DEADLINE = "the run's deadline passed"


class Run:
    def __init__(self, target: Target) -> None:
        self.target = target
        self.last_request = time.monotonic()
        self.restarts = 0
        self.broken = ""
        """Why nothing more can be judged, once a service has not come back."""
        self.ended = threading.Event()

    @cached_property
    def endpoint(self) -> Endpoint:
        return Endpoint.of(self.target.handle.get("endpoint") or "")

    def seconds_for_one_action(self) -> float:
        left = self.target.deadline - time.monotonic()
        if left <= 0 or self.ended.is_set():
            raise Undecided(_PAST_DEADLINE, "wire-error")
        return min(left, self.target.timeout)

    def sleep(self, seconds: float) -> None:
        if time.monotonic() + seconds > self.target.deadline:
            raise Undecided(f"a wait of {seconds:.3g} s would outlast the run's deadline", "wire-error")
        if self.ended.wait(max(seconds, 0)):
            raise Undecided(_PAST_DEADLINE, "wire-error")

    def send(self, message: wire.Message) -> Response:
        seconds = self.seconds_for_one_action()
        try:
            return wire.exchange(self.endpoint, message, seconds, self.target.limits)
        except Undecided:
            self.seconds_for_one_action()  # If it was the deadline that cut the request short, say so.
            raise
        finally:
            self.last_request = time.monotonic()
