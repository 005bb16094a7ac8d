"""Every way in which the loopback Discord can misbehave, on top of its rate limits."""

import asyncio
from collections import Counter

from tests.support.discord_server import NEVER, Fault

OF_ANY_CALL = [
    Fault(status=429),
    Fault(status=500),
    Fault(status=503),
    Fault(hang_up="before"),
    Fault(hang_up="after"),
    Fault(delay_s=0.4),
    Fault(delay_s=1.2),
    Fault(delay_s=6, hang_up="before"),
    Fault(status=400, code=400001),
    Fault(late_s=2.2),
    Fault(late_s=NEVER),
]
OF_ONE_ROUTE = {
    "callback": Fault(delay_s=3.1),
    "token_edit": Fault(status=401, code=50027),
    "edit": Fault(status=429, code=30046),
}
_SURPRISE_EVERY_S = 30  # on average


class Faults:
    def __init__(self, server, whim, guild_id, rate=0.1):
        """`rate` is the share of calls that fail. Make this before a bot logs in."""
        self.server, self.whim, self.guild_id, self.rate = server, whim, guild_id, rate
        self.counts = Counter()
        server.channel(guild_id, hidden=True)

    def start(self):
        self.server.random_fault = self._of_a_call
        self.server.refused_names.add("3")  # so about one member's name in ten
        self._surprises = asyncio.create_task(self._surprise())

    def stop(self):
        """Return how many there were of each kind."""
        self.server.random_fault = lambda route: None
        self._surprises.cancel()
        return self.counts

    def _of_a_call(self, route):
        rate = self.rate / 5 if route == "callback" else self.rate
        if route == "setup" or self.whim.random() > rate:
            return None
        self.counts["API faults"] += 1
        fault = self.whim.choice(OF_ANY_CALL)
        if route == "new_thread" and fault.status == 400:
            return None  # Discord's last word on a thread rightly calls an event off
        return self.whim.choice([fault, OF_ONE_ROUTE.get(route, fault)])

    async def _surprise(self):
        while True:
            await asyncio.sleep(self.whim.uniform(0, _SURPRISE_EVERY_S))
            self.server.limits.spring_global(self.whim.uniform(1, 3))
            self.counts["global 429s"] += 1
            await asyncio.sleep(self.whim.uniform(0, _SURPRISE_EVERY_S))
            self.server.gateway.garble(self.guild_id)
            self.counts["unreadable events"] += 1
