"""What a store from before seasons had a measure becomes."""

from contextlib import closing

import pytest
from alembic import command

from bot.store import aliases, migrate, rankings, seasons
from bot.store.database import Database
from bot.store.rankings import Ranking
from tests.support.rigging import sql

OLD, NEW = 100, 200  # servers
PLAYER, BANNED, IMPORTED = 1, 2, 3


@pytest.mark.on_both_databases
def test_a_season_under_way_stays_on_bankroll_and_the_banned_and_unseen_are_unranked(
    url, monkeypatch
):
    upgrade = command.upgrade
    with closing(Database(url)) as database:
        with monkeypatch.context() as old:
            old.setattr(command, "upgrade", lambda config, _: upgrade(config, "0015"))
            migrate.migrate(database)
        for user_id, hands in ((PLAYER, 1), (BANNED, 1), (IMPORTED, 0)):
            sql(
                database,
                "INSERT INTO wallets (user_id, scope, balance, net, hands, wins, pushes, "
                "decisions, by_the_book, streak, best_streak, worst_streak, daily_day) "
                f"VALUES ({user_id}, {OLD}, 0, 0, {hands}, 0, 0, 0, 0, 0, 0, 0, 0)",
            )
        with database.transaction() as tx:
            alias = aliases.alias(tx, OLD, BANNED)
        sql(database, "INSERT INTO bans VALUES (:alias, 9)", alias=alias)
        migrate.migrate(database)
        with database.transaction() as tx:
            assert [seasons.current(tx, each).measure for each in (OLD, NEW)] == ["worth", "net"]
            ranked = rankings.ranked(tx, OLD, Ranking("worth"), 0, 0, 10)
            assert [row.user_id for row in ranked] == [PLAYER]
