"""The host's side of a caged run. It is the host, never the caged process, that vouches for the cage."""

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import Any

from docker import APIClient
from docker.errors import DockerException
from pydantic import TypeAdapter

from env_slots.address import engine_address
from env_slots.engine import connect
from env_slots.leases import Lease
from env_slots.protocol import Controls, SlotError
from holdout.cage.channel import Channel
from holdout.cage.container import CageError, create_cage, find_image, gaps_in, join_stack
from holdout.cage.preflight import repository_root
from holdout.cage.wire import VERSION, Message, pack_job
from holdout.plan.types import Plan
from holdout.probe.outcome import Outcome
from holdout.probe.target import Target

_CONTROLS = ("restart", "stop", "start", "logs")
_GRACE_SECONDS = 10
_BROKEN = (OSError, ValueError, LookupError, TypeError)


def check_cage(image: str | None) -> None:
    """Fail early, before a stack is built for nothing."""
    with _engine() as (engine, _):
        find_image(engine, image)


def exercise_caged(
    plans: Mapping[str, Plan],
    target: Target,
    *,
    image: str | None,
    jobs: int = 1,
    on_done: Callable[[str, Outcome], None],
) -> tuple[dict[str, Outcome], dict[str, Any]]:
    """An outcome for each plan, and the attestation."""
    with _engine() as (engine, address), ExitStack() as cleanup:
        image = find_image(engine, image)
        lease = cleanup.enter_context(Lease.open("cage", engine=address))
        routes = join_stack(engine, lease.ref, target.handle)
        cage = create_cage(engine, lease.ref, image)
        channel = cleanup.enter_context(closing(Channel(engine, cage)))
        engine.start(cage)
        cleanup.enter_context(_killed_at(target.deadline + _GRACE_SECONDS, engine, cage))
        _preflight(channel, target.deadline)
        if gaps := gaps_in(engine.inspect_container(cage), engine.inspect_network(lease.ref)):
            raise CageError(f"The container is not a cage: {'; '.join(gaps)}.")
        outcomes = {}
        for ref, outcome in _outcomes(channel, pack_job(plans, target, jobs, routes), target.controls):
            outcomes[ref] = outcome
            on_done(ref, outcome)
        for ref in [ref for ref in plans if ref not in outcomes]:
            why = target.redact(channel.last_error) or "it ran out of time or memory"
            outcomes[ref] = Outcome(
                "undecided", (), f"The cage ended before this was exercised: {why}", "wire-error"
            )
            on_done(ref, outcomes[ref])
    withheld = {"repo": True, "worktree_cwd": True, "diff": True}
    return outcomes, {"spawner": "faff-evaluate", "withheld": withheld, "preflight": "pass"}


@contextmanager
def _engine() -> Iterator[tuple[APIClient, str]]:
    try:
        address = engine_address()
        with connect(address) as engine:
            yield engine, address
    except SlotError as error:
        raise CageError(f"No cage can be made. {error}") from error


@contextmanager
def _killed_at(deadline: float, engine: APIClient, container: str) -> Iterator[None]:
    def kill() -> None:
        with suppress(DockerException, OSError):
            engine.kill(container)

    timer = threading.Timer(deadline - time.monotonic(), kill)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _preflight(channel: Channel, deadline: float) -> None:
    try:
        channel.send({"repository": str(repository_root())})
        report = next(channel.messages, {})
        version, refusals = report["version"], "; ".join(report["refusals"])
    except _BROKEN as error:
        if time.monotonic() > deadline + _GRACE_SECONDS:
            raise CageError("The run's deadline passed as it started. Raise it with --deadline.") from error
        said = channel.last_error or "it gave no preflight report"
        raise CageError(f"The cage's image does not run faff-evaluate: {said}. Check --image.") from error
    if version != VERSION:
        raise CageError(f"The cage's image has faff-evaluate {version}, and this is {VERSION}. Rebuild it.")
    if refusals:
        raise CageError(f"The cage's preflight refused: {refusals}.")


def _outcomes(channel: Channel, job: Message, controls: Controls) -> Iterator[tuple[str, Outcome]]:
    """Until the cage ends, or stops making sense."""
    awaited, adapter = set(job["plans"]), TypeAdapter(Outcome)
    with suppress(*_BROKEN):
        channel.send(job)
        for message in channel.messages:
            if "control" in message:
                channel.send(_control(controls, message["control"], message["service"]))
            else:
                awaited.remove(message["ref"])
                yield message["ref"], adapter.validate_python(message["outcome"])


def _control(controls: Controls, name: str, service: str | None) -> Message:
    if name not in _CONTROLS:
        return {"error": f"There is no control {name!r}."}
    try:
        return {"answer": getattr(controls, name)(service)}
    except SlotError as error:
        return {"error": str(error)}
