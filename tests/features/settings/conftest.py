import pytest

from bot.casino.settings import LANGUAGES
from bot.features.settings import zones
from bot.text.language import ENGLISH
from tests.support.sums import keep_busy


@pytest.fixture
def no_edge(monkeypatch, room):
    """An edge or a chart takes a second or two, which only some tests need."""
    keep_busy(monkeypatch, room, long_jobs_only=True)


@pytest.fixture
def proper_names(interpreter):
    """Let through the names of cities and languages, which are not in the catalogue."""
    yield
    cities = {city for region in zones.REGIONS for _, city in zones.cities(ENGLISH, region)}
    names = cities | set(LANGUAGES.values())
    interpreter.escaped = [
        text for text in interpreter.escaped if not set(text.split(" … ")) <= names
    ]
