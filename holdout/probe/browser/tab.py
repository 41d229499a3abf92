"""One actor's browser context, and what is known of its page's traffic."""

import time

from playwright.sync_api import BrowserContext, ConsoleMessage, Error, Page, Request, Response

from holdout.probe.address import Origin, origin_of
from holdout.probe.credentials import Caller

_QUIET_SECONDS = 0.25
_SHAPING = ("document", "script", "stylesheet", "xhr", "fetch")
_MOST_ERRORS = 100


class Tab:
    page: Page

    def __init__(self, context: BrowserContext, origins: set[Origin]) -> None:
        self.context, self._origins = context, origins
        self.status = 0
        """Of the document on show."""
        self.errors: list[str] = []
        self.blocked = ""
        """An address on another origin that the page needed."""
        self.throttled = False
        self.loading: set[Request] = set()
        self._last_traffic = 0.0
        context.on("page", self._show)
        context.on("request", self._on_request)
        context.on("response", self._on_response)
        context.on("requestfinished", self._on_end)
        context.on("requestfailed", self._on_end)
        context.on("console", self._on_console)
        context.on("weberror", lambda thrown: self._add_error(thrown.error.message))
        context.on("dialog", lambda dialog: dialog.accept())
        self.page = context.new_page()

    def act_as(self, caller: Caller, root: str) -> None:
        """The browser and the plan's request steps share the actor's cookies."""
        headers = {name: value for name, value in caller.headers.items() if name.lower() != "cookie"}
        self.context.set_extra_http_headers(headers)
        fixed = ";".join(value for name, value in caller.headers.items() if name.lower() == "cookie")
        pairs = [pair.strip().partition("=") for pair in fixed.split(";") if "=" in pair]
        cookies = [(name, value, "/") for name, _, value in pairs]
        cookies += [(cookie.name, cookie.value or "", cookie.path) for cookie in caller.jar]
        known = {(cookie["name"], cookie["value"]) for cookie in self.context.cookies()}
        for name, value, path in cookies:
            if (name, value) not in known:
                url = f"{root}{path.rstrip('/')}/"
                self.context.add_cookies([{"name": name, "value": value, "url": url}])

    def cookie_lines(self) -> list[str]:
        return [f"{each['name']}={each['value']}; Path={each['path']}" for each in self.context.cookies()]

    def settle(self, seconds: float) -> None:
        """Wait until nothing is loading and the page has stopped changing, or for `seconds`."""
        changed = started = time.monotonic()
        before = None
        while time.monotonic() - started < seconds:
            try:
                now = self.page.evaluate("document.documentElement.outerHTML.length")
            except Error:  # The page is between two documents.
                now = None
            if self.loading or now is None or now != before:
                before, changed = now, time.monotonic()
            elif time.monotonic() - max(changed, self._last_traffic) >= _QUIET_SECONDS:
                return
            self.page.wait_for_timeout(50)

    def _show(self, page: Page) -> None:
        self.page = page

    def _is_foreign(self, url: str) -> bool:
        return url.startswith("http") and origin_of(url) not in self._origins

    def _on_request(self, request: Request) -> None:
        if request.resource_type not in _SHAPING:
            return
        if self._is_foreign(request.url):
            self.blocked = request.url
        if request.is_navigation_request() and self._is_for_the_top(request):
            self.loading.clear()
        self.loading.add(request)

    def _on_end(self, request: Request) -> None:
        if request in self.loading:
            self.loading.remove(request)
            self._last_traffic = time.monotonic()

    def _on_response(self, response: Response) -> None:
        self.throttled |= response.status == 429
        if response.request.is_navigation_request() and self._is_for_the_top(response.request):
            self.status = response.status

    def _is_for_the_top(self, request: Request) -> bool:
        try:
            return request.frame.parent_frame is None
        except Error:  # The first request of a new tab comes before its frame.
            return True

    def _on_console(self, message: ConsoleMessage) -> None:
        # Neither a request that we blocked nor the browser's own look for an icon is the app's error.
        source = message.location["url"]
        if message.type == "error" and not self._is_foreign(source) and not source.endswith("/favicon.ico"):
            self._add_error(message.text)

    def _add_error(self, text: str) -> None:
        if len(self.errors) < _MOST_ERRORS:
            self.errors.append(text)
