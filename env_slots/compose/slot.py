"""Bringing a stack up. Compose runs twice, for `config` and `up`; the engine's API does the rest."""

import re
from contextlib import ExitStack
from dataclasses import replace

from env_slots.address import engine_address, require_local
from env_slots.compose.cli import ComposeCli
from env_slots.leases import Lease
from env_slots.protocol import Env, EnvRequest, SlotUsageError


class ComposeSlot:
    def up(self, request: EnvRequest) -> Env:
        address = engine_address()
        cli = ComposeCli(request, address)
        require_local(address)
        lease = Lease.open("compose")
        with ExitStack() as connected:
            # Until the config is read, there is nothing worth keeping.
            with lease.starting(replace(request, keep=False)):
                resolved = cli.resolving(lease)
                # The SDK takes about as long to import as Compose takes to read its files.
                from env_slots.compose.stack import start_stack
                from env_slots.engine import connect

                engine = connected.enter_context(connect(address))
                config = resolved()
            with lease.starting(request):
                return start_stack(engine, cli, config, lease, request)

    def down(self, teardown_ref: str) -> None:
        from env_slots.engine import connect, remove_project

        if lease := Lease.find(teardown_ref):
            lease.release()
        elif re.fullmatch(r"[a-z0-9][a-z0-9_-]*", teardown_ref):
            with connect(engine_address()) as engine:
                remove_project(engine, teardown_ref)
        else:
            raise SlotUsageError(f"{teardown_ref!r} is not the name of a compose project.")
