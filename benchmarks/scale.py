"""What a click and each report cost at the usual size and at ten times that."""

import asyncio
import statistics
import time
from contextlib import closing

from sqlalchemy import insert

from benchmarks.load import arena
from bot.store import schema
from bot.store.database import Database
from tests.support import rigging

GUILD = 1 << 22  # every wallet is in the one server, which is the hardest case for a leaderboard


def fill(database, tables):
    """Copy a real table and a real round, with ten wallets a table and ten entries a wallet."""
    now_ms = int(time.time() * 1000)
    ((state,),) = rigging.sql(database, "SELECT state FROM tables ORDER BY id DESC LIMIT 1")
    ((record,),) = rigging.sql(database, "SELECT record FROM plays LIMIT 1")
    users = range(1, 10 * tables + 1)
    table = {"guild_id": GUILD, "state": state, "idle": True, "deadline_ms": now_ms + 3_600_000}
    table |= dict.fromkeys(["version", "shown_version", "writer_id", "writer_until_ms"], 0)
    wallet = {column.name: 0 for column in schema.wallets.c} | {
        "scope": GUILD,
        "gone": False,
        "rounds": 1,
        "seen_ms": now_ms,
    }
    entry = {"at_ms": now_ms, "scope": GUILD, "kind": "daily", "to_table": 0}
    play = {"at_ms": now_ms, "guild_id": GUILD, "table_id": 1, "record": record}
    with database.transaction() as tx:
        rows = [table | {"id": n, "channel_id": n} for n in range(1, tables + 1)]
        tx.execute(insert(schema.tables), rows)
        rows = [
            wallet
            | {
                "name": f"user{user}",
                "user_id": user,
                "balance": 10 * user,
                "worth": 10 * user,
                "net": user % 997,
            }
            for user in users
        ]
        tx.execute(insert(schema.wallets), rows)
        deed = {"at_ms": now_ms, "guild_id": GUILD, "actor_id": 1, "locale": "en-US"}
        deed["deed"] = '{"version":1,"kind":"give"}'
        tx.execute(insert(schema.log), [deed | {"user_id": user} for user in users])
        for step in range(1, 11):
            rows = [
                entry
                | {"user_id": user, "to_wallet": user, "to_house": -user, "balance": step * user}
                for user in users
            ]
            tx.execute(insert(schema.ledger), rows)
            if step % 5 == 0:
                tx.execute(
                    insert(schema.plays), [play | {"user_id": u, "round": step} for u in users]
                )
        if not database.file:
            tx.exec_driver_sql("ANALYZE")  # as autovacuum does while a real store grows


async def prepare(load, tables):
    load.build(11)
    bot = await load.bots.start()
    await load.open_tables(turn_seconds=300, bet_seconds=300)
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
    command = "blackjack-admin log" if name == "log" else f"blackjack {name}"
    options = {"bet": "1"} if name == "play" else {}
    return (await load.server.slash(load.channels[0], user, command, **options)).took_s


async def main():
    for database in ("sqlite", "postgres"):
        print(f"## {database}")
        async with arena(database) as usual, arena(database) as large:
            sizes = {usual: 1_000, large: 10_000}
            for load, tables in sizes.items():
                await prepare(load, tables)
            for name in ("click", "play", "leaderboard", "log", "stats"):
                pairs = [[await sample(*size, name) for size in sizes.items()] for _ in range(100)]
                small, big = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
                print(f"{name}: {small:.1f} ms, then {big:.1f} ms: {big / small:.2f} x")
            print(large.verdict())


if __name__ == "__main__":
    asyncio.run(main())
