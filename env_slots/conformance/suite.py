"""Each test brings the conformance app up through the slot, and watches it from outside."""

import json
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

import pytest

from env_slots.handle import gate_handle
from env_slots.health import Clock
from env_slots.lifecycle import bring_up
from env_slots.protocol import Env, EnvNotReady, EnvRequest, SlotError

APP = Path(__file__).with_name("app.py")
Up = Callable[..., Env]
_DOWN = "import sys; from env_slots.registry import find_slot; find_slot(sys.argv[1]).down(sys.argv[2])"


def ask(endpoint: str, path: str = "/") -> Any:
    """The app's answer, or None if it gives none."""
    try:
        with build_opener(ProxyHandler({})).open(endpoint + path, timeout=10) as response:
            return json.load(response)
    except OSError:
        return None


class SlotConformance:
    """Subclass it as `TestYourSlot`, name the slot, and define the fixture `make_request`.

    That fixture gives a function which returns an EnvRequest for a fresh copy of `APP`.
    """

    slot: str
    removes_the_app = True
    has_controls = True
    starts_the_app = True
    """Whether the app takes its variables from this slot. It reads CONFORMANCE_GIVEN and _SECRET."""

    def __init_subclass__(cls) -> None:
        if not cls.starts_the_app:
            setattr(cls, cls.test_the_app_gets_the_env_file_and_none_of_the_judges_secrets.__name__, None)

    @pytest.fixture
    def up(self, make_request: Callable[[], EnvRequest]) -> Iterator[Up]:
        with ExitStack() as cleanup:

            def up(**changes: Any) -> Env:
                env = bring_up(self.slot, replace(make_request(), **changes))
                cleanup.callback(env.teardown)
                return env

            yield up

    def test_the_env_is_ready_until_teardown_which_can_be_repeated(self, up: Up) -> None:
        env = up(health="/health")
        assert gate_handle(json.loads(json.dumps(dict(env.handle))))["violations"] == []
        assert ask(env.handle["endpoint"])
        env.teardown()
        assert (ask(env.handle["endpoint"]) is None) == self.removes_the_app
        env.teardown()

    def test_two_envs_are_apart(self, up: Up) -> None:
        first, second = up(), up()
        assert ask(first.handle["endpoint"])["boot"] != ask(second.handle["endpoint"])["boot"]
        first.teardown()
        assert ask(second.handle["endpoint"])

    def test_an_unhealthy_app_is_not_ready(self, up: Up) -> None:
        with pytest.raises(EnvNotReady):
            up(health="/broken", ready_timeout=1)

    def test_a_failed_seed_leaves_nothing_running(self, up: Up, tmp_path: Path) -> None:
        seen = tmp_path / "endpoint"
        with pytest.raises(EnvNotReady, match="seed"):
            up(seed=f'printf %s "$HOLDOUT_ENDPOINT" > {shlex.quote(str(seen))}; exit 1')
        assert (ask(seen.read_text()) is None) == self.removes_the_app

    def test_another_process_can_take_a_kept_env_down(self, up: Up) -> None:
        handle = up(keep=True).handle
        by_ref = [sys.executable, "-c", _DOWN, self.slot, handle["teardown_ref"]]
        command = handle.get("teardown_cmd") or shlex.join(by_ref)
        subprocess.run(command, shell=True, check=True, timeout=120)
        assert (ask(handle["endpoint"]) is None) == self.removes_the_app

    def test_controls_keep_the_endpoint_or_say_that_they_cannot(self, up: Up) -> None:
        env = up()
        endpoint = env.handle["endpoint"]
        boot = ask(endpoint, "/before")["boot"]
        if not self.has_controls:
            for control in (env.restart, env.stop, env.start, env.logs):
                with pytest.raises(SlotError):
                    control(None)
            assert ask(endpoint)["boot"] == boot
            return
        assert any("/before" in env.logs(None) for _ in Clock(10).ticks())
        earlier = env.logs(None)
        env.restart(None)
        assert ask(endpoint)["boot"] != boot
        env.stop(None)
        assert ask(endpoint) is None
        env.start(None)
        assert ask(endpoint)
        assert env.logs(None).startswith(earlier)
        with pytest.raises(SlotError):
            env.restart("no-such-service")

    def test_the_app_gets_the_env_file_and_none_of_the_judges_secrets(
        self, up: Up, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
    ) -> None:
        monkeypatch.setenv("CONFORMANCE_SECRET", "the judge's")
        env_file = tmp_path / "conformance.env"
        env_file.write_text("CONFORMANCE_GIVEN=yes\n")
        env = up(env_file=env_file, private_variables=("CONFORMANCE_SECRET",))
        assert ask(env.handle["endpoint"])["variables"] == {"CONFORMANCE_GIVEN": "yes"}
