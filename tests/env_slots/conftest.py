import pytest

from env_slots import EnvRequest
from env_slots.lifecycle import bring_up
from tests.support.docker import compose_variables
from tests.support.envs import START


@pytest.fixture(autouse=True)
def state(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("leases")
    monkeypatch.setenv("FAFF_EVALUATE_STATE", str(folder))
    return folder


@pytest.fixture
def up():
    """Brings an env up, and takes it down after the test."""
    envs = []

    def up(slot, **request):
        envs.append(bring_up(slot, EnvRequest(**request)))
        return envs[-1]

    yield up
    for env in envs:
        env.teardown()


@pytest.fixture
def endpoint(up):
    return up("process", start=START).handle["endpoint"]


@pytest.fixture
def use_compose(tmp_path_factory, monkeypatch):
    def use(form):
        for name, value in compose_variables(form, tmp_path_factory.mktemp("compose")).items():
            monkeypatch.setenv(name, value)

    return use


@pytest.fixture(params=["1.29", "standalone"])
def each_compose(request, use_compose):
    use_compose(request.param)


@pytest.fixture
def plugin(use_compose):
    use_compose("plugin")
