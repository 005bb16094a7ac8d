import pytest

from tests.support.events import Event


@pytest.fixture
def event(room):
    return Event(room)
