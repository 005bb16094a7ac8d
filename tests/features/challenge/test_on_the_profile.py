import re

from tests.support.room import lit, text_of
from tests.support.ten_hands import best, play_out, stays, worst


async def card_of(room, member):
    page = (await room.slash(member, "stats")).response
    return " ".join([page.content, *(each.description or "" for each in page.attachments)])


async def test_a_perfect_challenge_earns_its_badge_and_a_streak_on_the_card(room):
    table = (await room.slash(room.alice, "challenge")).response
    await room.alice.click(table, label="Start")
    await play_out(room, room.alice, table, best)
    assert "earns a badge: **Flawless**" in text_of(table)
    assert "Challenge streak: 1 day" in await card_of(room, room.alice)


async def test_a_duel_begun_from_a_card_puts_a_badge_in_its_result_and_a_record_on_the_card(room):
    await room.ask(room.bob, "daily")
    page = (await room.slash(room.alice, "stats", player=room.bob)).response
    for label in ("Duel", "Send the invitation"):
        await room.alice.click(page, label=label)
    for member, choose in [(room.alice, stays), (room.bob, worst)]:
        invitation = next(each for each in room.channel.history() if "Decline" in lit(each))
        table = (await member.click(invitation, label="Play")).response
        await member.click(table, label="Start")
        await play_out(room, member, table, choose)
    (result,) = (each for each in room.channel.history() if "Rematch" in lit(each))
    winner = room.members[int(re.match(r"\*\*<@(\d+)> wins", result.content)[1])]
    assert f"{winner.mention} earns a badge: **Duellist**" in result.content
    assert "Duels: 1 won, 0 lost" in await card_of(room, winner)
