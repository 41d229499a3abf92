"""A cookie jar for the env's one origin. The standard library's is loaded once there is a cookie."""

from collections.abc import Iterator
from email.message import Message
from types import SimpleNamespace
from typing import TYPE_CHECKING

from holdout.probe.response import Response

if TYPE_CHECKING:
    from http.cookiejar import Cookie, CookieJar


class Jar:
    def __init__(self) -> None:
        self._cookies: CookieJar | None = None

    def __iter__(self) -> "Iterator[Cookie]":
        return iter(self._cookies or ())

    def keep(self, response: Response) -> None:
        if lines := response.header_lines("set-cookie"):
            self._keep(lines, response.url)

    def copy_from(self, other: "Jar") -> None:
        for cookie in other:
            self._opened().set_cookie(cookie)

    def replace_all(self, lines: list[str], url: str) -> None:
        """Hold just the cookies of these Set-Cookie lines."""
        self._cookies = None
        self._keep(lines, url)

    def header_for(self, url: str) -> str | None:
        if self._cookies is None:
            return None
        from urllib.request import Request

        request = Request(url)
        self._cookies.add_cookie_header(request)
        return request.get_header("Cookie")

    def _keep(self, lines: list[str], url: str) -> None:
        from urllib.request import Request

        headers = Message()
        for line in lines:
            headers["Set-Cookie"] = line
        answer = SimpleNamespace(info=lambda: headers)
        self._opened().extract_cookies(answer, Request(url))  # type: ignore[arg-type]

    def _opened(self) -> "CookieJar":
        from http.cookiejar import CookieJar, DefaultCookiePolicy

        if self._cookies is None:
            # An env is rarely behind TLS, and its Secure cookies must still come back to it.
            self._cookies = CookieJar(DefaultCookiePolicy(secure_protocols=("http", "https")))
        return self._cookies
