"""The `process` slot: the app as a local process, with a free port in $PORT."""

import subprocess
from typing import Any

from env_slots.handle import down_command, ready_handle
from env_slots.health import Clock, await_app, run_health_checks
from env_slots.leases import Lease
from env_slots.ports import claim_port
from env_slots.protocol import EnvNotReady, EnvRequest, SlotError, SlotUsageError
from env_slots.sessions import Session
from env_slots.shell import MAX_LOG_BYTES, ending, tail, through_shell, whole_log
from env_slots.variables import app_variables

_STOP_GRACE_SECONDS = 10


class ProcessSlot:
    def up(self, request: EnvRequest) -> "ProcessEnv":
        if not (request.start or "").strip():
            raise SlotUsageError("The process slot needs a command. Give it with --start.")
        variables = app_variables(request, request.start or "")
        lease = Lease.open("process")
        with lease.starting(request):
            return ProcessEnv(request, variables, lease)

    def down(self, teardown_ref: str) -> None:
        if lease := Lease.find(teardown_ref):
            lease.release()


class ProcessEnv:
    def __init__(self, request: EnvRequest, variables: dict[str, str], lease: Lease) -> None:
        self._request, self._lease = request, lease
        port = claim_port(lease.held)
        self._variables = {"PYTHONUNBUFFERED": "1", **variables, "PORT": str(port)}
        self._log = lease.folder / "app.log"
        self._process = self._launch()
        # An app that listens on "localhost" may have taken either address.
        endpoints = [f"http://127.0.0.1:{port}", f"http://[::1]:{port}"]
        try:
            ready = await_app("app", endpoints, request, Clock(request.ready_timeout), self._watch)
        except EnvNotReady as error:
            advice = " It must listen on $PORT." if "no HTTP answer" in str(error) else ""
            raise EnvNotReady(f"{error}{advice}", tail(self._log)) from error
        self.handle: dict[str, Any] = ready_handle(
            "process", lease.ref, **ready, teardown_cmd=down_command(lease.ref)
        )

    def restart(self, service: str | None) -> None:
        self.stop(service)
        self.start(service)

    def stop(self, service: str | None) -> None:
        _only_the_app(service)
        self._session.end(_STOP_GRACE_SECONDS)
        self._process.poll()

    def start(self, service: str | None) -> None:
        _only_the_app(service)
        if not self._session.members():
            self._process = self._launch()
        run_health_checks(self.handle, self._request, Clock(self._request.ready_timeout), self._watch)

    def logs(self, service: str | None) -> str:
        _only_the_app(service)
        with self._log.open("rb") as file:
            return whole_log(file.read(MAX_LOG_BYTES + 1))

    def teardown(self) -> None:
        self._lease.release()

    @property
    def _session(self) -> Session:
        return Session(*self._lease.record["sessions"][-1])

    def _launch(self) -> "subprocess.Popen[bytes]":
        return self._lease.spawn(through_shell(self._request.start or ""), self._variables, self._log)

    def _watch(self) -> None:
        code = self._process.poll()
        # A command may put the server in the background and exit with 0.
        if code is not None and (code != 0 or not self._session.members()):
            raise EnvNotReady(f"The start command {ending(code)} before the app was ready.")


def _only_the_app(service: str | None) -> None:
    if service not in (None, "app"):
        raise SlotError(f"There is no service {service!r}: --start runs only the app. Use --compose.")
