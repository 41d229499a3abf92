import pytest

from tests.support.loopback import App


@pytest.fixture
def app():
    with App() as running:
        yield running


@pytest.fixture
def elsewhere():
    """A second origin, which must never be reached."""
    with App() as running:
        yield running
