"""One Chromium for the run, which can reach the handle's origins and nothing else."""

import os
import shutil
import signal
import socket
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, TypeVar

from holdout.probe.address import Origin, origin_of
from holdout.probe.run import Run
from holdout.probe.threads import Worker
from holdout.probe.trial import Trial
from holdout.probe.undecided import Undecided

if TYPE_CHECKING:
    from playwright.sync_api import Browser as Chromium

    from holdout.probe.browser.visit import Visit

R = TypeVar("R")

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_LAUNCH_SECONDS = 60
_CLOSE_SECONDS = 10


class Browser:
    """Playwright lives on a thread of its own, so a page that hangs it costs a browser and not the run."""

    chromium: "Chromium"

    def __init__(self, run: Run) -> None:
        self._run, handle = run, run.target.handle
        urls = [handle.get("endpoint"), *(handle.get("endpoints") or {}).values()]
        self.origins = {origin for url in urls if isinstance(url, str) and (origin := origin_of(url))}
        self._worker: Worker | None = None
        self._closing = ExitStack()
        self._process_id: int | None = None

    def visit(self, trial: Trial) -> "Visit":
        if not self._run.target.browser:
            raise Undecided("the criterion needs a browser, and --browser is none", "no-surface")
        try:
            from holdout.probe.browser.visit import Visit
        except ImportError as error:
            raise Undecided(
                "browser steps need Playwright: install faff-evaluate again with [browser]", "no-surface"
            ) from error
        if self._worker is None:
            executable = self._executable()
            self._worker = Worker()
            try:
                self.call(lambda: self._launch(executable), _LAUNCH_SECONDS)
            except Undecided:
                self.close()
                raise
        return Visit(self, trial)

    def call(self, work: Callable[[], R], seconds: float) -> R:
        if self._worker is None:
            raise Undecided("the browser has been closed", "wire-error")
        try:
            return self._worker.call(work, seconds)
        except TimeoutError as error:
            self.close(at_once=True)
            raise Undecided(
                f"the page kept the browser busy for over {seconds:.3g} s", "wire-error"
            ) from error
        except BaseException as error:
            if not isinstance(error, Exception):  # A signal: the work is still running.
                self.close(at_once=True)
            raise

    def close(self, *, at_once: bool = False) -> None:
        worker, self._worker = self._worker, None
        if worker is None:
            return
        closing, self._closing = self._closing, ExitStack()
        if at_once:
            self._kill()
        try:
            worker.call(closing.close, _CLOSE_SECONDS)
        except Exception:
            self._kill()
        finally:
            self._process_id = None
            worker.close()

    def _kill(self) -> None:
        process_id, self._process_id = self._process_id, None
        if process_id:
            with suppress(OSError):
                os.killpg(process_id, signal.SIGKILL)  # Playwright starts it as the leader of a group.

    def _executable(self) -> str:
        named = self._run.target.chromium
        for name in [str(named)] if named else _NAMES:
            if found := shutil.which(name):
                return found
        where = f"at {named}" if named else "on PATH"
        raise Undecided(f"no Chromium was found {where}. Install it, or set `chromium`", "no-surface")

    def _launch(self, executable: str) -> None:
        from playwright.sync_api import Error, sync_playwright

        # Bound but never listening: as a proxy, it refuses whatever is not let past it.
        dead_end = self._closing.enter_context(socket.socket())
        dead_end.bind(("127.0.0.1", 0))
        playwright = self._closing.enter_context(sync_playwright())
        arguments = _confined_to(self.origins, dead_end.getsockname()[1])
        variables = {name: os.environ[name] for name in ("PATH", "HOME", "TMPDIR") if name in os.environ}
        # Chromium's own sandbox cannot start as root, nor in most containers.
        for sandbox in (True, False) if os.geteuid() else (False,):
            try:
                self.chromium = playwright.chromium.launch(
                    executable_path=executable, args=arguments, env={**variables}, chromium_sandbox=sandbox
                )
                break
            except Error as error:
                if not sandbox:
                    reason = f"Chromium did not start: {error.message.splitlines()[0]}"
                    raise Undecided(reason, "no-surface") from error
        self._closing.callback(self.chromium.close)
        processes = self.chromium.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        self._process_id = next(process["id"] for process in processes if process["type"] == "browser")


def _confined_to(origins: set[Origin], dead_port: int) -> list[str]:
    """Request interception would miss redirects, WebSockets and workers. A proxy rule misses none."""
    allowed = [f"[{host}]:{port}" if ":" in host else f"{host}:{port}" for _, host, port in origins]
    resolvable = "".join(f", EXCLUDE {host}" for host in {"127.0.0.1", *(host for _, host, _ in origins)})
    return [
        f"--proxy-server=http://127.0.0.1:{dead_port}",
        f"--proxy-bypass-list={';'.join(['<-loopback>', *allowed])}",
        f"--host-resolver-rules=MAP * ~NOTFOUND{resolvable}",
        "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    ]
