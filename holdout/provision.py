"""The run's env: brought up through a slot, and torn down on every way out."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Self

from env_slots.handle import down_command, gate_handle, secrets_of
from env_slots.lifecycle import bring_up
from env_slots.protocol import Env, EnvNotReady, EnvRequest, SlotError
from env_slots.registry import find_slot
from holdout.errors import SettingsError
from holdout.probe.target import Target
from holdout.secrecy import MODEL_KEYS, actor_secrets
from holdout.settings import Settings
from holdout.signals import DeadlinePassed
from holdout.slot_choice import slot_name
from holdout.spec.criterion import Spec

if TYPE_CHECKING:
    from holdout.run import Run


def env_request(settings: Settings, warn: Callable[[str], None]) -> EnvRequest:
    return EnvRequest(
        compose=settings.compose,
        service=settings.service,
        start=settings.start,
        url=settings.url,
        handle_file=settings.env_handle,
        command=settings.env_command,
        env_file=settings.env_file,
        seed=settings.seed,
        health=settings.health,
        headers=tuple(settings.headers.items()),
        ready_timeout=settings.ready_timeout,
        build_timeout=settings.deadline,
        allow_privileged=settings.allow_privileged,
        keep=settings.keep,
        private_files=tuple(filter(None, (settings.config, settings.plans, settings.waivers))),
        private_variables=tuple(MODEL_KEYS),
        warn=warn,
    )


class Provision:
    def __init__(self, run: "Run") -> None:
        self._run, self._settings = run, run.settings
        self._request = env_request(run.settings, run.warn)
        self._env: Env | None = None
        self._asked = False

    def __enter__(self) -> Self:
        """A wrong slot is refused here, before any planning is paid for."""
        self._slot = slot_name(self._settings)
        if self._settings.cage and self._slot == "process":
            raise SettingsError("--cage cannot go with the process slot. Use --compose.")
        try:
            find_slot(self._slot)
        except SlotError as error:
            raise SettingsError(str(error)) from error
        return self

    def up(self, spec: Spec) -> None:
        request = replace(
            self._request,
            private_files=(*spec.files, *self._request.private_files),
            build_timeout=self._run.stops.deadline - time.monotonic(),
        )
        self._asked = True
        try:
            self._env = bring_up(self._slot, request)
        except DeadlinePassed:
            raise EnvNotReady(f"The run's deadline of {self._settings.deadline:g} s passed first.") from None
        for secret in secrets_of(self._env.handle):
            self._run.redact.add(secret)

    def target(self) -> Target:
        assert self._env is not None
        settings = self._settings
        return Target(
            handle=gate_handle(self._env.handle),
            controls=self._env,
            redact=self._run.redact,
            deadline=self._run.stops.deadline,
            timeout=settings.timeout,
            headers=settings.headers,
            actors=settings.actors,
            secrets=actor_secrets(settings),
            browser=settings.browser != "none",
            chromium=settings.chromium,
            limits=settings.limits,
        )

    def __exit__(self, *_: object) -> None:
        if self._slot == "handed" and not self._asked:
            # A handed env is ours to remove even if the run never came to use it.
            with suppress(SlotError):
                self._env = find_slot(self._slot).up(self._request)
        if self._env is None:
            return
        if self._settings.keep:
            self._say_how_to_remove(self._env)
            return
        try:
            self._env.teardown()
        except Exception as error:
            self._run.warn(f"TEARDOWN FAILED, and the verdict stands. {error}")

    def _say_how_to_remove(self, env: Env) -> None:
        if self._slot != "url":
            command = env.handle.get("teardown_cmd") or down_command(str(env.handle.get("teardown_ref")))
            self._run.warn(f"The env is still up at {env.handle.get('endpoint')}. Remove it with: {command}")
