"""From the actor that a step names to the credentials that it is sent with."""

import base64
import re
import time
from dataclasses import dataclass

from holdout.plan.types import ANONYMOUS, BAD_CREDENTIALS, OTHER_USER, SIGNED_IN
from holdout.probe.cookies import Jar
from holdout.probe.fresh import scrambled
from holdout.probe.run import Run
from holdout.probe.sign_in import Grant, Recipe, secret
from holdout.probe.undecided import Undecided

_CREDENTIAL = re.compile(r"auth|cookie|token|secret|session|passw|credential|jwt|(?<!idempotency-)key", re.I)
_OF_A_SIGN_IN = re.compile(
    r"session|token|cookie|jwt|credential|\b(?:login|sign-in|logout)|re-?authenticat"
    r"|(?:still|stays?|remains?|kept|keeps?)\b(?: \w+){0,2} (?:signed|logged|auth)"
    r"|\b(?:sign|log)\w*[ -](?:back|out|off|in again)|authenticat\w+ again",
    re.I,
)
_THE_RUN = ""
"""Stands for the handle's bearer token and the credential-like `--header`s."""


def is_credential(header: str) -> bool:
    return _CREDENTIAL.search(header) is not None


def merged(*layers: dict[str, str]) -> dict[str, str]:
    """Later headers replace earlier ones of the same name in any case."""
    return dict({name.lower(): (name, value) for layer in layers for name, value in layer.items()}.values())


class StaleSignIn(Undecided):
    """The plan deserves another run, on a new sign-in."""


@dataclass(frozen=True)
class Caller:
    name: str
    headers: dict[str, str]
    jar: Jar
    grant: Grant | None = None


class Cast:
    """The actors of one run."""

    def __init__(self, run: Run) -> None:
        self.run, actors = run, run.target.actors
        self.plain = {name: text for name, text in run.target.headers.items() if not is_credential(name)}
        self.default = next((name for name, actor in actors.items() if actor.default), _THE_RUN)
        self.signed_in = self.default or next(iter(actors), _THE_RUN)
        self.recipes = {
            name: Recipe(name, actor.sign_in, run, self.plain)
            for name, actor in actors.items()
            if actor.sign_in
        }

    def credentials(self, name: str) -> tuple[dict[str, str], Grant | None]:
        if name == _THE_RUN:
            given = {key: text for key, text in self.run.target.headers.items() if is_credential(key)}
            return merged(self._handle_bearer(), given), None
        actor = self.run.target.actors.get(name)
        if actor is None:
            raise Undecided(f"no actor named {name} is in the settings", "credentials-unavailable")
        if actor.bearer_env:
            return {"Authorization": f"Bearer {secret(self.run, actor.bearer_env)}"}, None
        if actor.api_key:
            return {actor.api_key.header: secret(self.run, actor.api_key.env)}, None
        if actor.basic:
            pair = _base64(f"{actor.basic.username}:{secret(self.run, actor.basic.password_env)}")
            self.run.target.redact.add(pair)
            return {"Authorization": f"Basic {pair}"}, None
        grant = self.recipes[name].grant()
        return {"Authorization": f"Bearer {grant.token}"} if grant.token else {}, grant

    def _handle_bearer(self) -> dict[str, str]:
        given = self.run.target.handle.get("credentials") or {}
        scheme, token = given.get("scheme"), given.get("token")
        if not scheme:
            return {}
        if str(scheme).lower() != "bearer" or not isinstance(token, str) or not token.strip():
            reason = f"the handle's credentials (scheme {scheme}) are not a bearer token"
            raise Undecided(reason, "credentials-unavailable")
        return {"Authorization": f"Bearer {token.strip()}"}


class Callers:
    """The actors of one plan, each with a cookie jar of its own."""

    def __init__(self, cast: Cast, named: set[str | None], words: str) -> None:
        self._cast, self._named = cast, named
        self._began, self._restarts = time.monotonic(), cast.run.restarts
        # Signing in again after a restart would pass "the session survives it" whatever the app does.
        self._keeps_sign_ins = _OF_A_SIGN_IN.search(words) is not None
        self._known: dict[str, Caller] = {}

    def caller(self, actor: str | None) -> Caller:
        cast = self._cast
        if actor == ANONYMOUS:
            return Caller(ANONYMOUS, cast.plain, Jar())
        name = self._name_of(actor)
        if actor != BAD_CREDENTIALS and name in self._known and self._outlasts_a_restart():
            return self._known[name]
        credentials, grant = cast.credentials(name)
        if actor is not None and not credentials and not grant:
            reason = "the criterion needs a signed-in caller. Add an actor to the settings"
            raise Undecided(reason, "credentials-unavailable")
        if actor == BAD_CREDENTIALS:
            return Caller(BAD_CREDENTIALS, merged(cast.plain, self._wrong(credentials, grant)), Jar())
        known = self._known.get(name)
        if known is None or known.grant is not grant:
            jar = known.jar if known else Jar()
            if grant:
                jar.copy_from(grant.jar)
            known = self._known[name] = Caller(name, merged(cast.plain, credentials), jar, grant)
        return known

    def doubt(self, caller: Caller) -> None:
        """The caller was turned away. If its sign-in predates this plan, another may have ended it."""
        if caller.grant and caller.grant.since < self._began:
            self._cast.recipes[caller.name].forget(caller.grant)
            raise StaleSignIn(f"the app no longer honours {caller.name}'s sign-in", "credentials-unavailable")
        if caller.grant and self._outlasts_a_restart():
            reason = f"after the restart, the app turned away the sign-in that {caller.name} had before it"
            raise Undecided(reason, "credentials-unavailable")

    def _outlasts_a_restart(self) -> bool:
        return self._keeps_sign_ins and self._restarts != self._cast.run.restarts

    def _name_of(self, actor: str | None) -> str:
        if actor is None:
            return self._cast.default
        if actor in self._cast.run.target.actors or actor not in (SIGNED_IN, BAD_CREDENTIALS, OTHER_USER):
            return actor
        if actor != OTHER_USER:
            return self._cast.signed_in
        taken = {self._name_of(other) for other in self._named - {OTHER_USER, ANONYMOUS}} - {_THE_RUN}
        for name in self._cast.run.target.actors:
            if name not in (taken or {self._cast.signed_in}):
                return name
        reason = "the criterion needs another user. Add a second actor to the settings"
        raise Undecided(reason, "credentials-unavailable")

    def _wrong(self, credentials: dict[str, str], grant: Grant | None) -> dict[str, str]:
        if grant and not grant.token:
            credentials = {"Cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in grant.jar)}
        return {name: self._wrong_value(name, value) for name, value in credentials.items()}

    def _wrong_value(self, header: str, value: str) -> str:
        if header.lower() == "cookie":
            return re.sub(r"=([^;]*)", lambda found: f"={scrambled(found[1])}", value)
        scheme, space, token = value.rpartition(" ")
        if scheme.lower() == "basic":
            user = base64.b64decode(token + "==").decode(errors="replace").partition(":")[0]
            return f"{scheme} {_base64(user + ':' + scrambled('wrong-password'))}"
        # A JWT keeps its claims, so that it is refused for its signature and not as malformed.
        claims, dot, signature = token.rpartition(".") if token.count(".") == 2 else ("", "", token)
        self._cast.run.target.redact.add(claims)
        wrong = scrambled(signature)
        return scheme + space + claims + dot + (wrong if wrong != signature else f"{wrong}x")


def _base64(text: str) -> str:
    return base64.b64encode(text.encode()).decode()
