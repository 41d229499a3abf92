import pytest

from tests.support.loopback import App


@pytest.fixture
def app():
    with App() as running:
        yield running
