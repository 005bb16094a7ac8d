import argparse
import asyncio
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack

from benchmarks import chaos
from benchmarks.chaos.storm import Chaos
from tests.support.bot_process import Bots
from tests.support.discord_server import DiscordServer
from tests.support.postgres import Postgres

SIZE = {"tables": 50, "steps": 50_000, "kills": 100, "processes": 1, "seed": 1}


async def main():
    parser = argparse.ArgumentParser(description=chaos.__doc__)
    parser.add_argument("database", choices=["sqlite", "postgres"])
    for name, default in SIZE.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    size = vars(parser.parse_args())
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        cluster = stack.enter_context(Postgres()) if size.pop("database") == "postgres" else None
        url = cluster.new_database() if cluster else f"sqlite:///{folder}/chaos.db"
        async with DiscordServer() as server:
            with Bots(server, folder, url) as bots:
                run = Chaos(server, bots, cluster=cluster, **size)
                findings = await run.run()
    print(*findings[:5], *Counter(finding[:12] for finding in findings).items(), sep="\n")
    counts = {**run.counts, "rounds refereed": run.referee.rounds}
    print(", ".join(f"{count:,} {name}" for name, count in counts.items()))
    print(f"{len(findings)} findings")
    return 1 if findings else 0


sys.exit(asyncio.run(main()))
