"""The `command` slot: any program that prints an env handle is a provisioner."""

from env_slots.handed import HandedEnv, HandedSlot
from env_slots.handle import MAX_HANDLE_BYTES, masked, parse_handle
from env_slots.leases import Lease
from env_slots.protocol import EnvNotReady, EnvRequest, SlotUsageError
from env_slots.shell import run, tail, through_shell
from env_slots.variables import app_variables


class CommandSlot(HandedSlot):
    def up(self, request: EnvRequest) -> HandedEnv:
        command = (request.command or "").strip()
        if not command:
            raise SlotUsageError("The command slot needs a provisioner. Give it with --env-command.")
        variables = app_variables(request, command)
        lease = Lease.open("command")
        with lease.starting(request):
            done = run(lease, through_shell(command), variables, request.build_timeout)
            with done.stdout.open("rb") as file:
                printed = file.read(MAX_HANDLE_BYTES).decode("utf-8-sig", errors="replace")
            try:
                handle = parse_handle(printed)
            except ValueError as error:
                fault = done.failure or f"printed no env handle: {error}"
                # Its stdout stays out of the report: half a handle may hold a credential.
                raise EnvNotReady(f"The provisioner {fault}.", tail(done.stderr)) from error
            env = HandedEnv(handle, request, lease)
            if done.failure:
                raise EnvNotReady(f"The provisioner {done.failure}.", masked(tail(done.stderr), handle))
            return env
