"""The `url` slot: an app that already runs, and that stays."""

from urllib.parse import urlsplit

from env_slots.handle import Handle, ready_handle
from env_slots.health import Clock, await_app, url_fault
from env_slots.protocol import EnvRequest, SlotError, SlotUsageError


class UrlSlot:
    def up(self, request: EnvRequest) -> "BorrowedEnv":
        url = (request.url or "").strip().rstrip("/")
        if fault := url_fault(url):
            raise SlotUsageError(f"--url {fault}.")
        parts = urlsplit(url)
        if "@" in parts.netloc or parts.query or parts.fragment:
            raise SlotUsageError("--url takes no user, query or fragment. Send credentials with --header.")
        ready = await_app("app", [url], request, Clock(request.ready_timeout), lambda: None)
        return BorrowedEnv(ready_handle("url", "none", **ready))

    def down(self, teardown_ref: str) -> None:
        """The app is not ours to stop."""


class BorrowedEnv:
    """An env that someone else runs."""

    def __init__(self, handle: Handle) -> None:
        self.handle = handle

    def restart(self, service: str | None) -> None:
        raise _not_ours("restart it")

    def stop(self, service: str | None) -> None:
        raise _not_ours("stop it")

    def start(self, service: str | None) -> None:
        raise _not_ours("start it")

    def logs(self, service: str | None) -> str:
        raise _not_ours("read its logs")

    def teardown(self) -> None:
        """The app is not ours to stop."""


def _not_ours(action: str) -> SlotError:
    return SlotError(f"The judge did not start this app, so it cannot {action}. Use --start or --compose.")
