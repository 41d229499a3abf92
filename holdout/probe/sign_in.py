"""An actor's sign-in recipe, run once and again after a restart."""

import threading
import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from holdout import exact_json
from holdout.actors import SignIn, SignInRequest
from holdout.probe.captures import capture, read_response
from holdout.probe.cookies import Jar
from holdout.probe.exact import as_text
from holdout.probe.response import Response
from holdout.probe.run import Run
from holdout.probe.undecided import Undecided
from holdout.probe.values import Values
from holdout.probe.wire import Message

# Masking a cookie such as `theme=dark` or `v=1` would shred the evidence, and hide no secret.
_SHORTEST_SECRET_COOKIE = 8


@dataclass(frozen=True)
class Grant:
    """What a sign-in yields."""

    token: str | None
    jar: Jar
    since: float


def secret(run: Run, variable: str) -> str:
    value = run.target.secrets.get(variable, "").strip()
    if not value:
        raise Undecided(f"the environment variable {variable} is not set", "credentials-unavailable")
    run.target.redact.add(value)
    return value


class Recipe:
    def __init__(self, name: str, recipe: SignIn, run: Run, headers: dict[str, str]) -> None:
        self._name, self._recipe, self._run, self._headers = name, recipe, run, headers
        # Kept for the whole run, so that signing in again is as the same user.
        self._values = _RecipeValues(run)
        self._lock = threading.Lock()
        self._result: Grant | str | None = None
        self._restarts = run.restarts

    def grant(self) -> Grant:
        with self._lock:
            if self._result is None or self._restarts != self._run.restarts:
                self._restarts = self._run.restarts
                try:
                    self._result = self._sign_in()
                except Undecided as error:
                    self._result = f"{self._name} could not sign in: {error}"
            if isinstance(self._result, str):
                raise Undecided(self._result, "credentials-unavailable")
            return self._result

    def forget(self, grant: Grant) -> None:
        with self._lock:
            if self._result is grant:
                self._result = None

    def _sign_in(self) -> Grant:
        jar, token = Jar(), None
        # Only the last answer counts: registering a user who already exists may be refused.
        responses = [self._send(request, jar) for request in self._recipe.requests]
        if responses[-1].status >= 400:
            statuses = zip(self._recipe.requests, responses, strict=True)
            raise Undecided(
                ", ".join(f"{sent.method} {sent.path} gave {got.status}" for sent, got in statuses)
            )
        if self._recipe.token:
            capture({"token": self._recipe.token}, lambda at: read_response(responses[-1], at), self._values)
            token = as_text(self._values.captured["token"])
            self._run.target.redact.add(token)
        cookies = [cookie.value or "" for cookie in jar]
        if not token and not cookies:
            raise Undecided("the app set no cookie, and the recipe names no `token`")
        for value in cookies:
            if len(value) >= _SHORTEST_SECRET_COOKIE:
                self._run.target.redact.add(value)
        return Grant(token, jar, time.monotonic())

    def _send(self, request: SignInRequest, jar: Jar) -> Response:
        endpoint, headers, body = self._run.endpoint, dict(self._headers), None
        target = endpoint.prefix + self._values.target(request.path)
        if request.body is not None:
            headers["Content-Type"] = "application/json"
            body = exact_json.dumps(self._values.data(request.body)).encode()
        elif request.form is not None:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            body = urlencode({key: self._values.text(text) for key, text in request.form.items()}).encode()
        if cookie := jar.header_for(endpoint.root + target):
            headers["Cookie"] = cookie
        response = self._run.send(Message(request.method.upper(), target, headers, body))
        jar.keep(response)
        return response


class _RecipeValues(Values):
    """Only a recipe may read `${env:NAME}`: a plan must never be able to send a secret somewhere."""

    def __init__(self, run: Run) -> None:
        super().__init__(run.target.limits)
        self._run = run

    def _make(self, name: str, argument: str) -> Any:
        return secret(self._run, argument) if name == "env" else super()._make(name, argument)
