import re

import pytest

from tests.support.rigging import sql
from tests.support.room import lit, private


@pytest.mark.on_both_databases
async def test_heats_lead_to_a_final_and_a_prize_that_is_paid_once(room, event):
    await event.open(9, prize=500, money=200)
    p = event.players
    await room.wait(6)
    assert "9 of 49 signed up**\nP0, P1, P2" in event.text and "Prize: **500**" in event.text
    assert "Manage Server" in await event.click(p[0], "Start")
    await event.start()
    one, two = sorted(event.hall.threads, key=lambda thread: thread.name)
    assert [user.id for user in two.history()[0].mentions] == [each.id for each in p[1::2]]
    assert two.mention in await event.click(p[1], "My table")
    assert "no seat" in await event.click(room.bob, "My table")
    late = f"bj:enter:{lit(event.message)['My table'].rpartition(':')[2]}"
    assert "sign-up is closed" in private(*await room.press((room.bob, late)))
    await event.play(one, dict(zip(p[::2], [10, 50, 50, 20, 10], strict=True)))
    assert "**Table 1** · finished\n-# ✓ P2\xa0250 · P4\xa0250 · P6\xa0220" in event.text
    assert f"{p[2].mention} is through to the final! Of equals, whoever" in room.text
    assert not {"🏆", "🥇"} & set(room.text) and room.is_archived(one)
    assert "You're through" in private(await room.click(p[2], "Go to the final"))
    assert "did not go through" in await event.click(p[4], "My table")
    await event.play(two, dict(zip(p[1::2], [0, 0, 5, 0], strict=True)))
    (final,) = [thread for thread in event.hall.threads if thread.id > max(one.id, two.id)]
    assert final.mention in private(await room.click(p[5], "Go to the final"))
    room.channel = final
    assert "part of an event" in await room.ask(room.manager, "end")
    assert "has begun" in private(await room.click(p[4], "Bet…"))
    await event.play(final, {p[2]: 10, p[5]: 30})
    await room.restart(down_s=60)
    assert event.text.endswith(
        "**🏆 P5 wins!**\n🥇 P5\xa0230\n🥈 P2\xa0210\nThe prize of **500** has been paid."
    )
    (podium,) = event.podiums
    assert f"{p[5].mention} wins the event!\n🥇 P5\xa0230\n🥈 P2" in podium.content
    assert [user.id for user in podium.mentions] == [p[5].id]
    assert str(event.message.id) in private(await room.click(p[2], "See the event"))
    room.channel = event.hall
    assert (room.bankroll(p[5]), room.bankroll(p[2]), lit(event.message)) == (1_500, None, {})
    assert "1 event won" in await room.ask(p[5], "stats")
    assert "won an event's prize of 500" in await room.admin("log")
    await room.forget(p[5])
    assert str(p[5].id) not in repr(sql(room.database, "SELECT state FROM panels"))
    await room.wait(6)
    assert "This event is over" in event.text and len(event.podiums) == 1


async def test_it_starts_at_its_time_and_ends_though_nobody_comes(room, event):
    await event.open(3, starts_in=5, rounds=10)
    assert "It starts <t:" in event.text
    assert "not in this event" in await event.click(event.players[2], "Withdraw")
    await room.wait(290)
    assert event.hall.threads == []
    await room.wait(12)
    (room.channel,) = event.hall.threads
    assert len(re.findall("no bet yet", room.text)) == 2 and "up to 100 is bet for you" in room.text
    await room.wait(200)
    assert "Nobody wins" in event.text and "Nobody wins this table" in room.text
    assert event.podiums == []


async def test_a_deleted_thread_is_ranked_as_it_stood(room, event):
    await event.open(8, rounds=3)
    await event.start()
    one, two = sorted(event.hall.threads, key=lambda thread: thread.name)
    await event.play(one, dict(zip(event.players[::2], [10, 20, 10, 10], strict=True)))
    assert f"{one.mention} · Round 2 of 3\n-# P2\xa01,020" in event.text
    for thread in (one, two):
        room.env.backend.delete_channel(thread.id)
    room.env.backend.delete_message(event.hall.id, event.message.id)
    await room.wait(12)
    assert "P2 wins!" in event.text


async def test_cancelling_closes_every_table_and_pays_nothing(room, event):
    await event.open(8, prize=5)
    assert "already has an event" in await room.admin("event")
    await event.start()
    assert "Manage Server" in await event.click(room.bob, "Cancel event")
    question = (await room.manager.click(event.message, label="Cancel event")).response
    confirm, find = lit(question)["Call it off"], lit(event.message)["My table"]
    await room.manager.click(question, label="Call it off")
    await room.wait(6)
    assert "was cancelled" in event.text and all(map(room.is_archived, event.hall.threads))
    for late in await room.press((room.manager, confirm), (room.bob, find)):
        assert private(late).startswith("This event is over")
    assert sql(room.database, "SELECT * FROM ledger WHERE kind = 'prize'") == []
    assert "cancelled an event" in await room.admin("log")


async def test_one_that_cannot_begin_is_called_off(room, event):
    await event.open(1, starts_in=1)
    assert "needs two players" in await event.click(room.manager, "Start")
    await room.wait(70)
    assert "it needed two players" in event.text
    await event.open(0)
    sql(room.database, "UPDATE panels SET state = json_set(state, '$.due_ms', 1)")
    sql(room.database, "UPDATE chores SET due_ms = 0")
    await room.restart(down_s=10)
    assert "nobody started it" in event.text
    room.env.inject_error("POST", "/channels/*/messages", status=403, code=50001, times=2)
    assert "would not let me post" in await room.admin("event")


async def test_the_fiftieth_is_turned_away_and_the_muted_are_not_pinged(room, event):
    await event.open(48)
    await room.press((room.bob, "bj:pings:0"))
    assert "Pings are off" in await event.click(room.bob, "Sign up")
    assert "All 49 places" in await event.click(room.carol, "Sign up")
    room.env.inject_error("POST", "/channels/*/threads", status=503, times=7)
    await event.click(room.manager, "Start")
    assert "being made" in await event.click(room.bob, "My table")
    await room.wait(20)
    assert "Your table is <#" in await event.click(room.bob, "My table")
    posts = [call.json for call in room.env.http_requests if call.path.endswith("/messages")]
    pinged = [int(user) for post in posts for user in post["allowed_mentions"].get("users", ())]
    assert sorted(pinged) == [each.id for each in event.players]


async def test_a_forfeit_or_going_broke_together_still_leaves_a_winner(room, event):
    await event.open(2, prize=5)
    await event.start()
    (room.channel,) = event.hall.threads
    question = (await room.click(event.players[0], "Leave")).response
    await event.players[0].click(question, label="Forfeit")
    await room.wait(12)
    assert "P1 wins!" in event.text
    room.channel = event.hall
    await event.open(2)
    await event.start()
    room.channel = max(event.hall.threads, key=lambda thread: thread.id)
    room.stack("10 6", "10 6", dealer="10 8")
    for player in event.players:
        await room.bet(player, "all")
    await room.all_stay()
    await room.wait(12)
    assert "P0 wins!" in event.text and f"{event.players[0].mention} finishes first!" in room.text


async def test_nobody_banned_or_on_a_break_is_seated_or_goes_through(room, event):
    await event.open(10, prize=5)
    await room.ask(event.players[9], "break", length="1 hour")
    await event.start()
    one, two = sorted(event.hall.threads, key=lambda thread: thread.name)
    assert event.players[9].mention not in two.history()[0].content
    await event.play(one, dict(zip(event.players[::2], [50, 10, 10, 10, 10], strict=True)))
    room.channel = event.hall
    await room.admin("ban", player=event.players[0])
    await room.wait(200)
    assert "P2 wins!" in event.text and "there was no final" in event.text
    assert (room.bankroll(event.players[0]), room.bankroll(event.players[2])) == (None, 1_005)


async def test_threads_that_discord_refuses_call_it_off_and_say_why(room, event):
    await event.open(8)
    room.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    await event.start()
    await room.wait(12)
    assert "**Create Public Threads**" in event.text
    assert sql(room.database, "SELECT id FROM tables WHERE closed_ms IS NULL") == []


async def test_a_prize_waits_for_the_seasons_reset_which_would_take_it_away(room, event):
    await room.admin("settings", turn_seconds=300)
    await room.deal("10 9", dealer="10 8")  # a hand in play, for which the season's end waits
    await event.open(2, prize=500)
    await event.start()
    await room.confirm("end-season")
    (final,) = event.hall.threads
    await event.play(final, dict(zip(event.players, [50, 10], strict=True)))
    assert "wins!" not in event.text
    assert "on its way" in await event.click(event.players[0], "My table")
    await room.wait(180)
    assert "P0 wins!" in event.text and room.bankroll(event.players[0]) == 1_500
