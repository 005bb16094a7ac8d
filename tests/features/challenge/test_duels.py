import re

import discord
import pytest

from bot.casino import hooks
from bot.features.challenge import queries
from tests.support import rigging
from tests.support.pages import tap
from tests.support.room import lit, private, text_of
from tests.support.ten_hands import (
    DAY_S,
    best,
    cards_on,
    facts,
    mentions_of,
    play_out,
    stays,
    turn_off,
    worst,
)


async def press(room, member, custom_id):
    """Tap a button that another feature's private page offers."""
    page = (await room.slash(member, "help")).response
    stored = room.env.backend.get_message(room.channel.id, page.id)
    (result,) = await room.press((member, custom_id), message=stored)
    return result.response


async def invite(room, member, rival):
    page = await press(room, member, f"bj:duel:{rival.id}")
    if "Send the invitation" not in lit(page):
        return page
    return (await member.click(page, label="Send the invitation")).response


def posts(room):
    return [each for each in room.channel.history() if not each.flags.ephemeral]


async def begin(room, member):
    page = (await member.click(posts(room)[-1], label="Play")).response
    await member.click(page, label="Start")
    assert page.ephemeral
    return page


async def play(room, member, choose=stays):
    await play_out(room, member, table := await begin(room, member), choose)
    return (await member.click(table, label="See the duel")).response


def goes(room):
    with room.database.transaction(write=False) as tx:
        duel = queries.duels_of(tx, room.alice.id)[0]
        return [queries.try_of(tx, room.guild.id, duel.id, each) for each in duel.user_ids]


@pytest.mark.on_both_databases
async def test_a_duel_from_the_picker_to_its_result_and_a_rematch(room, monkeypatch):
    feats, alice, bob = [], room.alice, room.bob
    monkeypatch.setattr(hooks.on_feat, "functions", [lambda _, f: feats.append(f) or ()])
    page = await press(room, alice, "bj:duels")
    await alice.select(page, [bob], custom_id="bj:duel-pick")
    assert "doesn't finish forfeits" in await tap(alice, page, "Send the invitation")
    assert list(lit(posts(room)[0])) == ["Play", "Decline"]
    assert f"1. Your turn against {bob.mention}" in await tap(alice, page, "Duels")

    waiting = await play(room, alice, best)
    assert f"Waiting for {bob.mention}" in waiting.content
    assert "1. Waiting for" in await tap(alice, waiting, "Duels")
    await room.restart()
    his_page = (await bob.click(posts(room)[0], label="Play")).response
    assert not re.search(r"finished|point|\d bet", his_page.content + posts(room)[0].content)
    assert "beats" in (await play(room, bob, worst)).content

    (result,), (hers, his) = posts(room), goes(room)
    assert [hand.opening for hand in hers.hands] == [hand.opening for hand in his.hands]
    ahead, behind = (hers, his) if hers.net >= his.net else (his, hers)
    gains = [a.net - b.net for a, b in zip(ahead.hands, behind.hands, strict=True)]
    assert result.content.startswith(f"**<@{ahead.user_id}> wins the duel with <@{behind.user_id}>")
    assert f"Hand {gains.index(max(gains)) + 1} decided it" in result.content
    assert f"{alice.mention} against {bob.mention}: {int(ahead is hers)} won" in result.content
    assert facts(room, room.members[behind.user_id]) == {"Duels": "0 won, 1 lost"}
    assert [(each.deed, each.user_id) for each in feats] == [("duel-won", ahead.user_id)]
    assert (room.bankroll(alice), room.bankroll(bob)) == (None, None)
    assert ("duel",) not in rigging.chores_left(room.database)

    assert "two other players" in private(await room.carol.click(result, label="Rematch"))
    await bob.click(result, label="Rematch")
    assert "already have a duel" in private(await alice.click(result, label="Rematch"))
    assert f"{bob.mention} invites {alice.mention}" in posts(room)[-1].content
    assert "Your record: " in (await press(room, bob, "bj:duels")).content


async def test_the_same_play_is_a_draw(room):
    await invite(room, room.alice, room.bob)
    for member in (room.alice, room.bob):
        await play(room, member)
    assert "draw their duel" in (text := posts(room)[0].content)
    assert text.endswith("0 won, 0 lost, 1 drawn")
    assert "decided" not in text
    assert "Start" in lit(await invite(room, room.alice, room.bob))  # since he took the last up


async def test_decisions_break_a_tie(room):
    await invite(room, room.alice, room.bob)
    await play(room, room.alice)
    hers, _ = goes(room)  # who has won the same as he will, with one more mistake
    hers.hands[6].mistakes.append(next(each for hand in hers.hands for each in hand.mistakes))
    with room.database.transaction() as tx:
        queries.save_try(tx, hers)
    await play(room, room.bob)
    assert posts(room)[0].content.startswith(f"**{room.bob.mention} wins")
    assert "decisions broke the tie.\n**Hand 7 decided it" in posts(room)[0].content


async def test_each_duel_has_its_own_cards(room, worked_out):
    await invite(room, room.alice, room.bob)
    hers, his = await begin(room, room.alice), await begin(room, room.bob)
    assert cards_on(hers) == cards_on(his)
    assert "Duel, 1 of 10" in text_of(his)
    await invite(room, room.alice, room.carol)
    await begin(room, room.alice)
    assert len(worked_out) == len(set(worked_out)) == 20


async def test_one_who_is_declined_cannot_ask_again_for_a_week_even_by_being_forgotten(room):
    page = await invite(room, room.alice, room.bob)
    (invitation,) = posts(room)
    assert "Only the person invited" in private(await room.alice.click(invitation, label="Decline"))
    assert "two other players" in private(await room.carol.click(invitation, label="Decline"))
    assert "for a week" in private(await room.bob.click(invitation, label="Decline"))
    assert ("declined a duel" in posts(room)[0].content, lit(posts(room)[0])) == (True, {})
    assert "That duel is over" in private(await room.alice.click(page, label="Start"))
    await room.forget(room.alice)
    assert "hasn't taken up your last" in (await invite(room, room.alice, room.bob)).content
    assert len(posts(room)) == 1
    rigging.sql(room.database, f"UPDATE cooldowns SET until_ms = until_ms - {7 * DAY_S * 1000}")
    assert "Start" in lit(await invite(room, room.alice, room.bob))


async def test_an_invitation_that_is_ignored_lapses_and_counts_for_nothing(room):
    await invite(room, room.alice, room.bob)
    await play(room, room.alice)
    await room.wait(DAY_S)
    (invitation,) = posts(room)
    assert ("ran out of time" in invitation.content, lit(invitation)) == (True, {})
    assert facts(room, room.alice) == {}
    assert "hasn't taken up your last" in (await invite(room, room.alice, room.bob)).content


@pytest.mark.parametrize("banned", [False, True])
async def test_walking_away_from_an_accepted_duel_forfeits_it_unless_one_was_barred(room, banned):
    await invite(room, room.alice, room.bob)
    await begin(room, room.bob)
    assert "before their first" in private(await room.bob.click(posts(room)[0], label="Decline"))
    await play(room, room.alice)
    if banned:
        await room.admin("ban", player=room.bob)
    await room.wait(DAY_S)
    assert ("didn't finish in time" in posts(room)[0].content) != banned
    assert facts(room, room.alice) == ({} if banned else {"Duels": "1 won, 0 lost"})


async def test_invitations_and_their_pings_are_rationed(room):
    crowd = [room.member(f"Player{letter}") for letter in "abcdef"]
    pages = [await invite(room, room.alice, each) for each in crowd]
    assert ["Invitations are limited" in each.content for each in pages] == 5 * [False] + [True]
    pinged, post = [], room.env.bot.http.send_message

    def note(channel_id, *, params):
        pinged.extend(map(int, params.payload["allowed_mentions"].get("users", ())))
        return post(channel_id, params=params)

    room.env.bot.http.send_message = note
    await press(room, room.carol, "bj:pings:0")
    await invite(room, crowd[0], room.carol)
    for each in crowd:
        await invite(room, each, room.bob)
    assert (len(posts(room)), pinged) == (12, 3 * [room.bob.id])


async def test_who_cannot_be_invited_is_refused_without_a_reason(room):
    assert "takes two" in (await invite(room, room.alice, room.alice)).content
    await room.admin("ban", player=room.bob)
    refused = await invite(room, room.alice, room.bob)
    assert refused.content == f"{room.bob.mention} can't be invited to a duel here."
    stranger = room.env.create_user("Stranger")
    assert "can't be invited" in (await invite(room, room.alice, stranger)).content
    robot = room.guild.add_member(room.env.create_user("Robot", bot=True))
    page = await press(room, room.alice, "bj:duels")
    picked = await room.alice.select(page, [robot], custom_id="bj:duel-pick")
    assert "can't be invited" in private(picked)
    assert "banned you" in (await invite(room, room.bob, room.alice)).content
    assert posts(room) == []


async def test_no_invitation_is_sent_from_a_private_thread(room):
    hall, private_thread = room.channel, discord.ChannelType.private_thread.value
    room.env.backend.create_thread(hall.id, "secret", room.alice.id, type=private_thread)
    (room.channel,) = hall.threads
    assert "not in a private thread" in (await invite(room, room.alice, room.bob)).content


async def test_a_manager_can_turn_duels_off(room):
    await invite(room, room.alice, room.bob)
    turn_off(room, "duels")
    assert "turned off" in private(await room.bob.click(posts(room)[0], label="Play"))
    assert "turned off" in (await invite(room, room.alice, room.carol)).content


@pytest.mark.on_both_databases
async def test_two_who_invite_each_other_at_one_instant_get_one_duel(room):
    page = (await room.slash(room.alice, "help")).response
    await room.press(
        (room.alice, f"bj:duel-invite:{room.bob.id}"),
        (room.bob, f"bj:duel-invite:{room.alice.id}"),
        message=room.env.backend.get_message(room.channel.id, page.id),
    )
    assert len(posts(room)) == 1


async def test_forget_me_calls_a_duel_off_and_leaves_no_id(room):
    await invite(room, room.alice, room.bob)
    hers, _ = await begin(room, room.alice), await begin(room, room.bob)
    await room.forget(room.bob)
    assert (posts(room), mentions_of(room, room.bob)) == ([], [])
    while "Next" not in lit(hers):
        await room.wait(1)
        await room.alice.click(hers, label="Stay" if "Stay" in lit(hers) else "No insurance")
    assert "That duel is over" in private(await room.alice.click(hers, label="Next"))


@pytest.mark.on_both_databases
async def test_asking_after_someone_forgotten_does_not_put_their_id_on_their_ban(room):
    await room.admin("ban", player=room.bob)
    await room.forget(room.bob)
    assert "can't be invited" in (await invite(room, room.alice, room.bob)).content
    assert "bans" not in mentions_of(room, room.bob)


@pytest.mark.on_both_databases
async def test_a_rivals_forget_me_leaves_the_others_record_without_naming_them(room):
    await invite(room, room.alice, room.bob)
    await play(room, room.alice, best)
    await play(room, room.bob, worst)
    record = facts(room, room.alice)["Duels"]
    await room.forget(room.bob)
    assert (facts(room, room.alice), mentions_of(room, room.bob)) == ({"Duels": record}, [])


async def test_a_bot_cannot_be_invited_by_any_way_in(room):
    robot = room.guild.add_member(room.env.create_user("Robot", bot=True))
    assert "can't be invited" in (await invite(room, room.alice, robot)).content
    assert posts(room) == []


async def test_a_finisher_who_then_takes_a_break_still_wins_the_forfeit(room):
    await invite(room, room.alice, room.bob)
    await begin(room, room.bob)
    await play(room, room.alice)
    await room.wait(60)
    assert "on a break" in await room.ask(room.alice, "break", length="1 day")
    await room.wait(DAY_S)
    assert "didn't finish in time" in posts(room)[0].content


async def test_nobody_forfeits_once_the_roles_for_play_have_changed(room):
    await invite(room, room.alice, room.bob)
    await begin(room, room.bob)
    await play(room, room.alice)
    await room.allow(roles=[room.role("Players", room.alice)])
    assert "only for" in await room.ask(room.bob, "daily")
    await room.wait(DAY_S)
    assert "didn't finish in time" not in posts(room)[0].content
    assert facts(room, room.bob) == {}
