import json
import shlex

import pytest

from env_slots import EnvRequest
from env_slots.conformance import SlotConformance
from env_slots.lifecycle import bring_up
from tests.support.cli import COMMAND
from tests.support.docker import app_service, compose_file
from tests.support.envs import START


@pytest.fixture
def elsewhere():
    """Gives handles of apps that someone else runs."""
    envs = []

    def start():
        envs.append(bring_up("process", EnvRequest(start=START, keep=True)))
        return envs[-1].handle

    yield start
    for env in envs:
        env.teardown()


class TestProcess(SlotConformance):
    slot = "process"

    @pytest.fixture
    def make_request(self):
        return lambda: EnvRequest(start=START)


class TestUrl(SlotConformance):
    slot = "url"
    removes_the_app = has_controls = starts_the_app = False

    @pytest.fixture
    def make_request(self, elsewhere):
        return lambda: EnvRequest(url=elsewhere()["endpoint"])


class TestHanded(SlotConformance):
    slot = "handed"
    has_controls = starts_the_app = False

    @pytest.fixture
    def make_request(self, elsewhere, tmp_path):
        def make():
            (tmp_path / "handle.json").write_text(json.dumps({**elsewhere(), "teardown_cmd": None}))
            return EnvRequest(handle_file=tmp_path / "handle.json")

        return make


class TestCommand(SlotConformance):
    slot = "command"
    has_controls = False

    @pytest.fixture
    def make_request(self):
        return lambda: EnvRequest(command=shlex.join([*COMMAND, "env", "up", "--start", START]))


@pytest.mark.docker
class TestCompose(SlotConformance):
    slot = "compose"

    @pytest.fixture(params=["1.29", "standalone", "plugin"])
    def make_request(self, request, use_compose, tmp_path):
        use_compose(request.param)
        variables = ["HOST=0.0.0.0", "CONFORMANCE_GIVEN", "CONFORMANCE_SECRET"]
        file = compose_file(tmp_path, app=app_service(environment=variables, container_name="fixed-name"))
        return lambda: EnvRequest(compose=(file,))
