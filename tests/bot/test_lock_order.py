"""Transactions that take several locks take them in one order, so PostgreSQL finds no deadlock."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

import pytest

from bot.casino.place import Place
from bot.casino.requests import Request
from bot.casino.table import betting, play, starting
from bot.casino.table.plan import StartOptions
from bot.features.privacy import rules as privacy
from bot.store import users, wallets
from tests.support import discord_payloads as payloads
from tests.support.discord_payloads import User
from tests.support.rigging import sql

pytestmark = pytest.mark.parametrize("url", ["postgres"], indirect=True)
SERVER, NOW_MS = 7, 10**12
WAITING = "SELECT pid FROM pg_locks WHERE NOT granted"


def test_a_break_at_two_tables_waits_for_a_third_that_has_a_player_from_each(database):
    ids = count(100)
    with database.transaction() as tx:
        for table_id, players in ((10, (1, 3)), (20, (1, 2))):
            place = Place(SERVER, table_id + 1)
            starting.start(tx, Request(table_id, NOW_MS, place, 9), StartOptions({}))
            for user_id in players:
                bet = partial(betting.tap, number=1, chips=10)
                play.press(tx, Request(next(ids), NOW_MS, place, user_id), table_id, bet)

    def take_break():
        with database.transaction() as tx:
            privacy.take_break(tx, Request(next(ids), NOW_MS, place, 1), 1_000, confirmed=True)

    with ThreadPoolExecutor(1) as pool:
        with database.transaction() as third:
            wallets.get(third, SERVER, [2], lock=True)
            leaving = pool.submit(take_break)
            while not (leaving.done() or sql(database, WAITING)):
                time.sleep(0.01)
            wallets.get(third, SERVER, [3], lock=True)
        leaving.result()


async def test_two_managers_can_act_on_each_other_at_the_same_instant(room, monkeypatch, caplog):
    both, lock, met = threading.Barrier(2), users.lock, set()

    def lock_together(tx, user_id):
        tx.flush()
        if user_id not in met:  # a second try goes alone
            met.add(user_id)
            both.wait(60)
        lock(tx, user_id)

    monkeypatch.setattr(users, "lock", lock_together)
    room.role("Bosses", room.alice, room.bob, manage_guild=True)
    for giver, taker in ((room.alice, room.bob), (room.bob, room.alice)):
        data = payloads.command("blackjack-admin give", {"player": User(taker.id), "amount": 5})
        room.send(giver, data, kind=2)
    await room.env.settle()
    assert (room.bankroll(room.alice), room.bankroll(room.bob)) == (1_005, 1_005)
    assert "deadlock" not in caplog.text
