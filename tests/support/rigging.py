"""Reach into a store, to stack a shoe or to check what the bot did."""

from dataclasses import replace

from sqlalchemy import text

from bot.casino.audit import audit
from bot.casino.table import state
from bot.store import servers, tables
from game import CHIP
from tests.support.cards import stacked


def sql(database, statement, **values):
    with database.transaction() as tx:
        result = tx.execute(text(statement), values)
        return [tuple(row) for row in result] if result.returns_rows else None


def stack_shoe(database, channel_id, *hands, dealer, then=""):
    """A solo table is its own channel."""
    with database.transaction() as tx:
        row = tables.get(tx, tables.open_in_channel(tx, channel_id), lock=True)
        table = state.load(row)
        table.game.dealer.shoe = stacked(*hands, dealer=dealer, then=then)
        table.game.dealer.shuffle_due, table.game.dealer._mixed_in = False, None
        state.dump(table, row)
        tables.save(tx, row)


def change_rules(database, **changes):
    with database.transaction() as tx:
        for row in list(tables.all_open(tx)):
            table = state.load(row)
            table.game.dealer.rules = replace(table.game.rules, **changes)
            state.dump(table, row)
            tables.save(tx, row)


def bankroll(database, guild_id, user_id):
    query = "SELECT balance FROM wallets WHERE scope = :scope AND user_id = :user"
    rows = sql(database, query, scope=guild_id, user=user_id)
    return rows[0][0] / CHIP if rows else None


def problems(database):
    with database.transaction(write=False) as tx:
        return audit(tx).problems


def chores_left(database):
    """Pruning apart, which recurs for ever."""
    return sql(database, "SELECT kind FROM chores WHERE kind <> 'prune'")


def choose(database, guild_id, **settings):
    """Store settings that are changed in the panel, for a test that is not about the panel."""
    with database.transaction() as tx:
        servers.save_settings(tx, guild_id, servers.settings(tx, guild_id, lock=True) | settings)
