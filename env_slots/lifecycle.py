"""From a slot's name to an env that is known to be ready."""

from contextlib import suppress

from env_slots.handle import Handle, down_command, gate_handle, masked
from env_slots.health import Clock, run_health_checks, url_fault
from env_slots.protocol import Env, EnvNotReady, EnvRequest, SlotError
from env_slots.registry import find_slot
from env_slots.shell import TAIL_LINES, run, tail, through_shell
from env_slots.variables import app_variables


def bring_up(slot_name: str, request: EnvRequest) -> Env:
    """Start the env, gate its handle, run its health checks and seed it. No slot is taken at its word."""
    slot = find_slot(slot_name)
    seed_variables = app_variables(request, request.seed or "")
    env = slot.up(request)
    try:
        handle = _gated(env.handle)
        run_health_checks(handle, request, Clock(request.ready_timeout))
        if request.seed:
            _seed(request.seed, {**seed_variables, "HOLDOUT_ENDPOINT": handle["endpoint"]}, request)
    except EnvNotReady as error:
        logs = "\n".join(filter(None, [_last_lines(env), error.logs]))
        if request.keep and request.keep_unready:
            command = env.handle.get("teardown_cmd") or down_command(str(env.handle.get("teardown_ref")))
            request.warn(f"The env was left as it is. Remove it with: {command}")
        else:
            _abandon(env, request)
        # The caller never sees this handle, so it could not hide these secrets itself.
        raise EnvNotReady(masked(str(error), env.handle), masked(logs, env.handle)) from error
    except BaseException:
        _abandon(env, request)
        raise
    return env


def _gated(given: Handle) -> Handle:
    handle = gate_handle(given)
    if handle["violations"]:
        raise EnvNotReady(f"The env handle does not pass its gate: {'; '.join(handle['violations'])}.")
    if fault := url_fault(handle["endpoint"]):
        raise EnvNotReady(f"The env handle's endpoint {fault}.")
    return handle


def _seed(command: str, variables: dict[str, str], request: EnvRequest) -> None:
    from env_slots.leases import Lease

    with Lease.open("seed") as lease:
        seeded = run(lease, through_shell(command), variables, request.build_timeout)
        if seeded.failure:
            raise EnvNotReady(f"The seed command {seeded.failure}.", tail(seeded.stdout, seeded.stderr))


def _last_lines(env: Env) -> str:
    with suppress(SlotError):
        return "\n".join(env.logs(None).splitlines()[-TAIL_LINES:])
    return ""


def _abandon(env: Env, request: EnvRequest) -> None:
    try:
        env.teardown()
    except SlotError as error:
        request.warn(str(error))
