"""A month of play at a real process, which is killed before the season ends and as it does."""

import re
import time
from zoneinfo import ZoneInfo

from bot.features.seasons.rules import month_end_ms
from tests.support import rigging
from tests.support.discord_payloads import User
from tests.support.discord_world import ApiError
from tests.support.waiting import until

MANAGER, GRINDER, COLLECTOR, NEWCOMER, LEAVER, RETURNER, BANNED = range(1, 8)
DAY_S = 86_400
_TABLE = {"players": 1, "rules": "Vegas", "pictures": False}


class Guild:
    """One server, whose members come and go."""

    def __init__(self, server, database, guild_id):
        self.server, self.database, self.id = server, database, guild_id
        self.channel, self.role = server.channel(guild_id), server.role(guild_id)

    async def ask(self, user_id, command, **options):
        return await self.server.slash(self.channel, user_id, command, **options).answer()

    async def play(self, user_id, bet, *, wins, **options):
        """Play a round that is settled at the deal, by the player's blackjack or the dealer's."""
        slash = self.server.slash
        await slash(self.channel, user_id, "blackjack start", **_TABLE, **options)
        hand, dealer = ("A K", "10 8") if wins else ("10 8", "K A")
        rigging.stack_shoe(self.database, self.channel.id, hand, dealer=dealer)
        table_id = self.rows("SELECT max(id) FROM tables WHERE guild_id = :guild")[0][0]
        await self.server.click(self.channel, user_id, custom_id=f"bj:chips:{table_id}:1:{bet}")
        await slash(self.channel, user_id, "blackjack end")

    def rows(self, query):
        return rigging.sql(self.database, query, guild=self.id)

    @property
    def stage(self):
        return self.rows("SELECT stage FROM seasons WHERE guild_id = :guild AND number = 1")[0][0]

    @property
    def podiums(self):
        posts = (each.body.get("content") or "" for each in self.channel.messages.values())
        return [re.findall(r"(\d+) · (\S+)", post) for post in posts if "is over!" in post]


async def live_a_day(guild, day, absent):
    await guild.ask(COLLECTOR, "blackjack daily")
    if day < 3:
        await guild.play(COLLECTOR, 2, wins=False)
        await guild.play(RETURNER, 200, wins=True)
        await guild.play(LEAVER, 1_000 * (day + 1), wins=True, money=10_000)
        await guild.play(BANNED, 1_000 * (day + 2), wins=True, money=10_000)
    if day % 4 == 0:
        await guild.play(GRINDER, 100, wins=day != 8)
    if day == 5:
        absent.add((guild.id, RETURNER))
    if day == 6:
        assert f"{RETURNER} · " not in await guild.ask(MANAGER, "blackjack leaderboard")
    if day == 20:
        absent.clear()
        await guild.play(RETURNER, 100, wins=False)
        await guild.ask(MANAGER, "blackjack-admin ban", player=User(BANNED))
    if day == 26:
        for _ in range(3):
            await guild.play(NEWCOMER, 1, wins=False, money=10_000)


async def test_a_month_crowns_the_best_of_those_who_are_ranked_across_kills(server, bots, database):
    by_net = Guild(server, database, 2 << 22)
    by_bankroll = Guild(server, database, 3 << 22)
    guilds, absent, crowned, member = (by_net, by_bankroll), set(), set(), server._member

    def member_if_present(body, guild_id, user_id):
        if (guild_id, user_id) in absent:
            raise ApiError(404, 10007)
        return member(body, guild_id, user_id)

    server._member = member_if_present
    server._role = lambda _body, *crown: crowned.add(crown)
    utc = ZoneInfo("UTC")
    begins_ms = month_end_ms(utc, int(time.time() * 1000))

    def it_is(at_ms):
        bots.step_clock(at_ms / 1000 - time.time())

    it_is(begins_ms + 1_000)
    bot = await bots.start()
    for guild, ranks in zip(guilds, ("Net winnings", "Bankroll"), strict=True):
        options = {"season_ranks": ranks, "season_rounds": 3, "champion_role": guild.role}
        await guild.ask(MANAGER, "blackjack-admin rewards", season="Monthly", **options)
    for day in range(28):
        it_is(begins_ms + (day * DAY_S + 3_600) * 1000)
        for guild in guilds:
            await live_a_day(guild, day, absent)
    for guild in guilds:  # the leaver is seen on the last day, and goes without a word
        assert f"{LEAVER} · " in await guild.ask(MANAGER, "blackjack leaderboard")
        absent.add((guild.id, LEAVER))

    # Killed before midnight, and again once Discord has the podiums and has yet to say so.
    await bots.stop(bot)
    it_is(month_end_ms(utc, begins_ms) + 1_000)
    server.inject("post", times=2, late_s=600)
    bot = await bots.start()
    await until(lambda: all(guild.podiums for guild in guilds))
    await bots.stop(bot)
    assert {guild.stage for guild in guilds} == {"announcing"}
    it_is(month_end_ms(utc, begins_ms) + 60_000)
    await bots.start()
    await until(lambda: len(crowned) == 2)

    assert by_net.podiums == [
        [(f"{GRINDER}", "+800"), (f"{RETURNER}", "+800"), (f"{NEWCOMER}", "-3")]
    ]
    assert by_bankroll.podiums == [
        [(f"{COLLECTOR}", "11,694"), (f"{NEWCOMER}", "9,997"), (f"{GRINDER}", "1,800")]
    ]
    assert crowned == {
        (by_net.id, GRINDER, by_net.role),
        (by_bankroll.id, COLLECTOR, by_bankroll.role),
    }
    assert rigging.sql(database, "SELECT DISTINCT balance, net FROM wallets") == [(100_000, 0)]
    assert rigging.problems(database) == []
