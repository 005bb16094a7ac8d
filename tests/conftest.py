import logging
import os
import random
import shutil
import signal
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import discord
import pytest
import yarl
from hypothesis import settings

from bot.store.database import Database
from bot.store.migrate import migrate
from bot.turns import Pacer
from tests.support import rigging
from tests.support.postgres import Postgres, find_binaries
from tests.support.room import open_room

pytest_plugins = ["tests.support.pseudo_language"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# simcord opens no connection, but nothing in this process may ever find the real Discord.
discord.http.Route.BASE = "http://127.0.0.1:9/api/v10"
discord.Asset.BASE = "http://127.0.0.1:9/cdn"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:9/")

# A run in the background inherits an ignored SIGINT, and would pass that on to what it interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS") and "may_skip" not in item.keywords:
        report.outcome = "failed"
    return report


def pytest_collection_modifyitems(items):
    """Scatter the process tests, which mostly wait, among the files that keep a core busy."""

    def place(item):
        name = item.nodeid if item.path.parent.name == "process" else item.path.name
        return zlib.crc32(name.encode())

    items.sort(key=place)


@pytest.fixture(scope="session")
def postgres():
    if find_binaries() is None:
        pytest.skip("PostgreSQL's server binaries are not installed (Debian: postgresql)")
    with Postgres() as cluster:
        yield cluster


@pytest.fixture
def url(request, tmp_path):
    """SQLite, or each database in turn for a test marked `on_both_databases`."""
    if getattr(request, "param", "sqlite") == "sqlite":
        return f"sqlite:///{tmp_path}/blackjack.db"
    return request.getfixturevalue("postgres").new_database()


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("on_both_databases"):
        metafunc.parametrize("url", ["sqlite", "postgres"], indirect=True)


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    file = tmp_path_factory.mktemp("template") / "blackjack.db"
    with closing(Database(f"sqlite:///{file}")) as database:
        migrate(database)
    return file


@pytest.fixture
def database(url, migrated_file):
    with closing(Database(url)) as database:
        if database.file and not database.file.exists():
            shutil.copy(migrated_file, database.file)  # which is quicker than migrating
        else:
            migrate(database)
        yield database


@pytest.fixture
def unhurried(request, monkeypatch):
    """simcord fires a timer in real time too, so a busy machine would defer answers at random."""
    if not request.node.get_closest_marker("with_real_deadlines"):
        monkeypatch.setattr("bot.publisher.reply.DEFER_AFTER_S", 9)
        monkeypatch.setattr("bot.store.database.MAX_WAIT_S", 9)
        monkeypatch.setattr("bot.publisher.painter.WITHIN_S", 600)
    monkeypatch.setattr("bot.workers.DEADLINE_S", 600)
    monkeypatch.setattr("bot.publisher.reveal.PAUSE_S", 0)
    # A quick machine asks for extras faster than their pace, and the wait would move the clock.
    monkeypatch.setattr("bot.interactions.call.Pacer", lambda **_: Pacer(gap_s=0, longest_s=0))
    # A process starts slowly, and would draw out of the interpreter's sight.
    monkeypatch.setattr("bot.workers.worker_pool", lambda *_, **__: ThreadPoolExecutor(1))


@pytest.fixture
def same_cards(request, monkeypatch):
    """So that a failure can be repeated."""
    whim = random.Random(request.node.nodeid)
    monkeypatch.setattr("game.cards.shuffle.secrets", SimpleNamespace(token_bytes=whim.randbytes))


@pytest.fixture
async def room(database, caplog, interpreter, unhurried, same_cards):
    """Whatever a test does here, the books must balance, nothing may crash, and no English may
    get past the catalogue."""
    async with open_room(database) as room:
        interpreter.attend(room.env)
        yield room
    assert rigging.problems(database) == []
    records = caplog.get_records("call")
    assert [r.getMessage() for r in records if r.exc_info and r.levelno >= logging.ERROR] == []
