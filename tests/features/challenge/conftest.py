import pytest

from bot.features.challenge import deals


@pytest.fixture(autouse=True)
def unpictured(monkeypatch, request):
    """Forty pictures for each try would be most of these tests' time."""

    async def nothing(*_):
        return None

    if "pictured" not in request.node.name:
        monkeypatch.setattr("bot.publisher.painter.Painter.table", nothing)


@pytest.fixture
def worked_out(monkeypatch):
    """The seed of each hand that the coach is asked to work out."""
    seeds, work_out = [], deals.work_out
    monkeypatch.setattr(deals, "work_out", lambda *args: seeds.append(args[0]) or work_out(*args))
    return seeds
