"""On PYTHONPATH, this points any Python process's discord.py at the loopback stand-in."""

import os

try:
    import discord
    import yarl
except ImportError:
    pass  # a launcher with no discord.py, which cannot reach Discord either
else:
    address = f"127.0.0.1:{os.environ['LOOPBACK_PORT']}"
    discord.http.Route.BASE = f"http://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
