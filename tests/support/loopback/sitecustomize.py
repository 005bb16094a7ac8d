"""On PYTHONPATH, this points any Python process's discord.py at the loopback stand-in."""

import os
from datetime import UTC, datetime, timedelta

try:
    import discord
    import yarl
except ImportError:
    pass  # a launcher with no discord.py, which cannot reach Discord either
else:
    address = f"127.0.0.1:{os.environ['LOOPBACK_PORT']}"
    discord.http.Route.BASE = f"http://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")

    if clock_file := os.environ.get("CLOCK_STEP_FILE"):  # which holds seconds to add to the time

        def utcnow():
            with open(clock_file) as file:  # noqa: PTH123
                return datetime.now(UTC) + timedelta(seconds=float(file.read() or 0))

        discord.utils.utcnow = utcnow
        discord.utils.compute_timedelta = lambda when: max((when - utcnow()).total_seconds(), 0)
