import pytest

from bot.features.events import stages, words
from bot.store.errors import UnavailableError
from tests.support.rigging import sql
from tests.support.room import text_of


async def finalists(event, count, **options):
    await event.open(count, **options)
    await event.start()
    (event.room.channel,) = event.threads
    return event.players


async def test_a_leader_who_has_left_the_server_is_neither_crowned_nor_paid(room, event):
    leader, second, third = await finalists(event, 3, prize=500)
    room.stack(*["10 9"] * 3, dealer="10 8")
    for player, bet in [(leader, 90), (second, 50), (third, 10)]:
        await room.bet(player, bet)
    await room.click(leader, "Stay")
    room.guild.remove_member(leader)
    await room.all_stay()
    await room.wait(12)
    (podium,) = event.podiums
    assert f"{second.mention} wins the event!\n🥇 P1\xa01,050\n🥈 P2" in podium.content
    assert "P0 has left the server or is banned" in podium.content and "P1 wins!" in event.text
    assert (room.bankroll(leader), room.bankroll(second)) == (None, 1_500)


async def test_a_heats_runner_up_goes_through_in_place_of_a_winner_who_has_left(room, event):
    await event.open(8)
    await event.start()
    p, (one, two) = event.players, event.threads
    await event.play(one, dict(zip(p[::2], [50, 40, 10, 10], strict=True)))
    room.guild.remove_member(p[0])
    await event.play(two, dict(zip(p[1::2], [50, 40, 10, 10], strict=True)))
    called = event.threads[-1].history()[0].mentions
    assert {user.id for user in called} == {p[1].id, p[2].id}


async def test_nobody_is_crowned_while_discord_cannot_say_who_is_here(room, event):
    players = await finalists(event, 2, prize=500)
    room.env.inject_error("GET", "/guilds/*/members/*", status=503, times=8)
    await event.play(room.channel, dict(zip(players, [50, 10], strict=True)))
    assert "wins!" not in event.text and room.bankroll(players[0]) is None
    await room.wait(60)
    assert "P0 wins!" in event.text


async def test_a_place_that_the_chips_do_not_explain_says_why(room, event):
    ann, ben = await finalists(event, 2, rounds=3)
    await event.play(room.channel, {ann: 900, ben: 10})
    await ann.click((await room.click(ann, "Leave")).response, label="Forfeit")
    await room.wait(12)
    for text in (event.text, event.podiums[0].content):
        assert "🥇 P1\xa01,010\n🥈 P0\xa01,900 · forfeited in round 1\n" in text
        assert "Whoever stays in longer ranks higher" in text


async def test_a_result_that_the_last_release_stored_still_explains_itself(room, event):
    ann, ben = await finalists(event, 2)
    result = f'[{{"user_id":{ben.id},"chips":100}},{{"user_id":{ann.id},"chips":900,"out":true}}]'
    change = f"json_set(state, '$.final.result', json('{result}'))".replace(":", "\\:")
    sql(room.database, f"UPDATE panels SET state = {change}")
    await room.wait(40)
    assert "🥈 P0\xa09 · out before the end" in event.podiums[0].content


@pytest.mark.parametrize("arrived", [True, False])
async def test_the_podium_is_posted_once_across_a_long_outage(room, event, monkeypatch, arrived):
    """A quick restart relies on the nonce, which simcord ignores: see tests/process."""

    def crash(*_):
        patch.setattr(words, "podium", crash)
        raise UnavailableError("the bot is killed here")

    players = await finalists(event, 2)
    with monkeypatch.context() as patch:
        patch.setattr(stages, "note_podium_posted", crash)
        if not arrived:
            patch.setattr(words, "podium", crash)
        await event.play(room.channel, dict(zip(players, [50, 10], strict=True)))
        await room.env.bot.finish()
    await room.restart(down_s=3_600)
    await room.wait(12)
    assert len(event.podiums) == 1 and "P0 wins!" in event.text


@pytest.mark.parametrize("count", [3, 8])
async def test_an_unreadable_table_calls_the_event_off_and_nobody_wins_by_it(room, event, count):
    await event.open(count, prize=500)
    await event.start()
    *others, damaged = event.threads
    sql(room.database, "UPDATE tables SET state = '{' WHERE channel_id = :id", id=damaged.id)
    await room.wait(200)
    assert "called off: one of its tables could not be read" in event.text
    assert (event.podiums, sql(room.database, "SELECT * FROM ledger WHERE kind = 'prize'")) == (
        [],
        [],
    )
    for room.channel in others:
        assert "This event was cancelled" in room.text


async def test_forget_me_does_not_bring_back_a_finished_event_that_was_deleted(room, event):
    winner, loser = await finalists(event, 2)
    await event.play(room.channel, {winner: 50, loser: 40})
    await room.wait(120)
    await event.message.delete()
    room.channel = event.hall
    await room.forget(loser)
    await room.wait(60)
    assert not any("Blackjack event" in text_of(each) for each in event.hall.history())
