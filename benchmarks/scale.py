"""What a click, each report and a season's end cost at the usual size and at ten times that."""

import asyncio
import statistics
import sys
import time
from contextlib import closing

from sqlalchemy import BigInteger, ColumnElement, insert, literal, select

from benchmarks.load import arena
from bot.store import schema
from bot.store.database import Database
from tests.support import rigging

GUILD = 1 << 22  # every wallet is in the one server, which is the hardest case for a leaderboard
COMMANDS = {
    "play": ("blackjack play", {"bet": "1"}),
    "leaderboard": ("blackjack leaderboard", {}),
    "season": ("blackjack leaderboard", {"by": "This season"}),
    "log": ("blackjack-admin log", {}),
    "stats": ("blackjack stats", {}),
    "home": ("blackjack help", {}),
    "challenge": ("blackjack challenge", {}),
    "settings": ("blackjack-admin settings", {}),
}


def fill(database, tables):
    """Copy a real table and a real round, with ten wallets a table and ten entries a wallet."""
    now_ms = int(time.time() * 1000)
    ((state,),) = rigging.sql(database, "SELECT state FROM tables ORDER BY id DESC LIMIT 1")
    ((record,),) = rigging.sql(database, "SELECT record FROM plays LIMIT 1")
    first = select(literal(1, BigInteger).label("n")).cte("numbers", recursive=True)
    n = first.union_all(select(first.c.n + 1).where(first.c.n < 10 * tables)).c.n
    table = {"guild_id": GUILD, "state": state, "idle": True, "deadline_ms": now_ms + 3_600_000}
    table |= dict.fromkeys(["version", "shown_version", "writer_id", "writer_until_ms"], 0)
    wallet = {column.name: 0 for column in schema.wallets.c} | {"scope": GUILD, "user_id": n}
    wallet |= {"name": "user", "gone": False, "seen_ms": now_ms, "rounds": 1 + n % 100}
    wallet |= {"balance": 10 * n, "worth": 10 * n, "net": n % 997}
    entry = {"at_ms": now_ms, "scope": GUILD, "user_id": n, "kind": "daily", "to_table": 0}
    record_of = {"at_ms": now_ms, "guild_id": GUILD, "user_id": n}
    given = {"actor_id": 1, "locale": "en-US", "deed": '{"version":1,"kind":"give"}'}
    with database.transaction() as tx:

        def copy(target, row, count=10 * tables):
            values = [v if isinstance(v, ColumnElement) else literal(v) for v in row.values()]
            rows = select(*(each.label(name) for name, each in zip(row, values, strict=True)))
            tx.execute(insert(target).from_select(list(row), rows.where(n <= count)))

        copy(schema.tables, table | {"id": n, "channel_id": n}, tables)
        copy(schema.wallets, wallet)
        copy(schema.log, record_of | given)
        for step in range(1, 11):
            copy(schema.ledger, entry | {"to_wallet": n, "to_house": -n, "balance": step * n})
        for number in (5, 10):
            copy(schema.plays, record_of | {"table_id": 1, "round": number, "record": record})
        if not database.file:
            tx.exec_driver_sql("ANALYZE")  # as autovacuum does while a real store grows


async def prepare(load, tables):
    load.build(11)
    bot = await load.bots.start()
    slash, slow = load.server.slash, {"turn_seconds": 300, "bet_seconds": 300}
    await slash(load.channels[0], 1, "blackjack-admin settings", **slow)
    for channel in load.channels:  # one at a time, or a busy machine would refuse some
        await slash(channel, 1, "blackjack start", players=3, container="List", money=10_000)
    load.play_only(load.channels[:10])
    await load.flat_out(1, 200)
    await load.bots.stop(bot)
    with closing(Database(load.bots.url)) as database:
        await asyncio.to_thread(fill, database, tables)
    started = time.perf_counter()
    await load.bots.start()
    await load.server.slash(load.channels[0], 1, "blackjack balance").answer()
    print(f"{tables:,} tables: answering {time.perf_counter() - started:.1f} s after a restart")
    await asyncio.sleep(3)


async def sample(load, tables, name):
    if name == "click":
        return (await load.flat_out(1, 1)).took_s[0]
    user = load.whim.randint(100, 10 * tables)
    command, options = COMMANDS[name]
    return (await load.server.slash(load.channels[0], user, command, **options)).took_s


async def end_season(load, tables):
    """Time a season's end up to its podium, and the slowest answer that a player gets meanwhile."""
    channel, slash, slowest_s = load.channels[0], load.server.slash, 0
    with closing(Database(load.bots.url)) as database:
        rigging.sql(database, "DELETE FROM tables WHERE id <= :last", last=tables)  # the copies
        asked = await slash(channel, 1, "blackjack-admin end-season")
        started = time.perf_counter()
        await load.server.click(channel, 1, "End the season", on=asked.private)
        # Skip the two minutes for which it would wait for the hands in play.
        rigging.sql(database, "UPDATE seasons SET ends_ms = 1 WHERE stage = 'settling'")
    while not any("is over!" in (m.body.get("content") or "") for m in channel.messages.values()):
        slowest_s = max(slowest_s, (await slash(channel, 2, "blackjack balance")).took_s)
        await asyncio.sleep(0.1)
    print(
        f"a season of {10 * tables:,} wallets ends in {time.perf_counter() - started:.1f} s; "
        f"the slowest answer meanwhile took {1000 * slowest_s:.0f} ms"
    )


async def main():
    for database in sys.argv[1:] or ("sqlite", "postgres"):
        print(f"## {database}")
        async with arena(database) as usual, arena(database) as large:
            sizes = {usual: 1_000, large: 10_000}
            for load, tables in sizes.items():
                await prepare(load, tables)
            for name in ("click", *COMMANDS):
                pairs = [[await sample(*size, name) for size in sizes.items()] for _ in range(100)]
                small, big = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
                print(f"{name}: {small:.1f} ms, then {big:.1f} ms: {big / small:.2f} x")
            for size in sizes.items():
                await end_season(*size)
            print(large.verdict())


if __name__ == "__main__":
    asyncio.run(main())
