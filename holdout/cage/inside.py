"""The program that runs in the cage."""

import sys
import threading
from dataclasses import asdict
from pathlib import Path

from env_slots.protocol import SlotError
from holdout.cage.preflight import refusals
from holdout.cage.relay import start_relay
from holdout.cage.wire import VERSION, Message, Route, decode, encode, unpack_job
from holdout.probe.schedule import exercise


class Host:
    """The other end of stdin and stdout. It holds the slot's controls."""

    def __init__(self) -> None:
        self._turn = threading.RLock()

    def hear(self) -> Message:
        return decode(sys.stdin.buffer.readline())

    def tell(self, message: Message) -> None:
        with self._turn:
            sys.stdout.buffer.write(encode(message))
            sys.stdout.buffer.flush()

    def restart(self, service: str | None) -> None:
        self._ask("restart", service)

    def stop(self, service: str | None) -> None:
        self._ask("stop", service)

    def start(self, service: str | None) -> None:
        self._ask("start", service)

    def logs(self, service: str | None) -> str:
        return str(self._ask("logs", service))

    def _ask(self, control: str, service: str | None) -> object:
        with self._turn:
            self.tell({"control": control, "service": service})
            reply = self.hear()
        if "error" in reply:
            raise SlotError(reply["error"])
        return reply["answer"]


def main() -> None:
    host = Host()
    host.tell({"version": VERSION, "refusals": refusals(Path(host.hear()["repository"]))})
    job = host.hear()
    start_relay(Route(*route) for route in job["routes"])
    plans, target = unpack_job(job, host)
    exercise(
        plans,
        target,
        jobs=job["jobs"],
        on_done=lambda ref, outcome: host.tell({"ref": ref, "outcome": asdict(outcome)}),
    )


if __name__ == "__main__":
    main()
