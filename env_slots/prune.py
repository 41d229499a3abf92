"""Removing what dead runs left when their watchdogs died with them."""

import time
from collections.abc import Callable, Iterator, Mapping

import psutil

from env_slots.address import engine_address
from env_slots.engine import (
    KEPT,
    OWNER,
    PROJECT,
    STARTED,
    connect,
    remove_project,
)
from env_slots.leases import REF, Lease, state_folder
from env_slots.protocol import SlotError
from env_slots.sessions import process_space


def prune_leases(fail: Callable[[str], None]) -> Iterator[str]:
    """Yields the ref of each env that it removes."""
    for folder in sorted(state_folder().glob("faff-*")):
        try:
            lease = Lease.read(folder)
            if lease is None or not lease.lock():
                continue
            with lease.held:
                # Read again under the lock: the owner may have kept its env just before it left.
                if (current := Lease.read(folder)) and not current.record["kept"]:
                    current.release()
                    yield lease.ref
        except SlotError as error:
            fail(f"{folder.name}: {error}")


def prune_engine(older_than: float) -> Iterator[str]:
    """The same for stacks whose leases are not here, going by their labels."""
    with connect(engine_address()) as engine:
        ours = {"label": OWNER}
        things = [
            *engine.containers(all=True, filters=ours),
            *engine.networks(filters=ours),
            *(engine.volumes(filters=ours)["Volumes"] or ()),
        ]
        projects = {thing["Labels"].get(PROJECT, ""): thing["Labels"] for thing in things}
        for ref, labels in sorted(projects.items()):
            leased = (state_folder() / ref).exists()
            if REF.fullmatch(ref) and not leased and is_abandoned(labels, older_than):
                remove_project(engine, ref)
                yield ref


def is_abandoned(labels: Mapping[str, str], older_than: float) -> bool:
    space, _, pid = labels[OWNER].rpartition("/")
    if labels.get(KEPT) != "0" or not pid.isdecimal() or not labels.get(STARTED, "").isdecimal():
        return False
    if space == process_space():
        return not psutil.pid_exists(int(pid))
    # We cannot see whether an owner on another machine lives.
    return time.time() - int(labels[STARTED]) > older_than
