"""On PYTHONPATH, this points any Python process's discord.py at the loopback stand-in.

It waits for the import, so that a worker with no use for discord.py keeps its true size.
"""

import os
import sys
from importlib.machinery import PathFinder


def redirect(discord):
    from datetime import UTC, datetime, timedelta

    import yarl

    address = f"127.0.0.1:{os.environ.get('LOOPBACK_PORT', 9)}"
    discord.http.Route.BASE = f"http://{address}/api/v10"
    discord.Asset.BASE = f"http://{address}/cdn"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")

    if clock_file := os.environ.get("CLOCK_STEP_FILE"):  # which holds seconds to add to the time

        def utcnow():
            with open(clock_file) as file:  # noqa: PTH123
                return datetime.now(UTC) + timedelta(seconds=float(file.read() or 0))

        discord.utils.utcnow = utcnow
        discord.utils.compute_timedelta = lambda when: max((when - utcnow()).total_seconds(), 0)


class Watch:
    def find_spec(self, name, path, target=None):
        if name != "discord" or not (spec := PathFinder.find_spec(name)):
            return None
        load = spec.loader.exec_module
        spec.loader.exec_module = lambda module: (load(module), redirect(module))
        return spec


sys.meta_path.insert(0, Watch())
