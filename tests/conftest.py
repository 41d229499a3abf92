import functools
import subprocess

import pytest

from tests.support.tools import missing


@functools.cache
def docker_answers():
    try:
        return subprocess.run(["docker", "version"], capture_output=True, timeout=60).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False


def pytest_runtest_setup(item):
    if item.get_closest_marker("docker") and not docker_answers():
        missing("no Docker engine answers")


@pytest.fixture(autouse=True, scope="session")
def leases_of_our_own(tmp_path_factory):
    """Keeps the tests' leases apart from those of the user's own runs."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FAFF_EVALUATE_STATE", str(tmp_path_factory.mktemp("state")))
        yield
