"""A request takes effect, but Discord's reply to it comes late or never. Nothing is doubled."""

import asyncio

import pytest

from tests.support.discord_server import NEVER

LOST = pytest.mark.parametrize("fault", [{"late_s": 2.2}, {"late_s": NEVER}, {"hang_up": "after"}])


async def dealt_with(bots, bot):
    """Stop the bot once it has had time to give up on the reply, and to finish what follows."""
    await asyncio.sleep(2.5)
    bot.terminate()
    await asyncio.to_thread(bot.wait, 30)


@LOST
async def test_a_solo_hand_and_a_share_each_come_once(server, bots, deal, fault):
    bot = await bots.start()
    channel = await deal("10 9", "10 8")
    await server.click(channel, 1, "Stay")
    await channel.shows("Place your bets")
    stats = server.slash(channel, 1, "blackjack stats")
    await stats.answer(60)
    server.inject("callback", **fault)
    await server.click(channel, 1, "Share", on=stats.private)
    server.inject("callback", **fault)
    hand = await server.slash(channel, 2, "blackjack play")
    await dealt_with(bots, bot)
    shares = [each for each in channel.messages.values() if not each.text]
    assert (len(shares), len(hand.said)) == (1, 1)


async def test_a_follow_up_whose_reply_is_lost_is_not_sent_again(server, bots):
    bot = await bots.start()
    server.inject("callback", delay_s=2.5)  # so that it is deferred
    server.inject("followup", hang_up="after")
    balance = server.slash(server.channel(), 1, "blackjack balance")
    await balance.answer(30)
    await dealt_with(bots, bot)
    assert (balance.callback, len(balance.said)) == (5, 1)


async def test_an_answer_that_never_arrived_is_sent_after_all(server, bots):
    await bots.start()
    server.inject("callback", hang_up="before")
    assert "Dealer" in await server.slash(server.channel(), 1, "blackjack play").answer(30)
