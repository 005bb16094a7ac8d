"""What one user does in two servers at the same instant happens one after the other."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

import pytest

from bot.casino.audit_log import Act
from bot.casino.economy import bankrolls
from bot.casino.place import Place
from bot.casino.requests import RefusedError, Request, count_once
from bot.casino.table import betting, play, starting
from bot.casino.table.plan import StartOptions
from bot.features.moderation import rules as moderation
from bot.features.privacy import rules as privacy
from tests.support.rigging import problems, sql

pytestmark = pytest.mark.parametrize("url", ["postgres"], indirect=True)
ALICE, MANAGER, TABLE, NOW_MS = 1, 2, 1_000, 10**12
_ids = count(TABLE + 1)


def bet(tx, request):
    play.press(tx, request, TABLE, partial(betting.tap, number=1, chips=100))


def give(tx, request):
    moderation.adjust(tx, request, ALICE, Act.GIVE, 500)


def take_break(tx, request):
    privacy.take_break(tx, request, 3_600_000, confirmed=True)


def overlap(database, first, second):
    """Hold the first transaction open until the second has had every chance to run past it."""
    begun, finished = threading.Event(), threading.Event()

    def run(use_case, then):
        request = Request(next(_ids), NOW_MS, Place(7, 8), MANAGER if use_case is give else ALICE)
        with database.transaction() as tx:
            count_once(tx, request)
            use_case(tx, request)
            return then()

    with ThreadPoolExecutor(1) as pool:
        held = pool.submit(run, first, lambda: begun.set() or finished.wait(0.7))
        assert begun.wait(30)
        try:
            run(second, finished.set)
        finally:
            assert not held.result(), "the second did not wait for the first"


@pytest.fixture(autouse=True)
def table(database):
    with database.transaction() as tx:
        starting.start(tx, Request(TABLE, NOW_MS, Place(7, 8), MANAGER), StartOptions({}))
    yield
    assert problems(database) == []


@pytest.mark.parametrize("first", [bet, bankrolls.claim_daily, give])
def test_forget_me_sees_what_began_just_before_it(database, first):
    overlap(database, first, privacy.forget)
    assert sql(database, "SELECT user_id FROM wallets") == []


@pytest.mark.parametrize("second", [bet, bankrolls.claim_daily, give])
def test_what_begins_just_after_forget_me_opens_a_wallet(database, second):
    overlap(database, privacy.forget, second)
    assert sql(database, "SELECT user_id FROM wallets") == [(ALICE,)]


def test_a_break_and_a_bet_never_both_stand(database):
    overlap(database, bet, take_break)
    assert sql(database, "SELECT balance FROM wallets") == [(100_000,)]
    sql(database, "DELETE FROM breaks")
    with pytest.raises(RefusedError, match="on a break"):
        overlap(database, take_break, bet)
